// Reads one skeleton alone: which joints only hold the body, which are hidden, and which a clip moves.
#include "authoring/retarget/retarget.h"

#include "base/error.h"
#include "base/memory.h"
#include "runtime/anim/clip_fit.h"

// Of a rotation's components, or as a share of a vector's length: more than an exporter's rounding.
static const float MOVED_FROM = 1e-4F;

static void count_joints(bore_retarget_side *side) {
    const bore_survey *survey = &side->survey;
    for (int32_t i = survey->joint_count - 1; i >= 0; i--) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        bore_joint_pairing *pairing = &side->joints[joint];
        pairing->other = pairing->anchor = BORE_NO_JOINT;
        pairing->axes = quat_identity();
        pairing->joints_within++;
        if (parent != BORE_NO_JOINT) {
            side->joints[parent].joints_within += pairing->joints_within;
        }
    }
}

static bool holds_most_joints(const bore_retarget_side *side, int32_t joint) {
    return 2 * side->joints[joint].joints_within > side->survey.joint_count;
}

// A prop is hidden by scaling it to nothing, or nearly. Above the whole body, a small scale is a unit.
static void show_hidden_joints(bore_retarget_side *side) {
    const float hidden_below = 0.005F; // Under the centimetre's scale, which some rigs have on a limb's or prop's root.
    bore_survey *survey = &side->survey;
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        vec3 *scale = &survey->pose[joint].scale;
        float least = lane_min(lane_abs(scale->x), lane_min(lane_abs(scale->y), lane_abs(scale->z)));
        if (least == 0 || (least < hidden_below && !holds_most_joints(side, joint))) {
            *scale = (vec3){1, 1, 1};
        }
    }
    bore_skeleton_to_model(survey->skeleton, survey->pose, survey->rest);
}

static int32_t count_branches(const bore_survey *survey, int32_t joint) {
    int32_t count = 0;
    for (int32_t child = survey->joints[joint].first_child; child != BORE_NO_JOINT;
         child = survey->joints[child].next_sibling) {
        count += survey->joints[child].first_child != BORE_NO_JOINT;
    }
    return count;
}

// Some rigs call their hips "root", but the legs and the spine branch from those.
static bool is_holder(const bore_retarget_side *side, int32_t joint) {
    const float same_place = 1e-3F; // As a share of the longest chain of bones under it.
    const bore_survey *survey = &side->survey;
    const bore_joint_facts *facts = &survey->joints[joint];
    bool is_top = facts->parent == BORE_NO_JOINT;
    if ((!is_top && !side->joints[facts->parent].is_holder) || !holds_most_joints(side, joint) ||
        (facts->words & (WORDS_TRUNK | WORDS_ARM))) {
        return false;
    }
    vec3 above = is_top ? vec3_zero() : rest_position(survey, facts->parent);
    return vec3_distance(above, rest_position(survey, joint)) <= same_place * facts->reach ||
           ((facts->words & WORD_ROOT) && count_branches(survey, joint) == 1);
}

bool bore_retarget_side_make(bore_retarget_side *side, const bore_skeleton *skeleton, const bore_allocator *allocator,
                             bore_error *error) {
    side->input = bore_default_setup_input();
    side->input.skeleton = skeleton;
    side->input.allocator = *allocator;
    if (!bore_survey_make(&side->survey, &side->input, error)) {
        return false;
    }
    side->joints = bore_allocate(allocator, (size_t)side->survey.joint_count, sizeof *side->joints, error);
    if (!side->joints) {
        return false;
    }
    count_joints(side);
    show_hidden_joints(side);
    for (int32_t i = 0; i < side->survey.joint_count; i++) {
        side->joints[side->survey.order[i]].is_holder = is_holder(side, side->survey.order[i]);
    }
    return true;
}

void bore_retarget_side_release(bore_retarget_side *side) {
    if (side->survey.input) {
        bore_release(&side->input.allocator, side->joints);
        bore_survey_release(&side->survey);
    }
}

bool bore_is_at_rest(bore_channel channel, const float *value, const bore_transform *rest) {
    vec3 vector = {value[0], value[1], value[2]};
    if (channel == BORE_CHANNEL_ROTATION) {
        quat change = quat_change(rest->rotation, quat_from_parts(vector, value[3]));
        return vec3_length(quat_vector(change)) <= MOVED_FROM;
    }
    vec3 resting = channel == BORE_CHANNEL_SCALE ? rest->scale : rest->translation;
    return vec3_distance(vector, resting) <= MOVED_FROM * vec3_length(resting);
}

bool bore_retarget_note_moves(bore_retarget_side *side, const bore_clip *clip, bore_error *error) {
    if (!bore_clip_check_fit(clip, side->survey.joint_count, error)) {
        return false;
    }
    const bore_transform *rest = bore_skeleton_rest_pose(side->survey.skeleton);
    for (int32_t i = 0; i < bore_clip_track_count(clip); i++) {
        const bore_track *track = bore_clip_track(clip, i);
        bore_keys keys = bore_track_keys(track);
        bool *moves = &side->joints[track->joint].moves;
        for (size_t key = 0; !*moves && key < keys.count; key++) {
            *moves = !bore_is_at_rest(track->channel, bore_keys_value(&keys, key), &rest[track->joint]);
        }
    }
    return true;
}
