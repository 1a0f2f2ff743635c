// How the extension starts, and how the library's structs and transforms look to a script.
#include "scene.h"

#include "engine/transforms.h"
#include "godot_records.h"
#include "support/random.h"

// A few roundings of a float, in numbers of up to 3.
#define TRANSFORM_TOLERANCE 3e-6

TEST(only_an_editor_is_given_help) {
    int record_count = 0;
    while (record_classes[record_count]) {
        record_count++;
    }
    for (int is_editor = 0; is_editor < 2; is_editor++) {
        assert_true(engine_start((engine_build){.is_editor = is_editor}));
        assert_int_equal(engine_help_page_count(), is_editor ? record_count + 1 : 0);
        engine_stop();
    }
}

TEST(an_engine_that_lacks_something_is_told_what) {
    assert_false(engine_start((engine_build){.lacks = "classdb_construct_object2"}));
    assert_complaint("classdb_construct_object2");
    engine_stop();

    assert_false(engine_start((engine_build){.lacks = "print_error"}));
    engine_stop();

    assert_true(engine_start((engine_build){.is_editor = true, .lacks = "Skeleton3D"}));
    assert_complaint("3D nodes");
    assert_null(engine_extension_class(0));
    engine_stop();
}

TEST(the_version_and_constants_are_the_librarys) {
    assert_string_equal(text_of(call(new_object("Boresight"), "get_version")), bore_version());
    assert_int_equal(engine_constant("NO_JOINT"), BORE_NO_JOINT);
    assert_int_equal(engine_constant("GUN_RELOAD_COMMIT"), BORE_GUN_RELOAD_COMMIT);
}

static void *struct_in(const variant *held) {
    return ((record *)held->object->instance)->value;
}

/// One value, as a script and as C hold it.
typedef struct sample {
    variant *in_script;
    size_t size;
    unsigned char in_c[sizeof(bore_transform)];
} sample;

static sample sample_as(variant *in_script, const void *in_c, size_t size) {
    sample made = {in_script, size, {0}};
    assert_true(size <= sizeof made.in_c);
    memcpy(made.in_c, in_c, size);
    return made;
}

#define SAMPLE(in_script, type, ...) sample_as(in_script, &(type){__VA_ARGS__}, sizeof(type))

/// Each is exact in a float.
static sample sample_for(const record_field *field) {
    static const float numbers[] = {0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F};
    switch (field->kind) {
    case FIELD_BOOL:
        return SAMPLE(flag(true), bool, true);
    case FIELD_INT32:
        return SAMPLE(whole(-123456789), int32_t, -123456789);
    case FIELD_UINT32:
        return SAMPLE(whole(4000000000), uint32_t, 4000000000);
    case FIELD_UINT64:
        return SAMPLE(whole(-2), uint64_t, UINT64_MAX - 1);
    case FIELD_FLOAT:
        return SAMPLE(real(-2.625), float, -2.625F);
    case FIELD_DOUBLE:
        return SAMPLE(real(0.1), double, 0.1);
    case FIELD_FLOATS:
        return sample_as(items(GD_FLOATS, numbers, field->count), numbers, (size_t)field->count * sizeof *numbers);
    case FIELD_VECTOR:
        return SAMPLE(vector((bore_vec3){1, 2, 3}), bore_vec3, 1, 2, 3);
    case FIELD_OFFSET:
        return SAMPLE(vector((bore_vec3){1, 2, 3}), bore_offset, .forward = -3, .right = 1, .up = 2);
    case FIELD_FRAME: // Turned a quarter to the left.
        return SAMPLE(transform((gd_transform){{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}, {1, 2, 3}}), bore_frame,
                      .position = {1, 2, 3}, .forward = {-1, -0.0F, -0.0F}, .up = {0, 1, 0});
    case FIELD_TRANSFORM: // Turned a third about the diagonal.
        return SAMPLE(transform((gd_transform){{{0, 0, 8}, {2, 0, 0}, {0, 4, 0}}, {1, 2, 3}}), bore_transform,
                      {1, 2, 3}, {0.5F, 0.5F, 0.5F, 0.5F}, {2, 4, 8});
    default:
        return (sample){0};
    }
}

static void assert_same_floats(const float *actual, const float *expected, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], 0);
    }
}

static void assert_same_value(variant *actual, variant *expected) {
    assert_int_equal(actual->type, expected->type);
    if (expected->type == GD_FLOATS) {
        assert_int_equal(actual->array.count, expected->array.count);
        assert_same_floats(actual->array.items, expected->array.items, expected->array.count);
    } else if (expected->type == GD_TRANSFORM || expected->type == GD_VECTOR3) {
        assert_same_floats(value_contents(actual), value_contents(expected), expected->type == GD_VECTOR3 ? 3 : 12);
    } else {
        assert_memory_equal(value_contents(actual), value_contents(expected), expected->type == GD_BOOL ? 1 : 8);
    }
}

static void check_parts(const variant *owner, const record_field *field) {
    char *place = (char *)struct_in(owner) + field->offset;
    if (field->kind == FIELD_RECORD) {
        assert_ptr_equal(struct_in(call(owner, field->getter.name)), place);
        return;
    }
    size_t size = ((const record_class *)field->getter.returns.of)->struct_size;
    for (int32_t i = 0; i < field->count; i++) {
        assert_ptr_equal(struct_in(call(owner, field->getter.name, whole(i))), place + (size_t)i * size);
    }
    assert_true(is_null(call(owner, field->getter.name, whole(field->count))));
    assert_complaint("out of range");
}

static void check_field(const record_class *described, const record_field *field) {
    variant *owner = new_object(described->described.name);
    sample expected = sample_for(field);
    if (!expected.in_script) {
        check_parts(owner, field);
        return;
    }
    char *held = memset(struct_in(owner), 0, described->struct_size);
    char *wanted = items(GD_BYTES, held, (int64_t)described->struct_size)->array.items;
    assert_true(field->offset + expected.size <= described->struct_size);
    memcpy(wanted + field->offset, expected.in_c, expected.size);
    if (field->setter.name) {
        set(owner, field->getter.returns.name, expected.in_script);
        assert_memory_equal(held, wanted, described->struct_size);
        assert_int_equal(owner->object->change_count, described->described.is_resource);
    }
    memcpy(held, wanted, described->struct_size);
    assert_same_value(get(owner, field->getter.returns.name), expected.in_script);
}

TEST(each_property_is_its_field_and_touches_no_other) {
    for (const record_class *const *each = record_classes; *each; each++) {
        for (int32_t i = 0; i < (*each)->field_count; i++) {
            int mark = mark_values();
            check_field(*each, &(*each)->fields[i]);
            drop_values_since(mark);
        }
    }
}

TEST(records_start_at_the_defaults_and_have_the_structs_names) {
    variant *input = new_object("BoresightShooterInput"), *camera = new_object("BoresightCameraDef");
    const bore_shooter_input *in_c = struct_in(input);
    assert_true(in_c->plant_feet && in_c->aim_weight == 1);
    set(input, "gun.trigger", flag(true));
    set(input, "lean", whole(1));
    set(input, "gun.weapon", whole(INT64_C(1) << 32));
    assert_true(in_c->gun.trigger && in_c->lean == 1 && in_c->gun.weapon == INT32_MAX);
    set(camera, "boom_offset_m", vector((bore_vec3){0.5F, 0, 3}));
    assert_near(((bore_camera_def *)struct_in(camera))->boom.offset_m.forward, -3, 0);

    set(input, "arm_weights", items(GD_FLOATS, (float[BORE_MAX_ARMS + 1]){0}, BORE_MAX_ARMS + 1));
    assert_complaint("too many");
    assert_near(in_c->arm_weights[0], 1, 0);
}

TEST(a_part_keeps_its_owner_alive_and_no_longer) {
    variant *solver = new_object("BoresightShooterSolver"), *input = call(solver, "get_input"),
            *gun = get(input, "gun");
    drop(solver);
    drop(input);
    set(gun, "speed_mps", real(4));
    assert_near(get(gun, "speed_mps")->real, 4, 0);
    assert_int_equal(engine_object_count(), 3);
    drop(gun);
    assert_int_equal(engine_object_count(), 0);
}

static point any_point(dice *source, double low, double high) {
    double x = dice_between(source, low, high), y = dice_between(source, low, high);
    return (point){x, y, dice_between(source, low, high)};
}

/// Half turns are among them, where a quaternion's last part is zero.
TEST(transforms_come_apart_and_together_again) {
    dice source = {19};
    for (int i = 0; i < 1000; i++) {
        bore_transform parts = {.translation = point_to_floats(any_point(&source, -3, 3))};
        point axis = any_point(&source, -1, 1);
        parts.rotation = turn_about(axis, i % 4 == 0 ? 180 : dice_between(&source, -180, 180));
        parts.scale = point_to_floats(any_point(&source, 0.01, 3));
        parts.scale.y *= i % 3 == 0 ? -1.0F : 1.0F;
        affine expected = affine_of(parts);
        gd_transform joined = gd_from_parts(parts), given = to_godot(expected);
        assert_same_transform(&joined, expected, TRANSFORM_TOLERANCE);
        assert_same_transform(&given, affine_of(gd_to_parts(&given, (bore_quat){0, 0, 0, 1})), TRANSFORM_TOLERANCE);
    }
}

TEST(a_flat_basis_keeps_the_rotation_that_it_had) {
    bore_quat had = turn_about((point){1, 2, 3}, 40);
    bore_transform parts = gd_to_parts(&(gd_transform){.origin = {1, 2, 3}}, had);
    assert_memory_equal(&parts, (&(bore_transform){{1, 2, 3}, had, {0, 0, 0}}), sizeof parts);
}

/// An importer hides a part with a scale of next to nothing, whose square is too small for a float.
TEST(a_tiny_or_huge_basis_comes_apart_as_any_other) {
    static const float sizes[] = {1e-15F, -1e-18F, 1e-22F, 1e-30F, 1e20F};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        bore_transform parts = {{0, 0, 0}, turn_about((point){1, 2, 3}, 40), {sizes[i], sizes[i], sizes[i]}};
        gd_transform given = to_godot(affine_of(parts));
        bore_transform found = gd_to_parts(&given, (bore_quat){0, 0, 0, 1});
        assert_near(found.scale.y / sizes[i], 1, TRANSFORM_TOLERANCE);
        assert_at_most(turn_between_deg(found.rotation, parts.rotation), AIM_TOLERANCE_DEG);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_editor_is_given_help),
        cmocka_unit_test(an_engine_that_lacks_something_is_told_what),
        SCRIPT_TEST(the_version_and_constants_are_the_librarys),
        SCRIPT_TEST(each_property_is_its_field_and_touches_no_other),
        SCRIPT_TEST(records_start_at_the_defaults_and_have_the_structs_names),
        SCRIPT_TEST(a_part_keeps_its_owner_alive_and_no_longer),
        cmocka_unit_test(transforms_come_apart_and_together_again),
        cmocka_unit_test(a_flat_basis_keeps_the_rotation_that_it_had),
        cmocka_unit_test(a_tiny_or_huge_basis_comes_apart_as_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
