@tool
extends MeshInstance3D
## Draws a solver's debug shapes over the scene.

const ARC_SEGMENTS := 8
## The body's shapes have so many edges that they would hide the pose.
const BODY_OPACITY := 0x30

var _lines := ImmediateMesh.new()


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.no_depth_test = true
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material_override = material
	mesh = _lines
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


## [param shape_at] takes an index, and returns a shape in model space or null.
func draw(model_to_world: Transform3D, shape_at: Callable) -> void:
	global_transform = model_to_world
	_lines.clear_surfaces()
	var index := 0
	var shape: BoresightDebugShape = shape_at.call(index)
	if not shape:
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	while shape:
		var opacity := BODY_OPACITY if shape.role == Boresight.DEBUG_BODY_SHAPES else 0xFF
		_lines.surface_set_color(Color.hex(shape.colour << 8 | opacity))
		_add_shape(shape)
		index += 1
		shape = shape_at.call(index)
	_lines.surface_end()


func _add_shape(shape: BoresightDebugShape) -> void:
	match shape.kind:
		Boresight.DEBUG_POINT:
			for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
				_add_line(shape.start - axis * shape.size, shape.start + axis * shape.size)
		Boresight.DEBUG_LINE:
			_add_line(shape.start, shape.end)
		Boresight.DEBUG_ARC:
			var from := shape.start - shape.centre
			var to := shape.end - shape.centre
			var last := shape.start
			for step in range(1, ARC_SEGMENTS + 1):
				var along := float(step) / ARC_SEGMENTS
				var next := shape.centre + from.lerp(to, along).normalized() * lerpf(from.length(), to.length(), along)
				_add_line(last, next)
				last = next


func _add_line(from: Vector3, to: Vector3) -> void:
	_lines.surface_add_vertex(from)
	_lines.surface_add_vertex(to)
