// Compiles a mask: each joint's weight, and the joints that are blended in model space.
#include "runtime/anim/mask.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/vec3.h"
#include "runtime/pose/mask.h"
#include "runtime/pose/skeleton.h"

typedef struct masked_joint {
    float weight;
    bool is_anchor, is_in_trunk;
} masked_joint;

// The index of `joint` among the first `count` of a list, or -1.
static int32_t place_of(const int32_t *listed, int32_t count, int32_t joint) {
    for (int32_t i = 0; i < count; i++) {
        if (listed[i] == joint) {
            return i;
        }
    }
    return -1;
}

static bool resolve_listed(const bore_skeleton *skeleton, const bore_mask_def *def, int32_t *listed,
                           bore_error *error) {
    for (int32_t i = 0; i < def->joint_count; i++) {
        char key[BORE_NAME_SIZE];
        bore_format(key, sizeof key, "mask.joints[%d].joint", i);
        if (!bore_skeleton_resolve(skeleton, &def->joints[i].joint, key, &listed[i], error)) {
            return false;
        }
        if (listed[i] == BORE_NO_JOINT) {
            return bore_fail(error, BORE_INVALID, "%s is empty; name a joint, or remove the entry", key);
        }
        if (place_of(listed, i, listed[i]) >= 0) {
            return bore_fail(error, BORE_INVALID, "%s lists \"%s\" again; remove one of the entries", key,
                             def->joints[i].joint.name);
        }
    }
    return true;
}

// Anchors come depth first, so the last that holds a joint is the nearest above it.
static void add_anchor(bore_mask *self, const bore_skeleton *skeleton, int32_t joint, masked_joint *joints) {
    int32_t above = self->anchor_count - 1;
    while (above != NO_ANCHOR && !bore_skeleton_is_within(skeleton, joint, self->anchors[above].joint)) {
        above--;
    }
    self->anchors[self->anchor_count++] = (bore_anchor){.joint = joint, .above = above, .weight = joints[joint].weight};
    joints[joint].is_anchor = true;
    for (; joint != BORE_NO_JOINT && !joints[joint].is_in_trunk; joint = self->parents[joint]) {
        joints[joint].is_in_trunk = true;
        self->trunk[self->trunk_count++] = (bore_trunk_joint){joint, bore_skeleton_rest_pose(skeleton)[joint].rotation};
    }
}

static void weigh_joints(bore_mask *self, const bore_skeleton *skeleton, const bore_mask_def *def,
                         const int32_t *listed, masked_joint *joints) {
    const int32_t *order = bore_skeleton_order(skeleton);
    float root_weight = def->joint_count == 0 ? 1.0F : 0.0F;
    for (int32_t place = 0; place < bore_skeleton_joint_count(skeleton); place++) {
        int32_t joint = order[place], parent = bore_skeleton_parent(skeleton, joint);
        int32_t entry = place_of(listed, def->joint_count, joint);
        float inherited = parent == BORE_NO_JOINT ? root_weight : joints[parent].weight;
        self->parents[joint] = parent;
        joints[joint].weight = entry >= 0 ? def->joints[entry].weight : inherited;
        if (entry >= 0 && def->model_space) {
            add_anchor(self, skeleton, joint, joints);
        }
    }
}

static void list_runs(bore_mask *self, const masked_joint *joints, int32_t joint_count) {
    float last_weight = 0;
    for (int32_t joint = 0; joint < joint_count; joint++) {
        float weight = joints[joint].is_anchor ? 0 : joints[joint].weight;
        if (weight > 0 && weight == last_weight) {
            self->runs[self->run_count - 1].count++;
        } else if (weight > 0) {
            self->runs[self->run_count++] = (bore_masked_run){joint, 1, weight};
        }
        last_weight = weight;
    }
}

// The axis nearest to the line from the first anchor's parent to the farthest anchor, which is that of the spine.
static vec3 find_up(const bore_mask *self, const bore_skeleton *skeleton) {
    vec3 base = bore_skeleton_rest_position(skeleton, self->parents[self->anchors[0].joint]);
    vec3 longest = vec3_zero();
    for (int32_t i = 0; i < self->anchor_count; i++) {
        vec3 line = vec3_sub(bore_skeleton_rest_position(skeleton, self->anchors[i].joint), base);
        longest = vec3_dot(line, line) > vec3_dot(longest, longest) ? line : longest;
    }
    float most = largest_part(longest);
    if (lane_abs(longest.y) == most) {
        return (vec3){0, 1, 0};
    }
    return lane_abs(longest.z) == most ? (vec3){0, 0, 1} : (vec3){1, 0, 0};
}

static bool compile(bore_mask *self, const bore_skeleton *skeleton, const bore_mask_def *def, const int32_t *listed,
                    bore_error *error) {
    size_t count = (size_t)bore_skeleton_joint_count(skeleton);
    self->parents = bore_allocate(&self->allocator, count, sizeof *self->parents, error);
    self->runs = bore_allocate(&self->allocator, count, sizeof *self->runs, error);
    self->trunk = bore_allocate(&self->allocator, count, sizeof *self->trunk, error);
    masked_joint *joints = bore_allocate(&self->allocator, count, sizeof *joints, error);
    bool allocated = self->parents && self->runs && self->trunk && joints;
    if (allocated) {
        weigh_joints(self, skeleton, def, listed, joints);
        list_runs(self, joints, (int32_t)count);
    }
    bore_release(&self->allocator, joints);
    return allocated;
}

bore_mask_def bore_default_mask_def(void) {
    bore_mask_def def;
    bore_table_defaults(&bore_mask_table, &def);
    return def;
}

bore_mask *bore_mask_create(const bore_skeleton *skeleton, const bore_mask_def *def, const bore_allocator *allocator,
                            bore_error *error) {
    if (!skeleton || !def) {
        bore_fail(error, BORE_INVALID, "a mask needs a skeleton and a definition, such as a rig's \"mask\"");
        return NULL;
    }
    int32_t listed[BORE_MAX_MASK_JOINTS] = {0};
    if (!bore_table_check(&bore_mask_table, def, "mask", error) || !resolve_listed(skeleton, def, listed, error)) {
        return NULL;
    }
    bore_mask *self = bore_allocate(allocator, 1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->allocator = allocator ? *allocator : (bore_allocator){0};
    self->kernels = bore_pose_kernels_at(BORE_USUAL_WIDTH);
    if (!compile(self, skeleton, def, listed, error)) {
        bore_mask_destroy(self);
        return NULL;
    }
    if (self->anchor_count > 0) {
        self->keep_tilt = def->keep_tilt;
        self->up = find_up(self, skeleton);
        bore_mask_find_rest_frames(self, bore_skeleton_rest_pose(skeleton));
    }
    return self;
}

void bore_mask_destroy(bore_mask *joint_mask) {
    if (joint_mask) {
        bore_release(&joint_mask->allocator, joint_mask->trunk);
        bore_release(&joint_mask->allocator, joint_mask->runs);
        bore_release(&joint_mask->allocator, joint_mask->parents);
        bore_release(&joint_mask->allocator, joint_mask);
    }
}
