// Poses joints by saying how each is turned from the rest pose in model space, which needs nothing of their own axes.
#include "authoring/hold/holder.h"

#include "authoring/setup/preset.h"
#include "runtime/pose/space.h"

quat bore_holder_turn(const bore_holder *self, bore_angles degrees) {
    float sideways = self->outward * RADIANS_PER_DEGREE;
    angles turn = {degrees.yaw * sideways, degrees.pitch * RADIANS_PER_DEGREE, degrees.roll * sideways};
    quat facing = quat_looking(self->figure->forward, self->figure->up);
    return quat_change(facing, quat_mul(facing, pointing_turn(bore_space_handedness(&self->figure->space), turn)));
}

void bore_pose_from_rest(bore_survey *survey, int32_t joint, quat turn) {
    int32_t parent = survey->joints[joint].parent;
    quat frame = parent == BORE_NO_JOINT ? quat_identity() : rotation_in(&survey->posed[parent]);
    quat change = quat_change(turn_from_rest(survey, joint), turn);
    quat in_parent = quat_mul(quat_inverse(frame), quat_mul(change, frame));
    survey->pose[joint].rotation = quat_normalize(quat_mul(in_parent, survey->pose[joint].rotation));
    bore_skeleton_to_model(survey->skeleton, survey->pose, survey->posed);
}

static bore_arm_line line_in(const bore_limb *arm, const bore_matrix *matrices) {
    vec3 wrist = limb_end(arm, matrices);
    return (bore_arm_line){matrices[arm->upper].origin,
                           arm->lower != BORE_NO_JOINT ? matrices[arm->lower].origin : wrist, wrist};
}

bore_arm_line bore_arm_toward(const bore_survey *survey, const bore_limb *arm, vec3 wrist, vec3 pole) {
    const float straightest = 0.999F;
    bore_arm_line now = line_in(arm, survey->posed);
    float upper = vec3_distance(now.shoulder, now.elbow);
    float lower = vec3_distance(now.elbow, now.wrist);
    vec3 direction = vec3_normalize(vec3_sub(wrist, now.shoulder));
    float span =
        lane_max(lane_min(vec3_distance(wrist, now.shoulder), straightest * (upper + lower)), lane_abs(upper - lower));
    float along = (span * span + upper * upper - lower * lower) / lane_at_least(2 * span, TINY_SQUARED);
    float height = lane_sqrt(lane_at_least(upper * upper - along * along, 0));
    vec3 elbow =
        vec3_along(vec3_along(now.shoulder, direction, along), vec3_normalize(vec3_reject(pole, direction)), height);
    return (bore_arm_line){now.shoulder, elbow, vec3_along(now.shoulder, direction, span)};
}

/// The elbow's axis. A straight arm's forearm is taken to swing toward `ahead`.
static vec3 hinge_of(bore_arm_line line, vec3 ahead) {
    const float least_bend =
        0.14F; // The sine of 8 degrees: a smaller one seldom tells which way the mesh's elbow faces.
    vec3 upper = vec3_normalize(vec3_sub(line.elbow, line.shoulder));
    vec3 hinge = vec3_cross(upper, vec3_normalize(vec3_sub(line.wrist, line.elbow)));
    return vec3_length(hinge) > least_bend ? hinge : vec3_cross(upper, ahead);
}

static quat bone_turn(vec3 rest_bone, vec3 rest_hinge, vec3 bone, vec3 hinge) {
    return quat_change(quat_looking(rest_bone, rest_hinge), quat_looking(bone, hinge));
}

/// Each twist joint takes the roll by how far along the forearm it lies; with none, the forearm itself takes half.
static void spread_roll(bore_survey *survey, const bore_limb *arm, quat forearm_turn, quat hand_turn) {
    const float bare_share = 0.5F;
    bore_arm_line rest = line_in(arm, survey->rest);
    vec3 forearm = vec3_sub(rest.wrist, rest.elbow);
    vec3 axis = vec3_normalize(quat_rotate(forearm_turn, forearm));
    float roll = quat_twist_angle(quat_change(forearm_turn, hand_turn), axis);
    bool has_twist_joint = false;
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i];
        if (bore_is_twist_joint(survey, arm, joint)) {
            float share =
                vec3_dot(vec3_sub(rest_position(survey, joint), rest.elbow), forearm) / vec3_dot(forearm, forearm);
            bore_pose_from_rest(survey, joint, quat_mul(quat_about(axis, roll * lane_saturate(share)), forearm_turn));
            has_twist_joint = true;
        }
    }
    if (!has_twist_joint) {
        bore_pose_from_rest(survey, arm->lower, quat_mul(quat_about(axis, roll * bare_share), forearm_turn));
    }
}

void bore_pose_arm(bore_survey *survey, const bore_figure *figure, const bore_limb *arm, bore_arm_line line,
                   quat hand_turn) {
    bore_arm_line rest = line_in(arm, survey->rest);
    vec3 rest_hinge = hinge_of(rest, figure->forward);
    vec3 hinge = hinge_of(line, figure->up);
    bore_pose_from_rest(
        survey, arm->upper,
        bone_turn(vec3_sub(rest.elbow, rest.shoulder), rest_hinge, vec3_sub(line.elbow, line.shoulder), hinge));
    if (arm->lower != BORE_NO_JOINT) {
        // A clip may have bent the joints between the three, so the forearm is aimed from where the elbow really is.
        vec3 forearm = vec3_sub(line.wrist, survey->posed[arm->lower].origin);
        quat forearm_turn = bone_turn(vec3_sub(rest.wrist, rest.elbow), rest_hinge, forearm, hinge);
        bore_pose_from_rest(survey, arm->lower, forearm_turn);
        if (arm->hand != BORE_NO_JOINT) {
            spread_roll(survey, arm, forearm_turn, hand_turn);
        }
    }
    if (arm->hand != BORE_NO_JOINT) {
        bore_pose_from_rest(survey, arm->hand, hand_turn);
    }
}

void bore_pose_leg(bore_survey *survey, const bore_figure *figure, const bore_limb *leg, bore_arm_line line,
                   quat foot_turn) {
    bore_arm_line rest = line_in(leg, survey->rest);
    vec3 rest_thigh = vec3_sub(rest.elbow, rest.shoulder), thigh = vec3_sub(line.elbow, line.shoulder);
    vec3 rest_hinge = vec3_cross(figure->forward, rest_thigh), hinge = hinge_of(line, vec3_negate(figure->forward));
    bore_pose_from_rest(survey, leg->upper, bone_turn(rest_thigh, rest_hinge, thigh, hinge));
    bore_pose_from_rest(
        survey, leg->lower,
        bone_turn(vec3_sub(rest.wrist, rest.elbow), rest_hinge, vec3_sub(line.wrist, line.elbow), hinge));
    bore_pose_from_rest(survey, leg->hand, foot_turn);
}
