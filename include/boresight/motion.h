// Motion layers: what a weapon adds on top of its aim (aim.h). They move the weapon and the hands, and never what is
// aimed at. Offsets and angles are in muzzle space, and the weapon turns about its first grip. Each layer is off, and
// costs nothing, until it is given a size.
#ifndef BORESIGHT_MOTION_H
#define BORESIGHT_MOTION_H

#include "easing.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Goes out to its full size after a shot, then back. A new shot starts from wherever the weapon is.
typedef struct bore_kick_def {
    bore_offset offset_m;
    bore_angles angles_deg;
    float kick_s;               ///< Default 0.04.
    bore_easing kick_easing;    ///< Default quadratic out.
    float recover_s;            ///< Default 0.2.
    bore_easing recover_easing; ///< Default sine in-out.
    float sighted;              ///< Multiplies it when sighted; default 0.5.
    float variation;            ///< Each shot's kick is larger or smaller by up to this share, 0 to 1; default 0.
    bore_angles sideways_deg;   ///< Each shot adds from -1 to 1 times this turn; default none.
} bore_kick_def;

/// A figure of eight as the character walks: right, yaw and roll once a stride; forward, up and pitch twice.
typedef struct bore_bob_def {
    bore_offset offset_m;
    bore_angles angles_deg;
    float stride_m;       ///< Walked in one figure, which is two steps; default 2.4.
    float full_speed_mps; ///< At which it has its full size; default 5.
    float half_life_s;    ///< Of its strength, which follows speed and fades in the air; default 0.1.
    float sighted;        ///< Default 0.2.
} bore_bob_def;

/// Breathing and slow drift at rest.
typedef struct bore_sway_def {
    bore_offset breath_m;
    float breath_pitch_deg;
    float breath_s; ///< One breath; default 4.
    bore_angles drift_deg;
    float drift_s;        ///< After which the drift repeats; default 29.
    float fade_speed_mps; ///< At which the sway is gone; default 2.
    float half_life_s;    ///< Of that fade; default 0.25.
    float sighted;        ///< Default 0.2.
} bore_sway_def;

/// A short drop and return on landing.
typedef struct bore_dip_def {
    float depth_m_per_mps; ///< For the speed of the fall.
    float max_m;           ///< Default 0.08.
    float pitch_deg;       ///< At the greatest depth; default -4.
    float drop_s;          ///< To the lowest point; default 0.08.
    float sighted;         ///< Default 0.3.
} bore_dip_def;

/// The weapon trails a turn of the view.
typedef struct bore_lag_def {
    float trail_s;         ///< Degrees behind, for each degree a second.
    float max_deg;         ///< In yaw and in pitch; default 4.
    float shift_m_per_deg; ///< Moves it the same way; default 0.003.
    float roll_per_yaw;    ///< Default 0.5.
    float half_life_s;     ///< Default 0.06.
    float sighted;         ///< Default 0.2.
} bore_lag_def;

/// In a weapon file, these keys stand at the top level.
typedef struct bore_motion_def {
    bore_kick_def kick;
    bore_bob_def bob;
    bore_sway_def sway;
    bore_dip_def dip;
    bore_lag_def lag;
} bore_motion_def;

/// The player's choice for each layer, from 0, which is off; default 1. A layer follows a change at 4 a second.
typedef struct bore_comfort {
    float kick, bob, sway, dip, lag;
} bore_comfort;

typedef struct bore_motion_input {
    float speed_mps;         ///< Over the ground.
    float landing_speed_mps; ///< How fast the character fell, in the update at whose start it lands; otherwise 0.
    float yaw_deg_per_s;     ///< How fast the view turns right.
    float pitch_deg_per_s;   ///< How fast it turns up.
    int32_t shots;           ///< Fired in this update.
    float since_shot_s;      ///< From the last of them to the update's end.
    float shot_interval_s;   ///< Between them, where there are several.
    bool airborne;
    bore_comfort comfort;
    /// Picks how the last of those shots' kicks varies. Count it up by one a shot, from any start, and machines that
    /// agree on it show the same kick. At 0, the default, the solver counts, from a start that the input's `seed`
    /// picks.
    uint32_t shot_number;
} bore_motion_input;

#ifdef __cplusplus
}
#endif

#endif
