// Samples some of a clip's tracks.
#ifndef BORE_ANIM_CLIP_TRACKS_H
#define BORE_ANIM_CLIP_TRACKS_H

#include "boresight/clip.h"

/// As bore_clip_sample. The tracks must be a clip's, or copies of them.
void bore_sample_tracks(const bore_track *tracks, int32_t count, double time_s, bore_transform *pose);

#endif
