// The public calls of upgrading, and the order of its steps.
#include "authoring/upgrade/upgrader.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/storage.h"
#include "formats/files.h"

#include <string.h>

static bool is_mount_outdated(const bore_mount_def *mount) {
    return mount->solid_count == 0 && !mount->shoulder.enabled && mount->cheek.weight == 0 && !mount->distance.ready;
}

/// Set-up gives every mount solids. So where no mount has been upgraded, neither has the rig, whatever was typed in it.
static bool is_rig_outdated(const bore_rig_file *file) {
    const bore_rig_def *rig = &file->rig;
    bool has_body = rig->ranges.enabled || rig->hips.joint.name[0] || rig->body.recoil > 0 || rig->mask.keep_tilt > 0;
    for (int32_t i = 0; i < rig->arm_count && i < BORE_MAX_ARMS; i++) {
        has_body = has_body || rig->arms[i].clavicle.name[0];
    }
    bool has_current_mount = false;
    for (int32_t i = 0; i < file->mount_count && i < BORE_MAX_MOUNTS; i++) {
        has_current_mount = has_current_mount || !is_mount_outdated(&file->mounts[i]);
    }
    return !rig->viewmodel.enabled && !(has_body && has_current_mount);
}

static bool has_mount(const bore_rig_file *file, int32_t mount) {
    return file && mount >= 0 && mount < file->mount_count && mount < BORE_MAX_MOUNTS;
}

bool bore_setup_can_upgrade(const bore_rig_file *file, int32_t mount) {
    return has_mount(file, mount) && (is_mount_outdated(&file->mounts[mount]) || is_rig_outdated(file));
}

static bool compiles(const bore_upgrader *self, const bore_skeleton *skeleton, bore_error *error) {
    bore_aim *aim = bore_aim_create(skeleton, &self->def, error);
    bore_aim_destroy(aim);
    return aim != NULL;
}

static bool keep_standing(bore_upgrader *self, bore_rig_file *file, bore_error *error) {
    bore_stance_def *standing = &self->def.mount.standing;
    if (standing->joints != self->standing) {
        return true;
    }
    bore_allocator in_storage = bore_storage_allocator(&file->storage);
    bore_stance_joint *kept = bore_allocate(&in_storage, (size_t)standing->joint_count, sizeof *kept, error);
    if (kept) {
        standing->joints = memcpy(kept, self->standing, (size_t)standing->joint_count * sizeof *kept);
    }
    return kept != NULL;
}

static bool upgrade(bore_upgrader *self, bore_rig_file *file, const bore_setup_input *character,
                    const bore_setup_input *gun_file, bore_error *error) {
    if (!bore_survey_make(&self->survey, character, error) ||
        !bore_setup_check_fit(&self->def.rig, &self->def.mount, character, gun_file, error) ||
        !compiles(self, character->skeleton, error) || !bore_preview_mount(self, error)) {
        return false;
    }
    if (is_rig_outdated(file)) {
        bore_upgrade_body(self);
    }
    if (is_mount_outdated(&self->def.mount) &&
        !(bore_upgrade_solids(self, gun_file, error) && bore_upgrade_hold(self, error))) {
        return false;
    }
    return compiles(self, character->skeleton, error) && keep_standing(self, file, error);
}

bool bore_setup_upgrade(bore_rig_file *file, int32_t mount, const bore_setup_input *character,
                        const bore_setup_input *gun_file, bore_upgrade_report *report, bore_error *error) {
    if (report) {
        report->change_count = 0;
    }
    if (!file || !character || !character->skeleton) {
        return bore_fail(error, BORE_INVALID, "Upgrading needs a rig file, and a character with a skeleton.");
    }
    if (!bore_table_check(&bore_rig_file_table, file, "", error)) {
        return false;
    }
    if (!has_mount(file, mount)) {
        return bore_fail(error, BORE_NOT_FOUND, "There is no mounts[%d]: the rig file has %d.", mount,
                         file->mount_count);
    }
    if (!bore_setup_can_upgrade(file, mount)) {
        return true;
    }
    bore_upgrader *self = bore_allocate(&character->allocator, 1, sizeof *self, error);
    if (!self) {
        return false;
    }
    bore_setup_input in_rig_space = *character;
    in_rig_space.space = file->rig.space;
    self->def = bore_default_aim_def();
    self->def.rig = file->rig;
    self->def.mount = file->mounts[mount];
    self->def.allocator = character->allocator;
    bool upgraded = upgrade(self, file, &in_rig_space, gun_file, error);
    if (upgraded) {
        file->rig = self->def.rig;
        file->mounts[mount] = self->def.mount;
    }
    if (upgraded && report) {
        *report = self->report;
    }
    bore_survey_release(&self->survey);
    bore_release(&character->allocator, self);
    return upgraded;
}
