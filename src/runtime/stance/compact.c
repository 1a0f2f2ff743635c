// Lays a stance out for compact poses: the aim's joints first, where its solver expects them, and then the stance's
// own.
#include "runtime/stance/stance.h"

#include "base/error.h"
#include "base/memory.h"
#include "runtime/batch/dispatch.h"

/// `places` has one for each joint of the skeleton, or BORE_NO_JOINT. A joint that has none yet takes the next.
static int32_t place_of(bore_stance *self, int32_t *places, int32_t joint) {
    if (places[joint] == BORE_NO_JOINT) {
        places[joint] = self->joint_count;
        self->joints[self->joint_count++] = joint;
    }
    return places[joint];
}

static void add_places(bore_stance *self, int32_t *places, bore_joint_list list) {
    for (int32_t i = 0; i < list.count; i++) {
        place_of(self, places, list.joints[i]);
    }
}

static void replace_with_places(bore_stance *self, int32_t *places, int32_t *joints, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        joints[i] = place_of(self, places, joints[i]);
    }
}

static void place_writes(bore_write *writes, int32_t count, const int32_t *places) {
    for (int32_t i = 0; i < count; i++) {
        writes[i].place = places[writes[i].joint];
    }
}

static void place_limb(bore_limb *limb, const int32_t *places) {
    bore_plan *plan = &((bore_solver *)limb)->plan;
    for (int32_t i = 0; i < plan->read_count; i++) {
        plan->reads[i].place = places[plan->reads[i].joint];
    }
    place_writes(plan->turned, plan->turned_count, places);
    place_writes(plan->moved, plan->moved_count, places);
}

static bool lay_out(bore_stance *self, bore_joint_list first, bore_error *error) {
    if (first.joints[first.count - 1] >= self->joint_count) {
        return bore_fail(error, BORE_INVALID, "The solver was made for another skeleton than the stance.");
    }
    int32_t *places = bore_allocate(&self->allocator, (size_t)self->joint_count, sizeof *places, error);
    if (!places) {
        return false;
    }
    for (; self->joint_count > 0; self->joint_count--) {
        places[self->joint_count - 1] = BORE_NO_JOINT;
    }
    add_places(self, places, first);
    replace_with_places(self, places, self->raised.places, self->raised.count);
    replace_with_places(self, places, self->low_ready.places, self->low_ready.count);
    replace_with_places(self, places, self->to_gun.places, self->to_gun.count);
    replace_with_places(self, places, self->to_hand.places, self->to_hand.count);
    for (int32_t i = 0; i < self->standing.count; i++) {
        replace_with_places(self, places, &self->standing.joints[i].joint, 1);
    }
    if (self->support) {
        add_places(self, places, bore_limb_reads(self->support));
        place_limb(self->support, places);
    }
    bore_release(&self->allocator, places);
    return true;
}

bore_stance *bore_stance_create_compact(const bore_skeleton *skeleton, const bore_rig_def *rig,
                                        const bore_mount_def *mount, const bore_aim *aim,
                                        const bore_allocator *allocator, bore_error *error) {
    if (!aim) {
        bore_fail(error, BORE_INVALID, "A compact stance needs the solver whose poses it shares.");
        return NULL;
    }
    bore_stance *self = bore_stance_create(skeleton, rig, mount, allocator, error);
    if (self && !lay_out(self, bore_aim_reads(aim), error)) {
        bore_stance_destroy(self);
        return NULL;
    }
    return self;
}

bore_joint_list bore_stance_joints(const bore_stance *stance) {
    return (bore_joint_list){stance->joints, stance->joint_count};
}
