// What reports say of a separate gun.
#include "cli/report_attachment.h"

#include "cli/terminal.h"

static const char *const style_keys[] = {"unknown", "pistol", "long_gun"};
static const char *const style_words[] = {"a gun", "a pistol", "a long gun"};

static json_t *report_grip(const aimer *with, int32_t arm, const bore_handle *handle) {
    int32_t hand = arm < with->arm_count ? arm_last_joint(&with->arms[arm]) : BORE_NO_JOINT;
    return json_pack("{so so so so so}", "hand", report_node(hand), "position", report_triple(handle->position), "axis",
                     report_triple(handle->axis), "half_width", report_float(handle->half_width), "half_depth",
                     report_float(handle->half_depth));
}

json_t *report_attachment(const character *actor) {
    if (actor->gun_node == BORE_NO_JOINT) {
        return json_object();
    }
    const aimer *with = actor->chosen;
    const bore_gun_model *gun = &with->preset.mount.gun;
    bore_transform local = bore_skeleton_rest_pose(actor->skeleton)[actor->gun_node];
    bore_quat turn = local.rotation;
    json_t *attachment = json_pack(
        "{si si so s[ffff] so so ss}", "node", actor->gun_node, "parent",
        bore_skeleton_parent(actor->skeleton, actor->gun_node), "translation", report_triple(local.translation),
        "rotation", turn.x, turn.y, turn.z, turn.w, "scale", report_triple(local.scale), "length_m",
        report_float((float)measure_gun_length_m(with, actor->gun_node)), "style", style_keys[gun->style]);
    return json_pack("{so s{so so}}", "attachment", attachment, "grips", "main", report_grip(with, 0, &gun->main_grip),
                     "support", report_grip(with, 1, &gun->support_grip));
}

void print_attachment(const character *actor) {
    if (actor->gun_node != BORE_NO_JOINT) {
        const bore_mount_def *mount = &actor->chosen->preset.mount;
        print_field("Gun", "%s, held as %s, %.2f m long, on \"%s\"", actor->gun_source, style_words[mount->gun.style],
                    measure_gun_length_m(actor->chosen, actor->gun_node), mount->attachment.joint.name);
    }
}
