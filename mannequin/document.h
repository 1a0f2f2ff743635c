// Describes the mannequin's parts in glTF.
#ifndef BORE_MANNEQUIN_DOCUMENT_H
#define BORE_MANNEQUIN_DOCUMENT_H

#include "glb.h"
#include "stance.h"

/// The scene, skeleton, skin, materials and body. It comes first, so that a joint's index is its node's.
void bore_figure_write_body(glb_writer *writer);

/// The gun's node under the right hand, with empty nodes at its muzzle and sights.
void bore_figure_write_gun(glb_writer *writer, const gun_design *gun);

void bore_figure_write_clip(glb_writer *writer, const figure_clip *clip);

#endif
