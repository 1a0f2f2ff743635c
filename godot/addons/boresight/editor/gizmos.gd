@tool
extends EditorNode3DGizmoPlugin
## Handles on the muzzle and the sights of the gun in hand. Letting go of one corrects the node's rig, or makes one.

const NAMES: PackedStringArray = ["Muzzle", "Front Sight", "Rear Sight"]
const COLOUR := Color(1.0, 0.6, 0.1)

var _history: EditorUndoRedoManager
## The gun would aim itself again under the pointer, so the rig changes only at the end of a drag.
var _dragged := -1
var _dragged_to := Vector3.ZERO


func _init(history: EditorUndoRedoManager) -> void:
	_history = history
	create_handle_material("handles")
	create_material("lines", COLOUR, false, true)


func _get_gizmo_name() -> String:
	return "Boresight"


func _has_gizmo(node: Node3D) -> bool:
	return node is BoresightHolder3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var holder := gizmo.get_node_3d() as BoresightHolder3D
	if holder.global_basis.determinant() == 0.0:
		return
	var to_local := holder.global_transform.affine_inverse()
	var handles := holder.get_handles()
	if _dragged >= 0 and _dragged < handles.size():
		gizmo.add_lines([to_local * handles[_dragged], to_local * _dragged_to], get_material("lines", gizmo))
		handles[_dragged] = _dragged_to
	if handles:
		gizmo.add_handles(to_local * handles, get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> String:
	return NAMES[handle]


func _get_handle_value(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> Variant:
	return (gizmo.get_node_3d() as BoresightHolder3D).get_handles()[handle]


## It moves in whichever of the gun's own planes faces the camera most, so it never strays along the line of sight.
func _set_handle(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, camera: Camera3D, at: Vector2) -> void:
	var holder := gizmo.get_node_3d() as BoresightHolder3D
	var axes := holder.get_muzzle().basis
	var ray := camera.project_ray_normal(at)
	var plane := Plane(axes[(axes.inverse() * ray).abs().max_axis_index()], holder.get_handles()[handle])
	var point: Variant = plane.intersects_ray(camera.project_ray_origin(at), ray)
	if point != null:
		_dragged = handle
		_dragged_to = point
		holder.update_gizmos()


func _commit_handle(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, _restore: Variant, cancel: bool) -> void:
	var holder := gizmo.get_node_3d() as BoresightHolder3D
	var has_moved := _dragged == handle and not cancel
	_dragged = -1
	holder.update_gizmos()
	if not has_moved:
		return
	var corrected := holder.get_rig_with_handle_at(handle, _dragged_to)
	_history.create_action("Move " + NAMES[handle], UndoRedo.MERGE_DISABLE, holder)
	if holder.rig:
		_history.add_do_property(holder.rig, &"source", corrected)
		_history.add_undo_property(holder.rig, &"source", holder.rig.source)
	else:
		var rig := BoresightRig.new()
		rig.read(corrected)
		_history.add_do_property(holder, &"rig", rig)
		_history.add_undo_property(holder, &"rig", null)
	_history.commit_action()
