// What looking at the meshes finds: the peak of each figure, and the worst case of each kind of fault in words.
#ifndef BORE_CHECK_SEEN_VERDICTS_H
#define BORE_CHECK_SEEN_VERDICTS_H

#include "base/error.h"
#include "boresight/check.h"

/// Causes come before their effects, since a report lists them in this order.
typedef enum bore_verdict_kind {
    VERDICT_ARM_WITHOUT_SKIN,
    VERDICT_GUN_LEFT_BEHIND,
    VERDICT_GUN_BACKWARD,
    VERDICT_GUN_ROLLED,
    VERDICT_MUZZLE_OFF_BARREL,
    VERDICT_HAND_OFF_GUN,
    VERDICT_EYE_OFF_FACE,
    VERDICT_SIGHTS_ASKEW,
    VERDICT_SIGHTS_UNREACHABLE,
    VERDICT_VIEW_BLOCKED,
    VERDICT_GUN_IN_BODY,
    VERDICT_ARM_IN_BODY,
    VERDICT_JOINT_RANGE,
    FIRST_MILD_VERDICT, ///< From here on they are no faults.
    VERDICT_OVERLAP = FIRST_MILD_VERDICT,
    VERDICT_UNSEEN,
    VERDICT_COUNT,
} bore_verdict_kind;

typedef struct bore_verdict {
    uint32_t views;     ///< A bit for each of the report's that has it.
    bool is_everywhere; ///< It doesn't depend on the aim.
    double severity;    ///< Of the case that the words are about.
    char cause[BORE_MESSAGE_SIZE];
    const char *remedy;
} bore_verdict;

typedef struct bore_verdicts {
    bore_verdict of[VERDICT_COUNT];
} bore_verdicts;

enum {
    EVERY_VIEW = -1
};

/// Where a measure writes.
typedef struct bore_ledger {
    bore_verdicts *verdicts;
    bore_check_report *report;
    int32_t view; ///< The one under way, or EVERY_VIEW.
} bore_ledger;

const char *bore_verdict_key(bore_verdict_kind kind);

/// Records a figure. Returns whether it is past its bound.
bool bore_note_figure(const bore_ledger *ledger, bore_seen_figure figure, double value, double bound, int32_t joint);

/// Records a case. Of several of one kind, the words of the most severe stay, or else the first's. `remedy` must last.
BORE_FORMAT(5, 6)
void bore_note_verdict(const bore_ledger *ledger, bore_verdict_kind kind, double severity, const char *remedy,
                       const char *cause_format, ...);

/// The nearest whole number, for a message.
int bore_rounded(double value);

static inline int whole_mm(double length_m) {
    return bore_rounded(1000 * length_m);
}

#endif
