// A clip with a stance over it, compiled for sampling. Each channel stays within 0.0005 degrees of what
// bore_clip_sample gives, or within three millionths of its track's largest value.
#ifndef BORE_ANIM_COMPILED_CLIP_H
#define BORE_ANIM_COMPILED_CLIP_H

#include "runtime/anim/pose_kernels.h"

typedef struct bore_compiled_clip bore_compiled_clip;

typedef struct bore_compiled_clip_def {
    const bore_clip *clip, *stance; ///< Either may be NULL. They must outlive the compiled clip.
    int32_t joint_count;
    const bool *is_detail; ///< For each joint: whether its rotation may be held still.
    const bore_pose_kernels *kernels;
    bore_allocator allocator;
} bore_compiled_clip_def;

bore_compiled_clip *bore_compiled_clip_create(const bore_compiled_clip_def *def, bore_error *error);
void bore_compiled_clip_destroy(bore_compiled_clip *clip);

/// As bore_clip_sample. From 0 to 1, `held` takes the details to their first keys, where they need no sampling.
void bore_compiled_clip_sample(const bore_compiled_clip *clip, float time_s, float held, bore_transform *pose);

#endif
