// Measures how well one update aimed, and whether the hands stayed on the weapon.
#include "authoring/check/gauge.h"

/// The solver holds its weights between 0 and 1.
static float fraction(float weight) {
    return fminf(fmaxf(weight, 0), 1);
}

/// In muzzle space.
static vector hand_in(const basis *muzzle, const bore_gauge *gauge, const gauged_arm *arm, const bore_transform *pose) {
    basis last = joint_basis(gauge->skeleton, pose, arm->last_joint);
    return point_into(muzzle, point_out_of(&last, widen(arm->end)));
}

static double distance_to_solid(const bore_solid_def *solid, vector point) {
    vector low = widen_offset(solid->min_m), high = widen_offset(solid->max_m);
    return length(between(point, (vector){fmin(fmax(point.x, low.x), high.x), fmin(fmax(point.y, low.y), high.y),
                                          fmin(fmax(point.z, low.z), high.z)}));
}

/// Whether the clip has taken a hand that lets go off the weapon. It then follows the body by design, which is no
/// drift.
static bool has_let_go(const bore_gauge *gauge, const bore_grip_def *grip, vector animated_hand) {
    double away_m = length(between(widen_offset(grip->position_m), animated_hand));
    for (int32_t i = 0; i < gauge->solid_count; i++) {
        away_m = fmin(away_m, distance_to_solid(&gauge->solids[i], animated_hand));
    }
    return grip->lets_go && away_m > grip->hold_radius_m;
}

/// Where a hand belongs: at its animated place, or on the way from there to a support grip by the product of the
/// grip's weight, the input's, and a smooth fade as the clip takes the hand away.
static vector place_for_hand(const bore_grip_def *grip, vector animated_hand, const bore_aim_input *input) {
    if (grip->support.weight <= 0) {
        return animated_hand;
    }
    double away_m = length(between(widen_offset(grip->position_m), animated_hand));
    double gone = fmin(fmax((away_m - grip->hold_radius_m) / (grip->free_radius_m - grip->hold_radius_m), 0), 1);
    double holding = input->support < 0 ? 1 - gone * gone * (3 - 2 * gone) : fmin(input->support, 1);
    double weight = holding * fraction(input->weight) * grip->support.weight;
    return along(animated_hand, between(animated_hand, widen_offset(grip->support.position_m)), weight);
}

static double grip_drift_m(const bore_gauge *gauge, const bore_transform *animated, const bore_transform *aimed,
                           const bore_aim_input *input, double slide_m) {
    basis before = bore_gauge_muzzle_space(gauge, animated);
    basis after = bore_gauge_muzzle_space(gauge, aimed);
    double worst_m = 0;
    for (const gauged_arm *arm = gauge->arms; arm < gauge->arms + gauge->arm_count; arm++) {
        vector hand = hand_in(&before, gauge, arm, animated);
        if (!has_let_go(gauge, &arm->grip, hand)) {
            vector place = place_for_hand(&arm->grip, hand, input);
            place.x -= fmin(slide_m, arm->grip.slide_m);
            worst_m = fmax(worst_m, length(between(place, hand_in(&after, gauge, arm, aimed))));
        }
    }
    return worst_m;
}

static basis frame_basis(bore_frame frame) {
    vector forward = unit(widen(frame.forward));
    vector side = unit(cross(forward, widen(frame.up)));
    return (basis){forward, side, cross(side, forward), widen(frame.position)};
}

static vector turned(const basis *from, const basis *to, vector v) {
    return direction_out_of(to, (vector){dot(v, from->x), dot(v, from->y), dot(v, from->z)});
}

/// Moves muzzle space back by as much as the solver says that the layers moved it. Any error in the pose remains.
static basis without_motion(basis muzzle, const bore_aim_result *result) {
    if (!result || !(result->flags & BORE_AIM_IN_MOTION)) {
        return muzzle;
    }
    basis from = frame_basis(result->muzzle), to = frame_basis(result->aimed_muzzle);
    return (basis){turned(&from, &to, muzzle.x), turned(&from, &to, muzzle.y), turned(&from, &to, muzzle.z),
                   point_out_of(&to, point_into(&from, muzzle.origin))};
}

/// In muzzle space.
typedef struct sight_in_use {
    vector front, to_rear;
    bool converges;
} sight_in_use;

static void add_sight(sight_in_use *used, bore_other_sight_def sight, double weight) {
    used->front = along(used->front, widen_offset(sight.front_m), weight);
    used->to_rear = along(used->to_rear, widen_offset(sight.rear_m), weight);
}

/// The result's blend of the mount's sights; or where it gives none, the input's sight.
static sight_in_use find_sight(const bore_gauge *gauge, const bore_aim_input *input, const bore_aim_result *result) {
    sight_in_use used = {.converges = gauge->sights.converge};
    double unclaimed = 1;
    for (int32_t i = 0; result && i < BORE_MAX_SIGHTS; i++) {
        add_sight(&used, bore_gauge_sight(gauge, i), result->sight_weights[i]);
        unclaimed -= result->sight_weights[i];
    }
    add_sight(&used, bore_gauge_sight(gauge, input->sight), unclaimed);
    return used;
}

static double line_error_deg(const basis *muzzle, const sight_in_use *sight, double sighted, vector target) {
    double by_sights = sight->converges ? 0 : sighted;
    vector origin = point_out_of(muzzle, scaled(sight->front, by_sights));
    vector direction = along((vector){1 - by_sights, 0, 0}, unit(sight->to_rear), -by_sights);
    return angle_deg(direction_out_of(muzzle, direction), between(origin, target));
}

/// Converging takes the rear sight off the line by design, so then only the front one counts.
static double sights_error_m(const basis *muzzle, const sight_in_use *sight, vector eye, vector target) {
    vector from = point_into(muzzle, eye);
    vector direction = unit(between(from, point_into(muzzle, target)));
    vector front = between(from, sight->front);
    vector rear = along(front, sight->to_rear, sight->converges ? 0 : 1);
    return fmax(length(cross(front, direction)), length(cross(rear, direction)));
}

static bore_accuracy measure(const bore_gauge *gauge, const bore_transform *animated, const bore_transform *aimed,
                             const bore_aim_input *input, const bore_aim_result *result) {
    basis muzzle = without_motion(bore_gauge_muzzle_space(gauge, aimed), result);
    vector target = widen(input->target);
    double sighted = gauge->sights.enabled ? fraction(input->sights) * fraction(input->weight) : 0;
    sight_in_use sight = find_sight(gauge, input, result);
    bore_accuracy measured = {
        .aim_error_deg = line_error_deg(&muzzle, &sight, sighted, target),
        .grip_drift_m = grip_drift_m(gauge, animated, aimed, input, result ? result->slide_m : 0),
        .is_sighted = sighted == 1,
    };
    if (measured.is_sighted) {
        vector eye = input->replace_eye ? widen(input->eye) : bore_gauge_eye(gauge, aimed);
        eye = gauge->recoils && result && (result->flags & BORE_AIM_IN_MOTION) ? widen(result->eye) : eye;
        measured.sights_error_m = sights_error_m(&muzzle, &sight, eye, target);
    }
    return measured;
}

bore_accuracy bore_gauge_accuracy(const bore_gauge *gauge, const bore_transform *animated, const bore_transform *aimed,
                                  const bore_aim_input *input, const bore_aim_result *result) {
    bore_gauge as_updated = *gauge;
    as_updated.muzzle = input->replace_muzzle ? input->muzzle : gauge->muzzle;
    return measure(&as_updated, animated, aimed, input, result);
}
