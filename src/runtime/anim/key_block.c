// Merges tracks onto one timeline. Each has a key added, on its own path, wherever another has one.
#include "runtime/anim/key_block.h"

#include "base/memory.h"
#include "runtime/anim/keys.h"
#include "runtime/anim/mix.h"

enum {
    KEY_ALIGNMENT = 64
};

/// A walk along the tracks' times.
typedef struct merge {
    int32_t count;
    const bore_track *const *tracks;
    int32_t first[BLOCK_TRACKS], end[BLOCK_TRACKS]; ///< Each track's keys at `time_s`, of which there may be none.
    float time_s;
    bool jumps; ///< Some track leaves this time with another value than it came with.
} merge;

/// Moves on to the next time, and returns whether there was one.
static bool advance(merge *walk) {
    walk->time_s = INFINITY;
    for (int32_t i = 0; i < walk->count; i++) {
        walk->first[i] = walk->end[i];
        if (walk->first[i] < walk->tracks[i]->key_count) {
            walk->time_s = lane_min(walk->time_s, walk->tracks[i]->times_s[walk->first[i]]);
        }
    }
    walk->jumps = false;
    for (int32_t i = 0; i < walk->count; i++) {
        const bore_track *track = walk->tracks[i];
        while (walk->end[i] < track->key_count && track->times_s[walk->end[i]] == walk->time_s) {
            walk->end[i]++;
        }
        bool steps = track->interpolation == BORE_INTERPOLATE_STEP && walk->first[i] > 0;
        walk->jumps |= walk->end[i] - walk->first[i] > (steps ? 0 : 1);
    }
    return walk->time_s < INFINITY;
}

/// Where one track is as the walk comes to its time, or else as it leaves.
static bore_key_place place_of(const merge *walk, int32_t i, bool comes) {
    const bore_track *track = walk->tracks[i];
    bool steps = track->interpolation == BORE_INTERPOLATE_STEP;
    int32_t first = walk->first[i], end = walk->end[i];
    if (end > first) {
        return (bore_key_place){(size_t)(comes ? first - (steps && first > 0) : end - 1), 0};
    }
    if (first == 0 || first == track->key_count || steps) {
        return (bore_key_place){(size_t)(first > 0 ? first - 1 : 0), 0};
    }
    double before_s = track->times_s[first - 1];
    return (bore_key_place){(size_t)first - 1, (walk->time_s - before_s) / (track->times_s[first] - before_s)};
}

static quat rotation_at(const bore_keys *keys, size_t key) {
    const float *value = bore_keys_value(keys, key);
    return quat_made_unit((quat){value[0], value[1], value[2], value[3]});
}

static void value_at(const bore_track *track, bore_key_place place, float value[4]) {
    bore_keys keys = bore_track_keys(track);
    if (track->channel != BORE_CHANNEL_ROTATION) {
        bore_keys_blend(&keys, place, value);
        return;
    }
    quat rotation = rotation_at(&keys, place.key);
    if (place.fraction != 0) {
        mix_weights weights = mix_weights_at((float)place.fraction);
        rotation = quat_mix(rotation, rotation_at(&keys, place.key + 1), &weights);
    }
    memcpy(value, &rotation, sizeof rotation);
}

static void write_key(const merge *walk, bool comes, bore_block_key *key) {
    for (int32_t i = 0; i < BLOCK_TRACKS; i++) {
        float value[4] = {key->parts[0][0], key->parts[1][0], key->parts[2][0], key->parts[3][0]};
        if (i < walk->count) {
            value_at(walk->tracks[i], place_of(walk, i, comes), value);
        }
        for (int part = 0; part < 4; part++) {
            key->parts[part][i] = value[part];
        }
    }
}

uint32_t bore_channel_offset(int32_t joint, bore_channel channel) {
    const size_t offsets[] = {offsetof(bore_transform, translation), offsetof(bore_transform, rotation),
                              offsetof(bore_transform, scale)};
    return (uint32_t)((size_t)joint * sizeof(bore_transform) + offsets[channel]);
}

bool bore_key_block_fill(bore_key_block *block, const bore_track *const *tracks, const bore_key_block *before,
                         const bore_allocator *allocator, bore_error *error) {
    int32_t count = block->track_count;
    for (merge walk = {.count = count, .tracks = tracks}; advance(&walk);) {
        block->key_count += 1 + walk.jumps;
    }
    size_t key_count = (size_t)block->key_count; // Room for one more lets the keys be aligned.
    block->memory = bore_allocate(allocator, key_count + 1, sizeof(bore_block_key) + sizeof(float), error);
    if (!block->memory) {
        return false;
    }
    size_t padding = KEY_ALIGNMENT - (uintptr_t)block->memory % KEY_ALIGNMENT;
    bore_block_key *keys = (bore_block_key *)((char *)block->memory + padding);
    float *times_s = (float *)(keys + key_count);
    block->keys = keys;
    block->times_s = times_s;
    for (merge walk = {.count = count, .tracks = tracks}; advance(&walk);) {
        for (int comes = walk.jumps; comes >= 0; comes--) {
            write_key(&walk, comes, keys++);
            *times_s++ = walk.time_s;
        }
    }
    for (int32_t i = 0; i < BLOCK_TRACKS; i++) {
        const bore_track *track = tracks[i < count ? i : 0];
        block->offsets[i] = bore_channel_offset(track->joint, track->channel);
    }
    block->shares_times = before && before->key_count == block->key_count;
    for (size_t key = 0; block->shares_times && key < key_count; key++) {
        block->shares_times = before->times_s[key] == block->times_s[key];
    }
    return true;
}
