// The visible kick: the angles from the aim to the view, and to the gun's pose, which follow the spray through a
// spring.
#ifndef BORE_VIEW_KICK_H
#define BORE_VIEW_KICK_H

#include "boresight/camera.h"
#include "math/turns.h"

/// At zero, with no spray to follow.
static inline bool kicks_are_at_rest(const bore_camera_state *state) {
    return is_unturned(state->spray_deg) && is_unturned(state->kick.deg) && is_unturned(state->kick.deg_per_s) &&
           is_unturned(state->pose_kick.deg) && is_unturned(state->pose_kick.deg_per_s);
}

/// Moves the view's kick toward `weight` of the state's spray, and the pose's toward all of it.
void bore_kick_advance(bore_camera_state *state, float weight, float half_life_s, double dt_s);

/// Takes a fall off the state's spray, and off the kicks with it, so that the springs have nothing more to follow.
void bore_kick_carry(bore_camera_state *state, float weight, const bore_angles *fall_deg);

/// Takes out of the kicks a turn that the look has just gained, so that the view and the pose stay where they are.
void bore_kick_hand_over(bore_camera_state *state, bore_angles gained_deg);

#endif
