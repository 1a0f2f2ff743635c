@tool
extends Node3D
## A test: the scene that it builds, its checks, and a judge that goes by Godot's own transforms.

const ON_TARGET_DEG := 0.001

var checks := 0
var failures := 0
var is_skipped := false


func check(holds: Variant, what: Variant = "") -> void:
	checks += 1
	if not holds:
		failures += 1
		var place: Array = get_stack().filter(func(frame: Dictionary) -> bool: return "case.gd" not in frame.source)
		print("  failed: %s  %s" % [what, place.front() if place else ""])


func check_equal(found: Variant, expected: Variant, what := "") -> void:
	check(found == expected, "%s is %s, not %s" % [what, found, expected])


func check_below(found: float, limit: float, what := "") -> void:
	check(found < limit, "%s is %s, not below %s" % [what, found, limit])


func check_says(text: String, words: String) -> void:
	check(words in text, '"%s" lacks "%s"' % [text, words])


## Runs something that reports an error on purpose. Any other error in the log fails the run.
func expecting_errors(action: Callable) -> void:
	Engine.print_error_messages = false
	await action.call()
	Engine.print_error_messages = true


func frames(count := 3) -> void:
	for frame in count:
		await get_tree().process_frame


## The tests run at a fixed 60 frames a second.
func seconds(length: float) -> void:
	await frames(ceili(length * 60.0))


func add_model(path: String, parent: Node = self) -> Node3D:
	var model: Node3D = load(path if "://" in path else "res://models/%s.glb" % path).instantiate()
	parent.add_child(model)
	return model


func add_marker(at: Vector3, parent: Node = self) -> Marker3D:
	var marker := Marker3D.new()
	marker.position = at
	parent.add_child(marker)
	return marker


func add_box(centre: Vector3, size: Vector3) -> StaticBody3D:
	var box := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	box.position = centre
	box.add_child(collider)
	add_child(box)
	return box


## The one with the most bones.
func skeleton_of(model: Node) -> Skeleton3D:
	var skeletons := model.find_children("*", "Skeleton3D", true, false)
	skeletons.sort_custom(func(a: Skeleton3D, b: Skeleton3D) -> bool: return a.get_bone_count() > b.get_bone_count())
	return skeletons[0]


func player_of(model: Node) -> AnimationPlayer:
	return model.find_children("*", "AnimationPlayer", true, false).front()


func add_aim(model: Node3D, gun: Node3D, target: Node3D) -> BoresightAim3D:
	var aim := BoresightAim3D.new()
	aim.gun = gun
	aim.target = target
	skeleton_of(model).add_child(aim)
	return aim


## Returns what [param read] does while the skeleton shows its next modified pose, as its skins see it.
func when_drawn(skeleton: Skeleton3D, read: Callable) -> Variant:
	var seen := []
	skeleton.skeleton_updated.connect(func() -> void: seen.append(read.call()), CONNECT_ONE_SHOT)
	await frames(1)
	if seen.is_empty():  # A skeleton that nothing moves says nothing.
		skeleton.set_bone_pose_position(0, skeleton.get_bone_pose_position(0))
	await frames(1)
	return seen.front()


func drawn_bone(skeleton: Skeleton3D, bone_name: String) -> Transform3D:
	var bone := skeleton.find_bone(bone_name)
	return await when_drawn(
		skeleton, func() -> Transform3D: return skeleton.global_transform * skeleton.get_bone_global_pose(bone)
	)


static func degrees_between(a: Vector3, b: Vector3) -> float:
	return rad_to_deg(atan2(a.cross(b).length(), a.dot(b)))


## The built-in guns have a node at the muzzle, which points along +Z.
static func miss_of_marked_gun(gun: Node3D, point: Vector3) -> float:
	var muzzle: Transform3D = gun.find_child("*muzzle", true, false).global_transform
	return degrees_between(muzzle.basis.z, point - muzzle.origin)


## For any gun, by where the rig says that its bore is: on a separate gun's own node, or on a bone or node.
func miss_by_rig(aim: BoresightAim3D) -> float:
	var rig := aim.make_rig()
	var skeleton := aim.get_skeleton()
	var is_separate: bool = rig.get_setting("mounts.0.attachment.joint") != ""
	var bore := rig.get_frame("mounts.0.gun.muzzle" if is_separate else "mounts.0.muzzle")
	var joint: int = aim._kit.muzzle_joints[0]
	var holder: Node3D = aim.gun if is_separate else aim._survey.holders[joint]
	var bone: int = -1 if is_separate else aim._survey.bones[joint]
	return await when_drawn(
		skeleton,
		func() -> float:
			var on_bone: Transform3D = holder.get_bone_global_pose(bone) if bone >= 0 else Transform3D.IDENTITY
			var muzzle := holder.global_transform * on_bone * bore
			return degrees_between(-muzzle.basis.z, aim.target.global_position - muzzle.origin)
	)
