extends SceneTree
## Plays the demo by its own actions. It is run in the demo's project.

var failures := 0


func _initialize() -> void:
	play.call_deferred()


func check(holds: bool, what: String) -> void:
	print("%s  demo: %s" % ["passed" if holds else "FAILED", what])
	failures += int(not holds)


func hold(action: String, length_s: float) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		await create_timer(length_s if is_pressed else 0.05).timeout


func play() -> void:
	var yard: Node = load("res://yard.tscn").instantiate()
	root.add_child(yard)
	var player: Node3D = yard.get_node("Player")
	var shooter: BoresightShooter3D = player.shooter
	await hold("forward", 1.0)
	check(player.position.z < -1.5, "walks")
	shooter.trigger = true
	await hold("aim", 0.5)
	shooter.trigger = false
	check(shooter.result.gun.ammo < 30 and yard.get_node("Tracers").get_child_count() > 0, "fires")
	await hold("reload", 3.0)
	check(shooter.result.gun.ammo >= 30, "reloads")
	var upright := shooter.camera.global_position
	await hold("lean_left", 0.5)
	check(shooter.camera.global_position.x < upright.x - 0.1, "leans")
	check(yard.get_node("Guard").aim.is_on_target(), "the guard tracks the player")
	var nodes := yard.find_children("*", "SkeletonModifier3D").filter(func(node: Node) -> bool: return "rig" in node)
	check(nodes.all(func(node: Node) -> bool: return node._get_configuration_warnings().is_empty()), "no warnings")
	quit(failures)
