// Converts a clip's keys for the character. Each channel of a joint is a fixed linear function of its counterpart's, so
// a track keeps its times and its interpolation wherever the two joints have the same parent.
#include "authoring/figure/figure.h"
#include "authoring/retarget/retarget.h"

#include "base/memory.h"

#include <string.h>

enum {
    CHANNELS = BORE_CHANNEL_SCALE + 1,
};

// From the counterpart's transform in the coordinates of `base` to the joint's own local one.
typedef struct conversion {
    int32_t joint, other, base;
    bore_matrix translation, scale;
    quat before, after;
    bool keeps_length; // Its translation is the character's own throughout.
} conversion;

typedef struct converter {
    const bore_retargeting *work;
    bore_joint_tracks *source_tracks;
    float duration_s;
    int32_t count;
    bore_track *tracks;
    float **blocks; // Each track's times and values.
    bore_error *error;
} converter;

// The hips, and whatever else is outside every bone, go where the clip puts them.
static bool travels(const bore_retarget_side *own, int32_t joint) {
    int32_t anchor = own->joints[joint].anchor;
    return anchor == BORE_NO_JOINT || own->joints[anchor].is_holder || is_named_part(own, joint, WORD_HIPS);
}

static bore_matrix translation_map(const bore_retargeting *work, const conversion *map, float scale) {
    const bore_survey *own = &work->own.survey;
    int32_t anchor = work->own.joints[map->joint].anchor, parent = own->joints[map->joint].parent;
    bore_transform placed = {work->shift, work->turn, {scale, scale, scale}};
    bore_matrix from_base = matrix_identity();
    if (anchor != BORE_NO_JOINT) {
        from_base = work->source.survey.rest[map->base];
        from_base.origin = vec3_zero();
        placed.translation = rest_position(own, anchor);
        placed.rotation = quat_change(quat_mul(rotation_in(&from_base), work->own.joints[anchor].axes),
                                      rotation_in(&own->rest[anchor]));
    }
    bore_matrix to_model = matrix_from_transform(&placed);
    bore_matrix to_parent = parent == BORE_NO_JOINT ? matrix_identity() : matrix_inverse(&own->rest[parent]);
    to_model = matrix_mul(&to_model, &from_base);
    return matrix_mul(&to_parent, &to_model);
}

// Each of the joint's axes grows from its rest as the counterpart's axis that lies along it does.
static bore_matrix scale_map(vec3 own_rest, vec3 source_rest, quat axes) {
    bore_matrix map = {0};
    vec3 *columns[] = {&map.x, &map.y, &map.z};
    const float rests[] = {source_rest.x, source_rest.y, source_rest.z};
    for (int i = 0; i < 3; i++) {
        vec3 own_axis = {(float)(i == 0), (float)(i == 1), (float)(i == 2)};
        vec3 nearest = bore_nearest_cardinal(quat_rotate(axes, own_axis));
        int column = (nearest.y != 0) + 2 * (nearest.z != 0);
        float factor = rests[column] * rests[column] > TINY_SQUARED ? 1 / rests[column] : 1;
        *columns[column] = vec3_along(*columns[column], vec3_mul(own_axis, own_rest), factor);
    }
    return map;
}

static conversion plan_conversion(const bore_retargeting *work, int32_t joint) {
    const bore_words body = WORDS_BUILD | WORD_HEAD | WORD_FINGER | WORD_CLAVICLE | WORD_SHOULDER | WORD_UPPER_ARM;
    const bore_survey *own = &work->own.survey, *source = &work->source.survey;
    const bore_joint_pairing *pairing = &work->own.joints[joint];
    const bore_joint_pairing *anchor = pairing->anchor == BORE_NO_JOINT ? NULL : &work->own.joints[pairing->anchor];
    conversion map = {.joint = joint, .other = pairing->other, .base = anchor ? anchor->other : BORE_NO_JOINT};
    bore_transform resting = bore_relative_transform(source, source->pose, NULL, map.other, map.base, 0);
    bore_transform between =
        bore_relative_transform(own, own->pose, NULL, own->joints[joint].parent, pairing->anchor, 0);
    map.before = quat_mul(quat_inverse(between.rotation), anchor ? quat_inverse(anchor->axes) : work->turn);
    map.after = pairing->axes;
    map.scale = scale_map(own->pose[joint].scale, resting.scale, pairing->axes);
    bool is_free = travels(&work->own, joint);
    map.translation = translation_map(work, &map, is_free ? work->travel_scale : work->bone_scale);
    if (!is_free && !work->builds_alike) { // A prop moves from the character's own place for it, and a bone not at all.
        map.translation.origin =
            vec3_sub(own->pose[joint].translation, matrix_vector(&map.translation, resting.translation));
        map.keeps_length = is_named_part(&work->own, joint, body);
    }
    return map;
}

static void convert_value(const conversion *map, bore_channel channel, bool is_tangent, float *value) {
    vec3 vector = {value[0], value[1], value[2]};
    if (channel == BORE_CHANNEL_ROTATION) {
        quat turned = quat_mul(quat_mul(map->before, quat_from_parts(vector, value[3])), map->after);
        turned = is_tangent ? turned : quat_made_unit(turned);
        memcpy(value, &turned, sizeof turned);
        return;
    }
    const bore_matrix *matrix = channel == BORE_CHANNEL_SCALE ? &map->scale : &map->translation;
    vector = is_tangent ? matrix_vector(matrix, vector) : matrix_point(matrix, vector);
    memcpy(value, &vector, sizeof vector);
}

static void copy_channel(const bore_transform *transform, bore_channel channel, float *value) {
    memcpy(value, bore_channel_of(transform, channel), bore_channel_width(channel) * sizeof *value);
}

// Adds a track like `shape`, with its times, and returns the room for its values.
static float *add_track(converter *out, const conversion *map, bore_track shape) {
    size_t key_count = (size_t)shape.key_count;
    size_t floats_per_key = 1 + bore_channel_width(shape.channel) * bore_values_per_key(shape.interpolation);
    float *block = bore_allocate(&out->work->def->allocator, key_count, floats_per_key * sizeof *block, out->error);
    if (!block) {
        return NULL;
    }
    shape.joint = map->joint;
    shape.times_s = memcpy(block, shape.times_s, key_count * sizeof *block);
    shape.values = block + key_count;
    out->blocks[out->count] = block;
    out->tracks[out->count++] = shape;
    return block + key_count;
}

static bool add_converted(converter *out, const conversion *map, const bore_track *track) {
    size_t width = bore_channel_width(track->channel), per_key = bore_values_per_key(track->interpolation);
    float *values = add_track(out, map, *track);
    for (size_t i = 0; values && i < (size_t)track->key_count * per_key; i++) {
        memcpy(&values[i * width], &track->values[i * width], width * sizeof *values);
        convert_value(map, track->channel, per_key > 1 && i % per_key != 1, &values[i * width]);
    }
    return values != NULL;
}

// A channel with no keys is as the source's rest pose has it, which needn't be as the character's does.
static bool add_resting(converter *out, const conversion *map, bore_channel channel) {
    const bore_survey *source = &out->work->source.survey;
    bore_transform resting =
        bore_relative_transform(source, bore_skeleton_rest_pose(source->skeleton), NULL, map->other, map->base, 0);
    float values[8], converted[4] = {0};
    copy_channel(&resting, channel, values);
    copy_channel(&resting, channel, values + bore_channel_width(channel));
    copy_channel(&resting, channel, converted);
    convert_value(map, channel, false, converted);
    const float ends_s[] = {0, out->duration_s};
    bore_track held = {map->other, channel, BORE_INTERPOLATE_LINEAR, out->duration_s > 0 ? 2 : 1, ends_s, values};
    return bore_is_at_rest(channel, converted, &bore_skeleton_rest_pose(out->work->def->character)[map->joint]) ||
           add_converted(out, map, &held);
}

static bool is_wanted(const conversion *map, bore_channel channel) {
    return channel != BORE_CHANNEL_TRANSLATION || !map->keeps_length;
}

// Sampling gives every channel. One that the file doesn't key, and that stays at rest, is taken out again, since it
// would pin the joint where the clip is played over another.
static void drop_idle_tracks(converter *out, const conversion *map, int32_t first) {
    const bore_transform *rest = &bore_skeleton_rest_pose(out->work->def->character)[map->joint];
    int32_t kept = first;
    for (int32_t i = first; i < out->count; i++) {
        const bore_track *track = &out->tracks[i];
        bool is_needed = out->source_tracks[map->other][track->channel] != NULL;
        for (size_t key = 0; !is_needed && key < (size_t)track->key_count; key++) {
            is_needed =
                !bore_is_at_rest(track->channel, &track->values[key * bore_channel_width(track->channel)], rest);
        }
        if (is_needed) {
            out->blocks[kept] = out->blocks[i];
            out->tracks[kept++] = *track;
        } else {
            bore_release(&out->work->def->allocator, out->blocks[i]);
        }
    }
    out->count = kept;
}

// For a joint whose counterpart hangs from other joints than it does. What those do becomes part of its own motion.
static bool add_sampled(converter *out, const conversion *map, int32_t key_count) {
    const bore_survey *source = &out->work->source.survey;
    const bore_allocator *allocator = &out->work->def->allocator;
    float *times_s = bore_allocate(allocator, (size_t)key_count, sizeof *times_s, out->error);
    float *values[CHANNELS] = {0};
    const int32_t first = out->count;
    bool sound = times_s && bore_relative_times(source, out->source_tracks, map->other, map->base, times_s) > 0;
    for (bore_channel channel = 0; sound && channel <= BORE_CHANNEL_SCALE; channel++) {
        if (is_wanted(map, channel)) {
            values[channel] =
                add_track(out, map, (bore_track){.channel = channel, .key_count = key_count, .times_s = times_s});
            sound = values[channel] != NULL;
        }
    }
    quat last = quat_identity();
    for (int32_t key = 0; sound && key < key_count; key++) {
        bore_transform now = bore_relative_transform(source, bore_skeleton_rest_pose(source->skeleton),
                                                     out->source_tracks, map->other, map->base, times_s[key]);
        last = now.rotation = quat_beside(now.rotation, last); // So that any player goes the short way.
        for (bore_channel channel = 0; channel <= BORE_CHANNEL_SCALE; channel++) {
            if (values[channel]) {
                float *value = &values[channel][(size_t)key * bore_channel_width(channel)];
                copy_channel(&now, channel, value);
                convert_value(map, channel, false, value);
            }
        }
    }
    if (sound) {
        drop_idle_tracks(out, map, first);
    }
    bore_release(allocator, times_s);
    return sound;
}

static bool add_joint(converter *out, int32_t joint) {
    const bore_survey *source = &out->work->source.survey;
    conversion map = plan_conversion(out->work, joint);
    bool has_same_parent = source->joints[map.other].parent == map.base;
    int32_t sample_count =
        has_same_parent ? 0 : bore_relative_times(source, out->source_tracks, map.other, map.base, NULL);
    if (sample_count > 0) {
        return add_sampled(out, &map, sample_count);
    }
    bool sound = true;
    for (bore_channel channel = 0; sound && channel <= BORE_CHANNEL_SCALE; channel++) {
        const bore_track *track = has_same_parent ? out->source_tracks[map.other][channel] : NULL;
        sound =
            !is_wanted(&map, channel) || (track ? add_converted(out, &map, track) : add_resting(out, &map, channel));
    }
    return sound;
}

bore_clip *bore_retarget_convert(const bore_retargeting *work, const bore_clip *clip, bore_clip_def named,
                                 bore_error *error) {
    const bore_allocator *allocator = &work->def->allocator;
    size_t most_tracks = CHANNELS * (size_t)work->own.survey.joint_count;
    converter out = {.work = work, .duration_s = (float)bore_clip_duration_s(clip), .error = error};
    out.source_tracks = (bore_joint_tracks *)bore_allocate(allocator, (size_t)work->source.survey.joint_count,
                                                           sizeof *out.source_tracks, error);
    out.tracks = bore_allocate(allocator, most_tracks, sizeof *out.tracks, error);
    out.blocks = (float **)bore_allocate(allocator, most_tracks, sizeof *out.blocks, error);
    bool sound = out.source_tracks && out.tracks && out.blocks;
    for (int32_t i = 0; sound && i < bore_clip_track_count(clip); i++) {
        const bore_track *track = bore_clip_track(clip, i);
        out.source_tracks[track->joint][track->channel] = track;
    }
    for (int32_t joint = 0; sound && joint < work->own.survey.joint_count; joint++) {
        sound = work->own.joints[joint].other == BORE_NO_JOINT || add_joint(&out, joint);
    }
    named.joint_count = work->own.survey.joint_count;
    named.track_count = out.count;
    named.tracks = out.tracks;
    named.duration_s = bore_clip_duration_s(clip);
    named.allocator = *allocator;
    bore_clip *converted = sound ? bore_clip_create(&named, error) : NULL;
    for (int32_t i = 0; i < out.count; i++) {
        bore_release(allocator, out.blocks[i]);
    }
    bore_release(allocator, (void *)out.blocks);
    bore_release(allocator, out.tracks);
    bore_release(allocator, (void *)out.source_tracks);
    return converted;
}
