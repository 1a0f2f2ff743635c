// The same job written plainly with cglm, one character at a time. For each character it computes:
//
//   1. Model-space matrices for the gun, the hands and their ancestors: 13 joints of the 66, listed at load time.
//   2. One rotation about the mean of the shoulders that puts the bore through the target, in closed form.
//   3. Only where a hand is then out of reach: a shift toward that shoulder, and step 2 again about the hands.
//   4. Two-bone IK for each arm, in the elbow's animated plane, written back as three local rotations.
//
// It calls no trig function and never allocates. It also does less than Boresight: it keeps no state, returns no
// result, checks no input, has no weights, doesn't ease into the reach shift, and assumes a bent elbow and no
// mirroring.
#include "contenders/compact.h"
#include "contenders/contender.h"
#include "geometry.h"

#include <stdlib.h>

// The gun shifts when a hand would be past this much of its arm's length. What is left absorbs the second aim.
static const float max_extension = 0.97F;

typedef struct baseline {
    compact_crowd cut; ///< Zeroed, unless the poses are compact.
    const crowd *people;
    const humanoid *body;
    bore_transform *poses;
    int32_t needed[JOINT_COUNT]; ///< Parents first.
    int needed_count;
} baseline;

// The gun and the hands on it, which move as one, in model space.
typedef struct held_gun {
    versor turn; ///< From the animated pose.
    vec3 muzzle, forward;
    vec3 hands[ARM_COUNT];
} held_gun;

// An arm as animated, in model space.
typedef struct limb {
    vec3 shoulder, upper_bone, lower_bone;
    float upper_m, lower_m;
} limb;

// Two passes are faster than one: cglm fills a matrix a float at a time, and a vector read straight after would stall.
static void to_model_space(const baseline *solver, const bore_transform *pose, mat4 *model) {
    for (int i = 0; i < solver->needed_count; i++) {
        int32_t joint = solver->needed[i];
        versor rotation;
        load_rotation(&pose[joint].rotation, rotation);
        glm_quat_mat4(rotation, model[joint]);
        load_vector(pose[joint].translation, model[joint][3]);
    }
    for (int i = 0; i < solver->needed_count; i++) {
        int32_t joint = solver->needed[i], parent = solver->body->parents[joint];
        vec3 scale;
        mat4 local;
        load_vector(pose[joint].scale, scale);
        glm_scale_to(model[joint], scale, local);
        if (parent == BORE_NO_JOINT) {
            glm_mat4_copy(local, model[joint]);
        } else {
            glm_mul(model[parent], local, model[joint]);
        }
    }
}

static void measure_arm(arm_joints joints, mat4 *model, limb *arm) {
    glm_vec3_copy(model[joints.upper][3], arm->shoulder);
    glm_vec3_sub(model[joints.lower][3], model[joints.upper][3], arm->upper_bone);
    glm_vec3_sub(model[joints.hand][3], model[joints.lower][3], arm->lower_bone);
    arm->upper_m = glm_vec3_norm(arm->upper_bone);
    arm->lower_m = glm_vec3_norm(arm->lower_bone);
}

static void turn_point(mat4 turn, vec3 pivot, vec3 point) {
    glm_vec3_sub(point, pivot, point);
    glm_mat4_mulv3(turn, point, 0, point);
    glm_vec3_add(point, pivot, point);
}

// Turning keeps distances from the pivot, so the point of the bore that lands on the target is the one as far from the
// pivot as the target is. With o from pivot to muzzle and f forward, that is o + s f, where |o + s f| = |to_target|.
static void aim_about(vec3 pivot, vec3 target, held_gun *gun) {
    vec3 on_bore, to_target;
    glm_vec3_sub(gun->muzzle, pivot, on_bore);
    glm_vec3_sub(target, pivot, to_target);
    float ahead = glm_vec3_dot(on_bore, gun->forward);
    float offset_squared = glm_vec3_norm2(on_bore) - ahead * ahead;
    glm_vec3_muladds(gun->forward, sqrtf(glm_max(glm_vec3_norm2(to_target) - offset_squared, 0)) - ahead, on_bore);

    versor turn, total;
    mat4 matrix;
    shortest_arc(on_bore, to_target, turn);
    glm_quat_mul(turn, gun->turn, total);
    glm_quat_copy(total, gun->turn);
    glm_quat_mat4(turn, matrix);
    glm_mat4_mulv3(matrix, gun->forward, 0, gun->forward);
    turn_point(matrix, pivot, gun->muzzle);
    for (int i = 0; i < ARM_COUNT; i++) {
        turn_point(matrix, pivot, gun->hands[i]);
    }
}

// Returns whether the gun had to move.
static bool shift_into_reach(limb *arms, held_gun *gun) {
    bool shifted = false;
    for (int i = 0; i < ARM_COUNT; i++) {
        vec3 shift;
        glm_vec3_sub(arms[i].shoulder, gun->hands[i], shift);
        float reach_m = glm_vec3_norm(shift), limit_m = max_extension * (arms[i].upper_m + arms[i].lower_m);
        if (reach_m <= limit_m) {
            continue;
        }
        glm_vec3_scale(shift, 1 - limit_m / reach_m, shift);
        glm_vec3_add(gun->muzzle, shift, gun->muzzle);
        for (int hand = 0; hand < ARM_COUNT; hand++) {
            glm_vec3_add(gun->hands[hand], shift, gun->hands[hand]);
        }
        shifted = true;
    }
    return shifted;
}

// `bend` turns the forearm in the arm's plane until the hand is as far from the shoulder as the goal is, by the law of
// cosines. `swing` then turns the whole arm onto the goal.
static void two_bone_ik(limb *arm, vec3 goal, versor bend, versor swing) {
    vec3 to_goal, along, across, forearm, to_hand;
    glm_vec3_sub(goal, arm->shoulder, to_goal);
    float a = arm->upper_m, b = arm->lower_m;
    float cosine = glm_clamp((glm_vec3_norm2(to_goal) - a * a - b * b) / (2 * a * b), -1, 1);
    glm_vec3_scale(arm->upper_bone, 1 / a, along);
    direction_across(arm->lower_bone, along, across);
    glm_vec3_scale(along, b * cosine, forearm);
    glm_vec3_muladds(across, b * sqrtf(1 - cosine * cosine), forearm);
    glm_vec3_add(arm->upper_bone, forearm, to_hand);
    shortest_arc(arm->lower_bone, forearm, bend);
    shortest_arc(to_hand, to_goal, swing);
}

static void child_rotation(versor parent, const bore_transform *child, versor rotation) {
    versor local;
    load_rotation(&child->rotation, local);
    glm_quat_mul(parent, local, rotation);
}

// Applies the three model-space turns to an arm's local rotations.
static void pose_arm(arm_joints joints, mat4 parent_matrix, versor swing, versor bend, versor hand_turn,
                     bore_transform *pose) {
    mat4 unscaled;
    vec3 scale;
    versor parent, upper, lower, hand;
    glm_decompose_rs(parent_matrix, unscaled, scale);
    glm_mat4_quat(unscaled, parent);
    child_rotation(parent, &pose[joints.upper], upper);
    child_rotation(upper, &pose[joints.lower], lower);
    child_rotation(lower, &pose[joints.hand], hand);

    versor new_upper, bent_lower, new_lower, new_hand;
    glm_quat_mul(swing, upper, new_upper);
    glm_quat_mul(bend, lower, bent_lower);
    glm_quat_mul(swing, bent_lower, new_lower);
    glm_quat_mul(hand_turn, hand, new_hand);
    pose[joints.upper].rotation = local_rotation(parent, new_upper);
    pose[joints.lower].rotation = local_rotation(new_upper, new_lower);
    pose[joints.hand].rotation = local_rotation(new_lower, new_hand);
}

static void aim_character(const baseline *solver, vec3 target, bore_transform *pose) {
    const humanoid *body = solver->body;
    mat4 model[JOINT_COUNT];
    to_model_space(solver, pose, model);

    held_gun gun = {.turn = GLM_QUAT_IDENTITY_INIT};
    load_vector(body->muzzle, gun.muzzle);
    glm_mat4_mulv3(model[body->gun], gun.muzzle, 1, gun.muzzle);
    glm_vec3_normalize_to(model[body->gun][2], gun.forward);
    limb arms[ARM_COUNT];
    for (int i = 0; i < ARM_COUNT; i++) {
        measure_arm(body->arms[i], model, &arms[i]);
        glm_vec3_copy(model[body->arms[i].hand][3], gun.hands[i]);
    }

    vec3 pivot;
    glm_vec3_center(arms[0].shoulder, arms[1].shoulder, pivot);
    aim_about(pivot, target, &gun);
    if (shift_into_reach(arms, &gun)) {
        glm_vec3_center(gun.hands[0], gun.hands[1], pivot);
        aim_about(pivot, target, &gun);
    }

    for (int i = 0; i < ARM_COUNT; i++) {
        versor bend, swing;
        two_bone_ik(&arms[i], gun.hands[i], bend, swing);
        pose_arm(body->arms[i], model[body->parents[body->arms[i].upper]], swing, bend, gun.turn, pose);
    }
}

static void update(void *context) {
    const baseline *solver = context;
    for (int i = 0; i < solver->people->size; i++) {
        vec3 target;
        load_vector(solver->people->targets[i], target);
        aim_character(solver, target, solver->poses + (size_t)i * (size_t)solver->body->joint_count);
    }
}

static baseline *prepare(baseline *solver, const crowd *people, const humanoid *body, void *poses) {
    solver->people = people;
    solver->body = body;
    solver->poses = poses;
    bool needed[JOINT_COUNT] = {false};
    humanoid_mark_aimed(body, needed);
    for (int32_t joint = 0; joint < body->joint_count; joint++) {
        if (needed[joint]) {
            solver->needed[solver->needed_count++] = joint;
        }
    }
    return solver;
}

static void destroy(void *context) {
    compact_release(&((baseline *)context)->cut);
    free(context);
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    (void)error;
    baseline *solver = calloc(1, sizeof *solver);
    return solver ? prepare(solver, people, &people->body, people->poses) : NULL;
}

static void *create_compact(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    (void)error;
    baseline *solver = calloc(1, sizeof *solver);
    if (solver && !compact_make(&solver->cut, people)) {
        destroy(solver);
        return NULL;
    }
    return solver ? prepare(solver, people, &solver->cut.body, solver->cut.poses) : NULL;
}

const contender baseline_contender = {.create = create, .update = update, .destroy = destroy};
const contender baseline_compact_contender = {.create = create_compact,
                                              .update = update,
                                              .destroy = destroy,
                                              .animate = compact_animate,
                                              .hand_over_poses = compact_hand_over_poses};
