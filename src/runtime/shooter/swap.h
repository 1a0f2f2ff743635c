// A swap of weapons, in which each of the two is posed by its own clips. A blend of both weapons' clips is a pose for
// neither: it may, for one, have shrunk a weapon half away.
#ifndef BORE_SHOOTER_SWAP_H
#define BORE_SHOOTER_SWAP_H

#include "runtime/shooter/shooter.h"

/// One weapon's, and at least one. Their weights add up to 1.
typedef struct bore_clip_set {
    int32_t count;
    bore_fade at[BORE_MAX_FADES];
} bore_clip_set;

typedef struct bore_swap {
    bool is_new; ///< The weapon to pose has just changed.
    bore_clip_set posed, outgoing;
} bore_swap;

/// Advances the state's posed and outgoing weapons, and finds the clips of each.
void bore_follow_swap(const bore_shooter_job *job, double dt_s, bore_swap *swap);

#endif
