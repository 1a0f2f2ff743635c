// The part of Godot's extension interface that the add-on uses, as Godot 4.4 has it. Later versions keep all of it,
// unless they are built with `deprecated=no`.
#ifndef BORE_GODOT_INTERFACE_H
#define BORE_GODOT_INTERFACE_H

#include <stdbool.h>
#include <stdint.h>

/// Variant.Type
typedef enum gd_type {
    GD_NIL = 0,
    GD_BOOL = 1,
    GD_INT = 2,
    GD_FLOAT = 3,
    GD_STRING = 4,
    GD_VECTOR3 = 9,
    GD_TRANSFORM = 18,
    GD_NAME = 21,
    GD_OBJECT = 24,
    GD_BYTES = 29,
    GD_INTS = 30,
    GD_FLOATS = 32,
    GD_STRINGS = 34,
    GD_VECTORS = 36,
    GD_TYPE_COUNT,
} gd_type;

// Values that only the engine looks into, at their sizes in a 64-bit build of single precision.
// clang-format off
typedef struct gd_string { uint64_t opaque; } gd_string;
typedef struct gd_name { uint64_t opaque; } gd_name;
typedef struct gd_array { uint64_t opaque[2]; } gd_array; ///< Any of the packed arrays.
typedef struct gd_variant { uint64_t opaque[3]; } gd_variant;
// clang-format on
typedef struct gd_object gd_object;
typedef struct gd_method_bind gd_method_bind;

/// Transform3D
typedef struct gd_transform {
    float rows[3][3];
    float origin[3];
} gd_transform;

typedef enum gd_level {
    GD_LEVEL_SCENE = 2,
    GD_LEVEL_EDITOR = 3,
} gd_level;

typedef struct gd_initialization {
    gd_level minimum_level;
    void *user;
    void (*initialize)(void *user, gd_level level);
    void (*deinitialize)(void *user, gd_level level);
} gd_initialization;

typedef struct gd_call_error {
    enum {
        GD_CALL_OK = 0,
        GD_CALL_INVALID_ARGUMENT = 2,
        GD_CALL_TOO_MANY_ARGUMENTS = 3,
        GD_CALL_TOO_FEW_ARGUMENTS = 4,
    } kind;
    int32_t argument, expected;
} gd_call_error;

enum {
    GD_HINT_ENUM = 2,
    GD_USAGE_SCRIPT_ONLY = 0,
    GD_USAGE_STORED_AND_SHOWN = 6,
    GD_METHOD_NORMAL = 1,
};

typedef struct gd_property_info {
    gd_type type;
    const gd_name *name, *class_name;
    uint32_t hint;
    const gd_string *hint_string;
    uint32_t usage;
} gd_property_info;

typedef struct gd_method_info {
    const gd_name *name;
    void *user;
    void (*call)(void *user, void *instance, const gd_variant *const *arguments, int64_t count, gd_variant *returned,
                 gd_call_error *error);
    void (*call_typed)(void *user, void *instance, const void *const *arguments, void *returned);
    uint32_t flags;
    bool returns;
    const gd_property_info *returned;
    int32_t returned_metadata;
    uint32_t argument_count;
    const gd_property_info *arguments;
    const int32_t *argument_metadata;
    uint32_t default_count;
    const gd_variant *const *defaults;
} gd_method_info;

typedef struct gd_class_info {
    bool is_virtual, is_abstract, is_exposed, is_runtime;
    const gd_string *icon_path;
    void (*unused_object_hooks[11])(void);
    gd_object *(*create)(void *user, bool notify);
    void (*destroy)(void *user, void *instance);
    void (*unused_virtual_hooks[4])(void);
    void *user;
} gd_class_info;

typedef struct gd_binding_hooks {
    void (*unused[3])(void);
} gd_binding_hooks;

typedef void (*gd_function)(void);
typedef gd_function (*gd_lookup)(const char *name);
typedef void (*gd_destructor)(void *value);
typedef void (*gd_builtin_method)(void *value, const void *const *arguments, void *returned, int32_t count);
typedef void *(*gd_variant_opener)(gd_variant *variant);
typedef void (*gd_variant_maker)(gd_variant *variant, void *value);

// clang-format off
/// X(result, name, parameters), under the names that the engine looks them up by.
#define GD_ENTRY_POINTS(X) \
    X(void, print_error, (const char *message, const char *function, const char *file, int32_t line, bool notify)) \
    X(gd_type, variant_get_type, (const gd_variant *variant)) \
    X(bool, variant_can_convert_strict, (gd_type from, gd_type to)) \
    X(void, variant_construct, (gd_type type, gd_variant *made, const gd_variant *const *arguments, int32_t count, \
                                gd_call_error *error)) \
    X(void, variant_destroy, (gd_variant *variant)) \
    X(uint64_t, variant_get_object_instance_id, (const gd_variant *variant)) \
    X(gd_variant_opener, variant_get_ptr_internal_getter, (gd_type type)) \
    X(gd_variant_maker, get_variant_from_type_constructor, (gd_type type)) \
    X(gd_destructor, variant_get_ptr_destructor, (gd_type type)) \
    X(gd_builtin_method, variant_get_ptr_builtin_method, (gd_type type, const gd_name *method, int64_t hash)) \
    X(void, string_new_with_utf8_chars, (gd_string *made, const char *text)) \
    X(int64_t, string_to_utf8_chars, (const gd_string *string, char *text, int64_t capacity)) \
    X(void, string_name_new_with_utf8_chars, (gd_name *made, const char *text)) \
    X(void *, packed_byte_array_operator_index, (gd_array *array, int64_t index)) \
    X(void *, packed_int32_array_operator_index, (gd_array *array, int64_t index)) \
    X(void *, packed_float32_array_operator_index, (gd_array *array, int64_t index)) \
    X(void *, packed_string_array_operator_index, (gd_array *array, int64_t index)) \
    X(void *, packed_vector3_array_operator_index, (gd_array *array, int64_t index)) \
    X(const void *, packed_byte_array_operator_index_const, (const gd_array *array, int64_t index)) \
    X(const void *, packed_int32_array_operator_index_const, (const gd_array *array, int64_t index)) \
    X(const void *, packed_float32_array_operator_index_const, (const gd_array *array, int64_t index)) \
    X(const void *, packed_string_array_operator_index_const, (const gd_array *array, int64_t index)) \
    X(const void *, packed_vector3_array_operator_index_const, (const gd_array *array, int64_t index)) \
    X(void, object_method_bind_ptrcall, (const gd_method_bind *method, gd_object *object, \
                                         const void *const *arguments, void *returned)) \
    X(void, object_destroy, (gd_object *object)) \
    X(void, object_set_instance, (gd_object *object, const gd_name *class_name, void *instance)) \
    X(void, object_set_instance_binding, (gd_object *object, void *token, void *binding, \
                                          const gd_binding_hooks *hooks)) \
    X(void *, object_get_instance_binding, (gd_object *object, void *token, const gd_binding_hooks *hooks)) \
    X(gd_object *, object_cast_to, (const gd_object *object, void *class_tag)) \
    X(gd_object *, object_get_instance_from_id, (uint64_t id)) \
    X(uint64_t, object_get_instance_id, (const gd_object *object)) \
    X(void, ref_set_object, (void *reference, gd_object *object)) \
    X(gd_object *, classdb_construct_object2, (const gd_name *class_name)) \
    X(void *, classdb_get_class_tag, (const gd_name *class_name)) \
    X(const gd_method_bind *, classdb_get_method_bind, (const gd_name *class_name, const gd_name *method, \
                                                        int64_t hash)) \
    X(void, classdb_register_extension_class4, (void *library, const gd_name *name, const gd_name *parent, \
                                                const gd_class_info *info)) \
    X(void, classdb_register_extension_class_method, (void *library, const gd_name *class_name, \
                                                      const gd_method_info *info)) \
    X(void, classdb_register_extension_class_property, (void *library, const gd_name *class_name, \
                                                        const gd_property_info *info, const gd_name *setter, \
                                                        const gd_name *getter)) \
    X(void, classdb_register_extension_class_integer_constant, (void *library, const gd_name *class_name, \
                                                                const gd_name *enum_name, const gd_name *name, \
                                                                int64_t value, bool is_flag)) \
    X(void, classdb_unregister_extension_class, (void *library, const gd_name *name)) \
    X(void, editor_help_load_xml_from_utf8_chars, (const char *xml))

/// X(class, method, hash) for each method of the engine's that the add-on calls. The hash is of its signature.
#define GD_ENGINE_METHODS(X) \
    X(Object, notification, 4023243586) \
    X(RefCounted, reference, 2240911060) \
    X(RefCounted, unreference, 2240911060) \
    X(Resource, emit_changed, 3218959716) \
    X(Node3D, get_transform, 3229777777) \
    X(Node3D, set_transform, 2952846383) \
    X(Skeleton3D, get_bone_count, 3905245786) \
    X(Skeleton3D, get_bone_pose_position, 711720468) \
    X(Skeleton3D, get_bone_pose_rotation, 476865136) \
    X(Skeleton3D, get_bone_pose_scale, 711720468) \
    X(Skeleton3D, set_bone_pose_position, 1530502735) \
    X(Skeleton3D, set_bone_pose_rotation, 2823819782) \
    X(Skeleton3D, set_bone_pose_scale, 1530502735)
// clang-format on

typedef struct gd_engine {
    void *library;
// NOLINTNEXTLINE(bugprone-macro-parentheses): These are parts of a declaration.
#define GD_DECLARE(result, name, parameters) result(*name) parameters;
    GD_ENTRY_POINTS(GD_DECLARE)
#undef GD_DECLARE
#define GD_DECLARE(class, method, hash) const gd_method_bind *method;
    GD_ENGINE_METHODS(GD_DECLARE)
#undef GD_DECLARE
    gd_destructor destroy_string, destroy_name;
    gd_builtin_method size_of[GD_TYPE_COUNT], resize[GD_TYPE_COUNT]; ///< For the packed arrays.
    void *node_tag, *skeleton_tag;
} gd_engine;

extern gd_engine gd;

/// Returns false, and complains, where the engine lacks an entry point.
bool gd_load_entry_points(gd_lookup lookup, void *library);

/// Once the scene's classes exist. Returns false where the engine lacks a method.
bool gd_load_engine_methods(void);

/// Reports a mistake in a script's call, as push_error does.
void gd_complain(const char *method, const char *message);

#endif
