@tool
extends EditorInspectorPlugin
## Gives each setting its help as a tooltip, and says why a file couldn't be read.

const HelpCover := preload("help_cover.gd")
const Properties := preload("../resources/properties.gd")


## Connect it to [signal SceneTree.node_added]: the editors in a folded group join the tree only as it is opened.
func on_node_added(node: Node) -> void:
	if node is EditorProperty and not node.is_node_ready():
		_add_help.call_deferred(weakref(node))


func _add_help(added: WeakRef) -> void:
	var editor: EditorProperty = added.get_ref()
	var settings := editor.get_edited_object() as BoresightSettings if editor else null
	var row := Properties.row_of(settings.get_kind(), editor.get_edited_property()) if settings else {}
	if row:
		editor.add_child(HelpCover.new(Properties.help_of(row)), false, Node.INTERNAL_MODE_BACK)


func _can_handle(object: Object) -> bool:
	return object is BoresightSettings


func _parse_begin(object: Object) -> void:
	var settings := object as BoresightSettings
	var notice := "\n".join(settings.warnings) if settings.is_readable() else settings.error
	if notice:
		var label := Label.new()
		label.text = notice
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.modulate = EditorInterface.get_editor_theme().get_color(&"warning_color", &"Editor")
		add_custom_control(label)
