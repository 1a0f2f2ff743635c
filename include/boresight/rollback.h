// State across machines. To roll back within one program, copy the struct: restoring the copy and replaying the inputs
// gives the same bits and the same event ids. These functions are for comparing state and for sending it.
//
// Saved bytes are for one match, not for storage. A release that changes a state's layout refuses the old ones.
#ifndef BORESIGHT_ROLLBACK_H
#define BORESIGHT_ROLLBACK_H

#include "shooter.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_SAVED_OVERHEAD = 24, ///< Saved bytes are this much longer than their struct.
};

/// Of any of the library's state structs, such as `bore_state_hash(&state.gun, sizeof state.gun)`. They have no padding
/// and no pointer, so equal states have equal hashes on every platform.
BORE_API uint64_t bore_state_hash(const void *state, size_t size);

/// Each returns the size of the saved state, and writes it only if it fits. `bytes` needs no alignment.
BORE_API size_t bore_shooter_state_save(const bore_shooter *shooter, const bore_shooter_state *state, void *bytes,
                                        size_t capacity);
BORE_API size_t bore_gun_state_save(const bore_gun *gun, const bore_gun_state *state, void *bytes, size_t capacity);
BORE_API size_t bore_aim_state_save(const bore_aim_state *state, void *bytes, size_t capacity);

/// Each leaves `state` alone where it refuses the bytes: BORE_DAMAGED, BORE_UNSUPPORTED for another layout version, or
/// BORE_INVALID for another kind of state or another loadout.
BORE_API bool bore_shooter_state_load(const bore_shooter *shooter, bore_shooter_state *state, const void *bytes,
                                      size_t size, bore_error *error);
BORE_API bool bore_gun_state_load(const bore_gun *gun, bore_gun_state *state, const void *bytes, size_t size,
                                  bore_error *error);
BORE_API bool bore_aim_state_load(bore_aim_state *state, const void *bytes, size_t size, bore_error *error);

#ifdef __cplusplus
}
#endif

#endif
