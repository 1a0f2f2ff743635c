extends "support/case.gd"

const TYPED := """// Tuned for the docks.
{
  "boresight": 1, "kind": "weapon",
  "damage": 35,
  "name": "Carbine é",
  "magazine": {"size": 20}, // Not 30.
}
"""


func write(path: String, bytes: PackedByteArray) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	return path


func open(path: String) -> Resource:
	var opened := []
	expecting_errors(func() -> void: opened.append(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)))
	return opened[0]


func test_a_file_reads_however_it_was_saved() -> void:
	var crlf := TYPED.replace("\n", "\r\n")
	var savings := {
		"plain.json": TYPED.to_utf8_buffer(),
		"marked.JSON": PackedByteArray([0xEF, 0xBB, 0xBF]) + crlf.to_utf8_buffer(),
		"wide.json": PackedByteArray([0xFF, 0xFE]) + crlf.to_utf16_buffer(),
		"capitals.json": TYPED.replace('"kind": "weapon"', '"Kind"\n: "Weapon"').to_utf8_buffer(),
		"latin.json": PackedByteArray([0x2F, 0x2F, 0xB0, 0x0A]) + TYPED.to_utf8_buffer(),
		"bare.weapon.json": '{"name": "Carbine é", "magazine": {"size": 20}}'.to_utf8_buffer(),
	}
	for file: String in savings:
		var weapon := open(write("user://files/" + file, savings[file])) as BoresightWeapon
		check(weapon and weapon.get("name") == "Carbine é" and weapon.get("magazine/size") == 20, file)


func test_other_json_stays_godots() -> void:
	check(open(write("user://files/loot.json", '{"kind": "weapon"}'.to_utf8_buffer())) is JSON)


func test_saving_changes_only_what_was_changed() -> void:
	var weapon := open(write("user://files/kept.json", TYPED.to_utf8_buffer())) as BoresightWeapon
	weapon.set("magazine/size", 25)
	check_equal(ResourceSaver.save(weapon), OK)
	check_equal(FileAccess.get_file_as_string(weapon.resource_path), TYPED.replace("20", "25"))
	check_equal(weapon.property_get_revert("magazine/size"), 20)


func test_every_setting_is_a_property_that_takes_its_own_value() -> void:
	var aim := add_aim(add_model("walker"), add_model("sniper"), null)
	await frames()
	var pattern := BoresightPattern.new()
	pattern.start_from("smg")
	for settings: BoresightSettings in [BoresightWeapon.built_in("sniper"), pattern, aim.make_rig()]:
		var before := settings.source
		var count := 0
		for property in settings.get_property_list():
			var row := BoresightSettings.Properties.row_of(settings.get_kind(), property.name)
			if row:
				count += 1
				check_equal(typeof(settings.get(property.name)), property.type, property.name)
				check(BoresightSettings.Properties.help_of(row).length() > 3, property.name)
				check(not row.has("x-unit") or row["x-unit"] in property.hint_string, property.name)
				settings.set(property.name, settings.get(property.name))
		check(count >= (2 if settings == pattern else 100), "%d settings" % count)
		check_equal(settings.source, before)


func test_lists_grow_and_shrink() -> void:
	var weapon := BoresightWeapon.built_in("rifle")
	var rate: float = weapon.get("fire_modes/0/rounds_per_minute")
	weapon.set("fire_modes/count", 3)
	weapon.set("fire_modes/2/trigger", "burst")
	check_equal(weapon.get_setting("fire_modes[2].trigger"), "burst")
	weapon.set("fire_modes/count", 1)
	check_equal(weapon.get("fire_modes/1/trigger"), null)
	check_equal(weapon.get("fire_modes/0/rounds_per_minute"), rate)


func test_a_refused_change_changes_nothing() -> void:
	var weapon := BoresightWeapon.built_in("rifle")
	var before := weapon.source
	for change: Dictionary in [
		{"name": "New", "magazine.size": -4},
		{"magazine.sise": 3},
		{"equip_s": NAN},
		{"equip_s": self},
	]:
		expecting_errors(func() -> void: check(not weapon.set_settings(change), change))
		check_equal(weapon.source, before)
		check_equal(weapon.get("name"), "Rifle")


func test_survives_a_scene_and_a_copy() -> void:
	var shooter := BoresightShooter3D.new()
	shooter.weapons = [BoresightWeapon.built_in("shotgun")]
	shooter.weapons[0].set_setting("name", 'Say "when"\\')
	shooter.camera_settings = BoresightCameraDef.new()
	shooter.camera_settings.boom_offset_m = Vector3(1, 2, 3)
	shooter.set("preset/weapon_1", 2)
	var scene := PackedScene.new()
	scene.pack(shooter)
	ResourceSaver.save(scene, "user://embedded.tscn")
	var again: BoresightShooter3D = open("user://embedded.tscn").instantiate()
	check_equal(again.weapons[0].source, shooter.weapons[0].source)
	check_equal(again.camera_settings.boom_offset_m, Vector3(1, 2, 3))
	check_equal(again.presets, PackedInt32Array([-1, 2]))
	check_equal(shooter.weapons[0].duplicate().source, shooter.weapons[0].source)
	shooter.free()
	again.free()


func test_a_weapon_finds_its_pattern() -> void:
	write("user://files/climb.json", '{"points_deg": [[0, 1], [0.5, 2]]}'.to_utf8_buffer())
	write("user://files/in/climb.csv", "yaw;pitch\r\n0;1\r\n0,5;2\r\n".to_utf8_buffer())
	for file in ["climb.json", "in\\\\climb.csv"]:
		var text := '{"spray": {"file": "%s"}}' % file
		var weapon := open(write("user://files/linked.weapon.json", text.to_utf8_buffer())) as BoresightWeapon
		check_equal(weapon.get_data().get_json("spray.points_deg"), "[[0, 1], [0.5, 2]]")
		check_equal(weapon.duplicate().get("spray/points_deg").size(), 2, "a copy's own points")
		weapon.text = weapon.text  # As the editor reloads a file.
		weapon.linked = weapon.linked
		ResourceSaver.save(weapon)
		check_equal(FileAccess.get_file_as_string(weapon.resource_path), text)
		weapon.set("spray/preset", "smg")
		check(weapon.is_readable() and weapon.get("spray/file") == "")


func test_a_pattern_is_saved_loaded_and_given_to_a_weapon() -> void:
	var pattern := BoresightPattern.new()
	pattern.set("points_deg", PackedVector2Array([Vector2(0.5, 1), Vector2(-1, 2)]))
	check_equal(ResourceSaver.save(pattern, "user://zigzag.json"), OK)
	var weapon := BoresightWeapon.built_in("rifle")
	check(weapon.use_pattern(open("user://zigzag.json")))
	check_equal(weapon.get_setting("spray.points_deg"), [[0.5, 1.0], [-1.0, 2.0]])


func test_a_mods_weapon_stays_in_its_folder() -> void:
	write("user://files/climb.json", '{"points_deg": [[0, 1]]}'.to_utf8_buffer())
	for file in ["../climb.json", "user://files/climb.json", ProjectSettings.globalize_path("user://files/climb.json")]:
		var text := '{"spray": {"file": "%s"}}' % file
		var weapon := open(write("user://files/in/mod.weapon.json", text.to_utf8_buffer())) as BoresightWeapon
		check(weapon.get_data() == null, file)
		check_says(weapon.error, "spray.file")


func test_a_damaged_file_says_where_and_is_never_overwritten() -> void:
	var text := TYPED.replace('"size": 20', '"size": twenty')
	var weapon := open(write("user://files/damaged.json", text.to_utf8_buffer())) as BoresightWeapon
	check_says(weapon.error, "damaged.json:6:")
	expecting_errors(func() -> void: check(not weapon.set_setting("name", "x") and ResourceSaver.save(weapon) != OK))
	check_equal(FileAccess.get_file_as_string(weapon.resource_path), text)
	var shooter := BoresightShooter3D.new()
	shooter.weapons = [weapon]
	add_child(shooter)
	await expecting_errors(frames)
	check_says(shooter.get_error(), "damaged.json:6:")
