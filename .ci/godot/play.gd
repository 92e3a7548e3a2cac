## Walks, navigates and reads the things in the export of the gaol, and follows the ways of a world.
extends SceneTree

const SIDE := 16
const RADIUS := 4.0

var failures := 0


func _initialize() -> void:
	var gaol: Node2D = load("res://gaol.tscn").instantiate()
	root.add_child(gaol)
	# The navigation map is built on another thread.
	await create_timer(1.0).timeout
	await walk(gaol)
	navigate(gaol)
	read_things(gaol)
	gaol.free()
	read_world(load("res://expedition.tscn").instantiate())
	print("%d checks failed." % failures)
	quit(failures)


func expect(holds: bool, what: String) -> void:
	print("ok: " if holds else "FAILED: ", what)
	failures += int(not holds)


func middle(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * SIDE


func map_file(path: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(path))


## From the start, east along its row, which has floor as far as the wall in column 8.
func walk(gaol: Node2D) -> void:
	var body := CharacterBody2D.new()
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	collider.shape.radius = RADIUS
	body.add_child(collider)
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.position = get_first_node_in_group("start").position
	gaol.add_child(body)
	expect(body.position == middle(Vector2i(2, 7)), "the body starts at %s" % body.position)
	for frame in 60:
		await physics_frame
		body.velocity = Vector2(240, 0)
		body.move_and_slide()
	var at_wall := Vector2(8 * SIDE - RADIUS, middle(Vector2i(2, 7)).y)
	var has_stopped := body.is_on_wall() and body.position.distance_to(at_wall) < 0.5
	expect(has_stopped, "it crosses the floor and stops at the wall, at %s" % body.position)


func navigate(gaol: Node2D) -> void:
	var from: Vector2 = get_first_node_in_group("start").position
	var to: Vector2 = get_first_node_in_group("exit").position
	var path := NavigationServer2D.map_get_path(gaol.get_world_2d().navigation_map, from, to, false)
	var arrives := path.size() > 2 and path[-1].distance_to(to) < 0.5
	expect(arrives, "a path of %d points leads from the start to the exit" % path.size())
	var rows: Array = map_file("res://gaol.json").rows
	var in_walls := 0
	for index in range(1, path.size()):
		var cell := Vector2i(path[index - 1].lerp(path[index], 0.5) / SIDE)
		in_walls += int(rows[cell.y][cell.x] == "#")
	expect(in_walls == 0, "it crosses %d walls" % in_walls)


func read_things(gaol: Node2D) -> void:
	var objects: Array = map_file("res://gaol.json").objects
	var found := 0
	for object: Dictionary in objects:
		var cell := Vector2i(object.cells[0][0], object.cells[0][1])
		for node in get_nodes_in_group(object.kind):
			var is_there: bool = node.position == middle(cell) and node.get_meta("cell") == cell
			found += int(is_there and node.get_meta("name") == object.name)
	expect(found == objects.size(), "%d of %d objects are nodes" % [found, objects.size()])
	var box := gaol.get_node("Things").find_child("strongbox*")
	expect(is_same(box.get_meta("gold"), 40), "the strongbox has 40 gold, as an integer")
	expect(box.get_meta("loot") == ["potion"], "its loot is a list")
	var guard := box.get_node_or_null(box.get_meta("guard"))
	expect(guard != null and guard.get_meta("name") == "bandit", "its guard is the bandit's node")


func read_world(world: Node2D) -> void:
	var places: Array = map_file("res://expedition.json").places
	expect(world.get_child_count() == places.size(), "the world has %d places" % places.size())
	var ways := world.find_children("*", "Node2D", true, false).filter(
		func(node): return node.has_meta("map")
	)
	var lost := ways.filter(
		func(way): return not ResourceLoader.exists("res://" + way.get_meta("map"))
	)
	expect(ways.size() > 0 and lost.is_empty(), "its %d ways lead to scenes" % ways.size())
	world.free()
