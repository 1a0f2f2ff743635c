// Writes what set-up found into a rig, a mount and a sentence.
#include "authoring/setup/preset.h"

#include "authoring/evidence/evidence.h"
#include "authoring/figure/gaze.h"
#include "authoring/fit/fit.h"
#include "authoring/gun/solids.h"
#include "authoring/setup/carriage.h"
#include "authoring/setup/fore_end.h"
#include "authoring/setup/relief.h"
#include "base/text.h"
#include "boresight/mounts.h"
#include "runtime/pose/space.h"

#include <string.h>

// "right" and "left", then "right2" and "left2".
static void name_arm(const bore_figure *figure, int32_t index, char name[BORE_NAME_SIZE]) {
    bool is_right = figure->arms.at[index].is_right;
    int number = 1;
    for (int32_t i = 0; i < index; i++) {
        number += figure->arms.at[i].is_right == is_right;
    }
    bore_text text = bore_text_in(name, BORE_NAME_SIZE);
    bore_text_add(&text, "%s", is_right ? "right" : "left");
    if (number > 1) {
        bore_text_add(&text, "%d", number);
    }
}

// A twist joint lies along the forearm: on the way to the wrist, or beside it and named or placed as one.
bool bore_is_twist_joint(const bore_survey *survey, const bore_limb *arm, int32_t joint) {
    const float least_along = 0.1F, most_along = 1.05F, most_aside = 0.05F;
    const bore_joint_facts *facts = &survey->joints[joint];
    if (joint == arm->lower || !lies_within(survey, joint, arm->lower) || lies_within(survey, joint, arm->hand) ||
        (facts->words & (WORD_CONTROL | WORD_EXTRA | WORD_SOCKET | WORDS_WEAPON))) {
        return false;
    }
    vec3 elbow = rest_position(survey, arm->lower), forearm = vec3_sub(rest_position(survey, arm->hand), elbow);
    vec3 offset = vec3_sub(rest_position(survey, joint), elbow);
    float length = vec3_length(forearm), along = vec3_dot(offset, forearm) / (length * length);
    bool on_the_line = vec3_length(vec3_reject(offset, vec3_normalize(forearm))) < most_aside * length;
    return along > least_along && along < most_along &&
           ((facts->words & WORD_TWIST) ||
            (on_the_line && (facts->skinned || (facts->words & WORDS_ARM) || lies_within(survey, arm->hand, joint))));
}

static void fill_arm(const bore_survey *survey, const bore_limb *arm, bore_arm_def *def) {
    def->upper = bore_skeleton_reference(survey->skeleton, arm->upper);
    def->lower = bore_skeleton_reference(survey->skeleton, arm->lower);
    def->hand = bore_skeleton_reference(survey->skeleton, arm->hand);
    def->tip = arm->tip;
    for (int32_t i = 0; arm->hand >= 0 && i < survey->joint_count && def->twist_joint_count < BORE_MAX_TWIST_JOINTS;
         i++) {
        if (bore_is_twist_joint(survey, arm, survey->order[i])) {
            def->twist_joints[def->twist_joint_count++] = bore_skeleton_reference(survey->skeleton, survey->order[i]);
        }
    }
}

// The spine's links rise evenly to 1 at the chest, and the head is listed so that its flinches show. A body without a
// spine gives the weapon's clip its arms alone.
static void fill_mask(bore_rig_def *rig) {
    int32_t links = rig->body.spine_count;
    rig->mask.joint_count = links > 0 ? links : rig->arm_count;
    for (int32_t i = 0; i < rig->mask.joint_count; i++) {
        rig->mask.joints[i].joint = links > 0 ? rig->body.spine[i].joint : rig->arms[i].upper;
        rig->mask.joints[i].weight = links > 0 ? (float)(i + 1) / (float)links : 1;
    }
    for (int32_t i = 0; links > 0 && i < rig->body.look_count; i++) {
        rig->mask.joints[rig->mask.joint_count++] = (bore_mask_joint){rig->body.look[i].joint, 1};
    }
    rig->mask.keep_tilt = links > 0 ? 1 : 0;
}

static void fill_whole_body(const bore_survey *survey, const bore_figure *figure, bore_rig_def *rig) {
    for (int32_t i = 0; i < rig->arm_count; i++) {
        rig->arms[i].clavicle =
            bore_skeleton_reference(survey->skeleton, bore_find_clavicle(survey, figure, &figure->arms.at[i]));
    }
    bore_fill_hips(survey, figure, &rig->body, &rig->hips);
    if (rig->hips.leg_count > 0) {
        rig->body.lean_deg = LEAN_WITH_HIPS_DEG;
    }
    bore_fill_gaze(survey, figure, &rig->body, &rig->gaze);
    rig->ranges.enabled = true;
    rig->body.recoil = 1;
    bore_fit_body_shapes(survey, figure, &rig->body, &rig->clearance);
    rig->clearance.weight = 1;
}

static void fill_rig(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon,
                     bore_rig_def *rig) {
    rig->space = figure->space;
    rig->lock = BORE_LOCK_FOLLOW;
    rig->arm_count = figure->arms.count;
    for (int32_t i = 0; i < rig->arm_count; i++) {
        name_arm(figure, i, rig->arms[i].name);
        fill_arm(survey, &figure->arms.at[i], &rig->arms[i]);
    }
    rig->eye =
        bore_find_eye(survey, figure, figure->arms.at[weapon->owner].is_right, weapon->front_sight, weapon->rear_sight);
    if (figure->is_viewmodel) {
        rig->tracking.enabled = false;
        bore_fill_viewmodel(survey, figure, weapon->body, rig);
        return;
    }
    bore_fill_body(survey, figure, &rig->body);
    fill_mask(rig);
    // Two arms and a weapon make a frame that hardly turns against the shoulders: one elbow locks while the other hand
    // folds into its shoulder. So the torso takes more of the turn.
    const float two_handed_spine_share = 0.7F;
    if (bore_weapon_is_shared(weapon)) {
        rig->body.spine_share = two_handed_spine_share;
    }
    fill_whole_body(survey, figure, rig);
    // A gun that is modelled in a T-pose's hand lies on its side, and swinging it ahead would leave it so.
    vec3 top_when_aimed = quat_rotate(quat_between(weapon->muzzle.forward, figure->forward), weapon->muzzle.up);
    if (bore_weapon_is_seen_gun(weapon) && vec3_dot(top_when_aimed, figure->up) < AHEAD_COSINE) {
        rig->straighten = 1;
    }
    // Measured from the muzzle, the body would undo a flinch that moved it. That is only worth it for a clip that aims
    // somewhat to one side.
    const float straight_cosine = 0.94F; // 20 degrees.
    float ahead = vec3_dot(weapon->muzzle.forward, figure->forward);
    if (ahead < AHEAD_COSINE || ahead > straight_cosine) {
        rig->body.measure_from = BORE_FROM_FACING;
    }
}

// Drops the rounding that a trip through model space leaves on an axis, so that a rig file reads (0, 0, 1).
static vec3 tidy_direction(vec3 direction) {
    const float rounding = 1e-4F;
    vec3 unit = vec3_normalize(direction), cardinal = bore_nearest_cardinal(unit);
    return vec3_distance(unit, cardinal) < rounding || vec3_length(unit) < 0.5F ? cardinal : unit;
}

static bore_muzzle_def muzzle_of(const bore_survey *survey, const bore_weapon *weapon) {
    bore_matrix to_local = matrix_inverse(&survey->posed[weapon->joint]);
    bore_muzzle_def muzzle = bore_default_mount_def().muzzle;
    muzzle.joint = bore_skeleton_reference(survey->skeleton, weapon->joint);
    if (matrix_determinant(&to_local) == 0) { // The pose hides it by scaling it to nothing.
        return muzzle;
    }
    muzzle.position = matrix_vector(&to_local, vec3_sub(weapon->muzzle.position, survey->posed[weapon->joint].origin));
    muzzle.forward = tidy_direction(matrix_vector(&to_local, weapon->muzzle.forward));
    muzzle.up = tidy_direction(matrix_vector(&to_local, weapon->muzzle.up));
    return muzzle;
}

bore_offset bore_in_muzzle_space(const bore_figure *figure, const bore_frame *muzzle, vec3 from, vec3 to) {
    vec3 right = vec3_scale(vec3_cross(muzzle->forward, muzzle->up), bore_space_handedness(&figure->space));
    vec3 metres = vec3_scale(vec3_sub(to, from), 1 / figure->space.units_per_metre);
    return (bore_offset){vec3_dot(metres, muzzle->forward), vec3_dot(metres, right), vec3_dot(metres, muzzle->up)};
}

// A sight line that is parallel to the bore but for rounding is made exactly so.
static bore_offset tidy_sight_base(bore_offset base_m) {
    const float rounding_m = 1e-5F;
    return lane_abs(base_m.right) + lane_abs(base_m.up) < rounding_m ? (bore_offset){base_m.forward, 0, 0} : base_m;
}

bore_solid_def bore_solid_for_hand(const bore_figure *figure, const bore_frame *muzzle, vec3 wrist) {
    const float half_hand_m = 0.02F;
    bore_offset rear = bore_in_muzzle_space(figure, muzzle, muzzle->position, wrist);
    float half = half_hand_m * figure->arm_length / (HUMAN_ARM_M * figure->space.units_per_metre);
    return (bore_solid_def){{lane_min(rear.forward, -half), -half, -half}, {0, half, half}};
}

static void fill_solids(const bore_figure *figure, const bore_weapon *weapon, bore_mount_def *mount) {
    if (weapon->solid_count > 0) {
        mount->solid_count = weapon->solid_count;
        memcpy(mount->solids, weapon->solids, sizeof mount->solids);
        bore_scale_solids(mount->solids, mount->solid_count, 1 / figure->space.units_per_metre,
                          bore_space_handedness(&figure->space));
        return;
    }
    mount->solid_count = 1;
    mount->solids[0] = bore_solid_for_hand(figure, &weapon->muzzle, weapon->butt_top);
}

void bore_fill_override(const bore_survey *survey, int32_t reference, const bore_frame *muzzle,
                        bore_override_def *def) {
    bore_matrix to_local = reference == BORE_NO_JOINT ? matrix_identity() : matrix_inverse(&survey->posed[reference]);
    if (matrix_determinant(&to_local) == 0) {
        return;
    }
    def->reference = bore_skeleton_reference(survey->skeleton, reference);
    def->position = matrix_point(&to_local, muzzle->position);
    def->forward = tidy_direction(matrix_vector(&to_local, muzzle->forward));
    def->up = tidy_direction(matrix_vector(&to_local, muzzle->up));
}

static void fill_sights(const bore_figure *figure, const bore_weapon *weapon, bore_sights_def *sights) {
    const bore_frame *muzzle = &weapon->muzzle;
    sights->kind = weapon->sight_kind;
    sights->front_m = bore_in_muzzle_space(figure, muzzle, muzzle->position, weapon->front_sight);
    sights->rear_m = tidy_sight_base(bore_in_muzzle_space(figure, muzzle, weapon->front_sight, weapon->rear_sight));
    sights->other_count = weapon->other_sight_count;
    for (int32_t i = 0; i < weapon->other_sight_count; i++) {
        const bore_gun_sight *other = &weapon->other_sights[i];
        sights->others[i] = (bore_other_sight_def){
            .kind = other->kind,
            .front_m = bore_in_muzzle_space(figure, muzzle, muzzle->position, other->front),
            .rear_m = tidy_sight_base(bore_in_muzzle_space(figure, muzzle, other->front, other->rear)),
        };
    }
}

static void fill_mount(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon, bool all_arms,
                       bore_mount_def *mount) {
    const float retreat_share = 1.0F / 3; // Of the arm's length.
    const bore_frame *muzzle = &weapon->muzzle;
    mount->muzzle = muzzle_of(survey, weapon);
    mount->gun.style = weapon->style;
    if (!weapon->is_in_arm && weapon->body != weapon->joint) {
        mount->carrier = bore_skeleton_reference(survey->skeleton, weapon->body);
    }

    fill_sights(figure, weapon, &mount->sights);
    fill_solids(figure, weapon, mount);
    bore_fill_override(survey, figure->camera, muzzle, &mount->pose_override);
    mount->grip_count = all_arms ? figure->arms.count : 1;
    vec3 pivot = vec3_zero();
    for (int32_t i = 0; i < mount->grip_count; i++) {
        int32_t index = i == 0 ? weapon->owner : i - (i <= weapon->owner);
        const bore_limb *arm = &figure->arms.at[index];
        name_arm(figure, index, mount->grips[i].arm);
        mount->grips[i].position_m =
            bore_in_muzzle_space(figure, muzzle, muzzle->position, limb_end(arm, survey->posed));
        if (i == 1 && weapon->has_mesh) { // Only one hand may slide.
            mount->grips[i].slide_m =
                bore_posed_hand_slide_m(survey, figure, muzzle, mount, &figure->arms.at[weapon->owner], arm);
        }
        pivot = vec3_along(pivot, survey->posed[arm->upper].origin, 1 / (float)mount->grip_count);
    }
    float retreat_m = retreat_share * figure->arms.at[weapon->owner].length / figure->space.units_per_metre;
    mount->distance.floor_m =
        lane_at_least(bore_in_muzzle_space(figure, muzzle, pivot, muzzle->position).forward - retreat_m, 0);
}

static void explain_muzzle(const bore_weapon *weapon, const bore_mount_def *mount, bore_text *text) {
    const char *joint = mount->muzzle.joint.name, *arm = mount->grips[0].arm;
    if (weapon->is_bare_hand) {
        bore_text_add(text, "The %s arm aims without a weapon, along \"%s\"", arm, joint);
        return;
    }
    bore_text_add(text, "\"%s\" %s", joint, weapon->words & WORDS_WEAPON ? "is named as a weapon" : "may be a weapon");
    if (weapon->held[weapon->owner]) {
        bore_text_add(text, " and %s the %s hand", weapon->is_in_arm ? "hangs from" : "lies in", arm);
    } else {
        bore_text_add(text, ", though no hand is on it");
    }
    bore_text_add(text,
                  weapon->has_mesh ? ", with the bore read from its mesh" : ", with its nearest axis as the bore");
}

static void explain(const bore_figure *figure, const bore_weapon *weapon, bool all_arms, bore_preset *preset) {
    bore_text text = bore_text_in(preset->reason, sizeof preset->reason);
    explain_muzzle(weapon, &preset->mount, &text);
    bool shared = bore_weapon_is_shared(weapon);
    if (figure->is_viewmodel) {
        bore_text_add(&text, "; there is no body, so the whole rig turns about the eye");
    } else if (figure->arms.count > 1 && all_arms) {
        bore_text_add(&text, "; every arm follows, %s other hand is on it in the preview pose",
                      shared ? "as the" : "though no");
    } else if (figure->arms.count > 1) {
        bore_text_add(&text, "; one arm moves, %s other hand is on it in the preview pose",
                      shared ? "though the" : "as no");
    }
    bore_text_add(&text, ".");
}

// Returns whether the arms can hold the main sight before the eye.
static bool fill_reliefs(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon, bool all_arms,
                         bore_preset *preset) {
    bore_sights_def *sights = &preset->mount.sights;
    float relief_m = bore_choose_eye_relief(survey, figure, weapon, &preset->rig.eye, all_arms);
    sights->enabled = relief_m != BORE_NO_RELIEF;
    sights->eye_relief_m = lane_at_least(relief_m, 0);
    bore_weapon by_other = *weapon;
    for (int32_t i = 0; i < weapon->other_sight_count; i++) {
        const bore_gun_sight *other = &weapon->other_sights[i];
        by_other.sight_kind = other->kind, by_other.front_sight = other->front, by_other.rear_sight = other->rear;
        sights->others[i].eye_relief_m =
            lane_at_least(bore_choose_eye_relief(survey, figure, &by_other, &preset->rig.eye, all_arms), 0);
    }
    return sights->enabled;
}

static void explain_sights_off(bool reaches_eye, bore_evidence *evidence) {
    bore_conclude(evidence, BORE_TOPIC_SIGHTS, BORE_CERTAINTY_UNSURE,
                  "The sights are off, since %s. To aim down them anyway, set sights.enabled, and move their line with "
                  "sights.front_m.",
                  reaches_eye ? "the gun would be inside the head or shoulder with the eye behind them"
                              : "the arms can't hold them in front of the face");
}

// A camera on the weapon, such as a scope's, is no eye. Nor is one that a modeller left beside first-person arms to
// look at them: the player's is behind the trigger hand, above it, and not abreast of it.
static bool is_camera_an_eye(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon) {
    if (figure->camera == BORE_NO_JOINT ||
        (lies_within(survey, figure->camera, weapon->body) && !bore_limbs_under(&figure->arms, survey, weapon->body))) {
        return false;
    }
    if (!figure->is_viewmodel || !weapon->has_mesh || !weapon->held[weapon->trigger_arm]) {
        return true;
    }
    vec3 offset =
        vec3_sub(survey->posed[figure->camera].origin, bore_palm_of(survey, &figure->arms.at[weapon->trigger_arm]));
    return vec3_dot(offset, figure->up) > 0 &&
           -vec3_dot(offset, figure->forward) > lane_abs(vec3_dot(offset, figure->right)) / 2;
}

/// A pose of the host's own has no name, and a clip without one is known only by its place among the others.
static void record_clip(const bore_setup_input *input, bore_mount_def *mount) {
    const char *name = input->clip ? bore_clip_name(input->clip) : "";
    if (name[0] || !(input->clip || input->preview_pose)) {
        bore_mount_record_clip(mount, &name, 1, input->clip ? 0 : BORE_REST_POSE);
    }
}

void bore_fill_preset(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon, bool all_arms,
                      bore_preset *preset) {
    preset->rig = bore_default_rig_def();
    preset->mount = bore_default_mount_def();
    bore_figure holder = *figure;
    if (!is_camera_an_eye(survey, figure, weapon)) {
        holder.camera = BORE_NO_JOINT;
    }
    fill_rig(survey, &holder, weapon, &preset->rig);
    fill_mount(survey, &holder, weapon, all_arms, &preset->mount);
    bore_record_bones(survey, &preset->rig);
    preset->mount.gun.bounds = bore_own_gun_bounds(survey, &preset->rig, &preset->mount);
    bool reaches_eye = fill_reliefs(survey, &holder, weapon, all_arms, preset);
    bore_fit_carriage(survey, &holder, &holder.arms.at[weapon->owner], &preset->rig, weapon->is_held_out,
                      &preset->mount);
    bore_format(preset->mount.name, sizeof preset->mount.name, "%.*s, %s", BORE_NAME_SIZE - 16,
                bore_skeleton_reference(survey->skeleton, weapon->title).name, all_arms ? "all arms" : "one arm");
    record_clip(survey->input, &preset->mount);
    explain(figure, weapon, all_arms, preset);
    preset->evidence = figure->evidence;
    bore_explain_eye(survey, &holder, &preset->rig.eye, &preset->evidence);
    bore_evidence_join(&preset->evidence, &weapon->evidence);
    if (weapon->has_mesh && !preset->mount.sights.enabled) {
        explain_sights_off(reaches_eye, &preset->evidence);
    }
}
