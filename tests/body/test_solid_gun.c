// Clearance for the whole gun. Spheres stand for the body and its gear, since their distance from a box is exact.
#include "marksman.h"

/// A sphere that the chest carries, in place of the body's shapes.
static void wear_sphere(marksman *who, const posed *body, point centre, float radius) {
    bore_clearance_def *clearance = &who->def.rig.clearance;
    clearance->shape_count = 1;
    clearance->shapes[0] = bore_default_rig_def().clearance.shapes[0];
    clearance->shapes[0].type = BORE_SHAPE_SPHERE;
    clearance->shapes[0].joint = bore_joint_named("spine_03");
    clearance->shapes[0].position = point_to_floats(in_joint(body, "spine_03", centre));
    clearance->shapes[0].radius = radius;
}

static point sphere_centre(const marksman *who, const posed *body) {
    affine chest = judge_named(who->skeleton, body->joints, "spine_03");
    return affine_point(&chest, point_of(who->def.rig.clearance.shapes[0].position));
}

static double outside(double value, double low, double high) {
    return fmax(fmax(low - value, value - high), 0);
}

/// Negative for a gun that is clear of it.
static double depth_in_sphere(const marksman *who, const posed *body) {
    const bore_mount_def *mount = &who->def.mount;
    affine to_muzzle = affine_inverse(&body->muzzle);
    point centre = affine_point(&to_muzzle, sphere_centre(who, body));
    double nearest = INFINITY;
    for (const bore_solid_def *box = mount->solids; box < mount->solids + mount->solid_count; box++) {
        nearest = fmin(nearest, point_length((point){outside(centre.x, box->min_m.forward, box->max_m.forward),
                                                     outside(-centre.y, box->min_m.right, box->max_m.right),
                                                     outside(centre.z, box->min_m.up, box->max_m.up)}));
    }
    return who->def.rig.clearance.shapes[0].radius - nearest;
}

static bore_aim_input without_clearance(bore_aim_input input) {
    input.clearance = 0;
    return input;
}

/// The solver fills each box with balls, and a corner stands this far out from them.
#define CORNER 0.008

TEST(every_part_of_the_gun_leaves_a_shape) {
    const float radius = 0.1F, sunk = 0.035F;
    const bore_aim_input input = aiming(10, 5, 0);
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman who = marksman_with(gun);
        const bore_mount_def *mount = &who.def.mount;
        posed unpushed = settled(&who, without_clearance(input));
        assert_true(mount->solid_count > 0);
        for (const bore_solid_def *box = mount->solids; box < mount->solids + mount->solid_count; box++) {
            bore_offset beside = {(box->min_m.forward + box->max_m.forward) / 2, box->max_m.right + radius - sunk,
                                  (box->min_m.up + box->max_m.up) / 2};
            wear_sphere(&who, &unpushed, on_gun(&unpushed, beside), radius);
            posed body = settled(&who, input);
            assert_exact(body);
            assert_flag(body, BORE_AIM_PUSHED);
            assert_at_least(depth_in_sphere(&who, &unpushed), sunk - 1e-4);
            assert_at_most(depth_in_sphere(&who, &body), who.def.rig.clearance.give_m + CORNER);
            assert_at_least(depth_in_sphere(&who, &body), -CORNER); // And no farther than it must.
        }
    }
}

TEST(the_weight_and_the_cap_bound_the_push) {
    marksman who = marksman_with(RIFLE);
    bore_aim_input input = aiming(0, 0, 0);
    posed unpushed = settled(&who, without_clearance(input));
    bore_offset behind = who.def.mount.shoulder.butt_m;
    behind.forward -= 0.15F;
    wear_sphere(&who, &unpushed, on_gun(&unpushed, behind), 0.2F);
    double whole_m = point_distance(settled(&who, input).muzzle.origin, unpushed.muzzle.origin);
    assert_at_least(whole_m, 0.04);
    input.clearance = 0.5F;
    assert_near(point_distance(settled(&who, input).muzzle.origin, unpushed.muzzle.origin), whole_m / 2, 0.002);

    who.def.rig.clearance.max_push_m = 0.02F;
    posed capped = settled(&who, aiming(0, 0, 0));
    assert_flag(capped, BORE_AIM_PUSHED | BORE_AIM_PUSH_CAPPED);
    assert_near(point_distance(capped.muzzle.origin, unpushed.muzzle.origin), 0.02, 0.002);
}

TEST(clearance_outranks_reach) {
    const float radius = 0.3F, sunk = 0.18F; // The right arm, which carries the gun, can still follow.
    const bore_aim_input input = aiming(0, 0, 0);
    marksman who = marksman_with(RIFLE);
    who.def.mount.grips[1].slide_m = 0;
    posed unpushed = settled(&who, without_clearance(input));
    bore_offset behind = who.def.mount.shoulder.butt_m;
    behind.forward -= radius - sunk;
    wear_sphere(&who, &unpushed, on_gun(&unpushed, behind), radius);

    posed body = settled(&who, input);
    assert_flag(body, BORE_AIM_PUSHED | BORE_AIM_OUT_OF_REACH);
    assert_at_most(depth_in_sphere(&who, &body), who.def.rig.clearance.give_m + CORNER);
    assert_at_most(body.error_deg, AIM_TOLERANCE_DEG);
    assert_near(body.result.hand_drift_m[1], body.hand_error, HAND_TOLERANCE);
}

TEST(each_of_the_most_contact_points_counts) {
    const float radius = 0.1F, sunk = 0.03F;
    const bore_aim_input input = aiming(0, 0, 0);
    marksman who = marksman_with(RIFLE);
    bore_mount_def *mount = &who.def.mount;
    posed unpushed = settled(&who, without_clearance(input));
    bore_offset behind = mount->shoulder.butt_m;
    behind.forward -= radius - sunk;
    wear_sphere(&who, &unpushed, on_gun(&unpushed, behind), radius);
    mount->solid_count = 0;
    mount->contact_count = BORE_MAX_CONTACTS;
    for (int inside = 0; inside < BORE_MAX_CONTACTS; inside++) {
        for (int i = 0; i < BORE_MAX_CONTACTS; i++) {
            mount->contacts_m[i] = i == inside ? mount->shoulder.butt_m : (bore_offset){-0.01F * (float)i, 0, 0};
        }
        posed body = settled(&who, input);
        assert_exact(body);
        assert_near(body.result.push_m, sunk, 1e-4);
        assert_near(point_distance(on_gun(&body, mount->shoulder.butt_m), sphere_centre(&who, &body)), radius, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_of_the_gun_leaves_a_shape),
        cmocka_unit_test(the_weight_and_the_cap_bound_the_push),
        cmocka_unit_test(clearance_outranks_reach),
        cmocka_unit_test(each_of_the_most_contact_points_counts),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
