// What a shooter's gun, camera and animation states ask of the aim.
#include "runtime/shooter/shooter.h"

#include "base/memory.h"
#include "math/random.h"
#include "math/vec3.h"
#include "runtime/gun/loadout.h"
#include "runtime/gun/modifiers.h"

#define SLOT(name) (1U << BORE_SLOT_##name)

/// While these clips play, the weapon is away from the eye.
#define SIGHTS_DOWN (SLOT(HOLSTER) | SLOT(EQUIP) | SLOT(RELOAD_EMPTY) | SLOT(RELOAD) | SLOT(INSPECT) | SLOT(SPRINT))

/// These keep their authored motion.
#define LOCKED (SIGHTS_DOWN | SLOT(FIRE) | SLOT(CYCLE))

bool bore_lowers_sights(bore_slot slot) {
    return (SIGHTS_DOWN >> slot & 1) != 0;
}

float bore_lock_for(const bore_shooter_job *job, const bore_fade *fades, int32_t count) {
    float others = 0;
    float weight = 0;
    for (const bore_fade *fade = fades; fade < fades + count; fade++) {
        bool locks = (LOCKED >> fade->slot & 1) != 0 && !is_made(kit_of(job->shooter, fade->weapon), fade->slot);
        weight += locks ? fade->weight : 0;
        others += locks ? 0 : fade->weight;
    }
    weight = others == 0 && weight > 0 ? 1 : weight; // Exactly 1, whatever the sum rounds to.
    return lane_saturate(lane_max(weight, job->input->lock));
}

/// The sights go down and come back at the pace of the weapon's own zoom, and never faster than a cross-fade.
LANE_INLINE void lower_sights(const bore_shooter_job *job, bore_slot slot, float dt_s) {
    bore_shooter_state *state = job->state;
    bool down = bore_lowers_sights(slot);
    if (state->sights_lowered == (down ? 1.0F : 0.0F)) {
        return;
    }
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, job->result->gun.weapon);
    float pace_s = 0;
    if (weapon) {
        pace_s = lane_max(down ? weapon->ads.out_s : weapon->ads.in_s, weapon->animation.blend_in_s);
    }
    if (dt_s > 0) {
        float step = pace_s > dt_s ? dt_s / pace_s : 1;
        state->sights_lowered = lane_saturate(state->sights_lowered + (down ? step : -step));
    }
}

/// A proxy's state starts part of the way through an update, and the time until then is the previous state's.
static float move_sights(const bore_shooter_job *job, float dt_s) {
    const bore_states_state *animation = &job->state->animation;
    float in_state_s = lane_min((float)animation->age_s, dt_s);
    if (animation->previous_s > 0) {
        lower_sights(job, (bore_slot)animation->previous_slot, dt_s - in_state_s);
    }
    lower_sights(job, job->result->animation.state, in_state_s);
    // The alpha may be falling for the same reason, so the lower of the two counts.
    float raised = lane_min(job->result->gun.ads_alpha, 1 - job->state->sights_lowered);
    if (raised == 0 || raised == 1) { // Where every curve has its ends.
        return raised;
    }
    const bore_weapon_def *zoomed = zoomed_weapon(job->shooter->gun, &job->state->gun.ads);
    return zoomed ? lane_saturate(bore_ease(zoomed->ads.easing, raised)) : raised;
}

/// The same on a proxy, which has the seed and the count too. The top bit keeps it from 0, which means none.
static uint32_t shot_number(const bore_shooter_job *job) {
    return ((uint32_t)random_mix(job->input->gun.seed) + job->state->gun.shot_count) | UINT32_C(1) << 31;
}

/// Finite for any finite scale.
static float scale_by(float comfort, float modifier) {
    return lane_clamp(comfort, 0, MOST_FACTOR) * factor_of(modifier);
}

/// From one shot to the next, at the weapon's full rate; 0 for empty hands.
static float shot_interval_s(const bore_shooter_job *job) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, gun->weapon);
    if (!weapon) {
        return 0;
    }
    const bore_fire_mode_def *mode = &weapon->fire_modes[gun->fire_mode];
    return 60 / (mode->rounds_per_minute * rate_factor(mode, &job->input->modifiers));
}

static void fill_motion(const bore_shooter_job *job, float dt_s, bore_motion_input *motion) {
    const bore_shooter_input *input = job->input;
    const bore_gun_result *gun = &job->result->gun;
    motion->speed_mps = input->gun.speed_mps;
    motion->landing_speed_mps = input->landing_speed_mps;
    motion->shots = gun->since_shot_s >= 0 ? (int32_t)gun->shot_count : 0;
    motion->since_shot_s = (float)gun->since_shot_s;
    motion->shot_interval_s = shot_interval_s(job);
    motion->airborne = input->gun.airborne;
    motion->comfort = input->comfort;
    motion->comfort.kick = scale_by(input->comfort.kick, input->modifiers.recoil);
    motion->comfort.sway = scale_by(input->comfort.sway, input->modifiers.sway);
    motion->shot_number = shot_number(job);
    bore_measure_turn(job, dt_s, motion);
}

/// A viewmodel is fixed to the view, which has leant already.
static float lean_of_model(const bore_shooter_job *job) {
    float lean = job->shooter->is_viewmodel ? 0 : job->input->lean;
    return job->input->mirrored ? 0 - lean : lean;
}

/// What goes from the game to the solver as it is.
static void pass_on(const bore_shooter_input *input, bore_aim_input *aim) {
    memcpy(aim->arm_weights, input->arm_weights, sizeof aim->arm_weights);
    aim->wall_distance_m = input->wall_distance_m;
    aim->wall_normal = input->wall_normal;
    aim->wall_contact = input->wall_contact;
    aim->replace_muzzle = input->replace_muzzle;
    aim->muzzle = input->muzzle;
    aim->straighten = input->straighten;
    aim->clearance = input->clearance;
    aim->support = input->support;
    aim->up = input->up;
    aim->replace_eye = input->sight_from_eye;
    aim->eye = input->eye;
    aim->replace_look = input->replace_look;
    aim->look_at = input->look_at;
    aim->seed = input->gaze_seed;
    aim->sight = input->sight;
}

void bore_fill_aim_input(const bore_shooter_job *job, double dt_s, bore_aim_input *aim) {
    const bore_shooter_input *input = job->input;
    const bore_shooter_state *state = job->state;
    bore_shooter_result *result = job->result;
    bore_zero(aim, sizeof *aim);
    pass_on(input, aim);
    bore_share_lowering(job, (float)dt_s);
    aim->target = result->target;
    aim->weight = lane_min(input->aim_weight, 1) * lane_saturate(input->layer_weight);
    aim->sights = result->sights = move_sights(job, (float)dt_s);
    aim->lock = result->lock = bore_lock_for(job, result->animation.fades, result->animation.fade_count);
    aim->lean = lean_of_model(job);
    // On a body the override takes a long gun from a pistol clip's hands to the shoulder. A reload's motion on top of
    // that would put it through the head.
    float overridden = job->shooter->is_viewmodel ? 1 : 1 - state->sights_lowered * state->made.clips_share;
    aim->pose_override = input->pose_override * overridden;
    fill_motion(job, (float)dt_s, &aim->motion);
    bore_rein_in_recoil(job, (float)dt_s, aim);
    bore_step_feet(job, dt_s, aim->feet);
}
