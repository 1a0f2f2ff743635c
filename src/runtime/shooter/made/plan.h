// The made motions' layer, as it is compiled.
#ifndef BORE_SHOOTER_MADE_PLAN_H
#define BORE_SHOOTER_MADE_PLAN_H

#include "runtime/aim/stages.h"
#include "runtime/batch/pose_read.h"
#include "runtime/shooter/made/key_poses.h"
#include "runtime/shooter/made/layer.h"

enum {
    NO_ARM = -1
};

/// A bore_carriage for one character, on its own side and in its units. Its X axis is forward and its Z axis up.
typedef struct bore_carriage_plan {
    bool on_chest;
    bore_vec3 shift;
    bore_quat turn;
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
    bore_vec3 wrist;            ///< The main hand's, in the muzzle's coordinates, for a rig that has no such arm.
    bore_vec3 anchors[AT_BELT]; ///< In the muzzle's coordinates.
    bore_vec3 belt;             ///< In the hips' coordinates; without those, from the support shoulder along the frame.
    bore_solid_gun hand;        ///< One ball, to keep out of the body.
};

/// An offset of the key poses, in the coordinates of something that points.
LANE_INLINE vec3 sided(const bore_made_layer *layer, bore_offset offset_m) {
    vec3 offset = vec3_of((bore_vec3){offset_m.forward, offset_m.right * layer->side, offset_m.up});
    return vec3_scale(pointing_vector(layer->axes.handedness, offset), lane_of(layer->size));
}

static inline const bore_limb_plan *limb_of(const bore_made_layer *layer, int32_t arm) {
    return &layer->body->rig.arms[arm].limb;
}

LANE_INLINE rigid move_of(const bore_carriage_plan *carriage) {
    return (rigid){vec3_of(carriage->shift), quat_of(carriage->turn)};
}

LANE_INLINE rigid mounted_muzzle(const bore_aim *aim) {
    return (rigid){vec3_of(aim->rig.muzzle_position), quat_of(aim->rig.muzzle_rotation)};
}

/// Reads the joints of one of the layer's solvers, from the poses that `posed` has.
LANE_FUNCTION void read_made_joints(const bore_aim *aim, rigid muzzle, joints *posed) {
    posed->plan = &aim->base.plan;
    posed->next_jobs = NULL;
    posed->ray = muzzle;
    joints_read(posed);
}

#endif
