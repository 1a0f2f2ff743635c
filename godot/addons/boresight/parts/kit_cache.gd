@tool
extends RefCounted
## Remembers kits by all that went into them, so that a crowd is set up once.

const Kit := preload("kit.gd")

## Enough for every kind of character in a level. The oldest makes way.
const MAX_KITS := 32

static var _kits: Dictionary[Array, RefCounted] = {}


## The editor imports a mesh again in place, so there nothing is remembered.
static func get_or_make(key: Array, make: Callable) -> Kit:
	if Engine.is_editor_hint():
		return make.call()
	if not _kits.has(key):
		if _kits.size() >= MAX_KITS:
			_kits.erase(_kits.keys().front())
		_kits[key] = make.call()
	return _kits[key]


static func clear() -> void:
	_kits.clear()


static func key_of_settings(settings: BoresightSettings) -> Array:
	return [settings.source, settings.resource_path] if settings else []


## For one of the extension's own resources.
static func key_of_record(record: Resource) -> Array:
	if not record:
		return []
	var properties := ClassDB.class_get_property_list(record.get_class(), true)
	return properties.map(func(property: Dictionary) -> Variant: return record.get(str(property.name)))
