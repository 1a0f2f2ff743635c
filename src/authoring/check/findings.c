// What a check comes to: the range in which the rig works, and each finding with its cause and remedy.
#include "authoring/check/check.h"
#include "base/memory.h"

/// In the order of the bits of bore_fault_flag.
static const bore_finding faults[] = {
    {.key = "miss",
     .cause = "the weapon missed with no limit to explain it",
     .remedy = "Keep pivot.enabled on. If it is, this is a bug in the solver."},
    {.key = "hand_drift",
     .cause = "a hand slid on the weapon with no limit to explain it",
     .remedy = "Keep each arms[N].weight at 1. If they are, this is a bug in the solver."},
    {.key = "sights_error",
     .cause = "the sights left the eye's line with no limit to explain it",
     .remedy = "Check eye.joint and eye.position. If they are right, this is a bug in the solver."},
    {.key = "uncleared",
     .cause = "the weapon stayed inside the body although clearance is on",
     .remedy = "Check clearance.shapes, solids and contacts_m. If they are right, this is a bug in the solver."},
    {.key = "joint_step",
     .cause = "a joint jumped by over 4° as the target moved by 1°",
     .remedy = "Narrow tracking.max_yaw_deg, lower reach.ease_from, or raise body.spine_share so that the arms do "
               "less. With clearance on, raise clearance.half_life_s."},
    {.key = "limited_joint_step",
     .cause = "a joint jumped by over 25° in a frame past the tracking limits",
     .remedy = "Lower tracking.turn_rate_deg_per_s, but not to 0, or narrow tracking.max_yaw_deg."},
    {.key = "hand_off",
     .cause = "an arm couldn't keep its hand on the weapon at an ordinary angle",
     .remedy = "Keep reach.enabled on and full_reach at stop or stretch, or raise body.spine_share."},
    {.key = "stretched",
     .cause = "non-uniform scale bent the aim at an ordinary angle",
     .remedy = "Apply the scale in the modelling tool and export again."},
    {.key = "unusable_pose",
     .cause = "the pose can't be aimed",
     .remedy = "Look for a scale of 0, or a key that isn't a number, in the clip."},
};
// The two more are a misfit and penetration.
_Static_assert(BORE_COUNT_OF(faults) + BORE_AIM_FLAG_COUNT + VERDICT_COUNT + 2 <= BORE_MAX_FINDINGS,
               "a report must hold every finding");

static bore_finding penetration(const bore_check *check) {
    return (bore_finding){
        .key = "penetration",
        .cause = "the weapon was inside the body",
        .remedy =
            check->clears
                ? "The cap, the sights and a near target can hold clearance back. Raise clearance.max_push_m, or turn "
                  "cheek.head_deg away from the stock."
                : "Set clearance.weight to 1, and raise clearance.max_push_m if that isn't enough.",
    };
}

/// What to look for in a direction: any of these flags or faults, or penetration.
typedef struct wanted {
    uint32_t flags, faults;
    bool penetration;
} wanted;

/// The first sweep's cell that has it, or NULL.
static const bore_check_cell *cell_showing(const bore_check *check, int row, int column, wanted what) {
    for (int i = 0; i < check->report.sweep_count; i++) {
        const bore_check_cell *cell = &check->cells[i][row][column];
        if ((cell->flags & what.flags) || (cell->faults & what.faults) ||
            (what.penetration &&
             cell->figures[BORE_CHECK_PENETRATION_M] > bore_check_bound(BORE_CHECK_PENETRATION_M))) {
            return cell;
        }
    }
    return NULL;
}

static const bore_check_range NO_DIRECTIONS = {180, -180, 90, -90};

static int32_t squared_turn(const bore_check_trial *trial) {
    return trial->yaw_deg * trial->yaw_deg + trial->pitch_deg * trial->pitch_deg;
}

static void add_direction(bore_finding *finding, bore_check_trial trial) {
    int32_t yaw = trial.yaw_deg, pitch = trial.pitch_deg;
    if (finding->direction_count == 0 || squared_turn(&trial) < squared_turn(&finding->trial)) {
        finding->trial = trial;
    }
    bore_check_range range = finding->direction_count++ > 0 ? finding->range : NO_DIRECTIONS;
    finding->range = (bore_check_range){yaw < range.min_yaw_deg ? yaw : range.min_yaw_deg,
                                        yaw > range.max_yaw_deg ? yaw : range.max_yaw_deg,
                                        pitch < range.min_pitch_deg ? pitch : range.min_pitch_deg,
                                        pitch > range.max_pitch_deg ? pitch : range.max_pitch_deg};
}

static bore_finding in_every_direction(const bore_check *check, bore_finding finding) {
    if (finding.direction_count == 0) {
        finding.trial = check->cells[0][nearest_row(0)][nearest_column(0)].trial;
    }
    finding.direction_count = YAW_CELLS * PITCH_CELLS;
    finding.range = (bore_check_range){-180, 180, -90, 90};
    return finding;
}

static void list_if_found(bore_check_report *report, bore_finding finding) {
    if (finding.direction_count > 0) {
        report->fault_count += finding.is_fault;
        report->findings[report->finding_count++] = finding;
    }
}

static void look_for(bore_check *check, bore_finding finding, wanted what) {
    finding.is_fault = what.faults != 0;
    for (int row = 0; row < PITCH_CELLS; row++) {
        for (int column = 0; column < YAW_CELLS; column++) {
            const bore_check_cell *cell = cell_showing(check, row, column, what);
            if (cell) {
                add_direction(&finding, cell->trial);
            }
        }
    }
    list_if_found(&check->report, finding);
}

/// Whether a view is among `views`, a bit each, with no earlier one of them in its direction.
static bool is_first_in_direction(const bore_check_report *report, uint32_t views, int32_t view) {
    const bore_check_view *own = &report->views[view];
    for (int32_t i = 0; i < view; i++) {
        if ((views >> i & 1) && report->views[i].yaw_deg == own->yaw_deg &&
            report->views[i].pitch_deg == own->pitch_deg) {
            return false;
        }
    }
    return views >> view & 1;
}

static void list_verdicts(bore_check *check, bore_verdict_kind first, bore_verdict_kind end) {
    bore_check_report *report = &check->report;
    for (bore_verdict_kind kind = first; kind < end; kind++) {
        const bore_verdict *verdict = &check->seen.of[kind];
        bore_finding finding = {.key = bore_verdict_key(kind),
                                .cause = verdict->cause,
                                .remedy = verdict->remedy,
                                .is_fault = kind < FIRST_MILD_VERDICT};
        for (int32_t i = 0; i < report->view_count; i++) {
            if (is_first_in_direction(report, verdict->views, i)) {
                const bore_check_view *view = &report->views[i];
                add_direction(&finding, (bore_check_trial){view->target, check->preview_time_s, view->yaw_deg,
                                                           view->pitch_deg, view->is_sighted, view->sight});
            }
        }
        list_if_found(report, verdict->is_everywhere ? in_every_direction(check, finding) : finding);
    }
}

/// How many cells work, from straight ahead to one side.
static int working_run(const bore_check *check, int row, int side) {
    int count = 0;
    while (count <= YAW_CELLS / 2 &&
           !cell_showing(check, row, YAW_CELLS / 2 + side * count, (wanted){BORE_AIM_LIMITS, UINT32_MAX, false})) {
        count++;
    }
    return count;
}

static void find_working_range(bore_check *check) {
    int best_area = 0;
    for (int low = 0; low <= PITCH_CELLS / 2; low++) {
        int left = YAW_CELLS, right = YAW_CELLS;
        for (int high = low; high < PITCH_CELLS; high++) {
            int to_left = working_run(check, high, -1), to_right = working_run(check, high, 1);
            left = to_left < left ? to_left : left;
            right = to_right < right ? to_right : right;
            int area = (left + right - 1) * (high - low + 1);
            if (high >= PITCH_CELLS / 2 && area > best_area) {
                best_area = area;
                check->report.working_range =
                    (bore_check_range){(1 - left) * BORE_CHECK_CELL_DEG, (right - 1) * BORE_CHECK_CELL_DEG,
                                       row_pitch_deg(low), row_pitch_deg(high)};
            }
        }
    }
    check->report.works_ahead = best_area > 0;
}

void bore_check_list_findings(bore_check *check) {
    bore_check_report *report = &check->report;
    if (check->misfit[0]) {
        list_if_found(report,
                      in_every_direction(check, (bore_finding){
                                                    .key = "misfit",
                                                    .cause = "the rig describes something other than what is seen",
                                                    .remedy = check->misfit,
                                                    .is_fault = true,
                                                }));
    }
    list_verdicts(check, 0, FIRST_MILD_VERDICT);
    for (size_t i = 0; i < BORE_COUNT_OF(faults); i++) {
        look_for(check, faults[i], (wanted){.faults = 1U << i});
    }
    for (int32_t i = 0; i < BORE_AIM_FLAG_COUNT; i++) {
        const bore_flag_words *words = bore_aim_flag_words(i);
        bore_finding limit = {.key = words->key, .cause = words->meaning, .remedy = words->remedy};
        look_for(check, limit, (wanted){.flags = words->flag & BORE_AIM_LIMITS});
    }
    look_for(check, penetration(check), (wanted){.penetration = true});
    list_verdicts(check, FIRST_MILD_VERDICT, VERDICT_COUNT);
    find_working_range(check);
}
