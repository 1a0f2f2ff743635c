// Guns built from slanted blocks, and ways to read any gun's file after turning it.
#ifndef TEST_SETUP_ARMOURY_H
#define TEST_SETUP_ARMOURY_H

#include "boresight/holding.h"
#include "math/matrix.h"
#include "support/test.h"

enum {
    QUARTER_TURNS = 24
};

/// In metres, about the plane x = `x`, along +Z with +Y up. With no width it is an empty node at (x, bottom, back).
typedef struct block {
    float back, front, bottom, top, width;
    float lean;  ///< How far its top lies ahead of its bottom, for which `back` and `front` are given.
    float climb; ///< How far its front lies above its back, for which `bottom` and `top` are given.
    float x;
    const char *name;
} block;

/// A file in memory.
typedef struct gun_file {
    bore_setup_input input;
    bore_skeleton *skeleton;
    bore_mesh *meshes;
    bore_vec3 *positions;
} gun_file;

/// One node a block, under a root.
gun_file file_of_blocks(const block *blocks, size_t count);

/// The same meshes under a new root with this transform; or, baked, moved by it into a file with one nameless node.
/// It borrows the arrays of `input`.
gun_file file_moved(const bore_setup_input *input, const bore_transform *move, bool is_baked);
void file_release(gun_file *file);

/// One of the 24 ways to lie along the axes, at a scale and place that vary with it.
bore_transform quarter_turn(int index);

/// Reads the moved file, which must succeed, and gives the gun in the coordinates from before the move.
bore_gun_model read_moved(const bore_setup_input *input, const bore_transform *move, bool is_baked);

/// Reads a file, which must succeed.
bore_gun_model read_gun(const bore_setup_input *input, const bore_attach_def *attach);

/// Reading must fail with `words` in the message, and leave the gun alone.
void assert_refused(const bore_setup_input *input, const bore_attach_def *attach, const char *words);

double degrees_between(bore_vec3 a, bore_vec3 b);

/// The bore is within `within_deg` of +Z, and the top within that of +Y.
void assert_upright(const bore_gun_model *gun, double within_deg);

#endif
