// The processor's treatment of subnormal numbers, which engines often change.
#ifndef TEST_DETERMINISM_FLOAT_MODE_H
#define TEST_DETERMINISM_FLOAT_MODE_H

#include <stdbool.h>

/// Makes this thread flush subnormal operands and results to zero, or keep them. Returns whether it now does as asked.
bool flush_subnormals(bool flush);

#endif
