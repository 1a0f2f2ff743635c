// Makes up a pose and a target for each character.
#include "crowd.h"

#include "geometry.h"

#include <stdlib.h>
#include <string.h>

static const float max_yaw_deg = 90, max_pitch_deg = 60;
static const float nearest_target_m = 3, farthest_target_m = 30;
static const float shoulder_height_m = 1.46F;

// How much the poses differ, to either side.
static const float joint_variety_deg = 5, gun_variety_deg = 8, grip_variety_m = 0.02F;

static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525U + 1013904223U;
    return low + (high - low) * (float)(*seed >> 8U) / 0x1p24F;
}

static float random_within(uint32_t *seed, float limit) {
    return random_between(seed, -limit, limit);
}

static bore_quat random_rotation(uint32_t *seed, float max_deg_per_axis) {
    versor rotation = GLM_QUAT_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++) {
        rotation[axis] = random_within(seed, glm_rad(max_deg_per_axis) / 2);
    }
    glm_quat_normalize(rotation);
    return (bore_quat){rotation[0], rotation[1], rotation[2], rotation[3]};
}

static bore_vec3 random_target(uint32_t *seed) {
    float yaw = glm_rad(random_within(seed, max_yaw_deg));
    float pitch = glm_rad(random_within(seed, max_pitch_deg));
    float distance = random_between(seed, nearest_target_m, farthest_target_m);
    float level = distance * cosf(pitch);
    return (bore_vec3){-level * sinf(yaw), shoulder_height_m + distance * sinf(pitch), level * cosf(yaw)};
}

// Puts a hand at `wrist` with `hand_rotation`, both in the chest's coordinates, with the elbow down and out.
static void place_hand(const humanoid *body, arm_joints arm, vec3 wrist, versor hand_rotation, bore_transform *pose) {
    int32_t clavicle = body->parents[arm.upper];
    pose[clavicle] = body->rest_pose[clavicle];

    vec3 shoulder, collar_bone, rest_bone, reach;
    load_vector(pose[clavicle].translation, shoulder);
    load_vector(pose[arm.upper].translation, collar_bone);
    load_vector(pose[arm.lower].translation, rest_bone);
    glm_vec3_add(shoulder, collar_bone, shoulder);
    glm_vec3_sub(wrist, shoulder, reach);

    // The law of cosines gives how far along the reach the elbow lies.
    float upper_m = fabsf(pose[arm.lower].translation.x), lower_m = fabsf(pose[arm.hand].translation.x);
    float reach_m = glm_vec3_norm(reach);
    float along_m = (upper_m * upper_m - lower_m * lower_m + reach_m * reach_m) / (2 * reach_m);
    vec3 axis, outward, upper_bone, lower_bone;
    glm_vec3_normalize_to(reach, axis);
    direction_across((vec3){rest_bone[0], -2 * upper_m, 0}, axis, outward);
    glm_vec3_scale(axis, along_m, upper_bone);
    glm_vec3_muladds(outward, sqrtf(upper_m * upper_m - along_m * along_m), upper_bone);
    glm_vec3_sub(reach, upper_bone, lower_bone);

    versor upper, bend, lower;
    shortest_arc(rest_bone, upper_bone, upper);
    shortest_arc(upper_bone, lower_bone, bend);
    glm_quat_mul(bend, upper, lower);
    pose[arm.upper].rotation = local_rotation(GLM_QUAT_IDENTITY, upper);
    pose[arm.lower].rotation = local_rotation(upper, lower);
    pose[arm.hand].rotation = local_rotation(lower, hand_rotation);
}

// The right hand holds the grip before the right shoulder, and the left is out on the fore-end, at about nine tenths of
// its reach. So a turn well to the right takes the gun too far for the left arm, and the reach stage has work to do.
static void hold_gun(const humanoid *body, uint32_t *seed, bore_transform *pose) {
    vec3 grip = {-0.07F, 0.04F, 0.31F}, fore_end = {0.03F, 0, 0.14F};
    for (int axis = 0; axis < 3; axis++) {
        grip[axis] += random_within(seed, grip_variety_m);
    }
    bore_quat tilt = random_rotation(seed, gun_variety_deg);
    versor gun_rotation;
    load_rotation(&tilt, gun_rotation);
    glm_quat_rotatev(gun_rotation, fore_end, fore_end);
    glm_vec3_add(grip, fore_end, fore_end);

    pose[body->gun] = body->rest_pose[body->gun];
    place_hand(body, body->arms[0], grip, gun_rotation, pose);
    place_hand(body, body->arms[1], fore_end, gun_rotation, pose);
}

void crowd_destroy(crowd *people) {
    if (people) {
        free(people->targets);
        free(people->animated);
        free(people->poses);
    }
    free(people);
}

crowd *crowd_create(int size) {
    crowd *people = malloc(sizeof *people);
    if (!people) {
        return NULL;
    }
    *people = (crowd){humanoid_make(), size, calloc((size_t)size, sizeof *people->targets),
                      calloc((size_t)size, sizeof *people->animated), calloc((size_t)size, sizeof *people->poses)};
    if (!people->targets || !people->animated || !people->poses) {
        crowd_destroy(people);
        return NULL;
    }
    uint32_t seed = 1;
    for (int i = 0; i < size; i++) {
        bore_transform *pose = people->animated[i];
        for (int joint = 0; joint < JOINT_COUNT; joint++) {
            pose[joint] = people->body.rest_pose[joint];
            pose[joint].rotation = random_rotation(&seed, joint_variety_deg);
        }
        hold_gun(&people->body, &seed, pose);
        people->targets[i] = random_target(&seed);
    }
    crowd_animate(people);
    return people;
}

void crowd_animate(crowd *people) {
    memcpy(people->poses, people->animated, (size_t)people->size * sizeof *people->poses);
}
