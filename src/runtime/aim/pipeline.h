// The weapon solver, for a group of characters that share a definition: reads them, runs the phases, and writes them.
#ifndef BORE_AIM_PIPELINE_H
#define BORE_AIM_PIPELINE_H

#include "runtime/aim/limbs/uneven.h"
#include "runtime/aim/result.h"
#include "runtime/aim/stages.h"

/// All that an update works on.
typedef struct aim_update {
    const bore_aim *aim;
    aim_context context;
    aim_state state;
    aim_phases phases;
    joints posed;
} aim_update;

LANE_RARE void replace_muzzles(aim_context *context, mask replaced, rigid *muzzle) {
    vec3 position = INPUT_VEC3_OR(context, muzzle.position, replaced, muzzle->position);
    vec3 forward = INPUT_VEC3_OR(context, muzzle.forward, replaced, vec3_zero());
    vec3 up = INPUT_VEC3_OR(context, muzzle.up, replaced, vec3_zero());
    quat rotation = quat_looking(within_float_range(forward), within_float_range(up));
    *muzzle = (rigid){position, quat_select(replaced, rotation, muzzle->rotation)};
}

LANE_FUNCTION void read_characters(aim_update *self, const bore_job *jobs, int count, double dt_s,
                                   const void *next_jobs) {
    const bore_aim *aim = self->aim = (const bore_aim *)jobs[0].solver;
    aim_context *context = &self->context;
    group_start(&context->io, &self->posed, &self->state, jobs, count, dt_s, next_jobs);
    context->rig = &aim->rig;
    context->flags = (lane_int){0};

    self->posed.plan = &aim->base.plan;
    self->posed.ray = (rigid){vec3_of(aim->rig.muzzle_position), quat_of(aim->rig.muzzle_rotation)};
    mask replaced = INPUT(context, replace_muzzle);
    if (mask_any(replaced)) {
        replace_muzzles(context, replaced, &self->posed.ray);
    }
    joints_read(&self->posed);
    // Last, since the states were the last to be prefetched.
    context->fresh = lane_gather(context->io.old_states, offsetof(bore_aim_state, fresh));
}

LANE_INLINE void run_phases(aim_update *self) {
    aim_context *context = &self->context;
    aim_phases *phases = &self->phases;
    landmarks animated;
    find_landmarks(context, &self->posed, &animated);

    intent_phase(context, self->aim, &self->state, &self->posed, &animated, &phases->intent);
    body_phase(context, self->aim, &self->state, &animated, &phases->intent, &self->posed, &phases->body);
    prefetch_results(context->io.next_jobs, sizeof(bore_aim_result));
    weapon_phase(context, self->aim, &self->state, &phases->intent, &self->posed, &phases->body, &phases->weapon);
    prefetch_inputs(context->io.next_jobs, input_size_to_prefetch(self->aim));
    limbs_phase(context, self->aim, &self->state, phases, &self->posed, &phases->limbs);
    gaze_phase(context, self->aim, &self->state, phases, &self->posed, &phases->gaze);
}

LANE_INLINE mask is_good(const aim_update *self) {
    vec3 muzzle = self->phases.limbs.muzzle.position;
    return self->context.io.valid & joints_are_finite(&self->posed) & state_is_finite(&self->context.io) &
           lane_is_finite(vec3_dot(muzzle, muzzle));
}

/// Writes the records that the stages opened, and marks those alone as fresh.
LANE_INLINE void write_state(group *io, uint32_t chosen) {
    lane4 fresh = {lane_from_bits((lane_int){0} | (int32_t)(uint32_t)io->open_quads),
                   lane_from_bits((lane_int){0} | (int32_t)(uint32_t)(io->open_quads >> 32)), lane_of(0), lane_of(0)};
    lane_scatter(io->states, offsetof(bore_aim_state, fresh), fresh, chosen & io->with_state);
    state_write(io, chosen);
}

LANE_INLINE void write_characters(aim_update *self) {
    aim_context *context = &self->context;
    mask good = is_good(self);
    mask changed = good & (self->phases.intent.weight > 0.0F);
    write_state(&context->io, mask_to_set(good) & context->io.present);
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
