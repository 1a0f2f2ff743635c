extends SceneTree
## Times Boresight's nodes beside Godot's own modifiers, on the mannequin with its rifle, and measures each one's error.
##
## A figure is the whole frame's time for each character, less that of the same characters with only their animation.
## So it includes what the skeleton spends on running modifiers, and on moving the gun.

const Rival := preload("rival.gd")
const CROWDS: Array[int] = [1, 200]
const CONTENDERS: Array[String] = ["animation", "LookAt and two TwoBoneIK", "BoresightAim3D", "BoresightShooter3D"]
## The contenders take turns, and each one's best round counts.
const ROUNDS := 7
const CHARACTER_FRAMES_A_ROUND := 6000
const SETTLING_FRAMES := 60
const SAMPLED_TARGETS := 40

var _target := Marker3D.new()
var _in_hand: Transform3D


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	root.add_child(_target)
	_in_hand = await _find_place_in_hand()
	var names := CONTENDERS.filter(func(each: String) -> bool: return "IK" not in each or Rival.is_available())
	var costs_us: Dictionary[String, Array] = {}
	for count in CROWDS:
		var best: Dictionary[String, float] = {}
		for turn in ROUNDS:
			for each: String in names:
				best[each] = minf(best.get(each, INF), await _time(each, count))
		for each: String in names:
			costs_us.get_or_add(each, []).append(best[each] - (best.animation if each != "animation" else 0.0))
	print("Godot %s" % Engine.get_version_info().string)
	print("%-26s %12s %12s %12s %12s" % ["", "µs, 1", "µs, 200", "miss, °", "hand, mm"])
	for each: String in names:
		var errors := "%12.5f %12.3f" % await _measure(each) if each != "animation" else ""
		print("%-26s %12.1f %12.1f %s" % ([each] + costs_us[each] + [errors]))
	quit()


func _frames(count: int) -> void:
	for frame in count:
		await process_frame


## Where the clip's right hand has the rifle, for the rival to start from.
func _find_place_in_hand() -> Transform3D:
	var model := _add_character("BoresightAim3D", root)
	await _frames(2)
	var rig := (model.find_child("Aim", true, false) as BoresightAim3D).make_rig()
	var turn: Vector4 = rig.get("mounts/0/attachment/rotation")
	model.free()
	var place := rig.get_vector("mounts.0.attachment.translation")
	return Transform3D(Basis(Quaternion(turn.x, turn.y, turn.z, turn.w)), place)


func _add_character(contender: String, parent: Node) -> Node3D:
	var model: Node3D = (load("res://models/walker.glb") as PackedScene).instantiate()
	var gun: Node3D = (load("res://models/rifle.glb") as PackedScene).instantiate()
	var skeleton: Skeleton3D = model.get_node("Skeleton3D")
	gun.name = "Gun"
	model.add_child(gun)
	parent.add_child(model)
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	player.play("Stand")
	player.advance(0.0)
	if contender == "BoresightAim3D":
		var aim := BoresightAim3D.new()
		aim.name = "Aim"
		aim.gun = gun
		aim.target = _target
		aim.clip = "Stand"
		skeleton.add_child(aim)
	elif contender == "BoresightShooter3D":
		var shooter := BoresightShooter3D.new()
		shooter.guns = [gun]
		shooter.target = _target
		shooter.turns_body = false
		shooter.input.comfort.sway = 0.0
		skeleton.add_child(shooter)
	elif contender != "animation":
		Rival.equip(skeleton, gun, _in_hand, _target)
	return model


## Within 40° of straight ahead, 3 to 20 m away.
func _move_target(phase: float) -> void:
	var turn := Basis.from_euler(Vector3(0.6 * sin(phase * 1.7), 0.7 * sin(phase), 0.0))
	_target.position = Vector3(0.0, 1.4, 0.0) + turn * Vector3(0.0, 0.0, 11.5 + 8.5 * sin(phase * 2.3))


func _time(contender: String, count: int) -> float:
	var crowd := Node3D.new()
	root.add_child(crowd)
	for index in count:
		_add_character(contender, crowd)
	await _frames(5)
	var frame_count := ceili(float(CHARACTER_FRAMES_A_ROUND) / count)
	var start_us := Time.get_ticks_usec()
	for frame in frame_count:
		_move_target(frame * 0.02)
		await process_frame
	var spent_us := Time.get_ticks_usec() - start_us
	crowd.free()
	return float(spent_us) / (frame_count * count)


## The worst miss of the bore, and the farthest that the right wrist strays from its place on the gun.
func _measure(contender: String) -> Array[float]:
	var model := _add_character(contender, root)
	var skeleton: Skeleton3D = model.get_node("Skeleton3D")
	var gun: Node3D = model.find_child("Gun", true, false)
	var muzzle: Node3D = gun.find_child("muzzle")
	var wrists: Array[Vector3] = []
	var note_wrist := func() -> void:
		var wrist := skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone("hand_r"))
		wrists.append(gun.to_local(wrist.origin))
	var miss := 0.0
	for sample in SAMPLED_TARGETS:
		_move_target(sample * 0.77)
		await _frames(SETTLING_FRAMES)
		skeleton.skeleton_updated.connect(note_wrist, CONNECT_ONE_SHOT)
		await _frames(2)
		miss = maxf(miss, muzzle.global_basis.z.angle_to(_target.position - muzzle.global_position))
	model.free()
	var drift: float = wrists.map(wrists[0].distance_to).max()
	return [rad_to_deg(miss), drift * 1000.0]
