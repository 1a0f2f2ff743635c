#include "classes/outfit.h"

#include "classes/settings.h"
#include "engine/transforms.h"
#include "godot_records.h"

#include <stdlib.h>
#include <string.h>

static void start(void *instance) {
    ((outfit *)instance)->def = bore_default_outfit_def();
}

static void release_guns(outfit *self) {
    for (int32_t i = 0; i < self->def.weapon_count; i++) {
        gd_release(self->guns[i]);
        free(self->gun_names[i]);
        self->guns[i] = NULL;
        self->gun_names[i] = NULL;
    }
}

static void finish(void *instance) {
    outfit *self = instance;
    aiming_destroy(&self->aim);
    bore_shooter_destroy(self->bodiless);
    bore_outfit_destroy(self->made);
    release_guns(self);
    gd_release(self->character);
    reporter_reset(&self->report);
}

const bore_shooter *outfit_shooter(const outfit *self) {
    return self->made ? bore_outfit_shooter(self->made) : self->bodiless;
}

static bool expect_unfinished(const gd_call *call) {
    return gd_expect(call, !((outfit *)call->self)->is_created, "The outfit has been created already.");
}

static void add_weapon(const gd_call *call) {
    outfit *self = call->self;
    const settings *weapon = call->opened[0];
    model *gun = call->opened[1];
    const bore_attach_def *hints = record_at(call, 3);
    int32_t index = self->def.weapon_count;
    if (!expect_unfinished(call) || !gd_expect(call, index < BORE_MAX_WEAPONS, "There are too many weapons.") ||
        !settings_expect(call, 0, SETTINGS_WEAPON) || (gun && !model_expect_skeleton(call, gun))) {
        return;
    }
    bore_outfit_weapon *added = &self->def.weapons[self->def.weapon_count++];
    if (weapon) {
        self->weapons[index] = weapon->as.weapon;
        added->weapon = &self->weapons[index];
    }
    self->guns[index] = gd_retain(gun);
    added->gun_name = self->gun_names[index] = copy_of(gd_text(call, 2), strlen(gd_text(call, 2)) + 1);
    added->attach = hints ? *hints : bore_default_attach_def();
    added->clip = gd_int(call, 4);
    added->muzzle = gd_int(call, 5);
    added->preset = gd_int(call, 6);
}

static bool create_bodiless(outfit *self, bore_warnings warnings) {
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = self->def.weapon_count;
    for (int32_t i = 0; i < def.weapon_count; i++) {
        def.weapons[i].weapon = self->def.weapons[i].weapon;
    }
    def.camera = self->def.camera;
    def.warnings = warnings;
    self->bodiless = bore_shooter_create(&def, &self->report.error);
    return self->bodiless != NULL;
}

static bool create_for_character(outfit *self, const settings *rig, const char *rig_name, bore_warnings warnings) {
    bore_outfit_def def = self->def;
    bore_setup_input guns[BORE_MAX_WEAPONS];
    for (int32_t i = 0; i < def.weapon_count; i++) {
        int32_t first = 0; // Weapons that share a gun give the same pointer.
        while (self->guns[first] != self->guns[i]) {
            first++;
        }
        if (self->guns[i]) {
            guns[first] = model_setup_input(self->guns[i]);
            def.weapons[i].gun = &guns[first];
        }
    }
    def.character = model_setup_input(self->character);
    def.character.warnings = warnings;
    def.clip_count = self->character->clips.count;
    def.clips = self->character->clips.items;
    def.rig_file = rig ? &rig->as.rig : NULL;
    def.rig_file_name = rig_name;
    self->made = bore_outfit_create(&def, &self->report.error);
    if (self->made && def.without_shooter &&
        !aiming_create(&self->aim, self->made, self->character, &self->report.error)) {
        aiming_destroy(&self->aim);
        bore_outfit_destroy(self->made);
        self->made = NULL;
    }
    return self->made != NULL;
}

/// With a camera it makes a shooter, and without one it only aims.
static void create(const gd_call *call) {
    outfit *self = call->self;
    model *character = call->opened[0];
    const bore_camera_def *camera = record_at(call, 3);
    if (!expect_unfinished(call) || !settings_expect(call, 1, SETTINGS_RIG) ||
        (character && !model_expect_skeleton(call, character))) {
        return;
    }
    self->is_created = true;
    self->character = gd_retain(character);
    self->def.without_shooter = !camera;
    self->def.camera = camera ? *camera : self->def.camera;
    self->def.camera.space = bore_space_godot();
    bore_warnings warnings = reporter_reset(&self->report);
    gd_return_bool(call, character ? create_for_character(self, call->opened[1], gd_text(call, 2), warnings)
                                   : create_bodiless(self, warnings));
    release_guns(self);
}

/// Of the weapon that the first argument counts to; NULL where there is none.
static const bore_outfit_hold *hold_at(const gd_call *call) {
    const outfit *self = call->self;
    return self->made ? bore_outfit_weapon_hold(self->made, gd_int(call, 0)) : NULL;
}

static void get_hold(const gd_call *call) {
    record_return_copy(call, hold_at(call));
}

static void get_rig(const gd_call *call) {
    const outfit *self = call->self;
    if (self->made) {
        settings_return_rig(call, bore_outfit_rig_file(self->made));
    }
}

static void get_misfit(const gd_call *call) {
    const outfit *self = call->self;
    gd_return_text(call, self->made ? bore_outfit_misfit(self->made) : NULL);
}

static void get_preset_names(const gd_call *call) {
    const outfit *self = call->self;
    const bore_outfit_hold *hold = hold_at(call);
    gd_string *names = hold ? gd_return_items(call, hold->preset_count) : NULL;
    for (int32_t i = 0; names && i < hold->preset_count; i++) {
        gd_assign_string(&names[i], bore_outfit_preset(self->made, gd_int(call, 0), i)->mount.name);
    }
}

/// For a joint as a rig names it, where an empty name is the model itself.
static void get_held_joint_to_model(const gd_call *call) {
    const outfit *self = call->self;
    if (!gd_expect(call, hold_at(call), "There is no such weapon.")) {
        return;
    }
    const bore_skeleton *skeleton = self->character->skeleton;
    int32_t joint = bore_skeleton_find(skeleton, gd_text(call, 1), NULL);
    bore_transform *held = new_held_pose(self->made, self->character, gd_int(call, 0));
    bore_matrix *matrices = calloc((size_t)bore_skeleton_joint_count(skeleton), sizeof *matrices);
    bore_matrix found = {.x.x = 1, .y.y = 1, .z.z = 1};
    if (held && matrices && joint != BORE_NO_JOINT) {
        bore_skeleton_to_model(skeleton, held, matrices);
        found = matrices[joint];
    }
    gd_return_transform(call, gd_from_matrix(found));
    free(held);
    free(matrices);
}

static const gd_method methods[] = {
    {.name = "add_weapon",
     .run = add_weapon,
     .parameters = {{"weapon", GD_OBJECT, &settings_class, .may_be_null = true},
                    {"gun", GD_OBJECT, &model_class, .may_be_null = true},
                    {"gun_name", GD_STRING},
                    {"hints", GD_OBJECT, &attach_def_class.described, .may_be_null = true},
                    {"clip", GD_INT},
                    {"muzzle", GD_INT},
                    {"preset", GD_INT}}},
    {.name = "create",
     .run = create,
     .returns = {.type = GD_BOOL},
     .parameters = {{"character", GD_OBJECT, &model_class, .may_be_null = true},
                    {"rig", GD_OBJECT, &settings_class, .may_be_null = true},
                    {"rig_name", GD_STRING},
                    {"camera", GD_OBJECT, &camera_def_class.described, .may_be_null = true}}},
    {.name = "get_hold",
     .run = get_hold,
     .returns = {.type = GD_OBJECT, .of = &outfit_hold_class.described},
     .parameters = {{"weapon", GD_INT}}},
    {.name = "get_rig", .run = get_rig, .returns = {.type = GD_OBJECT, .of = &settings_class}},
    {.name = "get_misfit", .run = get_misfit, .returns = {.type = GD_STRING}},
    {.name = "get_preset_names",
     .run = get_preset_names,
     .returns = {.type = GD_STRINGS},
     .parameters = {{"weapon", GD_INT}}},
    {.name = "get_held_joint_to_model",
     .run = get_held_joint_to_model,
     .returns = {.type = GD_TRANSFORM},
     .parameters = {{"weapon", GD_INT}, {"joint", GD_STRING}}},
    REPORTER_METHODS,
    {0},
};

const gd_class outfit_class = {
    .name = "BoresightOutfit", .size = sizeof(outfit), .start = start, .finish = finish, .methods = methods};
