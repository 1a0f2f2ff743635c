// A lock that follows keeps only the animated muzzle, so the rest of the pipeline needn't run for it.
#include "math/target.h"

#if defined(BORE_CAN_PACK)
#define BORE_PACKED
#endif

#include "runtime/aim/intent/lock_reference.h"

#include "runtime/aim/read.h"

void bore_aim_show_unlocked(const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input,
                            bore_transform *pose) {
    if (aim->lock.mode != BORE_LOCK_FOLLOW) {
        bore_aim_update(aim, state, input, 0, pose);
        return;
    }
    aim_update update;
    aim_context *context = &update.context;
    read_characters(&update, &(bore_job){&aim->base, state, input, pose, NULL}, 1, 0, NULL);
    landmarks animated;
    find_landmarks(context, &update.posed, &animated);
    keep_pose_while_locked(context, &update.state.lock.muzzle, 0, muzzle_from_pivot(&animated));
    if (context->io.valid & update.posed.finite & state_is_finite(&context->io)) {
        state_write(&context->io, 1);
        state->fresh[0] |= (uint32_t)context->io.open_quads;
        state->fresh[1] |= (uint32_t)(context->io.open_quads >> 32);
    }
}
