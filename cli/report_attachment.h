// What reports say of a separate gun.
#ifndef BORE_CLI_REPORT_ATTACHMENT_H
#define BORE_CLI_REPORT_ATTACHMENT_H

#include "cli/report_json.h"

/// The keys "attachment" and "grips" of the chosen preset; neither where no gun was attached.
json_t *report_attachment(const character *actor);

/// A line on the attached gun, if there is one.
void print_attachment(const character *actor);

#endif
