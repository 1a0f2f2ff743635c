// The pose kernels, over `lane`.
#ifndef BORE_ANIM_POSE_LANES_H
#define BORE_ANIM_POSE_LANES_H

#include "runtime/anim/mix.h"
#include "runtime/anim/pose_kernels.h"

enum {
    ALL_LANES = (1U << BORE_LANES) - 1,
    TRANSFORM_FLOATS = sizeof(bore_transform) / sizeof(float),
};

LANE_INLINE quat key_rotations(const bore_block_key *key, int32_t track) {
    return (quat){lane_load(&key->parts[0][track]), lane_load(&key->parts[1][track]), lane_load(&key->parts[2][track]),
                  lane_load(&key->parts[3][track])};
}

LANE_INLINE void write_rotations(const bore_key_block *block, int32_t track, quat rotations, bore_transform *pose) {
    char *channels[BORE_LANES];
    for (int i = 0; i < BORE_LANES; i++) {
        channels[i] = (char *)pose + block->offsets[track + i];
    }
    lane_scatter(channels, 0, quat_quad(rotations), ALL_LANES);
}

LANE_INLINE quat rotations_at(const bore_key_block *block, int32_t track, block_place place,
                              const mix_weights *weights) {
    quat from = key_rotations(&block->keys[place.from], track);
    return place.fraction == 0 ? from : quat_mix(from, key_rotations(&block->keys[place.to], track), weights);
}

/// Part of the way to the first key.
LANE_RARE void hold_details(const bore_key_block *block, block_place place, float held, bore_transform *pose) {
    mix_weights between_keys = mix_weights_at(place.fraction), to_first = mix_weights_at(held);
    for (int32_t track = 0; track < block->track_count; track += BORE_LANES) {
        quat moving = rotations_at(block, track, place, &between_keys);
        write_rotations(block, track, quat_mix(moving, key_rotations(block->keys, track), &to_first), pose);
    }
}

/// Few translations and scales move, so they go one at a time. In doubles, no difference of keys overflows.
LANE_INLINE void sample_vectors(const bore_key_block *block, block_place place, bore_transform *pose) {
    const bore_block_key *from = &block->keys[place.from], *to = &block->keys[place.to];
    for (int32_t track = 0; track < block->track_count; track++) {
        for (size_t i = 0; i < 3; i++) {
            double start = from->parts[i][track];
            float part = (float)(start + (to->parts[i][track] - start) * place.fraction);
            memcpy((char *)pose + block->offsets[track] + i * sizeof part, &part, sizeof part);
        }
    }
}

static void sample_blocks(const bore_key_block *blocks, int32_t count, float time_s, float held, bore_transform *pose) {
    block_place place = {0};
    mix_weights weights = mix_weights_at(0);
    for (const bore_key_block *block = blocks; block < blocks + count; block++) {
        bool holds = held > 0 && block->kind == BLOCK_OF_DETAILS;
        if (holds && held == 1) {
            place = (block_place){0};
        } else if (!block->shares_times) {
            place = block_find(block, time_s);
            weights = mix_weights_at(place.fraction);
        }
        if (block->kind == BLOCK_OF_VECTORS) {
            sample_vectors(block, place, pose);
        } else if (holds && held < 1) {
            hold_details(block, place, held, pose);
        } else {
            for (int32_t track = 0; track < block->track_count; track += BORE_LANES) {
                write_rotations(block, track, rotations_at(block, track, place, &weights), pose);
            }
        }
    }
}

/// Lerps a lane's worth of transforms as plain floats, which is right for all but the rotations, and then writes those.
LANE_INLINE void blend_joints(bore_transform *pose, const bore_transform *other, const mix_weights *weights) {
    char *froms[BORE_LANES];
    const char *tos[BORE_LANES];
    for (int i = 0; i < BORE_LANES; i++) {
        froms[i] = (char *)&pose[i].rotation;
        tos[i] = (const char *)&other[i].rotation;
    }
    quat from = quat_made_unit(quad_quat(lane_gather((const char *const *)froms, 0)));
    quat to = quat_made_unit(quad_quat(lane_gather(tos, 0)));
    for (size_t at = 0; at < TRANSFORM_FLOATS * sizeof(lane); at += sizeof(lane)) {
        lane values =
            lane_lerp(lane_load((char *)pose + at), lane_load((const char *)other + at), lane_of(weights->to.terms[0]));
        memcpy((char *)pose + at, &values, sizeof values);
    }
    lane_scatter(froms, 0, quat_quad(quat_mix(from, to, weights)), ALL_LANES);
}

static int32_t blend_poses(bore_transform *pose, const bore_transform *other, float weight, int32_t joint_count) {
    mix_weights weights = mix_weights_at(weight);
    int32_t joint = 0;
    for (; joint + BORE_LANES <= joint_count; joint += BORE_LANES) {
        blend_joints(&pose[joint], &other[joint], &weights);
    }
    return joint;
}

#endif
