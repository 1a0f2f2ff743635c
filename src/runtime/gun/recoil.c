// A gun's recoil. The spray eases straight back to the aim, and a shot on the way takes the pattern up again from the
// count that had climbed about as far as what is left.
#include "runtime/gun/recoil.h"

#include "math/random.h"
#include "runtime/gun/modifiers.h"
#include "runtime/gun/pattern.h"

/// From 1 to 0, starting and ending at rest.
static float share_left(const bore_spray_def *spray, const bore_recoil_state *recoil, double time_s) {
    double run_s = time_s - recoil->recovery_s;
    if (run_s <= SAME_INSTANT_S || run_s >= spray->recover_s) {
        return run_s <= SAME_INSTANT_S ? 1 : 0;
    }
    double u = run_s / spray->recover_s;
    return (float)(1 - u * u * (3 - 2 * u));
}

LANE_INLINE bore_angles scaled(bore_angles turn, float factor) {
    return (bore_angles){angle_within(turn.yaw * factor, BORE_MAX_YAW_DEG),
                         angle_within(turn.pitch * factor, BORE_MAX_PITCH_DEG),
                         angle_within(turn.roll * factor, BORE_MAX_YAW_DEG)};
}

static float reach_of(const bore_spray_def *spray, int32_t count) {
    if (spray->mode == BORE_SPRAY_CUMULATIVE) {
        return lane_abs(bore_ease(spray->easing, (float)count / lane_at_least((float)spray->max_shots, 1)));
    }
    bore_spray_point point = bore_pattern_point(&spray->pattern, count - 1);
    return lane_sqrt(point.yaw * point.yaw + point.pitch * point.pitch);
}

void bore_compile_spray(const bore_spray_def *spray, bore_spray_step steps[SPRAY_STEPS]) {
    for (int32_t count = 0; count < SPRAY_STEPS; count++) {
        steps[count] = (bore_spray_step){bore_spray_offset(spray, count), reach_of(spray, count)};
    }
}

static const bore_spray_def *spray_in_hand(const bore_gun *gun, const bore_gun_state *state) {
    return &gun->weapons[state->weapon].spray;
}

/// At a count, with the last shot's multiplier and random part.
LANE_INLINE bore_angles spray_of_count(const bore_gun *gun, const bore_gun_state *state, int32_t count) {
    bore_angles offset_deg = count < SPRAY_STEPS ? gun->spray_steps[state->weapon][count].offset_deg
                                                 : bore_spray_offset(spray_in_hand(gun, state), count);
    bore_angles random = {state->random_deg.yaw, state->random_deg.pitch, 0};
    return scaled(turn_plus(offset_deg, random), factor_of(state->recoils[state->weapon].spray_change));
}

LANE_INLINE bore_angles spray_left_deg(const bore_gun *gun, const bore_gun_state *state, float left) {
    return left > 0 ? scaled(spray_of_count(gun, state, state->recoils[state->weapon].burst_count), left)
                    : (bore_angles){0};
}

void bore_add_recovery(const bore_gun *gun, const bore_gun_state *state, double from_s, double to_s,
                       bore_angles *recovered_deg) {
    const bore_spray_def *spray = spray_in_hand(gun, state);
    const bore_recoil_state *recoil = &state->recoils[state->weapon];
    if (recoil->burst_count > 0 && spray->recover_s > 0 && to_s > recoil->recovery_s) {
        float fall = share_left(spray, recoil, from_s) - share_left(spray, recoil, to_s);
        *recovered_deg = turn_along(*recovered_deg, spray_of_count(gun, state, recoil->burst_count), fall);
    }
}

/// Past this count the spray goes nowhere new.
static int32_t counts_to_the_top(const bore_spray_def *spray) {
    return spray->mode == BORE_SPRAY_CUMULATIVE ? spray->max_shots
           : spray->mode == BORE_SPRAY_PATTERN  ? bore_pattern_count(&spray->pattern)
                                                : 0;
}

static float reach_at(const bore_spray_def *spray, const bore_spray_step *steps, int32_t count) {
    return count < SPRAY_STEPS ? steps[count].reach : reach_of(spray, count);
}

/// Most patterns climb early and then wander, so the same share of the count would be nearly the whole climb, and the
/// next shot would throw the view back up there.
static int32_t count_left(const bore_gun *gun, const bore_gun_state *state, float left) {
    const bore_spray_def *spray = spray_in_hand(gun, state);
    const bore_spray_step *steps = gun->spray_steps[state->weapon];
    int32_t count = state->recoils[state->weapon].burst_count;
    int32_t by_share = (int32_t)(count * (double)left + 0.5);
    int32_t top = by_share == count ? 0 : counts_to_the_top(spray);
    if (top == 0) {
        return by_share;
    }
    top = count < top ? count : top;
    int32_t stride = 1 + top / (BORE_MAX_SPRAY_POINTS + 1); // Bounds the work for a very long climb.
    float farthest = 0;
    for (int32_t k = stride; k <= top; k += stride) {
        farthest = lane_max(farthest, reach_at(spray, steps, k));
    }
    float half_a_step = 0.5F / (float)top;
    for (int32_t k = stride; k <= top && k <= by_share; k += stride) {
        if (reach_at(spray, steps, k) > (left + half_a_step) * farthest) {
            return k - stride;
        }
    }
    return by_share;
}

static float share_left_at(const bore_gun *gun, const bore_gun_state *state, double time_s) {
    const bore_recoil_state *recoil = &state->recoils[state->weapon];
    return recoil->burst_count > 0 ? share_left(spray_in_hand(gun, state), recoil, time_s) : 0;
}

int32_t bore_burst_count_at(const bore_gun *gun, const bore_gun_state *state, double time_s) {
    return count_left(gun, state, share_left_at(gun, state, time_s));
}

void bore_describe_recoil(const bore_gun *gun, const bore_gun_state *state, double time_s, bore_gun_result *result) {
    float left = share_left_at(gun, state, time_s);
    result->burst_count = left > 0 ? count_left(gun, state, left) : 0;
    result->spray_deg = spray_left_deg(gun, state, left);
}

// It is the mean over the burst, so that crouching in mid-burst slows the climb, and doesn't undo it.
float bore_spray_change(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input,
                        int32_t burst_count) {
    const bore_spray_def *spray = &weapon->spray;
    float factor = factor_of(state->modifiers.recoil) * (1 + (spray->ads_multiplier - 1) * own_ads_alpha(state)) *
                   (input->crouched ? spray->crouched_multiplier : 1);
    float change = lane_at_most(factor, MOST_FACTOR) - 1;
    float earlier = burst_count > 1 ? state->recoils[state->weapon].spray_change : change;
    return earlier + (change - earlier) / (float)burst_count;
}

static bore_spray_point random_part_deg(const bore_spray_def *spray, const bore_shot *shot) {
    const uint32_t draw_of_no_pellet = BORE_MAX_PELLETS;
    float weight = spray->mode == BORE_SPRAY_NONE ? 0 : spray->weight;
    random_pair draw = random_pair_at(shot->seed, shot->index, draw_of_no_pellet);
    // Adding 0 turns a -0 into 0, so that a seed leaves no trace in the state of a weapon that has no random part.
    return (bore_spray_point){(2 * draw.first - 1) * spray->random_deg.yaw * weight + 0.0F,
                              (2 * draw.second - 1) * spray->random_deg.pitch * weight + 0.0F};
}

/// The count that sprays one pellet of a shot.
static int32_t pellet_count(const bore_spray_def *spray, const bore_shot *shot, int32_t pellet_index) {
    int64_t count =
        spray->per_pellet ? ((int64_t)shot->burst_count - 1) * shot->pellets + pellet_index + 1 : shot->burst_count;
    count -= spray->first_shot_on_aim;
    return (int32_t)(count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : count);
}

bore_angles bore_take_recoil(const bore_gun *gun, bore_gun_state *state, const bore_gun_event *event,
                             double recovery_s) {
    const bore_spray_def *spray = spray_in_hand(gun, state);
    const bore_shot *shot = &event->shot;
    bore_angles shown_deg = spray_left_deg(gun, state, share_left_at(gun, state, event->time_s));
    state->recoils[state->weapon] = (bore_recoil_state){recovery_s, shot->burst_count, event->spray_change};
    state->random_deg = random_part_deg(spray, shot);
    state->spray_jumped_s = event->time_s;
    return leaves_before_the_kick(spray) ? shown_deg : spray_of_count(gun, state, pellet_count(spray, shot, 0));
}

// The view comes down while a pump or bolt is worked, and not as the next shot is lined up.
double bore_recovery_wait_s(const bore_weapon_def *weapon, const bore_fire_mode_def *mode, float rate) {
    double pause_s = mode->trigger == BORE_TRIGGER_BURST ? mode->burst_pause_s : 0;
    double due_s = mode->cycle_s > 0 ? 0 : (60.0 / mode->rounds_per_minute + pause_s) / rate;
    return due_s + weapon->spray.reset_s;
}

bore_angles bore_on_pattern_deg(const bore_spray_def *spray, const bore_gun_event *shot) {
    return scaled(bore_spray_offset(spray, pellet_count(spray, &shot->shot, 0)), factor_of(shot->spray_change));
}

bore_angles bore_off_pattern_deg(const bore_spray_def *spray, const bore_gun_event *shot) {
    if (!leaves_before_the_kick(spray)) {
        return (bore_angles){0};
    }
    return turn_along(turn_along(shot->shot.spray_deg, shot->sway_deg, -1), bore_on_pattern_deg(spray, shot), -1);
}

// A pattern for each pellet is the shape of the shot, which recoil moves as a whole.
bore_angles bore_pellet_spray_deg(const bore_spray_def *spray, const bore_shot *shot, int32_t pellet_index) {
    if (!spray->per_pellet) {
        return shot->spray_deg;
    }
    bore_angles moved_deg = turn_along(shot->spray_deg, bore_spray_offset(spray, pellet_count(spray, shot, 0)), -1);
    return turn_along(bore_spray_offset(spray, pellet_count(spray, shot, pellet_index)), moved_deg, 1);
}
