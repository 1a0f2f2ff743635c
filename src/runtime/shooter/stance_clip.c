// A saved stance as a clip.
#include "boresight/shooter.h"

#include "base/error.h"
#include "runtime/aim/holding_settings.h"
#include "runtime/pose/skeleton.h"

bore_clip *bore_stance_create_clip(const bore_skeleton *skeleton, const bore_stance_def *stance,
                                   const bore_allocator *allocator, bore_error *error) {
    static const float start_s = 0;
    if (!bore_table_check(&bore_stance_table, stance, "stance", error)) {
        return NULL;
    }
    bore_track tracks[BORE_MAX_STANCE_JOINTS];
    float rotations[BORE_MAX_STANCE_JOINTS][4];
    for (int32_t i = 0; i < stance->joint_count; i++) {
        char key[BORE_NAME_SIZE];
        bore_format(key, sizeof key, "stance.joints[%d].joint", i);
        bore_quat rotation = stance->joints[i].rotation;
        rotations[i][0] = rotation.x;
        rotations[i][1] = rotation.y;
        rotations[i][2] = rotation.z;
        rotations[i][3] = rotation.w;
        tracks[i] =
            (bore_track){BORE_NO_JOINT, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_STEP, 1, &start_s, rotations[i]};
        if (!bore_skeleton_resolve(skeleton, &stance->joints[i].joint, key, &tracks[i].joint, error)) {
            return NULL;
        }
        if (tracks[i].joint == BORE_NO_JOINT) {
            bore_fail(error, BORE_INVALID, "%s is empty. Give it the name of a joint.", key);
            return NULL;
        }
    }
    bore_clip_def def = bore_default_clip_def();
    def.name = "stance";
    def.joint_count = bore_skeleton_joint_count(skeleton);
    def.track_count = stance->joint_count;
    def.tracks = tracks;
    def.allocator = allocator ? *allocator : def.allocator;
    return bore_clip_create(&def, error);
}
