// How a setting of BORE_NAME_SIZE bytes refers to one clip of a list, whatever the clips are called.
#ifndef BORE_ANIM_CLIP_REFERENCE_H
#define BORE_ANIM_CLIP_REFERENCE_H

#include "boresight/base.h"

/// The clip's name, cut to fit. A clip with none is "animation_3" by its index, as in three.js, and the second of one
/// name is "Aim#2".
void bore_clip_reference(const char *const *names, int32_t clip, char reference[BORE_NAME_SIZE]);

/// The clip that has this reference, in any letter case; or -1.
int32_t bore_find_clip_reference(const char *const *names, int32_t count, const char *reference);

#endif
