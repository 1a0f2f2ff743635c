// Reads the input as each kind of settings file. What reads must write and read back the same; what doesn't must change
// nothing.
#include "boresight/boresight.h"
#include "fuzz/fuzz.h"

typedef union settings {
    bore_rig_file rig;
    bore_weapon_def weapon;
    bore_pattern pattern;
} settings;

typedef enum kind {
    RIG,
    WEAPON,
    PATTERN,
} kind;

static void read_warning(void *user, const char *message) {
    (void)user;
    REQUIRE(strlen(message) > 0);
}

static const bore_read_options options = {.file_name = "fuzz.json", .warnings = {read_warning, NULL}};

static bool read_as(kind of, settings *into, const char *text, size_t size) {
    bore_error error = {0};
    bool read = of == RIG      ? bore_rig_file_read(&into->rig, text, size, &options, &error)
                : of == WEAPON ? bore_weapon_read(&into->weapon, text, size, &options, &error)
                               : bore_pattern_read(&into->pattern, text, size, &options, &error);
    return succeeded(read, &error);
}

static size_t write_as(kind of, const settings *from, char *text, size_t capacity) {
    return of == RIG      ? bore_rig_file_write(&from->rig, text, capacity)
           : of == WEAPON ? bore_weapon_write(&from->weapon, text, capacity)
                          : bore_pattern_write(&from->pattern, text, capacity);
}

/// Holds any rig, weapon or pattern.
static char written[1 << 20];

static void try_struct(kind of, const char *text, size_t size) {
    static const settings untouched;
    static settings first, second;
    memset(&first, 0, sizeof first);
    memset(&second, 0, sizeof second);
    if (!read_as(of, &first, text, size)) {
        REQUIRE(SAME_BITS(first, untouched));
        return;
    }
    size_t length = write_as(of, &first, written, sizeof written);
    REQUIRE(length < sizeof written && read_as(of, &second, written, length));
    if (of == RIG) { // Stances lie elsewhere in memory, so they are compared as they are written.
        static char again[sizeof written];
        REQUIRE(write_as(of, &second, again, sizeof again) == length && strcmp(again, written) == 0);
        bore_rig_file_release(&first.rig);
        bore_rig_file_release(&second.rig);
    }
    REQUIRE(SAME_BITS(first, second));
}

static char *text_of(const bore_take *take) {
    size_t length = bore_take_write(take, NULL, 0);
    char *text = malloc(length + 1);
    REQUIRE(text && bore_take_write(take, text, length + 1) == length);
    return text;
}

static void try_take(const char *text, size_t size) {
    bore_error error = {0};
    bore_take *first = bore_take_read(text, size, &options, &error);
    if (!succeeded(first != NULL, &error)) {
        return;
    }
    char *first_text = text_of(first);
    bore_take *second = bore_take_read(first_text, strlen(first_text), &options, NULL);
    REQUIRE(second != NULL);
    char *second_text = text_of(second);
    REQUIRE(strcmp(first_text, second_text) == 0);
    double middle_s = bore_take_duration_s(first) / 2;
    bore_vec3 target = bore_take_sample(first, -1, middle_s).target;
    bore_vec3 again = bore_take_sample(second, -1, middle_s).target;
    REQUIRE(target.x == again.x && target.y == again.y && target.z == again.z);
    free(first_text);
    free(second_text);
    bore_take_destroy(first);
    bore_take_destroy(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (kind of = RIG; of <= PATTERN; of++) {
        try_struct(of, (const char *)data, size);
    }
    try_take((const char *)data, size);
    return 0;
}
