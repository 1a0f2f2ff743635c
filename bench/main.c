// boresight-bench: times ways of aiming a crowd, its guns and set-up, and fails if any of them does its job badly.
#include "contenders/squad.h"
#include "report.h"
#include "scaling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const match plain = {HEAT_UPPER_BODY, {"baseline", "ozz"}};
static const match compact = {HEAT_UPPER_BODY, {"baseline_compact", "ozz_compact"}};
static const match whole_body = {HEAT_WHOLE_BODY, {"baseline", "ozz"}};
static const match shooters = {HEAT_SHOOTERS, {"baseline", "ozz_pipeline"}};

// An entry with a width runs only on a processor that has wider vectors, since `aim_batch` covers the widest.
static const entry entries[] = {
    {"baseline", &baseline_contender, &plain, 0},
#ifdef BENCH_HAS_OZZ
    {"ozz", &ozz_contender, &plain, 0},
#endif
    {"aim_single", &aim_single_contender, &plain, 0},
    {"aim_batch", &aim_batch_contender, &plain, 0},
    {"aim_batch_width_8", &aim_batch_contender, &plain, 8},
    {"aim_batch_width_4", &aim_batch_contender, &plain, 4},
    {"aim_batch_width_1", &aim_batch_contender, &plain, 1},
    {"aim_batch_with_results", &aim_batch_with_results_contender, &plain, 0},
    {"full_batch", &full_batch_contender, &plain, 0},
    {"gun_idle", &gun_idle_contender, &plain, 0},
    {"baseline_compact", &baseline_compact_contender, &compact, 0},
#ifdef BENCH_HAS_OZZ
    {"ozz_compact", &ozz_compact_contender, &compact, 0},
#endif
    {"aim_compact", &aim_compact_contender, &compact, 0},
    {"whole_body_batch", &whole_body_batch_contender, &whole_body, 0},
    {"whole_body_single", &whole_body_single_contender, &whole_body, 0},
#ifdef BENCH_HAS_OZZ
    {"ozz_pipeline", &ozz_pipeline_contender, &shooters, 0},
#endif
    {"shooter", &shooter_contender, &shooters, 0},
    {"shooter_full", &shooter_full_contender, &shooters, 0},
    {"shooter_distant", &shooter_distant_contender, &shooters, 0},
};

enum {
    ENTRY_COUNT = sizeof entries / sizeof *entries,
    CHECK_ROUNDS = 2,
    SETUP_TRIANGLES = 100000,
    CHECK_TRIANGLES = 4000,
    EXIT_USAGE = 2,
};
_Static_assert((int)ENTRY_COUNT <= (int)MAX_ENTRIES, "Raise MAX_ENTRIES");

static const char usage[] =
    "Usage: boresight-bench [--json | --check | --scaling | CONTENDER...]\n"
    "\n"
    "Times Boresight and a plain cglm solver on the same crowd, and fails if one misses.\n"
    "\n"
    "  --json     Print one JSON object in place of the table\n"
    "  --check    Only check that every contender does its job\n"
    "  --scaling  Compare crowds of 1 to 16,384, on one thread and on two\n"
    "\n"
    "With the names of contenders, it times only those and their baselines, as for a profiler.\n";

static bool is_among(const char *name, char *const *names) {
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool are_contenders(char *const *names, int count) {
    for (int i = 0; i < ENTRY_COUNT; i++) {
        count -= is_among(entries[i].name, names);
    }
    return count == 0;
}

static bool is_wanted(const entry *who, char *const *names) {
    for (const entry *other = entries; other < entries + ENTRY_COUNT; other++) {
        if (is_among(other->name, names) && strcmp(other->match->rivals[RIVAL_BASELINE], who->name) == 0) {
            return true;
        }
    }
    return is_among(who->name, names);
}

/// `names` ends with NULL. Without it, every contender runs.
static bool run(race *event, crowd *people, char *const *names, bore_error *error) {
    event->width = squad_widest(&people->body, error);
    if (event->width == 0) {
        return false;
    }
    for (int i = 0; i < ENTRY_COUNT; i++) {
        if (entries[i].max_width < event->width && (!names || is_wanted(&entries[i], names))) {
            event->standings[event->count++].who = entries[i];
        }
    }
    return race_run(event, people, error);
}

// A control: a pass means nothing if the poses pass before they are aimed.
static bool judge_sees_a_miss(crowd *people) {
    verdict unaimed = {0};
    crowd_animate(people);
    judge_crowd(people, (extras){0}, &unaimed);
    if (verdict_passes(unaimed)) {
        fprintf(stderr, "boresight-bench: the judge passed a crowd that nobody had aimed.\n");
    }
    return !verdict_passes(unaimed);
}

static bool all_hit(const race *event) {
    bool hit = true;
    for (const standing *row = event->standings; row < event->standings + event->count; row++) {
        if (race_passed(row)) {
            continue;
        }
        if (aims(row)) {
            fprintf(stderr, "boresight-bench: %s failed: aim off by %g degrees, a hand by %g m, %d joints disturbed.\n",
                    row->who.name, row->worst.aim_error_deg, row->worst.grip_drift_m, row->worst.wrong_joints);
        } else {
            fprintf(stderr, "boresight-bench: %s failed: %d wrong results.\n", row->who.name, row->wrong_characters);
        }
        hit = false;
    }
    return hit;
}

static int benchmark(int rounds, char *const *names, void (*report)(const race *)) {
    bore_error error = {.status = BORE_OUT_OF_MEMORY, .message = "Out of memory."};
    race event = {.rounds = rounds};
    crowd *people = crowd_create(CROWD_SIZE);
    bool passed = false;
    bool only_checks = rounds == CHECK_ROUNDS;
    if (people && run(&event, people, names, &error) &&
        (names || time_setup(&event.setup, only_checks ? CHECK_TRIANGLES : SETUP_TRIANGLES,
                             only_checks ? 1 : MAX_SETUP_ROUNDS, &error))) {
        report(&event);
        passed = all_hit(&event) && judge_sees_a_miss(people);
    } else {
        fprintf(stderr, "boresight-bench: %s\n", error.message);
    }
    crowd_destroy(people);
    return passed && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int compare_sizes(void) {
    bore_error error = {.status = BORE_OUT_OF_MEMORY, .message = "Out of memory."};
    entry chosen[ENTRY_COUNT];
    int count = 0;
    for (const entry *who = entries; who < entries + ENTRY_COUNT; who++) {
        if (who->max_width == 0 && who->match != &compact && !who->runner->count_wrong &&
            who->runner != &aim_batch_with_results_contender) {
            chosen[count++] = *who;
        }
    }
    if (scaling_report(chosen, count, &error)) {
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "boresight-bench: %s\n", error.message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (are_contenders(argv + 1, argc - 1)) {
        return benchmark(MAX_ROUNDS, argc > 1 ? argv + 1 : NULL, report_text);
    }
    const char *option = argc == 2 ? argv[1] : "";
    if (strcmp(option, "--json") == 0) {
        return benchmark(MAX_ROUNDS, NULL, report_json);
    }
    if (strcmp(option, "--check") == 0) {
        return benchmark(CHECK_ROUNDS, NULL, report_verdicts);
    }
    if (strcmp(option, "--scaling") == 0) {
        return compare_sizes();
    }
    bool asked = strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0;
    fputs(usage, asked ? stdout : stderr);
    return asked ? EXIT_SUCCESS : EXIT_USAGE;
}
