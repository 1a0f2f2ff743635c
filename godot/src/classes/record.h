// The library's plain structs, such as inputs and results, as classes with a property for each field. Their tables are
// generated from the headers, by tools/bindings/godot.
#ifndef BORE_GODOT_RECORD_H
#define BORE_GODOT_RECORD_H

#include "engine/call.h"

/// What a field is in C.
typedef enum field_kind {
    FIELD_BOOL,
    FIELD_INT32, ///< Or an enum.
    FIELD_UINT32,
    FIELD_UINT64,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_FLOATS,
    FIELD_VECTOR, ///< Or angles, as yaw, pitch and roll.
    FIELD_OFFSET,
    FIELD_FRAME,
    FIELD_TRANSFORM,
    FIELD_RECORD,
    FIELD_RECORDS, ///< An array, whose getter takes an index.
} field_kind;

typedef struct record_field {
    field_kind kind;
    size_t offset;
    int32_t count;       ///< Of an array.
    const char *choices; ///< Of an enum, between commas.
    gd_method getter;
    gd_method setter; ///< Has no name where the field is read only.
} record_field;

typedef struct record_class {
    gd_class described;
    size_t struct_size;
    void (*set_defaults)(void *value); ///< NULL for a struct that starts zeroed.
    const record_field *fields;
    int32_t field_count;
    const char *help; ///< As Godot's XML.
} record_class;

typedef struct record {
    gd_instance instance;
    void *value;
    void *owner; ///< The instance that `value` is part of, or NULL where it is in `storage`.
    uint64_t storage[];
} record;

typedef struct record_constant {
    const char *enum_name, *name;
    int64_t value;
    bool is_flag;
} record_constant;

/// Each class comes after those that it holds. Both lists end with a NULL.
extern const record_class *const record_classes[];
extern const record_constant record_constants[];
extern const char record_constants_help[];

void record_register(const record_class *described);

/// Returns a record of the method's class that is a part of `call->self`, and keeps that alive.
void record_return_view(const gd_call *call, void *value);

/// Returns one that holds a copy; null for NULL.
void record_return_copy(const gd_call *call, const void *value);

/// The struct of a record that was passed, or NULL.
const void *record_at(const gd_call *call, int index);

// For the tables.
void record_start(void *instance);
void record_finish(void *instance);
void record_get(const gd_call *call);
void record_set(const gd_call *call);

#endif
