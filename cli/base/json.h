// The parts of any JSON report. Each function returns a new value, or NULL when memory runs out; jansson's json_pack
// passes a NULL on, so only the finished report needs checking.
#ifndef BORE_CLI_BASE_JSON_H
#define BORE_CLI_BASE_JSON_H

#include "boresight/skeleton.h"

#include <jansson.h>

/// A name as a string, even where it isn't valid UTF-8; null for NULL.
json_t *report_string(const char *text);

/// Null unless it is finite.
json_t *report_number(double value);

/// The shortest decimal that reads back as the same float, so that a setting of 0.1 is reported as 0.1.
json_t *report_float(float value);

/// Adds `item` to `array`, taking both.
json_t *report_append(json_t *array, json_t *item);

json_t *report_triple(bore_vec3 v);

/// An index; null for BORE_NO_JOINT.
json_t *report_node(int32_t joint);

/// Adds the keys of `more` to `report`, taking both.
json_t *report_join(json_t *report, json_t *more);

/// Prints a report on standard output, and releases it.
bool report_print(json_t *report, bore_error *error);

#endif
