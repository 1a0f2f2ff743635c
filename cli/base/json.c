// The parts of any JSON report. jansson writes 17 significant digits, so every number reads back exactly.
#include "cli/base/json.h"

#include "cli/base/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

json_t *report_string(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    if (!string) {
        buffer escaped = {0};
        buffer_add_printable(&escaped, text);
        string = json_string(buffer_text(&escaped));
        buffer_free(&escaped);
    }
    return string;
}

json_t *report_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *report_float(float value) {
    buffer digits = {0};
    buffer_add_float(&digits, isfinite(value) ? value : 0);
    json_t *made = digits.failed ? NULL : report_number(isfinite(value) ? strtod(digits.bytes, NULL) : value);
    buffer_free(&digits);
    return made;
}

json_t *report_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *report_triple(bore_vec3 v) {
    return json_pack("[ooo]", report_number(v.x), report_number(v.y), report_number(v.z));
}

json_t *report_node(int32_t joint) {
    return joint == BORE_NO_JOINT ? json_null() : json_integer(joint);
}

json_t *report_join(json_t *report, json_t *more) {
    if (json_object_update_new(report, more) != 0) {
        json_decref(report);
        return NULL;
    }
    return report;
}

bool report_print(json_t *report, bore_error *error) {
    // As ASCII, no character of a name can steer the terminal.
    char *text = json_dumps(report, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    json_decref(report);
    if (!text) {
        return fail(error, BORE_OUT_OF_MEMORY, "Out of memory while writing the report.");
    }
    (void)puts(text);
    free(text);
    return true;
}
