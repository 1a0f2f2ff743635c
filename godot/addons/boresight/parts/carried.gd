@tool
extends RefCounted
## One weapon, and how to carry it.

const Survey := preload("../model/survey.gd")

var weapon: BoresightWeapon
var gun: Node3D
var hints: BoresightAttachDef
var preset: int = Boresight.AUTOMATIC
var clip: int = Boresight.AUTOMATIC
## Set-up puts the gun in the hands. Otherwise it is a part of the character.
var is_separate := false
## Null unless it is separate.
var survey: Survey
