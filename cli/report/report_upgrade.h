// Reports what --upgrade did to a rig file, or that it could do something.
#ifndef BORE_CLI_REPORT_REPORT_UPGRADE_H
#define BORE_CLI_REPORT_REPORT_UPGRADE_H

#include "cli/base/json.h"
#include "cli/character/character.h"

void print_upgrade(const character *actor);

/// An entry for each mount of the rig file.
json_t *report_upgrade(const character *actor);

#endif
