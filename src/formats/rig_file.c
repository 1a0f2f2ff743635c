// Rig files: a rig and its mounts.
#include "formats/files.h"

#include "base/storage.h"
#include "boresight/rig.h"
#include "runtime/aim/holding_settings.h"
#include "runtime/aim/tables.h"

static const bore_row mount_item = BORE_GROUP_ITEM(bore_mount_def, bore_mount_table);

static const bore_row file_rows[] = {
    BORE_INLINE_GROUP(bore_rig_file, rig, bore_rig_table),
    BORE_LIST(bore_rig_file, mounts, mount_count, mount_item, "Each gun that the character can hold."),
};
const bore_table bore_rig_file_table = {.kind = "rig",
                                        .size = sizeof(bore_rig_file),
                                        .rows = file_rows,
                                        .row_count = BORE_COUNT_OF(file_rows),
                                        .storage_offset = offsetof(bore_rig_file, storage)};

bore_rig_file bore_default_rig_file(void) {
    bore_rig_file file;
    bore_table_defaults(&bore_rig_file_table, &file);
    return file;
}

void bore_rig_file_release(bore_rig_file *file) {
    if (!file) {
        return;
    }
    bore_storage_release(&file->storage);
    for (int i = 0; i < BORE_MAX_MOUNTS; i++) {
        file->mounts[i].stance = file->mounts[i].low_ready = file->mounts[i].standing = (bore_stance_def){0};
    }
}

bool bore_rig_file_copy(bore_rig_file *copy, const bore_rig_file *file, const bore_allocator *allocator,
                        bore_error *error) {
    *copy = *file;
    copy->storage = (bore_storage){.allocator = allocator ? *allocator : (bore_allocator){0}};
    bore_allocator in_storage = bore_storage_allocator(&copy->storage);
    const bore_row *list = &bore_stance_table.rows[0];
    for (int i = 0; i < BORE_MAX_MOUNTS; i++) {
        bore_stance_def *stances[] = {&copy->mounts[i].stance, &copy->mounts[i].low_ready, &copy->mounts[i].standing};
        for (size_t kind = 0; kind < BORE_COUNT_OF(stances); kind++) {
            int32_t count = i < file->mount_count ? bore_list_usable_count(list, stances[kind]) : 0;
            if (count == 0) {
                *stances[kind] = (bore_stance_def){0};
            } else if (!bore_list_move(list, stances[kind], count, &in_storage, error)) {
                bore_rig_file_release(copy);
                return false;
            }
        }
    }
    return true;
}

bool bore_rig_file_read(bore_rig_file *file, const char *text, size_t size, const bore_read_options *options,
                        bore_error *error) {
    return bore_table_read(&bore_rig_file_table, file, text, size, options, error);
}

size_t bore_rig_file_write(const bore_rig_file *file, char *text, size_t capacity) {
    return bore_table_write(&bore_rig_file_table, file, text, capacity);
}

size_t bore_rig_file_rewrite(const bore_rig_file *file, const char *old_text, size_t old_size, char *text,
                             size_t capacity, bore_error *error) {
    return bore_table_rewrite(&bore_rig_file_table, file, old_text, old_size, text, capacity, error);
}

bool bore_rig_file_set(bore_rig_file *file, const char *key, const char *value, bore_error *error) {
    return bore_table_set(&bore_rig_file_table, file, key, value, error);
}

size_t bore_rig_file_get(const bore_rig_file *file, const char *key, char *text, size_t capacity, bore_error *error) {
    return bore_table_get(&bore_rig_file_table, file, key, text, capacity, error);
}

size_t bore_rig_file_schema(char *text, size_t capacity) {
    return bore_table_write_schema(&bore_rig_file_table, text, capacity);
}
