// Gives each weapon one of a rig file's mounts, and that mount's clip. Outfitting (outfit.h) does this too; alone, it
// needs no set-up.
#ifndef BORESIGHT_MOUNTS_H
#define BORESIGHT_MOUNTS_H

#include "rig.h"
#include "weapon.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_AUTOMATIC = -1, ///< In place of an index: the library chooses.
    BORE_REST_POSE = -2, ///< In place of a clip's index: no clip.
};

/// Converts a rig that was made for another import of this character, whose joints have another unit: centimetres
/// under a scaled root, say, where these are in metres. It goes by `made_for`, and returns whether it changed `file`.
BORE_API bool bore_match_units(bore_rig_file *file, const bore_skeleton *skeleton);

/// One weapon that needs a mount.
typedef struct bore_mount_request {
    const char *weapon_name;  ///< Optional.
    const bore_skeleton *gun; ///< Of a separate gun's model, or NULL.
    int32_t gun_id;           ///< With `gun`: weapons that give the same number share that gun, and so a mount.
    int32_t muzzle;           ///< Take the first mount whose muzzle is on this joint. Default automatic.
    int32_t mount;            ///< In: an index to keep, or by default automatic. Out: the index of its mount.
} bore_mount_request;

BORE_API bore_mount_request bore_default_mount_request(void);

/// A separate gun narrows the choice to the mounts for one, and then to those made for its node. Next the weapon's name
/// does (see bore_setup_mount_suits). With nothing to go by, the first mount serves, or any separate gun's. Of those
/// left, a weapon takes the first that no other has. `skeleton` is the character's.
BORE_API bool bore_match_mounts(const bore_rig_file *file, const bore_skeleton *skeleton, bore_mount_request *requests,
                                int32_t count, bore_error *error);

/// One weapon that has its mount, and needs a clip to be held in.
typedef struct bore_clip_request {
    bore_weapon_def *weapon; ///< Optional. Its idle slot is changed to play the clip.
    int32_t mount;           ///< An index into the rig file's mounts.
    /// In: BORE_AUTOMATIC, or a choice to keep. Out: an index or BORE_REST_POSE, where the mount decides it.
    int32_t clip;
} bore_clip_request;

/// Holds each weapon in the clip that its mount was made for, and warns of one that isn't among the character's
/// `names`. A weapon keeps an idle that it names itself, one that doesn't aim under a made stance, and one of its own
/// where it shares another weapon's mount. `warnings` may be NULL.
BORE_API void bore_match_clips(const bore_rig_file *file, const char *const *names, int32_t name_count,
                               bore_clip_request *requests, int32_t count, const bore_warnings *warnings);

/// Sets a mount's `clip` to one of the character's, or to BORE_REST_POSE. Set-up does so too, but sees one clip alone,
/// and so can't tell it from another of the same name.
BORE_API void bore_mount_record_clip(bore_mount_def *mount, const char *const *names, int32_t count, int32_t clip);

#ifdef __cplusplus
}
#endif

#endif
