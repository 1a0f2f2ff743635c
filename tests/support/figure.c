#include "support/figure.h"

#include "support/test.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct draft {
    figure_options options;
    dice source;
    int32_t count;
    int32_t parents[FIGURE_MAX_JOINTS];
    const char *names[FIGURE_MAX_JOINTS];
    pose local;
} draft;

point random_direction(dice *source) {
    double height = dice_between(source, -1, 1);
    double angle = dice_between(source, 0, 360 * DEGREE);
    double radius = sqrt(1 - height * height);
    return (point){radius * cos(angle), radius * sin(angle), height};
}

static bore_quat random_turn(dice *source, double max_deg) {
    point axis = random_direction(source);
    return turn_about(axis, dice_between(source, -max_deg, max_deg));
}

static bore_skeleton *skeleton_of(const draft *self) {
    bore_skeleton_def def = bore_default_skeleton_def();
    def.joint_count = self->count;
    def.parents = self->parents;
    def.names = self->names;
    def.rest_pose = self->local.joints;
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    assert_non_null(skeleton);
    return skeleton;
}

static bore_vec3 random_scale(draft *self) {
    bool scaled = self->options.scaled && dice_below(&self->source, 4) == 0;
    float size = scaled ? (float)exp(dice_between(&self->source, -2, 2)) : 1;
    float parts[3];
    for (int i = 0; i < 3; i++) {
        double sign = scaled && dice_below(&self->source, 3) == 0 ? -1 : 1;
        parts[i] = (float)(sign * size * (1 + dice_between(&self->source, -1, 1) * self->options.scale_noise));
    }
    return (bore_vec3){parts[0], parts[1], parts[2]};
}

static int32_t add_joint(draft *self, const char *name, int32_t parent, point position) {
    if (parent != BORE_NO_JOINT) {
        bore_skeleton *so_far = skeleton_of(self);
        affine model = judge_joint(so_far, self->local.joints, parent);
        affine to_parent = affine_inverse(&model);
        position = affine_point(&to_parent, position);
        bore_skeleton_destroy(so_far);
    }
    bore_transform local = {point_to_floats(position), {0, 0, 0, 1}, {1, 1, 1}};
    if (self->options.seed != 0) {
        local.rotation = random_turn(&self->source, 180);
        local.scale = random_scale(self);
    }
    assert_true(self->count < FIGURE_MAX_JOINTS);
    self->parents[self->count] = parent;
    self->names[self->count] = name;
    self->local.joints[self->count] = local;
    return self->count++;
}

static int32_t draft_index(const draft *self, const char *name) {
    for (int32_t i = 0; name && i < self->count; i++) {
        if (strcmp(self->names[i], name) == 0) {
            return i;
        }
    }
    return BORE_NO_JOINT;
}

static void shuffle(draft *self) {
    int32_t place[FIGURE_MAX_JOINTS] = {0};
    for (int32_t i = 0; i < self->count; i++) {
        int other = dice_below(&self->source, i + 1);
        place[i] = place[other];
        place[other] = i;
    }
    draft old = *self;
    for (int32_t i = 0; i < self->count; i++) {
        self->parents[place[i]] = old.parents[i] == BORE_NO_JOINT ? BORE_NO_JOINT : place[old.parents[i]];
        self->names[place[i]] = old.names[i];
        self->local.joints[place[i]] = old.local.joints[i];
    }
}

figure figure_from(const figure_joint *joints, size_t count, figure_options options) {
    options.space = options.space.units_per_metre > 0 ? options.space : bore_space_gltf();
    draft self = {.options = options, .source = {options.seed}};
    for (size_t i = 0; i < count; i++) {
        point moved = point_scale(random_direction(&self.source), options.reshape_m);
        point position = point_in_space(&options.space, joints[i].forward + moved.x, joints[i].right + moved.y,
                                        joints[i].up + moved.z);
        int32_t parent = draft_index(&self, joints[i].parent);
        if (options.seed != 0 && dice_below(&self.source, 5) == 0) {
            parent = add_joint(&self, "", parent, position);
        }
        add_joint(&self, joints[i].name, parent, position);
    }
    if (options.seed != 0) {
        shuffle(&self);
    }
    figure built = {skeleton_of(&self), self.count, self.local, bore_default_aim_def()};
    built.def.rig.space = options.space;
    return built;
}

static void set_arm(bore_arm_def *arm, const char *name, const char *upper, const char *lower, const char *hand) {
    memcpy(arm->name, name, strlen(name) + 1);
    arm->upper = bore_joint_named(upper);
    arm->lower = bore_joint_named(lower);
    arm->hand = bore_joint_named(hand);
}

static void set_links(bore_link_def *links, int32_t *count, const char *first, const char *second) {
    *count = 2;
    links[0].joint = bore_joint_named(first);
    links[0].weight = 0.5F;
    links[1].joint = bore_joint_named(second);
}

figure figure_rifleman(figure_options options) {
    static const char *const holders[] = {
        [IN_HAND] = "hand.r", [ON_FOREARM] = "lower.r", [ON_OWN_JOINT] = "chest", [AS_VIEWMODEL] = "root"};
    const figure_joint joints[] = {
        {"root", NULL, 0, 0, 0},
        {"hips", "root", 0, 0, 0.95},
        {"thigh", "hips", 0, 0.1, 0.9},
        {"spine", "hips", 0, 0, 1.1},
        {"chest", "spine", 0, 0, 1.3},
        {"neck", "chest", 0, 0, 1.5},
        {"head", "neck", 0.02, 0, 1.58},
        {"clavicle.r", "chest", 0, 0.03, 1.45},
        {"upper.r", "clavicle.r", -0.08, 0.17, 1.45},
        {"lower.r", "upper.r", 0.02, 0.3, 1.21},
        {"twist.r", "lower.r", 0.12, 0.215, 1.29},
        {"hand.r", "twist.r", 0.22, 0.13, 1.37},
        {"finger.r", "hand.r", 0.3, 0.12, 1.38},
        {"clavicle.l", "chest", 0, -0.03, 1.45},
        {"upper.l", "clavicle.l", 0.08, -0.17, 1.45},
        {"lower.l", "upper.l", 0.26, -0.08, 1.24},
        {"twist.l", "lower.l", 0.35, 0.005, 1.32},
        {"hand.l", "lower.l", 0.44, 0.09, 1.4},
        {"gun", options.gun_parent ? options.gun_parent : holders[options.carry], 0.28, 0.12, 1.42},
    };
    figure self = figure_from(joints, COUNT(joints), options);
    bore_rig_def *rig = &self.def.rig;
    rig->arm_count = 2;
    set_arm(&rig->arms[0], "right", "upper.r", "lower.r", "hand.r");
    set_arm(&rig->arms[1], "left", "upper.l", "lower.l", "hand.l");
    set_links(rig->body.spine, &rig->body.spine_count, "spine", "chest");
    set_links(rig->body.look, &rig->body.look_count, "neck", "head");
    rig->viewmodel.enabled = options.carry == AS_VIEWMODEL;
    if (rig->viewmodel.enabled) {
        rig->eye.position = figure_point(&self, 0.08, 0.04, 1.64);
    } else {
        rig->eye = (bore_eye_def){bore_joint_named("head"), figure_local(&self, "head", 0.08, 0.04, 1.64)};
    }
    figure_set_muzzle(&self, "gun", 0.8, 0.12, 1.48);
    self.def.mount.distance.floor_m = 0.65F;
    self.def.mount.sights.front_m = (bore_offset){-0.05F, 0, 0.06F};
    self.def.mount.sights.rear_m = (bore_offset){-0.45F, 0, 0.004F};
    return self;
}

void figure_destroy(figure *self) {
    bore_skeleton_destroy(self->skeleton);
}

int32_t figure_index(const figure *self, const char *name) {
    int32_t joint = bore_skeleton_find(self->skeleton, name, NULL);
    assert_int_not_equal(joint, BORE_NO_JOINT);
    return joint;
}

bore_vec3 figure_point(const figure *self, double forward, double right, double up) {
    return point_to_floats(point_in_space(&self->def.rig.space, forward, right, up));
}

point figure_where(const figure *self, const pose *posed, const char *name) {
    return point_from_space(&self->def.rig.space, judge_named(self->skeleton, posed->joints, name).origin);
}

bore_vec3 figure_local(const figure *self, const char *name, double forward, double right, double up) {
    affine model = judge_named(self->skeleton, self->animated.joints, name);
    affine to_joint = affine_inverse(&model);
    return point_to_floats(affine_point(&to_joint, point_in_space(&self->def.rig.space, forward, right, up)));
}

void figure_set_muzzle(figure *self, const char *joint, double forward, double right, double up) {
    affine model = judge_named(self->skeleton, self->animated.joints, joint);
    affine to_joint = affine_inverse(&model);
    self->def.mount.muzzle = (bore_muzzle_def){
        bore_joint_named(joint),
        figure_local(self, joint, forward, right, up),
        point_to_floats(point_unit(affine_vector(&to_joint, point_of(figure_point(self, 1, 0, 0))))),
        point_to_floats(point_unit(affine_vector(&to_joint, point_of(figure_point(self, 0, 0, 1))))),
    };
}

bore_vec3 figure_target(const figure *self, double yaw_deg, double pitch_deg, double distance_m) {
    point centre = point_of(figure_point(self, 0, 0, 1.45));
    return point_to_floats(point_toward(&self->def.rig.space, centre, yaw_deg, pitch_deg, distance_m));
}

pose figure_shaken(const figure *self, dice *source, double max_deg) {
    pose shaken = self->animated;
    for (int32_t i = 0; i < self->joint_count; i++) {
        shaken.joints[i].rotation = turn_then(random_turn(source, max_deg), shaken.joints[i].rotation);
    }
    return shaken;
}
