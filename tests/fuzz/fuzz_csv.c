// Reads the input as a pattern's CSV, of offsets and of steps. What reads must write and read back the same.
#include "boresight/spray.h"
#include "fuzz/fuzz.h"

static void try_csv(const char *text, size_t size, bore_csv_values values) {
    static char written[1 << 17];
    const bore_pattern untouched = bore_default_pattern();
    bore_pattern first, second;
    memcpy(&first, &untouched, sizeof first);
    bore_error error = {0};
    if (!succeeded(bore_pattern_read_csv(&first, text, size, values, NULL, &error), &error)) {
        REQUIRE(SAME_BITS(first, untouched));
        return;
    }
    size_t length = bore_pattern_write_csv(&first, values, written, sizeof written);
    REQUIRE(length < sizeof written && bore_pattern_read_csv(&second, written, length, values, NULL, NULL));
    REQUIRE(first.point_count == second.point_count);
    for (int32_t i = 0; i < first.point_count; i++) {
        REQUIRE(first.points_deg[i].yaw == second.points_deg[i].yaw);
        REQUIRE(first.points_deg[i].pitch == second.points_deg[i].pitch);
    }
    REQUIRE(bore_pattern_rewrite_csv(&first, values, text, size, NULL, 0, NULL) > 0);
    second.points_deg[0].yaw = first.points_deg[0].yaw == 1 ? 2 : 1;
    error = (bore_error){0};
    succeeded(bore_pattern_rewrite_csv(&second, values, text, size, written, sizeof written, &error) > 0, &error);
    length = bore_pattern_write(&first, written, sizeof written);
    REQUIRE(length < sizeof written && bore_pattern_read(&second, written, length, NULL, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_csv((const char *)data, size, BORE_CSV_ABSOLUTE);
    try_csv((const char *)data, size, BORE_CSV_DELTAS);
    return 0;
}
