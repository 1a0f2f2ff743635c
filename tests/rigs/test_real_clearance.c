// Contact points at the heel and toe of the stock, against the shapes that set-up fits to a body.
#include "stage.h"

static const subject SUBJECTS[] = {{NULL, "#0"}, {"rogue/Rogue.glb", "2H_Ranged_Shooting"}};

// How far the hull reaches past `place` along a unit direction.
static double reach_past(const point *corners, int count, point place, point direction) {
    double most = -INFINITY;
    for (int i = 0; i < count; i++) {
        most = fmax(most, point_dot(point_sub(corners[i], place), direction));
    }
    return most;
}

// The least reach over the normals of every three corners, among which are the faces'. Not above 0 outside.
static double depth_in_hull(const bore_shape_def *hull, const affine *joint, point place) {
    point corners[BORE_MAX_HULL_POINTS];
    int count = hull->point_count;
    for (int i = 0; i < count; i++) {
        corners[i] = affine_point(joint, point_of(hull->points[i]));
    }
    double depth = INFINITY;
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            for (int c = b + 1; c < count && depth > 0; c++) {
                point normal = point_cross(point_sub(corners[b], corners[a]), point_sub(corners[c], corners[a]));
                if (point_length(normal) == 0) {
                    continue;
                }
                normal = point_unit(normal);
                depth = fmin(depth, fmin(reach_past(corners, count, place, normal),
                                         reach_past(corners, count, place, point_scale(normal, -1))));
            }
        }
    }
    return depth;
}

static double deepest_contact_m(const stage *crowd, const bore_transform *pose) {
    const bore_clearance_def *body = &crowd->def.rig.clearance;
    double deepest = 0;
    for (const bore_shape_def *shape = body->shapes; shape < body->shapes + body->shape_count; shape++) {
        assert_int_equal(shape->type, BORE_SHAPE_HULL);
        affine joint = judge_named(crowd->skeleton, pose, shape->joint.name);
        for (int32_t i = 0; i < crowd->def.mount.contact_count; i++) {
            deepest = fmax(deepest,
                           depth_in_hull(shape, &joint, stage_on_weapon(crowd, pose, crowd->def.mount.contacts_m[i])));
        }
    }
    return deepest / crowd->def.rig.space.units_per_metre;
}

static stage *open_with_clearance(const subject *who) {
    stage *crowd = stage_open(who);
    bore_mount_def *mount = &crowd->def.mount;
    bore_solid_def stock = mount->solids[0];
    float middle = (stock.min_m.right + stock.max_m.right) / 2;
    mount->solid_count = 0;
    mount->contact_count = 2;
    mount->contacts_m[0] = (bore_offset){stock.min_m.forward, middle, stock.min_m.up};
    mount->contacts_m[1] = (bore_offset){stock.min_m.forward, middle, stock.max_m.up};
    crowd->def.mount.sights.enabled = true; // Raising Rogue's crossbow to its eye is what puts it in the head.
    stage_place_targets(crowd, 20, 0);
    return crowd;
}

static void contacts_end_outside_unless_a_cap_or_the_reach_is_flagged(void **state) {
    const uint32_t excuses = BORE_AIM_PUSH_CAPPED | BORE_AIM_REACH_SHIFTED | BORE_AIM_OUT_OF_REACH;
    stage *crowd = open_with_clearance(*state);
    int freed_in_all = 0;
    for (int sighted = 0; sighted <= 1; sighted++) {
        for (int i = 0; i < TARGETS; i++) {
            crowd->inputs[i].sights = (float)sighted;
        }
        stage_update(crowd);
        int freed = 0, inside = 0;
        double deepest_m = 0;
        for (int i = 0; i < TARGETS; i++) {
            double depth_m = deepest_contact_m(crowd, crowd->jobs[i].pose);
            if (!(crowd->results[i].flags & excuses)) {
                assert_at_most(depth_m, HAND_TOLERANCE);
            }
            inside += depth_m > HAND_TOLERANCE;
            freed += depth_m <= HAND_TOLERANCE && (crowd->results[i].flags & BORE_AIM_PUSHED);
            deepest_m = fmax(deepest_m, depth_m);
            if (!(crowd->results[i].flags & BORE_AIM_OUT_OF_REACH)) { // Clearance outranks reach.
                stage_check_hands(crowd, i);
            }
        }
        print_message("Sights %d: %d of %d pushed clear; %d flagged and inside, by up to %.1f mm.\n", sighted, freed,
                      TARGETS, inside, deepest_m * 1000);
        freed_in_all += freed;
    }
    assert_true(freed_in_all > 0);
    stage_close(crowd);
}

static void a_good_aiming_pose_needs_little_push(void **state) {
    stage *crowd = open_with_clearance(*state);
    stage_update(crowd);
    assert_at_most(crowd->results[TARGETS / 2].push_m, 0.03); // The middle target is straight ahead.
    stage_close(crowd);
}

int main(void) {
    return stage_exit_code(RUN_ON(contacts_end_outside_unless_a_cap_or_the_reach_is_flagged, SUBJECTS) +
                           RUN_ON(a_good_aiming_pose_needs_little_push, SUBJECTS));
}
