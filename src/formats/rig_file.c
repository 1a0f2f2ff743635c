// Rig files: a rig and its mounts.
#include "formats/files.h"

#include "boresight/rig.h"
#include "runtime/aim/tables.h"

static const bore_row mount_item = BORE_GROUP_ITEM(bore_mount_def, bore_mount_table);

static const bore_row file_rows[] = {
    BORE_INLINE_GROUP(bore_rig_file, rig, bore_rig_table),
    BORE_LIST(bore_rig_file, mounts, mount_count, mount_item, "Each gun that the character can hold."),
};
const bore_table bore_rig_file_table = BORE_FILE_TABLE("rig", bore_rig_file, file_rows);

bore_rig_file bore_default_rig_file(void) {
    bore_rig_file file;
    bore_table_defaults(&bore_rig_file_table, &file);
    return file;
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
