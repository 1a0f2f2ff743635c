// Aiming down the sights: a weapon's zoom settings, and the alpha that goes from the hip (0) to the sights (1). A gun
// (gun.h) keeps the alpha; a game with its own fire control calls bore_ads_update itself. zoom.h turns it into a view.
#ifndef BORESIGHT_ADS_H
#define BORESIGHT_ADS_H

#include "easing.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_NO_WEAPON = -1,
    BORE_MAX_ZOOM_LEVELS = 3, ///< Besides the first.
};

typedef struct bore_zoom_level_def {
    float fov_deg; ///< Default 20.
} bore_zoom_level_def;

/// Angles of view are horizontal at 16:9.
typedef struct bore_ads_def {
    float fov_deg;            ///< Of the camera when aimed. At 0, the default, the weapon ignores the aim button.
    float viewmodel_fov_deg;  ///< Of the viewmodel when aimed. At 0, the default, it keeps its own.
    bool viewmodel_recedes;   ///< A lower viewmodel angle shrinks the weapon, where a lens would enlarge it.
    float in_s, out_s;        ///< From 0 to 1, and back; default 0.2 and 0.15. 0 is instant.
    float sensitivity;        ///< Multiplies look sensitivity when aimed; default 1.
    bool match_magnification; ///< Also divides it by the magnification.
    float scope_alpha;  ///< From this alpha on, hide the weapon and show a scope's reticle. 0, the default, is never.
    bore_easing easing; ///< Of the sights' rise in a shooter's pose; default sine in-out. The alpha stays linear.

    // These are for a gun.
    int32_t level_count;
    bore_zoom_level_def levels[BORE_MAX_ZOOM_LEVELS]; ///< The input's `zoom_level` counts them from 1.
    float level_s;                                    ///< From one level to the next; default 0.15. 0 is instant.
    bool stays_in_reload;                             ///< Default off: the zoom drops until the reload is over.
} bore_ads_def;

/// Zeroed is at rest. It keeps the settings of the weapon that zoomed in until the alpha is back at 0, so holstering or
/// swapping eases out.
typedef struct bore_ads_state {
    double alpha;
    int32_t weapon;
    float fov_deg, viewmodel_fov_deg, out_s, sensitivity, scope_alpha;
    uint32_t viewmodel_recedes, match_magnification; ///< 0 or 1.
} bore_ads_state;

BORE_API bore_ads_def bore_default_ads_def(void);
BORE_API bore_ads_state bore_default_ads_state(void);

/// `ads` belongs to the weapon in hand, or is NULL for none; `weapon` is any number that tells it from the others. A
/// time step that isn't finite, or is negative, changes nothing.
BORE_API void bore_ads_update(const bore_ads_def *ads, bore_ads_state *state, int32_t weapon, bool held, double dt_s);

#ifdef __cplusplus
}
#endif

#endif
