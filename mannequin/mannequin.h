// The built-in character: a skinned figure, 1.8 m tall and facing +Z, with a rifle and a looping clip named "Aim".
#ifndef BORE_MANNEQUIN_H
#define BORE_MANNEQUIN_H

#include "boresight/base.h"

/// Generates it as a GLB file, the same bytes every time. Release them with free. NULL means that memory ran out.
void *bore_mannequin_glb(size_t *size, bore_error *error);

#endif
