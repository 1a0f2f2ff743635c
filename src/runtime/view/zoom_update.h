// The two halves of bore_zoom, for a caller that checks all of its input before it changes anything.
#ifndef BORE_VIEW_ZOOM_UPDATE_H
#define BORE_VIEW_ZOOM_UPDATE_H

#include "boresight/zoom.h"

bool bore_zoom_input_is_finite(const bore_ads_state *ads, const bore_zoom_input *input);

/// Fills in a zeroed result.
void bore_describe_zoom(const bore_ads_state *ads, const bore_zoom_input *input, bore_zoom_result *zoom);

#endif
