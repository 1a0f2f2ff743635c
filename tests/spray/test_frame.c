// Aim frames mean the same in every space.
#include "spray/spaces.h"

static const bore_vec3 place = {1, 2, 3};

TEST(yaw_goes_right_and_then_pitch_goes_up) {
    for (int i = 0; i < ENGINE_COUNT; i++) {
        bore_space space = engines[i].space();
        bore_frame frame = bore_frame_at(&space, place, (bore_angles){30 + 720, 20, 0});
        double yaw = 30 * DEGREE, pitch = 20 * DEGREE;
        assert_along(engines[i], frame.forward, cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch), 3e-7);
        assert_along(engines[i], frame.up, -cos(yaw) * sin(pitch), -sin(yaw) * sin(pitch), cos(pitch), 3e-7);
        assert_memory_equal(&frame.position, &place, sizeof place);
    }
}

TEST(roll_tips_the_top_to_the_right) {
    for (int i = 0; i < ENGINE_COUNT; i++) {
        bore_space space = engines[i].space();
        bore_frame frame = bore_frame_at(&space, place, (bore_angles){0, 0, 30});
        assert_along(engines[i], frame.forward, 1, 0, 0, 0);
        assert_along(engines[i], frame.up, 0, 0.5, sqrt(0.75), 3e-7);
    }
}

TEST(a_frame_turns_about_its_own_axes) {
    for (int i = 0; i < ENGINE_COUNT; i++) {
        bore_space space = engines[i].space();
        bore_frame skyward = bore_frame_at(&space, place, (bore_angles){0, 90, 0});
        bore_frame turned = bore_frame_turn(&space, skyward, (bore_angles){30, 0, 0});
        assert_along(engines[i], turned.forward, 0, 0.5, sqrt(0.75), 3e-7);
        assert_along(engines[i], turned.up, -1, 0, 0, 3e-7);
    }
}

TEST(vectors_go_both_ways_through_a_frame_that_is_not_square) {
    for (int i = 0; i < ENGINE_COUNT; i++) {
        bore_space space = engines[i].space();
        bore_frame facing_right = {place, bore_space_to_model(&space, (bore_offset){0, 7, 0}),
                                   bore_space_to_model(&space, (bore_offset){0, 2, 3})};
        bore_vec3 vector = bore_frame_to_model(&space, facing_right, (bore_offset){1, 2, 3});
        assert_along(engines[i], vector, -2, 1, 3, 1e-6);
        bore_offset back = bore_frame_from_model(&space, facing_right, vector);
        assert_near(hypot(back.forward - 1, hypot(back.right - 2.0, back.up - 3)), 0, 1e-6);
    }
}

TEST(any_frame_turns_into_perpendicular_unit_vectors) {
    bore_space space = bore_space_gltf();
    for (int i = 0; i < WILD_COUNT * WILD_COUNT; i++) {
        float a = wild_values[i / WILD_COUNT], b = wild_values[i % WILD_COUNT];
        bore_frame frame =
            bore_frame_turn(&space, (bore_frame){{a, 0, 0}, {b, a, 0}, {a, b, 0}}, (bore_angles){a, b, a});
        assert_near(dot(frame.forward, frame.forward), 1, 1e-6);
        assert_near(dot(frame.up, frame.up), 1, 1e-6);
        assert_near(dot(frame.forward, frame.up), 0, 1e-6);
        assert_true(isfinite(frame.position.x));
    }
}

TEST(a_frame_means_the_same_at_any_length_and_with_its_up_near_its_forward) {
    const bore_space space = bore_space_unity();
    const float lengths[] = {1e-20F, 1e-7F, 1e-5F, 1, 1e5F, 1e7F, 1e20F};
    for (int i = 0; i < 7 * 7; i++) {
        for (int apart_deg = 2; apart_deg < 180; apart_deg += 8) {
            float forward = lengths[i % 7], up = lengths[i / 7];
            bore_frame frame = {
                place, {forward, 0, 0}, {up * (float)cos(apart_deg * DEGREE), 0, up * (float)sin(apart_deg * DEGREE)}};
            bore_vec3 vector = bore_frame_to_model(&space, frame, (bore_offset){1, 2, 3});
            assert_near(vector.x, 1, 1e-6); // Forward is x and up is z, so in a left-handed space right is y.
            assert_near(vector.y, 2, 1e-6);
            assert_near(vector.z, 3, 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaw_goes_right_and_then_pitch_goes_up),
        cmocka_unit_test(roll_tips_the_top_to_the_right),
        cmocka_unit_test(a_frame_turns_about_its_own_axes),
        cmocka_unit_test(vectors_go_both_ways_through_a_frame_that_is_not_square),
        cmocka_unit_test(any_frame_turns_into_perpendicular_unit_vectors),
        cmocka_unit_test(a_frame_means_the_same_at_any_length_and_with_its_up_near_its_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
