// Reports on a character, for scripts. As in json.h, NULL means that memory ran out.
#ifndef BORE_CLI_REPORT_REPORT_JSON_H
#define BORE_CLI_REPORT_REPORT_JSON_H

#include "cli/base/json.h"
#include "cli/run/playback.h"

/// The clip's name; null for the rest pose, and for a made stance.
json_t *report_clip(const character *actor);

json_t *report_accuracy(bore_accuracy measured);

/// One preset's muzzle, sights, eye and arms.
json_t *report_preset(const character *actor, int32_t index);

/// The whole report of `aim`.
json_t *report_playback(const character *actor, const playback *played);

#endif
