// Finds the threads that cannot go on until the tasks that a thread is running have ended. The
// caller checks the epoch of heap/epoch.h. For the worker.
#ifndef CAMEO_AGENT_STACKS_TASK_WAITERS_H
#define CAMEO_AGENT_STACKS_TASK_WAITERS_H

#include "agent/stacks/named_objects.h"
#include "agent/stacks/thread_stack.h"

enum {
    MAX_TASK_WAITERS = 8
};

/// Each is known by the monitor that it waits on, as in blocked_monitor.h.
typedef struct {
    size_t count;
    uint32_t monitors[MAX_TASK_WAITERS];
} task_waiters;

/// That monitor, if the object is the event of a thread that waits for a task; otherwise 0.
uint32_t task_waiters_monitor_of(cameo_scope *s, const named_object *o);

/// `trusts_chain` if the stack's chain of awaiters has passed its check.
task_waiters task_waiters_find(cameo_scope *s, const thread_stack *stack, bool trusts_chain);

#endif
