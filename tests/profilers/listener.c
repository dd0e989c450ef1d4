// Imitates an APM agent: it holds the main slot, and asks for the events that cameo's agent does.
#include <cameo.h>

static cameo_hr on_initialize(cameo_scope *s)
{
    // GC, JIT, locks, wait handles and allocation sampling.
    uint64_t keywords = 0x1 | 0x10 | 0x4000 | 0x40000000000 | 0x80000000000;
    return cameo_event_subscribe(s, CAMEO_RUNTIME_PROVIDER, keywords, CAMEO_EVENT_LEVEL_VERBOSE).hr;
}

static cameo_hr on_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    (void)event;
    return CAMEO_OK;
}

CAMEO_PROFILER("5e0c7a41-93b2-4d6f-8a15-c7d20e94b368", .initialize = on_initialize,
               .event_pipe_event_delivered = on_event);
