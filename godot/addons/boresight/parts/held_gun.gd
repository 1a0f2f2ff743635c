@tool
extends RefCounted
## One weapon's gun in the scene. A separate one follows the hand, wherever it is in the tree.

const Borrowed := preload("borrowed.gd")
const Kit := preload("kit.gd")
const Shown := preload("shown.gd")
const Survey := preload("../model/survey.gd")


## A joint, as a bone or a node.
class Anchor:
	var _holder: Node3D
	var _skeleton: Skeleton3D
	var _bone: int
	var _attachment: BoneAttachment3D

	func _init(survey: Survey, joint: int) -> void:
		_holder = survey.holders[joint] if joint >= 0 else survey.root
		_bone = survey.bones[joint] if joint >= 0 else -1
		_skeleton = _holder as Skeleton3D if _bone >= 0 else null
		_attachment = attachment_above(_holder)

	static func attachment_above(node: Node) -> BoneAttachment3D:
		while node and node is not BoneAttachment3D:
			node = node.get_parent()
		return node

	## While the skeleton shows its modified pose.
	func locate() -> Transform3D:
		if not Shown.is_usable(_holder):
			return Transform3D.IDENTITY
		if is_instance_valid(_attachment):
			_attachment.on_skeleton_update()  # It may hear of the new pose later than this does.
		var shown := Shown.transform_of(_holder)
		return shown * _skeleton.get_bone_global_pose(_bone) if _skeleton else shown


var node: Node3D
var is_separate: bool
## In the hand's coordinates, for a viewmodel that draws its gun at another size.
var resize := Transform3D.IDENTITY

var _hand: Anchor
var _muzzle_anchor: Anchor
var _in_hand: Transform3D
var _muzzle: Transform3D
var _muzzle_joint_shown: Transform3D
var _attachment: BoneAttachment3D
var _borrowed := Borrowed.new()
var _is_taken := false
## What [method show] last asked for, or null. Between its changes the game may hide the gun itself.
var _was_shown: Variant = null


func _init(gun: Node3D, survey: Survey, kit: Kit, weapon: int) -> void:
	var hold := kit.holds[weapon]
	node = gun
	is_separate = hold.gun >= 0
	_in_hand = hold.attach_local
	_muzzle = kit.muzzles_on_joints[weapon]
	_muzzle_anchor = Anchor.new(survey, kit.muzzle_joints[weapon])
	if is_separate and hold.attach_joint != kit.muzzle_joints[weapon]:
		_hand = Anchor.new(survey, hold.attach_joint)
	_attachment = Anchor.attachment_above(gun.get_parent()) if gun else null


## Call it once the skeleton is posed.
func follow() -> void:
	_muzzle_joint_shown = _muzzle_anchor.locate() * resize
	if not is_separate or not Shown.is_usable(node):
		return
	if not _is_taken:
		_take()
	if _attachment and is_instance_valid(_attachment):
		_attachment.on_skeleton_update()
	Shown.place(node, (_hand.locate() * resize if _hand else _muzzle_joint_shown) * _in_hand)


func show(is_shown: bool) -> void:
	if is_instance_valid(node) and not is_same(is_shown, _was_shown):
		_borrowed.change(node, &"visible", is_shown)
	_was_shown = is_shown


## Hides a separate gun along with its character.
func conceal(is_concealed: bool) -> void:
	if is_separate and (is_concealed or _was_shown != null):
		show(not is_concealed)


## Leaves the gun as the scene had it. In a game it stays where it was last held, to fall from there.
func let_go() -> void:
	_borrowed.give_all_back()
	_is_taken = false
	_was_shown = null


## For good.
func drop() -> void:
	let_go()
	node = null


## In the world, facing along -Z. Its scale is that of the muzzle's joint.
func get_muzzle() -> Transform3D:
	return _muzzle_joint_shown * _muzzle


## A collider in the hands would push the character's own body along.
func _take() -> void:
	_is_taken = true
	_borrowed.note(node, &"physics_interpolation_mode")
	if Engine.is_editor_hint():
		_borrowed.note(node, &"transform")
		return
	for part: Node in [node] + node.find_children("*", "PhysicsBody3D", true, false):
		if part is PhysicsBody3D:
			_borrowed.change(part, &"collision_layer", 0)
			_borrowed.change(part, &"collision_mask", 0)
		if part is RigidBody3D:
			_borrowed.change(part, &"freeze", true)
