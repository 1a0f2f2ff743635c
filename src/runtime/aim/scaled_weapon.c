// Fits an aimed viewmodel to a weapon that the game scales about its grip.
//
// That scale takes the sights off the eye's line, the bore off its target and the fore-end out of the support hand. So
// each hand shifts to where its hold has gone, and the whole rig moves until the weapon is as if scaled about an
// anchor, and aims as before. The anchor goes from the grip at the hip to the rear sight, which keeps its place before
// the eye.
#include "runtime/aim/stages.h"

#include "math/matrix.h"
#include "runtime/pose/skeleton.h"

typedef struct posed_rig {
    const bore_skeleton *skeleton;
    bore_transform *pose;
} posed_rig;

/// The identity for BORE_NO_JOINT.
static bore_matrix to_model(posed_rig rig, int32_t joint) {
    return bore_joint_to_model(bore_skeleton_parents(rig.skeleton), rig.pose, joint);
}

/// `move` is in model space. A joint whose parent is flattened stays as it is.
static void move_joint(posed_rig rig, int32_t joint, const motion *move) {
    bore_transform *local = &rig.pose[joint];
    bore_matrix parent = to_model(rig, bore_skeleton_parent(rig.skeleton, joint));
    bore_matrix inverse = matrix_inverse(&parent);
    vec3 position = matrix_point(&parent, local->translation);
    vec3 shift = matrix_vector(&inverse, vec3_sub(motion_point(move, position), position));
    vec3 turn = quat_to_rotation_vector(move->turn);
    float angle = matrix_determinant(&parent) < 0 ? -vec3_length(turn) : vec3_length(turn); // A mirror reverses it.
    vec3 local_turn = vec3_scale(vec3_normalize_or(matrix_vector(&inverse, turn), vec3_zero()), angle);
    if (vec3_is_finite(shift) && vec3_is_finite(local_turn)) {
        local->translation = vec3_add(local->translation, shift);
        local->rotation = quat_mul(quat_from_rotation_vector(local_turn), local->rotation);
    }
}

/// Fingers close round what they hold, so its middle is near the mean of their joints.
static vec3 middle_of_hand(posed_rig rig, bore_arm_joints arm) {
    int32_t hand = arm.hand != BORE_NO_JOINT ? arm.hand : arm.lower != BORE_NO_JOINT ? arm.lower : arm.upper;
    vec3 sum = vec3_zero();
    float count = 0;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(rig.skeleton); joint++) {
        if (bore_skeleton_is_within(rig.skeleton, joint, hand)) {
            sum = vec3_add(sum, to_model(rig, joint).origin);
            count++;
        }
    }
    return vec3_scale(sum, 1 / count);
}

static void turn_joint(posed_rig rig, int32_t joint, quat turn) {
    vec3 position = to_model(rig, joint).origin;
    move_joint(rig, joint, &(motion){position, position, turn});
}

/// Opens the elbow toward `goal`, in the plane that the arm has, and keeps the hand's rotation.
static void extend_arm(posed_rig rig, bore_arm_joints arm, vec3 goal) {
    const float straightest = 0.97F; // Of the arm's length. Any more looks locked.
    vec3 shoulder = to_model(rig, arm.upper).origin, elbow = to_model(rig, arm.lower).origin;
    vec3 upper = vec3_sub(elbow, shoulder), lower = vec3_sub(to_model(rig, arm.hand).origin, elbow);
    float a = vec3_length(upper), b = vec3_length(lower);
    float span = lane_min(vec3_distance(shoulder, goal), straightest * (a + b));
    if (!(span > vec3_length(vec3_add(upper, lower)))) {
        return;
    }
    vec3 line = vec3_normalize(vec3_add(upper, lower));
    float along = (a * a - b * b + span * span) / (2 * span);
    vec3 bend = vec3_normalize_or(vec3_reject(upper, line), vec3_zero());
    vec3 new_upper = vec3_along(vec3_scale(line, along), bend, lane_sqrt(lane_at_least(a * a - along * along, 0)));
    vec3 new_lower = vec3_sub(vec3_scale(line, span), new_upper);
    quat upper_turn = quat_between(vec3_normalize(upper), vec3_normalize(new_upper));
    quat lower_turn = quat_between(vec3_normalize(lower), vec3_normalize(new_lower));
    turn_joint(rig, arm.upper, upper_turn);
    turn_joint(rig, arm.lower, quat_change(upper_turn, lower_turn));
    turn_joint(rig, arm.hand, quat_inverse(lower_turn));
}

/// A viewmodel's arms end at shoulders that are just out of view. So the elbow gives what it can of a longer reach, and
/// the whole arm shifts the rest of the way, which no scale puts out of reach.
static void shift_hand(posed_rig rig, bore_arm_joints arm, vec3 shift) {
    if (arm.lower != BORE_NO_JOINT && arm.hand != BORE_NO_JOINT) {
        vec3 goal = vec3_add(to_model(rig, arm.hand).origin, shift);
        extend_arm(rig, arm, goal);
        shift = vec3_sub(goal, to_model(rig, arm.hand).origin);
    }
    move_joint(rig, arm.upper, &(motion){vec3_zero(), shift, quat_identity()});
}

static void shift_hands(posed_rig rig, const bore_rig_plan *plan, const bore_scaled_weapon *weapon, vec3 grip) {
    for (const bore_arm_joints *arm = plan->loose_arms; arm < plan->loose_arms + plan->loose_arm_count; arm++) {
        if (!bore_skeleton_is_within(rig.skeleton, arm->upper, weapon->joint)) {
            shift_hand(rig, *arm, vec3_scale(vec3_sub(middle_of_hand(rig, *arm), grip), weapon->scale - 1));
        }
    }
}

static void move_roots(posed_rig rig, const bore_aim *aim, const motion *move) {
    const bore_plan *plan = &aim->base.plan;
    for (const bore_write *moved = plan->moved; moved < plan->moved + plan->moved_count; moved++) {
        for (int32_t i = 0; i < aim->rig.carrier_count; i++) {
            if (moved->slot == aim->rig.carriers[i]) {
                move_joint(rig, moved->joint, move);
            }
        }
    }
}

/// A scale and then a turn, both about the anchor, in the muzzle's coordinates.
typedef struct resizing {
    vec3 anchor;
    float scale;
    quat turn;
} resizing;

static vec3 resized_point(const resizing *resize, vec3 point) {
    return vec3_along(resize->anchor, quat_rotate(resize->turn, vec3_sub(point, resize->anchor)), resize->scale);
}

static rigid rigid_of(bore_frame frame) {
    return (rigid){frame.position, quat_looking(frame.forward, frame.up)};
}

static bore_frame resized_muzzle(const resizing *resize, bore_frame frame) {
    rigid muzzle = rigid_after(rigid_of(frame), (rigid){resized_point(resize, vec3_zero()), resize->turn});
    return (bore_frame){muzzle.position, quat_forward(muzzle.rotation), quat_up(muzzle.rotation)};
}

static resizing plan_resizing(const bore_sighting_plan *plan, const bore_aim_result *result, vec3 grip, float scale,
                              float sights) {
    rigid muzzle = rigid_of(result->muzzle);
    sight_line sight = {.front = rigid_local(muzzle, result->front_sight),
                        .rear = rigid_local(muzzle, result->rear_sight)};
    sight.direction = vec3_normalize_or(vec3_sub(sight.front, sight.rear), (vec3){1, 0, 0});
    float sighted = plan->enabled ? lane_saturate(sights) : 0;
    resizing resize = {vec3_lerp(grip, plan->converge ? sight.front : sight.rear, sighted), scale, quat_identity()};

    ray line = aim_line(&sight, plan->converge ? 0 : sighted, (rigid){vec3_zero(), quat_identity()});
    float distance = vec3_distance(rigid_point(rigid_of(result->aimed_muzzle), line.origin), result->zero_point);
    vec3 point = vec3_along(line.origin, line.direction, distance);
    swing hit = swing_to_hit((ray){resized_point(&resize, line.origin), line.direction}, resize.anchor, point);
    resize.turn = quat_between(hit.from, hit.to);
    return resize;
}

static bool can_fit(const bore_aim *aim, const bore_scaled_weapon *weapon, const bore_aim_result *result) {
    return aim->rig.carry == BORE_CARRIED_BY_RIG && weapon->skeleton && weapon->joint >= BORE_NO_JOINT &&
           weapon->joint < bore_skeleton_joint_count(weapon->skeleton) && weapon->scale > 0 &&
           (result->flags & BORE_AIM_BAD_INPUT) == 0;
}

bool bore_aim_fit_scaled_weapon(const bore_aim *aim, const bore_scaled_weapon *weapon, float sights,
                                bore_transform *pose, bore_aim_result *result) {
    if (!can_fit(aim, weapon, result)) {
        return false;
    }
    if (weapon->scale == 1) {
        return true;
    }
    posed_rig rig = {weapon->skeleton, pose};
    bore_matrix held = to_model(rig, weapon->joint);
    vec3 grip = matrix_point(&held, weapon->grip);
    rigid muzzle = rigid_of(result->muzzle);
    resizing resize = plan_resizing(&aim->rig.sights, result, rigid_local(muzzle, grip), weapon->scale, sights);
    motion move = {grip, rigid_point(muzzle, resized_point(&resize, rigid_local(muzzle, grip))),
                   seen_after(resize.turn, muzzle.rotation)};
    if (!vec3_is_finite(move.to)) {
        return false;
    }
    shift_hands(rig, &aim->rig, weapon, grip);
    move_roots(rig, aim, &move);

    result->front_sight = rigid_point(muzzle, resized_point(&resize, rigid_local(muzzle, result->front_sight)));
    result->rear_sight = rigid_point(muzzle, resized_point(&resize, rigid_local(muzzle, result->rear_sight)));
    result->muzzle = resized_muzzle(&resize, result->muzzle);
    result->aimed_muzzle = resized_muzzle(&resize, result->aimed_muzzle);
    return true;
}
