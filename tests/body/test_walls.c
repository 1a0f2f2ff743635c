// Walls are planes, and a gun with no room leaves them for a high or a low ready.
#include "marksman.h"

static bore_aim_input at_wall(bore_aim_input input, double distance_m, point normal) {
    input.wall_distance_m = (float)distance_m;
    input.wall_normal = point_to_floats(normal);
    return input;
}

static const point no_normal = {0, 0, 0};

/// How far the nearest corner of the gun's solids is from the wall. Negative is inside it.
static double gap_to_wall(const marksman *who, const posed *body, const bore_aim_input *input) {
    point pivot = point_of(body->result.pivot), ahead = point_unit(point_sub(point_of(input->target), pivot));
    point hit = point_add(pivot, point_scale(ahead, input->wall_distance_m)), normal = point_of(input->wall_normal);
    normal = point_length(normal) > 0 ? point_unit(normal) : point_scale(ahead, -1);
    const bore_mount_def *mount = &who->def.mount;
    double gap = point_dot(point_sub(body->muzzle.origin, hit), normal);
    for (const bore_solid_def *box = mount->solids; box < mount->solids + mount->solid_count; box++) {
        const bore_offset ends[] = {box->min_m, box->max_m};
        for (int i = 0; i < 8; i++) {
            bore_offset corner = {ends[i & 1].forward, ends[i >> 1 & 1].right, ends[i >> 2].up};
            gap = fmin(gap, point_dot(point_sub(on_gun(body, corner), hit), normal));
        }
    }
    return gap;
}

static double bore_pitch_deg(const posed *body) {
    return 90 - point_angle_deg(body->muzzle.x, UP);
}

TEST(the_whole_gun_stays_short_of_a_wall_with_the_hands_on_it) {
    for (armament gun = 0; gun < ARMAMENT_COUNT; gun++) {
        marksman who = marksman_with(gun);
        for (int centimetres = 30; centimetres <= 120; centimetres += 5) {
            for (int sights = 0; sights <= 1; sights++) {
                bore_aim_input input = at_wall(aiming(0, 0, (float)sights), centimetres / 100.0, no_normal);
                posed body = settled(&who, input);
                assert_at_least(gap_to_wall(&who, &body, &input), 0);
                assert_at_most(body.hand_error, HAND_TOLERANCE);
                if (!(body.result.flags & BORE_AIM_BLOCKED)) {
                    assert_exact(body);
                }
            }
        }
    }
}

TEST(a_sighted_muzzle_stays_short_of_a_wall_that_it_would_have_reached) {
    marksman who = marksman_with(RIFLE_IN_CLIP);
    bore_aim_input open = aiming(0, 0, 1);
    open.target = (bore_vec3){0, 1.6F, 40};
    bore_aim_input walled = at_wall(open, 0.65, no_normal);
    posed unhindered = settled(&who, open), body = settled(&who, walled);
    assert_at_most(gap_to_wall(&who, &unhindered, &walled), -0.05);
    assert_at_least(gap_to_wall(&who, &body, &walled), 0);
    assert_flag(body, BORE_AIM_BLOCKED);
}

TEST(looking_down_at_cover_keeps_the_barrel_out_of_it) {
    const point faces[] = {{0, 0, -1}, {0, 1, 0}, {0, 1, -1}}; // Its side, its top and a slope.
    for (armament gun = SHOTGUN; gun <= RIFLE; gun++) {
        marksman who = marksman_with(gun);
        posed unhindered = settled(&who, aiming(0, -40, 0));
        for (int i = 0; i < 3; i++) {
            for (int centimetres = 50; centimetres <= 80; centimetres += 10) {
                bore_aim_input input = at_wall(aiming(0, -40, 0), centimetres / 100.0, faces[i]);
                posed body = settled(&who, input);
                assert_at_most(gap_to_wall(&who, &unhindered, &input), -0.03);
                assert_at_least(gap_to_wall(&who, &body, &input), 0);
                assert_flag(body, BORE_AIM_BLOCKED);
            }
        }
    }
}

TEST(a_slanting_wall_stops_a_gun_that_a_square_one_would_let_pass) {
    marksman who = marksman_with(RIFLE);
    const point on_the_right = point_sub(point_scale(RIGHT, -2), FORWARD);
    bore_aim_input square = at_wall(aiming(0, 0, 0), 1, no_normal), slanting = at_wall(square, 1, on_the_right);
    posed unhindered = settled(&who, square), body = settled(&who, slanting);
    assert_exact(unhindered);
    assert_at_most(gap_to_wall(&who, &unhindered, &slanting), -0.02);
    assert_at_least(gap_to_wall(&who, &body, &slanting), 0);
    assert_flag(body, BORE_AIM_BLOCKED);
}

TEST(the_whole_gun_stays_short_of_a_wall_that_slants_either_way) {
    for (armament gun = 0; gun < ARMAMENT_COUNT; gun++) {
        marksman who = marksman_with(gun);
        for (int slant_deg = -60; slant_deg <= 60; slant_deg += 15) {
            double slant = slant_deg * acos(-1) / 180;
            point normal = point_sub(point_scale(RIGHT, sin(slant)), point_scale(FORWARD, cos(slant)));
            for (int centimetres = 35; centimetres <= 85; centimetres += 10) { // Straight to the wall.
                bore_aim_input input = at_wall(aiming(0, 0, 1), centimetres / 100.0 / cos(slant), normal);
                posed body = settled(&who, input);
                assert_at_least(gap_to_wall(&who, &body, &input), 0);
                assert_at_most(body.hand_error, HAND_TOLERANCE);
            }
        }
    }
}

TEST(a_wall_with_no_normal_faces_the_aim_and_a_normal_may_have_any_length) {
    marksman who = marksman_with(RIFLE);
    bore_aim_input input = at_wall(aiming(30, -20, 0), 0.6, no_normal);
    posed usual = settled(&who, input);
    assert_flag(usual, BORE_AIM_BLOCKED);
    point back = point_unit(point_sub(point_of(usual.result.pivot), point_of(input.target)));
    for (int power = -3; power <= 3; power += 3) {
        posed body = settled(&who, at_wall(input, 0.6, point_scale(back, pow(10, power))));
        assert_at_most(point_distance(body.muzzle.origin, usual.muzzle.origin), 0.001);
    }
}

TEST(the_ready_is_high_or_low_whichever_leaves_the_wall) {
    const point sill = {0, 1, -2}, overhang = {0, -1, -2};
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman who = marksman_with(gun);
        bore_aim_input over = at_wall(aiming(0, 0, 0), 0.4, sill), under = at_wall(over, 0.4, overhang);
        posed high = settled(&who, over), low = settled(&who, under);
        assert_at_least(bore_pitch_deg(&high), 10);
        assert_at_most(bore_pitch_deg(&low), -10);
        assert_at_least(gap_to_wall(&who, &high, &over), 0);
        assert_at_least(gap_to_wall(&who, &low, &under), 0);
    }
}

TEST(a_trace_that_starts_in_contact_is_a_wall) {
    marksman who = marksman_with(RIFLE);
    bore_aim_input input = aiming(0, 0, 0);
    posed open = settled(&who, input), nearly = settled(&who, at_wall(input, 0.001, no_normal));
    input.wall_contact = true;
    posed touching = settled(&who, input);
    assert_exact(open);
    assert_flag(touching, BORE_AIM_BLOCKED);
    assert_at_least(point_angle_deg(touching.muzzle.x, open.muzzle.x), 45);
    assert_at_most(point_distance(touching.muzzle.origin, nearly.muzzle.origin), 0.001);
    assert_at_most(touching.result.shot_origin.z, touching.result.pivot.z);
}

TEST(with_no_room_the_sights_drop) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman who = marksman_with(gun);
        posed unsighted = settled(&who, at_wall(aiming(0, 0, 0), 0.4, no_normal));
        posed sighted = settled(&who, at_wall(aiming(0, 0, 1), 0.4, no_normal));
        assert_flag(sighted, BORE_AIM_BLOCKED);
        assert_at_most(point_distance(sighted.muzzle.origin, unsighted.muzzle.origin), 1e-4);
        assert_at_most(point_distance(place_of(&sighted, "eye_r"), place_of(&unsighted, "eye_r")), 1e-4);
    }
}

/// The pose some thirtieths of a second after the input changes.
static posed after_change(const marksman *who, bore_aim_input from, bore_aim_input to, int thirtieths, int fps) {
    bore_aim *aim = solver_of(who);
    bore_aim_state state = bore_default_aim_state();
    posed body = advance(who, aim, &state, from, 0);
    for (int frame = 0; frame < thirtieths * fps / 30; frame++) {
        body = advance(who, aim, &state, to, 1.0 / fps);
    }
    bore_aim_destroy(aim);
    return body;
}

TEST(the_ready_comes_and_goes_in_its_time_at_any_frame_rate) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman who = marksman_with(gun);
        const bore_aim_input ends[] = {aiming(0, 0, 1), at_wall(aiming(0, 0, 1), 0.35, no_normal)};
        int arrived = (int)ceilf(who.def.mount.distance.ready_s * 30);
        for (int from = 0; from <= 1; from++) {
            posed goal = settled(&who, ends[1 - from]);
            for (int thirtieths = 1; thirtieths <= arrived; thirtieths++) {
                posed slow = after_change(&who, ends[from], ends[1 - from], thirtieths, 30);
                posed fast = after_change(&who, ends[from], ends[1 - from], thirtieths, 240);
                assert_at_most(point_distance(slow.muzzle.origin, fast.muzzle.origin), 0.001);
                double left = point_distance(slow.muzzle.origin, goal.muzzle.origin);
                if (thirtieths == 1) {
                    assert_at_least(left, 0.1);
                } else if (thirtieths == arrived) {
                    assert_at_most(left, 0.001);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_gun_stays_short_of_a_wall_with_the_hands_on_it),
        cmocka_unit_test(a_sighted_muzzle_stays_short_of_a_wall_that_it_would_have_reached),
        cmocka_unit_test(looking_down_at_cover_keeps_the_barrel_out_of_it),
        cmocka_unit_test(a_slanting_wall_stops_a_gun_that_a_square_one_would_let_pass),
        cmocka_unit_test(the_whole_gun_stays_short_of_a_wall_that_slants_either_way),
        cmocka_unit_test(a_wall_with_no_normal_faces_the_aim_and_a_normal_may_have_any_length),
        cmocka_unit_test(the_ready_is_high_or_low_whichever_leaves_the_wall),
        cmocka_unit_test(a_trace_that_starts_in_contact_is_a_wall),
        cmocka_unit_test(with_no_room_the_sights_drop),
        cmocka_unit_test(the_ready_comes_and_goes_in_its_time_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
