// The same job with ozz-animation's own jobs. For each character:
//
//   1. LocalToModelJob, twice, for the 13 joints of the 66 that it needs. The skeleton is ordered to make that
//   possible.
//   2. IKAimJob about the mean of the shoulders, with the muzzle as its offset.
//   3. Only where a hand is then out of reach: a shift toward that shoulder, and step 2 again about the hands.
//   4. IKTwoBoneJob for each arm, and the hand's own rotation.
//
// Its poses stay in ozz's layout, as its sampling would leave them, and the elbows' hinges are found beforehand.
// Neither conversion is timed. Like the baseline, it keeps no state, returns no result and has no weights.
extern "C" {
#include "contenders/contender.h"
}

#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_quaternion.h>
#include <ozz/base/maths/soa_transform.h>

#include <algorithm>
#include <array>
#include <vector>

namespace {

using namespace ozz::math;
using ozz::animation::offline::RawSkeleton;

// As the baseline's.
constexpr float max_extension = 0.97F;

constexpr int lanes = 4;
using SoaPose = std::array<SoaTransform, (JOINT_COUNT + lanes - 1) / lanes>;
using Matrices = std::array<Float4x4, JOINT_COUNT>;

struct Arm {
    int clavicle, upper, lower, hand;
    float reach_m;
};

struct Character {
    SimdFloat4 target;
    SimdFloat4 hinges[ARM_COUNT]; ///< In the elbows' coordinates.
};

struct Troop {
    crowd *people;
    ozz::unique_ptr<ozz::animation::Skeleton> skeleton;
    std::vector<int32_t> order; ///< The crowd's index for each of ozz's joints.
    Arm arms[ARM_COUNT];
    int gun;
    SimdFloat4 muzzle;
    std::vector<Character> characters;
    std::vector<SoaPose> animated, poses;
};

/// The gun and the hands on it, which move as one, in model space.
struct HeldGun {
    SimdQuaternion turn; ///< From the animated pose.
    SimdFloat4 muzzle, forward;
    SimdFloat4 hands[ARM_COUNT];
};

float &lane_of(SimdFloat4 &values, int joint) {
    return reinterpret_cast<float *>(&values)[joint % lanes];
}

SimdQuaternion rotation_of(SoaPose &pose, int joint) {
    SoaQuaternion &four = pose[joint / lanes].rotation;
    return {simd_float4::Load(lane_of(four.x, joint), lane_of(four.y, joint), lane_of(four.z, joint),
                              lane_of(four.w, joint))};
}

void set_rotation(SoaPose &pose, int joint, SimdQuaternion rotation) {
    SoaQuaternion &four = pose[joint / lanes].rotation;
    lane_of(four.x, joint) = GetX(rotation.xyzw);
    lane_of(four.y, joint) = GetY(rotation.xyzw);
    lane_of(four.z, joint) = GetZ(rotation.xyzw);
    lane_of(four.w, joint) = GetW(rotation.xyzw);
}

void set_vector(SoaFloat3 &four, int joint, bore_vec3 value) {
    lane_of(four.x, joint) = value.x;
    lane_of(four.y, joint) = value.y;
    lane_of(four.z, joint) = value.z;
}

void to_model_space(const Troop &troop, const SoaPose &pose, Matrices &model) {
    ozz::animation::LocalToModelJob job;
    job.skeleton = troop.skeleton.get();
    job.input = {pose.data(), pose.size()};
    job.output = {model.data(), model.size()};
    job.to = troop.gun;
    job.Run();
    job.from = troop.arms[1].clavicle;
    job.to = troop.arms[1].hand;
    job.Run();
}

void aim_about(SimdFloat4 pivot, SimdFloat4 target, HeldGun &gun) {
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
bool shift_into_reach(const Troop &troop, const Matrices &model, HeldGun &gun) {
    bool shifted = false;
    for (int i = 0; i < ARM_COUNT; i++) {
        const SimdFloat4 to_shoulder = model[troop.arms[i].upper].cols[3] - gun.hands[i];
        const float excess = 1 - troop.arms[i].reach_m / GetX(Length3(to_shoulder));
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

void pose_arm(const Arm &arm, const Matrices &model, SimdFloat4 hinge, SimdFloat4 goal, SimdQuaternion turn,
              SoaPose &pose) {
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

void aim_character(const Troop &troop, const Character &character, SoaPose &pose) {
    Matrices model;
    to_model_space(troop, pose, model);
    const Arm *arms = troop.arms;
    const SimdFloat4 half = simd_float4::Load1(0.5F);
    HeldGun gun = {SimdQuaternion::identity(),
                   TransformPoint(model[troop.gun], troop.muzzle),
                   Normalize3(model[troop.gun].cols[2]),
                   {model[arms[0].hand].cols[3], model[arms[1].hand].cols[3]}};
    aim_about((model[arms[0].upper].cols[3] + model[arms[1].upper].cols[3]) * half, character.target, gun);
    if (shift_into_reach(troop, model, gun)) {
        aim_about((gun.hands[0] + gun.hands[1]) * half, character.target, gun);
    }
    for (int i = 0; i < ARM_COUNT; i++) {
        pose_arm(arms[i], model, character.hinges[i], gun.hands[i], gun.turn, pose);
    }
}

void update(void *context) {
    Troop &troop = *static_cast<Troop *>(context);
    for (size_t i = 0; i < troop.poses.size(); i++) {
        aim_character(troop, troop.characters[i], troop.poses[i]);
    }
}

bool is_at_or_above(const humanoid &body, int32_t joint, int32_t below) {
    return below != BORE_NO_JOINT && (joint == below || is_at_or_above(body, joint, body.parents[below]));
}

/// ozz lists joints depth first. With the way to the gun first, and then that to the other hand, each is one run.
void add_children(const humanoid &body, int32_t parent, RawSkeleton::Joint::Children &raw,
                  std::vector<int32_t> &order) {
    for (int rank = 0; rank < 3; rank++) {
        for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
            const int own_rank = is_at_or_above(body, joint, body.gun)            ? 0
                                 : is_at_or_above(body, joint, body.arms[1].hand) ? 1
                                                                                  : 2;
            if (body.parents[joint] == parent && own_rank == rank) {
                order.push_back(joint);
                raw.push_back({{}, "", Transform::identity()});
                add_children(body, joint, raw.back().children, order);
            }
        }
    }
}

void build_skeleton(const humanoid &body, Troop &troop) {
    RawSkeleton raw;
    add_children(body, BORE_NO_JOINT, raw.roots, troop.order);
    troop.skeleton = ozz::animation::offline::SkeletonBuilder()(raw);
    const auto own = [&](int32_t joint) {
        return static_cast<int>(std::find(troop.order.begin(), troop.order.end(), joint) - troop.order.begin());
    };
    for (int i = 0; i < ARM_COUNT; i++) {
        const arm_joints arm = body.arms[i];
        const float length_m =
            std::abs(body.rest_pose[arm.lower].translation.x + body.rest_pose[arm.hand].translation.x);
        troop.arms[i] = {own(body.parents[arm.upper]), own(arm.upper), own(arm.lower), own(arm.hand),
                         max_extension * length_m};
    }
    troop.gun = own(body.gun);
    troop.muzzle = simd_float4::Load3PtrU(&body.muzzle.x);
}

void enlist(Troop &troop, const bore_transform *animated, const bore_vec3 &target) {
    SoaPose &pose = troop.animated.emplace_back();
    pose.fill(SoaTransform::identity());
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        const bore_transform &local = animated[troop.order[joint]];
        set_vector(pose[joint / lanes].translation, joint, local.translation);
        set_vector(pose[joint / lanes].scale, joint, local.scale);
        set_rotation(pose, joint, {simd_float4::LoadPtrU(&local.rotation.x)});
    }
    Matrices model;
    to_model_space(troop, pose, model);
    Character &character = troop.characters.emplace_back();
    character.target = simd_float4::Load3PtrU(&target.x);
    for (int i = 0; i < ARM_COUNT; i++) {
        const Float4x4 &elbow = model[troop.arms[i].lower];
        const SimdFloat4 opening = Cross3(model[troop.arms[i].hand].cols[3] - elbow.cols[3],
                                          elbow.cols[3] - model[troop.arms[i].upper].cols[3]);
        character.hinges[i] = Normalize3(TransformVector(Invert(elbow), opening));
    }
}

void *create(crowd *people, int32_t /*max_width*/, bore_error * /*error*/) {
    auto *troop = new Troop();
    troop->people = people;
    build_skeleton(people->body, *troop);
    for (int i = 0; i < people->size; i++) {
        enlist(*troop, people->animated[i], people->targets[i]);
    }
    return troop;
}

void destroy(void *context) {
    delete static_cast<Troop *>(context);
}

void animate(void *context) {
    Troop &troop = *static_cast<Troop *>(context);
    troop.poses = troop.animated;
}

void hand_over_poses(void *context) {
    Troop &troop = *static_cast<Troop *>(context);
    for (size_t i = 0; i < troop.poses.size(); i++) {
        for (int joint = 0; joint < JOINT_COUNT; joint++) {
            StorePtrU(rotation_of(troop.poses[i], joint).xyzw, &troop.people->poses[i][troop.order[joint]].rotation.x);
        }
    }
}

} // namespace

const contender ozz_contender = {.create = create,
                                 .update = update,
                                 .destroy = destroy,
                                 .count_wrong = nullptr,
                                 .extras_of = nullptr,
                                 .footprint_of = nullptr,
                                 .animate = animate,
                                 .hand_over_poses = hand_over_poses,
                                 .runs_apart = false};
