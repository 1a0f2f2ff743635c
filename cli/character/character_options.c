// The options of the commands that take a model.
#include "cli/character/character_load.h"

#include "cli/settings/overrides.h"

const option option_attach = {
    .name = "--attach",
    .value_name = "GUN",
    OPTION_FIELD(OPTION_TEXT, attach),
    .help = "A gun to hold: a model, or \"rifle\", \"shotgun\", \"pistol\" or \"sniper\"",
};

const option option_clips = {
    .name = "--clips",
    .value_name = "FILE",
    OPTION_FIELD(OPTION_TEXTS, clip_files),
    .help = "A file of animations for the model; repeat it for more",
};

const option option_clip = {
    .name = "--clip",
    .value_name = "NAME",
    OPTION_FIELD(OPTION_TEXT, clip),
    .help = "The animation to play; by default the rig's, or one that aims",
};

const option option_rest_pose = {
    .name = "--rest-pose",
    OPTION_FIELD(OPTION_SWITCH, rest_pose),
    .help = "Play no animation",
};

const option option_rig = {
    .name = "--rig",
    .value_name = "RIG.json",
    OPTION_FIELD(OPTION_TEXT, rig),
    .help = "Use a rig file instead of automatic set-up",
};

const option option_preset = {
    .name = "--preset",
    .value_name = "N",
    OPTION_FIELD(OPTION_ORDINAL, preset),
    .help = "The preset with this number in setup's list; default 1",
};

const option option_muzzle = {
    .name = "--muzzle",
    .value_name = "NODE",
    OPTION_FIELD(OPTION_TEXT, muzzle),
    .help = "The node that is the weapon: a name, a path or #index",
};

const option option_weapon = {
    .name = "--weapon",
    .value_name = "WEAPON",
    OPTION_FIELD(OPTION_TEXT, weapon),
    .help = "A weapon file, or \"rifle\", \"shotgun\", \"pistol\" or \"sniper\"",
};

const option option_sight = {
    .name = "--sight",
    .value_name = "N",
    OPTION_FIELD(OPTION_INDEX, sight),
    .help = "Look through this sight: 0 is the main one, and the others count from 1",
};

const option option_set = {
    SET_OPTION,
    .help = "Change a setting of the rig, mount or weapon; repeat it for more",
};

const option option_allow_outside = {
    .name = "--allow-outside",
    OPTION_FIELD(OPTION_SWITCH, allow_outside),
    .help = "Open files that the model names outside its own folder",
};

bool character_check_usage(const arguments *given, bore_error *error) {
    if (given->clip && given->rest_pose) {
        return fail(error, BORE_INVALID, "Give --clip or --rest-pose, not both.");
    }
    if (given->attach && given->muzzle && !given->rig) {
        return fail(error, BORE_INVALID, "Give --attach for a separate gun or --muzzle for the model's own, not both.");
    }
    if (given->rig && given->muzzle && given->preset) {
        return fail(error, BORE_INVALID, "With --rig, choose a mount by --preset or by --muzzle, not both.");
    }
    return true;
}

bool character_check_sight(const character *loaded, const arguments *given, bore_error *error) {
    const bore_sights_def *sights = &loaded->chosen->preset.mount.sights;
    if (!given->sight.given) {
        return true;
    }
    if (!sights->enabled) {
        return fail(error, BORE_INVALID, "--sight: the mount's sights are off. Add --set sights.enabled=true.");
    }
    return given->sight.index <= sights->other_count ||
           fail(error, BORE_NOT_FOUND, "--sight: there is no sight %d, counting from 0: the mount has %d.",
                given->sight.index, sights->other_count + 1);
}
