// A reload and a cycle keep step with the gun's phase, and the rest with their animation state.
#include "runtime/shooter/made/cue.h"

#include "math/lane.h"
#include "runtime/gun/loadout.h"

#include <math.h>

static bore_made_cue phase_cue(bore_made_motion motion, float fade_s, const bore_gun_result *gun) {
    return (bore_made_cue){motion,       fade_s, gun->phase_progress * gun->phase_s, gun->phase_progress,
                           gun->phase_s, false};
}

static bore_made_cue reload_cue(const bore_gun_result *gun) {
    switch (gun->phase) {
    case BORE_PHASE_OPEN:
        return phase_cue(MADE_OPEN, lane_max(gun->phase_s, USUAL_FADE_S), gun);
    case BORE_PHASE_ROUND:
        return phase_cue(MADE_ROUND, HURRIED_FADE_S, gun);
    case BORE_PHASE_CLOSE:
        return phase_cue(MADE_NONE, lane_max(gun->phase_s, HURRIED_FADE_S), gun);
    default:
        return phase_cue(gun->action == BORE_GUN_RELOADING_EMPTY ? MADE_RELOAD_EMPTY : MADE_RELOAD, USUAL_FADE_S, gun);
    }
}

static bore_made_cue cycle_cue(const bore_weapon_def *weapon, const bore_gun_result *gun) {
    const float fade_s = 0.18F; // Over by when the hand starts to pull.
    bore_cycle_motion kind = weapon->animation.cycle_motion;
    bool pumps = kind == BORE_CYCLE_AUTO ? weapon->fire_modes[gun->fire_mode].pellets > 1 : kind == BORE_CYCLE_PUMP;
    return phase_cue(pumps ? MADE_PUMP : MADE_BOLT, fade_s, gun);
}

static bore_made_cue inspect_cue(const bore_states_state *animation) {
    const bore_playback *clip = &animation->clips[animation->clip_count - 1];
    bore_made_cue cue = {.motion = MADE_INSPECT, .fade_s = USUAL_FADE_S, .since_s = (float)animation->age_s};
    cue.progress = clip->length_s > 0 ? (float)clip->time_s / clip->length_s : 0;
    cue.length_s = clip->rate > 0 ? lane_min(clip->length_s / clip->rate, FLT_MAX) : 0;
    return cue;
}

static bore_made_cue sprint_cue(double age_s) {
    const double two_strides_s = 0.7;
    return (bore_made_cue){MADE_SPRINT,          USUAL_FADE_S,
                           (float)age_s,         (float)(fmod(age_s, two_strides_s) / two_strides_s),
                           (float)two_strides_s, false};
}

static bore_made_cue held_cue(bore_made_motion motion, float fade_s, double since_s) {
    return (bore_made_cue){.motion = motion, .fade_s = fade_s, .since_s = (float)since_s};
}

/// A shot waits `sprint_to_fire_s` for the gun to come up.
static float return_s(bore_made_motion from, const bore_weapon_def *weapon) {
    if (from == MADE_SPRINT) {
        return lane_clamp(weapon->sprint_to_fire_s, HURRIED_FADE_S, USUAL_FADE_S);
    }
    return from == MADE_HOLSTER ? USUAL_RAISE_S : USUAL_FADE_S;
}

/// An equip after another state of the same weapon. The hand goes down for it, and is back by when the gun can fire.
static bore_made_cue pick_up_cue(const bore_weapon_def *weapon, double age_s) {
    const float down_share = 0.45F;
    float whole_s = weapon->equip_s > 0 ? lane_max(weapon->equip_s, USUAL_FADE_S) : USUAL_RAISE_S;
    float fade_s = whole_s * down_share;
    return age_s < fade_s ? held_cue(MADE_HOLSTER, fade_s, age_s)
                          : held_cue(MADE_NONE, whole_s - fade_s, age_s - fade_s);
}

bore_made_cue bore_find_made_cue(const bore_shooter_job *job, const bore_kit *kit) {
    const bore_shooter_state *state = job->state;
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = bore_gun_weapon(job->shooter->gun, state->posed_clip.weapon);
    bore_slot slot = job->result->animation.state;
    double age_s = state->animation.age_s;
    if (state->posed_clip.weapon != gun->weapon) {
        return held_cue(is_holstered_by_clip(state, kit) ? MADE_NONE : MADE_HOLSTER, SHORTEST_LOWERING_S,
                        time_in_hand_s(state));
    }
    if (gun->action == BORE_GUN_CYCLING && is_made(kit, BORE_SLOT_CYCLE) && slot != BORE_SLOT_HOLSTER) {
        return cycle_cue(weapon, gun);
    }
    switch (is_made(kit, slot) ? slot : BORE_SLOT_IDLE) {
    case BORE_SLOT_HOLSTER:
        return held_cue(MADE_HOLSTER, lane_max(weapon->holster_s, SHORTEST_LOWERING_S), age_s);
    case BORE_SLOT_EQUIP:
        if (state->animation.previous_s > 0) {
            return pick_up_cue(weapon, age_s);
        }
        break;
    case BORE_SLOT_RELOAD:
    case BORE_SLOT_RELOAD_EMPTY:
        // A proxy may have its gun stop reloading a little before its state does.
        return is_reloading(gun->action) ? reload_cue(gun) : (bore_made_cue){.carries_on = true};
    case BORE_SLOT_INSPECT:
        return inspect_cue(&state->animation);
    case BORE_SLOT_SPRINT:
        return sprint_cue(age_s);
    default:
        break;
    }
    return held_cue(MADE_NONE, return_s((bore_made_motion)state->made.motion, weapon), age_s);
}
