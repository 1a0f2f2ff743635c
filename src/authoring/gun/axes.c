// Most of a gun's surface runs along its axes: a tube along one, and a flat side along two. A face runs along an axis
// where its normal is square to it. Unlike an edge's direction, that holds however the surface is cut into triangles.
#include "authoring/gun/axes.h"

#include <float.h>
#include <stddef.h>

enum {
    SEEDS = 256,
    SEEDS_REFINED = 6,
    STEPS_A_WIDTH = 2,
    STRETCHES = 64, // Into which a gun's length is cut.
};

// The sines of the angles within which a face counts as running along an axis.
static const float MACHINED = 0.008F; // Half a degree: room for positions that were packed into 14 bits.
static const float TAPERED = 0.032F;  // Two degrees: a barrel that narrows, or small faces that were packed.
static const float ROUNDED = 0.128F;  // Seven degrees: a sculpted or scanned surface.

typedef struct facet {
    vec3 normal;
    float share; // Of the whole surface.
} facet;

typedef struct surface {
    int32_t count;
    facet at[BORE_GUN_FACES];
    float length;       // Between its two farthest corners, roughly.
    bore_matrix spread; // The covariance of its points, in units of its own size.
} surface;

// Twice the triangle's area, along its normal.
static vec3 area_of(const vec3 corners[3]) {
    return vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
}

// Priority sampling: each triangle's area is divided by a lot drawn from 0 to 1, and the greatest stay. Each of those
// then stands for its own area, or for the least priority that stayed where that is more.
void bore_gun_faces_offer(bore_gun_faces *faces, const vec3 corners[3]) {
    const uint32_t golden_turn = 0x9E3779B9; // Its multiples are spread evenly.
    float lot = (float)((++faces->offered * golden_turn >> 8) + 1) / (1 << 24);
    bore_gun_face face = {{corners[0], corners[1], corners[2]}, vec3_length(area_of(corners)) / lot};
    if (!(face.priority > 0) || !lane_is_finite(face.priority)) {
        return;
    }
    bore_gun_face *heap = faces->at;
    int32_t at = 0;
    if (faces->count < BORE_GUN_FACES) {
        for (at = faces->count++; at > 0 && heap[(at - 1) / 2].priority > face.priority; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
    } else if (face.priority > heap[0].priority) {
        for (int32_t child = 1; child < faces->count; at = child, child = 2 * at + 1) {
            child += child + 1 < faces->count && heap[child + 1].priority < heap[child].priority;
            if (heap[child].priority >= face.priority) {
                break;
            }
            heap[at] = heap[child];
        }
    } else {
        return;
    }
    heap[at] = face;
}

static void add_outer_product(bore_matrix *sum, vec3 v, float weight) {
    sum->x = vec3_along(sum->x, v, weight * v.x);
    sum->y = vec3_along(sum->y, v, weight * v.y);
    sum->z = vec3_along(sum->z, v, weight * v.z);
}

// The middles of a triangle's edges have the same mean and covariance as the whole of it.
static bore_matrix spread_of(const bore_gun_faces *faces, const surface *gun, float size) {
    bore_matrix spread = {0};
    vec3 mean = vec3_zero();
    for (int32_t i = 0; i < 3 * faces->count; i++) {
        const vec3 *corners = faces->at[i / 3].corners;
        vec3 middle = vec3_lerp(corners[i % 3], corners[(i + 1) % 3], 0.5F);
        vec3 point = vec3_scale(vec3_sub(middle, faces->at[0].corners[0]), 1 / size);
        add_outer_product(&spread, point, gun->at[i / 3].share / 3);
        mean = vec3_along(mean, point, gun->at[i / 3].share / 3);
    }
    add_outer_product(&spread, mean, -1);
    return spread;
}

static vec3 farthest_corner(const bore_gun_faces *faces, vec3 from) {
    vec3 farthest = from;
    for (int32_t i = 0; i < 3 * faces->count; i++) {
        vec3 corner = faces->at[i / 3].corners[i % 3];
        farthest = vec3_distance(corner, from) > vec3_distance(farthest, from) ? corner : farthest;
    }
    return farthest;
}

static void weigh(const bore_gun_faces *faces, surface *gun) {
    float least = faces->count == BORE_GUN_FACES ? faces->at[0].priority : 0, total = 0;
    gun->count = faces->count;
    for (int32_t i = 0; i < gun->count; i++) {
        vec3 area = area_of(faces->at[i].corners);
        gun->at[i] = (facet){vec3_scale(area, 1 / vec3_length(area)), lane_max(vec3_length(area), least)};
        total += gun->at[i].share;
    }
    for (int32_t i = 0; i < gun->count; i++) {
        gun->at[i].share /= total;
    }
    gun->spread = spread_of(faces, gun, lane_sqrt(total));
    vec3 end = farthest_corner(faces, faces->at[0].corners[0]);
    gun->length = vec3_distance(end, farthest_corner(faces, end));
}

// Tukey's biweight: 1 at a sine of 0, and falling smoothly to 0 at `width`.
static float nearness(float sine, float width) {
    float left = lane_at_least(1 - sine * sine * (1 / (width * width)), 0);
    return left * left;
}

static float fit_to_axis(vec3 normal, vec3 axis) {
    float sine = vec3_dot(normal, axis);
    if (lane_abs(sine) > ROUNDED) {
        return 0;
    }
    return (nearness(sine, MACHINED) + nearness(sine, TAPERED) + nearness(sine, ROUNDED)) / 3;
}

// How many of the axes a face runs along, from 0 to 2.
static float fit_of_face(vec3 normal, const bore_matrix *axes) {
    return fit_to_axis(normal, axes->x) + fit_to_axis(normal, axes->y) + fit_to_axis(normal, axes->z);
}

static float fit_of(const surface *gun, const bore_matrix *axes) {
    float sum = 0;
    for (int32_t i = 0; i < gun->count; i++) {
        sum += gun->at[i].share * fit_of_face(gun->at[i].normal, axes);
    }
    return sum;
}

// From the faces that fit `axes` better than `others`. Two sets with an axis in common share most of their fit.
static float fit_beyond(const surface *gun, const bore_matrix *axes, const bore_matrix *others) {
    float sum = 0;
    for (int32_t i = 0; i < gun->count; i++) {
        vec3 normal = gun->at[i].normal;
        sum += gun->at[i].share * lane_at_least(fit_of_face(normal, axes) - fit_of_face(normal, others), 0);
    }
    return sum;
}

static bore_matrix axes_along(vec3 x, vec3 near_y) {
    x = vec3_normalize(x);
    vec3 y = vec3_normalize_or(vec3_reject(near_y, x), vec3_perpendicular(x));
    return (bore_matrix){x, y, vec3_cross(x, y), vec3_zero()};
}

// One step of weighted least squares. A small turn t changes the sine n.a, of a normal and an axis, by t.(a x n).
static bore_matrix turned_to_fit(const surface *gun, const bore_matrix *axes, float width) {
    const float damping = 1e-3F; // Holds still a turn that no face has a say in, such as a tube's roll.
    const vec3 each[3] = {axes->x, axes->y, axes->z};
    bore_matrix stiffness = {{damping, 0, 0}, {0, damping, 0}, {0, 0, damping}, {0, 0, 0}};
    vec3 pull = vec3_zero();
    for (int32_t i = 0; i < 3 * gun->count; i++) {
        const facet *face = &gun->at[i / 3];
        float sine = vec3_dot(face->normal, each[i % 3]);
        if (lane_abs(sine) < width) {
            vec3 lever = vec3_cross(each[i % 3], face->normal);
            float weight = face->share * nearness(sine, width);
            add_outer_product(&stiffness, lever, weight);
            pull = vec3_along(pull, lever, -weight * sine);
        }
    }
    bore_matrix compliance = matrix_inverse(&stiffness);
    vec3 turn = matrix_vector(&compliance, pull);
    return axes_along(vec3_add(axes->x, vec3_cross(turn, axes->x)), vec3_add(axes->y, vec3_cross(turn, axes->y)));
}

// Heeds the faces within `width`, then within half of that, and so on.
static bore_matrix narrowed(const surface *gun, bore_matrix axes, float width) {
    for (int step = 1; width >= MACHINED; step++) {
        axes = turned_to_fit(gun, &axes, width);
        width /= step % STEPS_A_WIDTH == 0 ? 2 : 1;
    }
    return axes;
}

static bore_matrix better_of(const surface *gun, bore_matrix first, bore_matrix second) {
    return fit_of(gun, &second) > fit_of(gun, &first) ? second : first;
}

// A wide start finds the axes from farther off, but a sloping stock can draw it away from ones that were exact.
static bore_matrix refined(const surface *gun, bore_matrix axes) {
    return better_of(gun, narrowed(gun, axes, MACHINED), narrowed(gun, axes, ROUNDED));
}

// A face's normal, and its edge of middle length: in half of a rectangle, the long side.
static bore_matrix seed_at(const bore_gun_faces *faces, const surface *gun, int32_t face) {
    const vec3 *corners = faces->at[face].corners;
    vec3 edges[3];
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = vec3_sub(corners[(i + 1) % 3], corners[i]);
        lengths[i] = vec3_length(edges[i]);
    }
    int middle = 0;
    while (middle < 2 &&
           (lengths[middle] < lengths[(middle + 1) % 3]) == (lengths[middle] < lengths[(middle + 2) % 3])) {
        middle++;
    }
    return axes_along(gun->at[face].normal, vec3_scale(edges[middle], 1 / lengths[middle]));
}

static bool is_an_axis(vec3 direction, const bore_matrix *axes, float sine) {
    vec3 parts = {vec3_dot(direction, axes->x), vec3_dot(direction, axes->y), vec3_dot(direction, axes->z)};
    vec3 squares = vec3_mul(parts, parts);
    return lane_min(squares.x + squares.y, lane_min(squares.y + squares.z, squares.z + squares.x)) < sine * sine;
}

static bool are_alike(const bore_matrix *a, const bore_matrix *b, float sine) {
    return is_an_axis(a->x, b, sine) && is_an_axis(a->y, b, sine);
}

// How much of the gun's length along `axis` has faces that run along that, and fit `axes` plainly better than `others`.
static float run_along(const bore_gun_faces *faces, const surface *gun, vec3 axis, const bore_matrix *axes,
                       const bore_matrix *others) {
    const float plainly_better = 0.5F;
    float low = FLT_MAX, high = -FLT_MAX;
    for (int32_t i = 0; i < 3 * gun->count; i++) {
        float at = vec3_dot(faces->at[i / 3].corners[i % 3], axis);
        low = lane_min(low, at), high = lane_max(high, at);
    }
    const float stretch = (high - low) / STRETCHES;
    bool is_covered[STRETCHES + 1] = {false};
    int covered = 0;
    for (int32_t i = 0; stretch > 0 && lane_is_finite(stretch) && i < gun->count; i++) {
        vec3 normal = gun->at[i].normal;
        if (fit_to_axis(normal, axis) < plainly_better ||
            fit_of_face(normal, axes) - fit_of_face(normal, others) < plainly_better) {
            continue;
        }
        const vec3 *corners = faces->at[i].corners;
        vec3 at = {vec3_dot(corners[0], axis), vec3_dot(corners[1], axis), vec3_dot(corners[2], axis)};
        int first =
            lane_to_int(lane_clamp((lane_min(at.x, lane_min(at.y, at.z)) - low) / stretch + 0.5F, 0, STRETCHES));
        int end = lane_to_int(lane_clamp((lane_max(at.x, lane_max(at.y, at.z)) - low) / stretch + 0.5F, 0, STRETCHES));
        for (int k = first; k < end; k++) {
            covered += !is_covered[k];
            is_covered[k] = true;
        }
    }
    return covered > 0 ? (float)covered * stretch : 0;
}

// Along any of `axes` that isn't also one of `others`.
static float longest_run(const bore_gun_faces *faces, const surface *gun, const bore_matrix *axes,
                         const bore_matrix *others) {
    const vec3 each[3] = {axes->x, axes->y, axes->z};
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        if (!is_an_axis(each[i], others, ROUNDED / 2)) {
            longest = lane_max(longest, run_along(faces, gun, each[i], axes, others));
        }
    }
    return longest;
}

// A raked stock or grip shares the gun's sideways axis, and may have more surface than the barrel. But it is shorter.
static bool outruns(const bore_gun_faces *faces, const surface *gun, const bore_matrix *first,
                    const bore_matrix *second) {
    const float plainly_longer = 1.4F;
    const float least_share = 0.45F; // Of the gun's length. Chance lines up less of a rounded shape.
    bool shares_axis = is_an_axis(first->x, second, TAPERED) || is_an_axis(first->y, second, TAPERED) ||
                       is_an_axis(first->z, second, TAPERED);
    float run = shares_axis ? longest_run(faces, gun, first, second) : 0;
    return run > least_share * gun->length && run > plainly_longer * longest_run(faces, gun, second, first);
}

// Tries `best` pitched about each of its axes, to each axis that was found. A round barrel's facets give its direction,
// but at any roll.
static bore_matrix along_barrel(const bore_gun_faces *faces, const surface *gun, const bore_matrix *found, int count,
                                const bore_matrix *best) {
    const vec3 sides[3] = {best->x, best->y, best->z};
    bore_matrix barrel = *best;
    float most = 0;
    for (int i = 0; i < 9 * count; i++) {
        const vec3 each[3] = {found[i / 9].x, found[i / 9].y, found[i / 9].z};
        vec3 along = each[i / 3 % 3], side = sides[i % 3];
        if (lane_abs(vec3_dot(along, side)) > TAPERED || is_an_axis(along, best, ROUNDED / 2)) {
            continue;
        }
        bore_matrix pitched = axes_along(along, side);
        if (outruns(faces, gun, &pitched, best) && fit_of(gun, &pitched) > most) {
            most = fit_of(gun, &pitched), barrel = pitched;
        }
    }
    return barrel;
}

// Refines the best few of the faces' own axes that differ from each other. The heap's end has its larger faces.
static bore_matrix search(const bore_gun_faces *faces, const surface *gun, bore_matrix start) {
    bore_matrix found[1 + SEEDS_REFINED] = {start}, best = start;
    int found_count = 1;
    const int32_t count = gun->count < SEEDS ? gun->count : SEEDS;
    bore_matrix seeds[SEEDS];
    float fits[SEEDS];
    for (int32_t i = 0; i < count; i++) {
        seeds[i] = seed_at(faces, gun, gun->count - 1 - i);
        fits[i] = fit_of(gun, &seeds[i]);
    }
    for (int tried = 0; tried < SEEDS_REFINED && tried < count; tried++) {
        int32_t next = 0;
        for (int32_t i = 1; i < count; i++) {
            next = fits[i] > fits[next] ? i : next;
        }
        found[found_count] = refined(gun, seeds[next]);
        best = better_of(gun, best, found[found_count++]);
        for (int32_t i = 0; i < count; i++) {
            fits[i] = are_alike(&seeds[i], &seeds[next], 2 * MACHINED) ? 0 : fits[i];
        }
    }
    return along_barrel(faces, gun, found, found_count, &best);
}

static float covariance(const surface *gun, vec3 a, vec3 b) {
    return vec3_dot(a, matrix_vector(&gun->spread, b));
}

// The same axes, with X along the gun's length.
static bore_matrix longest_first(const surface *gun, const bore_matrix *axes) {
    float x = covariance(gun, axes->x, axes->x), y = covariance(gun, axes->y, axes->y),
          z = covariance(gun, axes->z, axes->z);
    if (x >= y && x >= z) {
        return *axes;
    }
    return y >= z ? axes_along(axes->y, axes->z) : axes_along(axes->z, axes->x);
}

// How much the gun leans to one side, seen from its end, as a correlation. It is 0 where its two sides are alike.
static float lean_of(const surface *gun, const bore_matrix *axes) {
    const float least_spread = 1e-12F;
    bore_matrix end = longest_first(gun, axes);
    float spreads = covariance(gun, end.y, end.y) * covariance(gun, end.z, end.z);
    return lane_abs(covariance(gun, end.y, end.z)) / lane_sqrt(lane_at_least(spreads, least_spread));
}

static vec3 mirrored(vec3 axis, vec3 normal) {
    return vec3_along(axis, normal, -2 * vec3_dot(axis, normal));
}

// Whether `axes` are `others` rolled about the gun's length, to where its two sides are alike: its lean is plainly
// less, and the mirror image of `others` fits as well as they do. A magazine on one side fails the second test.
static bool rights_a_roll(const surface *gun, const bore_matrix *axes, const bore_matrix *others) {
    const float least_lean = 0.04F, plainly_less = 0.4F; // A bolt's handle gives less lean than that.
    const float sampling_error = 0.04F;
    bore_matrix end = longest_first(gun, axes);
    bore_matrix image = axes_along(mirrored(others->x, end.y), mirrored(others->y, end.y));
    float lean = lean_of(gun, others);
    return lean > least_lean && lean_of(gun, axes) < plainly_less * lean && is_an_axis(end.x, others, ROUNDED) &&
           !are_alike(axes, others, ROUNDED / 2) && fit_of(gun, &image) > fit_of(gun, others) - sampling_error;
}

// The facets of a fat tube outweigh the flat sides of its grips, at any of their angles. So the roll is also tried
// that the gun's section suggests.
static bore_matrix stood_upright(const surface *gun, const bore_matrix *axes) {
    bore_matrix end = longest_first(gun, axes);
    // With the section's covariances yy, zz and yz, a principal axis is at half the angle of (yy - zz, 2 yz).
    float cosine = covariance(gun, end.y, end.y) - covariance(gun, end.z, end.z),
          sine = 2 * covariance(gun, end.y, end.z);
    float length = lane_sqrt(cosine * cosine + sine * sine);
    if (!(length > 0)) {
        return *axes;
    }
    vec3 principal =
        vec3_along(vec3_scale(end.y, lane_abs(cosine) / length + 1), end.z, (cosine < 0 ? -sine : sine) / length);
    bore_matrix upright = narrowed(gun, axes_along(end.x, principal), ROUNDED / 2);
    return rights_a_roll(gun, &upright, axes) ? upright : *axes;
}

static bore_matrix best_axes(const bore_gun_faces *faces, const surface *gun, const bore_matrix *modelled) {
    const float plainly_better = 2, least_gain = 0.02F; // Chance gives a rounded gun about half of that gain.
    bore_matrix found = search(faces, gun, refined(gun, axes_along(modelled->x, modelled->y)));
    bore_matrix best = stood_upright(gun, &found);
    best.origin = modelled->origin;
    float gain = fit_beyond(gun, &best, modelled), loss = fit_beyond(gun, modelled, &best);
    bool is_better = gain > plainly_better * loss && gain - loss > least_gain;
    return is_better || rights_a_roll(gun, &best, modelled) || outruns(faces, gun, &best, modelled) ? best : *modelled;
}

bore_matrix bore_gun_axes(const bore_gun_faces *faces, const bore_matrix *modelled) {
    return bore_lone_gun_axes(faces, modelled, modelled);
}

bore_matrix bore_lone_gun_axes(const bore_gun_faces *faces, const bore_matrix *scene, const bore_matrix *node) {
    const float rounding = 1e-3F; // The node's axes are often the scene's in another order.
    if (faces->count == 0) {
        return *scene;
    }
    surface gun = {0};
    weigh(faces, &gun);
    return best_axes(faces, &gun, fit_of(&gun, node) > fit_of(&gun, scene) + rounding ? node : scene);
}
