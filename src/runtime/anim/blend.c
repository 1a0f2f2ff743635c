// Cross-fades poses, and layers one over another through a mask.
#include "boresight/blend.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/quat.h"
#include "runtime/anim/mask_rest.h"
#include "runtime/anim/tilt.h"
#include "runtime/pose/mask.h"
#include "runtime/pose/skeleton.h"
#include "runtime/pose/space.h"

enum {
    NO_ANCHOR = -1
};

typedef struct masked_joint {
    int32_t parent;
    float weight;
    bool is_in_trunk; ///< An anchor, or above one.
    quat rest;
} masked_joint;

/// A listed joint, whose rotation is blended in model space. Its path runs up to the anchor above it, or to its root.
typedef struct anchor {
    int32_t joint;
    int32_t above; ///< An earlier anchor, or NO_ANCHOR.
} anchor;

struct bore_mask {
    bore_allocator allocator;
    int32_t joint_count, anchor_count;
    masked_joint *joints;
    anchor anchors[BORE_MAX_MASK_JOINTS];
    float keep_tilt;
    vec3 up; ///< Or down: only its line matters.
    quat rest_frames[BORE_MAX_MASK_JOINTS];
};

static quat blend_rotation(quat from, quat to, float weight) {
    const float straight_from = 0.997F; // Within 9 degrees, the chord keeps to the arc's rate within 0.001 degrees.
    if (weight >= 1) {
        return to;
    }
    from = quat_normalize(from);
    to = quat_beside(quat_normalize(to), from);
    if (quat_dot(from, to) < straight_from) {
        return quat_slerp(from, to, weight);
    }
    return quat_normalize(
        quat_from_parts(vec3_lerp(quat_vector(from), quat_vector(to), weight), from.w + (to.w - from.w) * weight));
}

LANE_INLINE void blend_transform(bore_transform *from, const bore_transform *to, float weight) {
    if (weight >= 1) {
        *from = *to;
    } else if (weight > 0) {
        from->translation = vec3_lerp(from->translation, to->translation, weight);
        from->rotation = blend_rotation(from->rotation, to->rotation, weight);
        from->scale = vec3_lerp(from->scale, to->scale, weight);
    }
}

void bore_pose_blend(bore_transform *pose, const bore_transform *other, float weight, int32_t joint_count) {
    for (int32_t joint = 0; joint < joint_count; joint++) {
        blend_transform(&pose[joint], &other[joint], weight);
    }
}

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
static void add_anchor(bore_mask *self, const bore_skeleton *skeleton, int32_t joint) {
    int32_t above = self->anchor_count - 1;
    while (above != NO_ANCHOR && !bore_skeleton_is_within(skeleton, joint, self->anchors[above].joint)) {
        above--;
    }
    self->anchors[self->anchor_count++] = (anchor){joint, above};
    for (; joint != BORE_NO_JOINT; joint = self->joints[joint].parent) {
        self->joints[joint].is_in_trunk = true;
    }
}

static void compile(bore_mask *self, const bore_skeleton *skeleton, const bore_mask_def *def, const int32_t *listed) {
    const int32_t *order = bore_skeleton_order(skeleton);
    float root_weight = def->joint_count == 0 ? 1.0F : 0.0F;
    for (int32_t place = 0; place < self->joint_count; place++) {
        int32_t joint = order[place], parent = bore_skeleton_parent(skeleton, joint);
        int32_t entry = place_of(listed, def->joint_count, joint);
        float inherited = parent == BORE_NO_JOINT ? root_weight : self->joints[parent].weight;
        self->joints[joint] = (masked_joint){parent, entry >= 0 ? def->joints[entry].weight : inherited, false,
                                             bore_skeleton_rest_pose(skeleton)[joint].rotation};
        if (entry >= 0 && def->model_space) {
            add_anchor(self, skeleton, joint);
        }
    }
}

// Negative scales are a half turn about the axis whose sign is the odd one out, and perhaps a reflection through the
// origin. That reflection commutes with every rotation, so only the half turn matters to the joints below.
LANE_INLINE quat with_mirror(quat rotation, vec3 scale) {
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    if (x == y && y == z) {
        return rotation;
    }
    return quat_mul(rotation, (quat){(float)(y == z), (float)(x == z), (float)(x == y), 0});
}

// The rotation to model space of an anchor's parent, given those of the earlier anchors.
static quat parent_frame(const bore_mask *self, anchor at, const bore_transform *pose, const quat *frames) {
    int32_t top = at.above == NO_ANCHOR ? BORE_NO_JOINT : self->anchors[at.above].joint;
    quat frame = quat_identity();
    for (int32_t joint = self->joints[at.joint].parent; joint != top; joint = self->joints[joint].parent) {
        frame = quat_mul(with_mirror(pose[joint].rotation, pose[joint].scale), frame);
    }
    return at.above == NO_ANCHOR ? frame : quat_mul(frames[at.above], frame);
}

static void find_frames(const bore_mask *self, const bore_transform *pose, quat *frames) {
    for (int32_t i = 0; i < self->anchor_count; i++) {
        const bore_transform *local = &pose[self->anchors[i].joint];
        frames[i] =
            quat_mul(parent_frame(self, self->anchors[i], pose, frames), with_mirror(local->rotation, local->scale));
    }
}

// The axis nearest to the line from the first anchor's parent to the farthest anchor, which is that of the spine.
static vec3 find_up(const bore_mask *self, const bore_skeleton *skeleton) {
    vec3 base = bore_skeleton_rest_position(skeleton, self->joints[self->anchors[0].joint].parent);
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
    self->joint_count = bore_skeleton_joint_count(skeleton);
    self->joints = bore_allocate(allocator, (size_t)self->joint_count, sizeof *self->joints, error);
    if (!self->joints) {
        bore_mask_destroy(self);
        return NULL;
    }
    compile(self, skeleton, def, listed);
    if (self->anchor_count > 0) {
        self->keep_tilt = def->keep_tilt;
        self->up = find_up(self, skeleton);
        find_frames(self, bore_skeleton_rest_pose(skeleton), self->rest_frames);
    }
    return self;
}

void bore_mask_destroy(bore_mask *joint_mask) {
    if (joint_mask) {
        bore_release(&joint_mask->allocator, joint_mask->joints);
        bore_release(&joint_mask->allocator, joint_mask);
    }
}

// Turns each anchor from `frames` toward `goals`, under parents that have already moved. Leaves `frames` as they end.
static void turn_anchors(const bore_mask *self, bore_transform *pose, quat *frames, const quat *goals, float weight) {
    for (int32_t i = 0; i < self->anchor_count; i++) {
        anchor at = self->anchors[i];
        bore_transform *local = &pose[at.joint];
        quat parent = parent_frame(self, at, pose, frames);
        float share = self->joints[at.joint].weight * weight;
        if (share > 0) {
            frames[i] = blend_rotation(frames[i], goals[i], share);
            local->rotation = quat_normalize(with_mirror(quat_mul(quat_inverse(parent), frames[i]), local->scale));
        } else {
            frames[i] = quat_mul(parent, with_mirror(local->rotation, local->scale));
        }
    }
}

// Tilts each of `goals` as the locomotion has tilted that anchor's frame. As the trunk lies down, they give way to it.
static void keep_tilts(const bore_mask *self, const quat *frames, quat *goals) {
    float lying[BORE_MAX_MASK_JOINTS]; // Each goes by the lowest anchor of its own branch.
    for (int32_t i = 0; i < self->anchor_count; i++) {
        int32_t above = self->anchors[i].above;
        quat from_rest = quat_normalize(quat_mul(frames[i], quat_inverse(self->rest_frames[i])));
        lying[i] = above == NO_ANCHOR ? lying_share(from_rest, self->up) : lying[above];
        quat tilted = quat_mul(without_twist(from_rest, self->up), goals[i]);
        quat kept = blend_rotation(tilted, frames[i], lane_max(lying[i], inverted_share(from_rest, self->up)));
        goals[i] = blend_rotation(goals[i], kept, self->keep_tilt);
    }
}

bool bore_mask_keeps_tilt(const bore_mask *joint_mask) {
    return joint_mask->keep_tilt > 0;
}

void bore_mask_set_up_axis(bore_mask *joint_mask, bore_axis up) {
    joint_mask->up = bore_axis_vector(up);
}

void bore_mask_rest_trunk(const bore_mask *joint_mask, bore_transform *pose) {
    for (int32_t joint = 0; joint < joint_mask->joint_count; joint++) {
        if (joint_mask->joints[joint].is_in_trunk) {
            pose[joint].rotation = joint_mask->joints[joint].rest;
        }
    }
}

void bore_mask_layer(const bore_mask *joint_mask, bore_transform *pose, const bore_transform *layer, float weight) {
    if (!(weight > 0)) {
        return;
    }
    weight = lane_min(weight, 1);
    quat frames[BORE_MAX_MASK_JOINTS], goals[BORE_MAX_MASK_JOINTS];
    find_frames(joint_mask, pose, frames);
    find_frames(joint_mask, layer, goals);
    if (bore_mask_keeps_tilt(joint_mask)) {
        keep_tilts(joint_mask, frames, goals);
    }
    for (int32_t joint = 0; joint < joint_mask->joint_count; joint++) {
        blend_transform(&pose[joint], &layer[joint], joint_mask->joints[joint].weight * weight);
    }
    turn_anchors(joint_mask, pose, frames, goals, weight);
}
