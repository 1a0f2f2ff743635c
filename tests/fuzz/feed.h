// Turns a fuzzer's bytes into values. Past the end every byte is 0, and a 0 always means "as usual".
#ifndef TEST_FUZZ_FEED_H
#define TEST_FUZZ_FEED_H

#include "boresight/shooter.h"
#include "settings/table.h"

typedef struct feed {
    const uint8_t *bytes;
    size_t left;
} feed;

uint8_t feed_byte(feed *source);
size_t feed_below(feed *source, size_t count); ///< Of at most 65,536.
void feed_bytes(feed *source, void *bytes, size_t size);

/// `usual`, something near it, an edge such as NaN or FLT_MAX, or any bits at all.
float feed_float(feed *source, float usual);
double feed_step_s(feed *source);

/// Each of these changes a few values, or none. The floats may be any struct that holds nothing else.
void feed_floats(feed *source, void *floats, size_t size);
void feed_settings(feed *source, const bore_table *table, void *settings);
void feed_gun_input(feed *source, bore_gun_input *input);
void feed_shooter_input(feed *source, bore_shooter_input *input);

/// Changes a few of these floats.
#define FEED_AMONG(source, ...) \
    feed_among(source, (float *const[]){__VA_ARGS__}, sizeof((float *const[]){__VA_ARGS__}) / sizeof(float *))
#define XYZ(v) &(v).x, &(v).y, &(v).z
void feed_among(feed *source, float *const *floats, size_t count);

bool all_finite(const void *floats, size_t size);

#endif
