#include "script.h"

#include <math.h>

enum {
    // Between these, nobody touches anything for over half a minute: hundreds of every spring's half-lives.
    REST_START = 550,
    REST_END = 950,
    SQUAD_SIZE = 16,    ///< These swap weapons together, so that they fill the widest group.
    FIRST_VETERAN = 26, ///< From here on they do too, and leave some of each group's lanes empty.
    FIRST_DUELLIST = 35,
};

/// One actor's run of choices in a frame. Each takes a number of its own, so that their order doesn't matter.
typedef struct moment {
    uint32_t actor, frame;
} moment;

static float amount(moment now, uint32_t choice, uint32_t held_frames, int low, int high) {
    return pick(now.actor << 8 | choice, (now.frame + 7 * now.actor) / held_frames, low, high);
}

static bool happens(moment now, uint32_t choice, uint32_t held_frames, uint32_t percent) {
    return chance(now.actor << 8 | choice, (now.frame + 7 * now.actor) / held_frames, percent);
}

static bool is_rest(uint32_t frame) {
    return frame >= REST_START && frame < REST_END;
}

role_name script_role(uint32_t actor) {
    if (actor < SQUAD_SIZE) {
        return SOLDIER;
    }
    if (actor < SQUAD_SIZE + 5) {
        return VIEWMODEL;
    }
    if (actor >= FIRST_VETERAN) {
        return actor < FIRST_DUELLIST ? VETERAN : DUELLIST;
    }
    return actor % 2 ? MUTANT : RECRUIT;
}

double script_step_s(uint32_t frame) {
    if (frame % 97 == 50) {
        return frame % 2 ? 0 : 0.37;
    }
    return is_rest(frame) ? pick(0, frame, 20, 180) : pick(0, frame, 2, 60);
}

/// A point in model space, within `reach` millimetres to each side and ahead, and between two heights.
static bore_vec3 place(moment now, uint32_t choice, int reach, int low, int high, const bore_space *space) {
    bore_offset offset = {amount(now, choice, 45, -reach / 4, reach), amount(now, choice + 1, 45, -reach, reach),
                          amount(now, choice + 2, 45, low, high)};
    float scale = space->units_per_metre;
    return bore_space_to_model(space, (bore_offset){offset.forward * scale, offset.right * scale, offset.up * scale});
}

static void press_buttons(moment now, bore_shooter_input *input) {
    bore_gun_input *gun = &input->gun;
    gun->trigger = happens(now, 1, 40, 55) && (happens(now, 2, 40, 50) || happens(now, 3, 3, 50));
    gun->ads = happens(now, 4, 35, 45);
    gun->sprint = happens(now, 5, 30, 12);
    gun->airborne = happens(now, 6, 15, 15);
    gun->crouched = happens(now, 7, 30, 20);
    gun->reload = happens(now, 8, 1, 1);
    gun->speed_mps = happens(now, 9, 40, 60) ? amount(now, 10, 20, 0, 7000) : 0;
    gun->fire_mode = happens(now, 11, 60, 40);
    gun->hold_breath = happens(now, 120, 40, 50);
    gun->zoom_level = happens(now, 121, 25, 50);

    float change = happens(now, 123, 50, 30) ? amount(now, 124, 50, -600, 900) : 0;
    float other = happens(now, 123, 50, 30) ? amount(now, 125, 50, -900, 600) : 0;
    input->modifiers = (bore_modifiers){change, other, change, change, other, change, change};
    input->inspect = happens(now, 12, 1, 1);
    input->landing_speed_mps = happens(now, 13, 1, 2) ? amount(now, 14, 1, 1000, 12000) : 0;
    input->camera.look_right = amount(now, 15, 8, -9000, 9000);
    input->camera.look_up = amount(now, 16, 5, -5000, 5000);
    input->camera.flinch_deg.pitch = happens(now, 100, 1, 2) ? amount(now, 101, 1, -3000, 6000) : 0;
    input->camera.shake_deg.yaw = happens(now, 102, 20, 20) ? amount(now, 103, 1, -500, 500) : 0;
    input->camera.roll_deg = happens(now, 104, 30, 20) ? amount(now, 105, 5, -20000, 20000) : 0;
    input->camera.up = happens(now, 106, 60, 25) ? (bore_vec3){amount(now, 107, 3, -300, 300), 1, 0} : (bore_vec3){0};
    input->camera.shoulder = happens(now, 108, 40, 30) ? -1 : 1;
    input->camera.boom_distance_m = happens(now, 109, 25, 30) ? amount(now, 110, 5, 0, 3000) : -1;
    input->camera.teleported = happens(now, 111, 1, 1);
    input->lock = happens(now, 17, 25, 10) ? amount(now, 18, 1, 0, 1000) : 0;
    input->lean = happens(now, 50, 25, 30) ? amount(now, 51, 25, -1200, 1200) : 0;
    input->sight = happens(now, 68, 6, 50) + 2 * happens(now, 69, 17, 30);
    input->body.forward = (bore_vec3){amount(now, 52, 12, -900, 900), 0, 1};
    input->camera.position.x = happens(now, 19, 1, 1) && now.frame % 8 == 0 ? NAN : 0;
}

static bore_shooter_input shooter_input(moment now, bool rests, const bore_space *space) {
    bore_shooter_input input = bore_default_shooter_input();
    bool in_step = now.actor < SQUAD_SIZE || now.actor >= FIRST_VETERAN;
    uint32_t turn = now.frame / 110 + (in_step ? 0 : now.actor);
    input.gun.weapon = !in_step && turn % 7 == 6 ? BORE_NO_WEAPON : (int32_t)(turn % WEAPON_COUNT);
    input.gun.seed = 0x9e3779b97f4a7c15ULL * (now.actor + 1);
    input.camera.position.y = 1.64F;
    input.camera.sensitivity_deg = 0.7F;
    input.camera.kick_weight = 0.6F;
    input.camera.trace_distance_m = happens(now, 20, 30, 20) ? amount(now, 21, 30, 100, 1500) : 40;
    input.zoom.viewmodel_fov_deg = 70;
    input.zoom.obstruction_ratio = amount(now, 22, 30, 300, 1300);
    input.replace_target = now.actor % 3 == 0;
    input.target = place(now, 23, 6000, -2000, 6000, space);
    input.has_locomotion = now.actor % 2 == 0;
    input.mirrored = now.actor % 5 < 2;
    input.aim_weight = happens(now, 26, 30, 15) ? amount(now, 27, 4, -200, 1000) : 1;
    input.wall_distance_m = happens(now, 28, 30, 25) ? amount(now, 29, 6, 200, 1300) : 0;
    input.wall_normal = happens(now, 53, 30, 50) ? place(now, 54, 1000, -500, 500, space) : input.wall_normal;
    input.wall_contact = happens(now, 57, 30, 5);
    input.replace_look = happens(now, 58, 45, 25);
    input.look_at = place(now, 59, 4000, 0, 3000, space);
    input.layer_weight = happens(now, 62, 30, 10) ? amount(now, 63, 4, -300, 1100) : 1;
    input.distant = happens(now, 126, 90, 30);
    input.comfort.sway = now.actor % 4 == 0 ? 0 : 1;
    input.comfort.kick = input.gun.ads ? 0.6F : 1;
    if (!rests) {
        press_buttons(now, &input);
    }
    return input;
}

cue script_cue(uint32_t actor, uint32_t frame, const bore_space *space) {
    bool rests = is_rest(frame);
    moment now = {actor, rests ? REST_START - 1 : frame};
    cue self = {shooter_input(now, rests, space), (float)(now.frame % 38) * 0x1p-6F, bore_default_aim_input(),
                bore_default_chain_input(), bore_default_limb_input()};
    self.held_lock.target = self.shooter.target;
    self.held_lock.lock = self.shooter.lock;
    self.held_lock.lock_limit_deg = (float)(now.actor % 3);
    self.held_lock.lock_damping = now.actor % 2 == 0 ? 0 : 0.3F;
    self.held_lock.sight = self.shooter.sight;
    self.held_lock.lean = self.shooter.lean;
    self.held_lock.wall_distance_m = self.shooter.wall_distance_m;
    self.held_lock.wall_normal = self.shooter.wall_normal;
    self.held_lock.wall_contact = self.shooter.wall_contact;
    for (uint32_t leg = 0; leg < BORE_MAX_LEGS; leg++) {
        self.held_lock.feet[leg] =
            (bore_foot_input){amount(now, 64 + leg, 15, -40000, 40000), amount(now, 66 + leg, 15, -100, 100)};
    }
    self.held_lock.sights = amount(now, 43, 20, -500, 2000);
    self.held_lock.replace_eye = happens(now, 44, 40, 50);
    self.held_lock.eye = place(now, 45, 1200, 1400, 1800, space);
    self.held_lock.arm_weights[1] = amount(now, 30, 10, 0, 1500);
    self.held_lock.support = amount(now, 31, 20, -1000, 1000);
    self.chain.target = place(now, 32, 3000, 0, 3000, space);
    self.chain.use_pole = happens(now, 35, 50, 50);
    self.chain.pole = place(now, 36, 1000, 3000, 5000, space);
    self.leg.goal = place(now, 39, 400, 0, 500, space);
    self.leg.weight = amount(now, 42, 10, 0, 1500);
    self.leg.hand_turn = (bore_quat){0, 0.28F, 0, 0.96F};
    return self;
}
