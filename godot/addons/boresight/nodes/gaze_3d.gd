@tool
@icon("../icons/gaze.svg")
class_name BoresightGaze3D
extends BoresightModifier3D
## Turns a character's head and eyes to look at a target, for one that has no weapon.
##
## The head turns within the neck's range, and gives up on a target that passes behind. The eyes get there first.

## From looking at a target to not, or back.
const FADE_S := 0.3

## What to look at. With none, the head eases back to the animation.
@export var target: Node3D
## The point to look at, in the target's own coordinates.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var target_offset := Vector3.ZERO

## The solver's whole input, in model space. The node sets the target.
var input: BoresightGazeInput:
	get:
		return _input
## Of the last frame, in model space.
var result: BoresightGazeResult:
	get:
		return _result

var _solver := BoresightGazeSolver.new()
var _input := _solver.get_input()
var _result := _solver.get_result()
## From 0 to 1.
var _interest := 0.0


func _make_kit() -> Kit:
	_forget()
	var maker := KitMaker.new()
	maker.survey = Survey.new(_root, _skeleton)
	maker.rig = rig
	var kit := maker.make_for_gaze()
	if not kit.error:
		_pose = maker.survey.make_pose(kit.model)
		_error = "" if _solver.start(kit.rig.get_data(), _pose) else _solver.get_error()
	_input.seed = _input.seed if _input.seed else randi()
	_interest = 1.0 if Shown.is_usable(target) else 0.0
	return kit


func _modify(delta: float) -> void:
	var to_world := Shown.transform_of(_root)
	var has_target := Shown.is_usable(target) and to_world.basis.determinant() != 0.0
	if has_target:
		_input.target = to_world.affine_inverse() * (Shown.transform_of(target) * target_offset)
	_interest = move_toward(_interest, 1.0 if has_target else 0.0, delta / FADE_S)
	_solver.update(delta, influence, smoothstep(0.0, 1.0, _interest))
