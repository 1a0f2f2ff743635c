// Gaze: the head and eyes look at the target, or at a point of their own.
#ifndef BORE_AIM_GAZE_GAZE_H
#define BORE_AIM_GAZE_GAZE_H

#include "runtime/aim/phases.h"
#include "runtime/ik/look.h"
#include "runtime/ik/saccades.h"

typedef struct bore_gaze_plan {
    bool enabled;
    /// Turning an eye would move the point that the sights were brought to, so the eyes go back to the clip's as the
    /// sights rise.
    bool eyes_move_sight_line;
    bore_look_plan look;
} bore_gaze_plan;

typedef struct gaze_state {
    head_spring head;
    saccade_clock eyes;
} gaze_state;

void bore_compile_gaze(bore_aim_builder *builder, bore_gaze_plan *plan);

/// The input's own point gives way to the aim's as the sights rise. Direction and distance are blended apart, since the
/// farther point would otherwise decide the direction nearly all the way.
LANE_FUNCTION vec3 gaze_point(aim_context *context, const bore_gaze_plan *plan, const aim_intent *intent,
                              const joints *posed) {
    mask replaced = INPUT(context, replace_look);
    if (!mask_any(replaced)) {
        return intent->aim_point;
    }
    vec3 head = joints_position(posed, plan->look.head.slot);
    vec3 given = within_float_range(INPUT_VEC3_OR(context, look_at, replaced, posed->origin));
    vec3 own = vec3_sub(vec3_sub(given, posed->origin), head);
    vec3 aimed = vec3_sub(intent->aim_point, head);
    vec3 direction = vec3_normalize(vec3_lerp(vec3_normalize(own), vec3_normalize(aimed), intent->sights));
    vec3 point = vec3_along(head, direction, lane_lerp(vec3_length(own), vec3_length(aimed), intent->sights));
    return vec3_select(replaced & (intent->sights < 1.0F), point, intent->aim_point);
}

LANE_INLINE lane roll_to_keep(const bore_gaze_plan *plan, const joints *posed) {
    return plan->enabled ? head_roll(&plan->look, posed) : lane_of(0);
}

LANE_FUNCTION void turn_head(aim_context *context, const bore_gaze_plan *plan, gaze_state *state,
                             const aim_intent *intent, lane roll, joints *posed) {
    if (!plan->enabled) {
        return;
    }
    mask fresh = RECALL(context, state->head);
    vec3 point = gaze_point(context, plan, intent, posed);
    look_with_head(&plan->look, &state->head, fresh, context->io.dt_s, point, roll, intent->weight, posed);
}

LANE_FUNCTION void turn_eyes(aim_context *context, const bore_gaze_plan *plan, gaze_state *state,
                             const aim_intent *intent, joints *posed) {
    const bore_look_plan *look = &plan->look;
    if (look->eye_count == 0) {
        return;
    }
    lane unsighted = 1.0F - intent->sights;
    vec3 dart = vec3_zero();
    if (look->saccade > 0) {
        uint32_t seeds[BORE_LANES];
        for (int i = 0; i < BORE_LANES; i++) {
            memcpy(&seeds[i], context->io.inputs[i] + offsetof(bore_aim_input, seed), sizeof seeds[i]);
        }
        mask fresh = RECALL(context, state->eyes);
        state->eyes = advance_saccades(look, state->eyes, fresh, context->io.dt_s);
        dart = vec3_scale(saccade_at(look, state->eyes, seeds), unsighted);
    }
    lane weight = plan->eyes_move_sight_line ? intent->weight * unsighted : intent->weight;
    look_with_eyes(look, gaze_point(context, plan, intent, posed), dart, weight, posed);
}

#endif
