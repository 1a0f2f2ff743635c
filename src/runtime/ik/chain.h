// An aim chain as it is compiled.
#ifndef BORE_IK_CHAIN_H
#define BORE_IK_CHAIN_H

#include "boresight/chain.h"
#include "runtime/batch/dispatch.h"

typedef struct bore_chain_link {
    int16_t slot;
    float weight, max_angle;
} bore_chain_link;

struct bore_chain {
    bore_solver base;
    int32_t link_count;
    bore_chain_link links[BORE_MAX_CHAIN_LINKS];
    bool has_effector; ///< Without one, the plan's ray is the last link's own axis.
    bore_vec3 ray_position;
    bore_quat ray_rotation;
    float half_life_s;
};

#endif
