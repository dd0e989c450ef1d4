// Splits an event's payload into fields. It does not call the runtime.
#include "kit/base/call.h"
#include "kit/events/layout.h"
#include "util/byte_reader.h"

#include <string.h>

// The sizes that an event's description leaves open.
typedef struct interpretation {
    uint8_t bool_size;
    bool bools_are_0_or_1;
    bool decimal_is_double;
} interpretation;

typedef struct splitter {
    cameo_scope *s;
    cursor in;
    interpretation as;
    cameo_event_field *fields;
    size_t count;
} splitter;

static cameo_event_type type_of(const splitter *p, const cameo__shape *shape)
{
    bool is_double = shape->type == CAMEO_EVENT_TYPE_DECIMAL && p->as.decimal_is_double;
    return is_double ? CAMEO_EVENT_TYPE_DOUBLE : shape->type;
}

static void skip_scalar(splitter *p, cameo_event_type type)
{
    static const uint8_t sizes[CAMEO_EVENT_TYPE_ARRAY + 1] = {
        [CAMEO_EVENT_TYPE_SBYTE] = 1,  [CAMEO_EVENT_TYPE_BYTE] = 1,
        [CAMEO_EVENT_TYPE_CHAR] = 2,   [CAMEO_EVENT_TYPE_INT16] = 2,
        [CAMEO_EVENT_TYPE_UINT16] = 2, [CAMEO_EVENT_TYPE_INT32] = 4,
        [CAMEO_EVENT_TYPE_UINT32] = 4, [CAMEO_EVENT_TYPE_SINGLE] = 4,
        [CAMEO_EVENT_TYPE_INT64] = 8,  [CAMEO_EVENT_TYPE_UINT64] = 8,
        [CAMEO_EVENT_TYPE_DOUBLE] = 8, [CAMEO_EVENT_TYPE_DATETIME] = 8,
        [CAMEO_EVENT_TYPE_GUID] = 16,  [CAMEO_EVENT_TYPE_DECIMAL] = 16,
    };
    if (type == CAMEO_EVENT_TYPE_STRING) {
        cursor_utf16(&p->in);
    } else if (type == CAMEO_EVENT_TYPE_BOOLEAN) {
        uint64_t value = cursor_unsigned(&p->in, p->as.bool_size);
        p->in.failed |= p->as.bools_are_0_or_1 && value > 1;
    } else {
        cursor_skip(&p->in, sizes[type] ? sizes[type] : SIZE_MAX);
    }
}

// Returns how many elements an array has, and 1 for any other value.
static uint16_t skip_value(splitter *p, const cameo__shape *shape)
{
    if (shape->type == CAMEO_EVENT_TYPE_OBJECT) {
        for (const cameo__shape *field = shape->inner; field; field = field->next)
            skip_value(p, field);
        return 1;
    }
    if (!shape->inner) {
        skip_scalar(p, type_of(p, shape));
        return 1;
    }
    uint16_t count = (uint16_t)cursor_unsigned(&p->in, sizeof count);
    for (uint16_t i = 0; i < count; i++) {
        size_t before = p->in.at;
        skip_value(p, shape->inner);
        if (p->in.at == before) // a failure, or empty structs, which would cost time and no payload
            break;
    }
    return count;
}

static cameo_hr add_field(splitter *p, const char *name, const cameo__shape *shape)
{
    size_t start = p->in.at;
    cameo_event_field field = {.name = name, .type = type_of(p, shape)};
    field.count = skip_value(p, shape);
    if (p->in.failed)
        return CAMEO_E_BAD_PAYLOAD;
    if (shape->inner) { // an array, since structs are flattened
        field.element_type = type_of(p, shape->inner);
        start += sizeof(uint16_t);
    }
    field.bytes = (cameo_bytes){p->in.data + start, p->in.at - start};
    p->fields[p->count++] = field;
    return CAMEO_OK;
}

static cameo_hr add_fields(splitter *p, const char *outer, const cameo__shape *shape)
{
    for (; shape; shape = shape->next) {
        cameo_string_result name = {CAMEO_OK, *shape->name ? shape->name : outer};
        if (*outer && *shape->name)
            name = cameo_text_format(p->s, "%s.%s", outer, shape->name);
        CAMEO_CHECK(name.hr);
        bool is_struct = shape->type == CAMEO_EVENT_TYPE_OBJECT;
        CAMEO_CHECK(is_struct ? add_fields(p, name.value, shape->inner)
                              : add_field(p, name.value, shape));
    }
    return CAMEO_OK;
}

static cameo_hr split_described(splitter *p, const cameo_event *event, const char **name)
{
    cameo__layout layout = {0};
    CAMEO_CHECK(cameo__parse_event_metadata(p->s, event->metadata, &layout));
    *name = layout.name;
    if (!layout.fields)
        return CAMEO_OK;
    p->fields = cameo_scope_alloc(p->s, layout.count * sizeof *p->fields);
    if (!p->fields)
        return CAMEO_E_OUTOFMEMORY;
    // EventSource writes a bool as four bytes, or as one if the source is self-describing, and
    // describes both alike. It writes a decimal as a double, where a profiler may write all 16
    // bytes. The true interpretation uses up the payload exactly. So can one that is too wide, by
    // consuming the start of a string: those come last.
    static const interpretation interpretations[] = {
        {.bool_size = 4, .bools_are_0_or_1 = true, .decimal_is_double = true},
        {.bool_size = 1, .bools_are_0_or_1 = true, .decimal_is_double = true},
        {.bool_size = 4},
        {.bool_size = 1},
    };
    for (size_t i = 0; i < sizeof interpretations / sizeof *interpretations; i++) {
        *p = (splitter){p->s, cursor_over(event->payload.data, event->payload.size),
                        interpretations[i], p->fields, 0};
        cameo_hr hr = add_fields(p, "", layout.fields);
        if (cameo_failed(hr) ? !cameo_hr_equal(hr, CAMEO_E_BAD_PAYLOAD) : !cursor_has_more(&p->in))
            return hr;
    }
    return CAMEO_E_BAD_PAYLOAD;
}

// An older version of the event stops early, and a newer one runs on.
static cameo_hr split_known(splitter *p, const cameo__known_event *known, const char **name)
{
    *name = known->name;
    p->fields = cameo_scope_alloc(p->s, known->field_count * sizeof *p->fields);
    if (!p->fields)
        return CAMEO_E_OUTOFMEMORY;
    for (size_t i = 0; i < known->field_count && cursor_has_more(&p->in); i++) {
        const cameo__known_field *field = &cameo__known_fields[known->first_field + i];
        CAMEO_CHECK(add_field(p, field->name, &(cameo__shape){.type = field->type}));
    }
    return CAMEO_OK;
}

cameo_event_record_result cameo_event_decode(cameo_scope *s, const char *provider,
                                             const cameo_event *event)
{
    splitter p = {
        .s = s, .in = cursor_over(event->payload.data, event->payload.size), .as.bool_size = 4};
    const char *name = "";
    cameo_hr hr = CAMEO_OK;
    if (strcmp(provider, CAMEO_RUNTIME_PROVIDER) == 0 && event->id < cameo__known_event_limit &&
        cameo__known_events[event->id].name)
        hr = split_known(&p, &cameo__known_events[event->id], &name);
    else if (event->metadata.size > 0)
        hr = split_described(&p, event, &name);
    if (cameo_failed(hr))
        return (cameo_event_record_result){cameo__track(s, __func__, hr),
                                           {.provider = "", .name = ""}};
    return (cameo_event_record_result){hr, {provider, name, {p.fields, p.count}}};
}
