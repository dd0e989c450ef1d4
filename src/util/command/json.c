// Writes JSON values, with escapes and digits made by hand where printf would be most of the time.
#include "util/command/json.h"

#include "util/utf8.h"

#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

static inline void put(json *j, const char *text)
{
    sink_write(j->to, text, strlen(text));
}

static void put_escape(json *j, uint16_t c)
{
    char escape[8];
    snprintf(escape, sizeof escape, c == '"' || c == '\\' ? "\\%c" : "\\u%04x", c);
    put(j, escape);
}

static bool has_byte_below(uint64_t bytes, uint8_t limit)
{
    return (bytes - EACH_BYTE * limit) & ~bytes & EACH_BYTE * 0x80;
}

/// How many of `size` bytes come before the first that needs an escape. Takes eight at a time.
static size_t count_plain(const char *text, size_t size)
{
    size_t plain = 0;
    for (uint64_t bytes; size - plain >= sizeof bytes; plain += sizeof bytes) {
        memcpy(&bytes, text + plain, sizeof bytes);
        if (has_byte_below(bytes, ' ') || has_byte_below(bytes ^ EACH_BYTE * '"', 1) ||
            has_byte_below(bytes ^ EACH_BYTE * '\\', 1))
            break;
    }
    while ((uint8_t)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    return plain;
}

static void put_quoted(json *j, const char *text)
{
    put(j, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        size_t plain = count_plain(text, (size_t)(end - text));
        sink_write(j->to, text, plain);
        text += plain;
        if (text < end)
            put_escape(j, (uint8_t)*text++);
    }
    put(j, "\"");
}

// A page holds millions of numbers, and printf would take most of the time.
static void put_digits(json *j, char before, uint64_t value, size_t min_digits)
{
    char digits[21];
    size_t at = sizeof digits;
    for (; value > 0 || sizeof digits - at < min_digits; value /= 10)
        digits[--at] = (char)('0' + value % 10);
    if (before)
        digits[--at] = before;
    sink_write(j->to, digits + at, sizeof digits - at);
}

static void begin_value(json *j, const char *key)
{
    if (j->after_value)
        put(j, ",");
    j->after_value = true;
    if (key) {
        put(j, "\"");
        put(j, key);
        put(j, "\":");
    }
}

void json_begin_object(json *j, const char *key)
{
    begin_value(j, key);
    put(j, "{");
    j->after_value = false;
}

void json_end_object(json *j)
{
    put(j, "}");
    j->after_value = true;
}

void json_begin_array(json *j, const char *key)
{
    begin_value(j, key);
    put(j, "[");
    j->after_value = false;
}

void json_end_array(json *j)
{
    put(j, "]");
    j->after_value = true;
}

void json_string(json *j, const char *key, const char *text)
{
    begin_value(j, key);
    put_quoted(j, text);
}

void json_untrusted_string(json *j, const char *key, const char *text)
{
    begin_value(j, key);
    put(j, "\"");
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        uint32_t c;
        length = utf8_decode(text, left, &c);
        if (c == UTF8_MALFORMED) {
            put_escape(j, 0xfffd);
            length = 1;
        } else if (utf8_is_unsafe(c) || c == '"' || c == '\\') {
            put_escape(j, (uint16_t)c);
        } else {
            sink_write(j->to, text, length);
        }
    }
    put(j, "\"");
}

void json_integer(json *j, const char *key, uint64_t value)
{
    bool in_a_run = !key && j->after_value;
    if (!in_a_run)
        begin_value(j, key);
    put_digits(j, in_a_run ? ',' : '\0', value, 1);
}

void json_bool(json *j, const char *key, bool value)
{
    begin_value(j, key);
    put(j, value ? "true" : "false");
}

void json_real(json *j, const char *key, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.17g", value);
    begin_value(j, key);
    put(j, text);
}

void json_thousandths(json *j, const char *key, uint64_t value)
{
    json_integer(j, key, value / 1000);
    put_digits(j, '.', value % 1000, 3);
}
