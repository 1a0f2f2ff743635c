// A scope's sway, and the breath that steadies it. Unlike the motion layer of that name (motion.h), this sway is part
// of the game: it moves the view and the shots together. A gun (gun.h) runs it.
#ifndef BORESIGHT_SCOPE_H
#define BORESIGHT_SCOPE_H

#include "spray.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_scope_def {
    bore_spray_point sway_deg; ///< How far a figure of eight reaches to each side when aimed; default none.
    float sway_s;              ///< One figure; default 5.
    float hold_s;              ///< How long a full breath can be held; default 4. At 0 it can't be.
    float rest_s;              ///< From out of breath to a full one; default 4.
    float held_multiplier;     ///< Of the sway, while the breath is held; default 0.1.
    float winded_multiplier;   ///< From running out of breath until it is full again; default 2.
    float settle_s;            ///< In which the sway's multiplier changes by 1; default 0.3. 0 is instant.
} bore_scope_def;

#ifdef __cplusplus
}
#endif

#endif
