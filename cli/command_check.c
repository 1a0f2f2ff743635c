// boresight check: says where a rig stops working, and why.
#include "cli/character_load.h"
#include "cli/commands.h"
#include "cli/memory.h"
#include "cli/outputs.h"
#include "cli/picture/check_picture.h"
#include "cli/report_json.h"
#include "cli/terminal.h"

static const char *const figure_keys[FIGURE_COUNT] = {
    "aim_error_deg", "grip_drift_m", "sights_error_m", "penetration_m", "joint_step_deg", "limited_joint_step_deg",
};

static json_t *report_range(check_range range) {
    return json_pack("{s[ii] s[ii]}", "yaw_deg", range.left, range.right, "pitch_deg", range.down, range.up);
}

static json_t *report_peak(const check_peak *peak) {
    if (!peak->map) {
        return json_null();
    }
    return json_pack("{so si si ss so}", "value", report_float((float)peak->value), "yaw_deg", peak->yaw_deg,
                     "pitch_deg", peak->pitch_deg, "sweep", peak->map, "node",
                     peak->joint == BORE_NO_JOINT ? json_null() : json_integer(peak->joint));
}

static json_t *report_check(const character *actor, const check_sweep *sweep, const check_findings *found) {
    json_t *maps = json_array(), *worst = json_object(), *findings = json_array();
    for (const check_map *map = sweep->maps; map < sweep->maps + sweep->map_count; map++) {
        maps =
            report_append(maps, json_pack("{ss so}", "name", map->name, "distance_m", report_float(map->distance_m)));
    }
    for (int i = 0; i < FIGURE_COUNT; i++) {
        worst = report_join(worst, json_pack("{so}", figure_keys[i], report_peak(&sweep->peaks[i])));
    }
    for (const check_finding *one = found->list; one < found->list + found->count; one++) {
        findings = report_append(findings, json_pack("{ss sb ss ss si so}", "key", one->key, "fault", one->is_fault,
                                                     "cause", one->cause, "remedy", one->remedy, "directions",
                                                     one->directions, "range", report_range(one->range)));
    }
    json_t *report = json_pack("{so si so so so so}", "clip", report_clip(actor), "faults", found->fault_count,
                               "working_range", found->works_ahead ? report_range(found->working) : json_null(),
                               "sweeps", maps, "worst", worst, "findings", findings);
    return report_join(report, report_preset(actor, actor->chosen_index));
}

static void print_peak(const character *actor, const check_sweep *sweep, check_figure figure) {
    const check_peak *peak = &sweep->peaks[figure];
    if (!peak->map) {
        print_field(figure_labels[figure], "%s", phrase_peak(sweep, figure).text);
        return;
    }
    bore_joint joint = bore_skeleton_reference(actor->skeleton, peak->joint);
    print_field(figure_labels[figure], "%s%s%s at yaw %d°, pitch %d°, %s", phrase_peak(sweep, figure).text,
                joint.name[0] ? " in " : "", joint.name, peak->yaw_deg, peak->pitch_deg, peak->map);
}

static void print_check(const character *actor, const check_sweep *sweep, const check_findings *found) {
    print_character(actor);
    print_field("Weapon", "%s", phrase_holding(actor->chosen).text);
    print_field("Sweep", "every %d° at %.3g m and %.3g m, in %d pose%s, from the hip%s", CELL_DEG,
                (double)sweep->maps[0].distance_m, (double)sweep->maps[1].distance_m, sweep->moment_count,
                plural(sweep->moment_count), sweep->map_count > 2 ? " and sighted" : "");
    print_field("Works in", "%s",
                found->works_ahead ? phrase_range(found->working).text : "no range round straight ahead");
    for (check_figure figure = 0; figure < FIGURE_COUNT; figure++) {
        print_peak(actor, sweep, figure);
    }
    for (const check_finding *one = found->list; one < found->list + found->count; one++) {
        print_field(one->is_fault ? "FAULT" : "Finding", "In %d direction%s (within %s) %s.", one->directions,
                    plural(one->directions), phrase_range(one->range).text, one->cause);
        print_field("", "%s", one->remedy);
    }
    print_field("Faults", "%d", found->fault_count);
}

static bool conclude(const character *actor, const check_sweep *sweep, outputs *files, bool as_json,
                     bore_error *error) {
    check_findings found = check_find(sweep, &actor->misfit);
    if (files->picture_path) {
        draw_check(&files->picture, actor, sweep, &found);
    }
    if (!outputs_write(files, error) || (as_json && !report_print(report_check(actor, sweep, &found), error))) {
        return false;
    }
    if (!as_json) {
        print_check(actor, sweep, &found);
        outputs_print(files);
    }
    return found.fault_count == 0 ||
           fail(error, STATUS_FAULT, "The check found %d fault%s.", found.fault_count, plural(found.fault_count));
}

static bool check_character(const character *actor, const arguments *given, bore_error *error) {
    bool sighted = actor->weapon_source && actor->weapon.ads.fov_deg > 0 && actor->chosen->preset.mount.sights.enabled;
    outputs files = outputs_of(given, NULL, BORE_FILE_JSON);
    check_sweep *sweep = allocate(1, sizeof *sweep, error);
    bool passed = sweep && outputs_check(&files, error) && check_sweep_run(sweep, actor, sighted, error) &&
                  conclude(actor, sweep, &files, given->json, error);
    free(sweep);
    outputs_free(&files);
    return passed;
}

static bool run(const arguments *given, bore_error *error) {
    character actor;
    bool passed = character_load(&actor, given, error) && check_character(&actor, given, error);
    character_free(&actor);
    return passed;
}

static const option *const options[] = {&option_weapon, CHARACTER_OPTIONS, &option_picture, &option_json, NULL};

const command command_check = {
    .name = "check",
    .summary = "Sweep targets round a rig, and say where it stops working and why",
    .usage = "MODEL [--weapon WEAPON]",
    MODEL_OPERAND,
    .options = options,
    .example = "mannequin --weapon rifle --picture check.svg",
    .check_usage = character_check_usage,
    .run = run,
};
