// Recognises the frames of a few of the framework's methods, in any tier, without naming them.
#ifndef CAMEO_AGENT_CODE_WATCHED_METHODS_H
#define CAMEO_AGENT_CODE_WATCHED_METHODS_H

#include "agent/unwind/frame.h"

#include <cameo.h>

typedef enum {
    WATCHED_NONE,
    WATCHED_PARALLEL_WORKER, ///< Any method of the assembly that has Parallel.ForEachAsync.
    WATCHED_RUN_IN_CONTEXT,  ///< Calls a callback, such as a state machine's, in its context.
    WATCHED_RUN_DIRECTLY,    ///< May resume a state machine that has no context.
    WATCHED_RUN_TASK,        ///< Runs a task's delegate.
    WATCHED_DISPATCH_CONTINUATIONS, ///< Resumes the runtime's own async methods, from .NET 11.
    WATCHED_PROCESS_REQUESTS, ///< Kestrel's loop over the requests of a connection or a stream.
} watched_method;

/// Whether it is one of those by which async methods and tasks are run.
static inline bool watched_method_is_anchor(watched_method is)
{
    return is >= WATCHED_RUN_IN_CONTEXT && is <= WATCHED_DISPATCH_CONTINUATIONS;
}

/// Safe in a signal handler.
watched_method watched_methods_find(code_frame frame);

/// Rises whenever more frames can be recognised.
size_t watched_methods_count(void);

// Call the rest under the code map's lock.

/// Looks for the methods that have not been found yet.
void watched_methods_tick(cameo_scope *s);

/// Takes note of precompiled code, which for a generic method cannot be asked for.
void watched_methods_on_precompiled(cameo_scope *s, cameo_function_id function, uintptr_t start);

/// The same for a frame of the calling thread.
void watched_methods_on_own_frame(cameo_scope *s, code_frame frame);

void watched_methods_reset(void);

#endif
