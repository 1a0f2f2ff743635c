@tool
class_name BoresightSaver
extends ResourceFormatSaver
## Saves a [BoresightSettings] as Boresight's JSON. Godot finds it by its class name.


func _recognize(resource: Resource) -> bool:
	return resource is BoresightSettings


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["json"] if resource is BoresightSettings else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var settings := resource as BoresightSettings
	if not settings.is_readable():
		push_error(settings.error)
		return ERR_INVALID_DATA
	# The file is replaced in one step, so a failure leaves what was there.
	var draft_path := path + ".tmp"
	var draft := FileAccess.open(draft_path, FileAccess.WRITE)
	if not draft:
		return FileAccess.get_open_error()
	var is_whole := draft.store_buffer(settings.get_source_for(path))
	draft.close()
	if is_whole and DirAccess.rename_absolute(draft_path, path) == OK:
		return OK
	DirAccess.remove_absolute(draft_path)
	return ERR_FILE_CANT_WRITE
