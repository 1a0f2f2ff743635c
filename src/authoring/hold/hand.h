// Hands: how one is built, where it goes on a gun, and how its fingers close.
#ifndef BORE_AUTHORING_HOLD_HAND_H
#define BORE_AUTHORING_HOLD_HAND_H

#include "authoring/figure/figure.h"
#include "math/rigid.h"

enum {
    BORE_MAX_FINGERS = 6,
    BORE_DIGIT_BONES = 3,
    BORE_PALM_ROWS = 6,
    BORE_PALM_COLUMNS = 7,
};

/// A capsule that fills one bone's skin. A bone often lies nearer to the back of its finger than to the pad.
typedef struct bore_flesh {
    vec3 start, end; ///< From the bone's joint.
    float radius;
} bore_flesh;

/// A finger from its knuckle, or a thumb from its root.
typedef struct bore_digit {
    int32_t bone_count; ///< 0 for one that the hand lacks.
    int32_t joints[BORE_DIGIT_BONES];
    vec3 points[BORE_DIGIT_BONES + 1]; ///< Where each bone starts, and then the tip.
    float radius;
    bore_flesh flesh[BORE_DIGIT_BONES];
} bore_digit;

/// In model space, in the rest pose. An arm without a hand joint gets one at its tip, fixed to its last joint.
typedef struct bore_hand {
    int32_t joint; ///< The arm's last.
    bool is_right;
    vec3 wrist;
    vec3 fingerwards; ///< Unit, from the wrist to the knuckles.
    vec3 palm_facing; ///< Unit, out of the palm.
    vec3 palm;        ///< The middle of the palm's skin.
    float length;     ///< From the wrist to the fingertips.
    float chirality;  ///< The thumb is on the side of fingerwards x palm_facing, times this: 1 or -1.
    float finger_radius;
    int32_t finger_count;
    bore_digit fingers[BORE_MAX_FINGERS]; ///< The index finger first.
    bore_digit thumb;
    int32_t pad_count;
    vec3 pads[BORE_PALM_ROWS * BORE_PALM_COLUMNS]; ///< Points over the palm's skin, where it has one.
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
