// What --picture draws for `check`.
#ifndef BORE_CLI_PICTURE_CHECK_PICTURE_H
#define BORE_CLI_PICTURE_CHECK_PICTURE_H

#include "cli/buffer.h"
#include "cli/check_findings.h"

/// A map over yaw and pitch for each distance, coloured by what acts there.
void draw_check(buffer *svg, const character *actor, const check_sweep *sweep, const check_findings *found);

#endif
