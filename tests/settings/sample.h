// A made-up kind of file that has every type of row.
#ifndef TEST_SETTINGS_SAMPLE_H
#define TEST_SETTINGS_SAMPLE_H

#include "boresight/skeleton.h"
#include "settings/table.h"

typedef struct sample_spread {
    float cone_deg;
} sample_spread;

typedef struct sample_mode {
    int32_t trigger; ///< Semi, auto or burst.
    int32_t pellets;
    sample_spread spread;
    int32_t joint_count;
    bore_joint joints[2];
} sample_mode;

typedef struct sample_timing {
    double delay_s;
    bool loop;
} sample_timing;

typedef struct sample {
    char name[16];
    sample_timing timing;
    bore_vec3 offset_m;
    int32_t mode_count;
    sample_mode modes[2];
    int32_t point_count;
    float points_deg[1024][2];
} sample;

extern const bore_table sample_table;

/// All of the last read's warnings, one a line.
extern char sample_warnings[4096];

sample sample_defaults(void);

/// Reads as "gun.json", and fails the test on an error.
sample sample_read(const char *text);
bool sample_read_bytes(sample *settings, const char *bytes, size_t size, bore_error *error);

#endif
