// What --picture draws for `check`.
#ifndef BORE_CLI_PICTURE_CHECK_PICTURE_H
#define BORE_CLI_PICTURE_CHECK_PICTURE_H

#include "boresight/check.h"
#include "cli/base/buffer.h"

/// A map over yaw and pitch for each distance, coloured by what acts there.
void draw_check(buffer *svg, const char *title, const bore_check *check);

#endif
