// Builds small glTF files and takes saved ones apart. It takes the machine to be little-endian.
#include "io/draft.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char last_warning[2048];
static char scratch_folder[4096];

json_t *parse(const char *text) {
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(value);
    return value;
}

json_t *find(json_t *root, const char *path) {
    while (*path) {
        char key[64] = {0};
        size_t length = strcspn(path, "/");
        memcpy(key, path, length);
        root = json_is_array(root) ? json_array_get(root, strtoul(key, NULL, 10)) : json_object_get(root, key);
        path += length + (path[length] == '/');
    }
    return root;
}

draft draft_of(const char *members) {
    char text[4096];
    snprintf(text, sizeof text, "{'asset':{'version':'2.0'},%s}", members);
    return (draft){.root = parse(text)};
}

void draft_set(draft *model, const char *path, const char *key, const char *value) {
    json_t *object = find(model->root, path);
    assert_int_equal(value ? json_object_set_new(object, key, parse(value)) : json_object_del(object, key), 0);
}

static void append(draft *model, const char *list, json_t *item) {
    if (!find(model->root, list)) {
        draft_set(model, "", list, "[]");
    }
    json_array_append_new(find(model->root, list), item);
}

void draft_view(draft *model, const void *bytes, size_t size) {
    append(model, "bufferViews",
           json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)model->size, "byteLength", (int)size));
    memcpy(model->binary + model->size, bytes, size);
    model->size += (size + 3) / 4 * 4;
    if (!find(model->root, "buffers")) {
        append(model, "buffers", json_object());
    }
    json_object_set_new(find(model->root, "buffers/0"), "byteLength", json_integer((json_int_t)model->size));
}

void draft_accessor(draft *model, const char *type, int component_type, const void *bytes, size_t size) {
    const int component_sizes[] = {1, 1, 2, 2, 0, 4, 4};
    int side = type[0] == 'S' ? 1 : type[3] - '0';
    int count = (int)size / component_sizes[component_type - 5120] / (type[0] == 'M' ? side * side : side);
    int view = (int)json_array_size(find(model->root, "bufferViews"));
    draft_view(model, bytes, size);
    append(model, "accessors",
           json_pack("{sisisiss}", "bufferView", view, "componentType", component_type, "count", count, "type", type));
}

draft draft_rig(void) {
    draft model =
        draft_of("'scene':0,'scenes':[{'nodes':[0,2]}],'skins':[{'joints':[0,1]}],"
                 "'nodes':[{'name':'hips','children':[1]},{'name':'hand'},{'mesh':0,'skin':0}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'indices':3}]}],"
                 "'animations':[{'name':'Wave','samplers':[{'input':4,'output':5}],"
                 "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
    draft_floats(&model, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    draft_accessor(&model, "VEC4", 5121, BYTES_OF(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0));
    draft_floats(&model, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0);
    draft_accessor(&model, "SCALAR", 5123, BYTES_OF(uint16_t, 0, 1, 2));
    draft_floats(&model, "SCALAR", 0, 1);
    draft_floats(&model, "VEC3", 0, 0, 0, 0, 1, 0);
    return model;
}

size_t draft_finish(draft *model, uint8_t glb[DRAFT_CAPACITY]) {
    memset(glb, ' ', DRAFT_CAPACITY);
    uint32_t text_size =
        ((uint32_t)json_dumpb(model->root, (char *)glb + 20, DRAFT_CAPACITY - 20, JSON_COMPACT) + 3) / 4 * 4;
    uint32_t size = 20 + text_size + (model->size ? 8 + (uint32_t)model->size : 0);
    assert_in_range(size, 0, DRAFT_CAPACITY - 8);
    const uint32_t header[] = {0x46546C67, 2, size, text_size, 0x4E4F534A};
    const uint32_t binary_header[] = {(uint32_t)model->size, 0x004E4942};
    memcpy(glb, header, sizeof header);
    memcpy(glb + 20 + text_size, binary_header, sizeof binary_header);
    memcpy(glb + 28 + text_size, model->binary, model->size);
    json_decref(model->root);
    return size;
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, sizeof last_warning, "%s", message);
}

bore_model_options watch_warnings(void) {
    last_warning[0] = 0;
    return (bore_model_options){.warnings = {keep_warning, last_warning}};
}

bore_model *draft_try(draft *model, bore_error *error) {
    uint8_t glb[DRAFT_CAPACITY];
    size_t size = draft_finish(model, glb);
    bore_model_options options = watch_warnings();
    return bore_model_read(glb, size, "draft.glb", &options, error);
}

bore_model *draft_load(draft *model) {
    bore_error error = {0};
    bore_model *loaded = draft_try(model, &error);
    assert_string_equal(error.message, "");
    return loaded;
}

json_t *read_saved(const char *path, uint8_t **binary) {
    size_t size = 0;
    char *file = bore_file_read(path, SIZE_MAX, &size, NULL);
    assert_non_null(file);
    bool is_glb = strncmp(file, "glTF", 4) == 0;
    uint32_t text_size = (uint32_t)size;
    if (is_glb) {
        memcpy(&text_size, file + 12, 4);
    }
    json_t *root = json_loadb(file + (is_glb ? 20 : 0), text_size, 0, NULL);
    assert_non_null(root);
    if (binary) {
        size_t start = 28 + (size_t)text_size;
        *binary = size > start ? memcpy(malloc(size - start), file + start, size - start) : NULL;
    }
    bore_file_free(file);
    return root;
}

bore_model *save_and_reload(bore_model *model, const char *path) {
    bore_error error = {0};
    bore_model_options options = watch_warnings();
    bool saved = bore_model_save(model, path, &error);
    bore_model_destroy(model);
    model = saved ? bore_model_load(path, &options, &error) : NULL;
    assert_string_equal(error.message, "");
    return model;
}

void put_file(const char *path, const void *bytes, size_t size) {
    assert_true(bore_file_write(path, bytes, size, NULL));
}

void assert_vec3(bore_vec3 v, double x, double y, double z) {
    assert_near(v.x, x, 1e-6);
    assert_near(v.y, y, 1e-6);
    assert_near(v.z, z, 1e-6);
}

int enter_scratch_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/boresight-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(scratch_folder) ? chdir(scratch_folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
