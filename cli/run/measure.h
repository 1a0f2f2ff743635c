// What reports make of the library's gauge.
#ifndef BORE_CLI_RUN_MEASURE_H
#define BORE_CLI_RUN_MEASURE_H

#include "cli/character/aimer.h"

/// The larger of each figure.
bore_accuracy accuracy_worst(bore_accuracy a, bore_accuracy b);

/// The muzzle in model space, with unit axes at right angles.
bore_frame measure_muzzle(const aimer *with, const bore_transform *pose);

/// The angle between the bores of two poses.
double measure_turn_deg(const aimer *with, const bore_transform *from, const bore_transform *to);

#endif
