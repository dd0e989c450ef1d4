// Decodes UTF-8, cuts it between characters, and tells which characters of untrusted text are
// unsafe to show. Async-signal-safe.
#ifndef CAMEO_UTIL_UTF8_H
#define CAMEO_UTIL_UTF8_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define UTF8_MALFORMED UINT32_C(0x110000) // past the last code point

/// How many bytes encode `c`.
static inline size_t utf8_size(uint32_t c)
{
    return c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
}

static inline bool utf8_is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/// How many bytes a character has that starts with `byte`; 1 if none does.
static inline size_t utf8_sequence_size(char byte)
{
    uint8_t first = (uint8_t)byte;
    return first < 0xC0 || first >= 0xF8 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
}

/// Decodes the first character of `size` bytes, one or more, and returns how many it took. A stray
/// byte, or a sequence that is incomplete, overlong or a surrogate's, gives UTF8_MALFORMED.
static inline size_t utf8_decode(const char *text, size_t size, uint32_t *character)
{
    size_t length = 1, expected = utf8_sequence_size(*text);
    uint32_t c = (uint8_t)*text & (expected > 1 ? 0x7Fu >> expected : 0xFFu);
    for (; length < expected && length < size && utf8_is_continuation(text[length]); length++)
        c = c << 6 | (text[length] & 0x3F);
    bool is_valid = length == expected && length == utf8_size(c) && c < UTF8_MALFORMED &&
                    (c < 0xD800 || c >= 0xE000);
    *character = is_valid ? c : UTF8_MALFORMED;
    return length;
}

/// Whether a decoded character could move a terminal's cursor, break a line or reorder it: control
/// characters, line separators, the marks that change direction, and UTF8_MALFORMED.
static inline bool utf8_is_unsafe(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == UTF8_MALFORMED;
}

/// The length of `text`, or `limit` if that is less; without a last character that is not whole,
/// whether this cut it or the kernel did.
static inline size_t utf8_whole_length(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit), start = length;
    while (start > 0 && length - start < 3 && utf8_is_continuation(text[start - 1]))
        start--;
    return start > 0 && length - start + 1 < utf8_sequence_size(text[start - 1]) ? start - 1
                                                                                 : length;
}

#endif
