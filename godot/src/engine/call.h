// A call from a script. A method is written once, for arguments that are already of its parameters' types.
#ifndef BORE_GODOT_CALL_H
#define BORE_GODOT_CALL_H

#include "engine/class.h"

struct gd_call {
    const gd_method *method;
    void *self;
    const void *const *arguments;
    /// For a string, its UTF-8; for an object of one of the add-on's classes, its instance or NULL.
    void *opened[GD_MAX_PARAMETERS];
    void *returned; ///< Holds its type's default.
};

int gd_parameter_count(const gd_method *method);

/// The two ways in which the engine calls a gd_method.
void gd_call_typed(void *method, void *self, const void *const *arguments, void *returned);
void gd_call_with_variants(void *user, void *self, const gd_variant *const *arguments, int64_t count,
                           gd_variant *returned, gd_call_error *error);

static inline bool gd_bool(const gd_call *call, int index) {
    return *(const bool *)call->arguments[index];
}

/// Held within what 32 bits can, so that a huge index stays out of range.
static inline int32_t gd_int(const gd_call *call, int index) {
    int64_t value = *(const int64_t *)call->arguments[index];
    value = value < INT32_MIN ? INT32_MIN : value;
    return value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static inline double gd_float(const gd_call *call, int index) {
    return *(const double *)call->arguments[index];
}

static inline const char *gd_text(const gd_call *call, int index) {
    return call->opened[index];
}

static inline gd_span gd_items(const gd_call *call, int index) {
    return gd_span_of(call->arguments[index], call->method->parameters[index].type);
}

static inline gd_object *gd_object_at(const gd_call *call, int index) {
    return call->arguments[index] ? *(gd_object *const *)call->arguments[index] : NULL;
}

static inline void gd_return_bool(const gd_call *call, bool value) {
    *(bool *)call->returned = value;
}

static inline void gd_return_int(const gd_call *call, int64_t value) {
    *(int64_t *)call->returned = value;
}

static inline void gd_return_float(const gd_call *call, double value) {
    *(double *)call->returned = value;
}

static inline void gd_return_transform(const gd_call *call, gd_transform value) {
    *(gd_transform *)call->returned = value;
}

/// NULL is the empty string.
static inline void gd_return_text(const gd_call *call, const char *text) {
    gd_assign_string(call->returned, text ? text : "");
}

/// Returns a packed array, and gives its elements to be filled in, as gd_resize does.
static inline void *gd_return_items(const gd_call *call, int64_t count) {
    return gd_resize(call->returned, call->method->returns.type, count);
}

/// NULL is null.
static inline void gd_return_instance(const gd_call *call, void *instance) {
    gd.ref_set_object(call->returned, instance ? ((gd_instance *)instance)->object : NULL);
}

/// Reports a mistake in the call, under its class and method.
void gd_refuse(const gd_call *call, const char *complaint);

/// Complains of the call unless `holds`, which it returns.
static inline bool gd_expect(const gd_call *call, bool holds, const char *complaint) {
    if (!holds) {
        gd_refuse(call, complaint);
    }
    return holds;
}

#endif
