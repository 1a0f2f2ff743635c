// Turns the ADS alpha into the camera's angle, the look sensitivity and the viewmodel's size.
#include "boresight/zoom.h"

#include "math/lens.h"

static const float default_base_deg = 95;

/// A viewmodel any smaller would be behind the near plane.
static const float least_obstruction_scale = 0.01F;

/// Past any menu's slider; it keeps products finite.
static const float most_sensitivity = 100;

bore_zoom_input bore_default_zoom_input(void) {
    return (bore_zoom_input){.base_fov_deg = default_base_deg, .ads_sensitivity = 1, .obstruction_ratio = 1};
}

static bool is_finite(const bore_ads_state *ads, const bore_zoom_input *input) {
    return lane_is_finite((float)ads->alpha) && lane_is_finite(ads->fov_deg) &&
           lane_is_finite(ads->viewmodel_fov_deg) && lane_is_finite(ads->sensitivity) &&
           lane_is_finite(ads->scope_alpha) && lane_is_finite(input->base_fov_deg) &&
           lane_is_finite(input->viewmodel_fov_deg) && lane_is_finite(input->ads_sensitivity) &&
           lane_is_finite(input->obstruction_ratio);
}

/// Exact at both ends, and wherever they are equal.
static float blend(float hip, float aimed, float alpha) {
    return alpha == 1 ? aimed : hip + (aimed - hip) * alpha;
}

static float fov_or(float fov_deg, float unset_deg) {
    return fov_deg > 0 ? held_fov_deg(fov_deg) : unset_deg;
}

/// Aiming never zooms out.
static float no_wider_deg(float hip_deg, float weapon_deg) {
    return lane_min(fov_or(weapon_deg, hip_deg), hip_deg);
}

/// A weapon's angle is meant for the default base. From a narrower one it magnifies as much as it does there.
static float aimed_fov_deg(float base_deg, float weapon_deg) {
    float aimed_deg = no_wider_deg(base_deg, weapon_deg);
    if (weapon_deg > 0 && base_deg < default_base_deg) {
        float narrowing = bore_fov_magnification(weapon_deg, default_base_deg);
        aimed_deg = lane_min(aimed_deg, held_fov_deg(widened_fov_deg(base_deg, narrowing)));
    }
    return aimed_deg;
}

static float sensitivity_of(const bore_ads_state *ads, const bore_zoom_input *input, float alpha, float magnification) {
    float player = lane_clamp(input->ads_sensitivity, 0, most_sensitivity);
    float weapon = lane_clamp(ads->sensitivity, 0, most_sensitivity);
    float sensitivity = blend(1, player * weapon, alpha);
    return ads->match_magnification ? sensitivity / magnification : sensitivity;
}

/// A game that gives the viewmodel an angle of its own has chosen the weapons' to go with that, whatever the base.
static void size_viewmodel(bore_zoom_result *zoom, const bore_ads_state *ads, float own_deg, float base_deg,
                           float alpha) {
    float hip_deg = fov_or(own_deg, base_deg);
    float aimed_deg =
        own_deg > 0 ? no_wider_deg(hip_deg, ads->viewmodel_fov_deg) : aimed_fov_deg(base_deg, ads->viewmodel_fov_deg);
    float angle_deg = blend(hip_deg, aimed_deg, alpha);
    if (ads->viewmodel_recedes) {
        // The lens that shrinks by as much as this one would enlarge.
        angle_deg = held_fov_deg(widened_fov_deg(hip_deg, bore_fov_magnification(hip_deg, angle_deg)));
    }
    zoom->viewmodel_fov_deg = angle_deg;
    zoom->viewmodel_size = bore_fov_magnification(hip_deg, angle_deg);
    zoom->viewmodel_stretch = zoom->viewmodel_size * bore_fov_magnification(zoom->fov_deg, hip_deg);
}

static bore_zoom_result zoom_of(const bore_ads_state *ads, const bore_zoom_input *input) {
    float alpha = lane_saturate((float)ads->alpha);
    float base_deg = held_fov_deg(input->base_fov_deg);
    bore_zoom_result zoom = {
        .drives_camera = alpha > 0,
        .scoped = ads->scope_alpha > 0 && alpha >= ads->scope_alpha,
        .fov_deg = blend(base_deg, aimed_fov_deg(base_deg, ads->fov_deg), alpha),
        .obstruction_scale = lane_clamp(input->obstruction_ratio, least_obstruction_scale, 1),
    };
    zoom.magnification = bore_fov_magnification(base_deg, zoom.fov_deg);
    zoom.sensitivity = sensitivity_of(ads, input, alpha, zoom.magnification);
    size_viewmodel(&zoom, ads, input->viewmodel_fov_deg, base_deg, alpha);
    return zoom;
}

bore_zoom_result bore_zoom(const bore_ads_state *ads, const bore_zoom_input *input) {
    if (is_finite(ads, input)) {
        return zoom_of(ads, input);
    }
    const bore_ads_state hip = {0};
    const bore_zoom_input defaults = bore_default_zoom_input();
    bore_zoom_result zoom = zoom_of(&hip, &defaults);
    zoom.bad_input = true;
    return zoom;
}
