// Fits the key poses to one character and its gun.
#include "runtime/shooter/made/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "runtime/names/words.h"
#include "runtime/pose/skeleton.h"
#include "runtime/shooter/made/gun_shape.h"

/// The rest pose, as the layer's joints.
typedef struct rest_figure {
    const bore_skeleton *skeleton;
    const bore_aim_def *def;
    joints posed;
    bore_transform *pose;
} rest_figure;

static void read_figure(rest_figure *figure, const bore_aim *aim) {
    figure->posed.poses[0] = (char *)figure->pose;
    read_made_joints(aim, mounted_muzzle(aim), &figure->posed);
}

/// With every arm bent by IK and its wrist measured, as a viewmodel's and a plain rig's aren't. A viewmodel can do
/// without, so only a lack of memory fails it.
static bool compile_body(bore_made_layer *layer, const bore_skeleton *skeleton, bore_aim_def *def, bore_error *error) {
    if (layer->viewmodel && layer->viewmodel->rig.holding_count == 0) {
        return true;
    }
    bore_error why = {0};
    def->rig.ranges.enabled = true;
    def->rig.viewmodel.enabled = false;
    layer->body = bore_aim_create(skeleton, def, &why);
    if (layer->body || (layer->viewmodel && why.status != BORE_OUT_OF_MEMORY)) {
        return true;
    }
    return bore_fail(error, why.status, "%s", why.message);
}

static void choose_arms(bore_made_layer *layer) {
    layer->main_arm = layer->support_arm = NO_ARM;
    for (int32_t i = 0; layer->body && i < layer->body->rig.arm_count; i++) {
        const bore_rig_plan *rig = &layer->body->rig;
        if (rig->arms[i].index == rig->holding[0]) {
            layer->main_arm = i;
        } else if (layer->support_arm == NO_ARM && (!layer->viewmodel || layer->body->wrists.wrists[i].has_range)) {
            // A viewmodel's arm with no wrist has its hand elsewhere in the skeleton, and would leave that behind.
            layer->support_arm = i;
        }
    }
    layer->has_chest = !layer->viewmodel && layer->body->ranges.enabled && layer->main_arm != NO_ARM;
}

static vec3 shoulder_at_rest(const rest_figure *figure, int32_t arm) {
    const bore_skeleton *skeleton = figure->skeleton;
    return bore_skeleton_rest_position(skeleton,
                                       bore_skeleton_find(skeleton, figure->def->rig.arms[arm].upper.name, NULL));
}

/// The main shoulder's side of the others, or of the model's middle.
static float find_side(const rest_figure *figure, const bore_aim *aim) {
    if (aim->rig.holding_count == 0) {
        return 1;
    }
    int32_t main = aim->rig.holding[0];
    vec3 other = figure->def->rig.arm_count > 1 ? shoulder_at_rest(figure, main == 0 ? 1 : 0) : vec3_zero();
    return vec3_dot(vec3_sub(shoulder_at_rest(figure, main), other), aim->rig.axes.right) < 0 ? -1 : 1;
}

/// A viewmodel's arms are cut and stretched to suit the picture, so they are no measure.
static float find_size(const bore_made_layer *layer, const rest_figure *figure) {
    if (layer->viewmodel || layer->main_arm == NO_ARM) {
        return layer->axes.units_per_metre;
    }
    limb_shape arm = limb_measure(&figure->posed, limb_of(layer, layer->main_arm));
    return limb_length(&arm) / USUAL_ARM_M;
}

static void fit_gun(bore_made_layer *layer, const rest_figure *figure) {
    bore_offset wrist_m = {-0.5F, 0, -0.1F}; // A carbine's, where nothing tells.
    if (layer->main_arm != NO_ARM && layer->body->rig.carry == BORE_CARRIED_IN_HAND) {
        vec3 wrist = rigid_local(joints_ray(&figure->posed),
                                 joints_position(&figure->posed, limb_of(layer, layer->main_arm)->end));
        wrist = vec3_scale(wrist, 1 / layer->axes.units_per_metre);
        wrist_m =
            vec3_is_finite(wrist) ? (bore_offset){wrist.x, 0, wrist.z} : wrist_m; // The rest pose may hide the gun.
    }
    bore_gun_shape shape = bore_read_gun_shape(&figure->def->mount, wrist_m, layer->size / layer->axes.units_per_metre);
    layer->style = shape.style;
    layer->wrist = bore_muzzle_offset(&layer->axes, shape.wrist_m);
    layer->anchors[AT_MAGAZINE] = bore_muzzle_offset(&layer->axes, shape.magazine_m);
    layer->anchors[AT_PORT] = bore_muzzle_offset(&layer->axes, shape.port_m);
    layer->anchors[AT_BOLT] = bore_muzzle_offset(&layer->axes, shape.bolt_m);
}

/// A bullpup's magazine would be at the ribs, or behind the camera. So it is loaded farther out, and across the body.
static void hold_out_bullpup(bore_made_layer *layer) {
    const bore_offset on_chest_m = {0.1F, -0.15F, 0.06F}, in_view_m = {0.17F, -0.06F, 0.06F};
    if (layer->anchors[AT_MAGAZINE].x < layer->wrist.x) {
        for (int key = GUN_LOADING; key <= GUN_JOLTED; key++) {
            bore_carriage_plan *loading = &layer->carriages[key];
            loading->shift = vec3_add(loading->shift, sided(layer, loading->on_chest ? on_chest_m : in_view_m));
        }
    }
}

/// A viewmodel that can only move whole turns less, or it would swing its shoulders into view.
static void fit_carriages(bore_made_layer *layer) {
    const float turn_share = layer->viewmodel && layer->support_arm == NO_ARM ? 0.5F : 1;
    const bore_carriage *carriages = bore_carriages(layer->style, layer->has_chest);
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        const bore_carriage *given = &carriages[key];
        float sided_radians = layer->side * RADIANS_PER_DEGREE * turn_share;
        angles turn = {given->angles_deg.yaw * sided_radians, given->angles_deg.pitch * RADIANS_PER_DEGREE,
                       given->angles_deg.roll * sided_radians};
        layer->carriages[key] = (bore_carriage_plan){given->on_chest, sided(layer, given->offset_m),
                                                     pointing_turn(layer->axes.handedness, turn),
                                                     given->orbit_deg * RADIANS_PER_DEGREE, given->watched};
    }
}

/// The mount's low ready says where a sprint has the gun. The strides swing it about that place.
static void sprint_at_low_ready(bore_made_layer *layer, rest_figure *figure) {
    const bore_stance_def *low_ready = &figure->def->mount.low_ready;
    if (low_ready->joint_count == 0 || !layer->has_chest) {
        return;
    }
    for (const bore_stance_joint *at = low_ready->joints; at < low_ready->joints + low_ready->joint_count; at++) {
        figure->pose[bore_skeleton_find(figure->skeleton, at->joint.name, NULL)].rotation = at->rotation;
    }
    read_figure(figure, layer->body);
    const bore_limb_plan *arm = limb_of(layer, layer->main_arm);
    rigid chest = {joints_position(&figure->posed, arm->upper),
                   frame_rotation(&figure->posed, &layer->body->ranges.chest)};
    rigid held = {joints_position(&figure->posed, arm->end), joints_ray(&figure->posed).rotation};
    rigid low = rigid_after(rigid_inverse(chest), held);
    rigid middle =
        rigid_blend(move_of(&layer->carriages[GUN_STRIDE_IN]), move_of(&layer->carriages[GUN_STRIDE_OUT]), 0.5F);
    for (int key = GUN_STRIDE_IN; key <= GUN_STRIDE_OUT; key++) {
        bore_carriage_plan *stride = &layer->carriages[key];
        stride->on_chest = true;
        stride->shift = vec3_add(low.position, vec3_sub(stride->shift, middle.position));
        stride->turn = quat_mul(quat_change(middle.rotation, stride->turn), low.rotation);
    }
}

/// At the front of the hip, under the support shoulder. The body's shapes then put the hand on its surface.
static void fit_belt(bore_made_layer *layer, const rest_figure *figure) {
    const bore_offset on_body_m = {0.14F, 0.03F, -0.44F}, under_view_m = {0.12F, 0, -0.5F};
    const float hand_radius_m = 0.04F;
    layer->belt = sided(layer, layer->viewmodel ? under_view_m : on_body_m);
    layer->hand.run_count = 1;
    float radius = hand_radius_m * layer->size;
    layer->hand.bounds.half_size = (vec3){radius, radius, radius};
    layer->hand.runs[0] = (bore_ball_run){.count = 1, .radius = radius, .box = layer->hand.bounds};
    if (layer->has_chest && layer->support_arm != NO_ARM && layer->body->ranges.hips.slot != BORE_NO_SLOT) {
        const placed *hips = &figure->posed.slots[layer->body->ranges.hips.slot];
        rigid shoulder = {joints_position(&figure->posed, limb_of(layer, layer->support_arm)->upper),
                          quat_looking(layer->axes.forward, layer->axes.up)};
        vec3 from_hips = vec3_sub(rigid_point(shoulder, layer->belt), hips->position);
        layer->belt = vec3_scale(quat_unrotate(hips->rotation, from_hips), 1 / hips->scale);
    }
}

/// Along the bones, from the wrist to the farthest joint that is named as a finger's.
static float hand_length(const bore_skeleton *skeleton, int32_t hand) {
    float longest = 0;
    for (int32_t tip = 0; tip < bore_skeleton_joint_count(skeleton); tip++) {
        if (!bore_skeleton_is_within(skeleton, tip, hand) ||
            !(bore_words_of(bore_skeleton_name(skeleton, tip)) & WORD_FINGER)) {
            continue;
        }
        float length = 0;
        for (int32_t joint = tip; joint != hand; joint = bore_skeleton_parent(skeleton, joint)) {
            length += vec3_distance(bore_skeleton_rest_position(skeleton, joint),
                                    bore_skeleton_rest_position(skeleton, bore_skeleton_parent(skeleton, joint)));
        }
        longest = lane_max(longest, length);
    }
    return longest;
}

/// A cartoon's hands, and many a viewmodel's, are larger than their arms would suggest.
static float find_palm(const bore_made_layer *layer, const rest_figure *figure) {
    const float least_m = 0.08F, most_m = 0.14F, share_of_hand = 0.55F;
    if (layer->support_arm == NO_ARM) {
        return 0;
    }
    const bore_arm_def *arm = &figure->def->rig.arms[layer->body->rig.arms[layer->support_arm].index];
    float length = hand_length(figure->skeleton, bore_skeleton_find(figure->skeleton, arm->hand.name, NULL));
    return lane_clamp(length * share_of_hand, least_m * layer->size, most_m * layer->size);
}

bore_made_layer *bore_made_layer_create(const bore_skeleton *skeleton, bore_aim_def *def, const bore_aim *aim,
                                        bore_error *error) {
    size_t joint_count = (size_t)bore_skeleton_joint_count(skeleton);
    bore_made_layer *layer = bore_allocate(&def->allocator, 1, sizeof *layer, error);
    if (!layer) {
        return NULL;
    }
    layer->allocator = def->allocator;
    layer->viewmodel = def->rig.viewmodel.enabled ? aim : NULL;
    layer->axes = aim->rig.axes;
    rest_figure figure = {.skeleton = skeleton, .def = def};
    figure.pose = compile_body(layer, skeleton, def, error)
                      ? bore_allocate(&def->allocator, joint_count, sizeof *figure.pose, error)
                      : NULL;
    if (!figure.pose) {
        bore_made_layer_destroy(layer);
        return NULL;
    }
    memcpy(figure.pose, bore_skeleton_rest_pose(skeleton), joint_count * sizeof *figure.pose);
    read_figure(&figure, layer->body ? layer->body : aim);
    choose_arms(layer);
    layer->side = find_side(&figure, aim);
    layer->size = find_size(layer, &figure);
    layer->palm = find_palm(layer, &figure);
    fit_gun(layer, &figure);
    fit_belt(layer, &figure);
    fit_carriages(layer);
    hold_out_bullpup(layer);
    sprint_at_low_ready(layer, &figure);
    bore_release(&def->allocator, figure.pose);
    return layer;
}

void bore_made_layer_destroy(bore_made_layer *layer) {
    if (layer) {
        bore_allocator allocator = layer->allocator;
        bore_aim_destroy(layer->body);
        bore_release(&allocator, layer);
    }
}

bore_gun_style bore_made_layer_style(const bore_made_layer *layer) {
    return layer->style;
}
