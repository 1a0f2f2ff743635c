// Hands: how one is built, where it goes on a gun, and how its fingers close.
#ifndef BORE_SETUP_HAND_H
#define BORE_SETUP_HAND_H

#include "math/rigid.h"
#include "setup/figure.h"

/// In model space, in the rest pose. An arm without a hand joint gets one at its tip, fixed to its last joint.
typedef struct bore_hand {
    int32_t joint; ///< The arm's last.
    bool is_right;
    vec3 wrist;
    vec3 fingerwards; ///< Unit, from the wrist to the knuckles.
    vec3 palm_facing; ///< Unit, out of the palm.
    vec3 palm;        ///< The middle of the palm's skin.
    float length;     ///< From the wrist to the fingertips.
} bore_hand;

typedef struct bore_hands {
    bore_hand main, support; ///< A one-armed figure's support hand has BORE_NO_JOINT.
} bore_hands;

/// Fails only for want of memory.
bool bore_measure_hand(const bore_survey *survey, const bore_figure *figure, const bore_limb *arm, bore_hand *hand,
                       bore_error *error);

/// Where a hand goes on `gun`, which is given in model space at its final size: the wrist's position, and the turn from
/// the rest pose. Where the grip allows a choice, the wrist is straightest for a forearm along the unit `forearm`.
rigid bore_hand_on_gun(const bore_hands *hands, bool support, const bore_gun_model *gun, vec3 forearm);

/// Closes the fingers of a hand that the survey's pose already has on `gun`, in `survey->pose` and `survey->posed`.
void bore_close_hand(bore_survey *survey, const bore_hands *hands, bool support, const bore_gun_model *gun);

#endif
