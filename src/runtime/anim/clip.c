// Keeps a clip's tracks and samples them into a pose.
#include "boresight/clip.h"

#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4 // A lane for each of four rotation tracks.
#endif

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"
#include "runtime/anim/clip_fit.h"
#include "runtime/anim/clip_tracks.h"
#include "runtime/anim/keys.h"

struct bore_clip {
    bore_allocator allocator;
    double duration_s;
    int32_t track_count;
    bore_track *tracks;
    float *numbers; // Every track's times and values.
    char *name;
    bool is_only;
};

static size_t value_floats(const bore_keys *keys) {
    return keys->count * keys->width * bore_values_per_key(keys->interpolation);
}

static bore_quat quat_at(const float *value) {
    return (bore_quat){value[0], value[1], value[2], value[3]};
}

static bool check_track(const bore_track *track, int32_t joint_count, bore_error *error) {
    if (track->joint < 0 || track->joint >= joint_count) {
        return bore_fail(error, BORE_INVALID, "joint %d must be one of the %d joints", track->joint, joint_count);
    }
    if ((unsigned)track->channel > BORE_CHANNEL_SCALE || (unsigned)track->interpolation > BORE_INTERPOLATE_CUBIC) {
        return bore_fail(error, BORE_INVALID, "the channel and interpolation must be values of their enums");
    }
    if (track->key_count < 1 || !track->times_s || !track->values) {
        return bore_fail(error, BORE_INVALID, "it needs at least one key, with a time and a value");
    }
    bore_keys keys = bore_track_keys(track);
    if (!bore_keys_check(&keys, error)) {
        return false;
    }
    for (size_t key = 0; track->channel == BORE_CHANNEL_ROTATION && key < keys.count; key++) {
        if (!bore_is_rotation(quat_at(bore_keys_value(&keys, key)))) {
            return bore_fail(error, BORE_INVALID, "key %zu must be a rotation, of length 1", key);
        }
    }
    return true;
}

static bool check_def(const bore_clip_def *def, size_t *number_count, bore_error *error) {
    if (!def || def->track_count < 0 || (def->track_count > 0 && !def->tracks)) {
        return bore_fail(error, BORE_INVALID, "a clip needs a definition with as many tracks as track_count says");
    }
    if (!isfinite(def->duration_s) || def->duration_s < 0) {
        return bore_fail(error, BORE_INVALID, "a clip's duration_s must be 0 or more");
    }
    for (int32_t i = 0; i < def->track_count; i++) {
        if (!check_track(&def->tracks[i], def->joint_count, error)) {
            return bore_fail_within(error, "track %d: ", i);
        }
        bore_keys keys = bore_track_keys(&def->tracks[i]);
        size_t count = keys.count + value_floats(&keys);
        if (count > SIZE_MAX - *number_count) {
            return bore_fail(error, BORE_TOO_LARGE, "the clip has more keys than memory can address; split it");
        }
        *number_count += count;
    }
    return true;
}

static const float *copy_floats(float **next, const float *source, size_t count) {
    const float *copy = memcpy(*next, source, count * sizeof *source);
    *next += count;
    return copy;
}

static bool same_times(const bore_track *a, const bore_track *b) {
    bool same = a->key_count == b->key_count;
    for (int32_t key = 0; same && key < a->key_count; key++) {
        same = a->times_s[key] == b->times_s[key];
    }
    return same;
}

// Tracks in a row that have the same times share them, and so share one search.
static void copy_tracks(bore_clip *clip, const bore_track *tracks) {
    float *next = clip->numbers;
    for (int32_t i = 0; i < clip->track_count; i++) {
        bore_keys keys = bore_track_keys(&tracks[i]);
        clip->tracks[i] = tracks[i];
        bool shares = i > 0 && same_times(&tracks[i - 1], &tracks[i]);
        clip->tracks[i].times_s = shares ? clip->tracks[i - 1].times_s : copy_floats(&next, keys.times_s, keys.count);
        clip->tracks[i].values = copy_floats(&next, keys.values, value_floats(&keys));
        if (keys.times_s[keys.count - 1] > clip->duration_s) {
            clip->duration_s = keys.times_s[keys.count - 1];
        }
    }
}

bore_clip_def bore_default_clip_def(void) {
    return (bore_clip_def){.name = ""};
}

bore_clip *bore_clip_create(const bore_clip_def *def, bore_error *error) {
    size_t number_count = 0;
    bore_clip *clip =
        check_def(def, &number_count, error) ? bore_allocate(&def->allocator, 1, sizeof *clip, error) : NULL;
    if (!clip) {
        return NULL;
    }
    const char *name = def->name ? def->name : "";
    size_t name_size = strlen(name) + 1;
    *clip = (bore_clip){.allocator = def->allocator, .duration_s = def->duration_s, .track_count = def->track_count};
    clip->is_only = def->is_only_clip;
    clip->tracks = bore_allocate(&def->allocator, (size_t)def->track_count, sizeof *clip->tracks, error);
    clip->numbers = bore_allocate(&def->allocator, number_count, sizeof *clip->numbers, error);
    clip->name = bore_allocate(&def->allocator, name_size, 1, error);
    if (!clip->tracks || !clip->numbers || !clip->name) {
        bore_clip_destroy(clip);
        return NULL;
    }
    memcpy(clip->name, name, name_size);
    copy_tracks(clip, def->tracks);
    return clip;
}

void bore_clip_destroy(bore_clip *clip) {
    if (clip) {
        bore_release(&clip->allocator, clip->name);
        bore_release(&clip->allocator, clip->numbers);
        bore_release(&clip->allocator, clip->tracks);
        bore_release(&clip->allocator, clip);
    }
}

bool bore_clip_check_fit(const bore_clip *clip, int32_t joint_count, bore_error *error) {
    for (int32_t i = 0; clip && i < clip->track_count; i++) {
        if (clip->tracks[i].joint >= joint_count) {
            return bore_fail(error, BORE_INVALID,
                             "The clip \"%s\" drives joint %d, but the skeleton has %d joints. Give it the skeleton "
                             "that it was made for, or retarget it.",
                             clip->name, clip->tracks[i].joint, joint_count);
        }
    }
    return true;
}

const char *bore_clip_name(const bore_clip *clip) {
    return clip->name;
}

double bore_clip_duration_s(const bore_clip *clip) {
    return clip->duration_s;
}

bool bore_clip_is_only(const bore_clip *clip) {
    return clip->is_only;
}

int32_t bore_clip_track_count(const bore_clip *clip) {
    return clip->track_count;
}

const bore_track *bore_clip_track(const bore_clip *clip, int32_t index) {
    return index >= 0 && index < clip->track_count ? &clip->tracks[index] : NULL;
}

/// Rotations that wait to be blended together, each from one key toward another.
typedef struct waiting_rotations {
    int count;
    const char *from[BORE_LANES], *to[BORE_LANES];
    char *results[BORE_LANES];
    float fractions[BORE_LANES];
    float cubics[BORE_LANES][4]; ///< Already blended, and only waiting to be normalised.
} waiting_rotations;

static void finish_rotations(waiting_rotations *waiting) {
    lane fraction = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        int source = i < waiting->count ? i : 0; // Spare lanes repeat the first.
        waiting->from[i] = waiting->from[source];
        waiting->to[i] = waiting->to[source];
        lane_put(&fraction, i, waiting->fractions[source]);
    }
    quat rotation = quat_made_unit(quad_quat(lane_gather(waiting->from, 0)));
    mask between = fraction != 0.0F;
    if (mask_any(between)) {
        quat to = quat_made_unit(quad_quat(lane_gather(waiting->to, 0)));
        rotation = quat_select(between, quat_made_unit(quat_slerp(rotation, to, fraction)), rotation);
    }
    lane_scatter(waiting->results, 0, quat_quad(rotation), (1U << waiting->count) - 1);
    waiting->count = 0;
}

static void sample_rotation(const bore_keys *keys, bore_key_place place, bore_quat *result,
                            waiting_rotations *waiting) {
    int i = waiting->count++;
    const float *from = bore_keys_value(keys, place.key);
    bool slerps = place.fraction != 0 && keys->interpolation == BORE_INTERPOLATE_LINEAR;
    if (place.fraction != 0 && !slerps) {
        bore_keys_blend(keys, place, waiting->cubics[i]);
        // A cubic from a rotation to its negative passes through zero.
        from = bore_is_rotation(quat_at(waiting->cubics[i])) ? waiting->cubics[i] : from;
    }
    waiting->from[i] = (const char *)from;
    waiting->to[i] = (const char *)(slerps ? from + keys->width : from);
    waiting->fractions[i] = slerps ? (float)place.fraction : 0;
    waiting->results[i] = (char *)result;
    if (waiting->count == BORE_LANES) {
        finish_rotations(waiting);
    }
}

static bore_vec3 sample_vector(const bore_keys *keys, bore_key_place place) {
    float value[4] = {0};
    bore_keys_blend(keys, place, value);
    return (bore_vec3){value[0], value[1], value[2]};
}

void bore_sample_tracks(const bore_track *tracks, int32_t count, double time_s, bore_transform *pose) {
    waiting_rotations waiting = {0};
    bore_key_place place = {0};
    for (int32_t i = 0; i < count; i++) {
        const bore_track *track = &tracks[i];
        bore_keys keys = bore_track_keys(track);
        if (i == 0 || track->times_s != track[-1].times_s || track->interpolation != track[-1].interpolation) {
            place = bore_keys_find(&keys, time_s);
        }
        if (track->channel == BORE_CHANNEL_ROTATION) {
            sample_rotation(&keys, place, &pose[track->joint].rotation, &waiting);
        } else if (track->channel == BORE_CHANNEL_TRANSLATION) {
            pose[track->joint].translation = sample_vector(&keys, place);
        } else {
            pose[track->joint].scale = sample_vector(&keys, place);
        }
    }
    if (waiting.count > 0) {
        finish_rotations(&waiting);
    }
}

void bore_clip_sample(const bore_clip *clip, double time_s, bore_transform *pose) {
    bore_sample_tracks(clip->tracks, clip->track_count, time_s, pose);
}
