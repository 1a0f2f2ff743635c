@tool
extends RefCounted
## What the scene had for each property that a node has taken over, so that it can be given back.

var _own: Dictionary[int, Dictionary] = {}


## Keeps the property's present value, unless it has one already.
func note(node: Node, property: StringName) -> void:
	var kept: Dictionary = _own.get_or_add(node.get_instance_id(), {})
	if not kept.has(property):
		kept[property] = node.get(property)


func change(node: Node, property: StringName, value: Variant) -> void:
	note(node, property)
	node.set(property, value)


func has(node: Node, property: StringName) -> bool:
	return property in _own.get(node.get_instance_id(), {})


func give_back(node: Node, property: StringName) -> void:
	if has(node, property):
		node.set(property, _own[node.get_instance_id()][property])
		_own[node.get_instance_id()].erase(property)


func give_all_back() -> void:
	for id in _own:
		var node := instance_from_id(id)
		for property: StringName in _own[id] if node else {}:
			node.set(property, _own[id][property])
	_own.clear()
