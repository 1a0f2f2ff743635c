// What every stage of the aim may use, for one group of characters: the rig, the input, its state and the flags.
#ifndef BORE_AIM_CONTEXT_H
#define BORE_AIM_CONTEXT_H

#include "runtime/aim/rig_plan.h"
#include "runtime/batch/input.h"
#include "runtime/batch/state.h"

_Static_assert(sizeof(bore_aim_input) <= (size_t)MAX_INPUT_QUADS * QUAD_SIZE,
               "a group keeps each quad that it has read");

typedef struct aim_context {
    const bore_rig_plan *rig;
    lane_int flags;
    lane4 fresh; ///< The bits of bore_aim_state's `fresh`: one for each quad that the last update wrote.
    group io;
} aim_context;

/// A float, count or bool of the input, by its name in bore_aim_input.
#define INPUT(context, field) GROUP_INPUT(&(context)->io, bore_aim_input, field)

/// A field of 32 bits, as they are.
#define INPUT_BITS(context, field) lane_to_bits(input_word(&(context)->io, INPUT_PLACE(bore_aim_input, field)))

/// A vector of the input for the characters in `used`, and `otherwise` for the rest.
#define INPUT_VEC3_OR(context, field, used, otherwise) \
    input_vec3_or(&(context)->io, INPUT_PLACE(bore_aim_input, field), used, otherwise)

/// The four floats from that field on.
#define INPUT_QUAD(context, field) input_quad(&(context)->io, offsetof(bore_aim_input, field))

LANE_INLINE mask record_is_fresh(const aim_context *context, const void *record) {
    const size_t word_bits = 32;
    size_t quad = state_quad_of(&context->io, record);
    lane_int word;
    memcpy(&word, (const char *)&context->fresh + quad / word_bits * sizeof word, sizeof word);
    return (word & (int32_t)(1U << quad % word_bits)) != 0;
}

/// Opens one record of a stage's state, as STATE_OPEN does, and returns where the last update wrote it. Elsewhere it is
/// stale, as after a change of solver, and the stage should start settled.
#define RECALL(context, record) (STATE_OPEN(&(context)->io, record), record_is_fresh(context, &(record)))

LANE_INLINE void raise_flag(aim_context *context, mask condition, bore_aim_flag flag) {
    context->flags |= mask_to_bits(condition, (int32_t)flag);
}

#endif
