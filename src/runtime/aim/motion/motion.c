// Motion layers: their settings.
#include "runtime/aim/motion/motion.h"

#include "runtime/aim/tables.h"
#include "settings/easing_words.h"

#define SHIFT(owner, field, help) BORE_FLOATS(owner, field, "m", (0, 0, 0), -10, 10, help)
#define TURN(owner, field, help) BORE_FLOATS(owner, field, "deg", (0, 0, 0), -90, 90, help)
#define SIGHTED(owner, initial) BORE_FLOAT(owner, sighted, "", initial, 0, 10, "Multiplies this layer when sighted.")

static const bore_row kick_rows[] = {
    SHIFT(bore_kick_def, offset_m, "At its height: forward, right, up."),
    TURN(bore_kick_def, angles_deg, "At its height: yaw, pitch, roll."),
    BORE_FLOAT(bore_kick_def, kick_s, "s", 0.04, 0, 10, "From the shot to its height."),
    BORE_ENUM(bore_kick_def, kick_easing, bore_easing_words, BORE_EASE_QUADRATIC_OUT, "On the way there."),
    BORE_FLOAT(bore_kick_def, recover_s, "s", 0.2, 0, 10, "From its height back to rest."),
    BORE_ENUM(bore_kick_def, recover_easing, bore_easing_words, BORE_EASE_SINE_IN_OUT, "On the way back."),
    SIGHTED(bore_kick_def, 0.5),
    BORE_FLOAT(bore_kick_def, variation, "", 0, 0, 1, "Each shot's kick is larger or smaller by up to this share."),
    TURN(bore_kick_def, sideways_deg, "Each shot adds from -1 to 1 times this turn: yaw, pitch, roll."),
};
static const bore_table kick_table = BORE_TABLE(bore_kick_def, kick_rows);

static const bore_row bob_rows[] = {
    SHIFT(bore_bob_def, offset_m, "To either side of rest: forward, right, up."),
    TURN(bore_bob_def, angles_deg, "To either side of rest: yaw, pitch, roll."),
    BORE_FLOAT(bore_bob_def, stride_m, "m", 2.4, 0.01, 1000, "Walked in one figure of eight, which is two steps."),
    BORE_FLOAT(bore_bob_def, full_speed_mps, "m/s", 5, 0.01, 1000, "The speed at which it has its full size."),
    BORE_HALF_LIFE(bore_bob_def, 0.1, "Of its strength, which follows speed and fades in the air."),
    SIGHTED(bore_bob_def, 0.2),
};
static const bore_table bob_table = BORE_TABLE(bore_bob_def, bob_rows);

static const bore_row sway_rows[] = {
    SHIFT(bore_sway_def, breath_m, "With each breath: forward, right, up."),
    BORE_FLOAT(bore_sway_def, breath_pitch_deg, "deg", 0, -90, 90, "With each breath."),
    BORE_FLOAT(bore_sway_def, breath_s, "s", 4, 0.1, 1000, "One breath."),
    TURN(bore_sway_def, drift_deg, "The most that it wanders: yaw, pitch, roll."),
    BORE_FLOAT(bore_sway_def, drift_s, "s", 29, 0.1, 1000, "After which the drift repeats. Shorter is quicker."),
    BORE_FLOAT(bore_sway_def, fade_speed_mps, "m/s", 2, 0.01, 1000, "The speed at which the sway is gone."),
    BORE_HALF_LIFE(bore_sway_def, 0.25, "Of that fade."),
    SIGHTED(bore_sway_def, 0.2),
};
static const bore_table sway_table = BORE_TABLE(bore_sway_def, sway_rows);

static const bore_row dip_rows[] = {
    BORE_FLOAT(bore_dip_def, depth_m_per_mps, "s", 0, 0, 1, "Metres of drop for each metre a second of the fall."),
    BORE_FLOAT(bore_dip_def, max_m, "m", 0.08, 0.001, 10, "The deepest drop."),
    BORE_FLOAT(bore_dip_def, pitch_deg, "deg", -4, -90, 90, "At that depth."),
    BORE_FLOAT(bore_dip_def, drop_s, "s", 0.08, 0.001, 10, "From landing to the lowest point."),
    SIGHTED(bore_dip_def, 0.3),
};
static const bore_table dip_table = BORE_TABLE(bore_dip_def, dip_rows);

static const bore_row lag_rows[] = {
    BORE_FLOAT(bore_lag_def, trail_s, "s", 0, -1, 1, "Degrees behind for each degree a second. Negative leads."),
    BORE_FLOAT(bore_lag_def, max_deg, "deg", 4, 0, 90, "The most that it trails, in yaw and in pitch."),
    BORE_FLOAT(bore_lag_def, shift_m_per_deg, "m/deg", 0.003, -1, 1, "Moves it the way that it trails."),
    BORE_FLOAT(bore_lag_def, roll_per_yaw, "", 0.5, -10, 10, "Rolls it as it trails in yaw."),
    BORE_HALF_LIFE(bore_lag_def, 0.06, "Of its spring."),
    SIGHTED(bore_lag_def, 0.2),
};
static const bore_table lag_table = BORE_TABLE(bore_lag_def, lag_rows);

static const bore_row rows[] = {
    BORE_GROUP(bore_motion_def, kick, kick_table, "How the weapon jumps at each shot."),
    BORE_GROUP(bore_motion_def, bob, bob_table, "How it swings as the character walks."),
    BORE_GROUP(bore_motion_def, sway, sway_table, "How it breathes and drifts at rest."),
    BORE_GROUP(bore_motion_def, dip, dip_table, "How it drops on landing."),
    BORE_GROUP(bore_motion_def, lag, lag_table, "How it trails a turn of the view."),
};
const bore_table bore_motion_table = BORE_TABLE(bore_motion_def, rows);

static bool has_size(bore_offset offset, bore_angles turn) {
    return offset.forward != 0 || offset.right != 0 || offset.up != 0 || turn.yaw != 0 || turn.pitch != 0 ||
           turn.roll != 0;
}

void bore_compile_motion(bore_aim_builder *builder, bore_motion_plan *plan) {
    const bore_motion_def *def = &builder->def->motion;
    const bore_mount_def *mount = &builder->def->mount;
    *plan = (bore_motion_plan){
        .kick =
            has_size(def->kick.offset_m, def->kick.angles_deg) || has_size((bore_offset){0}, def->kick.sideways_deg),
        .bob = has_size(def->bob.offset_m, def->bob.angles_deg),
        .sway = has_size(def->sway.breath_m, def->sway.drift_deg) || def->sway.breath_pitch_deg != 0,
        .dip = def->dip.depth_m_per_mps > 0,
        .lag = def->lag.trail_s != 0,
        .centre =
            mount->grip_count > 0 ? bore_muzzle_offset(&builder->rig->axes, mount->grips[0].position_m) : vec3_zero(),
        .def = *def,
    };
}
