class_name Player
extends CharacterBody3D
## Walks, and passes the buttons on. The shooter does the rest: the gun, the arms, the camera and the turning.

const WALK_SPEED := 1.8
const SPRINT_SPEED := 4.5
## How fast the clips' own feet go.
const WALK_CLIP_SPEED := 1.1
const RUN_CLIP_SPEED := 4.0
const ACCELERATION := 18.0
const DEGREES_A_PIXEL := 0.12

@onready var shooter: BoresightShooter3D = %Shooter
@onready var _legs: AnimationTree = $Legs
@onready var _leg_turn: LegTurn = %LegTurn


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		shooter.look(motion.screen_relative * DEGREES_A_PIXEL)
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed("fire") and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action("fire"):
		shooter.trigger = event.is_pressed()
	elif event.is_action_pressed("reload"):
		shooter.reload()
	elif event.is_action_pressed("inspect"):
		shooter.inspect()
	elif event.is_action_pressed("next_weapon"):
		shooter.weapon_index = (shooter.weapon_index + 1) % shooter.weapons.size()
	elif event.is_action_pressed("view"):
		shooter.first_person = not shooter.first_person


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("left", "right", "forward", "back")
	shooter.aiming = Input.is_action_pressed("aim")
	shooter.lean = Input.get_axis("lean_left", "lean_right")
	shooter.sprinting = Input.is_action_pressed("sprint") and stick.y < 0.0
	shooter.input.gun.hold_breath = Input.is_action_pressed("sprint")

	# Firing or aiming ends a sprint, so the gun says whether there is one.
	var speed := SPRINT_SPEED if shooter.result.gun.sprinting else WALK_SPEED
	var wanted := shooter.get_heading() * Vector3(stick.x, 0.0, stick.y) * speed
	var level := Vector3(velocity.x, 0.0, velocity.z).move_toward(wanted, ACCELERATION * delta)
	velocity = level + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
	_move_legs(shooter.get_heading().inverse() * Vector3(velocity.x, 0.0, velocity.z))


## The clips only go forward, so they play backward for a retreat, and the hips turn for a step to the side.
func _move_legs(own_velocity: Vector3) -> void:
	var speed := own_velocity.length()
	var way := -1.0 if own_velocity.z > 0.3 * speed else 1.0
	var running := clampf(inverse_lerp(WALK_SPEED, SPRINT_SPEED, speed), 0.0, 1.0)
	_legs.set("parameters/gait/blend_position", minf(speed / WALK_CLIP_SPEED, 1.0) + running)
	_legs.set("parameters/pace/scale", way * maxf(speed / lerpf(WALK_CLIP_SPEED, RUN_CLIP_SPEED, running), 1.0))
	_leg_turn.wanted = atan2(-own_velocity.x * way, -own_velocity.z * way) if speed > 0.1 else 0.0
