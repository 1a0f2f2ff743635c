@tool
extends RefCounted
## Finds the animations that can play on a character, and hands them to the library.

const Survey := preload("survey.gd")
const CHANNELS: Dictionary[Animation.TrackType, int] = {
	Animation.TYPE_POSITION_3D: Boresight.CHANNEL_TRANSLATION,
	Animation.TYPE_ROTATION_3D: Boresight.CHANNEL_ROTATION,
	Animation.TYPE_SCALE_3D: Boresight.CHANNEL_SCALE,
}

## With their library's name, as a mixer plays them.
var names := PackedStringArray()

var _mixers: Array[AnimationMixer] = []
var _sources: Dictionary[String, AnimationMixer] = {}


## Looks in the model, and beside each node above it as far as the top of the character's scene.
func _init(root: Node3D, modifier: Node) -> void:
	var found := root.find_children("*", "AnimationMixer", true, false)
	var top: Node = root
	while top.get_parent() and (top == root or (top != modifier.owner and top is not PhysicsBody3D)):
		top = top.get_parent()
		found.append_array(top.find_children("*", "AnimationMixer", false, false))
	for mixer: AnimationMixer in found:
		var animated := mixer.get_node_or_null(mixer.root_node)
		if animated and (animated == root or root.is_ancestor_of(animated) or _reaches(mixer, root)):
			_add_mixer(mixer)


## Those that a player has been given to play, or that are in an AnimationTree.
func get_names_in_use() -> PackedStringArray:
	var used: Array[String] = []
	for mixer in _mixers:
		var player := mixer as AnimationPlayer
		if player:
			used.append_array([str(player.autoplay), str(player.assigned_animation)])
		elif mixer is AnimationTree and mixer.active:
			_gather_animations((mixer as AnimationTree).tree_root, used)
	return Array(names).filter(func(clip: String) -> bool: return clip in used)


## Whether some clip moves the node, or a node or bone under it.
func moves(node: Node) -> bool:
	return _mixers.any(_reaches.bind(node))


func get_fingerprint(chosen: PackedStringArray) -> Array:
	return Array(chosen).map(
		func(clip: String) -> Array: return [clip, _sources[clip].get_animation(clip).get_instance_id()]
	)


## Returns why a clip couldn't be read, or an empty string.
func add_all(model: BoresightModel, survey: Survey, chosen: PackedStringArray) -> String:
	for clip in chosen:
		var mixer := _sources[clip]
		var animation := mixer.get_animation(clip)
		for track in animation.get_track_count():
			_add_track(model, survey, mixer, animation, track)
		if not model.add_clip(clip, animation.length, _is_alone_in_library(clip)):
			return "%s: %s" % [clip, model.get_error()]
	return ""


static func _node_of(mixer: AnimationMixer, animation: Animation, track: int) -> Node:
	if not CHANNELS.has(animation.track_get_type(track)) or not animation.track_is_enabled(track):
		return null
	return mixer.get_node(mixer.root_node).get_node_or_null(animation.track_get_path(track))


static func _reaches(mixer: AnimationMixer, top: Node) -> bool:
	for clip in mixer.get_animation_list():
		var animation := mixer.get_animation(clip)
		for track in animation.get_track_count():
			var node := _node_of(mixer, animation, track)
			if node and (node == top or top.is_ancestor_of(node)):
				return true
	return false


## A graph stores its nodes as properties, whatever its kind.
static func _gather_animations(graph: AnimationNode, used: Array[String]) -> void:
	if graph is AnimationNodeAnimation:
		used.append(str((graph as AnimationNodeAnimation).animation))
	elif graph:
		for property in graph.get_property_list():
			var inner: Variant = graph.get(str(property.name)) if property.type == TYPE_OBJECT else null
			if inner is AnimationNode:
				var node: AnimationNode = inner
				_gather_animations(node, used)


func _add_mixer(mixer: AnimationMixer) -> void:
	_mixers.append(mixer)
	for clip in mixer.get_animation_list():
		if clip.get_file() != "RESET" and not _sources.has(clip) and mixer.get_animation(clip).get_track_count() > 0:
			_sources[clip] = mixer
			names.append(clip)


## Then its name may say nothing, as with Mixamo's. An FBX file's empty take doesn't count.
func _is_alone_in_library(clip: String) -> bool:
	for other in names:
		if other != clip and other.get_base_dir() == clip.get_base_dir() and _has_motion(other):
			return false
	return true


func _has_motion(clip: String) -> bool:
	var animation := _sources[clip].get_animation(clip)
	return range(animation.get_track_count()).map(animation.track_get_key_count).max() > 1


func _add_track(model: BoresightModel, survey: Survey, mixer: AnimationMixer, animation: Animation, track: int) -> void:
	var node := _node_of(mixer, animation, track)
	var joint := survey.joint_of(node) if node is not BoneAttachment3D else Boresight.NO_JOINT
	var skeleton := node as Skeleton3D
	var bone_name := animation.track_get_path(track).get_concatenated_subnames()
	var motion_scale := 1.0
	if skeleton and bone_name:
		joint = survey.joint_of_bone(skeleton, skeleton.find_bone(bone_name))
		if animation.track_get_type(track) == Animation.TYPE_POSITION_3D:
			motion_scale = skeleton.motion_scale  # Retargeting stores positions in heights of the hips.
	if joint == Boresight.NO_JOINT or animation.track_get_key_count(track) == 0:
		return
	var times := PackedFloat32Array()
	var values := PackedFloat32Array()
	for key in animation.track_get_key_count(track):
		times.append(maxf(animation.track_get_key_time(track, key), 0.0))
		var value: Variant = animation.track_get_key_value(track, key)
		if value is Quaternion:
			values.append_array([value.x, value.y, value.z, value.w])
		else:
			values.append_array([value.x * motion_scale, value.y * motion_scale, value.z * motion_scale])
	var steps := animation.track_get_interpolation_type(track) == Animation.INTERPOLATION_NEAREST
	model.add_track(joint, CHANNELS[animation.track_get_type(track)], steps, times, values)
