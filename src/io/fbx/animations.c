// Makes linear glTF channels of a take: each node's from the keys of its whole chain, and each mesh's morph weights.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/fbx/scene.h"
#include "io/model.h"
#include "math/matrix.h"

// A node that turns about a pivot moves on an arc, which needs keys between the file's own.
static const double arc_keys_per_second = 30;

typedef struct take {
    bore_fbx *fbx;
    const struct aiAnimation *source;
    json_t *object;
    json_t *tracks;     // The index among the source's channels for each name.
    bore_bytes times_s; // Of float: those of the node at hand.
} take;

static float seconds_of(const take *self, double ticks) {
    return (float)(ticks / self->source->mTicksPerSecond);
}

static bool add_time(take *self, float time_s, bore_error *error) {
    if (!isfinite(time_s)) {
        return bore_fail(error, BORE_DAMAGED, "the time of a key isn't finite");
    }
    time_s = time_s > 0 ? time_s : 0;
    return bore_bytes_add(&self->times_s, &time_s, sizeof time_s, error);
}

// Every channel spans the whole take.
static bool start_times(take *self, bore_error *error) {
    self->times_s.size = 0;
    return add_time(self, 0, error) && add_time(self, seconds_of(self, self->source->mDuration), error);
}

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Sorts the times, drops repeats and returns how many are left.
static size_t settle_times(take *self) {
    float *times_s = (void *)self->times_s.data;
    size_t count = self->times_s.size / sizeof *times_s;
    qsort(times_s, count, sizeof *times_s, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        times_s[kept] = times_s[i];
        kept += times_s[i] > times_s[kept - 1];
    }
    return kept;
}

// A channel that never changes keeps only its ends.
static bool add_channel(take *self, size_t node, const char *path, const char *type, const float *values, size_t width,
                        size_t count, bore_error *error) {
    const float *times_s = (const void *)self->times_s.data;
    const float ends_s[2] = {times_s[0], times_s[count - 1]};
    bool is_constant = count > 2;
    for (size_t i = width; is_constant && i < count * width; i++) {
        is_constant = values[i] == values[i - width];
    }
    count = is_constant ? 2 : count;
    size_t input = 0;
    size_t output = 0;
    size_t sampler = 0;
    return bore_fbx_add_floats(self->fbx, is_constant ? ends_s : times_s, "SCALAR", count, &input, error) &&
           bore_gltf_add_floats(&self->fbx->gltf, values, type, count * width / bore_accessor_width(type), &output,
                                error) &&
           bore_json_append(self->object, "samplers",
                            json_pack("{sIsI}", "input", (json_int_t)input, "output", (json_int_t)output), &sampler,
                            error) &&
           bore_json_append(self->object, "channels",
                            json_pack("{sIs{sIss}}", "sampler", (json_int_t)sampler, "target", "node", (json_int_t)node,
                                      "path", path),
                            NULL, error);
}

// The keys on either side of a time, and how far it is from the one to the other.
typedef struct bracket {
    size_t before, after;
    float fraction;
} bracket;

// Each of assimp's kinds of key starts with its time.
static float key_time_s(const take *self, const void *keys, size_t key_size, size_t index) {
    double ticks = 0;
    memcpy(&ticks, (const uint8_t *)keys + index * key_size, sizeof ticks);
    return seconds_of(self, ticks);
}

static bracket find_keys(const take *self, const void *keys, size_t key_size, size_t count, float time_s) {
    bracket found = {0, count - 1, 0};
    while (found.after - found.before > 1) {
        size_t middle = (found.before + found.after) / 2;
        *(key_time_s(self, keys, key_size, middle) <= time_s ? &found.before : &found.after) = middle;
    }
    float from_s = key_time_s(self, keys, key_size, found.before);
    float to_s = key_time_s(self, keys, key_size, found.after);
    if (time_s >= to_s) {
        found.before = found.after;
    } else if (time_s > from_s) {
        found.fraction = (time_s - from_s) / (to_s - from_s);
    }
    return found;
}

static vec3 sample_vector(const take *self, const struct aiVectorKey *keys, size_t count, float time_s) {
    bracket at = find_keys(self, keys, sizeof *keys, count, time_s);
    struct aiVector3D from = keys[at.before].mValue;
    struct aiVector3D to = keys[at.after].mValue;
    return vec3_lerp((vec3){from.x, from.y, from.z}, (vec3){to.x, to.y, to.z}, at.fraction);
}

static quat sample_rotation(const take *self, const struct aiQuatKey *keys, size_t count, float time_s) {
    bracket at = find_keys(self, keys, sizeof *keys, count, time_s);
    struct aiQuaternion from = keys[at.before].mValue;
    struct aiQuaternion to = keys[at.after].mValue;
    return quat_slerp(quat_normalize((quat){from.x, from.y, from.z, from.w}),
                      quat_normalize((quat){to.x, to.y, to.z, to.w}), at.fraction);
}

static const struct aiNodeAnim *track_of(const take *self, const struct aiNode *part) {
    const json_t *index = json_object_get(self->tracks, part->mName.data);
    return index ? self->source->mChannels[json_integer_value(index)] : NULL;
}

static bore_transform sample_part(const take *self, const struct aiNode *part, float time_s) {
    const struct aiNodeAnim *track = track_of(self, part);
    bore_transform local = bore_fbx_rest(part);
    if (track && track->mNumPositionKeys > 0) {
        local.translation = sample_vector(self, track->mPositionKeys, track->mNumPositionKeys, time_s);
    }
    if (track && track->mNumRotationKeys > 0) {
        local.rotation = sample_rotation(self, track->mRotationKeys, track->mNumRotationKeys, time_s);
    }
    if (track && track->mNumScalingKeys > 0) {
        local.scale = sample_vector(self, track->mScalingKeys, track->mNumScalingKeys, time_s);
    }
    return local;
}

// assimp keys either the parts of a chain, or, where that has no pivots, the real node with the whole transform. In
// the second case it applies the post-rotation where FBX means its inverse, which the part holds: twice that mends it.
static bore_transform sample_node(const take *self, const bore_fbx_node *node, float time_s) {
    bool is_whole = track_of(self, node->self) != NULL;
    bore_transform local = is_whole ? sample_part(self, node->self, time_s) : transform_identity();
    for (const struct aiNode *part = node->first; part != node->self; part = part->mChildren[0]) {
        if (is_whole && strcmp(bore_fbx_part_of(part->mName.data, NULL), "PostRotation") == 0) {
            quat inverse = bore_fbx_rest(part).rotation;
            local.rotation = quat_normalize(quat_mul(local.rotation, quat_mul(inverse, inverse)));
        } else if (!is_whole && !bore_fbx_is_geometric(part)) {
            local = bore_fbx_join(local, sample_part(self, part, time_s));
        }
    }
    return local;
}

static bool add_key_times(take *self, const void *keys, size_t key_size, size_t count, bore_error *error) {
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        sound = add_time(self, key_time_s(self, keys, key_size, i), error);
    }
    return sound;
}

static bool add_track_times(take *self, const struct aiNodeAnim *track, bore_error *error) {
    return !track ||
           (add_key_times(self, track->mPositionKeys, sizeof(struct aiVectorKey), track->mNumPositionKeys, error) &&
            add_key_times(self, track->mRotationKeys, sizeof(struct aiQuatKey), track->mNumRotationKeys, error) &&
            add_key_times(self, track->mScalingKeys, sizeof(struct aiVectorKey), track->mNumScalingKeys, error));
}

static bool gather_times(take *self, const bore_fbx_node *node, bore_error *error) {
    bool sound = start_times(self, error) && add_track_times(self, track_of(self, node->self), error);
    for (const struct aiNode *part = node->first; sound && part != node->self; part = part->mChildren[0]) {
        sound = add_track_times(self, track_of(self, part), error);
    }
    if (!sound || track_of(self, node->self)) {
        return sound;
    }
    double frames = seconds_of(self, self->source->mDuration) * arc_keys_per_second;
    size_t count = (size_t)fmin(fmax(frames, 0), UINT32_MAX);
    sound = bore_gltf_spend(&self->fbx->gltf, count, sizeof(bore_transform), error);
    for (size_t frame = 1; sound && frame < count; frame++) {
        sound = add_time(self, (float)((double)frame / arc_keys_per_second), error);
    }
    return sound;
}

static bool add_node_channels(take *self, size_t index, bore_error *error) {
    const bore_fbx_node *node = bore_fbx_node_at(self->fbx, index);
    if (!gather_times(self, node, error)) {
        return false;
    }
    size_t count = settle_times(self);
    const float *times_s = (const void *)self->times_s.data;
    vec3 *places = bore_gltf_allocate(&self->fbx->gltf, count, sizeof *places, error);
    quat *rotations = bore_gltf_allocate(&self->fbx->gltf, count, sizeof *rotations, error);
    vec3 *scales = bore_gltf_allocate(&self->fbx->gltf, count, sizeof *scales, error);
    if (!places || !rotations || !scales) {
        return false;
    }
    for (size_t key = 0; key < count; key++) {
        bore_transform local = sample_node(self, node, times_s[key]);
        places[key] = local.translation;
        rotations[key] = key > 0 ? quat_beside(local.rotation, rotations[key - 1]) : local.rotation;
        scales[key] = local.scale;
    }
    const void *values[3] = {places, rotations, scales};
    bool sound = true;
    for (int i = 0; sound && i < 3; i++) {
        const char *type = bore_channel_types[i];
        sound =
            add_channel(self, index, bore_channel_paths[i], type, values[i], bore_accessor_width(type), count, error);
    }
    return sound;
}

static bool add_all_node_channels(take *self, bore_error *error) {
    size_t node_count = bore_gltf_count(&self->fbx->gltf, "nodes");
    bool *is_keyed = bore_gltf_allocate(&self->fbx->gltf, node_count, sizeof *is_keyed, error);
    bool sound = is_keyed != NULL;
    for (unsigned i = 0; sound && i < self->source->mNumChannels; i++) {
        struct aiString name = self->source->mChannels[i]->mNodeName;
        sound = json_object_set_new_nocheck(self->tracks, name.data, json_integer(i)) == 0 || bore_fail_memory(error);
        size_t owner_length = 0;
        bore_fbx_part_of(name.data, &owner_length);
        name.data[owner_length] = 0;
        size_t node = bore_fbx_find_node(self->fbx, name.data, false);
        if (node != BORE_ABSENT) {
            is_keyed[node] = true;
        }
    }
    for (size_t node = 0; sound && node < node_count; node++) {
        sound = !is_keyed[node] || add_node_channels(self, node, error);
    }
    return sound;
}

typedef struct weight_key {
    double ticks;
    double weight;
} weight_key;

// A key of assimp's lists only the targets that have one at its time. `keys` has room for them all.
static size_t keys_of_target(const struct aiMeshMorphAnim *track, size_t target, weight_key *keys) {
    size_t count = 0;
    for (const struct aiMeshMorphKey *key = track->mKeys; key < track->mKeys + track->mNumKeys; key++) {
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
            if (key->mValues[i] == target) {
                keys[count++] = (weight_key){key->mTime, key->mWeights[i]};
                break;
            }
        }
    }
    return count;
}

static size_t target_count_of(const bore_gltf *gltf, size_t node) {
    const json_t *index = json_object_get(bore_gltf_item(gltf, "nodes", node), "mesh");
    const json_t *mesh = index ? bore_gltf_item(gltf, "meshes", (size_t)json_integer_value(index)) : NULL;
    return json_array_size(json_object_get(json_array_get(json_object_get(mesh, "primitives"), 0), "targets"));
}

// The track is named for its node and the place of the geometry in it, as "Face*0".
static bool add_weights_channel(take *self, const struct aiMeshMorphAnim *track, bore_error *error) {
    bore_gltf *gltf = &self->fbx->gltf;
    struct aiString name = track->mName;
    char *place = strrchr(name.data, '*');
    if (place && strcmp(place, "*0") == 0) {
        *place = 0;
    }
    size_t node = bore_fbx_find_node(self->fbx, name.data, true);
    size_t width = target_count_of(gltf, node);
    if (width == 0) {
        return true;
    }
    if (!start_times(self, error) || !add_key_times(self, track->mKeys, sizeof *track->mKeys, track->mNumKeys, error)) {
        return false;
    }
    size_t count = settle_times(self);
    const float *times_s = (const void *)self->times_s.data;
    float *weights = bore_gltf_allocate(gltf, count, width * sizeof *weights, error);
    weight_key *keys = bore_gltf_allocate(gltf, track->mNumKeys, sizeof *keys, error);
    for (size_t target = 0; weights && keys && target < width; target++) {
        size_t key_count = keys_of_target(track, target, keys);
        for (size_t i = 0; key_count > 0 && i < count; i++) {
            bracket at = find_keys(self, keys, sizeof *keys, key_count, times_s[i]);
            double from = keys[at.before].weight;
            weights[i * width + target] = (float)(from + (keys[at.after].weight - from) * at.fraction);
        }
    }
    return weights && keys && add_channel(self, node, "weights", "SCALAR", weights, width, count, error);
}

bool bore_fbx_add_animation(bore_fbx *fbx, const struct aiAnimation *animation, bore_error *error) {
    take self = {fbx, animation, json_pack("{so}", "name", bore_fbx_text(animation->mName.data)), json_object(), {0}};
    bool sound = ((self.object && self.tracks) || bore_fail_memory(error)) && add_all_node_channels(&self, error);
    for (unsigned i = 0; sound && i < animation->mNumMorphMeshChannels; i++) {
        sound = add_weights_channel(&self, animation->mMorphMeshChannels[i], error);
    }
    if (sound && json_object_get(self.object, "channels")) {
        sound = bore_json_append(fbx->gltf.root, "animations", json_incref(self.object), NULL, error);
    }
    json_decref(self.object);
    json_decref(self.tracks);
    bore_bytes_free(&self.times_s);
    return sound;
}
