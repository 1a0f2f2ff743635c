// Upgrading a rig file: what is added follows the file's own values, and a failure changes nothing.
#include "boresight/upgrade.h"
#include "outfit/models.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Solids are fitted to points on the gun's surface, the outermost of which are its vertices.
static const double FIT_M = 1e-4;

/// The unarmed mannequin with the rifle in a made stance. Release it.
static bore_rig_file *old_file(void) {
    static bore_rig_file file;
    size_t size = 0;
    char *text = bore_file_read(OLD_RIGS "/mannequin-rifle.json", 1 << 20, &size, NULL);
    assert_non_null(text);
    assert_true(bore_rig_file_read(&file, text, size, NULL, NULL));
    bore_file_free(text);
    return &file;
}

static char *text_of(const bore_rig_file *file) {
    size_t capacity = bore_rig_file_write(file, NULL, 0) + 1;
    char *text = malloc(capacity);
    assert_non_null(text);
    bore_rig_file_write(file, text, capacity);
    return text;
}

static void assert_unchanged(const bore_rig_file *file, char *before) {
    char *after = text_of(file);
    assert_string_equal(after, before);
    free(after);
    free(before);
}

static bore_upgrade_report must_upgrade(bore_rig_file *file, const bore_setup_input *gun) {
    bore_setup_input character = unarmed_def().character;
    bore_upgrade_report report;
    bore_error error = {0};
    bore_setup_upgrade(file, 0, &character, gun, &report, &error);
    assert_string_equal(error.message, "");
    return report;
}

/// Along the bore and up; the rifle is modelled along +Z, with +Y up.
static void assert_solids_span(const bore_mount_def *mount, double scale, double ahead_m) {
    const bore_gun_model *gun = &mount->gun;
    double rear = INFINITY, front = -INFINITY, top = -INFINITY;
    for (const bore_solid_def *solid = mount->solids; solid < mount->solids + mount->solid_count; solid++) {
        rear = fmin(rear, solid->min_m.forward);
        front = fmax(front, solid->max_m.forward);
        top = fmax(top, solid->max_m.up);
    }
    assert_near(rear, (gun->bounds.low.z - gun->muzzle.position.z) * scale + ahead_m, FIT_M);
    assert_near(front, (gun->bounds.high.z - gun->muzzle.position.z) * scale + ahead_m, FIT_M);
    assert_near(top, (gun->bounds.high.y - gun->muzzle.position.y) * scale, FIT_M);
}

TEST(solids_stay_on_the_gun_when_the_muzzle_was_moved) {
    const float back_m = 0.1F;
    bore_rig_file *file = old_file();
    bore_mount_def *mount = &file->mounts[0];
    bore_vec3 *at = &mount->muzzle.position, ahead = mount->muzzle.forward;
    *at = (bore_vec3){at->x - back_m * ahead.x, at->y - back_m * ahead.y, at->z - back_m * ahead.z};
    bore_muzzle_def corrected = mount->muzzle;
    must_upgrade(file, &models.guns[RIFLE]);
    assert_memory_equal(&mount->muzzle, &corrected, sizeof corrected);
    assert_solids_span(mount, mount->attachment.scale.x, back_m);
    assert_near(mount->shoulder.butt_m.forward, back_m - mount->gun.length * mount->attachment.scale.x, FIT_M);
    bore_rig_file_release(file);
}

TEST(solids_take_the_scale_of_the_attachment) {
    const float shrink = 0.8F;
    bore_rig_file *file = old_file();
    bore_mount_def *mount = &file->mounts[0];
    bore_vec3 *at = &mount->muzzle.position, *scale = &mount->attachment.scale, base = mount->attachment.translation;
    *scale = (bore_vec3){scale->x * shrink, scale->y * shrink, scale->z * shrink};
    *at = (bore_vec3){base.x + (at->x - base.x) * shrink, base.y + (at->y - base.y) * shrink,
                      base.z + (at->z - base.z) * shrink};
    must_upgrade(file, &models.guns[RIFLE]);
    assert_solids_span(mount, scale->x, 0);
    bore_rig_file_release(file);
}

TEST(without_the_gun_solids_are_guessed_and_a_second_upgrade_changes_nothing) {
    bore_rig_file *file = old_file();
    assert_true(bore_setup_can_upgrade(file, 0));
    assert_true(must_upgrade(file, NULL).change_count > 0);
    assert_true(file->mounts[0].solid_count > 0 && file->mounts[0].shoulder.enabled);
    assert_int_equal(file->mounts[0].gun.solid_count, 0);
    assert_false(bore_setup_can_upgrade(file, 0));
    char *before = text_of(file);
    assert_int_equal(must_upgrade(file, &models.guns[RIFLE]).change_count, 0);
    assert_unchanged(file, before);
    bore_rig_file_release(file);
}

TEST(a_corrected_mask_and_a_typed_setting_stay) {
    bore_rig_file *file = old_file();
    bore_mask_def *mask = &file->rig.mask;
    mask->joints[mask->joint_count - 1].weight = 0.6F;
    file->rig.body.recoil = 0.3F;
    file->rig.body.lean_deg = 12;
    must_upgrade(file, NULL);
    assert_string_equal(mask->joints[mask->joint_count - 1].joint.name, "head");
    assert_true(mask->joints[mask->joint_count - 1].weight == 0.6F);
    assert_true(file->rig.body.recoil == 0.3F && file->rig.body.lean_deg == 12 && file->rig.ranges.enabled);
    bore_rig_file_release(file);
}

TEST(a_refusal_leaves_the_file_as_it_was) {
    bore_rig_file *file = old_file();
    bore_setup_input character = unarmed_def().character;
    bore_error error = {0};
    file->mounts[0].stance.joint_count = 0;
    char *before = text_of(file);
    assert_false(bore_setup_upgrade(file, 0, &character, &models.guns[PISTOL], NULL, &error));
    assert_contains(error.message, "another gun");
    assert_false(bore_setup_upgrade(file, 0, &character, NULL, NULL, &error));
    assert_contains(error.message, "Give that clip");
    assert_false(bore_setup_upgrade(file, 1, &character, NULL, NULL, &error));
    assert_int_equal(error.status, BORE_NOT_FOUND);
    assert_false(bore_setup_upgrade(file, 0, NULL, NULL, NULL, NULL));
    assert_false(bore_setup_upgrade(NULL, 0, &character, NULL, NULL, NULL));
    assert_false(bore_setup_can_upgrade(file, -1) || bore_setup_can_upgrade(NULL, 0));
    assert_unchanged(file, before);
    bore_rig_file_release(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_stay_on_the_gun_when_the_muzzle_was_moved),
        cmocka_unit_test(solids_take_the_scale_of_the_attachment),
        cmocka_unit_test(without_the_gun_solids_are_guessed_and_a_second_upgrade_changes_nothing),
        cmocka_unit_test(a_corrected_mask_and_a_typed_setting_stay),
        cmocka_unit_test(a_refusal_leaves_the_file_as_it_was),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
