// Lists of joints that share out a turn, as a spine and an aim chain have.
#ifndef BORE_IK_LINKS_H
#define BORE_IK_LINKS_H

#include "boresight/aim.h"
#include "runtime/pose/plan.h"
#include "runtime/pose/rows.h"

extern const bore_table bore_link_table;

/// Looks up a list of links, and checks that none comes before one of its ancestors or twice. `joints` already holds
/// `known` joints, of earlier lists.
void bore_find_links(bore_planner *planner, const bore_link_def *links, int32_t count, const char *key, int32_t *joints,
                     int32_t known);

#endif
