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

/// An angle of view for the camera, and one for the viewmodel.
typedef struct two_fovs {
    float camera_deg, viewmodel_deg;
} two_fovs;

/// The half-widths of two such pairs, in order.
LANE_INLINE four_floats half_widths_of(two_fovs a, two_fovs b) {
    const float half_radians = RADIANS_PER_DEGREE / 2;
    four_floats widths;
    bore_tan_of_four(held_fov_deg(a.camera_deg) * half_radians, held_fov_deg(a.viewmodel_deg) * half_radians,
                     held_fov_deg(b.camera_deg) * half_radians, held_fov_deg(b.viewmodel_deg) * half_radians, &widths);
    return widths;
}

LANE_INLINE two_fovs fovs_of(float camera_half_width, float viewmodel_half_width) {
    four_floats halves;
    bore_atan2_of_two(camera_half_width, 1, viewmodel_half_width, 1, &halves);
    return (two_fovs){held_fov_deg(halves.at[0] * (2 * DEGREES_PER_RADIAN)),
                      held_fov_deg(halves.at[1] * (2 * DEGREES_PER_RADIAN))};
}

/// A weapon's angles are meant for the default base. From a narrower one they magnify as much as they do there. But a
/// game that gives the viewmodel an angle of its own has chosen the weapons' to go with that, whatever the base.
LANE_INLINE two_fovs aimed_fovs(const bore_ads_state *ads, two_fovs hip, bool viewmodel_has_own) {
    two_fovs aimed = {no_wider_deg(hip.camera_deg, ads->fov_deg),
                      no_wider_deg(hip.viewmodel_deg, ads->viewmodel_fov_deg)};
    if (hip.camera_deg >= default_base_deg) {
        return aimed;
    }
    four_floats widths =
        half_widths_of((two_fovs){ads->fov_deg, ads->viewmodel_fov_deg}, (two_fovs){hip.camera_deg, default_base_deg});
    float narrowing = widths.at[2] / widths.at[3];
    two_fovs narrowed = fovs_of(widths.at[0] * narrowing, widths.at[1] * narrowing);
    if (ads->fov_deg > 0 && ads->fov_deg < default_base_deg) {
        aimed.camera_deg = lane_min(aimed.camera_deg, narrowed.camera_deg);
    }
    if (ads->viewmodel_fov_deg > 0 && ads->viewmodel_fov_deg < default_base_deg && !viewmodel_has_own) {
        aimed.viewmodel_deg = lane_min(aimed.viewmodel_deg, narrowed.viewmodel_deg);
    }
    return aimed;
}

static float sensitivity_of(const bore_ads_state *ads, const bore_zoom_input *input, float alpha, float magnification) {
    float player = lane_clamp(input->ads_sensitivity, 0, most_sensitivity);
    float weapon = lane_clamp(ads->sensitivity, 0, most_sensitivity);
    float sensitivity = blend(1, player * weapon, alpha);
    return ads->match_magnification ? sensitivity / magnification : sensitivity;
}

LANE_INLINE void zoom_in(const bore_ads_state *ads, const bore_zoom_input *input, two_fovs hip, float alpha,
                         bore_zoom_result *zoom) {
    two_fovs aimed = aimed_fovs(ads, hip, input->viewmodel_fov_deg > 0);
    two_fovs now = {blend(hip.camera_deg, aimed.camera_deg, alpha),
                    blend(hip.viewmodel_deg, aimed.viewmodel_deg, alpha)};
    four_floats widths = half_widths_of(hip, now);
    float camera_at_hip = widths.at[0], viewmodel_at_hip = widths.at[1], camera = widths.at[2],
          viewmodel = widths.at[3];
    if (ads->viewmodel_recedes && viewmodel != viewmodel_at_hip) {
        // The lens that shrinks by as much as this one would enlarge.
        viewmodel = lane_min(viewmodel_at_hip * (viewmodel_at_hip / viewmodel), half_width_of(WIDEST_FOV_DEG));
        now.viewmodel_deg = fovs_of(viewmodel, viewmodel).viewmodel_deg;
    }
    zoom->drives_camera = true;
    zoom->scoped = ads->scope_alpha > 0 && alpha >= ads->scope_alpha;
    zoom->fov_deg = now.camera_deg;
    zoom->magnification = camera_at_hip / camera;
    zoom->sensitivity = sensitivity_of(ads, input, alpha, zoom->magnification);
    zoom->viewmodel_fov_deg = now.viewmodel_deg;
    zoom->viewmodel_size = viewmodel_at_hip / viewmodel;
    zoom->viewmodel_stretch = camera / viewmodel;
}

void bore_describe_zoom(const bore_ads_state *ads, const bore_zoom_input *input, bore_zoom_result *zoom) {
    float alpha = lane_saturate((float)ads->alpha);
    float base_deg = held_fov_deg(input->base_fov_deg);
    two_fovs hip = {base_deg, fov_or(input->viewmodel_fov_deg, base_deg)};
    zoom->obstruction_scale = lane_clamp(input->obstruction_ratio, least_obstruction_scale, 1);
    if (alpha > 0) {
        zoom_in(ads, input, hip, alpha, zoom);
        return;
    }
    zoom->fov_deg = hip.camera_deg;
    zoom->viewmodel_fov_deg = hip.viewmodel_deg;
    zoom->magnification = zoom->sensitivity = zoom->viewmodel_size = zoom->viewmodel_stretch = 1;
    if (hip.viewmodel_deg != hip.camera_deg) {
        four_floats widths = half_widths_of(hip, hip);
        zoom->viewmodel_stretch = widths.at[0] / widths.at[1];
    }
}

bore_zoom_result bore_zoom(const bore_ads_state *ads, const bore_zoom_input *input) {
    const bore_ads_state hip = {0};
    const bore_zoom_input defaults = bore_default_zoom_input();
    bore_zoom_result zoom = {.bad_input = !bore_zoom_input_is_finite(ads, input)};
    bore_describe_zoom(zoom.bad_input ? &hip : ads, zoom.bad_input ? &defaults : input, &zoom);
    return zoom;
}
