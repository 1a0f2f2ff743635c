// Set-up finds the whole of a character's own gun from its geometry, on first-person arms and on a body.
#include "authoring/setup/look.h"
#include "authoring/setup/partner_clips.h"
#include "authoring/setup/weapon_props.h"
#include "boresight/outfit.h"
#include "puppet.h"
#include "runtime/pose/space.h"

enum {
    MESHES = 12,
    BOXES = 12,
    CORNERS = 8 * BOXES,
    OWN_NODE = -2, // For a box: the mesh is rigid.
};

typedef struct box {
    bore_offset low, high;
} box;

// From the middle of the grip.
static const box RECEIVER = {{-0.05F, -0.02F, 0.04F}, {0.3F, 0.02F, 0.1F}},
                 BARREL = {{0.3F, -0.01F, 0.07F}, {0.6F, 0.01F, 0.09F}},
                 STOCK = {{-0.3F, -0.02F, -0.03F}, {-0.05F, 0.02F, 0.09F}},
                 HANDLE = {{-0.02F, -0.015F, -0.06F}, {0.02F, 0.015F, 0.04F}},
                 MAGAZINE = {{0.1F, -0.012F, -0.12F}, {0.16F, 0.012F, 0.04F}},
                 PARKED_MAGAZINE = {{-0.6F, -0.012F, -0.5F}, {-0.54F, 0.012F, -0.34F}},
                 PARKED_CARTRIDGE = {{0.8F, -0.005F, 0}, {0.86F, 0.005F, 0.01F}},
                 BLADE = {{0.06F, -0.001F, -0.02F}, {0.35F, 0.001F, 0.02F}},
                 HILT = {{-0.06F, -0.012F, -0.015F}, {0.06F, 0.012F, 0.015F}};
static const bore_offset GRIP = {0.35F, 0.1F, 1.35F}, MUZZLE = {0.95F, 0.1F, 1.43F}, ORIGIN = {0, 0, 0};
static const float LENGTH_M = 0.9F;

typedef struct scene {
    puppet *body;
    int32_t root, mesh_count;
    bore_mesh meshes[MESHES];
    bore_vec3 positions[MESHES][CORNERS];
    uint32_t indices[MESHES][36 * BOXES];
    uint16_t influences[MESHES][CORNERS * BORE_MESH_INFLUENCES];
    float weights[MESHES][CORNERS * BORE_MESH_INFLUENCES];
    int32_t skin_joints[PUPPET_JOINTS];
    bore_matrix inverse_binds[PUPPET_JOINTS];
    bore_setup_input input;
} scene;

static void hold_out(puppet *body) {
    puppet_bend_arm(body, 0, (bore_offset){0.05F, 0.25F, 1.2F}, (bore_offset){0.28F, 0.12F, 1.35F});
    puppet_bend_arm(body, 1, (bore_offset){0.25F, -0.12F, 1.3F}, (bore_offset){0.5F, 0.03F, 1.38F});
}

static scene *scene_new(bore_space space) {
    static scene self;
    memset(&self, 0, sizeof self);
    self.body = puppet_new(space);
    self.root = puppet_joint(self.body, BORE_NO_JOINT, "root", ORIGIN);
    return &self;
}

static scene *first_person(bore_space space) {
    scene *self = scene_new(space);
    for (int side = 0; side < 2; side++) {
        self->body->arms[side] = puppet_add_arm(self->body, &PLAIN, side, self->root, (bore_offset){0, 0, 1.45F});
    }
    hold_out(self->body);
    return self;
}

static scene *third_person(void) {
    scene *self = scene_new(bore_space_gltf());
    puppet_add_body(self->body, &PLAIN, 2, 0);
    hold_out(self->body);
    return self;
}

/// Starts a mesh on a new node, which stands at the origin.
static int32_t add_mesh(scene *self, int32_t parent, const char *name) {
    int32_t m = self->mesh_count++;
    self->meshes[m] = (bore_mesh){.joint = puppet_joint(self->body, parent, name, ORIGIN),
                                  .positions = self->positions[m],
                                  .indices = self->indices[m]};
    return self->meshes[m].joint;
}

/// Adds to the latest mesh. The box's rear corners follow `rear_owner`, and its front ones `front_owner`.
static void add_blended_box(scene *self, box shape, bore_offset at, int32_t rear_owner, int32_t front_owner) {
    static const uint32_t corners[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    int32_t m = self->mesh_count - 1;
    bore_mesh *mesh = &self->meshes[m];
    for (int i = 0; i < 36; i++) {
        self->indices[m][3 * mesh->triangle_count + i] = (uint32_t)mesh->vertex_count + corners[i];
    }
    mesh->triangle_count += 12;
    for (int i = 0; i < 8; i++) {
        size_t v = (size_t)mesh->vertex_count++;
        bore_offset corner = {at.forward + (i & 1 ? shape.high : shape.low).forward,
                              at.right + (i & 2 ? shape.high : shape.low).right,
                              at.up + (i & 4 ? shape.high : shape.low).up};
        self->positions[m][v] = bore_space_to_model(&self->body->space, corner);
        self->influences[m][v * BORE_MESH_INFLUENCES] = (uint16_t)(i & 1 ? front_owner : rear_owner);
        self->weights[m][v * BORE_MESH_INFLUENCES] = 1;
    }
    if (rear_owner != OWN_NODE) {
        mesh->influences = self->influences[m];
        mesh->weights = self->weights[m];
    }
}

static void add_box(scene *self, box shape, bore_offset at, int32_t owner) {
    add_blended_box(self, shape, at, owner, owner);
}

static void add_rifle(scene *self, bore_offset at, int32_t owner) {
    const box parts[] = {RECEIVER, BARREL, STOCK, HANDLE, MAGAZINE};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        add_box(self, parts[i], at, owner);
    }
}

static int32_t add_rigid(scene *self, int32_t parent, const char *name, box shape) {
    int32_t node = add_mesh(self, parent, name);
    add_box(self, shape, GRIP, OWN_NODE);
    return node;
}

static int32_t add_rigid_rifle(scene *self, int32_t parent, const char *name, bore_offset at) {
    int32_t node = add_mesh(self, parent, name);
    add_rifle(self, at, OWN_NODE);
    return node;
}

/// A sleeve from each elbow that runs on to the hand, in the latest mesh.
static void add_flesh(scene *self) {
    const box upper = {{-0.04F, -0.04F, -0.04F}, {0.04F, 0.04F, 0.04F}},
              lower = {{-0.2F, -0.04F, -0.04F}, {0.12F, 0.04F, 0.04F}};
    for (const puppet_arm *arm = self->body->arms; arm < self->body->arms + 2; arm++) {
        add_box(self, upper, self->body->places[arm->upper], arm->upper);
        add_blended_box(self, lower, self->body->places[arm->hand], arm->lower, arm->hand);
    }
}

/// Every joint that isn't a mesh's node is in each skin.
static bore_setup_input *finish(scene *self) {
    bore_skeleton_destroy(self->body->skeleton);
    self->input = puppet_input(self->body);
    for (int32_t joint = 0; joint < self->body->count; joint++) {
        self->skin_joints[joint] = joint;
        self->inverse_binds[joint] = matrix_identity();
        self->inverse_binds[joint].origin =
            vec3_negate(bore_space_to_model(&self->body->space, self->body->places[joint]));
    }
    for (bore_mesh *mesh = self->meshes; mesh < self->meshes + self->mesh_count; mesh++) {
        self->skin_joints[mesh->joint] = self->body->arms[0].upper;
        if (mesh->weights) {
            mesh->skin_joint_count = self->body->count;
            mesh->skin_joints = self->skin_joints;
            mesh->inverse_binds = self->inverse_binds;
        }
    }
    self->input.meshes = self->meshes;
    self->input.mesh_count = self->mesh_count;
    return &self->input;
}

static void assert_concludes(const bore_preset *preset, bore_topic topic, bore_certainty certainty, const char *part) {
    bore_conclusion found = *conclusion_on(preset, topic);
    assert_contains(found.text, part);
    assert_int_equal(found.certainty, certainty);
}

/// The muzzle is at the barrel's tip and upright, and the solids run from there to the butt and no farther.
static bore_preset assert_finds_rifle(const scene *self) {
    const bore_space *space = &self->body->space;
    bore_preset best = best_preset(&self->input);
    bore_vec3 joint = bore_space_to_model(space, self->body->places[puppet_find(self->body, best.mount.muzzle.joint)]);
    bore_vec3 tip = vec3_sub(bore_space_to_model(space, MUZZLE), joint);
    bore_vec3 ahead = bore_axis_vector(space->forward), up = bore_axis_vector(space->up);
    assert_vector(best.mount.muzzle.position, tip.x, tip.y, tip.z, 1e-5);
    assert_vector(best.mount.muzzle.forward, ahead.x, ahead.y, ahead.z, 1e-5);
    assert_vector(best.mount.muzzle.up, up.x, up.y, up.z, 1e-5);
    float rearmost = 0;
    for (int32_t i = 0; i < best.mount.solid_count; i++) {
        rearmost = fminf(rearmost, best.mount.solids[i].min_m.forward);
    }
    assert_near(rearmost, -LENGTH_M, 1e-4);
    assert_int_equal(best.mount.grip_count, 2);
    return best;
}

/// Where each joint is once the rig aims, in model space.
static const bore_matrix *aimed(const scene *self, const bore_preset *preset, bore_offset target) {
    static bore_matrix matrices[PUPPET_JOINTS];
    bore_transform pose[PUPPET_JOINTS];
    bore_aim_def def = bore_default_aim_def();
    def.rig = preset->rig;
    def.mount = preset->mount;
    bore_aim *aim = bore_aim_create(self->input.skeleton, &def, NULL);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = bore_default_aim_input();
    input.target = bore_space_to_model(&self->body->space, target);
    for (int frame = 0; frame < 10; frame++) {
        memcpy(pose, bore_skeleton_rest_pose(self->input.skeleton), (size_t)self->body->count * sizeof *pose);
        bore_aim_update(aim, &state, &input, 0.2, pose);
    }
    bore_aim_destroy(aim);
    bore_skeleton_to_model(self->input.skeleton, pose, matrices);
    return matrices;
}

static void assert_moves_as_one(const scene *self, const bore_preset *preset) {
    const bore_matrix *matrices = aimed(self, preset, (bore_offset){5, 4, 3}),
                      *first = &matrices[self->meshes[0].joint];
    assert_true(vec3_length(first->origin) > 0.1F);
    for (int32_t m = 1; m < self->mesh_count; m++) {
        assert_at_most(vec3_distance(matrices[self->meshes[m].joint].origin, first->origin), 1e-4);
    }
}

TEST(nameless_siblings_make_one_gun_and_spares_move_with_it_without_counting) {
    for (int with_camera = 0; with_camera < 2; with_camera++) {
        scene *self = first_person(bore_space_gltf());
        const box parts[] = {STOCK, PARKED_CARTRIDGE, BARREL, RECEIVER, HANDLE, MAGAZINE, PARKED_MAGAZINE};
        for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
            char name[16];
            snprintf(name, sizeof name, "Object%zu", i);
            add_rigid(self, self->root, name, parts[i]);
        }
        puppet_joint(self->body, self->root, with_camera ? "Camera" : "Light", (bore_offset){0, 0, 1.6F});
        finish(self);
        bore_preset best = assert_finds_rifle(self);
        assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_SURE, "in 5 parts");
        assert_concludes(&best, BORE_TOPIC_DIRECTION, BORE_CERTAINTY_SURE, "points ahead");
        assert_concludes(&best, BORE_TOPIC_MAIN_GRIP, BORE_CERTAINTY_SURE, "right hand");
        assert_concludes(&best, BORE_TOPIC_SUPPORT_GRIP, BORE_CERTAINTY_SURE, "left hand");
        assert_moves_as_one(self, &best);
    }
}

TEST(a_gun_in_the_arms_own_mesh_beats_a_named_cartridge_and_an_empty_helper) {
    for (int on_hand = 0; on_hand < 2; on_hand++) {
        scene *self = first_person(bore_space_gltf());
        int32_t bone = on_hand ? self->body->arms[0].hand : puppet_joint(self->body, self->root, "Bone.031", GRIP);
        int32_t cartridge = puppet_joint(self->body, self->root, "Rifle_Bullet", GRIP);
        puppet_joint(self->body, self->body->arms[0].hand, "Gun", GRIP);
        add_mesh(self, self->root, "Cube");
        add_flesh(self);
        add_rifle(self, GRIP, bone);
        add_box(self, PARKED_CARTRIDGE, GRIP, cartridge);
        finish(self);
        assert_int_equal(puppet_find(self->body, assert_finds_rifle(self).mount.muzzle.joint), bone);
    }
}

TEST(arms_that_hang_from_their_gun_come_out_as_they_went_in_along_any_axis) {
    for (int i = 0; i < 6 * 6; i++) {
        bore_space space = {.forward = (bore_axis)(i % 6), .up = (bore_axis)(i / 6), .units_per_metre = 1};
        if (space.forward / 2 == space.up / 2) {
            continue;
        }
        space.right = bore_axis_of(vec3_cross(bore_axis_vector(space.forward), bore_axis_vector(space.up)));
        scene *self = scene_new(space);
        int32_t gun = add_rigid_rifle(self, self->root, "Object", GRIP);
        for (int side = 0; side < 2; side++) {
            self->body->arms[side] = puppet_add_arm(self->body, &PLAIN, side, gun, (bore_offset){0, 0, 1.45F});
        }
        hold_out(self->body);
        finish(self)->space = bore_space_gltf();
        if (space.up == BORE_NEGATIVE_Y) { // Wholly upside down, the convention is the likelier.
            self->input.space = space;
        }
        bore_preset best = assert_finds_rifle(self);
        assert_int_equal(best.rig.space.forward, space.forward);
        assert_int_equal(best.rig.space.up, space.up);
        const bore_matrix *matrices = aimed(self, &best, (bore_offset){100, MUZZLE.right, MUZZLE.up});
        for (int32_t joint = 0; joint < self->body->count; joint++) {
            bore_vec3 place = bore_space_to_model(&space, self->body->places[joint]);
            assert_vector(matrices[joint].origin, place.x, place.y, place.z, 1e-4);
        }
    }
}

TEST(hands_that_hang_from_a_control_belong_to_the_forearms_that_end_at_them) {
    scene *self = scene_new(bore_space_gltf());
    int32_t control = puppet_joint(self->body, self->root, "IK", ORIGIN);
    for (int side = 0; side < 2; side++) {
        puppet_arm *arm = &self->body->arms[side];
        bore_offset wrist = side ? (bore_offset){0.5F, 0.03F, 1.38F} : (bore_offset){0.28F, 0.12F, 1.35F};
        arm->upper = puppet_joint(self->body, self->root, side ? "UpArm_L" : "UpArm_R",
                                  (bore_offset){wrist.forward - 0.4F, side ? -0.2F : 0.2F, 1.45F});
        arm->lower = puppet_joint(self->body, arm->upper, side ? "Forearm_L" : "Forearm_R",
                                  (bore_offset){wrist.forward - 0.25F, wrist.right, wrist.up});
        arm->hand = puppet_joint(self->body, control, side ? "Hand_L" : "Hand_R", wrist);
    }
    int32_t bone = puppet_joint(self->body, self->body->arms[0].hand, "Bone", GRIP);
    add_mesh(self, self->root, "Cube");
    add_flesh(self);
    add_rifle(self, GRIP, bone);
    finish(self);
    assert_true(assert_finds_rifle(self).rig.viewmodel.enabled);
}

TEST(a_skeleton_with_no_hierarchy_moves_as_one) {
    enum {
        FINGER_JOINTS = 44
    };
    scene *self = scene_new(bore_space_gltf());
    for (int side = 0; side < 2; side++) {
        puppet_arm *arm = &self->body->arms[side];
        bore_offset wrist = side ? (bore_offset){0.5F, 0.03F, 1.38F} : (bore_offset){0.28F, 0.12F, 1.35F};
        arm->upper = puppet_joint(self->body, BORE_NO_JOINT, side ? "upper_arm.L" : "upper_arm.R",
                                  (bore_offset){wrist.forward - 0.5F, side ? -0.2F : 0.2F, 1.45F});
        arm->lower = puppet_joint(self->body, BORE_NO_JOINT, side ? "forearm.L" : "forearm.R",
                                  (bore_offset){wrist.forward - 0.25F, wrist.right, wrist.up});
        arm->hand = puppet_joint(self->body, BORE_NO_JOINT, side ? "hand.L" : "hand.R", wrist);
    }
    for (int i = 0; i < FINGER_JOINTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "finger.%d", i);
        puppet_joint(self->body, BORE_NO_JOINT, name, GRIP);
    }
    add_mesh(self, self->root, "Arms");
    add_flesh(self);
    int32_t gun = add_rigid_rifle(self, self->root, "Object", GRIP);
    finish(self);
    bore_preset best = assert_finds_rifle(self);
    const bore_matrix *matrices = aimed(self, &best, (bore_offset){5, 4, 3});
    assert_true(vec3_length(matrices[gun].origin) > 0.1F);
    for (int32_t joint = 0; joint < self->body->count; joint++) {
        vec3 carried = matrix_point(&matrices[gun], bore_space_to_model(&self->body->space, self->body->places[joint]));
        assert_at_most(vec3_distance(matrices[joint].origin, carried), 1e-4);
    }
}

TEST(arms_cut_from_a_whole_skeleton_are_a_viewmodel) {
    scene *self = third_person();
    add_mesh(self, self->root, "Arms");
    add_flesh(self);
    add_rigid_rifle(self, self->body->arms[0].hand, "Object", GRIP);
    finish(self);
    assert_true(assert_finds_rifle(self).rig.viewmodel.enabled);
}

TEST(so_are_they_where_the_skeleton_has_lost_its_head_or_the_skin_starts_at_the_elbows) {
    for (int has_head = 0; has_head < 2; has_head++) {
        scene *self = third_person();
        for (int i = 3; !has_head && i < 5; i++) {
            self->body->parents[self->body->trunk[i]] = self->root;
            snprintf(self->body->names[self->body->trunk[i]], sizeof self->body->names[0], "Empty%d", i);
        }
        add_mesh(self, self->root, "Arms");
        add_flesh(self);
        add_rigid_rifle(self, self->body->arms[0].hand, "Object", GRIP);
        finish(self);
        for (int32_t joint = 0; has_head && joint < self->body->count; joint++) { // The skin lists no upper arm.
            for (const puppet_arm *arm = self->body->arms; arm < self->body->arms + 2; arm++) {
                self->skin_joints[joint] =
                    self->skin_joints[joint] == arm->upper ? arm->lower : self->skin_joints[joint];
            }
        }
        assert_true(assert_finds_rifle(self).rig.viewmodel.enabled);
    }
}

/// Takes `joint` by `shift` from 1 s to 2 s of a 9 s clip; or with `throughout`, for all of it.
static bore_clip *shifting_clip(const scene *self, const char *name, int32_t joint, bore_offset shift,
                                bool throughout) {
    const float times_s[] = {0, 1, 2, 9};
    bore_vec3 rest = bore_skeleton_rest_pose(self->input.skeleton)[joint].translation;
    bore_vec3 moved = vec3_add(rest, bore_space_to_model(&self->body->space, shift)), other = throughout ? moved : rest;
    const bore_vec3 keys[] = {other, moved, other, other};
    bore_track track = {joint, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 4, times_s, &keys[0].x};
    bore_clip_def def = {.name = name, .joint_count = self->body->count, .track_count = 1, .tracks = &track};
    return bore_clip_create(&def, NULL);
}

TEST(a_gun_that_rests_apart_is_refused_until_a_clip_of_any_name_holds_it) {
    const bore_offset to_hands = {0, 0, 1.2F};
    scene *self = first_person(bore_space_gltf());
    int32_t gun =
        add_rigid_rifle(self, self->root, "Object", (bore_offset){GRIP.forward, GRIP.right, GRIP.up - to_hands.up});
    bore_error error;
    assert_null(bore_setup_create(finish(self), &error));
    assert_contains(error.message, "\"Object\" is shaped as a gun, but no hand is on it");

    bore_clip *clips[] = {
        shifting_clip(self, "Take 1", gun, ORIGIN, true), shifting_clip(self, "Take 2", gun, to_hands, true),
        shifting_clip(self, "Fire", gun, to_hands, true), shifting_clip(self, "Idle", gun, to_hands, true)};
    const bore_clip *const list[] = {clips[0], clips[1], clips[2], clips[3]};
    assert_int_equal(bore_choose_ready_clip(&self->input, list, 2, -1), 1);
    assert_int_equal(bore_choose_ready_clip(&self->input, list, 3, 2), 2);
    assert_int_equal(bore_choose_ready_clip(&self->input, list, 4, 2), 3);
    assert_int_equal(bore_prefer_ready_clip(&self->input, list, 4, 0), 3);
    assert_int_equal(bore_prefer_ready_clip(&self->input, list, 4, 3), 3);
    self->input.clip = clips[1];
    bore_preset best = best_preset(&self->input);
    assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_SURE, "both hands");
    for (size_t i = 0; i < sizeof clips / sizeof clips[0]; i++) {
        bore_clip_destroy(clips[i]);
    }
}

TEST(a_long_take_is_looked_at_where_it_rests_and_not_where_a_hand_reaches_farthest) {
    scene *self = first_person(bore_space_gltf());
    add_rigid_rifle(self, self->root, "Object", GRIP);
    finish(self);
    bore_clip *clip = shifting_clip(self, "Scene", self->body->arms[1].hand, (bore_offset){0.2F, -0.4F, 0}, false);
    self->input.clip = clip;
    double time_s = assert_finds_rifle(self).preview_time_s;
    assert_true(time_s < 1 || time_s >= 2);
    bore_clip_destroy(clip);
}

TEST(two_guns_in_one_hand_are_two_presets_and_a_doubt_unless_the_clip_names_one) {
    static const char *const names[][2] = {{"Cube", "Cylinder"}, {"Carbine", "Shotgun"}};
    for (size_t i = 0; i < 2; i++) {
        scene *self = third_person();
        add_rigid_rifle(self, self->body->arms[0].hand, names[i][0],
                        (bore_offset){GRIP.forward - 0.01F, GRIP.right, GRIP.up});
        int32_t second = add_rigid_rifle(self, self->body->arms[0].hand, names[i][1], GRIP);
        bore_setup *setup = bore_setup_create(finish(self), NULL);
        const bore_preset *first = bore_setup_preset(setup, 0), *other = bore_setup_preset(setup, 2);
        assert_concludes(first, BORE_TOPIC_GUN, BORE_CERTAINTY_UNSURE, other->mount.muzzle.joint.name);
        assert_concludes(other, BORE_TOPIC_GUN, BORE_CERTAINTY_SURE, "The gun is");
        bore_setup_destroy(setup);

        bore_clip *clip = shifting_clip(self, names[i][1], second, ORIGIN, true);
        self->input.clip = clip;
        bore_preset best = assert_finds_rifle(self);
        assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_SURE, names[i][1]);
        assert_concludes(&best, BORE_TOPIC_PROPS, BORE_CERTAINTY_LIKELY, names[i][0]);
        bore_clip_destroy(clip);
    }
}

TEST(a_pouch_that_the_butt_touches_is_no_part_of_a_bodys_gun) {
    scene *self = third_person();
    add_rigid_rifle(self, self->body->trunk[2], "Object", GRIP);
    add_rigid(self, self->body->trunk[2], "Cube", (box){{-0.6F, -0.1F, -0.2F}, {-0.3F, 0.1F, 0.1F}});
    finish(self);
    bore_preset best = assert_finds_rifle(self);
    assert_string_equal(best.mount.muzzle.joint.name, "Object");
}

TEST(a_part_that_a_body_would_leave_behind_is_named) {
    scene *self = third_person();
    add_rigid_rifle(self, BORE_NO_JOINT, "Rifle", GRIP);
    add_rigid(self, BORE_NO_JOINT, "Magazine", MAGAZINE);
    bore_preset best = best_preset(finish(self));
    assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_UNSURE, "\"Magazine\" hangs elsewhere");
}

static bore_evidence props_of(scene *self) {
    bore_survey survey;
    bore_figure figure;
    bore_evidence evidence = {0};
    assert_true(bore_survey_make(&survey, finish(self), NULL) &&
                bore_find_figure(&survey, BORE_NO_JOINT, &figure, NULL) &&
                bore_explain_props(&survey, &figure, &evidence, NULL));
    bore_survey_release(&survey);
    return evidence;
}

TEST(what_would_show_beside_a_separate_gun_is_named_but_not_what_is_worn) {
    scene *self = third_person();
    add_rigid(self, self->body->arms[0].hand, "Ring", (box){{0, 0, 0}, {0.02F, 0.02F, 0.02F}});
    add_rigid_rifle(self, self->body->trunk[2], "Shotgun", (bore_offset){-0.3F, 0, 0.9F});
    assert_int_equal(props_of(self).count, 0);

    add_rigid(self, self->body->arms[0].hand, "Knife", BLADE);
    add_rigid_rifle(self, self->body->trunk[0], "Carbine", (bore_offset){0, 1.2F, 1});
    bore_conclusion found = props_of(self).conclusions[0];
    assert_int_equal(found.certainty, BORE_CERTAINTY_UNSURE);
    assert_contains(found.text, "has \"Knife\", \"Carbine\", which");
}

TEST(a_gun_that_floats_beside_a_body_is_named) {
    scene *self = third_person();
    add_rigid_rifle(self, self->body->trunk[0], "Carbine", (bore_offset){0, 1.2F, 1});
    bore_preset best = best_preset(finish(self));
    assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_UNSURE, "No hand is on the gun \"Carbine\"");
}

TEST(fingers_that_hang_from_a_forearm_are_said_to_lack_a_wrist) {
    scene *self = third_person();
    puppet *body = self->body;
    for (const puppet_arm *arm = body->arms; arm < body->arms + 2; arm++) {
        for (int32_t joint = arm->hand + 1; joint < body->count; joint++) {
            body->parents[joint] = body->parents[joint] == arm->hand ? arm->lower : body->parents[joint];
        }
        snprintf(body->names[arm->hand], sizeof body->names[0], "Index%d", arm->hand);
    }
    bore_preset best = best_preset(finish(self));
    assert_concludes(&best, BORE_TOPIC_ARMS, BORE_CERTAINTY_UNSURE, "no wrist joint");
}

TEST(a_blade_and_an_axe_are_said_to_be_no_gun) {
    const box shaft = {{-0.1F, -0.015F, -0.015F}, {0.6F, 0.015F, 0.015F}},
              head = {{0.48F, -0.02F, -0.16F}, {0.6F, 0.02F, 0.04F}};
    const struct {
        const char *name, *why;
        box parts[2];
    } cases[] = {
        {"Cube", "shaped", {HILT, BLADE}}, {"Cube", "shaped", {shaft, head}}, {"Sword", "named", {RECEIVER, HANDLE}}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scene *self = first_person(bore_space_gltf());
        add_rigid(self, self->body->arms[0].hand, cases[i].name, cases[i].parts[0]);
        add_box(self, cases[i].parts[1], GRIP, OWN_NODE);
        bore_preset best = best_preset(finish(self));
        assert_concludes(&best, BORE_TOPIC_GUN, BORE_CERTAINTY_UNSURE, "is no gun");
        assert_contains(conclusion_on(&best, BORE_TOPIC_GUN)->text, cases[i].why);
    }
}

TEST(a_gun_whose_ends_are_alike_is_offered_both_ways_round) {
    scene *self = scene_new(bore_space_gltf());
    puppet_add_body(self->body, &PLAIN, 2, 0);
    bore_offset palm = self->body->places[self->body->arms[0].hand];
    add_mesh(self, self->body->arms[0].hand, "Launcher");
    add_box(self, (box){{-0.5F, 0.03F, 0.04F}, {0.5F, 0.11F, 0.12F}}, palm, OWN_NODE);
    add_box(self, (box){{-0.02F, 0.06F, -0.06F}, {0.02F, 0.08F, 0.04F}}, palm, OWN_NODE);
    bore_setup *setup = bore_setup_create(finish(self), NULL);
    const bore_preset *first = bore_setup_preset(setup, 0), *other = bore_setup_preset(setup, 2);
    assert_concludes(first, BORE_TOPIC_DIRECTION, BORE_CERTAINTY_UNSURE, "muzzle.forward");
    assert_near(vec3_dot(first->mount.muzzle.forward, other->mount.muzzle.forward), -1, 1e-6);
    bore_setup_destroy(setup);
}

TEST(a_muzzle_node_counts_only_where_it_was_placed) {
    for (int is_placed = 0; is_placed < 2; is_placed++) {
        scene *self = first_person(bore_space_gltf());
        int32_t gun = add_rigid_rifle(self, self->root, "Object", GRIP);
        int32_t marker = puppet_joint(self->body, self->root, "Muzzle", is_placed ? MUZZLE : GRIP);
        finish(self);
        assert_int_equal(puppet_find(self->body, assert_finds_rifle(self).mount.muzzle.joint),
                         is_placed ? marker : gun);
    }
}

TEST(no_cut_end_of_an_arm_is_within_50_degrees_of_the_sight_line) {
    const box cuff = {{0.1F, -0.05F, -0.05F}, {0.12F, 0.05F, 0.05F}};
    scene *self = first_person(bore_space_gltf());
    puppet_joint(self->body, self->root, "Camera", (bore_offset){-0.6F, 0, 1.6F});
    add_rigid_rifle(self, self->root, "Object", GRIP);
    add_mesh(self, self->root, "Arms");
    add_box(self, cuff, self->body->places[self->body->arms[0].upper], self->body->arms[0].upper);
    finish(self);
    bore_sights_def sights = assert_finds_rifle(self).mount.sights;
    bore_offset eye = {MUZZLE.forward + sights.front_m.forward + sights.rear_m.forward - sights.eye_relief_m,
                       MUZZLE.right, MUZZLE.up + sights.front_m.up};
    for (int32_t v = 0; v < self->meshes[1].vertex_count; v++) {
        vec3 seen = vec3_sub(self->positions[1][v], bore_space_to_model(&self->body->space, eye));
        assert_true(atan2(hypot((double)seen.x, (double)seen.y), (double)seen.z) > 50 * acos(-1) / 180);
    }
}

TEST(arms_and_a_gun_with_a_clip_each_are_set_up_in_both) {
    scene *self = first_person(bore_space_gltf());
    int32_t gun = add_rigid_rifle(self, self->root, "Object", (bore_offset){GRIP.forward, GRIP.right, GRIP.up - 1.2F});
    bore_outfit_def def = bore_default_outfit_def();
    def.character = *finish(self);
    bore_clip *arms = shifting_clip(self, "Arms_Idle", self->body->arms[0].upper, (bore_offset){0, 0, 0.5F}, true);
    bore_clip *held = shifting_clip(self, "Gun_Idle", gun, (bore_offset){0, 0, 1.7F}, true);
    def.clips = (const bore_clip *const[]){arms, held};
    def.clip_count = 2;
    def.weapon_count = 1;
    def.without_shooter = true;
    bore_error error = {0};
    bore_outfit *outfit = bore_outfit_create(&def, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(bore_outfit_weapon_hold(outfit, 0)->clip, 0);
    assert_int_equal(puppet_find(self->body, bore_outfit_preset(outfit, 0, 0)->mount.muzzle.joint), gun);
    bore_outfit_destroy(outfit);
    bore_clip_destroy(arms);
    bore_clip_destroy(held);
}

TEST(a_clips_partner_is_for_the_same_action_and_gun) {
    enum {
        ARMS,
        GUN,
        CAMERA,
        COUNT = 11,
    };
    static const struct {
        const char *name;
        int moves, partner;
    } cases[COUNT] = {
        {"AK_Arms_Reload", ARMS, 3}, {"M4_Arms_Reload", ARMS, 2},  {"M4_Reload", GUN, 1},
        {"AK_Reload", GUN, 0},       {"AK_Reload_Empty", GUN, -1}, {"AK_Arms_Reload_Cam", CAMERA, -1},
        {"ArmsAction", ARMS, 7},     {"GunAction", GUN, 6},        {"Fire", ARMS, -1},
        {"A_Fire", GUN, -1},         {"B_Fire", GUN, -1},
    };
    scene *self = first_person(bore_space_gltf());
    const int32_t joints[] = {self->body->arms[0].upper, add_rigid_rifle(self, self->root, "Object", GRIP),
                              puppet_joint(self->body, self->root, "Camera", (bore_offset){0, 0, 1.6F})};
    finish(self);
    bore_clip *clips[COUNT], *joined[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        clips[i] = shifting_clip(self, cases[i].name, joints[cases[i].moves], (bore_offset){0, 0, (float)i}, true);
    }
    assert_true(bore_join_partner_clips(&self->input, (const bore_clip *const *)clips, COUNT, joined, NULL));
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(joined[i] != NULL, cases[i].partner >= 0);
        if (joined[i]) {
            assert_string_equal(bore_clip_name(joined[i]), cases[i].name);
            assert_memory_equal(bore_clip_track(joined[i], 1)->values,
                                bore_clip_track(clips[cases[i].partner], 0)->values, sizeof(bore_vec3));
        }
    }
    for (int i = 0; i < COUNT; i++) {
        bore_clip_destroy(clips[i]);
        bore_clip_destroy(joined[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nameless_siblings_make_one_gun_and_spares_move_with_it_without_counting),
        cmocka_unit_test(a_gun_in_the_arms_own_mesh_beats_a_named_cartridge_and_an_empty_helper),
        cmocka_unit_test(arms_that_hang_from_their_gun_come_out_as_they_went_in_along_any_axis),
        cmocka_unit_test(hands_that_hang_from_a_control_belong_to_the_forearms_that_end_at_them),
        cmocka_unit_test(a_skeleton_with_no_hierarchy_moves_as_one),
        cmocka_unit_test(arms_cut_from_a_whole_skeleton_are_a_viewmodel),
        cmocka_unit_test(so_are_they_where_the_skeleton_has_lost_its_head_or_the_skin_starts_at_the_elbows),
        cmocka_unit_test(a_gun_that_rests_apart_is_refused_until_a_clip_of_any_name_holds_it),
        cmocka_unit_test(a_long_take_is_looked_at_where_it_rests_and_not_where_a_hand_reaches_farthest),
        cmocka_unit_test(two_guns_in_one_hand_are_two_presets_and_a_doubt_unless_the_clip_names_one),
        cmocka_unit_test(a_pouch_that_the_butt_touches_is_no_part_of_a_bodys_gun),
        cmocka_unit_test(a_part_that_a_body_would_leave_behind_is_named),
        cmocka_unit_test(what_would_show_beside_a_separate_gun_is_named_but_not_what_is_worn),
        cmocka_unit_test(a_gun_that_floats_beside_a_body_is_named),
        cmocka_unit_test(fingers_that_hang_from_a_forearm_are_said_to_lack_a_wrist),
        cmocka_unit_test(a_blade_and_an_axe_are_said_to_be_no_gun),
        cmocka_unit_test(a_gun_whose_ends_are_alike_is_offered_both_ways_round),
        cmocka_unit_test(a_muzzle_node_counts_only_where_it_was_placed),
        cmocka_unit_test(no_cut_end_of_an_arm_is_within_50_degrees_of_the_sight_line),
        cmocka_unit_test(arms_and_a_gun_with_a_clip_each_are_set_up_in_both),
        cmocka_unit_test(a_clips_partner_is_for_the_same_action_and_gun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
