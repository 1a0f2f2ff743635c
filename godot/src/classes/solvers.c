#include "classes/solvers.h"

#include "classes/record.h"

#include <stdlib.h>

void solver_attach(solver *self, outfit *made, pose *posed) {
    outfit *old_outfit = self->outfit;
    pose *old_pose = self->pose;
    self->outfit = gd_retain(made);
    self->pose = gd_retain(posed);
    self->shape_count = 0;
    gd_release(old_outfit);
    gd_release(old_pose);
}

void solver_finish(void *instance) {
    solver *self = instance;
    solver_attach(self, NULL, NULL);
    free(self->shapes);
    reporter_reset(&self->report);
}

bool solver_expect_match(const gd_call *call, const outfit *made, const pose *posed) {
    bool matches = posed ? posed->joint_count > 0 && posed->model == made->character : !made->character;
    return gd_expect(call, matches, "The pose and the outfit must be of the same model.");
}

void solver_get_record(const gd_call *call) {
    record_return_view(call, (char *)call->self + *(const size_t *)call->method->data);
}

void solver_set_debugging(const gd_call *call) {
    solver *self = call->self;
    if (gd_bool(call, 0) != (self->shapes != NULL)) {
        free(self->shapes);
        self->shapes = gd_bool(call, 0) ? calloc(SOLVER_MAX_SHAPES, sizeof *self->shapes) : NULL;
        self->shape_count = 0;
    }
}

/// Of the last update; null past the last.
void solver_get_debug_shape(const gd_call *call) {
    const solver *self = call->self;
    int32_t index = gd_int(call, 0);
    bool exists = index >= 0 && index < SOLVER_MAX_SHAPES && (size_t)index < self->shape_count;
    record_return_copy(call, exists ? &self->shapes[index] : NULL);
}
