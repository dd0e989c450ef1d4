// The part of the `cpu` source that the signal handler calls by name.
#ifndef CAMEO_AGENT_SOURCES_CPU_H
#define CAMEO_AGENT_SOURCES_CPU_H

#include "agent/sampling/threads.h"

/// Takes a sample if the signal came from one of the thread's CPU clocks, unless the thread
/// refuses signals.
void cpu_on_signal(agent_thread *thread, bool is_refused, const void *siginfo,
                   const void *ucontext);

#endif
