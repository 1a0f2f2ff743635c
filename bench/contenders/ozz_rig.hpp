// The crowd's skeleton in ozz-animation, and the aim that ozz's contenders share:
//
//   1. LocalToModelJob, for only the joints that it needs. The skeleton is ordered to make that possible.
//   2. IKAimJob about the mean of the shoulders, with the muzzle as its offset.
//   3. Only where a hand is then out of reach: a shift toward that shoulder, and step 2 again about the hands.
//   4. IKTwoBoneJob for each arm, and the hand's own rotation.
#ifndef BENCH_OZZ_RIG_HPP
#define BENCH_OZZ_RIG_HPP

extern "C" {
#include "humanoid.h"
}

#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_quaternion.h>
#include <ozz/base/maths/soa_transform.h>
#include <ozz/base/memory/unique_ptr.h>

#include <array>
#include <vector>

namespace bench {

using namespace ozz::math;

constexpr int lanes = 4; ///< Joints in a group, which is one SoaTransform.
using Matrices = std::array<Float4x4, JOINT_COUNT>;

struct Arm {
    int clavicle, upper, lower, hand;
    float reach_m;
};

struct Rig {
    ozz::unique_ptr<ozz::animation::Skeleton> skeleton;
    std::vector<int32_t> order; ///< The body's index for each of ozz's joints.
    size_t group_count;
    Arm arms[ARM_COUNT];
    int gun;
    SimdFloat4 muzzle;
};

Rig make_rig(const humanoid &body);

/// Between a pose in the body's order and one in ozz's layout.
void load_pose(const Rig &rig, const bore_transform *from, SoaTransform *to);
void store_pose(const Rig &rig, SoaTransform *from, bore_transform *to);

/// The gun and the hands on it, which move as one, in model space.
struct HeldGun {
    SimdQuaternion turn; ///< From the animated pose.
    SimdFloat4 muzzle, forward;
    SimdFloat4 hands[ARM_COUNT];
};

inline float &lane_of(SimdFloat4 &values, int joint) {
    return reinterpret_cast<float *>(&values)[joint % lanes];
}

inline SimdQuaternion rotation_of(SoaTransform *pose, int joint) {
    SoaQuaternion &four = pose[joint / lanes].rotation;
    return {simd_float4::Load(lane_of(four.x, joint), lane_of(four.y, joint), lane_of(four.z, joint),
                              lane_of(four.w, joint))};
}

inline void set_rotation(SoaTransform *pose, int joint, SimdQuaternion rotation) {
    SoaQuaternion &four = pose[joint / lanes].rotation;
    lane_of(four.x, joint) = GetX(rotation.xyzw);
    lane_of(four.y, joint) = GetY(rotation.xyzw);
    lane_of(four.z, joint) = GetZ(rotation.xyzw);
    lane_of(four.w, joint) = GetW(rotation.xyzw);
}

inline void to_model_space(const Rig &rig, const SoaTransform *pose, Matrices &model) {
    ozz::animation::LocalToModelJob job;
    job.skeleton = rig.skeleton.get();
    job.input = {pose, rig.group_count};
    job.output = {model.data(), model.size()};
    if (rig.arms[1].clavicle != rig.gun + 1) { // Otherwise nothing lies between the two runs.
        job.to = rig.gun;
        job.Run();
        job.from = rig.arms[1].clavicle;
    }
    job.to = rig.arms[1].hand;
    job.Run();
}

/// In the elbow's coordinates, which aren't scaled.
inline SimdFloat4 hinge_of(const Arm &arm, const Matrices &model) {
    const Float4x4 &elbow = model[arm.lower];
    const SimdFloat4 opening =
        Cross3(model[arm.hand].cols[3] - elbow.cols[3], elbow.cols[3] - model[arm.upper].cols[3]);
    return Normalize3(TransformVector(Transpose(elbow), opening));
}

inline void aim_about(SimdFloat4 pivot, SimdFloat4 target, HeldGun &gun) {
    const Float4x4 joint = Float4x4::Translation(pivot);
    SimdQuaternion turn;
    ozz::animation::IKAimJob job;
    job.joint = &joint;
    job.target = target;
    job.forward = gun.forward;
    job.offset = gun.muzzle - pivot;
    job.joint_correction = &turn;
    job.Run();

    gun.turn = turn * gun.turn;
    gun.forward = TransformVector(turn, gun.forward);
    gun.muzzle = pivot + TransformVector(turn, job.offset);
    for (SimdFloat4 &hand : gun.hands) {
        hand = pivot + TransformVector(turn, hand - pivot);
    }
}

/// Returns whether the gun had to move.
inline bool shift_into_reach(const Rig &rig, const Matrices &model, HeldGun &gun) {
    bool shifted = false;
    for (int i = 0; i < ARM_COUNT; i++) {
        const SimdFloat4 to_shoulder = model[rig.arms[i].upper].cols[3] - gun.hands[i];
        const float excess = 1 - rig.arms[i].reach_m / GetX(Length3(to_shoulder));
        if (excess > 0) {
            const SimdFloat4 shift = to_shoulder * simd_float4::Load1(excess);
            gun.muzzle = gun.muzzle + shift;
            for (SimdFloat4 &hand : gun.hands) {
                hand = hand + shift;
            }
            shifted = true;
        }
    }
    return shifted;
}

inline void pose_arm(const Arm &arm, const Matrices &model, SimdFloat4 hinge, SimdFloat4 goal, SimdQuaternion turn,
                     SoaTransform *pose) {
    SimdQuaternion swing;
    SimdQuaternion bend;
    ozz::animation::IKTwoBoneJob job;
    job.start_joint = &model[arm.upper];
    job.mid_joint = &model[arm.lower];
    job.end_joint = &model[arm.hand];
    job.target = goal;
    job.mid_axis = hinge;
    job.pole_vector = TransformVector(turn, model[arm.lower].cols[3] - model[arm.upper].cols[3]);
    job.start_joint_correction = &swing;
    job.mid_joint_correction = &bend;
    job.Run();

    const SimdQuaternion parent = {ToQuaternion(model[arm.clavicle])};
    const SimdQuaternion upper = rotation_of(pose, arm.upper);
    const SimdQuaternion lower = rotation_of(pose, arm.lower);
    const SimdQuaternion hand = turn * parent * upper * lower * rotation_of(pose, arm.hand);
    const SimdQuaternion new_upper = upper * swing;
    const SimdQuaternion new_lower = lower * bend;
    set_rotation(pose, arm.upper, new_upper);
    set_rotation(pose, arm.lower, new_lower);
    set_rotation(pose, arm.hand, Conjugate(parent * new_upper * new_lower) * hand);
}

inline void aim_arms(const Rig &rig, const Matrices &model, SimdFloat4 target, const SimdFloat4 *hinges,
                     SoaTransform *pose) {
    const Arm *arms = rig.arms;
    const SimdFloat4 half = simd_float4::Load1(0.5F);
    HeldGun gun = {SimdQuaternion::identity(),
                   TransformPoint(model[rig.gun], rig.muzzle),
                   Normalize3(model[rig.gun].cols[2]),
                   {model[arms[0].hand].cols[3], model[arms[1].hand].cols[3]}};
    aim_about((model[arms[0].upper].cols[3] + model[arms[1].upper].cols[3]) * half, target, gun);
    if (shift_into_reach(rig, model, gun)) {
        aim_about((gun.hands[0] + gun.hands[1]) * half, target, gun);
    }
    for (int i = 0; i < ARM_COUNT; i++) {
        pose_arm(arms[i], model, hinges[i], gun.hands[i], gun.turn, pose);
    }
}

} // namespace bench

#endif
