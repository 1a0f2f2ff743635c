#include "shooter/soldier.h"

#include <stdio.h>
#include <stdlib.h>

/// Tips one joint up by an angle at each of three times.
static bore_clip *tipping_clip(const figure *body, const char *name, const char *joint, const float times_s[3],
                               const double degrees[3]) {
    bore_quat keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = turn_about((point){-1, 0, 0}, degrees[i]);
    }
    float values[12];
    memcpy(values, keys, sizeof values);
    bore_track track = {figure_index(body, joint), BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_LINEAR, 3, times_s, values};
    bore_clip_def def = bore_default_clip_def();
    def.name = name;
    def.joint_count = body->joint_count;
    def.track_count = 1;
    def.tracks = &track;
    return bore_clip_create(&def, NULL);
}

static void keep_warning(void *user, const char *message) {
    snprintf(((soldier *)user)->warning, sizeof(bore_error), "%s", message);
}

static void *counted_allocate(void *user, size_t size) {
    ((soldier *)user)->allocations++;
    return malloc(size);
}

static void counted_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static bore_weapon_def weapon_from(const char *text) {
    bore_weapon_def weapon;
    assert_true(bore_weapon_read(&weapon, text, strlen(text), NULL, NULL));
    return weapon;
}

soldier *soldier_new(figure_carry carry) {
    soldier *self = calloc(1, sizeof *self);
    figure *body = &self->body;
    *body = figure_rifleman((figure_options){.carry = carry});
    body->def.mount.sights.enabled = true;
    self->mounts[RIFLE] = body->def.mount;
    figure_set_muzzle(body, "gun", 0.45, 0.12, 1.44);
    self->mounts[PISTOL] = body->def.mount;
    self->mounts[PISTOL].sights.rear_m = (bore_offset){-0.12F, 0, 0};
    self->weapons[RIFLE] =
        weapon_from("{\"name\": \"Rifle\", \"magazine\": {\"size\": 30, \"reload_s\": 1}, \"ads\": {\"fov_deg\": 60},"
                    "\"animation\": {\"blend_in_s\": 0.05}}");
    self->weapons[PISTOL] = weapon_from("{\"name\": \"Pistol\", \"ads\": {\"fov_deg\": 80}}");

    const char *joint = carry == AS_VIEWMODEL ? "gun" : "chest";
    self->clips[0] = tipping_clip(body, "Rifle|WeaponIdle", joint, (float[]){0, 1, 2}, (double[]){0, 0, 0});
    self->clips[1] =
        tipping_clip(body, "Rifle|WeaponFire", joint, (float[]){0, 0.05F, 0.3F}, (double[]){0, CLIMB_DEG, 0});
    self->clips[2] = tipping_clip(body, "Rifle|WeaponReload", joint, (float[]){0, 0.5F, 1}, (double[]){0, 25, 0});
    self->clips[3] = tipping_clip(body, "Rifle|Draw", joint, (float[]){0, 0.25F, 0.5F}, (double[]){-40, -20, 0});
    self->clips[4] = tipping_clip(body, "Pistol|WeaponIdle", joint, (float[]){0, 1, 2}, (double[]){-10, -10, -10});

    self->def = bore_default_shooter_def();
    self->def.weapon_count = 2;
    for (int i = 0; i < 2; i++) {
        self->def.weapons[i] = (bore_shooter_weapon){&self->weapons[i], &self->mounts[i]};
    }
    self->def.skeleton = body->skeleton;
    self->def.rig = &body->def.rig;
    self->def.clip_count = CLIP_COUNT;
    self->def.clips = (const bore_clip *const *)self->clips;
    self->def.warnings = (bore_warnings){keep_warning, self};
    self->def.allocator = (bore_allocator){counted_allocate, counted_release, self};
    return self;
}

void soldier_start(soldier *self) {
    bore_error error = {0};
    self->shooter = bore_shooter_create(&self->def, &error);
    assert_string_equal(error.message, "");
    assert_true(bore_shooter_scratch_count(self->shooter) <= sizeof self->scratch / sizeof self->scratch[0]);
    self->state = bore_shooter_new_state(self->shooter);
    self->input = bore_default_shooter_input();
    self->input.camera.position = figure_point(&self->body, 0.08, 0.04, 1.64);
    self->input.camera.trace_distance_m = 1e4F;
}

void soldier_free(soldier *self) {
    bore_shooter_destroy(self->shooter);
    for (int i = 0; i < CLIP_COUNT; i++) {
        bore_clip_destroy(self->clips[i]);
    }
    figure_destroy(&self->body);
    free(self);
}

void soldier_step(soldier *self, double dt_s) {
    self->posed = self->body.animated;
    bore_shooter_job job = {self->shooter, &self->state, &self->input, self->posed.joints, &self->result, NULL};
    bore_shooter_update_batch(&job, 1, dt_s, self->scratch);
    self->input.gun.reload = self->input.inspect = false;
    self->input.camera.look_right = self->input.camera.look_up = 0;
}

void soldier_run(soldier *self, double seconds) {
    for (long frame = lround(seconds * 100); frame > 0; frame--) {
        soldier_step(self, 0.01);
    }
}

point soldier_bore(const soldier *self) {
    const bore_muzzle_def *muzzle = &self->mounts[self->result.posed_weapon].muzzle;
    return point_from_space(&self->body.def.rig.space, judge_muzzle(self->body.skeleton, self->posed.joints, muzzle).x);
}

double soldier_error_deg(const soldier *self) {
    return judge_aim_error_deg(self->body.skeleton, self->posed.joints, &self->mounts[self->result.posed_weapon].muzzle,
                               self->result.target);
}
