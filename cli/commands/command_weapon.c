// boresight weapon: checks a weapon, and prints what follows from its settings.
#include "cli/base/json.h"
#include "cli/base/terminal.h"
#include "cli/commands/commands.h"
#include "cli/files/outputs.h"
#include "cli/picture/weapon_pictures.h"
#include "cli/settings/weapon_figures.h"
#include "cli/settings/weapon_input.h"
#include "cli/settings/weapon_output.h"

static const option option_output = {
    OUTPUT_OPTION,
    .value_name = "FILE",
    .help = "Write the weapon, after any --set, as a weapon file",
};

static json_t *figure_or_null(float figure) {
    return figure >= 0 ? report_float(figure) : json_null();
}

static json_t *report_mode(const bore_weapon_def *weapon, int32_t index) {
    static const char *const triggers[] = {[BORE_TRIGGER_SEMI] = "semi",
                                           [BORE_TRIGGER_AUTO] = "auto",
                                           [BORE_TRIGGER_BURST] = "burst",
                                           [BORE_TRIGGER_CHARGE] = "charge"};
    const bore_fire_mode_def *mode = &weapon->fire_modes[index];
    mode_figures figures = weapon_mode_figures(weapon, index);
    return json_pack("{ss so si so so so so so so}", "trigger", triggers[mode->trigger], "rounds_per_minute",
                     report_float(mode->rounds_per_minute), "pellets", mode->pellets, "cone_deg",
                     report_float(figures.cone_deg), "aimed_cone_deg", report_float(figures.aimed_cone_deg),
                     "moving_cone_deg", report_float(figures.moving_cone_deg), "aimed_moving_cone_deg",
                     report_float(figures.aimed_moving_cone_deg), "time_to_empty_s",
                     figure_or_null(figures.time_to_empty_s), "bloom_time_to_cap_s",
                     figure_or_null(figures.bloom.to_cap_s));
}

static json_t *report_magazine(const bore_weapon_def *weapon) {
    const bore_magazine_def *magazine = &weapon->magazine;
    if (magazine->size == 0) {
        return json_null();
    }
    json_t *reserve = magazine->reserve == BORE_ENDLESS ? json_null() : json_integer(magazine->reserve);
    return json_pack("{si so so so}", "size", magazine->size, "reserve", reserve, "reload_s",
                     report_float(weapon_reload_s(weapon)), "reload_empty_s",
                     report_float(weapon_reload_empty_s(weapon)));
}

static json_t *report_weapon(const bore_weapon_def *weapon, float fov_deg) {
    json_t *modes = json_array();
    for (int32_t i = 0; i < weapon->fire_mode_count; i++) {
        modes = report_append(modes, report_mode(weapon, i));
    }
    bore_bloom_times bloom = weapon_mode_figures(weapon, 0).bloom;
    return json_pack("{so so so so so so so}", "name", report_string(weapon->name), "base_fov_deg",
                     report_float(fov_deg), "zoom", figure_or_null(weapon_zoom(weapon, fov_deg)), "bloom_time_to_cap_s",
                     figure_or_null(bloom.to_cap_s), "bloom_recovery_s", figure_or_null(bloom.recovery_s), "magazine",
                     report_magazine(weapon), "fire_modes", modes);
}

static void print_mode(const bore_weapon_def *weapon, int32_t index) {
    const bore_fire_mode_def *mode = &weapon->fire_modes[index];
    mode_figures figures = weapon_mode_figures(weapon, index);
    print_field(phrase_of("Fire mode %d", index).text, "%s", phrase_fire_mode(mode).text);
    print_field("   Cone", "%.4g° from the hip, %.4g° aimed", figures.cone_deg, figures.aimed_cone_deg);
    if (figures.moving_cone_deg > figures.cone_deg) {
        print_field("   Moving", "%.4g° from the hip, %.4g° aimed, at %g m/s", figures.moving_cone_deg,
                    figures.aimed_moving_cone_deg, mode->spread.moving_speed_mps);
    }
    if (mode->spread.growth_per_shot_deg > 0) {
        print_field("   Growth", "%g° a shot, up to %g° more", mode->spread.growth_per_shot_deg,
                    mode->spread.max_growth_deg);
    }
    if (mode->cycle_s > 0) {
        print_field("   Cycle", "%g s after each shot", mode->cycle_s);
    }
    if (figures.time_to_empty_s >= 0) {
        print_field("   Empty", "after %.4g s at the full rate", figures.time_to_empty_s);
    }
}

static void print_magazine(const bore_weapon_def *weapon) {
    const bore_magazine_def *magazine = &weapon->magazine;
    if (magazine->size == 0) {
        print_field("Magazine", "bottomless");
        return;
    }
    phrase reserve = phrase_of("%d in reserve", magazine->reserve);
    print_field("Magazine", "%d round%s%s, with %s", magazine->size, plural(magazine->size),
                magazine->chamber ? " and one in the chamber" : "",
                magazine->reserve == BORE_ENDLESS ? "an endless reserve" : reserve.text);
    print_field("Reload", "%g s%s, or %g s when empty", weapon_reload_s(weapon),
                magazine->by_round.round_s > 0 ? " for one round" : "", weapon_reload_empty_s(weapon));
}

static void print_bloom(const bore_weapon_def *weapon) {
    bore_bloom_times bloom = weapon_mode_figures(weapon, 0).bloom;
    phrase rise = phrase_of("reaches its cap in %.3g s", bloom.to_cap_s);
    phrase fall = phrase_of("falls from the cap in %.2f s", bloom.recovery_s);
    if (weapon->reticle.bloom_per_shot > 0) {
        print_field("Bloom", "%s, and %s", bloom.to_cap_s >= 0 ? rise.text : "never builds up",
                    bloom.recovery_s >= 0 ? fall.text : "never falls");
    } else {
        print_field("Bloom", "none");
    }
}

static void print_scope(const bore_weapon_def *weapon) {
    const bore_scope_def *scope = &weapon->scope;
    for (int32_t i = 0; i < weapon->ads.level_count; i++) {
        print_field(phrase_of("   Level %d", i + 1).text, "%g°", weapon->ads.levels[i].fov_deg);
    }
    if (scope->sway_deg.yaw > 0 || scope->sway_deg.pitch > 0) {
        print_field("   Sway", "%g° in yaw and %g° in pitch; a breath holds for %g s", scope->sway_deg.yaw,
                    scope->sway_deg.pitch, scope->hold_s);
    }
}

static void print_weapon(const bore_weapon_def *weapon, float fov_deg) {
    print_field("Weapon", "%s", weapon_name(weapon));
    for (int32_t i = 0; i < weapon->fire_mode_count; i++) {
        print_mode(weapon, i);
    }
    print_magazine(weapon);
    print_field("Spray", "%s", phrase_spray(weapon).text);
    if (weapon->ads.fov_deg > 0) {
        print_field("Zoom", "%.2f times, from %g° to %g°; %g s in and %g s out", weapon_zoom(weapon, fov_deg), fov_deg,
                    weapon->ads.fov_deg, weapon->ads.in_s, weapon->ads.out_s);
        print_scope(weapon);
    } else {
        print_field("Zoom", "none: it can't be aimed until ads.fov_deg is set");
    }
    print_bloom(weapon);
    if (weapon->equip_s > 0 || weapon->holster_s > 0) {
        print_field("Swap", "%g s to equip, %g s to holster", weapon->equip_s, weapon->holster_s);
    }
}

static bool write_outputs(outputs *files, const bore_weapon_def *weapon, const arguments *given, bore_error *error) {
    if (files->picture_path) {
        draw_weapon(&files->picture, weapon, base_fov_deg(given));
    }
    return weapon_fill_output(files, weapon, given, error) && outputs_write(files, error);
}

static bool run(const arguments *given, bore_error *error) {
    bore_weapon_def weapon;
    outputs files = outputs_of(given, given->output, BORE_FILE_JSON);
    files.source = given->operand;
    bool done = weapon_load(&weapon, given->operand, &given->settings, given, error) && outputs_check(&files, error) &&
                write_outputs(&files, &weapon, given, error);
    if (done && given->json) {
        done = report_print(report_weapon(&weapon, base_fov_deg(given)), error);
    } else if (done) {
        print_weapon(&weapon, base_fov_deg(given));
        outputs_print(&files);
    }
    outputs_free(&files);
    return done;
}

static const option *const options[] = {&option_output, WEAPON_OPTIONS, &option_picture, &option_json, NULL};

const command command_weapon = {
    .name = "weapon",
    .summary = "Check a weapon, and print its cones, zoom, bloom and timings",
    .usage = "WEAPON [--base-fov 95] [-o WEAPON.json]",
    WEAPON_OPERAND,
    .options = options,
    .example = "rifle --set name=Carbine --set magazine.size=20 -o carbine.json --picture carbine.svg",
    .run = run,
};
