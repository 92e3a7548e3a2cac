## Plays the game of examples/godot by its keys: into a wall, into a lock, and then out.
extends SceneTree

const ARROWS := {
	Vector2i.LEFT: KEY_LEFT,
	Vector2i.RIGHT: KEY_RIGHT,
	Vector2i.UP: KEY_UP,
	Vector2i.DOWN: KEY_DOWN,
}

var failures := 0
var player: Node2D
var ways := AStarGrid2D.new()


func _initialize() -> void:
	var game: Node = load("res://main.tscn").instantiate()
	root.add_child(game)
	await process_frame
	player = game.get_node("Player")
	find_ways(game.get_node("Map/Collision"))
	var lock := cell_of("lock")
	var exit := cell_of("exit")
	expect(player.cell == cell_of("start"), "the player starts at %s" % player.cell)

	for attempt in ways.region.size.x:
		press(Vector2i.LEFT)
	var is_at_wall := ways.is_point_solid(player.cell + Vector2i.LEFT)
	expect(is_at_wall and not ways.is_point_solid(player.cell), "a wall stops the player")

	walk_to(exit)
	var is_at_lock: bool = player.cell.distance_squared_to(lock) == 1
	expect(is_at_lock and not player.has_won, "without the key, the lock stops the player")

	walk_to(cell_of("key"))
	var is_taken := get_nodes_in_group("key").is_empty()
	expect(is_taken and player.keys == ["gold"], "the player picks up the key")

	walk_to(exit)
	expect(get_nodes_in_group("lock").is_empty(), "the key opens the lock")
	expect(player.cell == exit and player.has_won, "the player reaches the exit")
	quit(failures)


func expect(holds: bool, what: String) -> void:
	print("ok: " if holds else "FAILED: ", what)
	failures += int(not holds)


func cell_of(kind: String) -> Vector2i:
	return get_first_node_in_group(kind).get_meta("cell")


func find_ways(collision: TileMapLayer) -> void:
	ways.region = collision.get_used_rect()
	ways.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	ways.update()
	for cell in collision.get_used_cells():
		var tile := collision.get_cell_tile_data(cell)
		ways.set_point_solid(cell, not tile.get_custom_data("walkable"))


## Takes the shortest way, whatever locks are on it, until a step is refused.
func walk_to(goal: Vector2i) -> void:
	for next: Vector2i in ways.get_id_path(player.cell, goal).slice(1):
		press(next - player.cell)
		if player.cell != next:
			return


func press(direction: Vector2i) -> void:
	var event := InputEventKey.new()
	event.keycode = ARROWS[direction]
	event.pressed = true
	root.push_input(event)
