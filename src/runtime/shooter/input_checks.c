// Checks the numbers of a shooter's input that aren't its gun's, its zoom's or its camera's.
#include "runtime/shooter/input_checks.h"

#include "math/bounds.h"
#include "math/zeros.h"

#define FIELDS_ARE_FINITE(first, last) floats_are_within(input, NULL, FLOATS_OF(bore_shooter_input, first, last))

static bool point_is_finite(const bore_vec3 *point) {
    return ARE_FINITE(point->x, point->y, point->z);
}

bool bore_shooter_input_is_finite(const bore_shooter_input *input) {
    return FIELDS_ARE_FINITE(comfort, body) && FIELDS_ARE_FINITE(aim_weight, support) &&
           ARE_FINITE(input->landing_speed_mps, input->lean, input->layer_weight) &&
           point_is_finite(&input->wall_normal) && (!input->replace_look || point_is_finite(&input->look_at)) &&
           (!input->replace_target || point_is_finite(&input->target)) &&
           (!input->replace_muzzle || FIELDS_ARE_FINITE(muzzle, muzzle)) &&
           (!(input->replace_eye || input->sight_from_eye) || point_is_finite(&input->eye));
}
