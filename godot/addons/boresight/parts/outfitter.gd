@tool
extends RefCounted
## Decides which guns are a part of the character and which are to be put in its hands, and has the kit made.

const Carried := preload("carried.gd")
const HeldGun := preload("held_gun.gd")
const Kit := preload("kit.gd")
const KitCache := preload("kit_cache.gd")
const KitMaker := preload("kit_maker.gd")
const Survey := preload("../model/survey.gd")

## A gun that points or leans further than this from straight ahead and upright isn't held ready.
const READY_COSINE := 0.7
## Nor, where no clip aims, is one that is further to the side of the eye, as in a T-pose.
const READY_ASIDE_M := 0.3

## The node fills in its weapons, rig and camera.
var maker := KitMaker.new()
var root: Node3D
var skeleton: Skeleton3D
var placement := BoresightHolder3D.Placement.AUTOMATIC
## Nodes under the model that are no part of it.
var left_out: Array[Node3D] = []
## Takes whether any gun is the character's own, and the clips. Returns the names of those to show set-up.
var choose_clips: Callable


## The same for two runs that would find the same in the same models. A weapon's name and clips choose its gun and hold.
func get_key() -> Array:
	var key := [root, placement, KitCache.key_of_settings(maker.rig)]
	for each in maker.carried:
		var named := ["name", "animation.slots"].map(each.weapon.get_setting) if each.weapon else []
		key.append([each.gun, KitCache.key_of_record(each.hints), each.preset, each.clip, named])
	return key


## Returns what is wrong with the choice of guns, or an empty string.
func check_guns() -> String:
	for each in maker.carried:
		if each.gun and (each.gun == skeleton or each.gun.is_ancestor_of(skeleton)):
			return '"%s" holds the character itself, so it can\'t be the gun.' % each.gun.name
		if each.gun and not each.gun.is_inside_tree():
			return 'The gun "%s" isn\'t in the scene tree. Add it anywhere, and it is put in the hands.' % each.gun.name
		if each.gun and not maker.rig and _meshes_of(each.gun).is_empty() and not _is_part_of_model(each.gun):
			return 'The gun "%s" has no MeshInstance3D with a mesh, in it or under it.' % each.gun.name
	return ""


func run() -> Kit:
	var undecided: Array[Carried] = []
	for each in maker.carried:
		# An attachment places itself, so the gun is what it carries.
		if each.gun is BoneAttachment3D and each.gun.get_child_count() == 1 and each.gun.get_child(0) is Node3D:
			each.gun = each.gun.get_child(0)
		if not each.gun or each.gun is BoneAttachment3D or _is_skinned_to_character(each.gun):
			continue
		each.hints = each.hints if each.hints else _hints_for_stand_in(each.gun)
		each.is_separate = placement == BoresightHolder3D.Placement.IN_THE_HANDS or not _is_part_of_model(each.gun)
		if maker.rig and not each.is_separate:
			each.is_separate = _rig_has_only_separate_guns()
		elif not each.is_separate and placement == BoresightHolder3D.Placement.AUTOMATIC:
			undecided.append(each)
	var kit := _make()
	# A gun that was dropped on a bone, or that no clip holds, is better off in the hands.
	var misplaced := undecided.filter(
		func(each: Carried) -> bool:
			return not _meshes_of(each.gun).is_empty() and not _is_held_ready(kit, maker.carried.find(each))
	)
	for each: Carried in misplaced:
		each.is_separate = true
	return _make() if misplaced else kit


static func _meshes_of(gun: Node3D) -> Array:
	var nodes := [gun] + gun.find_children("*", "MeshInstance3D", true, false)
	return nodes.filter(func(node: Node) -> bool: return node is MeshInstance3D and node.get(&"mesh") != null)


## A box or a rod has no shape to go by, so it points along its length: to -Z, as Godot's nodes do, or else +X or +Y.
static func _hints_for_stand_in(gun: Node3D) -> BoresightAttachDef:
	var meshes := _meshes_of(gun)
	if meshes.size() != 1 or meshes[0].mesh is not PrimitiveMesh:
		return null
	var mesh: MeshInstance3D = meshes[0]
	var in_gun := gun.global_transform.affine_inverse() * mesh.global_transform if mesh != gun else Transform3D.IDENTITY
	var longest := (in_gun * mesh.get_aabb()).get_longest_axis_index()
	var hints := BoresightAttachDef.new()
	hints.forward = [Boresight.HINT_POSITIVE_X, Boresight.HINT_POSITIVE_Y, Boresight.HINT_NEGATIVE_Z][longest]
	hints.up = Boresight.HINT_POSITIVE_Z if longest == Vector3.AXIS_Y else Boresight.HINT_POSITIVE_Y
	return hints


func _make() -> Kit:
	var outside := left_out.duplicate()
	for each in maker.carried:
		if each.is_separate:
			each.survey = Survey.new(each.gun)
			outside.append(each.gun)
	maker.survey = Survey.new(root, skeleton, outside)
	var has_own_gun := maker.carried.any(func(each: Carried) -> bool: return not each.is_separate)
	maker.clip_names = choose_clips.call(has_own_gun, maker.clips)
	return maker.make()


func _is_skinned_to_character(gun: Node3D) -> bool:
	return _meshes_of(gun).any(
		func(mesh: MeshInstance3D) -> bool:
			var deforming := Survey.skeleton_of(mesh)
			return deforming and deforming != gun and not gun.is_ancestor_of(deforming) and root.is_ancestor_of(mesh)
	)


## It is on a bone, or the model's clips move it or a node that carries it.
func _is_part_of_model(gun: Node3D) -> bool:
	if not root.is_ancestor_of(gun) or gun.top_level:
		return false
	var attachment := HeldGun.Anchor.attachment_above(gun)
	if attachment and root.is_ancestor_of(attachment):
		return true
	var branch: Node = gun
	while branch.get_parent() != skeleton and not branch.get_parent().is_ancestor_of(skeleton):
		branch = branch.get_parent()
	return maker.clips.moves(branch)


func _rig_has_only_separate_guns() -> bool:
	var mounts: Array = maker.rig.get_setting("mounts")
	return mounts.all(func(mount: Dictionary) -> bool: return mount.attachment.joint != "")


func _is_held_ready(kit: Kit, weapon: int) -> bool:
	if kit.error:
		return false
	var muzzle := Transform3D(kit.facing, kit.get_held_eye(weapon)).inverse() * kit.get_held_muzzle(weapon)
	var is_before_the_body := kit.holds[weapon].clip >= 0 or absf(muzzle.origin.x) < READY_ASIDE_M * kit.units_per_metre
	var is_level := muzzle.basis.z.normalized().z > READY_COSINE and muzzle.basis.y.normalized().y > READY_COSINE
	return kit.is_viewmodel or (is_before_the_body and is_level)
