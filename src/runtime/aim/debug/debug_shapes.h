// Debug shapes: runs the stages for one character, writes nothing back, and draws what they left.
#ifndef BORE_AIM_DEBUG_DEBUG_SHAPES_H
#define BORE_AIM_DEBUG_DEBUG_SHAPES_H

#include "runtime/aim/debug/outcome.h"
#include "runtime/aim/pipeline.h"

/// Leaves alone what a stage that is off never found.
static void note_outcome(outcome *noted, const aiming *self) {
    const bore_aim *aim = self->aim;
    noted->origin = self->body.origin;
    noted->pivot = self->pivot;
    noted->target = self->target;
    noted->aim_point = self->aim_point;
    noted->weapon = self->weapon;
    noted->line = aim_line(self, mask_any(self->in_motion) ? self->aimed : self->weapon);
    memcpy(noted->slots, self->body.slots, sizeof noted->slots);
    if (aim->sights.enabled) {
        noted->eye = self->eye;
    }
    if (aim->pivot.enabled && (aim->pivot.clamp == BORE_CLAMP_CONE || aim->pivot.clamp == BORE_CLAMP_RANGES)) {
        noted->unturned = self->unturned;
        noted->ranges = ranges_frame(self);
    }
}

static size_t sketch_weapon(const bore_aim *aim, const bore_aim_state *state, const bore_aim_input *input, double dt_s,
                            const bore_transform *pose, float scale, bore_debug_shape *shapes, size_t capacity) {
    // The stages only read a job's state and pose.
    bore_job job = {&aim->base, (void *)state, input, (bore_transform *)pose, NULL};
    aiming character;
    read_characters(&character, &job, 1, dt_s, NULL);
    run_stages(&character);
    if (!mask_any(is_good(&character) & lane_is_finite(lane_of(scale)))) {
        return 0;
    }
    union {
        outcome fields;
        lane lanes[OUTCOME_LANES];
    } noted = {0};
    note_outcome(&noted.fields, &character);
    float first[OUTCOME_LANES];
    for (int i = 0; i < OUTCOME_LANES; i++) {
        first[i] = lane_get(noted.lanes[i], 0);
    }
    return bore_sketch_outcome(aim, first, scale, shapes, capacity);
}

#endif
