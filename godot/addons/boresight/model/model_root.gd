@tool
extends RefCounted
## Finds the node at the top of a character's model. Its space is the model's file's, where the character is upright.

const MODEL_EXTENSIONS: PackedStringArray = ["glb", "gltf", "vrm", "fbx", "blend", "dae", "obj"]


static func above(skeleton: Skeleton3D) -> Node3D:
	var made_by := skeleton.owner as Node3D
	if made_by and made_by is not PhysicsBody3D and _is_a_model(made_by):
		return made_by
	# Its nodes were made local, or built by hand. Importers put the AnimationPlayer at the top, and nothing beside an
	# armature.
	var top: Node3D = skeleton
	while not _has_player(top) and _is_plain(top.get_parent()):
		var parent := top.get_parent_node_3d()
		var is_alone := parent.get_children().filter(func(child: Node) -> bool: return child is Node3D).size() == 1
		if top != skeleton and not _has_player(parent) and not (is_alone and top.position.is_zero_approx()):
			break
		top = parent
	return top


## An imported scene, one that inherits from that, or one that GLTFDocument made as the game ran.
static func _is_a_model(root: Node) -> bool:
	var path := root.scene_file_path
	if path.is_empty():
		return not (Engine.is_editor_hint() and root == root.get_tree().edited_scene_root)
	while path.get_extension().to_lower() not in MODEL_EXTENSIONS:
		var scene := load(path) as PackedScene if ResourceLoader.exists(path) else null
		var base := scene.get_state().get_node_instance(0) if scene else null
		if not base:
			return false
		path = base.resource_path
	return true


static func _is_plain(node: Node) -> bool:
	return node != null and node.get_class() == "Node3D"


static func _has_player(node: Node) -> bool:
	return node.get_children().any(func(child: Node) -> bool: return child is AnimationPlayer)
