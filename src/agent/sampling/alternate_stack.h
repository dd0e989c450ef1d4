// Makes room for a signal's frame on threads' alternate stacks. Safe in a signal handler.
#ifndef CAMEO_AGENT_SAMPLING_ALTERNATE_STACK_H
#define CAMEO_AGENT_SAMPLING_ALTERNATE_STACK_H

#include <signal.h>
#include <stdint.h>

/// Makes the guard page of the calling thread's alternate stack usable, if it has one. The
/// runtime's fault handler fills most of that stack, and a frame of ours, which is under a page,
/// may land on top of it.
void alternate_stack_enlarge(void);

/// Sets `stack` to a spare one for the calling thread, if one is free.
void alternate_stack_provide(uint32_t tid, stack_t *stack);

#endif
