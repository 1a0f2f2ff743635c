// Chooses the solver for a pose, gives its aim lock something to keep, and fades from one solver to the next in a swap.
#include "runtime/shooter/shooter.h"

#include "math/target.h"
#include "runtime/shooter/swap.h"

#include <string.h>

static const bore_aim *solver_of(const bore_shooter *shooter, int32_t weapon) {
    const bore_kit *kit = kit_of(shooter, weapon);
    return kit ? kit->aim : NULL;
}

/// The lock lets through a clip's motion away from the muzzle that it last saw unlocked. That must be the idle pose's,
/// and not, say, the lowered first frame of an equip. So the solver is first shown the idle pose, with no time passing.
static void show_idle_pose(const bore_shooter_job *job, const bore_aim *solver, const bore_aim_input *aim,
                           bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_fade idle = {job->state->posed_clip.weapon, BORE_SLOT_IDLE, 0, 1};
    const bore_states_result *animation = &job->result->animation;
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        idle.time_s = fade->slot == idle.slot && fade->weapon == idle.weapon ? fade->time_s : idle.time_s;
    }
    memcpy(scratch, job->pose, (size_t)shooter->joint_count * sizeof *scratch);
    bore_animate(shooter, &idle, 1, job->input, scratch, scratch + shooter->joint_count);
    bore_aim_input unlocked = *aim;
    unlocked.target = bore_target_in_pose(job, aim->target, scratch);
    unlocked.lock = 0;
    unlocked.motion.shots = 0;
    unlocked.motion.landing_speed_mps = 0;
    bore_aim_update(solver, &job->state->aim, &unlocked, 0, scratch);
}

static void pose_outgoing(const bore_shooter_job *job, const bore_clip_set *clips, bore_aim_input aim, double dt_s,
                          bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_shooter_state *state = job->state;
    memcpy(scratch, job->pose, (size_t)shooter->joint_count * sizeof *scratch);
    bore_animate(shooter, clips->at, clips->count, job->input, scratch, scratch + shooter->joint_count);
    const bore_aim *solver = solver_of(shooter, state->outgoing_clip.weapon);
    if (solver) {
        aim.target = bore_target_in_pose(job, aim.target, scratch);
        aim.lock = bore_lock_for(job, clips->at, clips->count);
        bore_aim_update(solver, &state->outgoing_aim, &aim, dt_s, scratch);
    }
}

void bore_finish_swap(const bore_shooter_job *job, const bore_aim *solver, const bore_aim_input *aim, double dt_s,
                      const bore_transform *outgoing) {
    if (solver) {
        job->result->aim = bore_aim_update(solver, &job->state->aim, aim, dt_s, job->pose);
        job->result->aim.flags = (job->result->aim.flags & ~(uint32_t)BORE_AIM_ON_TARGET) | BORE_AIM_SETTLING;
    }
    if (job->input->layer_weight > 0) { // Otherwise the two are alike, and blending would only round them.
        bore_pose_blend(job->pose, outgoing, job->state->outgoing_weight, job->shooter->joint_count);
    }
}

const bore_aim *bore_prepare_pose(const bore_shooter_job *job, bore_aim_input *aim, double dt_s,
                                  bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_shooter_state *state = job->state;
    bore_swap swap;
    bore_follow_swap(job, dt_s, &swap);
    aim->lock = bore_lock_for(job, swap.posed.at, swap.posed.count);
    // A lock that the game alone raises is for a clip of its own, and keeps the last update as usual.
    // Under locomotion that tilts the body, the idle pose moves with every stride, and that is no motion of the clip's.
    bool idle_moves = job->input->has_locomotion && shooter->follows_tilt && job->input->lock == 0;
    bool locks = aim->lock > job->input->lock && (swap.is_new || state->lock == 0 || idle_moves);
    const bore_aim *solver = solver_of(shooter, state->posed_clip.weapon);
    state->lock = aim->lock;
    state->started |= dt_s > 0; // Until time passes, the gun has drawn no weapon to fade from.
    job->result->posed_weapon = state->posed_clip.weapon;
    if (!job->pose || shooter->joint_count == 0) {
        return NULL;
    }
    if (solver && locks) {
        show_idle_pose(job, solver, aim, scratch);
    }
    if (state->outgoing_weight != 0) {
        pose_outgoing(job, &swap.outgoing, *aim, dt_s, scratch);
    }
    bore_animate(shooter, swap.posed.at, swap.posed.count, job->input, job->pose, scratch + shooter->joint_count);
    job->result->target = aim->target = bore_target_in_pose(job, aim->target, job->pose);
    return solver;
}
