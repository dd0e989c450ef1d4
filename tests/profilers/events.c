// Subscribes to the runtime, to two EventSources and to itself, and prints each event's fields.
#include <cameo.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static cameo_string_result describe(cameo_scope *s, const cameo_event_record *record,
                                    cameo_event_field field)
{
    char text[CAMEO_GUID_TEXT_SIZE];
    int32_t last = 0;
    switch (field.type) {
    case CAMEO_EVENT_TYPE_STRING:
        return cameo_event_get_string(s, record, field.name);
    case CAMEO_EVENT_TYPE_SINGLE:
    case CAMEO_EVENT_TYPE_DOUBLE:
        return cameo_text_format(s, "%g", cameo_event_get_f64(s, record, field.name).value);
    case CAMEO_EVENT_TYPE_GUID: {
        cameo_guid guid = cameo_event_get_guid(s, record, field.name).value;
        return cameo_text_format(s, "%s", cameo_guid_format(&guid, text));
    }
    case CAMEO_EVENT_TYPE_ARRAY:
        memcpy(&last, field.bytes.data + field.bytes.size - sizeof last, sizeof last);
        return cameo_text_format(s, "%u up to %d", field.count, last);
    case CAMEO_EVENT_TYPE_UINT64:
        return cameo_text_format(s, "%" PRIu64, cameo_event_get_u64(s, record, field.name).value);
    default:
        return cameo_text_format(s, "%" PRId64, cameo_event_get_i64(s, record, field.name).value);
    }
}

static cameo_hr on_event(cameo_scope *s, const cameo_event *event)
{
    cameo_event_record record = CAMEO_TRY(cameo_event_read(s, event));
    const char *line = CAMEO_TRY(cameo_text_format(s, "%s/%s", record.provider, record.name));
    CAMEO_FOR_EACH (cameo_event_field, field, record.fields) {
        const char *value = CAMEO_TRY(describe(s, &record, field));
        line = CAMEO_TRY(cameo_text_format(s, "%s\t%s=%s", line, field.name, value));
    }
    printf("%s\n", line);
    fflush(stdout);
    return CAMEO_OK;
}

static cameo_hr write_own_event(cameo_scope *s)
{
    static const cameo_event_param params[] = {
        {.type = CAMEO_EVENT_TYPE_STRING, .name = u"Who"},
        {.type = CAMEO_EVENT_TYPE_ARRAY, .element_type = CAMEO_EVENT_TYPE_INT32, .name = u"Scores"},
        {.type = CAMEO_EVENT_TYPE_UINT64, .name = u"Total"},
    };
    cameo_provider_id provider = CAMEO_TRY(cameo_event_pipe_create_provider(s, "Test-Profiler"));
    cameo_event_id event = CAMEO_TRY(cameo_event_pipe_define_event(
        s, provider, "Scored", 1, 0, 1, CAMEO_EVENT_LEVEL_INFORMATIONAL, 7, false, 3, params));
    CAMEO_TRY(cameo_event_subscribe(s, "Test-Profiler", 0, CAMEO_EVENT_LEVEL_VERBOSE));

    uint16_t count = 2;
    int32_t scores[] = {10, 20};
    uint64_t total = UINT64_MAX;
    cameo_event_data data[] = {
        CAMEO_TRY(cameo_event_data_text(s, "zoë")),
        cameo_event_data_bytes(&count, sizeof count),
        cameo_event_data_bytes(scores, sizeof scores),
        cameo_event_data_bytes(&total, sizeof total),
    };
    return cameo_event_pipe_write_event(s, event, 4, data, NULL, NULL);
}

static cameo_hr on_initialize(cameo_scope *s)
{
    // GC, binder, loader, JIT, locks, exceptions, threads and type loads.
    uint64_t keywords = 0x1 | 0x4 | 0x8 | 0x10 | 0x4000 | 0x8000 | 0x10000 | 0x8000000000;
    CAMEO_TRY(
        cameo_event_subscribe(s, CAMEO_RUNTIME_PROVIDER, keywords, CAMEO_EVENT_LEVEL_VERBOSE));
    CAMEO_TRY(cameo_event_subscribe(s, "Test-Manifest", UINT64_MAX, CAMEO_EVENT_LEVEL_VERBOSE));
    CAMEO_TRY(cameo_event_subscribe(s, "Test-Described", UINT64_MAX, CAMEO_EVENT_LEVEL_VERBOSE));
    return CAMEO_OK;
}

static cameo_hr on_exception(cameo_scope *s, cameo_object_id exception)
{
    (void)exception;
    return write_own_event(s);
}

CAMEO_PROFILER("a3d1b9e2-07c4-4c55-9e68-2f4b8d7a1c04", .initialize = on_initialize,
               .event_pipe_event_delivered = on_event, .exception_thrown = on_exception);
