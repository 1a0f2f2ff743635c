// Reads a curve's keys and tangents, and evaluates it between and beyond them.
#include "io/fbx/helper/curve.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

enum { // A key's flags.
    CONSTANT = 0x2,
    CUBIC = 0x8,
    HOLDS_NEXT = 0x100, // With CONSTANT.
    AUTO = 0x100,       // With CUBIC, as are the rest.
    TCB = 0x200,
    USER = 0x400,
    FLAT_BESIDE_EQUAL = 0x1000,
    TIME_INDEPENDENT = 0x2000,
    NO_OVERSHOOT = 0x4000,
    WEIGHTED_OUT = 0x1000000,
    WEIGHTED_NEXT_IN = 0x2000000,
};

enum { // Types of extrapolation. Any other holds the last value.
    REPEAT = 'R',
    REPEAT_WITH_OFFSET = 'A',
    MIRROR = 'M',
    KEEP_SLOPE = 'K',
};

// Keys share attributes in runs. Each run has flags, four floats of data and a length.
enum {
    TIMES,
    VALUES,
    RUN_FLAGS,
    RUN_DATA,
    RUN_LENGTHS,
    ARRAY_COUNT,
};

static const char *const array_names[ARRAY_COUNT] = {"KeyTime", "KeyValueFloat", "KeyAttrFlags", "KeyAttrDataFloat",
                                                     "KeyAttrRefCount"};

static const double plain_weight = 1.0 / 3;

typedef struct reader {
    bore_fbx_curve *curve;
    bore_fbx_array arrays[ARRAY_COUNT];
    double ticks_per_second;
    bool data_as_bits; // From 7.2 on, text spells each float of a run's data as the integer with its bits.
} reader;

typedef union datum {
    float number;
    uint32_t bits;
} datum;

static bool is_word(double number) {
    return number >= INT32_MIN && number <= UINT32_MAX && number == floor(number);
}

// The slope of the line from one key to another; 0 where they are at the same time.
static double chord(const bore_fbx_key *from, const bore_fbx_key *to) {
    return to->ticks > from->ticks ? ((double)to->value - from->value) / (to->ticks - from->ticks) : 0;
}

// A key and its neighbours. At an end of the curve, the key stands in for the one that is missing.
typedef struct neighbours {
    const bore_fbx_key *before;
    bore_fbx_key *key;
    const bore_fbx_key *after;
} neighbours;

static bool is_at_end(neighbours at) {
    return at.before->ticks == at.key->ticks || at.after->ticks == at.key->ticks;
}

// Kochanek and Bartels' tangents, from tension, continuity and bias.
static void set_tcb_slopes(neighbours at, double tension, double continuity, double bias) {
    double share = (is_at_end(at) ? 1 : 0.5) * (1 - tension);
    double arriving = share * (1 + bias) * chord(at.before, at.key);
    double leaving = share * (1 - bias) * chord(at.key, at.after);
    at.key->in.slope = (1 - continuity) * arriving + (1 + continuity) * leaving;
    at.key->out.slope = (1 + continuity) * arriving + (1 - continuity) * leaving;
}

// The file doesn't hold an automatic slope. It is that from the key before to the key after. Unless it is independent
// of time, it is averaged with that of the parabola through all three, and `bias` leans it to the chord on one side.
static double auto_slope(neighbours at, double bias) {
    const bore_fbx_key *key = at.key;
    double arriving = chord(at.before, key), leaving = chord(key, at.after);
    double slope = chord(at.before, at.after);
    bool beside_equal =
        (at.before != key && at.before->value == key->value) || (at.after != key && at.after->value == key->value);
    if (((key->flags & FLAT_BESIDE_EQUAL) && beside_equal) ||
        ((key->flags & NO_OVERSHOOT) && arriving * leaving <= 0)) {
        return 0;
    }
    if (!(key->flags & TIME_INDEPENDENT) && !is_at_end(at)) {
        double place = (key->ticks - at.before->ticks) / (at.after->ticks - at.before->ticks);
        slope = (slope + arriving + (leaving - arriving) * place) / 2;
        slope += ((bias > 0 ? leaving : arriving) - slope) * fabs(bias);
    }
    if (key->flags & NO_OVERSHOOT) { // Neither handle may pass its neighbour's value.
        double steepest = fmin(fabs(arriving) / key->in.weight, fabs(leaving) / key->out.weight);
        slope = slope * leaving > 0 ? copysign(fmin(fabs(slope), steepest), slope) : 0;
    }
    return slope;
}

// In an automatic key, the place of each slope holds a bias in percent.
static bool set_auto_slopes(neighbours at, double ticks_per_second, bore_error *error) {
    const double greatest_bias = 5; // Past this, MotionBuilder steepens the tangent by a rule that isn't published.
    double in_bias = at.before != at.key ? -at.key->in.slope * ticks_per_second / 100 : 0;
    double out_bias = at.after != at.key ? at.key->out.slope * ticks_per_second / 100 : 0;
    if (!(at.key->flags & TIME_INDEPENDENT) && fmax(fabs(in_bias), fabs(out_bias)) > greatest_bias * (1 + 1e-6)) {
        return bore_fail(error, BORE_UNSUPPORTED, "a key's automatic tangent has a bias of over 500");
    }
    at.key->in.slope = auto_slope(at, in_bias);
    at.key->out.slope = auto_slope(at, out_bias);
    return true;
}

// The data are the slope out of the key, the slope into the next, and their two weights in ten-thousandths.
static bool set_tangents(const reader *self, size_t index, const datum data[3], bore_error *error) {
    bore_fbx_key *key = &self->curve->keys[index];
    bore_fbx_key *next = index + 1 < self->curve->count ? key + 1 : key;
    neighbours at = {index > 0 ? key - 1 : key, key, next};
    bore_fbx_tangent next_in = {0, plain_weight};
    bool sound = true;
    key->out = next_in;
    key->flags &= key->flags & CONSTANT ? ~(uint32_t)CUBIC : UINT32_MAX;
    if (key->flags & CUBIC) {
        key->out.slope = data[0].number / self->ticks_per_second;
        key->out.weight = key->flags & WEIGHTED_OUT ? fmin((data[2].bits & 0xFFFF) / 1e4, 1) : plain_weight;
        if (key->flags & TCB) {
            set_tcb_slopes(at, data[0].number, data[1].number, data[2].number);
        } else {
            next_in.slope = data[1].number / self->ticks_per_second;
            next_in.weight = key->flags & WEIGHTED_NEXT_IN ? fmin((data[2].bits >> 16) / 1e4, 1) : plain_weight;
            sound = (key->flags & (AUTO | USER)) != AUTO || set_auto_slopes(at, self->ticks_per_second, error);
        }
    } else if (!(key->flags & CONSTANT)) {
        key->out.slope = next_in.slope = chord(key, next);
    }
    if (next != key) {
        next->in = next_in;
    }
    return sound;
}

static bool read_run(const reader *self, size_t run, uint32_t *flags, datum data[3]) {
    const bore_fbx_array *arrays = self->arrays;
    if (run >= arrays[RUN_FLAGS].count || run >= arrays[RUN_LENGTHS].count || run >= arrays[RUN_DATA].count / 4 ||
        !is_word(arrays[RUN_FLAGS].numbers[run])) {
        return false;
    }
    *flags = (uint32_t)(int64_t)arrays[RUN_FLAGS].numbers[run];
    for (size_t i = 0; i < 3 && (*flags & CUBIC); i++) {
        double number = arrays[RUN_DATA].numbers[4 * run + i];
        if (self->data_as_bits && !is_word(number)) {
            return false;
        }
        data[i] = self->data_as_bits ? (datum){.bits = (uint32_t)(int64_t)number} : (datum){.number = (float)number};
    }
    return true;
}

// A curve with no attributes at all is linear.
static bool read_attributes(const reader *self, bore_error *error) {
    datum data[3] = {0};
    uint32_t flags = 0;
    size_t run = 0;
    double run_end = self->arrays[RUN_FLAGS].count > 0 ? 0 : INFINITY;
    for (size_t i = 0; i < self->curve->count; i++) {
        while (!((double)i < run_end)) {
            if (!read_run(self, run, &flags, data)) {
                return bore_fail(error, BORE_DAMAGED, "a curve's tangents don't match its keys");
            }
            run_end += self->arrays[RUN_LENGTHS].numbers[run++];
        }
        self->curve->keys[i].flags = flags;
        if (!set_tangents(self, i, data, error)) {
            return false;
        }
    }
    return true;
}

static bool read_keys(bore_gltf *gltf, const reader *self, bore_error *error) {
    const bore_fbx_array times = self->arrays[TIMES], values = self->arrays[VALUES];
    if (times.count != values.count) {
        return bore_fail(error, BORE_DAMAGED, "a curve has %zu values for %zu keys", values.count, times.count);
    }
    bore_fbx_key *keys = bore_gltf_allocate(gltf, times.count, sizeof *keys, error);
    if (!keys) {
        return false;
    }
    for (size_t i = 0; i < times.count; i++) {
        keys[i] = (bore_fbx_key){.ticks = times.numbers[i], .value = (float)values.numbers[i]};
        if (!isfinite(keys[i].ticks) || !isfinite(keys[i].value)) {
            return bore_fail(error, BORE_DAMAGED, "a key isn't finite");
        }
        if (i > 0 && keys[i].ticks < keys[i - 1].ticks) {
            return bore_fail(error, BORE_DAMAGED, "a curve's keys are out of order");
        }
    }
    self->curve->keys = keys;
    self->curve->count = times.count;
    return read_attributes(self, error);
}

static bore_fbx_extrapolation read_extrapolation(const bore_fbx_record *record) {
    double type = bore_fbx_number(bore_fbx_child(record, "Type"), 0);
    double count = bore_fbx_number(bore_fbx_child(record, "Repetition"), 0);
    double cycles = count >= 0 ? floor(count) : INFINITY;
    return (bore_fbx_extrapolation){type, type == REPEAT || type == REPEAT_WITH_OFFSET || type == MIRROR ? cycles : 0};
}

bool bore_fbx_read_curve(bore_gltf *gltf, const bore_fbx_file *file, const bore_fbx_object *object,
                         bore_fbx_curve *curve, bore_error *error) {
    const bore_fbx_record *record = object->record;
    *curve = (bore_fbx_curve){.before = read_extrapolation(bore_fbx_child(record, "Pre-Extrapolation")),
                              .after = read_extrapolation(bore_fbx_child(record, "Post-Extrapolation"))};
    reader self = {.curve = curve,
                   .ticks_per_second = file->ticks_per_second,
                   .data_as_bits = record->offset_size == 0 && file->version >= 7200};
    bool sound = true;
    for (int i = 0; sound && i < ARRAY_COUNT; i++) {
        sound = bore_fbx_read_array(gltf, bore_fbx_child(record, array_names[i]), &self.arrays[i], error);
    }
    sound = sound && read_keys(gltf, &self, error);
    for (int i = 0; i < ARRAY_COUNT; i++) {
        bore_release(NULL, self.arrays[i].numbers);
    }
    return sound;
}

static double bezier(double a, double b, double c, double d, double u) {
    double v = 1 - u;
    return v * v * (v * a + 3 * u * b) + u * u * (3 * v * c + u * d);
}

// Weighted handles bend time too, so the Bézier's parameter is found by bisection.
static double cubic_value(const bore_fbx_key *from, const bore_fbx_key *to, double fraction) {
    double u = fraction;
    if (from->out.weight != plain_weight || to->in.weight != plain_weight) {
        u = 0.5;
        double step = 0.25;
        for (int bit = 0; bit < 36; bit++) {
            u += bezier(0, from->out.weight, 1 - to->in.weight, 1, u) < fraction ? step : -step;
            step /= 2;
        }
    }
    double span = to->ticks - from->ticks;
    return bezier(from->value, from->value + from->out.slope * from->out.weight * span,
                  to->value - to->in.slope * to->in.weight * span, to->value, u);
}

// How many keys are at or before a time.
static size_t keys_until(const bore_fbx_curve *curve, double ticks) {
    size_t low = 0;
    for (size_t high = curve->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (curve->keys[middle].ticks <= ticks) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static double interpolate(const bore_fbx_curve *curve, double ticks) {
    size_t passed = keys_until(curve, ticks);
    const bore_fbx_key *from = &curve->keys[passed > 0 ? passed - 1 : 0];
    if (ticks <= from->ticks || passed == curve->count) {
        return from->value;
    }
    const bore_fbx_key *to = from + 1;
    if (from->flags & CONSTANT) {
        return from->flags & HOLDS_NEXT ? to->value : from->value;
    }
    double fraction = (ticks - from->ticks) / (to->ticks - from->ticks);
    return from->flags & CUBIC ? cubic_value(from, to, fraction)
                               : from->value + ((double)to->value - from->value) * fraction;
}

// Cycle 0 is the keys themselves, and negative cycles come before them.
static bool runs_backward(const bore_fbx_curve *curve, double cycle) {
    return (cycle < 0 ? curve->before : curve->after).type == MIRROR && fmod(cycle, 2) != 0;
}

// The cycle that a time is in, or the nearest that there is.
static double cycle_at(const bore_fbx_curve *curve, double ticks) {
    double first = curve->keys[0].ticks, last = curve->keys[curve->count - 1].ticks;
    if (first == last || (ticks >= first && ticks <= last)) {
        return 0;
    }
    return fmin(fmax(floor((ticks - first) / (last - first)), -curve->before.cycles), curve->after.cycles);
}

double bore_fbx_curve_value(const bore_fbx_curve *curve, double ticks) {
    const bore_fbx_key *first = &curve->keys[0], *last = &curve->keys[curve->count - 1];
    if (ticks >= first->ticks && ticks <= last->ticks) {
        return interpolate(curve, ticks);
    }
    bool is_before = ticks < first->ticks;
    double type = (is_before ? curve->before : curve->after).type;
    if (type == KEEP_SLOPE && first != last) {
        return is_before ? first->value + first->out.slope * (ticks - first->ticks)
                         : last->value + last->in.slope * (ticks - last->ticks);
    }
    double cycle = cycle_at(curve, ticks);
    double within = ticks - first->ticks - cycle * (last->ticks - first->ticks);
    double offset = type == REPEAT_WITH_OFFSET ? cycle * ((double)last->value - first->value) : 0;
    return offset + interpolate(curve, runs_backward(curve, cycle) ? last->ticks - within : first->ticks + within);
}

bool bore_fbx_fail_key_count(bore_error *error) {
    return bore_fail(error, BORE_UNSUPPORTED, "it needs more than the limit of 1,000,000 keys on one object");
}

bool bore_fbx_curve_times(const bore_fbx_curve *curve, bore_fbx_range range, bore_bytes *times, bore_error *error) {
    if (curve->count == 0) {
        return true;
    }
    double first = curve->keys[0].ticks, last = curve->keys[curve->count - 1].ticks;
    double first_cycle = cycle_at(curve, range.start);
    double repeats = cycle_at(curve, range.stop) - first_cycle;
    if (!(repeats * (double)curve->count <= BORE_FBX_MOST_KEYS)) {
        return bore_fbx_fail_key_count(error);
    }
    for (size_t repeat = 0; repeat <= (size_t)repeats; repeat++) {
        double cycle = first_cycle + (double)repeat;
        bool is_backward = runs_backward(curve, cycle);
        for (const bore_fbx_key *key = curve->keys; key < curve->keys + curve->count; key++) {
            double ticks = (is_backward ? first + last - key->ticks : key->ticks) + cycle * (last - first);
            if (ticks > range.start && ticks < range.stop && !bore_bytes_add(times, &ticks, sizeof ticks, error)) {
                return false;
            }
        }
    }
    return true;
}
