// The shooter from end to end: buttons in; gun, camera, states, clips and aim; a finished pose out.
#include "contenders/contender.h"
#include "contenders/platoon.h"

#include <math.h>

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    return platoon_create(people, OUTFIT_UPPER_BODY, true, error);
}

static void *create_full(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    return platoon_create(people, OUTFIT_WHOLE_BODY, true, error);
}

/// Plays on until the change of detail is over.
static void *create_distant(crowd *people, int32_t max_width, bore_error *error) {
    platoon *team = create_full(people, max_width, error);
    for (int i = 0; team && i < CROWD_SIZE; i++) {
        team->soldiers[i].input.distant = true;
    }
    for (int frame = 0; team && frame * frame_s < 1.1; frame++) {
        crowd_animate(people);
        platoon_update(team);
    }
    return team;
}

static bool plays_its_role(const platoon *team, int i) {
    const bore_shooter_result *result = &team->soldiers[i].result;
    bore_slot state = result->animation.state;
    bool holds_fire = team->shots[i] == 0;
    switch (role_of(i)) {
    case FIRES:
        return !holds_fire && (result->gun.shot_count == 0 || result->animation.busy);
    case SIGHTS:
        return holds_fire && state == BORE_SLOT_IDLE && result->sights == 1 && result->lock == 0;
    case WALKS:
        return holds_fire && state == BORE_SLOT_WALK && result->lock == 0;
    default:
        return holds_fire && (state == BORE_SLOT_HOLSTER) == (result->gun.weapon != team->soldiers[i].input.gun.weapon);
    }
}

/// No stage of the aim turns a finger, so one that differs from the pose that went in was turned by a clip.
static bool shows_a_clip(const platoon *team, int i) {
    const outfit *kind = &team->outfits[i % OUTFIT_COUNT];
    const bore_transform *before = is_viewmodel(kind) ? kind->body.rest_pose : team->people->animated[i];
    int32_t finger = kind->body.arms[0].hand + 1;
    return team->people->poses[i][finger].rotation.x != before[finger].rotation.x;
}

/// The judge looks at the pose itself. A clip or a made motion moves the gun off its target, so there the pose need
/// only agree with the muzzle that was reported. A blend of two solvers' poses, in a swap, has no one line to be judged
/// by.
static bool is_aimed(const platoon *team, int i) {
    const bore_shooter_result *result = &team->soldiers[i].result;
    const bore_frame *muzzle = &result->aim.aimed_muzzle;
    if (role_of(i) == SWAPS && result->aim.flags & BORE_AIM_SETTLING) {
        return true;
    }
    bore_vec3 ahead = {muzzle->position.x + 10 * muzzle->forward.x, muzzle->position.y + 10 * muzzle->forward.y,
                       muzzle->position.z + 10 * muzzle->forward.z};
    bool locked = (result->aim.flags & BORE_AIM_LOCKED) != 0;
    const outfit *kind = &team->outfits[i % OUTFIT_COUNT];
    return judge_hits(&kind->body, team->people->poses[i], result->sights * kind->sight_height_m,
                      locked ? ahead : result->target, &result->aim);
}

static int count_wrong(const void *context) {
    const platoon *team = context;
    int wrong = 0;
    for (int i = 0; i < CROWD_SIZE; i++) {
        const soldier *one = &team->soldiers[i];
        bool on_time = fabs(one->state.gun.time_s - team->frames[i] * frame_s) < 1e-6;
        wrong += one->result.bad_input || !on_time || !plays_its_role(team, i) || !shows_a_clip(team, i) ||
                 !is_aimed(team, i);
    }
    return wrong;
}

static footprint footprint_of(const void *context) {
    const platoon *team = context;
    size_t joints = 0;
    for (int i = 0; i < CROWD_SIZE; i++) {
        joints += (size_t)team->outfits[i % OUTFIT_COUNT].body.joint_count;
    }
    size_t own = sizeof(soldier) + sizeof(bore_shooter_job) + joints * sizeof(bore_transform) / CROWD_SIZE;
    size_t scratch = bore_shooter_scratch_count(team->outfits[0].shooter) * sizeof(bore_transform);
    return (footprint){.each = own, .state = sizeof(bore_shooter_state), .shared = team->shared_bytes + scratch};
}

const contender shooter_contender = {.create = create,
                                     .update = platoon_update,
                                     .destroy = platoon_destroy,
                                     .count_wrong = count_wrong,
                                     .footprint_of = footprint_of};
const contender shooter_full_contender = {.create = create_full,
                                          .update = platoon_update,
                                          .destroy = platoon_destroy,
                                          .count_wrong = count_wrong,
                                          .footprint_of = footprint_of};
const contender shooter_distant_contender = {
    .create = create_distant, .update = platoon_update, .destroy = platoon_destroy, .count_wrong = count_wrong};
