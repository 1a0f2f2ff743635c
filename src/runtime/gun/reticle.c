// The reticle: its bloom and size, and the true cone on the screen.
#include "math/trig.h"
#include "runtime/gun/tables.h"

/// Of a size or a rate. It is far past any screen, and keeps sums and products finite.
#define LARGEST 1e6F
#define NO_TIME (-1.0F)

#define AMOUNT(field, unit, initial, help) BORE_FLOAT(bore_reticle_def, field, unit, initial, 0, LARGEST, help)

static const bore_row rows[] = {
    AMOUNT(movement_per_mps, "", 12.5, "The size that each m/s of ground speed adds."),
    AMOUNT(max_movement, "", 50, "The most that movement adds."),
    AMOUNT(bloom_per_shot, "", 0, "The size that each shot adds, for show. 0 is no bloom."),
    AMOUNT(bloom_max, "", 100, "The most that shots add."),
    AMOUNT(bloom_decay_per_s, "1/s", 100, "How fast the bloom falls."),
};
const bore_table bore_reticle_table = BORE_TABLE(bore_reticle_def, rows);

bore_reticle_def bore_default_reticle_def(void) {
    bore_reticle_def def;
    bore_table_defaults(&bore_reticle_table, &def);
    return def;
}

// NaN counts as 0.
static float held(float amount) {
    return lane_clamp(amount, 0, LARGEST);
}

float bore_reticle_bloom_shot(const bore_reticle_def *reticle, float bloom) {
    return lane_at_most(held(bloom) + held(reticle->bloom_per_shot), held(reticle->bloom_max));
}

float bore_reticle_bloom_after(const bore_reticle_def *reticle, float bloom, double elapsed_s) {
    if (!(bloom > 0)) {
        return 0;
    }
    double fall = held(reticle->bloom_decay_per_s) * elapsed_s;
    double left = held(bloom) - (fall > 0 ? fall : 0);
    return left > 0 ? (float)left : 0;
}

float bore_reticle_size(const bore_reticle_def *reticle, float speed_mps, float bloom) {
    return lane_at_most(held(speed_mps) * held(reticle->movement_per_mps), held(reticle->max_movement)) + held(bloom);
}

static float time_to_cover(float amount, float rate_per_s) {
    return rate_per_s > 0 ? lane_at_most(amount / rate_per_s, FLT_MAX) : NO_TIME;
}

bore_bloom_times bore_reticle_bloom_times(const bore_reticle_def *reticle, float rounds_per_minute) {
    float per_shot = held(reticle->bloom_per_shot);
    float cap = held(reticle->bloom_max);
    float decay = held(reticle->bloom_decay_per_s);
    if (per_shot == 0 || cap == 0) {
        return (bore_bloom_times){NO_TIME, NO_TIME};
    }
    float net_gain = per_shot * held(rounds_per_minute) / 60 - decay;
    return (bore_bloom_times){time_to_cover(cap, net_gain), time_to_cover(cap, decay)};
}

float bore_reticle_cone_radius_px(float cone_deg, float fov_deg, float height_px) {
    // A flat screen can't show a right angle, nor a view of no width.
    const float least_deg = 0.001F;
    const float most_deg = 89.99F;
    float cone = lane_tan(lane_clamp(cone_deg, 0, most_deg) * RADIANS_PER_DEGREE);
    float half_width = lane_tan(lane_clamp(fov_deg / 2, least_deg, most_deg) * RADIANS_PER_DEGREE);
    return held(height_px) * (16.0F / 9 / 2) * cone / half_width;
}
