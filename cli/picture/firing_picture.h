// The picture of `fire`.
#ifndef BORE_CLI_PICTURE_FIRING_PICTURE_H
#define BORE_CLI_PICTURE_FIRING_PICTURE_H

#include "cli/run/firing.h"

/// Where the pellets went, and the cone, reticle, angle of view and ammunition over time.
void draw_firing(buffer *svg, const firing *fired);

#endif
