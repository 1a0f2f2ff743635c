// Measures poses in doubles.
#include "cli/measure.h"

#include <math.h>
#include <string.h>

typedef struct vector {
    double x, y, z;
} vector;

/// Three axes and an origin: a joint in model space, or muzzle space with forward, right and up a metre long.
typedef struct basis {
    vector x, y, z, origin;
} basis;

static vector widen(bore_vec3 v) {
    return (vector){v.x, v.y, v.z};
}

static vector widen_offset(bore_offset offset) {
    return (vector){offset.forward, offset.right, offset.up};
}

static bore_vec3 narrow(vector v) {
    return (bore_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static vector scaled(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static vector along(vector start, vector direction, double distance) {
    return (vector){start.x + direction.x * distance, start.y + direction.y * distance,
                    start.z + direction.z * distance};
}

static vector between(vector from, vector to) {
    return along(to, from, -1);
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double length(vector v) {
    return sqrt(dot(v, v));
}

static vector unit(vector v) {
    return length(v) > 0 ? scaled(v, 1 / length(v)) : v;
}

/// A vector of no length points nowhere, which counts as the worst miss.
static double angle_deg(vector a, vector b) {
    return length(a) > 0 && length(b) > 0 ? atan2(length(cross(a, b)), dot(a, b)) * RADIAN_DEG : 180;
}

static vector direction_out_of(const basis *frame, vector v) {
    return along(along(scaled(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

static vector point_out_of(const basis *frame, vector point) {
    return along(frame->origin, direction_out_of(frame, point), 1);
}

/// Cramer's rule. A basis that flattens space gives its origin.
static vector point_into(const basis *frame, vector point) {
    vector v = between(frame->origin, point);
    double volume = dot(frame->x, cross(frame->y, frame->z));
    vector volumes = {dot(v, cross(frame->y, frame->z)), dot(v, cross(frame->z, frame->x)),
                      dot(v, cross(frame->x, frame->y))};
    return scaled(volumes, volume != 0 ? 1 / volume : 0);
}

/// Scales, then rotates by (u, w): v + 2 u x (u x v + w v), over the rotation's squared length.
static vector direction_in_parent(const bore_transform *joint, vector v) {
    v = (vector){v.x * joint->scale.x, v.y * joint->scale.y, v.z * joint->scale.z};
    vector u = {joint->rotation.x, joint->rotation.y, joint->rotation.z};
    double w = joint->rotation.w;
    double squared = dot(u, u) + w * w;
    return squared > 0 ? along(v, cross(u, along(cross(u, v), v, w)), 2 / squared) : v;
}

static basis joint_basis(const bore_skeleton *skeleton, const bore_transform *pose, int32_t joint) {
    basis frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    for (; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(skeleton, joint)) {
        const bore_transform *local = &pose[joint];
        frame = (basis){direction_in_parent(local, frame.x), direction_in_parent(local, frame.y),
                        direction_in_parent(local, frame.z),
                        along(widen(local->translation), direction_in_parent(local, frame.origin), 1)};
    }
    return frame;
}

/// 1 where the space's right is forward x up, and otherwise -1.
static double handedness(const bore_space *space) {
    vector forward = widen(bore_space_to_model(space, (bore_offset){.forward = 1}));
    vector right = widen(bore_space_to_model(space, (bore_offset){.right = 1}));
    vector up = widen(bore_space_to_model(space, (bore_offset){.up = 1}));
    return dot(cross(forward, up), right);
}

static basis muzzle_space(const aimer *with, const bore_transform *pose) {
    const bore_muzzle_def *muzzle = &with->preset.mount.muzzle;
    const bore_space *space = &with->preset.rig.space;
    basis joint = joint_basis(with->skeleton, pose, with->muzzle_joint);
    vector forward = unit(direction_out_of(&joint, widen(muzzle->forward)));
    vector side = unit(cross(forward, direction_out_of(&joint, widen(muzzle->up))));
    double metre = space->units_per_metre;
    return (basis){scaled(forward, metre), scaled(side, metre * handedness(space)), scaled(cross(side, forward), metre),
                   point_out_of(&joint, widen(muzzle->position))};
}

bore_frame measure_muzzle(const aimer *with, const bore_transform *pose) {
    basis muzzle = muzzle_space(with, pose);
    return (bore_frame){narrow(muzzle.origin), narrow(unit(muzzle.x)), narrow(unit(muzzle.z))};
}

double measure_turn_deg(const aimer *with, const bore_transform *from, const bore_transform *to) {
    return angle_deg(muzzle_space(with, from).x, muzzle_space(with, to).x);
}

bore_vec3 measure_arm_end(const aimer *with, const held_arm *arm) {
    if (arm->hand != BORE_NO_JOINT) {
        return (bore_vec3){0, 0, 0};
    }
    bore_vec3 tip = with->preset.rig.arms[arm->index].tip;
    int32_t before = arm->lower != BORE_NO_JOINT ? arm->upper : bore_skeleton_parent(with->skeleton, arm->upper);
    if (length(widen(tip)) > 0 || before == BORE_NO_JOINT) {
        return tip;
    }
    // A tip of zero stands for the bone before, continued in the rest pose by its own length.
    const bore_transform *rest = bore_skeleton_rest_pose(with->skeleton);
    basis last = joint_basis(with->skeleton, rest, arm_last_joint(arm));
    vector bone = between(joint_basis(with->skeleton, rest, before).origin, last.origin);
    return narrow(point_into(&last, along(last.origin, bone, 1)));
}

static vector hand_in(const basis *muzzle, const aimer *with, const held_arm *arm, const bore_transform *pose) {
    basis last = joint_basis(with->skeleton, pose, arm_last_joint(arm));
    return point_into(muzzle, point_out_of(&last, widen(measure_arm_end(with, arm))));
}

/// NULL where the mount lists no grip for the arm.
static const bore_grip_def *grip_of(const aimer *with, const held_arm *arm) {
    const bore_mount_def *mount = &with->preset.mount;
    for (int32_t i = 0; i < mount->grip_count; i++) {
        if (strcmp(mount->grips[i].arm, with->preset.rig.arms[arm->index].name) == 0) {
            return &mount->grips[i];
        }
    }
    return NULL;
}

/// Whether the clip has taken a hand off a grip that lets go. It then follows the body by design, which is no drift.
static bool has_let_go(const bore_grip_def *grip, vector animated_hand) {
    return grip->lets_go && length(between(widen_offset(grip->position_m), animated_hand)) > grip->hold_radius_m;
}

/// Where a hand belongs: at its animated place, or on the way from there to a support grip by the product of the
/// grip's weight, the input's, and a smooth fade as the clip takes the hand away.
static vector place_for_hand(const bore_grip_def *grip, vector animated_hand, const bore_aim_input *input) {
    if (grip->support.weight <= 0) {
        return animated_hand;
    }
    double away_m = length(between(widen_offset(grip->position_m), animated_hand));
    double gone = fmin(fmax((away_m - grip->hold_radius_m) / (grip->free_radius_m - grip->hold_radius_m), 0), 1);
    double holding = input->support < 0 ? 1 - gone * gone * (3 - 2 * gone) : fmin(input->support, 1);
    double weight = holding * input->weight * grip->support.weight;
    return along(animated_hand, between(animated_hand, widen_offset(grip->support.position_m)), weight);
}

static double grip_drift_m(const aimer *with, const bore_transform *animated, const bore_transform *aimed,
                           const bore_aim_input *input) {
    basis before = muzzle_space(with, animated);
    basis after = muzzle_space(with, aimed);
    double worst_m = 0;
    for (int32_t i = 0; i < with->arm_count; i++) {
        const held_arm *arm = &with->arms[i];
        const bore_grip_def *grip = grip_of(with, arm);
        vector hand = hand_in(&before, with, arm, animated);
        if (!grip || !has_let_go(grip, hand)) {
            vector place = grip ? place_for_hand(grip, hand, input) : hand;
            worst_m = fmax(worst_m, length(between(place, hand_in(&after, with, arm, aimed))));
        }
    }
    return worst_m;
}

accuracy measure_accuracy(const aimer *with, const bore_transform *animated, const bore_transform *aimed,
                          bore_vec3 target) {
    basis muzzle = muzzle_space(with, aimed);
    bore_aim_input input = bore_default_aim_input();
    return (accuracy){.aim_error_deg = angle_deg(muzzle.x, between(muzzle.origin, widen(target))),
                      .grip_drift_m = grip_drift_m(with, animated, aimed, &input)};
}

static vector eye_in(const aimer *with, const bore_transform *pose) {
    basis joint = joint_basis(with->skeleton, pose, with->eye_joint);
    return point_out_of(&joint, widen(with->preset.rig.eye.position));
}

bore_vec3 measure_eye(const aimer *with, const bore_transform *pose) {
    return narrow(eye_in(with, pose));
}

float measure_sighted(const aimer *with, const bore_aim_input *input) {
    return with->preset.mount.sights.enabled ? input->sights * input->weight : 0;
}

static basis frame_basis(bore_frame frame) {
    vector forward = unit(widen(frame.forward));
    vector side = unit(cross(forward, widen(frame.up)));
    return (basis){forward, side, cross(side, forward), widen(frame.position)};
}

static vector turned(const basis *from, const basis *to, vector v) {
    return direction_out_of(to, (vector){dot(v, from->x), dot(v, from->y), dot(v, from->z)});
}

/// Moves muzzle space back by as much as the solver says that the layers moved it. Any error in the pose remains.
static basis without_motion(basis muzzle, const bore_aim_result *result) {
    if (!(result->flags & BORE_AIM_IN_MOTION)) {
        return muzzle;
    }
    basis from = frame_basis(result->muzzle), to = frame_basis(result->aimed_muzzle);
    return (basis){turned(&from, &to, muzzle.x), turned(&from, &to, muzzle.y), turned(&from, &to, muzzle.z),
                   point_out_of(&to, point_into(&from, muzzle.origin))};
}

static double line_error_deg(const basis *muzzle, const bore_sights_def *sights, double sighted, vector target) {
    double by_sights = sights->converge ? 0 : sighted;
    vector origin = point_out_of(muzzle, scaled(widen_offset(sights->front_m), by_sights));
    vector direction = along((vector){1 - by_sights, 0, 0}, unit(widen_offset(sights->rear_m)), -by_sights);
    return angle_deg(direction_out_of(muzzle, direction), between(origin, target));
}

/// Converging takes the rear sight off the line by design, so then only the front one counts.
static double sights_error_m(const basis *muzzle, const bore_sights_def *sights, vector eye, vector target) {
    vector from = point_into(muzzle, eye);
    vector direction = unit(between(from, point_into(muzzle, target)));
    vector front = between(from, widen_offset(sights->front_m));
    vector rear = along(front, widen_offset(sights->rear_m), sights->converge ? 0 : 1);
    return fmax(length(cross(front, direction)), length(cross(rear, direction)));
}

accuracy measure_update(const aimer *with, const bore_transform *animated, const bore_transform *aimed,
                        const bore_aim_input *input, const bore_aim_result *result) {
    const bore_sights_def *sights = &with->preset.mount.sights;
    basis muzzle = without_motion(muzzle_space(with, aimed), result);
    double sighted = measure_sighted(with, input);
    accuracy measured = {.grip_drift_m = grip_drift_m(with, animated, aimed, input)};
    measured.aim_error_deg = line_error_deg(&muzzle, sights, sighted, widen(input->target));
    if (sighted == 1) {
        measured.sights_error_m = sights_error_m(&muzzle, sights, eye_in(with, aimed), widen(input->target));
    }
    return measured;
}

accuracy accuracy_worst(accuracy a, accuracy b) {
    return (accuracy){fmax(a.aim_error_deg, b.aim_error_deg), fmax(a.grip_drift_m, b.grip_drift_m),
                      fmax(a.sights_error_m, b.sights_error_m)};
}

sight_points measure_sights(const aimer *with, const bore_transform *pose, int32_t node) {
    basis joint = joint_basis(with->skeleton, pose, node);
    basis muzzle = muzzle_space(with, pose);
    vector front = widen_offset(with->preset.mount.sights.front_m);
    vector rear = along(front, widen_offset(with->preset.mount.sights.rear_m), 1);
    return (sight_points){narrow(point_into(&joint, point_out_of(&muzzle, front))),
                          narrow(point_into(&joint, point_out_of(&muzzle, rear)))};
}

bore_frame measure_muzzle_in(const aimer *with, const bore_transform *pose, int32_t node) {
    basis frame = joint_basis(with->skeleton, pose, node);
    basis muzzle = muzzle_space(with, pose);
    vector position = point_into(&frame, muzzle.origin);
    frame.origin = (vector){0, 0, 0};
    return (bore_frame){narrow(position), narrow(unit(point_into(&frame, muzzle.x))),
                        narrow(unit(point_into(&frame, muzzle.z)))};
}

double measure_gun_length_m(const aimer *with, int32_t node) {
    const bore_gun_model *gun = &with->preset.mount.gun;
    basis frame = joint_basis(with->skeleton, bore_skeleton_rest_pose(with->skeleton), node);
    return length(direction_out_of(&frame, unit(widen(gun->muzzle.forward)))) * gun->length /
           with->preset.rig.space.units_per_metre;
}
