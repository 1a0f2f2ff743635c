// The mannequin's bytes.
#include "mannequin/mannequin.h"
#include "support/test.h"

#include <jansson.h>
#include <stdlib.h>

static long allocations_before_failure;

static void *allocate_but_one(size_t size) {
    return allocations_before_failure-- == 0 ? NULL : malloc(size);
}

TEST(gives_the_same_bytes_every_time) {
    size_t sizes[2];
    void *first = bore_mannequin_glb(&sizes[0], NULL);
    void *second = bore_mannequin_built_glb(&sizes[1], NULL);
    assert_non_null(first);
    assert_non_null(second);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(first, second, sizes[0]);
    free(first);
    free(second);
}

// Fails one allocation at a time, at about `tries` even steps through them all.
static void check_failed_allocations(void *(*generate)(size_t *, bore_error *), long tries) {
    json_set_alloc_funcs(allocate_but_one, free);
    size_t size = 0;
    allocations_before_failure = -1;
    free(generate(&size, NULL));
    long allocations = -1 - allocations_before_failure;
    assert_true(allocations > 0);
    for (long failing = 0; failing < allocations; failing += 1 + allocations / tries) {
        allocations_before_failure = failing;
        bore_error error = {0};
        assert_null(generate(&size, &error));
        assert_int_equal(error.status, BORE_OUT_OF_MEMORY);
    }
    json_set_alloc_funcs(malloc, free);
}

static void *pistol_glb(size_t *size, bore_error *error) {
    return bore_mannequin_gun_glb("pistol", size, error);
}

// A gun's file is far quicker to make than the posed figure's, and goes through the same writer.
TEST(reports_a_failed_json_allocation) {
    check_failed_allocations(pistol_glb, 60);
    check_failed_allocations(bore_mannequin_glb, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_same_bytes_every_time),
        cmocka_unit_test(reports_a_failed_json_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
