// The trigger and what follows from it: presses that wait, shots, bursts, charges, and the pump or bolt.
#include "runtime/gun/modifiers.h"
#include "runtime/gun/recoil.h"
#include "runtime/gun/transitions.h"

void bore_read_trigger(bore_firing *self) {
    bool held = self->input->trigger;
    if (held == has(self, GUN_TRIGGER_HELD)) {
        return;
    }
    set(self, GUN_TRIGGER_HELD, held);
    set(self, GUN_RAN_DRY, false);
    if (held) {
        set(self, GUN_PRESS_WAITING, true);
        keep_press_until(self, later_of(end_of_buffer_s(self), next_raised_s(self)));
    } else if (self->state->action == BORE_GUN_CHARGING) {
        set(self, GUN_RELEASED, true);
    }
}

static bool forget_press(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_PRESS_WAITING, false);
    return false;
}

void bore_offer_to_forget_press(bore_firing *self, timed_transition *next) {
    offer(next, has(self, GUN_PRESS_WAITING) && !has(self, GUN_TRIGGER_HELD), self->state->press_until_s, forget_press);
}

static float rate_now(const bore_firing *self) {
    return rate_factor(mode_in_use(self), &self->state->modifiers);
}

static void add_burst_pause(bore_firing *self) {
    weapon_state(self)->ready_s += (double)mode_in_use(self)->burst_pause_s / rate_now(self);
}

void bore_cut_burst(bore_firing *self) {
    if (self->state->burst_left > 0 && in_hand(self)) {
        add_burst_pause(self);
    }
    self->state->burst_left = 0;
}

static bool dry_fire(bore_firing *self, bore_gun_event *event) {
    become_ready(self, event); // The game may have emptied a weapon that was charging.
    bore_cut_burst(self);
    set(self, GUN_PRESS_WAITING, false);
    set(self, GUN_RAN_DRY, self->input->trigger);
    return announce(event, BORE_GUN_DRY_FIRE);
}

/// Shot n of an unbroken run is at its start plus n intervals, so no error builds up from shot to shot.
static double next_in_run_s(const bore_firing *self) {
    double rounds_per_minute = (double)mode_in_use(self)->rounds_per_minute * rate_now(self);
    return self->state->run_start_s + self->state->run_shots * 60.0 / rounds_per_minute;
}

static void start_cooldown(bore_firing *self) {
    bore_gun_state *state = self->state;
    const bore_fire_mode_def *mode = mode_in_use(self);
    if (next_in_run_s(self) != self->now_s) {
        state->run_start_s = self->now_s;
        state->run_shots = 0;
    }
    state->run_shots++;
    state->owed_cycles_s[state->weapon] = mode->cycle_s / rate_now(self);
    weapon_state(self)->ready_s = later_of(next_in_run_s(self), self->now_s + state->owed_cycles_s[state->weapon]);
    bool bursts = mode->trigger == BORE_TRIGGER_BURST;
    state->burst_left = bursts ? (state->burst_left > 0 ? state->burst_left : mode->burst_shots) - 1 : 0;
    if (bursts && state->burst_left == 0) {
        add_burst_pause(self);
    }
}

float bore_charge_at(const bore_gun_state *state, double time_s) {
    if (state->action != BORE_GUN_CHARGING) {
        return 0;
    }
    bool is_full = time_s >= state->action_end_s - SAME_INSTANT_S;
    return is_full ? 1
                   : lane_saturate(
                         (float)((time_s - state->action_start_s) / (state->action_end_s - state->action_start_s)));
}

static bore_shot next_shot(const bore_firing *self) {
    const bore_gun_state *state = self->state;
    const bore_weapon_def *weapon = in_hand(self);
    int32_t earlier_shots = bore_burst_count_at(self->gun, state, self->now_s);
    int32_t burst_count = earlier_shots < INT32_MAX ? earlier_shots + 1 : INT32_MAX;
    return (bore_shot){.seed = self->input->seed,
                       .index = state->shot_count,
                       .weapon = state->weapon,
                       .fire_mode = state->fire_mode,
                       .burst_count = burst_count,
                       .pellets = mode_in_use(self)->pellets,
                       .cone_deg = bore_cone_now_deg(weapon, state, self->input, earlier_shots),
                       .charge = bore_charge_at(state, self->now_s)};
}

static bool shoot(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    const bore_weapon_def *weapon = in_hand(self);
    event->shot = next_shot(self);
    double recovery_s = self->now_s + bore_recovery_wait_s(weapon, mode_in_use(self), rate_now(self));
    event->spray_change = bore_spray_change(weapon, state, self->input, event->shot.burst_count);
    event->sway_deg = bore_sway_at_deg(self->gun, state, self->now_s);
    event->shot.spray_deg = turn_along(bore_take_recoil(self->gun, state, event, recovery_s), event->sway_deg, 1);

    state->shot_count++;
    weapon_state(self)->ammo -= weapon->magazine.size > 0;
    float bloom = bore_reticle_bloom_after(&weapon->reticle, state->bloom, self->now_s - state->last_shot_s);
    state->bloom = bore_reticle_bloom_shot(&weapon->reticle, bloom);
    state->last_shot_s = self->now_s;
    set(self, GUN_HAS_FIRED, true);
    if (state->burst_left == 0 && state->action != BORE_GUN_CHARGING) { // Otherwise a press that waits is a later one.
        set(self, GUN_PRESS_WAITING, false);
    }
    become_ready(self, event);
    start_cooldown(self);
    return announce(event, BORE_GUN_SHOT);
}

static bool start_charge(bore_firing *self, bore_gun_event *event) {
    (void)event;
    begin(self, BORE_GUN_CHARGING, mode_in_use(self)->charge_s);
    set(self, GUN_PRESS_WAITING, false);
    set(self, GUN_RELEASED, !has(self, GUN_TRIGGER_HELD));
    return false;
}

/// A time that the last update left to this one is kept as it is.
static double not_before_now_s(const bore_firing *self, double time_s) {
    return time_s >= self->now_s - SAME_INSTANT_S ? time_s : self->now_s;
}

double bore_due_s(const bore_firing *self) {
    return not_before_now_s(self, weapon_state(self)->ready_s);
}

void bore_offer_shot(bore_firing *self, timed_transition *next) {
    bore_trigger trigger = mode_in_use(self)->trigger;
    if (self->state->action == BORE_GUN_CHARGING) {
        offer(next, has(self, GUN_RELEASED), self->now_s, has_round(self) ? shoot : dry_fire);
        return;
    }
    bool pulls = has(self, GUN_PRESS_WAITING) || (trigger == BORE_TRIGGER_AUTO && has(self, GUN_TRIGGER_HELD));
    bool fires = self->state->burst_left > 0 || (pulls && (has_round(self) || !has(self, GUN_RAN_DRY)));
    double time_s = not_before_now_s(self, later_of(weapon_state(self)->ready_s, raised_s(in_hand(self), self->state)));
    offer(next, fires, time_s, !has_round(self) ? dry_fire : trigger == BORE_TRIGGER_CHARGE ? start_charge : shoot);
}

static bool start_cycle(bore_firing *self, bore_gun_event *event) {
    begin(self, BORE_GUN_CYCLING, self->state->owed_cycles_s[self->state->weapon]);
    return announce(event, BORE_GUN_CYCLE_START);
}

static bool end_cycle(bore_firing *self, bore_gun_event *event) {
    self->state->owed_cycles_s[self->state->weapon] = 0;
    become_ready(self, event);
    return announce(event, BORE_GUN_CYCLE_END);
}

// A cycle that a swap cuts short is still owed, and starts again when the weapon is back.
void bore_offer_cycle(bore_firing *self, timed_transition *next) {
    const bore_gun_state *state = self->state;
    offer(next, state->action == BORE_GUN_CYCLING, state->action_end_s, end_cycle);
    offer(next, state->action == BORE_GUN_READY && state->owed_cycles_s[state->weapon] > 0, self->now_s, start_cycle);
}
