// The ADS alpha only ever rises or falls at its weapon's own pace, or rests at an end. So if the button changes once
// between two snapshots, the alpha takes the highest path that joins them or the lowest, by which way it was going.
#include "runtime/net/ads_path.h"

#include "runtime/gun/loadout.h"

#include <math.h>

typedef enum ads_course {
    ADS_UNKNOWN,
    ADS_RISING, ///< Or resting at 1.
    ADS_FALLING,
} ads_course;

/// The course at `now`. An alpha that made less than its whole pace since `earlier` may have turned round on the way.
static ads_course course_at(const bore_ads_def *ads, const bore_moment *earlier, const bore_moment *now) {
    const double rounding = 0.02; // Of two snapshots' alphas and times, at the pace of a zoom that takes 0.05 s.
    double from = earlier->of[SNAP_ADS_ALPHA], to = now->of[SNAP_ADS_ALPHA];
    double gap_s = now->of[SNAP_TIME_S] - earlier->of[SNAP_TIME_S];
    if (to == 0 || to == 1) {
        return to == 1 ? ADS_RISING : ADS_FALLING;
    }
    if (to > from && to - from > gap_s / ads->in_s - rounding) {
        return ADS_RISING;
    }
    return to < from && from - to > gap_s / ads->out_s - rounding ? ADS_FALLING : ADS_UNKNOWN;
}

float bore_ads_alpha_between(const bore_gun *gun, const bore_moment *earlier, const bore_moment *before,
                             const bore_moment *after, double run_s) {
    double from = before->of[SNAP_ADS_ALPHA], to = after->of[SNAP_ADS_ALPHA];
    double left_s = after->of[SNAP_TIME_S] - before->of[SNAP_TIME_S] - run_s;
    double straight = from + (to - from) * run_s / (run_s + left_s);
    const bore_weapon_def *weapon = weapon_at(gun, (int32_t)before->of[SNAP_WEAPON]);
    bool has_pace = weapon && weapon->ads.in_s > 0 && weapon->ads.out_s > 0;
    // From one end to the other, nothing says when it set out.
    if (!has_pace || after->of[SNAP_WEAPON] != before->of[SNAP_WEAPON] || fabs(to - from) == 1) {
        return (float)straight;
    }
    // Each path is kept to its side of the straight line, so that it meets both snapshots whatever their rounding.
    const bore_ads_def *ads = &weapon->ads;
    ads_course course = course_at(ads, earlier, before);
    // On the same course at both ends, it turned twice or never, and nothing says when.
    bool same_course = to > 0 && to < 1 && (after->of[SNAP_AIMING] != 0) == (course == ADS_RISING);
    switch (same_course ? ADS_UNKNOWN : course) {
    case ADS_RISING:
        return (float)fmax(straight, fmin(fmin(from + run_s / ads->in_s, to + left_s / ads->out_s), 1));
    case ADS_FALLING:
        return (float)fmin(straight, fmax(fmax(from - run_s / ads->out_s, to - left_s / ads->in_s), 0));
    default:
        return (float)straight;
    }
}
