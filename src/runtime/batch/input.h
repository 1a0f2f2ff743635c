// A group's inputs, as lanes. A field is gathered when a stage asks for it, so one that no stage uses costs nothing.
// Gathering four floats costs little more than gathering one, so a group keeps each quad for the field's neighbours.
#ifndef BORE_BATCH_INPUT_H
#define BORE_BATCH_INPUT_H

#include "runtime/batch/group.h"

/// Four floats of the input. A character with any that isn't finite is marked as not valid.
LANE_INLINE lane4 input_quad(group *self, size_t offset) {
    lane4 values = lane_gather(self->inputs, offset);
    self->valid = self->valid & lane_is_finite(quat_dot(quad_quat(values), quat_of((bore_quat){0})));
    return values;
}

/// Where a field is in its input struct.
typedef struct input_place {
    size_t offset, struct_size;
} input_place;

#define INPUT_PLACE(type, field) ((input_place){offsetof(type, field), sizeof(type)})

LANE_RARE void read_input_quad(group *self, size_t quad, size_t start) {
    self->input[quad] = lane_gather(self->inputs, start);
    self->read_quads |= 1U << quad;
}

/// The field's 32 bits, whatever they mean.
LANE_INLINE lane input_word(group *self, input_place field) {
    lane word;
    if (BORE_LANES == 1) {
        memcpy(&word, self->inputs[0] + field.offset, sizeof(float));
        return word;
    }
    size_t quad = field.offset / QUAD_SIZE, last_start = field.struct_size - QUAD_SIZE;
    size_t start = quad * QUAD_SIZE < last_start ? quad * QUAD_SIZE : last_start;
    if ((self->read_quads >> quad & 1) == 0) {
        read_input_quad(self, quad, start);
    }
    memcpy(&word, (const char *)&self->input[quad] + (field.offset - start) * BORE_LANES, sizeof word);
    return word;
}

LANE_INLINE lane input_float(group *self, input_place field) {
    lane values = input_word(self, field);
    self->valid = self->valid & lane_is_finite(values);
    return values;
}

LANE_INLINE lane input_count(group *self, input_place field) {
    return lane_from_int(lane_to_bits(input_word(self, field)));
}

/// A bool is one byte of a word.
LANE_INLINE mask input_flag(group *self, input_place field) {
    if ((self->read_quads >> field.offset / QUAD_SIZE & 1) == 0) { // Most are off, and that is found without a gather.
        char any = 0;
        for (int i = 0; i < BORE_LANES; i++) {
            any = (char)(any | self->inputs[i][field.offset]);
        }
        if (!any) {
            return mask_none();
        }
    }
    unsigned char bytes[sizeof(int32_t)] = {0};
    size_t byte = field.offset % sizeof bytes;
    bytes[byte] = UINT8_MAX;
    int32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return (lane_to_bits(input_word(self, (input_place){field.offset - byte, field.struct_size})) & bits) != 0;
}

/// A vector that only the characters in `used` supply; the others get `otherwise`.
LANE_INLINE vec3 input_vec3_or(group *self, input_place field, mask used, vec3 otherwise) {
    mask valid = self->valid;
    vec3 value = {input_float(self, field),
                  input_float(self, (input_place){field.offset + sizeof(float), field.struct_size}),
                  input_float(self, (input_place){field.offset + 2 * sizeof(float), field.struct_size})};
    self->valid = valid & (self->valid | mask_not(used));
    return vec3_select(used, value, otherwise);
}

/// Any float, count or bool of the input struct `type`, by its name.
#define GROUP_INPUT(self, type, field) \
    _Generic(((type *)0)->field, float \
             : input_float, int32_t    \
             : input_count, bool       \
             : input_flag)(self, INPUT_PLACE(type, field))

#endif
