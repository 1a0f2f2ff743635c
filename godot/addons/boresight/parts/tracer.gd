@tool
extends RefCounted
## Traces the physics world, with the character and its guns left out.

## Of the sphere that stands for the camera. It keeps the corners of a usual near plane out of a wall at the side.
const CAMERA_RADIUS := 0.12

var _world: World3D
var _ray := PhysicsRayQueryParameters3D.new()
var _sweep := PhysicsShapeQueryParameters3D.new()
var _exceptions: Array[RID] = []
var _own: Array = []


func _init() -> void:
	var sphere := SphereShape3D.new()
	sphere.radius = CAMERA_RADIUS
	_sweep.shape = sphere


## Leaves out each of [param parts] and [param body], with what is under them. Any may be null.
func start(world: World3D, parts: Array[Node3D], body: PhysicsBody3D) -> void:
	_world = world
	# A static body may be the level itself. If it is the character's, each trace starts inside it, and so passes out.
	_own = (parts if body is StaticBody3D else parts + [body]).filter(is_instance_valid)
	var left_out := _exceptions.duplicate()
	for part: Node in _own:
		for node: Node in part.find_children("*", "CollisionObject3D", true, false) + [part]:
			if node is CollisionObject3D:
				left_out.append((node as CollisionObject3D).get_rid())
	_leave_out(left_out)


func add_exception(body: CollisionObject3D) -> void:
	_exceptions.append(body.get_rid())
	_leave_out(_ray.exclude + [body.get_rid()])


## As [method PhysicsDirectSpaceState3D.intersect_ray] returns it.
func cast(from: Vector3, to: Vector3, mask: int, hits_areas := false) -> Dictionary:
	if mask == 0 or from == to or not (from.is_finite() and to.is_finite()):
		return {}
	_ray.from = from
	_ray.to = to
	_ray.collision_mask = mask
	_ray.collide_with_areas = hits_areas
	var hit := _world.direct_space_state.intersect_ray(_ray)
	while hit and _is_own(hit.collider):  # It has been added since.
		_leave_out(_ray.exclude + [hit.rid])
		hit = _world.direct_space_state.intersect_ray(_ray)
	return hit


## How far the camera can go before it touches something, with its own radius added; or -1.
func sweep_camera(from: Vector3, to: Vector3, mask: int) -> float:
	if mask == 0 or from == to or not (from.is_finite() and to.is_finite()):
		return -1.0
	_sweep.transform = Transform3D(Basis.IDENTITY, from)
	_sweep.motion = to - from
	_sweep.collision_mask = mask
	var free := _world.direct_space_state.cast_motion(_sweep)[0]
	var distance := free * from.distance_to(to) + CAMERA_RADIUS if free < 1.0 else INF
	# A sweep passes through whatever it starts in, and a ray doesn't.
	var hit := cast(from, to, mask)
	if hit:
		var point: Vector3 = hit.position
		distance = minf(distance, from.distance_to(point))
	return distance if distance < INF else -1.0


func _is_own(collider: Object) -> bool:
	for part: Variant in _own:
		if collider is Node and is_instance_valid(part) and part.is_ancestor_of(collider):
			return true
	return false


func _leave_out(bodies: Array) -> void:
	var typed: Array[RID] = []
	typed.assign(bodies)
	_ray.exclude = typed
	_sweep.exclude = typed
