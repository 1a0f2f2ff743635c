// Whether the gun is down for a sprint. Firing always ends that; between the sprint and the aim, the later press wins.
#include "runtime/gun/transitions.h"

void bore_read_sprint(bore_firing *self) {
    const bore_gun_input *input = self->input;
    if (input->sprint && !has(self, GUN_SPRINT_HELD)) {
        set(self, GUN_SPRINT_IS_LATEST, true);
    }
    if ((input->ads && !has(self, GUN_AIM_HELD)) || (input->trigger && !has(self, GUN_TRIGGER_HELD))) {
        set(self, GUN_SPRINT_IS_LATEST, false);
    }
    set(self, GUN_SPRINT_HELD, input->sprint);
    set(self, GUN_AIM_HELD, input->ads);
}

static bool lower_gun(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_SPRINTING, true);
    return false;
}

static bool raise_gun(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_SPRINTING, false);
    self->state->sprint_ended_s = self->now_s;
    keep_press_until(self, next_raised_s(self));
    return false;
}

static bool is_needed_up(const bore_firing *self) {
    bool fires = has(self, GUN_TRIGGER_HELD | GUN_PRESS_WAITING) || self->state->burst_left > 0 ||
                 self->state->action == BORE_GUN_CHARGING;
    bool aims = self->input->ads && in_hand(self)->ads.fov_deg > 0 && !has(self, GUN_SPRINT_IS_LATEST);
    return fires || aims;
}

/// A sprint that was held through a shot waits for a pause, or the gun would bob down between clicks.
static double lowers_at_s(const bore_firing *self) {
    bool waits = in_hand(self) && has(self, GUN_HAS_FIRED) && !has(self, GUN_SPRINT_IS_LATEST);
    return waits ? weapon_state(self)->ready_s + in_hand(self)->sprint_to_fire_s : self->now_s;
}

void bore_offer_sprint(bore_firing *self, timed_transition *next) {
    bool sprints = self->input->sprint && !(in_hand(self) && is_needed_up(self));
    if (sprints != has(self, GUN_SPRINTING)) {
        offer(next, true, sprints ? lowers_at_s(self) : self->now_s, sprints ? lower_gun : raise_gun);
    }
}
