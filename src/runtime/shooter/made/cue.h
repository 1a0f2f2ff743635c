// Which made motion the gun and the animation states ask for.
#ifndef BORE_SHOOTER_MADE_CUE_H
#define BORE_SHOOTER_MADE_CUE_H

#include "runtime/shooter/made/scripts.h"
#include "runtime/shooter/shooter.h"

/// Long enough for a hand to come back from the belt.
#define USUAL_FADE_S 0.25F

/// The quickest that a hand or a gun comes back without seeming to jump.
#define HURRIED_FADE_S 0.12F

/// The least for a gun to go down, however quick its holster.
#define SHORTEST_LOWERING_S 0.18F

/// At the end of an update.
typedef struct bore_made_cue {
    bore_made_motion motion;
    float fade_s;
    float since_s;            ///< From when it was first asked for.
    float progress, length_s; ///< A length of 0 is for a pose that is held.
    bool carries_on;          ///< Whatever is playing goes on, and the rest means nothing.
} bore_made_cue;

/// `kit` is the posed weapon's.
bore_made_cue bore_find_made_cue(const bore_shooter_job *job, const bore_kit *kit);

/// Whether the weapon in hand was fired in this update.
static inline bool has_just_fired(const bore_gun_result *gun) {
    return gun->shot_count > 0 && gun->since_shot_s >= 0;
}

/// Whether the posed weapon's own clip has been putting it away.
static inline bool is_holstered_by_clip(const bore_shooter_state *state, const bore_kit *kit) {
    return state->posed_clip.slot == BORE_SLOT_HOLSTER && !is_made(kit, BORE_SLOT_HOLSTER);
}

/// A proxy's weapon comes to hand part of the way through an update. This is right until its third state starts.
static inline float time_in_hand_s(const bore_shooter_state *state) {
    return (float)(state->animation.age_s + state->animation.previous_s);
}

#endif
