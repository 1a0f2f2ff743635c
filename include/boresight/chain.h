// Aim chain: turns a list of joints so that an axis points at a target. For heads, torsos, turrets, a foot on a slope.
//
// Each link turns along the shortest arc, so the one seam is a target straight behind the animated direction. State
// carries the side and the roll across it.
#ifndef BORESIGHT_CHAIN_H
#define BORESIGHT_CHAIN_H

#include "aim.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_CHAIN_LINKS = 16
};

typedef struct bore_chain_def {
    int32_t link_count;
    /// They run in order, parents first, and may span branches. Three at weight 0.5 leave an eighth of the turn; a last
    /// one at 1 lands exactly.
    bore_link_def links[BORE_MAX_CHAIN_LINKS];
    bore_vec3 forward; ///< The axis to point, in each link's coordinates, or the effector's; default +Z.
    bore_vec3 up;      ///< The axis that faces the pole; default +Y.
    /// Optional: a joint at or under every link, such as a muzzle or the eyes. Its ray is aimed in place of each
    /// link's.
    bore_joint effector;
    bore_vec3 effector_position; ///< Where that ray starts, in the effector's coordinates.
    float half_life_s;           ///< Of each link's spring; default 0, which is no lag.
    int32_t max_width;           ///< As in bore_aim_def.
    bore_allocator allocator;
} bore_chain_def;

/// A compiled definition. Immutable, so any number of characters and threads may share it.
typedef struct bore_chain bore_chain;

/// What one character carries from update to update. Copy it to save it.
typedef struct bore_chain_state {
    BORE_PRIVATE float values[12 * BORE_MAX_CHAIN_LINKS];
} bore_chain_state;

typedef struct bore_chain_input {
    bore_vec3 target; ///< In model space.
    float weight;     ///< Fades the finished result, 0 to 1; default 1.
    bool use_pole;    ///< Off by default, which keeps the animated roll.
    bore_vec3 pole;   ///< Each link rolls so that the up axis faces this position in model space.
} bore_chain_input;

/// Describes the effector's ray, or else the last link's, in model space.
typedef struct bore_chain_result {
    bore_vec3 origin, forward;
    float error_deg; ///< The angle left between the ray and the target.
    uint32_t flags;  ///< Of bore_aim_flag. A link's limit raises BORE_AIM_CLAMPED.
} bore_chain_result;

/// One character's part in a batch.
typedef struct bore_chain_job {
    const bore_chain *chain;
    bore_chain_state *state; ///< May be NULL.
    const bore_chain_input *input;
    bore_transform *pose;
    bore_chain_result *result; ///< May be NULL.
} bore_chain_job;

BORE_API bore_chain_def bore_default_chain_def(void);
BORE_API bore_chain_state bore_default_chain_state(void);
BORE_API bore_chain_input bore_default_chain_input(void);

BORE_API bore_chain *bore_chain_create(const bore_skeleton *skeleton, const bore_chain_def *def, bore_error *error);
BORE_API void bore_chain_destroy(bore_chain *chain);

/// These work as their namesakes in aim.h do.
BORE_API bore_chain_result bore_chain_update(const bore_chain *chain, bore_chain_state *state,
                                             const bore_chain_input *input, double dt_s, bore_transform *pose);
BORE_API void bore_chain_update_batch(const bore_chain_job *jobs, size_t count, double dt_s);
BORE_API bore_joint_list bore_chain_reads(const bore_chain *chain);
BORE_API bore_joint_list bore_chain_writes(const bore_chain *chain);

#ifdef __cplusplus
}
#endif

#endif
