// Where leaning takes the eye.
#ifndef BORE_VIEW_LEAN_H
#define BORE_VIEW_LEAN_H

#include "boresight/camera.h"
#include "math/spring.h"

/// Past what the spring reaches.
#define FASTEST_LEAN_PER_S 100.0

/// The aim solver's spring is the same, so the body and the camera lean together.
static inline void follow_lean(bore_camera_state *state, float lean, double dt_s) {
    const float half_life_s = 0.08F, snap = 1e-4F;
    const double settled_s = 60; // Keeps a huge step within a float.
    spring_step step = spring_step_of(half_life_s, (float)(dt_s < settled_s ? dt_s : settled_s));
    spring next = spring_follow((spring){state->lean, state->lean_per_s}, state->has_run != 0, lane_clamp(lean, -1, 1),
                                step, snap);
    state->lean = lane_clamp(next.value, -1, 1);
    state->lean_per_s = next.velocity;
    state->has_run = 1;
}

/// Level, and to the right of the look. The eye swings about the waist, so it also drops: by a fifth of `lean_m` in
/// all.
static inline bore_offset lean_offset_m(const bore_camera_def *def, const bore_camera_state *state) {
    const float drop_share = 0.2F;
    float sideways_m = state->lean * def->lean_m;
    return (bore_offset){0, sideways_m, -drop_share * state->lean * sideways_m};
}

#endif
