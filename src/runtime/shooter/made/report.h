// Keeps an aim's result true to a pose that a made motion has changed.
#ifndef BORE_SHOOTER_MADE_REPORT_H
#define BORE_SHOOTER_MADE_REPORT_H

#include "runtime/shooter/made/layer.h"

/// The muzzle has gone to that position and rotation, in model space.
void bore_report_made_move(const bore_made_job *job, bore_vec3 position, bore_quat rotation);

#endif
