// With default settings, each body holds each gun in poses that a person could take: at every aim, and at walls.
//
// `test_posture PATTERN`, such as "godette rifle" or "*pistol", runs those pairings alone and prints every pose.
#include "scene.h"
#include "support/test.h"

#include <stdio.h>

#define LIBRARY_FILE "animation-library/AnimationLibrary_Godot_Standard.gltf"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const character CHARACTERS[] = {
    {"mannequin", NULL, NULL},
    {"unreal-male", "unreal-male/human-male.glb", NULL},
    {"library-clip", LIBRARY_FILE, "Pistol_Aim_Neutral"},
    {"library-rest", LIBRARY_FILE, NULL},
    {"library-jog", LIBRARY_FILE, "Jog_Fwd_Loop"},
    {"godette", "godette/Godette_vrm_v4.vrm", NULL},
};
static const char *const GUNS[] = {"rifle", "shotgun", "pistol"};

static const double YAWS_DEG[] = {-90, -45, 0, 45, 90};
static const double PITCHES_DEG[] = {-60, -30, 0, 30, 60};
static const double WALLS_M[] = {0.3, 0.45, 0.7};
static const bore_angles AT_WALLS_DEG[] = {{0, 0, 0}, {0, -40, 0}, {0, 40, 0}, {-60, 0, 0}, {60, 0, 0}};

typedef enum figure_kind {
    WRIST_BEND,
    FOREARM_TWIST,
    WAIST_TWIST,
    BACK_BEND,
    NECK_TWIST,
    GUN_IN_BODY,
    GUN_IN_WALL,
    AIM_ERROR,
    FOOT_SLIP,
    FIGURE_KINDS,
} figure_kind;

typedef struct bound {
    const char *name;
    double most;
    int decimals;
} bound;

// The angles are near the clinical ranges of motion. A rest pose's forearm isn't neutral, and animators' own aiming
// clips twist it by up to 119 degrees from there. The depth leaves room for flesh, hair and loose clothing.
static const bound BOUNDS[FIGURE_KINDS] = {
    [WRIST_BEND] = {"wrist", 70, 0},   [FOREARM_TWIST] = {"forearm", 140, 0},
    [WAIST_TWIST] = {"waist", 50, 0},  [BACK_BEND] = {"back", 40, 0},
    [NECK_TWIST] = {"neck", 70, 0},    [GUN_IN_BODY] = {"body_mm", 25, 0},
    [GUN_IN_WALL] = {"wall_mm", 0, 1}, [AIM_ERROR] = {"aim", AIM_TOLERANCE_DEG, 4},
    [FOOT_SLIP] = {"feet_mm", 0.1, 2},
};

/// Of a body of a person's size.
#define LEAST_RISE_MM 40

typedef struct pairing {
    char name[64];
    const character *who;
    const char *gun;
    bool prints_poses;
    int pose_count, limited_count;
    double worst[FIGURE_KINDS];
    request worst_at[FIGURE_KINDS];
} pairing;

static double in_mm(const scene *on, double length) {
    return 1000 * length / on->rig->space.units_per_metre;
}

static point on_gun(const scene *on, bore_offset place_m) {
    affine muzzle = judge_muzzle(on->input.skeleton, on->pose, &on->mount->muzzle);
    point place = {place_m.forward, -place_m.right, place_m.up};
    return affine_point(&muzzle, point_scale(place, on->rig->space.units_per_metre));
}

/// Of the bore; or, with the sights up, of the line through them. 0 where a flag owns up to a miss.
static double aim_error_deg(const scene *on) {
    const bore_sights_def *sights = &on->mount->sights;
    if (on->result.aim.flags & BORE_AIM_LIMITS) {
        return 0;
    }
    if (on->result.sights == 0 || !sights->enabled || sights->converge) {
        return judge_aim_error_deg(on->input.skeleton, on->pose, &on->mount->muzzle, on->result.target);
    }
    point front = on_gun(on, sights->front_m);
    point backward = point_sub(on_gun(on, sights->rear_m), on_gun(on, (bore_offset){0}));
    return point_angle_deg(point_scale(backward, -1), point_sub(point_of(on->result.target), front));
}

static double gun_in_wall_mm(const scene *on, double wall_m) {
    point pivot = point_of(on->result.aim.pivot), ahead = point_unit(point_sub(point_of(on->result.target), pivot));
    affine place = scene_gun_place(on);
    double farthest = 0;
    for (int32_t v = 0; wall_m > 0 && v < on->gun.vertex_count; v++) {
        point vertex = affine_point(&place, point_of(on->gun.vertices[v]));
        farthest = fmax(farthest, point_dot(point_sub(vertex, pivot), ahead));
    }
    return fmax(in_mm(on, farthest) - 1000 * wall_m, 0);
}

static double foot_slip_mm(const scene *on, const bore_transform *unaimed) {
    const bore_skeleton *skeleton = on->input.skeleton;
    double farthest = 0;
    int feet = 0;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(skeleton); joint++) {
        if (on->owns_skin[joint] && anatomy_in_foot(&on->body, joint)) {
            point before = judge_joint(skeleton, unaimed, joint).origin;
            farthest = fmax(farthest, point_distance(before, judge_joint(skeleton, on->pose, joint).origin));
            feet++;
        }
    }
    assert_true(feet >= 2);
    return in_mm(on, farthest);
}

static void print_request(const request *asked) {
    printf("%s %g,%g", asked->sighted ? "sighted" : "hip", asked->yaw_deg, asked->pitch_deg);
    if (asked->wall_m > 0) {
        printf(" wall %g", asked->wall_m);
    }
}

static bool is_within(figure_kind kind, double figure) {
    return figure <= BOUNDS[kind].most;
}

static void print_figure(figure_kind kind, double figure) {
    printf(" %s %.*f%s", BOUNDS[kind].name, BOUNDS[kind].decimals, figure, is_within(kind, figure) ? "" : "!");
}

static void judge_pose(pairing *self, scene *on, request asked) {
    const double golden_share = 0.618034; // Puts each pose at a new point of the stride.
    asked.stride = fmod(self->pose_count++ * golden_share, 1);
    size_t size = (size_t)bore_skeleton_joint_count(on->input.skeleton) * sizeof *on->pose;
    scene_settle(on, &asked, 0);
    bore_transform *unaimed = memcpy(test_malloc(size), on->pose, size);
    scene_settle(on, &asked, 1);
    scene_skin(on);
    self->limited_count += (on->result.aim.flags & BORE_AIM_LIMITS) != 0;

    joint_angles angles = anatomy_angles(&on->body, on->pose);
    const double figures[FIGURE_KINDS] = {
        [WRIST_BEND] = angles.wrist_bend_deg,
        [FOREARM_TWIST] = angles.forearm_twist_deg,
        [WAIST_TWIST] = angles.waist_twist_deg,
        [BACK_BEND] = angles.back_bend_deg,
        [NECK_TWIST] = angles.neck_twist_deg,
        [GUN_IN_BODY] = scene_gun_depth_mm(on, self->prints_poses ? 0 : self->worst[GUN_IN_BODY]),
        [GUN_IN_WALL] = gun_in_wall_mm(on, asked.wall_m),
        [AIM_ERROR] = aim_error_deg(on),
        [FOOT_SLIP] = foot_slip_mm(on, unaimed),
    };
    test_free(unaimed);
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        assert_true(isfinite(figures[kind]));
        if (figures[kind] > self->worst[kind]) {
            self->worst[kind] = figures[kind];
            self->worst_at[kind] = asked;
        }
        if (self->prints_poses) {
            print_figure(kind, figures[kind]);
        }
    }
    if (self->prints_poses) {
        printf(" flags 0x%x at ", on->result.aim.flags);
        print_request(&asked);
        printf("\n");
    }
}

static void judge_poses(pairing *self, scene *on, bool sighted) {
    for (size_t i = 0; i < COUNT_OF(YAWS_DEG) * COUNT_OF(PITCHES_DEG); i++) {
        double yaw_deg = YAWS_DEG[i / COUNT_OF(PITCHES_DEG)], pitch_deg = PITCHES_DEG[i % COUNT_OF(PITCHES_DEG)];
        judge_pose(self, on, (request){.yaw_deg = yaw_deg, .pitch_deg = pitch_deg, .sighted = sighted});
    }
    for (size_t i = 0; i < COUNT_OF(AT_WALLS_DEG) * COUNT_OF(WALLS_M); i++) {
        bore_angles aim = AT_WALLS_DEG[i / COUNT_OF(WALLS_M)];
        double wall_m = WALLS_M[i % COUNT_OF(WALLS_M)];
        judge_pose(self, on,
                   (request){.yaw_deg = aim.yaw, .pitch_deg = aim.pitch, .wall_m = wall_m, .sighted = sighted});
    }
}

/// How much higher the muzzle is with the sights up, aiming straight ahead, where no limit may excuse a miss.
static double sighting_rise_mm(scene *on, bool *is_free) {
    double heights[2];
    for (int sighted = 0; sighted < 2; sighted++) {
        scene_settle(on, &(request){.sighted = sighted}, 1);
        *is_free = *is_free && on->result.sights == (float)sighted && !(on->result.aim.flags & BORE_AIM_LIMITS);
        heights[sighted] = point_dot(on_gun(on, (bore_offset){0}), on->body.up);
    }
    return 1000 * (heights[1] - heights[0]) / on->body.metre;
}

static void every_pose_is_one_that_a_person_could_take(void **state) {
    pairing *self = *state;
    scene *on = scene_open(self->who, self->gun);
    judge_poses(self, on, false);
    judge_poses(self, on, true);
    bool is_free_ahead = true, is_all_within = true;
    double rise_mm = sighting_rise_mm(on, &is_free_ahead);
    scene_close(on);

    printf("%s:", self->name);
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        print_figure(kind, self->worst[kind]);
        if (self->worst[kind] > 0) {
            printf(" (");
            print_request(&self->worst_at[kind]);
            printf(")");
        }
        is_all_within = is_all_within && is_within(kind, self->worst[kind]);
    }
    printf(" rise_mm %.0f%s limited %d/%d%s\n", rise_mm, rise_mm >= LEAST_RISE_MM ? "" : "!", self->limited_count,
           self->pose_count, is_free_ahead ? "" : ", even straight ahead!");
    assert_true(is_all_within);
    assert_true(rise_mm >= LEAST_RISE_MM);
    assert_true(is_free_ahead);
}

int main(int argc, char **argv) {
    static pairing pairings[COUNT_OF(CHARACTERS) * COUNT_OF(GUNS)];
    struct CMUnitTest tests[COUNT_OF(pairings)];
    for (size_t i = 0; i < COUNT_OF(pairings); i++) {
        pairing *self = &pairings[i];
        *self = (pairing){
            .who = &CHARACTERS[i / COUNT_OF(GUNS)], .gun = GUNS[i % COUNT_OF(GUNS)], .prints_poses = argc > 1};
        snprintf(self->name, sizeof self->name, "%s %s", self->who->name, self->gun);
        tests[i] = (struct CMUnitTest){
            .name = self->name, .test_func = every_pose_is_one_that_a_person_could_take, .initial_state = self};
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures == 0 && !scene_has_models() ? EXIT_SKIPPED : failures;
}
