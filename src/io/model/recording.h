// What a recording holds, for the code that writes it out.
#ifndef BORE_IO_MODEL_RECORDING_H
#define BORE_IO_MODEL_RECORDING_H

#include "boresight/io.h"
#include "io/files/bytes.h"

enum {
    BORE_CHANNELS = 3, ///< The values of bore_channel.
    BORE_MAX_CHANNEL_WIDTH = 4,
};

struct bore_recording {
    double fps;
    size_t joint_count;
    size_t frame_count;
    bore_bytes *channels; ///< BORE_CHANNELS a joint. The floats of one value until it changes, then of one a frame.
};

/// Whether a channel has had the same value in every frame.
bool bore_recording_is_constant(const bore_recording *recording, size_t joint, bore_channel channel);

/// Whether that value is also the one in `rest`.
bool bore_recording_stays_at(const bore_recording *recording, size_t joint, bore_channel channel,
                             const bore_transform *rest);

const float *bore_recording_values(const bore_recording *recording, size_t joint, bore_channel channel);

#endif
