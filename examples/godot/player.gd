## Walks a map that Undercroft exported, a cell at a time, and picks up keys and opens locks.
extends Sprite2D

const STEPS := {
	"ui_left": Vector2i.LEFT,
	"ui_right": Vector2i.RIGHT,
	"ui_up": Vector2i.UP,
	"ui_down": Vector2i.DOWN,
}

## The exported scene.
@export var map: Node2D
@export var message: Label

var cell: Vector2i
var keys: Array[String] = []
var has_won := false

@onready var collision: TileMapLayer = map.get_node("Collision")


func _ready() -> void:
	scale = Vector2(collision.tile_set.tile_size) / get_rect().size
	stand_on(get_tree().get_first_node_in_group("start").get_meta("cell"))


func _unhandled_input(event: InputEvent) -> void:
	for action: String in STEPS:
		if event.is_action_pressed(action, true) and not has_won:
			step_to(cell + STEPS[action])


func step_to(target: Vector2i) -> void:
	var tile := collision.get_cell_tile_data(target)
	if tile == null or not tile.get_custom_data("walkable"):
		return
	var lock := thing_at(target, "lock")
	if lock and not unlock(lock):
		return
	stand_on(target)
	var key := thing_at(target, "key")
	if key:
		keys.append(key.get_meta("name"))
		message.text = "You pick up the %s key." % key.get_meta("name")
		key.free()
	if thing_at(target, "exit"):
		has_won = true
		message.text = "You have found the way out."


## Removes a lock if its key is held, and returns whether it did. A lock is named after its key.
func unlock(lock: Node) -> bool:
	var key: String = lock.get_meta("name")
	if key not in keys:
		message.text = "This door needs the %s key." % key
		return false
	if lock.get_meta("uses_up"):
		keys.erase(key)
	message.text = "The %s key opens the door." % key
	lock.free()
	return true


func stand_on(target: Vector2i) -> void:
	cell = target
	global_position = collision.to_global(collision.map_to_local(cell))


## The export puts each thing in a group that is named after its kind.
func thing_at(target: Vector2i, kind: String) -> Node:
	for thing in get_tree().get_nodes_in_group(kind):
		if thing.get_meta("cell") == target:
			return thing
	return null
