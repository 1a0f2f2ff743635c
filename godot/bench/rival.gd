extends RefCounted
## Aims with Godot's own modifiers, as their best user would: the gun rides on a bone of its own, which turns about a
## point on the bore's line so that it has no parallax, and each arm reaches for its place on the gun.


## TwoBoneIK3D came with Godot 4.6.
static func is_available() -> bool:
	return ClassDB.class_exists(&"TwoBoneIK3D")


## The skeleton is in its aiming pose, and [param in_hand] is the gun's place in the right hand.
static func equip(skeleton: Skeleton3D, gun: Node3D, in_hand: Transform3D, target: Node3D) -> void:
	var gun_pose := _pose_of(skeleton, "hand_r") * in_hand
	var muzzle := (gun.find_child("muzzle") as Node3D).position
	var stock := (gun.find_child("stock") as Node3D).position
	var pivot := gun_pose * Transform3D(Basis.IDENTITY, Vector3(muzzle.x, muzzle.y, stock.z))
	_add_bone(skeleton, "gun", "spine_03", pivot)

	var look := LookAtModifier3D.new()
	skeleton.add_child(look)
	look.bone_name = "gun"
	look.target_node = look.get_path_to(target)

	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "gun"
	skeleton.add_child(attachment)
	gun.reparent(attachment, false)
	gun.transform = pivot.affine_inverse() * gun_pose

	# A BoneAttachment3D would give the arms the last frame's place.
	var gun_now: Node3D = ClassDB.instantiate(&"ModifierBoneTarget3D")
	skeleton.add_child(gun_now)
	gun_now.set(&"bone_name", "gun")
	for side: String in ["r", "l"]:
		var grip := _add_marker(gun_now, pivot.affine_inverse() * _pose_of(skeleton, "hand_" + side).origin)
		var pole := _add_marker(gun_now, pivot.affine_inverse() * _pose_of(skeleton, "forearm_" + side).origin)
		var arm: Node = ClassDB.instantiate(&"TwoBoneIK3D")
		skeleton.add_child(arm)
		arm.set(&"setting_count", 1)
		arm.set(&"settings/0/root_bone_name", "upper_arm_" + side)
		arm.set(&"settings/0/middle_bone_name", "forearm_" + side)
		arm.set(&"settings/0/end_bone_name", "hand_" + side)
		arm.set(&"settings/0/target_node", arm.get_path_to(grip))
		arm.set(&"settings/0/pole_node", arm.get_path_to(pole))


static func _pose_of(skeleton: Skeleton3D, bone_name: String) -> Transform3D:
	return skeleton.get_bone_global_pose(skeleton.find_bone(bone_name))


static func _add_bone(skeleton: Skeleton3D, bone_name: String, parent: String, pose: Transform3D) -> void:
	var local := _pose_of(skeleton, parent).affine_inverse() * pose
	var bone := skeleton.add_bone(bone_name)
	skeleton.set_bone_parent(bone, skeleton.find_bone(parent))
	skeleton.set_bone_rest(bone, local)
	skeleton.reset_bone_pose(bone)


static func _add_marker(parent: Node3D, at: Vector3) -> Node3D:
	var marker := Node3D.new()
	marker.position = at
	parent.add_child(marker)
	return marker
