// Compares a clip with a skeleton, since sampling is given a pose without its length.
#ifndef BORE_ANIM_CLIP_FIT_H
#define BORE_ANIM_CLIP_FIT_H

#include "boresight/clip.h"

/// Fails where `clip` drives a joint that a pose of `joint_count` lacks. NULL, the rest pose, fits any.
bool bore_clip_check_fit(const bore_clip *clip, int32_t joint_count, bore_error *error);

#endif
