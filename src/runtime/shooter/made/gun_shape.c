// A mount has only boxes for its gun. The magazine is the one that hangs lowest ahead of the trigger, or behind it on a
// bullpup, and the rest is measured from the main hand. Lengths are a person's.
#include "runtime/shooter/made/gun_shape.h"

#include "math/lane.h"

static const float LONGEST_PISTOL_M = 0.42F; ///< From the wrist to the muzzle.
static const float WRIST_TO_PALM_M = 0.07F;

bool bore_hands_are_together(const bore_mount_def *mount) {
    const float least_fore_end_m = 0.12F;
    return mount->grips[1].position_m.forward - mount->grips[0].position_m.forward < least_fore_end_m;
}

static bore_gun_style style_of(const bore_mount_def *mount, bore_offset wrist_m, float size) {
    if (mount->gun.style != BORE_STYLE_UNKNOWN) {
        return mount->gun.style;
    }
    bool is_short = -wrist_m.forward < LONGEST_PISTOL_M * size;
    return !mount->shoulder.enabled && is_short && (mount->grip_count < 2 || bore_hands_are_together(mount))
               ? BORE_STYLE_PISTOL
               : BORE_STYLE_LONG_GUN;
}

static float middle_of(const bore_solid_def *solid) {
    return (solid->min_m.forward + solid->max_m.forward) / 2;
}

/// The foot of the lowest box whose middle is within a stretch of the bore; or `otherwise`, where none is lower.
static bore_offset lowest_between(const bore_mount_def *mount, float from_m, float to_m, bore_offset otherwise) {
    bore_offset lowest = otherwise;
    for (const bore_solid_def *solid = mount->solids; solid < mount->solids + mount->solid_count; solid++) {
        if (middle_of(solid) >= from_m && middle_of(solid) <= to_m && solid->min_m.up < lowest.up) {
            lowest = (bore_offset){middle_of(solid), 0, solid->min_m.up};
        }
    }
    return lowest;
}

/// Of the gun, at one place along the bore.
static bore_offset underside_at(const bore_mount_def *mount, float forward_m, float size) {
    const float thinnest_m = 0.03F;
    bore_offset under = {forward_m, 0, -thinnest_m * size};
    for (const bore_solid_def *solid = mount->solids; solid < mount->solids + mount->solid_count; solid++) {
        if (solid->min_m.forward <= forward_m && solid->max_m.forward >= forward_m) {
            under.up = lane_min(under.up, solid->min_m.up);
        }
    }
    return under;
}

/// A bullpup's magazine is behind the hand, and hangs lower than the butt and than anything ahead. No stock does that.
static bore_offset bullpup_magazine_or(const bore_mount_def *mount, float wrist_m, float size, bore_offset otherwise) {
    const float past_wrist_m = 0.03F, stands_out_m = 0.03F;
    const bore_offset none = {0};
    float butt_m = 0;
    for (const bore_solid_def *solid = mount->solids; solid < mount->solids + mount->solid_count; solid++) {
        butt_m = lane_min(butt_m, middle_of(solid));
    }
    bore_offset behind = lowest_between(mount, butt_m, wrist_m - past_wrist_m * size, none);
    float others_m = lane_min(lowest_between(mount, butt_m, butt_m, none).up,
                              lowest_between(mount, wrist_m + past_wrist_m * size, 0, none).up);
    return behind.up < lane_min(others_m, otherwise.up) - stands_out_m * size ? behind : otherwise;
}

bore_gun_shape bore_read_gun_shape(const bore_mount_def *mount, bore_offset wrist_m, float size) {
    const float palm_to_grip_foot_m = 0.035F, past_trigger_m = 0.16F, usual_well_m = 0.21F, farthest_well_m = 0.3F;
    const float shortest_magazine_m = 0.08F, bolt_m = 0.19F;
    const float farthest_well_share = 0.45F; // Of the way to the muzzle, for a gun that is large for its holder.
    if (mount->grip_count > 0 && mount->grips[0].position_m.forward != 0) {
        wrist_m = mount->grips[0].position_m;
    }
    bore_gun_shape shape = {.style = style_of(mount, wrist_m, size), .wrist_m = wrist_m};
    float wrist = wrist_m.forward;
    if (shape.style == BORE_STYLE_PISTOL) {
        float palm = wrist + WRIST_TO_PALM_M * size;
        shape.magazine_m = (bore_offset){palm, 0, wrist_m.up - palm_to_grip_foot_m * size};
        shape.magazine_m = lowest_between(mount, wrist, palm + WRIST_TO_PALM_M * size, shape.magazine_m);
        shape.port_m = shape.bolt_m = (bore_offset){palm + WRIST_TO_PALM_M * size / 2, 0, 0};
        return shape;
    }
    shape.port_m = underside_at(mount, wrist + usual_well_m * size, size);
    shape.magazine_m = (bore_offset){shape.port_m.forward, 0, lane_min(shape.port_m.up, -shortest_magazine_m * size)};
    shape.magazine_m =
        lowest_between(mount, wrist + past_trigger_m * size,
                       wrist + lane_max(farthest_well_m * size, -wrist * farthest_well_share), shape.magazine_m);
    shape.magazine_m = bullpup_magazine_or(mount, wrist, size, shape.magazine_m);
    shape.bolt_m = (bore_offset){wrist + bolt_m * size, 0, 0};
    return shape;
}
