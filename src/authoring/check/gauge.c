// Makes a gauge, and finds the muzzle, sights and eye in a pose.
#include "authoring/check/gauge.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static int32_t joint_of(const bore_skeleton *skeleton, const bore_joint *reference) {
    return reference->name[0] ? bore_skeleton_find(skeleton, reference->name, NULL) : BORE_NO_JOINT;
}

/// A tip of zero stands for the bone before, continued in the rest pose by its own length.
static bore_vec3 find_tip(const bore_skeleton *skeleton, bore_vec3 tip, int32_t before, int32_t last_joint) {
    if (length(widen(tip)) > 0 || before == BORE_NO_JOINT) {
        return tip;
    }
    const bore_transform *rest = bore_skeleton_rest_pose(skeleton);
    basis last = joint_basis(skeleton, rest, last_joint);
    vector bone = between(joint_basis(skeleton, rest, before).origin, last.origin);
    return narrow(point_into(&last, along(last.origin, bone, 1)));
}

static gauged_arm find_arm(const bore_skeleton *skeleton, const bore_aim_def *def, int32_t index) {
    const bore_arm_def *given = &def->rig.arms[index];
    gauged_arm arm = {.index = index, .last_joint = joint_of(skeleton, &given->hand)};
    if (arm.last_joint == BORE_NO_JOINT) {
        int32_t upper = joint_of(skeleton, &given->upper), lower = joint_of(skeleton, &given->lower);
        int32_t before = lower != BORE_NO_JOINT ? upper : bore_skeleton_parent(skeleton, upper);
        arm.last_joint = lower != BORE_NO_JOINT ? lower : upper;
        arm.end = find_tip(skeleton, given->tip, before, arm.last_joint);
    }
    for (int32_t i = 0; i < def->mount.grip_count; i++) {
        if (strcmp(def->mount.grips[i].arm, given->name) == 0) {
            arm.grip = def->mount.grips[i];
            break;
        }
    }
    return arm;
}

bore_gauge *bore_gauge_create(const bore_skeleton *skeleton, const bore_aim_def *def, const bore_aim *aim,
                              bore_error *error) {
    if (!skeleton || !def || !aim) {
        bore_fail(error, BORE_INVALID,
                  "A gauge needs a skeleton, a definition and the solver that was made from them.");
        return NULL;
    }
    bore_gauge *gauge = bore_allocate(&def->allocator, 1, sizeof *gauge, error);
    if (!gauge) {
        return NULL;
    }
    const bore_mount_def *mount = &def->mount;
    int32_t indices[BORE_MAX_ARMS];
    *gauge = (bore_gauge){
        .skeleton = skeleton,
        .space = def->rig.space,
        .muzzle_joint = joint_of(skeleton, &mount->muzzle.joint),
        .eye_joint = joint_of(skeleton, &def->rig.eye.joint),
        .muzzle = {mount->muzzle.position, mount->muzzle.forward, mount->muzzle.up},
        .eye = def->rig.eye.position,
        .sights = mount->sights,
        .recoils = def->rig.body.recoil > 0,
        .gun_forward = mount->gun.muzzle.forward,
        .gun_length = mount->gun.length,
        .solid_count = mount->solid_count,
        .arm_count = bore_aim_arms(aim, indices),
        .allocator = def->allocator,
    };
    memcpy(gauge->solids, mount->solids, sizeof gauge->solids);
    for (int32_t i = 0; i < gauge->arm_count; i++) {
        gauge->arms[i] = find_arm(skeleton, def, indices[i]);
    }
    return gauge;
}

void bore_gauge_destroy(bore_gauge *gauge) {
    if (gauge) {
        bore_release(&gauge->allocator, gauge);
    }
}

/// 1 where the space's right is forward x up, and otherwise -1.
static double handedness(const bore_space *space) {
    vector forward = widen(bore_space_to_model(space, (bore_offset){.forward = 1}));
    vector right = widen(bore_space_to_model(space, (bore_offset){.right = 1}));
    vector up = widen(bore_space_to_model(space, (bore_offset){.up = 1}));
    return dot(cross(forward, up), right);
}

basis bore_gauge_muzzle_space(const bore_gauge *gauge, const bore_transform *pose) {
    basis joint = joint_basis(gauge->skeleton, pose, gauge->muzzle_joint);
    vector forward = unit(direction_out_of(&joint, widen(gauge->muzzle.forward)));
    vector side = unit(cross(forward, direction_out_of(&joint, widen(gauge->muzzle.up))));
    double metre = gauge->space.units_per_metre;
    return (basis){scaled(forward, metre), scaled(side, metre * handedness(&gauge->space)),
                   scaled(cross(side, forward), metre), point_out_of(&joint, widen(gauge->muzzle.position))};
}

vector bore_gauge_eye(const bore_gauge *gauge, const bore_transform *pose) {
    basis joint = joint_basis(gauge->skeleton, pose, gauge->eye_joint);
    return point_out_of(&joint, widen(gauge->eye));
}

static int32_t joint_or_none(const bore_gauge *gauge, int32_t joint) {
    return joint >= 0 && joint < bore_skeleton_joint_count(gauge->skeleton) ? joint : BORE_NO_JOINT;
}

bore_other_sight_def bore_gauge_sight(const bore_gauge *gauge, int32_t sight) {
    const bore_sights_def *sights = &gauge->sights;
    return sight > 0 && sight <= sights->other_count
               ? sights->others[sight - 1]
               : (bore_other_sight_def){sights->kind, sights->front_m, sights->rear_m, sights->eye_relief_m, 0};
}

static bore_gun_sight locate_sight(const basis *frame, const basis *muzzle, bore_other_sight_def sight) {
    vector front = widen_offset(sight.front_m);
    vector rear = along(front, widen_offset(sight.rear_m), 1);
    return (bore_gun_sight){sight.kind, narrow(point_into(frame, point_out_of(muzzle, front))),
                            narrow(point_into(frame, point_out_of(muzzle, rear)))};
}

bore_landmarks bore_gauge_landmarks(const bore_gauge *gauge, const bore_transform *pose, int32_t joint) {
    basis frame = joint_basis(gauge->skeleton, pose, joint_or_none(gauge, joint));
    basis axes = {frame.x, frame.y, frame.z, {0, 0, 0}};
    basis muzzle = bore_gauge_muzzle_space(gauge, pose);
    bore_gun_sight main_sight = locate_sight(&frame, &muzzle, bore_gauge_sight(gauge, 0));
    bore_landmarks found = {
        .muzzle = {narrow(point_into(&frame, muzzle.origin)), narrow(unit(point_into(&axes, muzzle.x))),
                   narrow(unit(point_into(&axes, muzzle.z)))},
        .front_sight = main_sight.front,
        .rear_sight = main_sight.rear,
        .eye = narrow(point_into(&frame, bore_gauge_eye(gauge, pose))),
        .other_sight_count = gauge->sights.other_count,
    };
    for (int32_t i = 0; i < found.other_sight_count; i++) {
        found.other_sights[i] = locate_sight(&frame, &muzzle, bore_gauge_sight(gauge, i + 1));
    }
    return found;
}

bore_vec3 bore_gauge_arm_end(const bore_gauge *gauge, int32_t arm) {
    for (int32_t i = 0; i < gauge->arm_count; i++) {
        if (gauge->arms[i].index == arm) {
            return gauge->arms[i].end;
        }
    }
    return (bore_vec3){0, 0, 0};
}

double bore_gauge_gun_length_m(const bore_gauge *gauge, int32_t joint) {
    basis frame = joint_basis(gauge->skeleton, bore_skeleton_rest_pose(gauge->skeleton), joint_or_none(gauge, joint));
    return length(direction_out_of(&frame, unit(widen(gauge->gun_forward)))) * gauge->gun_length /
           gauge->space.units_per_metre;
}
