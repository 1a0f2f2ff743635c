// Hips and legs: their settings.
#include "runtime/aim/body/hips.h"

#include "base/error.h"
#include "math/matrix.h"

static const bore_row leg_rows[] = {
    BORE_JOINT(bore_leg_def, upper, "The joint at the hip."),
    BORE_JOINT(bore_leg_def, lower, "The joint at the knee."),
    BORE_JOINT(bore_leg_def, foot, "The joint at the ankle."),
};
static const bore_table leg_table = BORE_TABLE(bore_leg_def, leg_rows);
static const bore_row leg_item = BORE_GROUP_ITEM(bore_leg_def, leg_table);

static const bore_row rows[] = {
    BORE_JOINT(bore_hips_def, joint, "The joint above the spine and the legs. Empty is off."),
    BORE_FLOAT(bore_hips_def, yaw_share, "", 0.4, 0, 1,
               "Of the spine's yaw. They take more once the waist is at its limit."),
    BORE_FLOAT(bore_hips_def, pitch_share, "", 0.3, 0, 1, "Of its pitch."),
    BORE_FLOAT(bore_hips_def, max_yaw_deg, "deg", 70, 0, 90, "Against the feet."),
    BORE_LIST(bore_hips_def, legs, leg_count, leg_item, "They bend to keep the feet where the animation has them."),
};
static const bore_table table = BORE_TABLE(bore_hips_def, rows);
BORE_STAGE_SETTINGS(hips, bore_rig_def, BORE_GROUP(bore_rig_def, hips, table, "The hips' part in the body's turn."));

static int32_t require_under(bore_planner *planner, const bore_joint *reference, int32_t above, const char *key) {
    int32_t joint = bore_planner_require(planner, reference, key);
    if (!planner->failed && (joint == above || !bore_planner_within(planner, joint, above))) {
        BORE_PLANNER_FAIL(planner, "%s: \"%s\" isn't under \"%s\". Name a joint that is, or empty hips.joint.", key,
                          reference->name, bore_skeleton_name(planner->skeleton, above));
    }
    return joint;
}

static void compile_leg(bore_aim_builder *builder, int32_t hips, int32_t index, bore_hips_plan *plan) {
    bore_limb_plan *leg = &plan->legs[index];
    const bore_leg_def *def = &builder->def->rig.hips.legs[index];
    bore_planner *planner = &builder->planner;
    bore_arm_joints found;
    found.upper = require_under(planner, &def->upper, hips, bore_key_of("hips.legs[%d].upper", index).text);
    found.lower = require_under(planner, &def->lower, found.upper, bore_key_of("hips.legs[%d].lower", index).text);
    found.hand = require_under(planner, &def->foot, found.lower, bore_key_of("hips.legs[%d].foot", index).text);
    bore_arm_def plain;
    bore_table_defaults(&bore_arm_table, &plain);
    bore_compile_limb(planner, &builder->rig->axes, &plain, found, "", leg);
    if (!planner->failed) { // A straight knee swings its shin backward.
        bore_matrix to_thigh = matrix_inverse(&planner->rest[found.upper]);
        leg->rest_bend = vec3_normalize(matrix_vector(&to_thigh, vec3_negate(builder->rig->axes.forward)));
        plan->ankle_height = vec3_dot(planner->rest[found.hand].origin, builder->rig->axes.up);
    }
}

static void require_apart(bore_planner *planner, const bore_leg_def *legs) {
    int32_t first = bore_planner_require(planner, &legs[0].upper, "hips.legs[0].upper");
    int32_t second = bore_planner_require(planner, &legs[1].upper, "hips.legs[1].upper");
    if (bore_planner_within(planner, first, second) || bore_planner_within(planner, second, first)) {
        BORE_PLANNER_FAIL(planner, "hips.legs[1].upper: \"%s\" is in the same leg as \"%s\". Name the other thigh.",
                          legs[1].upper.name, legs[0].upper.name);
    }
}

void bore_compile_hips(bore_aim_builder *builder, bore_hips_plan *plan) {
    const bore_rig_def *rig = &builder->def->rig;
    bore_planner *planner = &builder->planner;
    int32_t hips = bore_planner_find(planner, &rig->hips.joint, "hips.joint");
    if (hips == BORE_NO_JOINT || bore_chest_joint(builder) == BORE_NO_JOINT) {
        return;
    }
    require_under(planner, &rig->body.spine[0].joint, hips, "body.spine[0].joint");
    bore_planner_turn(planner, hips);
    plan->enabled = true;
    plan->slot = bore_planner_move(planner, hips);
    plan->leg_count = rig->hips.leg_count;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        compile_leg(builder, hips, i, plan);
    }
    if (plan->leg_count == BORE_MAX_LEGS && !planner->failed) {
        require_apart(planner, rig->hips.legs);
    }
}
