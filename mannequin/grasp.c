// Places a hand on a grip, and curls each finger bone until it touches.
#include "grasp.h"

rigid bore_figure_hand_on(const gun_design *gun, body_side side) {
    const vec3 palm_from_wrist = {0.062F, -0.014F, 0};
    const gun_grip *grip = &gun->grips[side];
    quat at_rest = quat_along(vec3_on(side, AXIS_X), vec3_negate(AXIS_Y));
    quat rotation = quat_mul(quat_along(grip->fingerwards, grip->palm_facing), quat_inverse(at_rest));
    return (rigid){rotation, vec3_sub(grip->palm, quat_rotate(rotation, vec3_on(side, palm_from_wrist)))};
}

// Whether a ball meets the handle, taken as an endless rod whose elliptical section has grown by the ball's radius.
static bool touches(const gun_handle *handle, vec3 centre, float radius) {
    vec3 local = rigid_point(rigid_inverse(handle_frame(handle)), centre);
    float x = local.x / (handle->half_x + radius);
    float z = local.z / (handle->half_z + radius);
    return x * x + z * z <= 1;
}

// The least curl at which the far half of a bone meets the handle. `joint` is the straight bone's frame on the gun.
static quat curl_to_touch(const gun_handle *handle, rigid joint, vec3 span, float radius) {
    const int most_curl_deg = 90;
    vec3 hinge = vec3_normalize(vec3_cross(AXIS_Y, span)); // The palm faces -Y.
    quat curl = quat_identity();
    for (int degrees = 0; degrees <= most_curl_deg; degrees++) {
        curl = quat_about(hinge, (float)degrees * RADIANS_PER_DEGREE);
        vec3 tip = rigid_point(joint, quat_rotate(curl, span));
        if (touches(handle, tip, radius) || touches(handle, vec3_lerp(joint.position, tip, 0.6F), radius))
            break;
    }
    return curl;
}

static void close_digit(figure_pose *pose, const gun_design *gun, body_side side, digit which) {
    const gun_grip *grip = &gun->grips[side];
    rigid parent = bore_figure_hand_on(gun, side);
    for (int bone = 0; bone < BONES_PER_DIGIT; bone++) {
        rigid *local = &pose->joints[joint_on(side, digit_joint(which, bone))];
        rigid straight = rigid_mul(parent, rigid_at(local->position));
        vec3 span = vec3_on(side, bore_figure_digit_bone(which, bone));
        vec3 laid = quat_unrotate(straight.rotation, grip->laid[which][bone]);
        local->rotation = vec3_dot(laid, laid) > 0
                              ? quat_between(vec3_normalize(span), vec3_normalize(laid))
                              : curl_to_touch(grip->handle, straight, span, bore_figure_digit_radius(which, bone));
        parent = rigid_mul(parent, *local);
    }
}

void bore_figure_close_hand(figure_pose *pose, const gun_design *gun, body_side side) {
    for (digit which = THUMB; which < DIGIT_COUNT; which++)
        close_digit(pose, gun, side, which);
}
