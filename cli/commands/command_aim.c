// boresight aim: writes a model with one more animation, in which the weapon points at a target.
#include "cli/base/terminal.h"
#include "cli/character/character_load.h"
#include "cli/commands/commands.h"
#include "cli/files/outputs.h"
#include "cli/picture/pictures.h"
#include "cli/report/report_json.h"
#include "cli/report/report_text.h"
#include "cli/settings/weapon_input.h"

static const option option_target = {
    .name = "--target",
    .value_name = "X,Y,Z",
    OPTION_FIELD(OPTION_POINT, target),
    .help = "A fixed target, in the model's scene coordinates",
};

static const option option_take = {
    TAKE_OPTION,
    .help = "A take file, whose target may move",
};

static const option option_output = {
    OUTPUT_OPTION,
    .value_name = "OUT.glb",
    .help = "The model to write: GLB, or JSON for a name that ends in .gltf",
};

static const option option_fps = {
    FPS_OPTION,
    .help = "Keys a second; default 30",
};

static const option option_weapons = {
    .name = "--weapon",
    .value_name = "WEAPON",
    OPTION_FIELD(OPTION_TEXTS, weapons),
    .help = "A weapon file, or \"rifle\", \"shotgun\", \"pistol\" or \"sniper\"; repeat it to swap",
};

static bool check_usage(const arguments *given, bore_error *error) {
    if (given->target.given && given->take) {
        return fail(error, BORE_INVALID, "Give --target or --take, not both.");
    }
    if (!given->target.given && !given->take) {
        return fail(error, BORE_INVALID, "aim needs something to aim at: --target X,Y,Z or --take TAKE.");
    }
    if (given->sight.given && given->take) {
        return fail(error, BORE_INVALID, "--sight goes with --target. In a take, key \"ads\" and \"sight\".");
    }
    if (!given->output) {
        return fail(error, BORE_INVALID, "aim needs a file to write: -o OUT.glb.");
    }
    if (given->weapons.count > BORE_MAX_WEAPONS) {
        return fail(error, BORE_INVALID, "A character carries at most %d weapons. Give --weapon fewer times.",
                    BORE_MAX_WEAPONS);
    }
    return character_check_usage(given, error);
}

static bool report(const character *actor, const playback *played, const outputs *files, bool as_json,
                   bore_error *error) {
    if (as_json) {
        return report_print(report_playback(actor, played), error);
    }
    print_character(actor);
    print_playback(actor, played);
    outputs_print(files);
    return true;
}

static bool aim_character(character *actor, const bore_take *take, const arguments *given, bore_error *error) {
    script plan = {.take = take,
                   .target = given->target.point,
                   .sight = given->sight,
                   .fps = given->fps > 0 ? given->fps : DEFAULT_AIM_FPS,
                   .seed = given->seed,
                   .warnings = terminal_warnings()};
    outputs files = outputs_of(given, given->output, BORE_FILE_GLTF);
    files.model = actor->model;
    playback played = {0};
    bool done = outputs_check(&files, error) && playback_run(&played, actor, &plan, error) &&
                (!given->picture || draw_playback(&files.picture, actor, &played, error)) &&
                outputs_write(&files, error) && report(actor, &played, &files, given->json, error);
    playback_free(&played);
    outputs_free(&files);
    return done;
}

static bool run(const arguments *given, bore_error *error) {
    bore_take *take = given->take ? load_aiming_take(given, error) : NULL;
    if (given->take && !take) {
        return false;
    }
    character actor;
    bool done = character_load(&actor, given, error) && character_check_sight(&actor, given, error) &&
                aim_character(&actor, take, given, error);
    character_free(&actor);
    bore_take_destroy(take);
    return done;
}

static const option *const options[] = {
    &option_target, &option_take,      &option_sight,   &option_output, &option_fps, &option_weapons,
    &option_seed,   CHARACTER_OPTIONS, &option_picture, &option_json,   NULL,
};

const command command_aim = {
    .name = "aim",
    .summary = "Add an animation to a model, in which its weapon points at a target",
    .usage = "MODEL (--target X,Y,Z | --take TAKE) -o OUT.glb [--weapon WEAPON]",
    MODEL_OPERAND,
    .options = options,
    .example = "mannequin --target 3,2,8 -o aimed.glb --picture aimed.svg",
    .check_usage = check_usage,
    .run = run,
};
