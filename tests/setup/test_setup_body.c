// What set-up fills in for sights, clearance and the pose override, on characters built in code.
#include "puppet.h"
#include "support/judge.h"

// The right hand holds a rifle whose grip is at `grip`.
static puppet *rifleman(bore_offset grip) {
    puppet *body = puppet_new(bore_space_gltf());
    puppet_add_body(body, &PLAIN, 2, 0);
    puppet_bend_arm(body, 0, (bore_offset){0, 0.3F, 1.2F}, (bore_offset){grip.forward - 0.07F, grip.right, grip.up});
    puppet_add_rifle(body, body->arms[0].hand, "rifle", grip);
    return body;
}

static bore_preset preset_of(puppet *body) {
    bore_setup_input input = puppet_input(body);
    return best_preset(&input);
}

static const bore_offset AT_SHOULDER = {0.35F, 0.12F, 1.5F}, AT_HIP = {0.1F, 0.25F, 1.0F};

static bool holds(const bore_solid_def *solid, bore_offset place) {
    const float rounding = 1e-5F;
    bore_offset min = solid->min_m, max = solid->max_m;
    return place.forward > min.forward - rounding && place.forward < max.forward + rounding &&
           place.right > min.right - rounding && place.right < max.right + rounding && place.up > min.up - rounding &&
           place.up < max.up + rounding;
}

TEST(solids_hold_every_point_of_the_gun) {
    static bore_offset points[GUN_POINTS];
    bore_mount_def mount = preset_of(rifleman(AT_SHOULDER)).mount;
    for (int32_t i = rifle_points(points) - 1; i >= 0; i--) {
        bore_offset from_muzzle = {points[i].forward - RIFLE_MUZZLE.forward, points[i].right - RIFLE_MUZZLE.right,
                                   points[i].up - RIFLE_MUZZLE.up};
        bool is_held = false;
        for (int32_t solid = 0; solid < mount.solid_count; solid++) {
            is_held = is_held || holds(&mount.solids[solid], from_muzzle);
        }
        assert_true(is_held);
    }
}

TEST(a_body_without_a_mesh_gets_capsules) {
    puppet *body = rifleman(AT_SHOULDER);
    bore_clearance_def clearance = preset_of(body).rig.clearance;
    assert_true(clearance.weight == 1);
    assert_int_equal(clearance.shape_count, 4);
    for (int32_t i = 0; i < clearance.shape_count; i++) {
        assert_int_equal(clearance.shapes[i].type, BORE_SHAPE_CAPSULE);
        assert_int_equal(puppet_find(body, clearance.shapes[i].joint), body->trunk[i + 1]);
    }
}

TEST(relief_is_as_animated_only_for_a_raised_weapon) {
    assert_true(preset_of(rifleman(AT_SHOULDER)).mount.sights.eye_relief_m == 0);
    assert_true(preset_of(rifleman(AT_HIP)).mount.sights.eye_relief_m > 0.02F);
}

TEST(an_arm_raised_from_a_t_pose_keeps_a_fifth_of_its_reach_in_hand) {
    puppet *body = puppet_new(bore_space_gltf());
    puppet_add_body(body, &PLAIN, 2, 0);
    bore_preset best = preset_of(body);
    bore_aim_def def = bore_default_aim_def();
    def.rig = best.rig;
    def.mount = best.mount;
    bore_aim *aim = bore_aim_create(body->skeleton, &def, NULL);
    assert_non_null(aim);
    bore_transform pose[PUPPET_JOINTS];
    memcpy(pose, bore_skeleton_rest_pose(body->skeleton), (size_t)body->count * sizeof *pose);
    bore_aim_input input = bore_default_aim_input();
    input.target = (bore_vec3){0, 1.7F, 100};
    input.sights = 1;
    assert_false(bore_aim_update(aim, NULL, &input, 0, pose).flags & BORE_AIM_LIMITS);
    bore_aim_destroy(aim);

    const puppet_arm *arm = &body->arms[0];
    point shoulder = judge_named(body->skeleton, pose, body->names[arm->upper]).origin;
    point elbow = judge_named(body->skeleton, pose, body->names[arm->lower]).origin;
    point wrist = judge_named(body->skeleton, pose, body->names[arm->hand]).origin;
    double length = point_distance(shoulder, elbow) + point_distance(elbow, wrist);
    assert_near(point_distance(shoulder, wrist) / length, 0.8, 0.02);
}

TEST(the_override_is_the_preview_muzzle_as_the_camera_sees_it) {
    const bore_offset at = {0.1F, 0, 1.7F};
    puppet *body = rifleman(AT_SHOULDER);
    int32_t camera = puppet_joint(body, body->trunk[4], "pov", at);
    bore_preset best = preset_of(body);
    const bore_override_def *given = &best.mount.pose_override;
    assert_true(given->weight == 0);
    assert_int_equal(puppet_find(body, given->reference), camera);
    const bore_transform *pose = bore_skeleton_rest_pose(body->skeleton);
    affine pov = judge_named(body->skeleton, pose, "pov"),
           muzzle = judge_muzzle(body->skeleton, pose, &best.mount.muzzle);
    assert_at_most(point_distance(affine_point(&pov, point_of(given->position)), muzzle.origin), 1e-6);
    assert_at_most(point_angle_deg(affine_vector(&pov, point_of(given->forward)), muzzle.x), AIM_TOLERANCE_DEG);
    assert_at_most(point_angle_deg(affine_vector(&pov, point_of(given->up)), muzzle.z), AIM_TOLERANCE_DEG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_hold_every_point_of_the_gun),
        cmocka_unit_test(a_body_without_a_mesh_gets_capsules),
        cmocka_unit_test(relief_is_as_animated_only_for_a_raised_weapon),
        cmocka_unit_test(an_arm_raised_from_a_t_pose_keeps_a_fifth_of_its_reach_in_hand),
        cmocka_unit_test(the_override_is_the_preview_muzzle_as_the_camera_sees_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
