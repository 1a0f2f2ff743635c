extends "support/case.gd"


func check_refuses(node: BoresightModifier3D, words: String) -> void:
	await expecting_errors(frames)
	check(not node.is_set_up())
	check_says(node.get_error(), words)
	check_says(" ".join(node._get_configuration_warnings()), words)


func test_each_mistake_is_named() -> void:
	var stray := BoresightAim3D.new()
	add_child(stray)
	await check_refuses(stray, "Skeleton3D")
	var model := add_model("walker")
	var aim := add_aim(model, model, null)
	await check_refuses(aim, "holds the character itself")
	aim.gun = add_marker(Vector3.ZERO)
	await check_refuses(aim, "no MeshInstance3D")
	aim.gun = MeshInstance3D.new()
	aim.gun.mesh = ArrayMesh.new()
	aim.gun.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, SphereMesh.new().get_mesh_arrays())
	await check_refuses(aim, "isn't in the scene tree")
	add_child(aim.gun)
	await check_refuses(aim, "gun_hints.")
	aim.gun = add_model("rifle")
	aim.preset = 7
	await check_refuses(aim, "no preset 8")
	aim.preset = -1
	aim.clip = "Dance"
	await check_refuses(aim, "Dance")
	aim.clip = ""
	aim.rig = BoresightRig.new()
	await check_refuses(aim, "arm")
	aim.rig = null
	await frames()
	check(aim.is_set_up() and aim._get_configuration_warnings().is_empty())


func test_a_skeleton_that_is_no_character() -> void:
	var skeleton := Skeleton3D.new()
	add_child(skeleton)
	var aim := add_aim(self, add_model("rifle"), null)
	await check_refuses(aim, "no bones")
	skeleton.add_bone("only")
	await check_refuses(aim, "arm")


func test_numbers_that_are_not_finite() -> void:
	var gun := add_model("rifle")
	var model := add_model("walker")
	var aim := add_aim(model, gun, add_marker(Vector3(0, 2, 9)))
	aim.target_offset = Vector3(NAN, INF, 0)
	await frames()
	check(not aim.is_on_target() and gun.global_transform.is_finite())
	aim.target_offset = Vector3.ZERO
	model.scale = Vector3.ZERO
	await frames()
	model.transform = Transform3D.IDENTITY
	await seconds(1)
	check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)


func test_anything_may_be_freed_in_play() -> void:
	for freed in ["gun", "target", "camera", "attachment", "skeleton", "shooter"]:
		var model := add_model("mannequin")
		var shooter := BoresightShooter3D.new()
		shooter.guns = [add_model("rifle"), null]
		shooter.target = add_marker(Vector3(0, 2, 9))
		shooter.camera = Camera3D.new()
		add_child(shooter.camera)
		skeleton_of(model).add_child(shooter)
		var nodes := {
			"gun": shooter.guns[0],
			"target": shooter.target,
			"camera": shooter.camera,
			"attachment": model.find_children("*", "BoneAttachment3D")[0],
			"skeleton": skeleton_of(model),
			"shooter": shooter,
		}
		var kept := shooter.result.gun
		shooter.fired.connect(func(_shot: BoresightShot) -> void: nodes[freed].queue_free(), CONNECT_ONE_SHOT)
		shooter.trigger = true
		await seconds(0.3)
		check(not is_instance_valid(nodes[freed]) and kept.ammo > 0, freed)
		model.free()


func test_leaving_the_tree_and_coming_back() -> void:
	var gun := add_model("rifle")
	var model := add_model("walker")
	var aim := add_aim(model, gun, add_marker(Vector3(0, 2, 9)))
	await frames()
	remove_child(model)
	check(not aim.is_set_up())
	add_child(model)
	skeleton_of(model).add_bone("tail")
	await frames()
	check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)


## Every method of every class in the extension, with arguments that are null, empty, huge or of another class.
func test_the_extension_survives_any_call() -> void:
	var classes := Array(ClassDB.get_class_list()).filter(func(each: String) -> bool: return "Boresight" in each)
	var objects := classes.map(ClassDB.instantiate) + [null, self, Skeleton3D.new()]
	add_child(objects[-1])
	var random := RandomNumberGenerator.new()
	random.seed = 19
	var choices := {
		TYPE_INT: [0, 1, -1, 7, 1 << 40, -(1 << 40)],
		TYPE_FLOAT: [0.0, 0.016, -1.0, NAN, INF],
		TYPE_BOOL: [true, false],
		TYPE_STRING: ["", "rig", "weapon", "name", "x".repeat(5000)],
		TYPE_OBJECT: objects,
	}
	var calls := 0
	Engine.print_error_messages = false
	for pass_number in 60:
		for object: Object in objects.slice(0, classes.size()):
			for method in ClassDB.class_get_method_list(object.get_class(), true):
				var arguments := []
				for parameter: Dictionary in method.args:
					var options: Array = choices.get(parameter.type, [type_convert([0, 1, 9], parameter.type)])
					if parameter.class_name and random.randf() < 0.8:
						options = [objects[classes.find(str(parameter.class_name))]]
					arguments.append(options[random.randi() % options.size()])
				object.callv(method.name, arguments)
				calls += 1
	Engine.print_error_messages = true
	check(calls > 10000)
