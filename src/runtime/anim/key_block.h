// The keys of up to 16 tracks on one timeline, laid out for the widest vectors.
#ifndef BORE_ANIM_KEY_BLOCK_H
#define BORE_ANIM_KEY_BLOCK_H

#include "boresight/clip.h"
#include "math/lane.h"

enum {
    BLOCK_TRACKS = 16
};

/// Every track's x, then its y, z and w. Spare places repeat the first track.
typedef struct bore_block_key {
    float parts[4][BLOCK_TRACKS];
} bore_block_key;

/// In the order that a clip has them.
typedef enum bore_block_kind {
    BLOCK_OF_ROTATIONS,
    BLOCK_OF_VECTORS,
    BLOCK_OF_DETAILS, ///< Rotations that may be held still.
    BLOCK_KINDS,
} bore_block_kind;

typedef struct bore_key_block {
    int32_t track_count, key_count;
    bore_block_kind kind;
    bool shares_times;              ///< With the block before it, so one search serves both.
    const float *times_s;           ///< Ascending. Two keys at one time make a jump.
    const bore_block_key *keys;     ///< On a cache line's boundary.
    uint32_t offsets[BLOCK_TRACKS]; ///< Of each track's channel in a pose, in bytes.
    void *memory;
} bore_key_block;

/// A moment on a block's timeline. Before the first key and after the last, the two keys are the same.
typedef struct block_place {
    int32_t from, to;
    float fraction;
} block_place;

/// The search has no branch to mispredict, since a crowd's clips are all at different times.
LANE_INLINE block_place block_find(const bore_key_block *block, float time_s) {
    const float *times_s = block->times_s;
    int32_t key = 0;
    for (int32_t left = block->key_count; left > 1; left -= left / 2) {
        key += times_s[key + left / 2] <= time_s ? left / 2 : 0;
    }
    if (key + 1 == block->key_count || !(time_s >= times_s[key])) {
        return (block_place){key, key, 0};
    }
    double span_s = (double)times_s[key + 1] - times_s[key];
    return (block_place){key, key + 1, (float)(((double)time_s - times_s[key]) / span_s)};
}

/// Gives a block that has its kind and `track_count` the keys of that many linear or stepped tracks. Its timeline has
/// every time that any of them has. `before` is the last block, or NULL. Release its `memory` through `allocator`.
bool bore_key_block_fill(bore_key_block *block, const bore_track *const *tracks, const bore_key_block *before,
                         const bore_allocator *allocator, bore_error *error);

/// Where a channel of a joint is in a pose, in bytes.
uint32_t bore_channel_offset(int32_t joint, bore_channel channel);

#endif
