// Runs a gun for a test, and keeps its events.
#ifndef TEST_GUN_RANGE_H
#define TEST_GUN_RANGE_H

#include "boresight/gun.h"
#include "support/test.h"

enum {
    MAX_EVENTS = 4096
};

typedef struct range {
    bore_gun *gun;
    bore_gun_state state;
    bore_gun_input input;
    bore_gun_result result;
    double fps; ///< 100 to start with.
    int event_count;
    bore_gun_event events[MAX_EVENTS];
} range;

/// A default weapon with settings changed: key, value, and so on, ending in NULL.
#define weapon_with(...) weapon_from((const char *const[]){__VA_ARGS__})
bore_weapon_def weapon_from(const char *const *settings);

range *range_open(const bore_weapon_def *weapons, int32_t count);
range *range_with(bore_weapon_def weapon);
void range_close(range *self);

/// One update. A reload is asked for only once.
void range_step(range *self, double dt_s);

/// Updates at `fps` that cover exactly this long.
void range_run(range *self, double seconds);

/// Holds the trigger, then lets it go.
void range_pull(range *self, double held_s, double released_s);

int range_count(const range *self, bore_gun_event_type type);

/// The nth event of that type, from 0.
const bore_gun_event *range_event(const range *self, bore_gun_event_type type, int nth);

#endif
