// Gives a rig the rest of its body: clavicles, hips, gaze, ranges, and shapes for the joints that have none.
#include "authoring/upgrade/upgrader.h"

#include "authoring/figure/gaze.h"
#include "authoring/setup/preset.h"
#include "runtime/aim/clearance/shapes.h"

static bool is_link(const bore_upgrader *self, int32_t joint) {
    const bore_body_def *body = &self->def.rig.body;
    for (int32_t i = 0; i < body->spine_count + body->look_count; i++) {
        const bore_link_def *link = i < body->spine_count ? &body->spine[i] : &body->look[i - body->spine_count];
        if (bore_survey_find(&self->survey, &link->joint) == joint) {
            return true;
        }
    }
    return false;
}

static void add_clavicles(bore_upgrader *self) {
    bore_rig_def *rig = &self->def.rig;
    bool added = false;
    for (int32_t i = 0; i < rig->arm_count; i++) {
        int32_t clavicle = bore_find_clavicle(&self->survey, &self->figure, &self->figure.arms.at[i]);
        if (clavicle != BORE_NO_JOINT && !rig->arms[i].clavicle.name[0] && !is_link(self, clavicle)) {
            rig->arms[i].clavicle = bore_skeleton_reference(self->survey.skeleton, clavicle);
            added = true;
        }
    }
    if (added) {
        note_change(self, false, "arms.clavicle", "the shoulders help the arms to reach");
    }
}

static void add_hips(bore_upgrader *self) {
    bore_rig_def *rig = &self->def.rig;
    if (rig->hips.joint.name[0]) {
        return;
    }
    bore_fill_hips(&self->survey, &self->figure, &rig->body, &rig->hips);
    if (!rig->hips.joint.name[0]) {
        return;
    }
    note_change(self, false, "hips", "they share the turn, over planted feet");
    if (rig->body.lean_deg == bore_default_rig_def().body.lean_deg) {
        rig->body.lean_deg = LEAN_WITH_HIPS_DEG;
        note_change(self, false, "body.lean_deg", "less, since the hips lean too");
    }
}

static void add_gaze(bore_upgrader *self) {
    bore_rig_def *rig = &self->def.rig;
    if (rig->gaze.enabled || rig->gaze.eye_count > 0) {
        return;
    }
    bore_fill_gaze(&self->survey, &self->figure, &rig->body, &rig->gaze);
    if (rig->gaze.enabled) {
        note_change(self, false, "gaze", "the head looks at the target, within the neck's range");
    }
}

/// The weight that the mask gives a joint, and whether it does so by listing it.
static float weight_in_mask(const bore_upgrader *self, int32_t joint, bool *is_listed) {
    const bore_mask_def *layer = &self->def.rig.mask;
    for (int32_t above = joint; above != BORE_NO_JOINT; above = self->survey.joints[above].parent) {
        for (int32_t i = 0; i < layer->joint_count; i++) {
            if (bore_survey_find(&self->survey, &layer->joints[i].joint) == above) {
                *is_listed = above == joint;
                return layer->joints[i].weight;
            }
        }
    }
    return 0;
}

/// The neck and head are listed at the weight that they inherit, so the mask covers what it did.
static void keep_tilt(bore_upgrader *self) {
    bore_rig_def *rig = &self->def.rig;
    if (rig->body.spine_count == 0 || rig->mask.joint_count == 0 || rig->mask.keep_tilt > 0) {
        return;
    }
    for (int32_t i = 0; i < rig->body.look_count && rig->mask.joint_count < BORE_MAX_MASK_JOINTS; i++) {
        bool is_listed = false;
        float weight = weight_in_mask(self, bore_survey_find(&self->survey, &rig->body.look[i].joint), &is_listed);
        if (weight > 0 && !is_listed) {
            rig->mask.joints[rig->mask.joint_count++] = (bore_mask_joint){rig->body.look[i].joint, weight};
        }
    }
    rig->mask.keep_tilt = 1;
    note_change(self, false, "mask", "leans and flinches of the spine and head come through a weapon's clip");
}

/// A hull of n points has at most 2n - 4 faces.
static int32_t most_faces(const bore_shape_def *shape) {
    const int32_t of_box = 6;
    if (shape->type == BORE_SHAPE_HULL) {
        return 2 * shape->point_count - 4;
    }
    return shape->type == BORE_SHAPE_BOX ? of_box : 0;
}

static void add_shapes(bore_upgrader *self, const bore_clearance_def *fitted) {
    bore_clearance_def *clearance = &self->def.rig.clearance;
    int32_t given = clearance->shape_count;
    for (const bore_shape_def *shape = fitted->shapes; shape < fitted->shapes + fitted->shape_count; shape++) {
        int32_t joint = bore_survey_find(&self->survey, &shape->joint), faces = most_faces(shape);
        bool has_one = false;
        for (int32_t i = 0; i < clearance->shape_count; i++) {
            has_one = has_one || bore_survey_find(&self->survey, &clearance->shapes[i].joint) == joint;
            faces += most_faces(&clearance->shapes[i]);
        }
        if (!has_one && clearance->shape_count < BORE_MAX_SHAPES && faces <= BORE_MAX_PLANES) {
            clearance->shapes[clearance->shape_count++] = *shape;
        }
    }
    if (clearance->shape_count > given) {
        note_change(self, false, "clearance.shapes", "more, for joints that had none");
    }
}

void bore_upgrade_body(bore_upgrader *self) {
    bore_rig_def *rig = &self->def.rig;
    add_clavicles(self);
    add_hips(self);
    add_gaze(self);
    if (!rig->ranges.enabled) {
        rig->ranges.enabled = true;
        note_change(self, false, "ranges", "the waist, back, wrists and forearms stay within a person's");
    }
    if (rig->body.recoil == 0) {
        rig->body.recoil = 1;
        note_change(self, false, "body.recoil", "the body gives to a kick");
    }
    keep_tilt(self);

    bore_clearance_def fitted = bore_default_rig_def().clearance;
    bore_fit_body_shapes(&self->survey, &self->figure, &rig->body, &fitted);
    bore_upgrade_head(self, &fitted);
    add_shapes(self, &fitted);
    if (rig->clearance.weight == 0) {
        rig->clearance.weight = 1;
        note_change(self, false, "clearance.weight", "1 in place of 0, so the gun stays out of the body");
    }
}
