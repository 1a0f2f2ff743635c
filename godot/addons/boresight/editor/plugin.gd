@tool
extends EditorPlugin

var _gizmos := preload("gizmos.gd").new(get_undo_redo())
var _inspector := preload("inspector.gd").new()
var _export := preload("export.gd").new()


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmos)
	add_inspector_plugin(_inspector)
	add_export_plugin(_export)
	get_tree().node_added.connect(_inspector.on_node_added)
	# A node asks for its gizmos only once.
	var scene := EditorInterface.get_edited_scene_root()
	for node: Node3D in scene.find_children("*", "SkeletonModifier3D", true, false) if scene else []:
		node.clear_gizmos()
		node.update_gizmos()


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_inspector_plugin(_inspector)
	remove_export_plugin(_export)
	get_tree().node_added.disconnect(_inspector.on_node_added)
