// Weapon animation states: which one wins, what each update reports, and how the clips fade.
#include "boresight/states.h"
#include "boresight/weapon.h"
#include "support/random.h"
#include "support/test.h"

static const double frame_s = 1.0 / 60;

typedef struct player {
    bore_animation_def def;
    bore_states_state state;
    bore_states_input input;
    bore_states_result result;
} player;

/// Runs frames, with any event in the first. Returns how many reported `finished`.
static int run(player *p, int frames) {
    int finished = 0;
    for (int i = 0; i < frames; i++) {
        p->result = bore_states_update(&p->def, &p->state, &p->input, frame_s);
        p->input.shots = 0;
        p->input.inspect = p->input.reload_started = p->input.picked_up = false;
        finished += p->result.finished;
    }
    return finished;
}

static bore_slot next(player *p) {
    run(p, 1);
    return p->result.state;
}

/// Settled in idle, with a clip of 30 frames in every slot.
static player idler(void) {
    player p = {.def = bore_default_animation_def(), .input = bore_default_states_input()};
    p.def.use_reload_empty = true;
    for (int i = 0; i < BORE_SLOT_COUNT; i++) {
        p.def.slots[i] = (bore_slot_def){"Clip", 0.5F};
    }
    run(&p, 60);
    return p;
}

static bore_fade newest(const player *p) {
    return p->result.fades[p->result.fade_count - 1];
}

/// Sets the input that calls for a state.
static void ask(player *p, bore_slot slot) {
    bore_states_input *input = &p->input;
    input->holstering |= slot == BORE_SLOT_HOLSTER;
    input->weapon += slot == BORE_SLOT_EQUIP;
    input->magazine_empty |= slot == BORE_SLOT_RELOAD_EMPTY;
    input->reloading |= slot == BORE_SLOT_RELOAD_EMPTY || slot == BORE_SLOT_RELOAD;
    input->shots += slot == BORE_SLOT_FIRE;
    input->since_shot_s = (float)frame_s;
    input->ads |= slot == BORE_SLOT_ADS_ENTER || slot == BORE_SLOT_ADS_IDLE;
    input->ads &= slot != BORE_SLOT_ADS_EXIT;
    input->inspect |= slot == BORE_SLOT_INSPECT;
    input->sprinting |= slot == BORE_SLOT_SPRINT;
    input->cycling |= slot == BORE_SLOT_CYCLE;
    input->moving |= slot == BORE_SLOT_WALK;
}

static bool starts_aimed(bore_slot slot) {
    return slot == BORE_SLOT_ADS_EXIT || slot == BORE_SLOT_ADS_IDLE;
}

static player ready_for(bore_slot high, bore_slot low) {
    player p = idler();
    p.input.ads = high != BORE_SLOT_ADS_ENTER && (starts_aimed(high) || starts_aimed(low));
    run(&p, 60);
    return p;
}

static const bore_slot RANKED[BORE_SLOT_COUNT] = {
    BORE_SLOT_HOLSTER, BORE_SLOT_EQUIP,     BORE_SLOT_RELOAD_EMPTY, BORE_SLOT_RELOAD,  BORE_SLOT_FIRE,
    BORE_SLOT_CYCLE,   BORE_SLOT_ADS_ENTER, BORE_SLOT_ADS_EXIT,     BORE_SLOT_INSPECT, BORE_SLOT_ADS_IDLE,
    BORE_SLOT_SPRINT,  BORE_SLOT_WALK,      BORE_SLOT_IDLE};

TEST(of_every_pair_of_states_asked_for_together_the_higher_wins) {
    for (int i = 0; i < BORE_SLOT_COUNT; i++) {
        for (int k = i; k < BORE_SLOT_COUNT; k++) {
            bore_slot high = RANKED[i], low = RANKED[k];
            player p = ready_for(high, low);
            ask(&p, low);
            ask(&p, high);
            assert_int_equal(next(&p), high);
            assert_int_equal(p.result.busy, high <= BORE_SLOT_FIRE || high == BORE_SLOT_CYCLE);
        }
    }
}

/// Whether two states read one flag, so that asking for the second says something else about the first.
static bool share_a_flag(bore_slot high, bore_slot low) {
    return (high == BORE_SLOT_RELOAD_EMPTY && low == BORE_SLOT_RELOAD) ||
           ((high == BORE_SLOT_ADS_ENTER || high == BORE_SLOT_ADS_EXIT) && starts_aimed(low));
}

TEST(of_every_pair_the_higher_interrupts_and_the_lower_does_not) {
    for (int i = 0; i < BORE_SLOT_COUNT; i++) {
        for (int k = i + 1; k < BORE_SLOT_COUNT; k++) {
            bore_slot high = RANKED[i], low = RANKED[k];
            if (share_a_flag(high, low)) {
                continue;
            }
            for (int high_first = 0; high_first <= 1; high_first++) {
                player p = ready_for(high, low);
                ask(&p, high_first ? high : low);
                run(&p, 2);
                ask(&p, high_first ? low : high);
                bool swapped_away = high_first && low == BORE_SLOT_EQUIP;
                assert_int_equal(next(&p), high);
                assert_true(!high_first || swapped_away || !p.result.started);
                assert_false(p.result.finished);
            }
        }
    }
}

/// A cycle of 46 frames starts with the shot, whose lock takes the first 6. The clip's 30 then fill the other 40.
TEST(a_cycle_follows_the_fire_lock_and_is_stretched_to_its_end) {
    player p = idler();
    ask(&p, BORE_SLOT_FIRE);
    p.def.fire_lock_s = 5.5F * (float)frame_s;
    p.input.cycling = true;
    int finished = 0;
    for (int frame = 0; frame < 46; frame++) {
        p.input.cycle_left_s = (float)((46 - frame) * frame_s);
        finished += run(&p, 1);
        assert_int_equal(p.result.state, frame < 6 ? BORE_SLOT_FIRE : BORE_SLOT_CYCLE);
        assert_near(newest(&p).time_s, frame < 6 ? (frame + 1) * frame_s : 0.5 * (frame - 5) / 40, 1e-5);
    }
    assert_int_equal(finished, 1);
    p.input.cycling = false;
    assert_int_equal(next(&p), BORE_SLOT_IDLE);
}

TEST(a_reload_straight_after_another_restarts_the_clip) {
    player p = idler();
    p.input.reloading = true;
    assert_int_equal(run(&p, 29), 0);
    p.input.reload_started = p.input.magazine_empty = true;
    assert_int_equal(run(&p, 1), 1); // The first would have ended in this frame.
    assert_int_equal(p.result.state, BORE_SLOT_RELOAD_EMPTY);
    run(&p, 10);
    p.input.reload_started = true;
    assert_int_equal(run(&p, 1), 0);
    assert_true(p.result.started);
    assert_near(newest(&p).time_s, frame_s, 1e-6);
}

TEST(an_equip_gives_way_once_the_gun_is_ready) {
    static const bore_slot uses[] = {BORE_SLOT_FIRE, BORE_SLOT_RELOAD, BORE_SLOT_CYCLE};
    for (int i = 0; i < 6; i++) {
        player p = idler();
        ask(&p, BORE_SLOT_EQUIP);
        p.input.equipped = i % 2;
        run(&p, 5);
        assert_int_equal(p.result.state, BORE_SLOT_EQUIP);
        ask(&p, uses[i / 2]);
        assert_int_equal(next(&p), p.input.equipped ? uses[i / 2] : BORE_SLOT_EQUIP);
    }
}

TEST(an_equip_can_be_skipped_or_played_for_a_pick_up) {
    player p = idler();
    ask(&p, BORE_SLOT_EQUIP);
    p.input.skip_equip = true;
    assert_int_equal(next(&p), BORE_SLOT_IDLE);
    p.input.skip_equip = false;
    p.input.picked_up = true;
    assert_int_equal(run(&p, 30), 1);
    assert_int_equal(p.result.state, BORE_SLOT_EQUIP);
}

TEST(aiming_ends_an_inspect_even_with_no_clip_to_raise_the_sights) {
    player p = idler();
    p.def.slots[BORE_SLOT_ADS_ENTER].clip[0] = '\0';
    ask(&p, BORE_SLOT_INSPECT);
    run(&p, 5);
    p.input.ads = true;
    assert_int_equal(next(&p), BORE_SLOT_ADS_IDLE);
}

TEST(an_empty_slot_is_never_entered) {
    for (bore_slot slot = 0; slot < BORE_SLOT_IDLE; slot++) {
        player p = ready_for(slot, slot);
        p.def.slots[slot].clip[0] = '\0';
        p.def.slots[BORE_SLOT_ADS_IDLE].clip[0] = '\0';
        ask(&p, slot);
        assert_int_equal(next(&p), slot == BORE_SLOT_RELOAD_EMPTY ? BORE_SLOT_RELOAD : BORE_SLOT_IDLE);
        assert_int_equal(p.result.busy, slot == BORE_SLOT_RELOAD_EMPTY);
    }
}

TEST(a_clip_plays_finishes_once_and_gives_way) {
    static const bore_slot once[] = {BORE_SLOT_EQUIP, BORE_SLOT_FIRE, BORE_SLOT_ADS_EXIT, BORE_SLOT_INSPECT};
    for (size_t i = 0; i < sizeof once / sizeof once[0]; i++) {
        player p = ready_for(once[i], once[i]);
        ask(&p, once[i]);
        for (int frame = 1; frame <= 30; frame++) {
            assert_int_equal(next(&p), once[i]);
            assert_int_equal(p.result.started, frame == 1);
            assert_int_equal(p.result.playing, frame < 30);
            assert_int_equal(p.result.finished, frame == 30);
            assert_near(newest(&p).time_s, frame * frame_s, 1e-6);
        }
        assert_int_equal(next(&p), BORE_SLOT_IDLE);
        assert_int_equal(run(&p, 100), 0);
    }
}

TEST(an_interrupted_clip_does_not_resume_or_finish) {
    player p = idler();
    ask(&p, BORE_SLOT_INSPECT);
    run(&p, 3);
    p.input.reloading = true;
    assert_int_equal(run(&p, 3), 0);
    p.input.reloading = false;
    assert_int_equal(next(&p), BORE_SLOT_IDLE);
    assert_false(p.result.finished);
}

TEST(loops_wrap_and_idle_may_hold_but_neither_finishes) {
    player p = idler();
    ask(&p, BORE_SLOT_WALK);
    assert_int_equal(run(&p, 70), 0);
    assert_true(p.result.playing);
    assert_near(newest(&p).time_s, 10 * frame_s, 1e-6);
    p.input.moving = false;
    p.def.loop_idle = false;
    assert_int_equal(run(&p, 70), 0);
    assert_false(p.result.playing);
    assert_near(newest(&p).time_s, 0.5, 0);
}

TEST(a_clip_of_no_length_is_the_state_for_one_update) {
    player p = idler();
    p.def.slots[BORE_SLOT_INSPECT].duration_s = 0;
    ask(&p, BORE_SLOT_INSPECT);
    assert_int_equal(next(&p), BORE_SLOT_INSPECT);
    assert_true(p.result.started && p.result.finished && !p.result.playing);
    assert_int_equal(next(&p), BORE_SLOT_IDLE);
}

TEST(the_fire_lock_includes_its_last_instant_and_then_yields_to_all_but_idle) {
    player p = idler();
    ask(&p, BORE_SLOT_WALK);
    for (int frame = 0; frame < 60; frame++) {
        ask(&p, frame % 6 == 0 ? BORE_SLOT_FIRE : BORE_SLOT_WALK);
        assert_int_equal(next(&p), BORE_SLOT_FIRE);
        assert_true(p.result.busy);
        assert_int_equal(p.result.started, frame % 6 == 0);
        // Each restart reaches full weight before the next, so the clip is seen to move.
        assert_near(newest(&p).weight, fmin(1, (frame % 6 + 1) / 5.0), 1e-6);
    }
    run(&p, 1);
    assert_false(p.result.busy);
    assert_int_equal(next(&p), BORE_SLOT_WALK);
}

TEST(a_fire_clip_starts_at_its_shot_and_aimed_idle_lets_it_finish) {
    player p = ready_for(BORE_SLOT_FIRE, BORE_SLOT_ADS_IDLE);
    p.input.shots = 2;
    p.input.since_shot_s = 0.004F;
    run(&p, 1);
    assert_near(newest(&p).time_s, 0.004, 1e-7);
    assert_int_equal(run(&p, 30), 1);
    assert_int_equal(p.result.state, BORE_SLOT_FIRE);
    assert_int_equal(next(&p), BORE_SLOT_ADS_IDLE);
}

TEST(a_change_of_aim_waits_while_busy_and_a_reversal_switches) {
    player p = idler();
    p.input.reloading = p.input.ads = true;
    run(&p, 10);
    p.input.reloading = false;
    assert_int_equal(next(&p), BORE_SLOT_ADS_ENTER);
    p.input.ads = false;
    assert_int_equal(next(&p), BORE_SLOT_ADS_EXIT);
    p.input.ads = true;
    assert_int_equal(next(&p), BORE_SLOT_ADS_ENTER);
}

TEST(reload_empty_needs_its_option_and_an_empty_magazine_at_the_start) {
    player p = idler();
    ask(&p, BORE_SLOT_RELOAD);
    run(&p, 1);
    p.input.magazine_empty = true;
    assert_int_equal(next(&p), BORE_SLOT_RELOAD);
    p = idler();
    ask(&p, BORE_SLOT_RELOAD_EMPTY);
    run(&p, 1);
    p.input.magazine_empty = false;
    assert_int_equal(next(&p), BORE_SLOT_RELOAD_EMPTY);
    p.def.use_reload_empty = false;
    assert_int_equal(next(&p), BORE_SLOT_RELOAD);
}

TEST(a_stretched_reload_finishes_as_its_flag_drops) {
    player p = idler();
    p.def.stretch_reload = true;
    p.input.reloading = true;
    p.input.reload_s = 2.6F;
    assert_int_equal(run(&p, 78), 0);
    assert_near(newest(&p).time_s, 0.25, 1e-6);
    assert_int_equal(run(&p, 77), 0);
    p.input.reloading = false;
    assert_int_equal(run(&p, 1), 1);
    assert_int_equal(p.result.state, BORE_SLOT_IDLE);
}

TEST(blend_time_and_speed_can_be_overridden_on_any_update) {
    player p = idler();
    ask(&p, BORE_SLOT_INSPECT);
    p.input.blend_in_s = 1;
    p.input.speed = 2;
    run(&p, 6);
    assert_near(newest(&p).weight, 0.1, 1e-6);
    assert_near(newest(&p).time_s, 0.2, 1e-6);
    p.input.blend_in_s = p.input.speed = 0;
    run(&p, 1);
    assert_int_equal(p.result.fade_count, 1);
    assert_near(newest(&p).time_s, 0.2, 1e-6);
    assert_false(p.result.playing);
}

TEST(the_last_weapons_clip_fades_with_its_own_length_and_rate) {
    player p = idler();
    ask(&p, BORE_SLOT_WALK);
    run(&p, 29);
    p.def = bore_default_animation_def();
    p.def.speed = 3;
    p.input.weapon = 7;
    run(&p, 3);
    assert_int_equal(p.result.fades[0].weapon, 0);
    assert_near(p.result.fades[0].time_s, 2 * frame_s, 1e-6);
    assert_near(p.result.fades[0].weight, 0.4, 1e-6);
    assert_int_equal(newest(&p).weapon, 7);
}

TEST(a_shot_or_an_inspect_in_a_step_of_zero_plays_in_the_next_step_and_only_once) {
    const bore_slot slots[] = {BORE_SLOT_FIRE, BORE_SLOT_INSPECT};
    for (int i = 0; i < 2; i++) {
        player p = idler();
        ask(&p, slots[i]);
        assert_int_equal(bore_states_update(&p.def, &p.state, &p.input, 0).state, BORE_SLOT_IDLE);
        p.input = bore_default_states_input();
        assert_int_equal(next(&p), slots[i]);
        assert_near(newest(&p).time_s, frame_s, 1e-6);
        assert_int_equal(run(&p, 60), 1);
        assert_int_equal(p.result.state, BORE_SLOT_IDLE);
    }
}

TEST(a_step_of_zero_or_bad_input_changes_nothing) {
    player p = idler();
    bore_states_state before = p.state;
    ask(&p, BORE_SLOT_WALK);
    assert_false(bore_states_update(&p.def, &p.state, &p.input, 0).bad_input);
    ask(&p, BORE_SLOT_FIRE);
    assert_true(bore_states_update(&p.def, &p.state, &p.input, -1).bad_input);
    assert_true(bore_states_update(&p.def, &p.state, &p.input, INFINITY).bad_input);
    p.input.speed = NAN;
    assert_true(bore_states_update(&p.def, &p.state, &p.input, frame_s).bad_input);
    assert_memory_equal(&p.state, &before, sizeof before);
}

static double weight_of(const bore_states_result *result, int32_t weapon, bore_slot slot) {
    double weight = 0;
    for (int32_t i = 0; i < result->fade_count; i++) {
        const bore_fade *fade = &result->fades[i];
        assert_true(fade->weight >= 0 && fade->time_s >= 0 && fade->time_s <= 0.5F);
        weight += fade->weapon == weapon && fade->slot == slot ? fade->weight : 0;
    }
    return weight;
}

static void step_without_a_jump(player *p, double dt_s) {
    bore_states_result before = p->result;
    p->result = bore_states_update(&p->def, &p->state, &p->input, dt_s);
    double sum = 0;
    for (int32_t weapon = 0; weapon <= 1; weapon++) {
        for (bore_slot slot = 0; slot < BORE_SLOT_COUNT; slot++) {
            double weight = weight_of(&p->result, weapon, slot);
            assert_near(weight, weight_of(&before, weapon, slot), dt_s / p->def.blend_in_s + 1e-5);
            sum += weight;
        }
    }
    assert_near(sum, 1, 1e-6);
}

TEST(random_input_never_jumps_and_always_returns_to_idle) {
    int waits = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        dice source = {seed};
        player p = idler();
        p.def.blend_in_s = (float)dice_between(&source, 0.02, 0.6);
        p.def.stretch_reload = seed % 2;
        p.def.slots[dice_below(&source, BORE_SLOT_COUNT)].clip[0] = '\0';
        p.def.slots[dice_below(&source, BORE_SLOT_COUNT)].duration_s = 0;
        for (int i = 0; i < 200; i++) {
            if (dice_below(&source, 2)) {
                p.input = (bore_states_input){.weapon = p.input.weapon, .reload_s = 0.1F, .blend_in_s = -1, .speed = 2};
            }
            ask(&p, (bore_slot)dice_below(&source, BORE_SLOT_COUNT));
            p.input.weapon %= 2;
            step_without_a_jump(&p, dice_between(&source, 0, 0.04));
            waits += newest(&p).slot != p.result.state;
        }
        p.input = bore_default_states_input();
        for (int i = 0; i < 120; i++) {
            step_without_a_jump(&p, frame_s);
        }
        assert_int_equal(p.result.state, BORE_SLOT_IDLE);
        assert_int_equal(p.result.fade_count, 1);
        assert_false(p.result.busy);
    }
    assert_true(waits > 0);
}

static void refuse_warning(void *user __attribute__((unused)), const char *message) {
    fail_msg("%s", message);
}

TEST(a_weapon_file_gives_slots_by_name_and_the_rest_keep_their_defaults) {
    const char *text = "{\"boresight\": 1, \"kind\": \"weapon\", \"animation\": {\"fire_lock_s\": 0.1, \"slots\": "
                       "{\"inspect\": {\"clip\": \"Inspect\", \"duration_s\": 1.5}, \"fire\": {\"duration_s\": 1}}}}";
    static bore_weapon_def weapon;
    assert_true(
        bore_weapon_read(&weapon, text, strlen(text), &(bore_read_options){.warnings = {refuse_warning, NULL}}, NULL));
    const bore_slot_def *slots = weapon.animation.slots;
    assert_string_equal(slots[BORE_SLOT_INSPECT].clip, "Inspect");
    assert_near(slots[BORE_SLOT_INSPECT].duration_s, 1.5, 0);
    assert_string_equal(slots[BORE_SLOT_FIRE].clip, "WeaponFire");
    assert_string_equal(slots[BORE_SLOT_WALK].clip, "");
    assert_string_equal(bore_slot_name(BORE_SLOT_ADS_ENTER), "ads_enter");
    assert_null(bore_slot_name(BORE_SLOT_COUNT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_every_pair_of_states_asked_for_together_the_higher_wins),
        cmocka_unit_test(of_every_pair_the_higher_interrupts_and_the_lower_does_not),
        cmocka_unit_test(a_cycle_follows_the_fire_lock_and_is_stretched_to_its_end),
        cmocka_unit_test(a_reload_straight_after_another_restarts_the_clip),
        cmocka_unit_test(an_equip_gives_way_once_the_gun_is_ready),
        cmocka_unit_test(an_equip_can_be_skipped_or_played_for_a_pick_up),
        cmocka_unit_test(aiming_ends_an_inspect_even_with_no_clip_to_raise_the_sights),
        cmocka_unit_test(an_empty_slot_is_never_entered),
        cmocka_unit_test(a_clip_plays_finishes_once_and_gives_way),
        cmocka_unit_test(an_interrupted_clip_does_not_resume_or_finish),
        cmocka_unit_test(loops_wrap_and_idle_may_hold_but_neither_finishes),
        cmocka_unit_test(a_clip_of_no_length_is_the_state_for_one_update),
        cmocka_unit_test(the_fire_lock_includes_its_last_instant_and_then_yields_to_all_but_idle),
        cmocka_unit_test(a_fire_clip_starts_at_its_shot_and_aimed_idle_lets_it_finish),
        cmocka_unit_test(a_change_of_aim_waits_while_busy_and_a_reversal_switches),
        cmocka_unit_test(reload_empty_needs_its_option_and_an_empty_magazine_at_the_start),
        cmocka_unit_test(a_stretched_reload_finishes_as_its_flag_drops),
        cmocka_unit_test(blend_time_and_speed_can_be_overridden_on_any_update),
        cmocka_unit_test(the_last_weapons_clip_fades_with_its_own_length_and_rate),
        cmocka_unit_test(a_shot_or_an_inspect_in_a_step_of_zero_plays_in_the_next_step_and_only_once),
        cmocka_unit_test(a_step_of_zero_or_bad_input_changes_nothing),
        cmocka_unit_test(random_input_never_jumps_and_always_returns_to_idle),
        cmocka_unit_test(a_weapon_file_gives_slots_by_name_and_the_rest_keep_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
