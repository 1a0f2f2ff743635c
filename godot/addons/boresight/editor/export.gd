@tool
extends EditorExportPlugin
## Packs the CSV patterns that weapons name. Godot would take each for a translation, and leave the file itself out.

var _packed := PackedStringArray()


func _get_name() -> String:
	return "Boresight"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_packed.clear()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var weapon := load(path) as BoresightWeapon if BoresightLoader.kind_of(path) == "weapon" else null
	var pattern := weapon.get_pattern_path() if weapon else ""
	if pattern and pattern not in _packed and not BoresightLoader.kind_of(pattern) and FileAccess.file_exists(pattern):
		_packed.append(pattern)
		add_file(pattern, FileAccess.get_file_as_bytes(pattern), false)
