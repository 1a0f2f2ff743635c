// A host that has set a decimal-comma locale reads and writes the same numbers as one that hasn't.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "boresight/boresight.h"
#include "io/draft.h"

#define COMMA_LOCALE "de_DE.UTF-8"

enum {
    MAX_TEXT = 1 << 16
};

static void use_locale(const char *name, const char *one_and_a_half) {
    if (!setlocale(LC_ALL, name)) {
        fail_msg("There is no %s locale. Run \"scripts/require locale\", build again, and use ctest.", name);
    }
    char printed[8];
    snprintf(printed, sizeof printed, "%g", 1.5);
    assert_string_equal(printed, one_and_a_half);
}

/// Reads something and puts what came of it in `out`, which is zeroed and holds MAX_TEXT.
typedef void job(char *out);

static void assert_same_in_both_locales(job *run, const char *part) {
    char *with_point = test_calloc(2, MAX_TEXT);
    char *with_comma = with_point + MAX_TEXT;
    use_locale("C", "1.5");
    run(with_point);
    use_locale(COMMA_LOCALE, "1,5");
    run(with_comma);
    assert_string_equal(localeconv()->decimal_point, ","); // The library has left the host's choice alone.
    assert_contains(with_comma, part);
    assert_string_equal(with_comma, with_point);
    test_free(with_point);
}

static void rewrite_rig(char *out) {
    static bore_rig_file rig;
    size_t size = 0;
    char *text = bore_file_read(FIXTURES "rig.json", MAX_TEXT, &size, NULL);
    assert_true(bore_rig_file_read(&rig, text, size, NULL, NULL));
    assert_true(bore_rig_file_set(&rig, "eye.position", "0.25,1.5,-2.125", NULL));
    bore_rig_file_write(&rig, out, MAX_TEXT);
    bore_rig_file_release(&rig);
    bore_file_free(text);
}

static void rewrite_weapon(char *out) {
    bore_weapon_def weapon;
    assert_true(bore_weapon_load(&weapon, FIXTURES "weapon.json", NULL, NULL));
    weapon.equip_s = 0.375F;
    bore_weapon_write(&weapon, out, MAX_TEXT);
}

static void rewrite_take(char *out) {
    size_t size = 0;
    char *text = bore_file_read(FIXTURES "take.json", MAX_TEXT, &size, NULL);
    bore_take *take = bore_take_read(text, size, NULL, NULL);
    assert_non_null(take);
    bore_take_write(take, out, MAX_TEXT);
    bore_take_destroy(take);
    bore_file_free(text);
}

TEST(settings_files_are_the_same) {
    assert_same_in_both_locales(rewrite_rig, "[0.25, 1.5, -2.125]");
    assert_same_in_both_locales(rewrite_weapon, "\"equip_s\": 0.375,");
    assert_same_in_both_locales(rewrite_take, "\"duration_s\": 3.0000000001,");
}

static void rewrite_csv(char *out) {
    static const char text[] = "yaw;pitch\n0,25;1.5\n-1;2,75\n";
    bore_pattern pattern;
    assert_true(bore_pattern_read_csv(&pattern, text, strlen(text), BORE_CSV_ABSOLUTE, NULL, NULL));
    bore_pattern_write_csv(&pattern, BORE_CSV_DELTAS, out, MAX_TEXT);
}

TEST(csv_is_the_same) {
    assert_same_in_both_locales(rewrite_csv, "\n0.25,1.5\n-1.25,1.25\n");
}

static void refuse_a_frame_rate(char *out) {
    draft file = draft_rig();
    bore_model *model = draft_load(&file);
    bore_error error = {0};
    assert_null(bore_recording_create(bore_model_skeleton(model), -2.5, &error));
    memcpy(out, error.message, sizeof error.message);
    bore_model_destroy(model);
}

TEST(messages_are_the_same) {
    assert_same_in_both_locales(refuse_a_frame_rate, "-2.5");
}

static void rewrite_model(char *out) {
    static const char text[] = "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], "
                               "\"nodes\": [{\"translation\": [0.25, 1.5e1, -2.125]}], \"extras\": [0.1, 1.5e99]}";
    bore_model *model = bore_model_read(text, strlen(text), "a.gltf", NULL, NULL);
    assert_non_null(model);
    bore_transform pose = *bore_skeleton_rest_pose(bore_model_skeleton(model));
    assert_vec3(pose.translation, 0.25, 15, -2.125);
    bore_recording *recording = bore_recording_create(bore_model_skeleton(model), 8, NULL);
    pose.translation.x = 0.75F;
    assert_true(bore_recording_add(recording, &pose, NULL) && bore_recording_add(recording, &pose, NULL));
    assert_true(bore_model_add_animation(model, "Moved", recording, -1, NULL));
    bore_recording_destroy(recording);
    bore_model_destroy(save_and_reload(save_and_reload(model, "out.glb"), "out.gltf"));
    size_t size = 0;
    char *saved = bore_file_read("out.gltf", MAX_TEXT - 1, &size, NULL);
    assert_non_null(saved);
    memcpy(out, saved, size);
    bore_file_free(saved);
}

TEST(models_are_the_same) {
    assert_same_in_both_locales(rewrite_model, "0.125"); // The time of the second frame.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_files_are_the_same),
        cmocka_unit_test(csv_is_the_same),
        cmocka_unit_test(messages_are_the_same),
        cmocka_unit_test(models_are_the_same),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
