// Builds ozz's skeleton, and copies poses to and from its layout. None of this is timed.
#include "contenders/ozz_rig.hpp"

#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>

#include <algorithm>

namespace bench {
namespace {

using ozz::animation::offline::RawSkeleton;

// As the baseline's.
constexpr float max_extension = 0.97F;

void set_vector(SoaFloat3 &four, int joint, bore_vec3 value) {
    lane_of(four.x, joint) = value.x;
    lane_of(four.y, joint) = value.y;
    lane_of(four.z, joint) = value.z;
}

bore_vec3 vector_of(SoaFloat3 &four, int joint) {
    return {lane_of(four.x, joint), lane_of(four.y, joint), lane_of(four.z, joint)};
}

bool is_at_or_above(const humanoid &body, int32_t joint, int32_t below) {
    return below != BORE_NO_JOINT && (joint == below || is_at_or_above(body, joint, body.parents[below]));
}

/// ozz lists joints depth first. With the way to the gun first, and then that to the other hand, each is one run.
void add_children(const humanoid &body, int32_t parent, RawSkeleton::Joint::Children &raw,
                  std::vector<int32_t> &order) {
    for (int rank = 0; rank < 3; rank++) {
        for (int32_t joint = 0; joint < body.joint_count; joint++) {
            const int own_rank = is_at_or_above(body, joint, body.gun)            ? 0
                                 : is_at_or_above(body, joint, body.arms[1].hand) ? 1
                                                                                  : 2;
            if (body.parents[joint] == parent && own_rank == rank) {
                order.push_back(joint);
                Transform rest = Transform::identity();
                const bore_vec3 &offset = body.rest_pose[joint].translation;
                rest.translation = {offset.x, offset.y, offset.z};
                raw.push_back({{}, "", rest});
                add_children(body, joint, raw.back().children, order);
            }
        }
    }
}

} // namespace

Rig make_rig(const humanoid &body) {
    Rig rig;
    RawSkeleton raw;
    add_children(body, BORE_NO_JOINT, raw.roots, rig.order);
    rig.skeleton = ozz::animation::offline::SkeletonBuilder()(raw);
    rig.group_count = static_cast<size_t>(rig.skeleton->num_soa_joints());
    const auto own = [&](int32_t joint) {
        return static_cast<int>(std::find(rig.order.begin(), rig.order.end(), joint) - rig.order.begin());
    };
    for (int i = 0; i < ARM_COUNT; i++) {
        const arm_joints arm = body.arms[i];
        const float length_m =
            std::abs(body.rest_pose[arm.lower].translation.x + body.rest_pose[arm.hand].translation.x);
        rig.arms[i] = {own(body.parents[arm.upper]), own(arm.upper), own(arm.lower), own(arm.hand),
                       max_extension * length_m};
    }
    rig.gun = own(body.gun);
    rig.muzzle = simd_float4::Load3PtrU(&body.muzzle.x);
    return rig;
}

void load_pose(const Rig &rig, const bore_transform *from, SoaTransform *to) {
    std::fill_n(to, rig.group_count, SoaTransform::identity());
    for (int joint = 0; joint < rig.skeleton->num_joints(); joint++) {
        const bore_transform &local = from[rig.order[joint]];
        set_vector(to[joint / lanes].translation, joint, local.translation);
        set_vector(to[joint / lanes].scale, joint, local.scale);
        set_rotation(to, joint, {simd_float4::LoadPtrU(&local.rotation.x)});
    }
}

void store_pose(const Rig &rig, SoaTransform *from, bore_transform *to) {
    for (int joint = 0; joint < rig.skeleton->num_joints(); joint++) {
        bore_transform &local = to[rig.order[joint]];
        local.translation = vector_of(from[joint / lanes].translation, joint);
        local.scale = vector_of(from[joint / lanes].scale, joint);
        StorePtrU(rotation_of(from, joint).xyzw, &local.rotation.x);
    }
}

} // namespace bench
