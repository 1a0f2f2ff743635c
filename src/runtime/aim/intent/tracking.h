// Tracking: limits the direction of the aim, and how fast it turns.
//
// Both act on yaw and pitch as seen from the pivot. Yaw never wraps while it has a limit, so a target that passes
// behind brings the weapon round through the front.
#ifndef BORE_AIM_INTENT_TRACKING_H
#define BORE_AIM_INTENT_TRACKING_H

#include "runtime/aim/landmarks.h"

typedef struct bore_tracking_plan {
    bool enabled;
    float max_yaw, max_pitch, turn_rate;
} bore_tracking_plan;

/// Where it last aimed.
typedef struct tracking_state {
    lane yaw, pitch, spare[2];
} tracking_state;

void bore_compile_tracking(bore_aim_builder *builder, bore_tracking_plan *plan);

/// Near the vertical every yaw is almost the same direction, so the limit opens: a target overhead is never "behind".
LANE_INLINE lane yaw_limit_at(const bore_tracking_plan *plan, lane pitch) {
    lane opening = lane_smoothstep(lane_abs(pitch), 80 * RADIANS_PER_DEGREE, 85 * RADIANS_PER_DEGREE);
    return lane_select(opening == 1.0F, lane_of(PI), lane_lerp(lane_of(plan->max_yaw), lane_of(PI), opening));
}

/// Moves `goal` back toward the last update's angles until it is one step from them, and returns where it had to.
LANE_INLINE mask limit_turn_rate(const tracking_state *last, mask fresh, lane step, mask wraps, heading *goal) {
    const float yaw_counts_from = 0.25F; // Within 14 degrees of the vertical, yaw is less and less of a real turn.
    lane yaw_change = lane_select(wraps, lane_wrap_angle(goal->yaw - last->yaw), goal->yaw - last->yaw);
    lane pitch_change = goal->pitch - last->pitch;
    lane real_yaw = yaw_change * lane_at_most(lane_max(goal->level, lane_cos(last->pitch)) / yaw_counts_from, 1);
    lane turn = lane_sqrt(real_yaw * real_yaw + pitch_change * pitch_change);

    mask limited = fresh & (turn > step);
    lane fraction = step / turn;
    lane yaw = last->yaw + yaw_change * fraction;
    goal->yaw = lane_select(limited, lane_select(wraps, lane_wrap_angle(yaw), yaw), goal->yaw);
    goal->pitch = lane_select(limited, last->pitch + pitch_change * fraction, goal->pitch);
    return limited;
}

LANE_FUNCTION void track_target(aim_context *context, const bore_tracking_plan *plan, tracking_state *state,
                                const landmarks *animated, aim_intent *intent) {
    const float rounding = 1e-6F; // A target on the very limit isn't past it.
    if (!plan->enabled) {
        return;
    }
    mask fresh = RECALL(context, *state);
    heading wanted = heading_of(&context->rig->axes, aim_direction(animated, intent->aim_point));
    heading goal = wanted;
    goal.pitch = lane_clamp(wanted.pitch, lane_of(-plan->max_pitch), lane_of(plan->max_pitch));
    lane max_yaw = yaw_limit_at(plan, goal.pitch);
    goal.yaw = lane_clamp(wanted.yaw, -max_yaw, max_yaw);
    mask replaced = (lane_abs(goal.yaw - wanted.yaw) > rounding) | (lane_abs(goal.pitch - wanted.pitch) > rounding);
    raise_flag(context, replaced, BORE_AIM_ANGLE_LIMITED);

    if (plan->turn_rate > 0) {
        // Coming round to the other limit is the longest swing that a body makes, and no shot waits on it.
        const float out_of_range_pace = 0.5F;
        lane step =
            lane_select(replaced, lane_of(out_of_range_pace), lane_of(1)) * (plan->turn_rate * context->io.dt_s);
        mask turning = limit_turn_rate(state, fresh, step, max_yaw >= PI, &goal);
        raise_flag(context, turning, BORE_AIM_RATE_LIMITED);
        replaced = replaced | turning;
    }
    *state = (tracking_state){.yaw = goal.yaw, .pitch = goal.pitch};

    if (mask_any(replaced)) {
        vec3 direction = direction_at(&context->rig->axes, goal.yaw, goal.pitch);
        vec3 stand_in = vec3_along(animated->pivot, direction, vec3_distance(animated->pivot, intent->aim_point));
        intent->aim_point = vec3_select(replaced, stand_in, intent->aim_point);
    }
}

#endif
