// Reads a take's layers, and blends them.
#include "io/fbx/helper/take.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"

static const char *const channel_names[BORE_FBX_CHANNEL_COUNT] = {
    "Lcl Translation", "Lcl Rotation", "Lcl Scaling",   "RotationOffset", "RotationPivot",
    "PreRotation",     "PostRotation", "ScalingOffset", "ScalingPivot",   "DeformPercent"};

// These shape a node, but are read once for all takes.
static const char *const fixed_names[] = {"RotationOrder",        "RotationActive",    "InheritType",
                                          "GeometricTranslation", "GeometricRotation", "GeometricScaling"};

// An axis of a curve node, which holds a value where it has no keys.
typedef struct axis {
    bore_fbx_curve curve;
    double value;
    bool is_muted;
} axis;

typedef struct layer {
    bool is_additive;
    bool replaces;         // What is below it, whatever its weight.
    bool joins_rotations;  // As rotations, and not angle by angle.
    bool multiplies_scale; // With its weight as a power.
    axis percent;          // Its weight.
} layer;

// What one layer does to one property.
typedef struct driver {
    const bore_fbx_object *object;
    size_t place;             // In the take, from the lowest layer up.
    bore_fbx_channel channel; // BORE_FBX_ANY_CHANNEL for a constraint's property.
    const layer *layer;
    axis axes[3];
} driver;

typedef struct reader {
    bore_gltf *gltf;
    const bore_fbx_file *file;
    bore_fbx_take *take;
} reader;

bore_fbx_values bore_fbx_rest_values(const bore_fbx_object *object) {
    bore_fbx_values values = {.of[BORE_FBX_SCALING] = {1, 1, 1}};
    for (int channel = 0; channel < BORE_FBX_DEFORM_PERCENT; channel++) {
        bore_fbx_vector(object, channel_names[channel], values.of[channel]);
    }
    // Blender gives a morph channel's weight as a plain record, and no property.
    const bore_fbx_record *plain = bore_fbx_child(object->record, "DeformPercent");
    values.of[BORE_FBX_DEFORM_PERCENT][0] =
        bore_fbx_scalar(object, "DeformPercent", plain ? bore_fbx_number(plain, 0) : 0);
    return values;
}

static size_t place_among(bore_span name, const char *const *names, size_t count) {
    size_t place = 0;
    while (place < count && !bore_fbx_is(name, names[place])) {
        place++;
    }
    return place;
}

// A curve node's axes are "d|X", "d|Y" and "d|Z". A scalar's one axis has any other name.
static size_t axis_named(bore_span name) {
    static const char *const names[] = {"d|X", "d|Y", "d|Z", "X", "Y", "Z"};
    return place_among(name, names, BORE_COUNT_OF(names)) % 3;
}

// An axis that the curve node doesn't mention keeps the value that it comes with.
static bool read_axes(const reader *self, const bore_fbx_object *curve_node, axis axes[3], bore_error *error) {
    const bore_fbx_record *list = bore_fbx_child(curve_node->record, "Properties70");
    for (const bore_fbx_record *property = NULL; (property = bore_fbx_next(list, property));) {
        if (bore_span_starts(bore_fbx_string(property, 0), "d|")) {
            axes[axis_named(bore_fbx_string(property, 0))].value = bore_fbx_number(property, BORE_FBX_NUMBERS_AT);
        }
    }
    for (const bore_fbx_link *link = curve_node->inputs; link; link = link->next_input) {
        if (bore_fbx_is_a(link->from, "AnimationCurve", NULL) &&
            !bore_fbx_read_curve(self->gltf, self->file, link->from, &axes[axis_named(link->property)].curve, error)) {
            return false;
        }
    }
    return true;
}

static bool stays_at(const axis *one, double value) {
    bool stays = one->curve.count > 0 || one->value == value;
    for (size_t i = 0; i < one->curve.count; i++) {
        stays = stays && one->curve.keys[i].value == (float)value;
    }
    return stays;
}

static bool check_fixed(const reader *self, const bore_fbx_link *link, const char *name, bore_error *error) {
    const bore_fbx_record *property = bore_fbx_property(link->to, name);
    double unset = strcmp(name, "GeometricScaling") == 0 ? 1 : 0;
    double rest[3];
    axis axes[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        double number = bore_fbx_number(property, BORE_FBX_NUMBERS_AT + i);
        axes[i].value = rest[i] = isnan(number) ? unset : number;
    }
    return read_axes(self, link->from, axes, error) &&
           ((stays_at(&axes[0], rest[0]) && stays_at(&axes[1], rest[1]) && stays_at(&axes[2], rest[2])) ||
            bore_fail(error, BORE_UNSUPPORTED, "it animates the %s of \"%s\"", name, link->to->name));
}

// A property's flags may have "M" and a digit, with a bit for each axis that is muted.
static unsigned muted_axes(const bore_fbx_object *object, const char *name) {
    bore_span flags = bore_fbx_string(bore_fbx_property(object, name), BORE_FBX_FLAGS_AT);
    for (size_t i = 0; i + 1 < flags.size; i++) {
        if (flags.data[i] == 'M') {
            return bore_is_digit((char)flags.data[i + 1]) ? (unsigned)(flags.data[i + 1] - '0') : 7;
        }
    }
    return 0;
}

// `link` goes from a curve node to the property that it drives.
static bool add_driver(const reader *self, const layer *owner, const bore_fbx_link *link, bore_error *error) {
    bore_bytes *drivers = &self->take->drivers;
    bore_fbx_channel channel = (bore_fbx_channel)place_among(link->property, channel_names, BORE_FBX_CHANNEL_COUNT);
    driver added = {.object = link->to, .place = drivers->size, .channel = channel, .layer = owner};
    size_t fixed = place_among(link->property, fixed_names, BORE_COUNT_OF(fixed_names));
    if (fixed < BORE_COUNT_OF(fixed_names)) {
        return check_fixed(self, link, fixed_names[fixed], error);
    }
    if (channel != BORE_FBX_ANY_CHANNEL) {
        bore_fbx_values rest = bore_fbx_rest_values(link->to);
        double no_change = channel == BORE_FBX_SCALING && owner->multiplies_scale ? 1 : 0;
        unsigned muted = muted_axes(link->to, channel_names[channel]);
        for (size_t i = 0; i < 3; i++) {
            added.axes[i].value = owner->is_additive ? no_change : rest.of[channel][i];
            added.axes[i].is_muted = (muted >> i & 1) != 0;
        }
    } else if (!bore_fbx_is_a(link->to, "Constraint", NULL)) {
        return true;
    }
    return bore_gltf_spend(self->gltf, 1, sizeof added, error) && read_axes(self, link->from, added.axes, error) &&
           bore_bytes_add(drivers, &added, sizeof added, error);
}

static bool read_blending(const reader *self, const bore_fbx_object *object, bool is_base, layer *out,
                          bore_error *error) {
    enum {
        ADDITIVE = 0,
        OVERRIDE_PASSTHROUGH = 2,
        NUMBER_BIT = 1 << 12,
        VECTOR_BIT = 1 << 14,
    };
    double mode = bore_fbx_scalar(object, "BlendMode", ADDITIVE);
    // It has a bit for each type of property that overrides whatever the mode. Exporters set those of switches alone.
    double bypass = bore_fbx_scalar(object, "BlendModeBypass", 0);
    if (!is_base && bypass > 0 && bypass <= UINT32_MAX && ((uint32_t)bypass & (NUMBER_BIT | VECTOR_BIT))) {
        return bore_fail(error, BORE_UNSUPPORTED, "its layer \"%s\" bypasses its blend mode", object->name);
    }
    out->is_additive = !is_base && mode == ADDITIVE;
    out->replaces = is_base || (mode != ADDITIVE && mode != OVERRIDE_PASSTHROUGH);
    out->joins_rotations = bore_fbx_scalar(object, "RotationAccumulationMode", 0) == 0;
    out->multiplies_scale = bore_fbx_scalar(object, "ScaleAccumulationMode", 0) == 0;
    axis axes[3] = {{.value = bore_fbx_scalar(object, "Weight", 100)}};
    for (const bore_fbx_link *link = object->inputs; link; link = link->next_input) {
        if (bore_fbx_is(link->property, "Weight") && !read_axes(self, link->from, axes, error)) {
            return false;
        }
    }
    out->percent = axes[0];
    // Programs disagree on whether such a layer fades to the rest pose, to zero or not at all.
    return !out->replaces || stays_at(&out->percent, 100) ||
           bore_fail(error, BORE_UNSUPPORTED, "its layer \"%s\" %s, but its weight isn't 100", object->name,
                     is_base ? "is the base" : "overrides without passthrough");
}

static bool read_layer(const reader *self, const bore_fbx_object *object, bool is_base, bore_error *error) {
    layer *read = bore_gltf_allocate(self->gltf, 1, sizeof *read, error);
    if (!read || !read_blending(self, object, is_base, read, error)) {
        return false;
    }
    for (const bore_fbx_link *member = object->inputs; member; member = member->next_input) {
        const bore_fbx_link *link =
            bore_fbx_is_a(member->from, "AnimationCurveNode", NULL) ? member->from->outputs : NULL;
        for (; link; link = link->next_output) {
            if (!add_driver(self, read, link, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_layers(const reader *self, bore_error *error) {
    bool has_solo = false;
    for (const bore_fbx_link *link = self->take->stack->inputs; link; link = link->next_input) {
        has_solo = has_solo || bore_fbx_scalar(link->from, "Solo", 0) != 0;
    }
    bool is_base = true;
    for (const bore_fbx_link *link = self->take->stack->inputs; link; link = link->next_input) {
        if (!bore_fbx_is_a(link->from, "AnimationLayer", NULL)) {
            continue;
        }
        bool plays =
            bore_fbx_scalar(link->from, "Mute", 0) == 0 && (!has_solo || bore_fbx_scalar(link->from, "Solo", 0) != 0);
        if (plays && !read_layer(self, link->from, is_base, error)) {
            return false;
        }
        is_base = false;
    }
    return true;
}

typedef struct driver_list {
    const driver *items;
    size_t count;
} driver_list;

static driver_list all_drivers(const bore_fbx_take *take) {
    return (driver_list){(const void *)take->drivers.data, take->drivers.size / sizeof(driver)};
}

static driver_list drivers_of(const bore_fbx_take *take, const bore_fbx_object *object) {
    driver_list all = all_drivers(take);
    size_t low = 0;
    for (size_t high = all.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (all.items[middle].object < object) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t count = 0;
    while (low + count < all.count && all.items[low + count].object == object) {
        count++;
    }
    return (driver_list){count > 0 ? &all.items[low] : NULL, count};
}

static int compare_drivers(const void *first, const void *second) {
    const driver *a = first, *b = second;
    return a->object != b->object ? (a->object > b->object) - (a->object < b->object)
                                  : (a->place > b->place) - (a->place < b->place);
}

static bore_fbx_range span_of_keys(const bore_fbx_take *take) {
    bore_fbx_range span = {INFINITY, -INFINITY};
    driver_list all = all_drivers(take);
    for (size_t i = 0; i < 3 * all.count; i++) {
        const bore_fbx_curve *curve = &all.items[i / 3].axes[i % 3].curve;
        if (curve->count > 0) {
            span.start = fmin(span.start, curve->keys[0].ticks);
            span.stop = fmax(span.stop, curve->keys[curve->count - 1].ticks);
        }
    }
    return span.start <= span.stop ? span : (bore_fbx_range){0, 0};
}

// The stack's own range; or that in the file's list of takes; or where neither is set, that of its keys.
static bore_fbx_range find_range(const bore_fbx_file *file, const bore_fbx_take *take) {
    bore_fbx_range range = {bore_fbx_scalar(take->stack, "LocalStart", 0),
                            bore_fbx_scalar(take->stack, "LocalStop", 0)};
    const bore_fbx_record *listed =
        bore_fbx_child(bore_fbx_find_named(bore_fbx_section(file, "Takes"), take->stack->name), "LocalTime");
    if (range.start == 0 && range.stop == 0 && listed) {
        range = (bore_fbx_range){bore_fbx_number(listed, 0), bore_fbx_number(listed, 1)};
    }
    return range.start == 0 && range.stop == 0 ? span_of_keys(take) : range;
}

bool bore_fbx_read_take(bore_gltf *gltf, const bore_fbx_file *file, bore_fbx_take *take, bore_error *error) {
    take->ticks_per_second = file->ticks_per_second;
    if (!read_layers(&(reader){gltf, file, take}, error)) {
        return false;
    }
    if (take->drivers.size > 0) {
        qsort(take->drivers.data, all_drivers(take).count, sizeof(driver), compare_drivers);
    }
    take->range = find_range(file, take);
    double length = take->range.stop - take->range.start;
    return (length >= 0 && isfinite((float)length)) ||
           bore_fail(error, BORE_DAMAGED, "it ends before it starts, or never");
}

static double axis_value(const axis *one, double ticks) {
    return one->curve.count > 0 ? bore_fbx_curve_value(&one->curve, ticks) : one->value;
}

static double signed_power(double base, double power) {
    return power > 0 ? copysign(pow(fabs(base), power), base) : 1;
}

// Changes `own`, a layer's value, to what the layer makes of the value below it.
static void blend(const driver *by, bore_fbx_order order, double weight, const double below[3], double own[3]) {
    const layer *how = by->layer;
    if (by->channel == BORE_FBX_ROTATION && how->joins_rotations) {
        quat from = bore_fbx_from_euler(below, order), turn = bore_fbx_from_euler(own, order);
        turn = how->is_additive ? turn : quat_mul(quat_inverse(from), turn);
        turn =
            turn.w < -1e-6F ? quat_scale(turn, -1) : turn; // The short way, but rounding mustn't reverse half a turn.
        bore_fbx_to_euler(quat_mul(from, quat_fraction(turn, (float)weight)), order, own);
        return;
    }
    double kept = how->is_additive ? 1 : 1 - weight;
    for (size_t i = 0; i < 3; i++) {
        own[i] = by->channel == BORE_FBX_SCALING && how->multiplies_scale
                     ? signed_power(below[i], kept) * signed_power(own[i], weight)
                     : below[i] * kept + own[i] * weight;
    }
}

void bore_fbx_evaluate(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_order order, double ticks,
                       bore_fbx_values *values) {
    driver_list list = drivers_of(take, object);
    for (size_t index = 0; index < list.count; index++) {
        const driver *by = &list.items[index];
        if (by->channel == BORE_FBX_ANY_CHANNEL) {
            continue;
        }
        double *value = values->of[by->channel];
        double own[3];
        for (size_t i = 0; i < 3; i++) {
            own[i] = axis_value(&by->axes[i], ticks);
        }
        if (!by->layer->replaces) {
            blend(by, order, fmin(fmax(axis_value(&by->layer->percent, ticks) / 100, 0), 1), value, own);
        }
        for (size_t i = 0; i < 3; i++) {
            value[i] = by->axes[i].is_muted ? value[i] : own[i];
        }
    }
}

static bool drives(const driver *one, bore_fbx_channel channel) {
    return channel == BORE_FBX_ANY_CHANNEL || one->channel == channel;
}

// Whether some layer has at least this many keys on an axis of the channel.
static bool has_keys(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel, double least) {
    driver_list list = drivers_of(take, object);
    for (size_t i = 0; i < 3 * list.count; i++) {
        const driver *by = &list.items[i / 3];
        if (drives(by, channel) && (double)by->axes[i % 3].curve.count >= least) {
            return true;
        }
    }
    return false;
}

bool bore_fbx_is_driven(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel) {
    return has_keys(take, object, channel, 0);
}

bool bore_fbx_is_keyed(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel) {
    return has_keys(take, object, channel, 1);
}

bool bore_fbx_is_baked(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel) {
    const double keys_per_second = 12; // Every other frame of film.
    double length_s = (take->range.stop - take->range.start) / take->ticks_per_second;
    return has_keys(take, object, channel, 1 + length_s * keys_per_second);
}

bool bore_fbx_key_times(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel,
                        bore_bytes *times, bore_error *error) {
    driver_list list = drivers_of(take, object);
    bool sound = true;
    for (size_t index = 0; sound && index < list.count; index++) {
        const driver *by = &list.items[index];
        for (size_t i = 0; sound && drives(by, channel) && i <= 3; i++) {
            const axis *one = i < 3 ? &by->axes[i] : &by->layer->percent;
            sound = bore_fbx_curve_times(&one->curve, take->range, times, error);
        }
    }
    return sound;
}
