// A character stands facing a wall, and looks down it and up again. The gun stays out of it in every frame.
#include "scene.h"
#include "support/test.h"

#include <stdio.h>

enum {
    FRAMES_PER_S = 60,
    FRAMES_BETWEEN_SKINNINGS = 10,
};

/// Ahead of the feet, as near as a game's collider lets a wall come.
static const double WALL_M = 0.45;
static const double STEEPEST_DEG = 75, TURN_DEG_PER_S = 75;

typedef struct depths {
    double wall_mm, body_mm;
} depths;

/// As a game traces it: from the last update's pivot, along the aim.
static float traced_m(point pivot, point target) {
    return (float)((WALL_M - pivot.z) / point_unit(point_sub(target, pivot)).z);
}

static double gun_in_wall_mm(const scene *on) {
    affine place = scene_gun_place(on);
    double farthest = 0;
    for (int32_t v = 0; v < on->gun.vertex_count; v++) {
        farthest = fmax(farthest, affine_point(&place, point_of(on->gun.vertices[v])).z);
    }
    return 1000 * (farthest - WALL_M);
}

static depths look_down_and_up(scene *on) {
    const int settling = FRAMES_PER_S, one_way = (int)(FRAMES_PER_S * 2 * STEEPEST_DEG / TURN_DEG_PER_S);
    const bore_skeleton *skeleton = on->input.skeleton;
    const bore_transform *rest = bore_skeleton_rest_pose(skeleton);
    const bore_shooter *shooter = bore_outfit_shooter(on->outfit);
    point head = judge_joint(skeleton, rest, on->body.head).origin, pivot = head;
    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = true;
    input.wall_normal = (bore_vec3){0, 0, -1};
    depths worst = {-INFINITY, 0};
    for (int frame = -settling; frame <= 2 * one_way; frame++) {
        double pitch_deg = STEEPEST_DEG * (2 * fabs(fmax(frame, 0) / one_way - 1) - 1);
        point target = point_toward(&on->rig->space, head, 0, pitch_deg, 20);
        input.target = point_to_floats(target);
        input.wall_distance_m = traced_m(pivot, target);
        memcpy(on->pose, rest, (size_t)bore_skeleton_joint_count(skeleton) * sizeof *rest);
        on->result = bore_shooter_update(shooter, &state, &input, 1.0 / FRAMES_PER_S, on->pose, on->scratch, NULL);
        pivot = point_of(on->result.aim.pivot);
        if (frame >= 0) {
            worst.wall_mm = fmax(worst.wall_mm, gun_in_wall_mm(on));
        }
        if (frame >= 0 && frame % FRAMES_BETWEEN_SKINNINGS == 0) {
            scene_skin(on);
            worst.body_mm = scene_gun_depth_mm(on, worst.body_mm);
        }
    }
    return worst;
}

static void expect_guns_clear(const character *who) {
    static const char *const guns[] = {"rifle", "shotgun", "pistol"};
    depths worst = {-INFINITY, 0};
    for (size_t i = 0; i < sizeof guns / sizeof *guns; i++) {
        scene *on = scene_open(who, guns[i]);
        depths found = look_down_and_up(on);
        scene_close(on);
        printf("%s %s: %.0f mm in the wall, %.0f in the body\n", who->name, guns[i], found.wall_mm, found.body_mm);
        worst = (depths){fmax(worst.wall_mm, found.wall_mm), fmax(worst.body_mm, found.body_mm)};
    }
    assert_at_most(worst.wall_mm, 5);  // The trace is a frame old, in which the body can use up the margin.
    assert_at_most(worst.body_mm, 25); // As in any pose.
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
