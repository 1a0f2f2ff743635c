// Each motion fades in from whatever was showing when it began. So any may cut any other short, and nothing pops.
#include "runtime/shooter/made/player.h"

#include "math/lane.h"
#include "runtime/gun/loadout.h"
#include "runtime/shooter/made/scripts.h"

#include <math.h>

/// Long enough for a hand to come back from the belt.
static const float USUAL_FADE_S = 0.25F;
/// A gun that is fired is wanted on its aim now.
static const float HURRIED_FADE_S = 0.1F;
/// The least for a gun to go down, however quick its holster.
static const float SHORTEST_LOWERING_S = 0.18F;
static const float TWO_STRIDES_S = 0.7F;

/// What the gun and the states ask for.
typedef struct cue {
    bore_made_motion motion;
    float fade_s;
    float progress, length_s; ///< A length of 0 is for one that keeps its own time.
} cue;

static bool has_just_fired(const bore_shooter_job *job) {
    double since_shot_s = job->result->gun.since_shot_s;
    return since_shot_s >= 0 && since_shot_s < HURRIED_FADE_S;
}

static cue reload_cue(const bore_gun_result *gun) {
    cue asked = {MADE_NONE, lane_max(gun->phase_s, HURRIED_FADE_S), gun->phase_progress, gun->phase_s};
    switch (gun->phase) {
    case BORE_PHASE_OPEN:
        asked.motion = MADE_OPEN;
        asked.fade_s = lane_max(gun->phase_s, USUAL_FADE_S);
        return asked;
    case BORE_PHASE_CLOSE:
        return asked;
    case BORE_PHASE_ROUND:
        asked.motion = MADE_ROUND;
        break;
    default:
        asked.motion = gun->action == BORE_GUN_RELOADING_EMPTY ? MADE_RELOAD_EMPTY : MADE_RELOAD;
    }
    asked.fade_s = USUAL_FADE_S;
    return asked;
}

static cue cycle_cue(const bore_weapon_def *weapon, const bore_gun_result *gun) {
    bore_cycle_motion kind = weapon->animation.cycle_motion;
    bool pumps = kind == BORE_CYCLE_AUTO ? weapon->fire_modes[gun->fire_mode].pellets > 1 : kind == BORE_CYCLE_PUMP;
    return (cue){pumps ? MADE_PUMP : MADE_BOLT, HURRIED_FADE_S, gun->phase_progress, gun->phase_s};
}

static cue inspect_cue(const bore_states_state *animation) {
    const bore_playback *clip = &animation->clips[animation->clip_count - 1];
    bool plays = clip->length_s > 0 && clip->rate > 0;
    return (cue){MADE_INSPECT, USUAL_FADE_S, plays ? (float)clip->time_s / clip->length_s : 0, plays ? clip->length_s / clip->rate : USUAL_FADE_S};
}

/// A shot waits `sprint_to_fire_s` for the gun to come up.
static float rest_fade_s(const bore_made_state *made, const bore_weapon_def *weapon) {
    return made->motion == MADE_SPRINT ? lane_clamp(weapon->sprint_to_fire_s, HURRIED_FADE_S, USUAL_FADE_S) : made->motion == MADE_HOLSTER ? SHORTEST_RAISE_S : USUAL_FADE_S;
}

static cue find_cue(const bore_shooter_job *job, const bore_kit *kit) {
    const bore_gun_result *gun = &job->result->gun;
    int32_t posed = job->state->posed_clip.weapon;
    const bore_weapon_def *weapon = bore_gun_weapon(job->shooter->gun, posed);
    bore_slot slot = job->result->animation.state;
    if (posed != gun->weapon) {
        bool clip_lowered_it = job->state->posed_clip.slot == BORE_SLOT_HOLSTER && !is_made(kit, BORE_SLOT_HOLSTER);
        return (cue){clip_lowered_it ? MADE_NONE : MADE_HOLSTER, SHORTEST_LOWERING_S, 0, 0};
    }
    if (gun->action == BORE_GUN_CYCLING && is_made(kit, BORE_SLOT_CYCLE) && slot != BORE_SLOT_HOLSTER) {
        return cycle_cue(weapon, gun);
    }
    switch (is_made(kit, slot) ? slot : BORE_SLOT_IDLE) {
    case BORE_SLOT_HOLSTER:
        return (cue){MADE_HOLSTER, lane_max(weapon->holster_s, SHORTEST_LOWERING_S), 0, 0};
    case BORE_SLOT_EQUIP: // After another state of the same weapon, this is a pick-up, and the old gun must go down first.
        if (job->state->animation.previous_s > 0 && job->state->animation.age_s < SHORTEST_LOWERING_S && gun->since_shot_s < 0) {
            return (cue){MADE_HOLSTER, SHORTEST_LOWERING_S, 0, 0};
        }
        break;
    case BORE_SLOT_RELOAD:
    case BORE_SLOT_RELOAD_EMPTY:
        if (is_reloading(gun->action)) {
            return reload_cue(gun);
        }
        break;
    case BORE_SLOT_INSPECT:
        return inspect_cue(&job->state->animation);
    case BORE_SLOT_SPRINT:
        return (cue){MADE_SPRINT, USUAL_FADE_S, 0, 0};
    default:
        break;
    }
    return (cue){MADE_NONE, rest_fade_s(&job->state->made, weapon), 0, 0};
}

static void begin(bore_made_state *made, bore_made_motion motion, float fade_s) {
    made->from = made->shown;
    made->motion = (int32_t)motion;
    made->fade_s = fade_s;
    made->age_s = made->progress = 0;
}

/// The same motion has started again, or a proxy has learnt that it is elsewhere in it.
static bool has_jumped(const bore_made_state *made, const cue *asked, float dt_s) {
    const float noticed_s = 0.05F;
    if (asked->motion == MADE_NONE || asked->length_s == 0) {
        return false;
    }
    float ahead = asked->progress - made->progress - dt_s / asked->length_s;
    ahead -= asked->motion == MADE_ROUND ? lane_round(lane_clamp(ahead, -2, 2)) : 0;
    return lane_abs(ahead) * asked->length_s > noticed_s;
}

/// A weapon comes up from where the last went down, unless a clip brings it up.
static void take_up(const bore_shooter_job *job, const bore_kit *kit) {
    bore_made_state *made = &job->state->made;
    bore_made_pose outgoing = made->shown;
    *made = (bore_made_state){.outgoing = outgoing, .clips_share = made->clips_share};
    bool equips = job->result->animation.state == BORE_SLOT_EQUIP;
    if (kit && kit->made && (equips ? is_made(kit, BORE_SLOT_EQUIP) : job->state->started)) {
        float gone_s = equips ? (float)job->state->animation.age_s : 0;
        made->shown = bore_made_pose_at(MADE_HOLSTER, bore_made_layer_style(kit->made), 0);
        made->showing = true;
        begin(made, MADE_NONE, lane_max(bore_gun_weapon(job->shooter->gun, job->result->gun.weapon)->equip_s - gone_s, SHORTEST_RAISE_S));
    }
}

static void show(bore_made_state *made, bore_gun_style style) {
    bore_made_pose wanted = bore_made_pose_at((bore_made_motion)made->motion, style, made->progress);
    float arrived = made->age_s < made->fade_s ? lane_smoothstep(made->age_s, 0, made->fade_s) : 1;
    made->showing = false;
    for (int key = 0; key < KEY_POSE_COUNT; key++) {
        made->shown.weights[key] = lane_saturate(made->from.weights[key] * (1 - arrived) + wanted.weights[key] * arrived);
        made->showing |= made->shown.weights[key] > 0;
    }
}

void bore_play_made_motion(const bore_shooter_job *job, bool is_new, float dt_s) {
    bore_made_state *made = &job->state->made;
    const bore_kit *kit = kit_of(job->shooter, job->state->posed_clip.weapon);
    if (is_new) {
        take_up(job, kit);
    }
    if (!kit || !kit->made) {
        made->shown = (bore_made_pose){0}; // The state may have come from another loadout.
        made->showing = false;
        return;
    }
    cue asked = find_cue(job, kit);
    if (asked.motion == MADE_NONE && !made->showing) {
        made->motion = MADE_NONE;
        return;
    }
    if ((int32_t)asked.motion != made->motion || has_jumped(made, &asked, dt_s)) {
        // A character that is first seen part of the way through a motion has nothing to fade from.
        bool joins = !job->state->started && job->state->animation.age_s > dt_s;
        begin(made, asked.motion, joins ? 0 : asked.fade_s);
    }
    if (asked.motion == MADE_NONE && has_just_fired(job) && made->fade_s - made->age_s > HURRIED_FADE_S) {
        begin(made, MADE_NONE, HURRIED_FADE_S);
    }
    made->age_s = lane_min(made->age_s + dt_s, made->fade_s);
    made->progress = asked.motion == MADE_SPRINT ? fmodf(made->progress + dt_s / TWO_STRIDES_S, 1) : lane_saturate(asked.progress);
    show(made, bore_made_layer_style(kit->made));
}

bool bore_may_change_weapon(const bore_shooter_job *job) {
    const float as_good_as_down = 0.95F; // A holster's last frame may come after the gun's swap.
    const bore_shooter_state *state = job->state;
    const bore_gun_result *gun = &job->result->gun;
    const bore_kit *kit = kit_of(job->shooter, state->posed_clip.weapon);
    return !kit || !kit->made || state->made.shown.weights[GUN_LOWERED] >= as_good_as_down ||
           (state->posed_clip.slot == BORE_SLOT_HOLSTER && !is_made(kit, BORE_SLOT_HOLSTER)) || gun->since_shot_s >= 0;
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
