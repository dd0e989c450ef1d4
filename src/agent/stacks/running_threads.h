// Has threads that are on a CPU walk their own stacks, by a signal that never meets a system call.
// For the worker.
#ifndef CAMEO_AGENT_STACKS_RUNNING_THREADS_H
#define CAMEO_AGENT_STACKS_RUNNING_THREADS_H

#include "agent/stacks/thread_stack.h"

typedef struct stack_request stack_request;

/// Asks for a stack at the thread's next tick. NULL if it cannot be asked now; `*refusal` is then
/// a note for the user, or NULL if there are only too many requests.
stack_request *running_threads_ask(uint32_t tid, bool is_managed, const char **refusal);

/// NULL until the thread has answered.
thread_stack *running_threads_answer(stack_request *request);

/// Ends a request, with or without an answer.
void running_threads_release(stack_request *request);

/// Ends all requests, and gives the signal back.
void running_threads_stop(void);

#endif
