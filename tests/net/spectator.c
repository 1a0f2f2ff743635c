#include "net/spectator.h"

#include "support/test.h"

#include <stdlib.h>

static const double frame_s = 1.0 / 60;

spectator *spectator_new(void (*change)(bore_weapon_def *weapon)) {
    static bore_weapon_def weapons[4];
    spectator *self = calloc(1, sizeof *self);
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = self->weapon_count = 4;
    for (int32_t i = 0; i < def.weapon_count; i++) {
        assert_true(bore_weapon_built_in(&weapons[i], bore_weapon_built_in_name(i), NULL));
        if (change) {
            change(&weapons[i]);
        }
        def.weapons[i].weapon = &weapons[i];
    }
    self->shooter = bore_shooter_create(&def, NULL);
    assert_non_null(self->shooter);
    self->state = bore_shooter_new_state(self->shooter);
    self->input = bore_default_shooter_input();
    self->proxy_input = bore_default_proxy_input();
    self->proxy_input.seed = self->input.gun.seed = 99;
    self->time_scale = 1;
    self->frames_per_snapshot = 3;
    self->frames_per_update = 1;
    return self;
}

void spectator_free(spectator *self) {
    bore_shooter_destroy(self->shooter);
    free(self);
}

void spectator_spoil_link(spectator *self, uint64_t seed) {
    self->link.delay_s = 0.04;
    self->link.jitter_s = 0.06;
    self->link.lost_share = self->link.repeated_share = 0.1;
    self->link.random = seed;
}

bore_snapshot spectator_snapshot(const spectator *self) {
    return bore_shooter_snapshot(self->shooter, &self->state, &self->input, &self->result);
}

void spectator_receive(spectator *self, bore_snapshot snapshot) {
    assert_true(bore_proxy_receive(self->shooter, &self->proxy, &snapshot, sizeof snapshot, NULL));
}

double spectator_lag_s(const spectator *self) {
    return remainder(self->state.gun.time_s - self->seen.time_s, 4096);
}

/// The cone is sent to the nearest 0.01 degrees. So is the spray of a shot that left before its kick, in mid-recovery.
static bool is_same_shot(const spectator *self, const bore_shot *seen, const bore_shot *fired) {
    const bore_spray_def *spray = &bore_gun_weapon(bore_shooter_gun(self->shooter), fired->weapon)->spray;
    float rounding_deg = spray->first_shot_on_aim && spray->recover_s > 0 ? 0.00501F : 0;
    return seen->seed == fired->seed && seen->index == fired->index && seen->weapon == fired->weapon &&
           seen->fire_mode == fired->fire_mode && seen->burst_count == fired->burst_count &&
           seen->pellets == fired->pellets && fabsf(seen->cone_deg - fired->cone_deg) <= 0.00501F &&
           fabsf(seen->spray_deg.yaw - fired->spray_deg.yaw) <= rounding_deg &&
           fabsf(seen->spray_deg.pitch - fired->spray_deg.pitch) <= rounding_deg &&
           fabsf(seen->charge - fired->charge) <= 0.501F / 255;
}

static bool is_same_event(const spectator *self, const bore_gun_event *seen, const bore_gun_event *fired) {
    bore_shot swayed = seen->shot; // A proxy has the sway in its look.
    swayed.spray_deg.yaw += fired->sway_deg.yaw;
    swayed.spray_deg.pitch += fired->sway_deg.pitch;
    return seen->type == fired->type && seen->weapon == fired->weapon &&
           fabs(remainder(seen->time_s - fired->time_s, 4096)) <= 0.001 && is_same_shot(self, &swayed, &fired->shot);
}

static void look_up(spectator *self, const bore_gun_event *seen) {
    self->raised_count++;
    self->raised_shots += seen->type == BORE_GUN_SHOT;
    self->latest_event_s = fmax(self->latest_event_s, self->seen.time_s - seen->time_s);
    for (int i = self->fired_count - 1; i >= 0 && i >= self->fired_count - KEPT_EVENTS; i--) {
        fired_event *fired = &self->fired[i % KEPT_EVENTS];
        if (is_same_event(self, seen, &fired->event)) {
            self->repeated_count += fired->is_raised;
            fired->is_raised = true;
            return;
        }
    }
    self->wrong_count++;
}

static void run_source(spectator *self) {
    bore_gun_events events;
    self->result =
        bore_shooter_update(self->shooter, &self->state, &self->input, frame_s * self->time_scale, NULL, NULL, &events);
    self->input.gun.reload = false;
    for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
        self->fired[self->fired_count++ % KEPT_EVENTS] = (fired_event){event, false};
        self->fired_shots += event.type == BORE_GUN_SHOT;
    }
    if (self->frame % self->frames_per_snapshot == 0) {
        bore_snapshot snapshot = spectator_snapshot(self);
        link_send(&self->link, self->frame * frame_s, &snapshot, sizeof snapshot);
    }
}

static void run_proxy(spectator *self) {
    self->seen = bore_proxy_update(self->shooter, &self->proxy, &self->proxy_input, frame_s * self->frames_per_update,
                                   NULL, NULL);
    self->starved_frames += self->seen.starved;
    for (int32_t i = 0; i < self->seen.event_count; i++) {
        look_up(self, &self->seen.events[i]);
    }
}

void spectator_run(spectator *self, double seconds) {
    for (long left = lround(seconds / frame_s); left > 0; left--) {
        run_source(self);
        for (bore_snapshot arrived; link_receive(&self->link, self->frame * frame_s, &arrived, sizeof arrived) > 0;) {
            spectator_receive(self, arrived);
        }
        if (++self->frame % self->frames_per_update == 0) {
            run_proxy(self);
        }
    }
}

void spectator_play(spectator *self, dice *luck, double seconds) {
    bore_gun_input *gun = &self->input.gun;
    for (long left = lround(seconds / frame_s); left > 0; left--) {
        gun->trigger ^= dice_below(luck, gun->weapon == 0 ? 30 : 6) == 0;
        gun->ads ^= dice_below(luck, 60) == 0;
        gun->crouched ^= dice_below(luck, 120) == 0;
        gun->reload = dice_below(luck, 400) == 0;
        gun->weapon = dice_below(luck, 200) == 0 ? dice_below(luck, self->weapon_count) : gun->weapon;
        gun->fire_mode ^= dice_below(luck, 100) == 0;
        gun->speed_mps = (float)fmax(0, 5 * sin(self->frame * frame_s));
        spectator_run(self, frame_s);
    }
}
