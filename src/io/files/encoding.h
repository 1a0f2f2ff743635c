// Where a file's bytes become the UTF-8 that the core and jansson take.
#ifndef BORE_IO_FILES_ENCODING_H
#define BORE_IO_FILES_ENCODING_H

#include "io/files/bytes.h"

/// Where a byte-order mark says that `text` is UTF-16, fills empty `utf8` and points `text` at it, with a 0 after its
/// end. The mark stays, as UTF-8's own. Other bytes are left as they are. Free `utf8` whether or not this succeeds.
bool bore_decode_text(bore_span *text, bore_bytes *utf8, bore_error *error);

/// Without UTF-8's byte-order mark, where it has one.
bore_span bore_skip_byte_order_mark(bore_span text);

#endif
