// The engines' spaces, and conversion between their axes and (forward, right, up).
#include "runtime/pose/space.h"

#include "base/error.h"
#include "math/vec3.h"

static const char *const axis_words[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};

static const bore_row space_rows[] = {
    BORE_ENUM(bore_space, forward, axis_words, BORE_POSITIVE_Z, "The axis that the character faces along."),
    BORE_ENUM(bore_space, right, axis_words, BORE_NEGATIVE_X, "The axis that points to the character's right."),
    BORE_ENUM(bore_space, up, axis_words, BORE_POSITIVE_Y, "The axis that points up."),
    BORE_FLOAT(bore_space, units_per_metre, "", 1, 1e-4, 1e6, "How many of the model's units make a metre."),
};

const bore_table bore_space_table = BORE_TABLE(bore_space, space_rows);

bore_space bore_space_gltf(void) {
    return (bore_space){BORE_POSITIVE_Z, BORE_NEGATIVE_X, BORE_POSITIVE_Y, 1};
}

bore_space bore_space_godot(void) {
    return (bore_space){BORE_NEGATIVE_Z, BORE_POSITIVE_X, BORE_POSITIVE_Y, 1};
}

bore_space bore_space_unity(void) {
    return (bore_space){BORE_POSITIVE_Z, BORE_POSITIVE_X, BORE_POSITIVE_Y, 1};
}

bore_space bore_space_unreal(void) {
    return (bore_space){BORE_POSITIVE_X, BORE_POSITIVE_Y, BORE_POSITIVE_Z, 100};
}

bore_vec3 bore_space_to_model(const bore_space *space, bore_offset offset) {
    vec3 ahead = vec3_scale(bore_axis_vector(space->forward), offset.forward);
    vec3 level = vec3_along(ahead, bore_axis_vector(space->right), offset.right);
    return vec3_along(level, bore_axis_vector(space->up), offset.up);
}

bore_offset bore_space_from_model(const bore_space *space, bore_vec3 vector) {
    return (bore_offset){vec3_dot(vector, bore_axis_vector(space->forward)),
                         vec3_dot(vector, bore_axis_vector(space->right)),
                         vec3_dot(vector, bore_axis_vector(space->up))};
}

float bore_space_handedness(const bore_space *space) {
    vec3 across = vec3_cross(bore_axis_vector(space->forward), bore_axis_vector(space->up));
    return vec3_dot(across, bore_axis_vector(space->right));
}

bore_axes bore_space_axes(const bore_space *space) {
    return (bore_axes){bore_axis_vector(space->forward), bore_axis_vector(space->right), bore_axis_vector(space->up),
                       bore_space_handedness(space), space->units_per_metre};
}

bool bore_space_check(const bore_space *space, bore_error *error) {
    if (!bore_table_check(&bore_space_table, space, "space", error)) {
        return false;
    }
    if (bore_space_handedness(space) == 0) {
        return bore_fail(error, BORE_INVALID,
                         "space has forward %s, right %s and up %s; give each a different one of x, y and z",
                         axis_words[space->forward], axis_words[space->right], axis_words[space->up]);
    }
    return true;
}
