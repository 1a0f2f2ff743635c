// Remote players: every joint of a proxy of the mannequin, against its source's at the moment shown.
#include "mannequin/loaded.h"
#include "net/source_and_proxy.h"
#include "support/judge.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

/// The mannequin's fastest fade turns a shin by about a degree in a millisecond, which is the grain of a snapshot.
#define LEG_BOUND_DEG 2
#define POP_BOUND_DEG 6

static bore_shooter *shooter;

static int set_up(void **state) {
    load_mannequin(state);
    shooter = mannequin_shooter(NULL, true);
    return 0;
}

static int tear_down(void **state) {
    bore_shooter_destroy(shooter);
    return unload_mannequin(state);
}

typedef struct errors {
    double legs_deg, any_deg, any_m, extra_step_deg;
} errors;

static bool is_in_legs(int32_t joint) {
    static const char *const parts[] = {"hips", "thigh_", "shin_", "foot_", "toes_"};
    const char *name = bore_skeleton_name(bore_model_skeleton(mannequin()), joint);
    bool found = false;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        found = found || strncmp(name, parts[i], strlen(parts[i])) == 0;
    }
    return found;
}

static void keep_worst(errors *worst, errors now) {
    assert_true(isfinite(now.any_deg + now.any_m + now.extra_step_deg));
    *worst = (errors){fmax(worst->legs_deg, now.legs_deg), fmax(worst->any_deg, now.any_deg),
                      fmax(worst->any_m, now.any_m), fmax(worst->extra_step_deg, now.extra_step_deg)};
}

/// The worst of all the joints, in the frame that the proxy last showed.
static errors compare(const source_and_proxy *pair) {
    static posed_frame exact;
    pair_pose_source_as_shown(pair, &exact);
    errors worst = {0};
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(bore_model_skeleton(mannequin())); joint++) {
        // One gun takes another's place at an instant, which a proxy knows only to within a frame.
        if ((point_length(point_of(exact.in_model[joint].x)) == 0) !=
            (point_length(point_of(pair->seen.in_model[joint].x)) == 0)) {
            assert_int_not_equal(pair_source_frame(pair, -1)->result.posed_weapon,
                                 pair_source_frame(pair, 2)->result.posed_weapon);
            continue;
        }
        double error_deg = turn_between_deg(exact.joints[joint].rotation, pair->seen.joints[joint].rotation);
        double error_m =
            point_distance(point_of(exact.in_model[joint].origin), point_of(pair->seen.in_model[joint].origin));
        keep_worst(&worst,
                   (errors){is_in_legs(joint) ? error_deg : 0, error_deg, error_m, pair_extra_step_deg(pair, joint)});
    }
    return worst;
}

static void run(source_and_proxy *pair, double seconds) {
    for (long frame = lround(seconds * pair->proxy_fps); frame > 0; frame--) {
        pair_frame(pair);
    }
}

static errors watch(source_and_proxy *pair, double seconds) {
    errors worst = {0};
    for (long frame = lround(seconds * pair->proxy_fps); frame > 0; frame--) {
        pair_frame(pair);
        keep_worst(&worst, compare(pair));
    }
    return worst;
}

typedef struct tally {
    errors steady, swapping, starved;
    double sum_deg;
    int frames, starved_frames, frames_over_5_deg;
} tally;

static void play_match(source_and_proxy *pair, uint64_t seed, double seconds, tally *sum) {
    const double recovery_s = 0.3;
    dice luck = {seed};
    double starved_s = -1;
    for (long frame = lround(seconds * pair->proxy_fps); frame > 0; frame--) {
        pair_random_input(pair, &luck);
        pair_frame(pair);
        starved_s = pair->result.starved ? pair->result.time_s : starved_s;
        if (pair->result.time_s < recovery_s) { // Before its first snapshot, a proxy can only hold still.
            continue;
        }
        bool starved = pair->result.time_s < starved_s + recovery_s;
        bool swapping =
            pair_source_frame(pair, 1)->result.gun.weapon != pair_source_frame(pair, -18)->result.gun.weapon;
        errors now = compare(pair);
        keep_worst(starved ? &sum->starved : (swapping ? &sum->swapping : &sum->steady), now);
        sum->sum_deg += now.any_deg;
        sum->frames++;
        sum->starved_frames += starved;
        sum->frames_over_5_deg += now.any_deg > 5;
    }
    free(pair);
}

static void print_errors(const char *when, errors worst) {
    printf("%s: legs %.1f degrees, any joint %.1f and %.1f cm, extra step %.1f.\n", when, worst.legs_deg, worst.any_deg,
           100 * worst.any_m, worst.extra_step_deg);
}

static void expect_close_matches(const tally *sum, double steady_bound_deg) {
    print_errors("Steady", sum->steady);
    print_errors("After a swap", sum->swapping);
    print_errors("After starving", sum->starved);
    printf("Of %d frames, %d follow starving, and %d have a joint over 5 degrees out. The worst's mean is %.2f.\n",
           sum->frames, sum->starved_frames, sum->frames_over_5_deg, sum->sum_deg / sum->frames);
    errors fed = sum->steady;
    keep_worst(&fed, sum->swapping);
    assert_at_most(fed.legs_deg, LEG_BOUND_DEG);
    assert_at_most(sum->steady.any_deg, steady_bound_deg);
    assert_at_most(fed.any_deg, 15);
    assert_at_most(fed.any_m, 0.1);
    assert_at_most(fmax(fed.extra_step_deg, sum->starved.extra_step_deg), POP_BOUND_DEG);
    assert_at_most(sum->sum_deg / sum->frames, 0.7);
    assert_at_most(sum->frames_over_5_deg, 0.002 * sum->frames);
    assert_at_most(sum->starved_frames, 0.05 * sum->frames);
}

TEST(over_a_perfect_link_every_joint_is_near_its_sources) {
    static const double rates_fps[] = {60, 60, 50, 75};
    tally sum = {0};
    for (int i = 0; i < 4; i++) {
        source_and_proxy *pair = pair_new(shooter);
        pair->proxy_fps = rates_fps[i];
        pair->proxy_input.delay_s += 0.006F * (float)i; // So that it shows moments between the source's frames.
        play_match(pair, i + 1, 60, &sum);
    }
    expect_close_matches(&sum, 6);
    assert_int_equal(sum.starved_frames, 0);
}

TEST(over_a_bad_link_every_joint_is_near_its_sources_while_snapshots_last) {
    tally sum = {0};
    for (int i = 1; i <= 4; i++) {
        source_and_proxy *pair = pair_new(shooter);
        pair->link.delay_s = 0.04;
        pair->link.jitter_s = 0.06;
        pair->link.lost_share = pair->link.repeated_share = 0.1;
        pair->link.random = i;
        play_match(pair, i, 120, &sum);
    }
    expect_close_matches(&sum, 12);
    assert_true(sum.starved_frames > 0);
}

/// Its proxy shows moments halfway between the source's frames.
static source_and_proxy *walker(const bore_shooter *with) {
    source_and_proxy *pair = pair_new(with);
    pair->proxy_input.delay_s += 0.008F;
    pair->input.gun.speed_mps = 2;
    return pair;
}

TEST(it_keeps_step_with_a_source_that_was_walking_from_its_first_frame) {
    source_and_proxy *pair = walker(shooter);
    run(pair, 0.25);
    assert_at_most(watch(pair, 3).legs_deg, LEG_BOUND_DEG);
    free(pair);
}

static void kick_widely(bore_weapon_def *weapon) {
    weapon->motion.kick.sideways_deg.yaw = 20;
}

// Two kicks that were drawn apart would differ by 13 degrees on average. The grain of a snapshot is worth under 1.
TEST(it_shows_each_shots_kick_as_its_source_drew_it) {
    bore_shooter *kicking = mannequin_shooter(kick_widely, true);
    source_and_proxy *pair = pair_new(kicking);
    pair->input.gun.seed = pair->proxy_input.seed = 77;
    run(pair, 0.5);
    pair->input.gun.trigger = true;
    run(pair, 0.5);
    for (int frame = 0; frame < 40; frame++) {
        pair_frame(pair);
        static posed_frame exact;
        pair_pose_source_as_shown(pair, &exact);
        assert_at_most(
            point_angle_deg(point_of(exact.result.aim.muzzle.forward), point_of(pair->result.shown.aim.muzzle.forward)),
            1);
    }
    free(pair);
    bore_shooter_destroy(kicking);
}

TEST(it_joins_in_step_with_a_sprint_that_is_older_than_a_snapshot_can_say) {
    source_and_proxy *pair = walker(shooter);
    pair->input.gun.sprint = true;
    pair->link.lost_share = 1;
    run(pair, 70);
    pair->link.lost_share = 0;
    run(pair, 0.25);
    for (int frame = 0; frame < 120; frame++) {
        assert_at_most(watch(pair, 1 / pair->proxy_fps).legs_deg, LEG_BOUND_DEG);
        assert_false(pair->result.shown.animation.started);
    }
    free(pair);
}

TEST(a_state_that_comes_and_goes_between_two_snapshots_is_played) {
    for (int frames = 1; frames <= 6; frames++) {
        source_and_proxy *pair = walker(shooter);
        pair->frames_per_snapshot = 8;
        pair->proxy_input.delay_s += 0.1F;
        run(pair, 81 / 60.0); // Its last frame sends a snapshot.
        pair->input.gun.sprint = true;
        run(pair, frames / 60.0);
        pair->input.gun.sprint = false;
        assert_at_most(watch(pair, 1.5).legs_deg, LEG_BOUND_DEG);
        free(pair);
    }
}

static void fire_quickly(bore_weapon_def *weapon) {
    weapon->fire_modes[0].rounds_per_minute = 1800;
}

TEST(a_quick_gun_starts_firing_with_its_first_shot_though_the_snapshot_is_lost) {
    bore_shooter *quick = mannequin_shooter(fire_quickly, true);
    source_and_proxy *pair = walker(quick);
    run(pair, 82 / 60.0);
    pair->input.gun.trigger = true;
    pair->link.lost_share = 1;
    run(pair, 0.05);
    pair->link.lost_share = 0;
    assert_at_most(watch(pair, 0.5).legs_deg, LEG_BOUND_DEG);
    free(pair);
    bore_shooter_destroy(quick);
}

TEST(a_state_that_is_learnt_late_fades_in_at_the_usual_pace_and_in_step) {
    source_and_proxy *pair = walker(shooter);
    run(pair, 1);
    pair->link.lost_share = 1;
    pair->input.gun.sprint = true;
    run(pair, 0.9); // Longer than the sprint's loop.
    pair->link.lost_share = 0;
    float weight = 0;
    for (int frame = 0; frame < 20; frame++) {
        pair_frame(pair);
        const bore_states_result *shown = &pair->result.shown.animation;
        float now = shown->state == BORE_SLOT_SPRINT ? shown->fades[shown->fade_count - 1].weight : 0;
        assert_at_most(now - weight, 1.1 * 12 / 60); // A fade takes 1/12 s, on a clock that may run 10% fast.
        weight = now;
    }
    assert_at_most(watch(pair, 2).legs_deg, LEG_BOUND_DEG);
    free(pair);
}

TEST(it_is_back_in_step_after_its_clock_jumps) {
    source_and_proxy *pair = walker(shooter);
    pair->proxy_input.delay_s = 1.6F;
    run(pair, 4);
    pair->proxy_input.delay_s = 0.15F;
    run(pair, 1 / 60.0);
    assert_int_equal(pair->result.shown.animation.fade_count, 2);
    run(pair, 0.1);
    assert_at_most(watch(pair, 2).legs_deg, LEG_BOUND_DEG);
    free(pair);
}

static void add_equip(bore_weapon_def *weapon) {
    weapon->animation.slots[BORE_SLOT_EQUIP] = (bore_slot_def){"WeaponEquip", 0.6F};
}

/// Returns how far the newest clip's time gets from the source's, while both reload.
static double watch_reload_s(source_and_proxy *pair, double seconds) {
    double worst_s = 0;
    int reloading = 0;
    for (long frame = lround(seconds * pair->proxy_fps); frame > 0; frame--) {
        pair_frame(pair);
        const bore_states_result *seen = &pair->result.shown.animation;
        const bore_states_result *before = &pair_source_frame(pair, 0)->result.animation;
        const bore_states_result *after = &pair_source_frame(pair, 1)->result.animation;
        if (before->state == BORE_SLOT_RELOAD && after->state == BORE_SLOT_RELOAD) {
            assert_int_equal(seen->state, BORE_SLOT_RELOAD);
            double true_s =
                (before->fades[before->fade_count - 1].time_s + after->fades[after->fade_count - 1].time_s) / 2;
            worst_s = fmax(worst_s, fabs(seen->fades[seen->fade_count - 1].time_s - true_s));
            reloading++;
        }
    }
    assert_true(reloading > 60);
    return worst_s;
}

TEST(a_reload_that_an_equip_delays_is_stretched_as_its_sources_is) {
    bore_shooter *equipping = mannequin_shooter(add_equip, true);
    source_and_proxy *pair = walker(equipping);
    pair->input.gun.trigger = true;
    run(pair, 0.05);
    pair->input.gun.trigger = false;
    pair->input.gun.reload = true;
    assert_at_most(watch_reload_s(pair, 3), 0.01);
    free(pair);
    bore_shooter_destroy(equipping);
}

TEST(it_reports_the_end_of_a_clip_that_another_state_follows_at_once) {
    source_and_proxy *pair = walker(shooter);
    pair->source_fps = pair->proxy_fps = 47.3; // So that the reload ends within a frame.
    int finished = 0;
    for (int frame = 0; frame < 300; frame++) {
        pair->input.gun.trigger = frame == 20; // The walk interrupts its clip.
        pair->input.gun.reload = frame == 40;
        pair->input.gun.ads = frame > 200;
        pair_frame(pair);
        finished += pair->result.shown.animation.finished;
    }
    assert_int_equal(finished, 2);
    free(pair);
}

static void guess_lengths(bore_weapon_def *weapon) {
    weapon->animation.slots[BORE_SLOT_WALK].duration_s = 0.35F;
    weapon->animation.slots[BORE_SLOT_RELOAD].duration_s = 0.5F;
}

TEST(a_server_with_no_clips_gives_the_pose_that_the_players_own_machine_has) {
    bore_shooter *server = mannequin_shooter(guess_lengths, false);
    source_and_proxy *acts[] = {walker(shooter), walker(shooter)};
    acts[1]->source = server;
    int reloading = 0;
    for (int frame = 0; frame < 360; frame++) {
        for (int i = 0; i < 2; i++) {
            acts[i]->input.gun.trigger = frame == 100;
            acts[i]->input.gun.reload = frame == 105;
            pair_frame(acts[i]);
        }
        const bore_states_result *own = &acts[0]->result.shown.animation;
        const bore_states_result *served = &acts[1]->result.shown.animation;
        assert_int_equal(served->fade_count, own->fade_count);
        assert_memory_equal(served->fades, own->fades, sizeof own->fades);
        reloading += own->state == BORE_SLOT_RELOAD;
    }
    assert_in_range(reloading, 118, 121);
    free(acts[0]);
    free(acts[1]);
    bore_shooter_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_perfect_link_every_joint_is_near_its_sources),
        cmocka_unit_test(over_a_bad_link_every_joint_is_near_its_sources_while_snapshots_last),
        cmocka_unit_test(it_keeps_step_with_a_source_that_was_walking_from_its_first_frame),
        cmocka_unit_test(it_shows_each_shots_kick_as_its_source_drew_it),
        cmocka_unit_test(it_joins_in_step_with_a_sprint_that_is_older_than_a_snapshot_can_say),
        cmocka_unit_test(a_state_that_comes_and_goes_between_two_snapshots_is_played),
        cmocka_unit_test(a_quick_gun_starts_firing_with_its_first_shot_though_the_snapshot_is_lost),
        cmocka_unit_test(a_state_that_is_learnt_late_fades_in_at_the_usual_pace_and_in_step),
        cmocka_unit_test(it_is_back_in_step_after_its_clock_jumps),
        cmocka_unit_test(a_reload_that_an_equip_delays_is_stretched_as_its_sources_is),
        cmocka_unit_test(it_reports_the_end_of_a_clip_that_another_state_follows_at_once),
        cmocka_unit_test(a_server_with_no_clips_gives_the_pose_that_the_players_own_machine_has),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
