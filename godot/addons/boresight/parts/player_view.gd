@tool
extends RefCounted
## A shooter's eye and camera: it swings the boom, places the camera and any first-person arms, and hides what would
## block the picture.
##
## The library's camera stays at its origin, so distance from the world's costs no precision. Its results are measured
## from [member eye], in the character's own metres.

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
var _driven_fov := 0.0
## What the scene had, for each property that this has changed.
var _own: Dictionary[Node3D, Dictionary] = {}


func _init(solver: BoresightShooterSolver) -> void:
	_solver = solver
	_camera_input = solver.get_input().camera
	_zoom_input = solver.get_input().zoom
	_camera = solver.get_result().camera
	_zoom = solver.get_result().zoom
	_boom_ahead = solver.get_preview().boom_ray


## The eye goes with [param holder], or with none stays put in the world.
func start(kit: Kit, pose: BoresightPose, holder: Node3D, eye_on_holder: Vector3, is_third_person: bool) -> void:
	_kit = kit
	_pose = pose
	_eye_holder = holder
	_eye_on_holder = eye_on_holder
	_closeness = 0.0 if is_third_person else 1.0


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


## The camera's own angle is the one at the hip, so a game may change that at any time.
func read_fov(camera: Camera3D) -> void:
	if camera.fov != _driven_fov or not _own.has(camera):
		_zoom_input.base_fov_deg = _solver.from_vertical_fov(camera.fov)
		_note(camera, [&"transform", &"physics_interpolation_mode"])
		_own[camera][&"fov"] = camera.fov


func drive_camera(camera: Camera3D) -> void:
	Shown.place(camera, get_view())
	camera.fov = clampf(_solver.to_vertical_fov(_zoom.fov_deg), 1.0, 179.0) if _zoom.drives_camera else _own[camera].fov
	_driven_fov = camera.fov


## Call it after [method drive_camera], since the arms may be under the camera.
func place_viewmodel(root: Node3D) -> void:
	_note(root, [&"transform", &"physics_interpolation_mode"])
	var eye_to_model := Transform3D(_kit.facing * _kit.units_per_metre, _get_posed_eye())
	Shown.place(root, get_view() * _solver.get_viewmodel_stretch() * eye_to_model.affine_inverse())


## A scope's picture is the game's to draw, with nothing in front of it.
func hide_model_if_scoped(root: Node3D) -> void:
	if _zoom.scoped:
		_note(root, [&"visible"])
		root.visible = false
	elif _own.has(root) and _own[root].has(&"visible"):
		root.visible = _own[root][&"visible"]
		_own[root].erase(&"visible")


## Call it while the skeleton runs its modifiers, so that it lasts for one frame.
func hide_head_if_near(root: Node3D, skeleton: Skeleton3D, head: int) -> void:
	if _closeness == 0.0:
		return
	if get_view().origin.distance_to(Shown.transform_of(root) * _get_posed_eye()) < HEAD_ROOM_M * metre:
		skeleton.set_bone_pose_scale(head, HIDDEN_HEAD_SCALE)


func let_go() -> void:
	for node: Node3D in _own.keys().filter(is_instance_valid):
		for property: StringName in _own[node]:
			node.set(property, _own[node][property])
	_own.clear()


func _get_posed_eye() -> Vector3:
	var has_joint := _kit.eye_joint != Boresight.NO_JOINT
	return _pose.get_joint_to_model(_kit.eye_joint) * _kit.eye_on_joint if has_joint else _kit.eye_on_joint


func _note(node: Node3D, properties: Array[StringName]) -> void:
	var kept: Dictionary = _own.get_or_add(node, {})
	for property in properties:
		if not kept.has(property):
			kept[property] = node.get(property)
