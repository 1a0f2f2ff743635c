// A table's keys as the text has them, with its inline groups opened out.
#include "settings/members.h"

#include "base/text.h"

static bool gather(const bore_table *table, size_t base, bore_members *members) {
    for (size_t i = 0; i < table->row_count; i++) {
        const bore_row *row = &table->rows[i];
        if (row->key && members->count < BORE_MAX_MEMBERS) {
            members->list[members->count++] = (bore_member){row, base};
        } else if (row->key || !gather(row->table, base + row->offset, members)) {
            return false;
        }
    }
    return true;
}

bool bore_table_members(const bore_table *table, bore_members *members) {
    members->count = 0;
    return gather(table, 0, members);
}

int bore_members_find(const bore_members *members, const char *key) {
    for (int i = 0; i < members->count; i++) {
        if (bore_same_folded(members->list[i].row->key, key)) {
            return i;
        }
    }
    return -1;
}

bool bore_member_is_given(const bore_table *table, const void *settings, int index) {
    return !table->sparse || (*(const uint64_t *)((const char *)settings + table->given_offset) >> index & 1);
}

void bore_member_mark_given(const bore_table *table, void *settings, int index) {
    if (table->sparse) {
        *(uint64_t *)((char *)settings + table->given_offset) |= (uint64_t)1 << index;
    }
}
