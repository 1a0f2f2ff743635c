// A character that automatic set-up has given a built-in gun, posed by a shooter, with its skin.
#ifndef TEST_POSTURE_SCENE_H
#define TEST_POSTURE_SCENE_H

#include "anatomy.h"
#include "boresight/io.h"
#include "boresight/outfit.h"
#include "solid.h"

enum {
    GUN_SAMPLES = 600
};

typedef struct character {
    const char *name;
    const char *file; ///< Among other people's models; NULL for the mannequin.
    const char *clip; ///< One that aims, or locomotion; NULL for the rest pose.
} character;

/// What the game asks for, and holds until the shooter has settled.
typedef struct request {
    double yaw_deg, pitch_deg;
    double wall_m; ///< 0 for none.
    bool sighted;
    double stride; ///< How far through its locomotion the character ends up, from 0 to 1.
} request;

/// Every mesh of a model as one.
typedef struct skin {
    int32_t vertex_count, triangle_count;
    bore_vec3 *vertices;
    int32_t *owners; ///< The joint with most weight on each vertex.
    uint32_t *indices;
} skin;

typedef struct scene {
    bore_model *model;
    bore_setup_input input;
    bore_outfit *outfit;
    const bore_outfit_hold *hold;
    const bore_rig_def *rig;
    const bore_mount_def *mount;
    anatomy body;
    bool *owns_skin; ///< For each joint.

    skin figure;  ///< In model space, as scene_skin left it.
    solid *trunk; ///< That, without its arms.
    skin gun;     ///< In the coordinates of the joint that holds it, as are the next two.
    solid *gun_solid;
    point gun_samples[GUN_SAMPLES];

    bore_transform *pose, *scratch;
    bore_matrix *matrices;
    bore_shooter_result result;
} scene;

bool scene_has_models(void);

/// Skips the test where the model is absent. `gun` is the name of a built-in gun and weapon, whose bob and sway are
/// off.
scene *scene_open(const character *who, const char *gun);
void scene_close(scene *self);

/// Fills in `pose` and `result`, from a new state.
void scene_settle(scene *self, const request *asked, float aim_weight);

/// Brings `figure` and `trunk` to the pose.
void scene_skin(scene *self);

/// From the coordinates of `gun` to model space, in the pose.
affine scene_gun_place(const scene *self);

/// The greater of `at_least_mm` and the gun's depth in the trunk as it was last skinned, for a body of a person's size.
double scene_gun_depth_mm(const scene *self, double at_least_mm);

#endif
