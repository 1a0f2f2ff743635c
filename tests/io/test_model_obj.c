// OBJ files as people save them, and the files beside them.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/draft.h"

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
#define RED_SQUARE SQUARE "usemtl Red paint\nf 1 2 3 4\n"
#define RED "newmtl Red paint\nKd 0.5 0.25 0.125\n"

static void put_text(const char *path, const char *text) {
    mkdir("in", 0777);
    put_file(path, text, strlen(text));
}

static bore_model *load(const char *text, bool allow_outside) {
    put_text("in/my gun.OBJ", text);
    bore_model_options options = watch_warnings();
    options.allow_outside = allow_outside;
    bore_error error = {0};
    bore_model *model = bore_model_load("in/my gun.OBJ", &options, &error);
    assert_string_equal(error.message, "");
    return model;
}

static void assert_red_square(bore_model *model) {
    bore_setup_input input = bore_model_setup_input(model);
    assert_string_equal(last_warning, "");
    assert_int_equal(input.mesh_count, 1);
    assert_int_equal(input.meshes[0].triangle_count, 2);
    assert_int_equal(input.meshes[0].vertex_count, 4);
    assert_vec3(input.meshes[0].positions[2], 2, 1, 0);
    assert_vec3(bore_model_mesh_colour(model, 0), 0.5, 0.25, 0.125);
    bore_model_destroy(model);
}

static void assert_grey(bore_model *model, const char *warning) {
    assert_contains(last_warning, "\"Red paint\" are grey");
    assert_contains(last_warning, warning);
    assert_vec3(bore_model_mesh_colour(model, 0), 0.6, 0.6, 0.6);
    bore_model_destroy(model);
}

TEST(every_way_of_writing_a_square_gives_the_same) {
    static const char *const texts[] = {
        "mtllib red paint.mtl\n" RED_SQUARE,
        "\xEF\xBB\xBF" RED_SQUARE "mtllib \"RED Paint.MTL\" ",
        "mtllib C:\\Users\\me\\red paint.mtl\r\n  v 0 0 0\r\n\tv\t2 0 0 1\r\nv 2 1 0 # far\r\nv .0 1 0\r\n"
        "usemtl Red paint \r\nf -4 -3 \\\r\n-2 -1",
        "mtllib red paint.mtl\rv 0 0 0\rv 2 0 0\rv 2 1 0\rv 0 1 0\rusemtl Red paint\rl 1 3\rf 1 2 3 4\rp 2\r",
        "mtllib lost.mtl second.mtl\n" RED_SQUARE,
    };
    put_text("in/red paint.mtl", "\xEF\xBB\xBF" RED);
    put_text("in/second.mtl", "newmtl Red paint\r\n\tkd .5 .25 .125 # brick\r\nnewmtl Other\r\nKd 1\r\n");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_red_square(load(texts[i], false));
    }
}

TEST(objects_and_groups_are_named_nodes) {
    bore_model *model = load(SQUARE "o Main body\ng Front sight\nf 1 2 3\ng Main body\nf 1 2 3\no Grip\nf 1 2 3\n"
                                    "o Main body\ng Front sight\nf 1 3 4\ng unused\n",
                             false);
    bore_setup_input input = bore_model_setup_input(model);
    static const char *const holders[] = {"Main body", "Front sight", "Front sight", "Grip"};
    assert_int_equal(bore_skeleton_joint_count(input.skeleton), 4);
    assert_int_equal(input.mesh_count, COUNT_OF(holders));
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        assert_string_equal(bore_skeleton_name(input.skeleton, input.meshes[i].joint), holders[i]);
    }
    assert_int_equal(bore_skeleton_parent(input.skeleton, input.meshes[1].joint), input.meshes[0].joint);
    bore_model_destroy(model);
}

TEST(a_lost_library_leaves_grey_unless_one_has_the_models_name) {
    assert_grey(load("mtllib lost.mtl\n" RED_SQUARE, false), "\"lost.mtl\" is missing");
    put_text("in/my gun.mtl", RED);
    assert_red_square(load("mtllib lost.mtl\n" RED_SQUARE, false));
    assert_int_equal(unlink("in/my gun.mtl"), 0);
}

TEST(a_library_outside_the_folder_needs_leave) {
    put_text("outer.mtl", RED);
    assert_int_equal(symlink("../outer.mtl", "in/link.mtl"), 0);
    assert_grey(load("mtllib ../outer.mtl\n" RED_SQUARE, false), "outside the model's folder");
    assert_grey(load("mtllib ../OUTER.mtl\n" RED_SQUARE, false), "OUTER.mtl");
    assert_grey(load("mtllib link.mtl\n" RED_SQUARE, false), "outside the model's folder");
    assert_red_square(load("mtllib ../outer.mtl\n" RED_SQUARE, true));
}

TEST(textures_and_vertex_colours_are_kept) {
    put_text("in/Wood grain.png", "\x89PNG....");
    put_text("outer.png", "\x89PNG....");
    put_text("in/wood.mtl", "newmtl a\nmap_Kd -bm 1 D:\\art\\wood grain.PNG\nnewmtl b\nmap_Kd ../outer.png\n");
    bore_model *model = load("mtllib wood.mtl\n" SQUARE "v 0 0 1 255 0 128 255\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
                             "usemtl b\nf 5 5 5\n",
                             false);
    assert_contains(last_warning, "\"../outer.png\" is outside");
    assert_false(bore_model_save(model, "in/wood.mtl", NULL));
    assert_true(bore_model_save(model, "out.glb", NULL));
    json_t *root = read_saved("out.glb", NULL);
    assert_int_equal(json_array_size(find(root, "images")), 1);
    assert_non_null(find(root, "meshes/0/primitives/0/attributes/TEXCOORD_0"));
    assert_null(find(root, "meshes/0/primitives/0/attributes/COLOR_0"));
    size_t colours = (size_t)json_integer_value(find(root, "meshes/0/primitives/1/attributes/COLOR_0"));
    json_t *accessor = json_array_get(find(root, "accessors"), colours);
    assert_near(json_number_value(find(accessor, "max/0")), 1, 1e-6);
    assert_near(json_number_value(find(accessor, "max/2")), 0.21586, 1e-4); // sRGB's 128.
    json_decref(root);
    bore_model_destroy(model);
}

TEST(damage_is_named) {
    static const char *const cases[][2] = {
        {SQUARE "v 1 2\nf 1 2 3\n", "line 5: a vertex needs three numbers"},
        {SQUARE "l 1 2\n", "4 vertices, but no faces"},
        {SQUARE "f 1 2 9\n", "out of range"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bore_error error;
        assert_null(bore_model_read(cases[i][0], strlen(cases[i][0]), "gun.obj", NULL, &error));
        assert_contains(error.message, "gun.obj");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(only_a_material_that_is_plainly_transparent_becomes_so) {
    static const struct {
        const char *name, *statements, *mode;
        double opacity;
    } cases[] = {
        {"a", "d 0.25", "BLEND", 0.25},
        {"b", "Tr .75 # as the other end of the scale", "BLEND", 0.25},
        {"c", "d 0.25\nTr 0.25", "BLEND", 0.25},
        {"d", "Tr 0.5\nd 1", "", 1},
        {"e", "Tr 1", "", 1},
        {"f", "d -halo 0.5\nd 100", "", 1},
        {"Fiberglass", "d 0", "", 1},
        {"ScopeGlass.001", "d 0", "BLEND", 0.1},
        {"g", "map_Kd a.png\nd 0.5", "BLEND", 0.5},
        {"h", "map_Kd a.png\nmap_d a.png", "MASK", 1},
        {"lens", "map_Kd a.png\nmap_d a.png", "BLEND", 1},
        {"i", "map_Kd a.png\nmap_d other.png", "", 1},
    };
    char library[1024] = "", text[1024] = "mtllib clear.mtl\n" SQUARE;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t used = strlen(library);
        snprintf(library + used, sizeof library - used, "newmtl %s\n%s\n", cases[i].name, cases[i].statements);
        used = strlen(text);
        snprintf(text + used, sizeof text - used, "usemtl %s\nf 1 2 3\n", cases[i].name);
    }
    put_text("in/a.png", "\x89PNG....");
    put_text("in/clear.mtl", library);
    bore_model *model = load(text, false);
    assert_true(bore_model_save(model, "out.glb", NULL));
    json_t *root = read_saved("out.glb", NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *material = json_array_get(find(root, "materials"), i + 1); // After the one for faces with none.
        json_t *mode = find(material, "alphaMode"), *alpha = find(material, "pbrMetallicRoughness/baseColorFactor/3");
        assert_string_equal(json_string_value(find(material, "name")), cases[i].name);
        assert_string_equal(mode ? json_string_value(mode) : "", cases[i].mode);
        assert_near(alpha ? json_number_value(alpha) : 1, cases[i].opacity, 1e-6);
    }
    json_decref(root);
    bore_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_square_gives_the_same),
        cmocka_unit_test(objects_and_groups_are_named_nodes),
        cmocka_unit_test(a_lost_library_leaves_grey_unless_one_has_the_models_name),
        cmocka_unit_test(a_library_outside_the_folder_needs_leave),
        cmocka_unit_test(textures_and_vertex_colours_are_kept),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(only_a_material_that_is_plainly_transparent_becomes_so),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
