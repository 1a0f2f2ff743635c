// Chooses the solver for a pose, gives its aim lock something to keep, and fades from one solver to the next in a swap.
#include "runtime/shooter/shooter.h"

#include "runtime/aim/intent/lock_reference.h"
#include "runtime/shooter/made/key_poses.h"
#include "runtime/shooter/swap.h"

#include <string.h>

static const bore_aim *solver_of(const bore_shooter_job *job, int32_t weapon) {
    const bore_kit *kit = kit_of(job->shooter, weapon);
    if (!kit) {
        return NULL;
    }
    return job->state->distant_progress < 1 ? kit->aim : kit->distant_aim;
}

/// The lock lets through a clip's motion away from the muzzle that it last saw unlocked. That must be the idle pose's,
/// and not, say, the lowered first frame of an equip. So the solver is first shown the idle pose, with no time passing.
static void show_idle_pose(const bore_shooter_job *job, int32_t weapon, bore_aim_state *state,
                           const bore_aim_input *aim, bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_fade idle = {weapon, BORE_SLOT_IDLE, 0, 1};
    const bore_states_result *animation = &job->result->animation;
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        idle.time_s = fade->slot == idle.slot && fade->weapon == idle.weapon ? fade->time_s : idle.time_s;
    }
    memcpy(scratch, job->pose, (size_t)shooter->joint_count * sizeof *scratch);
    bore_animate(job, &idle, 1, scratch, scratch + shooter->joint_count);
    bore_aim_input unlocked = *aim;
    unlocked.target = bore_target_in_pose(job, aim->target, scratch);
    unlocked.lock = 0;
    unlocked.motion.shots = 0;
    unlocked.motion.landing_speed_mps = 0;
    bore_aim_show_unlocked(solver_of(job, weapon), state, &unlocked, scratch);
}

/// A state suits any solver, so the last weapon borrows a copy of the next one's.
static void pose_outgoing(const bore_shooter_job *job, const bore_clip_set *clips, bore_aim_input aim, double dt_s,
                          bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    int32_t weapon = job->state->outgoing_clip.weapon;
    const bore_kit *kit = kit_of(shooter, weapon);
    bore_aim_state borrowed = job->state->aim;
    aim.lock = bore_lock_for(job, clips->at, clips->count);
    if (kit && aim.lock > 0) {
        show_idle_pose(job, weapon, &borrowed, &aim, scratch);
    }
    memcpy(scratch, job->pose, (size_t)shooter->joint_count * sizeof *scratch);
    bore_animate(job, clips->at, clips->count, scratch, scratch + shooter->joint_count);
    if (kit) {
        aim.target = bore_target_in_pose(job, aim.target, scratch);
        bore_aim_result result = bore_aim_update(solver_of(job, weapon), &borrowed, &aim, dt_s, scratch);
        bore_made_layer_apply(
            &(bore_made_job){kit->made, &job->state->made.outgoing, job->input->layer_weight, &aim, scratch, &result});
    }
}

static bool is_hidden(const bore_transform *joint) {
    return joint->scale.x == 0 || joint->scale.y == 0 || joint->scale.z == 0;
}

/// A model with several guns hides all but one by a scale of 0. Those joints change at once, so that no gun shrinks.
static void blend_in_outgoing(const bore_shooter_job *job, bore_transform *outgoing) {
    for (int32_t i = 0; i < job->shooter->joint_count; i++) {
        if (is_hidden(&job->pose[i]) || is_hidden(&outgoing[i])) {
            outgoing[i] = job->pose[i];
        }
    }
    bore_pose_blend_with(job->shooter->kernels, job->pose, outgoing, lane_smoothstep(job->state->outgoing_weight, 0, 1),
                         job->shooter->joint_count);
}

bore_made_job bore_made_job_of(const bore_shooter_job *job, const bore_aim_input *aim) {
    const bore_shooter_state *state = job->state;
    const bore_made_layer *layer = state->made.showing ? kit_of(job->shooter, state->posed_clip.weapon)->made : NULL;
    return (bore_made_job){layer, &state->made.shown, job->input->layer_weight, aim, job->pose, &job->result->aim};
}

void bore_finish_swap(const bore_shooter_job *job, const bore_aim *solver, const bore_aim_input *aim, double dt_s,
                      bore_transform *outgoing) {
    if (solver) {
        job->result->aim = bore_aim_update(solver, &job->state->aim, aim, dt_s, job->pose);
        bore_made_job made = bore_made_job_of(job, aim);
        bore_made_layer_apply(&made);
        job->result->aim.flags = (job->result->aim.flags & ~(uint32_t)BORE_AIM_ON_TARGET) | BORE_AIM_SETTLING;
    }
    if (job->input->layer_weight > 0) { // Otherwise the two are alike, and blending would only round them.
        blend_in_outgoing(job, outgoing);
    }
}

const bore_aim *bore_prepare_pose(const bore_shooter_job *job, bore_aim_input *aim, double dt_s,
                                  bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_shooter_state *state = job->state;
    bore_swap swap;
    bore_follow_distance(job, (float)dt_s, aim);
    bore_follow_swap(job, dt_s, &swap);
    aim->lock = bore_lock_for(job, swap.posed.at, swap.posed.count);
    // A lock that the game alone raises is for a clip of its own, and keeps the last update as usual.
    // Under locomotion that tilts the body, the idle pose moves with every stride, and that is no motion of the clip's.
    bool idle_moves = job->input->has_locomotion && shooter->follows_tilt && job->input->lock == 0;
    bool locks = aim->lock > job->input->lock && (swap.is_new || state->lock == 0 || idle_moves);
    const bore_aim *solver = solver_of(job, state->posed_clip.weapon);
    state->lock = aim->lock;
    state->started |= dt_s > 0; // Until time passes, the gun has drawn no weapon to fade from.
    job->result->posed_weapon = state->posed_clip.weapon;
    job->result->let_go =
        state->made.showing ? bore_hand_weight(&state->made.shown) * lane_saturate(job->input->layer_weight) : 0;
    if (!job->pose || shooter->joint_count == 0) {
        return NULL;
    }
    if (solver && locks) {
        show_idle_pose(job, state->posed_clip.weapon, &state->aim, aim, scratch);
    }
    if (state->outgoing_weight != 0) {
        pose_outgoing(job, &swap.outgoing, *aim, dt_s, scratch);
    }
    bore_animate(job, swap.posed.at, swap.posed.count, job->pose, scratch + shooter->joint_count);
    job->result->target = aim->target = bore_target_in_pose(job, aim->target, job->pose);
    return solver;
}
