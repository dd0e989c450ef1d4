// Starts a recording's sessions one by one, and ends them in the opposite order.
#include "agent/eventpipe/sessions.h"

#include "agent/code/il_maps.h"
#include "agent/eventpipe/allocation_session.h"
#include "agent/eventpipe/providers.h"
#include "agent/host/event_session.h"

// Static, because helper threads use them after the recording has ended.
static event_session code, collections;
static bool has_allocations;

// Not all at once: each start gives the runtime the sum of the keywords so far, and the last
// call wins.
cameo_hr sessions_start(cameo_scope *s, const session_needs *needs, bool is_attached)
{
    code =
        (event_session){.providers = {{u"" CAMEO_RUNTIME_PROVIDER, needs->keywords,
                                       CAMEO_EVENT_LEVEL_VERBOSE, NULL},
                                      {u"" CAMEO_RUNTIME_PROVIDER "Private",
                                       IL_MAPS_PRIVATE_KEYWORDS, CAMEO_EVENT_LEVEL_VERBOSE, NULL}},
                        .provider_count = needs->inline_trees ? 2 : 1};
    if (needs->requests)
        code.providers[code.provider_count++] =
            (cameo_provider_config){u"" HOSTING_PROVIDER, 0, CAMEO_EVENT_LEVEL_INFORMATIONAL, NULL};
    collections = (event_session){.providers = {{u"" CAMEO_RUNTIME_PROVIDER, SESSION_KEYWORD_GC,
                                                 CAMEO_EVENT_LEVEL_INFORMATIONAL, NULL}},
                                  .provider_count = 1};
    has_allocations = needs->allocations;
    if (needs->allocations)
        allocation_session_prepare(s);
    CAMEO_CHECK(event_session_start(s, &code, is_attached));
    if (needs->requests && is_attached) // their events come on only as its managed code runs
        helper_thread_wait(OS_SECOND);
    if (needs->collections)
        CAMEO_CHECK(event_session_start(s, &collections, is_attached));
    if (needs->allocations &&
        !event_session_run_start(s, allocation_session_update, NULL, is_attached))
        return CAMEO_E_OUTOFMEMORY;
    return sessions_failure();
}

cameo_hr sessions_failure(void)
{
    int32_t failure = code.failure ? code.failure : collections.failure;
    return failure || !has_allocations ? (cameo_hr){failure} : allocation_session_failure();
}

static void stop_all(cameo_scope *s, void *unused)
{
    (void)unused;
    allocation_session_stop(s);
    event_session_stop(s, &collections);
    event_session_stop(s, &code);
}

void sessions_stop(bool runtime_is_ending)
{
    allocation_session_freeze();
    if (!runtime_is_ending)
        helper_thread_finish(stop_all, NULL);
}
