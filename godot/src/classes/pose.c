#include "classes/pose.h"

#include "engine/transforms.h"

#include <boresight/blend.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An importer's rest and pose differ by rounding alone: well under a tenth of a degree, or a thousandth of a length.
static const float least_motion = 1e-3F;

static void finish(void *instance) {
    pose *self = instance;
    free(self->links);
    free(self->joints);
    free(self->compact);
    free(self->matrices);
    free(self->all_joints);
    gd_release(self->model);
}

bore_joint_list pose_all_joints(const pose *self) {
    return (bore_joint_list){self->all_joints, self->joint_count};
}

/// The scene may free an object at any time, so a link keeps its number. Bones in a row mostly share one.
typedef struct finder {
    uint64_t id;
    gd_object *object;
} finder;

/// Moving a node can run a script that frees it, so a node is never remembered.
static gd_object *find(finder *last, const joint_link *link) {
    if (link->bone < 0 || link->object_id != last->id) {
        *last = (finder){link->bone < 0 ? 0 : link->object_id, gd.object_get_instance_from_id(link->object_id)};
    }
    return last->object;
}

static bool differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

static bore_transform read_bone(gd_object *skeleton, int64_t bone) {
    bore_transform local;
    const void *arguments[] = {&bone};
    gd.object_method_bind_ptrcall(gd.get_bone_pose_position, skeleton, arguments, &local.translation);
    gd.object_method_bind_ptrcall(gd.get_bone_pose_rotation, skeleton, arguments, &local.rotation);
    gd.object_method_bind_ptrcall(gd.get_bone_pose_scale, skeleton, arguments, &local.scale);
    return local;
}

/// Where the scene still holds what was last written, nothing has animated the joint since.
static void read_joint(joint_link *link, gd_object *object) {
    if (link->bone >= 0) {
        bore_transform local = read_bone(object, link->bone);
        if (link->is_undone_by_godot || differ(&local, &link->shown, sizeof local)) {
            link->animated = link->shown = local;
        }
        return;
    }
    gd_transform local;
    gd.object_method_bind_ptrcall(gd.get_transform, object, NULL, &local);
    if (differ(&local, &link->seen, sizeof local)) {
        link->animated = link->shown = gd_to_parts(&local, link->animated.rotation);
        link->own = link->seen = local;
    }
}

static bore_transform animated_joint(pose *self, finder *last, int32_t joint) {
    joint_link *link = &self->links[joint];
    gd_object *object = find(last, link);
    if (object) {
        read_joint(link, object);
    }
    return link->animated;
}

void pose_read(pose *self, bore_joint_list joints) {
    finder last = {0};
    for (int32_t i = 0; i < joints.count; i++) {
        self->joints[joints.joints[i]] = animated_joint(self, &last, joints.joints[i]);
    }
}

void pose_read_compact(pose *self, bore_joint_list joints) {
    finder last = {0};
    for (int32_t i = 0; i < joints.count; i++) {
        self->compact[i] = animated_joint(self, &last, joints.joints[i]);
    }
}

/// Each write has the skeleton recompute the bones below, so only the parts that changed are written.
static void write_bone(const joint_link *link, gd_object *skeleton, const bore_transform *local) {
    int64_t bone = link->bone;
    if (differ(&local->translation, &link->shown.translation, sizeof local->translation)) {
        const void *arguments[] = {&bone, &local->translation};
        gd.object_method_bind_ptrcall(gd.set_bone_pose_position, skeleton, arguments, NULL);
    }
    if (differ(&local->rotation, &link->shown.rotation, sizeof local->rotation)) {
        const void *arguments[] = {&bone, &local->rotation};
        gd.object_method_bind_ptrcall(gd.set_bone_pose_rotation, skeleton, arguments, NULL);
    }
    if (differ(&local->scale, &link->shown.scale, sizeof local->scale)) {
        const void *arguments[] = {&bone, &local->scale};
        gd.object_method_bind_ptrcall(gd.set_bone_pose_scale, skeleton, arguments, NULL);
    }
}

static void show(pose *self, joint_link *link, gd_object *object, bore_transform local) {
    if (object && differ(&local, &link->shown, sizeof local)) {
        if (link->bone >= 0) {
            write_bone(link, object, &local);
        } else {
            link->seen = differ(&local, &link->animated, sizeof local) ? gd_from_parts(local) : link->own;
            gd.object_method_bind_ptrcall(gd.set_transform, object, (const void *[]){&link->seen}, NULL);
        }
        link->shown = local;
    }
    bool is_changed = !link->is_undone_by_godot && differ(&link->shown, &link->animated, sizeof local);
    self->changed_count += is_changed - link->is_changed;
    link->is_changed = is_changed;
}

static void write_joint(pose *self, finder *last, int32_t joint, bore_transform local, float influence) {
    joint_link *link = &self->links[joint];
    if (!link->is_undone_by_godot && influence < 1) {
        bore_pose_blend(&local, &link->animated, 1 - influence, 1);
    }
    show(self, link, find(last, link), local);
}

void pose_write(pose *self, bore_joint_list joints, float influence) {
    finder last = {0};
    for (int32_t i = 0; i < joints.count; i++) {
        write_joint(self, &last, joints.joints[i], self->joints[joints.joints[i]], influence);
    }
}

void pose_write_compact(pose *self, bore_joint_list joints, float influence) {
    finder last = {0};
    for (int32_t i = 0; i < joints.count; i++) {
        write_joint(self, &last, joints.joints[i], self->compact[i], influence);
    }
}

void pose_restore(pose *self) {
    finder last = {0};
    for (int32_t joint = 0; joint < self->joint_count && self->changed_count > 0; joint++) {
        joint_link *link = &self->links[joint];
        gd_object *object = link->is_changed ? find(&last, link) : NULL;
        if (object) {
            read_joint(link, object);
            show(self, link, object, link->animated);
        }
    }
}

static float distance(bore_vec3 a, bore_vec3 b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z);
}

bool pose_is_at_rest(const pose *self, int32_t joint) {
    const bore_transform *rest = &bore_skeleton_rest_pose(self->model->skeleton)[joint];
    const bore_transform *now = &self->links[joint].animated;
    bore_quat a = now->rotation, b = rest->rotation;
    float side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0F : 1.0F;
    float turn = distance((bore_vec3){a.x, a.y, a.z}, (bore_vec3){side * b.x, side * b.y, side * b.z});
    float size = 1 + distance(rest->translation, (bore_vec3){0, 0, 0});
    return turn + fabsf(a.w - side * b.w) < least_motion &&
           distance(now->translation, rest->translation) < least_motion * size;
}

static void start(const gd_call *call) {
    pose *self = call->self;
    model *given = call->opened[0];
    if (!gd_expect(call, !self->model, "The pose has its model already.") || !model_expect_skeleton(call, given)) {
        return;
    }
    int32_t count = bore_skeleton_joint_count(given->skeleton);
    self->model = gd_retain(given);
    self->links = calloc((size_t)count, sizeof *self->links);
    self->joints = calloc((size_t)count, sizeof *self->joints);
    self->compact = calloc((size_t)count, sizeof *self->compact);
    self->matrices = calloc((size_t)count, sizeof *self->matrices);
    self->all_joints = calloc((size_t)count, sizeof *self->all_joints);
    bool has_memory = self->links && self->joints && self->compact && self->matrices && self->all_joints;
    if (!gd_expect(call, has_memory, "Out of memory.")) {
        return;
    }
    for (int32_t joint = 0; joint < count; joint++) {
        bore_transform rest = self->joints[joint] = bore_skeleton_rest_pose(given->skeleton)[joint];
        self->links[joint] = (joint_link){.bone = -1, .animated = rest, .shown = rest};
        self->links[joint].own = self->links[joint].seen = gd_from_parts(rest);
        self->all_joints[joint] = joint;
    }
    self->joint_count = count;
}

static bool expect_joints(const gd_call *call, int32_t first, int64_t count) {
    const pose *self = call->self;
    return gd_expect(call, first >= 0 && first + count <= self->joint_count, "The model has no such joint.");
}

static void link_bones(const gd_call *call) {
    pose *self = call->self;
    gd_object *skeleton = gd.object_cast_to(gd_object_at(call, 0), gd.skeleton_tag);
    if (!gd_expect(call, skeleton, "That is no Skeleton3D.")) {
        return;
    }
    int64_t count = 0;
    gd.object_method_bind_ptrcall(gd.get_bone_count, skeleton, NULL, &count);
    for (int32_t bone = 0; bone < count && expect_joints(call, gd_int(call, 1), count); bone++) {
        joint_link *link = &self->links[gd_int(call, 1) + bone];
        link->object_id = gd.object_get_instance_id(skeleton);
        link->bone = bone;
        link->is_undone_by_godot = gd_bool(call, 2);
    }
}

static void link_node(const gd_call *call) {
    pose *self = call->self;
    gd_object *node = gd.object_cast_to(gd_object_at(call, 0), gd.node_tag);
    if (gd_expect(call, node, "That is no Node3D.") && expect_joints(call, gd_int(call, 1), 1)) {
        joint_link *link = &self->links[gd_int(call, 1)];
        link->object_id = gd.object_get_instance_id(node);
        link->bone = -1;
        link->is_undone_by_godot = false;
    }
}

static void restore(const gd_call *call) {
    pose_restore(call->self);
}

static void get_joint_to_model(const gd_call *call) {
    pose *self = call->self;
    if (expect_joints(call, gd_int(call, 0), 1)) {
        bore_skeleton_to_model(self->model->skeleton, self->joints, self->matrices);
        gd_return_transform(call, gd_from_matrix(self->matrices[gd_int(call, 0)]));
    }
}

static const gd_method methods[] = {
    {.name = "start", .run = start, .parameters = {{"model", GD_OBJECT, &model_class}}},
    {.name = "link_bones",
     .run = link_bones,
     .parameters = {{"skeleton", GD_OBJECT}, {"first_joint", GD_INT}, {"is_undone_by_godot", GD_BOOL}}},
    {.name = "link_node", .run = link_node, .parameters = {{"node", GD_OBJECT}, {"joint", GD_INT}}},
    {.name = "restore", .run = restore, .is_exclusive = true},
    {.name = "get_joint_to_model",
     .run = get_joint_to_model,
     .returns = {.type = GD_TRANSFORM},
     .parameters = {{"joint", GD_INT}}},
    {0},
};

const gd_class pose_class = {.name = "BoresightPose", .size = sizeof(pose), .finish = finish, .methods = methods};
