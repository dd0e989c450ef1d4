// Starts and stops one EventPipe session, without letting the worker run managed code:
// helper_thread.h says why.
#ifndef CAMEO_AGENT_HOST_EVENT_SESSION_H
#define CAMEO_AGENT_HOST_EVENT_SESSION_H

#include "agent/host/helper_thread.h"

#include <stdatomic.h>

/// Set the providers, and leave the rest zero. It must outlast the helper thread.
typedef struct {
    cameo_provider_config providers[3];
    uint32_t provider_count;
    cameo_session_id id;
    atomic_bool is_starting;
    _Atomic int32_t failure; ///< The HRESULT of a start that failed, or 0.
} event_session;

/// Runs a task that starts a session: here, or on a helper thread, which it waits for until the
/// session is on. False if no thread can be created.
bool event_session_run_start(cameo_scope *s, helper_task *task, void *argument, bool on_helper);

/// A start on a helper thread may also fail after this has returned.
cameo_hr event_session_start(cameo_scope *s, event_session *session, bool on_helper);

/// A helper_task. Waits for a start that is under way.
void event_session_stop(cameo_scope *s, void *session);

#endif
