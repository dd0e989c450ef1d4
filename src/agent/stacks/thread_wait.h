// Finds what a blocked thread waits for, and which thread holds that. The answer is true only if
// the thread has not run, and the epoch of heap/epoch.h holds. For the worker.
#ifndef CAMEO_AGENT_STACKS_THREAD_WAIT_H
#define CAMEO_AGENT_STACKS_THREAD_WAIT_H

#include "agent/stacks/thread_stack.h"
#include "ipc/stacks_facts.h"

/// As the labels of ipc/stacks_facts.h. Zero is not known.
typedef struct {
    stacks_wait_kind kind;
    const char *type;
    uint64_t lock;
    uint32_t holder, readers;
    bool holder_has_exited;
} found_wait;

/// `record` is the runtime's for the thread, or 0.
found_wait thread_wait_find(cameo_scope *s, const thread_stack *stack, uintptr_t record);

#endif
