// The shooter from end to end: buttons in; gun, camera, states, clips and aim; a finished pose out. Bodies and
// viewmodels carry the three built-in weapons, and each character fires, sights, walks or swaps.
#include "contenders/contender.h"
#include "contenders/outfit.h"
#include "contenders/squad.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum role {
    FIRES,
    SIGHTS,
    WALKS,
    SWAPS,
    ROLE_COUNT
} role;

enum {
    OUTFIT_COUNT = 2,
    FRAMES_A_PRESS = 12, ///< The trigger is let go for one of them, so that every weapon keeps firing.
    FRAMES_A_SWAP = 90,
    STAGGER_FRAMES = 401, ///< Head starts go up to this, so that some are firing while others reload.
    SETTLE_FRAMES = 60,
};

typedef struct soldier {
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
} soldier;

typedef struct platoon {
    crowd *people;
    outfit outfits[OUTFIT_COUNT];
    size_t shared_bytes;
    bore_transform *scratch;
    soldier soldiers[CROWD_SIZE];
    bore_shooter_job jobs[CROWD_SIZE];
    int frames[CROWD_SIZE];
    uint32_t shots[CROWD_SIZE];
} platoon;

static role role_of(int i) {
    return (role)(i / OUTFIT_COUNT % ROLE_COUNT);
}

/// Goes before each block, so that the count can fall when the block is released.
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate_counted(void *user, size_t size) {
    block_header *block = malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    *(size_t *)user += size;
    return block + 1;
}

static void release_counted(void *user, void *memory) {
    block_header *block = (block_header *)memory - 1;
    *(size_t *)user -= block->size;
    free(block);
}

/// What the game does for a character before the update. A body's pose is the crowd's, which stands for locomotion.
static void prepare(platoon *team, int i) {
    const outfit *kind = &team->outfits[i % OUTFIT_COUNT];
    bore_shooter_input *input = &team->soldiers[i].input;
    int frame = team->frames[i]++;
    input->gun.trigger = role_of(i) == FIRES && frame % FRAMES_A_PRESS != 0;
    input->gun.weapon = (i + (role_of(i) == SWAPS ? frame / FRAMES_A_SWAP : 0)) % WEAPON_COUNT;
    if (is_viewmodel(kind) && team->jobs[i].pose) {
        memcpy(team->jobs[i].pose, kind->body.rest_pose, (size_t)kind->joint_count * sizeof(bore_transform));
    }
}

static void update_range(platoon *team, int first, int count) {
    for (int i = first; i < first + count; i++) {
        prepare(team, i);
    }
    bore_shooter_update_batch(&team->jobs[first], (size_t)count, frame_s, team->scratch);
    for (int i = first; i < first + count; i++) {
        team->shots[i] += team->soldiers[i].result.gun.shot_count;
    }
}

static void update(void *context) {
    update_range(context, 0, CROWD_SIZE);
}

static void enlist(platoon *team, int i) {
    const outfit *kind = &team->outfits[i % OUTFIT_COUNT];
    soldier *one = &team->soldiers[i];
    one->state = bore_shooter_new_state(kind->shooter);
    one->input = bore_default_shooter_input();
    one->input.gun.ads = role_of(i) == SIGHTS;
    one->input.gun.speed_mps = role_of(i) == WALKS ? 2 : 0;
    one->input.camera.look_right = is_viewmodel(kind) ? 0.2F : 0;
    one->input.has_locomotion = one->input.replace_target = !is_viewmodel(kind);
    one->input.wall_distance_m = kind->style == OUTFIT_WHOLE_BODY ? squad_far_wall_m : 0;
    one->input.target = team->people->targets[i];
    team->jobs[i] = (bore_shooter_job){kind->shooter, &one->state, &one->input, NULL, &one->result, NULL};
    for (int frame = 0; frame < i % STAGGER_FRAMES; frame++) {
        update_range(team, i, 1);
    }
    team->jobs[i].pose = team->people->poses[i];
}

static void destroy(void *context) {
    platoon *team = context;
    for (int i = 0; i < OUTFIT_COUNT; i++) {
        outfit_release(&team->outfits[i]);
    }
    free(team->scratch);
    free(team);
}

static platoon *muster(crowd *people, outfit_style body_style, bore_error *error) {
    platoon *team = calloc(1, sizeof *team);
    if (!team) {
        return NULL;
    }
    team->people = people;
    bore_allocator counted = {allocate_counted, release_counted, &team->shared_bytes};
    outfit *body = &team->outfits[0], *viewmodel = &team->outfits[1];
    if (outfit_make(body, people, body_style, counted, error) &&
        outfit_make(viewmodel, people, OUTFIT_VIEWMODEL, counted, error)) {
        team->scratch = calloc(bore_shooter_scratch_count(body->shooter), sizeof *team->scratch); // The larger.
    }
    if (!team->scratch) {
        destroy(team);
        return NULL;
    }
    for (int i = 0; i < CROWD_SIZE; i++) {
        enlist(team, i);
    }
    for (int frame = 0; frame < SETTLE_FRAMES; frame++) {
        crowd_animate(people);
        update(team);
    }
    return team;
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    return muster(people, OUTFIT_UPPER_BODY, error);
}

static void *create_full(crowd *people, int32_t max_width, bore_error *error) {
    (void)max_width;
    return muster(people, OUTFIT_WHOLE_BODY, error);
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
        joints += (size_t)team->outfits[i % OUTFIT_COUNT].joint_count;
    }
    size_t own = sizeof(soldier) + sizeof(bore_shooter_job) + joints * sizeof(bore_transform) / CROWD_SIZE;
    size_t scratch = bore_shooter_scratch_count(team->outfits[0].shooter) * sizeof(bore_transform);
    return (footprint){.each = own, .state = sizeof(bore_shooter_state), .shared = team->shared_bytes + scratch};
}

const contender shooter_contender = {.create = create,
                                     .update = update,
                                     .destroy = destroy,
                                     .count_wrong = count_wrong,
                                     .footprint_of = footprint_of,
                                     .runs_apart = true};
const contender shooter_full_contender = {.create = create_full,
                                          .update = update,
                                          .destroy = destroy,
                                          .count_wrong = count_wrong,
                                          .footprint_of = footprint_of,
                                          .runs_apart = true};
