// Poses a character with each of its two weapons, and fades from one pose to the other.
#include "runtime/shooter/posing.h"

/// The last weapon, in a swap. A state suits any solver, so it borrows a copy of the next one's.
typedef struct outgoing {
    bore_transform *pose;
    bore_aim_state state;
    bore_aim_input aim;
    bore_aim_result result;
} outgoing;

/// Animates both weapons' poses. Uses two poses of `scratch`.
static void animate_swap(bore_posing *posing, outgoing *last, bore_transform *scratch) {
    int32_t weapon = posing->state->outgoing_clip.weapon;
    bore_start_lock(posing, last->pose, scratch);
    last->state = posing->state->aim;
    last->aim = posing->aim;
    last->aim.lock = posing->outgoing_lock;
    if (bore_solver_of(posing, weapon) && last->aim.lock > 0) {
        bore_show_idle_pose(posing, weapon, &last->state, last->pose, scratch);
    }
    bore_animate_for(posing, &posing->swap.outgoing, last->pose, &last->aim, scratch);
    bore_animate_own_pose(posing, scratch);
}

static void aim_swaps(bore_posing *const *posings, outgoing *lasts, int count, double dt_s) {
    bore_aim_job aims[2 * SWAPS_AT_ONCE] = {0};
    bore_made_job mades[2 * SWAPS_AT_ONCE] = {0};
    int jobs = 0;
    for (int i = 0; i < count; i++) {
        const bore_shooter_state *state = posings[i]->state;
        const bore_kit *kit = kit_of(posings[i]->shooter, state->outgoing_clip.weapon);
        outgoing *last = &lasts[i];
        if (kit) {
            aims[jobs] = (bore_aim_job){bore_solver_of(posings[i], state->outgoing_clip.weapon), &last->state,
                                        &last->aim, last->pose, &last->result};
            mades[jobs++] = (bore_made_job){kit->made,  &state->made.outgoing, posings[i]->layer_weight, &last->aim,
                                            last->pose, &last->result};
        }
    }
    for (int i = 0; i < count; i++) {
        if (posings[i]->solver) {
            aims[jobs] = aim_job_of(posings[i]);
            mades[jobs++] = bore_made_job_of(posings[i]);
        }
    }
    bore_aim_update_batch(aims, (size_t)jobs, dt_s);
    bore_made_layers_apply(mades, jobs);
}

static bool is_hidden(const bore_transform *joint) {
    return joint->scale.x == 0 || joint->scale.y == 0 || joint->scale.z == 0;
}

/// A model with several guns hides all but one by a scale of 0. Those joints change at once, so that no gun shrinks.
static void blend_in_outgoing(const bore_posing *posing, bore_transform *last_pose) {
    const bore_shooter *shooter = posing->shooter;
    for (int32_t i = 0; i < shooter->joint_count; i++) {
        if (is_hidden(&posing->pose[i]) || is_hidden(&last_pose[i])) {
            last_pose[i] = posing->pose[i];
        }
    }
    bore_pose_blend_with(shooter->kernels, posing->pose, last_pose,
                         lane_smoothstep(posing->state->outgoing_weight, 0, 1), shooter->joint_count);
}

void bore_pose_swaps(bore_posing *const *posings, int count, double dt_s, bore_transform *scratch) {
    bore_transform more_poses[SWAPS_AT_ONCE - 1][MOST_SWAP_JOINTS];
    outgoing lasts[SWAPS_AT_ONCE];
    for (int i = 0; i < count; i++) {
        lasts[i].pose = i == 0 ? scratch : more_poses[i - 1];
        animate_swap(posings[i], &lasts[i], scratch + posings[i]->shooter->joint_count);
    }
    aim_swaps(posings, lasts, count, dt_s);
    for (int i = 0; i < count; i++) {
        uint32_t *flags = &posings[i]->result->aim.flags;
        *flags = posings[i]->solver ? (*flags & ~(uint32_t)BORE_AIM_ON_TARGET) | BORE_AIM_SETTLING : *flags;
        if (posings[i]->layer_weight > 0) { // Otherwise the two are alike, and blending would only round them.
            blend_in_outgoing(posings[i], lasts[i].pose);
        }
    }
}
