// Lists of joints that share out a turn.
#include "runtime/ik/links.h"

#include "base/error.h"

static const bore_row link_rows[] = {
    BORE_JOINT(bore_link_def, joint, "The joint to turn."),
    BORE_FLOAT(bore_link_def, weight, "", 1, 0, 1, "The fraction that it takes of the turn that earlier links left."),
    BORE_FLOAT(bore_link_def, max_deg, "deg", 180, 0, 180, "The most that it turns."),
};
const bore_table bore_link_table = BORE_TABLE(bore_link_def, link_rows);

void bore_find_links(bore_planner *planner, const bore_link_def *links, int32_t count, const char *key, int32_t *joints,
                     int32_t known) {
    for (int32_t i = 0; i < count; i++) {
        bore_key path = bore_key_of("%s[%d].joint", key, i);
        int32_t joint = bore_planner_require(planner, &links[i].joint, path.text);
        for (int32_t earlier = 0; earlier < known + i; earlier++) {
            if (bore_planner_within(planner, joints[earlier], joint)) {
                BORE_PLANNER_FAIL(planner, "%s: \"%s\" comes after %s. List each joint once, parents first.", path.text,
                                  links[i].joint.name,
                                  joints[earlier] == joint ? "itself" : "a joint that lies under it");
            }
        }
        joints[known + i] = joint;
    }
}
