// Reports what --upgrade did to a rig file, or that it could do something.
#include "cli/report/report_upgrade.h"

#include "cli/base/phrase.h"
#include "cli/base/terminal.h"

static void print_changes(const char *label, const bore_upgrade_report *report, bool of_mount) {
    for (const bore_upgrade_change *change = report->changes; change < report->changes + report->change_count;
         change++) {
        if (change->is_of_mount == of_mount) {
            print_field(label, "%s: %s", change->key, change->what);
            label = "";
        }
    }
}

static void print_outcomes(const character *actor) {
    print_changes("Upgraded rig", &actor->upgrades[actor->mount].report, false);
    for (int32_t i = 0; i < actor->file.mount_count; i++) {
        const mount_upgrade *outcome = &actor->upgrades[i];
        phrase label = phrase_of("Mount %d", i + 1);
        const bore_upgrade_report *report = &outcome->report;
        if (outcome->refusal.status != BORE_OK) {
            print_field(label.text, "Left as it was. %s Upgrade it with --preset %d, and its own --attach or --clip.",
                        outcome->refusal.message, i + 1);
        } else if (report->change_count == 0 || !report->changes[report->change_count - 1].is_of_mount) {
            print_field(label.text, "already up to date");
        }
        print_changes(label.text, report, true);
    }
}

void print_upgrade(const character *actor) {
    if (actor->upgrades) {
        print_outcomes(actor);
        return;
    }
    for (int32_t i = 0; actor->rig_path && i < actor->file.mount_count; i++) {
        if (bore_setup_can_upgrade(&actor->file, i)) {
            print_field("Upgrade",
                        "%s lacks settings that set-up finds, such as the gun's solids. --upgrade adds them, and keeps "
                        "your corrections.",
                        actor->rig_path);
            return;
        }
    }
}

static json_t *report_mount(const character *actor, int32_t index) {
    const mount_upgrade *outcome = actor->upgrades ? &actor->upgrades[index] : NULL;
    json_t *changes = json_array();
    for (int32_t i = 0; outcome && i < outcome->report.change_count; i++) {
        const bore_upgrade_change *change = &outcome->report.changes[i];
        changes = report_append(changes, json_pack("{ss ss sb}", "key", change->key, "what", change->what, "of_mount",
                                                   change->is_of_mount));
    }
    bool was_refused = outcome && outcome->refusal.status != BORE_OK;
    return json_pack("{sb so so}", "outdated", bore_setup_can_upgrade(&actor->file, index), "changes", changes,
                     "refusal", was_refused ? report_string(outcome->refusal.message) : json_null());
}

json_t *report_upgrade(const character *actor) {
    json_t *mounts = json_array();
    for (int32_t i = 0; i < actor->file.mount_count; i++) {
        mounts = report_append(mounts, report_mount(actor, i));
    }
    return mounts;
}
