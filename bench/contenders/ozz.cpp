// The baseline's job with ozz-animation's own jobs, on the whole skeleton or on just the 13 joints that it needs.
//
// Its poses stay in ozz's layout, as its sampling would leave them, and the elbows' hinges are found beforehand.
// Neither conversion is timed. Like the baseline, it keeps no state, returns no result and has no weights.
extern "C" {
#include "contenders/contender.h"
}

#include "contenders/ozz_rig.hpp"

#include <numeric>

namespace {

using namespace bench;

struct Character {
    SimdFloat4 target;
    SimdFloat4 hinges[ARM_COUNT]; ///< In the elbows' coordinates.
};

struct Troop {
    crowd *people;
    Rig rig; ///< Its order holds the joints' indices in the crowd's poses.
    std::vector<Character> characters;
    std::vector<SoaTransform> animated, poses;
};

void update(void *context) {
    Troop &troop = *static_cast<Troop *>(context);
    SoaTransform *pose = troop.poses.data();
    for (const Character &character : troop.characters) {
        Matrices model;
        to_model_space(troop.rig, pose, model);
        aim_arms(troop.rig, model, character.target, character.hinges, pose);
        pose += troop.rig.group_count;
    }
}

/// `sources` has the index in the crowd's poses of each joint of `body`.
Troop *enlist(crowd *people, const humanoid &body, const int32_t *sources) {
    auto *troop = new Troop{people, make_rig(body), {}, {}, {}};
    Rig &rig = troop->rig;
    for (int32_t &joint : rig.order) {
        joint = sources[joint];
    }
    troop->animated.resize(people->size * rig.group_count);
    for (int i = 0; i < people->size; i++) {
        SoaTransform *pose = &troop->animated[i * rig.group_count];
        load_pose(rig, people->animated[i], pose);
        Matrices model;
        to_model_space(rig, pose, model);
        troop->characters.push_back({simd_float4::Load3PtrU(&people->targets[i].x),
                                     {hinge_of(rig.arms[0], model), hinge_of(rig.arms[1], model)}});
    }
    return troop;
}

void *create(crowd *people, int32_t /*max_width*/, bore_error * /*error*/) {
    int32_t sources[JOINT_COUNT];
    std::iota(std::begin(sources), std::end(sources), 0);
    return enlist(people, people->body, sources);
}

void *create_compact(crowd *people, int32_t /*max_width*/, bore_error * /*error*/) {
    bool kept[JOINT_COUNT] = {};
    int32_t sources[JOINT_COUNT];
    humanoid_mark_aimed(&people->body, kept);
    return enlist(people, humanoid_cut(&people->body, kept, sources), sources);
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
    for (int i = 0; i < troop.people->size; i++) {
        store_pose(troop.rig, &troop.poses[i * troop.rig.group_count], troop.people->poses[i]);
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
                                 .hand_over_poses = hand_over_poses};
const contender ozz_compact_contender = {.create = create_compact,
                                         .update = update,
                                         .destroy = destroy,
                                         .count_wrong = nullptr,
                                         .extras_of = nullptr,
                                         .footprint_of = nullptr,
                                         .animate = animate,
                                         .hand_over_poses = hand_over_poses};
