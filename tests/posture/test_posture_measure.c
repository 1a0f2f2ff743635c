// The posture test's own instruments, on boxes and a stick figure whose answers are known.
#include "anatomy.h"
#include "solid.h"
#include "support/test.h"

#define SLANT 1e-3 // The directions are askew by a thousandth, and so is a depth along one.

enum {
    BOX_CORNERS = 8,
    BOX_INDICES = 36,
    BOX_TRIANGLES = 12,
};

/// Up to two boxes.
typedef struct boxes {
    int count;
    bore_vec3 vertices[2 * BOX_CORNERS];
    uint32_t indices[2 * BOX_INDICES];
} boxes;

static void add_box(boxes *self, bore_vec3 low, bore_vec3 high) {
    static const uint32_t faces[BOX_INDICES] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 4, 2, 2, 4, 6,
                                                1, 3, 5, 3, 7, 5, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7};
    for (int i = 0; i < BOX_CORNERS; i++) {
        self->vertices[self->count * BOX_CORNERS + i] =
            (bore_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    }
    for (int i = 0; i < BOX_INDICES; i++) {
        self->indices[self->count * BOX_INDICES + i] = (uint32_t)self->count * BOX_CORNERS + faces[i];
    }
    self->count++;
}

TEST(depth_is_the_way_out_of_a_box_and_follows_its_vertices) {
    boxes shape = {0};
    add_box(&shape, (bore_vec3){-1, -2, -3}, (bore_vec3){1, 2, 3});
    solid *box = solid_create(shape.vertices, shape.indices, BOX_TRIANGLES);
    assert_near(solid_depth(box, (point){0, 0, 0}, 0), 1, SLANT);
    assert_near(solid_depth(box, (point){0, 0, 2.75}, 0), 0.25, SLANT);
    assert_near(solid_depth(box, (point){0, 0, 2.75}, 0.5), 0.5, 0);
    assert_near(solid_depth(box, (point){1.5, 0, 0}, 0), 0, 0);
    for (int i = 0; i < BOX_CORNERS; i++) {
        shape.vertices[i].x += 10;
    }
    solid_refit(box);
    assert_near(solid_depth(box, (point){0, 0, 0}, 0), 0, 0);
    assert_near(solid_depth(box, (point){10.5, 0, 0}, 0), 0.5, SLANT);
    solid_destroy(box);
}

TEST(a_face_buried_in_another_part_is_no_way_out) {
    boxes shape = {0};
    add_box(&shape, (bore_vec3){-2, -1, -1}, (bore_vec3){0.1F, 1, 1});
    add_box(&shape, (bore_vec3){-0.1F, -1, -1}, (bore_vec3){2, 1, 1});
    solid *pair = solid_create(shape.vertices, shape.indices, 2 * BOX_TRIANGLES);
    assert_near(solid_depth(pair, (point){0, 0, 0}, 0), 1, SLANT);
    solid_destroy(pair);
}

TEST(a_hollow_is_outside_although_every_way_from_it_is_blocked) {
    boxes shape = {0};
    add_box(&shape, (bore_vec3){-2, -2, -2}, (bore_vec3){2, 2, 2});
    add_box(&shape, (bore_vec3){1, -1, -1}, (bore_vec3){-1, 1, 1}); // Mirrored, so it faces inward.
    solid *shell = solid_create(shape.vertices, shape.indices, 2 * BOX_TRIANGLES);
    assert_near(solid_depth(shell, (point){0, 0, 0}, 0), 0, 0);
    assert_near(solid_depth(shell, (point){1.5, 0, 0}, 0), 0.5, SLANT);
    solid_destroy(shell);
}

TEST(distance_is_to_the_nearest_face_edge_or_corner) {
    boxes shape = {0};
    add_box(&shape, (bore_vec3){-1, -1, -1}, (bore_vec3){1, 1, 1});
    solid *box = solid_create(shape.vertices, shape.indices, BOX_TRIANGLES);
    assert_near(solid_distance(box, (point){0.2, 3, 0.5}, 10), 2, 1e-9);
    assert_near(solid_distance(box, (point){4, 5, 0}, 10), 5, 1e-9);
    assert_near(solid_distance(box, (point){2, 3, 3}, 10), 3, 1e-9);
    assert_near(solid_distance(box, (point){2, 3, 3}, 1), 1, 0);
    solid_destroy(box);
}

// Of the area of 88, the two faces across x have 48.
TEST(samples_lie_on_the_surface_in_proportion_to_its_area) {
    boxes shape = {0};
    add_box(&shape, (bore_vec3){-1, -2, -3}, (bore_vec3){1, 2, 3});
    solid *box = solid_create(shape.vertices, shape.indices, BOX_TRIANGLES);
    point samples[880];
    solid_scatter(box, samples, 880);
    int across_x = 0;
    for (int i = 0; i < 880; i++) {
        assert_at_most(solid_distance(box, samples[i], 1), 1e-9);
        across_x += fabs(samples[i].x) == 1;
    }
    assert_int_equal(across_x, 480);
    solid_destroy(box);
}

enum {
    ROOT,
    HIPS,
    KNEE,
    FOOT,
    CHEST,
    HEAD,
    UPPER,
    LOWER,
    HAND,
    OTHER_UPPER,
    OTHER_LOWER,
    OTHER_HAND,
    JOINTS,
};

typedef struct stick {
    bore_skeleton *skeleton;
    bore_transform pose[JOINTS];
    anatomy body;
} stick;

/// Faces +Z in a T with arms of 1.1 m, under a root that doubles it.
static stick stick_figure(void) {
    static const int32_t parents[JOINTS] = {-1,    ROOT,  HIPS,  KNEE,  HIPS,        CHEST,
                                            CHEST, UPPER, LOWER, CHEST, OTHER_UPPER, OTHER_LOWER};
    static const bore_vec3 places[JOINTS] = {{0, 0, 0},      {0, 1, 0},    {0, -0.5F, 0}, {0, -0.4F, 0},
                                             {0, 0.4F, 0},   {0, 0.2F, 0}, {-0.2F, 0, 0}, {-0.3F, 0, 0},
                                             {-0.25F, 0, 0}, {0.2F, 0, 0}, {0.3F, 0, 0},  {0.25F, 0, 0}};
    stick self = {0};
    bool owns_skin[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        float scale = i == ROOT ? 2 : 1;
        self.pose[i] = (bore_transform){places[i], {0, 0, 0, 1}, {scale, scale, scale}};
        owns_skin[i] = i != ROOT;
    }
    self.skeleton = bore_skeleton_create(&(bore_skeleton_def){JOINTS, parents, NULL, self.pose, {0}}, NULL);
    bore_rig_def rig = bore_default_rig_def();
    rig.eye.joint = bore_joint_at(HEAD);
    rig.arm_count = 2;
    for (int side = 0; side < 2; side++) {
        int32_t upper = side == 0 ? UPPER : OTHER_UPPER;
        rig.arms[side].upper = bore_joint_at(upper);
        rig.arms[side].lower = bore_joint_at(upper + 1);
        rig.arms[side].hand = bore_joint_at(upper + 2);
    }
    self.body = anatomy_of(self.skeleton, &rig, owns_skin);
    return self;
}

TEST(the_chest_hips_feet_and_size_come_from_the_skeleton) {
    stick self = stick_figure();
    assert_int_equal(self.body.chest, CHEST);
    assert_int_equal(self.body.hips, HIPS);
    assert_near(self.body.metre, 2, 1e-6);
    for (int joint = 0; joint < JOINTS; joint++) {
        assert_int_equal(anatomy_in_foot(&self.body, joint), joint == FOOT);
        assert_int_equal(anatomy_in_arm(&self.body, joint), joint >= UPPER);
    }
    bore_skeleton_destroy(self.skeleton);
}

TEST(each_angle_is_against_the_joint_before_it) {
    const point x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const double rounding_deg = 1e-4;
    stick self = stick_figure();
    self.pose[HIPS].rotation = turn_about((point){0.6, 0.8, 0}, 50);
    self.pose[CHEST].rotation = turn_then(turn_about(x, -25), turn_about(y, 35));
    self.pose[HEAD].rotation = turn_then(turn_about(y, -55), turn_about(z, 20));
    self.pose[UPPER].rotation = turn_about(x, 70);
    self.pose[LOWER].rotation = turn_then(turn_about(x, 60), turn_about(y, 80));
    self.pose[HAND].rotation = turn_then(turn_about(x, 45), turn_about(z, 30));
    self.pose[OTHER_HAND].rotation = turn_about(y, -65);
    joint_angles angles = anatomy_angles(&self.body, self.pose);
    assert_near(angles.waist_twist_deg, 35, rounding_deg);
    assert_near(angles.back_bend_deg, 25, rounding_deg);
    assert_near(angles.neck_twist_deg, 55, rounding_deg);
    assert_near(angles.forearm_twist_deg, 105, rounding_deg);
    assert_near(angles.wrist_bend_deg, 65, rounding_deg);

    self.pose[CHEST].rotation = turn_about(x, 25);
    assert_near(anatomy_angles(&self.body, self.pose).back_bend_deg, 0, 0);
    bore_skeleton_destroy(self.skeleton);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_the_way_out_of_a_box_and_follows_its_vertices),
        cmocka_unit_test(a_face_buried_in_another_part_is_no_way_out),
        cmocka_unit_test(a_hollow_is_outside_although_every_way_from_it_is_blocked),
        cmocka_unit_test(distance_is_to_the_nearest_face_edge_or_corner),
        cmocka_unit_test(samples_lie_on_the_surface_in_proportion_to_its_area),
        cmocka_unit_test(the_chest_hips_feet_and_size_come_from_the_skeleton),
        cmocka_unit_test(each_angle_is_against_the_joint_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
