// A shooter's eye, at rest and as the clips have moved it.
#include "runtime/shooter/shooter.h"

#include "base/memory.h"
#include "math/matrix.h"
#include "runtime/pose/skeleton.h"

static vec3 eye_in_pose(const bore_shooter *shooter, const bore_transform *pose) {
    vec3 eye = shooter->eye_on_joint;
    for (int32_t i = 0; i < shooter->eye_joint_count; i++) {
        bore_matrix local = matrix_from_transform(&pose[shooter->eye_joints[i]]);
        eye = matrix_point(&local, eye);
    }
    return eye;
}

bool bore_compile_shooter_eye(bore_shooter *shooter, const bore_shooter_def *def, bore_error *error) {
    int32_t joint = BORE_NO_JOINT;
    if (!bore_skeleton_resolve(def->skeleton, &def->rig->eye.joint, "eye.joint", &joint, error)) {
        return false;
    }
    size_t depth = 0;
    for (int32_t above = joint; above != BORE_NO_JOINT; above = bore_skeleton_parent(def->skeleton, above)) {
        depth++;
    }
    shooter->eye_joints = bore_allocate(&def->allocator, depth, sizeof *shooter->eye_joints, error);
    if (!shooter->eye_joints) {
        return false;
    }
    for (; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(def->skeleton, joint)) {
        shooter->eye_joints[shooter->eye_joint_count++] = joint;
    }
    shooter->eye_on_joint = def->rig->eye.position;
    shooter->eye = eye_in_pose(shooter, bore_skeleton_rest_pose(def->skeleton));
    return true;
}

bore_vec3 bore_move_with_eye(const bore_shooter *shooter, bore_vec3 target, const bore_transform *pose) {
    vec3 moved = vec3_add(target, vec3_sub(eye_in_pose(shooter, pose), shooter->eye));
    return vec3_is_finite(moved) ? moved : target; // The solver reports a pose that isn't finite.
}
