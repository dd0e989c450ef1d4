// Calls a function on another stack, in assembly.
#ifndef CAMEO_AGENT_NATIVEMEM_OTHER_STACK_H
#define CAMEO_AGENT_NATIVEMEM_OTHER_STACK_H

/// `top` is aligned to 16. Block signals first: their handlers expect the thread's own stack.
void other_stack_call(void *argument, void (*function)(void *argument), void *top);

#endif
