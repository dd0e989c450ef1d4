// The part of the `wall` source that the signal handler calls by name.
#ifndef CAMEO_AGENT_SOURCES_WALL_H
#define CAMEO_AGENT_SOURCES_WALL_H

#include "agent/sampling/threads.h"

/// For each tick of a thread's CPU clock.
void wall_on_cpu_tick(agent_thread *thread, const void *ucontext);

#endif
