// What a shooter or a proxy can run on.
#ifndef BORE_SHOOTER_INPUT_CHECKS_H
#define BORE_SHOOTER_INPUT_CHECKS_H

#include "boresight/shooter.h"

bool bore_shooter_input_is_finite(const bore_shooter_input *input);

#endif
