extends Control
## The crosshair or the scope, the ammunition, and the keys.

const KEYS := (
	"Click to play, Esc to leave    WASD walk    Shift sprint    Mouse fire and aim    "
	+ "R reload    Q E lean    Tab weapon    V view    F inspect"
)

@export var player: Player


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var result := player.shooter.result
	var middle := size / 2.0
	if player.shooter.is_scoped():
		_draw_scope(middle)
	elif result.zoom.fov_deg > 0.0 and not (player.shooter.first_person and result.gun.ads_alpha > 0.5):
		var half_view := deg_to_rad(get_viewport().get_camera_3d().fov) / 2.0
		var gap := 4.0 + middle.y * tan(deg_to_rad(result.gun.cone_deg)) / tan(half_view)
		for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
			draw_line(middle + way * gap, middle + way * (gap + 8.0), Color.WHITE, 2.0)
	var weapon := player.shooter.weapons[maxi(result.gun.weapon, 0)]
	_write(Vector2(16.0, 28.0), KEYS, 15)
	_write(Vector2(16.0, size.y - 20.0), "%s   %d" % [weapon.get("name"), result.gun.ammo], 26)


func _draw_scope(middle: Vector2) -> void:
	var radius := middle.y * 0.9
	draw_arc(middle, radius + size.x / 2.0, 0.0, TAU, 96, Color.BLACK, size.x)
	for way: Vector2 in [Vector2.RIGHT, Vector2.DOWN]:
		draw_line(middle - way * radius, middle + way * radius, Color.BLACK)


func _write(at: Vector2, text: String, font_size: int) -> void:
	var font := get_theme_default_font()
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, 5, Color.BLACK)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
