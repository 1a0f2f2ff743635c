@tool
extends RefCounted
## Lists a character's or a gun's nodes and bones as the library's joints, and its meshes.

const NO_JOINT := Boresight.NO_JOINT

var root: Node3D
var names := PackedStringArray()
var parents := PackedInt32Array()
var rests: Array[Transform3D] = []
var hidden: Array[bool] = []
## The node of each joint, or its skeleton where it has a bone.
var holders: Array[Node3D] = []
## -1 for a node.
var bones := PackedInt32Array()
var meshes: Array[MeshInstance3D] = []

var _skeleton: Skeleton3D
var _left_out: Array[Node3D]
var _joints: Dictionary[Node, int] = {}
var _first_bones: Dictionary[Skeleton3D, int] = {}
var _bone_names: Dictionary[String, bool] = {}


## A character's joints are those under [param top]. A gun, which has no [param skeleton] to modify, includes it.
func _init(top: Node3D, skeleton: Skeleton3D = null, left_out: Array[Node3D] = []) -> void:
	root = top
	_skeleton = skeleton
	_left_out = left_out
	_joints[top] = NO_JOINT if skeleton else _add(top.name, NO_JOINT, Transform3D.IDENTITY, top, -1)
	var attachments: Array[BoneAttachment3D] = []
	_add_under(top, attachments)
	# These come last, since each may be anywhere in relation to its skeleton.
	for attachment in attachments:
		var bone := attachment.bone_idx
		var owning := attachment.get_skeleton()
		if _first_bones.has(owning) and bone >= 0 and bone < owning.get_bone_count():
			_joints[attachment] = _first_bones[owning] + bone
			_add_under(attachment, attachments)
	# An importer may give a mesh its bone's name, and a rig must go on finding the bone.
	for joint in names.size():
		if bones[joint] < 0 and _bone_names.has(names[joint]):
			names[joint] = ""


## The skeleton that deforms a mesh, or null.
static func skeleton_of(mesh: MeshInstance3D) -> Skeleton3D:
	return mesh.get_node_or_null(mesh.skeleton) as Skeleton3D if mesh.get_skin_reference() else null


func has(node: Node) -> bool:
	return _joints.has(node)


## That of a BoneAttachment3D is its bone's.
func joint_of(node: Node) -> int:
	return _joints.get(node, NO_JOINT)


func joint_of_bone(skeleton: Skeleton3D, bone: int) -> int:
	return _first_bones[skeleton] + bone if _first_bones.has(skeleton) and bone >= 0 else NO_JOINT


## Whether it or a node above it is invisible. Hiding the whole model says nothing of its parts.
func is_hidden(node: Node3D) -> bool:
	if node == root or (_skeleton and (node == _skeleton or node.is_ancestor_of(_skeleton))):
		return false
	return not node.visible or is_hidden(node.get_parent_node_3d())


## The same for two surveys that set-up can't tell apart.
func get_fingerprint() -> Array:
	var surfaces := meshes.map(
		func(mesh: MeshInstance3D) -> Array:
			return [mesh.mesh.get_instance_id(), mesh.skin.get_instance_id() if mesh.skin else 0, is_hidden(mesh)]
	)
	# Godot numbers the names of like guns that have one parent.
	return [names.slice(0 if _skeleton else 1), parents, rests, hidden, surfaces]


## The joints alone. Check the model's error.
func make_model() -> BoresightModel:
	var model := BoresightModel.new()
	for joint in names.size():
		model.add_joint(names[joint], parents[joint], rests[joint], hidden[joint])
	model.make_skeleton()
	return model


## Ties a model that was made from a survey like this one to these nodes.
func make_pose(model: BoresightModel) -> BoresightPose:
	var pose := BoresightPose.new()
	pose.start(model)
	for skeleton in _first_bones:
		pose.link_bones(skeleton, _first_bones[skeleton], skeleton == _skeleton)
	for joint in names.size():
		# Godot moves a skinned mesh by its node as well as by its bones, so that node must stay put.
		var mesh := holders[joint] as MeshInstance3D
		if bones[joint] < 0 and not (mesh and skeleton_of(mesh)):
			pose.link_node(holders[joint], joint)
	return pose


func _add(joint_name: String, parent: int, rest: Transform3D, holder: Node3D, bone: int) -> int:
	names.append("" if joint_name.begins_with("@") else joint_name)  # Godot has made that one up.
	parents.append(parent)
	rests.append(rest)
	hidden.append(bone < 0 and not holder.visible and is_hidden(holder))
	holders.append(holder)
	bones.append(bone)
	return names.size() - 1


func _add_bones(skeleton: Skeleton3D) -> void:
	var first := names.size()
	_first_bones[skeleton] = first
	for bone in skeleton.get_bone_count():
		var parent := skeleton.get_bone_parent(bone)
		var parent_joint := first + parent if parent >= 0 else _joints[skeleton]
		_add(skeleton.get_bone_name(bone), parent_joint, skeleton.get_bone_rest(bone), skeleton, bone)
		_bone_names[skeleton.get_bone_name(bone)] = true


func _add_under(node: Node3D, attachments: Array[BoneAttachment3D]) -> void:
	var mesh := node as MeshInstance3D
	if mesh and mesh.mesh:
		meshes.append(mesh)
	if node is Skeleton3D:
		_add_bones(node as Skeleton3D)
	for each in node.get_children():
		var child := each as Node3D
		if not child or child.top_level or child is SkeletonModifier3D or child in _left_out:
			continue
		if child is BoneAttachment3D:
			attachments.append(child)
		else:
			_joints[child] = _add(child.name, _joints[node], child.transform, child, -1)
			_add_under(child, attachments)
