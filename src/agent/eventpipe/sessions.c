// Starts the sessions one by one, and ends them in the opposite order. Calls helper_thread.h and
// the kit.
#include "agent/eventpipe/sessions.h"

#include "agent/code/il_maps.h"
#include "agent/eventpipe/allocation_session.h"
#include "agent/host/helper_thread.h"

#include <stdatomic.h>

typedef struct {
    cameo_session_id id;
    atomic_bool is_starting;
} session;

static session_needs wanted;
static session code, collections;
static _Atomic int32_t failure;

static void keep_failure(cameo_hr hr)
{
    if (cameo_failed(hr))
        failure = hr.code;
}

static void start(cameo_scope *s, session *started, uint32_t count,
                  const cameo_provider_config *providers)
{
    cameo_session_id_result result = cameo_event_pipe_start_session(s, count, providers, false);
    started->id = result.value;
    keep_failure(cameo_failed(result.hr) || result.value.value ? result.hr : CAMEO_E_FAIL);
    started->is_starting = false;
}

static void start_code(cameo_scope *s)
{
    const cameo_provider_config providers[] = {
        {u"" CAMEO_RUNTIME_PROVIDER, wanted.keywords, CAMEO_EVENT_LEVEL_VERBOSE, NULL},
        {u"" CAMEO_RUNTIME_PROVIDER "Private", IL_MAPS_PRIVATE_KEYWORDS, CAMEO_EVENT_LEVEL_VERBOSE,
         NULL},
    };
    start(s, &code, wanted.inline_trees ? 2 : 1, providers);
}

static void start_collections(cameo_scope *s)
{
    start(s, &collections, 1,
          &(cameo_provider_config){u"" CAMEO_RUNTIME_PROVIDER, SESSION_KEYWORD_GC,
                                   CAMEO_EVENT_LEVEL_INFORMATIONAL, NULL});
}

static void start_allocations(cameo_scope *s)
{
    keep_failure(allocation_session_start(s));
}

// Not all at once: each start gives the runtime the sum of the keywords so far, and the last
// stands.
static bool run(cameo_scope *s, helper_thread_call *call, session *started, bool is_attached)
{
    if (started)
        started->is_starting = true;
    if (!is_attached) {
        call(s);
    } else if (helper_thread_start(call)) {
        helper_thread_wait(HELPER_THREAD_TIMEOUT);
    } else {
        if (started)
            started->is_starting = false;
        keep_failure(CAMEO_E_OUTOFMEMORY);
    }
    return !failure;
}

cameo_hr sessions_start(cameo_scope *s, const session_needs *needs, bool is_attached)
{
    wanted = *needs;
    failure = 0;
    if (wanted.allocations)
        allocation_session_prepare(s);
    if (run(s, start_code, &code, is_attached) &&
        (!wanted.collections || run(s, start_collections, &collections, is_attached)) &&
        wanted.allocations)
        run(s, start_allocations, NULL, is_attached);
    return (cameo_hr){failure};
}

bool sessions_have_failed(void)
{
    return failure != 0 || (wanted.allocations && allocation_session_has_failed());
}

static void stop(cameo_scope *s, session *stopped)
{
    while (stopped->is_starting)
        os_sleep(OS_MILLISECOND);
    if (stopped->id.value)
        cameo_hr_ignore(cameo_event_pipe_stop_session(s, stopped->id));
    stopped->id = (cameo_session_id){0};
}

static void stop_all(cameo_scope *s)
{
    allocation_session_stop(s);
    stop(s, &collections);
    stop(s, &code);
}

void sessions_stop(bool runtime_is_ending)
{
    allocation_session_freeze();
    if (!runtime_is_ending)
        helper_thread_finish(stop_all);
}
