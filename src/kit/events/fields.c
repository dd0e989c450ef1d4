// Gets the value of an event's field by its name.
#include "kit/base/call.h"
#include "kit/events/layout.h"

#include <string.h>

#define TYPE(name) (1u << CAMEO_EVENT_TYPE_##name)

enum {
    SIGNED = TYPE(SBYTE) | TYPE(INT16) | TYPE(INT32) | TYPE(INT64),
    UNSIGNED = TYPE(BYTE) | TYPE(UINT16) | TYPE(UINT32) | TYPE(UINT64) | TYPE(BOOLEAN) |
               TYPE(CHAR) | TYPE(DATETIME),
    ANY = -1,
};

static cameo_event_field_result find(cameo_scope *s, const char *call,
                                     const cameo_event_record *record, const char *name, int types)
{
    cameo_hr hr = CAMEO_E_NOT_FOUND;
    CAMEO_FOR_EACH (cameo_event_field, field, record->fields) {
        if (strcmp(field.name, name) != 0)
            continue;
        if ((unsigned)types & 1u << field.type)
            return (cameo_event_field_result){CAMEO_OK, field};
        hr = CAMEO_E_WRONG_TYPE;
    }
    return (cameo_event_field_result){cameo__track(s, call, hr), {.name = ""}};
}

cameo_event_field_result cameo_event_get_field(cameo_scope *s, const cameo_event_record *record,
                                               const char *name)
{
    return find(s, __func__, record, name, ANY);
}

// The value in 64 bits. With the top one set, it fits only a result of its own signedness.
static cameo_u64_result integer(cameo_scope *s, const char *call, const cameo_event_record *record,
                                const char *name, bool wants_signed)
{
    cameo_event_field_result field = find(s, call, record, name, SIGNED | UNSIGNED);
    if (cameo_failed(field.hr))
        return (cameo_u64_result){.hr = field.hr};
    cameo_bytes bytes = field.value.bytes;
    bool is_signed = SIGNED & 1u << field.value.type;
    uint64_t value = is_signed && bytes.data[bytes.size - 1] & 0x80 ? UINT64_MAX : 0;
    memcpy(&value, bytes.data, bytes.size);
    if (value >> 63 && is_signed != wants_signed)
        return (cameo_u64_result){.hr = cameo__track(s, call, CAMEO_E_OVERFLOW)};
    return (cameo_u64_result){CAMEO_OK, value};
}

cameo_u64_result cameo_event_get_u64(cameo_scope *s, const cameo_event_record *record,
                                     const char *name)
{
    return integer(s, __func__, record, name, false);
}

cameo_i64_result cameo_event_get_i64(cameo_scope *s, const cameo_event_record *record,
                                     const char *name)
{
    cameo_u64_result bits = integer(s, __func__, record, name, true);
    return (cameo_i64_result){bits.hr, (int64_t)bits.value};
}

cameo_f64_result cameo_event_get_f64(cameo_scope *s, const cameo_event_record *record,
                                     const char *name)
{
    cameo_event_field_result field = find(s, __func__, record, name, TYPE(SINGLE) | TYPE(DOUBLE));
    if (cameo_failed(field.hr))
        return (cameo_f64_result){.hr = field.hr};
    union {
        float single;
        double whole;
    } value;
    memcpy(&value, field.value.bytes.data, field.value.bytes.size);
    return (cameo_f64_result){CAMEO_OK, field.value.type == CAMEO_EVENT_TYPE_SINGLE ? value.single
                                                                                    : value.whole};
}

cameo_string_result cameo_event_get_string(cameo_scope *s, const cameo_event_record *record,
                                           const char *name)
{
    cameo_event_field_result field = find(s, __func__, record, name, TYPE(STRING));
    if (cameo_failed(field.hr))
        return (cameo_string_result){field.hr, ""};
    return cameo__packed_text(s, field.value.bytes);
}

cameo_guid_result cameo_event_get_guid(cameo_scope *s, const cameo_event_record *record,
                                       const char *name)
{
    cameo_event_field_result field = find(s, __func__, record, name, TYPE(GUID));
    cameo_guid_result guid = {.hr = field.hr};
    if (cameo_succeeded(field.hr))
        memcpy(&guid.value, field.value.bytes.data, sizeof guid.value);
    return guid;
}
