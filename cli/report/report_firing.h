// The reports of `fire`: text, JSON and CSV.
#ifndef BORE_CLI_REPORT_REPORT_FIRING_H
#define BORE_CLI_REPORT_REPORT_FIRING_H

#include "cli/base/phrase.h"
#include "cli/run/firing.h"

/// The names of the loadout's weapons.
phrase phrase_loadout(const firing *fired);

/// The length, frame rate and seed.
phrase phrase_run(const firing *fired);

/// The cone of the shots, or the range of their cones.
phrase phrase_cones(const firing *fired);

void print_firing(const firing *fired);

/// Prints the JSON report a line at a time, so its size costs no memory.
bool print_firing_json(const firing *fired, bore_error *error);

/// A header, then a row for each pellet.
void write_firing_csv(buffer *csv, const firing *fired);

#endif
