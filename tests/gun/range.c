#include "gun/range.h"

#include <stdlib.h>

bore_weapon_def weapon_from(const char *const *settings) {
    bore_weapon_def weapon = bore_default_weapon_def();
    for (; settings[0]; settings += 2) {
        bore_error error = {0};
        bore_weapon_set(&weapon, settings[0], settings[1], &error);
        assert_string_equal(error.message, "");
    }
    return weapon;
}

range *range_open(const bore_weapon_def *weapons, int32_t count) {
    range *self = calloc(1, sizeof *self);
    bore_gun_def def = bore_default_gun_def();
    def.weapons = weapons;
    def.weapon_count = count;
    self->gun = bore_gun_create(&def, NULL);
    assert_non_null(self->gun);
    self->state = bore_gun_new_state(self->gun);
    self->input = bore_default_gun_input();
    self->fps = 100;
    return self;
}

range *range_with(bore_weapon_def weapon) {
    return range_open(&weapon, 1);
}

void range_close(range *self) {
    bore_gun_destroy(self->gun);
    free(self);
}

void range_step(range *self, double dt_s) {
    bore_gun_events events;
    int before = self->event_count;
    self->result = bore_gun_update(self->gun, &self->state, &self->input, dt_s, &events);
    self->input.reload = false;
    while (bore_gun_next_event(&events, &self->events[self->event_count])) {
        assert_true(++self->event_count < MAX_EVENTS);
    }
    assert_int_equal(self->event_count - before, self->result.event_count);
}

void range_run(range *self, double seconds) {
    int whole = (int)floor(seconds * self->fps + 1e-9);
    for (int i = 0; i < whole; i++) {
        range_step(self, 1 / self->fps);
    }
    if (seconds - whole / self->fps > 1e-9) {
        range_step(self, seconds - whole / self->fps);
    }
}

void range_pull(range *self, double held_s, double released_s) {
    self->input.trigger = true;
    range_run(self, held_s);
    self->input.trigger = false;
    range_run(self, released_s);
}

int range_count(const range *self, bore_gun_event_type type) {
    int count = 0;
    for (int i = 0; i < self->event_count; i++) {
        count += self->events[i].type == type;
    }
    return count;
}

const bore_gun_event *range_event(const range *self, bore_gun_event_type type, int nth) {
    assert_true(nth < range_count(self, type));
    const bore_gun_event *event = self->events;
    while (event->type != type || nth-- > 0) {
        event++;
    }
    return event;
}
