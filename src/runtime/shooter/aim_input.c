// What a shooter's gun, camera and animation states ask of the aim.
#include "runtime/shooter/shooter.h"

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
        *(locks ? &weight : &others) += fade->weight;
    }
    weight = others == 0 && weight > 0 ? 1 : weight; // Exactly 1, whatever the sum rounds to.
    return lane_saturate(lane_max(weight, job->input->lock));
}

/// The sights go down and come back at the pace of the weapon's own zoom, and never faster than a cross-fade.
static void lower_sights(const bore_shooter_job *job, bore_slot slot, float dt_s) {
    bore_shooter_state *state = job->state;
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, job->result->gun.weapon);
    bool down = bore_lowers_sights(slot);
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

static bore_motion_input motion_of(const bore_shooter_job *job, float dt_s) {
    const bore_gun_result *gun = &job->result->gun;
    bore_motion_input motion = {
        .speed_mps = job->input->gun.speed_mps,
        .landing_speed_mps = job->input->landing_speed_mps,
        .shots = gun->since_shot_s >= 0 ? (int32_t)gun->shot_count : 0,
        .since_shot_s = (float)gun->since_shot_s,
        .shot_interval_s = bore_shot_interval_s(job),
        .airborne = job->input->gun.airborne,
        .comfort = job->input->comfort,
        .shot_number = shot_number(job),
    };
    motion.comfort.kick = scale_by(motion.comfort.kick, job->input->modifiers.recoil);
    motion.comfort.sway = scale_by(motion.comfort.sway, job->input->modifiers.sway);
    bore_measure_turn(job, dt_s, &motion);
    return motion;
}

/// A viewmodel is fixed to the view, which has leant already.
static float lean_of_model(const bore_shooter_job *job) {
    float lean = job->shooter->is_viewmodel ? 0 : job->input->lean;
    return job->input->mirrored ? 0 - lean : lean;
}

void bore_fill_aim_input(const bore_shooter_job *job, double dt_s, bore_aim_input *aim) {
    bore_shooter_result *result = job->result;
    const bore_shooter_state *state = job->state;
    bore_share_lowering(job, (float)dt_s);
    result->sights = move_sights(job, (float)dt_s);
    result->lock = bore_lock_for(job, result->animation.fades, result->animation.fade_count);
    // On a body the override takes a long gun from a pistol clip's hands to the shoulder. A reload's motion on top of
    // that would put it through the head.
    float overridden = job->shooter->is_viewmodel ? 1 : 1 - state->sights_lowered * state->made.clips_share;
    const bore_shooter_input *input = job->input;
    *aim = (bore_aim_input){
        .target = result->target,
        .weight = lane_min(input->aim_weight, 1) * lane_saturate(input->layer_weight),
        .wall_distance_m = input->wall_distance_m,
        .replace_muzzle = input->replace_muzzle,
        .muzzle = input->muzzle,
        .sights = result->sights,
        .lock = result->lock,
        .pose_override = input->pose_override * overridden,
        .straighten = input->straighten,
        .clearance = input->clearance,
        .support = input->support,
        .up = input->up,
        .replace_eye = input->sight_from_eye,
        .eye = input->eye,
        .motion = motion_of(job, (float)dt_s),
        .wall_normal = input->wall_normal,
        .wall_contact = input->wall_contact,
        .lean = lean_of_model(job),
        .replace_look = input->replace_look,
        .look_at = input->look_at,
        .seed = input->gaze_seed,
        .sight = input->sight,
    };
    bore_rein_in_recoil(job, (float)dt_s, aim);
    bore_step_feet(job, dt_s, aim->feet);
    memcpy(aim->arm_weights, input->arm_weights, sizeof aim->arm_weights);
}
