// The aim chain, for a group of characters that share a definition.
//
// Each link takes its fraction of the rotation that would finish the job from where the links before it left off. The
// springs and the overall weight then act on those finished turns, each in its own link's frame.
#ifndef BORE_IK_CHAIN_SOLVE_H
#define BORE_IK_CHAIN_SOLVE_H

#include "math/spring.h"
#include "runtime/batch/group.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/pose_write.h"
#include "runtime/batch/prefetch.h"
#include "runtime/ik/chain.h"
#include "runtime/ik/turning.h"

/// Each link's state, in fours of floats.
enum {
    LINK_TURN,     ///< The whole rotation that it last needed; zeros before the first update.
    LINK_SPRING,   ///< Its own turn as a rotation vector; then 1 once the spring runs.
    LINK_VELOCITY, ///< The spring's velocity; then 1 while its roll lags.
    LINK_QUADS,
};
_Static_assert(sizeof(bore_chain_state) == (size_t)BORE_MAX_CHAIN_LINKS * LINK_QUADS * QUAD_SIZE,
               "a state holds every link");
_Static_assert(sizeof(bore_chain_state) <= (size_t)MAX_STATE_QUADS * QUAD_SIZE, "a group holds a whole state");

typedef struct chaining {
    const bore_chain *chain;
    vec3 target, pole;
    mask has_pole;
    lane weight;
    lane_int flags;
    vec3 own_turns[BORE_MAX_CHAIN_LINKS]; ///< Rotation vectors, each in its link's frame.
    group io;
    joints body;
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
    const placed *link = &self->body.slots[self->chain->links[index].slot];
    rigid pointer = self->chain->has_effector ? joints_ray(&self->body)
                                              : (rigid){link->position, placed_pointing(link, self->body.ray.rotation)};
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

    quat previous = state_quat(&self->io, index * LINK_QUADS + LINK_TURN);
    *lagging = (quat_dot(previous, previous) > 0.0F) & (near_seam | *lagging);
    if (mask_any(*lagging)) {
        turn = limit_roll(turn, previous, hit.to, self->io.dt_s, lagging);
    }
    turn = keep_side(turn, previous);
    set_state_quat(&self->io, index * LINK_QUADS + LINK_TURN, turn);
    return turn;
}

/// Turns one link, and returns where its spring will want less than that.
LANE_FUNCTION mask turn_link(chaining *self, int32_t index) {
    const bore_chain_link *link = &self->chain->links[index];
    lane4 last_value = state_quad(&self->io, index * LINK_QUADS + LINK_SPRING);
    lane4 last_velocity = state_quad(&self->io, index * LINK_QUADS + LINK_VELOCITY);
    mask lagging = last_velocity.d > 0.0F;
    vec3 rotation = vec3_scale(quat_to_rotation_vector(turn_needed(self, index, &lagging)), lane_of(link->weight));
    if (link->max_angle < PI) {
        lane angle = vec3_length(rotation);
        self->flags |= mask_to_bits(angle > link->max_angle, BORE_AIM_CLAMPED);
        rotation = vec3_scale(rotation, lane_at_most(link->max_angle / angle, 1));
    }
    vec3 goal = quat_unrotate(self->body.slots[link->slot].rotation, rotation);
    joints_turn(&self->body, link->slot, quat_from_rotation_vector(rotation));

    spring3 now = {goal, vec3_zero()};
    if (self->chain->half_life_s > 0) {
        spring_step step = spring_step_of(self->chain->half_life_s, self->io.dt_s);
        now = spring3_follow((spring3){quad_vec3(last_value), quad_vec3(last_velocity)}, last_value.d > 0.0F, goal,
                             step, ANGLE_SNAP);
    }
    set_state_quad(&self->io, index * LINK_QUADS + LINK_SPRING, vec3_quad(now.value, lane_of(1)));
    set_state_quad(&self->io, index * LINK_QUADS + LINK_VELOCITY,
                   vec3_quad(now.velocity, lane_select(lagging, lane_of(1), lane_of(0))));
    self->own_turns[index] = now.value;
    return vec3_differs(now.value, goal);
}

/// Starts again from the animated pose, and gives each link its finished turn as the spring and weight leave it.
LANE_FUNCTION void apply_own_turns(chaining *self) {
    joints_read(&self->body);
    for (int32_t i = 0; i < self->chain->link_count; i++) {
        int slot = self->chain->links[i].slot;
        vec3 rotation = quat_rotate(self->body.slots[slot].rotation, vec3_scale(self->own_turns[i], self->weight));
        joints_turn(&self->body, slot, quat_from_rotation_vector(rotation));
    }
}

LANE_INLINE miss chain_miss(const chaining *self) {
    ray line = ray_of(joints_ray(&self->body));
    return measure_miss(line, self->target, self->body.origin);
}

/// Under non-uniform scale, reads the written pose back, and turns the last link again where a hit was meant.
LANE_RARE rigid correct_chain(chaining *self, mask uneven) {
    int last = self->chain->links[self->chain->link_count - 1].slot;
    rigid meant = joints_ray(&self->body);
    mask meant_to_hit = uneven & chain_miss(self).certain_hit;
    for (int round = 0;; round++) {
        joints_read(&self->body);
        mask missed = meant_to_hit & mask_not(chain_miss(self).certain_hit);
        if (round == CORRECTION_ROUNDS || !mask_any(missed)) {
            self->flags |= mask_to_bits(missed, BORE_AIM_UNEVEN_SCALE);
            return rigid_select(uneven, joints_ray(&self->body), meant);
        }
        swing hit = swing_to_hit(ray_of(joints_ray(&self->body)), joints_position(&self->body, last), self->target);
        joints_turn(&self->body, last, quat_between(hit.from, hit.to));
        joints_write(&self->body, mask_to_set(missed & joints_are_finite(&self->body)) & self->io.present);
    }
}

LANE_FUNCTION void write_chains(chaining *self) {
    static const bore_chain_result bad_input = {.error_deg = 180, .flags = BORE_AIM_BAD_INPUT};
    rigid pointer = joints_ray(&self->body);
    mask good = self->io.valid & joints_are_finite(&self->body) & state_is_finite(&self->io) &
                lane_is_finite(vec3_dot(pointer.position, pointer.position));
    mask posed = good & (self->weight > 0.0F);
    group_write_state(&self->io, mask_to_set(good) & self->io.present);
    joints_write(&self->body, mask_to_set(posed) & self->io.present);
    if (mask_any(posed & self->body.uneven)) {
        pointer = correct_chain(self, posed & self->body.uneven);
    }

    ray line = ray_of(pointer);
    miss error = measure_miss(line, self->target, self->body.origin);
    chain_results results = {field_of(vec3_add(line.origin, self->body.origin)), field_of(line.direction),
                             error.angle * DEGREES_PER_RADIAN,
                             self->flags | mask_to_bits(error.certain_hit, BORE_AIM_ON_TARGET)};
    group_write_results(&self->io, &results, &bad_input, sizeof bad_input, mask_to_set(good));
}

static void solve_chains(const bore_job *jobs, int count, double dt_s, const void *coming) {
    chaining characters;
    chaining *self = &characters;
    self->chain = (const bore_chain *)jobs[0].solver;
    self->body.plan = &self->chain->base.plan;
    self->body.ray = (rigid){vec3_of(self->chain->ray_position), quat_of(self->chain->ray_rotation)};
    group_start(&self->io, &self->body, jobs, count, dt_s, coming);
    joints_read(&self->body);

    lane4 target_and_weight = input_quad(&self->io, offsetof(bore_chain_input, target));
    self->target = vec3_sub(within_float_range(quad_vec3(target_and_weight)), self->body.origin);
    self->weight = lane_saturate(target_and_weight.d);
    input_flag(&self->io, offsetof(bore_chain_input, use_pole), &self->has_pole);
    vec3 pole = input_vec3_or(&self->io, offsetof(bore_chain_input, pole), self->has_pole, vec3_zero());
    self->pole = vec3_sub(within_float_range(pole), self->body.origin);
    self->flags = (lane_int){0};

    prefetch_inputs(coming, sizeof(bore_chain_input));
    prefetch_results(coming, sizeof(bore_chain_result));
    mask settling = mask_none();
    for (int32_t i = 0; i < self->chain->link_count; i++) {
        settling = settling | turn_link(self, i);
    }
    self->flags |= mask_to_bits(settling, BORE_AIM_SETTLING);
    apply_own_turns(self);
    write_chains(self);
}

#endif
