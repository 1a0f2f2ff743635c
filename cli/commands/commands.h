// The commands, each in a file of its own. main.c lists them.
#ifndef BORE_CLI_COMMANDS_COMMANDS_H
#define BORE_CLI_COMMANDS_COMMANDS_H

#include "cli/base/options.h"

/// The status with which a command fails when it did its work, and what it found is a fault.
#define STATUS_FAULT BORE_OK

extern const command command_demo, command_setup, command_aim, command_check, command_weapon, command_fire,
    command_pattern;

#endif
