// Finds the intact chunks of a recording, and decodes their records by layout.c's table.
#include "recording/reader.h"

#include "recording/layout.h"
#include "util/byte_reader.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(RECORDING_HEADER_SIZE == LAYOUT_HEADER_SIZE, "one header");

typedef struct {
    uint32_t types;
    recording_visitor *visit;
    void *context;
    recording_damage damage;
    uint32_t *scratch; // one record's text and lists
    size_t scratch_size;
} reader;

static uint32_t version_of(const uint8_t *header)
{
    return bytes_load32(header + LAYOUT_MAGIC_SIZE);
}

bool recording_has_awaiters(const uint8_t *header)
{
    return version_of(header) >= 2;
}

recording_identity recording_identify(const uint8_t *data, size_t size)
{
    if (size &&
        memcmp(data, LAYOUT_MAGIC, size < LAYOUT_MAGIC_SIZE ? size : LAYOUT_MAGIC_SIZE) != 0)
        return RECORDING_FOREIGN;
    if (size < LAYOUT_HEADER_SIZE)
        return RECORDING_EMPTY;
    return version_of(data) > LAYOUT_VERSION ? RECORDING_NEWER : RECORDING_READABLE;
}

static inline uint32_t get_u32(cursor *c)
{
    uint64_t value = cursor_uleb(c);
    c->failed |= value > UINT32_MAX;
    return (uint32_t)value;
}

static inline byte_range get_bytes(cursor *c)
{
    return cursor_bytes(c, cursor_uleb(c));
}

static const char *get_text(cursor *c, uint32_t **scratch)
{
    byte_range bytes = get_bytes(c);
    char *text = memcpy(*scratch, bytes.data, bytes.size);
    text[bytes.size] = 0;
    *scratch += bytes.size / sizeof **scratch + 1;
    return text;
}

// A later version may add numbers to each item, so the file states how many there are.
static layout_list get_list(cursor *c, size_t width, uint32_t **scratch)
{
    uint64_t count = cursor_uleb(c);
    uint64_t stored_width = cursor_uleb(c);
    if (stored_width < width || !stored_width || count > cursor_left(c) / stored_width) {
        c->failed = true;
        count = 0;
    }
    layout_list list = {*scratch, count};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < width; j++)
            *(*scratch)++ = get_u32(c);
        for (size_t j = width; j < stored_width; j++)
            cursor_uleb(c);
    }
    return list;
}

static void get_field(cursor *c, layout_field field, void *to, uint32_t **scratch)
{
    if (c->at == c->end) {
        if (field.kind == FIELD_TEXT)
            *(const char **)to = "";
    } else if (field.kind == FIELD_U32) {
        *(uint32_t *)to = get_u32(c);
    } else if (field.kind == FIELD_U64) {
        *(uint64_t *)to = cursor_uleb(c);
    } else if (field.kind == FIELD_TEXT) {
        *(const char **)to = get_text(c, scratch);
    } else if (field.kind == FIELD_BYTES) {
        *(byte_range *)to = get_bytes(c);
    } else {
        layout_list list = get_list(c, field.width, scratch);
        memcpy(to, &list, sizeof list);
    }
}

static void read_record(reader *r, recording_type type, byte_range body)
{
    // No byte of a record decodes to more than one number; a failed field takes one more.
    if (body.size + 1 > r->scratch_size) {
        free(r->scratch);
        r->scratch_size = 2 * body.size + 1;
        r->scratch = malloc(r->scratch_size * sizeof *r->scratch);
    }
    if (!r->scratch) {
        r->damage.out_of_memory = true;
        return;
    }
    static const recording_record blank;
    recording_record record = blank;
    record.type = type;
    cursor c = cursor_over(body.data, body.size);
    uint32_t *scratch = r->scratch;
    for (const layout_field *f = layout_fields[type]; f->kind != FIELD_END && !c.failed; f++)
        get_field(&c, *f, (char *)&record.process + f->offset, &scratch);
    if (c.failed)
        r->damage.corrupt_bytes += body.size;
    else
        r->visit(r->context, &record);
}

static void read_chunk(reader *r, const uint8_t *payload, size_t size)
{
    cursor c = cursor_over(payload, size);
    while (cursor_has_more(&c)) {
        size_t rest = cursor_left(&c);
        uint64_t type = cursor_uleb(&c);
        byte_range body = get_bytes(&c);
        if (c.failed) {
            r->damage.corrupt_bytes += rest;
            return;
        }
        if (type && type < RECORDING_TYPE_COUNT && r->types & RECORDING_TYPE_BIT(type))
            read_record(r, (recording_type)type, body);
    }
}

static bool is_chunk_header(const uint8_t *at, const uint8_t *end)
{
    return end - at >= LAYOUT_CHUNK_HEADER_SIZE &&
           memcmp(at, LAYOUT_CHUNK_MARK, LAYOUT_CHUNK_MARK_SIZE) == 0 &&
           layout_checksum(at, 12) == bytes_load32(at + 12);
}

static const uint8_t *next_chunk_header(const uint8_t *at, const uint8_t *end)
{
    for (; (at = memchr(at, (uint8_t)LAYOUT_CHUNK_MARK[0], (size_t)(end - at))); at++)
        if (is_chunk_header(at, end))
            return at;
    return end;
}

/// Reads the chunk at `at`, or counts the damage there. Returns where the next one starts.
static const uint8_t *step(reader *r, const uint8_t *at, const uint8_t *end)
{
    if (end - at < LAYOUT_CHUNK_HEADER_SIZE) {
        r->damage.cut_bytes += (size_t)(end - at);
        return end;
    }
    // Finding the next header first keeps the work linear: no byte is checksummed twice, however
    // wrong the lengths are. A payload holds a valid header only if it was crafted to, and is then
    // skipped.
    const uint8_t *next = next_chunk_header(at + 1, end);
    size_t room = (size_t)(next - at);
    size_t size =
        is_chunk_header(at, end) ? LAYOUT_CHUNK_HEADER_SIZE + (size_t)bytes_load32(at + 4) : 0;
    const uint8_t *payload = at + LAYOUT_CHUNK_HEADER_SIZE;
    if (size > room) {
        r->damage.cut_bytes += room;
    } else if (size &&
               layout_checksum(payload, size - LAYOUT_CHUNK_HEADER_SIZE) == bytes_load32(at + 8)) {
        read_chunk(r, payload, size - LAYOUT_CHUNK_HEADER_SIZE);
        return at + size;
    } else {
        r->damage.corrupt_bytes += room;
    }
    return next;
}

recording_damage recording_read(const uint8_t *data, size_t size, uint32_t types,
                                recording_visitor *visit, void *context)
{
    reader r = {.types = types, .visit = visit, .context = context};
    for (const uint8_t *at = data + LAYOUT_HEADER_SIZE; at < data + size;)
        at = step(&r, at, data + size);
    free(r.scratch);
    return r.damage;
}
