// Wires a take straight to the solver.
#include "cli/driver.h"

#include <math.h>
#include <string.h>

bore_take_input script_controls(const script *plan, int32_t frame) {
    if (!plan->take) {
        return (bore_take_input){.has_target = true, .target = plan->target, .weight = 1, .comfort = 1};
    }
    double start_s = fmax(frame - 1, 0) / plan->fps;
    bore_take_input keyed = bore_take_sample(plan->take, (frame - 2) / plan->fps, start_s);
    keyed.target = bore_take_sample(plan->take, start_s, frame / plan->fps).target;
    return keyed;
}

double script_step_s(const script *plan, int32_t frame) {
    return frame > 0 ? 1 / plan->fps : 0;
}

bool driver_start(driver *self, const character *actor, const script *plan, bore_error *error) {
    *self = (driver){.actor = actor, .plan = plan, .state = bore_default_aim_state()};
    return lowering_start(&self->lowerer, actor, error);
}

void driver_free(driver *self) {
    lowering_free(&self->lowerer);
}

void driver_step(driver *self, int32_t frame, aimed_frame *step) {
    bore_take_input keyed = script_controls(self->plan, frame);
    double dt_s = script_step_s(self->plan, frame);
    character_animate(self->actor, step->clip_time_s, step->animated);
    float lowered = lowering_update(&self->lowerer, keyed.sprint, dt_s, step->animated);
    memcpy(step->aimed, step->animated, self->actor->joint_count * sizeof *step->aimed);

    step->input = bore_default_aim_input();
    step->input.target = keyed.target;
    step->input.weight = keyed.weight * (1 - lowered);
    step->input.wall_distance_m = keyed.wall_distance_m;
    step->input.lock = keyed.lock;
    step->result = bore_aim_update(step->with->solver, &self->state, &step->input, dt_s, step->aimed);
}
