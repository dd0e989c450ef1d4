// Turns a record into its bytes, by layout.c's table.
#include "recording/encode.h"

#include "recording/layout.h"
#include "util/utf8.h"

#include <string.h>

typedef struct {
    uint8_t *out; // NULL to measure
    size_t size;
} sink;

size_t recording_encode_number(uint8_t *out, uint64_t value)
{
    size_t size = 0;
    do {
        if (out)
            out[size] = (uint8_t)((value & 0x7f) | (value > 0x7f ? 0x80 : 0));
        size++;
        value >>= 7;
    } while (value);
    return size;
}

static void put_number(sink *s, uint64_t value)
{
    s->size += recording_encode_number(s->out ? s->out + s->size : NULL, value);
}

static void put_bytes(sink *s, const void *data, size_t size)
{
    put_number(s, size);
    if (s->out && size)
        memcpy(s->out + s->size, data, size);
    s->size += size;
}

static void put_text(sink *s, const char *text)
{
    size_t length = text ? strnlen(text, LAYOUT_MAX_TEXT) : 0;
    put_bytes(s, text, length == LAYOUT_MAX_TEXT ? utf8_whole_length(text, length) : length);
}

static void put_list(sink *s, layout_list list, size_t width)
{
    put_number(s, list.count);
    put_number(s, width);
    for (size_t i = 0; i < list.count * width; i++)
        put_number(s, list.numbers[i]);
}

static void put_field(sink *s, layout_field field, const char *record)
{
    const void *at = record + field.offset;
    switch (field.kind) {
    case FIELD_U32:
        put_number(s, *(const uint32_t *)at);
        break;
    case FIELD_U64:
        put_number(s, *(const uint64_t *)at);
        break;
    case FIELD_TEXT:
        put_text(s, *(const char *const *)at);
        break;
    case FIELD_BYTES: {
        const byte_range *bytes = at;
        put_bytes(s, bytes->data, bytes->size);
        break;
    }
    default: {
        layout_list list;
        memcpy(&list, at, sizeof list);
        put_list(s, list, field.width);
    }
    }
}

size_t recording_encode(uint8_t *out, recording_type type, const void *record)
{
    // Only zero and the empty string take one byte with no bit set; at the end they are left out.
    const layout_field *fields = layout_fields[type];
    sink body = {0};
    size_t kept_fields = 0;
    size_t kept_size = 0;
    for (size_t i = 0; fields[i].kind != FIELD_END; i++) {
        size_t before = body.size;
        put_field(&body, fields[i], record);
        uint8_t first = 1;
        if (body.size == before + 1)
            put_field(&(sink){&first, 0}, fields[i], record);
        if (first) {
            kept_fields = i + 1;
            kept_size = body.size;
        }
    }

    sink s = {out, 0};
    put_number(&s, type);
    put_number(&s, kept_size);
    if (!out)
        return s.size + kept_size;
    for (size_t i = 0; i < kept_fields; i++)
        put_field(&s, fields[i], record);
    return s.size;
}
