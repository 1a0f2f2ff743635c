#include "engine/interface.h"

#include "engine/values.h"

#include <stdio.h>

gd_engine gd;

// Every packed array's size and resize have the same signatures.
static const int64_t size_hash = 3173160232, resize_hash = 848867239;

static gd_function find_entry_point(gd_lookup lookup, const char *name, const char **missing) {
    gd_function found = lookup(name);
    *missing = found ? *missing : name;
    return found;
}

bool gd_load_entry_points(gd_lookup lookup, void *library) {
    gd = (gd_engine){.library = library};
    const char *missing = NULL;
// NOLINTNEXTLINE(bugprone-macro-parentheses): These are parts of a type.
#define LOAD(result, name, parameters) gd.name = (result(*) parameters)find_entry_point(lookup, #name, &missing);
    GD_ENTRY_POINTS(LOAD)
#undef LOAD
    if (missing && gd.print_error) {
        char message[256];
        snprintf(message, sizeof message,
                 "This build of Godot lacks %s. Boresight needs 4.4 or later, built with its deprecated features.",
                 missing);
        gd_complain("boresight_godot_start", message);
    }
    return !missing;
}

static const gd_method_bind *find_method(const char *class_name, const char *method_name, int64_t hash) {
    gd_name owner = gd_new_name(class_name), method = gd_new_name(method_name);
    const gd_method_bind *found = gd.classdb_get_method_bind(&owner, &method, hash);
    gd.destroy_name(&owner);
    gd.destroy_name(&method);
    return found;
}

static gd_builtin_method find_array_method(gd_type type, const char *method_name, int64_t hash) {
    gd_name method = gd_new_name(method_name);
    gd_builtin_method found = gd.variant_get_ptr_builtin_method(type, &method, hash);
    gd.destroy_name(&method);
    return found;
}

static void *find_class(const char *class_name) {
    gd_name name = gd_new_name(class_name);
    void *tag = gd.classdb_get_class_tag(&name);
    gd.destroy_name(&name);
    return tag;
}

bool gd_load_engine_methods(void) {
    static const gd_type arrays[] = {GD_BYTES, GD_INTS, GD_FLOATS, GD_STRINGS, GD_VECTORS};
    gd.destroy_string = gd.variant_get_ptr_destructor(GD_STRING);
    gd.destroy_name = gd.variant_get_ptr_destructor(GD_NAME);
    gd.node_tag = find_class("Node3D");
    gd.skeleton_tag = find_class("Skeleton3D");
    bool found = gd.node_tag && gd.skeleton_tag;
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        found &= (gd.size_of[arrays[i]] = find_array_method(arrays[i], "size", size_hash)) != NULL;
        found &= (gd.resize[arrays[i]] = find_array_method(arrays[i], "resize", resize_hash)) != NULL;
    }
#define LOAD(class, method, hash) found &= (gd.method = find_method(#class, #method, hash)) != NULL;
    GD_ENGINE_METHODS(LOAD)
#undef LOAD
    return found;
}

void gd_complain(const char *method, const char *message) {
    gd.print_error(message, method, "addons/boresight", 0, false);
}
