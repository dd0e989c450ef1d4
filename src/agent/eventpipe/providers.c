// runtime_events.h. Events arrive on the thread that raised them.
#include "agent/eventpipe/providers.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/eventpipe/thrown.h"
#include "agent/sampling/signals.h"
#include "agent/sources/sources.h"

#include <string.h>

typedef enum {
    PROVIDER_PUBLIC,
    PROVIDER_PRIVATE,
    PROVIDER_EVENT_PIPE, // its one event is raised as a session ends
    PROVIDER_OTHER
} provider_kind;

static const char *const provider_names[PROVIDER_OTHER] = {
    CAMEO_RUNTIME_PROVIDER, CAMEO_RUNTIME_PROVIDER "Private", "Microsoft-DotNETCore-EventPipe"};

// The runtime's own providers last as long as it does, so each is asked for its name only once.
static _Atomic uintptr_t providers[PROVIDER_OTHER];
static _Atomic uint64_t last_session_end, silent_since;

uint64_t runtime_events_last_session_end(void)
{
    return last_session_end;
}

uint64_t runtime_events_silent_since(void)
{
    return silent_since;
}

static provider_kind kind_of(cameo_scope *s, cameo_provider_id provider)
{
    for (provider_kind kind = 0; kind < PROVIDER_OTHER; kind++) {
        if (atomic_load_explicit(&providers[kind], memory_order_relaxed) == provider.value)
            return kind;
    }
    const char *name = cameo_event_pipe_get_provider_info(s, provider).value;
    for (provider_kind kind = 0; kind < PROVIDER_OTHER; kind++) {
        if (strcmp(name, provider_names[kind]) == 0) {
            atomic_store_explicit(&providers[kind], provider.value, memory_order_relaxed);
            return kind;
        }
    }
    return PROVIDER_OTHER;
}

void runtime_events_deliver(cameo_scope *s, const cameo_event *event)
{
    provider_kind kind = kind_of(s, event->provider);
    if (kind == PROVIDER_PRIVATE)
        il_maps_on_private_event(event->id, event->payload);
    if (kind == PROVIDER_EVENT_PIPE)
        silent_since = last_session_end = os_monotonic_time();
    if (kind != PROVIDER_PUBLIC)
        return;
    if (atomic_load_explicit(&silent_since, memory_order_relaxed))
        silent_since = 0;
    if (event->id == THROWN_EVENT)
        signals_prepare_thread();
    code_map_on_runtime_event(event->id, event->payload);
    if (gate_enter()) {
        sources_on_runtime_event(s, event->id, event->version, event->payload);
        gate_leave();
    }
}
