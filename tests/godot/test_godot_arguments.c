// Whatever a script passes, and in whatever order it calls: an error, never a crash or a leak.
#include "scene.h"

#include "classes/record.h"
#include "support/random.h"

enum {
    MOST_CHOICES = 64
};

typedef struct choices {
    variant *values[MOST_CHOICES];
    int count;
} choices;

static choices odd[GD_TYPE_COUNT];
static dice source;

static variant *offer(variant *made) {
    choices *of_type = &odd[made->type == GD_NIL ? GD_OBJECT : made->type];
    assert_true(of_type->count < MOST_CHOICES);
    return of_type->values[of_type->count++] = made;
}

static void offer_numbers(void) {
    static const int64_t wholes[] = {0, 0, 1, 2, -1, -1, -2, 7, 99, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    static const double reals[] = {0, 1, 1, 0.5, FRAME_S, -1, 1e-300, 3e38, 1e300, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof wholes / sizeof *wholes; i++) {
        int32_t held = (int32_t)wholes[i];
        offer(whole(wholes[i]));
        offer(items(GD_INTS, (int32_t[]){held, 0, held, 0}, (int64_t)i % 5));
    }
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++) {
        float x = (float)reals[i];
        offer(real(reals[i]));
        offer(vector((bore_vec3){x, 0, x}));
        offer(transform((gd_transform){{{x, 0, 0}, {0, x, 0}, {0, 0, 1}}, {x, 0, 0}}));
        offer(items(GD_FLOATS, (float[]){x, 1, x, 0}, (int64_t)i % 5));
        offer(items(GD_VECTORS, (bore_vec3[]){{x, 0, 0}, {0, 1, 0}, {0, 0, x}, {0, 0, 0}}, (int64_t)i % 5));
    }
}

static void offer_plain_values(void) {
    static char endless[5000];
    const char *const texts[] = {"",   "rig",   "weapon", "rifle", "#99999999999", "%s%n",
                                 "{}", "[1, 2", "name",   "head",  "mounts.99",    endless};
    memset(endless, '[', sizeof endless - 1);
    memset(odd, 0, sizeof odd);
    source = (dice){19};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        offer(text(texts[i]));
        offer(bytes(texts[i]));
    }
    offer(flag(false));
    offer(flag(true));
    offer_numbers();
    offer(null());
    offer(new_object("RefCounted"));
    offer(new_object("Node3D"));
    free_node(offer(new_object("Skeleton3D")));
}

/// An object is mostly of the class that is asked for, so that the call gets past its first check.
static variant *any_argument(const value_type *wanted) {
    const choices *from = &odd[wanted->type];
    variant *chosen = from->values[dice_below(&source, from->count)];
    for (int tries = dice_below(&source, 4) > 0 ? 8 * from->count : 0; tries > 0 && *wanted->class_name; tries--) {
        const gd_object *object = is_null(chosen) ? NULL : engine_object_get_instance_from_id(chosen->id);
        if (object && engine_is_a(object->of, wanted->class_name)) {
            break;
        }
        chosen = from->values[dice_below(&source, from->count)];
    }
    return chosen;
}

static void call_oddly(const variant *self, const bound_method *method) {
    variant *arguments[GD_MAX_PARAMETERS];
    for (uint32_t i = 0; i < method->info.argument_count; i++) {
        arguments[i] = any_argument(&method->parameters[i]);
    }
    int mark = mark_values();
    gd_call_error error;
    const variant *returned = call_method(self, method, arguments, (int)method->info.argument_count, &error);
    assert_int_equal(error.kind, GD_CALL_OK);
    if (*engine_take_error() && returned->type == GD_BOOL) {
        assert_false(returned->flag);
    }
    drop_values_since(mark);
}

static void call_any_method(const variant *self) {
    const engine_class *of = self->object->of;
    call_oddly(self, &of->methods[dice_below(&source, of->method_count)]);
}

TEST(every_method_of_a_new_object_takes_any_value_of_its_type) {
    offer_plain_values();
    for (int i = 0; engine_extension_class(i); i++) {
        offer(new_object(engine_extension_class(i)->name));
    }
    for (int i = 0; engine_extension_class(i); i++) {
        const engine_class *of = engine_extension_class(i);
        for (int k = 0; k < 6 * of->method_count; k++) {
            int mark = mark_values();
            call_oddly(new_object(of->name), &of->methods[k % of->method_count]);
            drop_values_since(mark);
        }
    }
}

TEST(the_wrong_type_or_number_of_arguments_is_the_engines_error) {
    variant *solver = new_object("BoresightShooterSolver");
    const bound_method *set_look = engine_find_method(solver->object->of, "set_look");
    variant *arguments[] = {real(1), text("up"), null()};
    static const gd_call_error expected[] = {
        {GD_CALL_TOO_FEW_ARGUMENTS, 0, 2}, {GD_CALL_INVALID_ARGUMENT, 1, GD_FLOAT}, {GD_CALL_TOO_MANY_ARGUMENTS, 0, 2}};
    for (int count = 1; count <= 3; count++) {
        gd_call_error error;
        call_method(solver, set_look, arguments, count, &error);
        assert_memory_equal(&error, &expected[count - 1], sizeof error);
    }
}

TEST(a_refused_call_returns_its_types_default) {
    variant *solver = new_object("BoresightShooterSolver");
    bore_vec3 direction = call(solver, "get_pellet_direction", new_object("Node3D"), whole(0))->vector;
    assert_complaint("shot must be a BoresightShot");
    assert_near(point_length(point_of(direction)), 0, 0);
    assert_false(call(solver, "pick_up", whole(0))->flag);
    assert_complaint("hasn't been started");
}

static void offer_character(const character *who) {
    offer(who->model);
    offer(who->pose);
    offer(who->skeleton);
}

/// Its inputs are changed through their own setters, to any depth.
static void change_any_input(const variant *input) {
    const engine_class *of = input->object->of;
    const bound_property *property = &of->properties[dice_below(&source, of->property_count)];
    if (property->getter->returns.type == GD_OBJECT) {
        change_any_input(get(input, property->name));
    } else {
        call_oddly(input, property->setter);
    }
}

static void mistreat(const variant *solver, int steps) {
    const engine_class *of = solver->object->of;
    for (int step = 0; step < steps; step++) {
        int mark = mark_values();
        variant *input = call(solver, "get_input");
        size_t size = ((gd_instance *)input->object->instance)->of->size - sizeof(record);
        variant *before = items(GD_BYTES, ((record *)input->object->instance)->value, (int64_t)size);
        change_any_input(input);
        if (engine_find_method(of, "set_debugging")) { // The shapes are slow to draw.
            call(solver, "set_debugging", flag(dice_below(&source, 20) == 0));
        }
        call_oddly(solver, engine_find_method(of, "update"));
        call_any_method(solver);
        // One bad number would have every later update refused.
        memcpy(((record *)input->object->instance)->value, before->array.items, size);
        drop_values_since(mark);
    }
}

TEST(running_solvers_take_any_call_in_any_order) {
    offer_plain_values();
    character who = new_unarmed(false);
    offer_character(&who);
    variant *aim = new_object("BoresightAimSolver"), *shooter = new_object("BoresightShooterSolver");
    variant *gaze = new_object("BoresightGazeSolver");
    call(gaze, "start", offer(call(who.model, "propose_gaze")), who.pose);
    variant *outfits[] = {offer(outfit_with_rifle(&who, true)), offer(outfit_with_rifle(&who, false)),
                          offer(bodiless_outfit("shotgun"))};
    offer(rifle_rig());
    call(aim, "start", outfits[1], who.pose);
    call(shooter, "start", outfits[0], who.pose);
    set(call(shooter, "get_input"), "gun.trigger", flag(true));
    offer(new_object("BoresightShot"));
    mistreat(aim, 300);
    mistreat(gaze, 100);
    mistreat(shooter, 600);
    for (int step = 0; step < 150; step++) {
        call_any_method(outfits[step % 3]);
        call_any_method(who.pose);
        mistreat(shooter, 1);
    }
}

TEST(outfits_take_any_model_hints_and_camera) {
    offer_plain_values();
    const int plain_count = odd[GD_OBJECT].count;
    for (int round = 0; round < 150; round++) {
        int mark = mark_values();
        odd[GD_OBJECT].count = plain_count;
        variant *model = offer(new_object("BoresightModel")), *outfit = offer(new_object("BoresightOutfit"));
        for (int joint = 0; joint <= round % 3; joint++) {
            call(model, "add_joint", text(joint ? "muzzle" : "head"), whole(joint - 1), odd[GD_TRANSFORM].values[1],
                 flag(false));
        }
        for (int step = 0; step < 20; step++) {
            call_any_method(model);
        }
        offer(new_settings("weapon", NULL));
        change_any_input(offer(new_object("BoresightAttachDef")));
        change_any_input(offer(new_object("BoresightCameraDef")));
        for (int weapon = 0; weapon < round % 4; weapon++) {
            call_oddly(outfit, engine_find_method(outfit->object->of, "add_weapon"));
        }
        call_oddly(outfit, engine_find_method(outfit->object->of, "create"));
        for (int step = 0; step < 10; step++) {
            call_any_method(outfit);
        }
        drop_values_since(mark);
    }
}

/// Set-up stops at the rig file, so a rig that the aim solver refuses fails the outfit part of the way.
TEST(an_outfit_that_failed_offers_nothing) {
    character who = new_unarmed(true);
    variant *rig = rifle_rig(), *outfit = new_object("BoresightOutfit");
    assert_true(call(rig, "set_json", text("body.spine.0.joint"), text("\"tail\""))->flag);
    add_weapon(outfit, null(), bare_rifle());
    assert_false(call(outfit, "create", who.model, rig, text(""), null())->flag);
    assert_contains(text_of(call(outfit, "get_error")), "tail");
    assert_true(is_null(call(outfit, "get_hold", whole(0))) && is_null(call(outfit, "get_rig")));
    call(new_object("BoresightAimSolver"), "start", outfit, who.pose);
    assert_complaint("wasn't created to aim");
    assert_false(call(outfit, "create", who.model, null(), text(""), null())->flag);
    assert_complaint("created already");
}

TEST(a_mesh_whose_arrays_disagree_is_refused) {
    variant *model = bare_rifle();
    variant *corners = items(GD_VECTORS, (bore_vec3[4]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 4);
    assert_false(
        call(model, "add_mesh", text(""), whole(0), corners, items(GD_INTS, (int32_t[]){0, 1, 4}, 3), flag(false))
            ->flag);
    assert_contains(text_of(call(model, "get_error")), "a vertex that the mesh lacks");
    assert_true(call(model, "add_mesh", text(""), whole(0), corners, items(GD_INTS, NULL, 0), flag(false))->flag);
    for (int64_t count = 0; count <= 17; count++) {
        const variant *skinned =
            call(model, "skin_last_mesh", items(GD_INTS, (int32_t[]){0}, 1), corners,
                 items(GD_INTS, (int32_t[17]){0}, count), items(GD_FLOATS, (float[17]){1}, count), flag(false));
        assert_int_equal(skinned->flag, count > 0 && count % 4 == 0);
    }
}

static void assert_finite(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) {
        assert_true(isfinite(((const float *)floats)[i]));
    }
}

TEST(a_viewmodels_weapon_takes_only_a_finite_size) {
    character who = new_unarmed(true);
    variant *rig = rifle_rig(), *outfit = new_object("BoresightOutfit");
    assert_true(call(rig, "set_json", text("viewmodel.enabled"), text("true"))->flag);
    assert_true(call(rig, "set_json", text("eye.joint"), text("\"\""))->flag);
    add_weapon(outfit, new_settings("weapon", "rifle"), bare_rifle());
    assert_true(call(outfit, "create", who.model, rig, text(""), new_object("BoresightCameraDef"))->flag);
    variant *solver = new_object("BoresightShooterSolver"), *no_joint = whole(BORE_NO_JOINT);
    call(solver, "start", outfit, who.pose);
    call(solver, "update", real(2), real(1));
    int32_t hand = (int32_t)get(call(outfit, "get_hold", whole(0)), "attach_joint")->whole;
    assert_false(call(solver, "scale_weapon", whole(hand), vector((bore_vec3){NAN, 0, 0}), real(0.5), real(1))->flag);
    assert_finite(call(who.pose, "get_joint_to_model", whole(hand))->transform, sizeof(gd_transform));
    assert_true(call(solver, "scale_weapon", no_joint, vector((bore_vec3){0, 1, 0}), real(0.5), real(1))->flag);
    for (int is_grip = 0; is_grip < 2; is_grip++) {
        variant *grip = vector((bore_vec3){is_grip ? NAN : 0, 1, 0});
        bool is_scaled = call(solver, "scale_weapon", no_joint, grip, real(is_grip ? 0.5 : 1e300), real(1))->flag;
        assert_finite(who.skeleton->object->bones, (size_t)who.skeleton->object->bone_count * sizeof(bore_transform));
        assert_false(is_scaled);
    }
}

TEST(a_shooter_that_hasnt_run_gives_finite_answers) {
    variant *solver = new_object("BoresightShooterSolver");
    call(solver, "start", bodiless_outfit("rifle"), null());
    assert_finite(call(solver, "get_viewmodel_stretch")->transform, sizeof(gd_transform));
    variant *direction = call(solver, "get_pellet_direction", new_object("BoresightShot"), whole(INT64_MAX));
    assert_finite(&direction->vector, sizeof(bore_vec3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(every_method_of_a_new_object_takes_any_value_of_its_type),
        SCRIPT_TEST(the_wrong_type_or_number_of_arguments_is_the_engines_error),
        SCRIPT_TEST(a_refused_call_returns_its_types_default),
        SCRIPT_TEST(running_solvers_take_any_call_in_any_order),
        SCRIPT_TEST(outfits_take_any_model_hints_and_camera),
        SCRIPT_TEST(an_outfit_that_failed_offers_nothing),
        SCRIPT_TEST(a_mesh_whose_arrays_disagree_is_refused),
        SCRIPT_TEST(a_viewmodels_weapon_takes_only_a_finite_size),
        SCRIPT_TEST(a_shooter_that_hasnt_run_gives_finite_answers),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
