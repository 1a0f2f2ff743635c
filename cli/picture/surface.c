// Draws a figure's triangles as SVG. A depth buffer finds the ones that show, and only those are written. Where they
// are still too many, corners snap to a coarser grid: neighbours keep their shared edges while the smallest collapse.
#include "cli/picture/surface.h"

#include "cli/base/memory.h"
#include "cli/base/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PER_PIXEL = 4,  ///< Corners are whole steps, which are short to write.
    STEPS_PER_SAMPLE = 2, ///< Of the depth buffer.
    MAX_TRIANGLES = 8500, ///< In one view. At about 50 bytes each, three views stay under 1.5 MB.
};

static const float AMBIENT = 0.26F, DIRECT = 0.58F;      ///< Together under 1, so that white stands out from the panel.
static const bore_vec3 TO_LIGHT = {-0.36F, 0.48F, 0.8F}; ///< Right, up and back of the camera; a unit vector.

/// A triangle in steps across and down the panel, with z toward the viewer.
typedef struct flat_triangle {
    bore_vec3 corners[3];
    const facet *source;
    float depth;
    bool shows;
} flat_triangle;

typedef struct sample {
    flat_triangle *nearest;
    float z;
} sample;

typedef struct raster {
    int columns, rows;
    sample *samples;
    flat_triangle *triangles;
} raster;

static sample *sample_at(const raster *grid, int column, int row) {
    return &grid->samples[(size_t)row * (size_t)grid->columns + (size_t)column];
}

static flat_triangle flatten(const camera *view, const facet *source, float snap) {
    flat_triangle flat = {.source = source};
    for (int i = 0; i < 3; i++) {
        svg_point at = camera_project(view, source->corners[i]);
        flat.corners[i] =
            (bore_vec3){roundf(at.x * STEPS_PER_PIXEL / snap) * snap, roundf(at.y * STEPS_PER_PIXEL / snap) * snap,
                        vec3_dot(source->corners[i], view->back)};
        flat.depth += flat.corners[i].z / 3;
    }
    return flat;
}

/// Twice the signed area of the triangle from `a` to `b` to (x, y).
static float edge(bore_vec3 a, bore_vec3 b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static int sample_index(float steps, int count) {
    return (int)glm_clamp(steps / STEPS_PER_SAMPLE, 0, (float)(count - 1));
}

static void fill(const raster *grid, flat_triangle *flat) {
    bore_vec3 a = flat->corners[0], b = flat->corners[1], c = flat->corners[2];
    float area = edge(a, b, c.x, c.y);
    if (area == 0) {
        return;
    }
    int left = sample_index(fminf(a.x, fminf(b.x, c.x)), grid->columns);
    int right = sample_index(fmaxf(a.x, fmaxf(b.x, c.x)), grid->columns);
    int bottom = sample_index(fmaxf(a.y, fmaxf(b.y, c.y)), grid->rows);
    for (int row = sample_index(fminf(a.y, fminf(b.y, c.y)), grid->rows); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            float x = ((float)column + 0.5F) * STEPS_PER_SAMPLE, y = ((float)row + 0.5F) * STEPS_PER_SAMPLE;
            float share_a = edge(b, c, x, y) / area, share_b = edge(c, a, x, y) / area;
            float share_c = edge(a, b, x, y) / area;
            float z = share_a * a.z + share_b * b.z + share_c * c.z;
            sample *here = sample_at(grid, column, row);
            if (share_a >= 0 && share_b >= 0 && share_c >= 0 && (!here->nearest || z > here->z)) {
                *here = (sample){flat, z};
            }
        }
    }
}

/// Fills the depth buffer, with corners snapped to multiples of `snap` steps. Returns how many triangles show.
static size_t render(const raster *grid, const camera *view, const figure *posed, float snap) {
    size_t sample_count = (size_t)grid->columns * (size_t)grid->rows;
    memset(grid->samples, 0, sample_count * sizeof *grid->samples);
    for (size_t i = 0; i < posed->facet_count; i++) {
        grid->triangles[i] = flatten(view, &posed->facets[i], snap);
        fill(grid, &grid->triangles[i]);
    }
    size_t showing = 0;
    for (size_t i = 0; i < sample_count; i++) {
        flat_triangle *nearest = grid->samples[i].nearest;
        if (nearest && !nearest->shows) {
            nearest->shows = true;
            showing++;
        }
    }
    return showing;
}

static bool raster_create(raster *grid, const camera *view, const figure *posed) {
    grid->columns = (int)view->width * STEPS_PER_PIXEL / STEPS_PER_SAMPLE;
    grid->rows = (int)view->height * STEPS_PER_PIXEL / STEPS_PER_SAMPLE;
    grid->samples = allocate((size_t)grid->columns * (size_t)grid->rows, sizeof *grid->samples, NULL);
    grid->triangles = allocate(posed->facet_count, sizeof *grid->triangles, NULL);
    return grid->samples && grid->triangles;
}

static void raster_free(raster *grid) {
    free(grid->samples);
    free(grid->triangles);
}

/// Far to near, and otherwise in the mesh's order, so that the file is the same with any qsort.
static int compare_depths(const void *first, const void *second) {
    const flat_triangle *a = first, *b = second;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return (a->source > b->source) - (a->source < b->source);
}

static unsigned encode_channel(float linear) {
    return (unsigned)lroundf(255 * powf(glm_clamp_zo(linear), 1 / 2.2F));
}

/// Both faces are lit alike, so neither mirroring nor a mesh's winding matters.
static float brightness(const camera *view, const facet *source) {
    const bore_vec3 *corner = source->corners;
    bore_vec3 normal = vec3_normalize(vec3_cross(vec3_sub(corner[1], corner[0]), vec3_sub(corner[2], corner[0])));
    bore_vec3 seen = {vec3_dot(normal, view->right), vec3_dot(normal, view->up), vec3_dot(normal, view->back)};
    return AMBIENT + DIRECT * fmaxf(copysignf(1, seen.z) * vec3_dot(seen, TO_LIGHT), 0);
}

static void write_triangles(buffer *svg, const camera *view, const flat_triangle *triangles, size_t count) {
    // The stroke closes the hairline that antialiasing leaves between neighbours.
    buffer_add(svg, "<g class=\"mesh\" transform=\"scale(%g)\" stroke-width=\"2\">\n", 1.0 / STEPS_PER_PIXEL);
    for (const flat_triangle *flat = triangles; flat < triangles + count; flat++) {
        if (flat->shows) {
            bore_vec3 a = flat->corners[0], b = flat->corners[1], c = flat->corners[2];
            bore_vec3 lit = vec3_scale(flat->source->colour, brightness(view, flat->source));
            buffer_add(svg, "<path d=\"M%d %dl%d %d %d %dz\" color=\"#%02x%02x%02x\"/>\n", (int)a.x, (int)a.y,
                       (int)(b.x - a.x), (int)(b.y - a.y), (int)(c.x - b.x), (int)(c.y - b.y), encode_channel(lit.x),
                       encode_channel(lit.y), encode_channel(lit.z));
        }
    }
    buffer_add(svg, "</g>\n<style>.mesh path{fill:currentColor;stroke:currentColor}</style>\n");
}

void surface_draw(buffer *svg, const camera *view, const figure *posed) {
    raster grid;
    if (raster_create(&grid, view, posed)) {
        for (int snap = 1; render(&grid, view, posed, (float)snap) > MAX_TRIANGLES;) {
            snap += 1 + snap / 2;
        }
        qsort(grid.triangles, posed->facet_count, sizeof *grid.triangles, compare_depths);
        write_triangles(svg, view, grid.triangles, posed->facet_count);
    } else {
        svg->failed = true;
    }
    raster_free(&grid);
}

/// One rectangle for each run of covered samples in a row.
static void write_runs(buffer *svg, const raster *grid, int row) {
    for (int column = 0; column < grid->columns; column++) {
        int start = column;
        while (column < grid->columns && sample_at(grid, column, row)->nearest) {
            column++;
        }
        if (column > start) {
            buffer_add(svg, "M%d %dH%dv1H%d", start, row, column, start);
        }
    }
}

void surface_draw_silhouette(buffer *svg, const camera *view, const figure *posed, const char *style) {
    raster grid;
    if (!raster_create(&grid, view, posed)) {
        svg->failed = true;
    } else if (render(&grid, view, posed, 1) > 0) {
        buffer_add(svg, "<path transform=\"scale(%g)\" %s d=\"", (double)STEPS_PER_SAMPLE / STEPS_PER_PIXEL, style);
        for (int row = 0; row < grid.rows; row++) {
            write_runs(svg, &grid, row);
        }
        buffer_add(svg, "\"/>\n");
    }
    raster_free(&grid);
}
