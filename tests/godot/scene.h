// The mannequin in the stand-in engine, handed to the extension as the add-on's scripts hand a character over.
#ifndef TEST_GODOT_SCENE_H
#define TEST_GODOT_SCENE_H

#include "stand_in/script.h"

#include "outfit/models.h"
#include "support/judge.h"

#define FRAME_S (1.0 / 60)

typedef struct character {
    const bore_skeleton *source; ///< For the judge.
    variant *model, *skeleton, *pose;
} character;

/// In doubles, by the judge's arithmetic.
affine affine_of(bore_transform parts);
gd_transform to_godot(affine given);
void assert_same_transform(const gd_transform *actual, affine expected, double tolerance);

/// A BoresightModel of those joints and meshes.
variant *hand_over(const bore_setup_input *source);
void hand_over_clip(const variant *model, const bore_clip *clip);

/// With each joint as a bone of one Skeleton3D, at rest.
character new_character(const bore_setup_input *source, bool is_undone_by_godot);

/// What a Skeleton3D does after each frame.
void undo_modifiers(const character *who);

/// "weapon", "pattern" or "rig"; and the name of a built-in one, or NULL for the defaults.
variant *new_settings(const char *kind, const char *built_in);

/// Each of `weapon` and `gun` may hold null.
void add_weapon(const variant *outfit, variant *weapon, variant *gun);

/// The joints alone, which is all that a saved rig needs.
character new_unarmed(bool is_undone_by_godot);
variant *bare_rifle(void);

/// An outfit that aims the separate rifle, which set-up makes from the meshes.
variant *set_up_with_rifle(const character *who);

/// That outfit's rig for the unarmed mannequin, read from its text. Set-up runs only once for it.
variant *rifle_rig(void);

/// An outfit of that rig. It shoots, or else only aims.
variant *outfit_with_rifle(const character *who, bool shoots);

/// One without a character, for a built-in weapon.
variant *bodiless_outfit(const char *weapon);

/// The outfit's first mount, read back from the rig's text as a game would.
bore_muzzle_def muzzle_of(const variant *outfit);

#endif
