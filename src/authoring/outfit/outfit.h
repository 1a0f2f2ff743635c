// An outfit as it is kept, and the steps that make it.
#ifndef BORE_OUTFIT_OUTFIT_H
#define BORE_OUTFIT_OUTFIT_H

#include "boresight/outfit.h"

/// What is kept for one weapon.
typedef struct bore_outfit_entry {
    bore_outfit_hold hold;
    bore_weapon_def weapon;
    int32_t preview;   ///< The index of the clip that set-up looks at, or BORE_REST_POSE.
    bore_setup *setup; ///< The presets for the character's own gun,
    bore_preset *held; ///< or one for each reading of a separate gun, in the first entry that has that gun.
} bore_outfit_entry;

struct bore_outfit {
    bore_allocator allocator;
    bore_rig_file file;
    bore_error misfit;
    bore_shooter *shooter;
    int32_t clip_count;
    bore_clip **joined_clips; ///< For each of the character's, NULL unless it has a partner.
    int32_t entry_count;
    bore_outfit_entry entries[];
};

/// An outfit in the making.
typedef struct bore_outfitter {
    const bore_outfit_def *def;
    bore_outfit *outfit;
    bore_setup_input character; ///< With no clip or muzzle.
    const char **clip_names;
} bore_outfitter;

bool bore_outfit_check_def(const bore_outfit_def *def, bore_error *error);

/// The first weapon that has the same separate gun as this one, or -1.
int32_t bore_outfit_first_with_gun(const bore_outfit_def *def, int32_t weapon);

/// Puts a name, if there is one, before the error's message. Returns false.
bool bore_outfit_blame(const char *name, bore_error *error);

/// What a weapon asks of a rig file by its name and gun alone.
bore_mount_request bore_outfit_request(const bore_outfit_def *def, int32_t weapon);

/// Before set-up, or after a rig file's mounts are taken: chooses each weapon's clip, the part that it plays, and the
/// clip for set-up to look at.
void bore_outfit_choose_clips(const bore_outfitter *work);

/// For a separate gun, by its first weapon, that the chosen clip turned out not to hold. A clip that was asked for
/// stays.
void bore_outfit_drop_clip(const bore_outfitter *work, int32_t gun);

/// NULL for the rest pose.
const bore_clip *bore_outfit_preview(const bore_outfitter *work, const bore_outfit_entry *entry);

/// Runs set-up for each weapon, and fills in the outfit's rig file and each hold's mount.
bool bore_outfit_propose_mounts(const bore_outfitter *work, bore_error *error);

/// With the mounts chosen: empties a weapon's slots whose clips would leave no gun to aim, or that have nothing to
/// show.
bool bore_outfit_prune_slots(const bore_outfitter *work, int32_t weapon, bore_error *error);

#endif
