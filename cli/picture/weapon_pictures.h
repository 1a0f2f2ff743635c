// The pictures of `weapon` and `pattern`.
#ifndef BORE_CLI_PICTURE_WEAPON_PICTURES_H
#define BORE_CLI_PICTURE_WEAPON_PICTURES_H

#include "boresight/weapon.h"
#include "cli/base/buffer.h"

/// The spray with its cones, and each fire mode's cone against speed.
void draw_weapon(buffer *svg, const bore_weapon_def *weapon, float base_fov_deg);

/// The numbered points, and their yaw and pitch shot by shot.
void draw_pattern(buffer *svg, const bore_pattern *pattern, const char *name);

#endif
