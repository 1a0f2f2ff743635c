// Plays a proxy's animation states. A snapshot says when the source's last two states started, and the shots tell of
// any firing before those. The proxy's step is cut at each start, so that a cross-fade begins at the source's instant,
// whatever the two frame rates.
//
// A state that is learnt late takes its clip up where the source's is by then. Its fade still runs from nothing at the
// usual pace, since to catch that up would be a pop.
#include "runtime/net/playback.h"

#include "math/exp.h"
#include "runtime/anim/cue.h"
#include "runtime/gun/loadout.h"
#include "runtime/shooter/shooter.h"

/// The start of one of the source's states.
typedef struct entrance {
    int32_t weapon;
    bore_slot slot;
    double start_s;
    double clip_start_s; ///< A fire state starts with the source's frame, and its clip with the shot in that frame.
    double action_s;     ///< From the start to the end of the reload, round or cycle that its clip is fitted to.
} entrance;

/// One update, part of the way through.
typedef struct stage {
    const bore_proxy_job *job;
    double at_s;
} stage;

/// For a state that has come and gone, of which a snapshot says no more.
static double usual_action_s(const bore_proxy_job *job, const bore_moment *moment, bore_slot slot) {
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, (int32_t)moment->of[SNAP_WEAPON]);
    if (!weapon) {
        return 0;
    }
    bore_gun_action reload = slot == BORE_SLOT_RELOAD_EMPTY ? BORE_GUN_RELOADING_EMPTY : BORE_GUN_RELOADING;
    bool is_round = weapon->magazine.by_round.round_s > 0 && slot != BORE_SLOT_CYCLE;
    return bore_phase_length_s(weapon, (int32_t)moment->of[SNAP_FIRE_MODE],
                               slot == BORE_SLOT_CYCLE ? BORE_GUN_CYCLING : reload,
                               is_round ? BORE_PHASE_ROUND : BORE_PHASE_WHOLE);
}

static double action_time_s(const bore_proxy_job *job, const bore_moment *moment, const entrance *current) {
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, current->weapon);
    const double *of = moment->of;
    bore_gun_action action = (bore_gun_action)(int)of[SNAP_ACTION];
    bore_gun_phase phase = (bore_gun_phase)(int)of[SNAP_PHASE];
    if (!weapon || !(is_reloading(action) || action == BORE_GUN_CYCLING)) {
        return 0;
    }
    float stretch = lane_exp((float)of[SNAP_PHASE_STRETCH]);
    double phase_s = stretch * bore_phase_length_s(weapon, (int32_t)of[SNAP_FIRE_MODE], action, phase);
    if (is_reloading(action) && phase == BORE_PHASE_WHOLE) {
        return of[SNAP_RELOAD_SHARE] * phase_s;
    }
    double first_round_s = phase == BORE_PHASE_OPEN ? stretch * weapon->magazine.by_round.round_s : 0;
    return of[SNAP_STATE_AGE_S] + (1 - of[SNAP_PHASE_PROGRESS]) * phase_s + first_round_s;
}

static entrance current_of(const bore_proxy_job *job, const bore_moment *moment) {
    const double *of = moment->of;
    entrance current = {.weapon = (int32_t)of[SNAP_WEAPON], .slot = (bore_slot)(int)of[SNAP_SLOT]};
    current.start_s = of[SNAP_TIME_S] - of[SNAP_STATE_AGE_S];
    current.clip_start_s = current.slot == BORE_SLOT_FIRE ? of[SNAP_TIME_S] - of[SNAP_SINCE_SHOT_S] : current.start_s;
    current.action_s = action_time_s(job, moment, &current);
    return current;
}

static entrance previous_of(const bore_proxy_job *job, const bore_moment *moment, const entrance *current) {
    bore_slot slot = (bore_slot)((int)(moment->of[SNAP_SLOT] + moment->of[SNAP_PREVIOUS_SLOT]) % BORE_SLOT_COUNT);
    double start_s = current->start_s - moment->of[SNAP_PREVIOUS_S];
    return (entrance){current->weapon, slot, start_s, start_s, usual_action_s(job, moment, slot)};
}

static const bore_playback *newest(const bore_proxy_state *state) {
    return &state->body.animation.clips[state->body.animation.clip_count - 1];
}

static void follow(const stage *self, int32_t weapon, bore_slot slot, bool starts, double dt_s) {
    bore_proxy_state *state = self->job->state;
    const bore_proxy_input *input = self->job->input;
    bore_cue cue = {weapon,
                    slot,
                    starts,
                    self->at_s - state->clip_start_s,
                    (float)state->reload_s,
                    input->blend_in_s,
                    input->animation_speed};
    bore_states_result *shown = &self->job->result->shown.animation;
    bore_states_result now =
        bore_states_follow(animation_of(self->job->shooter, weapon), &state->body.animation, &cue, dt_s);
    now.started = now.started || shown->started;
    now.finished = now.finished || shown->finished;
    *shown = now;
}

static void play_until(stage *self, double time_s) {
    const bore_playback *clip = newest(self->job->state);
    double dt_s = time_s > self->at_s ? time_s - self->at_s : 0;
    follow(self, clip->weapon, (bore_slot)clip->slot, false, dt_s);
    self->at_s += dt_s;
}

static void enter(const stage *self, const entrance *next) {
    bore_proxy_state *state = self->job->state;
    state->state_start_s = next->start_s;
    state->clip_start_s = next->clip_start_s;
    state->reload_s = next->action_s;
    follow(self, next->weapon, next->slot, true, 0);
}

static bool is_showing(const bore_proxy_state *state, const entrance *next) {
    return newest(state)->weapon == next->weapon && newest(state)->slot == (int32_t)next->slot;
}

/// False for the state that is playing, and for any before it.
static bool is_news(const bore_proxy_state *state, const entrance *next) {
    return next->start_s > state->cued_until_s - SAME_TIME_S &&
           (!is_showing(state, next) || next->start_s > state->state_start_s + SAME_TIME_S);
}

/// Returns false where the clock has yet to reach it.
static bool enter_on_time(stage *self, const entrance *next) {
    bore_proxy_state *state = self->job->state;
    if (next->start_s >= state->time_s) {
        return false;
    }
    play_until(self, next->start_s);
    enter(self, next);
    state->cued_until_s = next->start_s > state->cued_until_s ? next->start_s : state->cued_until_s;
    return true;
}

/// Each shot restarts the fire state, so a quick gun can start more states between two snapshots than one tells of.
static void enter_shots_before(stage *self, double time_s) {
    const bore_proxy_job *job = self->job;
    const bore_gun_event *events = job->result->events;
    for (const bore_gun_event *event = events; event < events + job->result->event_count; event++) {
        entrance shot = {event->weapon, BORE_SLOT_FIRE, event->time_s, event->time_s, 0};
        bool shows = animation_of(job->shooter, shot.weapon)->slots[BORE_SLOT_FIRE].clip[0] != '\0';
        if (event->type == BORE_GUN_SHOT && shows && shot.start_s < time_s - SAME_TIME_S &&
            is_news(job->state, &shot)) {
            enter_on_time(self, &shot);
        }
    }
}

/// Returns whether the snapshot's own state is now the one that is playing.
static bool catch_up_with(stage *self, const bore_moment *moment) {
    bore_proxy_state *state = self->job->state;
    entrance current = current_of(self->job, moment);
    entrance previous = previous_of(self->job, moment, &current);
    enter_shots_before(self, previous.start_s);
    if (previous.start_s < current.start_s && is_news(state, &previous) && !enter_on_time(self, &previous)) {
        return false;
    }
    if ((is_news(state, &current) || !is_showing(state, &current)) && !enter_on_time(self, &current)) {
        return false;
    }
    if (moment->of[SNAP_PHASE] == BORE_PHASE_CLOSE) { // A press may have cut the round short.
        state->reload_s = current.action_s;
    }
    state->cued_until_s = moment->of[SNAP_TIME_S];
    return true;
}

void bore_proxy_play_states(const bore_proxy_job *job, const bore_span *span, double step_s, bool enters) {
    bore_proxy_state *state = job->state;
    stage self = {job, state->time_s - step_s};
    const bore_timeline *line = &state->timeline;
    if (enters) {
        entrance first = current_of(job, &span->before);
        bool carries_on = state->playing && is_showing(state, &first) && !is_news(state, &first);
        enter(&self, &first);
        job->result->shown.animation.started = !carries_on;
        state->cued_until_s = span->before.of[SNAP_TIME_S];
    }
    for (int32_t i = 0; i < line->count && line->times_s[i] <= span->after.of[SNAP_TIME_S]; i++) {
        if (line->times_s[i] > state->cued_until_s + SAME_TIME_S) {
            bore_moment moment = bore_timeline_moment(line, i);
            if (!catch_up_with(&self, &moment)) {
                break;
            }
        }
    }
    play_until(&self, state->time_s);
}
