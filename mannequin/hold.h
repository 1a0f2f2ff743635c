// Has the library put a gun in the mannequin's hands, as it would for any character.
#ifndef BORE_MANNEQUIN_HOLD_H
#define BORE_MANNEQUIN_HOLD_H

#include "gun.h"
#include "pose.h"

typedef struct figure_hold {
    figure_pose stance; ///< Aiming along +Z, over legs at rest.
    int hand;           ///< The joint that carries the gun.
    rigid gun_in_hand;
} figure_hold;

/// The gun keeps its size.
bool bore_figure_hold(figure_hold *hold, const gun_design *gun, bore_error *error);

#endif
