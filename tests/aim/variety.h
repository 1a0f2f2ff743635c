// Seeded definitions and input that switch every stage and option on and off.
#ifndef TEST_AIM_VARIETY_H
#define TEST_AIM_VARIETY_H

#include "support/figure.h"

figure varied_figure(int seed);
bore_aim_input varied_input(const figure *body, dice *source);

/// Somewhere about the rifleman's right shoulder.
bore_shape_def random_shape(const figure *body, const char *joint, bore_shape_type type, dice *source);

#endif
