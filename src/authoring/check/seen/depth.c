// Whether the gun and the arms are clear of the body.
#include "authoring/check/seen/measures.h"

#include "base/memory.h"

// For a grown person.
static const double DEEPEST_IN_HEAD_M = 0.025; ///< Room for a cheek, hair and a beard.
static const double DEEPEST_IN_TRUNK_M = 0.04; ///< A butt sinks that far into a padded shoulder, unnoticed.
static const double DEEPEST_FOREARM_M = 0.05;  ///< Of its bone. Even a sleeve is then out of sight.

/// Lists in `ways_out` those of the first `count` of `rays` that start deeper than `at_least_m` in the head or trunk,
/// and returns their number.
///
/// A point is as deep as its shortest way out past the last skin, which needs no closed mesh and isn't misled by a
/// body under its clothes. The ways are the 13 axes of a cube, and each drops the points that it shows to be no deeper
/// than `at_least_m`, so most are cast with few rays or none.
static int32_t find_ways_out(bore_looking *look, int32_t count, double at_least_m) {
    static const vector axes[] = {{1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1},
                                  {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};
    bore_crossing *ways_out = look->ways_out;
    for (int32_t i = 0; i < count; i++) {
        ways_out[i].distance = INFINITY;
    }
    for (size_t axis = 0; axis < BORE_COUNT_OF(axes) && count > 0; axis++) {
        bore_cast(triangles_of(&look->scene, PART_HEAD, PART_TRUNK), unit(axes[axis]), look->rays, count);
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++) {
            const bore_ray *ray = &look->rays[i];
            bore_crossing out =
                ray->last_ahead.distance < ray->last_behind.distance ? ray->last_ahead : ray->last_behind;
            if (out.distance > at_least_m) {
                ways_out[kept] = out.distance < ways_out[i].distance ? out : ways_out[i];
                look->rays[kept++].from = ray->from;
            }
        }
        count = kept;
    }
    return count;
}

static double usual_depth_m(const bore_scene *scene, bore_crossing way_out) {
    return (scene->parts[way_out.vertex] == PART_HEAD ? DEEPEST_IN_HEAD_M : DEEPEST_IN_TRUNK_M) * scene->size;
}

static double excess_m(const bore_scene *scene, bore_crossing way_out) {
    return way_out.distance - usual_depth_m(scene, way_out);
}

/// The way out of the gun's point that is deepest for the part that it is in; of no length where none is inside.
static bore_crossing deepest_point(bore_looking *look, double at_least_m) {
    const int32_t stride = GUN_POINTS / MOST_RAYS;
    const bore_crossing *ways_out = look->ways_out;
    int32_t count = look->gun.count / stride;
    for (int32_t i = 0; i < count; i++) {
        look->rays[i].from = look->gun.points[i * stride + i / stride % stride];
    }
    count = find_ways_out(look, count, at_least_m);
    bore_crossing deepest = {0};
    for (int32_t i = 0; i < count; i++) {
        deepest =
            i == 0 || excess_m(&look->scene, ways_out[i]) > excess_m(&look->scene, deepest) ? ways_out[i] : deepest;
    }
    return deepest;
}

void bore_judge_depth(bore_looking *look) {
    const bore_scene *scene = &look->scene;
    const bore_ledger *ledger = &look->ledger;
    const bore_seen_peak *so_far = &ledger->report->seen[BORE_SEEN_GUN_DEPTH_M];
    bore_crossing deepest = deepest_point(look, fmin(so_far->value, DEEPEST_IN_HEAD_M * scene->size));
    double usual_m = deepest.distance > 0 ? usual_depth_m(scene, deepest) : DEEPEST_IN_TRUNK_M * scene->size;
    double bound_m = usual_m + scene->given->mount->overlap_m;
    int32_t joint = deepest.distance > 0 ? scene->owners[deepest.vertex] : BORE_NO_JOINT;
    if (bore_note_figure(ledger, BORE_SEEN_GUN_DEPTH_M, deepest.distance, bound_m, joint)) {
        bore_note_verdict(ledger, VERDICT_GUN_IN_BODY, deepest.distance,
                          scene->parts[deepest.vertex] == PART_HEAD
                              ? "Turn cheek.head_deg away from the gun, raise sights.eye_relief_m, and check "
                                "eye.position. Keep clearance.weight at 1. To accept it, raise overlap_m."
                              : "Keep clearance.weight at 1, and make clearance.shapes cover the body and solids the "
                                "gun; or shorten it with attach.length_m. To accept it, raise overlap_m.",
                          "the gun was up to %d mm under the skin of \"%s\"", whole_mm(deepest.distance),
                          name_of(scene, joint).name);
    } else if (deepest.distance > usual_m) {
        bore_note_verdict(
            ledger, VERDICT_OVERLAP, deepest.distance,
            "Lower overlap_m if the arms can hold the gun farther out, or shorten it with attach.length_m.",
            "the gun was up to %d mm under the skin of \"%s\", as overlap_m allows", whole_mm(deepest.distance),
            name_of(scene, joint).name);
    }
}

// Only from the elbow to the wrist, since an upper arm starts inside the shoulder and presses into the ribs.
void bore_judge_forearm_depth(bore_looking *look, int32_t index) {
    const int32_t point_count = 8;
    const bore_scene *scene = &look->scene;
    const bore_arm_def *arm = &scene->given->rig->arms[scene->gauge->arms[index].index];
    int32_t lower = bore_survey_find(&scene->survey, &arm->lower), hand = bore_survey_find(&scene->survey, &arm->hand);
    if (lower == BORE_NO_JOINT || hand == BORE_NO_JOINT) {
        return;
    }
    vector elbow = widen(scene->matrices[lower].origin), wrist = widen(scene->matrices[hand].origin);
    for (int32_t i = 0; i < point_count; i++) {
        look->rays[i].from = along(elbow, between(elbow, wrist), (double)i / (point_count - 1));
    }
    int32_t count = find_ways_out(look, point_count, DEEPEST_FOREARM_M * scene->size);
    for (const bore_crossing *out = look->ways_out; out < look->ways_out + count; out++) {
        bool is_allowed = out->distance <= DEEPEST_FOREARM_M * scene->size + scene->given->mount->overlap_m;
        bore_note_verdict(&look->ledger, is_allowed ? VERDICT_OVERLAP : VERDICT_ARM_IN_BODY, out->distance,
                          is_allowed ? "Lower overlap_m if the arms can hold the gun farther out."
                                     : "Raise body.spine_share, so that the chest turns with the gun, or swing the "
                                       "elbow out with arms[N].twist_deg. To accept it, raise overlap_m.",
                          "the forearm \"%s\" was up to %d mm under the skin of \"%s\"%s", name_of(scene, lower).name,
                          whole_mm(out->distance), name_of(scene, scene->owners[out->vertex]).name,
                          is_allowed ? ", as overlap_m allows" : "");
    }
}
