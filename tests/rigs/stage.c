// Loads a model, sets it up, and aims copies of it through the batch call.
#include "stage.h"

#include "mannequin/mannequin.h"

#include <stdio.h>
#include <stdlib.h>

static bool has_models(void) {
    FILE *notes = fopen(BORE_TEST_RIGS "/README.md", "r");
    return notes && fclose(notes) == 0;
}

static bore_model *load(const char *file) {
    if (!file) {
        size_t size = 0;
        void *bytes = bore_mannequin_built_glb(&size, NULL);
        bore_model *model = bore_model_read(bytes, size, "mannequin", NULL, NULL);
        free(bytes);
        return model;
    }
    if (!has_models()) {
        skip();
    }
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", BORE_TEST_RIGS, file);
    return bore_model_load(path, NULL, NULL);
}

static size_t pose_size(const stage *self) {
    return (size_t)bore_skeleton_joint_count(self->skeleton) * sizeof(bore_transform);
}

stage *stage_open(const subject *who) {
    bore_model *model = load(who->file);
    assert_non_null(model);
    bore_setup_input input = bore_model_setup_input(model);
    input.clip = who->clip ? bore_model_clip(model, bore_model_find_clip(model, who->clip, NULL)) : NULL;
    bore_setup *setup = bore_setup_create(&input, NULL);
    assert_non_null(setup);
    const bore_preset *best = bore_setup_preset(setup, 0);

    stage *self = test_calloc(1, sizeof *self);
    self->model = model;
    self->skeleton = input.skeleton;
    self->clip = input.clip;
    self->preview_time_s = best->preview_time_s;
    self->def = bore_default_aim_def();
    self->def.rig = best->rig;
    self->def.mount = best->mount;
    bore_setup_destroy(setup);
    self->animated = test_malloc(pose_size(self));
    for (int i = 0; i < TARGETS; i++) {
        self->inputs[i] = bore_default_aim_input();
        self->jobs[i] = (bore_aim_job){NULL, NULL, &self->inputs[i], test_malloc(pose_size(self)), &self->results[i]};
    }
    stage_animate(self, self->preview_time_s);
    return self;
}

void stage_close(stage *self) {
    for (int i = 0; i < TARGETS; i++) {
        test_free(self->jobs[i].pose);
    }
    test_free(self->animated);
    bore_aim_destroy(self->aim);
    bore_model_destroy(self->model);
    test_free(self);
}

void stage_sample(const stage *self, const bore_clip *clip, double time_s, bore_transform *pose) {
    memcpy(pose, bore_skeleton_rest_pose(self->skeleton), pose_size(self));
    if (clip) {
        bore_clip_sample(clip, time_s, pose);
    }
}

void stage_animate(stage *self, double time_s) {
    stage_sample(self, self->clip, time_s, self->animated);
}

void stage_place_targets(stage *self, double distance_m, double yaw_deg) {
    point centre = judge_named(self->skeleton, self->animated, self->def.rig.arms[0].upper.name).origin;
    for (int i = 0; i < TARGETS; i++) {
        int spread_deg = i % YAW_STEPS * 10 - 90, pitch_deg = i / YAW_STEPS * 10 - 60;
        self->inputs[i].target =
            point_to_floats(point_toward(&self->def.rig.space, centre, spread_deg + yaw_deg, pitch_deg, distance_m));
    }
}

void stage_update(stage *self) {
    if (!self->aim) {
        self->aim = bore_aim_create(self->skeleton, &self->def, NULL);
    }
    assert_non_null(self->aim);
    for (int i = 0; i < TARGETS; i++) {
        self->jobs[i].aim = self->aim;
        memcpy(self->jobs[i].pose, self->animated, pose_size(self));
    }
    bore_aim_update_batch(self->jobs, TARGETS, 1.0 / 60);
}

static point hand_on_weapon(const stage *self, const bore_transform *pose, const char *hand) {
    affine muzzle = judge_muzzle(self->skeleton, pose, &self->def.mount.muzzle), to_muzzle = affine_inverse(&muzzle);
    return affine_point(&to_muzzle, judge_named(self->skeleton, pose, hand).origin);
}

double stage_check_hands(const stage *self, int copy) {
    int32_t arms[BORE_MAX_ARMS];
    int32_t count = bore_aim_arms(self->aim, arms);
    double largest_m = 0;
    for (int32_t i = 0; i < count; i++) {
        const char *hand = self->def.rig.arms[arms[i]].hand.name;
        if (hand[0] == '\0') {
            continue;
        }
        slip moved = judge_slip(self->skeleton, self->animated, self->jobs[copy].pose, &self->def.mount.muzzle, hand);
        // The second hand's place is back along the bore by the slide that the result reports.
        double metre = self->def.rig.space.units_per_metre, slide_m = i == 1 ? self->results[copy].slide_m : 0;
        point place = hand_on_weapon(self, self->animated, hand);
        place.x -= slide_m * metre;
        double moved_m = point_distance(hand_on_weapon(self, self->jobs[copy].pose, hand), place) / metre;
        assert_at_most(slide_m, self->def.mount.grips[i].slide_m + HAND_TOLERANCE);
        assert_at_most(moved_m, HAND_TOLERANCE);
        assert_at_most(moved.angle_deg, 0.005);
        largest_m = fmax(largest_m, moved_m);
    }
    return largest_m;
}

// The judge's y is up x forward, which in glTF is to the left.
point stage_on_weapon(const stage *self, const bore_transform *pose, bore_offset place_m) {
    affine muzzle = judge_muzzle(self->skeleton, pose, &self->def.mount.muzzle);
    point place = {place_m.forward, -place_m.right, place_m.up};
    return affine_point(&muzzle, point_scale(place, self->def.rig.space.units_per_metre));
}

point stage_eye(const stage *self, const bore_transform *pose) {
    const bore_eye_def *eye = &self->def.rig.eye;
    if (eye->joint.name[0] == '\0') {
        return point_of(eye->position);
    }
    affine joint = judge_named(self->skeleton, pose, eye->joint.name);
    return affine_point(&joint, point_of(eye->position));
}

int stage_run(const char *name, CMUnitTestFunction test, const subject *subjects, size_t count) {
    int failures = 0;
    for (const subject *who = subjects; who < subjects + count; who++) {
        const struct CMUnitTest tests[] = {
            {.name = who->file ? who->file : "mannequin", .test_func = test, .initial_state = (void *)who}};
        failures += cmocka_run_group_tests_name(name, tests, NULL, NULL);
    }
    return failures;
}

int stage_exit_code(int failures) {
    if (failures > 0) {
        return EXIT_FAILURE;
    }
    return has_models() ? EXIT_SUCCESS : EXIT_SKIPPED;
}
