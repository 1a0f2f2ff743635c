// The scene within one build: widths, flush-to-zero and rollback. scripts/check-same-bits compares builds.
#include "float_mode.h"
#include "scene.h"
#include "support/random.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>

/// The scene as it went at width 1, with a copy of the state before each frame.
static frame_hashes expected[FRAME_COUNT];
static actor saved[FRAME_COUNT][ACTOR_COUNT];
static sightings first_seen;

static int play_first(void **state) {
    (void)state;
    cast players = cast_create(1);
    actor actors[ACTOR_COUNT];
    scene_start(&players, actors);
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        memcpy(saved[frame], actors, sizeof actors);
        expected[frame] = scene_play(&players, actors, 0, ACTOR_COUNT, frame, &first_seen);
    }
    cast_destroy(&players);
    return 0;
}

static void replay(const cast *players, actor *actors, uint32_t from, uint32_t end) {
    sightings seen = {0};
    for (uint32_t frame = from; frame < end && frame < FRAME_COUNT; frame++) {
        frame_hashes hashes = scene_play(players, actors, 0, ACTOR_COUNT, frame, &seen);
        for (int part = 0; part < PART_COUNT; part++) {
            if (hashes.parts[part] != expected[frame].parts[part]) {
                fail_msg("At width %d from frame %u, frame %u differs in its %s",
                         bore_aim_width(players->roles[SOLDIER].held_lock), from, frame, part_names[part]);
            }
        }
    }
}

static void play_at_width(int32_t width) {
    cast players = cast_create(width);
    actor actors[ACTOR_COUNT];
    scene_start(&players, actors);
    replay(&players, actors, 0, FRAME_COUNT);
    cast_destroy(&players);
}

static void every_feature_shows(void **state) {
    (void)state;
    assert_true(scene_was_complete(&first_seen));
}

// Where behaviour changes on purpose, put the new value in pinned_hash.txt.
static void the_scene_gives_the_pinned_hash(void **state) {
    (void)state;
    char hash[sizeof PINNED_HASH];
    snprintf(hash, sizeof hash, "%016" PRIx64, scene_hash(expected));
    assert_string_equal(hash, PINNED_HASH);
}

static void every_width_agrees(void **state) {
    (void)state;
    for (int32_t width = 4; width <= 16; width *= 2) {
        play_at_width(width);
    }
}

static void flushing_subnormals_changes_nothing(void **state) {
    (void)state;
    if (!flush_subnormals(true)) {
        skip();
    }
    play_at_width(1);
    play_at_width(0);
}

static int stop_flushing(void **state) {
    (void)state;
    return !flush_subnormals(false);
}

static void a_restored_copy_replays_the_same_bits_and_event_ids(void **state) {
    (void)state;
    enum {
        ROLLBACKS = 1000,
        MOST_FRAMES = 12
    };
    cast players = cast_create(0);
    actor actors[ACTOR_COUNT];
    dice source = {1};
    for (int i = 0; i < ROLLBACKS; i++) {
        uint32_t frame = (uint32_t)dice_below(&source, FRAME_COUNT);
        memcpy(actors, saved[frame], sizeof actors);
        replay(&players, actors, frame, frame + 1 + (uint32_t)dice_below(&source, MOST_FRAMES));
    }
    cast_destroy(&players);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_shows),
        cmocka_unit_test(the_scene_gives_the_pinned_hash),
        cmocka_unit_test(every_width_agrees),
        cmocka_unit_test_teardown(flushing_subnormals_changes_nothing, stop_flushing),
        cmocka_unit_test(a_restored_copy_replays_the_same_bits_and_event_ids),
    };
    return cmocka_run_group_tests(tests, play_first, NULL);
}
