// Turns a sweep into findings.
#include "cli/check_findings.h"

#define STEP_REMEDY                                                                                            \
    "Narrow tracking.max_yaw_deg, lower reach.ease_from, or raise body.spine_share so that the arms do less. " \
    "With clearance on, raise clearance.half_life_s."

const char *const figure_labels[FIGURE_COUNT] = {"Aim error",   "Hand drift", "Sights error",
                                                 "Penetration", "Joint step", "Limited step"};

static const check_finding faults[FAULT_COUNT] = {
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
     .cause = "a contact point stayed inside the body although clearance is on",
     .remedy = "Check clearance.shapes and contacts_m. If they are right, this is a bug in the solver."},
    {.key = "joint_step", .cause = "a joint jumped by over 4° as the target moved by 1°", .remedy = STEP_REMEDY},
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

static check_finding penetration(const check_sweep *sweep) {
    return (check_finding){
        .key = "penetration",
        .cause = "the weapon was inside the body",
        .remedy = sweep->clears ? "Reach, the cap and a near target outrank clearance. Raise body.spine_share, "
                                  "reach.ease_from or clearance.max_push_m."
                                : "Set clearance.weight to 1, and raise clearance.max_push_m if that isn't enough.",
    };
}

/// What to look for in a direction: any of these flags or faults, or penetration.
typedef struct wanted {
    uint32_t flags, faults;
    bool penetration;
} wanted;

static bool has(const check_sweep *sweep, int row, int column, wanted what) {
    for (int i = 0; i < sweep->map_count; i++) {
        const check_cell *cell = &sweep->maps[i].cells[row][column];
        if ((cell->flags & what.flags) || (cell->faults & what.faults) ||
            (what.penetration && cell->figures[FIGURE_PENETRATION_M] > check_bounds[FIGURE_PENETRATION_M])) {
            return true;
        }
    }
    return false;
}

static void look_for(check_findings *found, const check_sweep *sweep, check_finding finding, wanted what) {
    check_range *range = &finding.range;
    *range = (check_range){180, -180, 90, -90};
    for (int row = 0; row < PITCH_CELLS; row++) {
        for (int column = 0; column < YAW_CELLS; column++) {
            if (has(sweep, row, column, what)) {
                int yaw = cell_yaw_deg(column), pitch = cell_pitch_deg(row);
                *range = (check_range){yaw < range->left ? yaw : range->left, yaw > range->right ? yaw : range->right,
                                       pitch < range->down ? pitch : range->down, pitch};
                finding.directions++;
            }
        }
    }
    if (finding.directions > 0) {
        finding.is_fault = what.faults != 0;
        found->fault_count += finding.is_fault;
        found->list[found->count++] = finding;
    }
}

/// How many cells work, from straight ahead to one side.
static int working_run(const check_sweep *sweep, int row, int side) {
    int count = 0;
    while (count <= YAW_CELLS / 2 &&
           !has(sweep, row, YAW_CELLS / 2 + side * count, (wanted){BORE_AIM_LIMITS, UINT32_MAX, false})) {
        count++;
    }
    return count;
}

static void find_working_range(check_findings *found, const check_sweep *sweep) {
    int best_area = 0;
    for (int low = 0; low <= PITCH_CELLS / 2; low++) {
        int left = YAW_CELLS, right = YAW_CELLS;
        for (int high = low; high < PITCH_CELLS; high++) {
            int to_left = working_run(sweep, high, -1), to_right = working_run(sweep, high, 1);
            left = to_left < left ? to_left : left;
            right = to_right < right ? to_right : right;
            int area = (left + right - 1) * (high - low + 1);
            if (high >= PITCH_CELLS / 2 && area > best_area) {
                best_area = area;
                found->working = (check_range){(1 - left) * CELL_DEG, (right - 1) * CELL_DEG, cell_pitch_deg(low),
                                               cell_pitch_deg(high)};
            }
        }
    }
    found->works_ahead = best_area > 0;
}

check_findings check_find(const check_sweep *sweep, const bore_error *misfit) {
    check_findings found = {0};
    if (misfit->status != BORE_OK) {
        found.list[found.count++] = (check_finding){
            .key = "misfit",
            .cause = "the rig describes something other than what is seen",
            .remedy = misfit->message,
            .is_fault = true,
            .directions = YAW_CELLS * PITCH_CELLS,
            .range = {cell_yaw_deg(0), cell_yaw_deg(YAW_CELLS - 1), cell_pitch_deg(0), cell_pitch_deg(PITCH_CELLS - 1)},
        };
        found.fault_count++;
    }
    for (int i = 0; i < FAULT_COUNT; i++) {
        look_for(&found, sweep, faults[i], (wanted){.faults = 1U << i});
    }
    for (const flag_words *words = flag_table; words < flag_table + FLAG_COUNT; words++) {
        check_finding limit = {.key = words->key, .cause = words->meaning, .remedy = words->remedy};
        look_for(&found, sweep, limit, (wanted){.flags = words->flag & BORE_AIM_LIMITS});
    }
    look_for(&found, sweep, penetration(sweep), (wanted){.penetration = true});
    find_working_range(&found, sweep);
    return found;
}

phrase phrase_range(check_range range) {
    return phrase_of("yaw %d° to %d°, pitch %d° to %d°", range.left, range.right, range.down, range.up);
}

phrase phrase_peak(const check_sweep *sweep, check_figure figure) {
    if (figure == FIGURE_SIGHTS_M && !sweep->maps[sweep->map_count - 1].sighted) {
        return phrase_of("not tried");
    }
    if (figure == FIGURE_PENETRATION_M && !sweep->has_shapes) {
        return phrase_of("no shapes");
    }
    if (figure <= FIGURE_SIGHTS_M && !sweep->peaks[FIGURE_AIM_DEG].map) {
        return phrase_of("always limited");
    }
    double value = sweep->peaks[figure].value;
    return figure == FIGURE_AIM_DEG || figure >= FIGURE_STEP_DEG ? phrase_angle(value) : phrase_drift(value);
}
