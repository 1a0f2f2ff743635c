// Server checks. A server runs each player's gun (gun.h) on that player's input, with no skeleton, and gets the same
// bits as the client. So it can say whether a shot that the client claims is the one that the gun fired.
#ifndef BORESIGHT_REFEREE_H
#define BORESIGHT_REFEREE_H

#include "gun.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a client says that it fired. Nothing in it need be sound, except that its arrays hold `pellet_count` entries.
typedef struct bore_claim {
    bore_shot shot;             ///< From the client's event.
    int32_t first_pellet;       ///< The index of `pellets[0]`, where the rest follow on from it.
    int32_t pellet_count;       ///< With 0, the claim is to the whole shot, and no pellet is checked.
    const bore_offset *pellets; ///< In the aim frame, as bore_gun_pellet gives them.
    /// The server's allowance for a network format that rounds the pellets, the cone or the spray. At 0, the default,
    /// they must be equal.
    float tolerance_deg;
    /// The server's allowance for its speed differing from the client's; default 0.01. The cone may be that of any
    /// speed within it, with pellets to match.
    float speed_tolerance_mps;
    /// The index of each of `pellets`, in any order, for a client that reports only those that hit. NULL, the default,
    /// counts up from `first_pellet`.
    const int32_t *pellet_indices;
    float charge_tolerance; ///< The server's allowance for a format that rounds the charge; default 0.
} bore_claim;

/// A later release may add reasons, so compare with BORE_CLAIM_ACCEPTED.
typedef enum bore_verdict {
    BORE_CLAIM_ACCEPTED,

    // The gun fired no such shot in this update.
    BORE_CLAIM_TOO_FAST,     ///< The weapon's rate of fire didn't allow one yet.
    BORE_CLAIM_NO_AMMO,      ///< The magazine was empty.
    BORE_CLAIM_BUSY,         ///< The weapon was being reloaded, cycled, swapped or raised from a sprint.
    BORE_CLAIM_NO_TRIGGER,   ///< The input asked for none.
    BORE_CLAIM_OUT_OF_ORDER, ///< The shot or a pellet was claimed before, or the shot isn't this update's.
    BORE_CLAIM_WRONG_WEAPON, ///< Another weapon or fire mode was in hand, or none.

    // It fired the shot, but not that way.
    BORE_CLAIM_WRONG_SEED,
    BORE_CLAIM_WRONG_SPREAD, ///< The cone isn't that of the aim state and movement, or a pellet has no spread.
    BORE_CLAIM_WRONG_SPRAY,  ///< The recoil or the scope's sway isn't the gun's, or a pellet has none.
    BORE_CLAIM_WRONG_PELLET, ///< A pellet is wrong in some other way.
    BORE_CLAIM_WRONG_CHARGE, ///< The trigger wasn't held for that long.
} bore_verdict;

BORE_API bore_claim bore_default_claim(void);

/// Judges a claim against the `events` of the server's update that had the same input. Claims may come in any
/// order, and a shot's pellets in one claim or several. `events` remembers them, accepted or not, so that no pellet can
/// be claimed twice; a claim also closes the shots BORE_MAX_OPEN_SHOTS or more before its own. Reading the events makes
/// no difference to it. Unless it accepts, `why` gets a sentence with the figures. Never allocates.
BORE_API bore_verdict bore_gun_judge(bore_gun_events *events, const bore_claim *claim, bore_error *why);

/// Such as "too_fast"; NULL past the last.
BORE_API const char *bore_verdict_name(bore_verdict verdict);

/// Of the settings that affect gameplay, to compare when a client joins. Names, the reticle, look sensitivity, the
/// viewmodel, motion layers and animation don't count. It is the same on every platform, within one release.
BORE_API uint64_t bore_weapon_hash(const bore_weapon_def *weapon);

/// Of the loadout's weapons, in order.
BORE_API uint64_t bore_gun_hash(const bore_gun *gun);

#ifdef __cplusplus
}
#endif

#endif
