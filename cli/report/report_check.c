// The reports of `check`.
#include "cli/report/report_check.h"

#include "cli/base/terminal.h"

const char *const figure_labels[BORE_CHECK_FIGURE_COUNT] = {"Aim error",   "Hand drift", "Sights error",
                                                            "Penetration", "Joint step", "Limited step"};

static const char *const figure_keys[BORE_CHECK_FIGURE_COUNT] = {
    "aim_error_deg", "grip_drift_m", "sights_error_m", "penetration_m", "joint_step_deg", "limited_joint_step_deg",
};

phrase phrase_range(bore_check_range range) {
    return phrase_of("yaw %d° to %d°, pitch %d° to %d°", range.min_yaw_deg, range.max_yaw_deg, range.min_pitch_deg,
                     range.max_pitch_deg);
}

phrase phrase_peak(const bore_check_report *found, bore_check_figure figure) {
    if (figure == BORE_CHECK_SIGHTS_ERROR_M && !found->sweeps[found->sweep_count - 1].is_sighted) {
        return phrase_of("not tried");
    }
    if (figure == BORE_CHECK_PENETRATION_M && !found->has_shapes) {
        return phrase_of("no shapes");
    }
    if (figure <= BORE_CHECK_SIGHTS_ERROR_M && found->worst[BORE_CHECK_AIM_ERROR_DEG].sweep < 0) {
        return phrase_of("always limited");
    }
    double value = found->worst[figure].value;
    return figure == BORE_CHECK_AIM_ERROR_DEG || figure >= BORE_CHECK_JOINT_STEP_DEG ? phrase_angle(value)
                                                                                     : phrase_drift(value);
}

static json_t *report_range(bore_check_range range) {
    return json_pack("{s[ii] s[ii]}", "yaw_deg", range.min_yaw_deg, range.max_yaw_deg, "pitch_deg", range.min_pitch_deg,
                     range.max_pitch_deg);
}

static json_t *report_peak(const bore_check_report *found, const bore_check_peak *peak) {
    if (peak->sweep < 0) {
        return json_null();
    }
    return json_pack("{so si si ss so}", "value", report_float((float)peak->value), "yaw_deg", peak->yaw_deg,
                     "pitch_deg", peak->pitch_deg, "sweep", found->sweeps[peak->sweep].name, "node",
                     peak->joint == BORE_NO_JOINT ? json_null() : json_integer(peak->joint));
}

json_t *report_check(const character *actor, const bore_check_report *found) {
    json_t *sweeps = json_array(), *worst = json_object(), *findings = json_array();
    for (const bore_check_sweep *sweep = found->sweeps; sweep < found->sweeps + found->sweep_count; sweep++) {
        sweeps = report_append(
            sweeps, json_pack("{ss so}", "name", sweep->name, "distance_m", report_float(sweep->distance_m)));
    }
    for (int i = 0; i < BORE_CHECK_FIGURE_COUNT; i++) {
        worst = report_join(worst, json_pack("{so}", figure_keys[i], report_peak(found, &found->worst[i])));
    }
    for (const bore_finding *one = found->findings; one < found->findings + found->finding_count; one++) {
        findings = report_append(findings, json_pack("{ss sb ss ss si so}", "key", one->key, "fault", one->is_fault,
                                                     "cause", one->cause, "remedy", one->remedy, "directions",
                                                     one->direction_count, "range", report_range(one->range)));
    }
    json_t *report = json_pack("{so si so so so so}", "clip", report_clip(actor), "faults", found->fault_count,
                               "working_range", found->works_ahead ? report_range(found->working_range) : json_null(),
                               "sweeps", sweeps, "worst", worst, "findings", findings);
    return report_join(report, report_preset(actor, actor->chosen_index));
}

static void print_peak(const character *actor, const bore_check_report *found, bore_check_figure figure) {
    const bore_check_peak *peak = &found->worst[figure];
    if (peak->sweep < 0) {
        print_field(figure_labels[figure], "%s", phrase_peak(found, figure).text);
        return;
    }
    bore_joint joint = bore_skeleton_reference(actor->skeleton, peak->joint);
    print_field(figure_labels[figure], "%s%s%s at yaw %d°, pitch %d°, %s", phrase_peak(found, figure).text,
                joint.name[0] ? " in " : "", joint.name, peak->yaw_deg, peak->pitch_deg,
                found->sweeps[peak->sweep].name);
}

void print_check(const character *actor, const bore_check_report *found) {
    print_character(actor);
    print_field("Weapon", "%s", phrase_holding(actor->chosen).text);
    print_field("Sweep", "every %d° at %.3g m and %.3g m, in %d pose%s, from the hip%s", BORE_CHECK_CELL_DEG,
                (double)found->sweeps[0].distance_m, (double)found->sweeps[1].distance_m, found->pose_count,
                plural(found->pose_count), found->sweep_count > 2 ? " and sighted" : "");
    print_field("Works in", "%s",
                found->works_ahead ? phrase_range(found->working_range).text : "no range round straight ahead");
    for (bore_check_figure figure = 0; figure < BORE_CHECK_FIGURE_COUNT; figure++) {
        print_peak(actor, found, figure);
    }
    for (const bore_finding *one = found->findings; one < found->findings + found->finding_count; one++) {
        print_field(one->is_fault ? "FAULT" : "Finding", "In %d direction%s (within %s) %s.", one->direction_count,
                    plural(one->direction_count), phrase_range(one->range).text, one->cause);
        print_field("", "%s", one->remedy);
    }
    print_field("Faults", "%d", found->fault_count);
}
