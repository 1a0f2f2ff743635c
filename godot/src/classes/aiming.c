// Compiles an outfit's first weapon for the aim solver alone.
#include "classes/outfit.h"

#include <stdlib.h>

bore_transform *new_held_pose(const bore_outfit *made, const model *character, int32_t weapon) {
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(made, weapon);
    const bore_preset *preset = bore_outfit_preset(made, weapon, hold->preset);
    size_t count = (size_t)bore_skeleton_joint_count(character->skeleton);
    bore_transform *held = copy_of(bore_skeleton_rest_pose(character->skeleton), count * sizeof *held);
    if (held && hold->clip >= 0) {
        const bore_clip *clip = ((bore_clip **)character->clips.items)[hold->clip];
        // A rig doesn't record the moment. A clip may start by raising the gun, but it ends with the gun up.
        bore_clip_sample(clip, preset ? preset->preview_time_s : bore_clip_duration_s(clip), held);
    }
    return held;
}

bool aiming_create(aiming *self, const bore_outfit *made, const model *character, bore_error *error) {
    const bore_skeleton *skeleton = character->skeleton;
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(made, 0);
    const bore_rig_file *file = bore_outfit_rig_file(made);
    bore_aim_def def = bore_default_aim_def();
    def.rig = file->rig;
    def.mount = file->mounts[hold->mount];
    def.motion = hold->weapon ? hold->weapon->motion : def.motion;
    self->solver = bore_aim_create_compact(skeleton, &def, error);
    self->stance =
        self->solver ? bore_stance_create_compact(skeleton, &def.rig, &def.mount, self->solver, NULL, error) : NULL;
    if (!self->stance) {
        return false;
    }
    bool needs_clip = hold->clip >= 0 && !hold->stance_has_arms;
    self->ready_pose = needs_clip ? new_held_pose(made, character, 0) : NULL;
    if (needs_clip && !self->ready_pose) {
        *error = (bore_error){.status = BORE_OUT_OF_MEMORY, .message = "There isn't enough memory to aim."};
        return false;
    }
    int32_t arms[BORE_MAX_ARMS];
    bool has_arm = bore_aim_arms(self->solver, arms) > 0;
    self->upper_arm = has_arm ? bore_skeleton_find(skeleton, def.rig.arms[arms[0]].upper.name, NULL) : BORE_NO_JOINT;
    return true;
}

void aiming_destroy(aiming *self) {
    bore_aim_destroy(self->solver);
    bore_stance_destroy(self->stance);
    free(self->ready_pose);
    *self = (aiming){0};
}
