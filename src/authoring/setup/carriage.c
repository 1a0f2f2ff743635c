// Finds a long gun's place on the shoulder, and the turn of the head that brings the eye to its sights.
#include "authoring/setup/carriage.h"

#include "authoring/setup/probe.h"
#include "runtime/pose/space.h"

/// Places are in model space, in the survey's pose.
typedef struct carrying {
    const bore_survey *survey;
    const bore_figure *figure;
    bore_axes axes;
    float metre, outward;
    rigid muzzle;
    vec3 shoulder, butt, rear_sight;
    int32_t neck; ///< The first of the look's joints.
    vec3 eye;     ///< From the head's joint, in the rest pose.
    bore_probe probe;
} carrying;

float bore_heading_deg(const bore_survey *survey, const bore_figure *figure, int32_t joint) {
    bore_axes axes = bore_space_axes(&figure->space);
    return yaw_of(&axes, quat_rotate(turn_from_rest(survey, joint), figure->forward)) * DEGREES_PER_RADIAN;
}

/// The middle of the rear face of the rearmost solid.
static bore_offset butt_of(const bore_mount_def *mount) {
    const bore_solid_def *rear = mount->solids;
    for (const bore_solid_def *solid = rear; solid < mount->solids + mount->solid_count; solid++) {
        rear = solid->min_m.forward < rear->min_m.forward ? solid : rear;
    }
    return (bore_offset){rear->min_m.forward, (rear->min_m.right + rear->max_m.right) / 2,
                         (rear->min_m.up + rear->max_m.up) / 2};
}

static bool is_shouldered(const carrying *self, const bore_limb *owner, const bore_mount_def *mount) {
    const float farthest_m = 0.3F;        // From the shoulder's joint.
    const float shortest_stock_m = 0.09F; // Behind the wrist.
    vec3 ahead = quat_forward(self->muzzle.rotation);
    return mount->solid_count > 0 && owner->hand != BORE_NO_JOINT && owner->lower != BORE_NO_JOINT &&
           vec3_dot(ahead, self->figure->forward) > AHEAD_COSINE &&
           vec3_distance(self->butt, self->shoulder) < farthest_m * self->metre &&
           vec3_dot(vec3_sub(limb_end(owner, self->survey->posed), self->butt), ahead) > shortest_stock_m * self->metre;
}

/// The head's turn from its rest pose.
static quat head_turn_at(const carrying *self, bore_angles degrees) {
    angles turn = {degrees.yaw * RADIANS_PER_DEGREE, degrees.pitch * RADIANS_PER_DEGREE,
                   degrees.roll * RADIANS_PER_DEGREE};
    return quat_change(quat_looking(self->axes.forward, self->axes.up),
                       quat_mul(self->muzzle.rotation, pointing_turn(self->axes.handedness, turn)));
}

/// Where the eye is with the neck tipped, before it reaches for the sights.
static vec3 welded_eye(const carrying *self, const bore_cheek_def *cheek) {
    const bore_survey *survey = self->survey;
    quat chest = turn_from_rest(survey, survey->joints[self->neck].parent);
    vec3 bone =
        quat_rotate(chest, vec3_sub(rest_position(survey, self->figure->head), rest_position(survey, self->neck)));
    vec3 tip = vec3_cross(quat_rotate(chest, self->axes.up), quat_forward(self->muzzle.rotation));
    bone = quat_rotate(quat_from_rotation_vector(vec3_scale(tip, cheek->neck_deg * RADIANS_PER_DEGREE)), bone);
    return vec3_add(vec3_add(survey->posed[self->neck].origin, bone),
                    quat_rotate(head_turn_at(self, cheek->head_deg), self->eye));
}

/// The gun's depth in a head whose eye is on the sights.
static float depth_in_cheek(const carrying *self, const bore_cheek_def *cheek, rigid muzzle) {
    if (self->probe.head < 0) {
        return 0;
    }
    vec3 ahead = quat_forward(muzzle.rotation),
         rear_sight = vec3_add(self->rear_sight, vec3_sub(muzzle.position, self->muzzle.position));
    vec3 eye =
        vec3_along(rear_sight, ahead, lane_min(vec3_dot(vec3_sub(welded_eye(self, cheek), rear_sight), ahead), 0));
    quat turn = head_turn_at(self, cheek->head_deg);
    placed head = {vec3_sub(eye, quat_rotate(turn, self->eye)),
                   quat_mul(turn, rotation_in(&self->survey->rest[self->figure->head])),
                   self->probe.slots[self->probe.head].scale};
    return bore_probe_head(&self->probe, &head, muzzle);
}

/// Of the ways that a head tips onto a stock, takes the most usual that leaves room for it. Returns the depth that is
/// left.
static float choose_weld(const carrying *self, rigid muzzle, bore_cheek_def *cheek) {
    enum {
        YAWS = 7,
        PITCHES = 5,
        ROLLS = 8
    };
    const float step_deg = 4, cost_per_m = 4000;
    const bore_angles least = {0, -20, 4}, usual = {4, -12, 12};
    bore_cheek_def tried = *cheek;
    float least_cost = FLT_MAX, left = 0;
    for (int i = 0; i < YAWS * PITCHES * ROLLS; i++) {
        int yaw = i / (PITCHES * ROLLS), pitch = i / ROLLS % PITCHES, roll = i % ROLLS;
        vec3 degrees = {least.yaw + step_deg * (float)yaw, least.pitch + step_deg * (float)pitch,
                        least.roll + step_deg * (float)roll};
        tried.head_deg = (bore_angles){degrees.x * self->outward, degrees.y, degrees.z * self->outward};
        float depth = depth_in_cheek(self, &tried, muzzle);
        float cost =
            depth / self->metre * cost_per_m + vec3_distance(degrees, (vec3){usual.yaw, usual.pitch, usual.roll});
        if (cost < least_cost) {
            least_cost = cost;
            left = depth;
            *cheek = tried;
        }
    }
    return left;
}

/// The muzzle once the butt has gone as far toward `shift` as the shoulder's pocket lets it, and rests there.
static rigid in_pocket(const carrying *self, vec3 shift) {
    const float highest_m = 0.02F, innermost_m = -0.075F, outermost_m = -0.02F, farthest_seat_m = 0.12F;
    vec3 up = quat_up(self->muzzle.rotation), ahead = quat_forward(self->muzzle.rotation);
    vec3 outward = vec3_scale(vec3_cross(ahead, up), self->axes.handedness * self->outward);
    vec3 now = vec3_sub(self->butt, self->shoulder);
    float height = vec3_dot(now, up), aside = vec3_dot(now, outward);
    float rise = lane_clamp(vec3_dot(shift, up), 0, lane_at_least(highest_m * self->metre - height, 0));
    float sideways = lane_clamp(aside + vec3_dot(shift, outward), lane_min(innermost_m * self->metre, aside),
                                lane_max(outermost_m * self->metre, aside)) -
                     aside;
    rigid muzzle = {vec3_along(vec3_along(self->muzzle.position, up, rise), outward, sideways), self->muzzle.rotation};
    muzzle.position =
        vec3_along(muzzle.position, ahead, bore_probe_seating(&self->probe, muzzle, farthest_seat_m * self->metre));
    return muzzle;
}

/// Without sights to come to, the gun rises as far as the head leaves it room.
static rigid raised_under_head(const carrying *self) {
    const float step_m = 0.01F;
    for (int steps = 6; steps > 0; steps--) {
        rigid muzzle = in_pocket(self, vec3_scale(quat_up(self->muzzle.rotation), (float)steps * step_m * self->metre));
        if (self->probe.head < 0 || bore_probe_head(&self->probe, &self->probe.slots[self->probe.head], muzzle) == 0) {
            return muzzle;
        }
    }
    return self->muzzle;
}

static void fit_shoulder(const carrying *self, bool welds, bore_mount_def *mount) {
    const float deepest_m = 0.012F; // A stock any farther into the cheek can't be sighted along.
    const bore_cheek_def on_stock = {1, {4 * self->outward, -12, 12 * self->outward}, 32};
    rigid sighted = self->muzzle;
    if (welds) {
        mount->cheek = on_stock;
        for (int round = 0; round < 2; round++) { // The pocket and the head's turn each depend a little on the other.
            sighted = in_pocket(self, vec3_sub(welded_eye(self, &mount->cheek), self->rear_sight));
            welds = choose_weld(self, sighted, &mount->cheek) < deepest_m * self->metre;
        }
        mount->sights.enabled = welds;
    }
    if (!welds) {
        mount->cheek = bore_default_mount_def().cheek;
        sighted = raised_under_head(self);
    }
    bore_matrix to_chest = matrix_inverse(&self->survey->posed[self->figure->chest]);
    mount->shoulder.enabled = true;
    mount->shoulder.butt_m = butt_of(mount);
    mount->shoulder.joint = bore_skeleton_reference(self->survey->skeleton, self->figure->chest);
    mount->shoulder.sighted_position =
        matrix_point(&to_chest, vec3_add(self->butt, vec3_sub(sighted.position, self->muzzle.position)));
    mount->sights.eye_relief_m = 0;
}

/// The relief at which an arm is comfortably out, with the rear sight on the line from `eye`.
static float relief_for_arm(const carrying *self, const bore_limb *arm, vec3 eye) {
    const float extended = 0.9F; // Of its length.
    vec3 ahead = quat_forward(self->muzzle.rotation);
    vec3 wrist = vec3_add(eye, vec3_sub(limb_end(arm, self->survey->posed), self->rear_sight));
    vec3 from_shoulder = vec3_sub(wrist, self->survey->posed[arm->upper].origin),
         aside = vec3_reject(from_shoulder, ahead);
    float span = extended * arm->length;
    return lane_sqrt(lane_at_least(span * span - vec3_dot(aside, aside), 0)) - vec3_dot(from_shoulder, ahead);
}

/// For a gun that is held out with no stock. The higher the eye is over the shoulders, the more the head tucks.
static void fit_held_out(const carrying *self, const bore_limb *owner, bore_mount_def *mount) {
    const float usual_height = 0.45F, great_height = 0.7F; // Of the eye, in arms' lengths.
    const float most_relief_m = 100;                       // The setting's own limit.
    const bore_survey *survey = self->survey;
    vec3 over_shoulder =
        vec3_sub(vec3_add(rest_position(survey, self->figure->head), self->eye), rest_position(survey, owner->upper));
    float tuck = lane_smoothstep(vec3_dot(over_shoulder, self->axes.up) / owner->length, usual_height, great_height);
    mount->cheek = (bore_cheek_def){1, {0, lane_lerp(-4, -18, tuck), 3 * self->outward}, lane_lerp(10, 25, tuck)};
    if (vec3_dot(quat_forward(self->muzzle.rotation), self->axes.forward) < AHEAD_COSINE) {
        return;
    }
    vec3 eye = welded_eye(self, &mount->cheek);
    float relief = relief_for_arm(self, owner, eye);
    for (int32_t i = 0; mount->grip_count > 1 && i < self->figure->arms.count; i++) {
        relief = lane_min(relief, relief_for_arm(self, &self->figure->arms.at[i], eye));
    }
    float as_posed = vec3_dot(vec3_sub(self->rear_sight, eye), quat_forward(self->muzzle.rotation));
    float least_m = mount->sights.eye_relief_m > 0 ? mount->sights.eye_relief_m : as_posed / self->axes.units_per_metre;
    mount->sights.eye_relief_m = lane_clamp(lane_max(relief / self->axes.units_per_metre, least_m), 0, most_relief_m);
}

/// A cartoon's arms may be too short to hold a gun clear of its head and belly. Some overlap is then its look, and is
/// better than a hand that lets go.
static float overlap_to_allow_m(const carrying *self, const bore_limb *owner) {
    const float widest = 0.8F;   // The radius of a trunk that an arm can still reach round, in arms' lengths.
    const float for_play = 0.3F; // In arms' lengths. Turning takes the gun deeper than the one pose has it.
    float depth = bore_probe_body(&self->probe, self->muzzle) + for_play * owner->length;
    bool is_stubby = bore_probe_largest_radius(&self->probe) > widest * owner->length;
    return is_stubby ? lane_at_most(depth / self->axes.units_per_metre, 1) : 0;
}

/// How far the muzzle is ahead of the shoulders.
static float room_for_m(const carrying *self) {
    vec3 from_pivot = vec3_sub(self->muzzle.position, bore_limbs_start(&self->figure->arms, self->survey->posed));
    return lane_at_least(vec3_dot(from_pivot, quat_forward(self->muzzle.rotation)), 0) / self->axes.units_per_metre;
}

static rigid muzzle_in_pose(const bore_survey *survey, const bore_mount_def *mount) {
    bool is_overridden = mount->pose_override.weight == 1;
    bore_muzzle_def def = mount->muzzle;
    if (is_overridden) {
        const bore_override_def *given = &mount->pose_override;
        def = (bore_muzzle_def){given->reference, given->position, given->forward, given->up};
    }
    int32_t joint = bore_survey_find(survey, &def.joint);
    bore_matrix on = joint == BORE_NO_JOINT ? matrix_identity() : survey->posed[joint];
    return (rigid){matrix_point(&on, def.position),
                   quat_looking(matrix_vector(&on, def.forward), matrix_vector(&on, def.up))};
}

void bore_fit_carriage(const bore_survey *survey, const bore_figure *figure, const bore_limb *owner,
                       const bore_rig_def *rig, bore_mount_def *mount) {
    if (figure->is_viewmodel || rig->body.spine_count == 0 || matrix_determinant(&survey->posed[figure->chest]) == 0) {
        return;
    }
    carrying self = {.survey = survey,
                     .figure = figure,
                     .axes = bore_space_axes(&figure->space),
                     .metre = figure->arm_length / HUMAN_ARM_M,
                     .outward = owner->is_right ? 1 : -1,
                     .muzzle = muzzle_in_pose(survey, mount),
                     .shoulder = survey->posed[owner->upper].origin,
                     .neck =
                         rig->body.look_count > 0 ? bore_survey_find(survey, &rig->body.look[0].joint) : BORE_NO_JOINT};
    self.butt = rigid_point(self.muzzle, bore_muzzle_offset(&self.axes, butt_of(mount)));
    self.rear_sight = rigid_point(self.muzzle, vec3_add(bore_muzzle_offset(&self.axes, mount->sights.front_m),
                                                        bore_muzzle_offset(&self.axes, mount->sights.rear_m)));
    int32_t eye = bore_survey_find(survey, &rig->eye.joint);
    bool welds = mount->sights.enabled && self.neck != BORE_NO_JOINT &&
                 survey->joints[self.neck].parent != BORE_NO_JOINT && lies_within(survey, eye, figure->head);
    if (welds) {
        self.eye = vec3_sub(matrix_point(&survey->rest[eye], rig->eye.position), rest_position(survey, figure->head));
        fit_held_out(&self, owner, mount);
    }
    bore_probe_make(&self.probe, survey, figure, &rig->clearance, mount->solids, mount->solid_count);
    mount->overlap_m = overlap_to_allow_m(&self, owner);
    mount->distance.ready = true;
    const float retreat_share = 0.16F; // Of the arm's length. Any farther back, the wrists can't keep the gun level.
    mount->distance.floor_m =
        lane_at_least(room_for_m(&self) - retreat_share * owner->length / self.axes.units_per_metre, 0);
    if (is_shouldered(&self, owner, mount) && (welds || !mount->sights.enabled)) {
        fit_shoulder(&self, welds, mount);
        mount->distance.tip = BORE_TIP_DOWN;
        mount->distance.floor_m = room_for_m(&self); // It can't draw back.
        mount->shoulder.blade_deg =
            figure->hips == BORE_NO_JOINT ? 0 : lane_clamp(bore_heading_deg(survey, figure, figure->hips), -90, 90);
    }
}
