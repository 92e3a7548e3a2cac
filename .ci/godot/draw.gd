## Draws each scene that is named after `--`, and saves it as SCENE.godot.png.
extends SceneTree


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		var ours := Image.load_from_file(
			ProjectSettings.globalize_path("res://" + path.get_basename() + ".png")
		)
		var view := SubViewport.new()
		view.size = ours.get_size()
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		view.add_child(load("res://" + path).instantiate())
		root.add_child(view)
		await process_frame
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png("res://" + path + ".godot.png")
		view.queue_free()
	quit()
