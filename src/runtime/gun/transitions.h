// What the parts of fire control share. Each part takes in its buttons at the start of an update, and then offers what
// it would do next, and when. The earliest offer is carried out.
#ifndef BORE_GUN_TRANSITIONS_H
#define BORE_GUN_TRANSITIONS_H

#include "math/target.h"
#include "runtime/gun/fire_control.h"

/// Does what is due. Returns whether that is an event, whose type it has then filled in.
typedef bool transition(bore_firing *self, bore_gun_event *event);

typedef struct timed_transition {
    double time_s;
    transition *apply;
} timed_transition;

/// Keeps the earlier transition. Of two at the same instant, the one offered first stays.
static inline void offer(timed_transition *next, bool applies, double time_s, transition *apply) {
    if (applies && time_s < next->time_s - SAME_INSTANT_S) {
        *next = (timed_transition){time_s, apply};
    }
}

static inline bool announce(bore_gun_event *event, bore_gun_event_type type) {
    event->type = type;
    return true;
}

static inline double later_of(double a_s, double b_s) {
    return a_s > b_s ? a_s : b_s;
}

static inline const bore_weapon_def *in_hand(const bore_firing *self) {
    return weapon_at(self->gun, self->state->weapon);
}

static inline bore_weapon_state *weapon_state(const bore_firing *self) {
    return &self->state->weapons[self->state->weapon];
}

static inline const bore_fire_mode_def *mode_in_use(const bore_firing *self) {
    return &in_hand(self)->fire_modes[held_to_modes(in_hand(self), self->state->fire_mode)];
}

static inline bool has(const bore_firing *self, uint32_t flag) {
    return (self->state->flags & flag) != 0;
}

static inline void set(bore_firing *self, uint32_t flags, bool on) {
    self->state->flags = on ? self->state->flags | flags : self->state->flags & ~flags;
}

static inline bool has_round(const bore_firing *self) {
    return in_hand(self)->magazine.size == 0 || weapon_state(self)->ammo > 0;
}

/// When a press that comes now would lapse. In a swap, the weapon that is to answer it says.
static inline double end_of_buffer_s(const bore_firing *self) {
    const bore_weapon_def *weapon = weapon_at(self->gun, self->input->weapon);
    return self->now_s + (weapon ? weapon->input_buffer_s : 0);
}

/// When that weapon is up from the last sprint.
static inline double next_raised_s(const bore_firing *self) {
    return raised_s(weapon_at(self->gun, self->input->weapon), self->state);
}

/// A press that has caused a wait outlasts it, even if it is let go.
static inline void keep_press_until(bore_firing *self, double time_s) {
    self->state->press_until_s = later_of(self->state->press_until_s, time_s);
}

static inline void begin(bore_firing *self, bore_gun_action action, double duration_s) {
    bore_gun_state *state = self->state;
    state->action = (int32_t)action;
    state->phase = BORE_PHASE_WHOLE;
    state->action_start_s = state->phase_start_s = self->now_s;
    state->action_end_s = self->now_s + duration_s;
}

static inline bool become_ready(bore_firing *self, bore_gun_event *event) {
    (void)event;
    self->state->action = BORE_GUN_READY;
    self->state->phase = BORE_PHASE_WHOLE;
    return false;
}

// trigger.c
void bore_read_trigger(bore_firing *self);
void bore_offer_cycle(bore_firing *self, timed_transition *next);
void bore_offer_shot(bore_firing *self, timed_transition *next);
void bore_offer_to_forget_press(bore_firing *self, timed_transition *next);
/// When the weapon in hand can next fire, by its rate.
double bore_due_s(const bore_firing *self);
/// Ends a burst early. Its pause is still owed.
void bore_cut_burst(bore_firing *self);
float bore_charge_at(const bore_gun_state *state, double time_s);

// reload.c
void bore_read_reload(bore_firing *self);
void bore_offer_reload(bore_firing *self, timed_transition *next);
void bore_offer_while_reloading(bore_firing *self, timed_transition *next);
void bore_offer_to_forget_reload(bore_firing *self, timed_transition *next);
/// When the phase that is under way ends.
double bore_phase_end_s(const bore_weapon_def *weapon, const bore_gun_state *state);

// sprint.c
void bore_read_sprint(bore_firing *self);
void bore_offer_sprint(bore_firing *self, timed_transition *next);

// scope.c
void bore_read_breath(bore_firing *self);
void bore_offer_breath(bore_firing *self, timed_transition *next);
/// Moves the zoom, the breath and the size of the sway on, between two instants.
void bore_run_scope(bore_firing *self, double dt_s);
bore_angles bore_sway_at_deg(const bore_gun *gun, const bore_gun_state *state, double time_s);

#endif
