// Fades from one weapon to the next once the first is down, and shares the clips that are showing between the two.
#include "runtime/shooter/swap.h"

#include "math/vec3.h"
#include "runtime/shooter/made/cue.h"
#include "runtime/shooter/made/player.h"

/// Takes one weapon's clips from the first `count`, and returns their weight there. `kept` becomes the strongest, and
/// stands in for them once they have faded out.
static float take_clips(const bore_fade *fades, int32_t count, bore_fade *kept, bore_clip_set *own) {
    float share = 0, strongest = 0;
    own->count = 0;
    for (const bore_fade *fade = fades; fade < fades + count; fade++) {
        if (fade->weapon == kept->weapon && fade->weight > 0) {
            own->at[own->count++] = *fade;
            share += fade->weight;
            *kept = fade->weight > strongest ? *fade : *kept;
            strongest = lane_max(strongest, fade->weight);
        }
    }
    for (int32_t i = 0; i < own->count; i++) {
        own->at[i].weight /= share;
    }
    kept->weight = 1;
    if (own->count == 0) {
        own->at[own->count++] = *kept;
    }
    return share;
}

static void fade_out(const bore_shooter_job *job, double dt_s, bore_clip_set *clips) {
    bore_shooter_state *state = job->state;
    const bore_states_result *animation = &job->result->animation;
    bool is_back = job->result->gun.weapon == state->outgoing_clip.weapon;
    int32_t count = animation->fade_count;
    while (is_back && count > 0 && animation->fades[count - 1].weapon == state->outgoing_clip.weapon) {
        count--; // Those belong to the next swap.
    }
    float share = take_clips(animation->fades, count, &state->outgoing_clip, clips);
    double fade_s = job->shooter->swap_fade_s;
    float left = state->outgoing_weight * fade_s > dt_s ? (float)(state->outgoing_weight - dt_s / fade_s) : 0;
    state->outgoing_weight = lane_clamp(share, left, state->outgoing_weight);
}

/// Where motions are made, a shot shows the new gun on its aim at once, with nothing left of the last one's pose.
static bool shot_ends_fade(const bore_shooter_job *job) {
    const bore_kit *kit = kit_of(job->shooter, job->result->gun.weapon); // The hands may be empty since the shot.
    return kit && kit->made && has_just_fired(&job->result->gun);
}

void bore_follow_swap(const bore_shooter_job *job, double dt_s, bore_swap *swap) {
    bore_shooter_state *state = job->state;
    const bore_states_result *animation = &job->result->animation;
    int32_t in_hand = job->result->gun.weapon;
    float since_s = state->started ? -1 : (float)dt_s;
    // A second swap waits for the first one's fade, which it would cut short.
    if (state->started && in_hand != state->posed_clip.weapon && (state->outgoing_weight == 0 || shot_ends_fade(job))) {
        since_s = bore_time_with_next_weapon_s(job, (float)dt_s);
    }
    swap->is_new = since_s >= 0;
    if (swap->is_new) {
        bore_leave_made_motion(job, (float)dt_s, since_s);
        state->outgoing_clip = state->posed_clip;
        state->outgoing_weight = state->started ? 1 : 0;
        state->posed_clip = (bore_fade){in_hand, BORE_SLOT_IDLE, 0, 1};
        dt_s = since_s;
    }
    bore_play_made_motion(job, swap->is_new, (float)dt_s);
    swap->outgoing.count = 0;
    if (state->outgoing_weight > 0) {
        fade_out(job, dt_s, &swap->outgoing);
        state->outgoing_weight = shot_ends_fade(job) ? 0 : state->outgoing_weight;
    }
    take_clips(animation->fades, animation->fade_count, &state->posed_clip, &swap->posed);
}
