// The built-in guns, each in a file of its own.
#include "loaded.h"
#include "mannequin/mannequin.h"
#include "support/test.h"

enum {
    GUN_COUNT = 4
};

// The lengths are those of a carbine, a riot gun, a service pistol and a bolt-action rifle.
static const struct {
    const char *name;
    double length_m;
    bool is_long;
    double aperture_m; ///< The most from the line of sight to the rear sight's rim.
} guns[GUN_COUNT] = {{"rifle", 0.84, true, 0.01},
                     {"shotgun", 0.98, true, 0.01},
                     {"pistol", 0.21, false, 0.01},
                     {"sniper", 1.02, true, 0.02}};

static const char *load_gun(int index) {
    size_t size = 0;
    void *file = bore_mannequin_gun_glb(guns[index].name, &size, NULL);
    load_file(file, size);
    pose_at_rest();
    return guns[index].name;
}

static bool has_node(const char *name) {
    return bore_skeleton_find(bore_model_skeleton(mannequin()), name, NULL) >= 0;
}

TEST(are_listed_by_name) {
    for (int i = 0; i < GUN_COUNT; i++) {
        assert_string_equal(bore_mannequin_gun_name(i), guns[i].name);
    }
    assert_null(bore_mannequin_gun_name(GUN_COUNT));
    assert_null(bore_mannequin_gun_name(-1));
}

TEST(an_unknown_name_gets_the_list) {
    bore_error error = {0};
    size_t size = 0;
    assert_null(bore_mannequin_gun_glb("musket", &size, &error));
    assert_int_equal(error.status, BORE_NOT_FOUND);
    assert_non_null(strstr(error.message, "rifle, shotgun, pistol, sniper"));
}

TEST(are_life_size_with_the_muzzle_at_the_tip) {
    for (int i = 0; i < GUN_COUNT; i++) {
        const char *gun = load_gun(i);
        float tip = farthest_along(gun, (vec3){0, 0, 1});
        assert_near(node_position("muzzle").z, tip, 1e-6);
        assert_near((tip + farthest_along(gun, (vec3){0, 0, -1})) / guns[i].length_m, 1, 0.05);
    }
}

// A handle is 3 to 5 cm thick, so no surface is farther than half of that from a node within it.
TEST(mark_their_grips_and_the_butt) {
    for (int i = 0; i < GUN_COUNT; i++) {
        const char *gun = load_gun(i);
        assert_at_most(distance_to_mesh(gun, node_position("grip")), 0.025);
        assert_at_most(node_position("grip").y, -0.05);
        assert_int_equal(has_node("foregrip"), guns[i].is_long);
        assert_int_equal(has_node("stock"), guns[i].is_long);
        if (!guns[i].is_long) {
            continue;
        }
        assert_at_most(distance_to_mesh(gun, node_position("foregrip")), 0.025);
        assert_near(node_position("foregrip").z - node_position("grip").z, 0.33, 0.05);
        assert_at_most(distance_to_mesh(gun, node_position("stock")), 0.001);
        assert_near(node_position("stock").z, -farthest_along(gun, (vec3){0, 0, -1}), 0.005);
    }
}

// A rod 6 mm thick passes through the rear sight and just over the post, whose tip is the front sight.
TEST(the_sights_can_be_looked_through) {
    const float radius = 0.003F;
    for (int i = 0; i < GUN_COUNT; i++) {
        const char *gun = load_gun(i);
        vec3 rear = node_position("sight_rear");
        vec3 front = node_position("sight_front");
        assert_at_most(distance_to_mesh(gun, front), 1e-5);
        assert_at_most(distance_to_mesh(gun, rear), guns[i].aperture_m);
        for (int step = -100; step <= 200; step++) {
            vec3 point = vec3_lerp(rear, front, (float)step / 100);
            point.y += radius;
            assert_at_most(0.99F * radius, distance_to_mesh(gun, point));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(are_listed_by_name),
        cmocka_unit_test(an_unknown_name_gets_the_list),
        cmocka_unit_test(are_life_size_with_the_muzzle_at_the_tip),
        cmocka_unit_test(mark_their_grips_and_the_butt),
        cmocka_unit_test(the_sights_can_be_looked_through),
    };
    return cmocka_run_group_tests(tests, NULL, unload_mannequin);
}
