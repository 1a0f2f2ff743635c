// Puts planted legs and a breath under a stance. The chest keeps its orientation in model space, so all above it moves
// as one piece: the hands stay on the gun, the eye on the sights, and the bore along +Z.
#include "standing.h"

// Low enough to soften the knees, and turned with the feet.
static const vec3 hips_shift = {0, -0.04F, -0.005F};
static const bore_angles hips_deg = {36, -4, 0};

static const struct {
    vec3 ankle_on_floor;
    float yaw_deg;
} feet[SIDE_COUNT] = {
    [LEFT] = {{0.14F, 0, 0.19F}, 16},
    [RIGHT] = {{-0.17F, 0, -0.2F}, 54},
};

// The waist shares out the turn from hips to chest. A full breath, at 1, straightens it and lifts the body a little.
static void carry_chest(figure_pose *pose, quat chest, float breath) {
    const float breath_lift_m = 0.002F;
    const float breath_pitch_deg = 0.9F;
    vec3 *hips_position = &pose->joints[HIPS].position;
    *hips_position = vec3_along(vec3_add(*hips_position, hips_shift), AXIS_Y, breath * breath_lift_m);
    quat hips = quat_turned(hips_deg);
    quat straighten = quat_turned((bore_angles){.pitch = breath * breath_pitch_deg});
    bore_figure_orient(pose, HIPS, hips);
    for (int joint = SPINE_1; joint < SPINE_3; joint++) {
        quat share = quat_slerp(hips, chest, (float)(joint - HIPS) / (SPINE_3 - HIPS));
        bore_figure_orient(pose, joint, quat_mul(share, straighten));
    }
    bore_figure_orient(pose, SPINE_3, chest);
}

static void plant_foot(figure_pose *pose, body_side side) {
    rigid foot = {feet[side].ankle_on_floor, quat_turned((bore_angles){.yaw = feet[side].yaw_deg})};
    foot.position.y = bore_figure_rest_position(FOOT).y;
    bore_figure_reach(pose, joint_on(side, FOOT), foot, quat_rotate(foot.rotation, AXIS_Z));
}

void bore_figure_stand(figure_pose *pose, const figure_pose *stance, float phase) {
    *pose = *stance;
    float breath = 0.5F - 0.5F * lane_cos(lane_wrap_angle(2 * PI * phase));
    carry_chest(pose, bore_figure_locate(stance, SPINE_3).rotation, breath);
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        plant_foot(pose, side);
        bore_figure_orient(pose, joint_on(side, EYE), quat_identity());
    }
}
