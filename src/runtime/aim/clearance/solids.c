// The settings of a gun's solids, and the boxes and balls that they compile to.
#include "runtime/aim/clearance/solids.h"

static const bore_row rows[] = {
    BORE_FLOATS(bore_solid_def, min_m, "m", (0, 0, 0), -1e9, 1e9,
                "Its least corner, from the muzzle: forward, right, up."),
    BORE_FLOATS(bore_solid_def, max_m, "m", (0, 0, 0), -1e9, 1e9, "Its greatest."),
};
const bore_table bore_solid_table = BORE_TABLE(bore_solid_def, rows);

bore_gun_box bore_box_of_solid(const bore_axes *axes, const bore_solid_def *solid) {
    vec3 from = bore_muzzle_offset(axes, solid->min_m), to = bore_muzzle_offset(axes, solid->max_m);
    vec3 half = vec3_scale(vec3_sub(to, from), 0.5F);
    return (bore_gun_box){vec3_add(from, half), {lane_abs(half.x), lane_abs(half.y), lane_abs(half.z)}};
}

void bore_compile_gun_boxes(bore_aim_builder *builder) {
    const bore_mount_def *mount = &builder->def->mount;
    builder->rig->box_count = mount->solid_count;
    for (int32_t i = 0; i < mount->solid_count; i++) {
        builder->rig->boxes[i] = bore_box_of_solid(&builder->rig->axes, &mount->solids[i]);
    }
}

/// How many balls lie along one side, whose end ones are `half` from the middle.
static int balls_along(float half, float radius, float spacing) {
    float between = 2 * half / spacing;
    between = between > 0 && between <= FLT_MAX ? between : 0; // No wider spacing would ever make the others fit.
    return half < 0.25F * radius ? 1 : 2 + lane_to_int(lane_at_most(between, BORE_MAX_BALLS));
}

static float place_along(int index, int count, float half) {
    return count == 1 ? 0 : half * (2 * (float)index / (float)(count - 1) - 1);
}

/// False where they don't fit.
static bool fill_box(bore_solid_gun *gun, const bore_gun_box *box, float largest, float spacing, bore_ball_run *run) {
    vec3 half = box->half_size;
    run->radius = lane_min(lane_min(lane_min(half.x, half.y), half.z), largest);
    half = vec3_sub(half, (vec3){run->radius, run->radius, run->radius});
    int along = balls_along(half.x, run->radius, spacing), across = balls_along(half.y, run->radius, spacing),
        upward = balls_along(half.z, run->radius, spacing);
    run->count = along * across * upward;
    run->box = *box;
    for (int i = 0; run->first + run->count <= BORE_MAX_BALLS && i < run->count; i++) {
        vec3 offset = {place_along(i / (across * upward), along, half.x),
                       place_along(i / upward % across, across, half.y), place_along(i % upward, upward, half.z)};
        gun->balls[run->first + i] = vec3_add(box->centre, offset);
    }
    return run->first + run->count <= BORE_MAX_BALLS;
}

static bore_gun_box box_around(bore_gun_box a, bore_gun_box b) {
    vec3 low_a = vec3_sub(a.centre, a.half_size), low_b = vec3_sub(b.centre, b.half_size);
    vec3 high_a = vec3_add(a.centre, a.half_size), high_b = vec3_add(b.centre, b.half_size);
    vec3 low = {lane_min(low_a.x, low_b.x), lane_min(low_a.y, low_b.y), lane_min(low_a.z, low_b.z)};
    vec3 high = {lane_max(high_a.x, high_b.x), lane_max(high_a.y, high_b.y), lane_max(high_a.z, high_b.z)};
    vec3 half = vec3_scale(vec3_sub(high, low), 0.5F);
    return (bore_gun_box){vec3_add(low, half), half};
}

void bore_spread_balls(bore_solid_gun *gun, const bore_gun_box *boxes, int32_t count, float give, float metre) {
    _Static_assert(8 * BORE_MAX_SOLIDS <= BORE_MAX_BALLS, "wide enough spacing leaves a ball at each corner");
    const float largest_m = 0.02F; // A box's corner stands out from its ball by under three quarters of the radius.
    const float spacing_m = 0.07F; // Between two balls this far apart, a head bulges by 6 mm.
    gun->run_count = count;
    for (int32_t i = 0; i < count; i++) {
        gun->bounds = i == 0 ? boxes[i] : box_around(gun->bounds, boxes[i]);
    }
    float spacing = spacing_m * metre;
    for (int32_t i = 0, used = 0; i < count;) {
        gun->runs[i].first = used;
        bool fits = fill_box(gun, &boxes[i], largest_m * metre, spacing, &gun->runs[i]);
        gun->runs[i].radius -= give;
        used = fits ? used + gun->runs[i].count : 0;
        i = fits ? i + 1 : 0;
        spacing *= fits ? 1 : 1.5F;
    }
}
