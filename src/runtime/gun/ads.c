// The ADS alpha and its settings.
#include "math/target.h"
#include "runtime/gun/tables.h"
#include "settings/easing_words.h"

#include <float.h>

static const bore_row level_rows[] = {
    BORE_FLOAT(bore_zoom_level_def, fov_deg, "deg", 20, 0.1, 170, "The camera's angle at this level."),
};
static const bore_table level_table = BORE_TABLE(bore_zoom_level_def, level_rows);
static const bore_row level_item = BORE_GROUP_ITEM(bore_zoom_level_def, level_table);

static const bore_row rows[] = {
    BORE_FLOAT(bore_ads_def, fov_deg, "deg", 0, 0, 170,
               "The camera's angle when aimed. At 0 the weapon can't be aimed."),
    BORE_FLOAT(bore_ads_def, viewmodel_fov_deg, "deg", 0, 0, 170, "The viewmodel's angle when aimed. 0 keeps its own."),
    BORE_BOOL(bore_ads_def, viewmodel_recedes, false, "A lower viewmodel angle shrinks the weapon."),
    BORE_FLOAT(bore_ads_def, in_s, "s", 0.2, 0, 60, "From the hip to the sights. 0 is instant."),
    BORE_FLOAT(bore_ads_def, out_s, "s", 0.15, 0, 60, "From the sights to the hip. 0 is instant."),
    BORE_FLOAT(bore_ads_def, sensitivity, "", 1, 0, 100, "Multiplies look sensitivity when aimed."),
    BORE_BOOL(bore_ads_def, match_magnification, false, "Also divide look sensitivity by the magnification."),
    BORE_FLOAT(bore_ads_def, scope_alpha, "", 0, 0, 1,
               "From this alpha on, show a scope in place of the weapon. 0 is never."),
    BORE_ENUM(bore_ads_def, easing, bore_easing_words, BORE_EASE_SINE_IN_OUT, "The curve on which the sights rise."),
    BORE_LIST(bore_ads_def, levels, level_count, level_item, "Further zoom levels, which the input counts from 1."),
    BORE_FLOAT(bore_ads_def, level_s, "s", 0.15, 0, 60, "From one zoom level to the next. 0 is instant."),
    BORE_BOOL(bore_ads_def, stays_in_reload, false, "Keep the zoom through a reload."),
};
const bore_table bore_ads_table = BORE_TABLE(bore_ads_def, rows);

/// Time steps that add up to a duration miss it by their own rounding and by its, as a float. They must still land on
/// exactly 0 or 1.
static double arrival_s(double duration_s) {
    const double steps_rounding_s = 1e-8;
    return steps_rounding_s + duration_s * FLT_EPSILON;
}

bore_ads_def bore_default_ads_def(void) {
    bore_ads_def def;
    bore_table_defaults(&bore_ads_table, &def);
    return def;
}

bore_ads_state bore_default_ads_state(void) {
    return (bore_ads_state){0};
}

/// Returns the time left over once the alpha is back at 0.
static double ease_out(bore_ads_state *state, double dt_s) {
    double needed_s = state->alpha * state->out_s;
    if (needed_s > dt_s + arrival_s(state->out_s)) {
        state->alpha -= dt_s / state->out_s;
        return 0;
    }
    *state = (bore_ads_state){0};
    return dt_s > needed_s ? dt_s - needed_s : 0;
}

/// Keeps a NaN in a definition that nobody checked out of the state.
static float setting(float value) {
    return value > 0 && value <= FLT_MAX ? value : 0;
}

static void ease_in(bore_ads_state *state, const bore_ads_def *ads, int32_t weapon, double dt_s) {
    double in_s = setting(ads->in_s);
    bool arrives = (1 - state->alpha) * in_s <= dt_s + arrival_s(in_s);
    if (!arrives && dt_s == 0) {
        return;
    }
    *state = (bore_ads_state){
        .alpha = arrives ? 1 : state->alpha + dt_s / in_s,
        .weapon = weapon,
        .fov_deg = setting(ads->fov_deg),
        .viewmodel_fov_deg = setting(ads->viewmodel_fov_deg),
        .out_s = setting(ads->out_s),
        .sensitivity = setting(ads->sensitivity),
        .scope_alpha = setting(ads->scope_alpha),
        .viewmodel_recedes = ads->viewmodel_recedes,
        .match_magnification = ads->match_magnification,
    };
}

void bore_ads_update(const bore_ads_def *ads, bore_ads_state *state, int32_t weapon, bool held, double dt_s) {
    if (!(dt_s >= 0 && dt_s <= DBL_MAX)) {
        return;
    }
    bool aiming = held && ads && ads->fov_deg > 0;
    if (state->alpha > 0 && (!aiming || state->weapon != weapon)) {
        dt_s = ease_out(state, dt_s);
        aiming = aiming && state->alpha == 0;
    }
    if (aiming) {
        ease_in(state, ads, weapon, dt_s);
    }
}
