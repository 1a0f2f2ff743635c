// Keeps warnings for JavaScript to read after a call, so that the module needs no imports.
#ifndef BORE_WEB_WARNINGS_H
#define BORE_WEB_WARNINGS_H

#include <boresight/base.h>

/// Makes `warnings` report here.
BORE_API void bore_web_collect_warnings(bore_warnings *warnings);

/// The oldest warning that hasn't been taken, which lasts until the next call into the module; or NULL.
BORE_API const char *bore_web_take_warning(void);

#endif
