extends SceneTree
## Runs each test_ method of each test_*.gd beside this, or those whose names hold an argument after "--".

const Case := preload("support/case.gd")


func _initialize() -> void:
	_run_all.call_deferred()


func _run_all() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var wanted := Array(OS.get_cmdline_user_args())
	var counts := {"passed": 0, "skipped": 0, "FAILED": 0}
	for file in DirAccess.get_files_at(folder):
		if not file.match("test_*.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		if not script.can_instantiate():
			counts.FAILED += 1
			continue
		for method in script.get_script_method_list():
			var title := "%s: %s" % [file.get_basename(), method.name]
			if method.name.begins_with("test_") and (not wanted or wanted.any(title.contains)):
				var outcome := await _run(script, method.name)
				counts[outcome] += 1
				print("%s  %s" % [outcome, title])
	print(counts)
	quit(1 if counts.FAILED > 0 or counts.passed == 0 else 0)


func _run(script: GDScript, method: String) -> String:
	var case: Case = script.new()
	root.add_child(case)
	await case.call(method)
	var outcome := "FAILED" if case.failures > 0 or case.checks == 0 else "passed"
	outcome = "skipped" if case.is_skipped else outcome
	case.free()
	return outcome
