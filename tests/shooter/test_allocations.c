// Each allocation fails in turn, in the creating functions whose own tests don't try that.
#include "boresight/boresight.h"
#include "settings/rationed_memory.h"
#include "shooter/soldier.h"

static const bore_stance_joint upright_chest = {{"chest"}, {0, 0, 0, 1}};

/// Makes something of the soldier's and destroys it. Returns whether it was made.
typedef bool creation(soldier *self, bore_allocator allocator, bore_error *error);

static void starve(creation *create) {
    soldier *self = soldier_new(IN_HAND);
    bool made = false;
    for (int refused = 0; !made; refused++) {
        ration memory = {.refused = refused};
        bore_error error = {0};
        made = create(self, ration_allocator(&memory), &error);
        assert_true(memory.requests > 0);
        assert_int_equal(made, memory.requests <= refused);
        assert_int_equal(error.status, made ? BORE_OK : BORE_OUT_OF_MEMORY);
        assert_contains(error.message, made ? "" : "out of memory");
        assert_int_equal(memory.live, 0);
    }
    soldier_free(self);
}

static bool create_chain(soldier *self, bore_allocator allocator, bore_error *error) {
    bore_chain_def def = bore_default_chain_def();
    def.link_count = 1;
    def.links[0].joint = bore_joint_named("chest");
    def.allocator = allocator;
    bore_chain *chain = bore_chain_create(self->body.skeleton, &def, error);
    bool made = chain != NULL;
    bore_chain_destroy(chain);
    return made;
}

static bool create_limb(soldier *self, bore_allocator allocator, bore_error *error) {
    bore_limb_def def = {bore_space_gltf(), self->body.def.rig.arms[0], allocator};
    bore_limb *limb = bore_limb_create(self->body.skeleton, &def, error);
    bool made = limb != NULL;
    bore_limb_destroy(limb);
    return made;
}

static bool create_gaze(soldier *self, bore_allocator allocator, bore_error *error) {
    bore_gaze *gaze = bore_gaze_create(self->body.skeleton, &self->body.def.rig, &allocator, error);
    bool made = gaze != NULL;
    bore_gaze_destroy(gaze);
    return made;
}

static bool create_gun(soldier *self, bore_allocator allocator, bore_error *error) {
    bore_gun *gun = bore_gun_create(&(bore_gun_def){2, self->weapons, allocator}, error);
    bool made = gun != NULL;
    bore_gun_destroy(gun);
    return made;
}

static bool create_shooter(soldier *self, bore_allocator allocator, bore_error *error) {
    self->def.allocator = allocator;
    self->mounts[RIFLE].stance = (bore_stance_def){1, &upright_chest};
    self->mounts[RIFLE].low_ready = self->mounts[RIFLE].stance;
    bore_shooter *shooter = bore_shooter_create(&self->def, error);
    bool made = shooter != NULL;
    bore_shooter_destroy(shooter);
    return made;
}

static bool create_stance_clip(soldier *self, bore_allocator allocator, bore_error *error) {
    bore_stance_def stance = {1, &upright_chest};
    bore_clip *clip = bore_stance_create_clip(self->body.skeleton, &stance, &allocator, error);
    bool made = clip != NULL;
    bore_clip_destroy(clip);
    return made;
}

static bool hold_gun(const soldier *self, const bore_clip *clip, bore_allocator allocator, bore_error *error) {
    const bore_gun_model rifle = {.style = BORE_STYLE_LONG_GUN,
                                  .length = 0.8F,
                                  .muzzle = {{0, 0.1F, 0.55F}, {0, 0, 1}, {0, 1, 0}},
                                  .front_sight = {0, 0.15F, 0.5F},
                                  .rear_sight = {0, 0.15F, 0.1F},
                                  .stock = {0, 0.08F, -0.25F},
                                  .main_grip = {{0, 0, 0}, {0, 1, 0}, 0.015F, 0.02F},
                                  .support_grip = {{0, 0.07F, 0.3F}, {0, 0, 1}, 0.02F, 0.02F}};
    bore_setup_input input = bore_default_setup_input();
    input.skeleton = self->body.skeleton;
    input.clip = clip;
    input.allocator = allocator;
    static bore_preset preset;
    bool is_held = bore_setup_hold_gun(&preset, &input, &rifle, NULL, error);
    bore_preset_release(&preset);
    return is_held;
}

static bool hold_in_a_stance(soldier *self, bore_allocator allocator, bore_error *error) {
    return hold_gun(self, NULL, allocator, error);
}

static bool hold_in_a_clip(soldier *self, bore_allocator allocator, bore_error *error) {
    return hold_gun(self, self->clips[0], allocator, error);
}

TEST(a_chain_limb_or_gaze_may_run_out_anywhere) {
    starve(create_chain);
    starve(create_limb);
    starve(create_gaze);
}

TEST(a_gun_or_shooter_may_run_out_anywhere) {
    starve(create_gun);
    starve(create_shooter);
}

TEST(holding_may_run_out_anywhere) {
    starve(create_stance_clip);
    starve(hold_in_a_stance);
    starve(hold_in_a_clip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_limb_or_gaze_may_run_out_anywhere),
        cmocka_unit_test(a_gun_or_shooter_may_run_out_anywhere),
        cmocka_unit_test(holding_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
