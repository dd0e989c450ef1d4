// Parses the metadata with which an event describes itself:
//
//   id:u32 name:utf16 keywords:u64 version:u32 level:u32 count:u32 FIELD... TAG...
//   FIELD = type:u32 [count:u32 FIELD...] name:utf16
//   TAG   = size:u32 kind:u8 bytes
//
// That form cannot describe an array, so an event that has one lists its fields in a tag instead:
//
//   count:u32 FIELD2...
//   FIELD2 = size:u32 name:utf16 TYPE
//   TYPE   = type:u32 [TYPE | count:u32 FIELD2...]
#include "kit/events/layout.h"

#include "util/byte_reader.h"

#include <cameo/text.h>
#include <string.h>

enum {
    TAG_FIELDS = 2,
};

cameo_string_result cameo__packed_text(cameo_scope *s, cameo_bytes text)
{
    cameo_char16 *aligned = cameo_scope_alloc(s, text.size);
    if (!aligned)
        return (cameo_string_result){CAMEO_E_OUTOFMEMORY, ""};
    memcpy(aligned, text.data, text.size);
    return cameo_to_utf8(s, aligned, text.size / sizeof *aligned - 1);
}

typedef struct parser {
    cameo_scope *s;
    cursor in;
    bool tagged; // reading FIELD2
    size_t count;
} parser;

static cameo_hr take_name(parser *p, const char **name)
{
    byte_range text = cursor_utf16(&p->in);
    if (p->in.failed)
        return CAMEO_E_BAD_PAYLOAD;
    cameo_string_result converted =
        cameo__packed_text(p->s, (cameo_bytes){text.data, text.size + sizeof(cameo_char16)});
    *name = converted.value;
    return converted.hr;
}

static cameo_hr add_shape(parser *p, cameo__shape **shape)
{
    if (++p->count > CAMEO_EVENT_MAX_FIELDS)
        return CAMEO_E_LIMIT;
    *shape = cameo_scope_alloc_array(p->s, 1, sizeof **shape);
    return *shape ? CAMEO_OK : CAMEO_E_OUTOFMEMORY;
}

static cameo_hr take_fields(parser *p, cameo__shape **first, int depth);

static cameo_hr take_type(parser *p, cameo__shape *shape, int depth)
{
    if (depth > CAMEO_EVENT_MAX_DEPTH)
        return CAMEO_E_LIMIT;
    uint32_t type = cursor_u32(&p->in);
    if (p->in.failed || type > CAMEO_EVENT_TYPE_ARRAY)
        return CAMEO_E_BAD_PAYLOAD;
    shape->type = (cameo_event_type)type;
    if (type == CAMEO_EVENT_TYPE_OBJECT)
        return take_fields(p, &shape->inner, depth + 1);
    if (type != CAMEO_EVENT_TYPE_ARRAY)
        return CAMEO_OK;
    if (!p->tagged)
        return CAMEO_E_BAD_PAYLOAD;
    CAMEO_CHECK(add_shape(p, &shape->inner));
    return take_type(p, shape->inner, depth + 1);
}

static cameo_hr take_fields(parser *p, cameo__shape **first, int depth)
{
    uint32_t count = cursor_u32(&p->in);
    for (cameo__shape **field = first; count > 0; count--, field = &(*field)->next) {
        CAMEO_CHECK(add_shape(p, field));
        if (p->tagged) {
            cursor_skip(&p->in, sizeof(uint32_t));
            CAMEO_CHECK(take_name(p, &(*field)->name));
        }
        CAMEO_CHECK(take_type(p, *field, depth));
        if (!p->tagged)
            CAMEO_CHECK(take_name(p, &(*field)->name));
    }
    return CAMEO_OK;
}

cameo_hr cameo__parse_event_metadata(cameo_scope *s, cameo_bytes metadata, cameo__layout *layout)
{
    parser p = {.s = s, .in = cursor_over(metadata.data, metadata.size)};
    cursor_skip(&p.in, sizeof(uint32_t));
    CAMEO_CHECK(take_name(&p, &layout->name));
    cursor_skip(&p.in, sizeof(uint64_t) + 2 * sizeof(uint32_t));
    CAMEO_CHECK(take_fields(&p, &layout->fields, 0));
    while (cursor_has_more(&p.in) && !p.tagged) {
        uint32_t size = cursor_u32(&p.in);
        p.tagged = cursor_u8(&p.in) == TAG_FIELDS;
        if (p.tagged)
            CAMEO_CHECK(take_fields(&p, &layout->fields, 0));
        else
            cursor_skip(&p.in, size);
    }
    layout->count = p.count;
    return p.in.failed ? CAMEO_E_BAD_PAYLOAD : CAMEO_OK;
}
