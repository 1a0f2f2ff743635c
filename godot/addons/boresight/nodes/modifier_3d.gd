@tool
class_name BoresightModifier3D
extends SkeletonModifier3D
## What Boresight's nodes share. Add a [BoresightAim3D], [BoresightShooter3D] or [BoresightGaze3D] instead.
##
## Each sets itself up from the skeleton, meshes and clips, once it is in the tree and again after a change of its
## properties. Like characters share that work.

## Set-up has run, whether it worked or not.
signal set_up_finished

const Kit := preload("../parts/kit.gd")
const KitCache := preload("../parts/kit_cache.gd")
const KitMaker := preload("../parts/kit_maker.gd")
const ModelRoot := preload("../model/model_root.gd")
const Shown := preload("../parts/shown.gd")
const Survey := preload("../model/survey.gd")

## A saved rig, to use in place of what set-up would find.
@export var rig: BoresightRig:
	set(value):
		_watch([rig], [value])
		rig = value
## Keeps what set-up found as [member rig], to correct or to save.
@export_tool_button("Make Rig", "Skeleton3D") var make_rig_button := _make_rig_in_editor
## Looks at the models again, as after hiding a part of one.
@export_tool_button("Set Up Again", "Reload") var set_up_button := set_up
## The top of the character's model, in whose space it stands upright. By default, the root of the imported scene.
@export var model_root: Node3D:
	set(value):
		model_root = value
		_queue_set_up()

var _kit: Kit
var _root: Node3D
var _pose: BoresightPose
var _skeleton: Skeleton3D
var _error := ""
var _doubts := PackedStringArray()
var _is_queued := false
var _is_saving := false
var _last_frame := -1


## Runs set-up now, and afresh. Call it after changing the character's meshes, bones or clips.
func set_up() -> void:
	KitCache.clear()
	_forget()
	_is_queued = true
	_set_up_if_queued()


## Whether set-up has worked, so that the node poses the character.
func is_set_up() -> bool:
	return _kit != null


## Why set-up failed, or an empty string.
func get_error() -> String:
	return _error


## What set-up is unsure of. The editor shows these as configuration warnings.
func get_doubts() -> PackedStringArray:
	return _doubts


## Returns a copy of the rig in use, or null. Save it as a [code].rig.json[/code] file.
func make_rig() -> BoresightRig:
	if not _kit or not _kit.model:
		return null
	var made := BoresightRig.new()
	made.read(_kit.rig.source)
	return made


## Takes the points of an input or a result, which are in model space, into the world.
func get_model_to_world() -> Transform3D:
	return Shown.transform_of(_root) if Shown.is_usable(_root) else Transform3D.IDENTITY


## Returns the kit, with [member _pose] made; or null, with [member _error].
func _make_kit() -> Kit:
	_error = "This class only holds what the others share. Change its type to BoresightAim3D, or one of its kin."
	return null


func _modify(_delta: float) -> void:
	pass


## Has the next set-up look at the models again.
func _forget() -> void:
	_let_go()
	_kit = null


## Leaves the scene as it was, until the next frame is posed.
func _let_go() -> void:
	if _pose:
		_pose.restore()


func _needs_skeleton() -> bool:
	return true


func _queue_set_up() -> void:
	if is_inside_tree() and not _is_queued:
		_is_queued = true
		_set_up_if_queued.call_deferred()


func _watch(old: Array, new: Array) -> void:
	_rewatch(old, new)
	_queue_set_up()


## Has a change within any of the new resources run set-up again.
func _rewatch(old: Array, new: Array) -> void:
	for resource: Resource in old:
		if resource and resource.changed.is_connected(_queue_set_up):
			resource.changed.disconnect(_queue_set_up)
	for resource: Resource in new:
		if resource and not resource.changed.is_connected(_queue_set_up):
			resource.changed.connect(_queue_set_up)


func _set_up_if_queued() -> void:
	var is_due := _is_queued and is_inside_tree()
	_is_queued = false
	if not is_due:
		return
	_error = _find_model()
	var kit := null if _error else _make_kit() as Kit
	_doubts = kit.doubts + kit.weapon_doubts if kit else PackedStringArray()
	_error = kit.error if kit and kit.error else _error
	_kit = kit
	if _error:
		_forget()
	if _error and not Engine.is_editor_hint():
		push_error("%s: %s" % [get_path(), _error])
	if _kit and _skeleton:
		_stir_skeleton()
	update_configuration_warnings()
	set_up_finished.emit()


## Has the skeleton run its modifiers and announce its pose in this frame, even if no bone has moved.
func _stir_skeleton() -> void:
	var leaf := _skeleton.get_bone_count() - 1
	_skeleton.set_bone_pose_scale(leaf, _skeleton.get_bone_pose_scale(leaf))


func _find_model() -> String:
	_skeleton = get_skeleton()
	_root = null
	if not _skeleton:
		return "Make this node a child of the character's Skeleton3D." if _needs_skeleton() else ""
	if _skeleton.get_bone_count() == 0:
		return "The skeleton has no bones."
	_root = model_root if is_instance_valid(model_root) else ModelRoot.above(_skeleton)
	if _root != _skeleton and not _root.is_ancestor_of(_skeleton):
		return "model_root must be the skeleton, or a node above it."
	return ""


func _make_rig_in_editor() -> void:
	if _kit and not rig:
		var history: Object = Engine.get_singleton(&"EditorInterface").call(&"get_editor_undo_redo")
		history.call(&"create_action", "Make Rig")
		history.call(&"add_do_property", self, &"rig", make_rig())
		history.call(&"add_undo_property", self, &"rig", null)
		history.call(&"commit_action")


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if get_skeleton():
				get_skeleton().bone_list_changed.connect(_on_bones_changed)
			_queue_set_up()
		NOTIFICATION_EXIT_TREE:
			if get_skeleton() and get_skeleton().bone_list_changed.is_connected(_on_bones_changed):
				get_skeleton().bone_list_changed.disconnect(_on_bones_changed)
			_forget()
		# What this node has moved is saved where the user had it.
		NOTIFICATION_EDITOR_PRE_SAVE:
			_is_saving = true
			_let_go()
		NOTIFICATION_EDITOR_POST_SAVE:
			_is_saving = false


func _on_bones_changed() -> void:
	_forget()
	_queue_set_up()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_error]) + _doubts if _error else _doubts


func _process_modification_with_delta(delta: float) -> void:
	if _kit and not _is_saving:
		_modify(delta)


## Godot 4.4 calls this one, perhaps twice in a frame, and gives no step.
func _process_modification() -> void:
	if not _kit:
		return
	var in_physics := _skeleton.modifier_callback_mode_process == Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	var frame := Engine.get_physics_frames() if in_physics else Engine.get_process_frames()
	var step := get_physics_process_delta_time() if in_physics else get_process_delta_time()
	_process_modification_with_delta(step if frame != _last_frame else 0.0)
	_last_frame = frame
