// A recording's EventPipe sessions. There are several, because a session has one level for all its
// keywords: methods are announced only at the verbose level, where the GC's keyword would add an
// event for each pinned object to every pause. For the worker, or before there is one.
#ifndef CAMEO_AGENT_EVENTPIPE_SESSIONS_H
#define CAMEO_AGENT_EVENTPIPE_SESSIONS_H

#include <cameo.h>

typedef struct {
    uint64_t keywords; ///< Of Microsoft-Windows-DotNETRuntime, at the verbose level; not the GC's.
    bool collections;  ///< The GC's keyword, at the informational level.
    bool allocations;  ///< As allocation_session.h chooses.
    bool inline_trees; ///< What il_maps.h needs.
    bool requests;     ///< The events of ASP.NET Core's host.
} session_needs;

/// In Initialize, `is_attached` is false. Follow it with sessions_stop, even if it fails.
cameo_hr sessions_start(cameo_scope *s, const session_needs *needs, bool is_attached);

/// Why a session has failed to start, even since sessions_start returned; or CAMEO_OK.
cameo_hr sessions_failure(void);

/// Begins to end them, as helper_thread_finish does. A runtime that is ending has done so itself.
void sessions_stop(bool runtime_is_ending);

#endif
