// Prints a race's outcome to standard output.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "race.h"

void report_text(const race *event);
void report_json(const race *event);

/// The errors alone, with no times.
void report_verdicts(const race *event);

#endif
