// Boresight with the upper body's stages at work: sighted, walking, turning and firing, with every other character
// locked. Clearance has two contact points. The stages that whole_body.c adds are off.
#include "contenders/contender.h"
#include "contenders/squad.h"

#include <boresight/weapon.h>

static const float sight_height_m = 0.06F;

static void add_mount(bore_mount_def *mount) {
    mount->distance.enabled = true;
    mount->pivot.clamp = BORE_CLAMP_CONE;
    mount->pivot.cone_deg = 150;
    mount->pivot.half_life_s = mount->distance.half_life_s = mount->sights.half_life_s = 0.05F;
    mount->pose_override = (bore_override_def){0.25F, {""}, {-0.12F, 1.45F, 0.85F}, {0, 0, 1}, {0, 1, 0}};
    mount->sights.enabled = true;
    mount->sights.front_m.up = sight_height_m;
    mount->contact_count = 2;
    mount->contacts_m[0] = (bore_offset){-0.8F, 0, -0.02F};
    mount->contacts_m[1] = (bore_offset){-0.8F, 0, -0.12F};
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    bore_weapon_def rifle;
    if (!bore_weapon_built_in(&rifle, "rifle", error)) {
        return NULL;
    }
    bore_aim_def def = squad_plain_def(&people->body);
    def.max_width = max_width;
    def.motion = rifle.motion;
    squad_add_body(&people->body, &def.rig);
    add_mount(&def.mount);

    squad *team = squad_from(people, &def, error);
    for (int i = 0; team && i < team->size; i++) {
        bore_aim_input *input = &team->inputs[i];
        input->sights = 1;
        input->lock = (float)(i % 2);
        squad_set_in_motion(input, i);
    }
    return team;
}

static extras extras_of(const void *context) {
    const squad *team = context;
    return (extras){.turns_body = true, .sight_height_m = sight_height_m, .displaced = team->results};
}

const contender full_batch_contender = {
    .create = create, .update = squad_update_batch, .destroy = squad_destroy, .extras_of = extras_of};
