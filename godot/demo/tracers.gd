extends Node3D
## Draws each pellet's path for a moment, and leaves a mark where it lands.

const TRACER_S := 0.05
const MARK_S := 8.0

@export var player: Player

var _streak := BoxMesh.new()
var _mark := SphereMesh.new()


func _ready() -> void:
	_streak.size = Vector3(0.008, 0.008, 1.0)
	_streak.material = _flat(Color(1.0, 0.85, 0.4))
	_mark.radius = 0.025
	_mark.height = 0.05
	_mark.material = _flat(Color(0.1, 0.1, 0.1))
	player.shooter.pellet_traced.connect(_on_pellet_traced)


func _on_pellet_traced(from: Vector3, to: Vector3, hit: Dictionary) -> void:
	var along := Transform3D(Basis(Quaternion(Vector3.BACK, from.direction_to(to))), (from + to) / 2)
	_show(_streak, along.scaled_local(Vector3(1, 1, from.distance_to(to))), TRACER_S)
	var enemy := hit.get("collider") as Enemy
	if enemy:
		enemy.take_hit(to)
	elif hit:
		_show(_mark, Transform3D(Basis.IDENTITY, to), MARK_S)


func _show(mesh: Mesh, place: Transform3D, for_s: float) -> void:
	var drawn := MeshInstance3D.new()
	drawn.mesh = mesh
	drawn.transform = place
	drawn.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(drawn)
	get_tree().create_timer(for_s).timeout.connect(drawn.queue_free)


static func _flat(colour: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = colour
	return material
