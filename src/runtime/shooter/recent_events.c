// Keeps a gun's latest events in the shooter's state, for snapshots to carry.
#include "runtime/shooter/shooter.h"

#include "math/target.h"
#include "runtime/gun/loadout.h"
#include "runtime/gun/modifiers.h"

#include <math.h>
#include <string.h>

double bore_run_interval_s(const bore_gun *gun, const bore_event_run *run) {
    const bore_weapon_def *weapon = weapon_at(gun, run->weapon);
    return weapon ? 60.0 / weapon->fire_modes[held_to_modes(weapon, run->fire_mode)].rounds_per_minute : 0;
}

static bool continues(const bore_gun *gun, const bore_event_run *run, const bore_event_run *next) {
    return run->count > 0 && run->count < MAX_RUN_SHOTS && run->type == BORE_GUN_SHOT && next->type == BORE_GUN_SHOT &&
           next->weapon == run->weapon && next->fire_mode == run->fire_mode && next->cone_deg == run->cone_deg &&
           next->charge == run->charge && next->spray_scale == run->spray_scale &&
           next->burst_count - 1 == run->burst_count &&
           fabs(next->time_s - run->time_s - bore_run_interval_s(gun, run)) <= SAME_INSTANT_S;
}

static uint8_t in_steps(float value, float steps_per_unit) {
    return (uint8_t)lane_at_most(lane_round(value * steps_per_unit), UINT8_MAX);
}

static void add(const bore_gun *gun, bore_recent_events *recent, const bore_gun_event *event) {
    bore_event_run run = {.time_s = event->time_s,
                          .cone_deg = event->shot.cone_deg,
                          .burst_count = event->shot.burst_count,
                          .type = (uint8_t)event->type,
                          .weapon = (int16_t)event->weapon,
                          .fire_mode = (int16_t)event->shot.fire_mode,
                          .count = 1,
                          .charge = in_steps(event->shot.charge, CHARGE_STEPS),
                          .spray_scale = in_steps(factor_of(event->shot.spray_change), SPRAY_SCALE_STEPS)};
    if (continues(gun, recent->runs, &run)) {
        run.count = (uint8_t)(recent->runs[0].count + 1);
    } else {
        memmove(recent->runs + 1, recent->runs, sizeof recent->runs - sizeof run);
    }
    recent->runs[0] = run;
}

void bore_remember_events(bore_recent_events *recent, const bore_gun_events *events) {
    if (recent->event_count != events->start.event_count || recent->shot_count != events->start.shot_count) {
        *recent =
            (bore_recent_events){.event_count = events->start.event_count, .shot_count = events->start.shot_count};
    }
    if (events->left == 0) {
        return;
    }
    bore_gun_events unread = *events;
    for (bore_gun_event event; bore_gun_next_event(&unread, &event);) {
        add(events->gun, recent, &event);
        recent->event_count++;
        recent->shot_count += event.type == BORE_GUN_SHOT;
    }
}
