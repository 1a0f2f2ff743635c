// The level of detail, on the mannequin with its clips, while it walks and fires.
#include "models.h"
#include "support/judge.h"
#include "support/test.h"

static const double FRAME_S = 1.0 / 60;

typedef struct actor {
    bore_shooter_state state;
    bore_shooter_result result;
    bore_transform pose[MOST_JOINTS];
} actor;

static bore_outfit *outfit;
static const bore_skeleton *skeleton;
static float bob_scale = 1;

static int prepare(void **state) {
    load_models(state);
    bore_outfit_def def = armed_def();
    carry(&def, RIFLE, NULL);
    skeleton = def.character.skeleton;
    outfit = must_outfit(&def);
    return 0;
}

static int finish(void **state) {
    bore_outfit_destroy(outfit);
    return unload_models(state);
}

static actor new_actor(void) {
    return (actor){.state = bore_shooter_new_state(bore_outfit_shooter(outfit))};
}

/// It aims low and across the body, where clearance has work to do.
static void step(actor *self, bool fires, bool distant) {
    static bore_transform scratch[3 * MOST_JOINTS];
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = true;
    input.target = (bore_vec3){-6, -4, 5};
    input.gun.speed_mps = 2;
    input.gun.trigger = fires;
    input.comfort.bob = bob_scale;
    input.distant = distant;
    pose_at_rest(skeleton, self->pose);
    self->result =
        bore_shooter_update(bore_outfit_shooter(outfit), &self->state, &input, FRAME_S, self->pose, scratch, NULL);
}

static double largest_step_deg(const actor *before, const actor *after) {
    return judge_largest_step_deg(before->pose, after->pose, bore_skeleton_joint_count(skeleton));
}

/// The two differ by a little more or less in each frame. A change of detail that took one frame would show whole.
TEST(detail_goes_and_comes_back_without_a_pop) {
    actor near = new_actor(), changing = new_actor();
    double apart_deg = 0, most_apart_deg = 0;
    for (int frame = 0; frame < 330; frame++) {
        step(&near, false, false);
        step(&changing, false, frame >= 90 && frame < 180);
        double now_deg = largest_step_deg(&near, &changing);
        assert_near(now_deg, apart_deg, 0.5);
        apart_deg = now_deg;
        most_apart_deg = fmax(most_apart_deg, now_deg);
    }
    assert_at_most(2, most_apart_deg);
    assert_true(changing.result.aim.flags & BORE_AIM_IN_MOTION);
}

TEST(even_the_largest_motion_has_gone_before_its_stage_does) {
    actor changing = new_actor();
    bob_scale = 10;
    bore_aim_result before = {0};
    for (int frame = 0; changing.state.distant_progress < 1; frame++) {
        before = changing.result.aim;
        step(&changing, false, frame >= 30);
        assert_true(frame != 29 || (before.flags & BORE_AIM_IN_MOTION));
    }
    bob_scale = 1;
    assert_at_most(point_distance(point_of(before.muzzle.position), point_of(before.aimed_muzzle.position)), 1e-3);
}

TEST(a_distant_character_skips_stages_and_still_aims_exactly) {
    actor distant = new_actor();
    const bore_muzzle_def *muzzle = &bore_outfit_rig_file(outfit)->mounts[0].muzzle;
    for (int frame = 0; frame < 120; frame++) {
        step(&distant, false, true);
        assert_int_equal(distant.result.aim.flags & (BORE_AIM_IN_MOTION | BORE_AIM_PUSHED), 0);
    }
    assert_true(distant.result.aim.flags & BORE_AIM_ON_TARGET);
    assert_at_most(judge_aim_error_deg(skeleton, distant.pose, muzzle, distant.result.target), AIM_TOLERANCE_DEG);
}

TEST(the_gun_and_camera_are_the_same_at_any_distance) {
    actor near = new_actor(), distant = new_actor();
    for (int frame = 0; frame < 150; frame++) {
        step(&near, true, false);
        step(&distant, true, frame > 20);
        assert_memory_equal(&near.state.gun, &distant.state.gun, sizeof near.state.gun);
        assert_memory_equal(&near.state.camera, &distant.state.camera, sizeof near.state.camera);
    }
    assert_true(near.state.gun.shot_count > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detail_goes_and_comes_back_without_a_pop),
        cmocka_unit_test(even_the_largest_motion_has_gone_before_its_stage_does),
        cmocka_unit_test(a_distant_character_skips_stages_and_still_aims_exactly),
        cmocka_unit_test(the_gun_and_camera_are_the_same_at_any_distance),
    };
    return cmocka_run_group_tests(tests, prepare, finish);
}
