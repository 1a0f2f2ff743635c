// Checks the numbers of a shooter's input that aren't its gun's, its zoom's or its camera's.
#include "runtime/shooter/input_checks.h"

#include "math/bounds.h"

#define NOT_FINITE(first, last) any_outside(input, NULL, FLOATS_OF(bore_shooter_input, first, last))

static bool is_finite(float value) {
    return fabsf(value) <= FLT_MAX;
}

static bool point_is_finite(const bore_vec3 *point) {
    return is_finite(point->x) && is_finite(point->y) && is_finite(point->z);
}

bool bore_shooter_input_is_finite(const bore_shooter_input *input) {
    return !mask_any(NOT_FINITE(comfort, body) | NOT_FINITE(aim_weight, support)) &&
           is_finite(input->landing_speed_mps) && is_finite(input->lean) && is_finite(input->layer_weight) &&
           point_is_finite(&input->wall_normal) && (!input->replace_look || point_is_finite(&input->look_at)) &&
           (!input->replace_target || point_is_finite(&input->target)) &&
           (!input->replace_muzzle || !mask_any(NOT_FINITE(muzzle, muzzle))) &&
           (!(input->replace_eye || input->sight_from_eye) || point_is_finite(&input->eye));
}
