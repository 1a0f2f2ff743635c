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

void range_reload(range *self, double then_s) {
    self->input.reload = true;
    range_run(self, then_s);
}

const bore_shot *range_shot(const range *self, int nth) {
    return &range_event(self, BORE_GUN_SHOT, nth)->shot;
}

void check_times(const range *self, bore_gun_event_type type, const double *times_s, size_t count, const char *file,
                 int line) {
    for (int i = 0; i < (int)count && i < range_count(self, type); i++) {
        check_near(range_event(self, type, i)->time_s, times_s[i], 1e-6, "an event's time", file, line);
    }
    check_near(range_count(self, type), (double)count, 0, "the number of events", file, line);
}

bool range_next_rate(range **self, const bore_weapon_def *weapons, size_t count) {
    double fps = *self ? (*self)->fps * 12 : 1 / 0.3;
    if (*self) {
        range_close(*self);
    }
    *self = fps < 1000 ? range_open(weapons, (int32_t)count) : NULL;
    if (*self) {
        (*self)->fps = fps;
    }
    return *self != NULL;
}
