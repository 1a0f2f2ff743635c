// The hands of other people's models. The expected joints are model-labelled, from their names and from renders.
#include "authoring/hold/hand.h"
#include "boresight/io.h"
#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

typedef struct known_hand {
    const char *path;
    int32_t finger_count;
    const char *index, *thumb; // The right hand's first joints.
} known_hand;

static const known_hand HANDS[] = {
    {"unreal-male/human-male.glb", 4, "index_01_r", "thumb_01_r"},
    {"godette/Godette_vrm_v4.vrm", 3, "Finger.r_Armature", "thumb.1.r_Armature"},
    {"animation-library/AnimationLibrary_Godot_Standard.gltf", 4, "DEF-f_index.01.R", "DEF-thumb.01.R"},
    {"fps-arms/fps_arms.glb", 4, "DEF-f_index.01.R", "DEF-thumb.01.R"},
    {"rogue/Rogue.glb", 0, NULL, NULL},
};

// All of them rest with their palms down.
static void check_hands(const known_hand *known, const bore_setup_input *input, bool by_shape) {
    bore_survey survey;
    bore_figure figure;
    assert_true(bore_survey_make(&survey, input, NULL));
    assert_true(bore_find_figure(&survey, BORE_NO_JOINT, &figure, NULL));
    for (int32_t joint = 0; by_shape && joint < survey.joint_count; joint++) {
        survey.joints[joint].words &= ~(WORD_FINGER | WORD_THUMB);
        survey.joints[joint].words_below &= ~(WORD_FINGER | WORD_THUMB);
    }
    for (int side = 0; side < 2; side++) {
        bore_hand hand;
        assert_true(bore_measure_hand(&survey, &figure, &figure.arms.at[side], &hand, NULL));
        assert_int_equal(hand.finger_count, known->finger_count);
        assert_at_most(vec3_dot(hand.palm_facing, figure.up), -0.95);
        assert_near(vec3_dot(vec3_sub(hand.palm, hand.wrist), hand.palm_facing) / hand.length, 0.125, 0.075);
        if (side == 0 && known->index) {
            assert_string_equal(bore_skeleton_name(input->skeleton, hand.fingers[0].joints[0]), known->index);
            assert_string_equal(bore_skeleton_name(input->skeleton, hand.thumb.joints[0]), known->thumb);
        }
    }
    bore_survey_release(&survey);
}

TEST(real_hands_are_read_with_and_without_their_names) {
    for (size_t i = 0; i < sizeof HANDS / sizeof *HANDS; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s", BORE_TEST_RIGS, HANDS[i].path);
        bore_model *model = bore_model_load(path, NULL, NULL);
        assert_non_null(model);
        bore_setup_input input = bore_model_setup_input(model);
        check_hands(&HANDS[i], &input, false);
        check_hands(&HANDS[i], &input, true);
        bore_model_destroy(model);
    }
}

int main(void) {
    if (access(BORE_TEST_RIGS, R_OK) != 0) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_hands_are_read_with_and_without_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
