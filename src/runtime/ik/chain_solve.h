// The aim chain, for a group of characters that share a definition.
//
// Each link takes its fraction of the rotation that would finish the job from where the links before it left off. The
// springs and the overall weight then act on those finished turns, each in its own link's frame.
#ifndef BORE_IK_CHAIN_SOLVE_H
#define BORE_IK_CHAIN_SOLVE_H

#include "math/spring.h"
#include "runtime/batch/input.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/pose_write.h"
#include "runtime/batch/prefetch.h"
#include "runtime/batch/state.h"
#include "runtime/ik/chain.h"
#include "runtime/ik/turning.h"

typedef struct link_state {
    quat needed;    ///< The whole rotation that it last needed; zeros before the first update.
    lane4 turn;     ///< Its own turn as a rotation vector; then 1 once the spring runs.
    lane4 velocity; ///< The spring's velocity; then 1 while its roll lags.
} link_state;
_Static_assert(BORE_LANES * sizeof(bore_chain_state) == BORE_MAX_CHAIN_LINKS * sizeof(link_state),
               "a state holds every link");
_Static_assert(sizeof(bore_chain_state) <= (size_t)MAX_STATE_QUADS * QUAD_SIZE, "a group holds a whole state");

typedef struct chaining {
    const bore_chain *chain;
    vec3 target, pole;
    mask has_pole;
    lane weight;
    lane_int flags;
    vec3 own_turns[BORE_MAX_CHAIN_LINKS]; ///< Rotation vectors, each in its link's frame.
    link_state links[BORE_MAX_CHAIN_LINKS];
    group io;
    joints joints;
} chaining;

/// bore_chain_result, with a lane for each field.
typedef struct chain_results {
    vec3_field origin, forward;
    lane error_deg;
    lane_int flags;
} chain_results;
_Static_assert(sizeof(chain_results) == BORE_LANES * sizeof(bore_chain_result), "the two must have the same fields");

/// The rotation about a link that would put the ray on the target, with its up axis toward the pole.
LANE_FUNCTION quat turn_needed(chaining *self, int32_t index, mask *lagging) {
    const float behind = -0.5F; // The cosine of 120 degrees, from where the shortest arc starts to spin.
    const placed *link = &self->joints.slots[self->chain->links[index].slot];
    rigid pointer = self->chain->has_effector
                        ? joints_ray(&self->joints)
                        : (rigid){link->position, placed_pointing(link, self->joints.ray.rotation)};
    swing hit = swing_to_hit(ray_of(pointer), link->position, self->target);
    self->flags |= mask_to_bits(hit.too_close, BORE_AIM_TOO_CLOSE);
    quat turn = quat_between(hit.from, hit.to);
    mask near_seam = vec3_dot(hit.from, hit.to) < behind;

    if (mask_any(self->has_pole)) {
        const float near_the_line = 0.05F; // The sine of 3 degrees: such a pole says little about roll.
        vec3 up = vec3_reject(quat_rotate(turn, quat_up(pointer.rotation)), hit.to);
        vec3 to_pole = vec3_reject(vec3_normalize(vec3_sub(self->pole, link->position)), hit.to);
        lane doubt = lane_at_least(near_the_line - vec3_length(to_pole), 0);
        quat twist = twist_toward(hit.to, vec3_dot(up, to_pole) + doubt, vec3_dot(vec3_cross(up, to_pole), hit.to));
        turn = quat_select(self->has_pole, quat_normalize(quat_mul(twist, turn)), turn);
        near_seam = (near_seam & mask_not(self->has_pole)) | (self->has_pole & (doubt > 0.0F));
    }

    quat previous = self->links[index].needed;
    *lagging = (quat_dot(previous, previous) > 0.0F) & (near_seam | *lagging);
    if (mask_any(*lagging)) {
        turn = limit_roll(turn, previous, hit.to, self->io.dt_s, lagging);
    }
    turn = keep_side(turn, previous);
    self->links[index].needed = turn;
    return turn;
}

/// Turns one link, and returns where its spring will want less than that.
LANE_FUNCTION mask turn_link(chaining *self, int32_t index) {
    const bore_chain_link *link = &self->chain->links[index];
    link_state *state = &self->links[index];
    STATE_OPEN(&self->io, *state);
    mask lagging = state->velocity.d > 0.0F;
    vec3 rotation = vec3_scale(quat_to_rotation_vector(turn_needed(self, index, &lagging)), lane_of(link->weight));
    if (link->max_angle < PI) {
        lane angle = vec3_length(rotation);
        self->flags |= mask_to_bits(angle > link->max_angle, BORE_AIM_CLAMPED);
        rotation = vec3_scale(rotation, lane_at_most(link->max_angle / angle, 1));
    }
    vec3 goal = quat_unrotate(self->joints.slots[link->slot].rotation, rotation);
    joints_turn(&self->joints, link->slot, quat_from_rotation_vector(rotation));

    spring3 now = {goal, vec3_zero()};
    if (self->chain->half_life_s > 0) {
        spring_step step = spring_step_of(self->chain->half_life_s, self->io.dt_s);
        now = spring3_follow((spring3){quad_vec3(state->turn), quad_vec3(state->velocity)}, state->turn.d > 0.0F, goal,
                             step, ANGLE_SNAP);
    }
    state->turn = vec3_quad(now.value, lane_of(1));
    state->velocity = vec3_quad(now.velocity, lane_select(lagging, lane_of(1), lane_of(0)));
    self->own_turns[index] = now.value;
    return vec3_differs(now.value, goal);
}

/// Starts again from the animated pose, and gives each link its finished turn as the spring and weight leave it.
LANE_FUNCTION void apply_own_turns(chaining *self) {
    joints_read(&self->joints);
    for (int32_t i = 0; i < self->chain->link_count; i++) {
        int slot = self->chain->links[i].slot;
        vec3 rotation = quat_rotate(self->joints.slots[slot].rotation, vec3_scale(self->own_turns[i], self->weight));
        joints_turn(&self->joints, slot, quat_from_rotation_vector(rotation));
    }
}

LANE_INLINE miss chain_miss(const chaining *self) {
    ray line = ray_of(joints_ray(&self->joints));
    return measure_miss(line, self->target, self->joints.origin);
}

/// Under non-uniform scale, reads the written pose back, and turns the last link again where a hit was meant.
LANE_RARE rigid correct_chain(chaining *self, mask uneven) {
    int last = self->chain->links[self->chain->link_count - 1].slot;
    rigid meant = joints_ray(&self->joints);
    mask meant_to_hit = uneven & chain_miss(self).certain_hit;
    for (int round = 0;; round++) {
        joints_read(&self->joints);
        mask missed = meant_to_hit & mask_not(chain_miss(self).certain_hit);
        if (round == CORRECTION_ROUNDS || !mask_any(missed)) {
            self->flags |= mask_to_bits(missed, BORE_AIM_UNEVEN_SCALE);
            return rigid_select(uneven, joints_ray(&self->joints), meant);
        }
        swing hit = swing_to_hit(ray_of(joints_ray(&self->joints)), joints_position(&self->joints, last), self->target);
        joints_turn(&self->joints, last, quat_between(hit.from, hit.to));
        joints_write(&self->joints, mask_to_set(missed & joints_are_finite(&self->joints)) & self->io.present);
    }
}

LANE_FUNCTION void write_chains(chaining *self) {
    static const bore_chain_result bad_input = {.error_deg = 180, .flags = BORE_AIM_BAD_INPUT};
    rigid pointer = joints_ray(&self->joints);
    mask good = self->io.valid & joints_are_finite(&self->joints) & state_is_finite(&self->io) &
                lane_is_finite(vec3_dot(pointer.position, pointer.position));
    mask posed = good & (self->weight > 0.0F);
    state_write(&self->io, mask_to_set(good) & self->io.present);
    joints_write(&self->joints, mask_to_set(posed) & self->io.present);
    if (mask_any(posed & self->joints.uneven)) {
        pointer = correct_chain(self, posed & self->joints.uneven);
    }

    ray line = ray_of(pointer);
    miss error = measure_miss(line, self->target, self->joints.origin);
    chain_results results = {field_of(vec3_add(line.origin, self->joints.origin)), field_of(line.direction),
                             error.angle * DEGREES_PER_RADIAN,
                             self->flags | mask_to_bits(error.certain_hit, BORE_AIM_ON_TARGET)};
    group_write_results(&self->io, &results, &bad_input, sizeof bad_input, mask_to_set(good));
}

static void solve_chains(const bore_job *jobs, int count, double dt_s, const void *next_jobs) {
    chaining characters;
    chaining *self = &characters;
    self->chain = (const bore_chain *)bore_job_at(jobs, 0).solver;
    self->joints.plan = &self->chain->base.plan;
    self->joints.ray = (rigid){vec3_of(self->chain->ray_position), quat_of(self->chain->ray_rotation)};
    group_start(&self->io, &self->joints, self->links, jobs, count, dt_s, next_jobs);
    joints_read(&self->joints);

    lane4 target_and_weight = input_quad(&self->io, offsetof(bore_chain_input, target));
    self->target = vec3_sub(within_float_range(quad_vec3(target_and_weight)), self->joints.origin);
    self->weight = lane_saturate(target_and_weight.d);
    self->has_pole = GROUP_INPUT(&self->io, bore_chain_input, use_pole);
    vec3 pole = input_vec3_or(&self->io, INPUT_PLACE(bore_chain_input, pole), self->has_pole, vec3_zero());
    self->pole = vec3_sub(within_float_range(pole), self->joints.origin);
    self->flags = (lane_int){0};

    group_plan_prefetch(&self->io, sizeof(bore_chain_input),
                        (size_t)self->chain->link_count * sizeof *self->links / BORE_LANES, sizeof(bore_chain_result));
    mask settling = mask_none();
    for (int32_t i = 0; i < self->chain->link_count; i++) {
        settling = settling | turn_link(self, i);
    }
    self->flags |= mask_to_bits(settling, BORE_AIM_SETTLING);
    group_finish_prefetch(&self->io);
    apply_own_turns(self);
    write_chains(self);
}

#endif
