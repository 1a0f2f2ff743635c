// Reports for scripts. Each function returns a new value, or NULL when memory runs out; jansson's json_pack passes a
// NULL on, so only the finished report needs checking.
#ifndef BORE_CLI_REPORT_JSON_H
#define BORE_CLI_REPORT_JSON_H

#include "cli/playback.h"

#include <jansson.h>

/// A name as a string, even where it isn't valid UTF-8; null for NULL.
json_t *report_string(const char *text);

/// The shortest decimal that reads back as the same float, so that a setting of 0.1 is reported as 0.1.
json_t *report_float(float value);

/// Adds `item` to `array`, taking both.
json_t *report_append(json_t *array, json_t *item);

json_t *report_triple(bore_vec3 v);

/// An index; null for BORE_NO_JOINT.
json_t *report_node(int32_t joint);

/// The clip's name; null for the rest pose, and for a made stance.
json_t *report_clip(const character *actor);

json_t *report_accuracy(bore_accuracy measured);

/// One preset's muzzle, sights, eye and arms.
json_t *report_preset(const character *actor, int32_t index);

/// The whole report of `aim`.
json_t *report_playback(const character *actor, const playback *played);

/// Adds the keys of `more` to `report`, taking both.
json_t *report_join(json_t *report, json_t *more);

/// Prints a report on standard output, and releases it.
bool report_print(json_t *report, bore_error *error);

#endif
