// Finds the async method or the task that a stack is running, and climbs to its awaiters. Safe in a
// signal handler; errno is the caller's to keep.
#ifndef CAMEO_AGENT_ASYNC_RUNNING_H
#define CAMEO_AGENT_ASYNC_RUNNING_H

#include "agent/async/chain.h"
#include "agent/async/stack_view.h"

typedef enum {
    ASYNC_RUNS_NOTHING,       ///< That could be found.
    ASYNC_RUNS_STATE_MACHINE, ///< Which is the chain's first link.
    ASYNC_RUNS_PARALLEL_LOOP,
    ASYNC_RUNS_TASK,
    ASYNC_RUNS_CONTINUATION,
} async_running_kind;

/// A claim that logical_stack.h still checks against the names of the frames.
typedef struct {
    async_running_kind kind;
    uint32_t anchor; ///< The index of the framework's frame that started or resumed it.
} async_running;

/// A state machine's MoveNext is at most this many frames towards the leaf from its anchor.
#define ASYNC_MAX_ANCHOR_DISTANCE 4

/// The caller checks the epoch of heap/epoch.h.
async_running async_running_find(const stack_view *view, async_chain *chain);

#endif
