// The batch calls: the same bits at every width and in any company, with no allocation.

#include "runtime/batch/dispatch.h" // First, as its parameters share names with the tests' types.

#include "aim/aimed.h"
#include "aim/variety.h"
#include "boresight/chain.h"

#include <stdlib.h>

enum {
    CROWD = 77,
    SOLVERS = 20,
    FRAMES = 12
};

/// Width 16's source, compiled without AVX-512 so that it runs on any processor.
extern bore_kernel *const portable_kernels_16[BORE_JOB_KINDS];

typedef struct character {
    pose posed;
    bore_aim_state state;
    bore_aim_result result;
    bore_chain_state chain_state;
    bore_chain_result chain_result;
} character;

typedef enum method {
    ONE_BY_ONE,
    BATCH,
    PORTABLE_16
} method;

static int allocations;

static void *counted_allocate(void *user, size_t size) {
    (void)user;
    allocations++;
    return malloc(size);
}

static void counted_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static bore_chain *chain_for(const figure *body, int seed) {
    bore_chain_def def = bore_default_chain_def();
    def.link_count = 2;
    def.links[0] = (bore_link_def){bore_joint_named("neck"), 0.4F, 40};
    def.links[1].joint = bore_joint_named("head");
    def.effector = bore_joint_named(seed % 2 ? "head" : "");
    def.half_life_s = seed % 3 ? 0 : 0.1F;
    def.max_width = body->def.max_width;
    def.allocator = body->def.allocator;
    return bore_chain_create(body->skeleton, &def, NULL);
}

static void run_portably(bore_job_kind kind, const void *jobs) {
    for (int first = 0; first < CROWD; first += 16) {
        bore_job some[16];
        int count = CROWD - first < 16 ? CROWD - first : 16;
        memcpy(some, (const bore_job *)jobs + first, (size_t)count * sizeof(bore_job));
        portable_kernels_16[kind](some, count, FRAME_S, NULL);
    }
}

static void update(method how, const bore_aim_job *jobs, const bore_chain_job *chain_jobs) {
    if (how == BATCH) {
        bore_aim_update_batch(jobs, CROWD, FRAME_S);
        bore_chain_update_batch(chain_jobs, CROWD, FRAME_S);
    } else if (how == PORTABLE_16) {
        run_portably(BORE_WEAPON_JOB, jobs);
        run_portably(BORE_CHAIN_JOB, chain_jobs);
    }
    for (int i = 0; how == ONE_BY_ONE && i < CROWD; i++) {
        bore_aim_result result = bore_aim_update(jobs[i].aim, jobs[i].state, jobs[i].input, FRAME_S, jobs[i].pose);
        if (jobs[i].result) {
            *jobs[i].result = result;
        }
        *chain_jobs[i].result =
            bore_chain_update(chain_jobs[i].chain, chain_jobs[i].state, chain_jobs[i].input, FRAME_S, jobs[i].pose);
    }
}

/// Some neighbours have a NaN, a mirror or a non-uniform scale that the others don't.
static void make_odd(character *one, const figure *body, bore_aim_input *input, dice *source) {
    bore_vec3 *scale = &one->posed.joints[figure_index(body, "chest")].scale;
    const float factors[] = {-1, 1.00002F, 1.5F, NAN};
    int oddity = dice_below(source, 40);
    scale->y *= oddity < 4 ? factors[oddity] : 1;
    input->target.x = oddity == 4 ? NAN : input->target.x;
}

/// Every frame of a crowd that mixes `solver_count` solvers. The caller frees it.
static character *play(int seed, int solver_count, int width, method how) {
    static figure bodies[SOLVERS];
    bore_aim *aims[SOLVERS];
    bore_chain *chains[SOLVERS];
    for (int i = 0; i < solver_count; i++) {
        bodies[i] = varied_figure(seed + i);
        bodies[i].def.max_width = width;
        bodies[i].def.allocator = (bore_allocator){counted_allocate, counted_release, NULL};
        aims[i] = solver_for(&bodies[i]);
        chains[i] = chain_for(&bodies[i], seed + i);
    }
    int created = allocations;
    character *frames = calloc((size_t)FRAMES * CROWD, sizeof *frames);
    dice source = {(uint64_t)seed};
    for (size_t frame = 0; frame < FRAMES; frame++) {
        bore_aim_input inputs[CROWD];
        bore_chain_input chain_inputs[CROWD];
        bore_aim_job jobs[CROWD];
        bore_chain_job chain_jobs[CROWD];
        for (int i = 0; i < CROWD; i++) {
            character *one = &frames[frame * CROWD + (size_t)i];
            if (frame > 0) {
                *one = one[-CROWD];
            }
            int kind = (i + i / 5) % solver_count;
            one->posed = figure_shaken(&bodies[kind], &source, 15);
            inputs[i] = varied_input(&bodies[kind], &source);
            make_odd(one, &bodies[kind], &inputs[i], &source);
            chain_inputs[i] = (bore_chain_input){inputs[i].target, inputs[i].weight, i % 3 == 0, {1, 5, 1}};
            jobs[i] = (bore_aim_job){aims[kind], i % 7 ? &one->state : NULL, &inputs[i], one->posed.joints,
                                     i % 11 ? &one->result : NULL};
            chain_jobs[i] = (bore_chain_job){chains[kind], &one->chain_state, &chain_inputs[i], one->posed.joints,
                                             &one->chain_result};
        }
        update(how, jobs, chain_jobs);
    }
    assert_int_equal(allocations, created);
    for (int i = 0; i < solver_count; i++) {
        bore_aim_destroy(aims[i]);
        bore_chain_destroy(chains[i]);
        figure_destroy(&bodies[i]);
    }
    return frames;
}

static void check_same(const character *expected, character *got) {
    for (size_t i = 0; i < (size_t)FRAMES * CROWD; i++) {
        assert_memory_equal(&expected[i], &got[i], sizeof *got);
    }
    free(got);
}

TEST(every_width_gives_the_same_bits) {
    for (int seed = 1; seed <= 48; seed++) {
        character *expected = play(seed, 1, 1, ONE_BY_ONE);
        for (int width = 4; width <= 16; width *= 2) {
            check_same(expected, play(seed, 1, width, BATCH));
        }
        if (portable_kernels_16[0]) {
            check_same(expected, play(seed, 1, 1, PORTABLE_16));
        }
        free(expected);
    }
}

TEST(a_batch_takes_any_mix_of_solvers) {
    for (int solver_count = 3; solver_count <= SOLVERS; solver_count += 8) {
        character *expected = play(100, solver_count, 1, ONE_BY_ONE);
        check_same(expected, play(100, solver_count, 0, BATCH));
        check_same(expected, play(100, solver_count, 1, BATCH));
        free(expected);
    }
}

TEST(state_is_small_and_never_holds_a_nan) {
    assert_true(sizeof(bore_aim_state) < 512);
    character *frames = play(7, SOLVERS, 0, BATCH);
    for (size_t i = 0; i < (size_t)FRAMES * CROWD; i++) {
        for (size_t value = 0; value < sizeof frames[i].state.values / sizeof(float); value++) {
            assert_true(isfinite(frames[i].state.values[value]));
        }
    }
    free(frames);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_gives_the_same_bits),
        cmocka_unit_test(a_batch_takes_any_mix_of_solvers),
        cmocka_unit_test(state_is_small_and_never_holds_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
