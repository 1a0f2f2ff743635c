// The weapon's state machine. It chooses a state at the start of an update, plays it, and reports at the end.
#include "runtime/anim/states_update.h"

#include "math/zeros.h"
#include "runtime/anim/cue.h"
#include "runtime/anim/fades.h"

#include <float.h>
#include <math.h>

_Static_assert(sizeof(bore_playback) == sizeof(double) + 6 * sizeof(int32_t), "The state must have no padding");
_Static_assert(sizeof(bore_states_state) ==
                   (BORE_MAX_FADES + 1) * sizeof(bore_playback) + 3 * sizeof(double) + 5 * sizeof(int32_t) + 4,
               "The state must have no padding");

/// The fire lock includes its last instant, give or take rounding, so that shots one lock apart leave no gap.
static const double lock_rounding_s = 1e-6;
/// A longer step counts as this one, about thirty years, so that no rate can make a time overflow.
static const double longest_step_s = 1e9;
/// An action that is already due is stretched over this long, which ends its clip at once.
static const double shortest_action_s = 1e-6;

enum {
    NO_SLOT = -1
};

/// What the rules look at.
typedef struct update {
    const bore_animation_def *def;
    const bore_states_input *input;
    bore_states_state *state;
    bool new_weapon;
    int32_t slot, unfinished_slot; ///< As the update began. A new weapon has neither.
} update;

bore_states_state bore_default_states_state(void) {
    return (bore_states_state){0};
}

bore_states_input bore_default_states_input(void) {
    return (bore_states_input){.blend_in_s = -1, .speed = -1};
}

/// Keeps a NaN in a definition that nobody checked out of the state.
static float usable(float value) {
    return value > 0 && value <= FLT_MAX ? value : 0;
}

static float overridden(float setting, float override) {
    return usable(override >= 0 ? override : setting);
}

static bool is_idle(bore_slot slot) {
    return slot == BORE_SLOT_IDLE || slot == BORE_SLOT_ADS_IDLE;
}

static bool is_reload(bore_slot slot) {
    return slot == BORE_SLOT_RELOAD || slot == BORE_SLOT_RELOAD_EMPTY;
}

static bool has_clip(const bore_animation_def *def, bore_slot slot) {
    return def->slots[slot].clip[0] != '\0';
}

static bool fire_is_locked(const bore_animation_def *def, const bore_states_state *state) {
    return state->since_shot_s <= usable(def->fire_lock_s) + lock_rounding_s;
}

static bore_playback *newest(bore_states_state *state) {
    return &state->clips[state->clip_count - 1];
}

static update update_of(const bore_animation_def *def, const bore_states_input *input, bore_states_state *state) {
    bool new_weapon = state->clip_count == 0 || newest(state)->weapon != input->weapon;
    int32_t slot = new_weapon ? NO_SLOT : newest(state)->slot;
    return (update){def, input, state, new_weapon, slot, state->ended ? NO_SLOT : slot};
}

static bool is_in(const update *now, bore_slot slot) {
    return now->slot == (int32_t)slot;
}

static bool is_part_way_through(const update *now, bore_slot slot) {
    return now->unfinished_slot == (int32_t)slot;
}

static bool equips(const update *now) {
    const bore_states_input *input = now->input;
    return (now->new_weapon || input->picked_up ? !input->skip_equip : is_part_way_through(now, BORE_SLOT_EQUIP)) &&
           !(input->equipped && (input->shots > 0 || input->cycling || input->reloading));
}

static bool fires(const update *now) {
    return now->input->shots > 0 || (is_in(now, BORE_SLOT_FIRE) && fire_is_locked(now->def, now->state));
}

/// The transition to the sights, or from them.
static bool changes_aim(const update *now, bool to_sights, bore_slot slot) {
    return now->input->ads == to_sights && ((now->state->aimed != 0) != to_sights || is_part_way_through(now, slot));
}

static bool inspects(const update *now) {
    bool goes_on = is_part_way_through(now, BORE_SLOT_INSPECT) && (now->state->aimed || !now->input->ads);
    return now->input->shots <= 0 && (now->input->inspect || goes_on);
}

static void consider(const update *now, bore_slot *best, bore_slot slot, bool applies) {
    if (applies && has_clip(now->def, slot)) {
        *best = slot;
    }
}

/// Each line outranks those above it. Idle is the last resort, even with no clip.
static bore_slot highest_that_applies(const update *now) {
    _Static_assert(BORE_SLOT_COUNT == 13, "Every slot has a rank");
    const bore_states_input *input = now->input;
    bore_slot best = BORE_SLOT_IDLE;
    consider(now, &best, BORE_SLOT_WALK, input->moving);
    consider(now, &best, BORE_SLOT_SPRINT, input->sprinting);
    consider(now, &best, BORE_SLOT_ADS_IDLE, input->ads);
    consider(now, &best, BORE_SLOT_INSPECT, inspects(now));
    consider(now, &best, BORE_SLOT_ADS_EXIT, changes_aim(now, false, BORE_SLOT_ADS_EXIT));
    consider(now, &best, BORE_SLOT_ADS_ENTER, changes_aim(now, true, BORE_SLOT_ADS_ENTER));
    consider(now, &best, BORE_SLOT_CYCLE, input->cycling);
    consider(now, &best, BORE_SLOT_FIRE, fires(now));
    consider(now, &best, BORE_SLOT_RELOAD, input->reloading);
    consider(now, &best, BORE_SLOT_RELOAD_EMPTY,
             input->reloading && now->state->began_empty && now->def->use_reload_empty);
    consider(now, &best, BORE_SLOT_EQUIP, equips(now));
    consider(now, &best, BORE_SLOT_HOLSTER, input->holstering);
    return best;
}

/// A new weapon starts at the hip, and a reload remembers how it began.
static void note_beginnings(const update *now) {
    bore_states_state *state = now->state;
    if (now->new_weapon) {
        state->aimed = false;
        state->reloading = false;
    }
    if (now->input->reloading && (!state->reloading || now->input->reload_started)) {
        state->began_empty = now->input->magazine_empty;
        state->reloaded_s = 0;
    }
    state->reloading = now->input->reloading;
}

static bore_slot choose(const update *now) {
    bore_slot slot = highest_that_applies(now);
    // A change of aim stays pending while a state that outranks its transition plays.
    if (slot >= BORE_SLOT_ADS_ENTER && slot != BORE_SLOT_CYCLE) {
        now->state->aimed = now->input->ads;
    }
    return is_idle(slot) && is_part_way_through(now, BORE_SLOT_FIRE) ? BORE_SLOT_FIRE : slot;
}

static bool starts(const update *now, bore_slot slot) {
    return !is_in(now, slot) || ((slot == BORE_SLOT_FIRE || slot == BORE_SLOT_CYCLE) && now->input->shots > 0) ||
           (is_reload(slot) && now->input->reload_started) || (slot == BORE_SLOT_EQUIP && now->input->picked_up) ||
           (slot == BORE_SLOT_INSPECT && now->state->ended);
}

/// A gun drops its flag, or starts again, in the very update that completes a reload or a cycle. That is no
/// interruption.
static bool completes_action(const update *now, double dt_s) {
    const bore_states_input *input = now->input;
    bool under_way = is_part_way_through(now, BORE_SLOT_RELOAD) || is_part_way_through(now, BORE_SLOT_RELOAD_EMPTY);
    bool stops = under_way ? !input->reloading || input->reload_started
                           : is_part_way_through(now, BORE_SLOT_CYCLE) && (!input->cycling || input->shots > 0);
    return stops && playback_ends_within(newest(now->state), dt_s);
}

static inline void start(const update *now, bore_slot slot) {
    bore_states_state *state = now->state;
    state->previous_slot = now->new_weapon ? 0 : newest(state)->slot;
    state->previous_s = now->new_weapon ? 0 : (float)state->age_s;
    state->age_s = 0;
    bore_fades_add(state, now->input->weapon, slot);
}

/// What is left of the clip over what is left of the action, since a higher state may have delayed the clip.
static void stretch(bore_playback *clip, double left_s) {
    double rate = (clip->length_s - clip->time_s) / (left_s > shortest_action_s ? left_s : shortest_action_s);
    clip->rate = usable((float)(rate < FLT_MAX ? rate : FLT_MAX));
}

/// Only the newest clip follows the definition and the input. The others keep what they last had.
static inline void tune(const update *now, bore_slot slot) {
    const bore_animation_def *def = now->def;
    bore_playback *clip = newest(now->state);
    clip->length_s = has_clip(def, slot) ? usable(def->slots[slot].duration_s) : 0;
    clip->loops = slot == BORE_SLOT_SPRINT || slot == BORE_SLOT_WALK || (is_idle(slot) && def->loop_idle);
    clip->rate = overridden(def->speed, now->input->speed);
    if (is_reload(slot) && def->stretch_reload && now->input->reload_s > 0) {
        stretch(clip, now->input->reload_s - now->state->reloaded_s);
    } else if (slot == BORE_SLOT_CYCLE && now->input->cycle_left_s > 0) {
        stretch(clip, now->input->cycle_left_s);
    }
}

/// The newest clip may have begun within the step, and then plays for less of it.
static inline void play(const update *now, double dt_s, double newest_dt_s) {
    bore_states_state *state = now->state;
    state->age_s += dt_s;
    state->reloaded_s += dt_s;
    for (int32_t i = 0; i < state->clip_count - 1; i++) {
        playback_advance(&state->clips[i], dt_s);
    }
    playback_advance(newest(state), newest_dt_s);
    state->ended = playback_ends_within(newest(state), 0);

    if (state->clip_count == 1) {
        newest(state)->weight = 1;
        return;
    }
    float blend_in_s = overridden(now->def->blend_in_s, now->input->blend_in_s);
    bore_fades_shift(state, dt_s < blend_in_s ? (float)(dt_s / blend_in_s) : 1);
}

/// Everything but the events. Before its first update, a weapon shows the start of idle.
static inline void report(const bore_animation_def *def, bore_states_state *state, int32_t weapon,
                          bore_states_result *result) {
    result->layer = def->layer;
    if (state->clip_count == 0) {
        result->state = BORE_SLOT_IDLE;
        result->fade_count = 1;
        result->fades[0] = (bore_fade){.weapon = weapon, .slot = BORE_SLOT_IDLE, .weight = 1};
        return;
    }
    const bore_playback *current = newest(state);
    bore_slot slot = (bore_slot)current->slot;
    result->state = slot;
    result->playing = !state->ended && current->rate > 0 && current->length_s > 0;
    result->busy = slot == BORE_SLOT_HOLSTER || slot == BORE_SLOT_EQUIP || is_reload(slot) || slot == BORE_SLOT_CYCLE ||
                   (slot == BORE_SLOT_FIRE && fire_is_locked(def, state));
    result->fade_count = state->clip_count < BORE_MAX_FADES ? state->clip_count : BORE_MAX_FADES;
    for (int32_t i = 0; i < result->fade_count; i++) {
        const bore_playback *clip = &state->clips[i];
        result->fades[i] = (bore_fade){clip->weapon, (bore_slot)clip->slot, (float)clip->time_s, clip->weight};
    }
}

static inline void report_events(const update *now, bool started, bool had_ended, bore_states_result *result) {
    report(now->def, now->state, now->input->weapon, result);
    result->started = started;
    result->finished = now->state->ended && !had_ended && !is_idle(result->state);
}

static bool is_valid(const bore_states_input *input, double dt_s) {
    return dt_s >= 0 && dt_s <= DBL_MAX &&
           ARE_FINITE(input->reload_s, input->since_shot_s, input->blend_in_s, input->speed, input->cycle_left_s);
}

/// Adds what happened in the steps of 0 before it. Such a shot came at the start of this step.
static void take_waiting_events(bore_states_state *state, bore_states_input *input, double dt_s) {
    if (state->shot_waiting && input->shots <= 0) {
        input->shots = 1;
        input->since_shot_s = (float)dt_s;
    }
    input->inspect = input->inspect || state->inspect_waiting;
    state->shot_waiting = state->inspect_waiting = 0;
}

void bore_advance_states(const bore_animation_def *def, bore_states_state *state, bore_states_input *input, double dt_s,
                         bore_states_result *result) {
    bool valid = is_valid(input, dt_s);
    if (!valid || dt_s == 0) {
        state->shot_waiting |= valid && input->shots > 0;
        state->inspect_waiting |= valid && input->inspect;
        report(def, state, input->weapon, result);
        result->bad_input = !valid;
        return;
    }
    dt_s = dt_s < longest_step_s ? dt_s : longest_step_s;
    take_waiting_events(state, input, dt_s);
    const update now = update_of(def, input, state);

    note_beginnings(&now);
    bool completed = completes_action(&now, dt_s);
    bore_slot slot = choose(&now);
    bool started = starts(&now, slot);
    bool had_ended = state->ended && !started;
    if (started) {
        start(&now, slot);
    }
    tune(&now, slot);
    bool shot = slot == BORE_SLOT_FIRE && input->shots > 0;
    state->since_shot_s = shot ? usable(input->since_shot_s) : state->since_shot_s + dt_s;
    play(&now, dt_s, shot ? state->since_shot_s : dt_s);

    report_events(&now, started, had_ended, result);
    result->finished = result->finished || completed;
}

bore_states_result bore_states_update(const bore_animation_def *def, bore_states_state *state,
                                      const bore_states_input *input, double dt_s) {
    bore_states_input asked = *input;
    bore_states_result result = {0};
    bore_advance_states(def, state, &asked, dt_s, &result);
    return result;
}

/// A cue's time is rounded, so it can come just before the end of the clip that it follows. After a reload or a cycle
/// it can come a whole frame before, as in completes_action.
static bool is_all_but_over(bore_states_state *state) {
    const double rounding_s = 0.002;
    const double longest_frame_s = 0.05;
    bore_slot slot = (bore_slot)newest(state)->slot;
    return !state->ended && !is_idle(slot) &&
           playback_ends_within(newest(state),
                                is_reload(slot) || slot == BORE_SLOT_CYCLE ? longest_frame_s : rounding_s);
}

bore_states_result bore_states_follow(const bore_animation_def *def, bore_states_state *state, const bore_cue *cue,
                                      double dt_s) {
    bore_states_input input = {.weapon = cue->weapon,
                               .reload_s = cue->action_s,
                               .cycle_left_s = cue->action_s,
                               .blend_in_s = cue->blend_in_s,
                               .speed = cue->speed};
    const update now = update_of(def, &input, state);
    double played_s = cue->played_s > 0 ? cue->played_s : 0;
    bool had_ended = state->ended && !cue->starts;
    bool completed = cue->starts && state->clip_count > 0 && is_all_but_over(state);
    if (cue->starts) {
        start(&now, cue->slot);
        state->reloaded_s = 0;
        tune(&now, cue->slot);
        playback_advance(newest(state), played_s);
    }
    state->reloaded_s = played_s;
    input.cycle_left_s = cue->action_s > 0 ? (float)fmax(cue->action_s - played_s, shortest_action_s) : 0;
    tune(&now, cue->slot);
    state->since_shot_s = cue->played_s + dt_s;
    play(&now, dt_s, state->since_shot_s > played_s ? state->since_shot_s - played_s : 0);

    bore_states_result result = {0};
    report_events(&now, cue->starts, had_ended, &result);
    result.finished = result.finished || completed;
    return result;
}
