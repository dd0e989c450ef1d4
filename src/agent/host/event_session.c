// Calls the runtime to start and stop an EventPipe session, and keeps the result of the start.
#include "agent/host/event_session.h"

// A session is on before its start runs any managed code, so this is long enough to wait for one.
#define START_TIMEOUT (100 * OS_MILLISECOND)

bool event_session_run_start(cameo_scope *s, helper_task *task, void *argument, bool on_helper)
{
    if (!on_helper)
        task(s, argument);
    else if (helper_thread_start(task, argument))
        helper_thread_wait(START_TIMEOUT);
    else
        return false;
    return true;
}

static void start(cameo_scope *s, void *argument)
{
    event_session *session = argument;
    cameo_session_id_result result =
        cameo_event_pipe_start_session(s, session->provider_count, session->providers, false);
    session->id = result.value;
    if (cameo_failed(result.hr) || !result.value.value)
        session->failure = cameo_failed(result.hr) ? result.hr.code : CAMEO_E_FAIL.code;
    session->is_starting = false;
}

cameo_hr event_session_start(cameo_scope *s, event_session *session, bool on_helper)
{
    session->is_starting = true;
    if (!event_session_run_start(s, start, session, on_helper)) {
        session->failure = CAMEO_E_OUTOFMEMORY.code;
        session->is_starting = false;
    }
    return (cameo_hr){session->failure};
}

void event_session_stop(cameo_scope *s, void *session)
{
    event_session *stopped = session;
    while (stopped->is_starting)
        os_sleep(OS_MILLISECOND);
    if (stopped->id.value)
        cameo_hr_ignore(cameo_event_pipe_stop_session(s, stopped->id));
    stopped->id = (cameo_session_id){0};
}
