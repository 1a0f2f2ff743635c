// Wires a take to the shooter.
#include "cli/run/gunner.h"

#include "cli/base/memory.h"
#include "cli/run/firing.h"
#include "cli/run/measure.h"

#include <math.h>
#include <string.h>

static const aimer *aimer_for(const character *actor, int32_t weapon) {
    return weapon > 0 ? &actor->spares[weapon - 1].held : actor->chosen;
}

/// From the rig file as --set left it, and the model with its gun merged in.
static bore_outfit *create_outfit(const character *actor, const script *plan, bore_error *error) {
    bore_outfit_def def;
    if (!character_start_outfit(actor, &def, error)) {
        return NULL;
    }
    bore_weapon_def first = actor->weapon; // Without a take the chosen clip plays once, and its last frame is its end.
    first.animation.loop_idle = first.animation.loop_idle && (plan->take || actor->clip_is_locomotion);
    for (int32_t i = 0; i < def.weapon_count; i++) {
        def.weapons[i].weapon = i > 0 ? &actor->spares[i - 1].weapon : &first;
        def.weapons[i].preset = i > 0 ? actor->spares[i - 1].mount : actor->mount;
    }
    bore_rig_file file = actor->file; // The weapons have their mounts' clips by now, and a missing one was warned of.
    for (int32_t i = 0; i < file.mount_count; i++) {
        file.mounts[i].clip[0] = 0;
    }
    def.rig_file = &file;
    def.character.mesh_count = def.character.hidden_mesh_count = 0; // They would serve only to check the fit again.
    def.character.warnings = plan->warnings;
    bore_outfit *outfit = bore_outfit_create(&def, error);
    free((void *)def.clips);
    return outfit;
}

bool gunner_start(gunner *self, const character *actor, const script *plan, bore_error *error) {
    *self = (gunner){.actor = actor, .plan = plan, .outfit = create_outfit(actor, plan, error)};
    if (!self->outfit) {
        return false;
    }
    self->shooter = bore_outfit_shooter(self->outfit);
    self->state = bore_shooter_new_state(self->shooter);
    self->scratch = allocate(bore_shooter_scratch_count(self->shooter), sizeof *self->scratch, error);
    return self->scratch != NULL;
}

void gunner_free(gunner *self) {
    bore_outfit_destroy(self->outfit);
    free(self->scratch);
}

static bore_shooter_input input_for(const gunner *self, int32_t frame) {
    bore_take_input keyed = script_controls(self->plan, frame);
    if (frame == 0) { // It takes no time, so nothing has happened in it yet.
        keyed.trigger = keyed.ads = keyed.reload = keyed.inspect = false;
        keyed.landing_speed_mps = 0;
    }
    bore_shooter_input input = shooter_input_of(&keyed, self->plan->seed);
    input.replace_target = true;
    input.target = keyed.target;
    input.has_locomotion = self->actor->clip_is_locomotion;
    return input;
}

static bore_shooter_result update(const gunner *self, bore_shooter_state *state, const bore_shooter_input *input,
                                  double dt_s, bore_transform *pose) {
    bore_shooter_result result = bore_shooter_update(self->shooter, state, input, dt_s, pose, self->scratch, NULL);
    return result;
}

/// Where the character looks from: its eye, or the pivot for a rig that has none.
static bore_vec3 viewpoint(const gunner *self, const bore_transform *pose) {
    const aimer *with = self->actor->chosen;
    bool has_eye = with->eye_joint != BORE_NO_JOINT || with->preset.rig.viewmodel.enabled;
    return has_eye ? bore_gauge_landmarks(with->gauge, pose, BORE_NO_JOINT).eye : self->pivot;
}

static bool is_between_weapons(gunner *self, int32_t frame, const bore_shooter_result *result) {
    double time_s = frame / self->plan->fps;
    if (frame > 0 && result->posed_weapon != self->posed_weapon) {
        self->swap_end_s = time_s + bore_default_shooter_def().swap_fade_s;
    }
    self->posed_weapon = result->posed_weapon;
    return result->posed_weapon == BORE_NO_WEAPON || time_s < self->swap_end_s;
}

bool gunner_step(gunner *self, int32_t frame, aimed_frame *step, bore_error *error) {
    const character *actor = self->actor;
    bore_shooter_input input = input_for(self, frame);
    if (input.gun.weapon > actor->spare_count) {
        return fail(error, BORE_NOT_FOUND,
                    "At %g s the take asks for weapon %d, counting from 0. Name %d weapons, as in \"--weapon "
                    "rifle --weapon pistol\".",
                    fmax(frame - 1, 0) / self->plan->fps, input.gun.weapon, input.gun.weapon + 1);
    }
    if (frame > 0 && script_controls(self->plan, frame).pick_up) {
        bore_gun_pick_up(bore_shooter_gun(self->shooter), &self->state.gun, input.gun.weapon);
    }
    double dt_s = script_step_s(self->plan, frame);
    character_play_clip(actor, step->clip_time_s, step->animated);
    memcpy(step->aimed, step->animated, actor->joint_count * sizeof *step->aimed);

    // The same update with no aim, on a copy of the state, gives the pose that the hands are measured against.
    bore_shooter_state copy = self->state;
    bore_shooter_input unaimed = input;
    unaimed.aim_weight = 0;
    update(self, &copy, &unaimed, dt_s, step->animated);
    input.replace_eye = true;
    input.eye = viewpoint(self, step->animated);
    bore_shooter_result result = update(self, &self->state, &input, dt_s, step->aimed);
    self->pivot = result.aim.pivot;

    step->with = aimer_for(actor, result.posed_weapon);
    step->between_weapons = is_between_weapons(self, frame, &result);
    step->has_let_go = result.let_go > 0;
    step->result = step->between_weapons ? (bore_aim_result){0} : result.aim;
    step->input = bore_default_aim_input();
    step->input.target = result.target;
    step->input.weight = input.aim_weight * input.layer_weight;
    step->input.sights = result.sights;
    step->input.sight = input.sight;
    step->input.motion.shots = (int32_t)result.gun.shot_count;
    return true;
}
