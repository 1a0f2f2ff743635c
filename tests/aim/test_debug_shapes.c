// Debug shapes lie where the things that they show are.
#include "aim/aimed.h"
#include "aim/variety.h"
#include "boresight/debug.h"

#include <string.h>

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

static point in_metres(const figure *body, bore_vec3 position) {
    return point_from_space(&body->def.rig.space, point_of(position));
}

static void assert_at(const figure *body, bore_vec3 position, point expected) {
    assert_at_most(point_distance(in_metres(body, position), expected), 1e-4);
}

TEST(solids_butt_and_slide_ride_on_the_gun) {
    figure body = figure_rifleman((figure_options){.space = bore_space_unreal()});
    bore_mount_def *mount = &body.def.mount;
    mount->solid_count = 1;
    mount->solids[0] = (bore_solid_def){{-0.7F, 0.01F, -0.1F}, {0, 0.03F, 0.05F}};
    mount->shoulder = (bore_shoulder_def){
        true, {-0.7F, 0, -0.05F}, bore_joint_named("chest"), figure_local(&body, "chest", 0.1, 0.12, 1.47), 0};
    mount->grip_count = 2;
    strcpy(mount->grips[0].arm, "right");
    strcpy(mount->grips[1].arm, "left");
    mount->grips[1].slide_m = 0.08F;
    bore_aim_input input = input_at(figure_point(&body, 10, 0.12, 1.48)); // On the bore, so nothing turns.
    const drawing *sheet = draw(&body, &input, 1);
    assert_null(with_role(sheet, BORE_DEBUG_SOLIDS, 12));
    for (int i = 0; i < 12; i++) {
        point corner = in_metres(&body, with_role(sheet, BORE_DEBUG_SOLIDS, i)->end);
        assert_near(fabs(corner.x - 0.45), 0.35, 1e-4);
        assert_near(fabs(corner.y - 0.14), 0.01, 1e-4);
        assert_near(fabs(corner.z - 1.455), 0.075, 1e-4);
    }
    assert_at(&body, with_role(sheet, BORE_DEBUG_SHOULDER, 0)->start, (point){0.1, 0.12, 1.43});
    assert_at(&body, with_role(sheet, BORE_DEBUG_SHOULDER, 1)->start, (point){0.1, 0.12, 1.47});
    assert_at(&body, with_role(sheet, BORE_DEBUG_SLIDE, 1)->start, (point){0.44, 0.09, 1.4});
    assert_at(&body, with_role(sheet, BORE_DEBUG_SLIDE, 1)->end, (point){0.36, 0.09, 1.4});
    assert_null(with_role(sheet, BORE_DEBUG_WALL, 0));
    figure_destroy(&body);
}

TEST(a_wall_is_a_square_in_its_plane_with_its_normal) {
    figure body = figure_rifleman((figure_options){.space = bore_space_unity()});
    body.def.rig.body.spine_count = 0;
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 5));
    input.wall_distance_m = 1.5F;
    input.wall_normal = figure_point(&body, -0.8, 0.6, 0);
    const drawing *sheet = draw(&body, &input, 1);
    assert_at(&body, with_role(sheet, BORE_DEBUG_WALL, 0)->start, (point){1.5, 0, 1.45});
    assert_at(&body, with_role(sheet, BORE_DEBUG_WALL, 0)->end, (point){1.5 - 0.2 * 0.8, 0.2 * 0.6, 1.45});
    for (int i = 1; i <= 4; i++) {
        point corner = in_metres(&body, with_role(sheet, BORE_DEBUG_WALL, i)->end);
        assert_near(-0.8 * (corner.x - 1.5) + 0.6 * corner.y, 0, 1e-4);
    }
    figure_destroy(&body);
}

TEST(the_waist_and_gaze_are_drawn_at_their_limits) {
    figure body = figure_rifleman((figure_options){0});
    body.def.rig.ranges.enabled = body.def.rig.gaze.enabled = true;
    body.def.rig.ranges.waist_deg = 35;
    body.def.rig.gaze.max_yaw_deg = 50;
    body.def.rig.gaze.max_pitch_deg = 30;
    bore_aim_input input = input_at(figure_point(&body, 10, 0.12, 1.48));
    input.replace_look = true;
    input.look_at = figure_point(&body, 3, -1, 2);
    const drawing *sheet = draw(&body, &input, 1);
    for (int i = 0; i < 3; i++) {
        const bore_debug_shape *spoke = with_role(sheet, BORE_DEBUG_WAIST, i);
        assert_near(fabs(yaw_deg_of(point_sub(in_metres(&body, spoke->end), in_metres(&body, spoke->start)))),
                    i == 0 ? 0 : 35, 0.01);
    }
    assert_at(&body, with_role(sheet, BORE_DEBUG_GAZE, 0)->start, (point){3, -1, 2});
    point view = in_metres(&body, with_role(sheet, BORE_DEBUG_GAZE, 1)->start);
    assert_non_null(with_role(sheet, BORE_DEBUG_GAZE, 5));
    for (int i = 2; with_role(sheet, BORE_DEBUG_GAZE, i); i++) {
        point edge = point_sub(in_metres(&body, with_role(sheet, BORE_DEBUG_GAZE, i)->end), view);
        assert_near(fmax(fabs(yaw_deg_of(edge)) - 50, fabs(pitch_deg_of(edge)) - 30), 0, 0.01);
    }
    figure_destroy(&body);
}

TEST(legs_turn_with_the_hips_over_planted_feet) {
    const figure_joint joints[] = {
        {"hips", NULL, 0, 0, 0.95},         {"thigh", "hips", 0, 0.1, 0.9},
        {"shin", "thigh", 0.1, 0.1, 0.5},   {"foot", "shin", 0, 0.1, 0.1},
        {"chest", "hips", 0, 0, 1.3},       {"upper", "chest", 0, 0.17, 1.45},
        {"lower", "upper", 0.2, 0.2, 1.3},  {"hand", "lower", 0.4, 0.15, 1.4},
        {"thigh.l", "hips", 0, -0.1, 0.9},  {"shin.l", "thigh.l", 0.1, -0.1, 0.5},
        {"foot.l", "shin.l", 0, -0.1, 0.1},
    };
    figure body = figure_from(joints, sizeof joints / sizeof *joints, (figure_options){0});
    bore_rig_def *rig = &body.def.rig;
    rig->arm_count = rig->body.spine_count = 1;
    rig->hips.leg_count = 2;
    rig->arms[0].upper = bore_joint_named("upper");
    rig->arms[0].lower = bore_joint_named("lower");
    rig->arms[0].hand = bore_joint_named("hand");
    rig->body.spine[0].joint = bore_joint_named("chest");
    rig->hips.joint = bore_joint_named("hips");
    rig->hips.legs[0] = (bore_leg_def){bore_joint_named("thigh"), bore_joint_named("shin"), bore_joint_named("foot")};
    rig->hips.legs[1] =
        (bore_leg_def){bore_joint_named("thigh.l"), bore_joint_named("shin.l"), bore_joint_named("foot.l")};
    figure_set_muzzle(&body, "hand", 0.6, 0.15, 1.45);
    bore_aim_input input = input_at(figure_target(&body, 70, 0, 5));
    aimed outcome = aim_once(&body, input);
    const drawing *sheet = draw(&body, &input, 1);
    point hip = figure_where(&body, &outcome.posed, "thigh");
    assert_true(point_distance(hip, (point){0, 0.1, 0.9}) > 0.01);
    assert_at(&body, with_role(sheet, BORE_DEBUG_LEGS, 0)->start, hip);
    assert_at(&body, with_role(sheet, BORE_DEBUG_LEGS, 1)->start, figure_where(&body, &outcome.posed, "shin"));
    assert_at(&body, with_role(sheet, BORE_DEBUG_LEGS, 2)->start, (point){0, 0.1, 0.1});
    figure_destroy(&body);
}

static point rgb_of(uint32_t colour) {
    return (point){colour >> 16, (colour >> 8) & 255, colour & 255};
}

/// The eye line is green, the sights and the stand-in blue, and the error yellow. No other role comes near those.
static void assert_colour_tells_role(const bore_debug_shape *shape) {
    const double least_apart = 80; // In levels of 255: about a third of one channel's range.
    const point green = {34, 192, 60}, blue = {47, 111, 237}, yellow = {240, 215, 34};
    point colour = rgb_of(shape->colour);
    bool is_blue = shape->role == BORE_DEBUG_SIGHTS || shape->role == BORE_DEBUG_STAND_IN;
    assert_int_equal(point_distance(colour, green) < least_apart, shape->role == BORE_DEBUG_EYE_LINE);
    assert_int_equal(point_distance(colour, blue) < least_apart, is_blue);
    assert_int_equal(point_distance(colour, yellow) < least_apart, shape->role == BORE_DEBUG_ERROR);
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
            assert_colour_tells_role(shape);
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
        cmocka_unit_test(solids_butt_and_slide_ride_on_the_gun),
        cmocka_unit_test(a_wall_is_a_square_in_its_plane_with_its_normal),
        cmocka_unit_test(the_waist_and_gaze_are_drawn_at_their_limits),
        cmocka_unit_test(legs_turn_with_the_hips_over_planted_feet),
        cmocka_unit_test(any_combination_draws_finite_shapes_with_a_legend_and_bad_input_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
