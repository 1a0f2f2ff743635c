// The weapon solver, for a group of characters that share a definition: reads them, runs the phases, and writes them.
#ifndef BORE_AIM_PIPELINE_H
#define BORE_AIM_PIPELINE_H

#include "runtime/aim/limbs/uneven.h"
#include "runtime/aim/read.h"
#include "runtime/aim/result.h"

/// As far as the first character's last update wrote.
LANE_INLINE size_t state_size_to_prefetch(const aim_context *context) {
    uint32_t words[2];
    memcpy(words, context->io.old_states[0] + offsetof(bore_aim_state, fresh), sizeof words);
    return (size_t)(last_slot(words[0] | (uint64_t)words[1] << 32 | 1) + 1) * QUAD_SIZE;
}

LANE_INLINE void run_phases(aim_update *self) {
    aim_context *context = &self->context;
    aim_phases *phases = &self->phases;
    group_plan_prefetch(&context->io, input_size_to_prefetch(self->aim), state_size_to_prefetch(context),
                        sizeof(bore_aim_result));
    landmarks animated;
    find_landmarks(context, &self->posed, &animated);

    intent_phase(context, self->aim, &self->state, &self->posed, &animated, &phases->intent);
    body_phase(context, self->aim, &self->state, &animated, &phases->intent, &self->posed, &phases->body);
    weapon_phase(context, self->aim, &self->state, &phases->intent, &self->posed, &phases->body, &phases->weapon);
    group_finish_prefetch(&context->io);
    limbs_phase(context, self->aim, &self->state, phases, &self->posed, &phases->limbs);
    gaze_phase(context, self->aim, &self->state, phases, &self->posed, &phases->gaze);
}

LANE_INLINE mask is_good(const aim_update *self) {
    vec3 muzzle = self->phases.limbs.muzzle.position;
    return self->context.io.valid & joints_are_finite(&self->posed) & state_is_finite(&self->context.io) &
           lane_is_finite(vec3_dot(muzzle, muzzle));
}

/// Writes the records that the stages opened, and marks those alone as fresh.
LANE_INLINE void write_state(const aim_context *context, uint32_t chosen) {
    const group *io = &context->io;
    lane4 fresh = {lane_from_bits((lane_int){0} | (int32_t)(uint32_t)io->open_quads),
                   lane_from_bits((lane_int){0} | (int32_t)(uint32_t)(io->open_quads >> 32)), lane_of(0), lane_of(0)};
    lane4 last = context->fresh;
    lane_int changes = (lane_to_bits(fresh.a) ^ lane_to_bits(last.a)) | (lane_to_bits(fresh.b) ^ lane_to_bits(last.b)) |
                       lane_to_bits(last.c) | lane_to_bits(last.d);
    if (mask_any(changes != 0)) { // Nearly every update opens the same ones as the last.
        lane_scatter(io->states, offsetof(bore_aim_state, fresh), fresh, chosen & io->with_state);
    }
    state_write(io, chosen);
}

LANE_INLINE void write_characters(aim_update *self) {
    aim_context *context = &self->context;
    mask good = is_good(self);
    mask changed = good & (self->phases.intent.weight > 0.0F);
    write_state(context, mask_to_set(good) & context->io.present);
    joints_write(&self->posed, mask_to_set(changed) & context->io.present);

    flag_drifting_hands(context, &self->phases);
    if (mask_any(changed & self->posed.uneven)) {
        correct_uneven_scale(context, changed & self->posed.uneven, &self->posed, &self->phases);
    }
    report(context, &self->phases, &self->aim->wall, self->aim->pivot.enabled, mask_to_set(good));
}

static void solve_weapons(const bore_job *jobs, int count, double dt_s, const void *next_jobs) {
    aim_update update;
    read_characters(&update, jobs, count, dt_s, next_jobs);
    run_phases(&update);
    write_characters(&update);
}

#endif
