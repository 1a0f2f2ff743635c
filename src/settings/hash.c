// Hashes settings by their values, so that padding and a list's unused entries don't count.
#include "math/hash.h"
#include "settings/row.h"

static uint64_t hash_row(uint64_t hash, const bore_row *row, const char *owner) {
    const char *field = owner + row->offset;
    if (row->type == BORE_ROW_GROUP) {
        return bore_table_hash(row->table, field, hash);
    }
    if (row->type == BORE_ROW_LIST) {
        int32_t count = bore_list_usable_count(row, owner);
        for (int32_t i = 0; i < count; i++) {
            hash = hash_row(hash, row->item, bore_list_entry(row, owner, i));
        }
        return hash_word(hash, (uint64_t)count);
    }
    if (bore_row_is_text(row)) {
        const char *end = memchr(field, 0, row->size);
        return hash_bytes(hash, field, end ? (size_t)(end - field) : row->size);
    }
    for (int i = 0; i < bore_row_number_count(row); i++) {
        double value = bore_row_number(row, field, i);
        uint64_t bits = 0; // For either zero.
        if (value != 0) {
            memcpy(&bits, &value, sizeof bits);
        }
        hash = hash_word(hash, bits);
    }
    return hash;
}

uint64_t bore_table_hash(const bore_table *table, const void *settings, uint64_t hash) {
    for (size_t i = 0; i < table->row_count; i++) {
        hash = hash_row(hash, &table->rows[i], settings);
    }
    return hash;
}
