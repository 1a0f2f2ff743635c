// The shooter's clips and a plain aim with ozz-animation, from clip times to a finished pose. For each character:
//
//   1. SamplingJob for each clip that has weight, with that playback's own context. A lone clip goes straight into
//      the pose, and several go through BlendingJob.
//   2. On a body, a partial BlendingJob with the locomotion. Only the first group of joints needs it: the rest belong
//      wholly to the clips or wholly to the locomotion, and the clips have no tracks for the legs.
//   3. The aim of ozz_rig.hpp.
//
// The clips are optimised and compressed. Shooters without poses choose the clips, times, weights and targets. That
// isn't timed, and nor is putting the locomotion back. The poses stay in ozz's layout.
extern "C" {
#include "contenders/contender.h"
#include "contenders/cues.h"
}

#include "contenders/ozz_rig.hpp"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/sampling_job.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace {

using namespace bench;
using ozz::animation::Animation;
using ozz::animation::BlendingJob;
using ozz::animation::SamplingJob;
using ozz::animation::offline::RawAnimation;

using Groups = std::array<SoaTransform, (JOINT_COUNT + lanes - 1) / lanes>;

/// An outfit, in ozz's terms.
struct Kind {
    Rig rig;
    bool has_locomotion;
    size_t track_count; ///< The joints that clips turn come first.
    std::vector<ozz::unique_ptr<Animation>> animations;
};

struct Playback {
    const Animation *animation;
    SamplingJob::Context *context;
    float ratio, weight;
};

struct Character {
    SimdFloat4 target;
    SoaTransform *pose;
    int32_t playback_count;
    Playback playbacks[BORE_MAX_FADES];
};

struct Pipeline {
    platoon *shooters;
    Kind kinds[OUTFIT_COUNT];
    Character characters[CROWD_SIZE];
    SamplingJob::Context contexts[BORE_MAX_FADES][CROWD_SIZE];
    std::vector<SoaTransform> animated, poses;
};

void sample(const Playback &playback, ozz::span<SoaTransform> output) {
    SamplingJob job;
    job.animation = playback.animation;
    job.context = playback.context;
    job.ratio = playback.ratio;
    job.output = output;
    job.Run();
}

void blend(const Kind &kind, ozz::span<const BlendingJob::Layer> layers, ozz::span<SoaTransform> output) {
    BlendingJob job;
    job.layers = layers;
    job.rest_pose = kind.rig.skeleton->joint_rest_poses().first(output.size());
    job.output = output;
    job.Run();
}

void cross_fade(const Kind &kind, const Character &character, ozz::span<SoaTransform> output) {
    Groups sampled[BORE_MAX_FADES];
    BlendingJob::Layer layers[BORE_MAX_FADES];
    for (int32_t i = 0; i < character.playback_count; i++) {
        sample(character.playbacks[i], {sampled[i].data(), output.size()});
        layers[i].transform = {sampled[i].data(), output.size()};
        layers[i].weight = character.playbacks[i].weight;
    }
    blend(kind, {layers, static_cast<size_t>(character.playback_count)}, output);
}

/// The first group holds the hips and the spine.
void layer_over(const Kind &kind, const SoaTransform &locomotion, SoaTransform &first_group) {
    const SimdFloat4 upper_body = simd_float4::Load(0, 1, 1, 1), hips = simd_float4::x_axis();
    const SoaTransform clips = first_group;
    const BlendingJob::Layer layers[] = {{1, {&clips, 1}, {&upper_body, 1}}, {1, {&locomotion, 1}, {&hips, 1}}};
    blend(kind, layers, {&first_group, 1});
}

void play_clips(const Kind &kind, const Character &character, SoaTransform *pose) {
    const ozz::span<SoaTransform> turned = {pose, (kind.track_count + lanes - 1) / lanes};
    const SoaTransform locomotion = pose[0];
    if (character.playback_count == 1) {
        sample(character.playbacks[0], turned);
    } else {
        cross_fade(kind, character, turned);
    }
    if (kind.has_locomotion) {
        layer_over(kind, locomotion, pose[0]);
    }
}

void update(void *context) {
    const Pipeline &self = *static_cast<Pipeline *>(context);
    for (int i = 0; i < CROWD_SIZE; i++) {
        const Kind &kind = self.kinds[i % OUTFIT_COUNT];
        const Character &character = self.characters[i];
        play_clips(kind, character, character.pose);
        Matrices model;
        to_model_space(kind.rig, character.pose, model);
        const SimdFloat4 hinges[] = {hinge_of(kind.rig.arms[0], model), hinge_of(kind.rig.arms[1], model)};
        aim_arms(kind.rig, model, character.target, hinges, character.pose);
    }
}

/// A clip that plays on keeps its context, and a new one takes the first that is free.
void assign_contexts(Pipeline &self, int index, Character before) {
    Character &character = self.characters[index];
    Playback *const first = character.playbacks, *const end = first + character.playback_count;
    for (Playback *now = first; now < end; now++) {
        for (Playback *last = before.playbacks; last < before.playbacks + before.playback_count; last++) {
            if (!now->context && last->animation == now->animation) {
                std::swap(now->context, last->context);
            }
        }
    }
    for (Playback *now = first; now < end; now++) {
        for (int place = 0; !now->context; place++) {
            SamplingJob::Context *candidate = &self.contexts[place][index];
            if (std::none_of(first, end, [&](const Playback &other) { return other.context == candidate; })) {
                now->context = candidate;
            }
        }
    }
}

void animate(void *context) {
    Pipeline &self = *static_cast<Pipeline *>(context);
    platoon_update(self.shooters);
    for (int i = 0; i < CROWD_SIZE; i++) {
        Character &character = self.characters[i];
        const Character before = character;
        cue cues[BORE_MAX_FADES];
        character.playback_count = cues_of(self.shooters, i, cues);
        for (int32_t k = 0; k < character.playback_count; k++) {
            const Animation *animation = self.kinds[i % OUTFIT_COUNT].animations[cues[k].clip].get();
            character.playbacks[k] = {animation, nullptr, cues[k].time_s / animation->duration(), cues[k].weight};
        }
        assign_contexts(self, i, before);
        character.target = simd_float4::Load3PtrU(&self.shooters->soldiers[i].result.target.x);
    }
    std::copy(self.animated.begin(), self.animated.end(), self.poses.begin());
}

/// The outfit's clips have one track for each joint, of its rotation. A clip of no length is its first key.
ozz::unique_ptr<Animation> compress(const bore_clip *clip, const humanoid &body, const Kind &kind) {
    RawAnimation raw;
    const bool is_still = bore_clip_duration_s(clip) == 0;
    raw.duration = is_still ? 1 : static_cast<float>(bore_clip_duration_s(clip));
    for (const int32_t joint : kind.rig.order) {
        RawAnimation::JointTrack &track = raw.tracks.emplace_back();
        const bore_vec3 &offset = body.rest_pose[joint].translation;
        track.translations.push_back({0, {offset.x, offset.y, offset.z}});
        const bore_track *source = bore_clip_track(clip, joint);
        for (int32_t key = 0; key < (is_still ? 1 : source->key_count); key++) {
            const float *value = &source->values[static_cast<size_t>(key) * 4];
            track.rotations.push_back({source->times_s[key], {value[0], value[1], value[2], value[3]}});
        }
    }
    if (kind.has_locomotion) {
        raw.tracks[0].rotations.clear(); // The mask leaves the hips out.
    }
    RawAnimation optimised;
    if (!ozz::animation::offline::AnimationOptimizer()(raw, *kind.rig.skeleton, &optimised)) {
        return nullptr;
    }
    optimised.tracks.resize(kind.track_count);
    return ozz::animation::offline::AnimationBuilder()(optimised);
}

bool convert(const outfit &source, Kind &kind) {
    kind.rig = make_rig(source.body);
    kind.has_locomotion = !is_viewmodel(&source);
    const std::vector<int32_t> &order = kind.rig.order; // A viewmodel has no legs to find.
    kind.track_count = std::find(order.begin(), order.end(), source.body.legs[0].thigh) - order.begin();
    for (const bore_clip *clip : source.clips) {
        if (clip && !kind.animations.emplace_back(compress(clip, source.body, kind))) {
            return false;
        }
    }
    return true;
}

void lay_out(Pipeline &self, const crowd &people) {
    size_t group_count = 0;
    for (int i = 0; i < CROWD_SIZE; i++) {
        group_count += self.kinds[i % OUTFIT_COUNT].rig.group_count;
    }
    self.animated.resize(group_count);
    self.poses.resize(group_count);
    for (size_t i = 0, at = 0; i < CROWD_SIZE; i++) {
        const Kind &kind = self.kinds[i % OUTFIT_COUNT];
        const bore_transform *rest_pose = self.shooters->outfits[i % OUTFIT_COUNT].body.rest_pose;
        load_pose(kind.rig, kind.has_locomotion ? people.animated[i] : rest_pose, &self.animated[at]);
        self.characters[i].pose = &self.poses[at];
        at += kind.rig.group_count;
    }
    // Everyone's first context is allocated before anyone's second, so that those most used lie side by side.
    for (auto &row : self.contexts) {
        for (int i = 0; i < CROWD_SIZE; i++) {
            row[i].Resize(static_cast<int>(self.kinds[i % OUTFIT_COUNT].track_count));
        }
    }
}

void destroy(void *context) {
    auto *self = static_cast<Pipeline *>(context);
    platoon_destroy(self->shooters);
    delete self;
}

void *create(crowd *people, int32_t /*max_width*/, bore_error *error) {
    platoon *shooters = platoon_create(people, OUTFIT_UPPER_BODY, false, error);
    if (!shooters) {
        return nullptr;
    }
    auto *self = new Pipeline();
    self->shooters = shooters;
    for (int i = 0; i < OUTFIT_COUNT; i++) {
        if (!convert(shooters->outfits[i], self->kinds[i])) {
            std::snprintf(error->message, sizeof error->message, "ozz refused a clip.");
            destroy(self);
            return nullptr;
        }
    }
    lay_out(*self, *people);
    return self;
}

bool differs_outside_arms(const humanoid &body, const bore_transform *unaimed, bore_transform *pose) {
    for (const arm_joints &arm : body.arms) {
        for (const int32_t joint : {arm.upper, arm.lower, arm.hand}) {
            pose[joint].rotation = unaimed[joint].rotation;
        }
    }
    return std::memcmp(pose, unaimed, body.joint_count * sizeof *pose) != 0;
}

/// The clips are played again for the pose before the aim, which must be the shooter's and have the same grips.
int count_wrong(const void *context) {
    const Pipeline &self = *static_cast<const Pipeline *>(context);
    int wrong = 0;
    for (int i = 0; i < CROWD_SIZE; i++) {
        const Kind &kind = self.kinds[i % OUTFIT_COUNT];
        const humanoid &body = self.shooters->outfits[i % OUTFIT_COUNT].body;
        const Character &character = self.characters[i];
        Groups replayed;
        std::copy_n(&self.animated[character.pose - self.poses.data()], kind.rig.group_count, replayed.data());
        play_clips(kind, character, replayed.data());
        bore_transform unaimed[JOINT_COUNT], pose[JOINT_COUNT];
        store_pose(kind.rig, replayed.data(), unaimed);
        store_pose(kind.rig, character.pose, pose);
        wrong += !cues_show_in(self.shooters, i, unaimed) ||
                 !judge_hits_and_holds(&body, unaimed, pose, self.shooters->soldiers[i].result.target) ||
                 differs_outside_arms(body, unaimed, pose);
    }
    return wrong;
}

} // namespace

const contender ozz_pipeline_contender = {.create = create,
                                          .update = update,
                                          .destroy = destroy,
                                          .count_wrong = count_wrong,
                                          .extras_of = nullptr,
                                          .footprint_of = nullptr,
                                          .animate = animate,
                                          .hand_over_poses = nullptr};
