// What the kinds of settings file share.
#ifndef BORE_FORMATS_FILES_H
#define BORE_FORMATS_FILES_H

#include "formats/text/table_text.h"

extern const bore_table bore_rig_file_table;

#endif
