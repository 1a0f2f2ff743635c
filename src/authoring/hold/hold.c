// Gives a character a gun: over its own aiming clip, or in a stance made from its rest pose.
#include "authoring/hold/hold.h"

#include "authoring/evidence/evidence.h"
#include "authoring/gun/solids.h"
#include "authoring/hold/hold_preset.h"
#include "authoring/setup/carriage.h"
#include "authoring/setup/weapon_props.h"
#include "base/error.h"
#include "base/storage.h"
#include "runtime/aim/holding_settings.h"

/// An arm without a wrist or an elbow can't bring a gun to the shoulder or the other hand, so it holds one alone.
static bool is_jointed(const bore_limb *arm) {
    return arm->lower != BORE_NO_JOINT && arm->hand != BORE_NO_JOINT;
}

static bool choose_hands(bore_holder *self, bool left_handed, bore_error *error) {
    const bore_limbs *arms = &self->figure->arms;
    self->arms[MAIN_SIDE] = &arms->at[0];
    for (int32_t i = arms->count - 1; i >= 0; i--) {
        self->arms[MAIN_SIDE] = arms->at[i].is_right != left_handed ? &arms->at[i] : self->arms[MAIN_SIDE];
    }
    self->side_count = 1;
    for (int32_t i = arms->count - 1; i >= 0; i--) {
        if (arms->at[i].is_right != self->arms[MAIN_SIDE]->is_right && is_jointed(self->arms[MAIN_SIDE])) {
            self->arms[SUPPORT_SIDE] = &arms->at[i];
            self->side_count = HOLD_SIDES;
        }
    }
    self->outward = self->arms[MAIN_SIDE]->is_right ? 1 : -1;
    self->hands.support.joint = BORE_NO_JOINT;
    return bore_measure_hand(self->survey, self->figure, self->arms[MAIN_SIDE], &self->hands.main, error) &&
           (self->side_count == 1 ||
            bore_measure_hand(self->survey, self->figure, self->arms[SUPPORT_SIDE], &self->hands.support, error));
}

static bool has_large_head(const bore_figure *figure) {
    const float widest = 0.5F; // Of the arm's length; a person's is under a third.
    return figure->face.width > widest * figure->arm_length;
}

static void close_hand(bore_holder *self, bore_hold_side side) {
    bore_close_hand(self->survey, &self->hands, side == SUPPORT_SIDE, &self->gun);
}

static void make_stance(bore_holder *self, bore_preset *preset) {
    bore_pose_aiming_trunk(self);
    bore_raise_gun(self);
    bore_shorten_support(self);
    for (int32_t side = 0; side < self->side_count; side++) {
        bore_take_grip(self, (bore_hold_side)side);
        close_hand(self, (bore_hold_side)side);
    }
    bore_fill_held_preset(self, preset, "in a stance made from the rest pose");
    bore_record_stance(self, BORE_NO_JOINT, &preset->mount.stance);
    bore_fill_slide(self, &preset->mount);
    if (self->body.spine_count > 0) {
        preset->mount.shoulder.blade_deg = bore_heading_deg(self->survey, self->figure, self->figure->chest);
    }
    bore_record_standing(self, &preset->mount);
    bore_pose_low_ready(self);
    bore_record_stance(self, BORE_NO_JOINT, &preset->mount.low_ready);
}

static rigid animated_wrist(const bore_holder *self, bore_hold_side side) {
    return (rigid){limb_end(self->arms[side], self->survey->posed),
                   turn_from_rest(self->survey, hand_on(self, side)->joint)};
}

/// Puts the grip in the animated hand, with the gun upright and pointing ahead. Returns whether the hand is turned much
/// as this gun would have it.
static bool lay_in_hand(bore_holder *self) {
    const float near_enough = 35 * RADIANS_PER_DEGREE;
    const bore_limb *arm = self->arms[MAIN_SIDE];
    rigid animated = animated_wrist(self, MAIN_SIDE);
    vec3 elbow = self->survey->posed[arm->lower != BORE_NO_JOINT ? arm->lower : arm->upper].origin;
    rigid ideal = bore_hand_on_gun(&self->hands, false, &self->gun, vec3_normalize(vec3_sub(animated.position, elbow)));
    vec3 grip = self->gun.main_grip.position;
    bore_move_gun(self, grip, quat_identity(), vec3_sub(rigid_point(animated, rigid_local(ideal, grip)), grip));
    self->wrists[MAIN_SIDE] = animated;
    return lane_abs(quat_dot(animated.rotation, ideal.rotation)) > lane_cos(near_enough / 2);
}

static bool holds_in_both_hands(const bore_holder *self) {
    const float together = 0.3F; // Of an arm's length.
    return vec3_distance(animated_wrist(self, MAIN_SIDE).position, animated_wrist(self, SUPPORT_SIDE).position) <
           together * self->figure->arm_length;
}

/// The clip has the other hand well ahead of the main one, as on a fore-end.
static bool holds_long_gun(const bore_holder *self) {
    const float least_ahead = 0.3F; // Of an arm's length.
    return self->side_count > 1 &&
           vec3_dot(vec3_sub(animated_wrist(self, SUPPORT_SIDE).position, animated_wrist(self, MAIN_SIDE).position),
                    self->figure->forward) > least_ahead * self->figure->arm_length;
}

/// Wherever the aim lets a clip through, the gun turns as the main hand does, from its grip to `animated`. That may
/// lower it across the body, as a clip at the ready does. One that lays it on its side or points it outward was made
/// for another grip.
static bool misholds_gun(const bore_holder *self, quat animated) {
    const float most_roll_sine = 0.7F, most_outward_sine = 0.5F;
    quat turn = quat_change(self->wrists[MAIN_SIDE].rotation, animated);
    return lane_abs(vec3_dot(quat_rotate(turn, self->figure->right), self->figure->up)) > most_roll_sine ||
           vec3_dot(quat_rotate(turn, self->figure->forward), outward_of(self)) > most_outward_sine;
}

/// A pistol stays where the clip holds it. A long gun goes to the shoulder by the pose override, which also turns a
/// hand that the clip has wrong for this grip. A viewmodel's arms ride with the gun, so its main hand must stay as it
/// is. Returns false, with nothing in `preset`, where the clip can't hold this gun.
static bool hold_over_clip(bore_holder *self, bore_preset *preset) {
    bool has_support = self->side_count > 1;
    bool is_pistol = self->gun.style == BORE_STYLE_PISTOL;
    bool is_fixed = self->figure->is_viewmodel || !is_jointed(self->arms[MAIN_SIDE]);
    bool sets_shoulders = !is_fixed && !is_pistol && !holds_long_gun(self);
    if (sets_shoulders) { // First, since the hand turns with its clavicle.
        bore_set_long_gun_shoulders(self);
    }
    bool keeps_hand = lay_in_hand(self) || is_fixed;
    bool keeps_support = has_support && is_pistol && keeps_hand && holds_in_both_hands(self);
    bool moves_gun = !is_fixed && !(is_pistol && keeps_hand);
    // Where the clip has the other hand, in the coordinates of the main one.
    vec3 animated_support =
        has_support ? rigid_local(animated_wrist(self, MAIN_SIDE), animated_wrist(self, SUPPORT_SIDE).position)
                    : vec3_zero();
    quat animated_hand = animated_wrist(self, MAIN_SIDE).rotation;

    float blade_deg = 0;
    if (moves_gun && !is_pistol) {
        blade_deg = bore_blade_chest(self);
        bore_raise_gun(self);
    }
    bore_shorten_support(self);
    if (moves_gun) {
        (keeps_hand ? bore_keep_grip : bore_take_grip)(self, MAIN_SIDE);
    }
    if (misholds_gun(self, animated_hand)) {
        return false;
    }
    bool closes_main = !(self->figure->is_viewmodel && keeps_support); // First-person clips are made for their fingers.
    if (closes_main) {
        close_hand(self, MAIN_SIDE);
    }
    if (has_support && !keeps_support) {
        bore_take_grip(self, SUPPORT_SIDE);
        close_hand(self, SUPPORT_SIDE);
    }

    bore_fill_held_preset(self, preset, "over the clip");
    if (moves_gun) {
        bore_fill_held_override(self, &preset->mount);
        preset->mount.shoulder.blade_deg = blade_deg;
    }
    if (sets_shoulders) {
        bore_record_clavicles(self, &preset->mount.stance);
    }
    if (closes_main) {
        bore_record_stance(self, self->hands.main.joint, &preset->mount.stance);
    }
    if (has_support) {
        bore_fill_letting_go(self, rigid_point(animated_wrist(self, MAIN_SIDE), animated_support),
                             &preset->mount.grips[1]);
    }
    if (has_support && !keeps_support) {
        bore_fill_support(self, &preset->mount.grips[1]);
        bore_fill_slide(self, &preset->mount);
        bore_record_stance(self, self->hands.support.joint, &preset->mount.stance);
    }
    return true;
}

static bool check_gun(const bore_gun_model *gun, bore_error *error) {
    if (!bore_table_check(&bore_gun_model_table, gun, "gun", error)) {
        return false;
    }
    return (gun->length > 0 && gun->style != BORE_STYLE_UNKNOWN) ||
           bore_fail(error, BORE_INVALID, "The gun has no length or no style. Fill it in with bore_setup_find_gun.");
}

/// Where the input's clip or pose doesn't suit the gun, this succeeds with nothing in `preset`.
static bool hold(bore_preset *preset, bore_survey *survey, const bore_gun_reading *reading,
                 const bore_attach_def *attach, bool *clip_suits, bore_error *error) {
    const bore_gun_model *gun = &reading->gun;
    bore_figure figure;
    if (!bore_find_figure(survey, BORE_NO_JOINT, &figure, error)) {
        return false;
    }
    double preview_time_s = bore_choose_preview(survey, &figure, BORE_NO_JOINT, vec3_zero());
    if (!bore_explain_props(survey, &figure, &figure.evidence, error)) {
        return false;
    }
    const bore_rig_def usual = bore_default_rig_def();
    bore_holder self = {.survey = survey,
                        .figure = &figure,
                        .body = usual.body,
                        .clearance = usual.clearance,
                        .metre = figure.arm_length / HUMAN_ARM_M,
                        .evidence = reading->evidence,
                        .own = *gun};
    if (gun->solid_count == 0) {
        self.own.solid_count = bore_guess_solids(gun, self.own.solids);
    }
    if (!choose_hands(&self, attach->left_handed, error)) {
        return false;
    }
    bore_storage storage = {.allocator = survey->input->allocator};
    bore_allocator in_storage = bore_storage_allocator(&storage);
    const size_t stance_count = 3;
    self.stance_room =
        bore_allocate(&in_storage, stance_count * BORE_MAX_STANCE_JOINTS, sizeof(bore_stance_joint), error);
    if (!self.stance_room) {
        return false;
    }
    if (!figure.is_viewmodel) {
        bore_fill_body(survey, &figure, &self.body);
        bore_fill_hips(survey, &figure, &self.body, &self.hips);
        bore_fit_body_shapes(survey, &figure, &self.body, &self.clearance);
        self.has_large_head = has_large_head(&figure);
    }
    vec3 ahead = vec3_along(shoulder_on(&self, MAIN_SIDE), figure.forward, figure.arm_length);
    self.eye = bore_find_eye(survey, &figure, self.outward > 0, ahead, ahead);
    self.wrists[MAIN_SIDE].rotation = self.wrists[SUPPORT_SIDE].rotation = quat_identity();
    bore_size_gun(&self, attach->length_m);
    if (gun->style == BORE_STYLE_LAUNCHER || has_stock(&self)) {
        bore_shorten_line_of_sight(&self);
    }

    if (!survey->input->clip && !survey->input->preview_pose) {
        make_stance(&self, preset);
    } else if (!hold_over_clip(&self, preset)) {
        *clip_suits = false;
        bore_storage_release(&storage);
        return true;
    }
    preset->preview_time_s = preview_time_s;
    preset->storage = storage;
    return true;
}

static bool survey_and_hold(bore_preset *preset, const bore_setup_input *character, const bore_gun_reading *reading,
                            const bore_attach_def *attach, bool *clip_suits, bore_error *error) {
    bore_survey survey;
    bool held =
        bore_survey_make(&survey, character, error) && hold(preset, &survey, reading, attach, clip_suits, error);
    bore_survey_release(&survey);
    return held;
}

bool bore_hold_reading(bore_preset *preset, const bore_setup_input *character, const bore_gun_reading *reading,
                       const bore_attach_def *attach, bore_error *error) {
    const bore_attach_def automatic = {0};
    if (!check_gun(&reading->gun, error)) {
        return false;
    }
    attach = attach ? attach : &automatic;
    if (!(attach->length_m >= 0 && lane_is_finite(attach->length_m))) {
        return bore_fail(error, BORE_INVALID, "attach.length_m is %g. Give a length in metres, or 0.",
                         (double)attach->length_m);
    }
    bool clip_suits = true;
    bool held = survey_and_hold(preset, character, reading, attach, &clip_suits, error);
    if (clip_suits) {
        return held;
    }
    bore_setup_input at_rest = *character;
    at_rest.clip = NULL;
    at_rest.preview_pose = NULL;
    at_rest.warnings = (bore_warnings){0}; // They have been given.
    if (!survey_and_hold(preset, &at_rest, reading, attach, &clip_suits, error)) {
        return false;
    }
    size_t used = strlen(preset->reason);
    bore_format(preset->reason + used, sizeof preset->reason - used, " The clip's hand is turned for another grip.");
    return true;
}

bool bore_setup_hold_gun(bore_preset *preset, const bore_setup_input *character, const bore_gun_model *gun,
                         const bore_attach_def *attach, bore_error *error) {
    if (!character || !character->skeleton || !gun) {
        return bore_fail(error, BORE_INVALID, "Holding a gun needs a character with a skeleton, and a gun.");
    }
    if (!bore_hold_reading(preset, character, &(bore_gun_reading){.gun = *gun}, attach, error)) {
        return false;
    }
    bore_warn_of_doubts(&preset->evidence, &character->warnings);
    return true;
}

void bore_preset_release(bore_preset *preset) {
    if (preset) {
        bore_storage_release(&preset->storage);
        preset->mount.stance = preset->mount.low_ready = preset->mount.standing = (bore_stance_def){0};
    }
}
