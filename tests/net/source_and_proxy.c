#include "net/source_and_proxy.h"

#include "mannequin/loaded.h"
#include "support/judge.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CLIPS = 64,
};

static const bore_skeleton *skeleton(void) {
    return bore_model_skeleton(mannequin());
}

/// The best that set-up finds in the weapon's own idle clip, which hides the other guns.
static const bore_preset *preset_for(int32_t gun, const bore_weapon_def *weapon) {
    static bore_preset presets[GUN_COUNT];
    if (presets[gun].reason[0] == '\0') {
        char idle[2 * BORE_NAME_SIZE];
        assert_true(snprintf(idle, sizeof idle, "%s|WeaponIdle", weapon->name) > 0);
        bore_setup_input input = bore_model_setup_input(mannequin());
        input.clip = clip_named(idle);
        bore_setup *setup = bore_setup_create(&input, NULL);
        assert_non_null(setup);
        presets[gun] = *bore_setup_preset(setup, 0);
        bore_setup_destroy(setup);
    }
    return &presets[gun];
}

bore_shooter *mannequin_shooter(void (*change)(bore_weapon_def *weapon), bool has_body) {
    static bore_weapon_def weapons[GUN_COUNT];
    const bore_clip *clips[MOST_CLIPS];
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = GUN_COUNT;
    for (int32_t i = 0; i < GUN_COUNT; i++) {
        assert_true(bore_weapon_built_in(&weapons[i], bore_weapon_built_in_name(i), NULL));
        if (change) {
            change(&weapons[i]);
        }
        def.weapons[i] = (bore_shooter_weapon){&weapons[i], &preset_for(i, &weapons[i])->mount};
    }
    def.skeleton = has_body ? skeleton() : NULL;
    def.rig = &preset_for(RIFLE, &weapons[RIFLE])->rig;
    def.clips = clips;
    def.clip_count = bore_model_clip_count(mannequin());
    assert_in_range(def.clip_count, 1, MOST_CLIPS);
    for (int32_t i = 0; i < def.clip_count; i++) {
        clips[i] = bore_model_clip(mannequin(), i);
    }
    bore_error error = {0};
    bore_shooter *shooter = bore_shooter_create(&def, &error);
    assert_string_equal(error.message, "");
    return shooter;
}

source_and_proxy *pair_new(const bore_shooter *shooter) {
    source_and_proxy *self = calloc(1, sizeof *self);
    self->source = self->proxy = shooter;
    self->source_fps = self->proxy_fps = 60;
    self->frames_per_snapshot = 3;
    self->state = bore_shooter_new_state(shooter);
    self->input = bore_default_shooter_input();
    self->input.camera.trace_distance_m = 20;
    self->input.camera.position.y = 1.7F;
    self->proxy_input = bore_default_proxy_input();
    return self;
}

static void start_at_rest(bore_transform *joints) {
    memcpy(joints, bore_skeleton_rest_pose(skeleton()), (size_t)bore_skeleton_joint_count(skeleton()) * sizeof *joints);
}

static void measure(posed_frame *now, const posed_frame *before) {
    bore_skeleton_to_model(skeleton(), now->joints, now->in_model);
    for (int32_t i = 0; i < bore_skeleton_joint_count(skeleton()); i++) {
        now->steps_deg[i] = turn_between_deg(before->joints[i].rotation, now->joints[i].rotation);
    }
}

static void run_source(source_and_proxy *self, bore_transform *scratch) {
    posed_frame *now = &self->past[self->frame_count % KEPT_FRAMES];
    start_at_rest(now->joints);
    now->began_with = self->state;
    now->input = self->input;
    now->result =
        bore_shooter_update(self->source, &self->state, &self->input, 1 / self->source_fps, now->joints, scratch, NULL);
    self->input.gun.reload = self->input.inspect = false;
    self->input.camera.look_right = self->input.camera.look_up = 0;
    measure(now, self->frame_count > 0 ? &self->past[(self->frame_count - 1) % KEPT_FRAMES] : now);
    if (self->frame_count++ % self->frames_per_snapshot == 0) {
        bore_snapshot snapshot = bore_shooter_snapshot(self->source, &self->state, &self->input, &now->result);
        link_send(&self->link, self->frame_count / self->source_fps, &snapshot, sizeof snapshot);
    }
}

void pair_frame(source_and_proxy *self) {
    static bore_transform scratch[3 * MOST_JOINTS];
    double now_s = ++self->proxy_frame_count / self->proxy_fps;
    while ((self->frame_count + 1) / self->source_fps <= now_s) {
        run_source(self, scratch);
    }
    bore_snapshot snapshot;
    while (link_receive(&self->link, now_s, &snapshot, sizeof snapshot) > 0) {
        assert_true(bore_proxy_receive(self->proxy, &self->proxy_state, &snapshot, sizeof snapshot, NULL));
    }
    posed_frame before = self->seen;
    bool was_playing = !self->result.waiting && self->proxy_frame_count > 1;
    start_at_rest(self->seen.joints);
    self->result = bore_proxy_update(self->proxy, &self->proxy_state, &self->proxy_input, 1 / self->proxy_fps,
                                     self->seen.joints, scratch);
    self->seen.result = self->result.shown;
    measure(&self->seen, was_playing ? &before : &self->seen);
}

/// True about once in `seconds`.
static bool once_in(const source_and_proxy *self, dice *luck, double seconds) {
    return dice_between(luck, 0, seconds * self->proxy_fps) < 1;
}

void pair_random_input(source_and_proxy *self, dice *luck) {
    double time_s = self->proxy_frame_count / self->proxy_fps;
    bore_gun_input *gun = &self->input.gun;
    self->input.camera.look_right = (float)(50 * sin(2.2 * time_s) - self->state.camera.yaw_deg);
    self->input.camera.look_up = (float)(20 * sin(1.3 * time_s) - self->state.camera.pitch_deg);
    gun->trigger ^= once_in(self, luck, gun->trigger ? 0.3 : 1);
    gun->ads ^= once_in(self, luck, 1.5);
    gun->reload |= once_in(self, luck, 10);
    gun->weapon = once_in(self, luck, 5) ? dice_below(luck, GUN_COUNT) : gun->weapon;
    gun->speed_mps = (float)fmax(0, 1 + 3 * sin(0.7 * time_s));
    gun->sprint = gun->speed_mps > 3.5F;
    self->input.inspect |= once_in(self, luck, 8);
}

/// In the source's frames, from the end of its first.
static double place_shown(const source_and_proxy *self) {
    return fmax(self->result.time_s * self->source_fps - 1, 0);
}

const posed_frame *pair_source_frame(const source_and_proxy *self, int frames_later) {
    int frame = (int)fmin(fmax(floor(place_shown(self)) + frames_later, 0), self->frame_count - 1);
    assert_true(frame >= self->frame_count - KEPT_FRAMES);
    return &self->past[frame % KEPT_FRAMES];
}

void pair_pose_source_as_shown(const source_and_proxy *self, posed_frame *exact) {
    static bore_transform scratch[3 * MOST_JOINTS];
    const posed_frame *last = pair_source_frame(self, 0), *next = pair_source_frame(self, 1);
    double share = place_shown(self) - floor(place_shown(self));
    if (share == 0 || last == next) {
        *exact = *last;
        return;
    }
    bore_shooter_state state = next->began_with;
    bore_shooter_input input = next->input;
    input.camera.look_right *= (float)share;
    input.camera.look_up *= (float)share;
    start_at_rest(exact->joints);
    bore_shooter_update(self->source, &state, &input, share / self->source_fps, exact->joints, scratch, NULL);
    bore_skeleton_to_model(skeleton(), exact->joints, exact->in_model);
}

double pair_extra_step_deg(const source_and_proxy *self, int32_t joint) {
    int reach = (int)lround(0.15 * self->source_fps);
    double largest_deg = 0;
    for (int frame = -reach; frame <= reach; frame++) {
        largest_deg = fmax(largest_deg, pair_source_frame(self, frame)->steps_deg[joint]);
    }
    return self->seen.steps_deg[joint] - largest_deg * fmax(self->source_fps / self->proxy_fps, 1);
}
