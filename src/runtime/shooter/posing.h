// What follows a shooter's controls: its clips, its aim and its made motions. They can wait for other characters,
// since they need nothing more of the input.
#ifndef BORE_SHOOTER_POSING_H
#define BORE_SHOOTER_POSING_H

#include "runtime/shooter/swap.h"

enum {
    SWAPS_AT_ONCE = 4,
    MOST_SWAP_JOINTS = 128, ///< Characters with more swap one at a time.
};

typedef struct bore_posing {
    const bore_shooter *shooter;
    bore_shooter_state *state;
    bore_shooter_result *result;
    bore_transform *pose;
    const bore_aim *solver; ///< NULL for empty hands.
    float layer_weight, outgoing_lock;
    bool has_locomotion;
    bool target_moves_with_eye;
    bool starts_lock;           ///< The solver must first be shown the idle pose.
    bool fired;                 ///< Its pose follows the spray through a spring, and its shot doesn't,
    bore_vec3 shot_from_target; ///< so this is how far apart they go.
    bore_swap swap;
    bore_aim_input aim;
} bore_posing;

/// Advances the swap, the made motion and the level of detail, once the controls have run. Returns whether there is a
/// pose to go on with.
bool bore_plan_posing(const bore_shooter_job *job, double dt_s, bore_posing *posing);

/// Puts clips on `pose`, which holds locomotion or the rest pose. Uses two poses of `scratch`.
void bore_animate(const bore_posing *posing, const bore_clip_set *clips, bore_transform *pose, bore_transform *scratch);

/// NULL for empty hands.
const bore_aim *bore_solver_of(const bore_posing *posing, int32_t weapon);

/// Makes `pose` the character's own with the clips on it, and moves `aim`'s target to suit. This and the next three use
/// two poses of `scratch`.
void bore_animate_for(const bore_posing *posing, const bore_clip_set *clips, bore_transform *pose, bore_aim_input *aim,
                      bore_transform *scratch);

/// The same for the character's own pose and input, with the posed weapon's clips.
void bore_animate_own_pose(bore_posing *posing, bore_transform *scratch);

/// Has the aim lock in `state` measure from the weapon's idle pose, which is made in `pose`.
void bore_show_idle_pose(const bore_posing *posing, int32_t weapon, bore_aim_state *state, bore_transform *pose,
                         bore_transform *scratch);

/// Does that for the posed weapon, where its lock needs it.
void bore_start_lock(const bore_posing *posing, bore_transform *pose, bore_transform *scratch);

/// Gives the character's own pose the posed weapon's clips, ready for its solver. Uses three poses of `scratch`.
void bore_animate_posed_weapon(bore_posing *posing, bore_transform *scratch);

static inline bore_aim_job aim_job_of(const bore_posing *posing) {
    return (bore_aim_job){posing->solver, &posing->state->aim, &posing->aim, posing->pose, &posing->result->aim};
}

/// What the made motions are to do once the posed weapon has been aimed.
bore_made_job bore_made_job_of(const bore_posing *posing);

/// The last step, which takes the result's shot from the pose's target to its own.
void bore_zero_on_shot(const bore_posing *posing);

static inline bool is_swapping(const bore_posing *posing) {
    return posing->state->outgoing_weight != 0;
}

/// Every step but the last, for characters whose last weapon is still fading out. There may be SWAPS_AT_ONCE that share
/// a shooter of up to MOST_SWAP_JOINTS joints, or one of any size. Uses three poses of `scratch`.
void bore_pose_swaps(bore_posing *const *posings, int count, double dt_s, bore_transform *scratch);

/// Every step for one character, whose controls have run. It needs far less stack than a queue.
void bore_pose_alone(const bore_shooter_job *job, double dt_s, bore_transform *scratch);

#endif
