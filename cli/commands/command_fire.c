// boresight fire: runs a gun without a model, and reports every shot.
#include "cli/base/memory.h"
#include "cli/commands/commands.h"
#include "cli/files/outputs.h"
#include "cli/picture/firing_picture.h"
#include "cli/report/report_firing.h"
#include "cli/run/script.h"
#include "cli/settings/weapon_input.h"

enum {
    DEFAULT_FIRE_FPS = 60,
};

static const option option_seconds = {
    .name = "--seconds",
    .value_name = "S",
    OPTION_FIELD(OPTION_NUMBER, seconds),
    .min = 1e-5,
    .max = 1e12,
    .help = "Hold the trigger from time 0 for this long",
};

static const option option_take = {
    TAKE_OPTION,
    .help = "A take file; more WEAPONs make a loadout for it to swap between",
};

static const option option_fps = {
    FPS_OPTION,
    .help = "Updates a second; default 60",
};

static const option option_csv = {
    .name = "--csv",
    .value_name = "FILE",
    OPTION_FIELD(OPTION_TEXT, csv),
    .help = "Write the shots, with a row for each pellet",
};

static bool check_usage(const arguments *given, bore_error *error) {
    if (given->seconds > 0 && given->take) {
        return fail(error, BORE_INVALID, "Give --seconds or --take, not both.");
    }
    if (given->seconds == 0 && !given->take) {
        return fail(error, BORE_INVALID, "fire needs its input: --seconds S or --take TAKE.");
    }
    return given->take || given->operands.count == 1 ||
           fail(error, BORE_INVALID, "\"%s\" would never be fired: only a take (--take) can swap weapons.",
                given->operands.items[1]);
}

/// --set changes the first weapon.
static bore_shooter *load_shooter(const arguments *given, bore_error *error) {
    bore_shooter_def def = bore_default_shooter_def();
    bore_weapon_def *weapons = allocate((size_t)given->operands.count, sizeof *weapons, error);
    def.weapon_count = given->operands.count;
    bool loaded = weapons != NULL;
    for (int32_t i = 0; i < def.weapon_count && loaded; i++) {
        def.weapons[i].weapon = &weapons[i];
        loaded = weapon_load(&weapons[i], given->operands.items[i], i == 0 ? &given->settings : NULL, given, error);
    }
    bore_shooter *shooter = loaded ? bore_shooter_create(&def, error) : NULL;
    free(weapons);
    return shooter;
}

static bool report(const firing *fired, outputs *files, bool as_json, bore_error *error) {
    if (files->path) {
        write_firing_csv(&files->text, fired);
    }
    if (files->picture_path) {
        draw_firing(&files->picture, fired);
    }
    if (!outputs_write(files, error)) {
        return false;
    }
    if (as_json) {
        return print_firing_json(fired, error);
    }
    print_firing(fired);
    outputs_print(files);
    return true;
}

static bool fire(const bore_shooter *shooter, const bore_take *take, const arguments *given, bore_error *error) {
    firing_plan plan = {
        .shooter = shooter,
        .gun = bore_shooter_gun(shooter),
        .take = take,
        .duration_s = take ? bore_take_duration_s(take) : given->seconds,
        .fps = given->fps > 0 ? given->fps : DEFAULT_FIRE_FPS,
        .seed = given->seed,
        .base_fov_deg = base_fov_deg(given),
    };
    outputs files = outputs_of(given, given->csv, BORE_FILE_CSV);
    firing fired = {0};
    bool done =
        outputs_check(&files, error) && firing_run(&fired, &plan, error) && report(&fired, &files, given->json, error);
    firing_free(&fired);
    outputs_free(&files);
    return done;
}

static bool run(const arguments *given, bore_error *error) {
    bore_shooter *shooter = load_shooter(given, error);
    bore_take *take = shooter && given->take ? load_take(given, error) : NULL;
    bool done = shooter && (take || !given->take) && fire(shooter, take, given, error);
    bore_take_destroy(take);
    bore_shooter_destroy(shooter);
    return done;
}

static const option *const options[] = {
    &option_seconds, &option_take,    &option_fps,  &option_seed, WEAPON_OPTIONS,
    &option_csv,     &option_picture, &option_json, NULL,
};

const command command_fire = {
    .name = "fire",
    .summary = "Fire a weapon without a model, and show where and when its shots go",
    .usage = "WEAPON... (--seconds S | --take TAKE)",
    WEAPON_OPERAND,
    .more_operands = BORE_MAX_WEAPONS - 1,
    .options = options,
    .example = "rifle --seconds 3 --picture hits.svg --csv shots.csv",
    .check_usage = check_usage,
    .run = run,
};
