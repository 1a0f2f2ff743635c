// Look-at for a head and its eyes: what the settings and the rest pose say about them.
#include "runtime/ik/look_plan.h"

#include "base/error.h"
#include "math/matrix.h"
#include "runtime/ik/links.h"

static bore_facing_joint facing_joint(const bore_planner *planner, const bore_axes *axes, int32_t joint, int16_t slot) {
    bore_matrix to_joint = joint == BORE_NO_JOINT ? matrix_identity() : matrix_inverse(&planner->rest[joint]);
    vec3 forward = vec3_normalize(matrix_vector(&to_joint, axes->forward));
    return (bore_facing_joint){slot, quat_looking(forward, vec3_normalize(matrix_vector(&to_joint, axes->up)))};
}

static bore_soft_limit soft_limit(float limit_deg, float margin_deg) {
    return (bore_soft_limit){(limit_deg - lane_clamp(margin_deg, 0, limit_deg)) * RADIANS_PER_DEGREE,
                             limit_deg * RADIANS_PER_DEGREE};
}

/// Returns the head, which is the last link.
static int32_t compile_links(bore_planner *planner, const bore_axes *axes, const bore_body_def *def,
                             bore_look_plan *plan) {
    int32_t joints[BORE_MAX_BODY_LINKS] = {0};
    bore_find_links(planner, def->look, def->look_count, "body.look", joints, 0);
    int32_t last = def->look_count - 1;
    float left = 1;
    for (int32_t i = 0; i <= last && !planner->failed; i++) {
        const bore_link_def *link = &def->look[i];
        if (!bore_planner_within(planner, joints[last], joints[i])) {
            BORE_PLANNER_FAIL(planner, "body.look[%d].joint: \"%s\" isn't above the head, \"%s\". Remove the link.", i,
                              link->joint.name, def->look[last].joint.name);
        }
        plan->links[plan->link_count++] = (bore_look_link){bore_planner_turn(planner, joints[i]), link->weight,
                                                           link->max_deg * RADIANS_PER_DEGREE, left * link->weight};
        left *= 1 - link->weight;
    }
    if (planner->failed) {
        return BORE_NO_JOINT;
    }
    int32_t chest = bore_skeleton_parent(planner->skeleton, joints[0]);
    plan->chest = facing_joint(planner, axes, chest, bore_planner_read(planner, chest));
    plan->head = facing_joint(planner, axes, joints[last], plan->links[last].slot);
    return joints[last];
}

/// Returns the sum of their positions at rest.
static vec3 compile_eyes(bore_planner *planner, const bore_axes *axes, const bore_gaze_def *def, int32_t head,
                         bore_look_plan *plan) {
    vec3 sum = vec3_zero();
    int32_t joints[BORE_MAX_EYES];
    for (int32_t i = 0; i < def->eye_count; i++) {
        bore_key key = bore_key_of("gaze.eyes[%d]", i);
        int32_t eye = joints[i] = bore_planner_require(planner, &def->eyes[i], key.text);
        if (eye == head || !bore_planner_within(planner, eye, head)) {
            BORE_PLANNER_FAIL(planner, "%s: \"%s\" isn't under the head, which is the last joint of body.look.",
                              key.text, def->eyes[i].name);
        }
        for (int32_t other = 0; other < i; other++) {
            if (bore_planner_within(planner, eye, joints[other]) || bore_planner_within(planner, joints[other], eye)) {
                BORE_PLANNER_FAIL(planner, "%s: \"%s\" is the same eye as gaze.eyes[%d]. Remove it.", key.text,
                                  def->eyes[i].name, other);
            }
        }
        if (planner->failed) {
            break;
        }
        plan->eyes[plan->eye_count++] = facing_joint(planner, axes, eye, bore_planner_turn(planner, eye));
        sum = vec3_add(sum, planner->rest[eye].origin);
    }
    return sum;
}

/// For a head without eye joints: the rig's eye where the head carries it, and otherwise the head's own joint.
static vec3 view_without_eyes(bore_planner *planner, const bore_eye_def *eye, int32_t head) {
    int32_t joint = bore_planner_find(planner, &eye->joint, "eye.joint");
    return bore_planner_within(planner, joint, head) ? matrix_point(&planner->rest[joint], eye->position)
                                                     : planner->rest[head].origin;
}

void bore_compile_look(bore_planner *planner, const bore_axes *axes, const bore_rig_def *rig, bore_look_plan *plan) {
    // Any lower would take yaw from ordinary directions; any higher would spin the head as a point passes overhead.
    const float lowest_steep_deg = 60, highest_steep_deg = 80;
    const bore_gaze_def *def = &rig->gaze;
    int32_t head = compile_links(planner, axes, &rig->body, plan);
    vec3 eyes = compile_eyes(planner, axes, def, head, plan);
    if (planner->failed) {
        return;
    }
    bore_matrix to_head = matrix_inverse(&planner->rest[head]);
    plan->view = matrix_point(&to_head, def->eye_count > 0 ? vec3_scale(eyes, 1 / (float)def->eye_count)
                                                           : view_without_eyes(planner, &rig->eye, head));
    plan->up = axes->up;
    plan->yaw = soft_limit(def->max_yaw_deg, rig->ranges.soft_margin_deg);
    plan->pitch = soft_limit(def->max_pitch_deg, rig->ranges.soft_margin_deg);
    plan->steep_cotangent =
        1 / lane_tan(lane_clamp(def->max_pitch_deg, lowest_steep_deg, highest_steep_deg) * RADIANS_PER_DEGREE);
    plan->give_up = def->give_up_deg * RADIANS_PER_DEGREE;
    plan->head_share = def->eye_count > 0 ? rig->body.look_share : 1;
    plan->half_life_s = def->half_life_s;
    plan->eye_max = def->eye_max_deg * RADIANS_PER_DEGREE;
    plan->saccade = def->saccade_deg * RADIANS_PER_DEGREE;
    plan->saccade_s = def->saccade_s;
}
