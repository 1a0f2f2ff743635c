@tool
@icon("../icons/settings.svg")
class_name BoresightRig
extends BoresightSettings
## A character's arms, spine and eye, and how it holds each gun: a [code].rig.json[/code] file.
##
## A node needs none, since it sets itself up. Make one to correct what set-up found, or to skip set-up as the game
## loads: press [b]Make Rig[/b] on the node, or use a file from the command line or the workbench.

## The points of a mount that are measured from its muzzle. A "*" stands for each entry of a list.
const FROM_MUZZLE: PackedStringArray = [
	"sights.front_m",
	"sights.others.*.front_m",
	"contacts_m.*",
	"solids.*.min_m",
	"solids.*.max_m",
	"shoulder.butt_m",
	"grips.*.position_m",
	"grips.*.support.position_m",
]


func get_kind() -> String:
	return "rig"


## Returns a setting of three numbers.
func get_vector(key: String) -> Vector3:
	var parts: Array[float] = []
	parts.assign(type_convert(get_setting(key), TYPE_ARRAY) as Array)
	return Vector3(parts[0], parts[1], parts[2]) if parts.size() == 3 else Vector3.ZERO


## Returns a group's [code]position[/code], [code]forward[/code] and [code]up[/code], facing along -Z.
func get_frame(key: String) -> Transform3D:
	var forward := get_vector(key + ".forward")
	return Transform3D(Basis.looking_at(forward, get_vector(key + ".up")), get_vector(key + ".position"))


## Moves a mount's muzzle over the gun, and leaves its sights, grips and solids where they are. [param moved_m] is
## forward, right and up, and [param joint_size_m] is how many metres long a unit of the muzzle's joint is.
func move_muzzle(mount: int, moved_m: Vector3, joint_size_m: float) -> bool:
	var prefix := "mounts.%d." % mount
	var moved := Vector3(moved_m.y, moved_m.z, -moved_m.x)
	var changes := {prefix + "muzzle.position": get_frame(prefix + "muzzle") * (moved / joint_size_m)}
	for point in FROM_MUZZLE:
		for key in _each_entry(prefix + point):
			changes[key] = get_vector(key) - moved_m
	return set_settings(changes)


## Moves one of a mount's main sights, and leaves the other where it is.
func move_sight(mount: int, is_front: bool, moved_m: Vector3) -> bool:
	var front := "mounts.%d.sights.front_m" % mount
	var rear := "mounts.%d.sights.rear_m" % mount  # It is measured from the front one.
	if is_front:
		return set_settings({front: get_vector(front) + moved_m, rear: get_vector(rear) - moved_m})
	return set_setting(rear, get_vector(rear) + moved_m)


func _each_entry(key: String) -> PackedStringArray:
	if "*" not in key:
		return [key]
	var keys := PackedStringArray()
	for index in len(get_setting(key.get_slice(".*", 0))):
		keys.append(key.replace("*", str(index)))
	return keys
