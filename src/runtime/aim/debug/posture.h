// Draws how the body holds the weapon: its shoulder, legs, waist, gaze and sliding hand.
#ifndef BORE_AIM_DEBUG_POSTURE_H
#define BORE_AIM_DEBUG_POSTURE_H

#include "runtime/aim/debug/outcome.h"
#include "runtime/aim/debug/sketch.h"

void bore_sketch_posture(bore_sketch *sketch, const bore_aim *aim, const outcome *self);

#endif
