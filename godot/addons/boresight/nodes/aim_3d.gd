@tool
@icon("../icons/aim.svg")
class_name BoresightAim3D
extends BoresightHolder3D
## Makes a character hold a gun and aim it exactly at a target, with its arms, spine and head following.
##
## Add it under the [Skeleton3D], and choose a [member gun] and a [member target]. It runs after the animation.

## In [member clip]: use none of the model's clips.
const MADE_STANCE := "(made stance)"

## What to aim at. With none, the character only holds the gun.
@export var target: Node3D
## Any node with the gun's meshes. It may be anywhere in the scene, under a [BoneAttachment3D], or skinned to the
## skeleton. With none, set-up looks for a gun in the character's own model.
@export var gun: Node3D:
	set(value):
		gun = value
		_keep_only([value])
## The point to aim at, in the target's own coordinates.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var target_offset := Vector3.ZERO
## How far the sights are raised to the eye.
@export_range(0.0, 1.0, 0.01) var sights := 0.0:
	set(value):
		sights = value
		input.sights = value
## From -1, to the left, to 1.
@export_range(-1.0, 1.0, 0.01) var lean := 0.0:
	set(value):
		lean = value
		input.lean = value
## Drops the gun to the low ready, as for a sprint. It needs a made stance.
@export var lowered := false
## The physics layers of walls, which the gun draws back from.
@export_flags_3d_physics var wall_mask := 0:
	set(value):
		wall_mask = value
		input.wall_distance_m = 0.0
## Gives the kick of [method kick], and bob and sway. Without one the gun is perfectly still.
@export var weapon: BoresightWeapon:
	set(value):
		_watch([weapon], [value])
		weapon = value

@export_group("Set-up")
## Which of set-up's proposals to use, or which mount of [member rig].
@export var preset: int = Boresight.AUTOMATIC:
	set(value):
		preset = value
		_queue_set_up()
## The aiming clip that the game plays, whose arms are kept. By default it is one that an [AnimationPlayer] or
## [AnimationTree] starts with, or any for the character's own gun. With none, a stance is made over whatever plays.
@export var clip := "":
	set(value):
		clip = value
		_queue_set_up()
## For a separate gun that set-up misreads: its axes, kind and length. It also makes the character left-handed.
@export var gun_hints: BoresightAttachDef:
	set(value):
		_watch([gun_hints], [value])
		gun_hints = value

## The solver's whole input, in model space. The node sets the target and the wall.
var input: BoresightAimInput:
	get:
		return _input
## Of the last frame, in model space.
var result: BoresightAimResult:
	get:
		return _result

var _solver := BoresightAimSolver.new()
var _input := _solver.get_input()
var _result := _solver.get_result()


## Whether the gun really points within 0.001° of the target. If not, the flags of [member result] say why.
func is_on_target() -> bool:
	return active and _kit != null and Shown.is_usable(target) and result.flags & Boresight.AIM_ON_TARGET != 0


## How far to turn the character to face the target, in radians, for [method Node3D.rotate_y].
func get_turn_angle() -> float:
	if not _kit or not Shown.is_usable(target):
		return 0.0
	return -deg_to_rad(result.turn_deg) * signf(get_model_to_world().basis.determinant())


## Plays the recoil of one of [member weapon]'s shots.
func kick() -> void:
	input.motion.shots += 1


## Forgets springs and turning, as after a teleport.
func reset() -> void:
	_solver.reset()


func _make_kit() -> Kit:
	var carried := Carried.new()
	carried.weapon = weapon
	carried.gun = gun if is_instance_valid(gun) else null
	carried.hints = gun_hints
	carried.preset = preset
	var outfitter := Outfitter.new()
	outfitter.maker.clips = _list_clips()
	outfitter.maker.carried = [carried]
	outfitter.choose_clips = _choose_clips
	outfitter.left_out.assign([target].filter(is_instance_valid))
	if clip and clip != MADE_STANCE and clip not in _clip_names:
		_error = 'The character has no clip called "%s".' % clip
		return null
	if clip:
		carried.clip = Boresight.REST_POSE if clip == MADE_STANCE else 0
	var kit := _run(outfitter, clip)
	if kit and not kit.error:
		_solver.start(kit.outfit, _pose)
		_input.seed = _input.seed if _input.seed else randi()
		_held[0].conceal(not _skeleton.is_visible_in_tree())
	return kit


## A separate gun that was fitted to a clip would be carried badly in any other, whereas a made stance suits them all.
func _choose_clips(has_own_gun: bool, clips: Clips) -> PackedStringArray:
	if clip:
		return [] if clip == MADE_STANCE else [clip]
	return clips.names if has_own_gun or rig else clips.get_names_in_use()


func _modify(delta: float) -> void:
	var to_world := Shown.transform_of(_root)
	var has_target := Shown.is_usable(target) and to_world.basis.determinant() != 0.0
	if has_target:
		_input.target = to_world.affine_inverse() * (Shown.transform_of(target) * target_offset)
	if wall_mask != 0:
		var can_trace := has_target and _can_trace()
		var wall := _trace_wall(to_world, _result.pivot, _input.target, wall_mask) if can_trace else Vector4.ZERO
		_input.wall_normal = Vector3(wall.x, wall.y, wall.z)
		_input.wall_distance_m = wall.w
	if _is_debugging_stale():
		_solver.set_debugging(_toggle_debugging())
	_solver.update(delta, influence, lowered, has_target)
	_stir_skeleton()
	if _is_debugging:
		_draw_debug_shapes(_solver.get_debug_shape)


func _notification(what: int) -> void:
	if what == NOTIFICATION_VISIBILITY_CHANGED and _gun_in_hand():
		_held[0].conceal(not _skeleton.is_visible_in_tree())


func _validate_property(property: Dictionary) -> void:
	if property.name == "preset":
		property.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": _preset_choices(0)}, true)
	elif property.name == "clip":
		var choices := ",".join(PackedStringArray([MADE_STANCE]) + _clip_names)
		property.merge({"hint": PROPERTY_HINT_ENUM_SUGGESTION, "hint_string": choices}, true)
