// Draws how the body holds the weapon: its shoulder, legs, waist, gaze and sliding hand.
#include "runtime/aim/debug/posture.h"

#include "runtime/aim/stages.h"

/// At scale 1: just outside the body, and well inside the weapon's own limits.
#define RANGE_RADIUS_M 0.3F

static void sketch_shoulder(bore_sketch *sketch, const bore_shoulder_plan *plan, const outcome *self) {
    vec3 butt = rigid_point(self->weapon, plan->butt);
    sketch->role = BORE_DEBUG_SHOULDER;
    bore_sketch_point(sketch, butt);
    if (plan->pocket != BORE_NO_SLOT) {
        bore_sketch_point(sketch, self->slots[plan->pocket].position);
        bore_sketch_line(sketch, butt, self->slots[plan->pocket].position);
    }
}

static void sketch_legs(bore_sketch *sketch, const bore_hips_plan *plan, const outcome *self) {
    sketch->role = BORE_DEBUG_LEGS;
    for (const bore_limb_plan *leg = plan->legs; leg < plan->legs + plan->leg_count; leg++) {
        vec3 knee = self->slots[leg->elbow].position, ankle = self->slots[leg->end].position;
        bore_sketch_line(sketch, self->slots[leg->upper].position, knee);
        bore_sketch_line(sketch, knee, ankle);
        bore_sketch_point(sketch, ankle);
    }
}

/// A fan in the plane of the hips, with a pointer in it for the chest's twist.
static void sketch_waist(bore_sketch *sketch, const bore_aim *aim, const outcome *self) {
    const bore_ranges_plan *plan = &aim->ranges;
    vec3 centre = plan->hips.slot == BORE_NO_SLOT ? self->pivot : self->slots[plan->hips.slot].position;
    vec3 up = quat_up(self->hips), ahead = vec3_scale(quat_forward(self->hips), RANGE_RADIUS_M * sketch->size);
    float twist = quat_twist_angle(quat_change(self->hips, self->chest), up);
    const float spokes[] = {twist, plan->waist, -plan->waist};
    vec3 rim = centre;
    sketch->role = BORE_DEBUG_WAIST;
    for (size_t i = 0; i < BORE_COUNT_OF(spokes); i++) {
        rim = vec3_add(centre, quat_rotate(quat_about(up, spokes[i]), ahead));
        bore_sketch_line(sketch, centre, rim);
    }
    bore_sketch_arc(sketch, centre, up, rim, 2 * plan->waist);
}

/// The pointer stops at the limits, since a line all the way would hide the eye line.
static void sketch_gaze(bore_sketch *sketch, const bore_aim *aim, const outcome *self) {
    bore_angles max = {aim->gaze.look.yaw.limit, aim->gaze.look.pitch.limit, 0};
    vec3 toward = vec3_normalize(vec3_sub(self->gaze_point, self->view.position));
    sketch->role = BORE_DEBUG_GAZE;
    bore_sketch_point(sketch, self->gaze_point);
    bore_sketch_line(sketch, self->view.position,
                     vec3_along(self->view.position, toward, RANGE_RADIUS_M * sketch->size));
    bore_sketch_window(sketch, self->view, aim->rig.axes.handedness, (bore_angles){-max.yaw, -max.pitch, 0}, max,
                       RANGE_RADIUS_M);
}

static void sketch_slide(bore_sketch *sketch, const bore_lend_plan *plan, const outcome *self) {
    vec3 hand = rigid_point(self->weapon, self->sliding_hand), ahead = quat_forward(self->weapon.rotation);
    sketch->role = BORE_DEBUG_SLIDE;
    bore_sketch_point(sketch, hand);
    bore_sketch_line(sketch, vec3_along(hand, ahead, self->slide),
                     vec3_along(hand, ahead, self->slide - plan->farthest_slide));
}

void bore_sketch_posture(bore_sketch *sketch, const bore_aim *aim, const outcome *self) {
    if (aim->shoulder.enabled) {
        sketch_shoulder(sketch, &aim->shoulder, self);
    }
    if (aim->hips.enabled) {
        sketch_legs(sketch, &aim->hips, self);
    }
    if (aim->ranges.enabled && aim->ranges.waist < PI) { // Half a turn or more is no limit.
        sketch_waist(sketch, aim, self);
    }
    if (aim->gaze.enabled) {
        sketch_gaze(sketch, aim, self);
    }
    if (aim->lend.sliding_arm >= 0) {
        sketch_slide(sketch, &aim->lend, self);
    }
}
