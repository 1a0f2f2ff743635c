// A rig file owns its stances' memory: it is shared by copies, never changed in place, and released all at once.
#include "boresight/rig.h"
#include "settings/rationed_memory.h"
#include "support/test.h"

#include <stdio.h>

static const char text[] = "{\"mounts\": [{\"stance\": {\"joints\": [{\"joint\": \"a\"} /* ours */]}},"
                           "{\"low_ready\": {\"joints\": [{\"joint\": \"b\"}, {\"joint\": \"c\"}]},"
                           "\"standing\": {\"joints\": [{\"joint\": \"d\"}]}}]}";

static bool read_with(bore_rig_file *file, ration *memory, bore_error *error) {
    return bore_rig_file_read(file, text, strlen(text), &(bore_read_options){.allocator = ration_allocator(memory)},
                              error);
}

TEST(reading_or_copying_may_run_out_anywhere_and_leaks_nothing) {
    bore_rig_file file;
    bore_rig_file copy;
    for (int refused = 0; refused <= 6; refused++) { // Each takes one allocation for each of three stances.
        ration memory = {.refused = refused};
        bore_allocator allocator = ration_allocator(&memory);
        bore_error error = {0};
        bool is_copied = read_with(&file, &memory, &error) && bore_rig_file_copy(&copy, &file, &allocator, &error);
        assert_int_equal(error.status, refused < 6 ? BORE_OUT_OF_MEMORY : BORE_OK);
        bore_rig_file_release(&file);
        assert_null(file.mounts[1].standing.joints);
        if (is_copied) {
            assert_string_equal(copy.mounts[1].low_ready.joints[1].joint.name, "c");
            assert_string_equal(copy.mounts[1].standing.joints[0].joint.name, "d");
            bore_rig_file_release(&copy);
        }
        assert_int_equal(memory.live, 0);
    }
}

TEST(setting_a_joint_leaves_a_copy_of_the_mount_as_it_was) {
    ration memory = {.refused = -1};
    bore_rig_file file;
    assert_true(read_with(&file, &memory, NULL));
    bore_mount_def before = file.mounts[0];
    assert_true(bore_rig_file_set(&file, "mounts[0].stance.joints[0].joint", "x", NULL));
    assert_true(bore_rig_file_set(&file, "mounts[0].stance.joints[1]", "{joint: y}", NULL));
    assert_false(bore_rig_file_set(&file, "mounts[0].stance.joints[3].joint", "z", NULL));
    assert_true(bore_rig_file_set(&file, "mounts[1].stance.joints", "[{joint: z}]", NULL));
    assert_string_equal(before.stance.joints[0].joint.name, "a");
    assert_int_equal(file.mounts[0].stance.joint_count, 2);
    assert_string_equal(file.mounts[0].stance.joints[0].joint.name, "x");
    assert_near(file.mounts[0].stance.joints[1].rotation.w, 1, 0);
    assert_string_equal(file.mounts[1].stance.joints[0].joint.name, "z");

    char rewritten[1024];
    assert_in_range(bore_rig_file_rewrite(&file, text, strlen(text), rewritten, sizeof rewritten, NULL), 1,
                    sizeof rewritten - 1);
    assert_contains(rewritten, "{\"joint\": \"x\"}, /* ours */ {\"joint\": \"y\", \"rotation\": [0, 0, 0, 1]}");
    assert_contains(rewritten, "\"stance\": {\"joints\": [{\"joint\": \"z\"");
    bore_rig_file_release(&file);
    assert_int_equal(memory.live, 0);
}

TEST(a_stance_has_a_limit) {
    bore_rig_file file = bore_default_rig_file();
    assert_true(bore_rig_file_set(&file, "mounts[0].name", "gun", NULL));
    for (int i = 0; i <= BORE_MAX_STANCE_JOINTS; i++) {
        char key[64];
        snprintf(key, sizeof key, "mounts[0].stance.joints[%d].joint", i);
        assert_int_equal(bore_rig_file_set(&file, key, "a", NULL), i < BORE_MAX_STANCE_JOINTS);
    }
    bore_rig_file_release(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_or_copying_may_run_out_anywhere_and_leaks_nothing),
        cmocka_unit_test(setting_a_joint_leaves_a_copy_of_the_mount_as_it_was),
        cmocka_unit_test(a_stance_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
