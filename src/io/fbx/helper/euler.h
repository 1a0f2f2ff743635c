// Euler angles as FBX has them: degrees about X, Y and Z, applied in one of six orders.
#ifndef BORE_IO_FBX_HELPER_EULER_H
#define BORE_IO_FBX_HELPER_EULER_H

#include "boresight/base.h"

/// The first axis named is the first applied.
typedef enum bore_fbx_order {
    BORE_FBX_XYZ,
    BORE_FBX_XZY,
    BORE_FBX_YZX,
    BORE_FBX_YXZ,
    BORE_FBX_ZXY,
    BORE_FBX_ZYX,
} bore_fbx_order;

bore_quat bore_fbx_from_euler(const double degrees[3], bore_fbx_order order);
void bore_fbx_to_euler(bore_quat rotation, bore_fbx_order order, double degrees[3]);

#endif
