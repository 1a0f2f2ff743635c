// Short pieces of text, for reports and pictures alike.
#include "cli/base/phrase.h"

#include <math.h>

/// A smaller figure is the rounding of doubles, and shows as 0.
static const double SMALLEST_FIGURE = 1e-8;

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list values;
    va_start(values, format);
    text_format_list(made.text, sizeof made.text, format, values);
    va_end(values);
    return made;
}

phrase phrase_point(bore_vec3 v) {
    // Rounds each part to the same step, so that noise beside a larger part shows as 0. Adding zero turns -0 into 0.
    double largest = fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
    double step = largest > 0 ? pow(10, floor(log10(largest)) - 3) : 1;
    return phrase_of("(%g, %g, %g)", round(v.x / step) * step + 0.0, round(v.y / step) * step + 0.0,
                     round(v.z / step) * step + 0.0);
}

static phrase phrase_figure(double value, const char *unit) {
    int decimals = value >= SMALLEST_FIGURE ? (int)fmax(1 - floor(log10(value)), 0) : 0;
    return phrase_of("%.*f%s", decimals, value, unit);
}

phrase phrase_angle(double degrees) {
    return phrase_figure(degrees, "°");
}

phrase phrase_drift(double metres) {
    return phrase_figure(metres * 1000, " mm");
}
