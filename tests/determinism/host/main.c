// Usage: scene WIDTH exact|flush
// Prints the scene's hashes, a line for each part of each frame, and then the one that is pinned.
#include "../float_mode.h"
#include "../scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(HOST_THREADS)
#include <pthread.h>
#endif

/// Part of the crowd, played from the first frame to the last.
typedef struct share {
    const cast *players;
    actor *actors;
    uint32_t first, end;
    frame_hashes frames[FRAME_COUNT];
    sightings seen;
} share;

static void *play_share(void *argument) {
    share *self = argument;
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        self->frames[frame] = scene_play(self->players, self->actors, self->first, self->end, frame, &self->seen);
    }
    return NULL;
}

#if defined(HOST_THREADS)
/// The split falls among the soldiers, so both threads use the same shooter, clips and solvers, with no lock.
static bool play(share *whole) {
    static share other;
    other = *whole;
    other.end = whole->first = ACTOR_COUNT / 3;
    pthread_t thread;
    if (pthread_create(&thread, NULL, play_share, &other) != 0) {
        return false;
    }
    play_share(whole);
    pthread_join(thread, NULL);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        for (int part = 0; part < PART_COUNT; part++) {
            whole->frames[frame].parts[part] += other.frames[frame].parts[part];
        }
    }
    return true;
}
#else
static bool play(share *whole) {
    play_share(whole);
    return scene_was_complete(&whole->seen);
}
#endif

int main(int count, char **arguments) {
    if (count != 3 || !flush_subnormals(strcmp(arguments[2], "flush") == 0)) {
        fputs("Give a width, then \"exact\" or, where the processor can, \"flush\".\n", stderr);
        return EXIT_FAILURE;
    }
    static actor actors[ACTOR_COUNT];
    static cast players;
    static share whole = {.players = &players, .actors = actors, .end = ACTOR_COUNT};
    players = cast_create((int32_t)strtol(arguments[1], NULL, 10));
    scene_start(&players, actors);
    bool played = play(&whole);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        for (int part = 0; part < PART_COUNT; part++) {
            printf("frame %d %s %016" PRIx64 "\n", frame, part_names[part], whole.frames[frame].parts[part]);
        }
    }
    printf("%016" PRIx64 "\n", scene_hash(whole.frames));
    fprintf(stderr, "width %d\n", (int)bore_aim_width(players.roles[SOLDIER].held_lock));
    cast_destroy(&players);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
