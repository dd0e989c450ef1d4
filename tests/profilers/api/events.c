// EventPipe: a provider of the profiler's own, and one of the program's.
#include "check.h"

static const cameo_guid activity = {0x01020304, 0x0506, 0x0708, {9, 10, 11, 12, 13, 14, 15, 16}};
static const cameo_guid related = {0xa1a2a3a4, 0xb1b2, 0xc1c2, {1, 2, 3, 4, 5, 6, 7, 8}};

static cameo_provider_id own_provider;
static cameo_event_id own_event;
static cameo_session_id session;
static int delivered, delivered_from_program;
static uint64_t enabled_keywords;

static cameo_hr event_pipe_event_delivered(cameo_scope *s, const cameo_event *e)
{
    (void)s;
    if (EQ(e->provider, own_provider)) {
        delivered++;
        SHOWS("event_pipe_define_event", e->id == 9, e->version == 3,
              holds_bytes(e->metadata, u"Tick", 10), holds_bytes(e->metadata, u"Count", 12));
        SHOWS("event_pipe_write_event", same_bytes(e->payload, BYTES(7, 1, 0, 0, 'o', 0, 0, 0)),
              cameo_guid_equal(e->activity, &activity),
              cameo_guid_equal(e->related_activity, &related));
    } else if (e->id == 5) {
        delivered_from_program++;
        SHOWS(__func__, same_bytes(e->payload, BYTES(0x39, 0x30, 0, 0)), e->thread.value == 0);
        event(__func__, "%zx", e->provider.value);
    }
    return CAMEO_OK;
}

static void add_provider(cameo_scope *s, const cameo_char16 *name)
{
    cameo_provider_config provider = {name, UINT64_MAX, CAMEO_EVENT_LEVEL_VERBOSE, NULL};
    MUST(cameo_event_pipe_add_provider_to_session(s, session, provider));
}

static cameo_hr event_pipe_provider_created(cameo_scope *s, cameo_provider_id provider)
{
    const char *name = GET(cameo_event_pipe_get_provider_info(s, provider));
    // Too late already: the runtime looks at its sessions while it creates a provider.
    if (IS(name, "Api-Late"))
        add_provider(s, u"Api-Late");
    return event(__func__, "%zx %s", provider.value, name);
}

static void set_callbacks(cameo_profiler *profiler)
{
    profiler->event_pipe_provider_created = event_pipe_provider_created;
    profiler->event_pipe_event_delivered = event_pipe_event_delivered;
}

const topic events_topic = {
    .name = "events", .high = CAMEO_HIGH_MONITOR_EVENT_PIPE, .set_callbacks = set_callbacks};

static void write_tick(cameo_scope *s)
{
    int32_t count = 263;
    cameo_event_data data[] = {{.address = (uintptr_t)&count, .size = 4},
                               {.address = (uintptr_t)u"o", .size = 4}};
    MUST(cameo_event_pipe_write_event(s, own_event, 2, data, &activity, &related));
}

static void CAMEO_CALL on_enabled(const uint8_t *source, uint32_t enabled, uint8_t level,
                                  uint64_t any_keywords, uint64_t all_keywords,
                                  const cameo_filter_data *filter, void *data)
{
    (void)source, (void)all_keywords, (void)filter, (void)data;
    if (enabled && level == CAMEO_EVENT_LEVEL_WARNING)
        enabled_keywords = any_keywords;
}

STEP(start_session)
{
    const char *name = long_name(s, "Provider");
    own_provider = CHECK(cameo_event_pipe_create_provider(s, name),
                         IS(GET(cameo_event_pipe_get_provider_info(s, v)), name));
    CHECK(cameo_event_pipe_get_provider_info(s, own_provider), IS(v, name));
    cameo_event_param params[] = {{.type = CAMEO_EVENT_TYPE_INT32, .name = u"Count"},
                                  {.type = CAMEO_EVENT_TYPE_STRING, .name = u"Text"}};
    own_event = GET(cameo_event_pipe_define_event(s, own_provider, "Tick", 9, UINT64_C(1) << 40, 3,
                                                  CAMEO_EVENT_LEVEL_WARNING, 0, false, 2, params));
    write_tick(s);

    cameo_provider_config providers[] = {
        {GET(cameo_to_utf16(s, name)).data, UINT64_C(1) << 40, CAMEO_EVENT_LEVEL_WARNING, NULL},
        {u"Api-Notified", UINT64_C(5) << 32, CAMEO_EVENT_LEVEL_WARNING, NULL}};
    session = GET(cameo_event_pipe_start_session(s, 2, providers, false));
    add_provider(s, u"Api-Program");
    write_tick(s);
    SHOWS("event_pipe_start_session", delivered == 1);
    CHECK(cameo_event_pipe_create_provider2(s, "Api-Notified", on_enabled),
          IS(GET(cameo_event_pipe_get_provider_info(s, v)), "Api-Notified"),
          enabled_keywords == UINT64_C(5) << 32);
}

STEP(stop_session)
{
    SHOWS("event_pipe_add_provider_to_session", delivered_from_program == 1);
    MUST(cameo_event_pipe_stop_session(s, session));
    write_tick(s);
    SHOWS("event_pipe_stop_session", delivered == 1);
}
