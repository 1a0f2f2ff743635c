// What the steps of the made motions' layer share in an update. Include it first: it chooses the layout of the vectors
// that they pass to each other.
#ifndef BORE_SHOOTER_MADE_UPDATE_H
#define BORE_SHOOTER_MADE_UPDATE_H

#include "math/target.h"

#if defined(BORE_CAN_PACK)
#define BORE_PACKED
#endif

#include "runtime/shooter/made/plan.h"

typedef struct made_update {
    const bore_made_layer *layer;
    const bore_made_job *job;
    float weights[KEY_POSE_COUNT];
    float away; ///< How far the gun has left the aim, from 0 to 1.
    joints posed;
    quat frame;     ///< The way that the body faces: about its chest's, or else the aimed gun's.
    quat gun_frame; ///< With a chest: the same, but nearer to level, for the gun to turn from.
    rigid aimed;    ///< The muzzle, as `posed` has it before the arms move.
    rigid gun;      ///< Where it is to go.
} made_update;

/// As much of the way from the shoulder to `goal` as the arm can go with its elbow still easy, or as it is now.
static inline vec3 within_easy_reach(const limb_shape *arm, vec3 goal) {
    const float eases_from = 0.93F, straightest = 0.99F; // Of the arm's length.
    vec3 to_goal = vec3_sub(goal, arm->shoulder);
    float start = lane_max(arm->span, eases_from * limb_length(arm)), wanted = vec3_length(to_goal);
    float span = lane_soft_cap(wanted, start, lane_max(start, straightest * limb_length(arm)));
    return span < wanted ? vec3_along(arm->shoulder, to_goal, span / wanted) : goal;
}

/// Where the key poses put the gun. `eye` is measured like `self->aimed`.
rigid bore_carry_gun(const made_update *self, vec3 eye);

/// Brings `self->gun` within reach of the hands on it, and out of the wall and the body.
void bore_make_room_for_gun(made_update *self);

/// Takes the gun there, and each hand to its place. Notes how far they fall short in the job's result.
void bore_move_hands(made_update *self);

/// How far the support hand is still on its grip, from 0 to 1.
float bore_support_grip_share(const made_update *self);

#endif
