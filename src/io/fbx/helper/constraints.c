// Finds motion that a take leaves to a solver. A node's stored values are its constraints' result at rest, so they stay
// true in a take that moves nothing that the constraints follow. So do keys that an exporter has baked.
#include "base/error.h"
#include "io/fbx/helper/take.h"

static const bore_fbx_object *parent_of(const bore_fbx_object *node) {
    for (const bore_fbx_link *link = node->outputs; link; link = link->next_output) {
        if (link->property.size == 0 && bore_fbx_is_a(link->to, "Model", NULL)) {
            return link->to;
        }
    }
    return NULL;
}

// The count ends a cycle of parents.
static bool moves(const bore_fbx_file *file, const bore_fbx_take *take, const bore_fbx_object *object) {
    for (size_t count = 0; object && count < file->object_count; count++) {
        if (bore_fbx_is_keyed(take, object, BORE_FBX_ANY_CHANNEL)) {
            return true;
        }
        object = parent_of(object);
    }
    return false;
}

// Cameras and lights are left out, so it is no loss where they point.
static bool matters(const bore_fbx_object *node) {
    return node->node != BORE_ABSENT && !bore_fbx_is_a(node, "Model", "Camera") &&
           !bore_fbx_is_a(node, "Model", "Light");
}

static bool has_result_baked(const bore_fbx_take *take, const bore_fbx_object *constraint,
                             const bore_fbx_object *node) {
    bool baked_translation = bore_fbx_is_baked(take, node, BORE_FBX_TRANSLATION);
    if (bore_fbx_is_a(constraint, "Constraint", "Position From Positions")) {
        return baked_translation;
    }
    if (bore_fbx_is_a(constraint, "Constraint", "Scale From Scales")) {
        return bore_fbx_is_baked(take, node, BORE_FBX_SCALING);
    }
    return bore_fbx_is_baked(take, node, BORE_FBX_ROTATION) &&
           (baked_translation || !bore_fbx_is_a(constraint, "Constraint", "Parent-Child"));
}

static bool check_constraint(const bore_fbx_file *file, const bore_fbx_take *take, const bore_fbx_object *constraint,
                             bore_error *error) {
    bool input_moves = moves(file, take, constraint);
    const bore_fbx_object *unbaked = NULL;
    for (const bore_fbx_link *link = constraint->inputs; link; link = link->next_input) {
        bool is_driven = bore_span_starts(link->property, "Constrained") || bore_fbx_is(link->property, "First Joint");
        input_moves = input_moves || moves(file, take, link->from);
        if (is_driven && matters(link->from) && !has_result_baked(take, constraint, link->from)) {
            unbaked = link->from;
        }
    }
    return !input_moves || !unbaked ||
           bore_fail(error, BORE_UNSUPPORTED, "the constraint \"%s\" moves \"%s\"", constraint->name, unbaked->name);
}

// A HumanIK character's bones follow the effectors of its control rig, until the take is plotted to them.
static bool check_character(const bore_fbx_file *file, const bore_fbx_take *take, const bore_fbx_object *character,
                            bore_error *error) {
    for (const bore_fbx_link *link = character->inputs; link; link = link->next_input) {
        if (link->from->node != BORE_ABSENT && bore_fbx_is_baked(take, link->from, BORE_FBX_ROTATION)) {
            return true;
        }
    }
    for (const bore_fbx_object *object = file->objects; object < file->objects + file->object_count; object++) {
        if ((bore_fbx_is_a(object, "Model", "IKEffector") || bore_fbx_is_a(object, "Model", "FKEffector")) &&
            bore_fbx_is_keyed(take, object, BORE_FBX_ANY_CHANNEL)) {
            return bore_fail(error, BORE_UNSUPPORTED, "a control rig moves the character \"%s\"", character->name);
        }
    }
    return true;
}

// A node may also look at another, take its transform from another's property, or join its keys by a quaternion spline.
static bool check_node(const bore_fbx_file *file, const bore_fbx_take *take, const bore_fbx_object *node,
                       bore_error *error) {
    bool is_unbaked = !bore_fbx_is_baked(take, node, BORE_FBX_ROTATION);
    for (const bore_fbx_link *link = node->inputs; link; link = link->next_input) {
        bool looks = is_unbaked && bore_fbx_is(link->property, "LookAtProperty");
        bool copies = bore_span_starts(link->property, "Lcl ");
        if ((looks && (moves(file, take, link->from) || moves(file, take, node))) ||
            (copies && bore_fbx_is_keyed(take, link->from, BORE_FBX_ANY_CHANNEL))) {
            return bore_fail(error, BORE_UNSUPPORTED, "\"%s\" is constrained to \"%s\"", node->name, link->from->name);
        }
    }
    return !is_unbaked || !bore_fbx_is_keyed(take, node, BORE_FBX_ROTATION) ||
           bore_fbx_scalar(node, "QuaternionInterpolate", 0) == 0 ||
           bore_fail(error, BORE_UNSUPPORTED, "\"%s\" uses quaternion interpolation between its keys", node->name);
}

bool bore_fbx_check_constraints(const bore_fbx_file *file, const bore_fbx_take *take, bore_error *error) {
    bool sound = true;
    for (size_t i = 0; sound && i < file->object_count; i++) {
        const bore_fbx_object *object = &file->objects[i];
        if (matters(object)) {
            sound = check_node(file, take, object, error);
        } else if (bore_fbx_is_a(object, "Constraint", NULL) && bore_fbx_scalar(object, "Active", 1) != 0 &&
                   (bore_fbx_scalar(object, "Weight", 100) != 0 || moves(file, take, object))) {
            bool is_character = bore_fbx_is_a(object, "Constraint", "Character");
            sound = (is_character ? check_character : check_constraint)(file, take, object, error);
        }
    }
    return sound;
}
