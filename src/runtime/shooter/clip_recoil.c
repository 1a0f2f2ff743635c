// Keeps a fire clip's recoil from holding the bore off its target through automatic or rapid fire.
//
// A clip that outlasts the time between shots starts again before it has brought the weapon back. So once the fire goes
// on, its recoil is kept small, and swells and dies away within that time. A single shot keeps the clip as it was made.
#include "runtime/shooter/shooter.h"

#include "math/lane.h"
#include "runtime/gun/loadout.h"

/// About what a rifle's own clip has.
static const float most_recoil_deg = 2;

/// Of the time between shots: a quick rise, and a slower return. A trigger that is let go by then was only tapped.
static const float peak_share = 0.25F;

/// The fire clip's share of the aim lock.
static float share_of_firing(const bore_shooter_result *result) {
    const bore_states_result *animation = &result->animation;
    if (!(result->lock > 0)) {
        return 0;
    }
    float firing = 0;
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        firing += fade->slot == BORE_SLOT_FIRE ? fade->weight : 0;
    }
    return lane_at_most(firing / result->lock, 1);
}

/// Whether more than that share of the fire clip is left `time_s` after it starts.
static bool has_left(const bore_shooter_job *job, float share, float time_s) {
    const bore_animation_def *def = animation_of(job->shooter, job->result->gun.weapon);
    float speed = job->input->animation_speed >= 0 ? job->input->animation_speed : def->speed;
    return def->slots[BORE_SLOT_FIRE].duration_s * (1 - share) > time_s * speed;
}

/// For how much of this update it has been plain that the fire goes on.
static float sustained_s(const bore_shooter_job *job, float interval_s, float dt_s) {
    const float settling_share = 0.5F; // The end of a clip, where little of its recoil is left to pile up.
    const bore_gun_result *gun = &job->result->gun;
    const bore_states_state *animation = &job->state->animation;
    bool cut_short = animation->previous_s > 0 && animation->previous_slot == BORE_SLOT_FIRE;
    bore_trigger trigger = weapon_at(job->shooter->gun, gun->weapon)->fire_modes[gun->fire_mode].trigger;
    if (trigger != BORE_TRIGGER_AUTO && trigger != BORE_TRIGGER_BURST) {
        return cut_short && has_left(job, settling_share, animation->previous_s) ? dt_s : 0;
    }
    if (!has_left(job, 0, interval_s)) {
        return 0;
    }
    if (cut_short || gun->shot_count > 1) {
        return dt_s;
    }
    bool more_follow = trigger == BORE_TRIGGER_BURST || job->input->gun.trigger;
    return more_follow ? lane_clamp((float)gun->since_shot_s - peak_share * interval_s, 0, dt_s) : 0;
}

void bore_rein_in_recoil(const bore_shooter_job *job, float dt_s, bore_aim_input *aim) {
    const float alone = 0.999F;       // The fades' weights sum to 1 but for rounding.
    const float least_weight = 0.01F; // Below it, the limit is past any turn.
    float *reined = &job->state->recoil_reined;
    float firing = share_of_firing(job->result);
    float interval_s = aim->motion.shot_interval_s;
    if (firing == 0 || interval_s == 0) {
        *reined = 0;
        return;
    }
    // It is whole by the second shot. Any other clip that shows would be reined in too, so it waits for the last clip
    // or weapon to fade out, and lets go quickly of the next.
    if (job->result->animation.state == BORE_SLOT_FIRE && firing > alone && job->state->outgoing_weight == 0) {
        *reined = lane_saturate(*reined + sustained_s(job, interval_s, dt_s) / ((1 - peak_share) * interval_s));
    }
    float unmixed = (firing * firing) * (firing * firing);
    float weight = *reined * unmixed * (1 - lane_saturate(job->input->lock)); // The game's lock is for its own clip.
    float progress = (float)job->result->gun.since_shot_s / interval_s;
    float swell = lane_smoothstep(progress, 0, peak_share) - lane_smoothstep(progress, peak_share, 1);
    aim->lock_limit_deg = weight > least_weight ? most_recoil_deg / weight : 0;
    aim->lock_damping = weight * (1 - swell);
}
