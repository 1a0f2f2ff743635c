// Gives a loaded character its presets.
#ifndef BORE_CLI_PRESETS_H
#define BORE_CLI_PRESETS_H

#include "cli/character.h"

/// Compiles them all, and chooses one. `gun` is that of --attach, or NULL, and `of_attach` its settings.
bool presets_set_up(character *loaded, const arguments *given, const bore_model *gun, const text_list *of_attach,
                    bore_error *error);

#endif
