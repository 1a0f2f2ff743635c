// Remote players: a proxy follows its source over a bad link, and raises each event once.
#include "boresight/rollback.h"
#include "net/broadcast.h"
#include "runtime/net/snapshot.h"

#include <stdio.h>

static void spoil_link(broadcast *self, uint64_t luck) {
    self->link.delay_s = 0.04;
    self->link.jitter_s = 0.06; // Over the 0.05 s between snapshots, so that some overtake others.
    self->link.lost_share = self->link.repeated_share = 0.1;
    self->link.random = luck;
}

/// Sweeps 50 degrees to each side at up to 113 degrees a second, which is 1.9 a frame, and does all that a player can.
static void play(broadcast *self, dice *luck, double seconds) {
    bore_shooter_input *input = &self->source->input;
    for (int frame = 0; frame < seconds / FRAME_S; frame++) {
        double time_s = frame * FRAME_S;
        self->source->state.camera.yaw_deg = 50 * sin(2.2 * time_s);
        self->source->state.camera.pitch_deg = 20 * sin(1.3 * time_s);
        input->gun.trigger ^= dice_below(luck, input->gun.weapon == PISTOL ? 8 : 40) == 0;
        input->gun.ads ^= dice_below(luck, 90) == 0;
        input->gun.reload = dice_below(luck, 600) == 0;
        input->gun.weapon ^= dice_below(luck, 400) == 0;
        input->gun.speed_mps = (float)fmax(0, 4 * sin(0.4 * time_s));
        input->inspect = dice_below(luck, 500) == 0;
        broadcast_frame(self);
    }
}

static void rest(broadcast *self, double seconds) {
    self->source->input.gun.trigger = false;
    broadcast_run(self, seconds);
}

static int events_of(const history *log, bore_gun_event_type type, const bore_gun_event **found) {
    int count = 0;
    for (int i = 0; i < log->event_count; i++) {
        if (log->events[i].type == type) {
            found[count++] = &log->events[i];
        }
    }
    return count;
}

static void expect_each_event_once(const broadcast *self) {
    static const bore_gun_event *fired[MOST_EVENTS];
    static const bore_gun_event *seen[MOST_EVENTS];
    int count = 0;
    for (int type = BORE_GUN_SWAP; type >= BORE_GUN_SHOT; type--) {
        count = events_of(&self->truth, type, fired);
        assert_int_equal(events_of(&self->seen, type, seen), count);
    }
    for (int i = 0; i < count; i++) {
        assert_int_equal(seen[i]->shot.index, fired[i]->shot.index);
        assert_int_equal(seen[i]->shot.weapon, fired[i]->shot.weapon);
        assert_true(seen[i]->shot.seed == fired[i]->shot.seed);
        assert_at_most(fabs(remainder(seen[i]->time_s - fired[i]->time_s, 4096)), 0.001);
        // The pistol fires in mid-recovery, off its pattern, and that is sent to the nearest 0.01 degrees.
        assert_near(seen[i]->shot.spray_deg.pitch, fired[i]->shot.spray_deg.pitch,
                    fired[i]->weapon == PISTOL ? 0.00501 : 0);
    }
    for (int i = 0; i < self->seen.event_count; i++) {
        assert_int_equal(self->seen.events[i].id, i);
    }
    assert_true(count > 0);
}

/// A pop is a step that the source didn't take. This is its largest within 0.15 s of a time.
static double true_step_near_deg(const broadcast *self, double time_s) {
    double largest = 0;
    for (int frame = -9; frame <= 9; frame++) {
        largest = fmax(largest, broadcast_truth_at(self, time_s + frame * FRAME_S).step_deg);
    }
    return largest;
}

typedef struct errors {
    double look_deg, mean_look_deg, bore_deg, look_step_deg, extra_step_deg, same_state;
    int steps_over_2_deg;
} errors;

static errors measure(const broadcast *self) {
    errors found = {0};
    for (int i = 0; i < self->seen.frame_count; i++) {
        const sighting *seen = &self->seen.frames[i];
        sighting truth = broadcast_truth_at(self, seen->time_s);
        if (seen->time_s > 1) { // Before its first snapshot, a proxy can only hold still.
            found.look_deg = fmax(found.look_deg, point_angle_deg(seen->look, truth.look));
            found.mean_look_deg += point_angle_deg(seen->look, truth.look) / self->seen.frame_count;
        }
        if (seen->time_s > 1 && seen->settled && truth.settled) {
            found.bore_deg = fmax(found.bore_deg, point_angle_deg(seen->bore, truth.bore));
        }
        found.look_step_deg = fmax(found.look_step_deg, i > 0 ? point_angle_deg(seen->look, seen[-1].look) : 0);
        double extra_deg = seen->step_deg - true_step_near_deg(self, seen->time_s);
        found.extra_step_deg = fmax(found.extra_step_deg, extra_deg);
        found.steps_over_2_deg += extra_deg > 2;
        found.same_state += (seen->slot == truth.slot) / (double)self->seen.frame_count;
    }
    return found;
}

TEST(over_a_bad_link_it_is_smooth_near_the_true_aim_and_raises_each_event_once) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        broadcast *self = broadcast_new(seed % 2 ? 0 : 524288 - 30); // The snapshots' clock wraps in this one.
        dice luck = {seed};
        spoil_link(self, seed);
        rest(self, 0.5);
        play(self, &luck, 120);
        errors found = measure(self);
        rest(self, 4);
        expect_each_event_once(self);
        printf("Look within %.2f degrees (mean %.3f), bore %.2f, extra joint step %.1f; %.1f%% of states the same.\n",
               found.look_deg, found.mean_look_deg, found.bore_deg, found.extra_step_deg, 100 * found.same_state);
        assert_at_most(fmax(found.look_deg, found.bore_deg), 4);
        assert_at_most(found.mean_look_deg, 0.1);
        assert_at_most(found.look_step_deg, 1.9 * 1.5);
        assert_at_most(found.extra_step_deg, 5);
        assert_at_most(found.steps_over_2_deg, 1);
        assert_true(found.same_state > 0.99);
        broadcast_free(self);
    }
}

TEST(over_a_perfect_link_shots_keep_their_times_and_pellets_at_any_snapshot_rate) {
    for (int frames = 1; frames <= 3; frames += 2) {
        broadcast *self = broadcast_new(0);
        self->frames_per_snapshot = frames;
        self->input.delay_s = 0.4F; // At 60 a second, that is more snapshots than it holds.
        rest(self, 0.5);
        self->source->input.gun.trigger = true;
        broadcast_run(self, 2);
        rest(self, 1);
        expect_each_event_once(self);
        const bore_gun *gun = bore_shooter_gun(self->source->shooter);
        for (int i = 0; i < self->seen.event_count; i++) {
            bore_offset seen = bore_gun_pellet(gun, &self->seen.events[i].shot, 0);
            bore_offset fired = bore_gun_pellet(gun, &self->truth.events[i].shot, 0);
            assert_at_most(hypotf(seen.right - fired.right, seen.up - fired.up), 0.02 * acos(-1) / 180);
        }
        broadcast_free(self);
    }
}

TEST(it_joins_in_mid_reload_with_the_same_pose_and_no_stale_event) {
    broadcast *self = broadcast_new(0);
    self->link.lost_share = 1;
    self->source->input.gun.trigger = self->source->input.gun.ads = true;
    broadcast_run(self, 1);
    self->source->input.gun.reload = true;
    rest(self, 0.9);
    assert_true(self->result.waiting);
    assert_memory_equal(&self->posed, &self->source->body.animated, sizeof self->posed);

    self->link.lost_share = 0;
    rest(self, 3);
    assert_int_equal(self->seen.frames[0].slot, BORE_SLOT_RELOAD);
    for (int i = 0; i < self->seen.frame_count; i++) {
        const sighting *seen = &self->seen.frames[i];
        sighting truth = broadcast_truth_at(self, seen->time_s);
        if (truth.slot == BORE_SLOT_RELOAD) { // The clip lifts the muzzle 25 degrees.
            assert_at_most(point_angle_deg(seen->bore, truth.bore), 0.5);
        }
    }
    assert_int_equal(self->seen.event_count, 1);
    assert_int_equal(self->seen.events[0].type, BORE_GUN_RELOAD_COMMIT);
    assert_true(self->result.shown.sights == 1);
    assert_true(self->result.shown.zoom.fov_deg == self->source->result.zoom.fov_deg);
    broadcast_free(self);
}

TEST(after_an_outage_it_turns_smoothly_and_raises_nothing_stale) {
    broadcast *self = broadcast_new(0);
    rest(self, 1);
    self->link.lost_share = 1;
    self->source->input.gun.trigger = true;
    self->source->state.camera.yaw_deg = 60;
    broadcast_run(self, 2);
    rest(self, 1);
    assert_true(self->result.starved);
    self->link.lost_share = 0;
    rest(self, 2);
    assert_false(self->result.starved);
    assert_int_equal(self->seen.event_count, 0);
    assert_at_most(measure(self).look_step_deg, 12); // The tracking stage's own turn rate.
    assert_near(self->result.shown.camera.look_deg.yaw, 60, 0.01);
    broadcast_free(self);
}

static void expect_same_target(broadcast *self) {
    rest(self, 1.5);
    bore_vec3 seen = self->result.shown.target;
    bore_vec3 truth = self->source->result.target;
    point eye = {-0.04, 1.64, 0.08};
    assert_at_most(point_angle_deg((point){seen.x - eye.x, seen.y - eye.y, seen.z - eye.z},
                                   (point){truth.x - eye.x, truth.y - eye.y, truth.z - eye.z}),
                   0.01);
    assert_near(seen.z, truth.z, 0.01);
}

TEST(it_aims_where_a_third_person_camera_or_a_bot_does) {
    broadcast *self = broadcast_new(0);
    bore_shooter_input *input = &self->source->input;
    input->body = self->input.body = (bore_frame){{10, 0, 5}, {-1, 0, 0}, {0, 1, 0}};
    input->camera.position = (bore_vec3){12, 2, 4.4F};
    input->camera.trace_distance_m = 6;
    self->source->state.camera.yaw_deg = 100;
    expect_same_target(self);
    input->replace_target = true;
    input->target = (bore_vec3){1, 2.5F, 3};
    expect_same_target(self);
    input->mirrored = self->input.mirrored = true;
    expect_same_target(self);
    input->replace_target = false;
    expect_same_target(self);
    broadcast_free(self);
}

TEST(its_pose_has_the_same_bits_at_any_distance_from_the_worlds_origin) {
    broadcast *both[2];
    for (int i = 0; i < 2; i++) {
        broadcast *self = both[i] = broadcast_new(0);
        float away_m = (float)i * 1e6F; // Floats hold each of these positions exactly.
        self->source->input.body.position = self->input.body.position = (bore_vec3){away_m, away_m, -away_m};
        self->source->input.camera.position = (bore_vec3){away_m + 0.5F, away_m + 1.5F, -away_m - 1};
        self->source->input.camera.trace_distance_m = 3;
        self->source->input.camera.look_right = 0.7F;
        broadcast_run(self, 1);
    }
    assert_memory_equal(&both[1]->posed, &both[0]->posed, sizeof(pose));
    const bore_camera_result *near = &both[0]->result.shown.camera;
    const bore_camera_result *far = &both[1]->result.shown.camera;
    const double float_step_m = 0.0625;
    assert_near(near->view.position.y, 1.64, 1e-6);
    assert_near(far->view.position.y, 1e6 + 1.64, float_step_m);
    assert_near(far->aim.position.y, 1e6 + 1.64, float_step_m);
    assert_near(far->target.z, near->target.z - 1e6, float_step_m);
    broadcast_free(both[0]);
    broadcast_free(both[1]);
}

TEST(it_turns_the_short_way_round_behind) {
    broadcast *self = broadcast_new(0);
    self->source->state.camera.yaw_deg = 150;
    self->source->input.camera.look_right = 1;
    spoil_link(self, 5);
    broadcast_run(self, 8);
    assert_at_most(measure(self).look_deg, 0.5);
    broadcast_free(self);
}

static void expect_refusal(broadcast *self, const bore_shooter *shooter, const void *bytes, size_t size,
                           const char *words) {
    bore_proxy_state before = self->state;
    bore_error error = {0};
    assert_false(bore_proxy_receive(shooter, &self->state, bytes, size, &error));
    assert_contains(error.message, words);
    assert_memory_equal(&self->state, &before, sizeof before);
}

TEST(damaged_or_foreign_bytes_are_refused_and_change_nothing) {
    broadcast *self = broadcast_new(0);
    soldier *source = self->source;
    rest(self, 1);
    bore_snapshot sound = bore_shooter_snapshot(source->shooter, &source->state, &source->input, &source->result);
    assert_at_most(sizeof sound, 32);
    for (size_t bit = 0; bit < sizeof sound * 8; bit++) {
        bore_snapshot damaged = sound;
        damaged.bytes[bit / 8] ^= 1U << bit % 8;
        expect_refusal(self, source->shooter, &damaged, sizeof damaged, "checksum");
    }
    expect_refusal(self, source->shooter, &sound, sizeof sound - 1, "has 32 bytes, not 31");
    expect_refusal(self, source->shooter, NULL, sizeof sound, "has 32 bytes, not 0");

    soldier *other = soldier_new(IN_HAND);
    soldier_start(other);
    expect_refusal(self, other->shooter, &sound, sizeof sound, "other weapons");
    soldier_free(other);
    broadcast_free(self);
}

/// Random contents under a checksum that fits.
static bore_snapshot forge(const bore_shooter *shooter, dice *luck) {
    bore_snapshot forged;
    for (size_t i = 0; i < sizeof forged.bytes; i++) {
        forged.bytes[i] = (uint8_t)dice_bits(luck);
    }
    bore_snapshot_seal(bore_shooter_gun(shooter), &forged);
    return forged;
}

TEST(forged_snapshots_are_refused_or_give_a_finite_pose) {
    broadcast *self = broadcast_new(0);
    const bore_shooter *shooter = self->source->shooter;
    dice luck = {9};
    int taken = 0;
    for (int i = 0; i < 50000; i++) {
        bore_snapshot forged = forge(shooter, &luck);
        self->state = taken % 4 == 0 ? bore_default_proxy_state() : self->state; // Or it would play only the first.
        if (bore_proxy_receive(shooter, &self->state, &forged, sizeof forged, NULL)) {
            self->posed = self->source->body.animated;
            bore_proxy_job job = {shooter, &self->state, &self->input, self->posed.joints, &self->result};
            bore_proxy_update_batch(&job, 1, dice_between(&luck, 0, 0.5), self->source->scratch);
            assert_false(self->result.shown.camera.bad_input || self->result.shown.aim.flags & BORE_AIM_BAD_INPUT);
            taken++;
        }
    }
    assert_true(taken > 1000 && taken < 10000);
    broadcast_free(self);
}

TEST(bad_input_changes_nothing) {
    broadcast *self = broadcast_new(0);
    rest(self, 1);
    bore_proxy_state before = self->state;
    const struct {
        double dt_s;
        float delay_s, x;
    } cases[] = {{NAN, 0.1F, 0}, {-1, 0.1F, 0}, {0.1, -1, 0}, {0.1, NAN, 0}, {0.1, 0.1F, INFINITY}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bore_proxy_input input = {.delay_s = cases[i].delay_s, .body.position.x = cases[i].x};
        self->posed = self->source->body.animated;
        bore_proxy_job job = {self->source->shooter, &self->state, &input, self->posed.joints, &self->result};
        bore_proxy_update_batch(&job, 1, cases[i].dt_s, self->source->scratch);
        assert_true(self->result.shown.bad_input);
        assert_memory_equal(&self->state, &before, sizeof before);
        assert_memory_equal(&self->posed, &self->source->body.animated, sizeof self->posed);
    }
    broadcast_free(self);
}

TEST(it_changes_to_its_sources_sight_and_a_saved_state_resumes_a_change) {
    broadcast *self = broadcast_new(0);
    soldier *source = self->source;
    bore_sights_def *sights = &source->mounts[RIFLE].sights;
    sights->other_count = BORE_MAX_OTHER_SIGHTS;
    for (int i = 0; i < BORE_MAX_OTHER_SIGHTS; i++) {
        sights->others[i] = (bore_other_sight_def){.front_m = {-0.2F, 0, 0.08F}, .rear_m = {-0.2F, 0, 0}};
    }
    bore_shooter_destroy(source->shooter);
    soldier_start(source);
    source->input.gun.ads = true;
    for (int32_t sight = 1; sight <= BORE_MAX_SIGHTS; sight++) { // The last is past the end, and so is the main one.
        source->input.sight = sight;
        broadcast_run(self, 0.6);
        assert_near(source->result.aim.sight_weights[sight % BORE_MAX_SIGHTS], 1, 0);
        assert_near(self->result.shown.aim.sight_weights[sight % BORE_MAX_SIGHTS], 1, 0);
    }

    uint8_t saved[sizeof source->state + BORE_SAVED_OVERHEAD];
    source->input.sight = 1;
    soldier_step(source, sights->change_s / 4);
    bore_shooter_state_save(source->shooter, &source->state, saved, sizeof saved);
    soldier_run(source, 1);
    assert_true(bore_shooter_state_load(source->shooter, &source->state, saved, sizeof saved, NULL));
    soldier_step(source, sights->change_s / 4);
    assert_near(source->result.aim.sight_weights[1], 0.5, 1e-6);
    broadcast_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_bad_link_it_is_smooth_near_the_true_aim_and_raises_each_event_once),
        cmocka_unit_test(over_a_perfect_link_shots_keep_their_times_and_pellets_at_any_snapshot_rate),
        cmocka_unit_test(it_joins_in_mid_reload_with_the_same_pose_and_no_stale_event),
        cmocka_unit_test(after_an_outage_it_turns_smoothly_and_raises_nothing_stale),
        cmocka_unit_test(it_aims_where_a_third_person_camera_or_a_bot_does),
        cmocka_unit_test(its_pose_has_the_same_bits_at_any_distance_from_the_worlds_origin),
        cmocka_unit_test(it_turns_the_short_way_round_behind),
        cmocka_unit_test(damaged_or_foreign_bytes_are_refused_and_change_nothing),
        cmocka_unit_test(forged_snapshots_are_refused_or_give_a_finite_pose),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(it_changes_to_its_sources_sight_and_a_saved_state_resumes_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
