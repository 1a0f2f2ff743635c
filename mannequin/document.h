// Describes the mannequin's parts in glTF.
#ifndef BORE_MANNEQUIN_DOCUMENT_H
#define BORE_MANNEQUIN_DOCUMENT_H

#include "glb.h"
#include "gun.h"

/// The scene and the materials, which every file opens with.
void bore_figure_write_scene(glb_writer *writer, const char *name);

/// The skeleton, skin and body. No node may come before them, so that a joint's index is its node's.
void bore_figure_write_body(glb_writer *writer);

/// The gun's node, with empty nodes at its muzzle and sights. With NO_PARENT it is yet to be held, and gets all of its
/// marks. A spare is hidden by a scale of 0, and its marks' names start with its own. Returns the node's index.
int bore_figure_write_gun(glb_writer *writer, const gun_design *gun, int parent, rigid place, bool is_spare);

#endif
