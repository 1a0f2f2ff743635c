// boresight demo: the mannequin plays a short scene, and a crowd of them goes through the batch call.
#include "cli/base/terminal.h"
#include "cli/character/character_load.h"
#include "cli/commands/commands.h"
#include "cli/files/outputs.h"
#include "cli/picture/pictures.h"
#include "cli/report/report_json.h"
#include "cli/report/report_text.h"
#include "cli/run/crowd.h"

#include <string.h>

enum {
    CROWD_SIZE = 1024,
};

static const char take_text[] =
    "{\"boresight\": 1, \"kind\": \"take\", \"duration_s\": 14, \"keys\": ["
    // The mannequin draws its rifle and walks, while the target tours both sides, high and low.
    "{\"at_s\": 0, \"target\": [0, 1.5, 6]},"
    "{\"at_s\": 1, \"target\": [0, 1.5, 6], \"speed_mps\": 1.4},"
    "{\"at_s\": 2.5, \"target\": [4, 1.5, 4]},"
    "{\"at_s\": 3.5, \"target\": [4, 3.5, 3.5]},"
    "{\"at_s\": 5, \"target\": [-3.5, 0.5, 4]},"
    // It stops, raises the sights for a burst, and reloads.
    "{\"at_s\": 6, \"target\": [0, 1.5, 6], \"speed_mps\": 0, \"ads\": true},"
    "{\"at_s\": 7, \"trigger\": true},"
    "{\"at_s\": 7.5, \"trigger\": false},"
    "{\"at_s\": 8.2, \"ads\": false, \"reload\": true},"
    // Then it draws the pistol, and fires twice.
    "{\"at_s\": 11, \"weapon\": 1},"
    "{\"at_s\": 12.5, \"trigger\": true},"
    "{\"at_s\": 12.6, \"trigger\": false},"
    "{\"at_s\": 13, \"trigger\": true}]}";

static const option option_output = {
    OUTPUT_OPTION,
    .value_name = "DIR",
    .help = "The folder for demo.glb and demo.svg, created if missing; default this one",
};

typedef struct demo {
    character actor;
    playback played;
    crowd_figures crowd;
    outputs files;
} demo;

static json_t *report_demo(const demo *shown) {
    const crowd_figures *crowd = &shown->crowd;
    json_t *figures = json_pack("{s{si si si sf so}}", "crowd", "characters", crowd->characters, "limited_characters",
                                crowd->limited_characters, "vector_width", crowd->vector_width, "ns_per_character",
                                crowd->ns_per_character, "worst", report_accuracy(crowd->worst));
    return report_join(report_playback(&shown->actor, &shown->played), figures);
}

static void print_demo(const demo *shown) {
    const crowd_figures *crowd = &shown->crowd;
    print_line("The built-in mannequin, set up automatically, walks, tracks a target, fires, reloads and swaps.");
    print_playback(&shown->actor, &shown->played);
    outputs_print(&shown->files);
    print_blank_line();
    print_line("A crowd of %d, each with its own pose and target, aims in one batch call.", crowd->characters);
    print_field("Vector width", "%d character%s at a time", crowd->vector_width, plural(crowd->vector_width));
    print_field("Time", "%.0f ns a character, %.2f ms for the crowd", crowd->ns_per_character,
                crowd->ns_per_character * crowd->characters / 1e6);
    print_accuracy("Worst", crowd->worst);
    print_blank_line();
    print_line("Try next:");
    print_line("  Open %s in a browser, or play \"%s\" from %s in a glTF viewer.", shown->files.picture_path,
               shown->played.animation_name, shown->files.path);
    print_line("  boresight aim %s", command_aim.example);
    print_line("  boresight setup YOUR_MODEL.glb --picture setup.svg");
}

/// The crowd only aims, so it has a mannequin without the rifle's motion layers.
static bool aim_crowd(crowd_figures *figures, bore_error *error) {
    character member;
    bool done = character_load(&member, &(arguments){.operand = MANNEQUIN_NAME}, error) &&
                crowd_aim(figures, &member, CROWD_SIZE, error);
    character_free(&member);
    return done;
}

/// The built-in weapons start in hand, but the scene draws each.
static bool add_equip(bore_weapon_def *weapon, bore_error *error) {
    return bore_weapon_set(weapon, "animation.slots.equip.clip", "WeaponEquip", error);
}

static bool perform(demo *shown, bore_error *error) {
    const char *weapons[] = {"rifle", "pistol"};
    arguments cast = {.operand = MANNEQUIN_NAME, .weapon = weapons[0], .weapons = {weapons, 2}};
    if (!character_load(&shown->actor, &cast, error) || !add_equip(&shown->actor.weapon, error) ||
        !add_equip(&shown->actor.spares[0].weapon, error)) {
        return false;
    }
    bore_take *take = bore_take_read(take_text, sizeof take_text - 1, NULL, error);
    script plan = {.take = take, .fps = DEFAULT_AIM_FPS};
    bool done = take && playback_run(&shown->played, &shown->actor, &plan, error) && aim_crowd(&shown->crowd, error) &&
                draw_playback(&shown->files.picture, &shown->actor, &shown->played, error);
    shown->files.model = shown->actor.model;
    bore_take_destroy(take);
    return done;
}

static const char *path_in(buffer *path, const char *folder, const char *name) {
    if (folder) {
        buffer_add(path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    }
    buffer_add(path, "%s", name);
    return buffer_text(path);
}

static bool run(const arguments *given, bore_error *error) {
    buffer model_path = {0};
    buffer picture_path = {0};
    demo shown = {
        .files.path = path_in(&model_path, given->output, "demo.glb"),
        .files.format = BORE_FILE_GLTF,
        .files.picture_path = given->picture ? given->picture : path_in(&picture_path, given->output, "demo.svg"),
    };
    bool done = buffer_check(&model_path, error) && buffer_check(&picture_path, error) &&
                bore_file_check_name(shown.files.picture_path, BORE_FILE_SVG, error) && perform(&shown, error) &&
                (!given->output || make_folder(given->output, error)) && outputs_write(&shown.files, error);
    if (done && given->json) {
        done = report_print(report_demo(&shown), error);
    } else if (done) {
        print_demo(&shown);
    }
    outputs_free(&shown.files);
    playback_free(&shown.played);
    character_free(&shown.actor);
    buffer_free(&model_path);
    buffer_free(&picture_path);
    return done;
}

static const option *const options[] = {&option_output, &option_picture, &option_json, NULL};

const command command_demo = {
    .name = "demo",
    .summary = "Aim the built-in mannequin and a crowd, and show what was measured",
    .usage = "[-o DIR]",
    .options = options,
    .example = "-o demo",
    .run = run,
};
