// Keeps a subscription from outliving its profiler. Calls ICorProfilerInfo.
#include "kit/host/subscriptions.h"

#include "kit/base/call.h"
#include "kit/host/instance.h"

#include <cameo/info.h>

enum {
    MAX_SESSIONS = 64 // the runtime's own limit
};

static _Atomic uint64_t sessions[MAX_SESSIONS]; // zero where free

static void replace_one(uint64_t from, uint64_t to)
{
    for (size_t i = 0; i < MAX_SESSIONS; i++) {
        uint64_t expected = from;
        if (atomic_compare_exchange_strong(&sessions[i], &expected, to))
            return;
    }
}

static bool any_is_open(void)
{
    for (size_t i = 0; i < MAX_SESSIONS; i++) {
        if (sessions[i])
            return true;
    }
    return false;
}

static void end_all(void)
{
    for (size_t i = 0; i < MAX_SESSIONS; i++) {
        const cameo_session_id session = {atomic_exchange(&sessions[i], 0)};
        if (session.value)
            cameo_hr_ignore(cameo_raw_event_pipe_stop_session(session));
    }
}

void cameo__track_subscription(cameo_session_id session)
{
    cameo__runtime.end_subscriptions = end_all;
    replace_one(0, session.value);
}

// The runtime waits for the session's callbacks to return, the caller's own among them.
cameo_hr cameo_raw_event_pipe_stop_session(cameo_session_id session)
{
    if (cameo__is_delivering_event())
        return CAMEO_E_UNSUPPORTED_CALL_SEQUENCE;
    const cameo_hr hr = cameo__direct_event_pipe_stop_session(session);
    if (cameo_succeeded(hr))
        replace_one(session.value, 0);
    return hr;
}

// Once the runtime has accepted a detach, it refuses to stop a session. Nor can they be stopped
// here: inside an event's callback that waits for itself, and inside others it may run managed code
// where none can run. And the runtime may yet refuse, leaving the profiler without its events.
cameo_hr cameo_request_profiler_detach(cameo_scope *s, uint32_t expected_ms)
{
    static atomic_bool explained;
    if (cameo_failed(cameo__need_version(1)) || !any_is_open())
        return cameo__track(s, __func__, cameo_raw_request_profiler_detach(expected_ms));
    if (!atomic_exchange(&explained, true))
        cameo__log(cameo__runtime.profiler,
                   "cannot detach while a session of cameo_event_subscribe is open: first call "
                   "cameo_event_pipe_stop_session, on a thread of your own");
    return cameo__track(s, __func__, CAMEO_E_INVALIDOPERATION);
}
