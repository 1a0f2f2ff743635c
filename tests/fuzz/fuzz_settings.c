// Reads the input as each kind of settings file, and as KEY=VALUE. What reads must write and read back the same, and
// take other values in place; what doesn't must change nothing.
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

/// The rewritten text must read as `wanted` does, unless rewriting refuses.
static void try_rewrite(kind of, const settings *wanted, const char *text, size_t size) {
    static char expected[sizeof written];
    static settings reread;
    bore_error error = {0};
    size_t length = of == RIG ? bore_rig_file_rewrite(&wanted->rig, text, size, written, sizeof written, &error)
                    : of == WEAPON
                        ? bore_weapon_rewrite(&wanted->weapon, text, size, written, sizeof written, &error)
                        : bore_pattern_rewrite(&wanted->pattern, text, size, written, sizeof written, &error);
    if (!succeeded(length > 0, &error)) {
        return;
    }
    REQUIRE(length < sizeof written && read_as(of, &reread, written, length));
    write_as(of, wanted, expected, sizeof expected);
    write_as(of, &reread, written, sizeof written);
    REQUIRE(strcmp(written, expected) == 0);
    if (of == RIG) {
        bore_rig_file_release(&reread.rig);
    }
}

/// Settings that differ from most, in values and in the lengths of lists.
static const settings *other_settings(kind of) {
    static const char *const texts[] = {
        [RIG] = "{\"tracking\": {\"max_yaw_deg\": 12}, \"mounts\": [{\"name\": \"other\"}]}",
        [WEAPON] = "{\"name\": \"other\", \"spray\": {\"preset\": \"tight_shotgun\"}}",
        [PATTERN] = "{\"loop\": true, \"points_deg\": [[0, 1], [2, 3], [4, 5]]}",
    };
    static settings others[PATTERN + 1];
    static bool are_read[PATTERN + 1];
    are_read[of] = are_read[of] || read_as(of, &others[of], texts[of], strlen(texts[of]));
    REQUIRE(are_read[of]);
    return &others[of];
}

/// As --set does, with KEY=VALUE.
static void try_set(const char *text, size_t size) {
    static settings changed;
    char key[256] = {0};
    memcpy(key, text, size < sizeof key ? size : 0);
    char *value = strchr(key, '=');
    if (!value) {
        return;
    }
    *value++ = 0;
    for (kind of = RIG; of <= PATTERN; of++) {
        changed = *other_settings(of);
        bore_error error = {0};
        succeeded(of == RIG      ? bore_rig_file_set(&changed.rig, key, value, &error)
                  : of == WEAPON ? bore_weapon_set(&changed.weapon, key, value, &error)
                                 : bore_pattern_set(&changed.pattern, key, value, &error),
                  &error);
        REQUIRE(write_as(of, &changed, written, sizeof written) < sizeof written);
        if (of == RIG) {
            bore_rig_file_release(&changed.rig);
        }
    }
}

static void try_struct(kind of, const char *text, size_t size) {
    static const settings untouched;
    static settings first, second;
    memset(&first, 0, sizeof first);
    memset(&second, 0, sizeof second);
    if (!read_as(of, &first, text, size)) {
        REQUIRE(SAME_BITS(first, untouched));
        return;
    }
    try_rewrite(of, other_settings(of), text, size);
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
    try_set((const char *)data, size);
    return 0;
}
