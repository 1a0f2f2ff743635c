// A character walks up to a wall, turns by it, and looks up and down it. The gun stays out of it in every frame.
#include "scene.h"
#include "support/test.h"

#include <stdio.h>

enum {
    FRAMES_PER_S = 60,
    FRAMES_BETWEEN_SKINNINGS = 10,
    MOST_JOINTS = 128,
};

typedef struct stand {
    double wall_m;    ///< Straight to it, from between the feet.
    double slant_deg; ///< How far to the left of the aim that way is, which is the support arm's side.
    double pitch_deg;
} stand;

/// From one stand to another at an even pace, and back.
typedef struct trip {
    stand from, to;
    double one_way_s;
    bool sighted;
} trip;

// A game's collider lets a wall come to about 0.45 m.
static const trip NOD = {{0.45, 0, 75}, {0.45, 0, -75}, 2, false};
static const trip HARDER_TRIPS[] = {
    {{0.45, 0, 75}, {0.45, 0, -75}, 2, true},
    {{0.45, 20, 75}, {0.45, 20, -75}, 2, false},
    {{0.45, 45, 75}, {0.45, 45, -75}, 2, false},
    {{0.45, 80, 0}, {0.45, -80, 0}, 1.8, false},
    {{0.45, 80, 30}, {0.45, -80, 30}, 1.8, true},
    {{1.3, 45, 30}, {0.4, 45, 30}, 0.6, false},
    {{1.3, 60, 0}, {0.4, 60, 0}, 0.6, false},
    // A camera over the shoulder slants the aim more as it looks down.
    {{0.45, 16, 75}, {0.45, 36, -75}, 2.5, false},
};

typedef struct worst {
    double wall_mm, body_mm, step_deg;
} worst;

static stand stand_on(const trip *way, double share) {
    return (stand){way->from.wall_m + (way->to.wall_m - way->from.wall_m) * share,
                   way->from.slant_deg + (way->to.slant_deg - way->from.slant_deg) * share,
                   way->from.pitch_deg + (way->to.pitch_deg - way->from.pitch_deg) * share};
}

static double gun_in_wall_mm(const scene *on, point inward, double wall_m) {
    affine place = scene_gun_place(on);
    double farthest = 0;
    for (int32_t v = 0; v < on->gun.vertex_count; v++) {
        farthest = fmax(farthest, point_dot(inward, affine_point(&place, point_of(on->gun.vertices[v]))));
    }
    return 1000 * (farthest - wall_m);
}

static void travel(scene *on, const trip *way, worst *found) {
    static bore_transform before[MOST_JOINTS];
    const int settling = FRAMES_PER_S / 2, one_way = (int)lround(FRAMES_PER_S * way->one_way_s);
    const bore_skeleton *skeleton = on->input.skeleton;
    const bore_transform *rest = bore_skeleton_rest_pose(skeleton);
    const bore_shooter *shooter = bore_outfit_shooter(on->outfit);
    int32_t count = bore_skeleton_joint_count(skeleton);
    point head = judge_joint(skeleton, rest, on->body.head).origin, pivot = head;
    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = true;
    input.gun.ads = way->sighted;
    for (int frame = -settling; frame <= 2 * one_way; frame++) {
        stand now = stand_on(way, 1 - fabs(fmax(frame, 0) / one_way - 1));
        point inward = {sin(now.slant_deg * DEGREE), 0, cos(now.slant_deg * DEGREE)};
        point target = point_toward(&on->rig->space, head, 0, now.pitch_deg, 20);
        input.target = point_to_floats(target);
        input.wall_normal = point_to_floats(point_scale(inward, -1));
        // As a game traces it: from the last update's pivot, along the aim.
        input.wall_distance_m =
            (float)((now.wall_m - point_dot(pivot, inward)) / point_dot(point_unit(point_sub(target, pivot)), inward));
        memcpy(before, on->pose, (size_t)count * sizeof *rest);
        memcpy(on->pose, rest, (size_t)count * sizeof *rest);
        on->result = bore_shooter_update(shooter, &state, &input, 1.0 / FRAMES_PER_S, on->pose, on->scratch, NULL);
        pivot = point_of(on->result.aim.pivot);
        if (frame >= 0) {
            found->wall_mm = fmax(found->wall_mm, gun_in_wall_mm(on, inward, now.wall_m));
            found->step_deg = fmax(found->step_deg, judge_largest_step_deg(before, on->pose, count));
        }
        if (frame >= 0 && frame % FRAMES_BETWEEN_SKINNINGS == 0) {
            scene_skin(on);
            found->body_mm = scene_gun_depth_mm(on, found->body_mm);
        }
    }
}

static void expect_guns_clear(const character *who) {
    static const char *const guns[] = {"rifle", "shotgun", "pistol"};
    worst nodding = {-INFINITY, 0, 0}, harder = nodding;
    for (size_t i = 0; i < sizeof guns / sizeof *guns; i++) {
        scene *on = scene_open(who, guns[i]);
        travel(on, &NOD, &nodding);
        for (size_t k = 0; k < sizeof HARDER_TRIPS / sizeof *HARDER_TRIPS; k++) {
            travel(on, &HARDER_TRIPS[k], &harder);
        }
        scene_close(on);
    }
    printf("%s: %.0f and %.0f mm in the wall, %.0f and %.0f in the body, %.0f degrees in a frame\n", who->name,
           nodding.wall_mm, harder.wall_mm, nodding.body_mm, harder.body_mm, harder.step_deg);
    assert_at_most(nodding.wall_mm, 5);  // The trace is a frame old, in which the body can use up the margin.
    assert_at_most(nodding.body_mm, 25); // As in any pose.
    assert_at_most(harder.wall_mm, 10);  // A slanting trace is longer, and so is its error.
    assert_at_most(harder.body_mm, 30);  // The cheek comes down on a gun that is still on its way back.
    assert_at_most(fmax(nodding.step_deg, harder.step_deg), 25); // As in any made motion.
}

TEST(the_mannequins_guns_stay_out_of_the_wall_and_the_body) {
    expect_guns_clear(&(character){"mannequin", NULL, NULL});
}

TEST(another_bodys_guns_do_too) {
    expect_guns_clear(&(character){"unreal-male", "unreal-male/human-male.glb", NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mannequins_guns_stay_out_of_the_wall_and_the_body),
        cmocka_unit_test(another_bodys_guns_do_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
