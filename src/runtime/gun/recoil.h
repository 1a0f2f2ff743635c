// A gun's recoil: the spray at a burst's count, with its multipliers and random part, and its recovery.
#ifndef BORE_GUN_RECOIL_H
#define BORE_GUN_RECOIL_H

#include "math/turns.h"
#include "runtime/gun/loadout.h"

void bore_compile_spray(const bore_spray_def *spray, bore_spray_step steps[SPRAY_STEPS]);

/// Such a shot goes where the sights show, and the spray moves on after it.
static inline bool leaves_before_the_kick(const bore_spray_def *spray) {
    return spray->first_shot_on_aim && !spray->per_pellet;
}

/// A shot's place in the pattern, with its multiplier and no random part.
bore_angles bore_on_pattern_deg(const bore_spray_def *spray, const bore_gun_event *shot);

/// How far from there a shot left that goes before its kick, as it does part of the way through a recovery. For any
/// other, the event's own numbers give its spray, and this is zero.
bore_angles bore_off_pattern_deg(const bore_spray_def *spray, const bore_gun_event *shot);

/// Of the weapon in hand, which there must be, at a time since its last shot: the count; and a result's count and
/// spray.
int32_t bore_burst_count_at(const bore_gun *gun, const bore_gun_state *state, double time_s);
void bore_describe_recoil(const bore_gun *gun, const bore_gun_state *state, double time_s, bore_gun_result *result);

/// Adds how far it eases back between two such times.
void bore_add_recovery(const bore_gun *gun, const bore_gun_state *state, double from_s, double to_s,
                       bore_angles *recovered_deg);

/// The `spray_change` of a shot fired now, with that count.
float bore_spray_change(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input,
                        int32_t burst_count);

/// Leaves the state with a shot's recoil, to recover from `recovery_s`. Returns the shot's own spray.
bore_angles bore_take_recoil(const bore_gun *gun, bore_gun_state *state, const bore_gun_event *event,
                             double recovery_s);

/// From a shot until its spray starts to recover, at that multiple of the mode's rate.
double bore_recovery_wait_s(const bore_weapon_def *weapon, const bore_fire_mode_def *mode, float rate);

bore_angles bore_pellet_spray_deg(const bore_spray_def *spray, const bore_shot *shot, int32_t pellet_index);

#endif
