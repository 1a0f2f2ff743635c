// Fire control as a sequence of instants: finds the next thing that is due, and does it. Swaps are here too.
#include "runtime/gun/recoil.h"
#include "runtime/gun/transitions.h"

#include <float.h>

static bool holster(bore_firing *self, bore_gun_event *event) {
    (void)event;
    bore_cut_burst(self);
    if (in_hand(self) && !has(self, GUN_TRIGGER_HELD)) { // That click was for this weapon, and mustn't fire the next.
        set(self, GUN_PRESS_WAITING, false);
    }
    begin(self, BORE_GUN_HOLSTERING, in_hand(self) ? in_hand(self)->holster_s : 0);
    return false;
}

static bool has_recoil(const bore_firing *self) {
    return in_hand(self) && self->state->recoils[self->state->weapon].burst_count > 0;
}

static bool equip(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    bool changes = state->weapon != self->input->weapon || has(self, GUN_PICKED_UP);
    bool had_recoil = has_recoil(self);
    state->weapon = self->input->weapon;
    if (changes) {
        state->spray_jumped_s = had_recoil || has_recoil(self) ? self->now_s : state->spray_jumped_s;
        state->random_deg = (bore_spray_point){0};
    }
    state->bloom = 0;
    set(self, GUN_HAS_FIRED | GUN_RAN_DRY | GUN_PICKED_UP, false);
    begin(self, BORE_GUN_EQUIPPING, in_hand(self) ? in_hand(self)->equip_s : 0);
    return changes && announce(event, BORE_GUN_SWAP);
}

// Where the slot is in hand, the old weapon is gone, and there is nothing to holster.
bool bore_gun_pick_up(const bore_gun *gun, bore_gun_state *state, int32_t slot) {
    if (!weapon_at(gun, slot)) {
        return false;
    }
    if (slot == state->weapon) {
        state->flags |= GUN_PICKED_UP;
        state->spray_jumped_s = state->recoils[slot].burst_count > 0 ? state->time_s : state->spray_jumped_s;
        state->burst_left = 0;
    }
    if (slot == state->ads.weapon && state->ads.alpha > 0) {
        state->ads.weapon += BORE_MAX_WEAPONS; // The old weapon's zoom eases out first.
    }
    state->weapons[slot] = new_weapon_state(&gun->weapons[slot]);
    state->recoils[slot] = (bore_recoil_state){0};
    state->owed_cycles_s[slot] = 0;
    return true;
}

static bool drop_reload(bore_firing *self, bore_gun_event *event) {
    become_ready(self, event);
    return !has(self, GUN_GAVE_UP) && announce(event, BORE_GUN_RELOAD_CANCEL);
}

static bool end_recoil(bore_firing *self, bore_gun_event *event) {
    (void)event;
    self->state->recoils[self->state->weapon] = (bore_recoil_state){0};
    if (in_hand(self)->spray.recover_s == 0) {
        self->state->spray_jumped_s = self->now_s;
    }
    return false;
}

static void offer_action(bore_firing *self, timed_transition *next) {
    const bore_gun_state *state = self->state;
    bool reloads = is_reloading((bore_gun_action)state->action);
    if (has(self, GUN_PICKED_UP)) {
        offer(next, true, self->now_s, reloads ? drop_reload : equip);
    } else if (state->action == BORE_GUN_HOLSTERING) {
        offer(next, true, state->action_end_s, equip);
    } else if (!in_hand(self) || state->action == BORE_GUN_EQUIPPING) {
        offer(next, state->action != BORE_GUN_READY, state->action_end_s, become_ready);
        offer(next, self->input->weapon != state->weapon, self->now_s, holster);
    } else if (reloads) {
        bore_offer_while_reloading(self, next);
    } else if (state->action == BORE_GUN_CYCLING) {
        bore_offer_cycle(self, next);
        offer(next, self->input->weapon != state->weapon, self->now_s, holster);
    } else {
        offer(next, self->input->weapon != state->weapon, self->now_s, holster);
        bore_offer_cycle(self, next);
        bore_offer_reload(self, next);
        bore_offer_shot(self, next);
    }
}

/// Most updates find a gun that is ready and loaded, with no button down but the aim's. Only its recoil can end
/// then, so no other part need be asked. A flag that isn't named here rules that out.
static bool is_left_alone(const bore_firing *self) {
    const uint32_t only_history = GUN_STARTED | GUN_HAS_FIRED | GUN_RAN_DRY | GUN_RELEASED | GUN_AMMO_ARRIVED |
                                  GUN_GAVE_UP | GUN_AIM_HELD | GUN_SPRINT_IS_LATEST;
    const bore_gun_state *state = self->state;
    const bore_gun_input *input = self->input;
    return !has(self, ~only_history) && state->action == BORE_GUN_READY && state->burst_left == 0 &&
           !input->hold_breath && input->weapon == state->weapon && in_hand(self) && has_round(self) &&
           state->owed_cycles_s[state->weapon] == 0;
}

static void offer_end_of_recoil(bore_firing *self, timed_transition *next) {
    if (has_recoil(self)) {
        double recovery_s = self->state->recoils[self->state->weapon].recovery_s;
        offer(next, true, recovery_s + in_hand(self)->spray.recover_s, end_recoil);
    }
}

/// Those that come first win a tie.
static timed_transition next_transition(bore_firing *self) {
    bore_gun_state *state = self->state;
    if (in_hand(self)) { // A burst or a charge ends in the mode that began it.
        bool keeps_mode = state->burst_left > 0 || state->action == BORE_GUN_CHARGING;
        state->fire_mode = held_to_modes(in_hand(self), keeps_mode ? state->fire_mode : self->input->fire_mode);
    }
    timed_transition next = {DBL_MAX, NULL};
    if (is_left_alone(self)) {
        offer_end_of_recoil(self, &next);
        return next;
    }
    bore_offer_sprint(self, &next);
    offer_action(self, &next);
    offer_end_of_recoil(self, &next);
    bore_offer_breath(self, &next);
    bore_offer_to_forget_reload(self, &next);
    bore_offer_to_forget_press(self, &next);
    return next;
}

static void run_to(bore_firing *self, double time_s) {
    bore_run_scope(self, time_s > self->now_s ? time_s - self->now_s : 0);
    if (has_recoil(self)) {
        bore_add_recovery(self->gun, self->state, self->now_s, time_s, &self->recovered_deg);
    }
    self->now_s = time_s;
}

void bore_firing_start(bore_firing *self) {
    if (!has(self, GUN_STARTED) && self->end_s > self->now_s) {
        bore_gun_event first_draw;
        equip(self, &first_draw);
        if (in_hand(self) && in_hand(self)->starts_ready) {
            become_ready(self, &first_draw);
        }
        set(self, GUN_STARTED, true);
    }
    bore_read_sprint(self); // Before the trigger, whose last position it looks at.
    bore_read_trigger(self);
    bore_read_reload(self);
    bore_read_breath(self);
}

bool bore_firing_next(bore_firing *self, bore_gun_event *event) {
    for (;;) {
        timed_transition next = next_transition(self);
        if (!next.apply || next.time_s >= self->end_s - SAME_INSTANT_S) {
            run_to(self, self->end_s);
            return false;
        }
        // What is overdue by more than rounding, as after a change of settings or of the clock, happens now.
        run_to(self, next.time_s < self->now_s - 2 * SAME_INSTANT_S ? self->now_s : next.time_s);
        *event = (bore_gun_event){.time_s = self->now_s};
        if (next.apply(self, event)) {
            event->id = self->state->event_count++;
            event->weapon = self->state->weapon;
            return true;
        }
    }
}
