// Strings, names, packed arrays and variants.
#include "engine.h"

#include "support/test.h"

#include <stdlib.h>

_Static_assert(sizeof(variant) == sizeof(gd_variant) && sizeof(packed) <= sizeof(gd_array), "They must fit.");

static const size_t item_sizes[GD_TYPE_COUNT] = {[GD_BYTES] = 1,
                                                 [GD_INTS] = sizeof(int32_t),
                                                 [GD_FLOATS] = sizeof(float),
                                                 [GD_STRINGS] = sizeof(gd_string),
                                                 [GD_VECTORS] = sizeof(bore_vec3)};
static int block_count;

void *engine_allocate(size_t size) {
    block_count += size > 0;
    return size > 0 ? calloc(1, size) : NULL;
}

void engine_release(void *block) {
    block_count -= block != NULL;
    free(block);
}

int engine_block_count(void) {
    return block_count;
}

static void *copy_block(const void *bytes, size_t size) {
    return size > 0 ? memcpy(engine_allocate(size), bytes, size) : NULL;
}

const char *engine_text(const void *string) {
    const char *text = *(char *const *)string;
    return text ? text : "";
}

static void make_text(void *made, const char *text) {
    *(char **)made = copy_block(text, strlen(text) + 1);
}

static void destroy_text(void *string) {
    engine_release(*(char **)string);
}

void engine_string_new_with_utf8_chars(gd_string *made, const char *text) {
    make_text(made, text);
}

void engine_string_name_new_with_utf8_chars(gd_name *made, const char *text) {
    make_text(made, text);
}

/// It writes no final 0.
int64_t engine_string_to_utf8_chars(const gd_string *string, char *text, int64_t capacity) {
    int64_t size = (int64_t)strlen(engine_text(string));
    for (int64_t i = 0; text && i < size && i < capacity; i++) {
        text[i] = engine_text(string)[i];
    }
    return size;
}

gd_destructor engine_variant_get_ptr_destructor(gd_type type) {
    assert_true(type == GD_STRING || type == GD_NAME);
    return destroy_text;
}

static void *item_at(const gd_array *array, gd_type type, int64_t index) {
    const packed *held = (const packed *)array;
    assert_true(index >= 0 && index < held->count);
    return (char *)held->items + (size_t)index * item_sizes[type];
}

static void size_of(void *array, const void *const *arguments, void *returned, int32_t count) {
    (void)arguments;
    assert_int_equal(count, 0);
    *(int64_t *)returned = ((packed *)array)->count;
}

/// Godot leaves new numbers as the heap had them. The extension resizes only the empty arrays that it returns.
static void resize(packed *array, gd_type type, int64_t count) {
    assert_true(array->count == 0 && count >= 0);
    *array = (packed){engine_allocate((size_t)count * item_sizes[type]), count};
    if (array->items && type != GD_STRINGS) {
        memset(array->items, 0xFF, (size_t)count * item_sizes[type]);
    }
}

// clang-format off
#define ARRAYS(X) X(byte, GD_BYTES) X(int32, GD_INTS) X(float32, GD_FLOATS) X(string, GD_STRINGS) X(vector3, GD_VECTORS)
// clang-format on

#define DEFINE(name, type)                                                                                \
    void *engine_packed_##name##_array_operator_index(gd_array *array, int64_t index) {                   \
        return item_at(array, type, index);                                                               \
    }                                                                                                     \
    const void *engine_packed_##name##_array_operator_index_const(const gd_array *array, int64_t index) { \
        return item_at(array, type, index);                                                               \
    }                                                                                                     \
    static void resize_##name(void *array, const void *const *arguments, void *returned, int32_t count) { \
        assert_int_equal(count, 1);                                                                       \
        resize(array, type, *(const int64_t *)arguments[0]);                                              \
        *(int64_t *)returned = 0;                                                                         \
    }
ARRAYS(DEFINE)
#undef DEFINE

gd_builtin_method engine_variant_get_ptr_builtin_method(gd_type type, const gd_name *method, int64_t hash) {
#define ENTRY(name, type) [type] = resize_##name,
    static const gd_builtin_method resizers[GD_TYPE_COUNT] = {ARRAYS(ENTRY)};
#undef ENTRY
    if (resizers[type] && strcmp(engine_text(method), "size") == 0 && hash == 3173160232) {
        return size_of;
    }
    return strcmp(engine_text(method), "resize") == 0 && hash == 848867239 ? resizers[type] : NULL;
}

variant value_of_items(gd_type type, const void *items, int64_t count) {
    assert_true(type != GD_STRINGS || count == 0);
    return (variant){type, .array = {copy_block(items, (size_t)count * item_sizes[type]), count}};
}

void *value_contents(variant *held) {
    if (held->type == GD_TRANSFORM) {
        return held->transform;
    }
    return held->type == GD_NIL ? NULL : &held->whole;
}

static void *open_variant(gd_variant *given) {
    return value_contents((variant *)given);
}

gd_variant_opener engine_variant_get_ptr_internal_getter(gd_type type) {
    assert_int_not_equal(type, GD_NIL);
    return open_variant;
}

static void make_object_variant(gd_variant *made, void *object) {
    *(variant *)made = value_of_object(*(gd_object **)object);
}

gd_variant_maker engine_get_variant_from_type_constructor(gd_type type) {
    assert_int_equal(type, GD_OBJECT);
    return make_object_variant;
}

gd_type engine_variant_get_type(const gd_variant *given) {
    return ((const variant *)given)->type;
}

uint64_t engine_variant_get_object_instance_id(const gd_variant *given) {
    return engine_variant_get_type(given) == GD_OBJECT ? ((const variant *)given)->id : 0;
}

static bool is_number(gd_type type) {
    return type == GD_BOOL || type == GD_INT || type == GD_FLOAT;
}

bool engine_variant_can_convert_strict(gd_type from, gd_type to) {
    return from == to || (is_number(from) && is_number(to)) || (from == GD_NIL && to == GD_OBJECT) ||
           (from == GD_NAME && to == GD_STRING);
}

static variant convert_number(const variant *given, gd_type type) {
    double real = given->type == GD_BOOL ? given->flag : (double)given->whole;
    real = given->type == GD_FLOAT ? given->real : real;
    if (type == GD_INT) { // As x86-64 rounds what is out of range.
        return (variant){type, .whole = fabs(real) < 0x1p63 ? (int64_t)real : INT64_MIN};
    }
    return type == GD_BOOL ? (variant){type, .flag = real != 0} : (variant){type, .real = real};
}

static void copy_as(variant *made, const variant *given, gd_type type) {
    *made = *given;
    made->type = type;
    if (is_number(type) && type != given->type) {
        *made = convert_number(given, type);
    } else if (type == GD_STRING) {
        make_text((void *)&made->text, engine_text((const void *)&given->text));
    } else if (type == GD_TRANSFORM) {
        made->transform = copy_block(given->transform, sizeof *given->transform);
    } else if (item_sizes[type] > 0) {
        made->array.items = copy_block(given->array.items, (size_t)given->array.count * item_sizes[type]);
    }
}

void engine_variant_construct(gd_type type, gd_variant *made, const gd_variant *const *arguments, int32_t count,
                              gd_call_error *error) {
    variant blank = {type, .array = {NULL, 0}};
    gd_transform identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
    if (type == GD_TRANSFORM) {
        blank.transform = &identity;
    }
    const variant *given = count > 0 ? (const variant *)arguments[0] : &blank;
    assert_true(count == 0 || (count == 1 && type != GD_OBJECT));
    assert_true(engine_variant_can_convert_strict(given->type, type));
    copy_as((variant *)made, given, type);
    error->kind = GD_CALL_OK;
}

void engine_variant_destroy(gd_variant *given) {
    variant held = *(variant *)given;
    *(variant *)given = (variant){GD_NIL, .whole = 0};
    if (held.type == GD_STRING || held.type == GD_NAME) {
        engine_release(held.text);
    } else if (held.type == GD_TRANSFORM) {
        engine_release(held.transform);
    } else if (held.type == GD_OBJECT) {
        gd_object *object = engine_object_get_instance_from_id(held.id);
        if (object && engine_is_a(object->of, "RefCounted")) {
            engine_ref_set_object((void *)&object, NULL);
        }
    } else if (item_sizes[held.type] > 0) {
        for (int64_t i = 0; held.type == GD_STRINGS && i < held.array.count; i++) {
            destroy_text((gd_string *)held.array.items + i);
        }
        engine_release(held.array.items);
    }
}
