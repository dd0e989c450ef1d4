// runtime_events.h. Events arrive on the thread that raised them.
#include "agent/runtime_events.h"

#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/gate.h"
#include "agent/signals.h"
#include "agent/sources/sources.h"
#include "agent/thrown.h"

#include <string.h>

#define PUBLIC_NAME "Microsoft-Windows-DotNETRuntime"

typedef enum {
    PROVIDER_PUBLIC,
    PROVIDER_PRIVATE,
    PROVIDER_OTHER
} provider_kind;

static const char *const provider_names[PROVIDER_OTHER] = {PUBLIC_NAME, PUBLIC_NAME "Private"};

// The runtime's own providers last as long as it does, so each is asked for its name only once.
static _Atomic uintptr_t providers[PROVIDER_OTHER];
static cameo_session_id session;

cameo_hr runtime_events_start(cameo_scope *s, uint64_t keywords, bool inline_trees)
{
    const cameo_provider_config wanted[] = {
        {u"" PUBLIC_NAME, keywords, CAMEO_EVENT_LEVEL_VERBOSE, NULL},
        {u"" PUBLIC_NAME "Private", IL_MAPS_PRIVATE_KEYWORDS, CAMEO_EVENT_LEVEL_VERBOSE, NULL},
    };
    session = CAMEO_TRY(cameo_event_pipe_start_session(s, inline_trees ? 2 : 1, wanted, false));
    return session.value ? CAMEO_OK : CAMEO_E_FAIL;
}

cameo_hr runtime_events_stop(cameo_scope *s)
{
    return cameo_event_pipe_stop_session(s, session);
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
    if (kind != PROVIDER_PUBLIC)
        return;
    if (event->id == THROWN_EVENT)
        signals_unblock();
    code_map_on_runtime_event(event->id, event->payload);
    if (gate_enter()) {
        sources_on_runtime_event(s, event->id, event->version, event->payload);
        gate_leave();
    }
}
