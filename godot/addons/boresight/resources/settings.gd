@tool
@icon("../icons/settings.svg")
class_name BoresightSettings
extends Resource
## What [BoresightWeapon], [BoresightRig] and [BoresightPattern] share.
##
## Each is one of Boresight's JSON files. Saving it changes only the values that you changed, so comments and the
## game's own keys stay. Every setting is a property too, with a slash for each dot of its key.

const Properties := preload("properties.gd")

## The file, as a scene or a [code].tres[/code] file embeds it.
@export_storage var text: String:
	get:
		return _source.get_string_from_utf8()
	set(value):
		read(value.to_utf8_buffer(), resource_path)

## What the file takes from another that it links to. A copy that has no file of its own takes that in for good.
@export_storage var linked: Dictionary:
	get:
		return _get_linked()
	set(value):
		if value and resource_path.get_extension().to_lower() != "json":
			set_settings(value)

## The file's bytes. Setting them leaves alone what the inspector's arrows revert to.
var source: PackedByteArray:
	get:
		return _source
	set(value):
		_take(value, resource_path)

## Why the text couldn't be read, or why the last change was refused.
var error := ""
## Of the text, such as a misspelt key.
var warnings := PackedStringArray()

var _source := PackedByteArray()
var _is_readable := true
var _data := BoresightSettingsData.new()
var _as_read := BoresightSettingsData.new()


func _init() -> void:
	_data.reset(get_kind())
	_as_read.reset(get_kind())
	_source = _data.write(PackedByteArray())


## [code]"weapon"[/code], [code]"rig"[/code] or [code]"pattern"[/code].
func get_kind() -> String:
	return "weapon"


## Takes a file's bytes, in UTF-8 or UTF-16. Text that doesn't read is kept as it is, and [member error] says why.
func read(bytes: PackedByteArray, file_name := "") -> bool:
	var was_read := _take(as_utf8(bytes), file_name)
	_as_read.read(_source, file_name)
	return was_read


## Returns a setting, group or list by its key, such as [code]"fire_modes[0].pellets"[/code], as JSON has it.
func get_setting(key: String) -> Variant:
	var json := _data.get_json(key)
	if json.is_empty():
		push_error(_data.get_error())
		return null
	return JSON.parse_string(json)


## Changes a setting, group or list. One that is refused changes nothing, and gives an error.
func set_setting(key: String, value: Variant) -> bool:
	return set_settings({key: value})


## Changes several settings as one, in the dictionary's order.
func set_settings(values: Dictionary) -> bool:
	if not _is_readable:
		push_error(error)
		return false
	for key: String in values:
		if not _data.set_json(key, Properties.to_json(values[key])):
			return _refuse()
	var rewritten := _data.write(_source)
	return _take(rewritten, resource_path) if not rewritten.is_empty() else _refuse()


## False where the text has a fault, which [member error] names.
func is_readable() -> bool:
	return _is_readable


## The bytes to save at a path.
func get_source_for(_path: String) -> PackedByteArray:
	return _source


## What set-up takes; or null, with [member error].
func get_data() -> BoresightSettingsData:
	return _data if _is_readable else null


## The library reads UTF-8, and some Windows programs save UTF-16.
static func as_utf8(bytes: PackedByteArray) -> PackedByteArray:
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xFEFF, 0xFFFE]
	return bytes.get_string_from_utf16().to_utf8_buffer() if is_utf16 else bytes


## As [method set_settings] takes them.
func _get_linked() -> Dictionary:
	return {}


func _take(bytes: PackedByteArray, file_name: String) -> bool:
	var shape := Properties.shape_of(_data, get_kind()) if Engine.is_editor_hint() else []
	_source = bytes
	_is_readable = _data.read(bytes, file_name)
	error = _data.get_error()
	warnings = _data.get_warnings()
	# Rebuilding the inspector ends a drag, so that is done only when a list's length has changed.
	if Engine.is_editor_hint() and shape != Properties.shape_of(_data, get_kind()):
		notify_property_list_changed()
	emit_changed()
	return _is_readable


func _refuse() -> bool:
	error = _data.get_error()
	_data.read(_source, "")
	push_error(error)
	return false


func _get_property_list() -> Array[Dictionary]:
	return Properties.list(_data, get_kind())


func _get(property: StringName) -> Variant:
	return Properties.value_of(_data, get_kind(), property)


func _set(property: StringName, value: Variant) -> bool:
	var change := Properties.change_for(_data, get_kind(), property, value)
	if not change.is_empty():
		set_settings(change)
	return not change.is_empty()


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return Properties.value_of(_as_read, get_kind(), property)


## Shortening a list, or choosing a preset, changes more than its own property. So undo brings back the whole file.
func _get_linked_undo_properties(_property: String, _value: Variant) -> PackedStringArray:
	return ["source"]
