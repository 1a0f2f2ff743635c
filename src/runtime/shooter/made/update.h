// What the steps of the made motions' layer share in an update, for a group of characters.
#ifndef BORE_SHOOTER_MADE_UPDATE_H
#define BORE_SHOOTER_MADE_UPDATE_H

#include "runtime/shooter/made/plan.h"

/// What the steps need of each character's aim, in model space.
typedef struct made_input {
    vec3 target, pivot, wall_normal;
    lane wall_distance_m, sights, clearance;
    lane arm_weights[BORE_MAX_ARMS];
    mask has_wall, replaces_muzzle;
    vec3 muzzle_position, muzzle_forward, muzzle_up;
} made_input;

typedef struct made_update {
    const bore_made_layer *layer;
    const bore_made_job *jobs;
    int count;
    made_input input;
    lane weights[KEY_POSE_COUNT];
    lane away; ///< How far the gun has left the aim, from 0 to 1.
    joints posed;
    quat frame;     ///< The way that the body faces: about its chest's, or else the aimed gun's.
    quat gun_frame; ///< With a chest: the same, but nearer to level, for the gun to turn from.
    rigid aimed;    ///< The muzzle, as `posed` has it before the arms move.
    rigid gun;      ///< Where it is to go.
} made_update;

/// Spare lanes repeat the first character, and are never written.
LANE_INLINE const bore_made_job *job_in_lane(const made_update *self, int index) {
    return &self->jobs[index < self->count ? index : 0];
}

/// One float from each character's record.
LANE_FUNCTION lane lane_from_records(const char *const records[BORE_LANES], size_t offset) {
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        float value;
        memcpy(&value, records[i] + offset, sizeof value);
        lane_put(&values, i, value);
    }
    return values;
}

/// The records must go on for a float past the vector.
LANE_INLINE vec3 vec3_from_records(const char *const records[BORE_LANES], size_t offset) {
    return quad_vec3(lane_gather(records, offset));
}

LANE_FUNCTION void read_jobs(made_update *self) {
    const char *inputs[BORE_LANES], *results[BORE_LANES], *made[BORE_LANES];
    lane weight = lane_of(0), contact = lane_of(0), replaces = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        const bore_made_job *job = job_in_lane(self, i);
        self->posed.poses[i] = (char *)job->pose;
        inputs[i] = (const char *)job->input;
        results[i] = (const char *)job->result;
        made[i] = (const char *)job->made->weights;
        lane_put(&weight, i, job->weight);
        lane_put(&contact, i, job->input->wall_contact);
        lane_put(&replaces, i, job->input->replace_muzzle);
    }
    for (size_t key = 0; key < KEY_POSE_COUNT; key++) {
        self->weights[key] = lane_from_records(made, key * sizeof(float)) * lane_saturate(weight);
    }
    made_input *input = &self->input;
    input->target = vec3_from_records(inputs, offsetof(bore_aim_input, target));
    input->pivot = vec3_from_records(results, offsetof(bore_aim_result, pivot));
    input->wall_normal = vec3_from_records(inputs, offsetof(bore_aim_input, wall_normal));
    input->wall_distance_m = lane_from_records(inputs, offsetof(bore_aim_input, wall_distance_m));
    input->sights = lane_saturate(lane_from_records(inputs, offsetof(bore_aim_input, sights)));
    input->clearance = lane_saturate(lane_from_records(inputs, offsetof(bore_aim_input, clearance)));
    for (size_t arm = 0; arm < BORE_MAX_ARMS; arm++) {
        input->arm_weights[arm] =
            lane_saturate(lane_from_records(inputs, offsetof(bore_aim_input, arm_weights) + arm * sizeof(float)));
    }
    input->has_wall = (input->wall_distance_m > 0.0F) | (contact > 0.0F);
    input->replaces_muzzle = replaces > 0.0F;
    input->muzzle_position = vec3_from_records(inputs, offsetof(bore_aim_input, muzzle.position));
    input->muzzle_forward = vec3_from_records(inputs, offsetof(bore_aim_input, muzzle.forward));
    input->muzzle_up = vec3_from_records(inputs, offsetof(bore_aim_input, muzzle.up));
}

/// For a step that only some of a group take: the others' slots are saved before it, and put back after it.
typedef struct saved_slots {
    mask stepping;
    slot_set set;
    placed slots[BORE_LANES > 1 ? BORE_MAX_SLOTS : 1];
} saved_slots;

LANE_FUNCTION void save_slots(const joints *posed, slot_set set, mask stepping, saved_slots *saved) {
    saved->stepping = stepping;
    saved->set = BORE_LANES > 1 && mask_any(mask_not(stepping)) ? set : 0;
    for (set = saved->set; set != 0; set &= set - 1) {
        saved->slots[first_slot(set)] = posed->slots[first_slot(set)];
    }
}

LANE_FUNCTION void put_back_slots(joints *posed, const saved_slots *saved) {
    for (slot_set set = saved->set; set != 0; set &= set - 1) {
        placed *now = &posed->slots[first_slot(set)];
        const placed *before = &saved->slots[first_slot(set)];
        now->position = vec3_select(saved->stepping, now->position, before->position);
        now->rotation = quat_select(saved->stepping, now->rotation, before->rotation);
    }
}

/// As much of the way from the shoulder to `goal` as the arm can go with its elbow still easy, or as it is now.
LANE_FUNCTION vec3 within_easy_reach(const limb_shape *arm, vec3 goal) {
    const float eases_from = 0.93F, straightest = 0.99F; // Of the arm's length.
    vec3 to_goal = vec3_sub(goal, arm->shoulder);
    lane start = lane_max(arm->span, eases_from * limb_length(arm)), wanted = vec3_length(to_goal);
    lane span = lane_soft_cap(wanted, start, lane_max(start, straightest * limb_length(arm)));
    return vec3_select(span < wanted, vec3_along(arm->shoulder, to_goal, span / wanted), goal);
}

#endif
