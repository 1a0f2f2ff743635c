// Sets up gaze.
#ifndef BORE_AUTHORING_FIGURE_GAZE_H
#define BORE_AUTHORING_FIGURE_GAZE_H

#include "authoring/figure/figure.h"

/// Enables gaze for a body that has look links, and lists the joints of its eyes, right before left.
void bore_fill_gaze(const bore_survey *survey, const bore_figure *figure, const bore_body_def *body,
                    bore_gaze_def *gaze);

#endif
