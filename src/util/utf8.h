// Cuts UTF-8 between characters. Safe in a signal handler.
#ifndef CAMEO_UTIL_UTF8_H
#define CAMEO_UTIL_UTF8_H

#include <string.h>

/// The length of `text`, or `most` if that is less; without a last character that is not whole,
/// whether this cut it or the kernel did.
static inline size_t utf8_whole_length(const char *text, size_t most)
{
    size_t length = strnlen(text, most), start = length;
    while (start > 0 && length - start < 3 && (text[start - 1] & 0xC0) == 0x80)
        start--;
    unsigned char first = start > 0 ? (unsigned char)text[start - 1] : 0;
    size_t needed = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0xC0;
    return length - start < needed ? start - 1 : length;
}

#endif
