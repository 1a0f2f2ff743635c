// Merges a separate gun into the character's model.
#include "cli/character/attachment.h"

#include "cli/base/terminal.h"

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
