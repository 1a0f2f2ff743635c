@tool
extends RefCounted
## What set-up made of a character and its guns. It refers to no node, so like characters share one.

const Clips := preload("../model/clips.gd")
const Meshes := preload("../model/meshes.gd")
const Survey := preload("../model/survey.gd")
const Kit := preload("kit.gd")

## Enough for every kind of character in a level. The oldest makes way.
const MAX_REMEMBERED := 32
const AXES: Dictionary[String, Vector3] = {
	"+x": Vector3.RIGHT,
	"-x": Vector3.LEFT,
	"+y": Vector3.UP,
	"-y": Vector3.DOWN,
	"+z": Vector3.BACK,
	"-z": Vector3.FORWARD,
}


## One weapon, and how to carry it.
class Carried:
	var weapon: BoresightWeapon
	var gun: Node3D
	var hints: BoresightAttachDef
	var preset: int = Boresight.AUTOMATIC
	var clip: int = Boresight.AUTOMATIC
	## Set-up puts the gun in the hands. Otherwise it is a part of the character.
	var is_separate := false
	## Null unless it is separate.
	var survey: Survey


static var _remembered: Dictionary[Array, RefCounted] = {}

var error := ""
var doubts := PackedStringArray()
var model: BoresightModel
var outfit: BoresightOutfit
## The rig in use, whether it was given or found.
var rig := BoresightRig.new()
var holds: Array[BoresightOutfitHold] = []

## The character's own axes in model space, facing along -Z.
var facing := Basis.IDENTITY
var units_per_metre := 1.0
var is_viewmodel := false
var eye_joint: int = Boresight.NO_JOINT
var eye_on_joint := Vector3.ZERO
var head_joint: int = Boresight.NO_JOINT
## For each weapon.
var muzzle_joints := PackedInt32Array()
var muzzles_on_joints: Array[Transform3D] = []


## With a [param camera] it makes a shooter, which needs no [param survey].
static func for_weapons(
	survey: Survey,
	clips: Clips,
	clip_names: PackedStringArray,
	carried: Array[Carried],
	given_rig: BoresightRig,
	camera: BoresightCameraDef,
) -> Kit:
	var key := [_identity_of(given_rig), _values_of(camera)]
	if survey:
		key.append_array([survey.get_fingerprint(), clips.get_fingerprint(clip_names)])
	for each in carried:
		var shared_with := carried.map(func(other: Carried) -> bool: return other.gun == each.gun)
		var gun := each.survey.get_fingerprint() if each.survey else [survey.joint_of(each.gun) if survey else 0]
		key.append([_identity_of(each.weapon), gun, shared_with, _values_of(each.hints), each.preset, each.clip])
	if not _knows(key):
		var kit := Kit.new()
		kit._make_outfit(survey, clips, clip_names, carried, given_rig, camera)
		_remember(key, kit)
	return _remembered[key]


static func for_gaze(survey: Survey, given_rig: BoresightRig) -> Kit:
	var key := ["gaze", _identity_of(given_rig), survey.get_fingerprint()]
	if not _knows(key):
		var kit := Kit.new()
		kit._make_gaze(survey, given_rig)
		_remember(key, kit)
	return _remembered[key]


static func forget_all() -> void:
	_remembered.clear()


func find_joint(key: String) -> int:
	var joint_name := str(rig.get_setting(key))
	return model.find_joint(joint_name) if joint_name else Boresight.NO_JOINT


func get_mount_key(weapon: int) -> String:
	return "mounts.%d." % holds[weapon].mount


## The muzzle in model space, in the pose that set-up saw.
func get_held_muzzle(weapon: int) -> Transform3D:
	var joint_name := str(rig.get_setting(get_mount_key(weapon) + "muzzle.joint"))
	return outfit.get_held_joint_to_model(weapon, joint_name) * muzzles_on_joints[weapon]


func get_held_eye(weapon: int) -> Vector3:
	return outfit.get_held_joint_to_model(weapon, str(rig.get_setting("eye.joint"))) * eye_on_joint


## The editor imports a mesh again in place, so there nothing is known.
static func _knows(key: Array) -> bool:
	return _remembered.has(key) and not Engine.is_editor_hint()


static func _remember(key: Array, kit: Kit) -> void:
	if _remembered.size() >= MAX_REMEMBERED or Engine.is_editor_hint():
		_remembered.erase(_remembered.keys().front() if _remembered else [])
	_remembered[key] = kit


static func _identity_of(settings: BoresightSettings) -> Array:
	return [settings.source, settings.resource_path] if settings else []


static func _values_of(resource: Resource) -> Array:
	if not resource:
		return []
	var properties := ClassDB.class_get_property_list(resource.get_class(), true)
	return properties.map(func(property: Dictionary) -> Variant: return resource.get(str(property.name)))


## Null for none, and for settings that can't be used.
func _data_of(settings: BoresightSettings) -> BoresightSettingsData:
	var data := settings.get_data() if settings else null
	if settings:
		doubts.append_array(settings.warnings)
		_fail_with("" if data else settings.error)
	return data


func _fail_with(message: String) -> void:
	error = error if error else message


func _read_model(survey: Survey, with_meshes: bool) -> BoresightModel:
	var read := survey.make_model()
	_fail_with(read.get_error())
	if with_meshes and not error:
		_fail_with(Meshes.add_all(read, survey))
	return read


## The joint that carries a gun which is a part of the character.
func _own_gun_joint(survey: Survey, gun: Node3D) -> int:
	for mesh in survey.meshes:
		if (mesh == gun or gun.is_ancestor_of(mesh)) and Survey.skeleton_of(mesh):
			return Meshes.heaviest_joint(survey, mesh)
	if gun is BoneAttachment3D and gun.get_child_count() > 0 and survey.has(gun.get_child(0)):
		return survey.joint_of(gun.get_child(0))
	return survey.joint_of(gun)


func _make_outfit(
	survey: Survey,
	clips: Clips,
	clip_names: PackedStringArray,
	carried: Array[Carried],
	given_rig: BoresightRig,
	camera: BoresightCameraDef,
) -> void:
	outfit = BoresightOutfit.new()
	var rig_data := _data_of(given_rig)
	# A saved rig needs no meshes, which are slow to read and which a server's export leaves out. The editor still
	# checks that it fits them.
	var with_meshes := not given_rig or Engine.is_editor_hint()
	model = _read_model(survey, with_meshes) if survey else null
	if survey and not error:
		_fail_with(clips.add_all(model, survey, clip_names))
	var gun_models: Dictionary[Node3D, BoresightModel] = {}
	for each in carried:
		if each.survey and not gun_models.has(each.gun):
			gun_models[each.gun] = _read_model(each.survey, with_meshes)
		var is_own := survey and each.gun and not each.is_separate and not given_rig
		var muzzle := _own_gun_joint(survey, each.gun) if is_own else Boresight.AUTOMATIC
		var weapon_data := _data_of(each.weapon)
		var gun_model: BoresightModel = gun_models[each.gun] if each.survey else null
		if not error:
			var gun_name := str(each.gun.name) if each.gun else ""
			outfit.add_weapon(weapon_data, gun_model, gun_name, each.hints, each.clip, muzzle, each.preset)
	if not error and not outfit.create(model, rig_data, given_rig.resource_path if given_rig else "", camera):
		error = outfit.get_error()
	doubts.append_array(outfit.get_warnings())
	if model:
		model.drop_meshes()
	if model and not error:
		_read_outfit(carried.size())
		if not given_rig and range(carried.size()).any(_is_empty_handed.bind(carried)):
			doubts.append("No gun is seen in the hands, so a hand itself is aimed. Choose the gun's node.")


func _is_empty_handed(weapon: int, carried: Array[Carried]) -> bool:
	var bounds := get_mount_key(weapon) + "gun.bounds."
	var has_mesh := rig.get_vector(bounds + "low") != rig.get_vector(bounds + "high")
	return not carried[weapon].gun and not has_mesh and muzzle_joints[weapon] in get_hands()


func get_hands() -> Array:
	return range(len(rig.get_setting("arms"))).map(func(arm: int) -> int: return find_joint("arms.%d.hand" % arm))


func _read_outfit(weapon_count: int) -> void:
	if outfit.get_misfit():
		doubts.append(outfit.get_misfit())
	rig.read(outfit.get_rig().write(PackedByteArray()))
	_read_rig()
	for weapon in weapon_count:
		holds.append(outfit.get_hold(weapon))
		muzzle_joints.append(find_joint(get_mount_key(weapon) + "muzzle.joint"))
		muzzles_on_joints.append(rig.get_frame(get_mount_key(weapon) + "muzzle"))


func _make_gaze(survey: Survey, given_rig: BoresightRig) -> void:
	var rig_data := _data_of(given_rig)
	model = _read_model(survey, not given_rig)
	if not given_rig and not error:
		rig_data = model.propose_gaze()
		doubts.append_array(model.get_warnings())
		error = model.get_error()
	model.drop_meshes()
	if not error:
		rig.read(rig_data.write(PackedByteArray()))
		_read_rig()


func _read_rig() -> void:
	var space: Dictionary = rig.get_setting("space")
	facing = Basis(AXES[space.right], AXES[space.up], -AXES[space.forward])
	units_per_metre = space.units_per_metre
	is_viewmodel = rig.get_setting("viewmodel.enabled")
	eye_joint = find_joint("eye.joint")
	eye_on_joint = rig.get_vector("eye.position")
	var look_links := len(rig.get_setting("body.look"))
	head_joint = find_joint("body.look.%d.joint" % (look_links - 1)) if look_links > 0 else Boresight.NO_JOINT
