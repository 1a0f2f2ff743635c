@tool
extends RefCounted
## Where nodes are drawn. With physics interpolation that is between two of the places where physics had them.

## From Godot 4.5, a node that isn't interpolated itself still goes with a parent that is.
static var _rides_on_parent: bool = Engine.get_version_info().hex >= 0x040500


static func is_interpolating(node: Node) -> bool:
	return node.get_tree().physics_interpolation and not Engine.is_in_physics_frame()


## Godot's own answer dates from the start of the frame, which won't do for a node that has been placed since.
static func transform_of(node: Node3D) -> Transform3D:
	if not is_interpolating(node):
		return node.global_transform
	if node.is_physics_interpolated():
		return node.get_global_transform_interpolated()
	var parent := node.get_parent_node_3d()
	return transform_of(parent) * node.transform if parent and _rides_on_parent else node.global_transform


## Draws a node there in this frame.
static func place(node: Node3D, shown: Transform3D) -> void:
	var parent := node.get_parent_node_3d()
	var is_between_steps := is_interpolating(node)
	if is_between_steps:
		node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	if not parent:
		node.transform = shown
		return
	var above := transform_of(parent) if is_between_steps and _rides_on_parent else parent.global_transform
	if above.basis.determinant() != 0.0:
		node.transform = above.affine_inverse() * shown


static func is_usable(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()
