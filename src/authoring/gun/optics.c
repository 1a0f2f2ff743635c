// An optic shows itself in one of two ways. From behind, its window or its sunken lens is a hollow with a rim. From the
// side, its tube overhangs its mounts, even where its ends are flat. Either way it is high on the gun, and the view
// ahead of it is open.
#include "authoring/gun/sights.h"

typedef struct candidate {
    vec3 rear; ///< The middle of its eyepiece.
    float front_z;
    float diameter; ///< Outside.
    float merit;
    bool is_window; ///< Which tells the line better than the outside of a housing does.
} candidate;

typedef struct search {
    bore_gun_anatomy *gun;
    const bore_gun_model *model;
    const bore_gun_sight *iron;
    float metre; ///< As if the gun were of the usual length for its style.
    int count;
    candidate found[BORE_MAX_OPTICS];
} search;

static const bore_profile_cell *cell_at(const bore_gun_profile *profile, vec3 point) {
    return &profile->cells[bore_profile_row(profile, point.y)][bore_profile_column(profile, point.z)];
}

static void look_ahead_from(search *self, float z) {
    const float least_size_m = 0.08F, margin = 1.1F;
    const bore_gun_profile *profile = &self->gun->profile;
    vec3 muzzle = self->model->muzzle.position;
    float size = margin * lane_max(profile->box.high.y - muzzle.y, least_size_m * self->metre);
    bore_end_view_draw(&self->gun->view, &self->gun->surface->mesh, &self->gun->to_frame,
                       (bore_view_window){muzzle.x, muzzle.y + size / 2, size, z, profile->box.high.z + size});
}

/// A turret or a rail may stand on an optic, but the tunnel under a carry handle or a sight's bridge has more over it.
static float highness(const search *self, const candidate *optic) {
    const bore_gun_profile *profile = &self->gun->profile;
    float over =
        profile->columns[bore_profile_column(profile, optic->rear.z + profile->cell_size)].high.y - optic->rear.y;
    return ramp(over / optic->diameter, 2.2F, 1.4F) *
           ramp((optic->rear.y - self->model->muzzle.position.y) / optic->diameter, 0.55F, 0.9F);
}

static bool is_named(const search *self, const candidate *optic) {
    vec3 middle = {0, optic->rear.y, (optic->rear.z + optic->front_z) / 2};
    return cell_has_part(cell_at(&self->gun->profile, middle), BORE_PART_OPTIC);
}

/// A ghost ring, a ladder and the channel in a carry handle look like optics, but each is the rear one of a pair.
static bool is_rear_sight(const search *self, const candidate *optic) {
    const float near_m = 0.03F, slimmest_optic_m = 0.03F;
    if (!self->iron || is_named(self, optic)) {
        return false;
    }
    float near = near_m * self->metre;
    bool is_frame = optic->front_z - optic->rear.z < near;
    bool is_slim = optic->diameter < slimmest_optic_m * self->metre &&
                   lane_abs(optic->rear.y - self->iron->rear.y) < optic->diameter / 2;
    bool has_post = self->iron->front.z > optic->front_z + 2 * near;
    return lane_abs(optic->rear.z - self->iron->rear.z) < near && has_post && (is_frame || is_slim);
}

/// Keeps the best. Two that share a line are the same optic.
static void offer(search *self, candidate optic) {
    const float least_merit = 0.3F, least_diameter_m = 0.012F, most_diameter_m = 0.12F, longest_share = 0.62F;
    float diameter_m = optic.diameter / self->metre;
    optic.merit *= highness(self, &optic) * ramp(diameter_m, least_diameter_m, 1.5F * least_diameter_m) *
                   ramp(diameter_m, most_diameter_m, 0.75F * most_diameter_m);
    bool is_on_stock = optic.front_z < self->model->main_grip.position.z - self->model->main_grip.half_depth &&
                       self->model->style == BORE_STYLE_LONG_GUN;
    if (optic.merit < least_merit || is_on_stock || is_rear_sight(self, &optic) ||
        optic.front_z - optic.rear.z > longest_share * self->gun->profile.length) {
        return;
    }
    look_ahead_from(self, optic.front_z + self->gun->profile.cell_size / 2);
    optic.merit *=
        ramp(bore_end_view_openness(&self->gun->view, optic.rear, optic.diameter / 2, optic.diameter / 2), 0.3F, 0.6F);
    int slot = self->count < BORE_MAX_OPTICS ? self->count : self->found[0].merit > self->found[1].merit;
    for (int i = 0; i < self->count; i++) {
        vec3 apart = vec3_sub(self->found[i].rear, optic.rear);
        float reach = lane_max(optic.diameter, self->found[i].diameter) / 2;
        slot = apart.x * apart.x + apart.y * apart.y < reach * reach ? i : slot;
    }
    if (optic.merit >= least_merit && (slot == self->count || (optic.merit > self->found[slot].merit &&
                                                               optic.is_window == self->found[slot].is_window))) {
        self->found[slot] = optic;
        self->count += slot == self->count;
    }
}

/// A ring toward the muzzle is a front sight's hood, a small thin one is a rear sight's aperture, and one on a tall
/// stalk is a ladder. A hollow that is small for its housing is only a dent.
static bool is_no_optic(const search *self, const bore_hollow *window, const candidate *optic, float housing_width) {
    const float hood_share = 0.8F, thin_hood_share = 0.7F, least_lens_share = 0.33F;
    const float widest_aperture_m = 0.018F, thin_ratio = 1.5F;
    const bore_gun_profile *profile = &self->gun->profile;
    float length = optic->front_z - optic->rear.z;
    return profile_share(profile, optic->rear.z) > (length < optic->diameter / 2 ? thin_hood_share : hood_share) ||
           (window->width < widest_aperture_m * self->metre && length < thin_ratio * optic->diameter) ||
           optic->rear.y - profile->bulk_top > optic->diameter || window->width < least_lens_share * housing_width;
}

static void offer_window(search *self, const bore_hollow *window) {
    const float wall_ratio = 1.25F;
    const bore_gun_profile *profile = &self->gun->profile;
    const bore_profile_cell *wall = cell_at(profile, window->centre);
    const bore_profile_cell *ahead = cell_at(profile, vec3_along(window->centre, (vec3){0, 0, 1}, profile->cell_size));
    wall = wall->box.filled ? wall : ahead; // A rim may lie between two cells.
    float aspect = window->height / window->width, diameter = wall_ratio * (window->width + window->height) / 2;
    candidate optic = {{window->centre.x, window->centre.y, lane_max(wall->back, window->centre.z - diameter)},
                       lane_max(wall->front, window->centre.z + profile->cell_size),
                       diameter,
                       ramp(aspect, 0.25F, 0.4F) * ramp(aspect, 1.7F, 1.3F) * ramp(window->fill, 0.4F, 0.6F),
                       true};
    if (wall->box.filled && (is_named(self, &optic) || !is_no_optic(self, window, &optic, box_size(&ahead->box).x))) {
        optic.diameter = lane_clamp(box_size(&wall->box).x, diameter, 2 * diameter);
        offer(self, optic);
    }
}

static void find_windows(search *self) {
    const float least_depth_m = 0.0006F;
    bore_hollow hollows[BORE_MAX_HOLLOWS];
    look_ahead_from(self, self->gun->profile.box.low.z - self->gun->profile.cell_size);
    for (int i = bore_find_hollows(&self->gun->view, least_depth_m * self->metre, hollows) - 1; i >= 0; i--) {
        offer_window(self, &hollows[i]);
    }
}

/// The section of the topmost thing in a column, down to a gap or a neck. Unfilled where it is one with the gun.
static bore_box top_section(const search *self, int column) {
    const float neck_ratio = 0.62F;
    const bore_gun_profile *profile = &self->gun->profile;
    bore_box section = {0};
    for (int row = profile->row_count - 1; row > bore_profile_row(profile, self->model->muzzle.position.y); row--) {
        const bore_box *box = &profile->cells[row][column].box;
        if (section.filled && (!box->filled || box_size(box).x < neck_ratio * box_size(&section).x)) {
            box_join(&section, box->filled && !profile->cells[row - 1][column].box.filled ? box : &(bore_box){0});
            return section;
        }
        box_join(&section, box);
    }
    return (bore_box){0};
}

static float roundness_of(const bore_box *section) {
    vec3 size = box_size(section);
    return section->filled && size.x > 0 ? ramp(size.y / size.x, 0.55F, 0.8F) * ramp(size.y / size.x, 1.7F, 1.3F) : 0;
}

/// How much of a tube's length has a round section about its axis.
static float round_length(const search *self, const candidate *tube) {
    const bore_gun_profile *profile = &self->gun->profile;
    float columns = 0;
    for (int i = bore_profile_column(profile, tube->rear.z); i <= bore_profile_column(profile, tube->front_z); i++) {
        bore_box section = top_section(self, i);
        columns += ramp(lane_abs(box_centre(&section).y - tube->rear.y) / tube->diameter, 0.3F, 0.05F) *
                   roundness_of(&section);
    }
    return columns * profile->cell_size;
}

/// A circle narrows toward its top, where a box doesn't.
static bool is_circle(const bore_gun_profile *profile, int column, const bore_box *section) {
    const float most_top_share = 0.8F;
    return box_size(&profile->cells[bore_profile_row(profile, section->high.y)][column].box).x <
           most_top_share * box_size(section).x;
}

/// A carry handle comes down to the gun at both ends, and a part of the receiver has the stock behind it.
static bool has_free_ends(const search *self, const candidate *tube) {
    const bore_gun_profile *profile = &self->gun->profile;
    for (int column = bore_profile_column(profile, tube->rear.z - 2 * tube->diameter); column > 0; column--) {
        if (profile->cells[bore_profile_row(profile, tube->rear.y - tube->diameter / 4)][column].box.filled) {
            return false;
        }
    }
    return top_section(self, bore_profile_column(profile, tube->rear.z + profile->cell_size)).filled ||
           top_section(self, bore_profile_column(profile, tube->front_z - profile->cell_size)).filled;
}

/// A machine gun's carry handle and a lamp are tubes too, but they are thin, or well ahead of the trigger. A slim box
/// counts if a circular eyepiece stands out of it.
static float judge_tube(const search *self, const candidate *tube, float round_diameters, bool has_eyepiece) {
    float ahead_m = (tube->rear.z - self->model->main_grip.position.z) / self->metre;
    float place = ramp(ahead_m, 0.16F, 0.1F) * ramp(profile_share(&self->gun->profile, tube->rear.z), 0.56F, 0.5F);
    float size = ramp(tube->diameter / self->metre, 0.016F, 0.022F) *
                 ramp((tube->front_z - tube->rear.z) / tube->diameter, 1, 1.6F);
    vec3 halfway = {0, tube->rear.y, (tube->rear.z + tube->front_z) / 2};
    bool has_housing = has_eyepiece && box_size(&cell_at(&self->gun->profile, halfway)->box).x < 2 * tube->diameter;
    return has_free_ends(self, tube)
               ? place * size * (has_housing ? ramp(round_diameters, 0.05F, 0.25F) : ramp(round_diameters, 0.4F, 1.2F))
               : 0;
}

static void offer_tube(search *self, int column, const bore_box *section) {
    const float least_worth = 0.75F, most_worth = 0.9F; // By how evenly round it is.
    const bore_gun_profile *profile = &self->gun->profile;
    vec3 middle = box_centre(section), size = box_size(section);
    const bore_profile_cell *axis = cell_at(profile, middle);
    candidate tube = {{middle.x, middle.y, axis->back}, axis->front, (size.x + size.y) / 2, 0, false};
    if (!axis->box.filled || profile_z(profile, column) - axis->back > tube.diameter) {
        return;
    }
    float round = round_length(self, &tube),
          evenness = lane_saturate(round / (axis->front - axis->back + profile->cell_size));
    tube.merit =
        lane_lerp(least_worth, most_worth, evenness) * roundness_of(section) *
        (is_named(self, &tube) ? 1
                               : judge_tube(self, &tube, round / tube.diameter, is_circle(profile, column, section)));
    offer(self, tube);
}

static void find_tubes(search *self) {
    for (int column = 1; column < self->gun->profile.column_count - 1; column++) {
        bore_box section = top_section(self, column);
        if (roundness_of(&section) > 0) {
            offer_tube(self, column, &section);
        }
    }
}

/// A block with a painted lens has only its name to tell it from a riser. Its foot is under the lens, and a rail is
/// flat.
static void offer_named_block(search *self) {
    const float flattest = 0.6F;
    const bore_box *block = &self->gun->marks[BORE_PART_OPTIC].box;
    vec3 size = box_size(block);
    float diameter = lane_min(size.x, size.y);
    if (block->filled && diameter > 0 && size.y > flattest * size.x) {
        vec3 rear = {box_centre(block).x, block->high.y - diameter / 2, block->low.z};
        offer(self, (candidate){rear, block->high.z, diameter, 1, false});
    }
}

int bore_find_optics(bore_gun_anatomy *gun, const bore_gun_model *model, const bore_gun_sight *iron,
                     bore_gun_sight optics[BORE_MAX_OPTICS]) {
    const float shortest_scope = 2.8F; // In diameters.
    static const float usual_length_m[] = {
        [BORE_STYLE_PISTOL] = 0.24F, [BORE_STYLE_LONG_GUN] = 0.85F, [BORE_STYLE_LAUNCHER] = 1.15F};
    const float farthest_eyepiece = 0.55F; // Of the gun's length. No eye comes near one that is farther ahead.
    search self = {gun, model, iron, .metre = gun->profile.length / usual_length_m[model->style]};
    find_windows(&self);
    find_tubes(&self);
    if (self.count == 0) {
        offer_named_block(&self);
    }
    bool swaps =
        self.count == 2 && self.found[1].front_z - self.found[1].rear.z > self.found[0].front_z - self.found[0].rear.z;
    for (int i = 0; i < self.count; i++) {
        const candidate *optic = &self.found[swaps ? 1 - i : i];
        bool is_scope = optic->front_z - optic->rear.z > shortest_scope * optic->diameter &&
                        profile_share(&gun->profile, optic->rear.z) < farthest_eyepiece;
        optics[i] = (bore_gun_sight){is_scope ? BORE_SIGHT_SCOPE : BORE_SIGHT_REFLEX,
                                     {optic->rear.x, optic->rear.y, optic->front_z},
                                     optic->rear};
    }
    return self.count;
}
