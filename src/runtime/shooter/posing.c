// Chooses the solver for a pose, gives its aim lock something to keep, and fades from one solver to the next in a swap.
#include "runtime/shooter/shooter.h"

#include "math/vec3.h"

#include <string.h>

static const bore_aim *solver_of(const bore_shooter *shooter, int32_t weapon) {
    const bore_kit *kit = kit_of(shooter, weapon);
    return kit ? kit->aim : NULL;
}

/// Some of the clips that are showing, with weights that add up to 1.
typedef struct clip_set {
    int32_t count;
    bore_fade at[BORE_MAX_FADES];
    float share; ///< Their weight among all the clips.
} clip_set;

static clip_set clips_of_weapon(const bore_states_result *animation, int32_t weapon) {
    clip_set own = {0};
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        if (fade->weapon == weapon && fade->weight > 0) {
            own.at[own.count++] = *fade;
            own.share += fade->weight;
        }
    }
    for (int32_t i = 0; i < own.count; i++) {
        own.at[i].weight /= own.share;
    }
    return own;
}

/// Keeps the strongest of the last weapon's clips, to show once they have faded out.
static void remember_outgoing_clip(bore_shooter_state *state, const clip_set *outgoing) {
    for (int32_t i = 0, strongest = 0; i < outgoing->count; i++) {
        strongest = outgoing->at[i].weight > outgoing->at[strongest].weight ? i : strongest;
        state->outgoing_clip = outgoing->at[strongest];
    }
    state->outgoing_clip.weight = 1;
}

/// Returns whether the weapon to pose has changed. A second swap waits for the first one's fade, which it would cut
/// short.
static bool follow_swap(const bore_shooter_job *job, double dt_s) {
    bore_shooter_state *state = job->state;
    int32_t in_hand = job->result->gun.weapon;
    bool changes = !state->started || (in_hand != state->posed_weapon && state->outgoing_weight == 0);
    if (changes) {
        state->outgoing_weapon = state->posed_weapon;
        state->outgoing_aim = state->aim;
        state->outgoing_weight = state->started ? 1 : 0;
        state->outgoing_clip = (bore_fade){state->posed_weapon, BORE_SLOT_IDLE, 0, 1};
        state->posed_weapon = in_hand;
    }
    if (state->outgoing_weight == 0) {
        return changes;
    }
    double fade_s = job->shooter->swap_fade_s;
    float left = state->outgoing_weight * fade_s > dt_s ? (float)(state->outgoing_weight - dt_s / fade_s) : 0;
    clip_set outgoing = clips_of_weapon(&job->result->animation, state->outgoing_weapon);
    remember_outgoing_clip(state, &outgoing);
    state->outgoing_weight = in_hand == state->outgoing_weapon ? left : lane_clamp(outgoing.share, left, 1);
    return changes;
}

/// The lock lets through a clip's motion away from the muzzle that it last saw unlocked. That must be the idle pose's,
/// and not, say, the lowered first frame of an equip. So the solver is first shown the idle pose, with no time passing.
static void show_idle_pose(const bore_shooter_job *job, const bore_aim *solver, const bore_aim_input *aim,
                           bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_fade idle = {job->state->posed_weapon, BORE_SLOT_IDLE, 0, 1};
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

/// Poses the last weapon by its own clips and its own solver. A blend of two weapons' clips is a pose for neither: it
/// may, for one, have shrunk this weapon half away.
static void pose_outgoing(const bore_shooter_job *job, bore_aim_input aim, double dt_s, bore_transform *scratch) {
    const bore_shooter *shooter = job->shooter;
    bore_shooter_state *state = job->state;
    clip_set clips = clips_of_weapon(&job->result->animation, state->outgoing_weapon);
    if (clips.count == 0) {
        clips.at[clips.count++] = state->outgoing_clip;
    }
    memcpy(scratch, job->pose, (size_t)shooter->joint_count * sizeof *scratch);
    bore_animate(shooter, clips.at, clips.count, job->input, scratch, scratch + shooter->joint_count);
    const bore_aim *solver = solver_of(shooter, state->outgoing_weapon);
    if (solver) {
        aim.target = bore_target_in_pose(job, aim.target, scratch);
        aim.lock = bore_lock_for(job, clips.at, clips.count);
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
    const bore_fade *clips = job->result->animation.fades;
    int32_t clip_count = job->result->animation.fade_count;
    bool is_new = follow_swap(job, dt_s), swaps = state->outgoing_weight != 0;
    clip_set incoming;
    if (swaps) {
        incoming = clips_of_weapon(&job->result->animation, state->posed_weapon);
        clips = incoming.count > 0 ? incoming.at : clips;
        clip_count = incoming.count > 0 ? incoming.count : clip_count;
        aim->lock = bore_lock_for(job, clips, clip_count);
    }
    // A lock that the game alone raises is for a clip of its own, and keeps the last update as usual.
    // Under locomotion that tilts the body, the idle pose moves with every stride, and that is no motion of the clip's.
    bool idle_moves = job->input->has_locomotion && shooter->follows_tilt && job->input->lock == 0;
    bool locks = aim->lock > job->input->lock && (is_new || state->lock == 0 || idle_moves);
    const bore_aim *solver = solver_of(shooter, state->posed_weapon);
    state->lock = aim->lock;
    state->started |= dt_s > 0; // Until time passes, the gun has drawn no weapon to fade from.
    job->result->posed_weapon = state->posed_weapon;
    if (!job->pose || shooter->joint_count == 0) {
        return NULL;
    }
    if (solver && locks) {
        show_idle_pose(job, solver, aim, scratch);
    }
    if (swaps) {
        pose_outgoing(job, *aim, dt_s, scratch);
    }
    bore_animate(shooter, clips, clip_count, job->input, job->pose, scratch + shooter->joint_count);
    job->result->target = aim->target = bore_target_in_pose(job, aim->target, job->pose);
    return solver;
}
