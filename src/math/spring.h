// A critically damped spring over `lane`, exact for any time step, and a soft limit.
#ifndef BORE_MATH_SPRING_H
#define BORE_MATH_SPRING_H

#include "math/exp.h"
#include "math/vec3.h"

typedef struct spring {
    lane value, velocity;
} spring;

typedef struct spring3 {
    vec3 value, velocity;
} spring3;

/// What one time step does to any spring of one half-life.
typedef struct spring_step {
    float rate; ///< omega
    float dt_s;
    lane decay; ///< exp(-omega dt)
} spring_step;

LANE_INLINE spring_step spring_step_at(float rate, float dt_s) {
    return (spring_step){rate, dt_s, lane_exp(lane_of(-rate * dt_s))};
}

/// The half-life must be above 0.
LANE_INLINE spring_step spring_step_of(float half_life_s, float dt_s) {
    const float half_way = 1.67835F; // Solves (1 + x) exp(-x) = 1/2.
    const float shortest_s = 1e-6F;
    return spring_step_at(half_way / (half_life_s > shortest_s ? half_life_s : shortest_s), dt_s);
}

/// With d the distance from the goal and v the velocity, the distance after time t is (d + (v + omega d) t) exp(-omega
/// t). Within `snap` of the goal it lands there exactly, which ends the flags that it raises and keeps it off
/// subnormals.
LANE_INLINE spring spring_advance(spring now, lane goal, spring_step step, float snap) {
    if (step.dt_s == 0) {
        return now;
    }
    lane distance = now.value - goal;
    if (!mask_any((distance != 0.0F) | (now.velocity != 0.0F))) { // Most springs are at rest most of the time.
        return (spring){goal, lane_of(0)};
    }
    lane push = (now.velocity + distance * step.rate) * step.dt_s;
    lane next_distance = (distance + push) * step.decay;
    lane velocity = (now.velocity - push * step.rate) * step.decay;
    // A value large enough for its float steps to exceed `snap` would otherwise stall one step short.
    lane near = lane_abs(goal) * 4e-5F + snap;
    mask arrived = (lane_abs(next_distance) < near) & (lane_abs(velocity) < near * step.rate);
    return (spring){lane_select(arrived, goal, goal + next_distance), lane_select(arrived, lane_of(0), velocity)};
}

/// Starts settled on the goal where `running` is false.
LANE_INLINE spring spring_follow(spring now, mask running, lane goal, spring_step step, float snap) {
    spring next = spring_advance(now, goal, step, snap);
    return (spring){lane_select(running, next.value, goal), lane_select(running, next.velocity, lane_of(0))};
}

LANE_FUNCTION spring3 spring3_follow(spring3 now, mask running, vec3 goal, spring_step step, float snap) {
    spring x = spring_follow((spring){now.value.x, now.velocity.x}, running, goal.x, step, snap);
    spring y = spring_follow((spring){now.value.y, now.velocity.y}, running, goal.y, step, snap);
    spring z = spring_follow((spring){now.value.z, now.velocity.z}, running, goal.z, step, snap);
    return (spring3){{x.value, y.value, z.value}, {x.velocity, y.velocity, z.velocity}};
}

/// `value` itself up to `start`; from there it slows, with no kink, and never passes `limit`.
LANE_INLINE lane lane_soft_cap(lane value, lane start, lane limit) {
    lane over = value - start;
    if (!mask_any(over > 0.0F)) {
        return value;
    }
    lane room = limit - start;
    lane eased = start + over * room / lane_sqrt(lane_at_least(over * over + room * room, TINY_SQUARED));
    return lane_select(over > 0.0F, eased, value);
}

#endif
