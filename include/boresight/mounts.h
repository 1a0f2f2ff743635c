// Gives each weapon one of a rig file's mounts. Outfitting (outfit.h) does this too; alone, it needs no set-up.
#ifndef BORESIGHT_MOUNTS_H
#define BORESIGHT_MOUNTS_H

#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_AUTOMATIC = -1, ///< In place of an index: the library chooses.
};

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

#ifdef __cplusplus
}
#endif

#endif
