// The mannequin's skinned hands rest on the triangles of each built-in gun, neither sunk into them nor hovering.
#include "scene.h"
#include "support/test.h"

// A trigger guard or a pump's rib is a few millimetres proud of the grip, and set-up sees neither.
#define DEEPEST_M 0.003
// Flesh gives by a millimetre, so only such corners may take skin any deeper.
#define GIVE_M 0.001
#define MOST_SUNK_SHARE 0.005
// An oval grip is up to 3 mm inside the rounded box that fingers close on.
#define WIDEST_GAP_M 0.003

/// Of the skin at and under one joint.
typedef struct contact {
    double depth_m, gap_m;
    int vertex_count, sunk_count;
} contact;

static contact contact_of(const scene *on, int32_t top) {
    affine place = scene_gun_place(on), to_gun = affine_inverse(&place);
    contact found = {.gap_m = 1};
    for (int32_t v = 0; v < on->figure.vertex_count; v++) {
        if (anatomy_within(&on->body, on->figure.owners[v], top)) {
            point vertex = affine_point(&to_gun, point_of(on->figure.vertices[v]));
            double depth_m = solid_depth(on->gun_solid, vertex, GIVE_M);
            found.depth_m = fmax(found.depth_m, depth_m);
            found.gap_m = solid_distance(on->gun_solid, vertex, found.gap_m);
            found.sunk_count += depth_m > GIVE_M;
            found.vertex_count++;
        }
    }
    return found;
}

static void check_hand(const scene *on, int32_t hand, bool touches_gun) {
    contact whole = contact_of(on, hand);
    print_message("%s: %.1f mm deep, with %d of %d vertices sunk\n", bore_skeleton_name(on->input.skeleton, hand),
                  1000 * whole.depth_m, whole.sunk_count, whole.vertex_count);
    assert_at_most(whole.depth_m, DEEPEST_M);
    assert_at_most(whole.sunk_count, MOST_SUNK_SHARE * whole.vertex_count);
    int digit_count = 0;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(on->input.skeleton); joint++) {
        if (bore_skeleton_parent(on->input.skeleton, joint) == hand && on->owns_skin[joint]) {
            assert_at_most(touches_gun ? contact_of(on, joint).gap_m : 0, WIDEST_GAP_M);
            digit_count++;
        }
    }
    assert_int_equal(digit_count, 5);
}

/// On a pistol, the support hand lies over the other one.
static void hands_rest_on_the_gun(void **state) {
    const char *gun = *state;
    scene *on = scene_open(&(character){"mannequin", NULL, NULL}, gun);
    scene_settle(on, &(request){0}, 1);
    scene_skin(on);
    for (int side = 0; side < 2; side++) {
        int32_t hand = on->body.arms[side].hand;
        check_hand(on, hand, strcmp(gun, "pistol") != 0 || anatomy_within(&on->body, on->hold->attach_joint, hand));
    }
    scene_close(on);
}

int main(void) {
    static char guns[][8] = {"rifle", "shotgun", "pistol"};
    const struct CMUnitTest tests[] = {
        {.name = "hands_rest_on_the_rifle", .test_func = hands_rest_on_the_gun, .initial_state = guns[0]},
        {.name = "hands_rest_on_the_shotgun", .test_func = hands_rest_on_the_gun, .initial_state = guns[1]},
        {.name = "hands_rest_on_the_pistol", .test_func = hands_rest_on_the_gun, .initial_state = guns[2]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
