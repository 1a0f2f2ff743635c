// Collects poses channel by channel. One that never changes takes the room of a single frame.
#include "io/model/recording.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"
#include "runtime/anim/keys.h"

// The longest take has a key at each end. Key times stay distinct as floats for eight times as long.
static const size_t max_frames = 1000001;

// Far beyond any use, and well within what a float holds as a time.
static const double min_fps = 1e-6;
static const double max_fps = 1e6;

// A rotation whose squared length is this near to 1 is stored as it is. glTF's validator allows ten times as much.
static const float unit_within = 1e-3F;

typedef struct value {
    float numbers[BORE_MAX_CHANNEL_WIDTH];
} value;

static size_t value_size(bore_channel channel) {
    return bore_channel_width(channel) * sizeof(float);
}

// A rotation takes the sign that is nearer to `neighbour`, if there is one, so that any player goes the short way.
static value value_of(const bore_transform *transform, bore_channel channel, const float *neighbour) {
    if (channel != BORE_CHANNEL_ROTATION) {
        bore_vec3 v = channel == BORE_CHANNEL_SCALE ? transform->scale : transform->translation;
        return (value){{v.x, v.y, v.z}};
    }
    quat q = transform->rotation;
    if (fabsf(quat_dot(q, q) - 1) > unit_within) {
        q = quat_normalize(q);
    }
    if (neighbour) {
        q = quat_beside(q, (quat){neighbour[0], neighbour[1], neighbour[2], neighbour[3]});
    }
    return (value){{q.x, q.y, q.z, q.w}};
}

static bool has_value(const bore_transform *transform, bore_channel channel, const float *numbers) {
    value own = value_of(transform, channel, numbers);
    bool same = true;
    for (size_t i = 0; i < bore_channel_width(channel); i++) {
        same = same && own.numbers[i] == numbers[i];
    }
    return same;
}

static bore_bytes *stored(const bore_recording *recording, size_t joint, bore_channel channel) {
    return &recording->channels[joint * BORE_CHANNELS + channel];
}

const float *bore_recording_values(const bore_recording *recording, size_t joint, bore_channel channel) {
    return (const void *)stored(recording, joint, channel)->data;
}

bool bore_recording_is_constant(const bore_recording *recording, size_t joint, bore_channel channel) {
    return stored(recording, joint, channel)->size == value_size(channel);
}

bool bore_recording_stays_at(const bore_recording *recording, size_t joint, bore_channel channel,
                             const bore_transform *rest) {
    return bore_recording_is_constant(recording, joint, channel) &&
           has_value(rest, channel, bore_recording_values(recording, joint, channel));
}

bore_recording *bore_recording_create(const bore_skeleton *skeleton, double fps, bore_error *error) {
    if (!(fps >= min_fps && fps <= max_fps)) {
        bore_fail(error, BORE_INVALID, "the frame rate is %g; it must be from %g to %g", fps, min_fps, max_fps);
        return NULL;
    }
    size_t joint_count = (size_t)bore_skeleton_joint_count(skeleton);
    bore_bytes *channels = bore_allocate(NULL, joint_count * BORE_CHANNELS, sizeof *channels, error);
    bore_recording *recording = channels ? bore_allocate(NULL, 1, sizeof *recording, error) : NULL;
    if (!recording) {
        bore_release(NULL, channels);
        return NULL;
    }
    *recording = (bore_recording){.fps = fps, .joint_count = joint_count, .channels = channels};
    return recording;
}

void bore_recording_destroy(bore_recording *recording) {
    if (recording) {
        for (size_t i = 0; i < recording->joint_count * BORE_CHANNELS; i++) {
            bore_bytes_free(&recording->channels[i]);
        }
        bore_release(NULL, recording->channels);
        bore_release(NULL, recording);
    }
}

static bool is_finite(bore_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Checks a joint and makes room for it, so that a frame is added whole or not at all.
static bool prepare_joint(bore_recording *recording, size_t joint, const bore_transform *transform, bore_error *error) {
    if (!is_finite(transform->translation) || !is_finite(transform->scale) || !bore_is_rotation(transform->rotation)) {
        return bore_fail(error, BORE_INVALID, "joint %zu in frame %zu must be finite, with a rotation of length 1",
                         joint, recording->frame_count);
    }
    for (bore_channel channel = 0; channel <= BORE_CHANNEL_SCALE; channel++) {
        bore_bytes *bytes = stored(recording, joint, channel);
        if (!bore_recording_stays_at(recording, joint, channel, transform) &&
            !bore_bytes_reserve(bytes, (recording->frame_count + 1) * value_size(channel) - bytes->size, error)) {
            return false;
        }
    }
    return true;
}

static void add_value(bore_recording *recording, size_t joint, bore_channel channel, const bore_transform *transform) {
    if (bore_recording_stays_at(recording, joint, channel, transform)) {
        return;
    }
    bore_bytes *bytes = stored(recording, joint, channel);
    size_t size = value_size(channel);
    while (bytes->size < recording->frame_count * size) {
        bore_bytes_add(bytes, bytes->data, size, NULL); // The frames that it held still for. The room is there.
    }
    const float *last = bytes->size > 0 ? (const void *)(bytes->data + bytes->size - size) : NULL;
    value next = value_of(transform, channel, last);
    bore_bytes_add(bytes, next.numbers, size, NULL);
}

bool bore_recording_add(bore_recording *recording, const bore_transform *pose, bore_error *error) {
    if (recording->frame_count == max_frames) {
        return bore_fail(error, BORE_TOO_LARGE,
                         "the recording is past the limit of 1,000,000 frames; shorten it or lower the frame rate");
    }
    for (size_t joint = 0; joint < recording->joint_count; joint++) {
        if (!prepare_joint(recording, joint, &pose[joint], error)) {
            return false;
        }
    }
    for (size_t joint = 0; joint < recording->joint_count; joint++) {
        for (bore_channel channel = 0; channel <= BORE_CHANNEL_SCALE; channel++) {
            add_value(recording, joint, channel, &pose[joint]);
        }
    }
    recording->frame_count++;
    return true;
}
