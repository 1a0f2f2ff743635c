// The line of a shot from the muzzle.
#include "aim/aimed.h"

#define SIGHT_HEIGHT_M 0.072

/// Floats place a point a few metres off to about a micrometre.
#define ROUNDING_M 1e-5

static figure level_sighted(figure_options options) {
    figure body = figure_rifleman(options);
    body.def.mount.sights.enabled = true;
    body.def.mount.sights.front_m = (bore_offset){-0.05F, 0, (float)SIGHT_HEIGHT_M};
    body.def.mount.sights.rear_m = (bore_offset){-0.45F, 0, 0};
    return body;
}

/// Level with the eye, and straight ahead of it.
static bore_aim_input sighting_ahead(const figure *body, double forward_m) {
    bore_aim_input input = input_at(figure_point(body, forward_m, 0.04, 1.64));
    input.sights = 1;
    return input;
}

static double miss_of(bore_vec3 origin, bore_vec3 direction, bore_vec3 target) {
    return point_off_line(point_of(target), point_of(origin), point_add(point_of(origin), point_of(direction)));
}

static double shot_miss_deg(const bore_aim_result *result, bore_vec3 target) {
    return point_angle_deg(point_of(result->shot.forward),
                           point_sub(point_of(target), point_of(result->shot.position)));
}

TEST(a_sighted_shot_climbs_from_the_muzzle_to_a_target_that_the_bore_passes_under) {
    figure body = level_sighted((figure_options){.carry = AS_VIEWMODEL});
    body.def.mount.sights.eye_relief_m = 0.12F; // So the muzzle is 0.08 + 0.12 + 0.45 + 0.05 = 0.7 m ahead.
    bore_aim_input input = sighting_ahead(&body, 10.7);
    bore_aim_result result = aim_once(&body, input).result;
    assert_flag(result.flags, BORE_AIM_ON_TARGET);
    assert_at_most(result.sights_error_m, HAND_TOLERANCE);
    assert_near(miss_of(result.muzzle.position, result.muzzle.forward, input.target), SIGHT_HEIGHT_M, ROUNDING_M);

    assert_memory_equal(&result.shot.position, &result.muzzle.position, sizeof(bore_vec3));
    assert_near(point_angle_deg(point_of(result.shot.forward), point_of(result.muzzle.forward)), 0.41252, 1e-4);
    assert_near(point_dot(point_of(result.shot.forward), point_of(result.shot.up)), 0, 1e-6);
    assert_at_most(miss_of(result.shot.position, result.shot.forward, input.target), ROUNDING_M);
    assert_at_most(point_distance(point_of(result.zero_point), point_of(input.target)), ROUNDING_M);
    figure_destroy(&body);
}

TEST(a_shot_parallel_to_the_bore_starts_on_the_sight_line) {
    figure body = level_sighted((figure_options){0});
    bore_aim_input input = sighting_ahead(&body, 10);
    bore_aim_result result = aim_once(&body, input).result;
    assert_near(point_distance(point_of(result.shot_origin), point_of(result.muzzle.position)), SIGHT_HEIGHT_M,
                ROUNDING_M);
    assert_at_most(miss_of(result.shot_origin, result.muzzle.forward, input.target), ROUNDING_M);
    figure_destroy(&body);
}

TEST(from_the_hip_or_with_converge_the_shot_is_the_bore) {
    figure body = level_sighted((figure_options){0});
    for (int converges = 0; converges < 2; converges++) {
        body.def.mount.sights.converge = converges;
        bore_aim_input input = sighting_ahead(&body, 10);
        input.sights = (float)converges;
        bore_aim_result result = aim_once(&body, input).result;
        assert_memory_equal(&result.shot, &result.aimed_muzzle, sizeof(bore_frame));
        assert_memory_equal(&result.shot_origin, &result.muzzle.position, sizeof(bore_vec3));
        assert_at_most(shot_miss_deg(&result, input.target), AIM_TOLERANCE_DEG);
    }
    figure_destroy(&body);
}

TEST(it_hits_all_the_way_up_through_sloping_and_canted_sights_in_any_space) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        figure body = level_sighted((figure_options){.space = seed % 2 ? bore_space_unreal() : bore_space_gltf(),
                                                     .carry = seed % 4 < 2 ? IN_HAND : AS_VIEWMODEL,
                                                     .seed = seed,
                                                     .scaled = true});
        body.def.mount.sights.rear_m.up = 0.01F;
        body.def.mount.sights.cant_deg = seed % 3 == 0 ? 20 : 0;
        body.def.motion.sway.drift_deg.yaw = 3;
        bore_aim_input input = input_at(figure_target(&body, 3.0 * (double)seed - 30, 20, 5));
        input.sights = (float)(seed % 5) / 4;
        bore_aim_result result = aim_once(&body, input).result;
        assert_at_most(shot_miss_deg(&result, input.target), AIM_TOLERANCE_DEG);
        figure_destroy(&body);
    }
}

TEST(a_target_at_the_muzzle_tips_the_shot_by_one_in_eight_at_most) {
    figure body = level_sighted((figure_options){.carry = AS_VIEWMODEL});
    bore_aim_result result = aim_once(&body, sighting_ahead(&body, 0.9)).result;
    assert_near(point_angle_deg(point_of(result.shot.forward), point_of(result.muzzle.forward)), 7.125, 1e-3);
    figure_destroy(&body);
}

TEST(a_limit_that_keeps_the_gun_off_its_target_keeps_the_shot_off_too) {
    figure body = level_sighted((figure_options){0});
    body.def.rig.tracking.max_yaw_deg = 30;
    bore_aim_input input = input_at(figure_target(&body, 50, 0, 1e4));
    input.sights = 1;
    bore_aim_result result = aim_once(&body, input).result;
    assert_near(shot_miss_deg(&result, input.target), 20, 0.01);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sighted_shot_climbs_from_the_muzzle_to_a_target_that_the_bore_passes_under),
        cmocka_unit_test(a_shot_parallel_to_the_bore_starts_on_the_sight_line),
        cmocka_unit_test(from_the_hip_or_with_converge_the_shot_is_the_bore),
        cmocka_unit_test(it_hits_all_the_way_up_through_sloping_and_canted_sights_in_any_space),
        cmocka_unit_test(a_target_at_the_muzzle_tips_the_shot_by_one_in_eight_at_most),
        cmocka_unit_test(a_limit_that_keeps_the_gun_off_its_target_keeps_the_shot_off_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
