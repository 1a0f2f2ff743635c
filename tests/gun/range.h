// Runs a gun for a test, and keeps its events.
#ifndef TEST_GUN_RANGE_H
#define TEST_GUN_RANGE_H

#include "boresight/gun.h"
#include "support/test.h"

#define DEGREE (3.14159265358979323846 / 180)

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

/// Asks for a reload, then runs for that long.
void range_reload(range *self, double then_s);

const bore_shot *range_shot(const range *self, int nth);

/// The events of that type came at these times, within the rounding of a setting to a float, and there were no others.
#define expect_times(self, type, ...)                                                                              \
    check_times(self, type, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double), \
                __FILE__, __LINE__)
void check_times(const range *self, bore_gun_event_type type, const double *times_s, size_t count, const char *file,
                 int line);

/// Runs the statement that follows at several frame rates, one of which divides no time evenly.
#define AT_EACH_RATE(self, ...)                                         \
    for (range *self = NULL;                                            \
         range_next_rate(&self, (const bore_weapon_def[]){__VA_ARGS__}, \
                         sizeof((const bore_weapon_def[]){__VA_ARGS__}) / sizeof(bore_weapon_def));)
/// Closes the last range, if there was one, and opens one at the next rate. Returns false past the last.
bool range_next_rate(range **self, const bore_weapon_def *weapons, size_t count);

#endif
