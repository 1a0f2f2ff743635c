// Replays a take. Each input has a track of the keys that set it, so a sample is one binary search an input.
#include "formats/take/keys.h"
#include "formats/text/table_text.h"
#include "math/target.h"

#include <string.h>

// Frame times such as k / fps land a rounding error to either side of the keys that were written for them.
#define TIME_TOLERANCE_S 1e-6

typedef struct track {
    const bore_take_key **keys; ///< In order of time.
    int32_t count;
} track;

struct bore_take {
    bore_allocator allocator;
    bore_take_file file;
    bool has_target, has_look_at;
    track tracks[]; ///< One for each row of bore_take_input_table.
};

static const char *field_of(const bore_take_key *key, const bore_row *row) {
    return (const char *)&key->input + row->offset;
}

// "reload": false asks for nothing.
static bool belongs_on_track(const bore_take_key *key, size_t input_row) {
    const bore_row *row = &bore_take_input_table.rows[input_row];
    return bore_take_key_sets(key, input_row) &&
           (row->tag != BORE_TAKE_HAPPENS || bore_row_number(row, field_of(key, row), 0) != 0);
}

static bool lay_track(bore_take *take, size_t input_row, bore_error *error) {
    const bore_take_file *file = &take->file;
    size_t count = 0;
    for (int32_t i = 0; i < file->key_count; i++) {
        count += belongs_on_track(&file->keys[i], input_row);
    }
    track *laid = &take->tracks[input_row];
    laid->keys = (const bore_take_key **)bore_allocate(&take->allocator, count, sizeof(void *), error);
    for (int32_t i = 0; laid->keys && i < file->key_count; i++) {
        if (belongs_on_track(&file->keys[i], input_row)) {
            laid->keys[laid->count++] = &file->keys[i];
        }
    }
    size_t offset = bore_take_input_table.rows[input_row].offset;
    take->has_target |= count > 0 && offset == offsetof(bore_take_input, target);
    take->has_look_at |= count > 0 && offset == offsetof(bore_take_input, look_at);
    return laid->keys != NULL;
}

bore_take *bore_take_read(const char *text, size_t size, const bore_read_options *options, bore_error *error) {
    bore_read_options chosen = options ? *options : (bore_read_options){0};
    size_t track_count = bore_take_input_table.row_count;
    bore_take *take = bore_allocate(&chosen.allocator, 1, sizeof *take + track_count * sizeof(track), error);
    if (!take) {
        return NULL;
    }
    take->allocator = chosen.allocator;
    bool sound = bore_take_file_read(&take->file, text, size, &chosen, error);
    for (size_t i = 0; sound && i < track_count; i++) {
        sound = lay_track(take, i, error);
    }
    if (!sound) {
        bore_take_destroy(take);
        return NULL;
    }
    return take;
}

void bore_take_destroy(bore_take *take) {
    if (!take) {
        return;
    }
    for (size_t i = 0; i < bore_take_input_table.row_count; i++) {
        bore_release(&take->allocator, (void *)take->tracks[i].keys);
    }
    bore_release(&take->allocator, take->file.keys);
    bore_release(&take->allocator, take);
}

size_t bore_take_write(const bore_take *take, char *text, size_t capacity) {
    return bore_table_write(&bore_take_table, &take->file, text, capacity);
}

double bore_take_duration_s(const bore_take *take) {
    return take->file.duration_s;
}

// How many of the track's keys have acted by the update that starts at `time_s`.
static int32_t count_acted(const track *keyed, double time_s) {
    int32_t low = 0;
    for (int32_t high = keyed->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (keyed->keys[middle]->at_s <= time_s + TIME_TOLERANCE_S) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void glide(const bore_row *row, const track *keyed, int32_t acted, double time_s, char *field) {
    const bore_take_key *from = keyed->keys[acted > 0 ? acted - 1 : 0];
    const bore_take_key *to = keyed->keys[acted < keyed->count ? acted : acted - 1];
    double fraction = from != to && time_s > from->at_s ? (time_s - from->at_s) / (to->at_s - from->at_s) : 0;
    for (int i = 0; i < bore_row_number_count(row); i++) {
        double start = bore_row_number(row, field_of(from, row), i);
        double end = bore_row_number(row, field_of(to, row), i);
        bore_row_put_number(row, field, i, start + (end - start) * fraction);
    }
}

bore_take_input bore_take_sample(const bore_take *take, double previous_s, double time_s) {
    bore_take_input input;
    bore_table_defaults(&bore_take_input_table, &input);
    input.has_target = take->has_target;
    input.has_look_at = take->has_look_at;
    for (size_t i = 0; i < bore_take_input_table.row_count; i++) {
        const bore_row *row = &bore_take_input_table.rows[i];
        const track *keyed = &take->tracks[i];
        char *field = (char *)&input + row->offset;
        int32_t acted = count_acted(keyed, time_s);
        int32_t spent = row->tag == BORE_TAKE_HAPPENS && previous_s >= 0 ? count_acted(keyed, previous_s) : 0;
        if (row->tag == BORE_TAKE_GLIDES && keyed->count > 0) {
            glide(row, keyed, acted, time_s, field);
        } else if (acted > spent) {
            memcpy(field, field_of(keyed->keys[acted - 1], row), row->size);
        }
    }
    return input;
}

size_t bore_take_schema(char *text, size_t capacity) {
    return bore_table_write_schema(&bore_take_table, text, capacity);
}
