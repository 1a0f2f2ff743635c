// Checks a rig in three steps: sweep it, look at its meshes, then say what those found.
#include "authoring/check/check.h"

#include "authoring/check/seen/look.h"
#include "base/memory.h"
#include "runtime/anim/clip_fit.h"

#include <math.h>

bore_check_input bore_default_check_input(void) {
    return (bore_check_input){.gun_joint = BORE_NO_JOINT};
}

static bool check_input(const bore_check_input *input, bore_error *error) {
    if (!input || !input->skeleton || !input->rig || !input->mount) {
        return bore_fail(error, BORE_INVALID, "A check needs a skeleton, a rig and a mount.");
    }
    if (input->character && input->character->skeleton != input->skeleton) {
        return bore_fail(error, BORE_INVALID, "character must have the skeleton that is checked.");
    }
    if (input->gun_file && !input->gun_file->skeleton) {
        return bore_fail(error, BORE_INVALID, "gun_file needs a skeleton.");
    }
    if (input->gun_joint < BORE_NO_JOINT || input->gun_joint >= bore_skeleton_joint_count(input->skeleton)) {
        return bore_fail(error, BORE_INVALID, "gun_joint must be a joint of the skeleton, or BORE_NO_JOINT.");
    }
    if (!bore_clip_check_fit(input->clip, bore_skeleton_joint_count(input->skeleton), error)) {
        return false;
    }
    return isfinite(input->preview_time_s) || bore_fail(error, BORE_INVALID, "preview_time_s must be finite.");
}

bore_check *bore_check_create(const bore_check_input *input, bore_error *error) {
    bore_check *check = check_input(input, error) ? bore_allocate(&input->allocator, 1, sizeof *check, error) : NULL;
    if (!check) {
        return NULL;
    }
    check->allocator = input->allocator;
    check->preview_time_s = input->preview_time_s;
    bore_format(check->misfit, sizeof check->misfit, "%s", input->misfit ? input->misfit : "");
    if (!bore_check_run_sweeps(check, input, error) || !bore_check_look(&check->seen, &check->report, input, error)) {
        bore_check_destroy(check);
        return NULL;
    }
    bore_check_list_findings(check);
    return check;
}

void bore_check_destroy(bore_check *check) {
    if (check) {
        bore_release(&check->allocator, check);
    }
}

const bore_check_report *bore_check_summary(const bore_check *check) {
    return &check->report;
}

const bore_check_cell *bore_check_cell_at(const bore_check *check, int32_t sweep, int32_t yaw_deg, int32_t pitch_deg) {
    bool exists = sweep >= 0 && sweep < check->report.sweep_count && yaw_deg >= -180 && yaw_deg <= 180 &&
                  pitch_deg >= -90 && pitch_deg <= 90;
    return exists ? &check->cells[sweep][nearest_row(pitch_deg)][nearest_column(yaw_deg)] : NULL;
}
