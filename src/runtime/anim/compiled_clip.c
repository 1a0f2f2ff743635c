// Sorts a clip's tracks by what sampling them takes: constant ones are copied, and moving ones go into blocks.
#include "runtime/anim/compiled_clip.h"

#include "base/memory.h"
#include "runtime/anim/clip_tracks.h"
#include "runtime/anim/keys.h"

enum {
    CHANNELS = BORE_CHANNEL_SCALE + 1,
    MOST_BLOCK_KEYS = 16384, ///< Of one track. A block may take 32 times the memory of its tracks.
};

typedef enum track_kind {
    ROTATION = BLOCK_OF_ROTATIONS,
    VECTOR = BLOCK_OF_VECTORS,
    DETAIL = BLOCK_OF_DETAILS,
    AS_IS = BLOCK_KINDS, ///< Sampled from the source: a cubic would need too many keys.
    CONSTANT,
    ABSENT,
} track_kind;

/// Bytes of a pose that are copied from the constants.
typedef struct run {
    uint32_t offset, size;
} run;

struct bore_compiled_clip {
    const bore_pose_kernels *kernels;
    int32_t run_count, as_is_count, block_count;
    run *runs;
    bore_transform *constants;
    bore_key_block *blocks;
    bore_track *as_is;
    bore_allocator allocator;
};

/// What drives one channel of one joint.
typedef struct driver {
    const bore_track *track;
    track_kind kind;
} driver;

/// Exporters key every channel, and leave rounding noise in those that don't move.
static bool is_constant(const bore_track *track) {
    const float noise = 1e-6F; // Of the largest part.
    bore_keys keys = bore_track_keys(track);
    const float *first = bore_keys_value(&keys, 0);
    float largest = 0, apart = 0;
    for (size_t key = 0; key < keys.count; key++) {
        const float *value = bore_keys_value(&keys, key);
        for (size_t i = 0; i < keys.width; i++) {
            largest = lane_max(largest, lane_abs(first[i]));
            apart = lane_max(apart, lane_abs(value[i] - first[i]));
            if (keys.interpolation == BORE_INTERPOLATE_CUBIC &&
                ((value - keys.width)[i] != 0 || value[keys.width + i] != 0)) {
                return false;
            }
        }
    }
    return apart <= noise * largest;
}

static track_kind kind_of(const bore_track *track, const bool *is_detail) {
    if (is_constant(track)) {
        return CONSTANT;
    }
    if (track->interpolation == BORE_INTERPOLATE_CUBIC || track->key_count > MOST_BLOCK_KEYS) {
        return AS_IS;
    }
    if (track->channel != BORE_CHANNEL_ROTATION) {
        return VECTOR;
    }
    return is_detail[track->joint] ? DETAIL : ROTATION;
}

/// A later track of a channel replaces an earlier one.
static void take_tracks(const bore_clip *clip, const bool *is_detail, driver *drivers) {
    for (int32_t i = 0; clip && i < bore_clip_track_count(clip); i++) {
        const bore_track *track = bore_clip_track(clip, i);
        drivers[CHANNELS * track->joint + (int32_t)track->channel] = (driver){track, kind_of(track, is_detail)};
    }
}

static int32_t count_of(track_kind kind, const driver *drivers, int32_t count) {
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        found += drivers[i].kind == kind;
    }
    return found;
}

/// A run goes on over moving channels, which are written after it. So a clip that keys everything takes one copy.
static void list_constants(bore_compiled_clip *self, const driver *drivers, int32_t count) {
    bool joins = false;
    for (const driver *at = drivers; at < drivers + count; at++) {
        joins &= at->kind != ABSENT;
        if (at->kind == CONSTANT) {
            bore_sample_tracks(at->track, 1, -INFINITY, self->constants);
            uint32_t offset = bore_channel_offset(at->track->joint, at->track->channel);
            if (!joins) {
                self->runs[self->run_count++].offset = offset;
            }
            run *last = &self->runs[self->run_count - 1];
            last->size = offset - last->offset + (uint32_t)(bore_channel_width(at->track->channel) * sizeof(float));
            joins = true;
        } else if (at->kind == AS_IS) {
            self->as_is[self->as_is_count++] = *at->track;
        }
    }
}

static bool add_blocks(bore_compiled_clip *self, track_kind kind, const driver *drivers, int32_t count,
                       bore_error *error) {
    const bore_track *tracks[BLOCK_TRACKS];
    int32_t left = count_of(kind, drivers, count), taken = 0;
    for (const driver *at = drivers; left > 0; at++) {
        if (at->kind != kind) {
            continue;
        }
        tracks[taken++] = at->track;
        if (--left == 0 || taken == BLOCK_TRACKS) {
            bore_key_block *block = &self->blocks[self->block_count++];
            *block = (bore_key_block){.kind = (bore_block_kind)kind, .track_count = taken};
            if (!bore_key_block_fill(block, tracks, block > self->blocks ? block - 1 : NULL, &self->allocator, error)) {
                return false;
            }
            taken = 0;
        }
    }
    return true;
}

static bool compile(bore_compiled_clip *self, const bore_compiled_clip_def *def, driver *drivers, bore_error *error) {
    const bore_allocator *allocator = &def->allocator;
    int32_t count = CHANNELS * def->joint_count;
    for (int32_t i = 0; i < count; i++) {
        drivers[i].kind = ABSENT;
    }
    take_tracks(def->clip, def->is_detail, drivers);
    take_tracks(def->stance, def->is_detail, drivers);
    self->constants = bore_allocate(allocator, (size_t)def->joint_count, sizeof *self->constants, error);
    self->runs = bore_allocate(allocator, (size_t)count_of(CONSTANT, drivers, count), sizeof *self->runs, error);
    self->as_is = bore_allocate(allocator, (size_t)count_of(AS_IS, drivers, count), sizeof *self->as_is, error);
    self->blocks = bore_allocate(allocator, (size_t)count / BLOCK_TRACKS + BLOCK_KINDS, sizeof *self->blocks, error);
    if (!self->constants || !self->runs || !self->as_is || !self->blocks) {
        return false;
    }
    list_constants(self, drivers, count);
    return add_blocks(self, ROTATION, drivers, count, error) && add_blocks(self, VECTOR, drivers, count, error) &&
           add_blocks(self, DETAIL, drivers, count, error);
}

bore_compiled_clip *bore_compiled_clip_create(const bore_compiled_clip_def *def, bore_error *error) {
    bore_compiled_clip *self = bore_allocate(&def->allocator, 1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->allocator = def->allocator;
    self->kernels = def->kernels;
    driver *drivers = bore_allocate(&def->allocator, CHANNELS * (size_t)def->joint_count, sizeof *drivers, error);
    if (!drivers || !compile(self, def, drivers, error)) {
        bore_compiled_clip_destroy(self);
        self = NULL;
    }
    bore_release(&def->allocator, drivers);
    return self;
}

void bore_compiled_clip_destroy(bore_compiled_clip *clip) {
    if (!clip) {
        return;
    }
    for (int32_t i = 0; i < clip->block_count; i++) {
        bore_release(&clip->allocator, clip->blocks[i].memory);
    }
    bore_release(&clip->allocator, clip->blocks);
    bore_release(&clip->allocator, clip->as_is);
    bore_release(&clip->allocator, clip->runs);
    bore_release(&clip->allocator, clip->constants);
    bore_release(&clip->allocator, clip);
}

static void copy_constants(const bore_compiled_clip *clip, bore_transform *pose) {
    for (const run *at = clip->runs; at < clip->runs + clip->run_count; at++) {
        char *to = (char *)pose + at->offset;
        const char *from = (const char *)clip->constants + at->offset;
        if (at->size == sizeof(bore_quat)) { // As all of a stance's are, and then it needs no call.
            memcpy(to, from, sizeof(bore_quat));
        } else {
            memcpy(to, from, at->size);
        }
    }
}

void bore_compiled_clip_sample(const bore_compiled_clip *clip, float time_s, float held, bore_transform *pose) {
    copy_constants(clip, pose);
    clip->kernels->sample(clip->blocks, clip->block_count, time_s, held, pose);
    if (clip->as_is_count > 0) {
        bore_sample_tracks(clip->as_is, clip->as_is_count, time_s, pose);
    }
}
