// Layers one pose over another through a mask. Most joints blend locally, and the anchors turn in model space.
#include "math/target.h"

#if defined(BORE_CAN_PACK)
#define BORE_PACKED
#endif

#include "runtime/anim/mask.h"
#include "runtime/anim/mix.h"
#include "runtime/anim/tilt.h"

LANE_INLINE bore_quat stored(quat rotation) {
    bore_quat parts;
    memcpy(&parts, &rotation, sizeof parts);
    return parts;
}

LANE_INLINE quat blend_rotation(quat from, quat to, float weight) {
    if (weight >= 1 || weight <= 0) {
        return weight > 0 ? to : from;
    }
    mix_weights weights = mix_weights_at(weight);
    return quat_mix(quat_made_unit(from), quat_made_unit(to), &weights);
}

// Negative scales are a half turn about the axis whose sign is the odd one out, and perhaps a reflection through the
// origin. That reflection commutes with every rotation, so only the half turn matters to the joints below.
LANE_INLINE quat with_mirror(quat rotation, const bore_vec3 *scale) {
    bool x = scale->x < 0, y = scale->y < 0, z = scale->z < 0;
    if (x == y && y == z) {
        return rotation;
    }
    return quat_mul(rotation, (quat){(float)(y == z), (float)(x == z), (float)(x == y), 0});
}

LANE_INLINE quat turn_of(const bore_transform *local) {
    return with_mirror(quat_of(local->rotation), &local->scale);
}

// The rotation to model space of an anchor's parent, given those of the earlier anchors.
LANE_INLINE quat parent_frame(const bore_mask *self, const bore_anchor *at, const bore_transform *pose,
                              const quat *frames) {
    int32_t top = at->above == NO_ANCHOR ? BORE_NO_JOINT : self->anchors[at->above].joint;
    int32_t joint = self->parents[at->joint];
    if (joint == top) {
        return at->above == NO_ANCHOR ? quat_identity() : frames[at->above];
    }
    quat frame = turn_of(&pose[joint]);
    for (joint = self->parents[joint]; joint != top; joint = self->parents[joint]) {
        frame = quat_mul(turn_of(&pose[joint]), frame);
    }
    return at->above == NO_ANCHOR ? frame : quat_mul(frames[at->above], frame);
}

static void find_frames(const bore_mask *self, const bore_transform *pose, quat *frames) {
    for (int32_t i = 0; i < self->anchor_count; i++) {
        const bore_anchor *at = &self->anchors[i];
        frames[i] = quat_mul(parent_frame(self, at, pose, frames), turn_of(&pose[at->joint]));
    }
}

void bore_mask_find_rest_frames(bore_mask *joint_mask, const bore_transform *rest_pose) {
    quat frames[BORE_MAX_MASK_JOINTS];
    find_frames(joint_mask, rest_pose, frames);
    for (int32_t i = 0; i < joint_mask->anchor_count; i++) {
        joint_mask->anchors[i].rest_frame = stored(frames[i]);
    }
}

// Tilts each of `goals` as the locomotion has tilted that anchor's frame. As the trunk lies down, they give way to it.
static void keep_tilts(const bore_mask *self, const quat *frames, quat *goals) {
    float lying[BORE_MAX_MASK_JOINTS]; // Each goes by the lowest anchor of its own branch.
    vec3 up = vec3_of(self->up);
    for (int32_t i = 0; i < self->anchor_count; i++) {
        const bore_anchor *at = &self->anchors[i];
        quat from_rest = quat_made_unit(quat_mul(frames[i], quat_inverse(quat_of(at->rest_frame))));
        lying[i] = at->above == NO_ANCHOR ? lying_share(from_rest, up) : lying[at->above];
        quat tilted = quat_mul(without_twist(from_rest, up), goals[i]);
        quat kept = blend_rotation(tilted, frames[i], lane_max(lying[i], inverted_share(from_rest, up)));
        goals[i] = blend_rotation(goals[i], kept, self->keep_tilt);
    }
}

LANE_INLINE void blend_vector(bore_vec3 *from, const bore_vec3 *to, float weight) {
    *from = weight >= 1 ? *to
                        : (bore_vec3){lane_lerp(from->x, to->x, weight), lane_lerp(from->y, to->y, weight),
                                      lane_lerp(from->z, to->z, weight)};
}

// Turns each anchor from `frames` toward `goals`, under parents that have already moved. Leaves `frames` as they end.
static void turn_anchors(const bore_mask *self, bore_transform *pose, const bore_transform *layer, quat *frames,
                         const quat *goals, float weight) {
    for (int32_t i = 0; i < self->anchor_count; i++) {
        const bore_anchor *at = &self->anchors[i];
        bore_transform *local = &pose[at->joint];
        quat parent = parent_frame(self, at, pose, frames);
        float share = at->weight * weight;
        if (share > 0) {
            blend_vector(&local->translation, &layer[at->joint].translation, share);
            blend_vector(&local->scale, &layer[at->joint].scale, share);
            frames[i] = blend_rotation(frames[i], goals[i], share);
            local->rotation =
                stored(quat_made_unit(with_mirror(quat_mul(quat_inverse(parent), frames[i]), &local->scale)));
        } else {
            frames[i] = quat_mul(parent, turn_of(local));
        }
    }
}

void bore_mask_layer(const bore_mask *joint_mask, bore_transform *pose, const bore_transform *layer, float weight) {
    if (!(weight > 0)) {
        return;
    }
    weight = lane_min(weight, 1);
    quat frames[BORE_MAX_MASK_JOINTS], goals[BORE_MAX_MASK_JOINTS];
    find_frames(joint_mask, pose, frames);
    find_frames(joint_mask, layer, goals);
    if (joint_mask->keep_tilt > 0) {
        keep_tilts(joint_mask, frames, goals);
    }
    for (const bore_masked_run *run = joint_mask->runs; run < joint_mask->runs + joint_mask->run_count; run++) {
        bore_pose_blend_with(joint_mask->kernels, &pose[run->first], &layer[run->first], run->weight * weight,
                             run->count);
    }
    turn_anchors(joint_mask, pose, layer, frames, goals, weight);
}
