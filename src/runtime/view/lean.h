// Where leaning takes the eye.
#ifndef BORE_VIEW_LEAN_H
#define BORE_VIEW_LEAN_H

#include "runtime/view/eased.h"
#include "runtime/view/outlook.h"

/// The aim solver's spring is the same, so the body and the camera lean together.
static inline void follow_lean(bore_camera_state *state, float lean, double dt_s) {
    const float half_life_s = 0.08F, snap = 1e-4F;
    float goal = lane_clamp(lean, -1, 1);
    if (!is_at_rest(state->lean, goal)) {
        state->lean = eased_toward(state->lean, goal, state->has_run ? half_life_s : 0, dt_s, snap);
        state->lean.value = lane_clamp(state->lean.value, -1, 1);
    }
}

/// Level, and to the right of the look. The eye swings about the waist, so it also drops: by a fifth of `lean_m` in
/// all.
static inline bore_offset lean_offset_m(const bore_camera_def *def, const bore_camera_state *state) {
    const float drop_share = 0.2F;
    float sideways_m = state->lean.value * def->lean_m;
    return (bore_offset){0, sideways_m, -drop_share * state->lean.value * sideways_m};
}

/// From the upright eye to the leaning one, in the camera's space.
LANE_INLINE vec3 leaning_eye(const bore_camera_def *def, const bore_camera_state *state, const outlook *look) {
    if (state->lean.value == 0) {
        return vec3_zero();
    }
    return vec3_scale(basis_vector(look->level, lean_offset_m(def, state)), def->space.units_per_metre);
}

#endif
