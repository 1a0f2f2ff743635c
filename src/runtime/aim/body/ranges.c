// Ranges of motion: their settings, and the trunk's part of them.
#include "runtime/aim/body/ranges.h"

static const bore_row rows[] = {
    BORE_BOOL(bore_ranges_def, enabled, false, "Keep the waist, back, wrists and forearms within these."),
    BORE_FLOAT(bore_ranges_def, waist_deg, "deg", 43, 0, 180, "The chest's twist against the hips."),
    BORE_FLOAT(bore_ranges_def, back_deg, "deg", 30, 0, 180, "Its bend backward."),
    BORE_FLOAT(bore_ranges_def, bow_deg, "deg", 50, 0, 180, "Its bend forward."),
    BORE_FLOAT(bore_ranges_def, arms_yaw_deg, "deg", 15, 0, 180,
               "How far the arms turn the weapon before the body takes over."),
    BORE_FLOAT(bore_ranges_def, arms_pitch_deg, "deg", 40, 0, 180, "Likewise, up and down."),
    BORE_FLOAT(bore_ranges_def, wrist_deg, "deg", 65, 0, 180, "The hand's bend against the forearm."),
    BORE_FLOAT(bore_ranges_def, forearm_deg, "deg", 135, 0, 180, "The hand's roll against the upper arm."),
    BORE_FLOAT(bore_ranges_def, soft_margin_deg, "deg", 12, 0, 90, "How far before a limit a joint starts to slow."),
};
static const bore_table table = BORE_TABLE(bore_ranges_def, rows);
BORE_STAGE_SETTINGS(ranges, bore_rig_def,
                    BORE_GROUP(bore_rig_def, ranges, table,
                               "Ranges of motion, from the rest pose. None is tighter than the animated pose."));

static float limit_of(const bore_ranges_def *def, float degrees) {
    const float none = 100; // In radians.
    return def->enabled ? degrees * RADIANS_PER_DEGREE : none;
}

void bore_compile_ranges(bore_aim_builder *builder, bore_ranges_plan *plan) {
    const bore_rig_def *rig = &builder->def->rig;
    const bore_mount_def *mount = &builder->def->mount;
    const bore_ranges_def *def = &rig->ranges;
    bore_planner *planner = &builder->planner;
    int32_t chest = bore_chest_joint(builder);
    int32_t hips = bore_planner_find(planner, &rig->hips.joint, "hips.joint");
    float blade = mount->shoulder.blade_deg * RADIANS_PER_DEGREE;
    if (chest == BORE_NO_JOINT || !(def->enabled || hips != BORE_NO_JOINT || blade != 0 || mount->distance.ready)) {
        return;
    }
    int32_t waist = bore_planner_require(planner, &rig->body.spine[0].joint, "body.spine[0].joint");
    if (planner->failed) {
        return;
    }
    const bore_axes *axes = &builder->rig->axes;
    *plan = (bore_ranges_plan){
        .enabled = true,
        .from_facing = rig->body.measure_from == BORE_FROM_FACING,
        .has_hips = hips != BORE_NO_JOINT,
        .is_bladed = mount->shoulder.enabled || blade != 0,
        .chest_in_stance = def->enabled && mount->standing.joint_count > 0,
        .hips = bore_plan_frame(planner, hips != BORE_NO_JOINT ? hips : bore_skeleton_parent(planner->skeleton, waist),
                                axes->forward, axes->up),
        .waist = limit_of(def, def->waist_deg),
        .back = limit_of(def, def->back_deg),
        .bow = limit_of(def, def->bow_deg),
        .arms_yaw = limit_of(def, def->arms_yaw_deg),
        .arms_pitch = limit_of(def, def->arms_pitch_deg),
        .margin = def->soft_margin_deg * RADIANS_PER_DEGREE,
        .hips_yaw_share = rig->hips.yaw_share,
        .hips_pitch_share = rig->hips.pitch_share,
        .hips_yaw = rig->hips.max_yaw_deg * RADIANS_PER_DEGREE,
        .added_blade = blade * mount->pose_override.weight,
        .stance_blade = blade * (1 - mount->pose_override.weight),
    };
    plan->chest = bore_plan_frame(planner, chest, axes->forward, axes->up);
}
