// Spine: its settings, which a rig calls `body`.
#include "runtime/aim/body/spine.h"

#include "runtime/ik/links.h"

static const bore_row link_item = BORE_GROUP_ITEM(bore_link_def, bore_link_table);
static const char *const origins[] = {"muzzle", "facing", NULL};

static const bore_row rows[] = {
    BORE_ENUM(bore_body_def, measure_from, origins, BORE_FROM_MUZZLE,
              "Where the turn starts. Use facing for a pose that doesn't aim forward."),
    BORE_FLOAT(bore_body_def, spine_share, "", 0.5, 0, 1, "The part of the turn that the spine is offered."),
    BORE_LIST(bore_body_def, spine, spine_count, link_item, "From the hips up."),
    BORE_FLOAT(bore_body_def, look_share, "", 0.9, 0, 1, "The part of the turn that the head is to end up with."),
    BORE_LIST(bore_body_def, look, look_count, link_item, "Neck, then head."),
    BORE_FLOAT(bore_body_def, lean_deg, "deg", 30, 0, 90, "How far the spine bends sideways at a full lean."),
    BORE_FLOAT(bore_body_def, recoil, "", 0, 0, 2, "How far the shoulder, spine and head give to a weapon's kick."),
};
static const bore_table table = BORE_TABLE(bore_body_def, rows);
BORE_STAGE_SETTINGS(spine, bore_rig_def,
                    BORE_GROUP(bore_rig_def, body, table, "How the torso and head turn toward the target."));

int32_t bore_chest_joint(bore_aim_builder *builder) {
    const bore_body_def *def = &builder->def->rig.body;
    if (def->spine_count == 0 || builder->rig->carry == BORE_CARRIED_BY_RIG) {
        return BORE_NO_JOINT;
    }
    int32_t last = def->spine_count - 1;
    return bore_planner_require(&builder->planner, &def->spine[last].joint,
                                bore_key_of("body.spine[%d].joint", last).text);
}

static bool leaves_weapon_behind(const bore_aim_builder *builder, int32_t chest) {
    const bore_rig_plan *rig = builder->rig;
    const bore_planner *planner = &builder->planner;
    return rig->carry == BORE_CARRIED_BY_JOINT && rig->arm_count > 0 &&
           bore_planner_within(planner, builder->arms[rig->arms[0].index].upper, chest) &&
           !bore_planner_within(planner, planner->joints[rig->carriers[0]], chest);
}

void bore_compile_spine(bore_aim_builder *builder, bore_spine_plan *plan) {
    const bore_body_def *def = &builder->def->rig.body;
    bore_planner *planner = &builder->planner;
    if (builder->rig->carry == BORE_CARRIED_BY_RIG) {
        return;
    }
    int32_t found[2 * BORE_MAX_BODY_LINKS] = {0};
    bore_find_links(planner, def->spine, def->spine_count, "body.spine", found, 0);
    bore_find_links(planner, def->look, def->look_count, "body.look", found, def->spine_count);

    plan->from_facing = def->measure_from == BORE_FROM_FACING;
    plan->brings_carrier = def->spine_count > 0 && leaves_weapon_behind(builder, found[def->spine_count - 1]);
    plan->spine_share = def->spine_share;
    plan->look_share = def->look_share;
    plan->lean = def->lean_deg * RADIANS_PER_DEGREE;
    plan->link_count = def->spine_count + (builder->def->rig.gaze.enabled ? 0 : def->look_count);
    for (int32_t i = 0; i < plan->link_count; i++) {
        bool in_spine = i < def->spine_count;
        const bore_link_def *link = in_spine ? &def->spine[i] : &def->look[i - def->spine_count];
        int32_t above = i - 1;
        while (above >= 0 && !bore_planner_within(planner, found[i], found[above])) {
            above--;
        }
        plan->links[i] = (bore_body_link){
            .slot = bore_planner_turn(planner, found[i]),
            .above = (int16_t)above,
            .looks = !in_spine,
            .weight = link->weight,
            .max_angle = link->max_deg * RADIANS_PER_DEGREE,
        };
    }
}
