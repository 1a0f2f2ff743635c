// Made motions and swaps give a character the same bits in any company, on the mannequin's whole body.
#include "models.h"
#include "support/random.h"
#include "support/test.h"

enum {
    CROWD = 14,
    FRAMES = 150,
};

typedef struct member {
    bore_shooter_state state;
    bore_shooter_result result;
    bore_transform pose[MOST_JOINTS];
} member;

/// Each reloads, sprints, inspects and swaps at moments of its own. Some are at a wall, or have an arm half off.
static void press_buttons(bore_shooter_input *input, dice *source) {
    input->gun.trigger = dice_below(source, 12) == 0;
    input->gun.reload = dice_below(source, 25) == 0;
    input->inspect = dice_below(source, 30) == 0;
    input->gun.sprint ^= dice_below(source, 40) == 0;
    input->gun.speed_mps = input->gun.sprint ? 5 : 0;
    input->gun.weapon = dice_below(source, 30) == 0 ? dice_below(source, 3) - 1 : input->gun.weapon;
    input->wall_distance_m = dice_below(source, 4) == 0 ? 0.5F : 0;
    input->arm_weights[0] = input->arm_weights[1] = dice_below(source, 5) == 0 ? 0.5F : 1;
    input->clearance = (float)dice_below(source, 2);
    input->replace_muzzle = dice_below(source, 9) == 0;
    input->camera.look_up = (float)dice_between(source, -3, 3);
}

TEST(a_batch_gives_each_character_the_bits_that_it_would_get_alone) {
    static member together[CROWD], alone[CROWD];
    static bore_transform scratch[3 * MOST_JOINTS];
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[RIFLE]);
    carry(&def, PISTOL, &models.guns[PISTOL]);
    bore_outfit *outfit = must_outfit(&def);
    const bore_shooter *shooter = bore_outfit_shooter(outfit);
    bore_shooter_input inputs[CROWD];
    bore_shooter_job jobs[CROWD];
    for (int i = 0; i < CROWD; i++) {
        together[i].state = alone[i].state = bore_shooter_new_state(shooter);
        inputs[i] = bore_default_shooter_input();
        jobs[i] =
            (bore_shooter_job){shooter, &together[i].state, &inputs[i], together[i].pose, &together[i].result, NULL};
    }
    dice source = {5};
    int let_go = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD; i++) {
            press_buttons(&inputs[i], &source);
            pose_at_rest(def.character.skeleton, alone[i].pose);
            alone[i].pose[1].scale.y *= i == 3 ? 1.1F : 1;
            memcpy(together[i].pose, alone[i].pose, sizeof alone[i].pose);
            alone[i].result =
                bore_shooter_update(shooter, &alone[i].state, &inputs[i], 0.04, alone[i].pose, scratch, NULL);
            let_go += alone[i].result.let_go > 0;
        }
        bore_shooter_update_batch(jobs, CROWD, 0.04, scratch);
        for (int i = 0; i < CROWD; i++) {
            assert_memory_equal(together[i].pose, alone[i].pose, sizeof alone[i].pose);
            assert_memory_equal(&together[i].result.aim, &alone[i].result.aim, sizeof(bore_aim_result));
        }
    }
    assert_true(let_go > FRAMES * 2); // So most groups were mixed.
    bore_outfit_destroy(outfit);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_batch_gives_each_character_the_bits_that_it_would_get_alone)};
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
