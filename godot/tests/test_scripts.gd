extends "support/case.gd"


## The project's settings turn missing types and the usual warnings into errors.
func test_every_script_of_the_add_on_compiles() -> void:
	for folder in DirAccess.get_directories_at("res://addons/boresight"):
		for file in DirAccess.get_files_at("res://addons/boresight/" + folder):
			if file.get_extension() == "gd":
				check(load("res://addons/boresight/%s/%s" % [folder, file]).get_instance_base_type(), file)
