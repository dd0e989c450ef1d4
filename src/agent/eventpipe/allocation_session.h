// The session that delivers allocation samples, which changes so as to disturb the program least.
//
// - AllocationSampled, from .NET 10, costs least. But while any session asks for it, the runtime
//   raises AllocationTick for none. So it is turned off while another session wants that event.
// - AllocationTick comes only with an event for each pinned object in each pause. So it is turned
//   off for a while when those cost about 1% of the program's time.
#ifndef CAMEO_AGENT_EVENTPIPE_ALLOCATION_SESSION_H
#define CAMEO_AGENT_EVENTPIPE_ALLOCATION_SESSION_H

#include <cameo.h>

#define SESSION_KEYWORD_GC UINT64_C(0x1)

enum {
    ALLOCATION_FIRST_WITH_SAMPLING = 10
};

// These are for sessions.h, in this order. The second and the last run managed code.

void allocation_session_prepare(cameo_scope *s);
/// A helper_task: starts the session that is wanted now, in place of any other.
void allocation_session_update(cameo_scope *s, void *unused);
/// No change begins after this.
void allocation_session_freeze(void);
void allocation_session_stop(cameo_scope *s);

/// For each PinObjectAtGCTime, on the thread that raised it.
void allocation_session_on_pinned(void);

/// For the worker, at each of its ticks: begins any change that is due. True while AllocationTick
/// is turned off.
bool allocation_session_tick(void);

/// Why a session has failed to start, so that none delivers samples now; or CAMEO_OK.
cameo_hr allocation_session_failure(void);

#endif
