// Samples the mannequin's clips, and writes them as glTF animations.
#ifndef BORE_MANNEQUIN_KEYS_H
#define BORE_MANNEQUIN_KEYS_H

#include "glb.h"
#include "gun.h"
#include "pose.h"

typedef struct figure_clip {
    const char *name;
    float duration_s;
    int gun; ///< The one that shows.
    const void *subject;
    /// `phase` runs from 0 to 1 over the clip.
    void (*pose_at)(figure_pose *pose, const void *subject, float phase);
} figure_clip;

/// Holds the accessors of one key, which clips share.
typedef struct clip_writer {
    glb_writer *file;
    const int *gun_nodes;
    int start_time, shown, hidden;
    struct still_joint {
        quat rotation; ///< Zero until the joint has been still.
        int accessor;
    } stills[JOINT_COUNT];
} clip_writer;

/// `gun_nodes` has one for each gun, or is NULL for a file that has none.
clip_writer bore_figure_begin_clips(glb_writer *file, const int *gun_nodes);

/// Every clip sets every joint and every gun, so none depends on what played before it.
void bore_figure_write_clip(clip_writer *writer, const figure_clip *clip);

#endif
