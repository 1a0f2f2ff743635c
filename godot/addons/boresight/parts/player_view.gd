@tool
extends RefCounted
## Shows a shooter's view: it places the camera and any first-person arms, and hides what would block the picture.
##
## The library's camera stays at its origin, so distance from the world's costs no precision. Its results are measured
## from the eye, in the character's own metres.

const Kit := preload("kit.gd")
const Shown := preload("shown.gd")

## With the camera this near to the eye, in the character's metres, the head would fill the picture.
const HEAD_ROOM_M := 0.3
const HIDDEN_HEAD_SCALE := Vector3.ONE * 0.001

var _solver: BoresightShooterSolver
var _result: BoresightShooterResult
var _zoom: BoresightZoomInput
var _driven_fov := 0.0
## What the scene had, for each property that this has changed.
var _own: Dictionary[Node3D, Dictionary] = {}


func _init(solver: BoresightShooterSolver) -> void:
	_solver = solver
	_result = solver.get_result()
	_zoom = solver.get_input().zoom


## The camera's own angle is the one at the hip, so a game may change that at any time.
func read_fov(camera: Camera3D) -> void:
	if camera.fov != _driven_fov:
		_zoom.base_fov_deg = _solver.from_vertical_fov(camera.fov)
		_own.get_or_add(camera, {}).fov = camera.fov


func drive_camera(camera: Camera3D, view: Transform3D) -> void:
	_note(camera, [&"transform", &"physics_interpolation_mode"])
	Shown.place(camera, view)
	var zoom := _result.zoom
	camera.fov = clampf(_solver.to_vertical_fov(zoom.fov_deg), 1.0, 179.0) if zoom.drives_camera else _own[camera].fov
	_driven_fov = camera.fov


## [param eye] is in model space.
func place_viewmodel(root: Node3D, kit: Kit, eye: Vector3, view: Transform3D) -> void:
	_note(root, [&"transform", &"physics_interpolation_mode"])
	var eye_to_model := Transform3D(kit.facing * kit.units_per_metre, eye)
	Shown.place(root, view * _solver.get_viewmodel_stretch() * eye_to_model.affine_inverse())


## A scope's picture is the game's to draw, with nothing in front of it.
func show_model(root: Node3D, is_shown: bool) -> void:
	if not is_shown:
		_note(root, [&"visible"])
		root.visible = false
	elif _own.has(root) and _own[root].has(&"visible"):
		root.visible = _own[root][&"visible"]
		_own[root].erase(&"visible")


## Call it while the skeleton runs its modifiers, so that it lasts for one frame.
func hide_head_if_near(skeleton: Skeleton3D, head: int, distance_m: float) -> void:
	if head >= 0 and distance_m < HEAD_ROOM_M:
		skeleton.set_bone_pose_scale(head, HIDDEN_HEAD_SCALE)


func let_go() -> void:
	for node: Variant in _own.keys().filter(is_instance_valid):
		var changed: Node3D = node
		for property: StringName in _own[changed]:
			changed.set(property, _own[changed][property])
	_own.clear()
	_driven_fov = 0.0


func _note(node: Node3D, properties: Array[StringName]) -> void:
	var kept: Dictionary = _own.get_or_add(node, {})
	for property in properties:
		if not kept.has(property):
			kept[property] = node.get(property)
