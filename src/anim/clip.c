// Keeps a clip's tracks and samples them into a pose.
#include "boresight/clip.h"

#include <math.h>
#include <string.h>

#include "anim/keys.h"
#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"

struct bore_clip {
    bore_allocator allocator;
    double duration_s;
    int32_t track_count;
    bore_track *tracks;
    float *numbers; // Every track's times and values.
    char *name;
};

static bore_keys keys_of(const bore_track *track) {
    size_t width = bore_channel_width(track->channel);
    return (bore_keys){track->interpolation, (size_t)track->key_count, width, track->times_s, track->values};
}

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
    bore_keys keys = keys_of(track);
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
        bore_keys keys = keys_of(&def->tracks[i]);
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

static void copy_tracks(bore_clip *clip, const bore_track *tracks) {
    float *next = clip->numbers;
    for (int32_t i = 0; i < clip->track_count; i++) {
        bore_keys keys = keys_of(&tracks[i]);
        clip->tracks[i] = tracks[i];
        clip->tracks[i].times_s = copy_floats(&next, keys.times_s, keys.count);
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

const char *bore_clip_name(const bore_clip *clip) {
    return clip->name;
}

double bore_clip_duration_s(const bore_clip *clip) {
    return clip->duration_s;
}

static bore_quat sample_rotation(const bore_keys *keys, bore_key_place place) {
    bore_quat from = bore_unit_rotation(quat_at(bore_keys_value(keys, place.key)));
    if (place.fraction == 0) {
        return from;
    }
    if (keys->interpolation == BORE_INTERPOLATE_LINEAR) {
        bore_quat to = bore_unit_rotation(quat_at(bore_keys_value(keys, place.key + 1)));
        return bore_unit_rotation(quat_slerp(from, to, (float)place.fraction));
    }
    float value[4] = {0};
    bore_keys_blend(keys, place, value);
    // A cubic from a rotation to its negative passes through zero.
    return bore_is_rotation(quat_at(value)) ? bore_unit_rotation(quat_at(value)) : from;
}

static bore_vec3 sample_vector(const bore_keys *keys, bore_key_place place) {
    float value[4] = {0};
    bore_keys_blend(keys, place, value);
    return (bore_vec3){value[0], value[1], value[2]};
}

void bore_clip_sample(const bore_clip *clip, double time_s, bore_transform *pose) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        const bore_track *track = &clip->tracks[i];
        bore_keys keys = keys_of(track);
        bore_key_place place = bore_keys_find(&keys, time_s);
        if (track->channel == BORE_CHANNEL_ROTATION) {
            pose[track->joint].rotation = sample_rotation(&keys, place);
        } else if (track->channel == BORE_CHANNEL_TRANSLATION) {
            pose[track->joint].translation = sample_vector(&keys, place);
        } else {
            pose[track->joint].scale = sample_vector(&keys, place);
        }
    }
}
