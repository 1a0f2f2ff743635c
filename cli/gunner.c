// Wires a take to the shooter.
#include "cli/gunner.h"

#include "cli/firing.h"
#include "cli/loadout.h"
#include "cli/measure.h"
#include "cli/memory.h"
#include "cli/refused_clips.h"

#include <math.h>
#include <string.h>

static const aimer *aimer_for(const character *actor, int32_t weapon) {
    return weapon > 0 ? &actor->spares[weapon - 1].held : actor->chosen;
}

/// The chosen clip comes first, so that it wins over another of the same name.
static bool list_clips(gunner *self, bore_error *error) {
    const character *actor = self->actor;
    int32_t count = bore_model_clip_count(actor->model), listed = 0;
    self->clips = allocate((size_t)count, sizeof(const bore_clip *), error);
    if (!self->clips) {
        return false;
    }
    if (actor->clip) {
        self->clips[listed++] = actor->clip;
    }
    for (int32_t i = 0; i < count; i++) {
        if (i != actor->clip_index) {
            self->clips[listed++] = bore_model_clip(actor->model, i);
        }
    }
    return true;
}

/// Makes the chosen clip the weapon's idle. An empty slot lets the rest pose or a nameless clip through.
static void give_idle(bore_weapon_def *weapon, const character *actor, const script *plan) {
    if (!actor->clip_is_locomotion && !loadout_names_idle(weapon)) {
        text_format(weapon->animation.slots[BORE_SLOT_IDLE].clip, BORE_NAME_SIZE, "%s",
                    actor->clip ? bore_clip_name(actor->clip) : "");
    }
    weapon->animation.loop_idle = weapon->animation.loop_idle && (plan->take || actor->clip_is_locomotion);
}

/// A state that has no clip would only interrupt the chosen one. A reload stays, since it lowers the sights.
static void empty_missing_slots(bore_weapon_def *weapon, const bore_shooter *matched, int32_t index) {
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        if (slot != BORE_SLOT_RELOAD && !bore_shooter_clip(matched, index, (bore_slot)slot)) {
            weapon->animation.slots[slot] = (bore_slot_def){0};
        }
    }
}

/// A clip made for another of the model's guns may scale this one to nothing, which leaves no bore to aim.
static void empty_hiding_slots(const gunner *self, bore_weapon_def *weapon, const bore_shooter *matched, int32_t index,
                               bore_transform *pose) {
    const aimer *with = aimer_for(self->actor, index);
    const char *hiding = NULL;
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        const bore_clip *clip = bore_shooter_clip(matched, index, (bore_slot)slot);
        if (!clip || slot == BORE_SLOT_IDLE) {
            continue;
        }
        character_play_clip(self->actor, 0, pose);
        bore_clip_sample(clip, bore_clip_duration_s(clip) / 2, pose);
        bore_vec3 bore = measure_muzzle(with, pose).forward;
        if (bore.x == 0 && bore.y == 0 && bore.z == 0) {
            hiding = bore_clip_name(clip);
            weapon->animation.slots[slot] = (bore_slot_def){0};
        }
    }
    if (hiding) {
        give_warning(&self->plan->warnings,
                     "Clips such as \"%s\" hide the gun that is aimed, \"%s\", so they aren't played. Choose a --clip "
                     "that shows the weapon's own gun.",
                     hiding, with->preset.mount.name);
    }
}

/// `weapons` is room for a copy of each. A first shooter finds the missing clips, and warns of them.
static bore_shooter *create_shooter(const gunner *self, bore_weapon_def *weapons, bore_error *error) {
    const character *actor = self->actor;
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = 1 + actor->spare_count;
    for (int32_t i = 0; i < def.weapon_count; i++) {
        weapons[i] = i > 0 ? actor->spares[i - 1].weapon : actor->weapon;
        def.weapons[i] = (bore_shooter_weapon){&weapons[i], &aimer_for(actor, i)->preset.mount};
    }
    give_idle(&weapons[0], actor, self->plan);
    if (!refused_clips_check_slots(actor->model, weapons, def.weapon_count, error)) {
        return NULL;
    }
    def.skeleton = actor->skeleton;
    def.rig = &actor->chosen->preset.rig;
    def.clip_count = bore_model_clip_count(actor->model);
    def.clips = self->clips;
    def.warnings = self->plan->warnings;
    bore_shooter *matched = bore_shooter_create(&def, error);
    bore_transform *pose = matched ? character_allocate_poses(actor, 1, error) : NULL;
    if (!pose) {
        bore_shooter_destroy(matched);
        return NULL;
    }
    for (int32_t i = 0; i < def.weapon_count; i++) {
        empty_missing_slots(&weapons[i], matched, i);
        empty_hiding_slots(self, &weapons[i], matched, i, pose);
    }
    free(pose);
    bore_shooter_destroy(matched);
    def.warnings = (bore_warnings){0};
    return bore_shooter_create(&def, error);
}

bool gunner_start(gunner *self, const character *actor, const script *plan, bore_error *error) {
    *self = (gunner){.actor = actor, .plan = plan};
    bore_weapon_def *weapons = allocate((size_t)actor->spare_count + 1, sizeof *weapons, error);
    self->shooter = weapons && list_clips(self, error) ? create_shooter(self, weapons, error) : NULL;
    free(weapons);
    if (!self->shooter) {
        return false;
    }
    self->state = bore_shooter_new_state(self->shooter);
    self->scratch = allocate(bore_shooter_scratch_count(self->shooter), sizeof *self->scratch, error);
    return self->scratch != NULL;
}

void gunner_free(gunner *self) {
    bore_shooter_destroy(self->shooter);
    free(self->scratch);
    free(self->clips);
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
    return has_eye ? measure_eye(with, pose) : self->pivot;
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
    step->result = step->between_weapons ? (bore_aim_result){0} : result.aim;
    step->input = bore_default_aim_input();
    step->input.target = result.target;
    step->input.weight = input.aim_weight;
    step->input.sights = result.sights;
    step->input.motion.shots = (int32_t)result.gun.shot_count;
    return true;
}
