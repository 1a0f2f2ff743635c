extends "../support/case.gd"
## The exported game: it must find its library, weapons, patterns, rig and meshes.

@export var climber: BoresightWeapon


func _ready() -> void:
	check(not FileAccess.file_exists("res://project.godot"), "this runs from a pack")
	var drifter: BoresightWeapon = load("res://tests/exported/drifter.weapon.json")
	check_equal(climber.get_data().get_json("spray.points_deg[0]"), "[0, 1.5]")
	check_equal(drifter.get_data().get_json("spray.points_deg[0]"), "[2.5, 0]")
	for rig: BoresightRig in [null, load("res://models/walker_rifle.json")]:
		var gun := add_model("rifle")
		var aim := add_aim(add_model("walker"), gun, add_marker(Vector3(2, 3, 9)))
		aim.rig = rig
		await frames()
		check_below(miss_of_marked_gun(gun, aim.target.position), ON_TARGET_DEG)
	print("%s  %d checks in the exported game" % ["FAILED" if failures else "passed", checks])
	get_tree().quit(failures)
