// The made motions' steps, compiled for one character and for four.
#ifndef BORE_SHOOTER_MADE_WIDTHS_H
#define BORE_SHOOTER_MADE_WIDTHS_H

#include "runtime/shooter/made/layer.h"

/// A small build has only width 4, and one without vector types only width 1.
void bore_run_made_steps_1(const bore_made_job *job);

/// Takes 1 to 4 jobs that share a layer, and have something to show.
void bore_run_made_steps_4(const bore_made_job *jobs, int count);

#endif
