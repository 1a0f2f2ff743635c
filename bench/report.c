// The benchmark's output, for people and for scripts.
#include "report.h"

#include <math.h>
#include <stdio.h>

typedef struct processor {
    char name[128];
} processor;

// The name stops short of any character that JSON would need escaped.
static processor find_processor(void) {
    processor found = {"unknown"};
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) {
        return found;
    }
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %127[^\n\t\"\\]", found.name) == 1) {
            break;
        }
    }
    fclose(file);
    return found;
}

static double time_ns(const race *event, int i) {
    return event->standings[i].ns_per_character;
}

/// Not a number where that rival didn't run.
static double speedup_over(const race *event, int i, rival_kind kind) {
    double rival_ns = event->standings[i].rival_ns[kind];
    return rival_ns > 0 ? rival_ns / time_ns(event, i) : (double)NAN;
}

static double speedup(const race *event, int i) {
    return speedup_over(event, i, RIVAL_BASELINE);
}

static double ratio(const race *event, int i) {
    return 1 / speedup(event, i);
}

static double speedup_over_ozz(const race *event, int i) {
    return speedup_over(event, i, RIVAL_OZZ);
}

static double aim_error_deg(const race *event, int i) {
    return aims(&event->standings[i]) ? event->standings[i].worst.aim_error_deg : (double)NAN;
}

static double grip_drift_m(const race *event, int i) {
    return aims(&event->standings[i]) ? event->standings[i].worst.grip_drift_m : (double)NAN;
}

static double bytes_per_character(const race *event, int i) {
    const footprint *memory = &event->standings[i].memory;
    return memory->each > 0 ? (double)memory->each + (double)memory->shared / CROWD_SIZE : (double)NAN;
}

static double state_bytes(const race *event, int i) {
    return event->standings[i].memory.each > 0 ? (double)event->standings[i].memory.state : (double)NAN;
}

/// Leaves the cell empty for a figure that isn't a number.
static void print_cell(int width, int decimals, double figure) {
    if (isnan(figure)) {
        printf(" %*s", width, "");
    } else {
        printf(" %*.*f", width, decimals, figure);
    }
}

static void print_heading(const standing *row) {
    printf("\n%-24s %14s", "", "ns a character");
    for (int kind = 0; kind < RIVAL_COUNT; kind++) {
        printf(" %16s", row->rival_ns[kind] > 0 ? row->who.match->rivals[kind] : "");
    }
    printf(" %16s %16s\n", "worst aim (deg)", "worst grip (mm)");
}

void report_text(const race *event) {
    printf("%d characters of %d joints, local poses in and out\n", CROWD_SIZE, JOINT_COUNT);
    printf("%s, vector width %d, one thread, median of %d rounds\n", find_processor().name, (int)event->width,
           event->rounds);
    printf("Under a rival's name: how many times as fast as it, in the same rounds\n");
    for (int i = 0; i < event->count; i++) {
        const standing *row = &event->standings[i];
        if (i == 0 || row->who.match != row[-1].who.match) {
            print_heading(row);
        }
        printf("%-24s %14.1f", row->who.name, time_ns(event, i));
        print_cell(16, 3, speedup(event, i));
        print_cell(16, 3, speedup_over_ozz(event, i));
        print_cell(16, 6, aim_error_deg(event, i));
        print_cell(16, 6, 1000 * grip_drift_m(event, i));
        printf("\n");
        const footprint *memory = &event->standings[i].memory;
        if (memory->each > 0) {
            printf("%-24s %14.0f bytes a character with its pose, of which %zu are state\n", "",
                   bytes_per_character(event, i), memory->state);
        }
    }
    const setup_times *setup = &event->setup;
    if (setup->character_triangles == 0) {
        return;
    }
    printf("\nSet-up of a character of %d triangles and a gun of %d: %.0f ms with the gun apart, %.0f ms with it in "
           "hand\n",
           (int)setup->character_triangles, (int)setup->gun_triangles, setup->separate_gun_ms, setup->own_gun_ms);
    printf("A check of the same: %.0f ms\n", setup->check_ms);
}

void report_verdicts(const race *event) {
    for (int i = 0; i < event->count; i++) {
        const standing *row = &event->standings[i];
        if (aims(row)) {
            printf("%-24s aims within %.6f degrees, with hands within %.6f mm\n", row->who.name,
                   aim_error_deg(event, i), 1000 * grip_drift_m(event, i));
        } else {
            printf("%-24s has %d wrong results\n", row->who.name, row->wrong_characters);
        }
    }
}

static void print_json_column(const race *event, const char *key, double (*figure)(const race *, int)) {
    printf(" \"%s\": {", key);
    for (int i = 0; i < event->count; i++) {
        printf("%s\"%s\": ", i > 0 ? ", " : "", event->standings[i].who.name);
        if (isfinite(figure(event, i))) {
            printf("%.5g", figure(event, i));
        } else {
            printf("null");
        }
    }
    printf("},\n");
}

static void print_json_rivals(const race *event, const char *key, rival_kind kind) {
    printf(" \"%s\": {", key);
    for (int i = 0; i < event->count; i++) {
        const standing *row = &event->standings[i];
        printf("%s\"%s\": ", i > 0 ? ", " : "", row->who.name);
        if (row->rival_ns[kind] > 0) {
            printf("\"%s\"", row->who.match->rivals[kind]);
        } else {
            printf("null");
        }
    }
    printf("},\n");
}

void report_json(const race *event) {
    printf("{\n");
    print_json_rivals(event, "baseline_rival", RIVAL_BASELINE);
    print_json_rivals(event, "ozz_rival", RIVAL_OZZ);
    print_json_column(event, "ns_per_character", time_ns);
    print_json_column(event, "speedup_over_baseline", speedup);
    print_json_column(event, "speedup_over_ozz", speedup_over_ozz);
    print_json_column(event, "ratio_to_baseline", ratio);
    print_json_column(event, "aim_error_deg", aim_error_deg);
    print_json_column(event, "grip_drift_m", grip_drift_m);
    print_json_column(event, "bytes_per_character", bytes_per_character);
    print_json_column(event, "state_bytes", state_bytes);
    printf(" \"setup_ms\": {\"separate_gun\": %.4g, \"own_gun\": %.4g, \"check\": %.4g},\n",
           event->setup.separate_gun_ms, event->setup.own_gun_ms, event->setup.check_ms);
    printf(" \"width\": %d, \"processor\": \"%s\", \"characters\": %d, \"joints\": %d, \"rounds\": %d\n}\n",
           (int)event->width, find_processor().name, CROWD_SIZE, JOINT_COUNT, event->rounds);
}
