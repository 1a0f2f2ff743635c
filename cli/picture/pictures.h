// What --picture draws for each command.
#ifndef BORE_CLI_PICTURE_PICTURES_H
#define BORE_CLI_PICTURE_PICTURES_H

#include "cli/buffer.h"
#include "cli/firing.h"
#include "cli/playback.h"

/// The chosen preset in its preview pose, with arms, spine, eye, muzzle and sights marked.
bool draw_setup(buffer *svg, const character *actor, bore_error *error);

/// One aimed frame over the pose that it started from, and the figures of the whole run.
bool draw_playback(buffer *svg, const character *actor, const playback *played, bore_error *error);

/// Where the pellets went, and the cone, reticle, angle of view and ammunition over time.
void draw_firing(buffer *svg, const firing *fired);

/// The spray with its cones, and each fire mode's cone against speed.
void draw_weapon(buffer *svg, const bore_weapon_def *weapon, float base_fov_deg);

/// The numbered points, and their yaw and pitch shot by shot.
void draw_pattern(buffer *svg, const bore_pattern *pattern, const char *name);

#endif
