@tool
extends EditorPlugin
## Does in the editor what the manual tells a new user to, and then quits.

const SCENE := "res://addons/editor_test/guard.tscn"

var case := preload("res://tests/support/case.gd").new()
var level: Node3D
var gun: Node3D
var aim: BoresightAim3D


func _ready() -> void:
	add_child(case)
	await get_tree().create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await case.frames()
	for step: Callable in [add_the_node, save_the_scene, drag_a_sight, inspect_a_weapon, preview_a_shooter]:
		var before: int = case.failures
		await step.call()
		print("%s  editor: %s" % ["FAILED" if case.failures > before else "passed", step.get_method()])
	get_tree().quit(case.failures)


func settle() -> void:
	await get_tree().create_timer(1.5).timeout


func add_the_node() -> void:
	EditorInterface.open_scene_from_path(SCENE)
	await settle()
	level = EditorInterface.get_edited_scene_root()
	gun = level.get_node("Rifle")
	aim = BoresightAim3D.new()
	aim.name = "Aim"
	level.get_node("Guard/Skeleton3D").add_child(aim)
	aim.owner = level
	await settle()
	case.check_says(" ".join(aim._get_configuration_warnings()), "gun")
	aim.gun = gun
	aim.target = level.get_node("Target")
	EditorInterface.edit_node(aim)
	EditorInterface.get_selection().add_node(aim)
	await settle()
	case.check_equal(aim._get_configuration_warnings(), PackedStringArray())
	case.check_below(case.miss_of_marked_gun(gun, aim.target.position), case.ON_TARGET_DEG)
	case.check(EditorInterface.is_plugin_enabled("boresight/editor"), "the plug-in has turned itself on")
	case.check(aim.get_child(0, true).mesh.get_surface_count() == 1, "debug shapes are drawn")
	var presets := aim.get_property_list().filter(func(each: Dictionary) -> bool: return each.name == "preset")
	case.check_says(presets[0].hint_string, "1. attached long gun")


func save_the_scene() -> void:
	EditorInterface.save_scene_as(SCENE, false)
	await settle()
	var saved: Node = ResourceLoader.load(SCENE, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	case.check_equal(saved.get_node("Rifle").transform, Transform3D(Basis.IDENTITY, Vector3(2, 0, 0)))
	case.check_equal(saved.get_node("Guard/Skeleton3D/Aim").gun, saved.get_node("Rifle"))
	saved.free()
	case.check("bones/" not in FileAccess.get_file_as_string(SCENE), "no pose is saved")
	case.check_below(case.miss_of_marked_gun(gun, aim.target.position), case.ON_TARGET_DEG, "the miss after saving")


func drag_a_sight() -> void:
	var gizmo: EditorNode3DGizmo = aim.get_gizmos().filter(
		func(each: EditorNode3DGizmo) -> bool: return each.get_plugin().get_script() != null
	)[0]
	var camera := Camera3D.new()
	add_child(camera)
	var rear := aim.get_handles()[2]
	camera.look_at_from_position(rear + gun.global_basis * Vector3(-1, 0.4, 0.3), rear)
	var wanted := gun.to_local(rear) + Vector3(0, 0.01, 0.05)
	gizmo.get_plugin()._set_handle(gizmo, 2, false, camera, camera.unproject_position(gun.to_global(wanted)))
	gizmo.get_plugin()._commit_handle(gizmo, 2, false, rear, false)
	await settle()
	case.check_below(gun.to_local(aim.get_handles()[2]).distance_to(wanted), 1e-4, "from where it was dropped")
	case.check_equal(aim._get_configuration_warnings(), PackedStringArray())
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(level)).undo()
	await settle()
	case.check(aim.rig == null and aim.get_handles()[2].distance_to(rear) < 1e-4, "undo")
	aim.make_rig_button.call()
	case.check(aim.rig != null, "Make Rig")


func inspect_a_weapon() -> void:
	var path := "res://addons/editor_test/carbine.weapon.json"
	ResourceSaver.save(BoresightWeapon.built_in("rifle"), path)
	aim.weapon = load(path)
	EditorInterface.edit_resource(aim.weapon)
	await settle()
	var editors := {}
	for editor: EditorProperty in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		editors[editor.get_edited_property()] = editor
	var reload: EditorProperty = editors[&"magazine/reload_s"]
	case.check_says(reload.get_child(-1, true).get_child(0).tooltip_text, "From 0 to")
	case.check_equal(reload.find_children("*", "EditorSpinSlider", true, false)[0].suffix.strip_edges(), "s")
	reload.emit_changed(&"magazine/reload_s", 3.25)
	EditorInterface.save_scene_as(SCENE, false)
	await settle()
	case.check_says(FileAccess.get_file_as_string(path), '"reload_s": 3.25')

	var before := aim.weapon.source
	editors[&"replace_with_built_in"].emit_changed(&"replace_with_built_in", "sniper")
	case.check_equal(aim.weapon.get("name"), "Sniper")
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(aim.weapon)).undo()
	case.check(aim.weapon.source == before, "undo brings the whole weapon back")


func preview_a_shooter() -> void:
	var shooter := BoresightShooter3D.new()
	shooter.guns = [gun]
	shooter.camera = Camera3D.new()
	level.add_child(shooter.camera)
	aim.free()
	level.get_node("Guard").rotation.y = 1.0
	level.get_node("Guard/Skeleton3D").add_child(shooter)
	await settle()
	case.check_below(case.degrees_between(gun.global_basis.z, level.get_node("Guard").basis.z), 3.0, "from ahead")
	case.check_equal(shooter.camera.transform, Transform3D.IDENTITY, "the camera, in the editor")
	case.check_equal(level.get_node("Guard").rotation.y, 1.0)
