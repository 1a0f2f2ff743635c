// Reloads, of a whole magazine or round by round, and what it costs to cancel one.
#include "runtime/gun/modifiers.h"
#include "runtime/gun/transitions.h"

void bore_read_reload(bore_firing *self) {
    if (self->input->reload) {
        set(self, GUN_RELOAD_ASKED, true);
        self->state->reload_until_s = end_of_buffer_s(self);
    }
}

static bool forget_reload(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_RELOAD_ASKED, false);
    return false;
}

// A gun that is ready and doesn't reload has no need to. That request wasn't early, and mustn't follow the next shot.
// Nor may one take the place of the shot that a gun is closing for.
void bore_offer_to_forget_reload(bore_firing *self, timed_transition *next) {
    bool is_busy = self->state->action != BORE_GUN_READY && self->state->action != BORE_GUN_CHARGING;
    bool owes_shot = self->state->phase == BORE_PHASE_CLOSE && has(self, GUN_PRESS_WAITING);
    offer(next, has(self, GUN_RELOAD_ASKED), is_busy && !owes_shot ? self->state->reload_until_s : self->now_s,
          forget_reload);
}

static int32_t loaded(const bore_firing *self) {
    return weapon_state(self)->ammo > 0 ? weapon_state(self)->ammo : 0;
}

/// To fill the weapon, as far as the reserve goes.
static int32_t rounds_to_load(const bore_firing *self, bool has_chambered_round) {
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    int32_t full = magazine->size + (magazine->chamber && magazine->size > 0 && has_chambered_round);
    int32_t rounds = loaded(self) < full ? full - loaded(self) : 0;
    int32_t reserve = weapon_state(self)->reserve;
    return reserve >= 0 && reserve < rounds ? reserve : rounds;
}

/// In the reload that is under way.
static int32_t rounds_left(const bore_firing *self) {
    return rounds_to_load(self, self->state->action == BORE_GUN_RELOADING);
}

static void load(bore_firing *self, int32_t rounds) {
    bore_weapon_state *weapon = weapon_state(self);
    weapon->reserve -= weapon->reserve >= 0 ? rounds : 0;
    weapon->ammo = loaded(self) + rounds;
}

static double length_s(const bore_weapon_def *weapon, const bore_gun_state *state, bore_gun_phase phase) {
    return (double)bore_phase_length_s(weapon, 0, (bore_gun_action)state->action, phase) * state->reload_scale;
}

double bore_phase_end_s(const bore_weapon_def *weapon, const bore_gun_state *state) {
    return state->phase == BORE_PHASE_WHOLE || !weapon
               ? state->action_end_s
               : state->phase_start_s + length_s(weapon, state, (bore_gun_phase)state->phase);
}

/// The action's end is worked out afresh each time, since a press or the game may have changed how many rounds are due.
static void enter_phase(bore_firing *self, bore_gun_phase phase) {
    bore_gun_state *state = self->state;
    const bore_weapon_def *weapon = in_hand(self);
    int32_t rounds = phase == BORE_PHASE_CLOSE ? 0 : rounds_left(self);
    state->phase = (int32_t)phase;
    state->phase_start_s = self->now_s;
    state->action_end_s = self->now_s + (phase == BORE_PHASE_OPEN ? length_s(weapon, state, phase) : 0) +
                          rounds * length_s(weapon, state, BORE_PHASE_ROUND) +
                          length_s(weapon, state, BORE_PHASE_CLOSE);
}

static bool start_reload(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    const bore_weapon_def *weapon = in_hand(self);
    bore_cut_burst(self);
    begin(self, loaded(self) > 0 ? BORE_GUN_RELOADING : BORE_GUN_RELOADING_EMPTY, 0);
    state->reload_scale = factor_of(self->state->modifiers.reload_time);
    if (weapon->magazine.by_round.round_s > 0) {
        enter_phase(self, BORE_PHASE_OPEN);
    } else {
        double whole_s = length_s(weapon, state, BORE_PHASE_WHOLE);
        state->action_end_s = self->now_s + whole_s;
        state->commit_s = self->now_s + whole_s * weapon->magazine.commit_at;
    }
    set(self, GUN_RELOAD_ASKED | GUN_AMMO_ARRIVED | GUN_GAVE_UP | GUN_PRESS_WAITING | GUN_RAN_DRY, false);
    return announce(event, BORE_GUN_RELOAD_START);
}

void bore_offer_reload(bore_firing *self, timed_transition *next) {
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    bool unasked = magazine->reload_when_empty && !has_round(self);
    if ((has(self, GUN_RELOAD_ASKED) || unasked) && rounds_to_load(self, loaded(self) > 0) > 0 &&
        !(magazine->cancel_on_sprint && has(self, GUN_SPRINTING))) {
        offer(next, true, has(self, GUN_RELOAD_ASKED) ? self->now_s : bore_due_s(self), start_reload);
    }
}

static bool commit_magazine(bore_firing *self, bore_gun_event *event) {
    load(self, rounds_left(self));
    set(self, GUN_AMMO_ARRIVED, true);
    return announce(event, BORE_GUN_RELOAD_COMMIT);
}

static bool cancel_to_fire(bore_firing *self, bore_gun_event *event) {
    become_ready(self, event);
    return announce(event, BORE_GUN_RELOAD_CANCEL);
}

static bool take_round(bore_firing *self, bore_gun_event *event) {
    (void)event;
    enter_phase(self, rounds_left(self) > 0 ? BORE_PHASE_ROUND : BORE_PHASE_CLOSE);
    return false;
}

static bool commit_round(bore_firing *self, bore_gun_event *event) {
    bool has_one = rounds_left(self) > 0;
    load(self, has_one);
    take_round(self, event);
    return has_one && announce(event, BORE_GUN_RELOAD_COMMIT);
}

static bool close_to_fire(bore_firing *self, bore_gun_event *event) {
    enter_phase(self, BORE_PHASE_CLOSE);
    set(self, GUN_GAVE_UP, true);
    return announce(event, BORE_GUN_RELOAD_CANCEL);
}

/// When a press that finds the gun closing will have its shot.
static double closed_s(const bore_firing *self) {
    return later_of(self->state->action_end_s, weapon_state(self)->ready_s);
}

static bool keep_press(bore_firing *self, bore_gun_event *event) {
    (void)event;
    keep_press_until(self, closed_s(self));
    return false;
}

/// For a swap or a sprint, which free the hands and no more: the weapon fires no sooner for it.
static bool abandon(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    if (state->phase == BORE_PHASE_OPEN || state->phase == BORE_PHASE_ROUND) {
        enter_phase(self, BORE_PHASE_CLOSE);
    }
    if (state->phase == BORE_PHASE_CLOSE || has(self, GUN_AMMO_ARRIVED)) {
        weapon_state(self)->ready_s = closed_s(self);
    }
    become_ready(self, event);
    return !has(self, GUN_GAVE_UP) && announce(event, BORE_GUN_RELOAD_CANCEL);
}

void bore_offer_while_reloading(bore_firing *self, timed_transition *next) {
    const bore_gun_state *state = self->state;
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    bool has_lapsed = !has(self, GUN_TRIGGER_HELD) && state->press_until_s < self->now_s - SAME_INSTANT_S;
    bool would_fire = has(self, GUN_PRESS_WAITING) && !has_lapsed && has_round(self);
    double phase_end_s = bore_phase_end_s(in_hand(self), state);
    if (state->phase == BORE_PHASE_WHOLE) {
        offer(next, !has(self, GUN_AMMO_ARRIVED), state->commit_s, commit_magazine);
        offer(next, true, phase_end_s, become_ready);
        offer(next, would_fire && magazine->cancel_on_fire, self->now_s, cancel_to_fire);
    } else if (state->phase == BORE_PHASE_CLOSE) {
        offer(next, would_fire && state->press_until_s < closed_s(self), self->now_s, keep_press);
        offer(next, true, phase_end_s, become_ready);
    } else {
        offer(next, true, phase_end_s, state->phase == BORE_PHASE_OPEN ? take_round : commit_round);
        offer(next, would_fire, self->now_s, close_to_fire);
    }
    bool needs_hands = (magazine->cancel_on_sprint && has(self, GUN_SPRINTING)) ||
                       (magazine->cancel_on_swap && self->input->weapon != state->weapon);
    offer(next, needs_hands, self->now_s, abandon);
}
