// Keeps the worst of what each view shows.
#include "authoring/check/seen/verdicts.h"

#include "math/target.h"

#include <math.h>

const char *bore_verdict_key(bore_verdict_kind kind) {
    static const char *const keys[VERDICT_COUNT] = {
        [VERDICT_ARM_WITHOUT_SKIN] = "arm_without_skin",
        [VERDICT_GUN_LEFT_BEHIND] = "gun_left_behind",
        [VERDICT_GUN_BACKWARD] = "gun_backward",
        [VERDICT_GUN_ROLLED] = "gun_rolled",
        [VERDICT_MUZZLE_OFF_BARREL] = "muzzle_off_barrel",
        [VERDICT_HAND_OFF_GUN] = "hand_off_gun",
        [VERDICT_EYE_OFF_FACE] = "eye_off_face",
        [VERDICT_SIGHTS_ASKEW] = "sights_askew",
        [VERDICT_SIGHTS_UNREACHABLE] = "sights_unreachable",
        [VERDICT_VIEW_BLOCKED] = "view_blocked",
        [VERDICT_GUN_IN_BODY] = "gun_in_body",
        [VERDICT_ARM_IN_BODY] = "arm_in_body",
        [VERDICT_JOINT_RANGE] = "joint_range",
        [VERDICT_OVERLAP] = "overlap",
        [VERDICT_UNSEEN] = "unseen",
    };
    return keys[kind];
}

bool bore_note_figure(const bore_ledger *ledger, bore_seen_figure figure, double value, double bound, int32_t joint) {
    bore_seen_peak *peak = &ledger->report->seen[figure];
    if (isfinite(value) && (peak->view < 0 || value - bound > peak->value - peak->bound)) {
        *peak = (bore_seen_peak){value, bound, ledger->view == EVERY_VIEW ? 0 : ledger->view, joint};
    }
    return value > bound;
}

void bore_note_verdict(const bore_ledger *ledger, bore_verdict_kind kind, double severity, const char *remedy,
                       const char *cause_format, ...) {
    bore_verdict *verdict = &ledger->verdicts->of[kind];
    if (ledger->view == EVERY_VIEW) {
        verdict->is_everywhere = true;
    } else {
        verdict->views |= 1U << ledger->view;
        ledger->report->views[ledger->view].has_fault |= kind < FIRST_MILD_VERDICT;
    }
    if (verdict->remedy && severity <= verdict->severity) {
        return;
    }
    verdict->severity = severity;
    verdict->remedy = remedy;
    bore_text cause = bore_text_in(verdict->cause, sizeof verdict->cause);
    va_list values;
    va_start(values, cause_format);
    bore_text_add_list(&cause, cause_format, values);
    va_end(values);
}

int bore_rounded(double value) {
    const double largest = 1e9; // Within an int.
    return (int)floor(fmin(fmax(value, -largest), largest) + 0.5);
}
