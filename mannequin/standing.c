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
static void carry_chest(figure_pose *pose, const figure_footing *footing, quat chest, float breath) {
    const float breath_lift_m = 0.002F;
    const float breath_pitch_deg = 0.9F;
    vec3 *hips_position = &pose->joints[HIPS].position;
    *hips_position = vec3_along(vec3_add(*hips_position, footing->hips_shift), AXIS_Y, breath * breath_lift_m);
    quat hips = footing->hips;
    quat straighten = quat_turned((bore_angles){.pitch = breath * breath_pitch_deg});
    bore_figure_orient(pose, HIPS, hips);
    for (int joint = SPINE_1; joint < SPINE_3; joint++) {
        quat share = quat_slerp(hips, chest, (float)(joint - HIPS) / (SPINE_3 - HIPS));
        bore_figure_orient(pose, joint, quat_mul(share, straighten));
    }
    bore_figure_orient(pose, SPINE_3, chest);
}

figure_footing bore_figure_standing(void) {
    figure_footing footing = {.hips_shift = hips_shift, .hips = quat_turned(hips_deg)};
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        rigid foot = {feet[side].ankle_on_floor, quat_turned((bore_angles){.yaw = feet[side].yaw_deg})};
        foot.position.y = bore_figure_rest_position(FOOT).y;
        footing.feet[side] = foot;
        footing.toes[side] = quat_identity();
        footing.knees[side] = quat_rotate(foot.rotation, AXIS_Z);
    }
    return footing;
}

void bore_figure_carry(figure_pose *pose, const figure_footing *footing, quat chest, float breath) {
    carry_chest(pose, footing, chest, breath);
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        bore_figure_reach(pose, joint_on(side, FOOT), footing->feet[side], footing->knees[side]);
        pose->joints[joint_on(side, TOES)].rotation = footing->toes[side];
    }
}

void bore_figure_stand(figure_pose *pose, const void *subject, float phase) {
    const figure_pose *stance = subject;
    *pose = *stance;
    float breath = 0.5F - 0.5F * lane_cos(lane_wrap_angle(2 * PI * phase));
    figure_footing footing = bore_figure_standing();
    bore_figure_carry(pose, &footing, bore_figure_locate(stance, SPINE_3).rotation, breath);
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        bore_figure_orient(pose, joint_on(side, EYE), quat_identity());
    }
}
