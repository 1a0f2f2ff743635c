// The commands, each in a file of its own. main.c lists them.
#ifndef BORE_CLI_COMMANDS_H
#define BORE_CLI_COMMANDS_H

#include "cli/options.h"

extern const command command_demo, command_setup, command_aim, command_weapon, command_fire, command_pattern;

#endif
