// Upgrading: gives a rig file that aims only a ray, as release 0.1.0's do, the whole body and the solid gun that set-up
// finds. The file's values stay, and what is added is fitted to them.
#ifndef BORESIGHT_UPGRADE_H
#define BORESIGHT_UPGRADE_H

#include "setup.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_UPGRADE_CHANGES = 24,
};

/// Both texts last for ever.
typedef struct bore_upgrade_change {
    const char *key;  ///< The setting or group, such as "hips" or "solids".
    const char *what; ///< A few words on what it now holds or does.
    bool is_of_mount; ///< Otherwise it is the rig's, which all mounts share.
} bore_upgrade_change;

typedef struct bore_upgrade_report {
    int32_t change_count; ///< 0 where all was up to date.
    bore_upgrade_change changes[BORE_MAX_UPGRADE_CHANGES];
} bore_upgrade_report;

/// Whether the mount at that index, or the rig, has none of the settings that bore_setup_upgrade adds. One that has
/// some is taken to lack the rest on purpose. False for an index that isn't there.
BORE_API bool bore_setup_can_upgrade(const bore_rig_file *file, int32_t mount);

/// Upgrades the mount at that index, and the rig with the first one. `character` has the clip that the mount is held
/// in, unless its stance poses the arms. `gun_file` is a separate gun's model; with NULL, its solids are guessed from
/// the mount's `gun`. It and `report` may be NULL.
///
/// Fails where the file was made for another character or gun, or the clip hides the gun, and then changes no setting.
/// The mount may gain a stance, so release `file` afterward.
BORE_API bool bore_setup_upgrade(bore_rig_file *file, int32_t mount, const bore_setup_input *character,
                                 const bore_setup_input *gun_file, bore_upgrade_report *report, bore_error *error);

#ifdef __cplusplus
}
#endif

#endif
