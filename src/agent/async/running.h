// Finds the async method or the task that a stack is running, and climbs to its awaiters. Safe in a
// signal handler; errno is the caller's to keep.
#ifndef CAMEO_AGENT_ASYNC_RUNNING_H
#define CAMEO_AGENT_ASYNC_RUNNING_H

#include "agent/async/candidates.h"
#include "agent/async/chain.h"

/// A claim that logical_stack.h still checks against the names of the frames.
typedef struct {
    async_running_kind kind;
    uint32_t anchor; ///< The index of the framework's frame that started or resumed it.
} async_running;

/// The caller checks the epoch of heap/epoch.h.
async_running async_running_find(const stack_view *view, async_chain *chain);

#endif
