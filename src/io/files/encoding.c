// Converts UTF-16 with iconv. Only a byte-order mark names an encoding.
#include "io/files/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/error.h"

static bool convert(const char *encoding, bore_span text, bore_bytes *utf8, bore_error *error) {
    size_t room = text.size / 2 * 3; // Two bytes of UTF-16 become at most three.
    if (!bore_bytes_reserve(utf8, room + 1, error)) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return bore_fail(error, BORE_UNSUPPORTED, "this system's iconv can't convert %s (%s). Save it as UTF-8.",
                         encoding, strerror(errno));
    }
    char *from = (char *)text.data;
    char *to = (char *)utf8->data;
    size_t unread = text.size;
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    *to = 0;
    utf8->size = (size_t)(to - (char *)utf8->data);
    return unread == 0 || bore_fail(error, BORE_DAMAGED, "its UTF-16 breaks off at byte %zu", text.size - unread);
}

bool bore_decode_text(bore_span *text, bore_bytes *utf8, bore_error *error) {
    bool is_little_endian = bore_span_starts(*text, "\xFF\xFE");
    if (!is_little_endian && !bore_span_starts(*text, "\xFE\xFF")) {
        return true;
    }
    if (!convert(is_little_endian ? "UTF-16LE" : "UTF-16BE", *text, utf8, error)) {
        return false;
    }
    *text = (bore_span){utf8->data, utf8->size};
    return true;
}

bore_span bore_skip_byte_order_mark(bore_span text) {
    static const char mark[] = "\xEF\xBB\xBF";
    return bore_span_starts(text, mark) ? (bore_span){text.data + strlen(mark), text.size - strlen(mark)} : text;
}
