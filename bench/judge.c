// The judge works in doubles, and shares no maths with any contender.
#include "judge.h"

#include <math.h>

static const double max_aim_error_deg = 0.001, max_grip_drift_m = 1e-5, max_foot_drift_m = 1e-4;
static const double degrees_per_radian = 57.29577951308232;

typedef struct point {
    double x, y, z;
} point;

// Points of a hand or foot, in its joint's coordinates. Three that aren't in line pin its rotation as well as its
// place.
static const point end_points[] = {{0, 0, 0}, {0.1, 0, 0}, {0, 0, 0.1}};

static point widen(bore_vec3 v) {
    return (point){v.x, v.y, v.z};
}

static point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(point a) {
    return sqrt(dot(a, a));
}

// With the quaternion as (u, w), p turns to p + 2 (w u × p + u × (u × p)) ÷ |(u, w)|².
static point to_parent(const bore_transform *joint, point p) {
    point u = {joint->rotation.x, joint->rotation.y, joint->rotation.z};
    double w = joint->rotation.w, k = 2 / (dot(u, u) + w * w);
    p = (point){p.x * joint->scale.x, p.y * joint->scale.y, p.z * joint->scale.z};
    point once = cross(u, p), twice = cross(u, once);
    return (point){joint->translation.x + p.x + k * (w * once.x + twice.x),
                   joint->translation.y + p.y + k * (w * once.y + twice.y),
                   joint->translation.z + p.z + k * (w * once.z + twice.z)};
}

static point to_model(const humanoid *body, const bore_transform *pose, int32_t joint, point p) {
    for (; joint != BORE_NO_JOINT; joint = body->parents[joint]) {
        p = to_parent(&pose[joint], p);
    }
    return p;
}

static point gun_axis(const humanoid *body, const bore_transform *pose, point axis) {
    return minus(to_model(body, pose, body->gun, axis), to_model(body, pose, body->gun, (point){0}));
}

// Where a point of a hand lies in the gun's coordinates.
static point on_gun(const humanoid *body, const bore_transform *pose, int32_t hand, point p) {
    point offset = minus(to_model(body, pose, hand, p), to_model(body, pose, body->gun, (point){0}));
    return (point){dot(offset, gun_axis(body, pose, (point){1, 0, 0})),
                   dot(offset, gun_axis(body, pose, (point){0, 1, 0})),
                   dot(offset, gun_axis(body, pose, (point){0, 0, 1}))};
}

// The target as it would be if it were fixed to the weapon while motion layers moved that from its aim.
static point displaced_target(bore_vec3 target, const bore_aim_result *result) {
    const bore_frame *from = &result->aimed_muzzle, *to = &result->muzzle;
    point offset = minus(widen(target), widen(from->position));
    point forward = widen(to->forward), up = widen(to->up), side = cross(forward, up);
    double a = dot(offset, widen(from->forward)), b = dot(offset, widen(from->up));
    double c = dot(offset, cross(widen(from->forward), widen(from->up)));
    return (point){to->position.x + a * forward.x + b * up.x + c * side.x,
                   to->position.y + a * forward.y + b * up.y + c * side.y,
                   to->position.z + a * forward.z + b * up.z + c * side.z};
}

static double aim_error_deg(const humanoid *body, const bore_transform *pose, double sight_height_m, point target) {
    point bore = gun_axis(body, pose, (point){0, 0, 1});
    point start = {body->muzzle.x, body->muzzle.y + sight_height_m, body->muzzle.z};
    point to_target = minus(target, to_model(body, pose, body->gun, start));
    return degrees_per_radian * atan2(length(cross(bore, to_target)), dot(bore, to_target));
}

static double worse(double worst, double error) {
    return isnan(error) ? INFINITY : fmax(worst, error);
}

static double grip_drift_m(const humanoid *body, const bore_transform *animated, const bore_transform *pose,
                           double slide_m) {
    double worst = 0;
    for (int arm = 0; arm < ARM_COUNT; arm++) {
        int32_t hand = body->arms[arm].hand;
        for (size_t i = 0; i < sizeof end_points / sizeof *end_points; i++) {
            point p = end_points[i];
            point place = on_gun(body, animated, hand, p);
            place.z -= arm > 0 ? slide_m : 0;
            worst = worse(worst, length(minus(on_gun(body, pose, hand, p), place)));
        }
    }
    return worst;
}

static bool in_an_arm(const humanoid *body, int32_t joint) {
    for (const arm_joints *arm = body->arms; arm < body->arms + ARM_COUNT; arm++) {
        if (joint == arm->upper || joint == arm->lower || joint == arm->hand) {
            return true;
        }
    }
    return false;
}

static bool helps_the_arms(const humanoid *body, int32_t joint) {
    for (const leg_joints *leg = body->legs; leg < body->legs + LEG_COUNT; leg++) {
        if (joint == leg->thigh || joint == leg->shin || joint == leg->foot) {
            return true;
        }
    }
    return joint == body->hips || joint == body->parents[body->arms[0].upper] ||
           joint == body->parents[body->arms[1].upper];
}

static int count_moved_feet(const humanoid *body, const bore_transform *animated, const bore_transform *pose) {
    int count = 0;
    for (const leg_joints *leg = body->legs; leg < body->legs + LEG_COUNT; leg++) {
        double worst = 0;
        for (size_t i = 0; i < sizeof end_points / sizeof *end_points; i++) {
            point p = end_points[i];
            worst =
                worse(worst, length(minus(to_model(body, pose, leg->foot, p), to_model(body, animated, leg->foot, p))));
        }
        count += worst > max_foot_drift_m;
    }
    return count;
}

static bool same_vector(bore_vec3 a, bore_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_rotation(bore_quat a, bore_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static int count_wrong_joints(const humanoid *body, extras more, const bore_transform *animated,
                              const bore_transform *pose) {
    int count = more.moves_whole_body ? count_moved_feet(body, animated, pose) : 0;
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
        const bore_transform *before = &animated[joint], *after = &pose[joint];
        bool may_move = more.moves_whole_body && joint == body->hips;
        bool rigid = (may_move || same_vector(before->translation, after->translation)) &&
                     same_vector(before->scale, after->scale);
        bool driven = in_an_arm(body, joint) || (more.turns_body && joint >= body->spine[0] && joint <= body->head) ||
                      (more.moves_whole_body && (joint == body->crown || helps_the_arms(body, joint)));
        if (!rigid || !(driven || same_rotation(before->rotation, after->rotation))) {
            count++;
        }
    }
    return count;
}

void judge_crowd(const crowd *people, extras more, verdict *worst) {
    const humanoid *body = &people->body;
    for (int i = 0; i < people->size; i++) {
        const bore_transform *animated = people->animated[i], *pose = people->poses[i];
        point target =
            more.displaced ? displaced_target(people->targets[i], &more.displaced[i]) : widen(people->targets[i]);
        double sight_height_m = !more.inputs || more.inputs[i].sights > 0 ? more.sight_height_m : 0;
        double slide_m = more.moves_whole_body && more.displaced ? more.displaced[i].slide_m : 0;
        worst->aim_error_deg = worse(worst->aim_error_deg, aim_error_deg(body, pose, sight_height_m, target));
        const uint32_t pushed_off = BORE_AIM_PUSHED | BORE_AIM_OUT_OF_REACH; // Clearance outranks reach.
        if (!more.displaced || (more.displaced[i].flags & pushed_off) != pushed_off) {
            worst->grip_drift_m = worse(worst->grip_drift_m, grip_drift_m(body, animated, pose, slide_m));
        }
        int wrong_joints = count_wrong_joints(body, more, animated, pose);
        if (wrong_joints > worst->wrong_joints) {
            worst->wrong_joints = wrong_joints;
        }
    }
}

bool judge_hits(const humanoid *body, const bore_transform *pose, float sight_height_m, bore_vec3 target,
                const bore_aim_result *displaced) {
    return aim_error_deg(body, pose, sight_height_m, displaced_target(target, displaced)) <= max_aim_error_deg;
}

bool judge_hits_and_holds(const humanoid *body, const bore_transform *animated, const bore_transform *pose,
                          bore_vec3 target) {
    return verdict_passes(
        (verdict){aim_error_deg(body, pose, 0, widen(target)), grip_drift_m(body, animated, pose, 0), 0});
}

bool verdict_passes(verdict worst) {
    return worst.aim_error_deg <= max_aim_error_deg && worst.grip_drift_m <= max_grip_drift_m &&
           worst.wrong_joints == 0;
}
