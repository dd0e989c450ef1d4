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

#include <cameo/text.h>
#include <string.h>

enum {
    TAG_FIELDS = 2,
};

cameo_hr cameo__take_bytes(cameo_bytes *rest, size_t size, void *copy_or_null)
{
    if (size > rest->size)
        return CAMEO_E_BAD_PAYLOAD;
    if (size == 0)
        return CAMEO_OK;
    if (copy_or_null)
        memcpy(copy_or_null, rest->data, size);
    *rest = (cameo_bytes){rest->data + size, rest->size - size};
    return CAMEO_OK;
}

cameo_hr cameo__take_utf16(cameo_bytes *rest)
{
    cameo_char16 unit;
    do
        CAMEO_CHECK(cameo__take_bytes(rest, sizeof unit, &unit));
    while (unit != 0);
    return CAMEO_OK;
}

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
    cameo_bytes rest;
    bool tagged; // reading FIELD2
    size_t count;
} parser;

static cameo_hr take_name(parser *p, const char **name)
{
    cameo_bytes text = p->rest;
    CAMEO_CHECK(cameo__take_utf16(&p->rest));
    text.size -= p->rest.size;
    cameo_string_result converted = cameo__packed_text(p->s, text);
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
    uint32_t type;
    CAMEO_CHECK(cameo__take_bytes(&p->rest, sizeof type, &type));
    if (type > CAMEO_EVENT_TYPE_ARRAY)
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
    uint32_t count;
    CAMEO_CHECK(cameo__take_bytes(&p->rest, sizeof count, &count));
    for (cameo__shape **field = first; count > 0; count--, field = &(*field)->next) {
        CAMEO_CHECK(add_shape(p, field));
        if (p->tagged) {
            CAMEO_CHECK(cameo__take_bytes(&p->rest, sizeof(uint32_t), NULL));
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
    parser p = {.s = s, .rest = metadata};
    CAMEO_CHECK(cameo__take_bytes(&p.rest, sizeof(uint32_t), NULL));
    CAMEO_CHECK(take_name(&p, &layout->name));
    CAMEO_CHECK(cameo__take_bytes(&p.rest, sizeof(uint64_t) + 2 * sizeof(uint32_t), NULL));
    CAMEO_CHECK(take_fields(&p, &layout->fields, 0));
    while (p.rest.size > 0 && !p.tagged) {
        uint32_t size;
        uint8_t kind;
        CAMEO_CHECK(cameo__take_bytes(&p.rest, sizeof size, &size));
        CAMEO_CHECK(cameo__take_bytes(&p.rest, sizeof kind, &kind));
        p.tagged = kind == TAG_FIELDS;
        CAMEO_CHECK(p.tagged ? take_fields(&p, &layout->fields, 0)
                             : cameo__take_bytes(&p.rest, size, NULL));
    }
    layout->count = p.count;
    return CAMEO_OK;
}
