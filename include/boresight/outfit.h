// Outfitting: one call turns a character, its clips, some weapons and their guns into a ready shooter. It is built from
// set-up (setup.h), holding.h, mounts.h and bore_shooter_create, each of which also works alone.
#ifndef BORESIGHT_OUTFIT_H
#define BORESIGHT_OUTFIT_H

#include "holding.h"
#include "mounts.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One weapon to carry. Only `weapon` is needed, and `gun` where the character has none of its own.
typedef struct bore_outfit_weapon {
    const bore_weapon_def *weapon; ///< NULL for one that is only aimed, which needs `without_shooter`.
    /// A separate gun's skeleton and meshes, or NULL. Weapons that give the same pointer share a gun and a mount.
    const bore_setup_input *gun;
    const char *gun_name;   ///< Optional, for messages.
    bore_attach_def attach; ///< Hints on reading that gun. A rig file's mount has no use for them.
    /// The index of a clip to hold it in, or BORE_REST_POSE; by default, the one that a rig file's mount was made
    /// for (see bore_match_clips), or else the weapon's idle. A clip such as a jog is taken for locomotion.
    int32_t clip;
    int32_t muzzle; ///< The joint of the character's own gun; by default, it is found.
    int32_t preset; ///< An index into set-up's presets, or the rig file's mounts; by default, the one named for it.
} bore_outfit_weapon;

/// Everything is read during the call alone, except the clips, which must outlive the outfit.
typedef struct bore_outfit_def {
    /// Its warnings and allocator serve the whole call. Its `clip` and `muzzle` are ignored: each weapon has its own.
    bore_setup_input character;
    const char *character_name; ///< Optional, for messages.
    int32_t clip_count;
    const bore_clip *const *clips;
    int32_t weapon_count;
    bore_outfit_weapon weapons[BORE_MAX_WEAPONS];
    const bore_rig_file *rig_file; ///< A saved one, to use in place of set-up; or NULL.
    const char *rig_file_name;     ///< Optional, for messages.
    bore_camera_def camera;        ///< As in bore_shooter_def, like the next two.
    float swap_fade_s;
    int32_t max_width;
    bool without_shooter; ///< Stop at the rig file, for a host that only aims, or edits the file first.
} bore_outfit_def;

/// How the character holds one weapon.
typedef struct bore_outfit_hold {
    const bore_weapon_def *weapon; ///< With its clip slots as the shooter gets them; NULL where none was given.
    int32_t mount;                 ///< An index into the mounts of bore_outfit_rig_file.
    int32_t gun;                   ///< The first weapon that was given the same separate gun, or -1 for none.
    /// Make a separate gun a child of this joint, with `attach_local` as its transform. BORE_NO_JOINT where the mount
    /// is for the character's own gun.
    int32_t attach_joint;
    bore_transform attach_local;
    int32_t clip;         ///< The index of its idle clip, or of the locomotion that was asked for; or BORE_REST_POSE.
    bool is_locomotion;   ///< The host plays that clip, and sets the shooter's `has_locomotion`.
    bool is_mounts_clip;  ///< The rig file chose it.
    bool stance_has_arms; ///< The mount's stance poses the arms, whatever the clip does.
    int32_t preset;       ///< Which of set-up's presets it took; with a rig file, `mount`.
    int32_t preset_count; ///< Of bore_outfit_preset; 0 with a rig file.
} bore_outfit_hold;

/// Immutable, so any number of characters and threads may share it. What its getters return lasts as long as it does.
typedef struct bore_outfit bore_outfit;

/// Fills in every entry of `weapons` too, so raise the count and set only the fields that matter.
BORE_API bore_outfit_def bore_default_outfit_def(void);

BORE_API bore_outfit *bore_outfit_create(const bore_outfit_def *def, bore_error *error);
BORE_API void bore_outfit_destroy(bore_outfit *outfit);

/// The outfit owns it. NULL with `without_shooter`.
BORE_API const bore_shooter *bore_outfit_shooter(const bore_outfit *outfit);

/// NULL past the last weapon.
BORE_API const bore_outfit_hold *bore_outfit_weapon_hold(const bore_outfit *outfit, int32_t weapon);

/// The separate gun to draw after an update, as a hold's `gun`; hide the others. -1 for none.
BORE_API int32_t bore_outfit_gun_in_hand(const bore_outfit *outfit, const bore_shooter_result *result);

/// The rig and mounts in use. Save it with bore_rig_file_write, and give it as `rig_file` to skip set-up next time.
/// To keep it longer than the outfit, use bore_rig_file_copy.
BORE_API const bore_rig_file *bore_outfit_rig_file(const bore_outfit *outfit);

/// Why the given rig file wasn't made for this character or its guns, or NULL. It may serve well enough all the same.
BORE_API const char *bore_outfit_misfit(const bore_outfit *outfit);

/// What set-up proposed for a weapon, best first, for an editor to offer. NULL past the last.
BORE_API const bore_preset *bore_outfit_preset(const bore_outfit *outfit, int32_t weapon, int32_t index);

#ifdef __cplusplus
}
#endif

#endif
