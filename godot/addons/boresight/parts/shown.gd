@tool
extends RefCounted
## Where nodes are drawn. With physics interpolation that is between two of the places where physics had them.


static func transform_of(node: Node3D) -> Transform3D:
	if node.is_physics_interpolated_and_enabled() and not Engine.is_in_physics_frame():
		return node.get_global_transform_interpolated()
	return node.global_transform


## Draws a node there in this frame.
static func place(node: Node3D, shown: Transform3D) -> void:
	if node.get_tree().physics_interpolation and not Engine.is_in_physics_frame():
		node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		var parent := node.get_parent_node_3d()
		if parent and parent.is_physics_interpolated():  # It still rides on its parent's interpolation.
			node.transform = transform_of(parent).affine_inverse() * shown
			return
	node.global_transform = shown


static func is_usable(node: Variant) -> bool:
	@warning_ignore("unsafe_method_access")
	return is_instance_valid(node) and node.is_inside_tree()
