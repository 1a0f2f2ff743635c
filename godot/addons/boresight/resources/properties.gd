@tool
extends RefCounted
## Shows a kind of settings file as properties, from the library's schema for it.
##
## A property is a setting's key with slashes, such as "fire_modes/0/pellets". A list of groups has a "count".

const COUNT := "count"
const VECTOR_TYPES: Dictionary[int, Variant.Type] = {2: TYPE_VECTOR2, 3: TYPE_VECTOR3, 4: TYPE_VECTOR4}
const LIST_TYPES: Dictionary[Variant.Type, Variant.Type] = {
	TYPE_STRING: TYPE_PACKED_STRING_ARRAY,
	TYPE_VECTOR2: TYPE_PACKED_VECTOR2_ARRAY,
	TYPE_VECTOR3: TYPE_PACKED_VECTOR3_ARRAY,
}
const SCALAR_TYPES: Dictionary[String, Variant.Type] = {
	"boolean": TYPE_BOOL, "integer": TYPE_INT, "number": TYPE_FLOAT, "string": TYPE_STRING
}
## A slider over more than this is too coarse to use.
const WIDEST_SLIDER := 400.0

static var _schemas: Dictionary[String, Dictionary] = {}


static func schema_of(kind: String) -> Dictionary:
	if not _schemas.has(kind):
		var data := BoresightSettingsData.new()
		data.reset(kind)
		var schema: Dictionary = JSON.parse_string(data.get_schema())
		var settings: Dictionary = schema.properties
		for heading: String in ["$schema", "boresight", "kind"]:
			settings.erase(heading)
		_schemas[kind] = schema
	return _schemas[kind]


## The part of the schema for a property; empty for one that isn't a setting.
static func row_of(kind: String, property: String) -> Dictionary:
	var row := schema_of(kind)
	for part in property.split("/"):
		if _is_list_of_groups(row) and part == COUNT:
			row = {"type": "integer", "minimum": row.minItems, "maximum": row.maxItems, "counts": row}
		elif _is_list_of_groups(row) and part.is_valid_int():
			row = row.items
		else:
			var members: Dictionary = row.get("properties", {})
			row = members.get(part, {})
	return {} if row.has("properties") or _is_list_of_groups(row) else row


static func list(data: BoresightSettingsData, kind: String) -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for property in _names_under(data, schema_of(kind), "", false):
		properties.append(_describe(property, row_of(kind, property)))
	return properties


## A property that acts when one of its choices is picked, and then shows none again.
static func chooser(property: String, choices: String) -> Dictionary:
	return {
		"name": property,
		"type": TYPE_STRING,
		"usage": PROPERTY_USAGE_EDITOR,
		"hint": PROPERTY_HINT_ENUM,
		"hint_string": choices,
	}


## Differs between two files wherever their lists of properties do.
static func shape_of(data: BoresightSettingsData, kind: String) -> Array:
	return Array(_names_under(data, schema_of(kind), "", true)).map(
		func(property: String) -> Variant: return value_of(data, kind, property)
	)


static func value_of(data: BoresightSettingsData, kind: String, property: String) -> Variant:
	var row := row_of(kind, property)
	var json := "" if row.is_empty() else data.get_json(_key_of(property, row))
	if json.is_empty():
		return null
	var value: Variant = JSON.parse_string(json)
	return len(value) if row.has("counts") else from_json(value, row)


## The settings to change, for [method BoresightSettings.set_settings]; empty for another property.
static func change_for(data: BoresightSettingsData, kind: String, property: String, value: Variant) -> Dictionary:
	var row := row_of(kind, property)
	if row.is_empty():
		return {}
	var key := _key_of(property, row)
	if not row.has("counts") or value is not int or data.get_json(key).is_empty():
		return {key: value}
	var entries: Array = JSON.parse_string(data.get_json(key))
	var count: int = clamp(value, 0, row.maximum + 1)
	while entries.size() < count:
		entries.append({})
	return {key: entries.slice(0, count)}


## A setting's help, with its range, unit and default.
static func help_of(row: Dictionary) -> String:
	var described: Dictionary = row.get("counts", row)
	var lines: PackedStringArray = [described.get("description", "")]
	if row.has("minimum"):
		lines.append("From %s to %s %s" % [_number(row.minimum), _number(row.maximum), row.get("x-unit", "")])
	if row.has("default") and str(row.default):
		lines.append("Default: %s" % (_number(row.default) if row.default is float else str(row.default)))
	return "\n".join(lines)


static func to_json(value: Variant) -> String:
	return JSON.stringify(_plain(value), "", false, true)


static func from_json(value: Variant, row: Dictionary) -> Variant:
	var type := _type_of(row)
	if type in VECTOR_TYPES.values():
		var vector: Variant = type_convert(null, type)
		for axis in len(value):
			vector[axis] = value[axis]
		return vector
	if value is Array:
		var entry_row: Dictionary = row.items
		var entries: Array = value
		return type_convert(entries.map(func(entry: Variant) -> Variant: return from_json(entry, entry_row)), type)
	return type_convert(value, type)


static func _plain(value: Variant) -> Variant:
	var size: Variant = VECTOR_TYPES.find_key(typeof(value))
	if size != null:
		return range(size).map(func(axis: int) -> float: return value[axis])
	if value is Quaternion:
		return [value.x, value.y, value.z, value.w]
	if value is Dictionary:
		var members := {}
		for key: Variant in value:
			members[key] = _plain(value[key])
		return members
	if typeof(value) >= TYPE_ARRAY:
		var entries: Array = type_convert(value, TYPE_ARRAY)
		return entries.map(_plain)
	return value


static func _number(value: Variant) -> String:
	return str(value).trim_suffix(".0")


static func _is_list_of_groups(row: Dictionary) -> bool:
	return row.get("items") is Dictionary and "properties" in row.items


static func _key_of(property: String, row: Dictionary) -> String:
	return (property.get_base_dir() if row.has("counts") else property).replace("/", ".")


static func _names_under(
	data: BoresightSettingsData, row: Dictionary, prefix: String, counts_only: bool
) -> PackedStringArray:
	var names := PackedStringArray()
	if row.has("properties"):
		for member: String in row.properties:
			var member_row: Dictionary = row.properties[member]
			names.append_array(_names_under(data, member_row, prefix + member + "/", counts_only))
	elif _is_list_of_groups(row):
		names.append(prefix + COUNT)
		var entry_row: Dictionary = row.items
		for index in len(JSON.parse_string(data.get_json(prefix.trim_suffix("/").replace("/", ".")))):
			names.append_array(_names_under(data, entry_row, "%s%d/" % [prefix, index], counts_only))
	elif not counts_only:
		names.append(prefix.trim_suffix("/"))
	return names


static func _type_of(row: Dictionary) -> Variant.Type:
	if row.get("items") is Array:
		return VECTOR_TYPES[len(row.items)]
	if row.has("items"):
		var entry_row: Dictionary = row.items
		return LIST_TYPES[_type_of(entry_row)]
	return SCALAR_TYPES[row.type]


static func _describe(property: String, row: Dictionary) -> Dictionary:
	var described := {"name": property, "type": _type_of(row), "usage": PROPERTY_USAGE_EDITOR}
	if row.has("enum"):
		var words: Array = row.enum
		described.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(words)})
	elif row.has("minimum") or row.get("items") is Array:
		described.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": _range_of(row)})
	return described


## A vector's editor has one range, so it gets the widest of its parts'. The library refuses what is past a part's own.
static func _range_of(row: Dictionary) -> String:
	var low := INF
	var high := -INF
	for part: Dictionary in row.get("items", [row]):
		low = min(low, part.minimum)
		high = max(high, part.maximum)
	# The inspector rounds to steps from the low end, which from very far off would lose the digits.
	var is_open := low < -1e5
	var parts: PackedStringArray = [_number(-1000.0 if is_open else low), _number(1000.0 if is_open else high)]
	parts.append("1" if row.type == "integer" else "0.00001")
	if is_open:
		parts.append_array(["or_less", "or_greater"])
	if high - low > WIDEST_SLIDER and row.type != "integer":
		parts.append("hide_slider")
	if row.has("x-unit"):
		parts.append("suffix:%s" % row["x-unit"])
	return ",".join(parts)
