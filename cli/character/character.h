// A model ready to aim, with its clip, presets and weapons.
#ifndef BORE_CLI_CHARACTER_CHARACTER_H
#define BORE_CLI_CHARACTER_CHARACTER_H

#include "boresight/io.h"
#include "boresight/outfit.h"
#include "boresight/stance.h"
#include "boresight/upgrade.h"
#include "cli/character/aimer.h"

/// A weapon that a take may swap to.
typedef struct spare_weapon {
    bore_weapon_def weapon;
    int32_t mount; ///< Its index in the character's `file`.
    aimer held;
} spare_weapon;

/// What --upgrade did to one mount.
typedef struct mount_upgrade {
    bore_upgrade_report report;
    bore_error refusal; ///< Why it was left as it was; BORE_OK where it wasn't.
} mount_upgrade;

typedef struct character {
    const char *path;
    bore_model *model;
    const bore_skeleton *skeleton;
    size_t joint_count;

    int32_t clip_index;    ///< -1 for the rest pose.
    const bore_clip *clip; ///< NULL for the rest pose.
    bool clip_was_asked_for;
    bool clip_is_mounts;     ///< The rig file chose it.
    bool clip_is_locomotion; ///< It plays under the weapon's clips, and not as their idle.

    const char *rig_path; ///< NULL where the presets are automatic set-up's; otherwise they are this file's mounts.
    bore_rig_file file;   ///< What `setup -o` writes: the chosen preset, or the whole rig file, after --set.
    bore_error misfit;    ///< Why that file wasn't made for this character or gun; BORE_OK where it was.
    int32_t mount;        ///< The chosen preset's index in that file.
    int32_t preset_count, chosen_index;
    aimer *presets; ///< Best first.
    const aimer *chosen;
    mount_upgrade *upgrades; ///< With --upgrade, one for each mount of the file; otherwise NULL.

    const char *gun_source; ///< What --attach named, or NULL.
    int32_t gun_node;       ///< The new node that holds that gun, or BORE_NO_JOINT.
    bore_stance *stance;    ///< The chosen mount's.
    bool has_made_stance;   ///< The stance poses the arms, whatever the clip does.

    const char *weapon_source; ///< What --weapon named, or NULL.
    bore_weapon_def weapon;    ///< With a source: after --set. Every preset is compiled with its motion layers.
    int32_t spare_count;
    spare_weapon *spares; ///< Each --weapon after the first.
} character;

void character_free(character *loaded);

/// Finds the skeleton and clip again after the model has changed.
void character_refresh(character *loaded);

/// Starts an outfit's definition with the model and its clips. Release `def->clips` with free.
bool character_start_outfit(const character *loaded, bore_outfit_def *def, bore_error *error);

/// Room for `count` poses side by side. Release it with free.
bore_transform *character_allocate_poses(const character *loaded, size_t count, bore_error *error);

/// Fills `pose` from the rest pose and then the clip, which loops past its end.
void character_play_clip(const character *loaded, double time_s, bore_transform *pose);

/// The same, and then the stance.
void character_animate(const character *loaded, double time_s, bore_transform *pose);

/// The clip's length; 0 for the rest pose.
double character_clip_duration_s(const character *loaded);

/// The clip's name, or its "#index" where it has none. NULL for the rest pose. The text may lie in `room`.
const char *character_clip_name(const character *loaded, char room[BORE_NAME_SIZE]);

#endif
