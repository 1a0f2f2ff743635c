// A weapon solver as it is compiled: slots in place of names, radians and the rig's units in place of degrees and
// metres. Each stage has a .c file with its settings and the code that compiles them, and a .h file with its maths over
// `lane`.
#ifndef BORE_AIM_SOLVER_H
#define BORE_AIM_SOLVER_H

#include "boresight/aim.h"
#include "runtime/aim/weapon/shapes.h"
#include "runtime/batch/dispatch.h"
#include "runtime/ik/limb_plan.h"
#include "runtime/ik/links.h"
#include "runtime/pose/rows.h"

typedef struct bore_arm_plan {
    bore_limb_plan limb;
    int32_t index; ///< Among the rig's arms.
    float weight;
    bool lets_go;
    bore_vec3 grip;
    float hold_radius, free_radius;
    float support;
    bore_vec3 support_position;
    bore_quat support_rotation;
} bore_arm_plan;

typedef enum bore_carry {
    BORE_CARRIED_IN_HAND,  ///< Under the first arm's hand.
    BORE_CARRIED_BY_ARM,   ///< Under an arm that can only turn about its shoulder.
    BORE_CARRIED_BY_JOINT, ///< Outside the arms.
    BORE_CARRIED_BY_RIG,   ///< A viewmodel.
} bore_carry;

typedef struct bore_tracking_plan {
    bool enabled;
    float max_yaw, max_pitch, turn_rate;
} bore_tracking_plan;

typedef struct bore_body_link {
    int16_t slot;
    int16_t above; ///< The nearest link above this one, or -1.
    float share, weight, max_angle;
} bore_body_link;

typedef struct bore_body_plan {
    bool from_facing;
    int32_t link_count;
    bore_body_link links[2 * BORE_MAX_BODY_LINKS];
} bore_body_plan;

typedef struct bore_distance_plan {
    bool enabled;
    float gap, floor, wall_margin;
    float max_tip; ///< Negative to tip down.
    float half_life_s;
} bore_distance_plan;

typedef struct bore_pivot_plan {
    bool enabled;
    int32_t slot_count; ///< 0 turns about the eye.
    int16_t slots[BORE_MAX_PIVOTS];
    bore_clamp_shape clamp;
    int16_t frame; ///< The slot that carries the ranges' up axis, or BORE_NO_SLOT.
    bore_vec3 frame_up;
    float cone, soft_margin;
    float free_w; ///< A rotation whose w is above this is well short of the cone and its margin.
    bore_angles min, max;
    float half_life_s;
} bore_pivot_plan;

typedef struct bore_override_plan {
    float weight;
    int16_t reference; ///< The slot of a marker at the position; BORE_NO_SLOT for model space.
    bore_vec3 position;
    bore_quat rotation;
} bore_override_plan;

typedef struct bore_sights_plan {
    bool enabled, converge;
    bore_vec3 front, rear, direction; ///< In the muzzle's coordinates.
    float eye_relief, least_relief, nearest_convergence;
    float half_life_s;
} bore_sights_plan;

typedef struct bore_clearance_plan {
    float weight, max_push, half_life_s;
    int32_t contact_count;
    bore_vec3 contacts[BORE_MAX_CONTACTS]; ///< In the muzzle's coordinates.
    bore_shapes body;
} bore_clearance_plan;

typedef struct bore_motion_plan {
    bool kick, bob, sway, dip, lag; ///< Which layers have a size.
    bore_vec3 centre;               ///< What they turn the weapon about, in the muzzle's coordinates.
    bore_motion_def def;
} bore_motion_plan;

struct bore_aim {
    bore_solver base;
    bore_axes axes;
    bore_vec3 muzzle_position;
    bore_quat muzzle_rotation;
    int16_t eye; ///< BORE_NO_SLOT where it is fixed in model space.
    bore_vec3 eye_position;
    bool uses_eye;

    bore_carry carry;
    int32_t carrier_count;
    int16_t carriers[BORE_MAX_ROOTS]; ///< What moves the weapon, where no hand does.
    int32_t arm_count;
    bore_arm_plan arms[BORE_MAX_ARMS]; ///< The arms to solve; those that ride on a carrier aren't.
    int32_t rider_count;
    bore_arm_plan riders[BORE_MAX_ARMS]; ///< Those of the riding arms that must first be taken to a support grip.
    int32_t holding_count;
    int32_t holding[BORE_MAX_ARMS]; ///< Every arm on the weapon, the owner first.

    bore_tracking_plan tracking;
    bore_body_plan body;
    bore_override_plan pose_override;
    bore_distance_plan distance;
    bore_pivot_plan pivot;
    bore_sights_plan sights;
    float straighten;
    bore_lock_mode lock;
    bore_motion_plan motion;
    bore_reach_def reach;
    bore_clearance_plan clearance;
};

/// What the stages share while a solver is compiled.
typedef struct bore_aim_builder {
    bore_planner planner;
    const bore_aim_def *def;
    bore_aim *aim;
    int32_t muzzle_joint, eye_joint;
    bore_arm_joints arms[BORE_MAX_ARMS]; ///< Of the rig.
} bore_aim_builder;

extern const bore_table bore_rig_table, bore_mount_table;
extern const bore_table bore_tracking_table, bore_body_table, bore_distance_table, bore_pivot_table, bore_reach_table,
    bore_grip_table, bore_viewmodel_table, bore_override_table, bore_sights_table, bore_clearance_table,
    bore_straighten_table, bore_lock_table, bore_holding_table;

/// In the order in which they must run.
void bore_compile_arms(bore_aim_builder *builder);
void bore_compile_carry(bore_aim_builder *builder);
void bore_compile_tracking(bore_aim_builder *builder);
void bore_compile_body(bore_aim_builder *builder);
void bore_compile_distance(bore_aim_builder *builder);
void bore_compile_pivot(bore_aim_builder *builder);
void bore_compile_reach(bore_aim_builder *builder);
void bore_compile_override(bore_aim_builder *builder);
void bore_compile_sights(bore_aim_builder *builder);
void bore_compile_straighten(bore_aim_builder *builder);
void bore_compile_clearance(bore_aim_builder *builder);
void bore_compile_lock(bore_aim_builder *builder);
void bore_compile_motion(bore_aim_builder *builder);

/// Makes the rig's arm `index` one that the solver bends.
void bore_follow_with_arm(bore_aim_builder *builder, int32_t index);

/// Notes that a carrier moves it whole.
void bore_ride_with_arm(bore_aim_builder *builder, int32_t index);

/// An offset in muzzle space, in the muzzle's own coordinates and the rig's units.
bore_vec3 bore_muzzle_offset(const bore_axes *axes, bore_offset offset_m);

#endif
