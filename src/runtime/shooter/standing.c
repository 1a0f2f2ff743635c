// Compiles a mount's standing stance, and puts it on a pose.
#include "runtime/shooter/standing.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"
#include "runtime/aim/holding_settings.h"
#include "runtime/pose/skeleton.h"

static bool lists(const bore_skeleton *skeleton, const bore_stance_def *stance, int32_t joint) {
    for (int32_t i = 0; i < stance->joint_count; i++) {
        if (bore_skeleton_find(skeleton, stance->joints[i].joint.name, NULL) == joint) {
            return true;
        }
    }
    return false;
}

bool bore_compile_standing(bore_standing *standing, const bore_skeleton *skeleton, const bore_mount_def *mount,
                           const bore_allocator *allocator, bore_error *error) {
    const bore_stance_def *def = &mount->standing;
    *standing = (bore_standing){.shift = mount->standing_shift};
    if (def->joint_count == 0) {
        return true;
    }
    if (!bore_table_check(&bore_stance_table, def, "standing", error)) {
        return false;
    }
    if (!vec3_is_finite(mount->standing_shift)) {
        return bore_fail(error, BORE_INVALID, "standing_shift isn't finite. Give it three numbers.");
    }
    standing->joints = bore_allocate(allocator, (size_t)def->joint_count, sizeof *standing->joints, error);
    for (int32_t i = 0; standing->joints && i < def->joint_count; i++) {
        char key[BORE_NAME_SIZE];
        bore_format(key, sizeof key, "standing.joints[%d].joint", i);
        int32_t joint = BORE_NO_JOINT;
        if (!bore_skeleton_resolve(skeleton, &def->joints[i].joint, key, &joint, error)) {
            return false;
        }
        if (joint == BORE_NO_JOINT) {
            return bore_fail(error, BORE_INVALID, "%s is empty. Give it the name of a joint.", key);
        }
        standing->joints[standing->count++] = (bore_standing_joint){
            .joint = joint,
            .is_posed = lists(skeleton, &mount->stance, joint) || lists(skeleton, &mount->low_ready, joint),
            .turn = quat_made_unit(def->joints[i].rotation),
            .rest = bore_skeleton_rest_pose(skeleton)[joint].rotation,
        };
    }
    return standing->joints != NULL;
}

/// An engine that keeps its rest pose as matrices, as Godot does, hands it back rounded, and with either sign.
static bool is_animated(const bore_standing_joint *listed, const bore_transform *pose) {
    const float rounding = 1e-5F; // The sine of half a thousandth of a degree.
    vec3 turned = quat_vector(quat_mul(quat_inverse(listed->rest), pose[listed->joint].rotation));
    return !listed->is_posed && !(vec3_dot(turned, turned) < rounding * rounding);
}

void bore_apply_standing(const bore_standing *standing, bore_transform *pose) {
    for (int32_t i = 0; i < standing->count; i++) {
        if (is_animated(&standing->joints[i], pose)) {
            return;
        }
    }
    for (int32_t i = 0; i < standing->count; i++) {
        bore_transform *local = &pose[standing->joints[i].joint];
        local->rotation = quat_mul(standing->joints[i].turn, local->rotation);
        if (i == 0) {
            local->translation = vec3_add(local->translation, standing->shift);
        }
    }
}
