#include "net/broadcast.h"

#include <stdlib.h>

broadcast *broadcast_new(double start_s) {
    broadcast *self = calloc(1, sizeof *self);
    self->source = soldier_new(IN_HAND);
    assert_true(bore_weapon_built_in(&self->source->weapons[RIFLE], "rifle", NULL));
    assert_true(bore_weapon_built_in(&self->source->weapons[PISTOL], "pistol", NULL));
    self->source->weapons[PISTOL].magazine.reload_when_empty = false;
    soldier_start(self->source);
    self->source->state.gun.time_s = self->start_s = start_s;
    self->source->input.camera.trace_distance_m = 20;
    self->frames_per_snapshot = 3;
    self->input = bore_default_proxy_input();
    self->input.seed = self->source->input.gun.seed = 99;
    return self;
}

void broadcast_free(broadcast *self) {
    soldier_free(self->source);
    free(self);
}

static void note(const soldier *source, history *log, double time_s, const bore_shooter_result *result,
                 const pose *posed) {
    assert_true(log->frame_count < MOST_FRAMES);
    bore_vec3 look = result->camera.aim.forward;
    sighting seen = {.time_s = time_s,
                     .look = {look.x, look.y, look.z},
                     .slot = result->animation.state,
                     .burst_count = result->gun.burst_count,
                     .settled = (result->aim.flags & (BORE_AIM_LOCKED | BORE_AIM_LIMITS)) == 0};
    if (result->posed_weapon != BORE_NO_WEAPON) {
        seen.bore = judge_muzzle(source->body.skeleton, posed->joints, &source->mounts[result->posed_weapon].muzzle).x;
    }
    if (log->frame_count > 0) {
        seen.step_deg = judge_largest_step_deg(log->last.joints, posed->joints, source->body.joint_count);
    }
    log->last = *posed;
    log->frames[log->frame_count++] = seen;
}

static void run_source(broadcast *self) {
    soldier *source = self->source;
    bore_gun_events events;
    source->posed = source->body.animated;
    source->result = bore_shooter_update(source->shooter, &source->state, &source->input, FRAME_S, source->posed.joints,
                                         source->scratch, &events);
    source->input.gun.reload = source->input.inspect = false;
    while (bore_gun_next_event(&events, &self->truth.events[self->truth.event_count])) {
        assert_true(++self->truth.event_count < MOST_EVENTS);
    }
    double now_s = (self->truth.frame_count + 1) * FRAME_S;
    if (self->truth.frame_count % self->frames_per_snapshot == 0) {
        bore_snapshot snapshot =
            bore_shooter_snapshot(source->shooter, &source->state, &source->input, &source->result);
        link_send(&self->link, now_s, &snapshot, sizeof snapshot);
    }
    note(source, &self->truth, now_s, &source->result, &source->posed);
}

void broadcast_frame(broadcast *self) {
    run_source(self);
    const bore_shooter *shooter = self->source->shooter;
    bore_snapshot snapshot;
    while (link_receive(&self->link, self->truth.frame_count * FRAME_S, &snapshot, sizeof snapshot) > 0) {
        assert_true(bore_proxy_receive(shooter, &self->state, &snapshot, sizeof snapshot, NULL));
    }
    self->posed = self->source->body.animated;
    self->result =
        bore_proxy_update(shooter, &self->state, &self->input, FRAME_S, self->posed.joints, self->source->scratch);
    for (int i = 0; i < self->result.event_count; i++) {
        assert_true(self->seen.event_count < MOST_EVENTS);
        self->seen.events[self->seen.event_count++] = self->result.events[i];
    }
    if (!self->result.waiting) {
        double time_s = remainder(self->result.time_s - self->start_s, 4096);
        note(self->source, &self->seen, time_s, &self->result.shown, &self->posed);
    }
}

void broadcast_run(broadcast *self, double seconds) {
    for (long frame = lround(seconds / FRAME_S); frame > 0; frame--) {
        broadcast_frame(self);
    }
}

static point between(point a, point b, double share) {
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

sighting broadcast_truth_at(const broadcast *self, double time_s) {
    double place = fmin(fmax(time_s / FRAME_S - 1, 0), self->truth.frame_count - 2);
    const sighting *before = &self->truth.frames[(int)place];
    const sighting *after = before + 1;
    sighting truth = *after;
    truth.look = between(before->look, after->look, place - floor(place));
    truth.bore = between(before->bore, after->bore, place - floor(place));
    truth.settled =
        before->settled && after->settled && before->burst_count == after->burst_count && before->slot == after->slot;
    return truth;
}
