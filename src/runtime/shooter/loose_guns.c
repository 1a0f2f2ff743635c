// A gun that hangs from the root or the hips is outside the mask, so locomotion would leave it behind. This gives it
// the place beside the hand that the weapon's clip has for it.
#include "runtime/shooter/shooter.h"

#include "math/matrix.h"
#include "runtime/aim/stages.h"
#include "runtime/anim/mask.h"
#include "runtime/pose/skeleton.h"

bore_loose_gun bore_find_loose_gun(const bore_aim *aim, const bore_shooter_def *def, const bore_mount_def *mount) {
    if (!aim->spine.brings_carrier) {
        return (bore_loose_gun){BORE_NO_JOINT, BORE_NO_JOINT};
    }
    const bore_arm_def *arm = &def->rig->arms[aim->rig.arms[0].index];
    return (bore_loose_gun){
        bore_skeleton_find(def->skeleton, (mount->carrier.name[0] ? mount->carrier : mount->muzzle.joint).name, NULL),
        bore_skeleton_find(def->skeleton, (arm->hand.name[0] ? arm->hand : arm->upper).name, NULL)};
}

/// From the coordinates of one joint to those of another.
static bore_matrix between(const int32_t *parents, const bore_transform *pose, int32_t from, int32_t to) {
    bore_matrix start = bore_joint_to_model(parents, pose, from), end = bore_joint_to_model(parents, pose, to);
    end = matrix_inverse(&end);
    return matrix_mul(&end, &start);
}

void bore_layer_loose_gun(const bore_mask *joint_mask, bore_loose_gun gun, bore_transform *pose,
                          const bore_transform *layer, float weight) {
    const int32_t *parents = joint_mask->parents;
    bore_matrix to_hand = between(parents, layer, parents[gun.joint], gun.hand);
    bore_matrix from_hand = between(parents, pose, gun.hand, parents[gun.joint]);
    bore_matrix move = matrix_mul(&from_hand, &to_hand);
    if (matrix_determinant(&move) > 0) { // Else the hand or the parent is scaled to nothing.
        bore_transform held = layer[gun.joint];
        held.translation = matrix_point(&move, held.translation);
        held.rotation = quat_mul(quat_looking(move.x, move.z), held.rotation);
        bore_pose_blend(&pose[gun.joint], &held, weight, 1);
    }
}
