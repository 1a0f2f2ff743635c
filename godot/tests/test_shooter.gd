extends "support/case.gd"

var camera: Camera3D
var walker: CharacterBody3D
var heard: Array[String] = []
var hits: Array[Dictionary] = []


## A character at the origin, facing +Z.
func add_shooter(model_name := "walker", names := ["rifle"]) -> BoresightShooter3D:
	walker = CharacterBody3D.new()
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.position.y = 1.0
	walker.add_child(capsule)
	add_child(walker)
	camera = Camera3D.new()
	add_child(camera)
	var shooter := BoresightShooter3D.new()
	shooter.camera = camera
	for each: String in names:
		shooter.weapons.append(BoresightWeapon.built_in(each))
		shooter.guns.append(add_model(each) if model_name == "walker" else null)
	(skeleton_of(add_model(model_name, walker)) if model_name else walker as Node).add_child(shooter)
	for each in ["dry_fired", "reload_started", "reloaded", "reload_cancelled", "cycle_started", "cycle_finished"]:
		shooter.connect(each, func() -> void: heard.append(each))
	shooter.fired.connect(func(_shot: BoresightShot) -> void: heard.append("fired"))
	shooter.weapon_changed.connect(func(index: int) -> void: heard.append("weapon %d" % index))
	shooter.pellet_traced.connect(func(_from: Vector3, _to: Vector3, hit: Dictionary) -> void: hits.append(hit))
	return shooter


## No spread, spray, kick or sway.
func steady(shooter: BoresightShooter3D) -> void:
	shooter.weapons[0] = BoresightWeapon.new()
	shooter.weapons[0].set_setting("name", "Rifle")


func crosshair_on_plane(z: float) -> Vector3:
	return Plane(Vector3.BACK, z).intersects_ray(camera.global_position, -camera.global_basis.z)


func tap(shooter: BoresightShooter3D) -> void:
	shooter.trigger = true
	shooter.trigger = false


func test_gun_and_shot_meet_the_crosshair_at_any_size() -> void:
	var wall := add_box(Vector3(0, 0, 12.5), Vector3(80, 80, 1))
	for size: Vector3 in [Vector3.ONE, Vector3.ONE * 1.7, Vector3.ONE * 0.4, Vector3(1.2, 0.9, 1), Vector3(-1, 1.2, 1)]:
		var shooter := add_shooter()
		steady(shooter)
		walker.get_child(1).scale = size
		await frames()
		shooter.look(Vector2(25, -10))
		await seconds(2)
		var point := crosshair_on_plane(12)
		check(point.x < -3 and point.y > 2, "it has turned right and up, to %s" % point)
		check_below(miss_of_marked_gun(shooter.guns[0], point), ON_TARGET_DEG, "the gun's miss")
		check_below(absf(walker.rotation.y - deg_to_rad(-25)), 1e-4, "the body's turn")
		tap(shooter)
		await frames()
		check_equal(hits[-1].get("collider"), wall)
		check_below(hits[-1].position.distance_to(point), 1e-3, "the hit from the crosshair")
		walker.free()


func test_signals_follow_the_magazine() -> void:
	var shooter := add_shooter("walker", ["pistol"])
	shooter.weapons[0].set_setting("magazine", {"size": 2, "reload_when_empty": false})
	for press in 3:
		await seconds(0.5)
		tap(shooter)
	await seconds(0.5)
	shooter.reload()
	await seconds(4)
	check_equal(heard, ["fired", "fired", "dry_fired", "reload_started", "reloaded"] as Array[String])
	check_equal(shooter.result.gun.ammo, 2)


func test_rate_of_fire_and_pellets() -> void:
	var shooter := add_shooter("walker", ["rifle", "shotgun"])
	await frames()
	shooter.trigger = true
	await seconds(1.02)
	shooter.trigger = false
	var rate: float = shooter.weapons[0].get_setting("fire_modes[0].rounds_per_minute")
	check_equal(heard.count("fired"), 1 + int(rate / 60))
	shooter.weapon_index = 1
	await seconds(2)
	check(shooter.guns[1].visible and not shooter.guns[0].visible, "only the gun in hand shows")
	hits.clear()
	tap(shooter)
	await seconds(1.5)
	check_equal(hits.size(), int(shooter.weapons[1].get_setting("fire_modes[0].pellets")))
	check_equal(heard.slice(-4), ["weapon 1", "fired", "cycle_started", "cycle_finished"] as Array[String])


func test_a_new_weapon_leaves_the_others_ammunition() -> void:
	var shooter := add_shooter()
	await frames()
	tap(shooter)
	await seconds(0.5)
	var left := shooter.result.gun.ammo
	shooter.guns = [shooter.guns[0], add_model("pistol")]
	shooter.weapons = [shooter.weapons[0], BoresightWeapon.built_in("pistol")]
	await seconds(0.5)
	check_equal(shooter.result.gun.ammo, left)
	shooter.weapon_index = 1
	await seconds(2)
	check_equal(shooter.result.gun.ammo, int(shooter.weapons[1].get_setting("magazine.size")))


func test_the_camera_stays_out_of_walls() -> void:
	var shooter := add_shooter()
	await seconds(0.5)
	check(camera.position.z < -2 and camera.position.x < -0.4, "behind the right shoulder: %s" % camera.position)
	add_box(Vector3(0, 1, -1.5), Vector3(10, 10, 1))
	await frames()
	check(camera.position.z > -0.9, camera.position)
	var behind := add_box(Vector3(0, 1, -0.9), Vector3(10, 10, 1))
	await seconds(1)
	var eye := await drawn_bone(shooter.get_skeleton(), "head")
	check_below(camera.position.distance_to(eye.origin), 0.2, "from the head, with its back to a wall")
	behind.free()
	await seconds(1)
	check(camera.position.z < -0.5, camera.position)
	add_box(Vector3(0, 1, 1.1), Vector3(10, 10, 1))
	await seconds(1.5)
	check_below(shooter.get_muzzle().origin.z, 0.6, "the muzzle, at a wall in front")


func test_cover_in_front_of_the_gun_stops_a_shot() -> void:
	var shooter := add_shooter()
	steady(shooter)
	var cover := add_box(Vector3(0.3, 1, 2), Vector3(1.2, 4, 0.2))
	add_box(Vector3(0, 0, 20), Vector3(80, 80, 1))
	await seconds(1)
	check(crosshair_on_plane(2).x < -0.35, "the camera sees past it")
	tap(shooter)
	await frames()
	check_equal(hits[0].get("collider"), cover)


func test_first_person_sights_are_in_the_middle_and_zoom() -> void:
	var shooter := add_shooter()
	steady(shooter)
	shooter.weapons[0].set_setting("ads.fov_deg", 60)
	shooter.first_person = true
	shooter.aiming = true
	camera.fov = 70
	for turn: Vector2 in [Vector2.ZERO, Vector2(40, 30), Vector2(0, -60)]:
		shooter.look(turn)
		await seconds(2)
		for mark in ["sight_front", "sight_rear"]:
			var to_sight: Vector3 = shooter.guns[0].find_child(mark).global_position - camera.global_position
			check_below(degrees_between(to_sight, -camera.global_basis.z), 0.02, mark)
	check_below(camera.fov, 50, "the zoomed angle")
	check_below((await drawn_bone(shooter.get_skeleton(), "head")).basis.x.length(), 0.01, "the head's size")
	shooter.aiming = false
	await seconds(1)
	check_equal(camera.fov, 70.0)


func test_a_scope_clears_the_picture() -> void:
	var shooter := add_shooter("walker", ["sniper"])
	shooter.aiming = true
	await seconds(2)
	check(shooter.result.zoom.scoped and not shooter.guns[0].visible and not walker.get_child(1).visible)
	shooter.active = false
	await frames()
	check(shooter.guns[0].visible and walker.get_child(1).visible and camera.fov == 75.0 and not shooter.is_scoped())
	shooter.active = true
	for frame in 30:
		camera.fov = lerpf(camera.fov, 75.0, 0.1)
		await frames(1)
	shooter.aiming = false
	await seconds(1)
	check(shooter.guns[0].visible and walker.get_child(1).visible and camera.fov == 75.0)
	shooter.guns[0].hide()
	await frames()
	check(not shooter.guns[0].visible, "the game may hide the gun")
	check_equal(shooter.get_doubts(), PackedStringArray())
	shooter.weapons[0].set_setting("animation.slots.fire.clip", "Bang")
	await frames()
	check_says(" ".join(shooter.get_doubts()), "Bang")


func test_a_guns_collider_neither_pushes_nor_is_shot() -> void:
	var shooter := add_shooter()
	add_box(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	var gun := RigidBody3D.new()
	gun.add_child(CollisionShape3D.new())
	gun.get_child(0).shape = BoxShape3D.new()
	gun.position.x = 5
	add_child(gun)
	add_model("rifle", gun)
	shooter.guns = [gun]
	await frames()
	var hitbox := add_box(Vector3(0, 1.5, 3), Vector3(3, 1, 0.1))
	hitbox.reparent(walker)
	for step in 60:
		await get_tree().physics_frame
		walker.velocity = Vector3.DOWN
		walker.move_and_slide()
	check_below(Vector2(walker.position.x, walker.position.z).length(), 1e-3, "the body's drift")
	tap(shooter)
	await frames()
	check(hits[0].get("collider") not in [gun, hitbox])
	shooter.guns = [add_model("pistol")]
	check(not gun.freeze and gun.collision_layer == 1, "it is solid again once it is dropped")


func test_a_click_in_a_pause_is_no_shot() -> void:
	var shooter := add_shooter()
	await frames()
	get_tree().paused = true
	tap(shooter)
	await frames()
	get_tree().paused = false
	await frames()
	check_equal(heard.count("fired"), 0)


func test_a_script_may_extend_it() -> void:
	var script := GDScript.new()
	script.source_code = "extends BoresightShooter3D\nfunc _init() -> void: pass\n"
	script.source_code += "func _process(_delta: float) -> void: trigger = true\n"
	script.reload()
	for parent: Node in [self, skeleton_of(add_model("walker"))]:
		var shooter: BoresightShooter3D = script.new()
		shooter.guns = [add_model("rifle")]
		parent.add_child(shooter)
		await seconds(0.5)
		check(shooter.result.gun.ammo in range(1, 30), parent)


func test_lean_moves_the_head_and_camera() -> void:
	var shooter := add_shooter()
	await seconds(0.5)
	var head := (await drawn_bone(shooter.get_skeleton(), "head")).origin
	var viewer := camera.position
	shooter.lean = 1.0
	await seconds(1)
	check((await drawn_bone(shooter.get_skeleton(), "head")).origin.x < head.x - 0.1)
	check(camera.position.x < viewer.x - 0.2)


func test_a_lean_stops_short_of_a_wall() -> void:
	var shooter := add_shooter()
	shooter.first_person = true
	add_box(Vector3(0.7, 1, 0), Vector3(1, 4, 4))
	shooter.lean = -1.0
	await seconds(1.5)
	check_below(camera.position.x, 0.2 - 0.11, "the camera")
	check_below(0.03, camera.position.x, "the least lean")
	shooter.lean = 1.0
	await seconds(1.5)
	check_below(camera.position.x, -0.2, "the camera, leaning away")


func test_an_ai_turns_to_its_target_and_hits() -> void:
	var shooter := add_shooter()
	steady(shooter)
	shooter.camera = null
	shooter.target = add_box(Vector3(6, 2, -5), Vector3.ONE * 0.1)
	await frames()
	check(not shooter.is_on_target())
	await seconds(2)
	check(shooter.is_on_target())
	tap(shooter)
	await frames()
	check_equal(hits[0].get("collider"), shooter.target)
	check_below(miss_of_marked_gun(shooter.guns[0], hits[0].position), ON_TARGET_DEG)


func test_plays_the_models_own_clips_and_guns() -> void:
	var shooter := add_shooter("mannequin", ["rifle", "pistol"])
	add_box(Vector3(0, 0, 12.5), Vector3(80, 80, 1))
	shooter.input.comfort.sway = 0.0
	for weapon in 2:
		shooter.weapon_index = weapon
		await seconds(3)
		var gun: Node3D = walker.find_children(["rifle*", "pistol*"][weapon], "MeshInstance3D", true, false)[0]
		check_below(miss_of_marked_gun(gun, crosshair_on_plane(12)), ON_TARGET_DEG)
	check_equal(shooter.get_doubts(), PackedStringArray())


func test_reads_the_bodys_speed() -> void:
	var shooter := add_shooter()
	add_box(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	for step in 30:
		await get_tree().physics_frame
		walker.velocity = shooter.get_heading() * Vector3(0, -1, -3)
		walker.move_and_slide()
	await frames(1)
	check_below(absf(shooter.input.gun.speed_mps - 3.0), 0.01)
	check(walker.position.z > 1 and not shooter.input.gun.airborne)


func test_turns_smoothly_between_the_steps_of_interpolated_physics() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var shooter := add_shooter()
	steady(shooter)
	var walk := func() -> void: walker.position.x += 0.2
	get_tree().physics_frame.connect(walk)
	await seconds(1)
	var steps: Array[float] = []
	for frame in 30:
		var before := camera.position.x
		await frames(1)
		steps.append(camera.position.x - before)
	check_below(steps.max() - steps.min(), 1e-3, "the unevenness of the camera's steps")
	for frame in 30:
		shooter.look(Vector2(1, 0))
		await frames(1)
		check_below(miss_of_marked_gun(shooter.guns[0], camera.transform * Vector3(0, 0, -100)), ON_TARGET_DEG)
	await seconds(0.3)
	check_below(absf(walker.rotation.y - deg_to_rad(-30)), 1e-4, "the body's turn")
	get_tree().physics_frame.disconnect(walk)
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_a_distant_shooter_stops_swaying() -> void:
	var shooter := add_shooter()
	await seconds(1)
	check(shooter.result.aim.flags & Boresight.AIM_IN_MOTION, "a near rifle sways")
	shooter.input.distant = true
	await seconds(1.5)
	check_equal(shooter.result.aim.flags & (Boresight.AIM_IN_MOTION | Boresight.AIM_ON_TARGET), Boresight.AIM_ON_TARGET)


func test_works_with_no_skeleton() -> void:
	var shooter := add_shooter("")
	steady(shooter)
	camera.position.y = 1.6
	var wall := add_box(Vector3(0, 0, -10.5), Vector3(80, 80, 1))
	await frames()
	shooter.look(Vector2(45, 0))
	await frames()
	tap(shooter)
	await frames()
	check_equal(hits[0].get("collider"), wall)
	check_below(hits[0].position.distance_to(Vector3(10, 1.6, -10)), 1e-3)
	walker.position = Vector3(20, 0, -30)
	await frames()
	shooter.weapons = [BoresightWeapon.built_in("pistol")]
	await frames()
	check_below(camera.position.distance_to(Vector3(20, 1.6, -30)), 1e-3, "the eye, after a pick-up")
	shooter.weapons[0].set_setting("magazine.size", 7)
	await frames()
	shooter.reset()
	await frames()
	check_equal(shooter.result.gun.ammo, 7)
