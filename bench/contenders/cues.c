// Reads the clips, times and weights from the shooters' results.
#include "contenders/cues.h"

#include <boresight/blend.h>
#include <math.h>
#include <string.h>

// ozz's optimiser may drop a key that moves a point 10 cm from its joint by under 1 mm, which is 0.57 degrees.
static const double max_error_deg = 0.75;

/// A slot with no clip shows the idle one, which plays on or is held at its start.
static cue cue_of(const outfit *kind, const bore_fade *fade) {
    cue found = {0, fade->time_s, fade->weight};
    const bore_clip *clip = bore_shooter_clip(kind->shooter, fade->weapon, fade->slot);
    if (!clip) {
        clip = bore_shooter_clip(kind->shooter, fade->weapon, BORE_SLOT_IDLE);
        bool plays_on =
            fade->slot == BORE_SLOT_WALK || fade->slot == BORE_SLOT_SPRINT || fade->slot == BORE_SLOT_ADS_IDLE;
        found.time_s = plays_on ? fade->time_s : 0;
    }
    while (kind->clips[found.clip] != clip) {
        found.clip++;
    }
    return found;
}

int32_t cues_of(const platoon *team, int character, cue cues[BORE_MAX_FADES]) {
    const bore_states_result *animation = &team->soldiers[character].result.animation;
    int32_t count = 0;
    for (const bore_fade *fade = animation->fades; fade < animation->fades + animation->fade_count; fade++) {
        if (fade->weight > 0) {
            cues[count++] = cue_of(&team->outfits[character % OUTFIT_COUNT], fade);
        }
    }
    return count;
}

static bool is_near(bore_quat a, bore_quat b) {
    const double half_radians_per_degree = 0.008726646259971648;
    double p[] = {a.x, a.y, a.z, a.w}, q[] = {b.x, b.y, b.z, b.w};
    double pq = 0, pp = 0, qq = 0;
    for (int i = 0; i < 4; i++) {
        pq += p[i] * q[i];
        pp += p[i] * p[i];
        qq += q[i] * q[i];
    }
    return fabs(pq) >= sqrt(pp * qq) * cos(max_error_deg * half_radians_per_degree);
}

static bool is_upper_body(const humanoid *body, int32_t joint) {
    while (joint != BORE_NO_JOINT && joint != body->spine[0]) {
        joint = body->parents[joint];
    }
    return joint != BORE_NO_JOINT;
}

bool cues_show_in(const platoon *team, int character, const bore_transform *pose) {
    const outfit *kind = &team->outfits[character % OUTFIT_COUNT];
    bore_transform mixed[JOINT_COUNT], one[JOINT_COUNT];
    memcpy(mixed, kind->body.rest_pose, sizeof mixed);
    memcpy(one, mixed, sizeof one);
    cue cues[BORE_MAX_FADES];
    float weight_so_far = 0;
    for (int32_t i = 0, count = cues_of(team, character, cues); i < count; i++) {
        weight_so_far += cues[i].weight;
        bore_clip_sample(kind->clips[cues[i].clip], cues[i].time_s, one);
        bore_pose_blend(mixed, one, cues[i].weight / weight_so_far, kind->body.joint_count);
    }
    bool shows = weight_so_far > 0;
    for (int32_t joint = 0; joint < kind->body.joint_count; joint++) {
        bool is_clips = is_viewmodel(kind) || is_upper_body(&kind->body, joint);
        shows = shows &&
                is_near(pose[joint].rotation, (is_clips ? mixed : team->people->animated[character])[joint].rotation);
    }
    return shows;
}
