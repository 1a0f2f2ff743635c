// The rig and mount that set-up makes for a person with a rifle.
#ifndef BENCH_WHOLE_BODY_H
#define BENCH_WHOLE_BODY_H

#include "humanoid.h"

#include <boresight/aim.h>

/// Turns on every stage of the body, and gives the mount a rifle's sights, grips and solids.
void whole_body_describe(const humanoid *body, bore_aim_def *def);

#endif
