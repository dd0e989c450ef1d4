// Chooses each thread's clocks, and updates the choice as the thread runs.
//
// Every thread gets the timer, which is nearly free but sees only what runs at the kernel's tick.
// The perf clock sees everything, but takes a descriptor and costs at each switch of threads. So a
// few threads get it as well: new ones, which may not live to see a tick; busy ones that seldom
// switch; and those that the timer keeps missing.
#ifndef CAMEO_AGENT_SOURCES_CPU_CLOCK_POLICY_H
#define CAMEO_AGENT_SOURCES_CPU_CLOCK_POLICY_H

#include "agent/sources/source.h"

// These are the members of agent_source.
bool cpu_clock_policy_start(const source_context *context, agent_error *error);
void cpu_clock_policy_add(agent_thread *thread);
void cpu_clock_policy_remove(agent_thread *thread);
void cpu_clock_policy_tick(const source_context *context);
void cpu_clock_policy_stop(const source_context *context);

#endif
