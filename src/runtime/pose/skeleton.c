// Checks and keeps a hierarchy of joints, and takes poses to model space.
#include "runtime/pose/skeleton.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/matrix.h"

typedef struct joint_record {
    int32_t first_child, next_sibling;
    int32_t place, end; ///< The joint and its descendants fill `order` from `place` up to `end`.
    const char *name;
    size_t name_length;
} joint_record;

struct bore_skeleton {
    bore_allocator allocator;
    int32_t joint_count;
    joint_record *joints;
    int32_t *parents, *order;
    bore_transform *rest_pose;
    char *names;
};

bore_skeleton_def bore_default_skeleton_def(void) {
    return (bore_skeleton_def){0};
}

static const char *name_in(const bore_skeleton_def *def, int32_t joint) {
    return def->names && def->names[joint] ? def->names[joint] : "";
}

static bool check_joint(const bore_skeleton_def *def, int32_t joint, bore_error *error) {
    int32_t parent = def->parents[joint];
    if (parent < BORE_NO_JOINT || parent >= def->joint_count) {
        return bore_fail(error, BORE_INVALID, "joint %d \"%s\" has parent %d; use 0 to %d, or -1 for a root", joint,
                         name_in(def, joint), parent, def->joint_count - 1);
    }
    const bore_transform *rest = &def->rest_pose[joint];
    float length_squared = quat_dot(rest->rotation, rest->rotation);
    if (!vec3_is_finite(rest->translation) || !vec3_is_finite(rest->scale) || !lane_is_finite(length_squared)) {
        return bore_fail(error, BORE_INVALID, "joint %d \"%s\" has a NaN or infinity in its rest pose; make it finite",
                         joint, name_in(def, joint));
    }
    if (length_squared < TINY_SQUARED) {
        return bore_fail(error, BORE_INVALID, "joint %d \"%s\" has a rest rotation of zeros; use (0, 0, 0, 1) for none",
                         joint, name_in(def, joint));
    }
    return true;
}

static bool check_def(const bore_skeleton_def *def, bore_error *error) {
    if (!def || def->joint_count < 1 || !def->parents || !def->rest_pose) {
        return bore_fail(error, BORE_INVALID, "a skeleton needs a joint_count of 1 or more, parents and a rest_pose");
    }
    if (def->joint_count > BORE_MAX_JOINTS) {
        return bore_fail(error, BORE_TOO_LARGE, "the skeleton has %d joints; the limit is 65,535", def->joint_count);
    }
    for (int32_t joint = 0; joint < def->joint_count; joint++) {
        if (!check_joint(def, joint, error)) {
            return false;
        }
    }
    return true;
}

static bool copy_joints(bore_skeleton *skeleton, const bore_skeleton_def *def, bore_error *error) {
    size_t count = (size_t)def->joint_count;
    size_t name_bytes = 0;
    for (int32_t joint = 0; joint < def->joint_count; joint++) {
        size_t size = strlen(name_in(def, joint)) + 1;
        name_bytes = size < SIZE_MAX - name_bytes ? name_bytes + size : SIZE_MAX;
    }
    skeleton->joints = bore_allocate(&def->allocator, count, sizeof(joint_record), error);
    skeleton->parents = bore_allocate(&def->allocator, count, sizeof(int32_t), error);
    skeleton->order = bore_allocate(&def->allocator, count, sizeof(int32_t), error);
    skeleton->rest_pose = bore_allocate(&def->allocator, count, sizeof(bore_transform), error);
    skeleton->names = bore_allocate(&def->allocator, name_bytes, 1, error);
    if (!skeleton->joints || !skeleton->parents || !skeleton->order || !skeleton->rest_pose || !skeleton->names) {
        return false;
    }
    memcpy(skeleton->rest_pose, def->rest_pose, count * sizeof(bore_transform));
    char *name = skeleton->names;
    for (int32_t joint = 0; joint < def->joint_count; joint++) {
        size_t length = strlen(name_in(def, joint));
        memcpy(name, name_in(def, joint), length + 1);
        skeleton->parents[joint] = def->parents[joint];
        skeleton->joints[joint] = (joint_record){.first_child = BORE_NO_JOINT, .name = name, .name_length = length};
        name += length + 1;
    }
    return true;
}

// Returns the first root. Linking backward leaves siblings in the order of their indices.
static int32_t link_children(bore_skeleton *skeleton) {
    int32_t first_root = BORE_NO_JOINT;
    for (int32_t joint = skeleton->joint_count - 1; joint >= 0; joint--) {
        int32_t parent = skeleton->parents[joint];
        int32_t *first = parent == BORE_NO_JOINT ? &first_root : &skeleton->joints[parent].first_child;
        skeleton->joints[joint].next_sibling = *first;
        *first = joint;
    }
    return first_root;
}

// Walks down to children, along to siblings and back up to parents, so depth needs no stack. Returns how many it met.
static int32_t order_depth_first(bore_skeleton *skeleton) {
    joint_record *joints = skeleton->joints;
    int32_t placed = 0;
    for (int32_t joint = link_children(skeleton); joint != BORE_NO_JOINT;) {
        joints[joint].place = placed;
        skeleton->order[placed++] = joint;
        int32_t next = joints[joint].first_child;
        for (; next == BORE_NO_JOINT && joint != BORE_NO_JOINT; joint = skeleton->parents[joint]) {
            joints[joint].end = placed;
            next = joints[joint].next_sibling;
        }
        joint = next;
    }
    return placed;
}

// A joint that the walk from the roots missed hangs from a cycle, and climbing for long enough ends on that cycle.
static bool fail_on_cycle(const bore_skeleton *skeleton, bore_error *error) {
    int32_t joint = 0;
    while (skeleton->joints[joint].end != 0) {
        joint++;
    }
    for (int32_t step = 0; step < skeleton->joint_count; step++) {
        joint = skeleton->parents[joint];
    }
    return bore_fail(error, BORE_INVALID, "joint %d \"%s\" is its own ancestor; break the cycle in the parents", joint,
                     skeleton->joints[joint].name);
}

bore_skeleton *bore_skeleton_create(const bore_skeleton_def *def, bore_error *error) {
    if (!check_def(def, error)) {
        return NULL;
    }
    bore_skeleton *skeleton = bore_allocate(&def->allocator, 1, sizeof *skeleton, error);
    if (!skeleton) {
        return NULL;
    }
    skeleton->allocator = def->allocator;
    skeleton->joint_count = def->joint_count;
    if (copy_joints(skeleton, def, error)) {
        if (order_depth_first(skeleton) == def->joint_count) {
            return skeleton;
        }
        fail_on_cycle(skeleton, error);
    }
    bore_skeleton_destroy(skeleton);
    return NULL;
}

void bore_skeleton_destroy(bore_skeleton *skeleton) {
    if (skeleton) {
        bore_release(&skeleton->allocator, skeleton->joints);
        bore_release(&skeleton->allocator, skeleton->parents);
        bore_release(&skeleton->allocator, skeleton->order);
        bore_release(&skeleton->allocator, skeleton->rest_pose);
        bore_release(&skeleton->allocator, skeleton->names);
        bore_release(&skeleton->allocator, skeleton);
    }
}

static bool has_joint(const bore_skeleton *skeleton, int32_t joint) {
    return joint >= 0 && joint < skeleton->joint_count;
}

int32_t bore_skeleton_joint_count(const bore_skeleton *skeleton) {
    return skeleton->joint_count;
}

int32_t bore_skeleton_parent(const bore_skeleton *skeleton, int32_t joint) {
    return has_joint(skeleton, joint) ? skeleton->parents[joint] : BORE_NO_JOINT;
}

const char *bore_skeleton_name(const bore_skeleton *skeleton, int32_t joint) {
    return has_joint(skeleton, joint) ? skeleton->joints[joint].name : "";
}

size_t bore_skeleton_name_length(const bore_skeleton *skeleton, int32_t joint) {
    return has_joint(skeleton, joint) ? skeleton->joints[joint].name_length : 0;
}

const bore_transform *bore_skeleton_rest_pose(const bore_skeleton *skeleton) {
    return skeleton->rest_pose;
}

const int32_t *bore_skeleton_parents(const bore_skeleton *skeleton) {
    return skeleton->parents;
}

const int32_t *bore_skeleton_order(const bore_skeleton *skeleton) {
    return skeleton->order;
}

bool bore_skeleton_is_within(const bore_skeleton *skeleton, int32_t joint, int32_t ancestor) {
    if (!has_joint(skeleton, joint) || !has_joint(skeleton, ancestor)) {
        return false;
    }
    int32_t place = skeleton->joints[joint].place;
    return place >= skeleton->joints[ancestor].place && place < skeleton->joints[ancestor].end;
}

void bore_skeleton_to_model(const bore_skeleton *skeleton, const bore_transform *pose, bore_matrix *matrices) {
    for (int32_t place = 0; place < skeleton->joint_count; place++) {
        int32_t joint = skeleton->order[place];
        int32_t parent = skeleton->parents[joint];
        bore_matrix local = matrix_from_transform(&pose[joint]);
        matrices[joint] = parent == BORE_NO_JOINT ? local : matrix_mul(&matrices[parent], &local);
    }
}

bore_matrix bore_joint_to_model(const int32_t *parents, const bore_transform *pose, int32_t joint) {
    bore_matrix matrix = matrix_identity();
    for (; joint != BORE_NO_JOINT; joint = parents[joint]) {
        bore_matrix local = matrix_from_transform(&pose[joint]);
        matrix = matrix_mul(&local, &matrix);
    }
    return matrix;
}

bore_vec3 bore_skeleton_rest_position(const bore_skeleton *skeleton, int32_t joint) {
    vec3 position = vec3_zero();
    for (; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(skeleton, joint)) {
        bore_matrix local = matrix_from_transform(&bore_skeleton_rest_pose(skeleton)[joint]);
        position = matrix_point(&local, position);
    }
    return position;
}
