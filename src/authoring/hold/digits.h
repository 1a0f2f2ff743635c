// Finds the fingers and thumb among the joints under a hand, and how thick they are.
#ifndef BORE_AUTHORING_HOLD_DIGITS_H
#define BORE_AUTHORING_HOLD_DIGITS_H

#include "authoring/hold/hand.h"

/// Sets the survey's marks: 1 for `hand` and the joints under it that are part of it, 0 for what it holds and all else.
void bore_mark_hand(const bore_survey *survey, int32_t hand);

/// Fills in the thumb and the fingers, in no order, of a hand whose joint and wrist are known. Leaves it marked.
void bore_find_digits(const bore_survey *survey, bore_hand *hand);

/// Fits a capsule to each bone of a hand whose digits, their radii and its palm's direction are known.
void bore_fit_flesh(const bore_survey *survey, bore_hand *hand);

LANE_INLINE vec3 digit_tip(const bore_digit *digit) {
    return digit->points[digit->bone_count];
}

LANE_INLINE vec3 digit_bone(const bore_digit *digit, int32_t bone) {
    return vec3_sub(digit->points[bone + 1], digit->points[bone]);
}

#endif
