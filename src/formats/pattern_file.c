// Pattern files.
#include "formats/files.h"

#include "runtime/gun/tables.h"

bool bore_pattern_read(bore_pattern *pattern, const char *text, size_t size, const bore_read_options *options,
                       bore_error *error) {
    return bore_table_read(&bore_pattern_file_table, pattern, text, size, options, error);
}

size_t bore_pattern_write(const bore_pattern *pattern, char *text, size_t capacity) {
    return bore_table_write(&bore_pattern_file_table, pattern, text, capacity);
}

size_t bore_pattern_rewrite(const bore_pattern *pattern, const char *old_text, size_t old_size, char *text,
                            size_t capacity, bore_error *error) {
    return bore_table_rewrite(&bore_pattern_file_table, pattern, old_text, old_size, text, capacity, error);
}

bool bore_pattern_set(bore_pattern *pattern, const char *key, const char *value, bore_error *error) {
    return bore_table_set(&bore_pattern_file_table, pattern, key, value, error);
}

size_t bore_pattern_get(const bore_pattern *pattern, const char *key, char *text, size_t capacity, bore_error *error) {
    return bore_table_get(&bore_pattern_file_table, pattern, key, text, capacity, error);
}

size_t bore_pattern_schema(char *text, size_t capacity) {
    return bore_table_write_schema(&bore_pattern_file_table, text, capacity);
}
