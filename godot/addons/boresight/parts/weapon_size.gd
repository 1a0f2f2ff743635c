@tool
extends RefCounted
## Draws a viewmodel's gun at its weapon's [code]viewmodel_scale[/code], about the hand that holds it.

const HeldGun := preload("held_gun.gd")
const Kit := preload("kit.gd")
const Survey := preload("../model/survey.gd")

var _scale := 1.0
var _hand: int = Boresight.NO_JOINT
## The top joint of the character's own gun.
var _gun: int = Boresight.NO_JOINT
var _muzzle: int


func _init(kit: Kit, survey: Survey, weapon: int, scale: float) -> void:
	if not kit.is_viewmodel or scale == 1.0:
		return
	_muzzle = kit.muzzle_joints[weapon]
	var hands := kit.get_hands()
	var arms: Array[int] = []
	for hand: int in hands:
		arms.append_array(_chain_above(survey, hand))
	for joint in _chain_above(survey, _muzzle):
		_hand = joint if joint in hands and _hand == Boresight.NO_JOINT else _hand
		_gun = joint if joint not in arms else _gun
	_hand = hands.front() if _hand == Boresight.NO_JOINT and hands else _hand
	var can_scale := _gun != Boresight.NO_JOINT or kit.holds[weapon].gun >= 0
	_scale = scale if can_scale and _hand != Boresight.NO_JOINT else 1.0


## After each update.
func apply(solver: BoresightShooterSolver, pose: BoresightPose, gun: HeldGun, influence: float) -> void:
	if _scale == 1.0:
		return
	var grip := pose.get_joint_to_model(_hand).origin
	var carrier := pose.get_joint_to_model(_muzzle if gun.is_separate else _gun)
	if carrier.basis.determinant() == 0.0:
		return
	var on_carrier := carrier.affine_inverse() * grip
	if not gun.is_separate:
		solver.scale_weapon(_gun, on_carrier, _scale, influence)
	elif solver.scale_weapon(Boresight.NO_JOINT, grip, _scale, influence):
		gun.resize = Transform3D(Basis.from_scale(Vector3.ONE * _scale), on_carrier * (1.0 - _scale))


## From the joint itself up to a root.
static func _chain_above(survey: Survey, joint: int) -> Array[int]:
	var chain: Array[int] = []
	while joint != Boresight.NO_JOINT:
		chain.append(joint)
		joint = survey.parents[joint]
	return chain
