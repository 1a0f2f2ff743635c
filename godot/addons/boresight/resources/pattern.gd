@tool
@icon("../icons/settings.svg")
class_name BoresightPattern
extends BoresightSettings
## A recoil pattern, as each shot's offset from the aim in degrees: a [code].pattern.json[/code] file.
##
## A weapon takes one through its [code]spray/file[/code], or [method BoresightWeapon.use_pattern].


static func get_preset_names() -> PackedStringArray:
	var data := BoresightSettingsData.new()
	data.reset("pattern")
	return data.get_built_in_names()


func get_kind() -> String:
	return "pattern"


## Replaces the points with those of one of [method get_preset_names].
func start_from(preset_name: String) -> bool:
	var data := BoresightSettingsData.new()
	data.reset("pattern")
	if not data.take_built_in(preset_name):
		push_error(data.get_error())
		return false
	return set_settings(
		{"points_deg": JSON.parse_string(data.get_json("points_deg")), "loop": data.get_json("loop") == "true"}
	)


func _get_property_list() -> Array[Dictionary]:
	return [Properties.chooser("replace_with_preset", ",".join(get_preset_names()))]


func _get(property: StringName) -> Variant:
	if property == &"replace_with_preset":
		return ""
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"replace_with_preset" and value:
		start_from(str(value))
	return property == &"replace_with_preset"
