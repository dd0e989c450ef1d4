// Converts between UTF-8, UTF-16 and printable text, and formats into a scope.
#include "kit/base/call.h"
#include "util/utf8.h"

#include <cameo/text.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_END = 0xE000,
    REPLACEMENT = 0xFFFD,
    FIRST_ASTRAL = 0x10000,
};

static uint32_t next_utf16(const cameo_char16 *text, size_t length, size_t *at)
{
    uint32_t c = text[(*at)++];
    if (c < HIGH_SURROGATE || c >= SURROGATE_END)
        return c;
    if (c >= LOW_SURROGATE || *at == length || (text[*at] & 0xFC00) != LOW_SURROGATE)
        return REPLACEMENT;
    return FIRST_ASTRAL + ((c - HIGH_SURROGATE) << 10) + (text[(*at)++] - LOW_SURROGATE);
}

static void put_utf8(char *out, uint32_t c, size_t size)
{
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    for (size_t i = size - 1; i > 0; i--, c >>= 6)
        out[i] = (char)(0x80 | (c & 0x3F));
    out[0] = (char)(lead[size] | c);
}

size_t cameo_raw_to_utf8(char *buffer, size_t capacity, const cameo_char16 *text, size_t length)
{
    size_t total = 0, written = 0;
    for (size_t at = 0; at < length;) {
        uint32_t c = next_utf16(text, length, &at);
        size_t size = utf8_size(c);
        total += size;
        if (total < capacity) {
            put_utf8(buffer + written, c, size);
            written = total;
        }
    }
    if (capacity > 0)
        buffer[written] = '\0';
    return total;
}

cameo_string_result cameo_to_utf8(cameo_scope *s, const cameo_char16 *text, size_t length)
{
    size_t size = cameo_raw_to_utf8(NULL, 0, text, length) + 1;
    char *out = cameo_scope_alloc(s, size);
    if (!out)
        return (cameo_string_result){cameo__track(s, __func__, CAMEO_E_OUTOFMEMORY), ""};
    cameo_raw_to_utf8(out, size, text, length);
    return (cameo_string_result){CAMEO_OK, out};
}

cameo_utf16_result cameo_to_utf16(cameo_scope *s, const char *text)
{
    if (!text)
        return (cameo_utf16_result){.hr = CAMEO_OK};
    cameo_char16 *out = cameo_scope_alloc_array(s, strlen(text) + 1, sizeof *out);
    if (!out)
        return (cameo_utf16_result){.hr = cameo__track(s, __func__, CAMEO_E_OUTOFMEMORY)};
    size_t length = 0;
    while (*text) {
        uint32_t c;
        text += utf8_decode(text, SIZE_MAX, &c); // the NUL stops it
        if (c == UTF8_MALFORMED)
            return (cameo_utf16_result){.hr = cameo__track(s, __func__, CAMEO_E_BAD_UTF8)};
        if (c >= FIRST_ASTRAL) {
            out[length++] = (cameo_char16)(HIGH_SURROGATE + ((c - FIRST_ASTRAL) >> 10));
            c = LOW_SURROGATE + (c & 0x3FF);
        }
        out[length++] = (cameo_char16)c;
    }
    return (cameo_utf16_result){CAMEO_OK, {out, length}};
}

char *cameo_raw_to_printable(char *text)
{
    char *out = text;
    for (const char *in = text; *in;) {
        const char *start = in;
        uint32_t c;
        in += utf8_decode(in, SIZE_MAX, &c);
        if (utf8_is_unsafe(c))
            *out++ = '?';
        else
            while (start < in)
                *out++ = *start++;
    }
    *out = '\0';
    return text;
}

cameo_string_result cameo_to_printable(cameo_scope *s, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = cameo_scope_alloc(s, size);
    if (!copy)
        return (cameo_string_result){cameo__track(s, __func__, CAMEO_E_OUTOFMEMORY), ""};
    return (cameo_string_result){CAMEO_OK, cameo_raw_to_printable(memcpy(copy, text, size))};
}

cameo_string_result cameo_text_format(cameo_scope *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return (cameo_string_result){cameo__track(s, __func__, CAMEO_E_INVALIDARG), ""};
    char *out = cameo_scope_alloc(s, (size_t)length + 1);
    if (!out)
        return (cameo_string_result){cameo__track(s, __func__, CAMEO_E_OUTOFMEMORY), ""};
    va_start(arguments, format);
    vsnprintf(out, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return (cameo_string_result){CAMEO_OK, out};
}
