// A third-person character with a pump shotgun and a sniper rifle, from three model files and nothing typed.
// Usage: third_person CHARACTER SHOTGUN SNIPER
#include <boresight/boresight.h>
#include <boresight/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
enum { SHOTGUN, SNIPER, CHARACTER, MODEL_COUNT };
// clang-format on
static const double frame_s = 1.0 / 60;

static bore_outfit *create_outfit(bore_model *const *models, bore_error *error) {
    static bore_weapon_def weapons[2];
    bore_setup_input guns[2];
    bore_outfit_def def = bore_default_outfit_def();
    def.character = bore_model_setup_input(models[CHARACTER]); // With no clips, its stance and motions are made.
    def.camera.boom.offset_m = (bore_offset){-2.5F, 0.6F, 0.1F};
    for (int i = SHOTGUN; i <= SNIPER; i++) {
        bore_weapon_built_in(&weapons[i], i == SHOTGUN ? "shotgun" : "sniper", NULL);
        guns[i] = bore_model_setup_input(models[i]);
        def.weapons[def.weapon_count].weapon = &weapons[i];
        def.weapons[def.weapon_count++].gun = &guns[i];
    }
    return bore_outfit_create(&def, error); // Each gun goes on the `attach_joint` of bore_outfit_weapon_hold.
}

// A game would trace its world. This one is a wall 30 m ahead, along +Z.
static float trace(bore_camera_ray ray) {
    return ray.direction.z > 0 ? (30 - ray.origin.z) / ray.direction.z : -1;
}

// Two blasts, a reload that a third cuts short, and then a shot through the scope with the breath held.
static bore_gun_input buttons_at(int frame) {
    return (bore_gun_input){.weapon = frame < 300 ? SHOTGUN : SNIPER,
                            .trigger = frame == 30 || frame == 80 || frame == 210 || frame == 450,
                            .reload = frame == 150,
                            .ads = frame >= 360,
                            .zoom_level = 1,
                            .hold_breath = frame >= 400};
}

static bool play(const bore_shooter *shooter, const bore_skeleton *skeleton) {
    static const char *const words[] = {"shot", "click", "reload", "round in", "cancel", "swap", "cycle", "cycled"};
    size_t joint_count = (size_t)bore_skeleton_joint_count(skeleton);
    bore_transform *pose = calloc(joint_count + bore_shooter_scratch_count(shooter), sizeof *pose); // Then scratch.
    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    bore_shooter_result result = {0};
    input.camera.position = (bore_vec3){0, 1.65F, 0}; // The eye, which the boom swings about.
    for (int frame = 0; pose && frame < 600; frame++) {
        input.gun = buttons_at(frame);
        input.camera.look_right = frame < 20 ? 0.5F : 0;
        bore_camera_result ahead = bore_shooter_preview(shooter, &state, &input, frame_s);
        input.body.forward = ahead.heading.forward;
        input.camera.boom_distance_m = trace(ahead.boom_ray);
        input.camera.trace_distance_m = trace(bore_shooter_preview(shooter, &state, &input, frame_s).aim_ray);

        bore_gun_events events;
        memcpy(pose, bore_skeleton_rest_pose(skeleton), joint_count * sizeof *pose);
        result = bore_shooter_update(shooter, &state, &input, frame_s, pose, pose + joint_count, &events);
        for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
            printf("%5.2f s  %-8s %d left, at %.1fx\n", event.time_s, words[event.type], (int)result.gun.ammo,
                   result.zoom.magnification);
        }
        // Skin `pose`, show the gun that bore_outfit_gun_in_hand names, and draw from `result.camera.view`.
    }
    free(pose);
    return result.zoom.scoped && result.gun.ammo == 4 && result.aim.flags & BORE_AIM_ON_TARGET;
}

int main(int count, char **arguments) {
    bore_error error = {.message = "Usage: third_person CHARACTER SHOTGUN SNIPER"};
    bore_model *models[MODEL_COUNT] = {0};
    bool loaded = count == 1 + MODEL_COUNT;
    for (int i = 0; loaded && i < MODEL_COUNT; i++) {
        models[i] = bore_model_load(arguments[i == CHARACTER ? 1 : 2 + i], NULL, &error);
        loaded = models[i] != NULL;
    }
    bore_outfit *outfit = loaded ? create_outfit(models, &error) : NULL;
    bool played = outfit && play(bore_outfit_shooter(outfit), bore_model_skeleton(models[CHARACTER]));
    if (!outfit) {
        fprintf(stderr, "%s\n", error.message);
    }
    bore_outfit_destroy(outfit);
    for (int i = 0; i < MODEL_COUNT; i++) {
        bore_model_destroy(models[i]);
    }
    return played ? 0 : 1;
}
