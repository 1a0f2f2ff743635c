// The visible kick: the angles from the aim to the view, which follow the spray through a spring.
#ifndef BORE_VIEW_KICK_H
#define BORE_VIEW_KICK_H

#include "boresight/camera.h"

static inline bool is_unturned(bore_angles turn) {
    return turn.yaw == 0 && turn.pitch == 0 && turn.roll == 0;
}

/// Moves the kick toward `weight` of the state's spray.
void bore_kick_advance(bore_camera_state *state, float weight, float half_life_s, double dt_s);

/// Takes out of the kick a rise that the look has gained, so that the view stays where it is.
void bore_kick_hand_over(bore_camera_state *state, float rise_deg);

#endif
