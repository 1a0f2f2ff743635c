// What a GDScript does, for a test: it makes values and objects, and calls methods by name. Each value lasts until it
// is dropped or the test ends.
#ifndef TEST_GODOT_SCRIPT_H
#define TEST_GODOT_SCRIPT_H

#include "engine.h"

#include "support/test.h"

/// Each test gets an engine of its own, which must end with nothing leaked and no error that the test didn't take.
// clang-format off
#define TYPED_TEST(name) {#name " (typed)", name, start_typed_script, end_script, NULL}
#define UNTYPED_TEST(name) {#name " (untyped)", name, start_untyped_script, end_script, NULL}
#define SCRIPT_TEST(name) TYPED_TEST(name), UNTYPED_TEST(name)
// clang-format on

/// A typed script passes bare values where their types are the parameters' own. Otherwise, Godot passes variants.
int start_typed_script(void **state);
int start_untyped_script(void **state);
int end_script(void **state);

variant *null(void);
variant *flag(bool given);
variant *whole(int64_t given);
variant *real(double given);
variant *text(const char *given);
variant *string_name(const char *given);
variant *vector(bore_vec3 given);
variant *transform(gd_transform given);
variant *items(gd_type type, const void *given, int64_t count);
variant *bytes(const char *given);

variant *new_object(const char *class_name);
variant *new_skeleton(const bore_transform *bones, int32_t count);

/// Assigns null to it.
void drop(variant *held);

/// Node.free. Its value goes on naming it.
void free_node(const variant *node);

/// For a loop: drops every value that was made since the mark, and frees the nodes among them.
int mark_values(void);
void drop_values_since(int mark);

/// `error` gets the engine's own refusal, such as for an argument of the wrong type.
variant *call_method(const variant *self, const bound_method *method, variant *const *arguments, int count,
                     gd_call_error *error);

/// call(self, name, arguments...) fails the test where the engine refuses.
#define call(...) call_named(__VA_ARGS__, (variant *)NULL)
variant *call_named(const variant *self, const char *name, ...);

/// Of a property, or a path of them such as "gun.trigger". Setting one assigns each part back, as GDScript does.
variant *get(const variant *self, const char *path);
void set(const variant *self, const char *path, variant *given);

static inline const char *text_of(const variant *held) {
    assert_int_equal(held->type, GD_STRING);
    return held->text ? held->text : "";
}

static inline bool is_null(const variant *held) {
    return held->type == GD_NIL || (held->type == GD_OBJECT && !held->object);
}

#define assert_complaint(part) assert_contains(engine_take_error(), part)

#endif
