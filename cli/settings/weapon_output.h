// Writes a weapon as a file, or back into its own.
#ifndef BORE_CLI_SETTINGS_WEAPON_OUTPUT_H
#define BORE_CLI_SETTINGS_WEAPON_OUTPUT_H

#include "cli/files/outputs.h"

/// Fills in the main file's text. A weapon that replaces its own file keeps its `spray.file` link, or is refused.
bool weapon_fill_output(outputs *files, const bore_weapon_def *weapon, const arguments *given, bore_error *error);

#endif
