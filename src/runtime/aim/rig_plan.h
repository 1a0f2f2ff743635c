// What every stage may know of the character and its weapon, as compiled: slots in place of names, and radians and the
// rig's units in place of degrees and metres.
#ifndef BORE_AIM_RIG_PLAN_H
#define BORE_AIM_RIG_PLAN_H

#include "runtime/aim/gun_box.h"
#include "runtime/batch/dispatch.h"
#include "runtime/ik/limb_plan.h"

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
    bore_vec3 elbow; ///< In the muzzle's coordinates; zero for none.
} bore_arm_plan;

typedef enum bore_carry {
    BORE_CARRIED_IN_HAND,  ///< Under the first arm's hand.
    BORE_CARRIED_BY_ARM,   ///< Under an arm that can only turn about its shoulder.
    BORE_CARRIED_BY_JOINT, ///< Outside the arms.
    BORE_CARRIED_BY_RIG,   ///< A viewmodel.
} bore_carry;

/// One of the weapon's sights, in the muzzle's coordinates.
typedef struct bore_sight_plan {
    bore_vec3 front, to_rear, rear, direction;
    float set_relief;
    float as_animated; ///< 1 where it has no set relief, and otherwise 0.
    float nearest_convergence;
    float cant; ///< The turn about the bore from the weapon's up to its own.
} bore_sight_plan;

typedef struct bore_sighting_plan {
    bool enabled, converge;
    bool has_cant; ///< Any of the sights has.
    float least_relief;
    bore_sight_plan main;
} bore_sighting_plan;

typedef struct bore_rig_plan {
    bore_axes axes;
    bore_vec3 muzzle_position;
    bore_quat muzzle_rotation;
    bore_sighting_plan sights;
    int32_t box_count;
    bore_gun_box boxes[BORE_MAX_SOLIDS];
    int16_t eye; ///< BORE_NO_SLOT where it is fixed in model space.
    bore_vec3 eye_position;
    bool uses_eye;
    int32_t pivot_count; ///< 0 turns about the eye.
    int16_t pivots[BORE_MAX_PIVOTS];

    bore_carry carry;
    int32_t carrier_count;
    int16_t carriers[BORE_MAX_ROOTS]; ///< What moves the weapon, where no hand does.
    int32_t arm_count;
    bore_arm_plan arms[BORE_MAX_ARMS]; ///< The arms to solve; those that ride on a carrier aren't.
    int32_t rider_count;
    bore_arm_plan riders[BORE_MAX_ARMS]; ///< Those of the riding arms that must first be taken to a support grip.
    int32_t holding_count;
    int32_t holding[BORE_MAX_ARMS]; ///< Every arm on the weapon, the owner first.
    int32_t loose_arm_count;
    bore_arm_joints loose_arms[BORE_MAX_ARMS]; ///< Those of a viewmodel's that the weapon doesn't hang from.
} bore_rig_plan;

/// Whether a body holds the weapon in a way that lets it move against that body.
static inline bool bore_can_shift_weapon(const bore_rig_plan *rig) {
    return rig->carry == BORE_CARRIED_IN_HAND || rig->carry == BORE_CARRIED_BY_JOINT;
}

/// What the stages share while a solver is compiled.
typedef struct bore_aim_builder {
    bore_planner planner;
    const bore_aim_def *def;
    bore_rig_plan *rig;
    int32_t muzzle_joint, eye_joint;
    bore_arm_joints arms[BORE_MAX_ARMS]; ///< Of the rig.
} bore_aim_builder;

/// Defines a stage's rows among those of `owner`, which is bore_rig_def or bore_mount_def.
#define BORE_STAGE_SETTINGS(stage, owner, ...)          \
    static const bore_row stage_rows[] = {__VA_ARGS__}; \
    const bore_table bore_##stage##_settings = BORE_TABLE(owner, stage_rows)

extern const bore_table bore_grip_table, bore_viewmodel_table, bore_solid_table;

/// Find which arms are on the weapon, and then what carries it. They come before every stage.
void bore_compile_arms(bore_aim_builder *builder);
void bore_compile_carry(bore_aim_builder *builder);

/// The mount's solids.
void bore_compile_gun_boxes(bore_aim_builder *builder);

/// The last joint of the spine, or BORE_NO_JOINT.
int32_t bore_chest_joint(bore_aim_builder *builder);

/// The grip of the rig's arm `index`, or NULL.
const bore_grip_def *bore_grip_of(bore_aim_builder *builder, int32_t index);

/// Makes the rig's arm `index` one that the solver bends.
void bore_follow_with_arm(bore_aim_builder *builder, int32_t index);

/// Notes that a carrier moves it whole.
void bore_ride_with_arm(bore_aim_builder *builder, int32_t index);

/// An offset in muzzle space, in the muzzle's own coordinates and the rig's units.
bore_vec3 bore_muzzle_offset(const bore_axes *axes, bore_offset offset_m);

#endif
