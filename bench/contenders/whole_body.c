// Boresight with all that set-up turns on for a person with a rifle. The sizes are near those that it finds for the
// mannequin. Everyone walks and turns, some fire, half are sighted and half are locked.
#include "contenders/whole_body.h"

#include "contenders/contender.h"
#include "contenders/squad.h"

#include <boresight/weapon.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    HULL_RINGS = 4,
    POINTS_A_RING = 6,
};

static const float sight_height_m = 0.072F;

// From the butt to the muzzle.
static const bore_solid_def rifle_solids[] = {
    {{-0.81F, -0.018F, -0.114F}, {-0.71F, 0.018F, 0.02F}},  {{-0.71F, -0.016F, -0.067F}, {-0.61F, 0.016F, 0.017F}},
    {{-0.61F, -0.018F, -0.16F}, {-0.53F, 0.018F, 0.082F}},  {{-0.53F, -0.018F, -0.075F}, {-0.47F, 0.018F, 0.036F}},
    {{-0.47F, -0.022F, -0.206F}, {-0.35F, 0.022F, 0.032F}}, {{-0.35F, -0.022F, -0.025F}, {-0.17F, 0.022F, 0.032F}},
    {{-0.17F, -0.022F, -0.025F}, {-0.1F, 0.022F, 0.087F}},  {{-0.1F, -0.013F, -0.013F}, {0, 0.013F, 0.013F}},
};

/// A barrel about the joint's Y axis. Its rings are staggered, so every face is a triangle but for the two ends.
static void add_hull(bore_clearance_def *clearance, int32_t joint, float centre_y, bore_vec3 half_size) {
    const float heights[HULL_RINGS] = {-1, -0.4F, 0.4F, 1}, radii[HULL_RINGS] = {0.7F, 1, 1, 0.7F};
    const float step = 6.2831853F / POINTS_A_RING;
    bore_shape_def *hull = &clearance->shapes[clearance->shape_count++];
    *hull = (bore_shape_def){.type = BORE_SHAPE_HULL, .joint = bore_joint_at(joint), .rotation = {0, 0, 0, 1}};
    for (int ring = 0; ring < HULL_RINGS; ring++) {
        for (int i = 0; i < POINTS_A_RING; i++) {
            float angle = step * ((float)i + (float)ring / 2);
            hull->points[hull->point_count++] =
                (bore_vec3){half_size.x * radii[ring] * cosf(angle), centre_y + half_size.y * heights[ring],
                            half_size.z * radii[ring] * sinf(angle)};
        }
    }
}

static void add_hulls(const humanoid *body, bore_clearance_def *clearance) {
    clearance->shape_count = 0;
    add_hull(clearance, body->spine[0], 0.055F, (bore_vec3){0.13F, 0.035F, 0.09F});
    add_hull(clearance, body->spine[1], 0.05F, (bore_vec3){0.15F, 0.075F, 0.11F});
    add_hull(clearance, body->spine[2], 0.08F, (bore_vec3){0.18F, 0.14F, 0.125F});
    add_hull(clearance, body->neck, 0.06F, (bore_vec3){0.05F, 0.045F, 0.055F});
    add_hull(clearance, body->head, 0.06F, (bore_vec3){0.08F, 0.12F, 0.105F});
    add_hull(clearance, body->hips, -0.01F, (bore_vec3){0.17F, 0.13F, 0.11F});
    for (int i = 0; i < LEG_COUNT; i++) {
        add_hull(clearance, body->legs[i].thigh, -0.205F, (bore_vec3){0.085F, 0.205F, 0.1F});
    }
}

static void add_whole_body(const humanoid *body, bore_rig_def *rig) {
    squad_add_body(body, rig);
    rig->straighten = 0;
    rig->body.measure_from = BORE_FROM_FACING;
    rig->body.spine_share = 0.7F;
    rig->body.lean_deg = 20;
    rig->body.recoil = 1;
    rig->hips.joint = bore_joint_at(body->hips);
    rig->hips.leg_count = LEG_COUNT;
    for (int i = 0; i < LEG_COUNT; i++) {
        const leg_joints *leg = &body->legs[i];
        rig->hips.legs[i] =
            (bore_leg_def){bore_joint_at(leg->thigh), bore_joint_at(leg->shin), bore_joint_at(leg->foot)};
    }
    rig->ranges.enabled = true;
    rig->gaze.enabled = true;
    rig->gaze.eye_count = 1; // The skeleton has no eyes, so the crown stands in for one.
    rig->gaze.eyes[0] = bore_joint_at(body->crown);
    for (int i = 0; i < ARM_COUNT; i++) {
        snprintf(rig->arms[i].name, sizeof rig->arms[i].name, "%s", i == 0 ? "right" : "left");
        rig->arms[i].clavicle = bore_joint_at(body->parents[body->arms[i].upper]);
    }
    add_hulls(body, &rig->clearance);
}

static void add_rifle(const humanoid *body, const bore_rig_def *rig, bore_mount_def *mount) {
    mount->sights.enabled = true;
    mount->sights.front_m = (bore_offset){-0.14F, 0, sight_height_m};
    mount->sights.rear_m = (bore_offset){-0.41F, 0, 0};
    mount->sights.eye_relief_m = 0;
    mount->grip_count = ARM_COUNT;
    for (int i = 0; i < ARM_COUNT; i++) {
        memcpy(mount->grips[i].arm, rig->arms[i].name, sizeof mount->grips[i].arm);
    }
    mount->grips[1].slide_m = 0.08F;
    mount->solid_count = sizeof rifle_solids / sizeof *rifle_solids;
    memcpy(mount->solids, rifle_solids, sizeof rifle_solids);
    mount->shoulder = (bore_shoulder_def){.enabled = true,
                                          .butt_m = {-0.81F, 0, -0.047F},
                                          .joint = bore_joint_at(body->spine[SPINE_COUNT - 1]),
                                          .sighted_position = {-0.11F, 0.17F, 0.1F}};
    mount->cheek = (bore_cheek_def){1, {4, -16, 16}, 32};
    mount->distance.enabled = mount->distance.ready = true;
    mount->distance.floor_m = 0.9F;
    mount->distance.tip = BORE_TIP_DOWN;
}

void whole_body_describe(const humanoid *body, bore_aim_def *def) {
    add_whole_body(body, &def->rig);
    add_rifle(body, &def->rig, &def->mount);
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    bore_weapon_def rifle;
    if (!bore_weapon_built_in(&rifle, "rifle", error)) {
        return NULL;
    }
    bore_aim_def def = squad_plain_def(&people->body);
    def.max_width = max_width;
    def.motion = rifle.motion;
    whole_body_describe(&people->body, &def);

    squad *team = squad_from(people, &def, error);
    for (int i = 0; team && i < team->size; i++) {
        team->inputs[i].sights = (float)(i % 2);
        team->inputs[i].lock = (float)(i / 2 % 2);
        squad_set_in_motion(&team->inputs[i], i);
    }
    return team;
}

static extras extras_of(const void *context) {
    const squad *team = context;
    return (extras){.turns_body = true,
                    .moves_whole_body = true,
                    .inputs = team->inputs,
                    .sight_height_m = sight_height_m,
                    .displaced = team->results};
}

const contender whole_body_batch_contender = {
    .create = create, .update = squad_update_batch, .destroy = squad_destroy, .extras_of = extras_of};
const contender whole_body_single_contender = {
    .create = create, .update = squad_update_singly, .destroy = squad_destroy, .extras_of = extras_of};
