// One thread's stack at one moment, with the async method that it runs.
#ifndef CAMEO_AGENT_STACKS_THREAD_STACK_H
#define CAMEO_AGENT_STACKS_THREAD_STACK_H

#include "agent/base/thread_list.h"
#include "agent/sampling/sample_queue.h"

#include <cameo.h>

typedef struct {
    uint32_t tid;
    uint32_t epoch, code_time; ///< From before the walk: see heap/epoch.h and pauses.h.
    thread_position position;  ///< Of a thread that waits; otherwise zeroes.
    unwind_result walk;
    walked_stack walked;
} thread_stack;

static inline stack_view thread_stack_view(const thread_stack *stack)
{
    return (stack_view){stack->tid, stack->walk.count, stack->walked.frames,
                        stack->walked.stack_pointers, NULL};
}

/// Walks the calling thread's stack, in its signal handler.
void thread_stack_walk_own(thread_stack *stack, const void *ucontext);

/// For the worker, after that. Adds the code of its unknown frames. False if a new walk would be
/// better.
bool thread_stack_complete(cameo_scope *s, thread_stack *stack);

/// For the worker. False if the thread's CPU time is no longer `cpu_time`, so that it has run.
bool thread_stack_walk_waiting(cameo_scope *s, thread_stack *stack, thread_position position,
                               uint64_t cpu_time);

#endif
