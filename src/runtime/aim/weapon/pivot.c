// Pivot: its settings, and the joints that it turns about.
#include "runtime/aim/weapon/pivot.h"

#include "math/matrix.h"

static const bore_row joint_item = BORE_JOINT_ITEM;
static const char *const clamps[] = {"none", "cone", "ranges", NULL};

static const bore_row rows[] = {
    BORE_BOOL(bore_pivot_def, enabled, true, "Turn the weapon until the bore passes through the target."),
    BORE_LIST(bore_pivot_def, joints, joint_count, joint_item,
              "It turns about their mean position. Empty is the shoulders of the arms on the weapon."),
    BORE_ENUM(bore_pivot_def, clamp, clamps, BORE_CLAMP_NONE, "What limits the rotation."),
    BORE_FLOAT(bore_pivot_def, cone_deg, "deg", 90, 0, 180, "The largest rotation, for the cone."),
    BORE_FLOATS(bore_pivot_def, min_deg, "deg", (-90, -90, -90), -180, 0, "The least yaw, pitch and roll, for ranges."),
    BORE_FLOATS(bore_pivot_def, max_deg, "deg", (90, 90, 90), 0, 180, "The most yaw, pitch and roll, for ranges."),
    BORE_FLOAT(bore_pivot_def, soft_margin_deg, "deg", 0, 0, 90, "How far before a limit the rotation starts to slow."),
    BORE_HALF_LIFE(bore_pivot_def, 0, "Of the rotation's spring. 0 is no lag."),
};
static const bore_table table = BORE_TABLE(bore_pivot_def, rows);
BORE_STAGE_SETTINGS(pivot, bore_mount_def,
                    BORE_GROUP(bore_mount_def, pivot, table, "The rotation that puts the bore through the target."));

static bore_angles in_radians(bore_angles degrees) {
    return (bore_angles){degrees.yaw * RADIANS_PER_DEGREE, degrees.pitch * RADIANS_PER_DEGREE,
                         degrees.roll * RADIANS_PER_DEGREE};
}

/// Returns how many joints there are to turn about.
static int32_t choose_joints(bore_aim_builder *builder, int32_t found[BORE_MAX_PIVOTS]) {
    const bore_pivot_def *def = &builder->def->mount.pivot;
    const bore_rig_plan *compiled = builder->rig;
    for (int32_t i = 0; i < def->joint_count; i++) {
        found[i] = bore_planner_require(&builder->planner, &def->joints[i], bore_key_of("pivot.joints[%d]", i).text);
    }
    if (compiled->carry == BORE_CARRIED_BY_RIG) {
        return 0;
    }
    if (compiled->carry == BORE_CARRIED_BY_ARM || (def->joint_count == 0 && compiled->arm_count == 0)) {
        found[0] = builder->planner.joints[compiled->carriers[0]];
        return 1;
    }
    if (def->joint_count > 0) {
        return def->joint_count;
    }
    for (int32_t i = 0; i < compiled->arm_count; i++) {
        found[i] = builder->arms[compiled->arms[i].index].upper;
    }
    return compiled->arm_count;
}

/// The ranges' up axis is the rig's in the rest pose, and goes with the first pivot from there. An upper arm swings far
/// from its rest pose just to hold a weapon, so its parent stands in for it.
static void fix_frame(bore_aim_builder *builder, bore_pivot_plan *plan, int32_t joint) {
    for (int32_t i = 0; i < builder->def->rig.arm_count; i++) {
        if (joint == builder->arms[i].upper) {
            joint = bore_skeleton_parent(builder->planner.skeleton, joint);
            break;
        }
    }
    plan->frame = bore_planner_read(&builder->planner, joint);
    if (joint != BORE_NO_JOINT) {
        bore_matrix to_joint = matrix_inverse(&builder->planner.rest[joint]);
        plan->frame_up = vec3_normalize(matrix_vector(&to_joint, builder->rig->axes.up));
    }
}

void bore_compile_pivot(bore_aim_builder *builder, bore_pivot_plan *plan) {
    const bore_pivot_def *def = &builder->def->mount.pivot;
    *plan = (bore_pivot_plan){
        .enabled = def->enabled,
        .clamp = def->clamp,
        .frame = BORE_NO_SLOT,
        .cone = def->cone_deg * RADIANS_PER_DEGREE,
        .soft_margin = def->soft_margin_deg * RADIANS_PER_DEGREE,
        .min = in_radians(def->min_deg),
        .max = in_radians(def->max_deg),
        .half_life_s = def->half_life_s,
    };
    const float rounding = 1e-4F;
    plan->free_w = lane_cos(0.5F * lane_at_least(plan->cone - plan->soft_margin, 0)) + rounding;
    int32_t found[BORE_MAX_PIVOTS];
    int32_t count = choose_joints(builder, found);
    builder->rig->pivot_count = count;
    for (int32_t i = 0; i < count; i++) {
        builder->rig->pivots[i] = bore_planner_read(&builder->planner, found[i]);
    }
    if (def->clamp == BORE_CLAMP_RANGES && count > 0) {
        fix_frame(builder, plan, found[0]);
    }
}
