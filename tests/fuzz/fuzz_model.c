// Reads the input as a model. What loads trades clips with another, and is sampled, set up and aimed, read as a gun,
// and written out again.
#include "boresight/holding.h"
#include "boresight/io.h"
#include "fuzz/fuzz.h"
#include "fuzz/rifleman.h"
#include "io/model/model.h"

static uint8_t *add_chunk(uint8_t *end, const char type[4], const uint8_t *bytes, size_t size) {
    memcpy(end, &(uint32_t){(uint32_t)size}, 4);
    memcpy(end + 4, type, 4);
    memcpy(end + 8, bytes, size);
    return end + 8 + size;
}

static bore_model *read_parts(const uint8_t *text, size_t text_size, const uint8_t *binary, size_t binary_size,
                              bore_error *error) {
    const uint32_t header[] = {0x46546C67, 2, (uint32_t)(28 + text_size + binary_size)};
    uint8_t *glb = malloc(header[2]);
    REQUIRE(glb != NULL);
    memcpy(glb, header, sizeof header);
    add_chunk(add_chunk(glb + sizeof header, "JSON", text, text_size), "BIN", binary, binary_size);
    bore_model *model = bore_model_read(glb, header[2], "fuzz.glb", NULL, error);
    free(glb);
    return model;
}

static bore_model *read_input(const uint8_t *data, size_t size, bore_error *error) {
    const size_t mark_size = strlen(BINARY_MARK);
    for (size_t at = 0; at + mark_size <= size; at++) {
        if (data[at] == BINARY_MARK[0] && same_bytes(data + at, BINARY_MARK, mark_size)) {
            return read_parts(data, at, data + at + mark_size, size - at - mark_size, error);
        }
    }
    return bore_model_read(data, size, "fuzz.glb", NULL, error);
}

static void aim_with(const bore_preset *preset, const bore_skeleton *skeleton, bore_transform *pose) {
    bore_aim_def def = bore_default_aim_def();
    def.rig = preset->rig;
    def.mount = preset->mount;
    bore_error error = {0};
    bore_aim *aim = bore_aim_create(skeleton, &def, &error);
    if (succeeded(aim != NULL, &error)) {
        bore_aim_input input = bore_default_aim_input();
        input.target = (bore_vec3){1, 2, 5};
        bore_aim_update(aim, NULL, &input, 0, pose);
    }
    bore_aim_destroy(aim);
}

static void set_up(const bore_model *model, bore_transform *pose) {
    static const bore_gun_model rifle = {.style = BORE_STYLE_LONG_GUN,
                                         .length = 0.8F,
                                         .muzzle = {{0, 0.1F, 0.55F}, {0, 0, 1}, {0, 1, 0}},
                                         .front_sight = {0, 0.15F, 0.5F},
                                         .rear_sight = {0, 0.15F, 0.1F},
                                         .stock = {0, 0.08F, -0.25F},
                                         .main_grip = {{0, 0, 0}, {0, 1, 0}, 0.015F, 0.02F},
                                         .support_grip = {{0, 0.07F, 0.3F}, {0, 0, 1}, 0.02F, 0.02F}};
    static bore_preset held;
    bore_setup_input input = bore_model_setup_input(model);
    input.clip = bore_model_clip_count(model) > 0 ? bore_model_clip(model, 0) : NULL;
    bore_error error = {0};
    bore_setup *setup = bore_setup_create(&input, &error);
    if (succeeded(setup != NULL, &error)) {
        aim_with(bore_setup_preset(setup, 0), input.skeleton, pose);
    }
    bore_setup_destroy(setup);

    error = (bore_error){0};
    succeeded(bore_setup_hold_gun(&held, &input, &rifle, NULL, &error), &error);
    bore_preset_release(&held);
    error = (bore_error){0};
    succeeded(bore_setup_find_gun(&(bore_gun_model){0}, &input, NULL, &error), &error);
}

static void write_and_read_back(bore_model *model, const bore_transform *pose) {
    bore_recording *recording = bore_recording_create(bore_model_skeleton(model), 30, NULL);
    if (bore_recording_add(recording, pose, NULL)) {
        bore_model_add_animation(model, "Aim", recording, bore_model_clip_count(model) - 1, NULL);
    }
    bore_recording_destroy(recording);
    bore_bytes file = {0};
    REQUIRE(bore_gltf_serialise(&model->gltf, true, &file, NULL));
    bore_model *again = bore_model_read(file.data, file.size, "again.glb", NULL, NULL);
    REQUIRE(again && bore_model_clip_count(again) == bore_model_clip_count(model));
    const bore_model *gun = model;
    bore_model_attach(again, gun, 0, bore_skeleton_rest_pose(bore_model_skeleton(gun))[0], "gun", NULL);
    bore_model_destroy(again);
    bore_bytes_free(&file);
}

/// Its clips go on the tests' rifleman, and then the rifleman's go on it.
static void swap_clips(bore_model *model) {
    static uint8_t glb[DRAFT_CAPACITY];
    static size_t size;
    if (size == 0) {
        draft drafted = draft_rifleman(false);
        size = draft_finish(&drafted, glb);
    }
    bore_model *rifleman = bore_model_read(glb, size, "rifleman.glb", NULL, NULL);
    REQUIRE(rifleman != NULL);
    bore_model *const pair[] = {rifleman, model};
    for (int i = 0; i < 2; i++) {
        int32_t count = bore_model_clip_count(pair[i]);
        bore_error error = {0};
        bool added = succeeded(bore_model_add_clips(pair[i], pair[1 - i], NULL, NULL, &error), &error);
        REQUIRE(added == (bore_model_clip_count(pair[i]) > count));
    }
    bore_model_destroy(rifleman);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bore_error error = {0};
    bore_model *model = read_input(data, size, &error);
    if (!succeeded(model != NULL, &error)) {
        REQUIRE(strstr(error.message, "fuzz.glb") != NULL);
        return 0;
    }
    swap_clips(model);
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    size_t pose_size = (size_t)bore_skeleton_joint_count(skeleton) * sizeof(bore_transform);
    bore_transform *pose = malloc(pose_size);
    REQUIRE(pose != NULL);
    memcpy(pose, bore_skeleton_rest_pose(skeleton), pose_size);
    for (int32_t i = 0; i < bore_model_clip_count(model); i++) {
        bore_clip_sample(bore_model_clip(model, i), 0.4, pose);
    }
    set_up(model, pose);
    write_and_read_back(model, pose);
    free(pose);
    bore_model_destroy(model);
    return 0;
}
