@tool
extends RefCounted
## What set-up made of a character and its guns. It refers to no node, so like characters share one.

const AXES: Dictionary[String, Vector3] = {
	"+x": Vector3.RIGHT,
	"-x": Vector3.LEFT,
	"+y": Vector3.UP,
	"-y": Vector3.DOWN,
	"+z": Vector3.BACK,
	"-z": Vector3.FORWARD,
}

var error := ""
## Of the models. [member weapon_doubts] are of the weapons.
var doubts := PackedStringArray()
var weapon_doubts := PackedStringArray()
var model: BoresightModel
var outfit: BoresightOutfit
## The rig in use, whether it was given or found.
var rig := BoresightRig.new()

## The character's own axes in model space, facing along -Z.
var facing := Basis.IDENTITY
var units_per_metre := 1.0
var is_viewmodel := false
var eye_joint: int = Boresight.NO_JOINT
var eye_on_joint := Vector3.ZERO
var head_joint: int = Boresight.NO_JOINT

# These have an entry for each weapon.
var holds: Array[BoresightOutfitHold] = []
## Null for the character's own gun.
var gun_models: Array[BoresightModel] = []
var preset_names: Array[PackedStringArray] = []
var muzzle_joints := PackedInt32Array()
var muzzles_on_joints: Array[Transform3D] = []


## The first failure is the one that counts.
func fail_with(message: String) -> void:
	error = error if error else message


func take_rig(source: PackedByteArray) -> void:
	rig.read(source)
	var space: Dictionary = rig.get_setting("space")
	facing = Basis(AXES[space.right], AXES[space.up], -AXES[space.forward])
	units_per_metre = space.units_per_metre
	is_viewmodel = rig.get_setting("viewmodel.enabled")
	eye_joint = find_joint("eye.joint")
	eye_on_joint = rig.get_vector("eye.position")
	var look_links := len(rig.get_setting("body.look"))
	head_joint = find_joint("body.look.%d.joint" % (look_links - 1)) if look_links > 0 else Boresight.NO_JOINT


## After [method take_rig].
func take_holds(weapon_count: int) -> void:
	for weapon in weapon_count:
		holds.append(outfit.get_hold(weapon))
		preset_names.append(outfit.get_preset_names(weapon))
		muzzle_joints.append(find_joint(get_mount_key(weapon) + "muzzle.joint"))
		muzzles_on_joints.append(rig.get_frame(get_mount_key(weapon) + "muzzle"))


func find_joint(key: String) -> int:
	var joint_name := str(rig.get_setting(key))
	return model.find_joint(joint_name) if joint_name else Boresight.NO_JOINT


func get_hands() -> Array:
	return range(len(rig.get_setting("arms"))).map(func(arm: int) -> int: return find_joint("arms.%d.hand" % arm))


func get_mount_key(weapon: int) -> String:
	return "mounts.%d." % holds[weapon].mount


## The muzzle in model space, in the pose that set-up saw.
func get_held_muzzle(weapon: int) -> Transform3D:
	var joint_name := str(rig.get_setting(get_mount_key(weapon) + "muzzle.joint"))
	return outfit.get_held_joint_to_model(weapon, joint_name) * muzzles_on_joints[weapon]


func get_held_eye(weapon: int) -> Vector3:
	return outfit.get_held_joint_to_model(weapon, str(rig.get_setting("eye.joint"))) * eye_on_joint


## Whether a bare hand is what aims.
func is_empty_handed(weapon: int) -> bool:
	var bounds := get_mount_key(weapon) + "gun.bounds."
	var has_mesh := rig.get_vector(bounds + "low") != rig.get_vector(bounds + "high")
	return holds[weapon].gun < 0 and not has_mesh and muzzle_joints[weapon] in get_hands()
