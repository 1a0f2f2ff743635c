extends "support/case.gd"


func test_looks_at_a_target_and_then_away() -> void:
	var parent := add_marker(Vector3(2, 0, 1))
	parent.rotation.y = 1.0
	var skeleton := skeleton_of(add_model("walker", parent))
	var gaze := BoresightGaze3D.new()
	gaze.target = add_marker(Vector3(2, 2.2, 4), parent)
	var resting := await drawn_bone(skeleton, "head")
	skeleton.add_child(gaze)
	await seconds(2)
	var eye := await drawn_bone(skeleton, "eye_l")
	var head := await drawn_bone(skeleton, "head")
	var to_target := gaze.target.global_position - eye.origin
	check_below(degrees_between(eye.basis.z, to_target), 3.0, "the eye's miss, saccades included")
	check_below(degrees_between(head.basis.z, to_target), 5.0, "the head's")
	gaze.target.free()
	await seconds(1)
	check((await drawn_bone(skeleton, "head")).is_equal_approx(resting))
