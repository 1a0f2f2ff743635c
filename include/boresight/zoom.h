// Zoom: what the ADS alpha (ads.h) does to the camera, the look sensitivity and the viewmodel, as pure functions.
//
// Angles of view are horizontal at 16:9. Every screen shares the vertical angle, so a wider one sees more.
#ifndef BORESIGHT_ZOOM_H
#define BORESIGHT_ZOOM_H

#include "ads.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the player or the game may change at any time. Angles are held within 0.1 to 179 degrees.
typedef struct bore_zoom_input {
    float base_fov_deg;      ///< Of the camera at the hip; default 95.
    float viewmodel_fov_deg; ///< Of the viewmodel at the hip. At 0, the default, it is the base.
    float ads_sensitivity;   ///< The player's multiplier when aimed, 0 to 100; default 1.
    /// The share of the viewmodel's reach that is clear of walls, held within 0.01 to 1; default 1.
    float obstruction_ratio;
} bore_zoom_input;

/// At alpha 0 the angles are exactly the input's, and magnification, sensitivity and size are exactly 1.
typedef struct bore_zoom_result {
    bool bad_input;     ///< A number wasn't finite. The rest is that of the default input at the hip.
    bool drives_camera; ///< False at alpha 0, where the game may do as it likes with the camera's angle.
    bool scoped;        ///< Hide the weapon, and show the scope's reticle in place of the usual one.
    float fov_deg;
    float magnification;  ///< tan(base / 2) / tan(fov / 2)
    float sensitivity;    ///< Multiplies look input on both axes.
    float viewmodel_size; ///< On the screen, against its size at the hip.
    /// The projection that gives it that size. For a weapon that recedes, this widens as the weapon's setting narrows.
    float viewmodel_fov_deg;
    /// Widening the viewmodel by this, across the line of sight, gives the same picture under the camera's projection.
    float viewmodel_stretch;
    float obstruction_scale; ///< Of arms and weapon together, about the camera.
} bore_zoom_result;

/// How a renderer draws the viewmodel. Both give the same picture.
typedef enum bore_viewmodel_pass {
    BORE_VIEWMODEL_OWN_PROJECTION,   ///< In a second pass, at the result's `viewmodel_fov_deg`.
    BORE_VIEWMODEL_WORLD_PROJECTION, ///< In one pass with the world, at the result's `fov_deg`.
} bore_viewmodel_pass;

BORE_API bore_zoom_input bore_default_zoom_input(void);

/// `ads` comes from a gun's state, or from bore_ads_update.
BORE_API bore_zoom_result bore_zoom(const bore_ads_state *ads, const bore_zoom_input *input);

/// tan(base / 2) / tan(fov / 2)
BORE_API float bore_fov_magnification(float base_fov_deg, float fov_deg);

/// The vertical angle on every screen; and back.
BORE_API float bore_fov_vertical(float fov_deg);
BORE_API float bore_fov_from_vertical(float vertical_deg);

/// The horizontal angle on a screen whose width over its height is `aspect`; and back. An aspect that isn't a positive
/// number counts as 16:9.
BORE_API float bore_fov_at_aspect(float fov_deg, float aspect);
BORE_API float bore_fov_from_aspect(float horizontal_deg, float aspect);

/// What to apply to the posed arms and weapon before they are drawn, in whatever coordinates `camera` is given in. For
/// a transform in camera space, give a camera at the origin that faces the renderer's forward axis.
BORE_API bore_matrix bore_viewmodel_matrix(const bore_zoom_result *zoom, bore_frame camera, bore_viewmodel_pass pass);

/// The place in the world that covers a point of the posed viewmodel on the screen. Start tracers from the muzzle's.
BORE_API bore_vec3 bore_viewmodel_to_world(const bore_zoom_result *zoom, bore_frame camera, bore_vec3 point);

/// A weapon's transform, as it was posed, with its `viewmodel_scale` applied about `grip`, a point in the weapon's own
/// coordinates that stays in the hand. A scale that isn't a positive number changes nothing. That moves the sights
/// and the fore-end, so go on with bore_shooter_fit_scaled_weapon or bore_aim_fit_scaled_weapon.
BORE_API bore_transform bore_viewmodel_scale_weapon(bore_transform weapon, bore_vec3 grip, float scale);

#ifdef __cplusplus
}
#endif

#endif
