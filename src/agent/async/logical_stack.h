// Writes chains of awaiters into stacks, in the form that recording_async_mark describes. For the
// worker.
#ifndef CAMEO_AGENT_ASYNC_LOGICAL_STACK_H
#define CAMEO_AGENT_ASYNC_LOGICAL_STACK_H

#include "agent/async/running.h"

#define LOGICAL_STACK_MAX_FRAMES (UNWIND_MAX_FRAMES + ASYNC_MAX_LINKS + 2)

typedef struct {
    uint32_t stack;
    bool is_refuted; ///< The frames are not those of the chain, so nothing may be drawn from it.
} logical_stack;

/// Interns a walked stack with the awaiters of what it is running. An async method whose awaiters
/// were not found gets the mark for that. `room` has LOGICAL_STACK_MAX_FRAMES.
logical_stack logical_stack_intern(cameo_scope *s, recording_writer *writer,
                                   const code_frame *frames, size_t count, async_running running,
                                   const async_chain *chain, recording_frame *room);

/// Interns a chain that no thread is running. `room` has ASYNC_MAX_LINKS + 1 frames.
uint32_t logical_stack_intern_suspended(cameo_scope *s, recording_writer *writer,
                                        const async_chain *chain, recording_frame *room);

/// Frees what is cached. Call it for each new segment too.
void logical_stack_clear(void);

#endif
