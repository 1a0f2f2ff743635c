// The made motions' layer. It goes over a pose that has been aimed, and takes the gun and the hands from there. So it
// needn't know how the pose came about: from a clip or a stance, at any pitch, over any locomotion.
#ifndef BORE_SHOOTER_MADE_LAYER_H
#define BORE_SHOOTER_MADE_LAYER_H

#include "boresight/shooter.h"

enum {
    MADE_AT_ONCE = 4
};

typedef struct bore_made_layer bore_made_layer;

/// One character's part.
typedef struct bore_made_job {
    const bore_made_layer *layer; ///< NULL does nothing.
    const bore_made_pose *made;
    float weight;
    const bore_aim_input *input; ///< That the pose was aimed with.
    bore_transform *pose;
    bore_aim_result *result; ///< Of that aim. It goes on describing the pose.
} bore_made_job;

/// `aim` was made from `def`, and must outlive the layer. `def` is used as scratch.
bore_made_layer *bore_made_layer_create(const bore_skeleton *skeleton, bore_aim_def *def, const bore_aim *aim,
                                        bore_error *error);
void bore_made_layer_destroy(bore_made_layer *layer);

bore_gun_style bore_made_layer_style(const bore_made_layer *layer);

/// Gives each job the bits that it would get alone. Those in a row that share a layer run together.
void bore_made_layers_apply(const bore_made_job *jobs, int count);

#endif
