@tool
extends RefCounted
## Between a shooter and the body that walks: it reads the body's speed and falls, and turns it to face the look.

## Less than this is rounding, in radians.
const LEAST_TURN := 1e-6

var body: Node3D

var _input: BoresightShooterInput
var _buttons: BoresightGunInput
var _fall_speed := 0.0


func _init(input: BoresightShooterInput) -> void:
	_input = input
	_buttons = input.gun


## Any other kind of body leaves these to the game.
func read_motion() -> void:
	var walker := body as CharacterBody3D if is_instance_valid(body) else null
	if not walker:
		return
	var velocity := walker.get_real_velocity()
	# One that has never moved hasn't found its floor.
	var is_airborne := not walker.is_on_floor() and velocity != Vector3.ZERO
	if _buttons.airborne and not is_airborne:
		_input.landing_speed_mps = _fall_speed
	_fall_speed = maxf(-walker.velocity.dot(walker.up_direction), 0.0)
	_buttons.airborne = is_airborne
	_buttons.speed_mps = velocity.slide(walker.up_direction).length()


## Turns it about its own up, so that what points along [param forward] faces as [param heading] does.
func turn(forward: Vector3, heading: Basis) -> void:
	var angle := (forward - heading.y * forward.dot(heading.y)).signed_angle_to(-heading.z, heading.y)
	if absf(angle) > LEAST_TURN:
		var parent := body.get_parent_node_3d()
		body.rotation.y += angle * (signf(parent.global_basis.determinant()) if parent else 1.0)
