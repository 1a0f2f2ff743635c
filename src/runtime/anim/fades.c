// Cross-fade weights.
#include "runtime/anim/fades.h"

#include <string.h>

/// What rounding leaves of a weight once the steps of a whole fade have been taken from it.
static const float spent_weight = 1e-6F;

void bore_fades_add(bore_states_state *state, int32_t weapon, bore_slot slot) {
    // A clip that is still waiting for a place has never shown, so it can simply be replaced.
    if (state->clip_count <= BORE_MAX_FADES) {
        state->clip_count++;
    }
    state->clips[state->clip_count - 1] =
        (bore_playback){.weapon = weapon, .slot = (int32_t)slot, .weight = state->clip_count == 1 ? 1.0F : 0.0F};
}

/// Takes up to `most` from a clip's weight, and drops the clip if that is all of it. Returns what it took.
static float drain(bore_states_state *state, int32_t index, float most) {
    bore_playback *clip = &state->clips[index];
    float weight = clip->weight;
    if (weight > most + spent_weight) {
        clip->weight -= most;
        return most;
    }
    state->clip_count--;
    memmove(clip, clip + 1, (size_t)(state->clip_count - index) * sizeof *clip);
    state->clips[state->clip_count] = (bore_playback){0};
    return weight;
}

/// Gives a clip all the weight that the others lack, so that rounding never builds up in the sum.
static void give_rest(bore_states_state *state, int32_t index) {
    float rest = 1;
    for (int32_t i = 0; i < state->clip_count; i++) {
        rest -= i == index ? 0 : state->clips[i].weight;
    }
    state->clips[index].weight = rest > 0 ? rest : 0;
}

/// Works towards a free place: the lightest clip drains into the newest other one that shows. Returns the gain left.
static float make_room(bore_states_state *state, float gain) {
    const int32_t last = BORE_MAX_FADES - 1;
    int32_t lightest = 0;
    for (int32_t i = 1; i <= last; i++) {
        lightest = state->clips[i].weight < state->clips[lightest].weight ? i : lightest;
    }
    if (state->clips[lightest].weight <= gain + spent_weight) {
        return gain - drain(state, lightest, gain);
    }
    drain(state, lightest, gain);
    give_rest(state, lightest == last ? last - 1 : last);
    return 0;
}

void bore_fades_shift(bore_states_state *state, float gain) {
    if (state->clip_count > BORE_MAX_FADES) {
        gain = make_room(state, gain);
    }
    if (state->clip_count > BORE_MAX_FADES) {
        return;
    }
    while (gain > 0 && state->clip_count > 1) {
        gain -= drain(state, 0, gain);
    }
    give_rest(state, state->clip_count - 1);
}
