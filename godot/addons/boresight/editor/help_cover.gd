@tool
extends Node2D
## Gives a setting in the inspector its help as a tooltip.
##
## Godot takes a property's tooltip from its class's documentation, which has no place for these. So the label gets a
## cover that has one, and that passes the mouse on. Under a Node2D, the cover isn't laid out as part of the editor.

## Where the label is: the left part of the first row.
const LABEL_SHARE := 0.4
const LABEL_LINES := 1.4

var _area := Control.new()


func _init(help: String) -> void:
	_area.mouse_filter = Control.MOUSE_FILTER_PASS
	_area.tooltip_text = help
	add_child(_area)


func _ready() -> void:
	(get_parent() as Control).resized.connect(_fit)
	_fit()


func _fit() -> void:
	var editor := get_parent() as Control
	var line_height := editor.get_theme_default_font().get_height(editor.get_theme_default_font_size())
	_area.size = Vector2(editor.size.x * LABEL_SHARE, minf(editor.size.y, line_height * LABEL_LINES))
