#include "aim/aimed.h"

bore_aim *solver_for(const figure *body) {
    bore_error error = {0};
    bore_aim *aim = bore_aim_create(body->skeleton, &body->def, &error);
    assert_string_equal(error.message, "");
    return aim;
}

bore_error refusal_of(const figure *body) {
    bore_error error = {0};
    assert_null(bore_aim_create(body->skeleton, &body->def, &error));
    assert_int_not_equal(error.status, BORE_OK);
    return error;
}

bore_aim_input input_at(bore_vec3 target) {
    bore_aim_input input = bore_default_aim_input();
    input.target = target;
    return input;
}

static slip slip_of(const figure *body, const pose *before, const pose *after, const char *hand) {
    slip moved = judge_slip(body->skeleton, before->joints, after->joints, &body->def.mount.muzzle, hand);
    moved.distance /= body->def.rig.space.units_per_metre;
    return moved;
}

aimed aim_pose(const figure *body, const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input, double dt_s,
               const pose *animated) {
    const bore_muzzle_def *muzzle = &body->def.mount.muzzle;
    const bore_space *space = &body->def.rig.space;
    aimed outcome = {.posed = *animated};
    outcome.result = bore_aim_update(aim, state, input, dt_s, outcome.posed.joints);
    affine model = judge_muzzle(body->skeleton, outcome.posed.joints, muzzle);
    outcome.muzzle =
        (affine){point_unit(point_from_space(space, model.x)), point_unit(point_from_space(space, model.y)),
                 point_unit(point_from_space(space, model.z)), point_from_space(space, model.origin)};
    outcome.error_deg = judge_aim_error_deg(body->skeleton, outcome.posed.joints, muzzle, input->target);
    outcome.left = slip_of(body, animated, &outcome.posed, "hand.l");
    outcome.right = slip_of(body, animated, &outcome.posed, "hand.r");
    return outcome;
}

aimed aim_once(const figure *body, bore_aim_input input) {
    bore_aim *aim = solver_for(body);
    aimed outcome = aim_pose(body, aim, NULL, &input, FRAME_S, &body->animated);
    bore_aim_destroy(aim);
    return outcome;
}

double yaw_deg_of(point direction) {
    return atan2(direction.y, direction.x) / DEGREE;
}

double pitch_deg_of(point direction) {
    return atan2(direction.z, hypot(direction.x, direction.y)) / DEGREE;
}
