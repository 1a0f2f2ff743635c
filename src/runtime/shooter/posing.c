// Chooses the solver for a pose, animates it, and gives its aim lock something to keep.
#include "runtime/shooter/posing.h"

#include "runtime/aim/intent/lock_reference.h"
#include "runtime/shooter/made/key_poses.h"
#include "runtime/shooter/shot_frame.h"

#include <string.h>

const bore_aim *bore_solver_of(const bore_posing *posing, int32_t weapon) {
    const bore_kit *kit = kit_of(posing->shooter, weapon);
    if (!kit) {
        return NULL;
    }
    return posing->state->distant_progress < 1 ? kit->aim : kit->distant_aim;
}

bool bore_plan_posing(const bore_shooter_job *job, double dt_s, bore_posing *posing) {
    const bore_shooter *shooter = posing->shooter = job->shooter;
    bore_shooter_state *state = posing->state = job->state;
    const bore_shooter_input *input = job->input;
    const bore_swap *swap = &posing->swap;
    bore_fill_aim_input(job, dt_s, &posing->aim);
    bore_follow_distance(job, (float)dt_s, &posing->aim);
    bore_follow_swap(job, dt_s, &posing->swap);
    float lock = posing->aim.lock = bore_lock_for(job, swap->posed.at, swap->posed.count);
    // A lock that the game alone raises is for a clip of its own, and keeps the last update as usual.
    // Under locomotion that tilts the body, the idle pose moves with every stride, and that is no motion of the clip's.
    bool idle_moves = input->has_locomotion && shooter->follows_tilt && input->lock == 0;
    posing->starts_lock = lock > input->lock && (swap->is_new || state->lock == 0 || idle_moves);
    state->lock = lock;
    state->started |= dt_s > 0; // Until time passes, the gun has drawn no weapon to fade from.
    job->result->posed_weapon = state->posed_clip.weapon;
    job->result->let_go =
        state->made.showing ? bore_hand_weight(&state->made.shown) * lane_saturate(input->layer_weight) : 0;
    if (!job->pose || shooter->joint_count == 0) {
        return false;
    }
    posing->result = job->result;
    posing->pose = job->pose;
    posing->solver = bore_solver_of(posing, state->posed_clip.weapon);
    posing->layer_weight = input->layer_weight;
    posing->outgoing_lock = is_swapping(posing) ? bore_lock_for(job, swap->outgoing.at, swap->outgoing.count) : 0;
    posing->has_locomotion = input->has_locomotion;
    posing->target_moves_with_eye = shooter->is_viewmodel && shooter->eye_joint_count > 0 && !input->replace_target;
    posing->fired = posing->solver && job->result->gun.shot_count > 0;
    if (posing->fired) {
        posing->shot_from_target = bore_shot_from_target(job);
    }
    return true;
}

void bore_animate_for(const bore_posing *posing, const bore_clip_set *clips, bore_transform *pose, bore_aim_input *aim,
                      bore_transform *scratch) {
    if (pose != posing->pose) {
        memcpy(pose, posing->pose, (size_t)posing->shooter->joint_count * sizeof *pose);
    }
    bore_animate(posing, clips, pose, scratch);
    if (posing->target_moves_with_eye) {
        aim->target = bore_move_with_eye(posing->shooter, aim->target, pose);
    }
}

/// The lock lets through a clip's motion away from the muzzle that it last saw unlocked. That must be the idle pose's,
/// and not, say, the lowered first frame of an equip. So the solver is first shown the idle pose, with no time passing.
void bore_show_idle_pose(const bore_posing *posing, int32_t weapon, bore_aim_state *state, bore_transform *pose,
                         bore_transform *scratch) {
    bore_clip_set idle = {1, {{weapon, BORE_SLOT_IDLE, 0, 1}}};
    const bore_states_result *animation = &posing->result->animation;
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        idle.at->time_s = fade->slot == BORE_SLOT_IDLE && fade->weapon == weapon ? fade->time_s : idle.at->time_s;
    }
    bore_aim_input unlocked = posing->aim;
    unlocked.lock = 0;
    unlocked.motion.shots = 0;
    unlocked.motion.landing_speed_mps = 0;
    bore_animate_for(posing, &idle, pose, &unlocked, scratch);
    bore_aim_show_unlocked(bore_solver_of(posing, weapon), state, &unlocked, pose);
}

void bore_start_lock(const bore_posing *posing, bore_transform *pose, bore_transform *scratch) {
    if (posing->solver && posing->starts_lock) {
        bore_show_idle_pose(posing, posing->state->posed_clip.weapon, &posing->state->aim, pose, scratch);
    }
}

void bore_animate_own_pose(bore_posing *posing, bore_transform *scratch) {
    bore_animate_for(posing, &posing->swap.posed, posing->pose, &posing->aim, scratch);
    posing->result->target = posing->aim.target;
}

void bore_animate_posed_weapon(bore_posing *posing, bore_transform *scratch) {
    bore_start_lock(posing, scratch, scratch + posing->shooter->joint_count);
    bore_animate_own_pose(posing, scratch);
}

bore_made_job bore_made_job_of(const bore_posing *posing) {
    const bore_shooter_state *state = posing->state;
    const bore_kit *kit = state->made.showing ? kit_of(posing->shooter, state->posed_clip.weapon) : NULL;
    return (bore_made_job){kit ? kit->made : NULL, &state->made.shown, posing->layer_weight,
                           &posing->aim,           posing->pose,       &posing->result->aim};
}

void bore_zero_on_shot(const bore_posing *posing) {
    bore_aim_result *result = &posing->result->aim;
    if (posing->fired && !(result->flags & BORE_AIM_BAD_INPUT)) {
        result->zero_point = vec3_add(result->zero_point, posing->shot_from_target);
        zero_shot_from(result, result->shot.position);
    }
}

void bore_pose_alone(const bore_shooter_job *job, double dt_s, bore_transform *scratch) {
    bore_posing posing;
    if (!bore_plan_posing(job, dt_s, &posing)) {
        return;
    }
    if (is_swapping(&posing)) {
        bore_pose_swaps((bore_posing *[]){&posing}, 1, dt_s, scratch);
    } else {
        bore_animate_posed_weapon(&posing, scratch);
        if (posing.solver) {
            posing.result->aim = bore_aim_update(posing.solver, &posing.state->aim, &posing.aim, dt_s, posing.pose);
            bore_made_job made = bore_made_job_of(&posing);
            bore_made_layers_apply(&made, 1);
        }
    }
    bore_zero_on_shot(&posing);
}
