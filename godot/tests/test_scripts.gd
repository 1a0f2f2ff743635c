extends "support/case.gd"


## The project's settings turn missing types and the usual warnings into errors.
func test_every_script_of_the_add_on_compiles() -> void:
	for folder in DirAccess.get_directories_at("res://addons/boresight"):
		for file in DirAccess.get_files_at("res://addons/boresight/" + folder):
			if file.get_extension() == "gd":
				check(load("res://addons/boresight/%s/%s" % [folder, file]).get_instance_base_type(), file)


func test_the_manuals_examples_compile() -> void:
	for after_fence in FileAccess.get_file_as_string("res://tests/godot.md").split("```gdscript\n").slice(1):
		var example := GDScript.new()
		example.source_code = after_fence.get_slice("```", 0)
		check_equal(example.reload(), OK, example.source_code)
