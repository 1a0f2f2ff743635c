@tool
extends RefCounted
## A shooter's eye and camera: it swings the boom, places the camera and any first-person arms, and hides what would
## block the picture.
##
## The library's camera stays at its origin, so distance from the world's costs no precision. Its results are measured
## from [member eye], in the character's own metres.

const Borrowed := preload("borrowed.gd")
const Kit := preload("kit.gd")
const Shown := preload("shown.gd")
const Tracer := preload("tracer.gd")

## From third person to first, or back.
const VIEW_CHANGE_S := 0.15
## The room behind the eye that third person needs, and the room at which it comes back.
const LEAST_ROOM_M := 0.85
const ROOM_TO_LEAVE_M := 1.15
## With the camera this near to the eye, the head would fill the picture.
const HEAD_ROOM_M := 0.3
const HIDDEN_HEAD_SCALE := Vector3.ONE * 0.001

## In the world, before it leans.
var eye := Vector3.ZERO
## How long one of the character's own metres is in the world.
var metre := 1.0
## How far a full lean moves the eye, in those metres.
var lean_m := 0.0

var _solver: BoresightShooterSolver
var _camera_input: BoresightCameraInput
var _zoom_input: BoresightZoomInput
var _camera: BoresightCameraResult
var _zoom: BoresightZoomResult
var _boom_ahead: BoresightCameraRay

var _kit: Kit
var _pose: BoresightPose
var _eye_holder: Node3D
var _eye_on_holder := Vector3.ZERO
## From 0 in third person to 1 in first.
var _closeness := 1.0
var _is_cramped := false
## Whose eye [member _eye_on_holder] is.
var _viewer: Node3D
var _hip_fov := 0.0
var _borrowed := Borrowed.new()


func _init(solver: BoresightShooterSolver) -> void:
	_solver = solver
	_camera_input = solver.get_input().camera
	_zoom_input = solver.get_input().zoom
	_camera = solver.get_result().camera
	_zoom = solver.get_result().zoom
	_boom_ahead = solver.get_preview().boom_ray


func start(kit: Kit, pose: BoresightPose) -> void:
	_kit = kit
	_pose = pose


## A body's eye goes with its model.
func look_from_body(root: Node3D, is_third_person: bool) -> void:
	if not is_same(_viewer, root):
		_closeness = 0.0 if is_third_person else 1.0
	_viewer = root
	_eye_holder = root
	_eye_on_holder = _kit.get_held_eye(0)


## Any other eye is where [param viewer] was at first. It goes with [param holder], or with none stays put.
func look_from_node(viewer: Node3D, holder: Node3D) -> void:
	if not (is_same(_viewer, viewer) and is_same(_eye_holder, holder)):
		_eye_on_holder = holder.to_local(viewer.global_position) if holder else viewer.global_position
	_viewer = viewer
	_eye_holder = holder
	_closeness = 1.0


## In first person a body's camera rides on its posed eye, so that the sights come to the middle of the screen. Give
## that body's model as [param ridden].
func place_eye(given: Variant, ridden: Node3D) -> void:
	if Shown.is_usable(given):
		eye = Shown.transform_of(given).origin
	else:
		eye = Shown.transform_of(_eye_holder) * _eye_on_holder if Shown.is_usable(_eye_holder) else _eye_on_holder
	if ridden and _closeness > 0.0:
		# The posed eye has leant already, so the camera's own lean is taken back.
		var unleant := Shown.transform_of(ridden) * _get_posed_eye() - _camera.boom_ray.origin * metre
		eye = eye.lerp(unleant, smoothstep(0.0, 1.0, _closeness))


## As much of [param lean] as keeps the eye out of a wall on that side. [param tracer] may be null.
func fit_lean(lean: float, tracer: Tracer, mask: int) -> float:
	if lean == 0.0 or lean_m == 0.0 or not tracer:
		return lean
	var full := _camera.heading.basis.x * signf(lean) * lean_m * metre
	var room := tracer.sweep_camera(eye, eye + full, mask)
	var most := maxf(room - Tracer.CAMERA_RADIUS, 0.0) / (lean_m * metre) if room >= 0.0 else 1.0
	return clampf(lean, -most, most)


## With its back to a wall the head would cover the crosshair, so the view goes into first person, as for a scope.
## [param tracer] may be null.
func swing_boom(is_wanted: bool, tracer: Tracer, mask: int, delta: float) -> void:
	var room_m := -1.0
	if is_wanted and tracer:
		_camera_input.boom_scale = 1.0
		_solver.preview(delta)
		var from := eye + _boom_ahead.origin * metre
		room_m = tracer.sweep_camera(from, from + _boom_ahead.direction * _boom_ahead.end_m * metre, mask) / metre
	_is_cramped = room_m >= 0.0 and room_m < (ROOM_TO_LEAVE_M if _is_cramped else LEAST_ROOM_M)
	var is_close := not is_wanted or _is_cramped or _zoom.scoped
	_closeness = move_toward(_closeness, 1.0 if is_close else 0.0, delta / VIEW_CHANGE_S)
	_camera_input.boom_distance_m = room_m
	_camera_input.boom_scale = smoothstep(1.0, 0.0, _closeness)


func is_behind_character() -> bool:
	return _closeness < 1.0


func is_scoped() -> bool:
	return _zoom.scoped


## Where the camera belongs, in the world.
func get_view() -> Transform3D:
	var view := _camera.view
	return Transform3D(view.basis, eye + view.origin * metre)


## The camera's own angle is the one at the hip, so a game may change that whenever there is no zoom.
func read_fov(camera: Camera3D) -> void:
	if not _borrowed.has(camera, &"fov") and camera.fov != _hip_fov:
		_hip_fov = camera.fov
		_zoom_input.base_fov_deg = _solver.from_vertical_fov(_hip_fov)


func drive_camera(camera: Camera3D) -> void:
	_borrowed.note(camera, &"physics_interpolation_mode")
	Shown.place(camera, get_view())
	if _zoom.drives_camera:
		_borrowed.change(camera, &"fov", clampf(_solver.to_vertical_fov(_zoom.fov_deg), 1.0, 179.0))
	else:
		_borrowed.give_back(camera, &"fov")


## Call it after [method drive_camera], since the arms may be under the camera.
func place_viewmodel(root: Node3D) -> void:
	_borrowed.note(root, &"physics_interpolation_mode")
	var eye_to_model := Transform3D(_kit.facing * _kit.units_per_metre, _get_posed_eye())
	Shown.place(root, get_view() * _solver.get_viewmodel_stretch() * eye_to_model.affine_inverse())


func show_model(root: Node3D, is_shown: bool) -> void:
	if is_shown:
		_borrowed.give_back(root, &"visible")
	else:
		_borrowed.change(root, &"visible", false)


## Call it while the skeleton runs its modifiers, so that it lasts for one frame.
func hide_head_if_near(root: Node3D, skeleton: Skeleton3D, head: int) -> void:
	if _closeness == 0.0:
		return
	if get_view().origin.distance_to(Shown.transform_of(root) * _get_posed_eye()) < HEAD_ROOM_M * metre:
		skeleton.set_bone_pose_scale(head, HIDDEN_HEAD_SCALE)


## Ends any zoom, and shows the model again. The camera stays where it is.
func let_go() -> void:
	_borrowed.give_all_back()


func _get_posed_eye() -> Vector3:
	var has_joint := _kit.eye_joint != Boresight.NO_JOINT
	return _pose.get_joint_to_model(_kit.eye_joint) * _kit.eye_on_joint if has_joint else _kit.eye_on_joint
