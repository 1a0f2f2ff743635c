// A table's keys as the text has them, with its inline groups opened out.
#ifndef BORE_SETTINGS_MEMBERS_H
#define BORE_SETTINGS_MEMBERS_H

#include "settings/table.h"

enum {
    BORE_MAX_MEMBERS = 64 ///< A set of them is a uint64_t.
};

typedef struct bore_member {
    const bore_row *row;
    size_t base; ///< Where, in the table's struct, the row's own offset counts from.
} bore_member;

typedef struct bore_members {
    int count;
    bore_member list[BORE_MAX_MEMBERS];
} bore_members;

/// False where there are too many, which bore_table_check reports.
bool bore_table_members(const bore_table *table, bore_members *members);

/// The index of a key in any letter case, or -1.
int bore_members_find(const bore_members *members, const char *key);

/// Whether the text gave a sparse table's member. Always true for other tables.
bool bore_member_is_given(const bore_table *table, const void *settings, int index);
void bore_member_mark_given(const bore_table *table, void *settings, int index);

#endif
