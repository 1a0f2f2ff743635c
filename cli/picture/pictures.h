// The pictures of a character.
#ifndef BORE_CLI_PICTURE_PICTURES_H
#define BORE_CLI_PICTURE_PICTURES_H

#include "cli/base/buffer.h"
#include "cli/run/playback.h"

/// The chosen preset in its preview pose, with arms, spine, eye, muzzle and sights marked.
bool draw_setup(buffer *svg, const character *actor, bore_error *error);

/// One aimed frame over the pose that it started from, and the figures of the whole run.
bool draw_playback(buffer *svg, const character *actor, const playback *played, bore_error *error);

#endif
