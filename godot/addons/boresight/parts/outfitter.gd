@tool
extends RefCounted
## Decides which guns are a part of the character and which are to be put in its hands, and runs set-up.

const Clips := preload("../model/clips.gd")
const HeldGun := preload("held_gun.gd")
const Kit := preload("kit.gd")
const Survey := preload("../model/survey.gd")

## A gun that points or leans further than this from straight ahead and upright isn't held ready.
const READY_COSINE := 0.7
## Nor, where no clip aims, is one that is further to the side of the eye, as in a T-pose.
const READY_ASIDE_M := 0.3

var root: Node3D
var skeleton: Skeleton3D
var clips: Clips
var carried: Array[Kit.Carried] = []
var rig: BoresightRig
var camera: BoresightCameraDef
var placement := BoresightHolder3D.Placement.AUTOMATIC
## Nodes under the model that are no part of it.
var left_out: Array[Node3D] = []
## Takes whether any gun is the character's own, and [member clips]. Returns the names of those to show set-up.
var choose_clips: Callable

## Of the character, once it has run.
var survey: Survey


## Returns what is wrong with the choice of guns, or an empty string.
func check_guns() -> String:
	for each in carried:
		if each.gun and (each.gun == skeleton or each.gun.is_ancestor_of(skeleton)):
			return '"%s" holds the character itself, so it can\'t be the gun.' % each.gun.name
		if each.gun and not each.gun.is_inside_tree():
			return 'The gun "%s" isn\'t in the scene tree. Add it anywhere, and it is put in the hands.' % each.gun.name
		if each.gun and not rig and _meshes_of(each.gun).is_empty() and not _is_part_of_model(each.gun):
			return 'The gun "%s" has no MeshInstance3D with a mesh, in it or under it.' % each.gun.name
	return ""


func run() -> Kit:
	var undecided: Array[Kit.Carried] = []
	for each in carried:
		if not each.gun or _is_skinned_to_character(each.gun):
			continue
		each.is_separate = placement == BoresightHolder3D.Placement.IN_THE_HANDS or not _is_part_of_model(each.gun)
		if rig and not each.is_separate:
			each.is_separate = _rig_has_only_separate_guns()
		elif not each.is_separate and placement == BoresightHolder3D.Placement.AUTOMATIC:
			undecided.append(each)
	var kit := _set_up()
	# A gun that was dropped on a bone, or that no clip holds, is better off in the hands.
	var misplaced := undecided.filter(
		func(each: Kit.Carried) -> bool:
			return not _meshes_of(each.gun).is_empty() and not _is_held_ready(kit, carried.find(each))
	)
	for each: Kit.Carried in misplaced:
		each.is_separate = true
	return _set_up() if misplaced else kit


static func _meshes_of(gun: Node3D) -> Array:
	var nodes := [gun] + gun.find_children("*", "MeshInstance3D", true, false)
	return nodes.filter(func(node: Node) -> bool: return node is MeshInstance3D and node.get(&"mesh") != null)


func _set_up() -> Kit:
	var outside := left_out.duplicate()
	for each in carried:
		if each.is_separate:
			each.survey = Survey.new(each.gun)
			outside.append(each.gun)
	survey = Survey.new(root, skeleton, outside)
	var has_own_gun := carried.any(func(each: Kit.Carried) -> bool: return not each.is_separate)
	var clip_names: PackedStringArray = choose_clips.call(has_own_gun, clips)
	return Kit.for_weapons(survey, clips, clip_names, carried, rig, camera)


func _is_skinned_to_character(gun: Node3D) -> bool:
	return _meshes_of(gun).any(
		func(mesh: MeshInstance3D) -> bool:
			var deforming := Survey.skeleton_of(mesh)
			return deforming and deforming != gun and not gun.is_ancestor_of(deforming) and root.is_ancestor_of(mesh)
	)


## It is on a bone, or the model's clips move it.
func _is_part_of_model(gun: Node3D) -> bool:
	if not root.is_ancestor_of(gun) or gun.top_level:
		return false
	var attachment := HeldGun.Anchor.attachment_above(gun)
	if attachment and root.is_ancestor_of(attachment):
		return true
	var branch := gun
	while branch.get_parent_node_3d() and not branch.get_parent().is_ancestor_of(skeleton) and branch != root:
		if branch.get_parent() == skeleton:
			break
		branch = branch.get_parent_node_3d()
	return clips.moves(branch)


func _rig_has_only_separate_guns() -> bool:
	var mounts: Array = rig.get_setting("mounts")
	return mounts.all(func(mount: Dictionary) -> bool: return mount.attachment.joint != "")


func _is_held_ready(kit: Kit, weapon: int) -> bool:
	if kit.error:
		return false
	var muzzle := Transform3D(kit.facing, kit.get_held_eye(weapon)).inverse() * kit.get_held_muzzle(weapon)
	var is_before_the_body := kit.holds[weapon].clip >= 0 or absf(muzzle.origin.x) < READY_ASIDE_M * kit.units_per_metre
	var is_level := muzzle.basis.z.normalized().z > READY_COSINE and muzzle.basis.y.normalized().y > READY_COSINE
	return kit.is_viewmodel or (is_before_the_body and is_level)
