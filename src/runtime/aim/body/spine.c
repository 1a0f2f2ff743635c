// Body: its settings, and the lists of links that it shares with the aim chain.
#include "runtime/aim/solver.h"

#include "base/error.h"

static const bore_row link_item = BORE_GROUP_ITEM(bore_link_def, bore_link_table);
static const char *const origins[] = {"muzzle", "facing", NULL};

static const bore_row rows[] = {
    BORE_ENUM(bore_body_def, measure_from, origins, BORE_FROM_MUZZLE,
              "Where the turn starts. Use facing for a pose that doesn't aim forward."),
    BORE_FLOAT(bore_body_def, spine_share, "", 0.5, 0, 1, "The part of the turn that the spine is offered."),
    BORE_LIST(bore_body_def, spine, spine_count, link_item, "From the hips up."),
    BORE_FLOAT(bore_body_def, look_share, "", 0.9, 0, 1, "The part of the turn that the head is to end up with."),
    BORE_LIST(bore_body_def, look, look_count, link_item, "Neck, then head."),
};
const bore_table bore_body_table = BORE_TABLE(bore_body_def, rows);

void bore_compile_body(bore_aim_builder *builder) {
    const bore_body_def *def = &builder->def->rig.body;
    bore_planner *planner = &builder->planner;
    bore_body_plan *body = &builder->aim->body;
    if (builder->aim->carry == BORE_CARRIED_BY_RIG) {
        return;
    }
    int32_t joints[2 * BORE_MAX_BODY_LINKS] = {0};
    bore_find_links(planner, def->spine, def->spine_count, "body.spine", joints, 0);
    bore_find_links(planner, def->look, def->look_count, "body.look", joints, def->spine_count);

    body->from_facing = def->measure_from == BORE_FROM_FACING;
    body->link_count = def->spine_count + def->look_count;
    for (int32_t i = 0; i < body->link_count; i++) {
        bool in_spine = i < def->spine_count;
        const bore_link_def *link = in_spine ? &def->spine[i] : &def->look[i - def->spine_count];
        int32_t above = i - 1;
        while (above >= 0 && !bore_planner_within(planner, joints[i], joints[above])) {
            above--;
        }
        body->links[i] = (bore_body_link){
            .slot = bore_planner_turn(planner, joints[i]),
            .above = (int16_t)above,
            .share = in_spine ? def->spine_share : def->look_share,
            .weight = link->weight,
            .max_angle = link->max_deg * RADIANS_PER_DEGREE,
        };
    }
}
