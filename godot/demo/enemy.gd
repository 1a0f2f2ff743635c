class_name Enemy
extends StaticBody3D
## Its BoresightAim3D tracks the player with no code. This only turns it round, and has it duck away from a hit.

const TURN_RATE := 3.0

@export var aim: BoresightAim3D


func _physics_process(delta: float) -> void:
	rotation.y += aim.get_turn_angle() * minf(TURN_RATE * delta, 1.0)
	aim.lean = move_toward(aim.lean, 0.0, delta)


func take_hit(point: Vector3) -> void:
	aim.lean = signf(to_local(point).x)
