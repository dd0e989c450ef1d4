// Reads the ids of an Activity, and finds the current one. It never makes the program create one.
// Safe in a signal handler.
#ifndef CAMEO_AGENT_REQUESTS_TRACES_H
#define CAMEO_AGENT_REQUESTS_TRACES_H

#include "agent/requests/reader.h"

enum {
    TRACE_ID_DIGITS = 32,
    SPAN_ID_DIGITS = 16
};

/// In hexadecimal. Both are "" if there are none.
typedef struct {
    char trace_id[TRACE_ID_DIGITS + 1], span_id[SPAN_ID_DIGITS + 1];
} trace_ids;

/// Starts as zeroes.
typedef struct {
    _Atomic uintptr_t id;     ///< The runtime's ThreadID.
    _Atomic uintptr_t handle; ///< Of its Thread object, once found.
} managed_thread;

/// Of Activity.Current in an ExecutionContext, unless that has stopped: a timer or a forgotten task
/// keeps the context of the request that made it.
void traces_of_context(object_reader *r, uintptr_t context, trace_ids *ids);

/// The same for the present context of a thread, which may be NULL.
void traces_of_thread(object_reader *r, managed_thread *thread, trace_ids *ids);

/// The Thread object of the runtime's ThreadID, or 0 if it has none.
uintptr_t traces_thread_object(uintptr_t thread);

/// False if the Activity has no trace id in the W3C's format.
bool traces_read_id(object_reader *r, uintptr_t activity, uint8_t id[TRACE_ID_DIGITS / 2]);

#endif
