@tool
@icon("../icons/settings.svg")
class_name BoresightWeapon
extends BoresightSettings
## How a gun fires and moves, whoever holds it: a [code].weapon.json[/code] file.
##
## [codeblock]
## var carbine := BoresightWeapon.built_in("rifle")
## carbine.set_setting("magazine.size", 20)
## [/codeblock]

## A weapon has its spray's points from just one of these.
const SPRAY_SOURCES: Dictionary[String, Variant] = {"spray.file": "", "spray.points_deg": []}


## [code]"rifle"[/code], [code]"shotgun"[/code], [code]"pistol"[/code] or [code]"sniper"[/code]; otherwise null.
static func built_in(weapon_name: String) -> BoresightWeapon:
	var weapon := BoresightWeapon.new()
	return weapon if weapon.start_from(weapon_name) else null


## Replaces every setting with those of a built-in weapon.
func start_from(weapon_name: String) -> bool:
	var data := BoresightSettingsData.new()
	if not data.take_built_in(weapon_name):
		push_error(data.get_error())
		return false
	var rewritten := data.write(source)
	return read(rewritten if not rewritten.is_empty() else data.write(PackedByteArray()), resource_path)


## Copies a pattern's points into the spray.
func use_pattern(pattern: BoresightPattern) -> bool:
	return set_settings(_spray_of(pattern.get_data())) if pattern and pattern.get_data() else false


## The file that [code]spray.file[/code] leads to, or an empty string. A weapon from outside the project, such as a
## mod's, may name no file outside its own folder.
func get_pattern_path(own_path := resource_path) -> String:
	var file := str(get_setting("spray.file")).replace("\\", "/")
	if file.is_empty() or own_path.is_empty() or ":" in file or file.is_absolute_path():
		return ""
	var folder := own_path.get_slice("::", 0).get_base_dir()
	var path := folder.path_join(file).simplify_path()
	var allowed := "res://" if folder.begins_with("res://") else folder.simplify_path().path_join("")
	return path if path.begins_with(allowed) and ".." not in path.split("/") else ""


func set_settings(values: Dictionary) -> bool:
	var all := {}
	for key: String in ["spray.preset", "spray.file", "spray.points_deg"]:
		if values.get(key):
			all = SPRAY_SOURCES.duplicate()
			all.erase(key)
	all.merge(values, true)
	return super(all)


func get_data() -> BoresightSettingsData:
	var own := super()
	if not own or not get_setting("spray.file"):
		return own
	var pattern := _read_pattern(get_pattern_path())
	if not pattern:
		return null
	var whole := BoresightSettingsData.new()
	whole.read(source, resource_path)
	var spray := _spray_of(pattern)
	spray["spray.loop"] = spray["spray.loop"] or get_setting("spray.loop")
	for key: String in spray:
		whole.set_json(key, Properties.to_json(spray[key]))
	return whole


## Away from its own folder, a weapon has its pattern's points in place of the link.
func get_source_for(path: String) -> PackedByteArray:
	var stays := not path.is_empty() and path.get_base_dir() == resource_path.get_base_dir()
	var whole := get_data() if not stays and get_setting("spray.file") else null
	return whole.write(source) if whole else source


func _get_linked() -> Dictionary:
	var whole := get_data() if get_setting("spray.file") else null
	return _spray_of(whole, "spray.") if whole else {}


func _spray_of(pattern: BoresightSettingsData, prefix := "") -> Dictionary:
	return {
		"spray.file": "",
		"spray.points_deg": JSON.parse_string(pattern.get_json(prefix + "points_deg")),
		"spray.loop": JSON.parse_string(pattern.get_json(prefix + "loop")),
	}


func _read_pattern(path: String) -> BoresightSettingsData:
	if not FileAccess.file_exists(path):
		error = (
			'%s: spray.file: "%s" is missing. Save the weapon as a file, and put the pattern beside it.'
			% [resource_path if resource_path else "The weapon", path if path else get_setting("spray.file")]
		)
		return null
	var pattern := BoresightSettingsData.new()
	pattern.reset("pattern")
	var bytes := as_utf8(FileAccess.get_file_as_bytes(path))
	var is_json := path.get_extension().to_lower() == "json"
	if pattern.read(bytes, path) if is_json else pattern.read_csv(bytes, path):
		return pattern
	error = pattern.get_error()
	return null


## A file in the weapon's folder is linked by its relative path. Any other has its points copied.
func _choose_pattern_file(chosen: String) -> void:
	var path := ResourceUID.get_id_path(ResourceUID.text_to_id(chosen)) if chosen.begins_with("uid://") else chosen
	var folder := resource_path.get_base_dir().path_join("")
	if not path.begins_with("res://"):
		set_setting("spray.file", path)
	elif resource_path.get_extension() == "json" and path.begins_with(folder):
		set_setting("spray.file", path.trim_prefix(folder))
	elif _read_pattern(path):
		set_settings(_spray_of(_read_pattern(path)))
	else:
		push_error(error)


func _get_property_list() -> Array[Dictionary]:
	var choices := ",".join(BoresightSettingsData.new().get_built_in_names())
	return [Properties.chooser("replace_with_built_in", choices)]


func _validate_property(property: Dictionary) -> void:
	if property.name == "spray/file":
		property.merge({"hint": PROPERTY_HINT_FILE, "hint_string": "*.json,*.csv"}, true)
	elif property.name == "spray/preset":
		property.merge(Properties.chooser("spray/preset", ",".join(BoresightPattern.get_preset_names())), true)


func _get(property: StringName) -> Variant:
	if property == &"replace_with_built_in":
		return ""
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"replace_with_built_in" and value:
		start_from(str(value))
	elif property == &"spray/file":
		_choose_pattern_file(str(value))
	return property in [&"replace_with_built_in", &"spray/file"]
