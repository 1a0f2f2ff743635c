@tool
class_name BoresightLoader
extends ResourceFormatLoader
## Loads Boresight's JSON files as resources. Godot finds it by its class name.
##
## A file is Boresight's where its name ends in [code].weapon.json[/code], [code].rig.json[/code] or
## [code].pattern.json[/code], or where it has the keys [code]"boresight"[/code] and [code]"kind"[/code].

const KINDS: PackedStringArray = ["weapon", "rig", "pattern"]
## How far into a file those keys are looked for.
const HEAD_BYTES := 1 << 16
## The library's limit.
const MAX_BYTES := 16 << 20


func _init() -> void:
	# Godot adds a script's loader last, behind its own for JSON.
	ResourceLoader.add_resource_format_loader(self, true)


## An empty string for any other file.
static func kind_of(path: String) -> String:
	if path.get_extension().to_lower() != "json":
		return ""
	var file := FileAccess.open(path, FileAccess.READ)
	var head := BoresightSettings.as_utf8(file.get_buffer(HEAD_BYTES)) if file else PackedByteArray()
	var words := head.get_string_from_ascii().to_lower().strip_escapes().replace(" ", "")
	for kind in KINDS:
		if '"boresight":' in words and '"kind":"%s"' % kind in words:
			return kind
	var named := path.get_basename().get_extension().to_lower()
	return named if named in KINDS else ""


func _get_recognized_extensions() -> PackedStringArray:
	return ["json"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _recognize_path(path: String, type: StringName) -> bool:
	return type != &"JSON" and not kind_of(path).is_empty()


func _get_resource_type(path: String) -> String:
	return "Resource" if kind_of(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "Boresight" + kind_of(path).capitalize() if kind_of(path) else ""


func _get_dependencies(path: String, _add_types: bool) -> PackedStringArray:
	var weapon := BoresightWeapon.new()
	if kind_of(path) != "weapon" or not weapon.read(_bytes_of(path), path):
		return []
	var pattern := weapon.get_pattern_path(path)
	return [pattern] if pattern.get_extension().to_lower() == "json" else []


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var scripts: Dictionary[String, GDScript] = {
		"weapon": BoresightWeapon, "rig": BoresightRig, "pattern": BoresightPattern
	}
	var settings: BoresightSettings = scripts[kind_of(path)].new()
	# A file that doesn't read still loads, and says why. Godot would otherwise offer it to its JSON loader, or leave it
	# out of the scene and save the scene without it.
	if not settings.read(_bytes_of(path), path):
		push_error(settings.error)
	for warning in settings.warnings:
		push_warning(warning)
	return settings


## Past the limit, just enough for the library to refuse.
static func _bytes_of(path: String) -> PackedByteArray:
	var file := FileAccess.open(path, FileAccess.READ)
	return file.get_buffer(mini(file.get_length(), 2 * MAX_BYTES + 4)) if file else PackedByteArray()
