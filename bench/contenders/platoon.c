// Sets the shooters up, and presses their buttons.
#include "contenders/platoon.h"

#include "contenders/contender.h"
#include "contenders/squad.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_A_PRESS = 12, ///< The trigger is let go for one of them, so that every weapon keeps firing.
    FRAMES_A_SWAP = 90,
    STAGGER_FRAMES = 401, ///< Head starts go up to this, so that some are firing while others reload.
    SETTLE_FRAMES = 60,
};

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
        memcpy(team->jobs[i].pose, kind->body.rest_pose, (size_t)kind->body.joint_count * sizeof(bore_transform));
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

void platoon_update(void *context) {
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
}

void platoon_destroy(void *context) {
    platoon *team = context;
    for (int i = 0; i < OUTFIT_COUNT; i++) {
        outfit_release(&team->outfits[i]);
    }
    free(team->scratch);
    free(team);
}

platoon *platoon_create(crowd *people, outfit_style body_style, bool has_poses, bore_error *error) {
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
        platoon_destroy(team);
        return NULL;
    }
    for (int i = 0; i < CROWD_SIZE; i++) {
        enlist(team, i);
        team->jobs[i].pose = has_poses ? people->poses[i] : NULL;
    }
    for (int frame = 0; frame < SETTLE_FRAMES; frame++) {
        crowd_animate(people);
        platoon_update(team);
    }
    return team;
}
