// Each motion fades in from whatever was showing at the instant when it began. So any may cut any other short, nothing
// pops, and frame rates agree. Only a shot doesn't wait for a fade.
#include "runtime/shooter/made/player.h"

#include "math/lane.h"
#include "runtime/shooter/made/cue.h"

#include <math.h>

static bool loops(bore_made_motion motion) {
    return motion == MADE_ROUND || motion == MADE_SPRINT;
}

static void show(bore_made_state *made, const bore_kit *kit) {
    bore_made_pose wanted =
        bore_made_pose_at((bore_made_motion)made->motion, bore_made_layer_style(kit->made), made->progress);
    float arrived = made->age_s < made->fade_s ? lane_smoothstep(made->age_s, 0, made->fade_s) : 1;
    made->showing = false;
    for (int key = 0; key < KEY_POSE_COUNT; key++) {
        made->shown.weights[key] =
            lane_saturate(made->from.weights[key] * (1 - arrived) + wanted.weights[key] * arrived);
        made->showing |= made->shown.weights[key] > 0;
    }
}

/// Where the motion would be after that long, at its last pace.
static float progress_after(const bore_made_state *made, float dt_s) {
    const float most_laps = 1e6F;
    float progress = made->progress + (made->length_s > 0 ? lane_min(dt_s / made->length_s, most_laps) : 0);
    return loops(made->motion) ? fmodf(progress, 1) : lane_saturate(progress);
}

static void run_on(bore_made_state *made, const bore_kit *kit, float dt_s) {
    made->age_s = lane_min(made->age_s + dt_s, made->fade_s);
    made->progress = progress_after(made, dt_s);
    show(made, kit);
}

static void begin(bore_made_state *made, bore_made_motion motion, float fade_s) {
    made->from = made->shown;
    made->motion = (uint16_t)motion;
    made->fade_s = fade_s;
    made->age_s = made->progress = made->length_s = 0;
}

/// Begins a motion `since_s` before the end of the `*left_s` that remain of the update, and takes the rest off those.
static void cut_in(bore_made_state *made, const bore_kit *kit, const bore_made_cue *cue, float *left_s) {
    float since_s = lane_clamp(cue->since_s, 0, *left_s);
    run_on(made, kit, *left_s - since_s);
    begin(made, cue->motion, cue->fade_s);
    *left_s = since_s;
}

/// The same motion has started again, or a proxy has learnt that it is elsewhere in it.
static bool has_jumped(const bore_made_state *made, const bore_made_cue *cue, float dt_s) {
    const float noticed_s = 0.03F;
    float ahead = cue->progress - progress_after(made, dt_s);
    ahead -= loops(cue->motion) ? lane_round(ahead) : 0;
    return cue->motion != MADE_NONE && made->length_s > 0 && lane_abs(ahead) * cue->length_s > noticed_s;
}

/// A picture must not delay a shot, and a shot must leave along the barrel. So the gun is back on its aim at once,
/// where the kick hides the cut, and the support hand follows it.
static void cut_to_aim(bore_made_state *made) {
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        made->from.weights[key] = 0;
    }
}

/// The gun is up by when it can fire. Where the last one took `late_s` of that time to go down, it makes up what it
/// can.
static float raise_s(float equip_s, float late_s) {
    return equip_s > 0 ? lane_max(equip_s - late_s, lane_clamp(equip_s, HURRIED_FADE_S, USUAL_RAISE_S)) : USUAL_RAISE_S;
}

/// A weapon comes up from where the last went down, unless a clip brings it up.
static void take_up(const bore_shooter_job *job, const bore_kit *kit, float since_s) {
    bore_shooter_state *state = job->state;
    bool equips = job->result->animation.state == BORE_SLOT_EQUIP;
    if (equips ? is_made(kit, BORE_SLOT_EQUIP) : state->started) {
        const bore_gun_result *gun = &job->result->gun;
        float in_hand_s =
            gun->action == BORE_GUN_EQUIPPING ? gun->phase_progress * gun->phase_s : time_in_hand_s(state);
        float late_s = lane_max(in_hand_s - since_s, 0);
        float equip_s = bore_gun_weapon(job->shooter->gun, state->posed_clip.weapon)->equip_s;
        state->made.shown = bore_made_pose_at(MADE_HOLSTER, bore_made_layer_style(kit->made), 0);
        state->made.showing = true;
        begin(&state->made, MADE_NONE, raise_s(equip_s, late_s));
    }
}

void bore_leave_made_motion(const bore_shooter_job *job, float dt_s, float since_s) {
    bore_made_state *made = &job->state->made;
    const bore_kit *kit = kit_of(job->shooter, job->state->posed_clip.weapon);
    if (kit && kit->made && job->state->started) {
        bore_play_made_motion(job, false, dt_s - since_s);
    }
    *made = (bore_made_state){.outgoing = made->shown, .clips_share = made->clips_share};
}

void bore_play_made_motion(const bore_shooter_job *job, bool is_new, float dt_s) {
    bore_made_state *made = &job->state->made;
    const bore_kit *kit = kit_of(job->shooter, job->state->posed_clip.weapon);
    if (!kit || !kit->made) {
        made->showing = false; // The state may have come from another loadout.
        return;
    }
    if (is_new) {
        take_up(job, kit, dt_s);
    }
    bore_made_cue cue = bore_find_made_cue(job, kit);
    if (cue.carries_on) {
        run_on(made, kit, dt_s);
        return;
    }
    if (cue.motion == MADE_NONE && !made->showing) {
        made->motion = MADE_NONE;
        return;
    }
    if (cue.motion != made->motion || has_jumped(made, &cue, dt_s)) {
        // A character that is first seen part of the way through a motion has nothing to fade from.
        cue.fade_s = !job->state->started && job->state->animation.age_s > dt_s ? 0 : cue.fade_s;
        cut_in(made, kit, &cue, &dt_s);
    }
    float since_shot_s = (float)job->result->gun.since_shot_s;
    if (cue.motion == MADE_NONE && since_shot_s >= 0 && since_shot_s <= lane_max(dt_s, HURRIED_FADE_S) &&
        made->fade_s - made->age_s - lane_max(dt_s - since_shot_s, 0) > HURRIED_FADE_S) {
        cut_in(made, kit, &(bore_made_cue){.motion = MADE_NONE, .fade_s = HURRIED_FADE_S, .since_s = since_shot_s},
               &dt_s);
    }
    if (has_just_fired(&job->result->gun)) {
        cut_to_aim(made);
    }
    made->age_s = lane_min(made->age_s + dt_s, made->fade_s);
    made->progress = lane_saturate(cue.progress);
    made->length_s = cue.length_s;
    show(made, kit);
}

float bore_time_with_next_weapon_s(const bore_shooter_job *job, float dt_s) {
    const float rounding_s = 1e-5F;
    const bore_shooter_state *state = job->state;
    const bore_kit *kit = kit_of(job->shooter, state->posed_clip.weapon);
    float in_hand_s = lane_min(time_in_hand_s(state), dt_s);
    if (!kit || !kit->made || is_holstered_by_clip(state, kit)) {
        return in_hand_s;
    }
    const bore_made_state *made = &state->made;
    float down_s = made->motion == MADE_HOLSTER ? made->age_s + dt_s - made->fade_s : in_hand_s - SHORTEST_LOWERING_S;
    return lane_min(lane_max(down_s + rounding_s, (float)job->result->gun.since_shot_s), in_hand_s);
}

void bore_share_lowering(const bore_shooter_job *job, float dt_s) {
    bore_shooter_state *state = job->state;
    bore_slot slot = job->result->animation.state;
    if (bore_lowers_sights(slot)) {
        float step = state->sights_lowered > 0 && state->started ? dt_s / USUAL_FADE_S : 1;
        bool by_clip = !is_made(kit_of(job->shooter, job->result->gun.weapon), slot);
        state->made.clips_share = lane_saturate(state->made.clips_share + (by_clip ? step : -step));
    }
}
