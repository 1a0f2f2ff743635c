// A hand closes round a post under the gun, or else round a stretch of the gun itself: its stock or its handguard.
#include "authoring/gun/grips.h"

#include "authoring/gun/posts.h"

// Posts with less merit than this are bumps, stocks' toes and the like.
static const float LEAST_MERIT = 0.3F;

// From 0 at `none` to 1 at `full`, either way round.
static float ramp(float value, float none, float full) {
    return lane_saturate((value - none) / (full - none));
}

static float lean_of(const bore_handle *handle) {
    return handle->axis.z / handle->axis.y;
}

// A butt plate and the block of a stock stand level with the bore; a grip is under it.
static float hangs(const bore_gun_profile *profile, const bore_gun_post *post) {
    float bore = profile->tip.y + profile->tip_height / 4; // Where the front end is tall, the barrel is high in it.
    return ramp((bore - post->handle.position.y) / post->height, 0.25F, 0.5F);
}

// A grip is raked back and has the trigger guard ahead of it. A magazine is flat, stands straight or curves forward,
// and is most often ahead of the guard; a bipod's legs are thin, wide apart and near the muzzle.
static float judge_pistol_grip(const bore_gun_profile *profile, const bore_gun_post *post, const void *unused) {
    (void)unused;
    const bore_handle *handle = &post->handle;
    float lean = lean_of(handle), share = profile_share(profile, handle->position.z);
    float rake = lane_lerp(0.6F * ramp(lean, -0.35F, 0), 1, ramp(lean, 0, 0.2F)) *
                 (post->has_guard ? ramp(lean, 1.8F, 1) : ramp(lean, 1, 0.6F));
    float roundness = handle->half_width / handle->half_depth;
    float section = lane_lerp(0.6F, 1, ramp(roundness, 0.2F, 0.45F)) * ramp(roundness, 2.5F, 1.5F);
    float body = ramp(2 * handle->half_width / profile->mean_width, 0.2F, 0.35F); // A trigger is a blade.
    float guard = post->has_guard ? 1 : (post->backs_guard ? 0.45F : 0.7F);
    float place = ramp(share, 0.85F, 0.68F) * (1 - 0.25F * share);
    return post->evenness * hangs(profile, post) * rake * section * body * guard * place;
}

// A foregrip is no deeper than the main grip, and rounder than a magazine.
static float judge_foregrip(const bore_gun_profile *profile, const bore_gun_post *post, const void *main_grip) {
    const bore_handle *handle = &post->handle, *held = main_grip;
    float ahead = handle->position.z - held->position.z, roundness = handle->half_width / handle->half_depth;
    float size = handle->half_depth / held->half_depth;
    return post->evenness * hangs(profile, post) * ramp(ahead / profile->length, 0.18F, 0.24F) *
           ramp(size, 0.35F, 0.55F) * ramp(size, 1.35F, 1.1F) * ramp(roundness, 0.5F, 0.7F) * ramp(roundness, 2, 1.4F) *
           ramp(lane_abs(lean_of(handle)), 0.7F, 0.45F);
}

static float judge_marked(const bore_gun_profile *profile, const bore_gun_post *post, const void *user) {
    const bore_gun_mark *mark = user;
    const bore_handle *handle = &post->handle;
    vec3 offset = vec3_sub(box_centre(&mark->box), handle->position);
    float up = offset.y, ahead = offset.z - lean_of(handle) * up;
    bool is_on_it = lane_abs(ahead) < 1.5F * handle->half_depth && lane_abs(up) < 0.7F * post->height;
    return is_on_it ? post->evenness * hangs(profile, post) * ramp(lean_of(handle), 1.8F, 1) : 0;
}

float bore_pistol_grip_merit(const bore_gun_profile *profile) {
    bore_gun_post post;
    float merit = bore_best_post(profile, judge_pistol_grip, NULL, &post);
    // An upright post might be a magazine seen back to front.
    return merit > LEAST_MERIT / 2 ? merit * lane_lerp(0.5F, 1, ramp(lean_of(&post.handle), 0, 0.25F)) : 0;
}

// The body of the gun in one column: its bulkiest unbroken part, less limbs, and fins such as a trigger or a sight.
static bore_box body_at(const bore_gun_profile *profile, int column) {
    const float fin_share = 0.4F, limb_ratio = 1.5F;
    float middle = profile->tip.x, half_widths[BORE_PROFILE_CELLS] = {0}, widest = 0;
    for (int row = 0; row < profile->row_count; row++) {
        const bore_box *box = &profile->cells[row][column].box;
        // What sticks out on one side only is no part of the body.
        half_widths[row] = box->filled ? lane_max(lane_min(box->high.x - middle, middle - box->low.x), 0) : 0;
        if (profile->has_limbs) {
            half_widths[row] = lane_min(half_widths[row], limb_ratio * profile->mean_width / 2);
        }
        widest = lane_max(widest, half_widths[row]);
    }
    bore_box best = profile->columns[column], run = {0};
    float most = 0, area = 0;
    for (int row = 0; row < profile->row_count; row++) {
        const bore_box *box = &profile->cells[row][column].box;
        if (half_widths[row] <= fin_share * widest) {
            run = (bore_box){0}, area = 0;
            continue;
        }
        bore_box_add(&run, (vec3){middle - half_widths[row], box->low.y, box->low.z});
        bore_box_add(&run, (vec3){middle + half_widths[row], box->high.y, box->high.z});
        area += half_widths[row];
        if (area > most) {
            most = area, best = run;
        }
    }
    return best;
}

// What a hand covers when it closes round the gun itself at one column.
typedef struct stretch {
    bore_handle handle;       // Level.
    float slope;              // Of its centre line: up over forward.
    float thickest, thinnest; // The body's width plus its height.
    float bulk;               // How far anything there reaches under the bore, plus how far to the side.
} stretch;

static stretch stretch_at(const bore_gun_profile *profile, const bore_box *bodies, int column) {
    const float least_reach_share = 0.035F, most_reach_share = 0.09F; // A hand is about as broad as what it holds.
    float reach = lane_clamp(box_size(&bodies[column]).y / 2, least_reach_share * profile->length,
                             most_reach_share * profile->length);
    float z = profile_z(profile, column), count = 0;
    int first = bore_profile_column(profile, z - reach), last = bore_profile_column(profile, z + reach);
    stretch covered = {.thinnest = 2 * profile->length};
    vec3 centres = vec3_zero(), sizes = vec3_zero();
    float moment = 0, spread = 0;
    for (int i = first; i <= last; i++) {
        vec3 size = box_size(&bodies[i]), centre = box_centre(&bodies[i]);
        const bore_box *all = &profile->columns[i];
        covered.thickest = lane_max(covered.thickest, size.x + box_size(all).y);
        covered.thinnest = lane_min(covered.thinnest, size.x + size.y);
        if (!bodies[i].filled) {
            continue;
        }
        float aside = lane_min(box_size(all).x / 2, profile->mean_width); // A limb's far end is in no hand's way.
        covered.bulk = lane_max(covered.bulk, lane_max(profile->tip.y - all->low.y, 0) + aside);
        centres = vec3_add(centres, centre), sizes = vec3_add(sizes, size), count += 1;
        float along = profile_z(profile, i) - z;
        moment += along * (centre.y - box_centre(&bodies[column]).y), spread += along * along;
    }
    covered.handle =
        (bore_handle){{centres.x / count, centres.y / count, z}, {0, 0, 1}, sizes.x / count / 2, sizes.y / count / 2};
    covered.slope = spread > 0 ? moment / spread : 0;
    return covered;
}

typedef struct search {
    const bore_gun_profile *profile;
    bore_box bodies[BORE_PROFILE_CELLS];
    float from, to, ideal; // Shares of the length.
    float hand_size;       // The main grip's width plus its depth.
} search;

typedef float stretch_cost(const search *range, const stretch *covered, float off_ideal);

// The thinnest place near the ideal one.
static float wrist_cost(const search *range, const stretch *covered, float off_ideal) {
    (void)range;
    return covered->thickest * (1 + 40 * off_ideal * off_ideal);
}

// Clear of magazines and limbs, which add bulk, but not on a bare barrel.
static float handguard_cost(const search *range, const stretch *covered, float off_ideal) {
    float bareness = ramp(covered->thinnest / range->hand_size, 0.85F, 0.45F);
    float step = covered->thickest - covered->thinnest;
    return (covered->bulk + step / 2 + range->hand_size / 2) * (1 + 14 * off_ideal * off_ideal) * (1 + 1.5F * bareness);
}

// A place outside the range is taken only where the range has nothing to hold.
static stretch best_stretch(search *range, const bore_gun_mark *mark, stretch_cost *cost_of) {
    const bore_gun_profile *profile = range->profile;
    if (mark->box.filled) {
        range->ideal = profile_share(profile, box_centre(&mark->box).z);
        float leeway = box_size(&mark->box).z / profile->length / 4;
        range->from = range->ideal - leeway, range->to = range->ideal + leeway;
    }
    stretch best = {0};
    float least_outside = 0, least_cost = 0;
    for (int column = 0, found = 0; column < profile->column_count; column++) {
        if (!range->bodies[column].filled) {
            continue;
        }
        float share = profile_share(profile, profile_z(profile, column));
        float outside = lane_abs(share - lane_clamp(share, range->from, range->to));
        stretch covered = stretch_at(profile, range->bodies, column);
        float cost = cost_of(range, &covered, share - range->ideal);
        if (!found++ || outside < least_outside || (outside == least_outside && cost < least_cost)) {
            best = covered, least_outside = outside, least_cost = cost;
        }
    }
    return best;
}

// The share of the length at which the rearmost loop under the gun starts, which is a trigger guard; or 0 for none.
static float guard_share(const search *range) {
    const float farthest_share = 0.5F, nearest_share = 0.15F;
    const bore_gun_profile *profile = range->profile;
    for (int column = 0; column < profile->column_count; column++) {
        float share = profile_share(profile, profile_z(profile, column));
        int under = bore_profile_row(profile, range->bodies[column].low.y);
        for (int row = 0; share > nearest_share && share < farthest_share && row < under; row++) {
            if (cell_is_enclosed(&profile->cells[row][column])) {
                return share;
            }
        }
    }
    return 0;
}

static bore_handle find_wrist(search *range, const bore_gun_mark *mark) {
    const float usual_share = 0.18F, behind_guard_share = 0.05F;
    const float least_slope = 0.2F, most_slope = 1; // Even on a level stock a hand lies aslant.
    float guard = guard_share(range);
    range->ideal = guard > 0 ? guard - behind_guard_share : usual_share;
    range->from = 0.1F, range->to = guard > 0 ? guard : 0.45F;
    stretch wrist = best_stretch(range, mark, wrist_cost);
    wrist.handle.axis = vec3_normalize((vec3){0, lane_clamp(wrist.slope, least_slope, most_slope), 1});
    wrist.handle.half_depth /= lane_sqrt(1 + wrist.slope * wrist.slope);
    return wrist.handle;
}

static bore_handle find_handguard(search *range, const bore_gun_mark *mark, const bore_handle *main_grip) {
    const float least_ahead = 0.2F, usual_ahead = 0.35F, farthest_share = 0.88F;
    const float least_ideal = 0.55F, most_ideal = 0.72F; // For a gun with no stock, and one with a long one.
    float grip = profile_share(range->profile, main_grip->position.z);
    range->to = farthest_share;
    range->from = lane_min(grip + least_ahead, farthest_share),
    range->ideal = lane_clamp(grip + usual_ahead, least_ideal, most_ideal);
    range->hand_size = 2 * (main_grip->half_width + main_grip->half_depth);
    return best_stretch(range, mark, handguard_cost).handle;
}

static bool find_post(const bore_gun_profile *profile, const bore_gun_mark *mark, bore_post_judge *judge,
                      const void *user, bore_handle *handle) {
    bore_gun_post post;
    float merit = mark->box.filled ? bore_best_post(profile, judge_marked, mark, &post)
                                   : bore_best_post(profile, judge, user, &post);
    if (merit > LEAST_MERIT) {
        *handle = post.handle;
    }
    return merit > LEAST_MERIT;
}

// A mesh can be as flat as paper, but a hand needs something to close round.
static void settle(const bore_gun_profile *profile, const bore_gun_mark *mark, bore_handle *handle) {
    const float least_radius_share = 0.005F;
    handle->half_width = lane_max(handle->half_width, least_radius_share * profile->length);
    handle->half_depth = lane_max(handle->half_depth, least_radius_share * profile->length);
    if (mark->is_point) {
        handle->position = mark->box.low;
    }
}

// The grip gives the scale, since it fits a hand: a pistol is a few grips long, with little behind the hand.
static bool is_pistol_sized(const bore_gun_profile *profile, const bore_handle *grip) {
    const float longest_in_depths = 8, most_behind_share = 0.36F;
    return profile->length < longest_in_depths * 2 * grip->half_depth &&
           profile_share(profile, grip->position.z) < most_behind_share;
}

void bore_find_gun_grips(const bore_gun_profile *profile, const bore_gun_mark marks[BORE_PART_COUNT],
                         bore_gun_model *gun) {
    const bore_gun_mark *grip = &marks[BORE_PART_GRIP], *foregrip = &marks[BORE_PART_FOREGRIP];
    search range = {.profile = profile};
    for (int column = 0; column < profile->column_count; column++) {
        range.bodies[column] = body_at(profile, column);
    }
    bool has_pistol_grip = find_post(profile, grip, judge_pistol_grip, NULL, &gun->main_grip);
    if (!has_pistol_grip) {
        gun->main_grip = find_wrist(&range, grip);
    }
    settle(profile, grip, &gun->main_grip);
    bool has_foregrip = find_post(profile, foregrip, judge_foregrip, &gun->main_grip, &gun->support_grip);
    if (!has_foregrip) {
        gun->support_grip = find_handguard(&range, foregrip, &gun->main_grip);
    }
    settle(profile, foregrip, &gun->support_grip);
    if (gun->style == BORE_STYLE_UNKNOWN) {
        bool is_for_two =
            has_foregrip || profile->has_limbs || foregrip->box.filled || marks[BORE_PART_STOCK].box.filled;
        bool is_pistol = has_pistol_grip && !is_for_two && is_pistol_sized(profile, &gun->main_grip);
        gun->style = is_pistol ? BORE_STYLE_PISTOL : BORE_STYLE_LONG_GUN;
    }
    if (gun->style == BORE_STYLE_PISTOL) {
        gun->support_grip = gun->main_grip;
    }
}
