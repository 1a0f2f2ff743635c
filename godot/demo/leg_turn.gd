class_name LegTurn
extends SkeletonModifier3D
## Turns the hips toward the way that the character walks. The shooter comes after it, and keeps the chest on the aim.

const MOST := deg_to_rad(50.0)
const SPEED := 5.0

## In radians, to the left.
var wanted := 0.0

var _angle := 0.0


func _process(delta: float) -> void:
	_angle = move_toward(_angle, clampf(wanted, -MOST, MOST), SPEED * delta)


func _process_modification() -> void:
	var skeleton := get_skeleton()
	var hips := skeleton.find_bone("hips")
	skeleton.set_bone_pose_rotation(hips, Quaternion(Vector3.UP, _angle) * skeleton.get_bone_pose_rotation(hips))
