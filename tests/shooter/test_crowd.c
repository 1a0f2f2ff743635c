// A batch of shooters, in more kinds than the queue has groups for, gets the bits that each would alone.
#include "shooter/soldier.h"

#include <stdlib.h>

enum {
    MOST_KINDS = 40,
    CROWD = 250,
};

typedef struct member {
    bore_shooter_state state;
    bore_shooter_result result;
    pose posed;
} member;

/// Some fire, swap, reload or go into the distance, each at its own moments.
static bore_shooter_input input_of(int i, int frame) {
    bore_shooter_input input = bore_default_shooter_input();
    input.camera.look_right = (float)(i % 7 - 3);
    input.gun.trigger = (i + frame) % 5 < 2;
    input.gun.weapon = i % 9 == 0 && frame > 3 + i % 4 ? PISTOL : RIFLE;
    input.gun.reload = i % 11 == 0 && frame == 8;
    input.distant = i % 6 == 0;
    input.has_locomotion = i % 4 == 0;
    return input;
}

static void check_crowd(const soldier *model, bore_shooter *const *kinds, int kind_count) {
    static bore_shooter_input inputs[CROWD];
    static bore_shooter_job jobs[CROWD];
    static bore_transform scratch[3 * FIGURE_MAX_JOINTS];
    member *together = calloc(CROWD, sizeof *together);
    member *alone = calloc(CROWD, sizeof *alone);
    for (int frame = 0; frame < 12; frame++) {
        for (int i = 0; i < CROWD; i++) {
            const bore_shooter *kind = kinds[i % kind_count];
            if (frame == 0) {
                together[i].state = alone[i].state = bore_shooter_new_state(kind);
            }
            inputs[i] = input_of(i, frame);
            together[i].posed = alone[i].posed = model->body.animated;
            jobs[i] = (bore_shooter_job){
                kind, &together[i].state, &inputs[i], together[i].posed.joints, &together[i].result, NULL};
            alone[i].result =
                bore_shooter_update(kind, &alone[i].state, &inputs[i], 0.1, alone[i].posed.joints, scratch, NULL);
        }
        bore_shooter_update_batch(jobs, CROWD, 0.1, scratch);
        for (int i = 0; i < CROWD; i++) {
            assert_memory_equal(&together[i].posed, &alone[i].posed, sizeof(pose));
            assert_memory_equal(&together[i].state.aim, &alone[i].state.aim, sizeof(bore_aim_state));
            assert_memory_equal(&together[i].result.aim, &alone[i].result.aim, sizeof(bore_aim_result));
        }
    }
    free(together);
    free(alone);
}

TEST(a_batch_takes_any_mix_of_shooters) {
    soldier *model = soldier_new(IN_HAND);
    bore_shooter *kinds[MOST_KINDS];
    for (int i = 0; i < MOST_KINDS; i++) {
        kinds[i] = bore_shooter_create(&model->def, NULL);
    }
    check_crowd(model, kinds, 1);
    check_crowd(model, kinds, 13);
    check_crowd(model, kinds, MOST_KINDS);
    for (int i = 0; i < MOST_KINDS; i++) {
        bore_shooter_destroy(kinds[i]);
    }
    soldier_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_batch_takes_any_mix_of_shooters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
