// The mannequin's joints: names, hierarchy and rest positions.
#include "skeleton.h"

#include <stdio.h>

// Elbows and knees rest a little bent, which tells a solver the way that they fold.
static const struct {
    const char *name;
    int parent;
    vec3 position;
} joints[FIRST_DIGIT_BONE] = {
    [ROOT] = {"root", NO_PARENT, {0, 0, 0}},
    [HIPS] = {"hips", ROOT, {0, 0.98F, 0}},
    [SPINE_1] = {"spine_01", HIPS, {0, 1.07F, -0.005F}},
    [SPINE_2] = {"spine_02", SPINE_1, {0, 1.18F, -0.01F}},
    [SPINE_3] = {"spine_03", SPINE_2, {0, 1.3F, -0.015F}},
    [NECK] = {"neck", SPINE_3, {0, 1.505F, -0.025F}},
    [HEAD] = {"head", NECK, {0, 1.625F, -0.005F}},
    [EYE] = {"eye", HEAD, {0.034F, 1.685F, 0.08F}},
    [CLAVICLE] = {"clavicle", SPINE_3, {0.025F, 1.46F, 0}},
    [UPPER_ARM] = {"upper_arm", CLAVICLE, {0.185F, 1.45F, -0.015F}},
    [FOREARM] = {"forearm", UPPER_ARM, {0.475F, 1.45F, -0.03F}},
    [FOREARM_TWIST] = {"forearm_twist", FOREARM, {0.631F, 1.45F, -0.021F}},
    [HAND] = {"hand", FOREARM, {0.735F, 1.45F, -0.015F}},
    [THIGH] = {"thigh", HIPS, {0.092F, 0.93F, 0}},
    [SHIN] = {"shin", THIGH, {0.098F, 0.505F, 0.012F}},
    [FOOT] = {"foot", SHIN, {0.104F, 0.085F, -0.02F}},
    [TOES] = {"toes", FOOT, {0.104F, 0.025F, 0.115F}},
};

static const struct {
    const char *name;
    vec3 knuckle; ///< From the wrist.
    vec3 direction;
    float lengths[BONES_PER_DIGIT];
    float radius;
} digits[DIGIT_COUNT] = {
    [THUMB] = {"thumb", {0.022F, -0.008F, 0.02F}, {0.7F, -0.25F, 0.67F}, {0.044F, 0.033F, 0.027F}, 0.0118F},
    [INDEX] = {"index", {0.094F, 0, 0.031F}, {1, 0, 0.06F}, {0.041F, 0.025F, 0.02F}, 0.0098F},
    [MIDDLE] = {"middle", {0.096F, 0, 0.01F}, {1, 0, 0}, {0.045F, 0.028F, 0.021F}, 0.01F},
    [RING] = {"ring", {0.092F, 0, -0.0105F}, {1, 0, -0.04F}, {0.042F, 0.026F, 0.02F}, 0.0096F},
    [LITTLE] = {"little", {0.085F, 0, -0.03F}, {1, 0, -0.1F}, {0.034F, 0.02F, 0.018F}, 0.0088F},
};

static body_side side_of(int joint) {
    return joint >= EYE + JOINTS_PER_SIDE ? RIGHT : LEFT;
}

static int left_twin(int joint) {
    return side_of(joint) == RIGHT ? joint - JOINTS_PER_SIDE : joint;
}

static digit digit_of(int left_joint) {
    return (digit)((left_joint - FIRST_DIGIT_BONE) / BONES_PER_DIGIT);
}

static int bone_of(int left_joint) {
    return (left_joint - FIRST_DIGIT_BONE) % BONES_PER_DIGIT;
}

void bore_figure_joint_name(int joint, char *name, size_t capacity) {
    int left = left_twin(joint);
    const char *suffix = side_of(joint) == RIGHT ? "_r" : "_l";
    if (left < FIRST_DIGIT_BONE) {
        snprintf(name, capacity, "%s%s", joints[left].name, left < EYE ? "" : suffix);
    } else {
        snprintf(name, capacity, "%s_0%d%s", digits[digit_of(left)].name, bone_of(left) + 1, suffix);
    }
}

int bore_figure_parent(int joint) {
    int left = left_twin(joint);
    if (left < FIRST_DIGIT_BONE) {
        return joint_on(side_of(joint), joints[left].parent);
    }
    return bone_of(left) == 0 ? joint_on(side_of(joint), HAND) : joint - 1;
}

vec3 bore_figure_rest_position(int joint) {
    int left = left_twin(joint);
    if (left < FIRST_DIGIT_BONE) {
        return vec3_on(side_of(joint), joints[left].position);
    }
    vec3 position = vec3_add(joints[HAND].position, digits[digit_of(left)].knuckle);
    for (int bone = 0; bone < bone_of(left); bone++) {
        position = vec3_add(position, bore_figure_digit_bone(digit_of(left), bone));
    }
    return vec3_on(side_of(joint), position);
}

vec3 bore_figure_rest_offset(int joint) {
    int parent = bore_figure_parent(joint);
    return vec3_sub(bore_figure_rest_position(joint),
                    parent == NO_PARENT ? vec3_zero() : bore_figure_rest_position(parent));
}

vec3 bore_figure_digit_bone(digit which, int bone) {
    return vec3_scale(vec3_normalize(digits[which].direction), digits[which].lengths[bone]);
}

float bore_figure_digit_radius(digit which, int bone) {
    const float taper_per_bone = 0.05F;
    return digits[which].radius * (1 - taper_per_bone * (float)bone);
}
