// Body clearance, against a brute-force search in doubles.
#include "aim/aimed.h"
#include "aim/variety.h"

static double distance_to_segment(point p, point start, point end) {
    point span = point_sub(end, start);
    double along = fmin(1, fmax(0, point_dot(point_sub(p, start), span) / point_dot(span, span)));
    return point_distance(p, point_add(start, point_scale(span, along)));
}

static double volume(point a, point b, point c, point d) {
    return point_dot(point_sub(b, a), point_cross(point_sub(c, a), point_sub(d, a)));
}

static bool in_tetrahedron(point p, point a, point b, point c, point d) {
    double whole = volume(a, b, c, d);
    return volume(p, b, c, d) * whole >= 0 && volume(a, p, c, d) * whole >= 0 && volume(a, b, p, d) * whole >= 0 &&
           volume(a, b, c, p) * whole >= 0;
}

/// A hull is the union of the tetrahedra from its first point to any three others.
static bool in_hull(const bore_shape_def *shape, point p) {
    const bore_vec3 *at = shape->points;
    for (int b = 1; b < shape->point_count; b++) {
        for (int c = b + 1; c < shape->point_count; c++) {
            for (int d = c + 1; d < shape->point_count; d++) {
                if (in_tetrahedron(p, point_of(at[0]), point_of(at[b]), point_of(at[c]), point_of(at[d]))) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool in_box(const bore_shape_def *shape, point p) {
    point axis = {-shape->rotation.x, -shape->rotation.y, -shape->rotation.z};
    point offset = point_sub(p, point_of(shape->position));
    point across = point_scale(point_cross(axis, offset), 2);
    point local = point_add(offset, point_add(point_scale(across, shape->rotation.w), point_cross(axis, across)));
    return fabs(local.x) < shape->half_size.x && fabs(local.y) < shape->half_size.y &&
           fabs(local.z) < shape->half_size.z;
}

static bool in_shape(const bore_shape_def *shape, point p) {
    switch (shape->type) {
    case BORE_SHAPE_SPHERE:
        return point_distance(p, point_of(shape->position)) < shape->radius;
    case BORE_SHAPE_BOX:
        return in_box(shape, p);
    case BORE_SHAPE_HULL:
        return in_hull(shape, p);
    default:
        return distance_to_segment(p, point_of(shape->position), point_of(shape->end)) <
               fmaxf(shape->radius, shape->type == BORE_SHAPE_CAPSULE ? 0 : shape->end_radius);
    }
}

/// The weapon, and each shape's joint, as a pose has them.
typedef struct scene {
    const bore_aim_def *def;
    affine muzzle;
    affine to_joints[BORE_MAX_SHAPES];
} scene;

static scene scene_of(const figure *body, const aimed *outcome) {
    scene now = {&body->def,
                 judge_muzzle(body->skeleton, outcome->posed.joints, &body->def.mount.muzzle),
                 {{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}}};
    for (int i = 0; i < body->def.rig.clearance.shape_count; i++) {
        affine joint = judge_named(body->skeleton, outcome->posed.joints, body->def.rig.clearance.shapes[i].joint.name);
        now.to_joints[i] = affine_inverse(&joint);
    }
    return now;
}

/// The test's spaces are in metres and right-handed, so the muzzle's y is to the left.
static bool is_clear(const scene *now, double advance) {
    for (int contact = 0; contact < now->def->mount.contact_count; contact++) {
        bore_offset offset = now->def->mount.contacts_m[contact];
        point p = affine_point(&now->muzzle, (point){offset.forward + advance, -offset.right, offset.up});
        for (int i = 0; i < now->def->rig.clearance.shape_count; i++) {
            if (in_shape(&now->def->rig.clearance.shapes[i], affine_point(&now->to_joints[i], p))) {
                return false;
            }
        }
    }
    return true;
}

static figure crowded_figure(int seed, figure_carry carry, dice *source) {
    figure body = figure_rifleman((figure_options){.carry = carry, .seed = (uint64_t)seed, .scaled = true});
    bore_clearance_def *clearance = &body.def.rig.clearance;
    clearance->weight = 1;
    clearance->max_push_m = 0;
    clearance->shape_count = 1 + seed % 6;
    for (int i = 0; i < clearance->shape_count; i++) {
        clearance->shapes[i] =
            random_shape(&body, i % 2 ? "chest" : "neck", (bore_shape_type)((seed / 6 + i) % 5), source);
    }
    body.def.mount.contact_count = 1 + seed % BORE_MAX_CONTACTS;
    for (int i = 0; i < body.def.mount.contact_count; i++) {
        bore_vec3 jitter = point_to_floats(point_scale(random_direction(source), 0.08));
        body.def.mount.contacts_m[i] = (bore_offset){-0.8F + jitter.x, jitter.y, -0.06F + jitter.z};
    }
    return body;
}

TEST(the_push_is_the_least_that_frees_every_contact_point) {
    const double step_m = 1e-4;
    int pushed = 0;
    for (int seed = 1; seed <= 600; seed++) {
        dice source = {(uint64_t)seed};
        figure body = crowded_figure(seed, ON_OWN_JOINT, &source);
        body.def.rig.arm_count = 0;
        double yaw_deg = dice_between(&source, -40, 40);
        bore_aim_input input = input_at(figure_target(&body, yaw_deg, dice_between(&source, -30, 30), 20));
        aimed cleared = aim_once(&body, input);
        input.clearance = 0;
        aimed unpushed = aim_once(&body, input);

        scene before = scene_of(&body, &unpushed);
        int steps = 0;
        while (!is_clear(&before, steps * step_m)) {
            steps++;
        }
        double push_m = point_dot(point_sub(cleared.muzzle.origin, unpushed.muzzle.origin), unpushed.muzzle.x);
        scene after = scene_of(&body, &cleared);
        assert_true(is_clear(&after, 1e-5));
        assert_near(push_m, fmax(0, steps - 0.5) * step_m, step_m / 2 + 1e-5);
        assert_near(cleared.result.push_m, push_m, 1e-5);
        assert_at_most(cleared.error_deg, AIM_TOLERANCE_DEG);
        pushed += steps > 0;
        figure_destroy(&body);
    }
    assert_true(pushed > 200);
}

TEST(a_contact_point_is_left_inside_only_where_a_cap_or_the_reach_is_reported) {
    int capped = 0;
    for (int seed = 1; seed <= 600; seed++) {
        dice source = {(uint64_t)seed};
        figure body = crowded_figure(seed, IN_HAND, &source);
        body.def.rig.clearance.max_push_m = 0.1F;
        body.def.mount.sights.enabled = true;
        bore_aim_input input = input_at(figure_target(&body, dice_between(&source, -60, 30), 10, 20));
        input.sights = (float)(seed % 2);
        aimed outcome = aim_once(&body, input);
        scene after = scene_of(&body, &outcome);
        assert_true(is_clear(&after, 1e-5) || (outcome.result.flags & (BORE_AIM_PUSH_CAPPED | BORE_AIM_REACH_SHIFTED)));
        assert_flag(outcome.result.flags, BORE_AIM_ON_TARGET);
        assert_at_most(outcome.result.sights_error_m, HAND_TOLERANCE);
        assert_at_most(outcome.left.distance, HAND_TOLERANCE);
        capped += (outcome.result.flags & BORE_AIM_PUSH_CAPPED) != 0;
        figure_destroy(&body);
    }
    assert_true(capped > 20);
}

/// A gun whose stock is 0.1 deep in a ball on the chest.
static figure stock_in_a_ball(void) {
    figure body = figure_rifleman((figure_options){.carry = ON_OWN_JOINT});
    body.def.rig.reach.enabled = false;
    body.def.rig.clearance.weight = 1;
    body.def.rig.clearance.shape_count = 1;
    body.def.rig.clearance.shapes[0].joint = bore_joint_named("chest");
    body.def.rig.clearance.shapes[0].position = figure_local(&body, "chest", 0, 0.12, 1.48);
    body.def.rig.clearance.shapes[0].radius = 0.1F;
    body.def.mount.contact_count = 1;
    body.def.mount.contacts_m[0].forward = -0.8F;
    return body;
}

TEST(the_push_has_a_weight_a_cap_and_a_spring_and_a_wall_outranks_it) {
    figure body = stock_in_a_ball();
    bore_aim_input input = input_at(figure_point(&body, 100, 0.12, 1.48));
    assert_near(aim_once(&body, input).muzzle.origin.x, 0.9, 1e-6);
    input.clearance = 0.5F;
    assert_near(aim_once(&body, input).muzzle.origin.x, 0.85, 1e-6);

    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    aim_pose(&body, aim, &state, &input, 0, &body.animated);
    input.clearance = 1;
    aimed outcome = aim_pose(&body, aim, &state, &input, 0.05, &body.animated);
    assert_near(outcome.muzzle.origin.x, 0.875, 1e-6);
    assert_flag(outcome.result.flags, BORE_AIM_SETTLING | BORE_AIM_PUSHED);
    bore_aim_destroy(aim);

    input.wall_distance_m = 0.85F;
    outcome = aim_once(&body, input);
    assert_near(outcome.muzzle.origin.x, 0.83, 1e-6);
    assert_flag(outcome.result.flags, BORE_AIM_PUSH_CAPPED);
    input.wall_distance_m = 0;
    body.def.rig.clearance.max_push_m = 0.04F;
    outcome = aim_once(&body, input);
    assert_near(outcome.muzzle.origin.x, 0.84, 1e-6);
    assert_flag(outcome.result.flags, BORE_AIM_PUSH_CAPPED);
    figure_destroy(&body);
}

TEST(a_shape_with_no_volume_is_refused) {
    static const char *const parts[] = {"radius is 0", "radius is 0", "radius is 0", "half_size", "enclose nothing"};
    figure body = stock_in_a_ball();
    bore_shape_def *shape = &body.def.rig.clearance.shapes[0];
    shape->radius = 0;
    shape->point_count = 4;
    shape->points[1].x = shape->points[2].y = shape->points[3].x = shape->points[3].y = 1;
    for (int type = 0; type <= BORE_SHAPE_HULL; type++) {
        shape->type = (bore_shape_type)type;
        bore_error error = refusal_of(&body);
        assert_contains(error.message, "clearance.shapes[0]");
        assert_contains(error.message, parts[type]);
    }
    figure_destroy(&body);
}

/// Returns the push.
static double check_converged_scene(int seed) {
    dice source = {(uint64_t)seed};
    figure body = crowded_figure(seed, ON_OWN_JOINT, &source);
    body.def.rig.arm_count = 0;
    body.def.mount.sights.enabled = body.def.mount.sights.converge = true;
    bore_aim_input input = input_at(figure_target(&body, dice_between(&source, -60, 30), 10, 3));
    input.sights = 1;
    aimed outcome = aim_once(&body, input);
    scene after = scene_of(&body, &outcome);
    // The push is along the sight line, so a point on a shape's surface may leave it either way along the bore.
    assert_true(is_clear(&after, 1e-5) || is_clear(&after, -1e-5));
    assert_no_flag(outcome.result.flags, BORE_AIM_LIMITS);
    assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
    figure_destroy(&body);
    return outcome.result.push_m;
}

TEST(the_push_allows_for_the_tip_of_converged_sights) {
    int pushed = 0;
    for (int seed = 1; seed <= 600; seed++) {
        pushed += check_converged_scene(seed) > 0;
    }
    assert_true(pushed > 200);
}

TEST(a_point_that_skims_a_shape_under_converged_sights_ends_outside) {
    static const int skimming[] = {7155, 10430, 12675, 20616, 63251}; // About one scene in 8,000 does.
    for (size_t i = 0; i < sizeof skimming / sizeof *skimming; i++) {
        assert_true(check_converged_scene(skimming[i]) > 0);
    }
}

/// A turn of about 20 degrees to the left brings the stock into the back of a ball, which it must then pass through.
static figure stock_behind_a_ball(void) {
    figure body = stock_in_a_ball();
    body.def.rig.reach.enabled = true;
    body.def.rig.body.spine_count = 0;
    body.def.rig.clearance.shapes[0].position = figure_local(&body, "chest", 0.11, 0.12, 1.48);
    body.def.rig.clearance.shapes[0].radius = 0.07F;
    return body;
}

TEST(the_arms_cross_a_jump_of_the_least_push_gently_and_say_so) {
    figure body = stock_behind_a_ball();
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 20));
    aimed last = aim_pose(&body, aim, &state, &input, FRAME_S, &body.animated);
    double largest_jump_m = 0;
    for (int leg = 0; leg < 2; leg++) { // Out and back, with a rest after each.
        for (int frame = 1; frame <= 70; frame++) {
            double turned_deg = fmin(frame, 30);
            input.target = figure_target(&body, leg == 0 ? -turned_deg : turned_deg - 30, 0, 20);
            aimed now = aim_pose(&body, aim, &state, &input, FRAME_S, &body.animated);
            scene after = scene_of(&body, &now);
            assert_at_most(judge_largest_step_deg(last.posed.joints, now.posed.joints, body.joint_count), 4);
            assert_true(is_clear(&after, 1e-5) || (now.result.flags & BORE_AIM_SETTLING));
            assert_at_most(now.error_deg, AIM_TOLERANCE_DEG);
            largest_jump_m = fmax(largest_jump_m, fabsf(now.result.push_m - last.result.push_m));
            last = now;
        }
        assert_exact(last);
        aimed stateless = aim_once(&body, input);
        assert_at_most(point_distance(last.muzzle.origin, stateless.muzzle.origin), 1e-6);
    }
    assert_true(largest_jump_m > 0.1);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(a_jump_is_crossed_at_the_same_speed_at_any_frame_rate_and_in_any_unit) {
    for (int fps = 30; fps <= 480; fps *= 4) {
        figure body = figure_rifleman(
            (figure_options){.space = fps == 120 ? bore_space_unreal() : bore_space_gltf(), .carry = AS_VIEWMODEL});
        bore_clearance_def *clearance = &body.def.rig.clearance;
        body.def.mount.pivot.enabled = false;
        body.def.mount.contact_count = 1;
        clearance->weight = 1;
        clearance->shape_count = 1;
        clearance->shapes[0].joint = bore_joint_named("hips");
        clearance->shapes[0].position = figure_local(&body, "hips", 0.9, 0.12, 1.48);
        clearance->shapes[0].radius = 0.05F * body.def.rig.space.units_per_metre;
        bore_aim *aim = solver_for(&body);
        bore_aim_state state = bore_default_aim_state();
        bore_aim_input input = input_at(figure_target(&body, 0, 0, 20));
        aim_pose(&body, aim, &state, &input, 0, &body.animated);
        bore_aim_destroy(aim);

        clearance->shapes[0].radius *= 2.5F; // It now holds the muzzle, 0.225 from its far side.
        aim = solver_for(&body);
        double ahead_m[2];
        for (int half = 0; half < 2; half++) {
            for (int frame = 0; frame < fps / 2; frame++) {
                ahead_m[half] = aim_pose(&body, aim, &state, &input, 1.0 / fps, &body.animated).muzzle.origin.x;
            }
        }
        assert_near(ahead_m[1] - ahead_m[0], 0.5 * 0.007 / clearance->half_life_s, 1e-4);
        bore_aim_destroy(aim);
        figure_destroy(&body);
    }
}

TEST(the_push_that_a_quick_turn_needs_waits_only_for_the_spring) {
    figure body = stock_in_a_ball();
    body.def.rig.body.spine_count = 0;
    body.def.rig.tracking.enabled = false;
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 20));
    double before_m = aim_pose(&body, aim, &state, &input, 0, &body.animated).result.push_m;

    input.target = figure_target(&body, 30, 0, 20);
    aimed halfway = aim_pose(&body, aim, &state, &input, body.def.rig.clearance.half_life_s, &body.animated);
    aimed settled = aim_once(&body, input);
    assert_true(settled.result.push_m > before_m + 0.04);
    assert_near(point_distance(halfway.muzzle.origin, settled.muzzle.origin), (settled.result.push_m - before_m) / 2,
                1e-5);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_push_is_the_least_that_frees_every_contact_point),
        cmocka_unit_test(a_contact_point_is_left_inside_only_where_a_cap_or_the_reach_is_reported),
        cmocka_unit_test(the_push_has_a_weight_a_cap_and_a_spring_and_a_wall_outranks_it),
        cmocka_unit_test(a_shape_with_no_volume_is_refused),
        cmocka_unit_test(the_push_allows_for_the_tip_of_converged_sights),
        cmocka_unit_test(a_point_that_skims_a_shape_under_converged_sights_ends_outside),
        cmocka_unit_test(the_arms_cross_a_jump_of_the_least_push_gently_and_say_so),
        cmocka_unit_test(a_jump_is_crossed_at_the_same_speed_at_any_frame_rate_and_in_any_unit),
        cmocka_unit_test(the_push_that_a_quick_turn_needs_waits_only_for_the_spring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
