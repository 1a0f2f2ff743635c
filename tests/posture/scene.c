// Uses the library as a game would: one outfit, and its shooter.
#include "scene.h"

#include "mannequin/mannequin.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CLIPS = 128
};

bool scene_has_models(void) {
    FILE *notes = fopen(BORE_TEST_RIGS "/README.md", "r");
    return notes && fclose(notes) == 0;
}

static bore_model *read_generated(void *bytes, const size_t *size) {
    bore_model *model = bore_model_read(bytes, *size, "generated", NULL, NULL);
    free(bytes);
    assert_non_null(model);
    return model;
}

static bore_model *load_character(const char *file) {
    if (!file) {
        size_t size = 0;
        return read_generated(bore_mannequin_unarmed_glb(&size, NULL), &size);
    }
    if (!scene_has_models()) {
        skip();
    }
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", BORE_TEST_RIGS, file);
    bore_model *model = bore_model_load(path, NULL, NULL);
    assert_non_null(model);
    return model;
}

static int32_t owner_of(const bore_mesh *mesh, int32_t vertex) {
    if (mesh->skin_joint_count == 0) {
        return mesh->joint;
    }
    size_t first = (size_t)vertex * BORE_MESH_INFLUENCES, heaviest = first;
    for (size_t i = first; i < first + BORE_MESH_INFLUENCES; i++) {
        heaviest = mesh->weights[i] > mesh->weights[heaviest] ? i : heaviest;
    }
    return mesh->skin_joints[mesh->influences[heaviest]];
}

static void place_skin(skin *self, const bore_setup_input *model, const bore_matrix *matrices) {
    bore_vec3 *next = self->vertices;
    for (int32_t m = 0; m < model->mesh_count; m++) {
        bore_mesh_to_model(&model->meshes[m], matrices, next);
        next += model->meshes[m].vertex_count;
    }
}

/// In the rest pose.
static skin skin_of(const bore_setup_input *model) {
    size_t vertices = 0, triangles = 0;
    for (int32_t m = 0; m < model->mesh_count; m++) {
        vertices += (size_t)model->meshes[m].vertex_count;
        triangles += (size_t)model->meshes[m].triangle_count;
    }
    skin self = {.vertices = test_calloc(vertices, sizeof(bore_vec3)),
                 .owners = test_calloc(vertices, sizeof(int32_t)),
                 .indices = test_calloc(3 * triangles, sizeof(uint32_t))};
    for (int32_t m = 0; m < model->mesh_count; m++) {
        const bore_mesh *mesh = &model->meshes[m];
        for (int32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            self.indices[3 * self.triangle_count + i] = (uint32_t)self.vertex_count + mesh->indices[i];
        }
        self.triangle_count += mesh->triangle_count;
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            self.owners[self.vertex_count++] = owner_of(mesh, v);
        }
    }
    bore_matrix *matrices = test_calloc((size_t)bore_skeleton_joint_count(model->skeleton), sizeof *matrices);
    bore_skeleton_to_model(model->skeleton, bore_skeleton_rest_pose(model->skeleton), matrices);
    place_skin(&self, model, matrices);
    test_free(matrices);
    return self;
}

static void release_skin(skin *self) {
    test_free(self->vertices);
    test_free(self->owners);
    test_free(self->indices);
}

static void make_outfit(scene *self, const character *who, const char *name, const bore_setup_input *gun) {
    const bore_clip *clips[MOST_CLIPS];
    bore_weapon_def weapon = bore_default_weapon_def();
    assert_true(bore_weapon_built_in(&weapon, name, NULL));
    weapon.motion = bore_default_aim_def().motion;

    bore_outfit_def def = bore_default_outfit_def();
    def.character = self->input;
    def.clips = clips;
    def.clip_count = bore_model_clip_count(self->model);
    assert_at_most(def.clip_count, MOST_CLIPS);
    for (int32_t i = 0; i < def.clip_count; i++) {
        clips[i] = bore_model_clip(self->model, i);
    }
    def.weapon_count = 1;
    def.weapons[0].weapon = &weapon;
    def.weapons[0].gun = gun;
    def.weapons[0].clip = who->clip ? bore_model_find_clip(self->model, who->clip, NULL) : BORE_REST_POSE;
    assert_int_not_equal(def.weapons[0].clip, -1);

    bore_error error;
    self->outfit = bore_outfit_create(&def, &error);
    if (!self->outfit) {
        fail_msg("%s", error.message);
    }
    self->hold = bore_outfit_weapon_hold(self->outfit, 0);
    self->rig = &bore_outfit_rig_file(self->outfit)->rig;
    self->mount = &bore_outfit_rig_file(self->outfit)->mounts[self->hold->mount];
}

static void attach_gun(scene *self, const bore_setup_input *gun) {
    bore_skeleton_def def = bore_default_skeleton_def();
    def.joint_count = 1;
    def.parents = (const int32_t[]){BORE_NO_JOINT};
    def.rest_pose = &self->hold->attach_local;
    bore_skeleton *socket = bore_skeleton_create(&def, NULL);
    assert_non_null(socket);
    affine to_joint = judge_joint(socket, def.rest_pose, 0);
    bore_skeleton_destroy(socket);

    self->gun = skin_of(gun);
    for (int32_t v = 0; v < self->gun.vertex_count; v++) {
        self->gun.vertices[v] = point_to_floats(affine_point(&to_joint, point_of(self->gun.vertices[v])));
    }
    self->gun_solid = solid_create(self->gun.vertices, self->gun.indices, self->gun.triangle_count);
    solid_scatter(self->gun_solid, self->gun_samples, GUN_SAMPLES);
}

static solid *trunk_of(const scene *self) {
    const skin *figure = &self->figure;
    uint32_t *kept = test_calloc(3 * (size_t)figure->triangle_count, sizeof *kept);
    int32_t count = 0;
    for (int32_t t = 0; t < figure->triangle_count; t++) {
        const uint32_t *corners = &figure->indices[(size_t)t * 3];
        bool on_arm = false;
        for (int i = 0; i < 3; i++) {
            on_arm = on_arm || anatomy_in_arm(&self->body, figure->owners[corners[i]]);
        }
        if (!on_arm) {
            memcpy(&kept[(size_t)count++ * 3], corners, 3 * sizeof *corners);
        }
    }
    solid *trunk = solid_create(figure->vertices, kept, count);
    test_free(kept);
    return trunk;
}

scene *scene_open(const character *who, const char *gun) {
    bore_model *model = load_character(who->file);
    scene *self = test_calloc(1, sizeof *self);
    self->model = model;
    self->input = bore_model_setup_input(model);
    size_t size = 0, joint_count = (size_t)bore_skeleton_joint_count(self->input.skeleton);
    bore_model *gun_file = read_generated(bore_mannequin_gun_glb(gun, &size, NULL), &size);
    bore_setup_input gun_input = bore_model_setup_input(gun_file);
    make_outfit(self, who, gun, &gun_input);
    attach_gun(self, &gun_input);
    bore_model_destroy(gun_file);

    self->figure = skin_of(&self->input);
    self->owns_skin = test_calloc(joint_count, sizeof *self->owns_skin);
    for (int32_t v = 0; v < self->figure.vertex_count; v++) {
        self->owns_skin[self->figure.owners[v]] = true;
    }
    self->body = anatomy_of(self->input.skeleton, self->rig, self->owns_skin);
    self->trunk = trunk_of(self);
    self->pose = test_calloc(joint_count, sizeof *self->pose);
    self->scratch = test_calloc(bore_shooter_scratch_count(bore_outfit_shooter(self->outfit)), sizeof *self->scratch);
    self->matrices = test_calloc(joint_count, sizeof *self->matrices);
    return self;
}

void scene_close(scene *self) {
    test_free(self->matrices);
    test_free(self->scratch);
    test_free(self->pose);
    test_free(self->owns_skin);
    solid_destroy(self->trunk);
    solid_destroy(self->gun_solid);
    release_skin(&self->figure);
    release_skin(&self->gun);
    bore_outfit_destroy(self->outfit);
    bore_model_destroy(self->model);
    test_free(self);
}

void scene_settle(scene *self, const request *asked, float aim_weight) {
    const int steps = 24;
    const double step_s = 0.1, target_m = 20;
    const float jogging_mps = 3;
    const bore_skeleton *skeleton = self->input.skeleton;
    const bore_transform *rest = bore_skeleton_rest_pose(skeleton);
    const bore_shooter *shooter = bore_outfit_shooter(self->outfit);
    const bore_clip *legs = self->hold->is_locomotion ? bore_model_clip(self->model, self->hold->clip) : NULL;
    point neck = judge_joint(skeleton, rest, self->body.head).origin;

    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = true;
    input.target = point_to_floats(point_toward(&self->rig->space, neck, asked->yaw_deg, asked->pitch_deg, target_m));
    input.gun.ads = asked->sighted;
    input.gun.speed_mps = legs ? jogging_mps : 0;
    input.has_locomotion = legs != NULL;
    input.wall_distance_m = (float)asked->wall_m;
    input.aim_weight = aim_weight;
    for (int left = steps; left-- > 0;) {
        memcpy(self->pose, rest, (size_t)bore_skeleton_joint_count(skeleton) * sizeof *rest);
        if (legs) {
            double loops = asked->stride - left * step_s / bore_clip_duration_s(legs);
            bore_clip_sample(legs, (loops - floor(loops)) * bore_clip_duration_s(legs), self->pose);
        }
        self->result = bore_shooter_update(shooter, &state, &input, step_s, self->pose, self->scratch, NULL);
        assert_false(self->result.bad_input);
    }
}

void scene_skin(scene *self) {
    bore_skeleton_to_model(self->input.skeleton, self->pose, self->matrices);
    place_skin(&self->figure, &self->input, self->matrices);
    solid_refit(self->trunk);
}

affine scene_gun_place(const scene *self) {
    return judge_joint(self->input.skeleton, self->pose, self->hold->attach_joint);
}

double scene_gun_depth_mm(const scene *self, double at_least_mm) {
    const int stride =
        233; // Prime to the count: leaping about the gun finds a deep point early, which speeds the rest.
    affine place = scene_gun_place(self);
    double millimetre = self->body.metre / 1000, least = at_least_mm * millimetre, depth = least;
    for (int i = 0; i < GUN_SAMPLES; i++) {
        depth = solid_depth(self->trunk, affine_point(&place, self->gun_samples[i * stride % GUN_SAMPLES]), depth);
    }
    return depth > least ? depth / millimetre : at_least_mm;
}
