// The aiming stance. The trunk and head are posed by angles; the gun then goes where the eye is on its sights, and the
// hands and feet reach for their places.
#include "stance.h"

#include "base/memory.h"
#include "grasp.h"

// Each joint's yaw, pitch and roll in model space, and what a full breath adds to the pitch. The trunk is bladed to the
// right and leans into the gun, and the head tips onto the stock.
static const struct {
    int joint;
    bore_angles degrees;
    float breath_deg;
} trunk[] = {
    {HIPS, {36, -4, 0}, 0},         {SPINE_1, {37, -6, 0}, 0.2F}, {SPINE_2, {39, -8, -1}, 0.5F},
    {SPINE_3, {41, -10, -2}, 0.9F}, {NECK, {28, -46, 12}, 0.3F},  {HEAD, {6, -15, 16}, 0},
};

static const struct {
    bore_angles clavicle_deg; ///< From the chest.
    vec3 elbow_towards;
    vec3 ankle_on_floor;
    float foot_yaw_deg;
} sides[SIDE_COUNT] = {
    [LEFT] = {{14, 0, -2}, {0.45F, -1, 0}, {0.14F, 0, 0.19F}, 16},
    [RIGHT] = {{-16, 0, -14}, {-0.75F, -1, 0}, {-0.17F, 0, -0.2F}, 54},
};

static void pose_trunk(figure_pose *pose, float breath) {
    const vec3 hips_shift = {0, -0.04F, -0.005F}; // Low enough to soften the knees.
    pose->joints[HIPS].position = vec3_add(pose->joints[HIPS].position, hips_shift);
    for (size_t i = 0; i < BORE_COUNT_OF(trunk); i++) {
        bore_angles degrees = trunk[i].degrees;
        degrees.pitch += breath * trunk[i].breath_deg;
        bore_figure_orient(pose, trunk[i].joint, quat_turned(degrees));
    }
    for (body_side side = LEFT; side < SIDE_COUNT; side++)
        bore_figure_orient(pose, joint_on(side, EYE), quat_identity());
}

static void plant_foot(figure_pose *pose, body_side side) {
    rigid foot = {quat_turned((bore_angles){.yaw = sides[side].foot_yaw_deg}), sides[side].ankle_on_floor};
    foot.position.y = bore_figure_rest_position(FOOT).y;
    bore_figure_reach(pose, joint_on(side, FOOT), foot, quat_rotate(foot.rotation, AXIS_Z));
}

static rigid gun_before_eye(const figure_pose *pose, const gun_design *gun) {
    vec3 eye = bore_figure_locate(pose, joint_on(RIGHT, EYE)).position;
    return rigid_at(vec3_sub(vec3_along(eye, AXIS_Z, gun->eye_relief), gun->sight_rear));
}

static void take_grip(figure_pose *pose, const gun_design *gun, rigid gun_frame, body_side side) {
    const float twist_share = 0.6F; // The twist joint is this far along the forearm.
    int hand = joint_on(side, HAND);
    pose->joints[joint_on(side, CLAVICLE)].rotation = quat_turned(sides[side].clavicle_deg);
    bore_figure_reach(pose, hand, rigid_mul(gun_frame, bore_figure_hand_on(gun, side)), sides[side].elbow_towards);

    vec3 forearm = vec3_normalize(pose->joints[hand].position);
    float twist = quat_twist_angle(pose->joints[hand].rotation, forearm);
    pose->joints[joint_on(side, FOREARM_TWIST)].rotation = quat_about(forearm, twist_share * twist);
    bore_figure_close_hand(pose, gun, side);
}

void bore_figure_aim(figure_pose *pose, const gun_design *gun, float phase) {
    bore_figure_rest(pose);
    pose_trunk(pose, 0.5F - 0.5F * lane_cos(lane_wrap_angle(2 * PI * phase)));
    rigid gun_frame = gun_before_eye(pose, gun);
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        plant_foot(pose, side);
        take_grip(pose, gun, gun_frame, side);
    }
}
