// Replaces the characters that util/utf8.h finds unsafe with backslash escapes.
#include "util/command/escape.h"

#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ESCAPE = 4 // bytes written for each one read
};

char *escape_text(const char *text, size_t size)
{
    char *escaped = memory_new(size + 1, MAX_ESCAPE);
    char *out = escaped;
    for (size_t at = 0; at < size;) {
        uint32_t c;
        size_t length = utf8_decode(text + at, size - at, &c);
        if (!utf8_is_unsafe(c)) {
            memcpy(out, text + at, length);
            out += length;
        } else if (length > 1 && c != UTF8_MALFORMED) {
            out += snprintf(out, sizeof "\\u0000", "\\u%04x", (uint16_t)c);
        } else {
            out += snprintf(out, sizeof "\\x00", "\\x%02x", (uint8_t)text[at]);
            length = 1;
        }
        at += length;
    }
    return escaped;
}

const char *escape_permanent(const char *text)
{
    return str_keep(escape_text(text, strlen(text)));
}

void escape_write(FILE *out, const char *text, size_t size)
{
    char *escaped = escape_text(text, size);
    fputs(escaped, out);
    free(escaped);
}
