// Fire control as a sequence of instants: finds the next thing that is due, and does it.
#include "runtime/gun/fire_control.h"

#include "math/target.h"

#include <float.h>

/// Does what is due. Returns whether that is an event, whose type it has then filled in.
typedef bool transition(bore_firing *self, bore_gun_event *event);

typedef struct timed_transition {
    double time_s;
    transition *apply;
} timed_transition;

static const bore_weapon_def *in_hand(const bore_firing *self) {
    return weapon_at(self->gun, self->state->weapon);
}

static bore_weapon_state *weapon_state(const bore_firing *self) {
    return &self->state->weapons[self->state->weapon];
}

static bool has(const bore_firing *self, uint32_t flag) {
    return (self->state->flags & flag) != 0;
}

static void set(bore_firing *self, uint32_t flags, bool on) {
    self->state->flags = on ? self->state->flags | flags : self->state->flags & ~flags;
}

static bool has_round(const bore_firing *self) {
    return in_hand(self)->magazine.size == 0 || weapon_state(self)->ammo > 0;
}

static bool can_reload(const bore_firing *self) {
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    return weapon_state(self)->ammo < magazine->size && weapon_state(self)->reserve != 0 &&
           !(magazine->cancel_on_sprint && self->input->sprint);
}

static void set_count(bore_firing *self, int32_t count) {
    if (count != self->state->burst_count) {
        self->state->burst_count = count;
        self->state->count_changed_s = self->now_s;
    }
}

/// Every action but being ready ends the burst.
static void begin(bore_firing *self, bore_gun_action action, float duration_s) {
    bore_gun_state *state = self->state;
    state->action = (int32_t)action;
    state->action_start_s = self->now_s;
    state->action_end_s = self->now_s + duration_s;
    state->burst_left = 0;
    set_count(self, 0);
}

static bool announce(bore_gun_event *event, bore_gun_event_type type) {
    event->type = type;
    return true;
}

static bool become_ready(bore_firing *self, bore_gun_event *event) {
    (void)event;
    self->state->action = BORE_GUN_READY;
    return false;
}

static bool end_burst(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set_count(self, 0);
    return false;
}

static bool holster(bore_firing *self, bore_gun_event *event) {
    (void)event;
    begin(self, BORE_GUN_HOLSTERING, in_hand(self) ? in_hand(self)->holster_s : 0);
    return false;
}

static bool equip(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    bool changes = state->weapon != self->input->weapon;
    state->weapon = self->input->weapon;
    state->bloom = 0;
    set(self, GUN_HAS_FIRED | GUN_RAN_DRY, false);
    begin(self, BORE_GUN_EQUIPPING, in_hand(self) ? in_hand(self)->equip_s : 0);
    return changes && announce(event, BORE_GUN_SWAP);
}

static bool ignore_reload(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_RELOAD_ASKED, false);
    return false;
}

static bool ignore_tap(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_TAPPED, false);
    return false;
}

static bool start_reload(bore_firing *self, bore_gun_event *event) {
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    bool empty = weapon_state(self)->ammo <= 0;
    float duration_s = empty && magazine->reload_empty_s > 0 ? magazine->reload_empty_s : magazine->reload_s;
    begin(self, empty ? BORE_GUN_RELOADING_EMPTY : BORE_GUN_RELOADING, duration_s);
    self->state->commit_s = self->now_s + (double)duration_s * magazine->commit_at;
    set(self, GUN_RELOAD_ASKED | GUN_AMMO_ARRIVED | GUN_PRESS_WAITING | GUN_TAPPED | GUN_RAN_DRY, false);
    return announce(event, BORE_GUN_RELOAD_START);
}

static bool commit_reload(bore_firing *self, bore_gun_event *event) {
    bore_weapon_state *weapon = weapon_state(self);
    int32_t size = in_hand(self)->magazine.size;
    int32_t loaded = weapon->ammo > 0 ? weapon->ammo : 0;
    int32_t rounds = loaded < size ? size - loaded : 0;
    if (weapon->reserve >= 0) {
        rounds = rounds < weapon->reserve ? rounds : weapon->reserve;
        weapon->reserve -= rounds;
    }
    weapon->ammo = loaded + rounds;
    set(self, GUN_AMMO_ARRIVED, true);
    return announce(event, BORE_GUN_RELOAD_COMMIT);
}

static bool cancel_reload(bore_firing *self, bore_gun_event *event) {
    self->state->action = BORE_GUN_READY;
    return announce(event, BORE_GUN_RELOAD_CANCEL);
}

static bool dry_fire(bore_firing *self, bore_gun_event *event) {
    self->state->burst_left = 0;
    set(self, GUN_PRESS_WAITING | GUN_TAPPED, false);
    set(self, GUN_RAN_DRY, self->input->trigger);
    return announce(event, BORE_GUN_DRY_FIRE);
}

/// Shot n of an unbroken run is at its start plus n intervals, so no error builds up from shot to shot.
static double next_in_run_s(const bore_gun_state *state, const bore_fire_mode_def *mode) {
    return state->run_start_s + state->run_shots * 60.0 / mode->rounds_per_minute;
}

static void start_cooldown(bore_firing *self, const bore_fire_mode_def *mode) {
    bore_gun_state *state = self->state;
    if (next_in_run_s(state, mode) != self->now_s) {
        state->run_start_s = self->now_s;
        state->run_shots = 0;
    }
    state->run_shots++;
    weapon_state(self)->ready_s = next_in_run_s(state, mode);
    if (mode->trigger == BORE_TRIGGER_BURST) {
        state->burst_left = (state->burst_left > 0 ? state->burst_left : mode->burst_shots) - 1;
        weapon_state(self)->ready_s += state->burst_left == 0 ? mode->burst_pause_s : 0;
    } else {
        state->burst_left = 0;
    }
}

static bool shoot(bore_firing *self, bore_gun_event *event) {
    bore_gun_state *state = self->state;
    const bore_weapon_def *weapon = in_hand(self);
    const bore_fire_mode_def *mode = &weapon->fire_modes[state->fire_mode];
    float cone_deg = bore_cone_now_deg(weapon, state, self->input);
    set_count(self, state->burst_count < INT32_MAX ? state->burst_count + 1 : INT32_MAX);
    event->shot = (bore_shot){.seed = self->input->seed,
                              .index = state->shot_count++,
                              .weapon = state->weapon,
                              .fire_mode = state->fire_mode,
                              .burst_count = state->burst_count,
                              .pellets = mode->pellets,
                              .cone_deg = cone_deg};
    event->shot.spray_deg = bore_spray_offset(&weapon->spray, bore_pellet_count(&weapon->spray, &event->shot, 0));

    weapon_state(self)->ammo -= weapon->magazine.size > 0;
    float bloom = bore_reticle_bloom_after(&weapon->reticle, state->bloom, self->now_s - state->last_shot_s);
    state->bloom = bore_reticle_bloom_shot(&weapon->reticle, bloom);
    state->last_shot_s = self->now_s;
    set(self, GUN_HAS_FIRED, true);
    if (state->burst_left == 0) { // A press in mid-burst waits for the next burst.
        set(self, GUN_PRESS_WAITING, false);
    }
    start_cooldown(self, mode);
    return announce(event, BORE_GUN_SHOT);
}

/// Keeps the earlier transition. Of two at the same instant, the one offered first stays.
static void offer(timed_transition *next, bool applies, double time_s, transition *apply) {
    if (applies && time_s < next->time_s - SAME_INSTANT_S) {
        *next = (timed_transition){time_s, apply};
    }
}

static bool wants_to_fire(const bore_firing *self) {
    bore_trigger trigger = in_hand(self)->fire_modes[self->state->fire_mode].trigger;
    bool pulls = has(self, GUN_TAPPED | (trigger == BORE_TRIGGER_AUTO ? GUN_TRIGGER_HELD : GUN_PRESS_WAITING));
    return self->state->burst_left > 0 || (pulls && (has_round(self) || !has(self, GUN_RAN_DRY)));
}

static void offer_when_ready(bore_firing *self, timed_transition *next) {
    const bore_weapon_def *weapon = in_hand(self);
    bore_gun_state *state = self->state;

    // A shot that the last update left to this one keeps its own time.
    double ready_s = weapon_state(self)->ready_s;
    double fire_s = ready_s >= self->now_s - SAME_INSTANT_S ? ready_s : self->now_s;
    offer(next, has(self, GUN_RELOAD_ASKED) && can_reload(self), self->now_s, start_reload);
    offer(next, weapon->magazine.reload_when_empty && !has_round(self) && can_reload(self), fire_s, start_reload);
    offer(next, wants_to_fire(self), fire_s, has_round(self) ? shoot : dry_fire);
    offer(next, state->burst_count > 0, ready_s + weapon->spray.reset_s, end_burst);
}

static void offer_when_reloading(bore_firing *self, timed_transition *next) {
    const bore_magazine_def *magazine = &in_hand(self)->magazine;
    bool cancels = (magazine->cancel_on_sprint && self->input->sprint) ||
                   (magazine->cancel_on_fire && has(self, GUN_PRESS_WAITING | GUN_TAPPED) && has_round(self)) ||
                   (magazine->cancel_on_swap && self->input->weapon != self->state->weapon);
    offer(next, !has(self, GUN_AMMO_ARRIVED), self->state->commit_s, commit_reload);
    offer(next, true, self->state->action_end_s, become_ready);
    offer(next, cancels, self->now_s, cancel_reload);
}

static timed_transition next_transition(bore_firing *self) {
    bore_gun_state *state = self->state;
    if (in_hand(self)) { // A burst ends in the mode that began it.
        state->fire_mode =
            held_to_modes(in_hand(self), state->burst_left > 0 ? state->fire_mode : self->input->fire_mode);
    }
    bool swaps = self->input->weapon != state->weapon;
    timed_transition next = {DBL_MAX, NULL};
    if (state->action == BORE_GUN_HOLSTERING) {
        offer(&next, true, state->action_end_s, equip);
    } else if (is_reloading((bore_gun_action)state->action) && in_hand(self)) {
        offer_when_reloading(self, &next);
    } else {
        offer(&next, state->action != BORE_GUN_READY, state->action_end_s, become_ready);
        offer(&next, swaps, self->now_s, holster);
        if (state->action == BORE_GUN_READY && in_hand(self)) {
            offer_when_ready(self, &next);
        }
    }
    offer(&next, has(self, GUN_RELOAD_ASKED), self->now_s, ignore_reload);
    offer(&next, has(self, GUN_TAPPED), self->now_s, ignore_tap);
    return next;
}

/// The zoom runs between instants, with whatever is in hand meanwhile.
static void run_to(bore_firing *self, double time_s) {
    const bore_weapon_def *weapon = self->state->action == BORE_GUN_HOLSTERING ? NULL : in_hand(self);
    if (self->input->ads || self->state->ads.alpha > 0) {
        double dt_s = time_s > self->now_s ? time_s - self->now_s : 0;
        bore_ads_update(weapon ? &weapon->ads : NULL, &self->state->ads, self->state->weapon, self->input->ads, dt_s);
    }
    self->now_s = time_s;
}

void bore_firing_start(bore_firing *self) {
    const bore_gun_input *input = self->input;
    if (!has(self, GUN_STARTED) && self->end_s > self->now_s) {
        bore_gun_event first_draw;
        equip(self, &first_draw);
        set(self, GUN_STARTED, true);
    }
    if (input->trigger != has(self, GUN_TRIGGER_HELD)) {
        set(self, GUN_TRIGGER_HELD | GUN_PRESS_WAITING, input->trigger);
        set(self, GUN_RAN_DRY, false);
        if (input->trigger && self->now_s >= self->end_s - SAME_INSTANT_S) {
            set(self, GUN_TAPPED, true);
        }
    }
    if (input->reload) {
        set(self, GUN_RELOAD_ASKED, true);
    }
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
