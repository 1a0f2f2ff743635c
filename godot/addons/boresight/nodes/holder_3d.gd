@tool
class_name BoresightHolder3D
extends BoresightModifier3D
## What [BoresightAim3D] and [BoresightShooter3D] share: guns in the hands, walls and debug shapes.

## What to do with a gun that is under a [BoneAttachment3D], or that the model's clips move.
enum Placement {
	AUTOMATIC,  ## Leave it there if the character holds it ready, and otherwise put it in the hands.
	AS_PLACED,  ## Leave it there.
	IN_THE_HANDS,  ## Put it in the hands, as any separate gun is.
}
enum DebugShapes {
	WHEN_SELECTED,  ## In the editor, while this node is selected.
	ALWAYS,  ## In the game too.
	NEVER,
}

const Carried := preload("../parts/carried.gd")
const Clips := preload("../model/clips.gd")
const DebugLines := preload("../parts/debug_lines.gd")
const HeldGun := preload("../parts/held_gun.gd")
const Outfitter := preload("../parts/outfitter.gd")
const Tracer := preload("../parts/tracer.gd")

## No gun reaches farther from its pivot, in the character's own metres.
const WALL_REACH_M := 2.0
const PLUGIN := "boresight/editor"

## For a gun that is on a bone already.
@export var placement := Placement.AUTOMATIC:
	set(value):
		placement = value
		_queue_set_up()
## Draws the limits, sights, body shapes and the gun's boxes.
@export var debug_shapes := DebugShapes.WHEN_SELECTED

var _held: Array[HeldGun] = []
## The index of the weapon that is posed, or -1.
var _posed := 0
var _survey: Survey
## What the last look at the models found, and what was asked of it.
var _found: Kit
var _found_for: Array = []
var _clip_names := PackedStringArray()
var _tracer: Tracer
var _lines: DebugLines
var _is_debugging := false
var _is_in_editor := Engine.is_editor_hint()
var _is_physics_threaded: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread", false)


## Where the muzzle is drawn, in the world. It faces along -Z, and has no scale.
func get_muzzle() -> Transform3D:
	var gun := _gun_in_hand()
	if not gun or is_zero_approx(gun.get_muzzle().basis.z.normalized().length()):
		return get_model_to_world()
	var muzzle := gun.get_muzzle()
	return Transform3D(Basis.looking_at(-muzzle.basis.z.normalized(), muzzle.basis.y.normalized()), muzzle.origin)


## Leaves a body out of every trace. The character's own bodies, and its guns', are left out already.
func add_exception(other: CollisionObject3D) -> void:
	if other:
		_get_tracer().add_exception(other)


## The names of what set-up proposed for a weapon, best first; or those of the mounts of [member rig].
func get_preset_names(weapon := 0) -> PackedStringArray:
	if rig:
		var mounts: Array = rig.get_setting("mounts")
		return mounts.map(func(mount: Dictionary) -> String: return mount.name)
	return _kit.preset_names[weapon] if _kit and weapon in range(_kit.holds.size()) else PackedStringArray()


## For the editor's handles: the muzzle, and then any front and rear sight, in the world.
func get_handles() -> PackedVector3Array:
	if not _gun_in_hand():
		return []
	var sights := _kit.get_mount_key(_posed) + "sights."
	var front := _kit.rig.get_vector(sights + "front_m")
	var points: Array[Vector3] = [Vector3.ZERO]
	if _kit.rig.get_setting(sights + "enabled"):
		points.append_array([front, front + _kit.rig.get_vector(sights + "rear_m")])
	var muzzle := get_muzzle()
	return points.map(func(at: Vector3) -> Vector3: return muzzle * (Vector3(at.y, at.z, -at.x) * _get_metre()))


## Returns the bytes of a rig in which one of [method get_handles] is at another point of the world.
func get_rig_with_handle_at(handle: int, point: Vector3) -> PackedByteArray:
	var changed := make_rig()
	var moved := get_muzzle().basis.inverse() * (point - get_handles()[handle]) / _get_metre()
	var moved_m := Vector3(-moved.z, moved.x, moved.y)
	var mount := _kit.holds[_posed].mount
	if handle > 0:
		changed.move_sight(mount, handle == 1, moved_m)
	else:
		changed.move_muzzle(mount, moved_m, _gun_in_hand().get_muzzle().basis.z.length() / _get_metre())
	return changed.source


func _gun_in_hand() -> HeldGun:
	return _held[_posed] if _kit and _posed >= 0 and _posed < _held.size() else null


## How long one of the character's own metres is in the world.
func _get_metre() -> float:
	return get_model_to_world().basis.y.length() * _kit.units_per_metre


func _get_tracer() -> Tracer:
	if not _tracer:
		_tracer = Tracer.new()
	return _tracer


## The nearest physics body above this node, or null.
func _find_body() -> PhysicsBody3D:
	var above := get_parent()
	while above and above is not PhysicsBody3D:
		above = above.get_parent()
	return above


## [param outfitter] has what is particular to the node, and [param more] whatever else it would find otherwise by.
func _run(outfitter: Outfitter, more: Variant = null) -> Kit:
	outfitter.root = _root
	outfitter.skeleton = _skeleton
	outfitter.placement = placement
	outfitter.maker.rig = rig
	var key := outfitter.get_key() + [more]
	if _found and key == _found_for:
		return outfitter.maker.retune(_found)
	_forget()
	_error = outfitter.check_guns()
	if _error:
		_wait_for_guns(outfitter.maker.carried)
		return null
	var kit := outfitter.run()
	if not kit.error:
		_found = kit
		_found_for = key
		_survey = outfitter.maker.survey
		_pose = _survey.make_pose(kit.model)
		for weapon in kit.holds.size():
			_held.append(HeldGun.new(outfitter.maker.carried[weapon].gun, _survey, kit, weapon))
		_start_tracer()
	notify_property_list_changed.call_deferred()
	return kit


func _list_clips() -> Clips:
	var clips := Clips.new(_root, self)
	_clip_names = clips.names
	return clips


func _wait_for_guns(carried: Array[Carried]) -> void:
	for each in carried:
		if each.gun and not each.gun.is_inside_tree() and not each.gun.tree_entered.is_connected(_queue_set_up):
			each.gun.tree_entered.connect(_queue_set_up, CONNECT_ONE_SHOT)


## Lets go at once of the guns that aren't among these, so that the game can put them somewhere else in the same frame.
func _keep_only(guns: Array) -> void:
	for held in _held:
		if is_instance_valid(held.node) and held.node not in guns and held.node.get_parent() not in guns:
			held.drop()
			_found = null
	_queue_set_up()


func _forget() -> void:
	super()
	_found = null
	_held.clear()


func _start_tracer() -> void:
	var own: Array[Node3D] = [_root]
	for gun in _held:
		own.append(gun.node)
	_get_tracer().start(get_world_3d(), own, _find_body())


## A world that steps on another thread can be traced only during a step.
func _can_trace() -> bool:
	if _is_physics_threaded and _skeleton and not Engine.is_editor_hint():
		_skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	return not Engine.is_editor_hint() and (Engine.is_in_physics_frame() or not _is_physics_threaded)


## Returns the wall's normal in model space, and as W its distance in the character's metres; or zero for none.
func _trace_wall(to_world: Transform3D, pivot: Vector3, toward: Vector3, mask: int) -> Vector4:
	var reach := pivot.direction_to(toward) * WALL_REACH_M * _kit.units_per_metre
	var hit := _tracer.cast(to_world * pivot, to_world * (pivot + reach), mask)
	if not hit:
		return Vector4.ZERO
	var point: Vector3 = hit.position
	var normal: Vector3 = hit.normal
	normal = to_world.basis.transposed() * normal  # The transpose keeps it square to the wall under any scale.
	var distance_m := pivot.distance_to(to_world.affine_inverse() * point) / _kit.units_per_metre
	return Vector4(normal.x, normal.y, normal.z, maxf(distance_m, 0.001))


## Whether it is time to call [method _toggle_debugging]. Ask before each update.
func _is_debugging_stale() -> bool:
	if debug_shapes == DebugShapes.WHEN_SELECTED:
		return _is_debugging != (_is_in_editor and _is_selected())
	return _is_debugging != (debug_shapes == DebugShapes.ALWAYS)


## Returns what to tell the solver.
func _toggle_debugging() -> bool:
	_is_debugging = not _is_debugging
	_draw_debug_shapes(Callable())
	return _is_debugging


## Only for the editor. An exported game has no EditorInterface, so it can't be named here.
func _is_selected() -> bool:
	var selection: Object = Engine.get_singleton(&"EditorInterface").call(&"get_selection")
	return self in selection.call(&"get_selected_nodes")


## An empty [param shape_at] takes them away.
func _draw_debug_shapes(shape_at: Callable) -> void:
	if shape_at and not _lines:
		_lines = DebugLines.new()
		add_child(_lines, false, INTERNAL_MODE_BACK)
	if shape_at:
		_lines.draw(get_model_to_world(), shape_at)
	elif _lines:
		_lines.queue_free()
		_lines = null


## The skeleton shows its final pose now, with every modifier and its influence.
func _on_skeleton_updated() -> void:
	var gun := _gun_in_hand()
	if not gun or _is_saving:
		return
	gun.follow()
	if not active:
		_stand_by()
	if _is_in_editor and _is_selected():
		update_gizmos()


## While it isn't active.
func _stand_by() -> void:
	if _pose:
		_pose.restore()
	_draw_debug_shapes(Callable())


func _let_go() -> void:
	super()
	for gun in _held:
		gun.let_go()


## The first of these nodes in a project turns the editor's handles on. Whoever turns them off again isn't overruled.
func _offer_plugin() -> void:
	var editor := Engine.get_singleton(&"EditorInterface")
	var settings: Object = editor.call(&"get_editor_settings")
	if not settings.call(&"get_project_metadata", PLUGIN, "was_offered", false):
		settings.call(&"set_project_metadata", PLUGIN, "was_offered", true)
		if not editor.call(&"is_plugin_enabled", PLUGIN):
			editor.call_deferred(&"set_plugin_enabled", PLUGIN, true)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if get_skeleton():
				get_skeleton().skeleton_updated.connect(_on_skeleton_updated)
			set_notify_transform(true)
			if Engine.is_editor_hint():
				_offer_plugin()
		NOTIFICATION_TRANSFORM_CHANGED:
			if not active and _kit and _skeleton:
				_stir_skeleton()  # The gun stays in the hand.
		NOTIFICATION_EXIT_TREE:
			if get_skeleton() and get_skeleton().skeleton_updated.is_connected(_on_skeleton_updated):
				get_skeleton().skeleton_updated.disconnect(_on_skeleton_updated)


## Such as "Automatic:-1,1. Rifle:0". A dropdown's names can hold neither commas nor colons.
func _preset_choices(weapon: int) -> String:
	var choices: PackedStringArray = ["Automatic:-1"]
	for preset_name in get_preset_names(weapon):
		var plain := preset_name.replace(",", ";").replace(":", " -")
		choices.append("%d. %s:%d" % [choices.size(), plain, choices.size() - 1])
	return ",".join(choices)
