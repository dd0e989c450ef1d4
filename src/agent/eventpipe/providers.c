// Looks up the providers' names, and keeps the time of the last session's end.
#include "agent/eventpipe/providers.h"

#include "agent/base/os.h"

#include <stdatomic.h>
#include <string.h>

static const char *const provider_names[PROVIDER_OTHER] = {
    CAMEO_RUNTIME_PROVIDER, CAMEO_RUNTIME_PROVIDER "Private", "Microsoft-DotNETCore-EventPipe",
    HOSTING_PROVIDER};

// These providers last as long as the runtime does, so each is asked for its name only once.
static _Atomic uintptr_t providers[PROVIDER_OTHER];
static _Atomic uint64_t last_session_end, silent_since;

uint64_t providers_last_session_end(void)
{
    return last_session_end;
}

uint64_t providers_silent_since(void)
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

provider_kind providers_on_event(cameo_scope *s, cameo_provider_id provider)
{
    provider_kind kind = kind_of(s, provider);
    if (kind == PROVIDER_EVENT_PIPE)
        silent_since = last_session_end = os_monotonic_time();
    if (kind == PROVIDER_PUBLIC && atomic_load_explicit(&silent_since, memory_order_relaxed))
        silent_since = 0;
    return kind;
}
