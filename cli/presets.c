// Gives a loaded character its presets: from automatic set-up, a rig file or a separate gun.
#include "cli/presets.h"

#include "cli/attachment.h"
#include "cli/loadout.h"
#include "cli/memory.h"
#include "cli/overrides.h"
#include "cli/terminal.h"

/// Takes the choice of --preset among `count` presets, and makes room for them.
static bool choose_preset(character *loaded, int32_t number, int32_t count, bore_error *error) {
    if (number > count) {
        return fail(error, BORE_NOT_FOUND, "There is no preset %d: \"%s\" has %d. \"boresight setup\" lists them.",
                    number, loaded->rig_path ? loaded->rig_path : loaded->path, count);
    }
    loaded->presets = allocate((size_t)count, sizeof *loaded->presets, error);
    if (!loaded->presets) {
        return false;
    }
    loaded->preset_count = count;
    loaded->chosen_index = number > 0 ? number - 1 : 0;
    loaded->chosen = &loaded->presets[loaded->chosen_index];
    return true;
}

static bool compile_preset(character *loaded, int32_t index, const bore_preset *preset, bore_error *error) {
    const bore_motion_def *motion = loaded->weapon_source ? &loaded->weapon.motion : NULL;
    return aimer_compile_moving(&loaded->presets[index], loaded->skeleton, preset, motion, error);
}

/// Makes a preset the content of the character's rig file, and applies --set to that.
static bool file_preset(character *loaded, const bore_preset *preset, const arguments *given, bore_error *error) {
    loaded->file.rig = preset->rig;
    loaded->file.mounts[0] = preset->mount;
    loaded->file.mount_count = 1;
    return overrides_apply(&loaded->file, 0, &given->settings, error);
}

static bool compile_found_presets(character *loaded, const bore_setup *setup, const arguments *given,
                                  bore_error *error) {
    for (int32_t i = 0; i < loaded->preset_count; i++) {
        bore_preset preset = *bore_setup_preset(setup, i);
        if (i == loaded->chosen_index) {
            if (!file_preset(loaded, &preset, given, error)) {
                return false;
            }
            preset.rig = loaded->file.rig;
            preset.mount = loaded->file.mounts[0];
        }
        if (!compile_preset(loaded, i, &preset, error)) {
            return false;
        }
    }
    return true;
}

static bool set_up_automatically(character *loaded, const arguments *given, int32_t muzzle, bore_error *error) {
    bore_setup_input input = character_setup_input(loaded);
    input.muzzle = bore_skeleton_reference(loaded->skeleton, muzzle);
    input.warnings = terminal_warnings();
    bore_setup *setup = bore_setup_create(&input, error);
    if (!setup) {
        return fail_within(error, "%s: ", loaded->path);
    }
    bool by_name = given->weapons.count > 1 && given->preset == 0;
    int32_t number = by_name ? loadout_preset_for(setup, &loaded->weapon) + 1 : given->preset;
    bool ready = choose_preset(loaded, number, bore_setup_preset_count(setup), error) &&
                 compile_found_presets(loaded, setup, given, error);
    bore_setup_destroy(setup);
    return ready;
}

/// The number, from 1, of the rig file's first mount whose muzzle is on `joint`; or 0.
static int32_t find_mount(const character *loaded, int32_t joint, bore_error *error) {
    for (int32_t i = 0; i < loaded->file.mount_count; i++) {
        if (bore_skeleton_find(loaded->skeleton, loaded->file.mounts[i].muzzle.joint.name, NULL) == joint) {
            return i + 1;
        }
    }
    bore_joint name = bore_skeleton_reference(loaded->skeleton, joint);
    fail(error, BORE_NOT_FOUND,
         "No mount of \"%s\" has its muzzle on \"%s\". Leave out --rig to have one found, or move the muzzle "
         "with --set muzzle.joint=NAME.",
         loaded->rig_path, name.name);
    return 0;
}

/// A rig file doesn't say when the clip has the weapon raised. Set-up can tell, where it understands the skeleton.
static double find_preview_time_s(const character *loaded) {
    bore_setup_input input = character_setup_input(loaded);
    bore_setup *setup = loaded->clip ? bore_setup_create(&input, NULL) : NULL;
    double time_s = setup ? bore_setup_preset(setup, 0)->preview_time_s : character_clip_duration_s(loaded) / 2;
    bore_setup_destroy(setup);
    return time_s;
}

static bool make_stance(const character *loaded, const bore_stance_def *def, const char *key, bore_clip **clip,
                        bore_error *error) {
    *clip = def->joint_count > 0 ? bore_stance_create_clip(loaded->skeleton, def, NULL, error) : NULL;
    return def->joint_count == 0 || *clip || fail_within(error, "%s: ", key);
}

/// Gives the character the chosen mount's gun and stances, and compiles each mount of `loaded->file`, taking the rest
/// from `preset`.
static bool take_up_mounts(character *loaded, const bore_model *gun, bore_preset *preset, bore_error *error) {
    const bore_mount_def *mount = &loaded->file.mounts[loaded->chosen_index];
    loaded->has_made_stance = stance_poses_arms(loaded->skeleton, &loaded->file.rig, mount);
    if (loaded->has_made_stance && !loaded->clip_was_asked_for) { // That clip was picked only to pose the arms.
        loaded->clip_index = -1;
        loaded->clip = NULL;
    }
    bool ready = attachment_merge(loaded, gun, mount, error) &&
                 make_stance(loaded, &mount->stance, "stance", &loaded->stance, error) &&
                 make_stance(loaded, &mount->low_ready, "low_ready", &loaded->low_ready, error);
    preset->rig = loaded->file.rig;
    for (int32_t i = 0; ready && i < loaded->preset_count; i++) {
        preset->mount = loaded->file.mounts[i];
        if (loaded->rig_path) {
            text_format(preset->reason, sizeof preset->reason, "It is mount %d of %s.", i + 1, loaded->rig_path);
        }
        ready = compile_preset(loaded, i, preset, error);
    }
    return ready;
}

/// A rig for a like character may serve well enough, so the run goes on. The separate gun is the chosen mount's.
static void check_fit(character *loaded, const bore_model *gun) {
    bore_setup_input input = character_setup_input(loaded);
    bore_setup_input gun_file = gun ? bore_model_setup_input(gun) : input;
    for (int32_t i = 0; i < loaded->file.mount_count; i++) {
        if (!bore_setup_check_fit(&loaded->file.rig, &loaded->file.mounts[i], &input,
                                  gun && i == loaded->chosen_index ? &gun_file : NULL, &loaded->misfit)) {
            return;
        }
    }
}

static bool set_up_from_file(character *loaded, const arguments *given, const bore_model *gun, int32_t muzzle,
                             bore_error *error) {
    int32_t number = given->muzzle ? find_mount(loaded, muzzle, error) : given->preset;
    if (given->weapons.count > 1 && !given->muzzle && number == 0) {
        number = loadout_mount_for(&loaded->file, &loaded->weapon) + 1;
    }
    if ((given->muzzle && number == 0) || !choose_preset(loaded, number, loaded->file.mount_count, error) ||
        !overrides_apply(&loaded->file, loaded->chosen_index, &given->settings, error)) {
        return false;
    }
    bore_preset preset = {.preview_time_s = find_preview_time_s(loaded)};
    check_fit(loaded, gun);
    if (!take_up_mounts(loaded, gun, &preset, error)) {
        return fail_within(error, "%s: ", loaded->rig_path);
    }
    if (loaded->misfit.status != BORE_OK) {
        print_problem("warning: %s: %s", loaded->rig_path, loaded->misfit.message);
    }
    return true;
}

static bool set_up_with_gun(character *loaded, const arguments *given, const bore_model *gun,
                            const text_list *of_attach, bore_error *error) {
    bore_preset preset;
    return choose_preset(loaded, given->preset, 1, error) && attachment_hold(&preset, loaded, gun, of_attach, error) &&
           file_preset(loaded, &preset, given, error) && take_up_mounts(loaded, gun, &preset, error);
}

bool presets_set_up(character *loaded, const arguments *given, const bore_model *gun, const text_list *of_attach,
                    bore_error *error) {
    int32_t muzzle = given->muzzle ? bore_skeleton_find(loaded->skeleton, given->muzzle, error) : BORE_NO_JOINT;
    if (given->muzzle && muzzle == BORE_NO_JOINT) {
        return fail_within(error, "--muzzle: ");
    }
    if (given->rig) {
        return set_up_from_file(loaded, given, gun, muzzle, error);
    }
    return gun ? set_up_with_gun(loaded, given, gun, of_attach, error)
               : set_up_automatically(loaded, given, muzzle, error);
}
