// A grip as one hand meets it.
#ifndef BORE_AUTHORING_HOLD_GRASP_H
#define BORE_AUTHORING_HOLD_GRASP_H

#include "authoring/hold/hand.h"

/// An endless rod with an oval section.
typedef struct bore_grasp {
    vec3 centre;
    vec3 axis;  ///< From the little finger to the index finger.
    vec3 side;  ///< Towards the hand's own side of the gun.
    vec3 front; ///< The way that fingers go from that side: ahead on an upright grip, and down on a level one.
    float half_width, half_depth; ///< Along `side` and `front`.
    float levelness;              ///< From 0 for a pistol grip to 1 for a stock or a handguard.
    bool over_main_hand;          ///< The rod takes in the main hand's fingers.
} bore_grasp;

bore_grasp bore_grasp_of(const bore_hands *hands, bool support, const bore_gun_model *gun);

#endif
