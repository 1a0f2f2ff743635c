// What a shooter's gun and buttons ask of the animation states.
#include "runtime/shooter/shooter.h"

#include "math/target.h"
#include "runtime/anim/states_update.h"
#include "runtime/gun/loadout.h"

/// A reload's clip plays once for a magazine, and once for each round of a reload by rounds. The first of those plays
/// starts as the gun opens, and the last has ended when it has closed.
static void ask_for_reload(const bore_shooter_job *job, const bore_weapon_def *weapon, double dt_s,
                           bore_states_input *flags) {
    const bore_gun_state *gun = &job->state->gun;
    const bore_states_state *states = &job->state->animation;
    bore_gun_phase phase = job->result->gun.phase;
    double start_s = gun->time_s - dt_s;
    float round_s = weapon->magazine.by_round.round_s * gun->reload_scale;
    double second_round_s = gun->action_start_s + weapon->magazine.by_round.open_s * gun->reload_scale + round_s / 2;
    bool is_later_round = phase == BORE_PHASE_ROUND && gun->phase_start_s > second_round_s;
    flags->reloading = true;
    flags->magazine_empty = job->result->gun.action == BORE_GUN_RELOADING_EMPTY;
    flags->reload_started = (is_later_round ? gun->phase_start_s : gun->action_start_s) >= start_s - 2 * SAME_INSTANT_S;
    flags->reload_s = (float)(gun->action_end_s - gun->action_start_s);
    if (phase != BORE_PHASE_WHOLE) {
        double end_s = gun->phase_start_s + job->result->gun.phase_s + (phase == BORE_PHASE_OPEN ? round_s : 0);
        flags->reload_s =
            (float)(end_s - start_s + (states->reloading && !flags->reload_started ? states->reloaded_s : 0));
    }
}

void bore_run_states(const bore_shooter_job *job, bool picked_up, double dt_s) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, gun->weapon);
    bore_states_input flags = {0};
    flags.weapon = gun->weapon;
    flags.holstering = gun->action == BORE_GUN_HOLSTERING;
    flags.equipped = gun->action != BORE_GUN_EQUIPPING;
    flags.picked_up = picked_up;
    // A character that starts with its gun ready is first seen holding it.
    flags.skip_equip =
        job->state->animation.clip_count == 0 && weapon &&
        (weapon->starts_ready || (weapon->equip_s == 0 && is_made(kit_of(job->shooter, gun->weapon), BORE_SLOT_EQUIP)));
    if (weapon && is_reloading(gun->action)) {
        ask_for_reload(job, weapon, dt_s, &flags);
    }
    flags.cycling = gun->action == BORE_GUN_CYCLING;
    flags.cycle_left_s = flags.cycling ? (float)(job->state->gun.action_end_s - job->state->gun.time_s + dt_s) : 0;
    flags.shots = gun->since_shot_s >= 0 ? (int32_t)gun->shot_count : 0;
    flags.since_shot_s = (float)gun->since_shot_s;
    flags.ads = gun->aiming;
    flags.inspect = job->input->inspect;
    flags.blend_in_s = job->input->blend_in_s;
    flags.speed = job->input->animation_speed;
    flags.sprinting = gun->sprinting;
    flags.moving = is_walking(&job->input->gun);
    bore_advance_states(animation_of(job->shooter, gun->weapon), &job->state->animation, &flags, dt_s,
                        &job->result->animation);
}
