// A stand-in for Godot: the entry points of engine/interface.h, behaving as Godot's own do, with a Skeleton3D and a
// Node3D. What Godot would crash on, or would only log, fails the test.
#ifndef TEST_GODOT_ENGINE_H
#define TEST_GODOT_ENGINE_H

#include "engine/class.h"

#include <boresight/base.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): These are parts of a declaration.
#define DECLARE(result, name, parameters) result engine_##name parameters;
GD_ENTRY_POINTS(DECLARE)
#undef DECLARE

/// What a gd_array holds.
typedef struct packed {
    void *items;
    int64_t count;
} packed;

/// What a gd_variant holds. A string is its UTF-8, and NULL is the empty one.
typedef struct variant {
    gd_type type;
    union {
        bool flag;
        int64_t whole;
        double real;
        char *text;
        bore_vec3 vector;
        gd_transform *transform;
        packed array;
        struct {
            gd_object *object; ///< Dangles once a node is freed.
            uint64_t id;
        };
    };
} variant;

enum {
    MOST_MEMBERS = 128,
    NAME_SIZE = 64,
};

typedef struct value_type {
    gd_type type;
    char class_name[NAME_SIZE];
} value_type;

typedef struct bound_method {
    char name[NAME_SIZE];
    gd_method_info info; ///< Its pointers to descriptions have lapsed.
    value_type returns, parameters[GD_MAX_PARAMETERS];
} bound_method;

typedef struct bound_property {
    char name[NAME_SIZE];
    const bound_method *getter, *setter;
} bound_property;

typedef struct engine_class {
    char name[NAME_SIZE];
    const struct engine_class *parent;
    gd_class_info info; ///< Zeroed for the engine's own.
    int method_count, property_count;
    bound_method *methods;
    bound_property *properties;
} engine_class;

struct gd_object {
    const engine_class *of;
    uint64_t id;
    void *instance, *binding;
    /// A RefCounted is born with a count of 1, which the first reference to it takes over.
    int references;
    bool was_referenced;
    int change_count; ///< How often a Resource has emitted `changed`, or a node or one of its bones was written.
    gd_transform transform;
    int32_t bone_count;
    bore_transform *bones;
    /// Stands for a script's _notification, which runs within Node3D.set_transform, or for its handler of `changed`.
    void (*on_change)(gd_object *object);
};

// The engine's life.

typedef struct engine_build {
    bool is_editor;
    const char *lacks; ///< An entry point or a class that it was built without, or NULL.
} engine_build;

/// Loads the extension. Returns whether that agreed to start.
bool engine_start(engine_build build);

/// Unloads it, and fails the test if a class, object, string or array is left, or an error that wasn't taken.
void engine_stop(void);

/// The last error that was printed since this was last called, or "".
const char *engine_take_error(void);

int engine_help_page_count(void);

// Classes.

/// NULL for none.
const engine_class *engine_find_class(const char *name);
const bound_method *engine_find_method(const engine_class *owner, const char *name);
bool engine_is_a(const engine_class *derived, const char *name);

/// Those of the extension, from 0; NULL past the last.
const engine_class *engine_extension_class(int index);

/// Fails the test for an unknown one.
int64_t engine_constant(const char *name);

// Objects and values.

/// As a script's `new` makes it, before anything refers to it.
gd_object *engine_new_object(const char *class_name);
int engine_object_count(void);

/// Counts as a reference, where the object counts them.
variant value_of_object(gd_object *object);
variant value_of_items(gd_type type, const void *items, int64_t count);

/// What a typed call is given: NULL for null.
void *value_contents(variant *held);

/// Zeroed memory that is counted until it is released. A size of 0 gives NULL.
void *engine_allocate(size_t size);
void engine_release(void *block);
int engine_block_count(void);

/// Of a gd_string or a gd_name.
const char *engine_text(const void *string);

#endif
