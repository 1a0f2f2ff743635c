// The settings of the view.
#ifndef BORE_VIEW_TABLES_H
#define BORE_VIEW_TABLES_H

#include "settings/table.h"

/// For a bore_camera_def.
extern const bore_table bore_camera_table;

#endif
