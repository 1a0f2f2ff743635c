// Set-up finds a gun that is a skinned mesh, and refuses meshes whose arrays don't agree.
#include "setup/puppet.h"

static const bore_offset GRIP = {0.3F, 0.1F, 1.35F};

/// A rifleman whose gun is a mesh on the node `node`, skinned wholly to `mover`.
typedef struct skinned {
    puppet *body;
    bore_setup_input input;
    bore_mesh *mesh;
    int32_t node, mover;
    bore_matrix inverse_bind;
    uint16_t influences[GUN_POINTS * BORE_MESH_INFLUENCES];
    float weights[GUN_POINTS * BORE_MESH_INFLUENCES];
} skinned;

/// `bone_name` is for a joint under the right hand. Where it is NULL, the hand itself moves the mesh.
static skinned *skinned_rifleman(const char *mesh_name, const char *bone_name) {
    static skinned self;
    memset(&self, 0, sizeof self);
    puppet *body = self.body = puppet_new(bore_space_gltf());
    puppet_add_body(body, &PLAIN, 2, 0);
    puppet_bend_arm(body, 0, (bore_offset){0.05F, 0.25F, 1.2F}, GRIP);
    self.mover = bone_name ? puppet_joint(body, body->arms[0].hand, bone_name, GRIP) : body->arms[0].hand;
    self.node = puppet_add_rifle(body, BORE_NO_JOINT, mesh_name, (bore_offset){0, 0, 0});
    self.input = puppet_input(body);
    self.inverse_bind = (bore_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    for (size_t i = 0; i < GUN_POINTS; i++) {
        self.weights[i * BORE_MESH_INFLUENCES] = 1;
    }
    self.mesh = &body->meshes[0];
    self.mesh->skin_joint_count = 1;
    self.mesh->skin_joints = &self.mover;
    self.mesh->inverse_binds = &self.inverse_bind;
    self.mesh->influences = self.influences;
    self.mesh->weights = self.weights;
    return &self;
}

static void assert_finds_the_rifle(const skinned *self) {
    bore_preset best = best_preset(&self->input);
    assert_int_equal(puppet_find(self->body, best.mount.muzzle.joint), self->mover);
    assert_vector(best.mount.muzzle.position, 0, RIFLE_MUZZLE.up, RIFLE_MUZZLE.forward, 1e-5);
    assert_vector(best.mount.muzzle.forward, 0, 0, 1, 1e-6);
}

TEST(a_skinned_gun_is_aimed_by_the_joint_that_moves_it) {
    static const char *const cases[][2] = {
        {"Rifle", NULL}, {"Rifle", "Bone.007"}, {"Cube", "Bone.007"}, {"Cube", "weapon"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        skinned *self = skinned_rifleman(cases[i][0], cases[i][1]);
        assert_finds_the_rifle(self);
        self->input.muzzle = bore_joint_named(cases[i][0]); // The mesh's own node, which doesn't move it.
        assert_finds_the_rifle(self);
    }
}

TEST(the_hands_own_flesh_is_no_gun) {
    static const char *const names[] = {"Cube", "Hand"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        bore_preset best = best_preset(&skinned_rifleman(names[i], NULL)->input);
        assert_contains(best.reason, "without a weapon");
    }
}

#define assert_refused(change, part)                          \
    do {                                                      \
        skinned *self = skinned_rifleman("Rifle", NULL);      \
        change;                                               \
        bore_error error = {0};                               \
        assert_null(bore_setup_create(&self->input, &error)); \
        assert_contains(error.message, part);                 \
    } while (0)

TEST(a_mesh_whose_arrays_disagree_is_named) {
    static const uint32_t indices[] = {0, 1, GUN_POINTS};
    assert_refused(self->input.meshes = NULL, "mesh_count");
    assert_refused(self->input.mesh_count = -1, "mesh_count");
    assert_refused(self->mesh->vertex_count = -1, "meshes[0] has a negative count");
    assert_refused(self->mesh->triangle_count = -1, "meshes[0] has a negative count");
    assert_refused(self->mesh->positions = NULL, "meshes[0] lacks the positions");
    assert_refused(self->mesh->triangle_count = 1, "or indices");
    assert_refused((self->mesh->triangle_count = 1, self->mesh->indices = indices), "an index past the end");
    assert_refused(self->mesh->joint = PUPPET_JOINTS, "held by a joint that isn't in the skeleton");
}

TEST(a_skin_whose_arrays_disagree_is_named) {
    assert_refused(self->mesh->skin_joint_count = -1, "meshes[0] has a negative count");
    assert_refused(self->mesh->skin_joints = NULL, "meshes[0] has a skin, so it needs");
    assert_refused(self->mesh->inverse_binds = NULL, "meshes[0] has a skin, so it needs");
    assert_refused(self->mesh->influences = NULL, "meshes[0] has a skin, so it needs");
    assert_refused(self->mesh->weights = NULL, "meshes[0] has a skin, so it needs");
    assert_refused(self->mover = -1, "a skin joint that isn't in the skeleton");
    assert_refused(self->influences[0] = 1, "an influence past the end");
}

TEST(an_influence_without_weight_and_a_skin_without_a_node_do_no_harm) {
    skinned *self = skinned_rifleman("Rifle", "weapon");
    self->influences[1] = UINT16_MAX;
    self->mesh->joint = BORE_NO_JOINT;
    assert_finds_the_rifle(self);
}

TEST(a_bad_humanoid_map_is_named) {
    static const bore_humanoid_bone no_role = {.joint = 0};
    static const bore_humanoid_bone no_joint = {.role = "hips", .joint = PUPPET_JOINTS};
    assert_refused(self->input.humanoid_count = 1, "humanoid_count");
    assert_refused((self->input.humanoid_count = 1, self->input.humanoid = &no_role), "humanoid[0] needs a role");
    assert_refused((self->input.humanoid_count = 1, self->input.humanoid = &no_joint), "humanoid[0] needs a role");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skinned_gun_is_aimed_by_the_joint_that_moves_it),
        cmocka_unit_test(the_hands_own_flesh_is_no_gun),
        cmocka_unit_test(a_mesh_whose_arrays_disagree_is_named),
        cmocka_unit_test(a_skin_whose_arrays_disagree_is_named),
        cmocka_unit_test(an_influence_without_weight_and_a_skin_without_a_node_do_no_harm),
        cmocka_unit_test(a_bad_humanoid_map_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
