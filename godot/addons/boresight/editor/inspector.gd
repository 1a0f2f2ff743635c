@tool
extends EditorInspectorPlugin
## Gives each setting its help as a tooltip, and says why a file couldn't be read.

const Properties := preload("../resources/properties.gd")


## Godot takes a property's tooltip from its class's documentation, which has no place for these. So each gets a cover
## that has one, and that passes the mouse on. As the child of a plain node, it isn't laid out as part of the editor.
class Cover:
	extends Node2D

	var _area := Control.new()

	func _init(editor: EditorProperty, help: String) -> void:
		_area.mouse_filter = Control.MOUSE_FILTER_PASS
		_area.tooltip_text = help
		add_child(_area)
		editor.add_child(self, false, INTERNAL_MODE_FRONT)
		editor.resized.connect(_fit)
		_fit()

	func _fit() -> void:
		_area.size = (get_parent() as Control).size


func _can_handle(object: Object) -> bool:
	return object is BoresightSettings


func _parse_begin(object: Object) -> void:
	var settings := object as BoresightSettings
	var notice := Label.new()
	notice.text = "\n".join(settings.warnings) if settings.is_readable() else settings.error
	notice.visible = not notice.text.is_empty()
	notice.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	notice.add_theme_color_override(&"font_color", EditorInterface.get_editor_theme().get_color(&"warning_color", &"Editor"))
	add_custom_control(notice)
	_add_help.call_deferred(weakref(notice), settings)


func _add_help(notice: WeakRef, settings: BoresightSettings) -> void:
	var inspector: Node = notice.get_ref()
	while inspector and inspector is not EditorInspector:
		inspector = inspector.get_parent()
	if not inspector:
		return
	for editor: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		var row := Properties.row_of(settings.get_kind(), editor.get_edited_property())
		if editor.get_edited_object() == settings and row:
			Cover.new(editor, Properties.help_of(row))
