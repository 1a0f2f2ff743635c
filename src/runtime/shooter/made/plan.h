// The made motions' layer as it is compiled, and what its steps share in an update.
#ifndef BORE_SHOOTER_MADE_PLAN_H
#define BORE_SHOOTER_MADE_PLAN_H

#include "runtime/aim/stages.h"
#include "runtime/shooter/made/key_poses.h"
#include "runtime/shooter/made/layer.h"

enum {
    NO_ARM = -1
};

/// A bore_carriage for one character, on its own side and in its units. Its X axis is forward and its Z axis up.
typedef struct bore_carriage_plan {
    bool on_chest;
    rigid move;
    float orbit, watched;
} bore_carriage_plan;

struct bore_made_layer {
    bore_allocator allocator;
    const bore_aim *viewmodel; ///< The solver that moves a viewmodel whole; otherwise NULL.
    /// Is never run: it lends its joints, limbs, wrists and shapes. NULL for a viewmodel with no arms to bend.
    bore_aim *body;
    bore_axes axes;
    bore_gun_style style;
    float side;                    ///< 1 for a right-handed hold, and -1 for a left-handed one.
    float size;                    ///< A metre of the key poses, in the rig's units.
    int32_t main_arm, support_arm; ///< Among the arms that `body` bends, or NO_ARM.
    bool has_chest;
    float palm; ///< From the support wrist to what that hand closes round.
    bore_carriage_plan carriages[GUN_KEY_COUNT];
    vec3 wrist;            ///< The main hand's, in the muzzle's coordinates, for a rig that has no such arm.
    vec3 anchors[AT_BELT]; ///< In the muzzle's coordinates.
    vec3 belt;             ///< In the hips' coordinates; without those, from the support shoulder along the frame.
    bore_solid_gun hand;   ///< One ball, to keep out of the body.
};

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

/// An offset of the key poses, in the coordinates of something that points.
static inline vec3 sided(const bore_made_layer *layer, bore_offset offset_m) {
    vec3 offset = {offset_m.forward, offset_m.right * layer->side, offset_m.up};
    return vec3_scale(pointing_vector(layer->axes.handedness, offset), layer->size);
}

static inline const bore_limb_plan *limb_of(const bore_made_layer *layer, int32_t arm) {
    return &layer->body->rig.arms[arm].limb;
}

/// As much of the way from the shoulder to `goal` as the arm can go with its elbow still easy, or as it is now.
static inline vec3 within_easy_reach(const limb_shape *arm, vec3 goal) {
    const float eases_from = 0.93F, straightest = 0.99F; // Of the arm's length.
    vec3 to_goal = vec3_sub(goal, arm->shoulder);
    float start = lane_max(arm->span, eases_from * limb_length(arm)), wanted = vec3_length(to_goal);
    float span = lane_soft_cap(wanted, start, lane_max(start, straightest * limb_length(arm)));
    return span < wanted ? vec3_along(arm->shoulder, to_goal, span / wanted) : goal;
}

/// Reads the joints of one of the layer's solvers. `input` may be NULL.
void bore_read_made_joints(const bore_aim *aim, const bore_aim_input *input, bore_transform *pose, joints *posed);

/// Where the key poses put the gun. `eye` is measured like `self->aimed`.
rigid bore_carry_gun(const made_update *self, vec3 eye);

/// Brings `self->gun` within reach of the hands on it, and out of the wall and the body.
void bore_make_room_for_gun(made_update *self);

/// Takes the gun there, and each hand to its place. Notes how far they fall short in the job's result.
void bore_move_hands(made_update *self);

/// How far the support hand is still on its grip, from 0 to 1.
float bore_support_grip_share(const made_update *self);

#endif
