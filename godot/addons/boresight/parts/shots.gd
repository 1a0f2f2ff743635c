@tool
extends RefCounted
## Traces a shooter's crosshair and pellets.

const PlayerView := preload("player_view.gd")
const Tracer := preload("tracer.gd")

## The trace from the gun stops this far short, so that it doesn't find the same surface again.
const SHORT_OF_HIT := 0.01

var _solver: BoresightShooterSolver
var _view: PlayerView
var _camera_input: BoresightCameraInput
var _ray_ahead: BoresightCameraRay
var _ray: BoresightCameraRay


func _init(solver: BoresightShooterSolver, view: PlayerView) -> void:
	_solver = solver
	_view = view
	_camera_input = solver.get_input().camera
	_ray_ahead = solver.get_preview().aim_ray
	_ray = solver.get_result().camera.aim_ray


## After a preview, has the gun point at what the crosshair is on. With no hit that is [param reach] away where
## [param stops_there], as at an AI's target, and otherwise the camera's default distance.
func trace_crosshair(tracer: Tracer, mask: int, hits_areas: bool, reach: float, stops_there: bool) -> void:
	var origin := _view.eye + _ray_ahead.origin * _view.metre
	var direction := _ray_ahead.direction
	var end := origin + direction * reach
	var hit := tracer.cast(origin + direction * _ray_ahead.start_m * _view.metre, end, mask, hits_areas)
	end = hit.get("position", end)
	_camera_input.trace_distance_m = origin.distance_to(end) / _view.metre if hit or stops_there else 0.0


## Returns a dictionary for each pellet, with its "end" and its "hit". [param gun] is where the shot leaves the gun.
func trace_pellets(
	shot: BoresightShot, gun: Vector3, tracer: Tracer, mask: int, hits_areas: bool, reach: float
) -> Array[Dictionary]:
	var pellets: Array[Dictionary] = []
	for pellet in shot.pellets:
		var direction := _solver.get_pellet_direction(shot, pellet)
		var from := _view.eye + (_ray.origin + direction * _ray.start_m) * _view.metre
		var end := from + direction * reach
		var hit := tracer.cast(from, end, mask, hits_areas)
		end = hit.get("position", end)
		if _view.is_behind_character():
			# The camera sees round cover that the gun is still behind.
			var nearer := tracer.cast(gun, end.move_toward(gun, SHORT_OF_HIT), mask, hits_areas)
			hit = nearer if nearer else hit
		pellets.append({"end": hit.get("position", end), "hit": hit})
	return pellets
