#include "classes/solvers.h"

#include "classes/settings.h"
#include "godot_records.h"

typedef struct gaze_solver {
    solver base;
    bore_gaze *gaze;
    bore_gaze_input input;
    bore_gaze_result result;
    bore_gaze_state state;
} gaze_solver;

static void start_with_defaults(void *instance) {
    ((gaze_solver *)instance)->input = bore_default_gaze_input();
}

static void finish(void *instance) {
    bore_gaze_destroy(((gaze_solver *)instance)->gaze);
    solver_finish(instance);
}

static void reset(const gd_call *call) {
    ((gaze_solver *)call->self)->state = bore_default_gaze_state();
}

static void start(const gd_call *call) {
    gaze_solver *self = call->self;
    const settings *rig = call->opened[0];
    pose *posed = call->opened[1];
    if (!settings_expect(call, 0, SETTINGS_RIG) || !gd_expect(call, posed->joint_count > 0, "The pose is empty.")) {
        return;
    }
    bore_gaze_destroy(self->gaze);
    self->gaze = bore_gaze_create(posed->model->skeleton, &rig->as.rig.rig, NULL, &self->base.report.error);
    solver_attach(&self->base, NULL, posed);
    reset(call);
    gd_return_bool(call, self->gaze);
}

static void update(const gd_call *call) {
    gaze_solver *self = call->self;
    if (gd_expect(call, self->gaze, "The solver hasn't been started.")) {
        pose *posed = self->base.pose;
        bore_gaze_input input = self->input;
        input.weight *= (float)gd_float(call, 2);
        pose_read(posed, bore_gaze_reads(self->gaze));
        self->result = bore_gaze_update(self->gaze, &self->state, &input, gd_float(call, 0), posed->joints);
        pose_write(posed, bore_gaze_writes(self->gaze), (float)gd_float(call, 1));
    }
}

static const gd_method methods[] = {
    {.name = "start",
     .run = start,
     .is_exclusive = true,
     .returns = {.type = GD_BOOL},
     .parameters = {{"rig", GD_OBJECT, &settings_class}, {"pose", GD_OBJECT, &pose_class}}},
    {.name = "reset", .run = reset},
    {.name = "update",
     .run = update,
     .is_exclusive = true,
     .parameters = {{"delta", GD_FLOAT}, {"influence", GD_FLOAT}, {"interest", GD_FLOAT}}},
    SOLVER_RECORD("get_input", gaze_solver, input, gaze_input_class),
    SOLVER_RECORD("get_result", gaze_solver, result, gaze_result_class),
    REPORTER_METHODS,
    {0},
};

const gd_class gaze_solver_class = {.name = "BoresightGazeSolver",
                                    .size = sizeof(gaze_solver),
                                    .start = start_with_defaults,
                                    .finish = finish,
                                    .methods = methods};
