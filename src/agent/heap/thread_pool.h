// Reads the state of the managed thread pool from the heap. It raises no event, runs no managed
// code and loads no class.
//
// It needs memory_open, System.Private.CoreLib in modules.h, and the callbacks of epoch.h. Call it
// on a thread of the agent's, and not while that thread has the runtime suspended.
#ifndef CAMEO_AGENT_HEAP_THREAD_POOL_H
#define CAMEO_AGENT_HEAP_THREAD_POOL_H

#include "agent/code/type_lookup.h"

#include <cameo.h>

enum {
    THREAD_POOL_UNKNOWN = -1
};

/// Each is THREAD_POOL_UNKNOWN until the program first uses the pool, while objects are moving, or
/// if this runtime's fields are not those expected.
typedef struct {
    int64_t threads; ///< As ThreadPool.ThreadCount.
    int64_t busy;    ///< Those that run an item, are blocked in one, or look for the next.
    int64_t queued;  ///< As ThreadPool.PendingWorkItemCount: all global and local queues.
} thread_pool_state;

enum {
    THREAD_POOL_TYPES = 9,
    THREAD_POOL_FIELDS = 18
};

/// What has been learned of the runtime's classes. Starts as zeroes.
typedef struct {
    type_lookup types[THREAD_POOL_TYPES];
    uintptr_t method_tables[THREAD_POOL_TYPES];
    uintptr_t fields[THREAD_POOL_FIELDS]; ///< A static's address, or an offset.
} thread_pool_reader;

/// About ten system calls, and one more for each of the pool's threads.
thread_pool_state thread_pool_read(cameo_scope *s, thread_pool_reader *reader);

#endif
