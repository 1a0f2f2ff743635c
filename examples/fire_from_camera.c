// A first-person player aims down the rifle's sights and fires a burst at a wall. Shots start at the eye.
#include <boresight/boresight.h>

#include <stdio.h>

static const double frame_s = 1.0 / 60;
static const float wall_z = 20; // The default space is glTF's: +Z ahead, -X to the right, +Y up, in metres.

// A game would trace each pellet through its world. This one has only the wall.
static void trace(bore_vec3 from, bore_vec3 direction) {
    float distance = (wall_z - from.z) / direction.z;
    printf(" hits at x = %+.2f, y = %.2f\n", from.x + direction.x * distance, from.y + direction.y * distance);
}

int main(void) {
    bore_error error;
    bore_weapon_def rifle;
    bore_gun_def loadout = {.weapon_count = 1, .weapons = &rifle};
    bore_gun *gun = bore_weapon_built_in(&rifle, "rifle", &error) ? bore_gun_create(&loadout, &error) : NULL;
    if (!gun) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const bore_camera_def camera_def = bore_default_camera_def();
    const bore_zoom_input preferences = bore_default_zoom_input();
    bore_gun_state gun_state = bore_gun_new_state(gun);
    bore_camera_state camera_state = bore_default_camera_state();
    bore_camera_result camera = {0};
    for (int frame = 0; frame < 240; frame++) {
        // Aim is held throughout, and the trigger for the third second.
        bore_gun_input buttons = {.ads = true, .trigger = frame / 60 == 2, .seed = 2024};
        bore_gun_events events;
        bore_gun_result fired = bore_gun_update(gun, &gun_state, &buttons, frame_s, &events);
        bore_zoom_result zoom = bore_zoom(&gun_state.ads, &preferences);

        // The mouse's movement would go in `look_right` and `look_up`.
        bore_camera_input look = bore_default_camera_input();
        look.position = (bore_vec3){0, 1.6F, 0};
        look.zoom_sensitivity = zoom.sensitivity;
        look.spray_deg = fired.spray_deg;
        look.spray_age_s = fired.since_spray_s;
        look.recovered_deg = fired.recovered_deg;
        look.view_keeps = fired.view_keeps;
        look.sway_deg = fired.sway_deg;
        camera = bore_camera_update(&camera_def, &camera_state, &look, frame_s);

        // A pellet has its spray and spread in it already, so it starts from the aim and not from the kicked view.
        for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
            for (int32_t i = 0; event.type == BORE_GUN_SHOT && i < event.shot.pellets; i++) {
                bore_offset pellet = bore_gun_pellet(gun, &event.shot, i);
                printf("%.1f s, at %.2fx: shot %2d", event.time_s, zoom.magnification, (int)event.shot.burst_count);
                trace(camera.aim.position, bore_frame_to_model(&camera_def.space, camera.aim, pellet));
            }
        }
        // Draw from `camera.view`, with a vertical angle of bore_fov_vertical(zoom.fov_deg).
    }

    int spent = (int)(rifle.magazine.size - gun_state.weapons[0].ammo);
    printf("%d rounds spent, and the view rests %g degrees above the aim\n", spent, camera.kick_deg.pitch);
    bore_gun_destroy(gun);
    return spent == 10 && camera.kick_deg.pitch == 0 ? 0 : 1;
}
