// Tells whether a mount was made for this gun, by its mesh. The muzzle and sights are no guide, since people move them.
#include "authoring/fit/fit.h"
#include "base/error.h"

// `frame` takes each vertex from the scene.
static bore_box box_of_scene(const bore_survey *survey, const bore_matrix *frame) {
    bore_box box = {0};
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            bore_box_add(&box, matrix_point(frame, bore_vertex_position(mesh, v, survey->rest)));
        }
    }
    return box;
}

bore_bounds bore_separate_gun_bounds(const bore_survey *survey) {
    bore_matrix scene = matrix_identity();
    bore_box box = box_of_scene(survey, &scene);
    return bore_bounds_of(&box);
}

static int32_t largest_gun_part(const bore_survey *survey, const bore_rig_def *rig, const bore_mount_def *mount) {
    int32_t gun = bore_survey_find(survey, &mount->muzzle.joint);
    while (gun != BORE_NO_JOINT && survey->joints[gun].vertices_within == 0) {
        gun = survey->joints[gun].parent;
    }
    for (int32_t i = 0; gun != BORE_NO_JOINT && i < rig->arm_count; i++) {
        const bore_arm_def *arm = &rig->arms[i];
        int32_t end = bore_survey_find(survey, arm->hand.name[0] ? &arm->hand : &arm->lower);
        gun = end != BORE_NO_JOINT && lies_within(survey, end, gun) ? BORE_NO_JOINT : gun;
    }
    int32_t largest = gun;
    for (int32_t i = 0; gun != BORE_NO_JOINT && i < survey->joint_count; i++) {
        int32_t joint = survey->order[i];
        if (lies_within(survey, joint, gun) &&
            survey->joints[joint].vertex_count > survey->joints[largest].vertex_count) {
            largest = joint;
        }
    }
    return largest;
}

bore_bounds bore_own_gun_bounds(const bore_survey *survey, const bore_rig_def *rig, const bore_mount_def *mount) {
    return bore_joint_bounds(survey, largest_gun_part(survey, rig, mount));
}

static bool refuse_gun(const bore_mount_def *mount, bore_error *error) {
    return bore_fail(error, BORE_INVALID,
                     "The mount \"%s\" was made for another gun: this one has another size or shape, or points another "
                     "way, so the muzzle and hands would be in the wrong places. Set this gun up afresh.",
                     mount->name);
}

// A mount without bounds still says how long its gun is, and where along it the butt lies.
static bool check_length(const bore_survey *survey, const bore_mount_def *mount, bore_error *error) {
    const bore_gun_model *gun = &mount->gun;
    vec3 forward = vec3_normalize(gun->muzzle.forward);
    bore_matrix along = {{forward.x, 0, 0}, {forward.y, 0, 0}, {forward.z, 0, 0}, vec3_zero()};
    bore_box box = box_of_scene(survey, &along);
    float butt = vec3_dot(gun->stock, forward);
    const float butt_share = 0.15F; // A marked or slanted butt lies a little ahead of the gun's rear end.
    return !box.filled || gun->length == 0 ||
           (nearly_same(box.high.x - box.low.x, gun->length) &&
            lane_abs(butt - box.low.x) <= butt_share * gun->length) ||
           refuse_gun(mount, error);
}

bool bore_check_own_gun_fit(const bore_survey *survey, const bore_rig_def *rig, const bore_mount_def *mount,
                            bore_error *error) {
    bool fits = bore_bounds_agree(mount->gun.bounds, bore_own_gun_bounds(survey, rig, mount));
    // A correction may have moved the muzzle to another joint than the one that was measured.
    for (int32_t joint = 0; !fits && joint < survey->joint_count; joint++) {
        bore_bounds part = bore_joint_bounds(survey, survey->joints[joint].vertex_count > 0 ? joint : BORE_NO_JOINT);
        fits = bore_bounds_are_known(part) && bore_bounds_agree(mount->gun.bounds, part);
    }
    return fits || refuse_gun(mount, error);
}

bool bore_check_separate_gun_fit(const bore_survey *survey, const bore_mount_def *mount, bore_error *error) {
    if (!bore_bounds_are_known(mount->gun.bounds)) {
        return check_length(survey, mount, error);
    }
    return bore_bounds_agree(mount->gun.bounds, bore_separate_gun_bounds(survey)) || refuse_gun(mount, error);
}
