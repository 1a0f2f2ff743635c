// Debug shapes lie where the things that they show are.
#include "aim/aimed.h"
#include "aim/variety.h"
#include "boresight/debug.h"

enum {
    CAPACITY = 1024
};

typedef struct drawing {
    size_t count;
    bore_debug_shape shapes[CAPACITY];
} drawing;

static const drawing *draw(const figure *body, const bore_aim_input *input, float scale) {
    static drawing sheet;
    bore_aim *aim = solver_for(body);
    sheet.count = bore_aim_debug(aim, NULL, input, FRAME_S, body->animated.joints, scale, sheet.shapes, CAPACITY);
    assert_int_equal(bore_aim_debug(aim, NULL, input, FRAME_S, body->animated.joints, scale, NULL, 0), sheet.count);
    assert_in_range(sheet.count, 0, CAPACITY);
    bore_aim_destroy(aim);
    return &sheet;
}

/// The nth shape with that role, or NULL.
static const bore_debug_shape *with_role(const drawing *sheet, bore_debug_role role, int nth) {
    for (size_t i = 0; i < sheet->count; i++) {
        if (sheet->shapes[i].role == role && nth-- == 0) {
            return &sheet->shapes[i];
        }
    }
    return NULL;
}

static point from_pivot(const figure *body, bore_vec3 position) {
    return point_sub(point_from_space(&body->def.rig.space, point_of(position)), (point){0, 0, 1.45});
}

TEST(sights_eye_line_and_axes_are_where_the_update_puts_them) {
    figure body = figure_rifleman((figure_options){.space = bore_space_unreal(), .seed = 2});
    body.def.mount.sights.enabled = true;
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 500));
    input.sights = 1;
    bore_aim_result result = aim_once(&body, input).result;
    const drawing *sheet = draw(&body, &input, 2);
    assert_at_most(point_distance(point_of(with_role(sheet, BORE_DEBUG_SIGHTS, 0)->start), point_of(result.rear_sight)),
                   1e-3);
    assert_at_most(
        point_distance(point_of(with_role(sheet, BORE_DEBUG_SIGHTS, 1)->start), point_of(result.front_sight)), 1e-3);
    assert_at_most(point_distance(point_of(with_role(sheet, BORE_DEBUG_EYE_LINE, 0)->end), point_of(input.target)),
                   0.01);
    const bore_debug_shape *right = with_role(sheet, BORE_DEBUG_RIGHT, 0);
    assert_at_most(point_distance(point_of(right->start), point_of(result.muzzle.position)), 1e-3);
    assert_near(right->end.y - right->start.y, 20, 0.01);
    assert_null(with_role(sheet, BORE_DEBUG_ERROR, 0));
    assert_null(with_role(sheet, BORE_DEBUG_STAND_IN, 0));
    figure_destroy(&body);
}

TEST(limits_are_drawn_at_their_angles_with_the_stand_in_and_the_error) {
    for (int unity = 0; unity < 2; unity++) {
        figure body = figure_rifleman((figure_options){.space = unity ? bore_space_unity() : bore_space_gltf()});
        body.def.rig.body.spine_count = 0;
        body.def.rig.tracking.max_pitch_deg = 50;
        body.def.mount.pivot.clamp = BORE_CLAMP_RANGES;
        body.def.mount.pivot.min_deg = (bore_angles){-20, -10, 0};
        body.def.mount.pivot.max_deg = (bore_angles){60, 30, 0};
        bore_aim_input input = input_at(figure_target(&body, 150, 0, 5));
        const drawing *sheet = draw(&body, &input, 1);
        for (int i = 0; with_role(sheet, BORE_DEBUG_TRACKING_LIMITS, i); i++) {
            point edge = from_pivot(&body, with_role(sheet, BORE_DEBUG_TRACKING_LIMITS, i)->end);
            assert_near(fmax(fabs(yaw_deg_of(edge)) - 100, fabs(pitch_deg_of(edge)) - 50), 0, 0.001);
        }
        assert_non_null(with_role(sheet, BORE_DEBUG_CLAMP, 3));
        for (int i = 0; with_role(sheet, BORE_DEBUG_CLAMP, i); i++) {
            point corner = from_pivot(&body, with_role(sheet, BORE_DEBUG_CLAMP, i)->end);
            assert_near(fabs(yaw_deg_of(corner) - 20), 40, 0.001);
            assert_near(fabs(pitch_deg_of(corner) - 10), 20, 0.001);
        }
        assert_near(yaw_deg_of(from_pivot(&body, with_role(sheet, BORE_DEBUG_STAND_IN, 0)->start)), 100, 0.001);
        const bore_debug_shape *last = with_role(sheet, BORE_DEBUG_ERROR, 2);
        assert_at_most(point_distance(point_of((last ? last : with_role(sheet, BORE_DEBUG_ERROR, 1))->end),
                                      point_of(input.target)),
                       1e-5);
        figure_destroy(&body);
    }
}

TEST(a_box_has_twelve_edges_and_a_capsule_lies_on_its_surface) {
    figure body = figure_rifleman((figure_options){0});
    body.def.rig.body.spine_count = body.def.rig.body.look_count = 0;
    body.def.mount.contact_count = 1;
    body.def.rig.clearance.weight = 1;
    body.def.rig.clearance.shape_count = 1;
    bore_shape_def *shape = &body.def.rig.clearance.shapes[0];
    *shape = (bore_shape_def){BORE_SHAPE_BOX,     bore_joint_named("root"),         {0, 1, 0}, {0, 2, 0},  0.3F, 0,
                              {0.1F, 0.2F, 0.2F}, turn_about((point){1, 2, 3}, 40), 0,         {{0, 0, 0}}};
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 5));
    const drawing *sheet = draw(&body, &input, 1);
    assert_non_null(with_role(sheet, BORE_DEBUG_BODY_SHAPES, 11));
    assert_null(with_role(sheet, BORE_DEBUG_BODY_SHAPES, 12));
    for (int i = 0; i < 12; i++) {
        assert_near(point_distance(point_of(with_role(sheet, BORE_DEBUG_BODY_SHAPES, i)->start), (point){0, 1, 0}), 0.3,
                    1e-5);
    }

    shape->type = BORE_SHAPE_CAPSULE;
    sheet = draw(&body, &input, 1);
    double top = 0;
    for (int i = 0; with_role(sheet, BORE_DEBUG_BODY_SHAPES, i); i++) {
        point end = point_of(with_role(sheet, BORE_DEBUG_BODY_SHAPES, i)->end);
        assert_near(point_distance(end, (point){0, fmin(2, fmax(1, end.y)), 0}), 0.3, 1e-5);
        top = fmax(top, end.y);
    }
    assert_near(top, 2.3, 1e-5);
    assert_non_null(with_role(sheet, BORE_DEBUG_CONTACTS, 0));
    figure_destroy(&body);
}

TEST(any_combination_draws_finite_shapes_with_a_legend_and_bad_input_none) {
    for (int seed = 1; seed <= 100; seed++) {
        figure body = varied_figure(seed);
        dice source = {(uint64_t)seed};
        bore_aim_input input = varied_input(&body, &source);
        const drawing *sheet = draw(&body, &input, 1);
        assert_true(sheet->count >= 3);
        for (const bore_debug_shape *shape = sheet->shapes; shape < sheet->shapes + sheet->count; shape++) {
            point start = point_sub(point_of(shape->start), point_of(shape->centre));
            point end = point_sub(point_of(shape->end), point_of(shape->centre));
            assert_near(point_length(start), point_length(end), 1e-4 * body.def.rig.space.units_per_metre);
            assert_non_null(bore_debug_role_name(shape->role));
        }
        input.target.x = NAN;
        assert_int_equal(draw(&body, &input, 1)->count, 0);
        figure_destroy(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sights_eye_line_and_axes_are_where_the_update_puts_them),
        cmocka_unit_test(limits_are_drawn_at_their_angles_with_the_stand_in_and_the_error),
        cmocka_unit_test(a_box_has_twelve_edges_and_a_capsule_lies_on_its_surface),
        cmocka_unit_test(any_combination_draws_finite_shapes_with_a_legend_and_bad_input_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
