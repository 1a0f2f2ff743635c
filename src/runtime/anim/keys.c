// Finds the keys around a moment and blends between them.
#include "runtime/anim/keys.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "math/quat.h"

size_t bore_channel_width(bore_channel channel) {
    return channel == BORE_CHANNEL_ROTATION ? 4 : 3;
}

size_t bore_values_per_key(bore_interpolation interpolation) {
    return interpolation == BORE_INTERPOLATE_CUBIC ? 3 : 1;
}

bool bore_keys_check(const bore_keys *keys, bore_error *error) {
    size_t stride = keys->width * bore_values_per_key(keys->interpolation);
    for (size_t key = 0; key < keys->count; key++) {
        bool finite = isfinite(keys->times_s[key]);
        for (size_t i = 0; i < stride; i++) {
            finite = finite && isfinite(keys->values[key * stride + i]);
        }
        if (!finite) {
            return bore_fail(error, BORE_INVALID, "key %zu must hold finite numbers", key);
        }
        if (key > 0 && keys->times_s[key] < keys->times_s[key - 1]) {
            return bore_fail(error, BORE_INVALID, "key %zu is earlier than the one before it; times must ascend", key);
        }
    }
    return true;
}

const float *bore_keys_value(const bore_keys *keys, size_t key) {
    return keys->values + keys->width * (keys->interpolation == BORE_INTERPOLATE_CUBIC ? 3 * key + 1 : key);
}

// Key times are floats, so the search rounds as they did: k / fps then lands on key k, never just short of it.
bore_key_place bore_keys_find(const bore_keys *keys, double time_s) {
    const float *times = keys->times_s;
    size_t before = 0;
    size_t after = keys->count - 1;
    float rounded = (float)time_s;
    if (!(rounded >= times[before])) {
        return (bore_key_place){before, 0};
    }
    if (rounded >= times[after]) {
        return (bore_key_place){after, 0};
    }
    while (after - before > 1) {
        size_t middle = before + (after - before) / 2;
        if (times[middle] <= rounded) {
            before = middle;
        } else {
            after = middle;
        }
    }
    if (keys->interpolation == BORE_INTERPOLATE_STEP || rounded == times[before]) {
        return (bore_key_place){before, 0};
    }
    return (bore_key_place){before, (time_s - times[before]) / ((double)times[after] - times[before])};
}

// A cubic is the straight line from a to b, plus a bulge wherever a tangent differs from that line's slope. With t the
// fraction, and the tangents scaled from seconds to the span: t (1 - t) ((1 - t) (out - (b - a)) - t (in - (b - a))).
void bore_keys_blend(const bore_keys *keys, bore_key_place place, float *value) {
    const float *from = bore_keys_value(keys, place.key);
    if (place.fraction == 0) {
        memcpy(value, from, keys->width * sizeof *value);
        return;
    }
    const float *to = bore_keys_value(keys, place.key + 1);
    double span_s = (double)keys->times_s[place.key + 1] - keys->times_s[place.key];
    double t = place.fraction;
    for (size_t i = 0; i < keys->width; i++) {
        double rise = (double)to[i] - from[i];
        double blended = from[i] + t * rise;
        if (keys->interpolation == BORE_INTERPOLATE_CUBIC) {
            double out = span_s * (from + keys->width)[i];
            double in = span_s * (to - keys->width)[i];
            blended += t * (1 - t) * ((1 - t) * (out - rise) - t * (in - rise));
        }
        value[i] = (float)blended;
    }
}

bore_quat bore_unit_rotation(bore_quat rotation) {
    return quat_made_unit(rotation);
}

bool bore_is_rotation(bore_quat rotation) {
    const float zero_below = 1e-12F; // Rounding then decides the direction.
    float length_squared = quat_dot(rotation, rotation);
    return isfinite(length_squared) && length_squared > zero_below;
}
