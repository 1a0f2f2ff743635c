// The viewmodel's size, the two ways to draw it, and its points in the world.
#include "view/views.h"

static const bore_frame opengl_camera = {{0, 0, 0}, {0, 0, -1}, {0, 1, 0}};

static point moved_by(bore_matrix matrix, bore_vec3 position) {
    affine m = {point_of(matrix.x), point_of(matrix.y), point_of(matrix.z), point_of(matrix.origin)};
    return affine_point(&m, point_of(position));
}

/// Where a point lands on a screen whose half-width is 1, as a vector across the line of sight.
static point on_screen(bore_frame camera, point position, double fov_deg) {
    point sight = point_unit(point_of(camera.forward));
    point from_eye = point_sub(position, point_of(camera.position));
    return point_scale(point_sub(point_scale(from_eye, 1 / point_dot(from_eye, sight)), sight), 1 / half_tan(fov_deg));
}

static bore_vec3 roll_vector(dice *source, double reach) {
    float x = roll_float(source, -reach, reach);
    float y = roll_float(source, -reach, reach);
    return (bore_vec3){x, y, roll_float(source, -reach, reach)};
}

TEST(it_does_not_swell_as_the_world_zooms) {
    bore_zoom_result zoom = zoom_from(95, aimed_at(1, 30));
    assert_true(zoom.viewmodel_size == 1 && zoom.viewmodel_fov_deg == 95);
}

TEST(a_narrower_lens_looks_larger) {
    bore_ads_state ads = aimed_at(0.5, 30);
    ads.viewmodel_fov_deg = 50;
    bore_zoom_input input = bore_default_zoom_input();
    input.viewmodel_fov_deg = 70;
    bore_zoom_result zoom = bore_zoom(&ads, &input);
    assert_near(zoom.viewmodel_fov_deg, 60, 1e-5);
    assert_near(zoom.viewmodel_size, half_tan(70) / half_tan(60), 1e-6);
}

TEST(a_weapon_that_recedes_shrinks_under_a_wider_projection) {
    bore_ads_state ads = aimed_at(1, 50.9F);
    ads.viewmodel_fov_deg = 60;
    ads.viewmodel_recedes = 1;
    bore_zoom_result zoom = bore_zoom(&ads, &(bore_zoom_input){95, 90, 1, 1});
    assert_near(zoom.viewmodel_size, half_tan(60), 1e-6);
    assert_near(zoom.viewmodel_fov_deg, 120, 1e-4);
}

TEST(a_tracer_leaves_the_visible_barrel) {
    const bore_ads_state hip = {0};
    const bore_zoom_input input = {.base_fov_deg = 90, .viewmodel_fov_deg = 60, .obstruction_ratio = 1};
    bore_zoom_result zoom = bore_zoom(&hip, &input);
    bore_vec3 start = bore_viewmodel_to_world(&zoom, opengl_camera, (bore_vec3){0.2F, -0.1F, -0.5F});
    assert_at_most(point_distance(point_of(start), (point){0.34641, -0.17321, -0.5}), 1e-5);
}

TEST(an_obstruction_brings_everything_nearer_along_its_ray) {
    const bore_ads_state hip = {0};
    const float ratios[][2] = {{0.25F, 0.25F}, {1, 1}, {7, 1}, {0, 0.01F}};
    bore_frame camera = opengl_camera;
    camera.position = (bore_vec3){1, 2, 3};
    for (int i = 0; i < 4; i++) {
        bore_zoom_input input = bore_default_zoom_input();
        input.obstruction_ratio = ratios[i][0];
        bore_zoom_result zoom = bore_zoom(&hip, &input);
        point drawn =
            moved_by(bore_viewmodel_matrix(&zoom, camera, BORE_VIEWMODEL_OWN_PROJECTION), (bore_vec3){2, 1, 1});
        point expected = point_add((point){1, 2, 3}, point_scale((point){1, -1, -2}, ratios[i][1]));
        assert_at_most(point_distance(drawn, expected), 1e-6);
    }
}

TEST(both_passes_and_the_tracer_give_one_picture_of_the_stated_size) {
    dice source = {3};
    for (int i = 0; i < 4000; i++) {
        bore_ads_state ads = aimed_at(dice_between(&source, 0, 1), 0);
        ads.fov_deg = roll_float(&source, 20, 90);
        ads.viewmodel_fov_deg = roll_float(&source, 40, 100);
        ads.viewmodel_recedes = i & 1;
        bore_zoom_input input = bore_default_zoom_input();
        input.viewmodel_fov_deg = roll_float(&source, 50, 100);
        input.obstruction_ratio = roll_float(&source, 0.3, 1);
        bore_zoom_result zoom = bore_zoom(&ads, &input);

        bore_frame camera = {.position = roll_vector(&source, 2)};
        camera.forward = roll_vector(&source, 3);
        point ahead = point_add(point_of(camera.position), point_unit(point_of(camera.forward)));
        bore_vec3 muzzle = point_to_floats(point_add(ahead, point_of(roll_vector(&source, 0.3))));

        point expected = point_scale(on_screen(camera, point_of(muzzle), input.viewmodel_fov_deg), zoom.viewmodel_size);
        point own = moved_by(bore_viewmodel_matrix(&zoom, camera, BORE_VIEWMODEL_OWN_PROJECTION), muzzle);
        point shared = moved_by(bore_viewmodel_matrix(&zoom, camera, BORE_VIEWMODEL_WORLD_PROJECTION), muzzle);
        point tracer = point_of(bore_viewmodel_to_world(&zoom, camera, muzzle));
        const double tenth_of_a_pixel = 0.1 / 1920;
        assert_at_most(point_distance(on_screen(camera, own, zoom.viewmodel_fov_deg), expected), tenth_of_a_pixel);
        assert_at_most(point_distance(on_screen(camera, shared, zoom.fov_deg), expected), tenth_of_a_pixel);
        assert_at_most(point_distance(on_screen(camera, tracer, zoom.fov_deg), expected), tenth_of_a_pixel);
    }
}

TEST(a_weapon_scales_about_its_grip) {
    // A quarter turn about Y takes the grip, 0.2 along Z once it is scaled, to 0.2 along X.
    const bore_transform weapon = {{1, 2, 3}, turn_about((point){0, 1, 0}, 90), {2, 2, 2}};
    const bore_vec3 grip = {0, 0, 0.1F};
    bore_transform half = bore_viewmodel_scale_weapon(weapon, grip, 0.5F);
    assert_at_most(point_distance(point_of(half.translation), (point){1.1, 2, 3}), 1e-6);
    assert_at_most(point_distance(point_of(half.scale), (point){1, 1, 1}), 0);
    assert_memory_equal(&half.rotation, &weapon.rotation, sizeof weapon.rotation);

    const float harmless[] = {1, 0, -1, NAN, INFINITY};
    for (int i = 0; i < 5; i++) {
        bore_transform same = bore_viewmodel_scale_weapon(weapon, grip, harmless[i]);
        assert_memory_equal(&same, &weapon, sizeof weapon);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_does_not_swell_as_the_world_zooms),
        cmocka_unit_test(a_narrower_lens_looks_larger),
        cmocka_unit_test(a_weapon_that_recedes_shrinks_under_a_wider_projection),
        cmocka_unit_test(a_tracer_leaves_the_visible_barrel),
        cmocka_unit_test(an_obstruction_brings_everything_nearer_along_its_ray),
        cmocka_unit_test(both_passes_and_the_tracer_give_one_picture_of_the_stated_size),
        cmocka_unit_test(a_weapon_scales_about_its_grip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
