// Keys at a steady rate for the joints that move, and one key for all else.
#include "keys.h"

#include <stdlib.h>

enum {
    KEYS_PER_SECOND = 30
};

// A clip, sampled: the hips' translation, and the rotation of every joint.
typedef struct clip_keys {
    word_buffer times_s, hips, rotations[JOINT_COUNT];
    quat latest[JOINT_COUNT];
    bool moves[JOINT_COUNT];
} clip_keys;

static bool is_same(quat a, quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void sample_clip(const figure_clip *clip, int frames, clip_keys *keys) {
    for (int frame = 0; frame <= frames; frame++) {
        figure_pose pose;
        clip->pose_at(&pose, clip->subject, (float)frame / (float)frames);
        float time_s = (float)frame / KEYS_PER_SECOND;
        bore_words_append(&keys->times_s, &time_s, sizeof time_s);
        bore_words_append(&keys->hips, &pose.joints[HIPS].position, sizeof(vec3));
        for (int joint = HIPS; joint < JOINT_COUNT; joint++) {
            quat rotation =
                quat_beside(pose.joints[joint].rotation, frame == 0 ? quat_identity() : keys->latest[joint]);
            keys->moves[joint] |= frame > 0 && !is_same(rotation, keys->latest[joint]);
            keys->latest[joint] = rotation;
            bore_words_append(&keys->rotations[joint], &rotation, sizeof rotation);
        }
    }
}

// Moves the keys into the file, and returns their accessor's index.
static int add_keys(glb_writer *file, word_buffer *keys, size_t key_size, const char *type) {
    file->failed |= keys->failed;
    int accessor = bore_figure_glb_floats(file, keys->words, keys->size / key_size, key_size, type);
    free(keys->words);
    return accessor;
}

static void bound_times(glb_writer *file, int accessor, float last_s) {
    bore_figure_glb_bounds(file, accessor, json_pack("[i]", 0), json_pack("[f]", (double)last_s));
}

static json_t *linear_sampler(int times, int values) {
    return json_pack("{sisi}", "input", times, "output", values);
}

static void add_channel(glb_writer *file, json_t *animation, int node, const char *path, json_t *sampler) {
    int index = bore_figure_glb_push(file, animation, "samplers", sampler);
    bore_figure_glb_push(file, animation, "channels",
                         json_pack("{sis{siss}}", "sampler", index, "target", "node", node, "path", path));
}

static json_t *rotation_sampler(clip_writer *writer, clip_keys *keys, int joint, int times) {
    if (keys->moves[joint]) {
        return linear_sampler(times, add_keys(writer->file, &keys->rotations[joint], sizeof(quat), "VEC4"));
    }
    free(keys->rotations[joint].words);
    struct still_joint *still = &writer->stills[joint];
    if (!is_same(still->rotation, keys->latest[joint])) {
        still->rotation = keys->latest[joint];
        still->accessor = bore_figure_glb_floats(writer->file, &still->rotation, 1, sizeof(quat), "VEC4");
    }
    return linear_sampler(writer->start_time, still->accessor);
}

clip_writer bore_figure_begin_clips(glb_writer *file, const int *gun_nodes) {
    clip_writer writer = {.file = file, .gun_nodes = gun_nodes};
    writer.start_time = bore_figure_glb_floats(file, &(float){0}, 1, sizeof(float), "SCALAR");
    bound_times(file, writer.start_time, 0);
    if (gun_nodes) {
        writer.shown = bore_figure_glb_floats(file, &(vec3){1, 1, 1}, 1, sizeof(vec3), "VEC3");
        writer.hidden = bore_figure_glb_floats(file, &(vec3){0, 0, 0}, 1, sizeof(vec3), "VEC3");
    }
    return writer;
}

void bore_figure_write_clip(clip_writer *writer, const figure_clip *clip) {
    glb_writer *file = writer->file;
    int frames = (int)lane_round(clip->duration_s * KEYS_PER_SECOND);
    clip_keys keys = {0};
    sample_clip(clip, frames, &keys);

    json_t *animation = json_pack("{ss}", "name", clip->name);
    int times = add_keys(file, &keys.times_s, sizeof(float), "SCALAR");
    bound_times(file, times, (float)frames / KEYS_PER_SECOND);
    add_channel(file, animation, HIPS, "translation",
                linear_sampler(times, add_keys(file, &keys.hips, sizeof(vec3), "VEC3")));
    for (int joint = HIPS; joint < JOINT_COUNT; joint++) {
        add_channel(file, animation, joint, "rotation", rotation_sampler(writer, &keys, joint, times));
    }
    for (int gun = 0; writer->gun_nodes && gun < GUN_COUNT; gun++) {
        int scale = gun == clip->gun ? writer->shown : writer->hidden;
        add_channel(file, animation, writer->gun_nodes[gun], "scale",
                    json_pack("{sisiss}", "input", writer->start_time, "output", scale, "interpolation", "STEP"));
    }
    bore_figure_glb_push(file, file->root, "animations", animation);
}
