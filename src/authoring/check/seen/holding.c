// Whether the gun is held: by arms that are there to see, in one piece, and with each hand on a grip.
#include "authoring/check/seen/measures.h"

// For a grown person.
static const double WIDEST_HAND_GAP_M = 0.025; ///< A finger's thickness, and the spacing of the points.
static const double MOST_LEFT_BEHIND_M = 0.02;

void bore_judge_arms_skin(const bore_looking *look) {
    const bore_scene *scene = &look->scene;
    for (int32_t i = 0; i < scene->gauge->arm_count; i++) {
        bool has_skin = false;
        for (int32_t v = 0; !has_skin && v < scene->vertex_count; v++) {
            has_skin = scene->parts[v] > PART_GUN && lies_within(&scene->survey, scene->owners[v], scene->upper[i]);
        }
        if (!has_skin) {
            bore_note_verdict(&look->ledger, VERDICT_ARM_WITHOUT_SKIN, 0,
                              "Set arms[N].upper, lower and hand to the joints that the arm's mesh is skinned to.",
                              "arms[%d], from \"%s\", moved no skin", scene->gauge->arms[i].index,
                              name_of(scene, scene->upper[i]).name);
        }
    }
}

double bore_judge_following(const bore_looking *look) {
    const bore_scene *scene = &look->scene;
    double farthest_m = 0;
    int32_t joint = BORE_NO_JOINT;
    for (int32_t v = 0; v < scene->vertex_count; v++) {
        if (scene->parts[v] == PART_GUN) {
            double moved_m = length(between(widen(look->as_held[v]), widen(scene->vertices[v])));
            joint = moved_m > farthest_m ? scene->owners[v] : joint;
            farthest_m = fmax(farthest_m, moved_m);
        }
    }
    if (bore_note_figure(&look->ledger, BORE_SEEN_LEFT_BEHIND_M, farthest_m, MOST_LEFT_BEHIND_M * scene->size, joint)) {
        bore_note_verdict(&look->ledger, VERDICT_GUN_LEFT_BEHIND, farthest_m,
                          scene->given->rig->viewmodel.enabled
                              ? "Add that joint, or one above it, to viewmodel.roots, and put muzzle.joint on the gun."
                              : "Put muzzle.joint on the gun, and set carrier to a joint that holds all of it.",
                          "the gun's piece on \"%s\" didn't follow the hands, by up to %d mm",
                          name_of(scene, joint).name, whole_mm(farthest_m));
    }
    return farthest_m;
}

enum {
    PLATE_COLUMNS = 11, ///< From the gun's back end.
    PLATE_ROWS = 25,    ///< With the hand in the middle one.
};

/// Whether the gun, seen from the side, fills a cell of the grid that is_on_butt casts.
static bool is_filled(const bore_ray *grid, int column, int row) {
    const bore_ray *ray = &grid[column * PLATE_ROWS + row];
    return ray->last_ahead.distance > 0 || ray->last_behind.distance > 0;
}

/// The grip of a gun with no stock is at its back end too, but the fingers close round that. From the side, a butt is a
/// plate that is tall at its end, and runs on unbroken for longer than any grip is wide.
static bool is_on_butt(bore_looking *look, bore_cloud skin) {
    const double shortest_gun_m = 0.55, farthest_m = 0.13;      // The wrist of a stock is twice as far from its end.
    const double widest_fist_m = 0.15;                          // A larger hand is given a larger gun.
    const int least_height = 8, least_band = 3, end_column = 2; // In cells. A trigger guard is a thinner band.
    const double size = fmax(look->scene.size, span_of(bore_cloud_extent(skin)) / widest_fist_m), cell_m = 0.01 * size;
    const bore_extent gun = bore_cloud_extent(look->gun);
    const vector hand = bore_cloud_centre(skin);
    if (gun.high.x - gun.low.x < shortest_gun_m * size || hand.x - gun.low.x > farthest_m * size) {
        return false;
    }
    const int middle = PLATE_ROWS / 2;
    for (int i = 0; i < PLATE_COLUMNS * PLATE_ROWS; i++) {
        int column = i / PLATE_ROWS, row = i % PLATE_ROWS;
        look->rays[i].from = (vector){gun.low.x + (column + end_column) * cell_m, 0, hand.z + (row - middle) * cell_m};
    }
    bore_cast(triangles_of(&look->scene, PART_GUN, PART_GUN), (vector){0, 1, 0}, look->rays,
              PLATE_COLUMNS * PLATE_ROWS);
    int height = 0, band = 0;
    bool has_band = false;
    for (int row = 0; row < PLATE_ROWS; row++) {
        int length = 0;
        while (length < PLATE_COLUMNS && is_filled(look->rays, length, row)) {
            length++;
        }
        height += length > 0;
        band = length == PLATE_COLUMNS ? band + 1 : 0;
        has_band = has_band || band >= least_band;
    }
    return height >= least_height && has_band;
}

/// Grips are under the bore or round it. A hand that set-up put over it has hold of a sight, or of a gun that is upside
/// down; one that an animator did may have a carrying handle.
static void judge_hand(bore_looking *look, int32_t index, bore_cloud hand, double gap_m) {
    const double highest_m = 0.015; // Of the hand's middle, over the bore.
    const bore_scene *scene = &look->scene;
    int32_t joint = scene->gauge->arms[index].last_joint;
    bool has_wrist = scene->given->rig->arms[scene->gauge->arms[index].index].hand.name[0];
    bool is_carrying = index == 0 && has_separate_gun(scene);
    if (bore_note_figure(&look->ledger, BORE_SEEN_HAND_GAP_M, gap_m, WIDEST_HAND_GAP_M * scene->size, joint)) {
        bore_note_verdict(&look->ledger, VERDICT_HAND_OFF_GUN, gap_m,
                          is_carrying
                              ? "Move the gun into the hand with attachment.translation, or set it up afresh."
                              : "Put the hand on the gun with grips[N].support, or take that arm out of grips. If "
                                "the arm falls short, keep reach.enabled on and raise grips[N].slide_m.",
                          "the hand \"%s\" was up to %d mm from the gun", name_of(scene, joint).name, whole_mm(gap_m));
    } else if (has_separate_gun(scene) && bore_cloud_centre(hand).z > highest_m * scene->size) {
        bore_note_verdict(&look->ledger, VERDICT_HAND_OFF_GUN, 0,
                          "Mark the grips in the gun's model with empty nodes named \"grip\" and \"foregrip\", check "
                          "attach.up, and set it up afresh.",
                          "the hand \"%s\" was on top of the gun, and not on a grip", name_of(scene, joint).name);
    } else if (has_separate_gun(scene) && has_wrist && is_on_butt(look, hand)) {
        bore_note_verdict(&look->ledger, VERDICT_HAND_OFF_GUN, 0,
                          "Mark the grips in the gun's model with empty nodes named \"grip\" and \"foregrip\", and set "
                          "it up afresh.",
                          "the hand \"%s\" was on the butt, and not on a grip", name_of(scene, joint).name);
    }
}

/// A second hand may cup the first, as on a pistol.
void bore_judge_hands(bore_looking *look) {
    bore_cloud first = {0};
    for (int32_t i = 0; i < look->scene.gauge->arm_count; i++) {
        bore_cloud hand =
            bore_scatter(triangles_of(&look->scene, PART_HAND + i, PART_HAND + i), look->hand_points[i], HAND_POINTS);
        if (hand.count > 0) {
            judge_hand(look, i, hand, fmin(bore_cloud_gap(hand, look->gun), bore_cloud_gap(hand, first)));
        }
        first = i == 0 ? hand : first;
    }
}
