// Puts a key at each corner of a motion, and halves the time between two keys until a straight blend fits.
#include "io/fbx/helper/sampler.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

enum {
    MOST_HALVINGS = 40,
    // Values that are in use at once: an interval's ends, those just inside them, a probe, and one for each halving.
    ROOM = 5 + MOST_HALVINGS,
};

typedef struct sampler {
    bore_gltf *gltf;
    const bore_fbx_take *take;
    const bore_fbx_motion *motion;
    bore_fbx_samples *samples;
    float *probe;
} sampler;

typedef struct sample {
    double ticks;
    const float *value;
} sample;

static sample sample_at(const sampler *self, double ticks, float *room) {
    self->motion->evaluate(self->motion->subject, ticks, room);
    return (sample){ticks, room};
}

// A time, in ticks, that is long enough for a float of seconds to tell its ends apart.
static double instant(const sampler *self, double ticks) {
    return fmax(ticks - self->take->range.start, self->take->ticks_per_second) * 2 * FLT_EPSILON;
}

static bool check_finite(const sampler *self, const float *value, bore_error *error) {
    for (size_t i = 0; i < self->motion->width; i++) {
        if (!isfinite(value[i])) {
            return bore_fail(error, BORE_DAMAGED, "one of its numbers isn't finite");
        }
    }
    return true;
}

// It takes the place of the key before, if a float can't tell their times apart.
static bool add_key(const sampler *self, double ticks, const float *value, bore_error *error) {
    bore_bytes *times_s = &self->samples->times_s, *values = &self->samples->values;
    float time_s = (float)((ticks - self->take->range.start) / self->take->ticks_per_second);
    size_t count = times_s->size / sizeof time_s, size = self->motion->width * sizeof *value;
    if (count > 0 && ((const float *)(const void *)times_s->data)[count - 1] >= time_s) {
        times_s->size -= sizeof time_s;
        values->size -= size;
    }
    return (count < BORE_FBX_MOST_KEYS || bore_fbx_fail_key_count(error)) && check_finite(self, value, error) &&
           bore_gltf_spend(self->gltf, 1, sizeof time_s + size, error) &&
           bore_bytes_add(times_s, &time_s, sizeof time_s, error) && bore_bytes_add(values, value, size, error);
}

// The outer two probes are at irrational fractions, so that no number of whole turns can hide from them.
static bool is_straight(const sampler *self, sample from, sample to) {
    static const float fractions[] = {0.5F, 0.21132487F, 0.78867513F};
    const bore_fbx_motion *motion = self->motion;
    for (size_t i = 0; i < BORE_COUNT_OF(fractions); i++) {
        sample probe = sample_at(self, from.ticks + (to.ticks - from.ticks) * fractions[i], self->probe);
        if (!motion->is_between(motion->subject, from.value, to.value, fractions[i], probe.value)) {
            return false;
        }
    }
    return true;
}

// Adds the keys that are needed strictly between two samples.
static bool halve(const sampler *self, sample from, sample to, int halvings, float *room, bore_error *error) {
    if (halvings == MOST_HALVINGS || to.ticks - from.ticks < 2 * instant(self, to.ticks) ||
        is_straight(self, from, to)) {
        return true;
    }
    sample middle = sample_at(self, (from.ticks + to.ticks) / 2, room);
    room += self->motion->width;
    return halve(self, from, middle, halvings + 1, room, error) && add_key(self, middle.ticks, middle.value, error) &&
           halve(self, middle, to, halvings + 1, room, error);
}

static bool jumps(const sampler *self, sample from, sample to) {
    return !self->motion->is_between(self->motion->subject, from.value, from.value, 0, to.value);
}

// The same between two corners, at either of which the motion may jump, as constant keys and repeats do. A jump takes
// an instant, and stays an instant clear of its corner, so that the corner's value holds however its time is rounded.
static bool fill(const sampler *self, sample from, sample to, float *room, bore_error *error) {
    const bore_fbx_motion *motion = self->motion;
    double first = instant(self, from.ticks), last = instant(self, to.ticks);
    if (to.ticks - from.ticks < 8 * last || is_straight(self, from, to)) {
        return true;
    }
    sample after = sample_at(self, from.ticks + 2 * first, room);
    sample before = sample_at(self, to.ticks - 2 * last, room + motion->width);
    bool jumps_first = jumps(self, from, after), jumps_last = jumps(self, before, to);
    bool cuts_across = motion->cuts_across && motion->cuts_across(motion->subject, after.ticks, before.ticks);
    if (jumps_first &&
        !(add_key(self, from.ticks + first, from.value, error) && add_key(self, after.ticks, after.value, error))) {
        return false;
    }
    after = jumps_first ? after : from;
    before = jumps_last ? before : to;
    return (cuts_across || halve(self, after, before, 0, room + 2 * motion->width, error)) &&
           (!jumps_last ||
            (add_key(self, before.ticks, before.value, error) && add_key(self, to.ticks - last, to.value, error)));
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

size_t bore_fbx_sort_times(bore_bytes *times) {
    double *ticks = (void *)times->data;
    size_t count = times->size / sizeof *ticks, kept = 0;
    if (count > 0) {
        qsort(ticks, count, sizeof *ticks, compare_doubles);
    }
    for (size_t i = 0; i < count; i++) {
        ticks[kept] = ticks[i];
        kept += kept == 0 || ticks[i] > ticks[kept - 1];
    }
    return kept;
}

bool bore_fbx_sample(bore_gltf *gltf, const bore_fbx_take *take, const bore_fbx_motion *motion, bore_bytes *corners,
                     bore_fbx_samples *samples, bore_error *error) {
    float *room = bore_bytes_add(corners, &take->range.stop, sizeof(double), error)
                      ? bore_allocate(NULL, ROOM, motion->width * sizeof *room, error)
                      : NULL;
    if (!room) {
        return false;
    }
    size_t count = bore_fbx_sort_times(corners);
    const double *times = (const void *)corners->data;
    const sampler self = {gltf, take, motion, samples, room};
    float *ends[2] = {room + motion->width, room + 2 * motion->width};
    sample from = sample_at(&self, take->range.start, ends[0]);
    bool sound = add_key(&self, from.ticks, from.value, error);
    for (size_t i = 0; sound && i < count; i++) {
        sample to = sample_at(&self, times[i], ends[from.value == ends[0]]);
        sound = check_finite(&self, to.value, error) && fill(&self, from, to, room + 3 * motion->width, error) &&
                add_key(&self, to.ticks, to.value, error);
        from = to;
    }
    bore_release(NULL, room);
    return sound;
}
