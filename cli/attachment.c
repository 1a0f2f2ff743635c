// Puts a separate gun in a character's hands.
#include "cli/attachment.h"

#include "cli/overrides.h"
#include "cli/terminal.h"

#include <string.h>

static bool set_in_attach(void *settings, const char *key, const char *value, bore_error *error) {
    return bore_attach_set(settings, key + strlen(ATTACH_PREFIX), value, error);
}

bool attachment_hold(bore_preset *preset, const character *actor, const bore_model *gun, const text_list *settings,
                     bore_error *error) {
    bore_attach_def attach = bore_default_attach_def();
    if (!overrides_apply_with(set_in_attach, &attach, settings, error)) {
        return false;
    }
    bore_setup_input file = bore_model_setup_input(gun);
    file.warnings = terminal_warnings();
    bore_gun_model found;
    if (!bore_setup_find_gun(&found, &file, &attach, error)) {
        return fail_within(error, "%s: ", actor->gun_source);
    }
    bore_setup_input input = character_setup_input(actor);
    input.clip = bore_setup_clip_aims(&input) ? input.clip : NULL;
    input.warnings = terminal_warnings();
    return bore_setup_hold_gun(preset, &input, &found, &attach, error) || fail_within(error, "%s: ", actor->path);
}

bool attachment_merge(character *actor, const bore_model *gun, const bore_mount_def *mount, bore_error *error) {
    const bore_attachment_def *place = &mount->attachment;
    if (!gun) {
        if (place->joint.name[0]) {
            print_problem("warning: the mount is for a separate gun, which isn't shown. Give it with --attach GUN.");
        }
        return true;
    }
    if (!place->joint.name[0]) {
        return fail(error, BORE_INVALID,
                    "The mount has no attachment.joint for the gun. Name one, or make a rig file with "
                    "\"boresight setup --attach\".");
    }
    int32_t parent = bore_skeleton_find(actor->skeleton, place->joint.name, error);
    if (parent == BORE_NO_JOINT) {
        return fail_within(error, "attachment.joint: ");
    }
    bore_transform local = {place->translation, place->rotation, place->scale};
    bore_warnings warnings = terminal_warnings();
    if (!bore_model_check_attachable(gun, &warnings, error) ||
        !bore_model_attach(actor->model, gun, parent, local, "Gun", error)) {
        return fail_within(error, "--attach: ");
    }
    character_refresh(actor);
    actor->gun_node = (int32_t)actor->joint_count - 1;
    return true;
}

bool stance_poses_arms(const bore_skeleton *skeleton, const bore_rig_def *rig, const bore_mount_def *mount) {
    for (int32_t arm = 0; arm < rig->arm_count && mount->stance.joint_count > 0; arm++) {
        int32_t upper = bore_skeleton_find(skeleton, rig->arms[arm].upper.name, NULL);
        for (int32_t i = 0; i < mount->stance.joint_count; i++) {
            if (bore_skeleton_find(skeleton, mount->stance.joints[i].joint.name, NULL) == upper) {
                return true;
            }
        }
    }
    return false;
}
