// Scoped rifles and launchers on the mannequin. Each gun's muzzle is at its origin, and it points along +Z.
#include "boresight/holding.h"
#include "boresight/stance.h"
#include "marksman.h"

static bore_solid_def box(float back, float front, float bottom, float top, float half_width) {
    return (bore_solid_def){{back, -half_width, bottom}, {front, half_width, top}};
}

static bore_handle upright_grip(float height, float forward) {
    return (bore_handle){{0, height, forward}, {0, 0.96F, 0.28F}, 0.015F, 0.023F};
}

/// `eyepiece` is from the butt, and `height` is the scope's over the bore. It has iron sights too.
static bore_gun_model scoped_rifle(float eyepiece, float height) {
    const float butt = -1.1F, radius = 0.02F;
    float rear = butt + eyepiece;
    return (bore_gun_model){
        .style = BORE_STYLE_LONG_GUN,
        .length = -butt,
        .muzzle = {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        .front_sight = {0, height, rear + 0.3F},
        .rear_sight = {0, height, rear},
        .sight_kind = BORE_SIGHT_SCOPE,
        .other_sight_count = 1,
        .other_sights = {{BORE_SIGHT_IRON, {0, 0.035F, -0.02F}, {0, 0.035F, -0.5F}}},
        .stock = {0, -0.05F, butt},
        .main_grip = upright_grip(-0.08F, butt + 0.28F),
        .support_grip = {{0, -0.015F, butt + 0.55F}, {0, 0, 1}, 0.02F, 0.024F},
        .solid_count = 3,
        .solids = {box(butt, rear, -0.1F, -0.005F, 0.018F), box(rear, rear + 0.3F, -0.1F, height + radius, radius),
                   box(rear + 0.3F, 0, -0.02F, 0.02F, radius)},
    };
}

/// With its support grip behind the main one, and a sight on top.
static bore_gun_model launcher(float radius, float sight_height) {
    const float length = 1.1F;
    return (bore_gun_model){
        .style = BORE_STYLE_LAUNCHER,
        .length = length,
        .muzzle = {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        .front_sight = {0, sight_height, -0.2F},
        .rear_sight = {0, sight_height, -0.45F},
        .stock = {0, -radius, -0.72F},
        .main_grip = upright_grip(-radius - 0.06F, -0.36F),
        .support_grip = upright_grip(-radius - 0.06F, -0.5F),
        .solid_count = 3,
        .solids = {box(-length, -0.53F, -radius, radius, radius), box(-0.53F, -0.33F, -radius - 0.11F, radius, radius),
                   box(-0.33F, 0, -radius, radius, radius)},
    };
}

static point on_model(const posed *body, bore_vec3 own) {
    return on_gun(body, (bore_offset){own.z, -own.x, own.y});
}

static double from_bore(const posed *body, const char *joint) {
    return point_length(point_cross(point_sub(place_of(body, joint), body->muzzle.origin), body->muzzle.x));
}

static double ahead_of(const posed *body, point place, const char *joint) {
    return point_dot(point_sub(place, place_of(body, joint)), body->muzzle.x);
}

static void assert_eye_on_line(const posed *body, const bore_gun_model *gun) {
    point to_eye = point_sub(place_of(body, "eye_r"), on_model(body, gun->rear_sight));
    assert_at_most(point_length(point_cross(to_eye, body->muzzle.x)), HAND_TOLERANCE);
}

static const bore_conclusion *conclusion_on(const bore_preset *preset, bore_topic topic) {
    for (int32_t i = 0; i < preset->evidence.count; i++) {
        if (preset->evidence.conclusions[i].topic == topic) {
            return &preset->evidence.conclusions[i];
        }
    }
    return NULL;
}

static bore_preset preset;

TEST(an_eyepiece_is_near_the_eye_and_off_the_brow_wherever_the_scope_is_mounted) {
    const float eyepieces[] = {0.16F, 0.19F, 0.22F}, heights[] = {0.06F, 0.1F};
    for (int i = 0; i < 6; i++) {
        bore_gun_model gun = scoped_rifle(eyepieces[i % 3], heights[i / 3]);
        marksman who = marksman_holding(&gun, &preset);
        assert_int_equal(who.def.mount.sights.kind, BORE_SIGHT_SCOPE);
        assert_int_equal(who.def.mount.sights.other_count, 1);
        posed hip = settled(&who, aiming(0, 0, 0)), sighted = settled(&who, aiming(0, 0, 1));
        assert_exact(sighted);
        assert_eye_on_line(&sighted, &gun);
        // A scope's eye box, give or take half a centimetre.
        double relief = ahead_of(&sighted, on_model(&sighted, gun.rear_sight), "eye_r");
        assert_at_least(relief, 0.055);
        assert_at_most(relief, 0.095);
        // The butt is 10 cm tall, so it is still where it was on the chest if it sinks by a tenth of that.
        assert_at_least(on_model(&sighted, gun.stock).y, on_model(&hip, gun.stock).y - 0.01);
        bore_preset_release(&preset);
    }
}

/// The neck is 4 cm in radius, up to the head's joint.
static void assert_clear_of_head(const posed *body, double radius) {
    assert_at_least(from_bore(body, "neck"), radius + 0.04);
    assert_at_least(from_bore(body, "head"), radius + 0.04);
    assert_at_least(from_bore(body, "eye_r"), radius + 0.01);
    assert_no_flag(*body, BORE_AIM_PUSH_CAPPED);
}

/// The shoulder's flesh is 4 cm thick at least, and a tube on it is within a hand's breadth of the joint.
static void assert_on_shoulder(const posed *body, const bore_gun_model *gun, double radius) {
    assert_at_least(from_bore(body, "upper_arm_r"), radius + 0.04);
    assert_at_most(from_bore(body, "upper_arm_r"), radius + 0.11);
    assert_at_most(point_dot(point_sub(place_of(body, "upper_arm_r"), body->muzzle.origin), body->muzzle.z), -0.03);
    assert_at_most(ahead_of(body, on_model(body, (bore_vec3){0, 0, -gun->length}), "upper_arm_r"), -0.2);
    assert_clear_of_head(body, radius);
}

TEST(a_launcher_lies_over_the_shoulder_at_every_angle_sighted_or_not) {
    const double angles[][2] = {{0, 0}, {0, 60}, {0, -60}, {90, 0}, {-90, 0}};
    const float radius = 0.035F;
    bore_gun_model gun = launcher(radius, 0.08F);
    marksman who = marksman_holding(&gun, &preset);
    assert_string_equal(preset.mount.name, "attached launcher");
    for (int i = 0; i < 10; i++) {
        posed body = settled(&who, aiming(angles[i / 2][0], angles[i / 2][1], (float)(i % 2)));
        assert_exact(body);
        assert_on_shoulder(&body, &gun, radius);
        if (i % 2) {
            assert_eye_on_line(&body, &gun);
        }
    }
    bore_preset_release(&preset);
}

TEST(a_launcher_dips_on_the_shoulder_to_sprint_and_leaves_a_wall_beside_the_head) {
    const float radius = 0.035F;
    bore_gun_model gun = launcher(radius, 0.08F);
    marksman who = marksman_holding(&gun, &preset);
    for (int step = 0; step < 12; step++) {
        bore_aim_input input = aiming(0, step % 2 ? 35 : 0, 0);
        input.wall_distance_m = 0.4F + 0.025F * (float)step;
        posed body = settled(&who, input);
        assert_clear_of_head(&body, radius);
        assert_at_most(body.hand_error, HAND_TOLERANCE);
        point pivot = point_of(body.result.pivot), to_target = point_sub(point_of(input.target), pivot);
        assert_at_most(point_dot(point_sub(body.muzzle.origin, pivot), to_target) / point_length(to_target),
                       input.wall_distance_m);
    }
    for (int slant_deg = -60; slant_deg <= 60; slant_deg += 10) {
        point inward = {sin(slant_deg * DEGREE), 0, cos(slant_deg * DEGREE)};
        bore_aim_input input = aiming(0, slant_deg % 20 ? 35 : 0, 0);
        input.wall_distance_m = (float)(0.45 / inward.z);
        input.wall_normal = point_to_floats(point_scale(inward, -1));
        posed body = settled(&who, input);
        assert_clear_of_head(&body, radius);
        assert_at_most(body.hand_error, HAND_TOLERANCE);
        point pivot = point_of(body.result.pivot), ahead = point_unit(point_sub(point_of(input.target), pivot));
        assert_at_most(point_dot(point_sub(body.muzzle.origin, pivot), inward),
                       input.wall_distance_m * point_dot(ahead, inward));
    }
    bore_stance *stance = bore_stance_create(who.skeleton, &preset.rig, &preset.mount, NULL, NULL);
    bore_stance_update(stance, &(bore_stance_state){0}, true, 1, who.animated);
    bore_stance_destroy(stance);
    posed lowered = as_animated(&who);
    assert_at_least(point_angle_deg(lowered.muzzle.x, UP), 110);
    assert_on_shoulder(&lowered, &gun, radius);
    bore_preset_release(&preset);
}

TEST(a_tube_is_canted_for_sights_that_are_too_high_and_set_up_says_when_that_is_not_enough) {
    bore_gun_model gun = launcher(0.05F, 0.14F);
    marksman who = marksman_holding(&gun, &preset);
    assert_null(conclusion_on(&preset, BORE_TOPIC_SIGHTS));
    posed hip = settled(&who, aiming(0, 0, 0)), sighted = settled(&who, aiming(0, 0, 1));
    assert_exact(sighted);
    assert_eye_on_line(&sighted, &gun);
    assert_at_most(point_angle_deg(hip.muzzle.z, UP), 2);
    assert_at_most(point_dot(sighted.muzzle.z, RIGHT), -0.2);
    bore_preset_release(&preset);

    gun = launcher(0.16F, 0.17F);
    assert_false(marksman_holding(&gun, &preset).def.mount.sights.enabled);
    assert_int_equal(conclusion_on(&preset, BORE_TOPIC_SIGHTS)->certainty, BORE_CERTAINTY_UNSURE);
    assert_contains(conclusion_on(&preset, BORE_TOPIC_SIGHTS)->text, "sights.enabled");
    bore_preset_release(&preset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eyepiece_is_near_the_eye_and_off_the_brow_wherever_the_scope_is_mounted),
        cmocka_unit_test(a_launcher_lies_over_the_shoulder_at_every_angle_sighted_or_not),
        cmocka_unit_test(a_launcher_dips_on_the_shoulder_to_sprint_and_leaves_a_wall_beside_the_head),
        cmocka_unit_test(a_tube_is_canted_for_sights_that_are_too_high_and_set_up_says_when_that_is_not_enough),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
