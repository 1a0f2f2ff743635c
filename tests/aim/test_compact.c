// Compact poses, which hold only the joints that the solver reads.

#include "aim/aimed.h"
#include "aim/variety.h"

#include <stdlib.h>

/// On the heap and no longer than it must be, so that the sanitizer sees a read past its end.
static bore_transform *pack(const bore_aim *aim, const pose *whole) {
    bore_joint_list reads = bore_aim_reads(aim);
    bore_transform *compact = malloc((size_t)reads.count * sizeof *compact);
    for (int32_t i = 0; i < reads.count; i++) {
        compact[i] = whole->joints[reads.joints[i]];
    }
    return compact;
}

static void unpack(const bore_aim *aim, bore_transform *compact, pose *whole) {
    bore_joint_list writes = bore_aim_writes(aim), places = bore_aim_write_places(aim);
    assert_int_equal(places.count, writes.count);
    for (int32_t i = 0; i < writes.count; i++) {
        whole->joints[writes.joints[i]] = compact[places.joints[i]];
    }
    free(compact);
}

TEST(a_compact_pose_gets_the_bits_of_a_whole_one) {
    for (int seed = 1; seed <= 48; seed++) {
        figure body = varied_figure(seed);
        bore_aim *whole = solver_for(&body), *compact = bore_aim_create_compact(body.skeleton, &body.def, NULL);
        assert_true(bore_aim_reads(compact).count <= bore_skeleton_joint_count(body.skeleton));
        bore_aim_state states[2] = {bore_default_aim_state(), bore_default_aim_state()};
        dice source = {(uint64_t)seed};
        for (int frame = 0; frame < 8; frame++) {
            pose expected = figure_shaken(&body, &source, 15);
            expected.joints[figure_index(&body, "chest")].scale.y *= frame == 3 ? -1.5F : 1;
            pose got = expected;
            bore_aim_input input = varied_input(&body, &source);
            bore_aim_result wanted = bore_aim_update(whole, &states[0], &input, FRAME_S, expected.joints);
            bore_transform *packed = pack(compact, &got);
            bore_aim_result result = bore_aim_update(compact, &states[1], &input, FRAME_S, packed);
            unpack(compact, packed, &got);
            assert_memory_equal(&got, &expected, sizeof got);
            assert_memory_equal(&result, &wanted, sizeof result);
        }
        bore_aim_destroy(whole);
        bore_aim_destroy(compact);
        figure_destroy(&body);
    }
}

TEST(in_a_whole_pose_a_joints_place_is_its_index) {
    figure body = varied_figure(1);
    bore_aim *aim = solver_for(&body);
    bore_joint_list writes = bore_aim_writes(aim);
    assert_true(writes.count > 0);
    assert_memory_equal(bore_aim_write_places(aim).joints, writes.joints, (size_t)writes.count * sizeof(int32_t));
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compact_pose_gets_the_bits_of_a_whole_one),
        cmocka_unit_test(in_a_whole_pose_a_joints_place_is_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
