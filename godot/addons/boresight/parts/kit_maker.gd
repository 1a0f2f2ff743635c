@tool
extends RefCounted
## Runs the library's set-up, and gathers what it says into a kit.

const Carried := preload("carried.gd")
const Clips := preload("../model/clips.gd")
const Kit := preload("kit.gd")
const KitCache := preload("kit_cache.gd")
const KitMaker := preload("kit_maker.gd")
const Meshes := preload("../model/meshes.gd")
const Survey := preload("../model/survey.gd")

const EMPTY_HANDED := "No gun is seen in the hands, so a hand itself is aimed. Choose the gun's node."
## How the built-in weapons' clips are named.
const USUAL_CLIP_PREFIX := "Weapon"

## Null for a shooter that has no skeleton.
var survey: Survey
var clips: Clips
var clip_names := PackedStringArray()
var carried: Array[Carried] = []
var rig: BoresightRig
## Null for a kit that only aims.
var camera: BoresightCameraDef

var _kit: Kit


func make() -> Kit:
	var key := [KitCache.key_of_settings(rig), _key_of_tuning()]
	if survey:
		key.append_array([survey.get_fingerprint(), clips.get_fingerprint(clip_names)])
	for each in carried:
		var shared_with := carried.map(func(other: Carried) -> bool: return other.gun == each.gun)
		var gun := each.survey.get_fingerprint() if each.survey else [survey.joint_of(each.gun) if survey else 0]
		key.append([gun, shared_with, KitCache.key_of_record(each.hints), each.preset, each.clip])
	return KitCache.get_or_make(key, _make)


## For other values in the weapons or the camera. It keeps what [param found] has of the models, and so is quick.
func retune(found: Kit) -> Kit:
	return KitCache.get_or_make([found.get_instance_id(), _key_of_tuning()], _retune.bind(found))


func make_for_gaze() -> Kit:
	return KitCache.get_or_make(["gaze", KitCache.key_of_settings(rig), survey.get_fingerprint()], _make_for_gaze)


func _key_of_tuning() -> Array:
	var weapons := carried.map(func(each: Carried) -> Array: return KitCache.key_of_settings(each.weapon))
	return [weapons, KitCache.key_of_record(camera)]


func _make() -> Kit:
	_kit = Kit.new()
	var is_rig_sound := _data_of(rig) != null
	var guns := _read_guns()
	# A saved rig needs none of the character's meshes, which are slow to read and which a server's export leaves out.
	# The editor still checks that it fits them.
	_kit.model = _read_model(survey, not rig or Engine.is_editor_hint()) if survey else null
	if survey and not _kit.error:
		_kit.fail_with(clips.add_all(_kit.model, survey, clip_names))
	var presets := PackedInt32Array(carried.map(func(each: Carried) -> int: return each.preset))
	var used_rig := _complete_rig(guns, presets) if is_rig_sound and survey and not _kit.error else null
	_kit.gun_models = guns
	_create_outfit(used_rig, presets, PackedInt32Array(carried.map(func(each: Carried) -> int: return each.clip)))
	for read: BoresightModel in guns + [_kit.model]:
		if read:
			read.drop_meshes()
	if survey and not _kit.error:
		_kit.take_rig(_kit.outfit.get_rig().write(used_rig.source if used_rig else PackedByteArray()))
		_kit.take_holds(carried.size())
		if _kit.outfit.get_misfit():
			_kit.doubts.append(_kit.outfit.get_misfit())
		if not rig and range(carried.size()).any(_kit.is_empty_handed):
			_kit.doubts.append(EMPTY_HANDED)
	return _kit


func _retune(found: Kit) -> Kit:
	_kit = Kit.new()
	_kit.model = found.model
	_kit.gun_models = found.gun_models
	var mounts := PackedInt32Array(found.holds.map(func(hold: BoresightOutfitHold) -> int: return hold.mount))
	var held_in := PackedInt32Array()
	for hold: BoresightOutfitHold in found.holds:
		held_in.append(Boresight.AUTOMATIC if hold.is_mounts_clip else hold.clip)
	_create_outfit(found.rig, mounts, held_in)
	_kit.doubts = found.doubts
	if not _kit.error:
		_kit.take_rig(found.rig.source)
		_kit.take_holds(carried.size())
		_kit.preset_names = found.preset_names
	return _kit


func _make_for_gaze() -> Kit:
	_kit = Kit.new()
	var rig_data := _data_of(rig)
	_kit.model = _read_model(survey, not rig)
	if not rig and not _kit.error:
		rig_data = _kit.model.propose_gaze()
		_kit.doubts.append_array(_kit.model.get_warnings())
		_kit.fail_with(_kit.model.get_error())
	_kit.model.drop_meshes()
	if not _kit.error:
		_kit.take_rig(rig_data.write(PackedByteArray()))
	return _kit


## Null for none, and for settings that can't be used.
func _data_of(settings: BoresightSettings) -> BoresightSettingsData:
	var data := settings.get_data() if settings else null
	if settings:
		(_kit.weapon_doubts if settings is BoresightWeapon else _kit.doubts).append_array(settings.warnings)
		_kit.fail_with("" if data else settings.error)
	return data


func _read_model(surveyed: Survey, with_meshes: bool) -> BoresightModel:
	var read := surveyed.make_model()
	_kit.fail_with(read.get_error())
	if with_meshes and not _kit.error:
		_kit.fail_with(Meshes.add_all(read, surveyed))
	return read


## Weapons that have the same gun get the same model.
func _read_guns() -> Array[BoresightModel]:
	var models: Array[BoresightModel] = []
	var nodes := carried.map(func(each: Carried) -> Node3D: return each.gun)
	for each in carried:
		var first := nodes.find(each.gun)
		if first < models.size():
			models.append(models[first])
		else:
			models.append(_read_model(each.survey, true) if each.survey else null)
	return models


## The joint that carries a gun which is a part of the character.
func _own_gun_joint(gun: Node3D) -> int:
	for mesh in survey.meshes:
		if (mesh == gun or gun.is_ancestor_of(mesh)) and Survey.skeleton_of(mesh):
			return Meshes.heaviest_joint(survey, mesh)
	return survey.joint_of(gun)


func _create_outfit(used_rig: BoresightRig, presets: PackedInt32Array, held_in: PackedInt32Array) -> void:
	_kit.outfit = BoresightOutfit.new()
	for index in carried.size():
		var each := carried[index]
		var is_own := each.gun != null and not _kit.gun_models[index] and not used_rig
		var weapon := _data_of(each.weapon)
		if _kit.error:
			return
		var muzzle := _own_gun_joint(each.gun) if is_own else Boresight.AUTOMATIC
		var gun_name := str(each.gun.name) if each.gun else ""
		var gun := _kit.gun_models[index]
		_kit.outfit.add_weapon(weapon, gun, gun_name, each.hints, held_in[index], muzzle, presets[index])
	var rig_name := rig.resource_path if rig else ""
	if not _kit.outfit.create(_kit.model, used_rig.get_data() if used_rig else null, rig_name, camera):
		_kit.fail_with(_in_godots_words(_kit.outfit.get_error()))
	for warning in _kit.outfit.get_warnings():
		if not _is_of_usual_clips(warning):
			var kept := _kit.weapon_doubts if warning.begins_with("The weapon ") else _kit.doubts
			kept.append(_in_godots_words(warning))


## Returns the rig with a mount for each separate gun, and puts their indices in [param presets]. A gun that it was
## never made for, such as one that has just been picked up, is set up afresh.
func _complete_rig(guns: Array[BoresightModel], presets: PackedInt32Array) -> BoresightRig:
	var completed := BoresightRig.new()
	completed.read(rig.source)
	for index in carried.size():
		if not guns[index] or presets[index] != Boresight.AUTOMATIC:
			continue
		presets[index] = _find_mount(completed, carried[index], guns[index])
		if presets[index] == Boresight.AUTOMATIC:
			_match_units(completed)
			presets[index] = len(completed.get_setting("mounts"))
			_add_mount(completed, presets[index], carried[index])
	return completed


## A new mount is in this skeleton's units, so a rig from another import must be too. An outfit converts it.
func _match_units(within: BoresightRig) -> void:
	var converted := BoresightOutfit.new()
	converted.add_weapon(null, null, "", null, Boresight.AUTOMATIC, Boresight.AUTOMATIC, 0)
	if converted.create(_kit.model, within.get_data(), "", null):
		within.read(converted.get_rig().write(within.source))


func _add_mount(within: BoresightRig, mount: int, each: Carried) -> void:
	var alone := KitMaker.new()
	alone.survey = survey
	alone.clips = clips
	alone.clip_names = clip_names
	alone.carried = [each]
	var fresh := alone.make()
	_kit.fail_with(fresh.error)
	if not fresh.error and not within.set_setting("mounts.%d" % mount, fresh.rig.get_setting("mounts.0")):
		_kit.fail_with(within.error)
	_kit.doubts.append('The rig has no mount for "%s", so that gun is set up afresh.' % each.gun.name)


## The library's own choice is tried first. A misfit that stays when the gun has no meshes is the character's.
func _find_mount(within: BoresightRig, each: Carried, gun: BoresightModel) -> int:
	var bare := each.survey.make_model()
	for mount in range(Boresight.AUTOMATIC, len(within.get_setting("mounts"))):
		var tried: Array[BoresightOutfit] = [BoresightOutfit.new(), BoresightOutfit.new()]
		var is_usable := true
		for outfit in tried:
			var weapon := each.weapon.get_data() if each.weapon else null
			var model := gun if outfit == tried[0] else bare
			outfit.add_weapon(weapon, model, "", null, each.clip, Boresight.AUTOMATIC, mount)
			is_usable = is_usable and outfit.create(_kit.model, within.get_data(), "", null)
		if is_usable and tried[0].get_misfit() == tried[1].get_misfit():
			return tried[0].get_hold(0).mount
	return Boresight.AUTOMATIC


static func _in_godots_words(message: String) -> String:
	for setting: String in ["forward", "up", "style", "length_m", "left_handed"]:
		message = message.replace("attach." + setting, "gun_hints." + setting)
	return message


## Few characters have clips for firing and walking with a gun, and the shooter does without. A clip that someone has
## named is still missed.
static func _is_of_usual_clips(warning: String) -> bool:
	if " has no clip for " not in warning:
		return false
	var missed := warning.get_slice(" has no clip for ", 1).get_slice(", and shows", 0).split(", ")
	return Array(missed).all(func(clip: String) -> bool: return clip.begins_with('"' + USUAL_CLIP_PREFIX))
