// Makes linear glTF channels of a take: each node's transform, and each mesh's morph weights.
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/fbx/helper/sampler.h"
#include "io/fbx/helper/scene.h"
#include "io/model/model.h"
#include "math/matrix.h"

// How far the keys may stray from the curves, at each node.
static const double place_tolerance_m = 1e-5;
static const float turn_tolerance = 1e-4F;  // In radians: 0.006°.
static const float scale_tolerance = 5e-5F; // As a fraction.
static const float weight_tolerance = 1e-4F;

// One node, in one take.
typedef struct subject {
    bore_fbx *fbx;
    const bore_fbx_take *take;
    json_t *animation;
    size_t index;
    const bore_fbx_node *node;
} subject;

static bore_transform transform_in(const float *floats) {
    bore_transform transform;
    memcpy(&transform, floats, sizeof transform);
    return transform;
}

static void evaluate_transform(const void *of, double ticks, float *value) {
    const subject *self = of;
    bore_transform local = bore_fbx_local(self->fbx, self->node, self->take, ticks);
    memcpy(value, &local, sizeof local);
}

// No blend can be nearer than its ends' rounding.
static bool is_near_blend(float from, float to, float fraction, float value, double tolerance) {
    double rounding = 4 * FLT_EPSILON * fmaxf(fabsf(from), fabsf(to));
    return !(fabs(from + ((double)to - from) * fraction - value) > tolerance + rounding);
}

static bool is_transform_between(const void *of, const float *from, const float *to, float fraction,
                                 const float *value) {
    const float smallest_scale = 1e-6F; // Below this, nothing of the node can be seen.
    const subject *self = of;
    bore_transform a = transform_in(from), b = transform_in(to), actual = transform_in(value);
    float tolerance = (float)(place_tolerance_m / self->node->metres_per_unit);
    const size_t scale_at = offsetof(bore_transform, scale) / sizeof(float);
    for (size_t i = 0, k = scale_at; i < 3; i++, k++) {
        if (!is_near_blend(from[i], to[i], fraction, value[i], tolerance) ||
            !is_near_blend(from[k], to[k], fraction, value[k],
                           scale_tolerance * fmaxf(fabsf(value[k]), smallest_scale))) {
            return false;
        }
    }
    quat miss = quat_mul(quat_inverse(quat_slerp(a.rotation, b.rotation, fraction)), actual.rotation);
    return !(2 * vec3_length(quat_vector(miss)) > turn_tolerance);
}

// Where baked angles wrap, or flip through gimbal lock, from one frame to the next, the node didn't spin round between.
// Then the angles jump, though the two rotations are near each other. Where those are far apart too, it is a fast spin.
static bool flips_in_a_frame(const void *of, double from_ticks, double to_ticks) {
    const double longest_frame_s = 1.0 / 20, least_flip_deg = 90;
    const subject *self = of;
    if (!self->node->model || to_ticks - from_ticks > longest_frame_s * self->take->ticks_per_second) {
        return false;
    }
    bore_fbx_values from = bore_fbx_node_values(self->node, self->take, from_ticks);
    bore_fbx_values to = bore_fbx_node_values(self->node, self->take, to_ticks);
    bool flips = false;
    for (int i = 0; i < 3; i++) {
        flips = flips || fabs(to.of[BORE_FBX_ROTATION][i] - from.of[BORE_FBX_ROTATION][i]) > least_flip_deg;
    }
    quat before = bore_fbx_local(self->fbx, self->node, self->take, from_ticks).rotation;
    quat after = bore_fbx_local(self->fbx, self->node, self->take, to_ticks).rotation;
    const float sine_of_half_a_right_angle = 0.7071F;
    return flips && vec3_length(quat_vector(quat_mul(quat_inverse(before), after))) < sine_of_half_a_right_angle;
}

static void evaluate_weights(const void *of, double ticks, float *value) {
    const subject *self = of;
    bore_fbx_morph_weights(&self->node->morphs, self->take, ticks, value);
}

static bool are_weights_between(const void *of, const float *from, const float *to, float fraction,
                                const float *value) {
    const subject *self = of;
    bool near = true;
    for (size_t i = 0; near && i < self->node->morphs.target_count; i++) {
        near = is_near_blend(from[i], to[i], fraction, value[i], weight_tolerance);
    }
    return near;
}

// The floats of each sample that make one channel.
typedef struct column {
    const char *path, *type;
    size_t offset, width, stride;
} column;

static bool are_equal(const float *a, const float *b, size_t width) {
    bool equal = true;
    for (size_t i = 0; equal && i < width; i++) {
        equal = a[i] == b[i];
    }
    return equal;
}

// A stretch in which the channel doesn't change keeps only its ends.
static bool pick_keys(const bore_fbx_samples *samples, column part, bore_fbx_samples *keys, bore_error *error) {
    const float *times_s = (const void *)samples->times_s.data;
    size_t count = samples->times_s.size / sizeof *times_s;
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        const float *value = (const float *)(const void *)samples->values.data + i * part.stride + part.offset;
        if (i == 0 || i == count - 1 || !are_equal(value, value - part.stride, part.width) ||
            !are_equal(value, value + part.stride, part.width)) {
            sound = bore_bytes_add(&keys->times_s, &times_s[i], sizeof *times_s, error) &&
                    bore_bytes_add(&keys->values, value, part.width * sizeof *value, error);
        }
    }
    return sound;
}

static void free_samples(bore_fbx_samples *samples) {
    bore_bytes_free(&samples->times_s);
    bore_bytes_free(&samples->values);
}

// The keys are made here, so unlike the file's own bytes they add nothing to the document's allowance.
static bool add_channel(const subject *self, const bore_fbx_samples *samples, column part, bore_error *error) {
    bore_gltf *gltf = &self->fbx->gltf;
    const size_t held_size = gltf->held_size;
    bore_fbx_samples keys = {0};
    size_t input = 0, output = 0, sampler = 0;
    bool sound =
        pick_keys(samples, part, &keys, error) &&
        bore_fbx_add_floats(self->fbx, (const void *)keys.times_s.data, "SCALAR", keys.times_s.size / sizeof(float),
                            &input, error) &&
        bore_gltf_add_floats(gltf, (const void *)keys.values.data, part.type,
                             keys.values.size / sizeof(float) / bore_accessor_width(part.type), &output, error) &&
        bore_json_append(self->animation, "samplers",
                         json_pack("{sIsI}", "input", (json_int_t)input, "output", (json_int_t)output), &sampler,
                         error) &&
        bore_json_append(self->animation, "channels",
                         json_pack("{sIs{sIss}}", "sampler", (json_int_t)sampler, "target", "node",
                                   (json_int_t)self->index, "path", part.path),
                         NULL, error);
    gltf->held_size = held_size;
    free_samples(&keys);
    return sound;
}

// Gives each rotation the sign nearer to the one before. Returns whether the node ever leaves its rest pose.
static bool settle_transforms(const subject *self, bore_fbx_samples *samples) {
    bore_transform rest = bore_fbx_local(self->fbx, self->node, &(bore_fbx_take){0}, 0);
    bore_transform *locals = (void *)samples->values.data;
    bool moves = false;
    for (size_t i = 0; i < samples->values.size / sizeof *locals; i++) {
        locals[i].rotation = quat_beside(locals[i].rotation, i > 0 ? locals[i - 1].rotation : rest.rotation);
        moves = moves || !are_equal((const float *)&locals[i], (const float *)&rest, sizeof rest / sizeof(float));
    }
    return moves;
}

static bool add_transform_channels(const subject *self, bore_error *error) {
    const bore_fbx *fbx = self->fbx;
    const bore_fbx_object *model = self->node->model;
    bore_bytes corners = {0};
    bool is_driven = model && bore_fbx_is_driven(self->take, model, BORE_FBX_ANY_CHANNEL);
    bool sound = !is_driven || bore_fbx_key_times(self->take, model, BORE_FBX_ANY_CHANNEL, &corners, error);
    for (size_t i = bore_fbx_first_scaler(fbx, self->node); sound && i != BORE_ABSENT;
         i = bore_fbx_node_at(fbx, i)->stretcher) {
        const bore_fbx_object *scaler = bore_fbx_node_at(fbx, i)->model;
        is_driven = is_driven || bore_fbx_is_driven(self->take, scaler, BORE_FBX_SCALING);
        sound = bore_fbx_key_times(self->take, scaler, BORE_FBX_SCALING, &corners, error);
    }
    const size_t stride = sizeof(bore_transform) / sizeof(float);
    const bore_fbx_motion motion = {self, stride, evaluate_transform, is_transform_between, flips_in_a_frame};
    bore_fbx_samples samples = {0};
    sound = sound && (!is_driven || bore_fbx_sample(&self->fbx->gltf, self->take, &motion, &corners, &samples, error));
    if (sound && is_driven &&
        (settle_transforms(self, &samples) || (model && bore_fbx_is_keyed(self->take, model, BORE_FBX_ANY_CHANNEL)))) {
        for (size_t i = 0, offset = 0; sound && i < 3; i++) {
            size_t width = bore_accessor_width(bore_channel_types[i]);
            sound = add_channel(self, &samples,
                                (column){bore_channel_paths[i], bore_channel_types[i], offset, width, stride}, error);
            offset += width;
        }
    }
    free_samples(&samples);
    bore_bytes_free(&corners);
    return sound;
}

static size_t target_count_of(const bore_gltf *gltf, const json_t *mesh_index) {
    const json_t *mesh = bore_gltf_item(gltf, "meshes", (size_t)json_integer_value(mesh_index));
    return json_array_size(json_object_get(json_array_get(json_object_get(mesh, "primitives"), 0), "targets"));
}

static bool add_weights_channel(const subject *self, bore_error *error) {
    const bore_fbx_morphs *morphs = &self->node->morphs;
    const json_t *mesh = json_object_get(bore_gltf_item(&self->fbx->gltf, "nodes", self->index), "mesh");
    size_t width = morphs->target_count;
    bore_bytes corners = {0};
    bore_fbx_samples samples = {0};
    bool is_driven = false, sound = true;
    for (size_t i = 0; sound && mesh && width > 0 && i < morphs->count; i++) {
        const bore_fbx_object *channel = morphs->items[i].channel;
        is_driven = is_driven || bore_fbx_is_driven(self->take, channel, BORE_FBX_DEFORM_PERCENT);
        sound = bore_fbx_key_times(self->take, channel, BORE_FBX_DEFORM_PERCENT, &corners, error);
    }
    if (sound && is_driven) {
        const bore_fbx_motion motion = {self, width, evaluate_weights, are_weights_between, NULL};
        sound =
            (width == target_count_of(&self->fbx->gltf, mesh) ||
             bore_fail(error, BORE_DAMAGED, "some morph targets of \"%s\" can't be read", self->node->model->name)) &&
            bore_fbx_sample(&self->fbx->gltf, self->take, &motion, &corners, &samples, error) &&
            add_channel(self, &samples, (column){"weights", "SCALAR", 0, width, width}, error);
    }
    free_samples(&samples);
    bore_bytes_free(&corners);
    return sound;
}

// Leaves no list empty, which glTF forbids.
static void shorten(bore_gltf *gltf, const char *list, size_t count) {
    while (bore_gltf_count(gltf, list) > count) {
        json_array_remove(json_object_get(gltf->root, list), bore_gltf_count(gltf, list) - 1);
    }
    if (count == 0) {
        json_object_del(gltf->root, list);
    }
}

bool bore_fbx_add_animation(bore_fbx *fbx, const bore_fbx_take *take, bore_error *error) {
    bore_gltf *gltf = &fbx->gltf;
    const size_t accessor_count = bore_gltf_count(gltf, "accessors"), view_count = bore_gltf_count(gltf, "bufferViews");
    subject self = {fbx, take, json_pack("{so}", "name", bore_fbx_text(take->stack->name)), 0, NULL};
    bool sound = self.animation || bore_fail_memory(error);
    for (self.index = 1; sound && self.index < bore_fbx_node_count(fbx); self.index++) {
        self.node = bore_fbx_node_at(fbx, self.index);
        sound = add_transform_channels(&self, error) && add_weights_channel(&self, error);
    }
    if (sound && json_object_get(self.animation, "channels")) {
        sound = bore_json_append(gltf->root, "animations", json_incref(self.animation), NULL, error);
    }
    if (!sound) {
        shorten(gltf, "accessors", accessor_count);
        shorten(gltf, "bufferViews", view_count);
    }
    json_decref(self.animation);
    return sound;
}
