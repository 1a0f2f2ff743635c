// Joints that are nodes, and what a scene and its scripts may do to them: free them, or call back as they move.
#include "scene.h"

static character who;
static variant *nodes[MOST_JOINTS], *outfit, *solver;
static gd_transform placed[MOST_JOINTS];
static int32_t joint_count, head;

/// With a little shear, which a joint's three parts can't hold.
static void link_nodes(void) {
    who = new_unarmed(true);
    joint_count = bore_skeleton_joint_count(who.source);
    head = bore_skeleton_find(who.source, "head", NULL);
    for (int32_t joint = 0; joint < joint_count; joint++) {
        placed[joint] = to_godot(affine_of(bore_skeleton_rest_pose(who.source)[joint]));
        placed[joint].rows[0][1] += 1e-4F;
        nodes[joint] = new_object("Node3D");
        nodes[joint]->object->transform = placed[joint];
        call(who.pose, "link_node", nodes[joint], whole(joint));
    }
}

static bool start_gaze(void) {
    variant *rig = call(who.model, "propose_gaze");
    set(call(solver, "get_input"), "target", vector((bore_vec3){5, 2, 5}));
    return call(solver, "start", rig, who.pose)->flag;
}

static void update_gaze(void) {
    call(solver, "update", real(1), real(1), real(1));
}

static void start_gazing_nodes(void) {
    link_nodes();
    solver = new_object("BoresightGazeSolver");
    assert_true(start_gaze());
}

static bool is_as_placed(int32_t joint) {
    const void *now = &nodes[joint]->object->transform;
    return memcmp(now, (const void *)&placed[joint], sizeof(gd_transform)) == 0;
}

TEST(nodes_show_the_pose_and_are_restored_bit_for_bit) {
    start_gazing_nodes();
    update_gaze();
    update_gaze();
    assert_false(is_as_placed(head));
    assert_int_equal(nodes[0]->object->change_count, 0);
    call(who.pose, "restore");
    for (int32_t joint = 0; joint < joint_count; joint++) {
        assert_true(is_as_placed(joint));
    }
}

TEST(a_node_that_was_moved_since_is_left_there) {
    start_gazing_nodes();
    update_gaze();
    placed[head].origin[1] += 0.1F;
    nodes[head]->object->transform = placed[head];
    call(who.pose, "restore");
    assert_true(is_as_placed(head));
}

TEST(freed_nodes_and_skeletons_are_passed_over) {
    start_gazing_nodes();
    update_gaze();
    free_node(nodes[head]);
    const variant *newcomer = new_object("Node3D");
    update_gaze();
    call(who.pose, "restore");
    assert_int_equal(newcomer->object->change_count, 0);
    call(who.pose, "link_node", nodes[head], whole(head));
    assert_complaint("no Node3D");

    call(who.pose, "link_bones", who.skeleton, whole(0), flag(false));
    update_gaze();
    free_node(who.skeleton);
    update_gaze();
    call(who.pose, "restore");
}

TEST(a_skeleton_that_lost_its_bones_gets_godots_own_error) {
    start_gazing_nodes();
    call(who.pose, "link_bones", who.skeleton, whole(0), flag(true));
    who.skeleton->object->bone_count = 0;
    update_gaze();
    assert_complaint("out of bounds");
}

static void free_itself(gd_object *node) {
    engine_object_destroy(node);
}

/// A Skeleton3D is a joint itself, and its bones are the next ones.
TEST(a_skeleton_may_be_freed_as_it_moves) {
    start_gazing_nodes();
    int32_t neck = bore_skeleton_parent(who.source, head);
    assert_int_equal(neck + 1, head);
    variant *skeleton = new_skeleton(&bore_skeleton_rest_pose(who.source)[head], 1);
    skeleton->object->transform = placed[neck];
    skeleton->object->on_change = free_itself;
    call(who.pose, "link_node", skeleton, whole(neck));
    call(who.pose, "link_bones", skeleton, whole(head), flag(false));
    update_gaze();
    assert_null(engine_object_get_instance_from_id(skeleton->id));
}

static void on_first_move(void (*script)(gd_object *node)) {
    for (int32_t joint = 0; joint < joint_count; joint++) {
        nodes[joint]->object->on_change = script;
    }
}

static void drop_everything(gd_object *node) {
    (void)node;
    on_first_move(NULL);
    drop(solver);
    drop(who.pose);
    drop(who.model);
}

TEST(a_script_may_drop_the_solver_as_a_node_moves) {
    link_nodes();
    solver = new_object("BoresightGazeSolver");
    int mark = mark_values();
    assert_true(start_gaze());
    drop_values_since(mark);
    uint64_t id = solver->id;
    on_first_move(drop_everything);
    update_gaze();
    assert_false(is_as_placed(head));
    assert_null(engine_object_get_instance_from_id(id));
}

TEST(a_script_may_drop_the_pose_as_it_is_restored) {
    link_nodes();
    int mark = mark_values();
    solver = new_object("BoresightGazeSolver");
    assert_true(start_gaze());
    update_gaze();
    drop_values_since(mark);
    solver = null();
    on_first_move(drop_everything);
    call(who.pose, "restore");
    assert_true(is_as_placed(head));
}

static void restart_gaze(gd_object *node) {
    (void)node;
    on_first_move(NULL);
    assert_false(start_gaze());
    assert_complaint("BoresightGazeSolver.start: ");
    update_gaze();
    assert_complaint("BoresightGazeSolver.update: ");
    assert_false(is_null(call(solver, "get_result")));
}

TEST(gaze_cant_be_restarted_within_its_update) {
    start_gazing_nodes();
    on_first_move(restart_gaze);
    update_gaze();
    assert_null(nodes[head]->object->on_change);
    assert_true(start_gaze());
}

static void restart_with_outfit(gd_object *node) {
    (void)node;
    on_first_move(NULL);
    call(solver, "start", outfit, who.pose);
    assert_complaint("Solver.start: ");
}

TEST(neither_can_aim_or_a_shooter) {
    for (int shoots = 0; shoots < 2; shoots++) {
        link_nodes();
        outfit = outfit_with_rifle(&who, shoots);
        solver = new_object(shoots ? "BoresightShooterSolver" : "BoresightAimSolver");
        call(solver, "start", outfit, who.pose);
        on_first_move(restart_with_outfit);
        if (shoots) {
            call(solver, "update", real(1), real(1));
        } else {
            call(solver, "update", real(1), real(1), flag(false), flag(true));
        }
        assert_null(nodes[head]->object->on_change);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(nodes_show_the_pose_and_are_restored_bit_for_bit),
        SCRIPT_TEST(a_node_that_was_moved_since_is_left_there),
        SCRIPT_TEST(freed_nodes_and_skeletons_are_passed_over),
        SCRIPT_TEST(a_skeleton_that_lost_its_bones_gets_godots_own_error),
        SCRIPT_TEST(a_skeleton_may_be_freed_as_it_moves),
        SCRIPT_TEST(a_script_may_drop_the_solver_as_a_node_moves),
        SCRIPT_TEST(a_script_may_drop_the_pose_as_it_is_restored),
        SCRIPT_TEST(gaze_cant_be_restarted_within_its_update),
        SCRIPT_TEST(neither_can_aim_or_a_shooter),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
