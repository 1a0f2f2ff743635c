// Classes that scripts can use, each described by a table, and the life of their instances.
#ifndef BORE_GODOT_CLASS_H
#define BORE_GODOT_CLASS_H

#include "engine/values.h"

#include <stddef.h>

enum {
    GD_MAX_PARAMETERS = 8
};

typedef struct gd_class gd_class;
typedef struct gd_call gd_call;

typedef struct gd_parameter {
    const char *name;
    gd_type type;
    const gd_class *of; ///< For an object of one of the add-on's classes. NULL is any object.
    bool may_be_null;
} gd_parameter;

typedef struct gd_method {
    const char *name;
    void (*run)(const gd_call *call);
    gd_parameter returns;
    gd_parameter parameters[GD_MAX_PARAMETERS];
    const void *data; ///< For a `run` that serves several methods.
    /// Moving a node can run a script, which may call back or drop the instance. A method that moves nodes, or replaces
    /// what such a method uses, keeps its instance alive, and is refused while another like it runs there.
    bool is_exclusive;
} gd_method;

struct gd_class {
    const char *name;
    bool is_resource; ///< Otherwise it is a plain RefCounted.
    size_t size;      ///< Of an instance, which starts with a gd_instance and is zeroed.
    void (*start)(void *instance);
    void (*finish)(void *instance);
    const gd_method *methods; ///< Up to one with no name.
};

typedef struct gd_instance {
    const gd_class *of;
    gd_object *object;
    bool is_busy; ///< In an exclusive method.
} gd_instance;

void gd_register_class(const gd_class *described);
void gd_unregister_class(const gd_class *described);

/// The engine keeps `method`, so it must last.
void gd_register_method(const gd_class *owner, const gd_method *method);

/// `setter` may be NULL. `choices` is NULL, or names an enum's values between commas.
void gd_register_property(const gd_class *owner, const gd_method *getter, const gd_method *setter, const char *choices);

/// An instance that nothing refers to yet, for gd_return_instance; or NULL where memory ran out.
void *gd_instantiate(const gd_class *described);

/// NULL where the object is of another class.
void *gd_instance_of(gd_object *object, const gd_class *described);

/// Keeps an instance alive until it is released. Both accept NULL.
void *gd_retain(void *instance);
void gd_release(void *instance);

#endif
