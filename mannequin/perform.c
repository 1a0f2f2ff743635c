// Poses the legs and trunk, moves the gun with the chest, and then bends the arms to it.
#include "perform.h"

typedef struct key_pose {
    gun_carriage carriage;
    hand_place hand;
} key_pose;

static int last_key(const gun_motion *motion) {
    int last = 0;
    while (last + 1 < MAX_MOTION_KEYS && motion->keys[last + 1].frame > 0) {
        last++;
    }
    return last;
}

int bore_figure_motion_frames(const gun_motion *motion) {
    return motion->keys[last_key(motion)].frame;
}

static bore_angles mix_angles(bore_angles a, bore_angles b, float share) {
    return (bore_angles){lane_lerp(a.yaw, b.yaw, share), lane_lerp(a.pitch, b.pitch, share),
                         lane_lerp(a.roll, b.roll, share)};
}

static gun_carriage mix_carriages(gun_carriage a, gun_carriage b, float share) {
    return (gun_carriage){vec3_lerp(a.gun_m, b.gun_m, share), mix_angles(a.gun_deg, b.gun_deg, share),
                          mix_angles(a.trunk_deg, b.trunk_deg, share), mix_angles(a.head_deg, b.head_deg, share),
                          lane_lerp(a.tuck_deg, b.tuck_deg, share)};
}

static hand_place mix_places(hand_place a, hand_place b, float share) {
    return (hand_place){vec3_lerp(a.shift_m, b.shift_m, share), lane_lerp(a.opened, b.opened, share),
                        lane_lerp(a.slack, b.slack, share), lane_lerp(a.to_belt, b.to_belt, share)};
}

static key_pose between_keys(const gun_manner *manner, const gun_motion *motion, float phase) {
    const motion_key *last = &motion->keys[last_key(motion)], *to = &motion->keys[1];
    float frame = phase * (float)last->frame;
    while (to < last && (float)to->frame < frame) {
        to++;
    }
    const motion_key *from = to - 1;
    float share = ease_in_out((frame - (float)from->frame) / (float)(to->frame - from->frame));
    return (key_pose){mix_carriages(manner->carriages[from->carriage], manner->carriages[to->carriage], share),
                      mix_places(manner->places[from->hand], manner->places[to->hand], share)};
}

// The neck takes half of the head's turn.
static void turn_head(figure_pose *pose, const figure_pose *stance, const gun_carriage *carriage) {
    for (int joint = NECK; joint <= HEAD; joint++) {
        quat ready = bore_figure_locate(stance, joint).rotation;
        quat turn = quat_fraction(quat_turned(carriage->head_deg), joint == NECK ? 0.5F : 1);
        bore_figure_orient(pose, joint, quat_mul(quat_turned(carriage->trunk_deg), quat_mul(turn, ready)));
    }
}

// Where the stance has the elbow, off the line from shoulder to wrist.
static vec3 elbow_direction(const figure_pose *stance, body_side side) {
    vec3 shoulder = bore_figure_locate(stance, joint_on(side, UPPER_ARM)).position;
    vec3 to_elbow = vec3_sub(bore_figure_locate(stance, joint_on(side, FOREARM)).position, shoulder);
    vec3 to_wrist = vec3_sub(bore_figure_locate(stance, joint_on(side, HAND)).position, shoulder);
    return vec3_normalize(vec3_reject(to_elbow, vec3_normalize(to_wrist)));
}

// The lower the wrist, the farther back and out the elbow points, which keeps it clear of the ribs.
static void bend_arm(figure_pose *pose, const figure_pose *stance, body_side side, rigid wrist, float tuck_deg) {
    const vec3 back_and_out_per_m = {3.5F, 0, -2.5F};
    int hand = joint_on(side, HAND);
    float lowered_m = lane_at_least(bore_figure_locate(stance, hand).position.y - wrist.position.y, 0);
    quat chest = bore_figure_locate(pose, SPINE_3).rotation;
    vec3 elbow = quat_unrotate(bore_figure_locate(stance, SPINE_3).rotation, elbow_direction(stance, side));
    elbow = vec3_along(elbow, vec3_on(side, back_and_out_per_m), lowered_m);
    vec3 line = vec3_normalize(vec3_sub(wrist.position, bore_figure_locate(pose, joint_on(side, UPPER_ARM)).position));
    quat tuck = quat_about(line, (side == LEFT ? -tuck_deg : tuck_deg) * RADIANS_PER_DEGREE);
    bore_figure_reach(pose, hand, wrist, quat_rotate(tuck, quat_rotate(chest, elbow)));
}

// The twist joint rolls as much of the wrist's roll as it is far along the forearm. The roll is counted the
// same way round as the stance's, so that it carries on past half a turn.
static void share_roll(figure_pose *pose, const figure_pose *stance, body_side side) {
    int hand = joint_on(side, HAND), twist = joint_on(side, FOREARM_TWIST);
    vec3 forearm = bore_figure_rest_offset(hand), axis = vec3_normalize(forearm);
    quat wrist = quat_beside(pose->joints[hand].rotation, quat_beside(stance->joints[hand].rotation, quat_identity()));
    vec3 along = vec3_scale(axis, vec3_dot((vec3){wrist.x, wrist.y, wrist.z}, axis));
    pose->joints[twist].rotation = quat_fraction(quat_normalize((quat){along.x, along.y, along.z, wrist.w}),
                                                 vec3_length(bore_figure_rest_offset(twist)) / vec3_length(forearm));
}

static void relax(figure_pose *pose, int joint, float share) {
    if (share > 0) {
        pose->joints[joint].rotation = quat_slerp(pose->joints[joint].rotation, quat_identity(), share);
    }
}

static void place_support_hand(figure_pose *pose, const figure_pose *stance, rigid wrist, const key_pose *key) {
    hand_place place = key->hand;
    const vec3 over_belt = {0.17F, 0.13F, 0.15F}; // From the hips' joint.
    vec3 belt = rigid_point(bore_figure_locate(pose, HIPS), over_belt);
    wrist.position = vec3_lerp(wrist.position, belt, place.to_belt);
    bend_arm(pose, stance, LEFT, wrist, key->carriage.tuck_deg);
    relax(pose, HAND, place.slack);
    for (int joint = FIRST_DIGIT_BONE; joint < FIRST_DIGIT_BONE + DIGIT_COUNT * BONES_PER_DIGIT; joint++) {
        relax(pose, joint, place.opened);
    }
}

static void hold_gun(figure_pose *pose, const figure_performance *act, const key_pose *key) {
    const figure_pose *stance = &act->hold->stance;
    rigid aimed = rigid_after(bore_figure_locate(stance, act->hold->hand), act->hold->gun_in_hand);
    vec3 pivot = rigid_point(aimed, act->gun->stock ? *act->gun->stock : act->gun->grip->centre);
    rigid gun = rigid_turned(aimed, pivot, quat_turned(key->carriage.gun_deg));
    gun.position = vec3_add(gun.position, key->carriage.gun_m);
    rigid from_chest = rigid_after(rigid_inverse(bore_figure_locate(stance, SPINE_3)), gun);
    gun = rigid_after(bore_figure_locate(pose, SPINE_3), from_chest);

    bend_arm(pose, stance, RIGHT, rigid_after(gun, rigid_inverse(act->hold->gun_in_hand)), 0);
    rigid support = rigid_after(rigid_inverse(aimed), bore_figure_locate(stance, HAND));
    support.position = vec3_add(support.position, key->hand.shift_m);
    place_support_hand(pose, stance, rigid_after(gun, support), key);
    for (body_side side = LEFT; side < SIDE_COUNT; side++) {
        share_roll(pose, stance, side);
    }
}

void bore_figure_perform(figure_pose *pose, const void *subject, float phase) {
    const figure_performance *act = subject;
    const figure_pose *stance = &act->hold->stance;
    key_pose key = between_keys(act->manner, act->motion, phase);
    figure_footing footing = act->motion->gait ? bore_figure_stride(act->motion->gait, phase) : bore_figure_standing();
    quat chest = quat_mul(quat_turned(key.carriage.trunk_deg), bore_figure_locate(stance, SPINE_3).rotation);
    *pose = *stance;
    bore_figure_carry(pose, &footing, chest, 0);
    turn_head(pose, stance, &key.carriage);
    hold_gun(pose, act, &key);
}
