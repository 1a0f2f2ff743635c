@tool
extends RefCounted
## Hands a survey's meshes and skins to the library.

const Survey := preload("survey.gd")


## Returns why a mesh couldn't be read, or an empty string.
static func add_all(model: BoresightModel, survey: Survey) -> String:
	for mesh in survey.meshes:
		for arrays in _triangle_surfaces(mesh.mesh):
			if not _add_surface(model, survey, mesh, arrays):
				return "%s: %s" % [mesh.name, model.get_error()]
	return ""


## The joint that moves most of a skinned mesh.
static func heaviest_joint(survey: Survey, mesh: MeshInstance3D) -> int:
	var joints := _skin_joints(survey, mesh)
	var totals: Dictionary[int, float] = {}
	for arrays in _triangle_surfaces(mesh.mesh):
		var influences: PackedInt32Array = type_convert(arrays[Mesh.ARRAY_BONES], TYPE_PACKED_INT32_ARRAY)
		var weights: PackedFloat32Array = type_convert(arrays[Mesh.ARRAY_WEIGHTS], TYPE_PACKED_FLOAT32_ARRAY)
		for index in mini(influences.size(), weights.size()):
			if influences[index] < joints.size():
				totals[joints[influences[index]]] = totals.get(joints[influences[index]], 0.0) + weights[index]
	return totals.find_key(totals.values().max()) if totals else Boresight.AUTOMATIC


static func _triangle_surfaces(mesh: Mesh) -> Array[Array]:
	var surfaces: Array[Array] = []
	var stored := mesh as ArrayMesh
	for surface in mesh.get_surface_count():
		if not stored or stored.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES:
			var arrays := mesh.surface_get_arrays(surface)
			if arrays and arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
				surfaces.append(arrays)
	return surfaces


static func _add_surface(model: BoresightModel, survey: Survey, mesh: MeshInstance3D, arrays: Array) -> bool:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(positions.size())
	var is_hidden := survey.is_hidden(mesh)
	if not model.add_mesh(mesh.name, survey.joint_of(mesh), positions, indices, is_hidden):
		return false
	if not arrays[Mesh.ARRAY_BONES] or not survey.has(Survey.skeleton_of(mesh)):
		return true
	var skin := mesh.get_skin_reference().get_skin()
	var inverse_binds := PackedVector3Array()
	for bind in skin.get_bind_count():
		var matrix := skin.get_bind_pose(bind)
		inverse_binds.append_array([matrix.basis.x, matrix.basis.y, matrix.basis.z, matrix.origin])
	var influences: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	return model.skin_last_mesh(_skin_joints(survey, mesh), inverse_binds, influences, weights, is_hidden)


## As in Godot, a bind that finds no bone takes the first.
static func _skin_joints(survey: Survey, mesh: MeshInstance3D) -> PackedInt32Array:
	var skeleton := Survey.skeleton_of(mesh)
	var skin := mesh.get_skin_reference().get_skin()
	var joints := PackedInt32Array()
	for bind in skin.get_bind_count():
		var bone_name := skin.get_bind_name(bind)
		var bone := skeleton.find_bone(bone_name) if bone_name else skin.get_bind_bone(bind)
		joints.append(survey.joint_of_bone(skeleton, bone if bone > 0 and bone < skeleton.get_bone_count() else 0))
	return joints
