// Wires a take straight to the solver.
#include "cli/run/driver.h"

#include <string.h>

driver driver_for(const character *actor, const script *plan) {
    return (driver){.actor = actor, .plan = plan, .state = bore_default_aim_state()};
}

void driver_step(driver *self, int32_t frame, aimed_frame *step) {
    bore_take_input keyed = script_controls(self->plan, frame);
    double dt_s = script_step_s(self->plan, frame);
    character_play_clip(self->actor, step->clip_time_s, step->animated);
    float lowered = bore_stance_update(self->actor->stance, &self->stance, keyed.sprint, dt_s, step->animated);
    memcpy(step->aimed, step->animated, self->actor->joint_count * sizeof *step->aimed);

    step->input = bore_default_aim_input();
    step->input.target = keyed.target;
    step->input.weight = keyed.weight * (1 - lowered);
    step->input.wall_distance_m = keyed.wall_distance_m;
    step->input.lock = keyed.lock;
    step->result = bore_aim_update(step->with->solver, &self->state, &step->input, dt_s, step->aimed);
}
