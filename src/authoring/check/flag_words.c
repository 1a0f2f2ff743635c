// The words for each of the solver's flags.
#include "base/memory.h"
#include "boresight/check.h"

static const bore_flag_words all_words[] = {
    {BORE_AIM_ON_TARGET, "on_target", "the weapon was on target", NULL},
    {BORE_AIM_DRAWN_BACK, "drawn_back", "the weapon drew back from the target or a wall",
     "distance.gap_m and distance.wall_margin_m set the room that it leaves."},
    {BORE_AIM_REACH_SHIFTED, "reach_shifted", "the weapon shifted so that an arm could follow",
     "reach.ease_from sets how soon it does."},
    {BORE_AIM_PUSHED, "pushed", "the weapon moved to clear the body",
     "clearance.weight sets how much of the push it takes."},
    {BORE_AIM_LOCKED, "locked", "aim lock let the clip's own motion through", NULL},
    {BORE_AIM_IN_MOTION, "in_motion", "motion layers moved the weapon", NULL},
    {BORE_AIM_HAND_SLID, "hand_slid", "the support hand slid along the fore-end",
     "The grip's slide_m sets how far it may."},
    {BORE_AIM_STRAINED, "strained", "the pose was past a range of motion",
     "Turn the character by turn_deg, or widen ranges or hips.max_yaw_deg."},
    {BORE_AIM_BAD_INPUT, "bad_input", "the pose or target held numbers that can't be aimed with",
     "Check the clip's keys and the target's size."},
    {BORE_AIM_ANGLE_LIMITED, "angle_limited", "the target was farther round than the character may turn",
     "Raise tracking.max_yaw_deg or tracking.max_pitch_deg."},
    {BORE_AIM_RATE_LIMITED, "rate_limited", "the weapon was still turning toward the target",
     "Raise tracking.turn_rate_deg_per_s, or set it to 0 for no limit."},
    {BORE_AIM_TOO_CLOSE, "too_close", "the target was too close, so the weapon aimed past it",
     "Move the target away, or lower distance.floor_m or distance.gap_m."},
    {BORE_AIM_BLOCKED, "blocked", "a wall left no room, so the weapon turned away",
     "Lower distance.floor_m or distance.wall_margin_m."},
    {BORE_AIM_CLAMPED, "clamped", "the pivot's clamp stopped the turn",
     "Widen pivot.cone_deg, or pivot.min_deg and pivot.max_deg, or set pivot.clamp to none."},
    {BORE_AIM_SETTLING, "settling", "a spring was still catching up",
     "Lower the half_life_s of pivot, distance, sights or clearance; 0 is no lag."},
    {BORE_AIM_OUT_OF_REACH, "out_of_reach", "a hand couldn't stay on the weapon",
     "Keep reach.enabled on, raise body.spine_share, or set that arm's full_reach to stretch."},
    {BORE_AIM_UNEVEN_SCALE, "uneven_scale", "a joint scaled unevenly bent the aim",
     "No setting helps: apply the scale in the modelling tool and export again."},
    {BORE_AIM_PUSH_CAPPED, "push_capped", "the weapon couldn't move far enough to clear the body",
     "Raise clearance.max_push_m, shrink clearance.shapes, or move the target or wall away."},
    {BORE_AIM_OFF_SIGHTS, "off_sights", "the arms couldn't bring the sights to the eye's line",
     "Change sights.eye_relief_m, or set the arms' full_reach to stretch."},
};
_Static_assert(BORE_COUNT_OF(all_words) == BORE_AIM_FLAG_COUNT, "the header's count is out of date");

const bore_flag_words *bore_aim_flag_words(int32_t index) {
    return index >= 0 && index < BORE_AIM_FLAG_COUNT ? &all_words[index] : NULL;
}
