// A group's inputs, as lanes. A field is gathered when a stage asks for it, so one that no stage uses costs nothing.
#ifndef BORE_BATCH_INPUT_H
#define BORE_BATCH_INPUT_H

#include "runtime/batch/group.h"

/// Four floats of the input. A character with any that isn't finite is marked as not valid.
LANE_INLINE lane4 input_quad(group *self, size_t offset) {
    lane4 values = lane_gather(self->inputs, offset);
    self->valid = self->valid & lane_is_finite(quat_dot(quad_quat(values), quat_of((bore_quat){0})));
    return values;
}

LANE_INLINE lane input_float(group *self, size_t offset) {
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        float value;
        memcpy(&value, self->inputs[i] + offset, sizeof value);
        lane_put(&values, i, value);
    }
    self->valid = self->valid & lane_is_finite(values);
    return values;
}

LANE_INLINE lane input_count(const group *self, size_t offset) {
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        int32_t count;
        memcpy(&count, self->inputs[i] + offset, sizeof count);
        lane_put(&values, i, (float)count);
    }
    return values;
}

LANE_INLINE mask input_flag(const group *self, size_t offset) {
    bool any = false;
    for (int i = 0; i < BORE_LANES; i++) {
        any |= self->inputs[i][offset] != 0;
    }
    if (!any) {
        return mask_none();
    }
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        lane_put(&values, i, self->inputs[i][offset] != 0 ? 1.0F : 0.0F);
    }
    return values > 0.0F;
}

/// A vector that only the characters in `used` supply; the others get `otherwise`.
LANE_FUNCTION vec3 input_vec3_or(group *self, size_t offset, mask used, vec3 otherwise) {
    mask valid = self->valid;
    vec3 value = {input_float(self, offset), input_float(self, offset + sizeof(float)),
                  input_float(self, offset + 2 * sizeof(float))};
    self->valid = valid & (self->valid | mask_not(used));
    return vec3_select(used, value, otherwise);
}

/// Any float, count or bool of the input struct `type`, by its name.
#define GROUP_INPUT(self, type, field) \
    _Generic(((type *)0)->field, float \
             : input_float, int32_t    \
             : input_count, bool       \
             : input_flag)(self, offsetof(type, field))

#endif
