extends "support/case.gd"

const TARGETS: Array[Vector3] = [Vector3(0, 1.5, 10), Vector3(4, 4, 6), Vector3(-3, 0.2, 4)]


func check_aims(aim: BoresightAim3D, gun: Node3D, space := Transform3D.IDENTITY) -> void:
	for point in TARGETS:
		aim.target.global_position = space * point
		await seconds(1.5)
		check_equal(aim.get_error(), "")
		check_below(miss_of_marked_gun(gun, aim.target.global_position), ON_TARGET_DEG, "the miss at %s" % point)
		check(aim.is_on_target(), "flags %x" % aim.result.flags)


## How far a hand's bone is from one of the gun's marks.
func reach_to(skeleton: Skeleton3D, bone: String, gun: Node3D, mark: String) -> float:
	return (await drawn_bone(skeleton, bone)).origin.distance_to(gun.find_child(mark, true, false).global_position)


func test_holds_and_aims_each_separate_gun() -> void:
	for gun_name in ["rifle", "pistol", "shotgun", "sniper"]:
		var gun := add_model(gun_name)
		var aim := add_aim(add_model("walker"), gun, add_marker(Vector3.ZERO))
		await check_aims(aim, gun)
		check_below(await reach_to(aim.get_skeleton(), "hand_r", gun, "grip"), 0.13, "wrist to grip")
		check_equal(aim.get_doubts(), PackedStringArray())


func test_is_posed_in_the_frame_that_it_is_added() -> void:
	await frames(1)
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(TARGETS[1]))
	await frames(1)
	check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)


func test_under_a_moved_turned_scaled_or_mirrored_parent() -> void:
	var turn := Basis.from_euler(Vector3(0.3, 2.0, -0.2))
	for size: Vector3 in [Vector3.ONE * 2.5, Vector3.ONE * 0.1, Vector3(1, 1.3, 0.8), Vector3(-1, 1, 1)]:
		var parent := add_marker(Vector3.ZERO)
		parent.transform = Transform3D(turn * Basis.from_scale(size), Vector3(3, -1, 2))
		var gun := add_model("rifle")
		await check_aims(add_aim(add_model("walker", parent), gun, add_marker(Vector3.ZERO)), gun, parent.transform)


## As a Mixamo character comes from Blender: in centimetres with Z up, under an armature that undoes both. People move
## that straight under their body, and turn it to face the way that they walk.
func test_an_armature_that_was_moved_under_a_body() -> void:
	var model := add_model("walker")
	var skeleton := skeleton_of(model)
	var body := CharacterBody3D.new()
	add_child(body)
	var armature := Node3D.new()
	armature.basis = Basis(Vector3.RIGHT, PI / 2).scaled(Vector3.ONE * 0.01)
	body.add_child(armature)
	body.add_child(Camera3D.new())
	skeleton.owner = null
	skeleton.reparent(armature, false)
	model.free()
	skeleton.set_bone_rest(0, armature.transform.affine_inverse() * skeleton.get_bone_rest(0))
	skeleton.reset_bone_pose(0)
	armature.rotate_y(0.8)
	var gun := add_model("rifle")
	var aim := add_aim(body, gun, add_marker(Vector3.ZERO))
	await frames()
	armature.rotate_y(1.7)
	await check_aims(aim, gun, Transform3D(Basis(Vector3.UP, 2.5)))
	check_below(degrees_between(gun.global_basis.y, Vector3.UP), 25.0, "the gun from upright")
	check_below(absf(gun.global_basis.x.length() - 1.0), 1e-3, "its size from real")


func test_is_exact_between_the_steps_of_interpolated_physics() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var model := add_model("walker")
	var target := add_marker(Vector3(0, 1.5, 6))
	var guns := [add_model("rifle"), add_model("rifle", model)]
	var aim := add_aim(model, guns[0], target)
	var move := func() -> void:
		model.position.x += 0.1
		target.position.y += 0.1
	get_tree().physics_frame.connect(move)
	for gun: Node3D in guns:
		aim.gun = gun
		await seconds(0.5)
		for frame in 8:
			var muzzle: Node3D = gun.find_child("muzzle")
			var read := func() -> float:
				var in_parent := gun.transform * gun.global_transform.affine_inverse() * muzzle.global_transform
				var drawn := gun.get_parent_node_3d().get_global_transform_interpolated() * in_parent
				return degrees_between(drawn.basis.z, target.get_global_transform_interpolated().origin - drawn.origin)
			check_below(await when_drawn(aim.get_skeleton(), read), ON_TARGET_DEG)
	get_tree().physics_frame.disconnect(move)
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_follows_a_moving_character_with_no_lag() -> void:
	var model := add_model("walker")
	var gun := add_model("rifle")
	var aim := add_aim(model, gun, add_marker(Vector3(0, 1.5, 10)))
	for step in 20:
		await frames(1)
		model.position.x += 0.1
		model.rotate_y(0.01)
		await frames(1)
		check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)


func test_runs_after_an_animation_tree() -> void:
	var model := add_model("walker")
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeAnimation.new()
	tree.tree_root.animation = &"Walk"
	model.add_child(tree)
	tree.anim_player = tree.get_path_to(player_of(model))
	var gun := add_model("pistol")
	var aim := add_aim(model, gun, add_marker(Vector3.ZERO))
	await check_aims(aim, gun)
	var foot := await drawn_bone(aim.get_skeleton(), "foot_l")
	await seconds(0.4)
	check(foot.origin.distance_to((await drawn_bone(aim.get_skeleton(), "foot_l")).origin) > 0.1, "the legs walk on")


func test_influence_and_active() -> void:
	var gun := add_model("rifle")
	var model := add_model("walker")
	var skeleton := skeleton_of(model)
	var arm := skeleton.find_bone("upper_arm_r")
	var resting := skeleton.get_bone_pose_rotation(arm)
	var aim := add_aim(model, gun, add_marker(TARGETS[1]))
	var read := func() -> float: return skeleton.get_bone_pose_rotation(arm).angle_to(resting)
	await frames()
	var whole: float = await when_drawn(skeleton, read)
	var reach := await reach_to(skeleton, "hand_r", gun, "grip")
	aim.influence = 0.5
	check_below(absf(await when_drawn(skeleton, read) - whole / 2), 0.002, "half of the arm's turn")
	check_below(absf(await reach_to(skeleton, "hand_r", gun, "grip") - reach), 1e-4, "the gun stays in the hand")
	check(not aim.is_on_target())
	check_below(aim.get_muzzle().origin.distance_to(gun.find_child("muzzle").global_position), 1e-4, "get_muzzle")
	aim.influence = 1.0
	aim.active = false
	check_below(await when_drawn(skeleton, read), 0.002, "the arm's turn while inactive")
	check(not aim.is_on_target())
	var before := gun.global_position
	model.position.x += 5
	await frames()
	check_below(gun.global_position.distance_to(before + Vector3(5, 0, 0)), 1e-4, "an inactive gun goes along")
	model.position.x = 0
	aim.active = true
	await check_aims(aim, gun)


func test_a_gun_dropped_on_a_bone_is_put_in_the_hands() -> void:
	var model := add_model("walker")
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "hand_r"
	skeleton_of(model).add_child(attachment)
	var gun := add_model("rifle", attachment)
	var aim := add_aim(model, gun, add_marker(Vector3.ZERO))
	await check_aims(aim, gun)
	check_below(await reach_to(aim.get_skeleton(), "hand_l", gun, "foregrip"), 0.15, "the support hand")


func test_the_attachment_may_be_named_as_the_gun() -> void:
	var model := add_model("walker")
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "hand_r"
	var aim := add_aim(model, attachment, add_marker(Vector3.ZERO))
	skeleton_of(model).add_child(attachment)
	await check_aims(aim, add_model("rifle", attachment))


func test_a_box_stands_in_for_a_gun() -> void:
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.mesh.size = Vector3(0.05, 0.1, 0.8)
	add_child(box)
	var aim := add_aim(add_model("walker"), box, add_marker(Vector3(3, 3, 50)))
	await frames()
	check_below(degrees_between(-box.global_basis.z, aim.target.position - box.position), 0.1)


func test_a_dropped_gun_stays_where_it_is_put() -> void:
	var guns := [add_model("rifle"), add_model("pistol")]
	var model := add_model("walker")
	var aim := add_aim(model, guns[0], add_marker(TARGETS[0]))
	await frames()
	aim.gun = guns[1]
	guns[0].position = Vector3(21, 0, 10)
	await frames()
	check_equal(guns[0].position, Vector3(21, 0, 10))
	model.hide()
	check(not guns[1].visible, "it hides with its character")
	model.show()
	var held: Transform3D = guns[1].transform
	model.free()
	check(guns[1].visible and guns[1].transform == held, "it outlives its character")


func test_a_rig_is_given_a_mount_for_a_gun_that_it_lacks() -> void:
	var aim := add_aim(add_model("walker"), add_model("rifle"), add_marker(Vector3.ZERO))
	await frames()
	aim.rig = aim.make_rig()
	aim.rig.set_setting("tracking.max_yaw_deg", 77)
	aim.gun = add_model("pistol")
	await check_aims(aim, aim.gun)
	check_below(aim.get_muzzle().origin.distance_to(aim.gun.find_child("muzzle").global_position), 1e-4)
	check_says(aim.get_doubts()[0], "no mount")
	check_equal(aim.make_rig().get_setting("tracking.max_yaw_deg"), 77.0)


func test_tuning_a_weapon_keeps_what_was_found() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(Vector3.ZERO))
	aim.weapon = BoresightWeapon.new()
	await frames()
	var flash := MeshInstance3D.new()
	flash.mesh = BoxMesh.new()
	flash.position.z = 1.0
	gun.add_child(flash)
	aim.weapon.set_setting("kick.angles_deg", Vector3(0, 5, 0))
	await check_aims(aim, gun)
	check_below(aim.get_muzzle().origin.distance_to(gun.find_child("muzzle").global_position), 1e-4)
	aim.kick()
	await frames()
	check(miss_of_marked_gun(gun, aim.target.position) > 1.0, "the new kick")


func test_a_gun_that_is_held_on_a_bone_stays_there() -> void:
	var model := add_model("mannequin")
	var gun: Node3D = model.find_children("rifle*", "MeshInstance3D").front()
	var placed := gun.transform
	player_of(model).play("Aim")
	var aim := add_aim(model, gun, add_marker(Vector3.ZERO))
	await check_aims(aim, gun)
	check(gun.transform.is_equal_approx(placed))
	check_equal(aim.make_rig().get_setting("mounts.0.attachment.joint"), "")


func test_finds_the_characters_own_gun() -> void:
	var model := add_model("mannequin")
	await check_aims(add_aim(model, null, add_marker(Vector3.ZERO)), model.find_children("rifle*", "MeshInstance3D")[0])


## The mannequin's rifle, as a mesh that a new bone under the hand deforms.
func test_a_skinned_gun() -> void:
	var model := add_model("mannequin")
	var skeleton := skeleton_of(model)
	var rigid: MeshInstance3D = model.find_children("rifle*", "MeshInstance3D").front()
	await frames()
	var in_skeleton := skeleton.global_transform.affine_inverse() * rigid.global_transform
	var bone := skeleton.add_bone("part_7")
	var hand := skeleton.find_bone("hand_r")
	skeleton.set_bone_parent(bone, hand)
	skeleton.set_bone_rest(bone, skeleton.get_bone_global_rest(hand).affine_inverse() * in_skeleton)
	skeleton.reset_bone_pose(bone)
	var skinned := MeshInstance3D.new()
	skinned.mesh = ArrayMesh.new()
	for surface in rigid.mesh.get_surface_count():
		var arrays := rigid.mesh.surface_get_arrays(surface)
		arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
		arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
		for vertex in arrays[Mesh.ARRAY_VERTEX].size():
			arrays[Mesh.ARRAY_BONES].append_array([0, 0, 0, 0, 0, 0, 0, 0])
			arrays[Mesh.ARRAY_WEIGHTS].append_array([0, 0, 0, 0, 0, 1, 0, 0])
		var format := Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS
		skinned.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
	skinned.skin = Skin.new()
	skinned.skin.add_named_bind("part_7", Transform3D.IDENTITY)
	skinned.skeleton = ^".."
	var muzzle: Vector3 = rigid.find_child("muzzle").position
	skeleton.find_children("*", "BoneAttachment3D", false).map(func(each: Node) -> void: each.free())
	skeleton.add_child(skinned)
	var aim := add_aim(model, skinned, add_marker(TARGETS[1]))
	await frames()
	check_equal(aim.get_error(), "")
	check_below(await miss_by_rig(aim), ON_TARGET_DEG)
	var drawn := await drawn_bone(skeleton, "part_7")
	check_below(degrees_between(drawn.basis.z, aim.target.position - drawn * muzzle), 0.5, "the modelled bore's miss")


func test_a_retargeted_humanoid() -> void:
	var model := add_model("humanoid")
	check(skeleton_of(model).find_bone("RightUpperArm") >= 0, "the importer has renamed the bones")
	check(skeleton_of(model).motion_scale != 1.0, "and scaled the motion")
	player_of(model).play("Walk")
	var gun := add_model("rifle")
	var aim := add_aim(model, gun, add_marker(Vector3.ZERO))
	await check_aims(aim, gun)
	check_below(await reach_to(aim.get_skeleton(), "LeftHand", gun, "foregrip"), 0.15, "the support hand")
	aim.clip = "Stand"
	await check_aims(aim, gun)


func test_sights_come_to_the_eye() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(Vector3(1, 2, 20)))
	aim.sights = 1.0
	await seconds(1.5)
	var rear: Vector3 = gun.find_child("sight_rear").global_position
	var front: Vector3 = gun.find_child("sight_front").global_position
	var eye := (await drawn_bone(aim.get_skeleton(), "eye_r")).origin
	check_below(degrees_between(front - rear, aim.target.position - rear), ON_TARGET_DEG, "the sights' miss")
	check_below((eye - rear).cross((front - rear).normalized()).length(), 0.01, "the eye from their line")


func test_draws_back_from_a_wall() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(Vector3(0, 1.4, 10)))
	add_box(Vector3(0, 1, 1.1), Vector3(4, 4, 1))
	await seconds(0.5)
	check(gun.find_child("muzzle").global_position.z > 0.7, "with no mask it is in the wall")
	aim.wall_mask = 1
	await seconds(1.5)
	check_below(gun.find_child("muzzle").global_position.z, 0.6)
	aim.target = null
	await frames()
	check_equal(aim.input.wall_distance_m, 0.0)


func test_turn_angle_faces_a_target_behind() -> void:
	var model := add_model("walker")
	var gun := add_model("rifle")
	var aim := add_aim(model, gun, add_marker(Vector3(3, 1.5, -8)))
	await frames()
	check(not aim.is_on_target())
	for step in 60:
		model.rotate_y(aim.get_turn_angle() * 0.2)
		await frames(1)
	await seconds(1)
	check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)


func test_a_saved_rig_gives_the_same_pose() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(TARGETS[1]))
	await frames()
	var found := gun.global_transform
	check_equal(ResourceSaver.save(aim.make_rig(), "user://walker.rig.json"), OK)
	aim.rig = load("user://walker.rig.json")
	await frames()
	check_equal(aim.get_doubts(), PackedStringArray())
	check(gun.global_transform.is_equal_approx(found))


func test_takes_the_command_lines_rig() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(Vector3.ZERO))
	aim.rig = load("res://models/walker_rifle.json")
	await check_aims(aim, gun)
	check_equal(aim.get_doubts(), PackedStringArray())


func test_moving_a_handle_moves_nothing_else() -> void:
	var gun := add_model("rifle")
	var aim := add_aim(add_model("walker"), gun, add_marker(Vector3(0, 1.5, 50)))
	aim.rig = null
	await frames()
	for handle in 3:
		var on_gun := gun.global_transform.affine_inverse() * aim.get_handles()
		var hand := gun.to_local((await drawn_bone(aim.get_skeleton(), "hand_l")).origin)
		on_gun[handle] += Vector3(0.004, 0.01, -0.02)
		var rig := BoresightRig.new()
		rig.read(aim.get_rig_with_handle_at(handle, gun.global_transform * on_gun[handle]))
		aim.rig = rig
		await frames()
		for each in 3:
			check_below(gun.to_local(aim.get_handles()[each]).distance_to(on_gun[each]), 1e-4, "handle %d" % each)
		check_below(gun.to_local((await drawn_bone(aim.get_skeleton(), "hand_l")).origin).distance_to(hand), 1e-4)


func test_like_characters_share_their_set_up() -> void:
	var target := add_marker(TARGETS[0])
	var aims := ["rifle", "rifle", "pistol"].map(
		func(gun: String) -> BoresightAim3D: return add_aim(add_model("walker"), add_model(gun), target)
	)
	await frames()
	check(aims[0]._kit == aims[1]._kit and aims[0]._kit != aims[2]._kit)
	check_below(miss_of_marked_gun(aims[1].gun, target.position), ON_TARGET_DEG)


func test_debug_shapes_come_and_go() -> void:
	var aim := add_aim(add_model("walker"), add_model("rifle"), add_marker(TARGETS[0]))
	aim.debug_shapes = BoresightHolder3D.DebugShapes.ALWAYS
	await frames()
	check(aim.get_child(0, true).mesh.get_aabb().has_point(aim.get_muzzle().origin))
	aim.debug_shapes = BoresightHolder3D.DebugShapes.WHEN_SELECTED
	await frames()
	check_equal(aim.get_child_count(true), 0)
