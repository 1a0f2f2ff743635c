// Debug shapes: what the weapon solver is doing, as coloured points, lines and arcs for the host to draw.
#ifndef BORESIGHT_DEBUG_H
#define BORESIGHT_DEBUG_H

#include "aim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bore_debug_kind {
    BORE_DEBUG_POINT, ///< At `start`, of radius `size`.
    BORE_DEBUG_LINE,  ///< From `start` to `end`.
    BORE_DEBUG_ARC,   ///< From `start` to `end` the short way round `centre`, and never over a quarter of a turn.
} bore_debug_kind;

/// What a shape is part of. Each role has one colour.
typedef enum bore_debug_role {
    BORE_DEBUG_TRACKING_LIMITS,
    BORE_DEBUG_CLAMP,
    BORE_DEBUG_STAND_IN, ///< What is aimed at in place of the target.
    BORE_DEBUG_EYE_LINE, ///< From the eye to the target.
    BORE_DEBUG_SIGHTS,   ///< Both sights, and the line through them.
    BORE_DEBUG_FORWARD,  ///< With the next two, the axes at the muzzle and the front sight.
    BORE_DEBUG_RIGHT,
    BORE_DEBUG_UP,
    BORE_DEBUG_ERROR, ///< The angle left to the target.
    BORE_DEBUG_BODY_SHAPES,
    BORE_DEBUG_CONTACTS,
    BORE_DEBUG_SOLIDS,   ///< The gun's boxes.
    BORE_DEBUG_SHOULDER, ///< The butt, then the pocket that it rises to when sighted, and a line between them.
    BORE_DEBUG_WALL,     ///< Its normal, from where the aim meets it, then a square of its plane.
    BORE_DEBUG_LEGS,     ///< Each thigh and shin, and the planted ankle.
    BORE_DEBUG_WAIST,    ///< The way that the chest faces, then the range of its twist against the hips.
    BORE_DEBUG_GAZE,     ///< The point that is looked at, a pointer toward it, then the neck's limits.
    BORE_DEBUG_SLIDE,    ///< The support hand's wrist, then the stretch that it may slide along.
} bore_debug_role;

/// In model space.
typedef struct bore_debug_shape {
    bore_debug_kind kind;
    bore_debug_role role;
    uint32_t colour; ///< 0xRRGGBB
    bore_vec3 start, end, centre;
    float size;
} bore_debug_shape;

/// Words for a legend; NULL past the last role.
BORE_API const char *bore_debug_role_name(bore_debug_role role);

/// Draws the stages that are on. Shows what bore_aim_update would do with the same arguments, and changes nothing, so
/// call it just before. `scale` multiplies the sizes of points, axes and limits. Returns how many shapes there are,
/// whether they fit or not.
BORE_API size_t bore_aim_debug(const bore_aim *aim, const bore_aim_state *state, const bore_aim_input *input,
                               double dt_s, const bore_transform *pose, float scale, bore_debug_shape *shapes,
                               size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
