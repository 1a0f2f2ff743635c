// Turns the ADS alpha into the camera's angle, the look sensitivity and the viewmodel's size.
#include "runtime/view/zoom_update.h"

#include "math/lens.h"
#include "math/zeros.h"
#include "runtime/pose/four_angles.h"

static const float default_base_deg = 95;

/// A viewmodel any smaller would be behind the near plane.
static const float least_obstruction_scale = 0.01F;

/// Past any menu's slider; it keeps products finite.
static const float most_sensitivity = 100;

bore_zoom_input bore_default_zoom_input(void) {
    return (bore_zoom_input){.base_fov_deg = default_base_deg, .ads_sensitivity = 1, .obstruction_ratio = 1};
}

bool bore_zoom_input_is_finite(const bore_ads_state *ads, const bore_zoom_input *input) {
    return ARE_FINITE((float)ads->alpha, ads->fov_deg, ads->viewmodel_fov_deg, ads->sensitivity, ads->scope_alpha,
                      input->base_fov_deg, input->viewmodel_fov_deg, input->ads_sensitivity, input->obstruction_ratio);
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

/// An angle of view, and the half-width that it sees.
typedef struct lens {
    float fov_deg, half_width;
} lens;

typedef struct lenses {
    lens camera_at_hip, viewmodel_at_hip, camera, viewmodel;
} lenses;

/// Finds their half-widths from their angles, which are in range.
LANE_INLINE void measure(lenses *all) {
    const float half_radians = RADIANS_PER_DEGREE / 2;
    four_floats widths;
    bore_tan_of_four(all->camera_at_hip.fov_deg * half_radians, all->viewmodel_at_hip.fov_deg * half_radians,
                     all->camera.fov_deg * half_radians, all->viewmodel.fov_deg * half_radians, &widths);
    all->camera_at_hip.half_width = widths.at[0];
    all->viewmodel_at_hip.half_width = widths.at[1];
    all->camera.half_width = widths.at[2];
    all->viewmodel.half_width = widths.at[3];
}

/// The other way round, for two. Each is held between the narrowest lens and `widest`.
LANE_INLINE void lenses_of(float first_width, float second_width, lens widest, lens pair[2]) {
    const float widths[] = {first_width, second_width};
    four_floats halves;
    bore_atan2_of_two(first_width, 1, second_width, 1, &halves);
    for (int i = 0; i < 2; i++) {
        pair[i] = (lens){lane_clamp(halves.at[i] * (2 * DEGREES_PER_RADIAN), NARROWEST_FOV_DEG, widest.fov_deg),
                         lane_clamp(widths[i], half_width_of(NARROWEST_FOV_DEG), widest.half_width)};
    }
}

static bool is_narrowed(float base_deg, float weapon_deg) {
    return base_deg < default_base_deg && weapon_deg > 0 && weapon_deg < default_base_deg;
}

/// A weapon's angles are meant for the default base. From a narrower one they magnify as much as they do there. But a
/// game that gives the viewmodel an angle of its own has chosen the weapons' to go with that, whatever the base.
LANE_INLINE void aim_fully(const bore_ads_state *ads, bool viewmodel_has_own, lenses *all) {
    float base_deg = all->camera_at_hip.fov_deg;
    bool narrows_camera = is_narrowed(base_deg, ads->fov_deg);
    bool narrows_viewmodel = !viewmodel_has_own && is_narrowed(base_deg, ads->viewmodel_fov_deg);
    all->camera.fov_deg = no_wider_deg(narrows_camera ? default_base_deg : base_deg, ads->fov_deg);
    all->viewmodel.fov_deg =
        no_wider_deg(narrows_viewmodel ? default_base_deg : all->viewmodel_at_hip.fov_deg, ads->viewmodel_fov_deg);
    measure(all);
    if (narrows_camera || narrows_viewmodel) {
        float narrowing = all->camera_at_hip.half_width / half_width_of(default_base_deg);
        lens pair[2];
        lenses_of(all->camera.half_width * narrowing, all->viewmodel.half_width * narrowing, all->camera_at_hip, pair);
        all->camera = narrows_camera ? pair[0] : all->camera;
        all->viewmodel = narrows_viewmodel ? pair[1] : all->viewmodel;
    }
}

/// The lens that shrinks the viewmodel by as much as its own would enlarge it.
LANE_INLINE lens receding(lens hip, lens own) {
    float width = hip.half_width * (hip.half_width / own.half_width);
    lens pair[2];
    lenses_of(width, width, (lens){WIDEST_FOV_DEG, half_width_of(WIDEST_FOV_DEG)}, pair);
    return pair[0];
}

static float sensitivity_of(const bore_ads_state *ads, const bore_zoom_input *input, float alpha, float magnification) {
    float player = lane_clamp(input->ads_sensitivity, 0, most_sensitivity);
    float weapon = lane_clamp(ads->sensitivity, 0, most_sensitivity);
    float sensitivity = blend(1, player * weapon, alpha);
    return ads->match_magnification ? sensitivity / magnification : sensitivity;
}

LANE_INLINE void zoom_in(const bore_ads_state *ads, const bore_zoom_input *input, lenses all, float alpha,
                         bore_zoom_result *zoom) {
    aim_fully(ads, input->viewmodel_fov_deg > 0, &all);
    if (alpha < 1) {
        all.camera.fov_deg = blend(all.camera_at_hip.fov_deg, all.camera.fov_deg, alpha);
        all.viewmodel.fov_deg = blend(all.viewmodel_at_hip.fov_deg, all.viewmodel.fov_deg, alpha);
        measure(&all);
    }
    if (ads->viewmodel_recedes && all.viewmodel.half_width != all.viewmodel_at_hip.half_width) {
        all.viewmodel = receding(all.viewmodel_at_hip, all.viewmodel);
    }
    zoom->drives_camera = true;
    zoom->scoped = ads->scope_alpha > 0 && alpha >= ads->scope_alpha;
    zoom->fov_deg = all.camera.fov_deg;
    zoom->magnification = all.camera_at_hip.half_width / all.camera.half_width;
    zoom->sensitivity = sensitivity_of(ads, input, alpha, zoom->magnification);
    zoom->viewmodel_fov_deg = all.viewmodel.fov_deg;
    zoom->viewmodel_size = all.viewmodel_at_hip.half_width / all.viewmodel.half_width;
    zoom->viewmodel_stretch = all.camera.half_width / all.viewmodel.half_width;
}

void bore_describe_zoom(const bore_ads_state *ads, const bore_zoom_input *input, bore_zoom_result *zoom) {
    float alpha = lane_saturate((float)ads->alpha);
    lens camera = {.fov_deg = held_fov_deg(input->base_fov_deg)};
    lens viewmodel = {.fov_deg = fov_or(input->viewmodel_fov_deg, camera.fov_deg)};
    lenses hip = {camera, viewmodel, camera, viewmodel};
    zoom->obstruction_scale = lane_clamp(input->obstruction_ratio, least_obstruction_scale, 1);
    if (alpha > 0) {
        zoom_in(ads, input, hip, alpha, zoom);
        return;
    }
    zoom->fov_deg = camera.fov_deg;
    zoom->viewmodel_fov_deg = viewmodel.fov_deg;
    zoom->magnification = zoom->sensitivity = zoom->viewmodel_size = zoom->viewmodel_stretch = 1;
    if (viewmodel.fov_deg != camera.fov_deg) {
        measure(&hip);
        zoom->viewmodel_stretch = hip.camera.half_width / hip.viewmodel.half_width;
    }
}

bore_zoom_result bore_zoom(const bore_ads_state *ads, const bore_zoom_input *input) {
    const bore_ads_state hip = {0};
    const bore_zoom_input defaults = bore_default_zoom_input();
    bore_zoom_result zoom = {.bad_input = !bore_zoom_input_is_finite(ads, input)};
    bore_describe_zoom(zoom.bad_input ? &hip : ads, zoom.bad_input ? &defaults : input, &zoom);
    return zoom;
}
