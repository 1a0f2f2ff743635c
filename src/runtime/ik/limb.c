// A two-bone limb: its settings, and what the rest pose says about it.
#include "runtime/ik/limb_plan.h"

#include "base/error.h"
#include "math/matrix.h"

static const bore_row joint_item = BORE_JOINT_ITEM;
static const char *const rules[] = {"stop", "soften", "stretch", NULL};

static const bore_row rows[] = {
    BORE_STRING(bore_arm_def, name, "", "What a mount's grips call this arm."),
    BORE_JOINT(bore_arm_def, upper, "The joint at the shoulder."),
    BORE_JOINT(bore_arm_def, lower, "The joint at the elbow. Empty for an arm without one."),
    BORE_JOINT(bore_arm_def, hand, "The joint at the wrist. Empty for an arm without one."),
    BORE_POINT(bore_arm_def, tip, (0, 0, 0), "Where an arm without a hand ends, in its last joint's coordinates."),
    BORE_FLOAT(bore_arm_def, weight, "", 1, 0, 1, "How closely the arm follows its goal."),
    BORE_FLOAT(bore_arm_def, twist_deg, "deg", 0, -180, 180, "Swings the elbow, clockwise as seen from the shoulder."),
    BORE_ENUM(bore_arm_def, full_reach, rules, BORE_REACH_STOP, "What the arm does when its goal is too far."),
    BORE_FLOAT(bore_arm_def, soften_from, "", 0.9, 0.5, 1, "The fraction of its length from which it softens."),
    BORE_FLOAT(bore_arm_def, max_stretch, "", 1.2, 1, 2, "The most that it stretches, as a ratio."),
    BORE_LIST(bore_arm_def, twist_joints, twist_joint_count, joint_item, "Forearm joints that share the wrist's roll."),
    BORE_JOINT(bore_arm_def, clavicle, "Optional: moves the shoulder, to help the arm reach and to raise it."),
    BORE_FLOAT(bore_arm_def, clavicle_max_deg, "deg", 30, 0, 45, "The most that it turns."),
};
const bore_table bore_arm_table = BORE_TABLE(bore_arm_def, rows);

static void require_under(bore_planner *planner, int32_t joint, int32_t above, const char *key) {
    if (joint != BORE_NO_JOINT && (joint == above || !bore_planner_within(planner, joint, above))) {
        BORE_PLANNER_FAIL(planner, "%s: \"%s\" isn't under \"%s\". Name a joint farther along the same arm.", key,
                          bore_skeleton_name(planner->skeleton, joint), bore_skeleton_name(planner->skeleton, above));
    }
}

bore_arm_joints bore_find_limb(bore_planner *planner, const bore_arm_def *def, const char *prefix) {
    bore_key lower_key = bore_key_of("%slower", prefix);
    bore_key hand_key = bore_key_of("%shand", prefix);
    bore_arm_joints found;
    found.upper = bore_planner_require(planner, &def->upper, bore_key_of("%supper", prefix).text);
    found.lower = bore_planner_find(planner, &def->lower, lower_key.text);
    found.hand = bore_planner_find(planner, &def->hand, hand_key.text);
    if (!planner->failed) {
        require_under(planner, found.lower, found.upper, lower_key.text);
        require_under(planner, found.hand, found.lower != BORE_NO_JOINT ? found.lower : found.upper, hand_key.text);
    }
    return found;
}

/// With no tip given, the last bone is taken to continue the one before it, in direction and length.
static bore_vec3 choose_tip(const bore_planner *planner, const bore_arm_def *def, int32_t last, int32_t before) {
    if (vec3_length(def->tip) > 0 || before == BORE_NO_JOINT) {
        return def->tip;
    }
    bore_matrix to_last = matrix_inverse(&planner->rest[last]);
    return matrix_vector(&to_last, vec3_sub(planner->rest[last].origin, planner->rest[before].origin));
}

/// Where the rest pose is straight too, the forearm swings forward, or up for an arm that points forward.
static bore_vec3 rest_bend(const bore_axes *axes, const bore_matrix *upper, vec3 elbow, vec3 end) {
    const float least_bend = 0.02F; // The sine of about a degree. Less is as likely to be noise as intent.
    const float least_sideways = 0.3F;
    vec3 along = vec3_normalize(vec3_sub(elbow, upper->origin));
    vec3 bend = vec3_reject(vec3_normalize(vec3_sub(end, elbow)), along);
    if (vec3_length(bend) < least_bend) {
        bend = vec3_reject(axes->forward, along);
        bend = vec3_length(bend) < least_sideways ? vec3_reject(axes->up, along) : bend;
    }
    bore_matrix to_upper = matrix_inverse(upper);
    return vec3_normalize(matrix_vector(&to_upper, bend));
}

static void compile_twists(bore_planner *planner, const bore_arm_def *def, bore_arm_joints found, const char *prefix,
                           bore_limb_plan *limb) {
    int32_t joints[BORE_MAX_TWIST_JOINTS];
    float fractions[BORE_MAX_TWIST_JOINTS];
    vec3 elbow = planner->rest[found.lower].origin;
    vec3 forearm = vec3_sub(planner->rest[found.hand].origin, elbow);
    for (int32_t i = 0; i < def->twist_joint_count; i++) {
        bore_key key = bore_key_of("%stwist_joints[%d]", prefix, i);
        joints[i] = bore_planner_require(planner, &def->twist_joints[i], key.text);
        require_under(planner, joints[i], found.lower, key.text);
        bool repeats = false;
        for (int32_t other = 0; other < i; other++) {
            repeats = repeats || joints[other] == joints[i];
        }
        if (repeats || bore_planner_within(planner, joints[i], found.hand)) {
            BORE_PLANNER_FAIL(planner, "%s: \"%s\" %s. Remove it.", key.text, def->twist_joints[i].name,
                              repeats ? "is listed twice" : "already turns with the hand");
        }
        if (planner->failed) {
            return;
        }
        vec3 offset = vec3_sub(planner->rest[joints[i]].origin, elbow);
        fractions[i] =
            lane_saturate(vec3_dot(offset, forearm) / lane_at_least(vec3_dot(forearm, forearm), TINY_SQUARED));
    }

    limb->twist_count = def->twist_joint_count;
    for (int32_t i = 0; i < limb->twist_count; i++) {
        float inherited = 0;
        for (int32_t other = 0; other < limb->twist_count; other++) {
            if (other != i && bore_planner_within(planner, joints[i], joints[other])) {
                inherited = lane_max(inherited, fractions[other]);
            }
        }
        limb->twists[i] =
            (bore_twist_joint){bore_planner_turn(planner, joints[i]),
                               bore_planner_within(planner, found.hand, joints[i]), fractions[i] - inherited};
        if (def->full_reach == BORE_REACH_STRETCH) {
            bore_planner_move(planner, joints[i]);
        }
    }
}

void bore_compile_limb(bore_planner *planner, const bore_axes *axes, const bore_arm_def *def, bore_arm_joints found,
                       const char *prefix, bore_limb_plan *limb) {
    if (planner->failed) {
        return;
    }
    bool has_elbow = found.lower != BORE_NO_JOINT;
    bool has_hand = found.hand != BORE_NO_JOINT;
    int32_t last = has_elbow ? found.lower : found.upper;
    int32_t before = has_elbow ? found.upper : bore_skeleton_parent(planner->skeleton, found.upper);
    vec3 tip = choose_tip(planner, def, last, before);
    vec3 end = has_hand ? planner->rest[found.hand].origin : matrix_point(&planner->rest[last], tip);

    limb->upper = bore_planner_turn(planner, found.upper);
    limb->lower = bore_planner_turn(planner, found.lower);
    limb->hand = bore_planner_turn(planner, found.hand);
    limb->end = (int16_t)(has_hand ? limb->hand : bore_planner_mark(planner, last, tip));
    limb->elbow = (int16_t)(has_elbow ? limb->lower : limb->end);
    limb->rest_bend = rest_bend(axes, &planner->rest[found.upper], has_elbow ? planner->rest[last].origin : end, end);
    limb->twist = def->twist_deg * RADIANS_PER_DEGREE * axes->handedness;
    limb->soften_from = def->soften_from;
    limb->max_stretch = def->max_stretch;
    // Without a hand joint there is no translation that could lengthen the last bone.
    limb->full_reach = def->full_reach == BORE_REACH_STRETCH && !has_hand ? BORE_REACH_STOP : def->full_reach;

    for (int32_t joint = found.hand; limb->full_reach == BORE_REACH_STRETCH && joint != found.upper;
         joint = bore_skeleton_parent(planner->skeleton, joint)) {
        bore_planner_move(planner, joint);
    }
    if (has_elbow && has_hand) {
        compile_twists(planner, def, found, prefix, limb);
    }
}
