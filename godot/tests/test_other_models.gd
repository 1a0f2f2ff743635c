extends "support/case.gd"
## Other people's models, as Godot's importers make them. Each test skips where its models are absent.

const RIGS := "res://rigs/"
const MIXAMO := "res://mixamo/"
## In the character's own metres, along its own right, up and back.
const TARGETS: Array[Vector3] = [Vector3(0, 1.5, -10), Vector3(4, 4, -8), Vector3(-3, 0.5, -6)]
const BODIES: Array[String] = [
	"animation-library/AnimationLibrary_Godot_Standard.gltf",
	"unreal-male/human-male.glb",
	"godette/Godette_vrm_v4.glb",
	"robot/player.glb",
	"rogue/Rogue.glb",
	"khronos/RiggedFigure/RiggedFigure.glb",
]
const GUNS: Array[String] = ["res://models/rifle.glb", "res://models/pistol.glb", RIGS + "blasters/blaster.glb"]


func lacks(folder: String) -> bool:
	is_skipped = not DirAccess.dir_exists_absolute(folder)
	return is_skipped


func check_aims(aim: BoresightAim3D, title: String, farther := 1.0) -> void:
	await frames()
	check_equal(aim.get_error(), "", title)
	if not aim.is_set_up():
		return
	var worst := 0.0
	for point in TARGETS:
		var eye: Vector3 = aim.result.pivot if aim._kit.is_viewmodel else Vector3.ZERO
		var way: Vector3 = aim._kit.facing * point * farther * aim._kit.units_per_metre
		aim.target.global_position = aim.get_model_to_world() * (eye + way)
		await seconds(1.5)
		worst = maxf(worst, await miss_by_rig(aim))
		check(aim.is_on_target(), "%s has the flags %x" % [title, aim.result.flags])
	check_below(worst, ON_TARGET_DEG, title)
	print("  %.6f° %s" % [worst, title])


func add_turned(path: String) -> Node3D:
	var parent := add_marker(Vector3(2, 0, -1))
	parent.rotation.y = 0.7
	return add_model(path, parent)


func test_each_body_with_each_separate_gun() -> void:
	if lacks(RIGS):
		return
	for body in BODIES:
		for gun in GUNS:
			var model := add_turned(RIGS + body)
			await check_aims(add_aim(model, add_model(gun), add_marker(Vector3.ZERO)), body + " with " + gun.get_file())
			model.free()


func test_a_body_that_nothing_animates_stands_with_its_left_foot_ahead() -> void:
	if lacks(RIGS):
		return
	var model := add_model(RIGS + "unreal-male/human-male.glb")
	var aim := add_aim(model, add_model("rifle"), add_marker(Vector3(0, 1.5, 10)))
	await seconds(0.5)
	var left := await drawn_bone(aim.get_skeleton(), "foot_l")
	var right := await drawn_bone(aim.get_skeleton(), "foot_r")
	check_below(right.origin.z + 0.1, left.origin.z, "the right foot")


func test_guns_of_their_own() -> void:
	if lacks(RIGS):
		return
	var rogue := add_turned(RIGS + "rogue/Rogue.glb")
	var aim := add_aim(rogue, null, add_marker(Vector3.ZERO))
	await check_aims(aim, "Rogue")
	aim.gun = rogue.find_children("2H_Crossbow*", "MeshInstance3D").front()
	aim.clip = "2H_Ranged_Aiming"
	player_of(rogue).play(aim.clip)
	await check_aims(aim, "Rogue's large crossbow")
	check_equal(aim.make_rig().get_setting("mounts.0.attachment.joint"), "")
	await check_aims(add_aim(add_turned(RIGS + "fps-akm/FpsRig.glb"), null, add_marker(Vector3.ZERO)), "the AKM's arms")


func test_first_person_arms_with_a_separate_gun() -> void:
	if lacks(RIGS):
		return
	var gun := add_model(RIGS + "fps-arms/small_laser_pistol.glb")
	await check_aims(add_aim(add_turned(RIGS + "fps-arms/fps_arms.glb"), gun, add_marker(Vector3.ZERO)), "fps_arms")


func test_a_shooter_fixes_first_person_arms_to_the_camera() -> void:
	if lacks(RIGS):
		return
	for size: float in [1.0, 0.8]:
		var shooter := BoresightShooter3D.new()
		shooter.weapons = [BoresightWeapon.new()]
		shooter.weapons[0].set_settings({"viewmodel_scale": size, "ads.fov_deg": 70})
		shooter.camera = Camera3D.new()
		shooter.camera.position = Vector3(3, 1.7, 0)
		add_child(shooter.camera)
		skeleton_of(add_model(RIGS + "fps-akm/FpsRig.glb", shooter.camera)).add_child(shooter)
		shooter.aiming = true
		shooter.look(Vector2(70, -20))
		await seconds(2)
		check_below(shooter.camera.position.distance_to(Vector3(3, 1.7, 0)), 1e-5, "the camera's drift")
		for sight: Vector3 in [shooter.result.aim.front_sight, shooter.result.aim.rear_sight]:
			var seen := shooter.get_model_to_world() * sight - shooter.camera.position
			check_below(degrees_between(seen, -shooter.camera.basis.z), 0.01, "a sight from the middle")


## The folder has one character, whose name ends in "Bot.fbx", and a file for each clip.
func test_mixamo_with_its_clips() -> void:
	if lacks(MIXAMO):
		return
	var files := Array(DirAccess.get_files_at(MIXAMO)).filter(func(file: String) -> bool: return file.ends_with(".fbx"))
	var character: String = files.filter(func(file: String) -> bool: return file.ends_with("Bot.fbx")).front()
	for file: String in files.filter(func(each: String) -> bool: return each != character):
		var model := add_turned(MIXAMO + character)
		var source := add_model(MIXAMO + file)
		player_of(model).add_animation_library(file.get_basename(), player_of(source).get_animation_library(""))
		player_of(model).play(file.get_basename() + "/mixamo_com")
		player_of(model).get_animation(player_of(model).current_animation).loop_mode = Animation.LOOP_LINEAR
		source.free()
		# A clip may run forward for 10 m.
		await check_aims(add_aim(model, add_model("rifle"), add_marker(Vector3.ZERO)), file, 10.0)
		model.free()
