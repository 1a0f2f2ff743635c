// The built-in character: a skinned figure, 1.8 m tall and facing +Z, with a rifle, a shotgun, a pistol and a
// sniper rifle.
//
// At rest and in the first clip, "Aim", it holds the rifle, whose marks are "muzzle", "sight_front" and "sight_rear".
// The other guns' are "shotgun_muzzle" and so on. The first three have twelve clips each, from "Rifle|WeaponIdle" to
// "Pistol|WeaponFire", and the sniper an idle and a fire clip. A clip hides the other guns by a scale of 0.
#ifndef BORE_MANNEQUIN_H
#define BORE_MANNEQUIN_H

#include "boresight/base.h"

/// Generates it as a GLB file, the same bytes every time. Release them with free. NULL comes with an error.
void *bore_mannequin_glb(size_t *size, bore_error *error);

/// The same bytes, from a copy that the build made. Generating them sets up four guns, which takes a fifth of a second.
void *bore_mannequin_built_glb(size_t *size, bore_error *error);

/// The figure alone: at rest, with no gun and no clip.
void *bore_mannequin_unarmed_glb(size_t *size, bore_error *error);

/// The figure with no gun, and the clips "Stand-loop", "Walk-loop" and "Run-loop" for a game to play under its aim.
/// Godot's importer loops a clip that is named so.
void *bore_mannequin_walker_glb(size_t *size, bore_error *error);

/// The built-in guns, from 0. NULL past the last.
const char *bore_mannequin_gun_name(int32_t index);

/// One gun alone, in metres, along +Z with +Y up. Empty nodes mark "muzzle", "sight_front", "sight_rear" and "grip",
/// and on a long gun "foregrip" and "stock". The error for an unknown name lists those there are.
void *bore_mannequin_gun_glb(const char *name, size_t *size, bore_error *error);

#endif
