// Wrists and forearms: their settings are among the rig's `ranges`, with each grip's `elbow_m`.
#include "runtime/aim/limbs/wrists.h"

/// Forward, unless the rest pose plainly bends the elbow some other way.
static vec3 swing_of_forearm(const bore_axes *axes, vec3 upper, vec3 forearm) {
    const float plain_bend = 0.14F; // The sine of 8 degrees.
    vec3 hinge = vec3_cross(upper, vec3_length(vec3_cross(upper, forearm)) > plain_bend ? forearm : axes->forward);
    return vec3_normalize_or(vec3_cross(hinge, forearm), vec3_perpendicular(forearm));
}

void bore_compile_wrists(bore_aim_builder *builder, bore_wrists_plan *plan) {
    const bore_ranges_def *def = &builder->def->rig.ranges;
    bore_planner *planner = &builder->planner;
    plan->bend = def->wrist_deg * RADIANS_PER_DEGREE;
    plan->roll = def->forearm_deg * RADIANS_PER_DEGREE;
    plan->margin = def->soft_margin_deg * RADIANS_PER_DEGREE;
    plan->pole_weight = builder->def->mount.pose_override.weight;
    plan->chest = bore_planner_read(planner, def->enabled ? bore_chest_joint(builder) : BORE_NO_JOINT);
    for (int32_t i = 0; i < builder->rig->arm_count; i++) {
        const bore_arm_plan *arm = &builder->rig->arms[i];
        bore_arm_joints found = builder->arms[arm->index];
        bool has_pole = plan->pole_weight > 0 && vec3_length(arm->elbow) > 0;
        if (found.lower == BORE_NO_JOINT || found.hand == BORE_NO_JOINT || !(def->enabled || has_pole)) {
            continue;
        }
        vec3 along = vec3_normalize(vec3_sub(planner->rest[found.hand].origin, planner->rest[found.lower].origin));
        vec3 across = swing_of_forearm(
            &builder->rig->axes,
            vec3_normalize(vec3_sub(planner->rest[found.lower].origin, planner->rest[found.upper].origin)), along);
        plan->wrists[i] = (bore_wrist){.has_range = def->enabled, .has_pole = has_pole};
        plan->wrists[i].upper = bore_plan_frame(planner, found.upper, along, across);
        plan->wrists[i].hand = bore_plan_frame(planner, found.hand, along, across);
        plan->enabled = true;
    }
}
