// What each actor does in each frame. These are pure functions, so any frame can be played again.
#ifndef TEST_DETERMINISM_SCRIPT_H
#define TEST_DETERMINISM_SCRIPT_H

#include "cast.h"

enum {
    ACTOR_COUNT = 40,
    FRAME_COUNT = 1200,
};

typedef struct cue {
    bore_shooter_input shooter;
    float locomotion_s;
    bore_aim_input held_lock;
    bore_chain_input chain;
    bore_limb_input leg;
} cue;

role_name script_role(uint32_t actor);
double script_step_s(uint32_t frame);
cue script_cue(uint32_t actor, uint32_t frame, const bore_space *space);

#endif
