@tool
extends StaticBody3D
## A solid box.

@export var size := Vector3.ONE
@export var colour := Color(0.62, 0.6, 0.56)


func _ready() -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var collider := CollisionShape3D.new()
	collider.shape = shape
	add_child(collider)

	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	var box := BoxMesh.new()
	box.size = size
	box.material = material
	var drawn := MeshInstance3D.new()
	drawn.mesh = box
	add_child(drawn)
