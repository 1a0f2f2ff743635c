// Turns UTF-8 into characters with a line and column, and characters back into UTF-8.
#include "base/source.h"

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    AFTER_SURROGATES = 0xE000,
    BYTE_ORDER_MARK = 0xFEFF,
    FIRST_PAIRED = 0x10000,
    LAST_CHARACTER = 0x10FFFF,
};

bool bore_ends_line(int32_t character) {
    return character == '\n' || character == '\r';
}

bool bore_starts_pair(int32_t unit) {
    return unit >= HIGH_SURROGATES && unit < LOW_SURROGATES;
}

static bool ends_pair(int32_t unit) {
    return unit >= LOW_SURROGATES && unit < AFTER_SURROGATES;
}

int32_t bore_from_escapes(int32_t first, int32_t second) {
    if (bore_starts_pair(first) && ends_pair(second)) {
        return FIRST_PAIRED + ((first - HIGH_SURROGATES) << 10) + (second - LOW_SURROGATES);
    }
    return bore_starts_pair(first) || ends_pair(first) ? BORE_BAD_CHARACTER : first;
}

// How many bytes follow the first in UTF-8.
static int tail_length(int32_t character) {
    return (character >= 0x80) + (character >= 0x800) + (character >= FIRST_PAIRED);
}

static int32_t take_utf8(bore_source *source) {
    int32_t lead = *source->next++;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return BORE_BAD_CHARACTER;
    }
    int tail = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    int32_t character = lead & (0x3F >> tail);
    for (int i = 0; i < tail; i++) {
        if (source->next == source->end || !bore_continues_character((char)*source->next)) {
            return BORE_BAD_CHARACTER;
        }
        character = character << 6 | (*source->next++ & 0x3F);
    }
    bool is_surrogate = bore_starts_pair(character) || ends_pair(character);
    bool is_valid = tail_length(character) == tail && character <= LAST_CHARACTER && !is_surrogate;
    return is_valid ? character : BORE_BAD_CHARACTER;
}

static int32_t take_character(bore_source *source) {
    source->at = source->next;
    return source->next == source->end ? BORE_END_OF_TEXT : take_utf8(source);
}

static bore_source source_of(const char *bytes, size_t size) {
    const unsigned char *start = (const unsigned char *)(size > 0 ? bytes : "");
    bore_source source = {start, start, start + size, 0, {1, 1}};
    source.character = take_character(&source);
    return source;
}

bore_source bore_source_of_file(const char *bytes, size_t size) {
    bore_source source = source_of(bytes, size);
    if (source.character == BYTE_ORDER_MARK) {
        source.character = take_character(&source);
    }
    return source;
}

bore_source bore_source_of_string(const char *string, size_t most) {
    size_t length = 0;
    while (length < most && string[length]) {
        length++;
    }
    return source_of(string, length);
}

void bore_source_advance(bore_source *source) {
    int32_t passed = source->character;
    source->character = take_character(source);
    if (bore_ends_line(passed) && !(passed == '\r' && source->character == '\n')) {
        source->place = (bore_place){source->place.line + 1, 1};
    } else if (passed != BORE_END_OF_TEXT) {
        source->place.column++;
    }
}

void bore_text_add_character(bore_text *text, int32_t character) {
    static const int32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = tail_length(character);
    bore_text_put(text, (char)(leads[tail] | character >> 6 * tail));
    while (tail-- > 0) {
        bore_text_put(text, (char)(0x80 | (character >> 6 * tail & 0x3F)));
    }
}

void bore_text_add_escaped(bore_text *text, const char *string, size_t most) {
    static const char hex[] = "0123456789abcdef";
    bore_source source = bore_source_of_string(string, most);
    for (; source.character != BORE_END_OF_TEXT; bore_source_advance(&source)) {
        int32_t character = source.character == BORE_BAD_CHARACTER ? BORE_REPLACEMENT_CHARACTER : source.character;
        if (character == '"' || character == '\\') {
            bore_text_add(text, "\\%c", (char)character);
        } else if (character < ' ' || (character >= 0x7F && character < 0xA0)) { // A terminal would obey these.
            bore_text_add(text, "\\u00%c%c", hex[character >> 4], hex[character & 15]);
        } else {
            bore_text_add_character(text, character);
        }
    }
}
