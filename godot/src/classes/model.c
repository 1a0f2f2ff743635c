#include "classes/model.h"

#include "classes/settings.h"
#include "engine/transforms.h"

#include <stdlib.h>
#include <string.h>

static bool run_out_of_memory(model *self) {
    return reporter_fail(&self->report, BORE_OUT_OF_MEMORY, "There isn't enough memory for the model.");
}

bool model_append(model *self, list *to, const void *item, size_t size) {
    size_t count = (size_t)to->count;
    bool is_full = (count & (count - 1)) == 0; // Its room doubles at each power of two.
    char *items = is_full ? realloc(to->items, (count > 0 ? 2 * count : 1) * size) : to->items;
    if (!items) {
        return run_out_of_memory(self);
    }
    memcpy(items + count * size, item, size);
    *to = (list){items, to->count + 1};
    return true;
}

/// Takes over `block`, which may be NULL, and returns it.
static void *keep(model *self, list *blocks, void *block) {
    if (block && model_append(self, blocks, (const void *)&block, sizeof block)) {
        return block;
    }
    free(block);
    run_out_of_memory(self);
    return NULL;
}

void *model_allocate(model *self, int64_t count, size_t size) {
    return keep(self, &self->blocks, calloc(count > 0 ? (size_t)count : 1, size));
}

static void empty(list *items) {
    free(items->items);
    *items = (list){0};
}

static void free_blocks(list *blocks) {
    for (int32_t i = 0; i < blocks->count; i++) {
        free(((void **)blocks->items)[i]);
    }
    empty(blocks);
}

static void forget_meshes(model *self) {
    empty(&self->meshes);
    empty(&self->hidden_meshes);
    empty(&self->tracks);
    free_blocks(&self->blocks);
}

static void finish(void *instance) {
    model *self = instance;
    forget_meshes(self);
    for (int32_t i = 0; i < self->clips.count; i++) {
        bore_clip_destroy(((bore_clip **)self->clips.items)[i]);
    }
    empty(&self->clips);
    empty(&self->hidden_joints);
    empty(&self->parents);
    empty(&self->rest_pose);
    free_blocks(&self->names);
    bore_skeleton_destroy(self->skeleton);
    reporter_reset(&self->report);
}

bool model_expect_skeleton(const gd_call *call, const model *self) {
    return gd_expect(call, self->skeleton, "The model has no skeleton yet.");
}

bore_setup_input model_setup_input(const model *self) {
    bore_setup_input input = bore_default_setup_input();
    input.skeleton = self->skeleton;
    input.mesh_count = self->meshes.count;
    input.meshes = self->meshes.items;
    input.hidden_mesh_count = self->hidden_meshes.count;
    input.hidden_meshes = self->hidden_meshes.items;
    input.hidden_joint_count = self->hidden_joints.count;
    input.hidden_joints = self->hidden_joints.items;
    return input;
}

static void add_joint(const gd_call *call) {
    model *self = call->self;
    int32_t parent = gd_int(call, 1), joint = self->parents.count;
    bore_transform rest = gd_to_parts(call->arguments[2], (bore_quat){0, 0, 0, 1});
    // The parent goes last, and so counts the joints that are whole.
    gd_return_bool(call, gd_expect(call, !self->skeleton, "The skeleton is made already.") &&
                             keep(self, &self->names, copy_of(gd_text(call, 0), strlen(gd_text(call, 0)) + 1)) &&
                             model_append(self, &self->rest_pose, &rest, sizeof rest) &&
                             model_append(self, &self->parents, &parent, sizeof parent) &&
                             (!gd_bool(call, 3) || model_append(self, &self->hidden_joints, &joint, sizeof joint)));
}

static void make_skeleton(const gd_call *call) {
    model *self = call->self;
    bore_skeleton_def def = bore_default_skeleton_def();
    def.joint_count = self->parents.count;
    def.parents = self->parents.items;
    def.names = self->names.items;
    def.rest_pose = self->rest_pose.items;
    self->skeleton = self->skeleton ? self->skeleton : bore_skeleton_create(&def, &self->report.error);
    gd_return_bool(call, self->skeleton);
}

static void find_joint(const gd_call *call) {
    model *self = call->self;
    gd_return_int(call, self->skeleton ? bore_skeleton_find(self->skeleton, gd_text(call, 0), &self->report.error)
                                       : BORE_NO_JOINT);
}

static const float *keep_floats(model *self, gd_span floats) {
    return keep(self, &self->blocks, copy_of(floats.items, (size_t)floats.count * sizeof(float)));
}

/// The library checks the rest as it makes the clip.
static void add_track(const gd_call *call) {
    model *self = call->self;
    gd_span times = gd_items(call, 3), values = gd_items(call, 4);
    bore_track track = {.joint = gd_int(call, 0),
                        .channel = (bore_channel)gd_int(call, 1),
                        .interpolation = gd_bool(call, 2) ? BORE_INTERPOLATE_STEP : BORE_INTERPOLATE_LINEAR,
                        .key_count = (int32_t)times.count};
    int64_t width = track.channel == BORE_CHANNEL_ROTATION ? 4 : 3;
    if (gd_expect(call, values.count == width * track.key_count,
                  "Each key has three values, or four for a rotation.")) {
        track.times_s = keep_floats(self, times);
        track.values = keep_floats(self, values);
        gd_return_bool(call, track.times_s && track.values && model_append(self, &self->tracks, &track, sizeof track));
    }
}

static void add_clip(const gd_call *call) {
    model *self = call->self;
    if (!model_expect_skeleton(call, self)) {
        return;
    }
    bore_clip_def def = bore_default_clip_def();
    def.name = gd_text(call, 0);
    def.duration_s = gd_float(call, 1);
    def.is_only_clip = gd_bool(call, 2);
    def.joint_count = bore_skeleton_joint_count(self->skeleton);
    def.track_count = self->tracks.count;
    def.tracks = self->tracks.items;
    bore_clip *clip = bore_clip_create(&def, &self->report.error);
    bool added = clip && model_append(self, &self->clips, (const void *)&clip, sizeof(bore_clip *));
    if (!added) {
        bore_clip_destroy(clip);
    }
    empty(&self->tracks);
    gd_return_bool(call, added);
}

static void drop_meshes(const gd_call *call) {
    forget_meshes(call->self);
}

static void propose_gaze(const gd_call *call) {
    model *self = call->self;
    if (!model_expect_skeleton(call, self)) {
        return;
    }
    bore_setup_input input = model_setup_input(self);
    input.warnings = reporter_reset(&self->report);
    bore_rig_file file = bore_default_rig_file();
    if (bore_setup_gaze(&input, &file.rig, &self->report.error)) {
        settings_return_rig(call, &file);
    }
}

static const gd_method methods[] = {
    {.name = "add_joint",
     .run = add_joint,
     .returns = {.type = GD_BOOL},
     .parameters = {{"name", GD_STRING}, {"parent", GD_INT}, {"rest", GD_TRANSFORM}, {"is_hidden", GD_BOOL}}},
    {.name = "make_skeleton", .run = make_skeleton, .returns = {.type = GD_BOOL}},
    {.name = "find_joint", .run = find_joint, .returns = {.type = GD_INT}, .parameters = {{"name", GD_STRING}}},
    {.name = "add_mesh",
     .run = model_add_mesh,
     .returns = {.type = GD_BOOL},
     .parameters = {{"name", GD_STRING},
                    {"joint", GD_INT},
                    {"positions", GD_VECTORS},
                    {"indices", GD_INTS},
                    {"is_hidden", GD_BOOL}}},
    {.name = "skin_last_mesh",
     .run = model_skin_mesh,
     .returns = {.type = GD_BOOL},
     .parameters = {{"joints", GD_INTS},
                    {"inverse_binds", GD_VECTORS},
                    {"influences", GD_INTS},
                    {"weights", GD_FLOATS},
                    {"is_hidden", GD_BOOL}}},
    {.name = "add_track",
     .run = add_track,
     .returns = {.type = GD_BOOL},
     .parameters =
         {{"joint", GD_INT}, {"channel", GD_INT}, {"steps", GD_BOOL}, {"times_s", GD_FLOATS}, {"values", GD_FLOATS}}},
    {.name = "add_clip",
     .run = add_clip,
     .returns = {.type = GD_BOOL},
     .parameters = {{"name", GD_STRING}, {"duration_s", GD_FLOAT}, {"is_only_clip", GD_BOOL}}},
    {.name = "drop_meshes", .run = drop_meshes},
    {.name = "propose_gaze", .run = propose_gaze, .returns = {.type = GD_OBJECT, .of = &settings_class}},
    REPORTER_METHODS,
    {0},
};

const gd_class model_class = {.name = "BoresightModel", .size = sizeof(model), .finish = finish, .methods = methods};
