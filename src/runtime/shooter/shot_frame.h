// Keeps a result's shot on its zero point, when either end has moved.
#ifndef BORE_SHOOTER_SHOT_FRAME_H
#define BORE_SHOOTER_SHOT_FRAME_H

#include "boresight/aim.h"
#include "math/quat.h"

static inline void zero_shot_from(bore_aim_result *result, vec3 position) {
    bore_frame *shot = &result->shot;
    vec3 forward = vec3_normalize_or(vec3_sub(result->zero_point, position), shot->forward);
    *shot = (bore_frame){position, forward, quat_rotate(quat_between(shot->forward, forward), shot->up)};
}

#endif
