// Finds a frame's directions in its joint's coordinates.
#include "runtime/aim/frames.h"

#include "math/matrix.h"

bore_joint_frame bore_plan_frame(bore_planner *planner, int32_t joint, bore_vec3 forward, bore_vec3 up) {
    bore_matrix to_joint = joint == BORE_NO_JOINT ? matrix_identity() : matrix_inverse(&planner->rest[joint]);
    vec3 own_forward = vec3_normalize(matrix_vector(&to_joint, forward)),
         own_up = vec3_normalize(matrix_vector(&to_joint, up));
    return (bore_joint_frame){bore_planner_read(planner, joint), own_forward, own_up,
                              quat_looking(own_forward, own_up)};
}
