// How the time to aim a character changes with the size of the crowd, and with a second thread.
#ifndef BENCH_SCALING_H
#define BENCH_SCALING_H

#include "race.h"

/// Prints a row for each size and number of threads, and a column for each entry. Every entry must be one that aims.
/// Fails if one misses, or as its `create` does.
bool scaling_report(const entry *entries, int count, bore_error *error);

#endif
