// Boresight, the whole crowd in one call, with state, on poses that hold only the joints that it reads.
#include "contenders/compact.h"
#include "contenders/contender.h"
#include "contenders/squad.h"

#include <stdlib.h>

typedef struct compact_squad {
    compact_crowd cut;
    squad *team;
} compact_squad;

static void destroy(void *context) {
    compact_squad *self = context;
    if (self->team) {
        squad_destroy(self->team);
    }
    compact_release(&self->cut);
    free(self);
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    compact_squad *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    bore_aim_def def = squad_plain_def(&people->body);
    def.max_width = max_width;
    self->team = compact_make(&self->cut, people) ? squad_made_by(bore_aim_create_compact, people, &def, error) : NULL;
    if (!self->team) {
        destroy(self);
        return NULL;
    }
    for (int i = 0; i < people->size; i++) {
        self->team->jobs[i].pose = compact_pose(&self->cut, i);
        self->team->jobs[i].result = NULL;
    }
    return self;
}

static void update(void *context) {
    squad_update_batch(((compact_squad *)context)->team);
}

const contender aim_compact_contender = {.create = create,
                                         .update = update,
                                         .destroy = destroy,
                                         .animate = compact_animate,
                                         .hand_over_poses = compact_hand_over_poses};
