// Turns the joints that a solver asks for into its lists of reads and writes.
#include "runtime/pose/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "runtime/pose/skeleton.h"

bore_key bore_key_of(const char *format, ...) {
    bore_key key;
    bore_text text = bore_text_in(key.text, sizeof key.text);
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    return key;
}

bore_planner bore_planner_start(bore_plan *plan, const bore_skeleton *skeleton, const bore_allocator *allocator,
                                bore_error *error) {
    bore_planner planner = {.skeleton = skeleton, .allocator = allocator, .error = error, .plan = plan};
    plan->ray = plan->ray_on = BORE_NO_SLOT;
    planner.rest = bore_allocate(allocator, (size_t)bore_skeleton_joint_count(skeleton), sizeof *planner.rest, error);
    planner.failed = !planner.rest;
    if (planner.rest) {
        bore_skeleton_to_model(skeleton, bore_skeleton_rest_pose(skeleton), planner.rest);
    }
    return planner;
}

int32_t bore_planner_find(bore_planner *planner, const bore_joint *reference, const char *key) {
    int32_t joint = BORE_NO_JOINT;
    planner->failed =
        planner->failed || !bore_skeleton_resolve(planner->skeleton, reference, key, &joint, planner->error);
    return planner->failed ? BORE_NO_JOINT : joint;
}

int32_t bore_planner_require(bore_planner *planner, const bore_joint *reference, const char *key) {
    if (reference->name[0] == '\0') {
        BORE_PLANNER_FAIL(planner, "%s is empty. Give it the name of a joint.", key);
    }
    return bore_planner_find(planner, reference, key);
}

bool bore_planner_within(const bore_planner *planner, int32_t joint, int32_t ancestor) {
    return bore_skeleton_is_within(planner->skeleton, joint, ancestor);
}

static bool has_room(bore_planner *planner, int32_t count, int32_t capacity, const char *what) {
    if (count >= capacity && !planner->failed) {
        planner->failed = true;
        bore_fail(planner->error, BORE_TOO_LARGE, "The definition needs more than %d %s. List fewer joints in it.",
                  capacity, what);
    }
    return !planner->failed;
}

static int16_t add_slot(bore_planner *planner, int32_t joint) {
    if (!has_room(planner, planner->slot_count, BORE_MAX_SLOTS, "joints and their parents")) {
        return BORE_NO_SLOT;
    }
    planner->joints[planner->slot_count] = joint;
    return (int16_t)planner->slot_count++;
}

static bool is_marker(const bore_planner *planner, int32_t slot) {
    return (planner->markers >> slot & 1) != 0;
}

static int16_t slot_of(bore_planner *planner, int32_t joint) {
    if (joint == BORE_NO_JOINT) {
        return BORE_NO_SLOT;
    }
    for (int32_t slot = 0; slot < planner->slot_count; slot++) {
        if (planner->joints[slot] == joint && !is_marker(planner, slot)) {
            return (int16_t)slot;
        }
    }
    return add_slot(planner, joint);
}

static int16_t use(bore_planner *planner, int16_t slot) {
    if (slot != BORE_NO_SLOT) {
        planner->used |= (slot_set)1 << slot;
    }
    return slot;
}

int16_t bore_planner_read(bore_planner *planner, int32_t joint) {
    return use(planner, slot_of(planner, joint));
}

static int16_t add_write(bore_planner *planner, int32_t joint, bore_write *writes, int32_t *count, int32_t capacity) {
    int16_t slot = bore_planner_read(planner, joint);
    for (int32_t i = 0; i < *count; i++) {
        if (writes[i].joint == joint) {
            return slot;
        }
    }
    if (slot != BORE_NO_SLOT && has_room(planner, *count, capacity, "moving joints")) {
        int16_t parent = bore_planner_read(planner, bore_skeleton_parent(planner->skeleton, joint));
        writes[(*count)++] = (bore_write){.joint = joint, .slot = slot, .parent = parent};
    }
    return slot;
}

int16_t bore_planner_turn(bore_planner *planner, int32_t joint) {
    return add_write(planner, joint, planner->plan->turned, &planner->plan->turned_count, BORE_MAX_SLOTS);
}

int16_t bore_planner_move(bore_planner *planner, int32_t joint) {
    return add_write(planner, joint, planner->plan->moved, &planner->plan->moved_count, BORE_MAX_MOVED);
}

static int16_t add_marker_slot(bore_planner *planner, int32_t joint) {
    int16_t slot = use(planner, add_slot(planner, joint));
    if (slot != BORE_NO_SLOT) {
        planner->markers |= (slot_set)1 << slot;
    }
    return slot;
}

int16_t bore_planner_mark(bore_planner *planner, int32_t joint, bore_vec3 position) {
    bore_plan *plan = planner->plan;
    if (joint == BORE_NO_JOINT || !has_room(planner, plan->marker_count, BORE_MAX_MARKERS, "points on joints")) {
        return BORE_NO_SLOT;
    }
    int16_t on = slot_of(planner, joint);
    int16_t slot = add_marker_slot(planner, joint);
    plan->markers[plan->marker_count++] = (bore_marker){slot, on, position};
    return slot;
}

bore_quat bore_planner_orient(bore_planner *planner, bore_vec3 forward, bore_vec3 up, const char *key) {
    const float least_sine = 1e-3F; // Any nearer to parallel, and rounding would decide which way is up.
    if (vec3_length(vec3_cross(vec3_normalize(forward), vec3_normalize(up))) < least_sine) {
        BORE_PLANNER_FAIL(
            planner, "%sforward and %sup must be two different directions, such as [0, 0, 1] and [0, 1, 0].", key, key);
    }
    return quat_looking(forward, up);
}

void bore_planner_ray(bore_planner *planner, int32_t joint) {
    planner->plan->ray_on = slot_of(planner, joint);
    planner->plan->ray = add_marker_slot(planner, joint);
}

/// What the plan needs of one joint of the skeleton.
typedef struct joint_use {
    bool needed;
    int16_t slot; ///< Its own, or that of the descendant that it is folded into.
    int32_t place;
} joint_use;

/// Walks up from each slot's joint. Where a walk meets an earlier one the paths branch, and that joint needs a slot.
static int32_t mark_ancestors(bore_planner *planner, joint_use *uses) {
    int32_t needed_count = 0;
    int32_t named_count = planner->slot_count;
    for (int32_t slot = 0; slot < named_count; slot++) {
        int32_t joint = planner->joints[slot];
        for (; joint != BORE_NO_JOINT && !uses[joint].needed; joint = bore_skeleton_parent(planner->skeleton, joint)) {
            uses[joint] = (joint_use){.needed = true, .slot = BORE_NO_SLOT};
            needed_count++;
        }
        slot_of(planner, joint);
    }
    return needed_count;
}

static void assign_slots(const bore_planner *planner, joint_use *uses) {
    for (int32_t slot = 0; slot < planner->slot_count; slot++) {
        if (!is_marker(planner, slot)) {
            uses[planner->joints[slot]].slot = (int16_t)slot;
        }
    }
    for (int32_t slot = 0; slot < planner->slot_count; slot++) {
        int32_t joint = bore_skeleton_parent(planner->skeleton, planner->joints[slot]);
        for (; joint != BORE_NO_JOINT && uses[joint].slot == BORE_NO_SLOT;
             joint = bore_skeleton_parent(planner->skeleton, joint)) {
            uses[joint].slot = uses[planner->joints[slot]].slot;
        }
    }
}

static void assign_places(const bore_planner *planner, joint_use *uses) {
    int32_t listed = 0;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(planner->skeleton); joint++) {
        if (uses[joint].needed) {
            uses[joint].place = planner->is_compact ? listed : joint;
            planner->plan->read_joints[listed++] = joint;
        }
    }
}

static void list_reads(const bore_planner *planner, const joint_use *uses) {
    bore_plan *plan = planner->plan;
    const int32_t *order = bore_skeleton_order(planner->skeleton);
    plan->origin_read = -1;
    for (int32_t i = 0; i < bore_skeleton_joint_count(planner->skeleton); i++) {
        int32_t joint = order[i];
        if (!uses[joint].needed) {
            continue;
        }
        int32_t parent = bore_skeleton_parent(planner->skeleton, joint);
        if (plan->origin_read < 0 && planner->joints[uses[joint].slot] == joint) {
            plan->origin_read = plan->read_count;
        }
        int16_t from = (int16_t)(parent == BORE_NO_JOINT ? BORE_NO_SLOT : uses[parent].slot);
        plan->reads[plan->read_count++] = (bore_read){joint, uses[joint].place, from, uses[joint].slot};
    }
}

/// Returns whether the joint is among the writes.
static bool place_write(bore_write *writes, int32_t count, int32_t joint, int32_t place) {
    for (int32_t i = 0; i < count; i++) {
        if (writes[i].joint == joint) {
            writes[i].place = place;
            return true;
        }
    }
    return false;
}

static void list_writes(bore_plan *plan, const joint_use *uses) {
    for (int32_t i = 0; i < plan->read_count; i++) {
        int32_t joint = plan->read_joints[i];
        bool turns = place_write(plan->turned, plan->turned_count, joint, uses[joint].place);
        bool moves = place_write(plan->moved, plan->moved_count, joint, uses[joint].place);
        if (turns || moves) {
            plan->written_places[plan->written_count] = uses[joint].place;
            plan->written_joints[plan->written_count++] = joint;
        }
    }
}

/// A pose may start anywhere in a line, so each run of joints needs its last byte as well as one in every line's
/// length.
static void list_lines(bore_plan *plan, const joint_use *uses) {
    const int32_t *read = plan->read_joints;
    for (int32_t i = 0; i < plan->read_count; i++) {
        size_t start = (size_t)uses[read[i]].place * sizeof(bore_transform);
        while (i + 1 < plan->read_count && uses[read[i + 1]].place == uses[read[i]].place + 1) {
            i++;
        }
        size_t last = (size_t)(uses[read[i]].place + 1) * sizeof(bore_transform) - 1;
        for (size_t at = start; at < last + BORE_CACHE_LINE && plan->line_count < BORE_MAX_LINES;
             at += BORE_CACHE_LINE) {
            plan->lines[plan->line_count++] = (uint32_t)(at < last ? at : last);
        }
    }
}

static void find_descendants(const bore_planner *planner) {
    for (int32_t slot = 0; slot < planner->slot_count; slot++) {
        slot_set itself = (slot_set)1 << slot;
        slot_set below = itself;
        for (int32_t other = 0; other < planner->slot_count && !is_marker(planner, slot); other++) {
            below |= (slot_set)bore_planner_within(planner, planner->joints[other], planner->joints[slot]) << other;
        }
        planner->plan->below[slot] = below & planner->used;
        planner->plan->leaves |= (below & ~planner->markers) == itself ? itself : 0;
    }
}

static bool lay_out(bore_planner *planner, joint_use *uses) {
    bore_plan *plan = planner->plan;
    size_t count = (size_t)mark_ancestors(planner, uses);
    if (planner->failed) {
        return false;
    }
    plan->reads = bore_allocate(planner->allocator, count, sizeof *plan->reads, planner->error);
    plan->read_joints = bore_allocate(planner->allocator, count, sizeof *plan->read_joints, planner->error);
    if (!plan->reads || !plan->read_joints) {
        return false;
    }
    plan->slot_count = planner->slot_count;
    assign_slots(planner, uses);
    assign_places(planner, uses);
    list_reads(planner, uses);
    list_writes(plan, uses);
    list_lines(plan, uses);
    find_descendants(planner);
    return true;
}

bool bore_planner_finish(bore_planner *planner) {
    bore_release(planner->allocator, planner->rest);
    planner->rest = NULL;
    if (planner->failed) {
        return false;
    }
    size_t joint_count = (size_t)bore_skeleton_joint_count(planner->skeleton);
    joint_use *uses = bore_allocate(planner->allocator, joint_count, sizeof *uses, planner->error);
    bool done = uses && lay_out(planner, uses);
    bore_release(planner->allocator, uses);
    return done;
}

void bore_plan_release(bore_plan *plan, const bore_allocator *allocator) {
    bore_release(allocator, plan->reads);
    bore_release(allocator, plan->read_joints);
}

bore_joint_list bore_plan_reads(const bore_plan *plan) {
    return (bore_joint_list){plan->read_joints, plan->read_count};
}

bore_joint_list bore_plan_writes(const bore_plan *plan) {
    return (bore_joint_list){plan->written_joints, plan->written_count};
}

bore_joint_list bore_plan_write_places(const bore_plan *plan) {
    return (bore_joint_list){plan->written_places, plan->written_count};
}
