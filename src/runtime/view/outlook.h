// A look as axes, so that an update takes each of its sines once.
#ifndef BORE_VIEW_OUTLOOK_H
#define BORE_VIEW_OUTLOOK_H

#include "boresight/camera.h"
#include "runtime/pose/basis.h"

typedef struct outlook {
    basis level; ///< With its yaw alone.
    sine_cosine pitch;
} outlook;

LANE_INLINE basis outlook_axes(const outlook *look) {
    return basis_pitched(look->level, look->pitch);
}

static inline bool is_tilted(const bore_camera_state *state) {
    return !are_zero(state->tilt.x, state->tilt.y, state->tilt.z) || state->tilt.w != 0;
}

/// The axes that the look's yaw and pitch count from: the space's, carried along to the state's up.
LANE_INLINE basis ground_of(const bore_camera_def *def, const bore_camera_state *state) {
    basis own = basis_of_space(&def->space);
    if (!is_tilted(state)) {
        return own;
    }
    return (basis){quat_rotate(state->tilt, own.forward), quat_rotate(state->tilt, own.right),
                   quat_rotate(state->tilt, own.up)};
}

/// Along a line, which is given in the ground's axes and has that length. Straight up or down, it has no yaw.
LANE_INLINE outlook outlook_along(basis ground, bore_offset line, float length) {
    float level_squared = line.forward * line.forward + line.right * line.right;
    float level = lane_sqrt(level_squared);
    sine_cosine yaw =
        level_squared > TINY_SQUARED ? (sine_cosine){line.right / level, line.forward / level} : (sine_cosine){0, 1};
    return (outlook){basis_yawed(ground, yaw), {line.up / length, level / length}};
}

#endif
