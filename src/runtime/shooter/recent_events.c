// Keeps a gun's latest events in the shooter's state, for snapshots to carry.
#include "runtime/shooter/shooter.h"

#include "math/target.h"
#include "runtime/gun/modifiers.h"
#include "runtime/gun/recoil.h"

#include <math.h>
#include <string.h>

double bore_run_interval_s(const bore_gun *gun, const bore_event_run *run) {
    const bore_weapon_def *weapon = weapon_at(gun, run->weapon);
    return weapon ? 60.0 / weapon->fire_modes[held_to_modes(weapon, run->fire_mode)].rounds_per_minute : 0;
}

static bool is_on_pattern(const bore_event_run *run) {
    return run->off_yaw == 0 && run->off_pitch == 0;
}

static bool continues(const bore_gun *gun, const bore_event_run *run, const bore_event_run *next) {
    return run->count > 0 && run->count < MAX_RUN_SHOTS && run->type == BORE_GUN_SHOT && next->type == BORE_GUN_SHOT &&
           next->weapon == run->weapon && next->fire_mode == run->fire_mode && next->cone == run->cone &&
           next->charge == run->charge && next->spray_scale == run->spray_scale && is_on_pattern(run) &&
           is_on_pattern(next) && next->burst_count - 1 == run->burst_count &&
           fabs(next->time_s - run->time_s - bore_run_interval_s(gun, run)) <= SAME_INSTANT_S;
}

static int32_t in_steps(float value, double steps_per_unit, double most) {
    return (int32_t)fmax(fmin(floor(value * steps_per_unit + 0.5), most), -most);
}

static bore_event_run run_of(const bore_gun *gun, const bore_gun_event *event) {
    const bore_shot *shot = &event->shot;
    bore_event_run run = {
        .time_s = event->time_s, .weapon = (int8_t)event->weapon, .type = (uint8_t)event->type, .count = 1};
    if (event->type == BORE_GUN_SHOT) {
        bore_angles off_deg = bore_off_pattern_deg(&gun->weapons[shot->weapon].spray, event);
        run.burst_count = shot->burst_count;
        run.fire_mode = (uint8_t)shot->fire_mode;
        run.cone = (int16_t)in_steps(shot->cone_deg, DEGREE_STEPS, INT16_MAX);
        run.off_yaw = (int16_t)in_steps(off_deg.yaw, DEGREE_STEPS, INT16_MAX);
        run.off_pitch = (int16_t)in_steps(off_deg.pitch, DEGREE_STEPS, INT16_MAX);
        run.charge = (uint8_t)in_steps(shot->charge, CHARGE_STEPS, UINT8_MAX);
        run.spray_scale = (uint8_t)in_steps(factor_of(event->spray_change), SPRAY_SCALE_STEPS, UINT8_MAX);
    }
    return run;
}

void bore_remember_event(void *recent_events, const bore_gun *gun, const bore_gun_event *event) {
    bore_recent_events *recent = recent_events;
    bore_event_run run = run_of(gun, event);
    if (continues(gun, recent->runs, &run)) {
        run.count = (uint8_t)(recent->runs[0].count + 1);
    } else {
        memmove(recent->runs + 1, recent->runs, sizeof recent->runs - sizeof run);
    }
    recent->runs[0] = run;
    recent->event_count++;
    recent->shot_count += event->type == BORE_GUN_SHOT;
}
