// The events in a snapshot: the source's latest, newest first, as many as fit after the fields. Each is told by how it
// differs from what the fields and the later events suggest, so most take under 16 bits, and a run of shots little
// more.
#include "runtime/net/snapshot_events.h"

#include "math/target.h"
#include "runtime/gun/loadout.h"
#include "runtime/shooter/shooter.h"

#include <math.h>

enum {
    TYPE_BITS = 3,
    CHARGE_BITS = 8,

    // The bits that each number's usual values take.
    USUAL_GAP_BITS = 7,
    USUAL_WEAPON_BITS = 2,
    USUAL_BURST_COUNT_BITS = 3,
    USUAL_CONE_CHANGE_BITS = 2,
    USUAL_SCALE_CHANGE_BITS = 2,
    USUAL_OFF_YAW_BITS = 2,
    USUAL_OFF_PITCH_BITS = 5,
};

static const double gap_steps_per_s = 1024;
/// No proxy has a use for an event that is older.
static const double oldest_event_s = 4;
/// The most that SNAP_BURST_COUNT holds. A proxy would show a longer burst's shots with another count.
static const int32_t longest_burst = (1 << BURST_COUNT_BITS) - 1;

/// What the next event back is likely to be.
typedef struct prediction {
    double later_s; ///< The time of the event after it, which any but a shot may well share.
    int32_t weapon;
    double shot_s; ///< Where it is a shot. So are the rest.
    int32_t fire_mode, burst_count, cone_steps, spray_scale;
} prediction;

static bool is_worth_writing(const bore_event_run *run) {
    return run->count > 0 && run->time_s <= 0 && run->time_s > -oldest_event_s && run->burst_count <= longest_burst;
}

static bool is_possible(const bore_gun *gun, const bore_event_run *run) {
    const bore_weapon_def *weapon = weapon_at(gun, run->weapon);
    if (run->type != BORE_GUN_SHOT) {
        return is_event_type(run->type) && (weapon || run->weapon == BORE_NO_WEAPON);
    }
    const int widest_cone = 90 * DEGREE_STEPS;
    return weapon && run->fire_mode == held_to_modes(weapon, run->fire_mode) && run->count >= 1 &&
           run->count <= MAX_RUN_SHOTS && run->burst_count >= run->count && run->cone >= 0 && run->cone <= widest_cone;
}

/// Each time is measured from one that is already rounded, so that the errors don't add up.
static double code_time_s(bit_stream *stream, const prediction *next, const bore_event_run *run) {
    bool is_at_shot = run->type == BORE_GUN_SHOT || run->type == BORE_GUN_CYCLE_START;
    double expected_s = is_at_shot ? fmin(next->shot_s, next->later_s) : next->later_s;
    if (code_flag(stream, fabs(run->time_s - expected_s) <= 0.5 / gap_steps_per_s)) {
        return expected_s;
    }
    double gap = floor(fmax(next->later_s - run->time_s, 0) * gap_steps_per_s + 0.5);
    return next->later_s - code_small(stream, (uint32_t)gap, USUAL_GAP_BITS) / gap_steps_per_s;
}

/// A number that is often `expected`, and may be to either side of it.
static int16_t code_change(bit_stream *stream, int16_t steps, int32_t expected, int usual_bits) {
    int32_t change = steps - expected;
    int32_t size = code_expected(stream, change < 0 ? -change : change, 0, usual_bits);
    change = size > 0 && code_flag(stream, change < 0) ? -size : size;
    return (int16_t)fmax(fmin(expected + change, INT16_MAX), INT16_MIN);
}

static void code_spray(bit_stream *stream, const prediction *next, bore_event_run *run) {
    if (code_flag(stream, run->spray_scale == next->spray_scale && run->off_yaw == 0 && run->off_pitch == 0)) {
        run->spray_scale = (uint8_t)next->spray_scale;
        return;
    }
    run->spray_scale = (uint8_t)code_change(stream, run->spray_scale, next->spray_scale, USUAL_SCALE_CHANGE_BITS);
    run->off_yaw = code_change(stream, run->off_yaw, 0, USUAL_OFF_YAW_BITS);
    run->off_pitch = code_change(stream, run->off_pitch, 0, USUAL_OFF_PITCH_BITS);
}

static void code_shots(bit_stream *stream, const bore_gun *gun, prediction *next, bore_event_run *run) {
    const bore_weapon_def *weapon = weapon_at(gun, run->weapon);
    if (weapon && weapon->fire_mode_count > 1) {
        run->fire_mode = (uint8_t)code_expected(stream, run->fire_mode, next->fire_mode, 0);
    }
    uint32_t more = code_small(stream, run->count - 1U, 0);
    run->count = (uint8_t)(more < MAX_RUN_SHOTS ? 1 + more : 0);
    run->burst_count =
        code_expected(stream, run->burst_count, next->burst_count > 0 ? next->burst_count : 1, USUAL_BURST_COUNT_BITS);
    run->cone = code_change(stream, run->cone, next->cone_steps, USUAL_CONE_CHANGE_BITS);
    code_spray(stream, next, run);
    if (weapon && weapon->fire_modes[held_to_modes(weapon, run->fire_mode)].trigger == BORE_TRIGGER_CHARGE) {
        run->charge = (uint8_t)code_bits(stream, run->charge, CHARGE_BITS);
    }

    double interval_s = bore_run_interval_s(gun, run);
    next->later_s = run->time_s - (run->count - 1) * interval_s;
    next->shot_s = next->later_s - interval_s;
    next->fire_mode = run->fire_mode;
    next->burst_count = run->burst_count - run->count;
    next->cone_steps = run->cone;
    next->spray_scale = run->spray_scale;
}

/// Returns false at the end: where the bits have run out, or the rest are 0, which is a type that is no shot's and no
/// other event's.
static bool code_run(bit_stream *stream, const bore_gun *gun, prediction *next, bore_event_run *run) {
    bool is_shot = code_flag(stream, run->type == BORE_GUN_SHOT);
    run->type = (uint8_t)(is_shot ? BORE_GUN_SHOT : code_bits(stream, (uint32_t)run->type, TYPE_BITS));
    if (!is_shot && run->type == BORE_GUN_SHOT) {
        return false;
    }
    run->weapon = (int8_t)(BORE_NO_WEAPON + code_expected(stream, run->weapon - BORE_NO_WEAPON,
                                                          next->weapon - BORE_NO_WEAPON, USUAL_WEAPON_BITS));
    run->time_s = code_time_s(stream, next, run);
    next->weapon = (int32_t)run->weapon;
    next->later_s = run->time_s;
    if (is_shot) {
        code_shots(stream, gun, next, run);
    } else {
        run->count = 1;
    }
    return !has_overflowed(stream) && is_possible(gun, run);
}

int32_t bore_code_events(bit_stream *stream, const bore_gun *gun, const bore_moment *moment,
                         bore_event_run runs[BORE_MAX_EVENT_RUNS]) {
    prediction next = {.weapon = (int32_t)moment->of[SNAP_WEAPON],
                       .shot_s = -moment->of[SNAP_SINCE_SHOT_S],
                       .fire_mode = (int32_t)moment->of[SNAP_FIRE_MODE],
                       .burst_count = (int32_t)moment->of[SNAP_BURST_COUNT],
                       .cone_steps = (int32_t)floor(moment->of[SNAP_CONE_DEG] * DEGREE_STEPS + 0.5),
                       .spray_scale = SPRAY_SCALE_STEPS};
    int32_t count = 0;
    while (count < BORE_MAX_EVENT_RUNS && (!stream->writes || is_worth_writing(&runs[count])) &&
           code_run(stream, gun, &next, &runs[count])) {
        count++;
    }
    return count;
}
