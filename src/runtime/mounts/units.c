// Converts a rig between two imports of one character that differ in the unit of their joints. An FBX file's bones are
// in centimetres under a scaled root, which one importer keeps and another bakes into metres.
#include "boresight/mounts.h"

#include "math/vec3.h"
#include "runtime/pose/skeleton.h"

/// As for a rig's fit: exporters move a joint by far less than this share of its bone.
static const float TOLERANCE = 0.03F;

/// What takes the recorded bones' translations to the skeleton's; 1 unless it takes them all, and each bone is as long
/// in the model as it was.
static float change_of_unit(const bore_rig_def *rig, const bore_skeleton *skeleton) {
    float factor = 1;
    for (int32_t i = 0; i < rig->made_for_count && i < BORE_MAX_MEASURED_BONES; i++) {
        const bore_bone_def *then = &rig->made_for[i];
        int32_t joint = BORE_NO_JOINT;
        if (!bore_skeleton_resolve(skeleton, &then->joint, "made_for", &joint, NULL) || joint == BORE_NO_JOINT) {
            return 1;
        }
        vec3 translation = bore_skeleton_rest_pose(skeleton)[joint].translation;
        factor = i == 0 ? vec3_length(translation) / vec3_length(then->translation) : factor;
        float length = vec3_distance(bore_skeleton_rest_position(skeleton, joint),
                                     bore_skeleton_rest_position(skeleton, bore_skeleton_parent(skeleton, joint)));
        if (!(vec3_distance(vec3_scale(then->translation, factor), translation) <
                  TOLERANCE * vec3_length(translation) &&
              lane_abs(length - vec3_length(then->offset)) < TOLERANCE * length)) {
            return 1;
        }
    }
    return factor;
}

/// With no joint, a point is in model space, which is unchanged.
static void scale_point(bore_vec3 *point, const bore_joint *joint, float factor) {
    if (joint->name[0]) {
        *point = vec3_scale(*point, factor);
    }
}

static void scale_shape(bore_shape_def *shape, float factor) {
    factor = shape->joint.name[0] ? factor : 1;
    shape->position = vec3_scale(shape->position, factor);
    shape->end = vec3_scale(shape->end, factor);
    shape->half_size = vec3_scale(shape->half_size, factor);
    shape->radius *= factor;
    shape->end_radius *= factor;
    for (int32_t i = 0; i < BORE_MAX_HULL_POINTS; i++) {
        shape->points[i] = vec3_scale(shape->points[i], factor);
    }
}

static void scale_rig(bore_rig_def *rig, float factor) {
    scale_point(&rig->eye.position, &rig->eye.joint, factor);
    for (int32_t i = 0; i < BORE_MAX_ARMS; i++) {
        rig->arms[i].tip = vec3_scale(rig->arms[i].tip, factor);
    }
    for (int32_t i = 0; i < BORE_MAX_SHAPES; i++) {
        scale_shape(&rig->clearance.shapes[i], factor);
    }
    for (int32_t i = 0; i < BORE_MAX_MEASURED_BONES; i++) {
        rig->made_for[i].translation = vec3_scale(rig->made_for[i].translation, factor);
    }
}

static void scale_mount(bore_mount_def *mount, float factor) {
    scale_point(&mount->muzzle.position, &mount->muzzle.joint, factor);
    scale_point(&mount->pose_override.position, &mount->pose_override.reference, factor);
    scale_point(&mount->shoulder.sighted_position, &mount->shoulder.joint, factor);
    scale_point(&mount->attachment.translation, &mount->attachment.joint, factor);
    scale_point(&mount->attachment.scale, &mount->attachment.joint, factor);
    mount->standing_shift = vec3_scale(mount->standing_shift, factor);
}

bool bore_match_units(bore_rig_file *file, const bore_skeleton *skeleton) {
    float factor = file && skeleton ? change_of_unit(&file->rig, skeleton) : 1;
    if (!file || lane_abs(factor - 1) <= TOLERANCE) {
        return false;
    }
    scale_rig(&file->rig, factor);
    for (int32_t i = 0; i < file->mount_count && i < BORE_MAX_MOUNTS; i++) {
        scale_mount(&file->mounts[i], factor);
    }
    return true;
}
