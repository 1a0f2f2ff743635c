// Spray: the offset for a burst count, and frames and targets turned by it.
#include "math/angles.h"
#include "runtime/gun/pattern.h"
#include "runtime/gun/tables.h"
#include "settings/easing_words.h"

/// Under this weight, even half a turn is less than 0.002 degrees.
#define LEAST_WEIGHT 1e-5F

static const char *const mode_words[] = {"pattern", "cumulative", "none", NULL};

static const bore_row rows[] = {
    BORE_ENUM(bore_spray_def, mode, mode_words, BORE_SPRAY_PATTERN, "Follow a list of points, or climb along an arc."),
    BORE_FLOAT(bore_spray_def, weight, "", 1, 0, 1, "How much of the offset applies."),
    BORE_INLINE_GROUP(bore_spray_def, pattern, bore_spray_pattern_table),
    BORE_STRING(bore_spray_def, preset, "", "A preset's name, in place of the points."),
    BORE_STRING(bore_spray_def, file, "", "A pattern file's path, in place of the points."),
    {BORE_KEYED(BORE_ROW_FLOATS, bore_spray_def, max_deg, "Where a cumulative spray ends: yaw, pitch, roll."),
     BORE_YAW_PITCH_RANGED},
    BORE_INT(bore_spray_def, max_shots, "", 10, 0, 1000000, "The shots that it takes to get there. 0 counts as 1."),
    BORE_ENUM(bore_spray_def, easing, bore_easing_words, BORE_EASE_LINEAR, "The curve of its climb."),
    BORE_BOOL(bore_spray_def, first_shot_on_aim, false, "Start the spray with a burst's second shot."),
    BORE_BOOL(bore_spray_def, per_pellet, false, "Give each of a shot's pellets the next point."),
    BORE_FLOAT(bore_spray_def, reset_s, "s", 0, 0, 60, "The pause in firing after which the spray recovers."),
    BORE_FLOAT(bore_spray_def, recover_s, "s", 0, 0, 60, "How long it then takes to ease back. 0 is at once."),
    BORE_FLOAT(bore_spray_def, ads_multiplier, "", 1, 0, 10, "Multiplies the spray when aimed."),
    BORE_FLOAT(bore_spray_def, crouched_multiplier, "", 1, 0, 10, "Multiplies the spray when crouched."),
    BORE_FLOATS(bore_spray_def, random_deg, "deg", (0, 0), 0, 45,
                "The most that a seeded draw adds at each shot, to either side: yaw, pitch."),
    BORE_FLOAT(bore_spray_def, view_keeps, "", 0, 0, 1, "The share of the climb that stays in the player's look."),
};
const bore_table bore_spray_table = BORE_TABLE(bore_spray_def, rows);

bore_spray_def bore_default_spray_def(void) {
    bore_spray_def def;
    bore_table_defaults(&bore_spray_table, &def);
    return def;
}

// That fraction of the way along the shorter arc from no rotation. Both ends are exact.
static bore_angles along_arc(bore_angles whole, float fraction) {
    // At half a turn the arcs are equal and w is 0 but for rounding; the signs of the angles then choose.
    const float longer_arc_below = -1e-6F;
    if (lane_abs(fraction) < LEAST_WEIGHT) {
        return (bore_angles){0, 0, 0};
    }
    if (fraction == 1) {
        return whole;
    }
    quat turn = pointing_turn(
        1, (angles){whole.yaw * RADIANS_PER_DEGREE, whole.pitch * RADIANS_PER_DEGREE, whole.roll * RADIANS_PER_DEGREE});
    turn = quat_scale(turn, turn.w < longer_arc_below ? -1.0F : 1.0F);
    angles part = pointing_angles(1, quat_fraction(turn, fraction));
    return (bore_angles){part.yaw * DEGREES_PER_RADIAN, part.pitch * DEGREES_PER_RADIAN,
                         part.roll * DEGREES_PER_RADIAN};
}

static bore_angles pattern_offset(const bore_pattern *pattern, int32_t index, float weight) {
    bore_spray_point point = bore_pattern_point(pattern, index);
    return along_arc((bore_angles){point.yaw, point.pitch, 0}, lane_saturate(weight));
}

static bore_angles cumulative_offset(const bore_spray_def *spray, int32_t burst_count) {
    float progress = (float)burst_count / lane_at_least((float)spray->max_shots, 1);
    bore_angles most = {angle_within(spray->max_deg.yaw, BORE_MAX_YAW_DEG),
                        angle_within(spray->max_deg.pitch, BORE_MAX_PITCH_DEG),
                        angle_within(spray->max_deg.roll, BORE_MAX_YAW_DEG)};
    return along_arc(most, bore_ease(spray->easing, progress) * lane_saturate(spray->weight));
}

bore_angles bore_spray_offset(const bore_spray_def *spray, int32_t burst_count) {
    if (burst_count > 0 && spray->mode == BORE_SPRAY_PATTERN) {
        return pattern_offset(&spray->pattern, burst_count - 1, spray->weight);
    }
    if (burst_count > 0 && spray->mode == BORE_SPRAY_CUMULATIVE) {
        return cumulative_offset(spray, burst_count);
    }
    return (bore_angles){0, 0, 0};
}

bore_frame bore_spray_camera(const bore_spray_def *spray, int32_t burst_count, const bore_space *space,
                             bore_frame camera) {
    return bore_frame_turn(space, camera, bore_spray_offset(spray, burst_count));
}

bore_vec3 bore_spray_direction(const bore_spray_def *spray, int32_t burst_count, const bore_space *space,
                               bore_frame aim) {
    return bore_spray_camera(spray, burst_count, space, aim).forward;
}

// The target keeps its coordinates in the frame while the frame turns. With no turn it keeps its bits too.
static vec3 turn_target(bore_angles offset, const bore_space *space, bore_frame aim, vec3 target) {
    if (offset.yaw == 0 && offset.pitch == 0 && offset.roll == 0 && vec3_is_finite(target)) {
        return target;
    }
    bore_frame turned = bore_frame_turn(space, aim, offset);
    bore_offset local = bore_frame_from_model(space, aim, vec3_sub(target, turned.position));
    return vec3_add(turned.position, bore_frame_to_model(space, turned, local));
}

bore_vec3 bore_spray_target(const bore_spray_def *spray, int32_t burst_count, const bore_space *space, bore_frame aim,
                            bore_vec3 target) {
    return turn_target(bore_spray_offset(spray, burst_count), space, aim, target);
}

bore_vec3 bore_pattern_target(const bore_pattern *pattern, int32_t index, float weight, const bore_space *space,
                              bore_frame aim, bore_vec3 target) {
    return turn_target(pattern_offset(pattern, index, weight), space, aim, target);
}
