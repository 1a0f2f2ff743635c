// The public calls of automatic set-up, and the order of its steps.
#include "authoring/setup/setup.h"

#include "authoring/evidence/evidence.h"
#include "authoring/fit/fit.h"
#include "authoring/setup/aiming_pose.h"
#include "authoring/setup/look.h"
#include "authoring/setup/preset.h"
#include "base/error.h"
#include "base/memory.h"
#include "boresight/mounts.h"
#include "runtime/aim/tables.h"

struct bore_setup {
    bore_allocator allocator;
    int32_t preset_count;
    bore_preset *presets;
    bool sees_gun; // The best preset's gun has a mesh.
};

bore_setup_input bore_default_setup_input(void) {
    return (bore_setup_input){.space = bore_space_gltf()};
}

static bool make_presets(bore_setup *setup, bore_survey *survey, bore_error *error) {
    int32_t muzzle = BORE_NO_JOINT;
    bore_character_seen seen;
    if (!bore_skeleton_resolve(survey->skeleton, &survey->input->muzzle, "muzzle", &muzzle, error) ||
        !bore_look_at_character(survey, muzzle, &seen, error) ||
        (muzzle == BORE_NO_JOINT && !bore_check_weapon_is_known(survey, &seen.figure, &seen.weapons, error))) {
        return false;
    }
    setup->sees_gun = seen.weapons.at[0].has_mesh;
    int32_t variants = seen.figure.arms.count > 1 ? 2 : 1;
    setup->preset_count = seen.weapons.count * variants;
    setup->presets = bore_allocate(&setup->allocator, (size_t)setup->preset_count, sizeof *setup->presets, error);
    for (int32_t i = 0; setup->presets && i < setup->preset_count; i++) {
        const bore_weapon *weapon = &seen.weapons.at[i / variants];
        bool leads = i % variants == 0;
        bore_fill_preset(survey, &seen.figure, weapon, leads == bore_weapon_is_shared(weapon), &setup->presets[i]);
        setup->presets[i].preview_time_s = seen.preview_time_s;
    }
    return setup->presets != NULL;
}

static bore_setup *create(const bore_setup_input *input, bore_error *error) {
    if (!input || !input->skeleton) {
        bore_fail(error, BORE_INVALID, "Set-up needs a skeleton: start from bore_default_setup_input, and set one.");
        return NULL;
    }
    bore_setup *setup = bore_allocate(&input->allocator, 1, sizeof *setup, error);
    if (!setup) {
        return NULL;
    }
    setup->allocator = input->allocator;
    bore_survey survey;
    bool made = bore_survey_make(&survey, input, error) && make_presets(setup, &survey, error);
    bore_survey_release(&survey);
    if (made) {
        return setup;
    }
    bore_setup_destroy(setup);
    return NULL;
}

// A game may hide its only gun until that is drawn.
static bool has_only_hidden_gun(bore_setup_input quiet) {
    quiet.warnings = (bore_warnings){0};
    bore_setup *as_given = create(&quiet, NULL);
    quiet.shows_hidden = true;
    bore_setup *shown = as_given && !as_given->sees_gun ? create(&quiet, NULL) : NULL;
    bool found = shown && shown->sees_gun;
    bore_setup_destroy(as_given);
    bore_setup_destroy(shown);
    return found;
}

bore_setup *bore_setup_propose(const bore_setup_input *input, bore_error *error) {
    if (!input || input->hidden_mesh_count <= 0 || input->shows_hidden || input->muzzle.name[0] ||
        !has_only_hidden_gun(*input)) {
        return create(input, error);
    }
    bore_warn(&input->warnings,
              "No gun is visible, so set-up took a hidden one. Name another muzzle to aim without it.");
    bore_setup_input shown = *input;
    shown.shows_hidden = true;
    return create(&shown, error);
}

bore_setup *bore_setup_create(const bore_setup_input *input, bore_error *error) {
    bore_setup *setup = bore_setup_propose(input, error);
    if (setup) {
        bore_warn_of_doubts(&setup->presets[0].evidence, &input->warnings);
    }
    return setup;
}

void bore_setup_destroy(bore_setup *setup) {
    if (!setup) {
        return;
    }
    bore_release(&setup->allocator, setup->presets);
    bore_release(&setup->allocator, setup);
}

void bore_setup_record_clip(bore_setup *setup, const char *const *names, int32_t count, int32_t clip) {
    for (int32_t i = 0; i < setup->preset_count; i++) {
        bore_mount_record_clip(&setup->presets[i].mount, names, count, clip);
    }
}

int32_t bore_setup_preset_count(const bore_setup *setup) {
    return setup->preset_count;
}

const bore_preset *bore_setup_preset(const bore_setup *setup, int32_t index) {
    return index >= 0 && index < setup->preset_count ? &setup->presets[index] : NULL;
}

bool bore_setup_best(const bore_setup_input *input, bore_aim_def *def, bore_error *error) {
    bore_setup *setup = bore_setup_create(input, error);
    if (!setup) {
        return false;
    }
    def->rig = setup->presets[0].rig;
    def->mount = setup->presets[0].mount;
    bore_setup_destroy(setup);
    return true;
}

bool bore_setup_check_fit(const bore_rig_def *rig, const bore_mount_def *mount, const bore_setup_input *character,
                          const bore_setup_input *gun_file, bore_error *error) {
    if (!rig || !mount || !character || !character->skeleton || (gun_file && !gun_file->skeleton)) {
        return bore_fail(error, BORE_INVALID, "Checking a fit needs a rig, a mount and the skeleton of each model.");
    }
    if (!bore_table_check(&bore_rig_table, rig, "rig", error) ||
        !bore_table_check(&bore_mount_table, mount, "mount", error)) {
        return false;
    }
    bool is_separate = mount->attachment.joint.name[0];
    bore_survey survey;
    bore_setup_input drawn = *character; // The mount's gun may be hidden for now.
    drawn.muzzle = is_separate ? character->muzzle : mount->muzzle.joint;
    bool fits = bore_survey_make(&survey, &drawn, error) && bore_check_body_fit(&survey, rig, error) &&
                (is_separate || bore_check_own_gun_fit(&survey, rig, mount, error));
    bore_survey_release(&survey);
    if (fits && is_separate && gun_file) {
        fits = bore_survey_make(&survey, gun_file, error) && bore_check_separate_gun_fit(&survey, mount, error);
        bore_survey_release(&survey);
    }
    return fits;
}

// Every clip of a viewmodel has its gun up, whatever the clip is called.
bool bore_setup_clip_aims(const bore_setup_input *input) {
    const char *name = input->clip ? bore_clip_name(input->clip) : NULL;
    if (!name || bore_setup_pick_clip(&name, 1) == 0 || bore_only_clip_aims(input)) {
        return name != NULL;
    }
    bore_setup_input quiet = *input;
    quiet.warnings = (bore_warnings){0};
    bore_survey survey;
    bore_figure figure;
    bool is_viewmodel = quiet.skeleton && bore_survey_make(&survey, &quiet, NULL) &&
                        bore_find_figure(&survey, BORE_NO_JOINT, &figure, NULL) && figure.is_viewmodel;
    if (quiet.skeleton) {
        bore_survey_release(&survey);
    }
    return is_viewmodel;
}

int32_t bore_setup_choose_clip(const bore_setup_input *character, const bore_clip *const *clips, int32_t count) {
    int32_t aiming = bore_choose_aiming_clip(character, clips, count);
    return character && character->skeleton && clips ? bore_choose_ready_clip(character, clips, count, aiming) : aiming;
}
