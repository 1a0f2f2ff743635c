@tool
@icon("../icons/shooter.svg")
class_name BoresightShooter3D
extends BoresightHolder3D
## A character's whole weapon handling: fire control, recoil, spread, sights, zoom, animation, aim and the camera.
##
## Add it under the [Skeleton3D] of a body or of first-person arms. Give it input, and listen for its signals:
## [codeblock]
## shooter.look(event.screen_relative * 0.1)
## shooter.trigger = Input.is_action_pressed("fire")
## shooter.pellet_traced.connect(_on_pellet_traced)
## [/codeblock]
## It also works with no skeleton, for a camera and a gun's logic alone.

## A shot has left. [signal pellet_traced] follows for each of its pellets.
signal fired(shot: BoresightShot)
## [param from] is the muzzle as it is drawn, and [param to] is where the pellet stops. [param hit] is as
## [method PhysicsDirectSpaceState3D.intersect_ray] returns it, and empty for a miss.
signal pellet_traced(from: Vector3, to: Vector3, hit: Dictionary)
## The trigger was pulled on an empty gun.
signal dry_fired
signal reload_started
## The ammunition has arrived; or one round of it, for a weapon that loads by the round.
signal reloaded
signal reload_cancelled
## The weapon in hand has changed, between holstering and equipping. -1 is none.
signal weapon_changed(index: int)
## A pump or bolt starts to move.
signal cycle_started
signal cycle_finished

const Footing := preload("../parts/footing.gd")
const PlayerView := preload("../parts/player_view.gd")
const Shots := preload("../parts/shots.gd")
const WeaponSize := preload("../parts/weapon_size.gd")

## Where the camera is from the eye in third person, and how it moves as the sights rise, unless the settings say.
const DEFAULT_BOOM_M := Vector3(0.6, 0.1, 2.5)
const DEFAULT_AIMED_SHIFT_M := Vector3(-0.1, 0.0, -1.0)
## In radians: the look has come round to an AI's target.
const TURNED_ANGLE := 0.002

## Up to eight. With none, it carries the built-in rifle.
@export var weapons: Array[BoresightWeapon] = []:
	set(value):
		weapons = value
		_queue_set_up()
## For each weapon, its gun, as in [member BoresightAim3D.gun]. Leave one empty for a gun in the character's own model.
@export var guns: Array[Node3D] = []:
	set(value):
		guns = value
		_keep_only(Array(value))
## Is moved, turned and zoomed. Its own field of view is the one at the hip.
@export var camera: Camera3D:
	set(value):
		camera = value
		_view.let_go()
		_queue_set_up()
## Looks from a body's own eyes, in place of over its shoulder. First-person arms always do.
@export var first_person := false
## For an AI: steers the look toward this, at [member turn_speed].
@export var target: Node3D
## The point to look at, in the target's own coordinates.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var target_offset := Vector3.ZERO
@export_range(1.0, 3600.0, 1.0, "suffix:°/s") var turn_speed := 360.0

@export_group("World")
## The physics layers of walls, which stop the camera and a lean, and draw the gun back.
@export_flags_3d_physics var wall_mask := 1
## The physics layers that the crosshair and pellets hit.
@export_flags_3d_physics var shot_mask := 1
## Whether those also hit an [Area3D], such as a hitbox.
@export var hits_areas := false
@export_range(1.0, 10000.0, 1.0, "suffix:m") var shot_range := 1000.0
## What walks. By default it is the [CharacterBody3D] above, whose speed and falls are read; or else the model.
@export var body: Node3D:
	set(value):
		body = value
		_queue_set_up()
## Turns [member body] so that the character faces the look.
@export var turns_body := true
## Where the player looks from, as for a crouch. By default it is the character's eye, or where the camera began.
@export var eye: Node3D
## The boom, pitch limits, lean, free aim and the view's spring.
@export var camera_settings: BoresightCameraDef:
	set(value):
		camera_settings = value
		_queue_set_up()

@export_group("Set-up")
## For each weapon, as in [member BoresightAim3D.gun_hints].
@export var gun_hints: Array[BoresightAttachDef] = []:
	set(value):
		gun_hints = value
		_queue_set_up()
## For each weapon, as in [member BoresightAim3D.preset]. The inspector has a dropdown for each.
@export_storage var presets := PackedInt32Array():
	set(value):
		presets = value
		_queue_set_up()

## Whether the trigger is down. A tap within one frame still fires.
var trigger := false:
	set(value):
		_was_pulled = _was_pulled or (value and is_inside_tree() and can_process() and active and Engine.time_scale > 0)
		trigger = value
## Aims down the sights.
var aiming := false
var sprinting := false
var crouched := false
## From -1, to the left, to 1.
var lean := 0.0
## The index of the weapon to hold, or -1 for none. Changing it starts a swap.
var weapon_index := 0
## The library's whole input, for what the properties above leave out, such as [code]input.gun.hold_breath[/code].
var input: BoresightShooterInput:
	get:
		return _input
## Of the last frame, such as [code]result.gun.ammo[/code].
var result: BoresightShooterResult:
	get:
		return _result

var _solver := BoresightShooterSolver.new()
var _input := _solver.get_input()
var _buttons := _input.gun
var _result := _solver.get_result()
var _aim := _result.aim
var _ahead := _solver.get_preview()
var _view := PlayerView.new(_solver)
var _shots := Shots.new(_solver, _view)
var _footing := Footing.new(_input)
var _watched: Array = []
var _started_weapons: Array[BoresightWeapon] = []
var _default_weapon: BoresightWeapon
var _sizes: Array[WeaponSize] = []
## It has a skeleton, which isn't that of first-person arms.
var _has_body := false
var _has_looked := false
var _was_pulled := false


## Turns the look right by [code]x[/code] and down by [code]y[/code], as a mouse moves, in degrees. Zoom slows it.
func look(degrees: Vector2) -> void:
	if degrees.is_finite():
		input.camera.look_right += degrees.x
		input.camera.look_up -= degrees.y


## Sets the look at once, as for a respawn.
func look_along(direction: Vector3) -> void:
	var angles := _angles_of(direction)
	_solver.set_look(angles.x, angles.y)
	_has_looked = true


func reload() -> void:
	_buttons.reload = true


func inspect() -> void:
	input.inspect = true


## Starts again with full magazines, and keeps the look.
func reset() -> void:
	if _kit:
		_solver.reset()


## Whether to draw a scope's reticle. The model and the gun are hidden meanwhile.
func is_scoped() -> bool:
	return active and _kit != null and _view.is_scoped()


## Whether the gun can follow the look, and the look has reached any [member target]. An AI should wait for that.
func is_on_target() -> bool:
	var is_posed := not _skeleton or _aim.flags & (Boresight.AIM_ANGLE_LIMITED | Boresight.AIM_BLOCKED) == 0
	var has_turned := not Shown.is_usable(target) or _get_way_to_target().angle_to(-_ahead.aim.basis.z) < TURNED_ANGLE
	return active and _kit != null and is_posed and has_turned


## The look's yaw alone. Multiply the walking input by it, with -Z forward.
func get_heading() -> Basis:
	return result.camera.heading.basis if _kit and result.camera.distance_m > 0.0 else Basis.IDENTITY


## Where the camera is or would be, in the world.
func get_view() -> Transform3D:
	return _view.get_view()


func _needs_skeleton() -> bool:
	return false


func _get_metre() -> float:
	var metre := super() if _has_body else 1.0
	return metre if metre > 0.0 else 1.0


func _let_go() -> void:
	super()
	_view.let_go()


func _stand_by() -> void:
	super()
	_view.let_go()
	if _gun_in_hand():
		_gun_in_hand().show(_skeleton.is_visible_in_tree())


func _make_kit() -> Kit:
	var resources: Array = Array(weapons) + Array(gun_hints) + [camera_settings]
	_rewatch(_watched, resources)
	_watched = resources
	if maxi(weapons.size(), guns.size()) > Boresight.MAX_WEAPONS:
		_error = "A shooter carries at most %d weapons." % Boresight.MAX_WEAPONS
		return null
	var outfitter := Outfitter.new()
	outfitter.maker.carried = _list_carried()
	outfitter.maker.camera = _get_camera_def()
	var kit := _run_with_skeleton(outfitter) if _skeleton else _run_alone(outfitter)
	if kit and not kit.error:
		_start(kit, outfitter.maker.carried)
	return kit


func _list_carried() -> Array[Carried]:
	var list: Array[Carried] = []
	for index in maxi(1, maxi(weapons.size(), guns.size())):
		var each := Carried.new()
		each.weapon = weapons[index] if index < weapons.size() and weapons[index] else _get_default_weapon()
		each.gun = guns[index] if _skeleton and index < guns.size() and is_instance_valid(guns[index]) else null
		each.hints = gun_hints[index] if index < gun_hints.size() else null
		each.preset = presets[index] if index < presets.size() else Boresight.AUTOMATIC
		list.append(each)
	return list


func _get_default_weapon() -> BoresightWeapon:
	if not _default_weapon:
		_default_weapon = BoresightWeapon.built_in("rifle")
	return _default_weapon


func _get_camera_def() -> BoresightCameraDef:
	var def := camera_settings.duplicate() as BoresightCameraDef if camera_settings else BoresightCameraDef.new()
	if def.boom_offset_m == Vector3.ZERO:
		def.boom_offset_m = DEFAULT_BOOM_M
		def.boom_aimed_shift_m = def.boom_aimed_shift_m if def.boom_aimed_shift_m else DEFAULT_AIMED_SHIFT_M
	return def


func _run_with_skeleton(outfitter: Outfitter) -> Kit:
	outfitter.maker.clips = _list_clips()
	outfitter.choose_clips = func(_has_own_gun: bool, clips: Clips) -> PackedStringArray: return clips.names
	outfitter.left_out.assign([camera, target, eye].filter(is_instance_valid))
	return _run(outfitter)


func _run_alone(outfitter: Outfitter) -> Kit:
	_forget()
	_pose = null
	_start_tracer()
	return outfitter.maker.make()


func _start(kit: Kit, carried: Array[Carried]) -> void:
	var goes_on := _solver.start(kit.outfit, _pose)
	_sizes.clear()
	for index in carried.size():
		var weapon := carried[index].weapon
		if goes_on and (index >= _started_weapons.size() or _started_weapons[index] != weapon):
			_solver.pick_up(index)
		var size: float = weapon.get_setting("viewmodel_scale")
		_sizes.append(WeaponSize.new(kit, _survey, index, size))
	_started_weapons.assign(carried.map(func(each: Carried) -> BoresightWeapon: return each.weapon))
	_has_body = _skeleton != null and not kit.is_viewmodel
	_footing.body = body if is_instance_valid(body) else _find_body() as CharacterBody3D
	_start_view(kit)
	_buttons.seed = _buttons.seed if _buttons.seed else randi()
	_input.gaze_seed = _input.gaze_seed if _input.gaze_seed else randi()
	# The internal kinds leave _process and _physics_process to a script that extends this one.
	set_process_internal(not _skeleton and not _is_physics_threaded)
	set_physics_process_internal(true)


## First-person arms, and a shooter with no skeleton, look from where the camera began.
func _start_view(kit: Kit) -> void:
	_view.start(kit, _pose)
	_view.lean_m = _get_camera_def().lean_m
	var viewer: Node3D = camera if Shown.is_usable(camera) else (_root if _root else self)
	if _has_body:
		_footing.body = _footing.body if _footing.body else _root
		_view.look_from_body(_root, viewer == camera and not first_person)
	else:
		_view.look_from_node(viewer, _footing.body if _footing.body else viewer.get_parent_node_3d())
	if not _has_looked:
		look_along(_root.global_basis * -kit.facing.z if _has_body else -viewer.global_basis.z)


func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		_step_alone(get_process_delta_time())
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
		if _is_physics_threaded and not _skeleton:
			_step_alone(get_physics_process_delta_time())
		# An interpolated body that was turned between two steps would be drawn only part of the way round.
		if _kit and active and get_tree().physics_interpolation:
			_turn_body()
	elif what == NOTIFICATION_VISIBILITY_CHANGED and not active and _gun_in_hand():
		_stand_by()


## No skeleton calls it.
func _step_alone(delta: float) -> void:
	if active:
		_process_modification_with_delta(delta)
	else:
		_stand_by()


func _modify(delta: float) -> void:
	var is_playing := not Engine.is_editor_hint()
	var has_camera := is_playing and Shown.is_usable(camera)
	var ridden := _root if has_camera and _has_body else null
	var tracer := _tracer if _can_trace() else null
	_read_buttons(delta)
	_footing.read_motion()
	if has_camera:
		_view.read_fov(camera)
	_view.metre = _get_metre()
	_view.place_eye(eye, ridden)
	_input.lean = _view.fit_lean(lean, tracer, wall_mask)
	_view.swing_boom(ridden != null and not first_person, tracer, wall_mask, delta)
	_steer(delta)
	_solver.preview(delta)
	if not Shown.is_interpolating(self):
		_turn_body()
		_view.place_eye(eye, ridden)
	if tracer:
		_trace()
	if _has_body:
		_place_body(delta)
	if _is_debugging_stale():
		_solver.set_debugging(_toggle_debugging())
	_solver.update(delta, influence)
	if _result.bad_input:
		return
	if _skeleton:
		_show_pose(has_camera)
	if is_playing:
		_show_view(has_camera, ridden)
		_collect_events(tracer)
	if _is_debugging:
		_draw_debug_shapes(_solver.get_debug_shape)


func _read_buttons(delta: float) -> void:
	_buttons.trigger = trigger or _was_pulled
	_was_pulled = _was_pulled and delta == 0.0
	_buttons.ads = aiming
	_buttons.sprint = sprinting
	_buttons.crouched = crouched
	var is_carried := weapon_index >= Boresight.NO_WEAPON and weapon_index < _sizes.size()
	_buttons.weapon = weapon_index if is_carried else mini(_buttons.weapon, _sizes.size() - 1)


func _turn_body() -> void:
	if turns_body and not Engine.is_editor_hint() and Shown.is_usable(_footing.body):
		_footing.turn(_get_forward() if _has_body else -_footing.body.global_basis.z, _ahead.heading.basis)


func _get_forward() -> Vector3:
	return _root.global_basis * -_kit.facing.z


## From the camera, as the last preview had it.
func _get_way_to_target() -> Vector3:
	return Shown.transform_of(target) * target_offset - (_view.eye + _ahead.aim.origin * _view.metre)


func _steer(delta: float) -> void:
	if Shown.is_usable(target) and (_has_body or not Engine.is_editor_hint()):
		_solver.preview(0.0)
		var wanted := _angles_of(_get_way_to_target())
		var now := _ahead.look_deg
		var turn := Vector2(wrapf(wanted.x - now.x, -180.0, 180.0), wanted.y - now.y).limit_length(turn_speed * delta)
		if turn.is_finite():
			_solver.set_look(now.x + turn.x, now.y + turn.y)
	elif Engine.is_editor_hint() and _has_body:
		look_along(_get_forward())


## Yaw to the right of -Z, and pitch up, in degrees.
static func _angles_of(direction: Vector3) -> Vector2:
	var yaw := atan2(direction.x, -direction.z)
	return Vector2(rad_to_deg(yaw), rad_to_deg(atan2(direction.y, Vector2(direction.x, direction.z).length())))


func _place_body(delta: float) -> void:
	var to_world := Shown.transform_of(_root)
	var axes := to_world.basis * _kit.facing
	_input.mirrored = axes.determinant() < 0.0
	_input.body = Transform3D(axes, (to_world.origin - _view.eye) / _view.metre)
	if axes.is_conformal() or axes.determinant() == 0.0:
		return
	# The library's body can't be stretched. So it stands where the target lies from it as it does from the model.
	_solver.preview(delta)
	var aimed_at := _view.eye + _ahead.pose_target * _view.metre
	var from_body := Transform3D(axes, to_world.origin).affine_inverse() * aimed_at / _kit.units_per_metre
	var square := Basis.looking_at(-axes.z, axes.y)
	from_body.x *= signf(axes.determinant())
	_input.body = Transform3D(square, _ahead.pose_target - square * from_body)


func _trace() -> void:
	var has_target := Shown.is_usable(target)
	var reach := _get_way_to_target().length() if has_target else shot_range
	_shots.trace_crosshair(_tracer, shot_mask, hits_areas, reach, has_target)
	if _gun_in_hand():
		var wall := _trace_wall(Shown.transform_of(_root), _aim.pivot, _result.target, wall_mask)
		_input.wall_normal = Vector3(wall.x, wall.y, wall.z)
		_input.wall_distance_m = wall.w


func _show_pose(has_camera: bool) -> void:
	_posed = _result.posed_weapon
	var in_hand := _gun_in_hand()
	if in_hand:
		_sizes[_posed].apply(_solver, _pose, in_hand, influence)
	if has_camera:
		# A scope's picture has nothing in front of it, and first-person arms go away with their gun.
		_view.show_model(_root, not _view.is_scoped() and (_has_body or in_hand != null))
	var shows_gun := in_hand != null and _skeleton.is_visible_in_tree()
	for gun in _held:
		gun.show(shows_gun and is_same(gun.node, in_hand.node))
	_stir_skeleton()


func _show_view(has_camera: bool, ridden: Node3D) -> void:
	if ridden:
		_view.place_eye(eye, ridden)
	if has_camera:
		_view.drive_camera(camera)
	if _skeleton and not _has_body:
		_view.place_viewmodel(_root)
	if ridden and _kit.head_joint != Boresight.NO_JOINT and _survey.holders[_kit.head_joint] == _skeleton:
		_view.hide_head_if_near(_root, _skeleton, _survey.bones[_kit.head_joint])


## Signals wait until the pose is drawn, so that a handler finds the muzzle in place, and may free anything.
func _collect_events(tracer: Tracer) -> void:
	var event := _solver.next_event()
	while event:
		var pellets: Array[Dictionary] = []
		if event.type == Boresight.GUN_SHOT:
			var gun := get_model_to_world() * _aim.shot_origin
			pellets = _shots.trace_pellets(event.shot, gun, _tracer, shot_mask if tracer else 0, hits_areas, shot_range)
		_announce.call_deferred(event, pellets)
		event = _solver.next_event()


func _announce(event: BoresightGunEvent, pellets: Array[Dictionary]) -> void:
	match event.type:
		Boresight.GUN_SHOT:
			fired.emit(event.shot)
			var from := get_muzzle().origin if _gun_in_hand() else get_view().origin
			for pellet in pellets:
				pellet_traced.emit(from, pellet.end, pellet.hit)
		Boresight.GUN_DRY_FIRE:
			dry_fired.emit()
		Boresight.GUN_RELOAD_START:
			reload_started.emit()
		Boresight.GUN_RELOAD_COMMIT:
			reloaded.emit()
		Boresight.GUN_RELOAD_CANCEL:
			reload_cancelled.emit()
		Boresight.GUN_SWAP:
			weapon_changed.emit(event.weapon)
		Boresight.GUN_CYCLE_START:
			cycle_started.emit()
		Boresight.GUN_CYCLE_END:
			cycle_finished.emit()


func _get_property_list() -> Array[Dictionary]:
	var dropdowns: Array[Dictionary] = []
	for weapon in maxi(1, maxi(weapons.size(), guns.size())):
		dropdowns.append({
			"name": "preset/weapon_%d" % weapon,
			"type": TYPE_INT,
			"usage": PROPERTY_USAGE_EDITOR,
			"hint": PROPERTY_HINT_ENUM,
			"hint_string": _preset_choices(weapon),
		})
	return dropdowns


func _get(property: StringName) -> Variant:
	if not property.begins_with("preset/weapon_"):
		return null
	var weapon := property.to_int()
	return presets[weapon] if weapon < presets.size() else Boresight.AUTOMATIC


func _set(property: StringName, value: Variant) -> bool:
	var weapon := property.to_int() if property.begins_with("preset/weapon_") else -1
	if weapon < 0 or weapon >= Boresight.MAX_WEAPONS:
		return false
	var chosen := presets.duplicate()
	while chosen.size() <= weapon:
		chosen.append(Boresight.AUTOMATIC)
	chosen[weapon] = value
	presets = chosen
	return true
