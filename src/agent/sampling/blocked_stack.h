// Takes the stack of another thread while it waits in the kernel, without waking it. For the
// worker: it opens a file in /proc.
#ifndef CAMEO_AGENT_SAMPLING_BLOCKED_STACK_H
#define CAMEO_AGENT_SAMPLING_BLOCKED_STACK_H

#include "agent/unwind/unwind.h"

typedef enum {
    BLOCKED_STACK_WAITING,
    BLOCKED_STACK_RUNNING, ///< Or ready to, and waiting for a core.
    BLOCKED_STACK_WOKE,    ///< While its stack was being read.
    BLOCKED_STACK_GONE,
} blocked_stack_state;

typedef struct {
    blocked_stack_state state;
    uint64_t cpu_time;  ///< The stack holds for as long as this is the thread's CPU time.
    unwind_result walk; ///< Has no frames unless the thread is waiting.
} blocked_stack_result;

/// `frames` has room for UNWIND_MAX_FRAMES.
blocked_stack_result blocked_stack_walk(uint32_t tid, unwind_start start, code_frame *frames);

#endif
