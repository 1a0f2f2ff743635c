// What a shooter's gun and buttons ask of the animation states.
#include "runtime/shooter/shooter.h"

#include "math/target.h"
#include "runtime/gun/loadout.h"

void bore_run_states(const bore_shooter_job *job, double dt_s) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_gun_input *buttons = &job->input->gun;
    const bore_weapon_def *weapon = bore_gun_weapon(job->shooter->gun, gun->weapon);
    bore_states_input flags = bore_default_states_input();
    flags.weapon = gun->weapon;
    flags.holstering = gun->action == BORE_GUN_HOLSTERING;
    flags.reloading = is_reloading(gun->action);
    flags.magazine_empty = gun->action == BORE_GUN_RELOADING_EMPTY;
    flags.reload_s = (float)(job->state->gun.action_end_s - job->state->gun.action_start_s);
    flags.shots = gun->since_shot_s >= 0 ? (int32_t)gun->shot_count : 0;
    flags.since_shot_s = (float)gun->since_shot_s;
    flags.ads = buttons->ads && weapon && weapon->ads.fov_deg > 0;
    flags.inspect = job->input->inspect;
    flags.blend_in_s = job->input->blend_in_s;
    flags.speed = job->input->animation_speed;
    flags.sprinting = buttons->sprint;
    flags.moving = is_walking(buttons);
    job->result->animation =
        bore_states_update(animation_of(job->shooter, gun->weapon), &job->state->animation, &flags, dt_s);
}
