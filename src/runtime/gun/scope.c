// Looking through a gun's sights: the zoom and its levels, the sway, and the breath. Each changes at an even pace
// between two instants, so every frame rate agrees.
#include "math/exp.h"
#include "math/lens.h"
#include "runtime/gun/modifiers.h"
#include "runtime/gun/tables.h"
#include "runtime/gun/transitions.h"

#include <math.h>

/// Times the widest sway, it stays short of a right angle.
#define MOST_SWAY 8.0F

static const bore_row rows[] = {
    BORE_FLOATS(bore_scope_def, sway_deg, "deg", (0, 0), 0, 10,
                "How far the aim sways to each side, in a figure of eight: yaw, pitch."),
    BORE_FLOAT(bore_scope_def, sway_s, "s", 5, 0.1, 600, "One figure of eight."),
    BORE_FLOAT(bore_scope_def, hold_s, "s", 4, 0, 600, "How long a full breath can be held. At 0 it can't be."),
    BORE_FLOAT(bore_scope_def, rest_s, "s", 4, 0, 600, "From out of breath to a full one."),
    BORE_FLOAT(bore_scope_def, held_multiplier, "", 0.1, 0, 10, "Multiplies the sway while the breath is held."),
    BORE_FLOAT(bore_scope_def, winded_multiplier, "", 2, 0, 10, "Multiplies it after the breath has run out."),
    BORE_FLOAT(bore_scope_def, settle_s, "s", 0.3, 0, 60, "In which that multiplier changes by 1. 0 is instant."),
};
const bore_table bore_scope_table = BORE_TABLE(bore_scope_def, rows);

/// At one unit in `unit_s`.
static double moved_toward(double value, double goal, double unit_s, double dt_s) {
    return fabs(goal - value) * unit_s <= dt_s ? goal : value + copysign(dt_s / unit_s, goal - value);
}

static double held_to_levels(const bore_ads_def *ads, double level) {
    return level < 0 ? 0 : level < ads->level_count ? level : ads->level_count;
}

static float level_fov_deg(const bore_ads_def *ads, int32_t level) {
    return level > 0 ? ads->levels[level - 1].fov_deg : ads->fov_deg;
}

/// Between two levels the magnification grows by an even ratio, which is what looks steady.
static float zoomed_fov_deg(const bore_ads_def *ads, double level, float magnified) {
    int32_t below = (int32_t)level;
    if (level == below && magnified == 1) {
        return level_fov_deg(ads, below);
    }
    float half_width = half_width_of(level_fov_deg(ads, below));
    if (level > below) {
        float ratio = half_width_of(level_fov_deg(ads, below + 1)) / half_width;
        half_width *= lane_exp(lane_log(ratio) * (float)(level - below));
    }
    return lane_atan2(half_width / magnified, 1) * (2 * DEGREES_PER_RADIAN);
}

static void run_zoom(bore_firing *self, double dt_s) {
    bore_gun_state *state = self->state;
    const bore_gun_input *input = self->input;
    if (!is_aiming(in_hand(self), state, input)) {
        bore_ads_update(NULL, &state->ads, state->weapon, false, dt_s);
        return;
    }
    bore_ads_def ads = in_hand(self)->ads;
    double goal = held_to_levels(&ads, input->zoom_level);
    double level = own_ads_alpha(state) > 0 ? held_to_levels(&ads, state->zoom_level) : goal;
    state->zoom_level = moved_toward(level, goal, ads.level_s, dt_s);
    ads.fov_deg = zoomed_fov_deg(&ads, state->zoom_level, divisor_of(state->modifiers.zoom));
    ads.in_s *= factor_of(state->modifiers.aim_time);
    ads.out_s *= factor_of(state->modifiers.aim_time);
    bore_ads_update(&ads, &state->ads, state->weapon, true, dt_s);
}

void bore_read_breath(bore_firing *self) {
    if (!self->input->hold_breath) {
        set(self, GUN_BREATH_SPENT, false);
    }
}

static bool sways(const bore_scope_def *scope) {
    return scope->sway_deg.yaw > 0 || scope->sway_deg.pitch > 0;
}

static bool holds_breath(const bore_firing *self) {
    return self->input->hold_breath && !has(self, GUN_WINDED | GUN_BREATH_SPENT) &&
           is_aiming(in_hand(self), self->state, self->input) && sways(&in_hand(self)->scope) &&
           in_hand(self)->scope.hold_s > 0;
}

/// The breath comes back at the pace of the weapon that it was held for, so that a swap doesn't hurry it.
static const bore_scope_def *breath_scope(const bore_firing *self) {
    const bore_weapon_def *weapon = weapon_at(self->gun, self->state->breath_weapon);
    return &(weapon ? weapon : self->gun->weapons)->scope;
}

static bool start_hold(bore_firing *self, bore_gun_event *event) {
    (void)event;
    self->state->breath_weapon = self->state->weapon;
    set(self, GUN_EXHALING, true);
    return false;
}

static bool end_exhale(bore_firing *self, bore_gun_event *event) {
    (void)event;
    set(self, GUN_EXHALING, false);
    return false;
}

static bool run_out_of_breath(bore_firing *self, bore_gun_event *event) {
    self->state->breath_used = 1;
    set(self, GUN_WINDED | (self->input->hold_breath ? GUN_BREATH_SPENT : 0), true);
    return end_exhale(self, event);
}

static bool catch_breath(bore_firing *self, bore_gun_event *event) {
    (void)event;
    self->state->breath_used = 0;
    set(self, GUN_WINDED, false);
    return false;
}

// Breath is spent until the sway is back, or tapping the button would steady the scope for nothing.
void bore_offer_breath(bore_firing *self, timed_transition *next) {
    const bore_gun_state *state = self->state;
    bool holds = holds_breath(self);
    if (holds && (!has(self, GUN_EXHALING) || state->breath_weapon != state->weapon)) {
        offer(next, true, self->now_s, start_hold);
    } else if (has(self, GUN_EXHALING)) {
        offer(next, true, self->now_s + (1 - state->breath_used) * breath_scope(self)->hold_s, run_out_of_breath);
        offer(next, !holds, state->exhaled_s, end_exhale);
    } else if (has(self, GUN_WINDED)) {
        offer(next, true, self->now_s + state->breath_used * breath_scope(self)->rest_s, catch_breath);
    }
}

static void run_breath(bore_firing *self, double dt_s) {
    bore_gun_state *state = self->state;
    const bore_scope_def *scope = breath_scope(self);
    bool spends = has(self, GUN_EXHALING), holds = spends && holds_breath(self);
    state->breath_used = moved_toward(state->breath_used, spends, spends ? scope->hold_s : scope->rest_s, dt_s);

    float by_breath = holds ? scope->held_multiplier : has(self, GUN_WINDED) ? scope->winded_multiplier : 1;
    float settle_s = (in_hand(self) ? &in_hand(self)->scope : scope)->settle_s;
    double usual = factor_of(state->modifiers.sway);
    state->sway_change = moved_toward(state->sway_change, by_breath * usual - 1, settle_s, dt_s);
    if (holds) {
        state->exhaled_s = self->now_s + dt_s + fabs(usual - 1 - state->sway_change) * scope->settle_s;
    }
}

void bore_run_scope(bore_firing *self, double dt_s) {
    const bore_gun_state *state = self->state;
    const bore_gun_input *input = self->input;
    if (input->ads || state->ads.alpha > 0) {
        run_zoom(self, dt_s);
    }
    if (has(self, GUN_EXHALING) || state->breath_used > 0 || state->sway_change != 0 || state->modifiers.sway != 0) {
        run_breath(self, dt_s);
    }
}

// It belongs to the weapon that zoomed in, and so fades with the zoom in a swap.
bore_angles bore_sway_at_deg(const bore_gun *gun, const bore_gun_state *state, double time_s) {
    const bore_weapon_def *weapon = state->ads.alpha > 0 ? zoomed_weapon(gun, &state->ads) : NULL;
    if (!weapon || !sways(&weapon->scope)) {
        return (bore_angles){0};
    }
    const bore_scope_def *scope = &weapon->scope;
    double figures = time_s / scope->sway_s;
    sine_cosine round = lane_sincos((float)(figures - floor(figures + 0.5)) * (2 * PI));
    float size = lane_at_most((float)(state->ads.alpha * (1 + state->sway_change)), MOST_SWAY);
    return (bore_angles){scope->sway_deg.yaw * size * round.sine,
                         scope->sway_deg.pitch * size * 2 * round.sine * round.cosine, 0};
}
