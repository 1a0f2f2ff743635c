// What a sweep comes to: the range in which the rig works, and each finding with its cause and remedy.
#ifndef BORE_CLI_CHECK_FINDINGS_H
#define BORE_CLI_CHECK_FINDINGS_H

#include "cli/check_sweep.h"
#include "cli/flags.h"
#include "cli/report_text.h"

/// A box of directions, in degrees.
typedef struct check_range {
    int left, right, down, up;
} check_range;

typedef struct check_finding {
    const char *key, *cause, *remedy;
    bool is_fault;
    int directions;
    check_range range;
} check_finding;

typedef struct check_findings {
    int count, fault_count;
    check_finding list[FAULT_COUNT + FLAG_COUNT + 2]; ///< Faults first.
    bool works_ahead;
    check_range working; ///< The largest box round straight ahead with no limit or fault, where `works_ahead`.
} check_findings;

extern const char *const figure_labels[FIGURE_COUNT];

/// `misfit` is the character's.
check_findings check_find(const check_sweep *sweep, const bore_error *misfit);

phrase phrase_range(check_range range);

/// The largest value of a figure with its unit, or why there is none.
phrase phrase_peak(const check_sweep *sweep, check_figure figure);

#endif
