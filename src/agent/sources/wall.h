// The part of the `wall` source that shares the samples of a thread's CPU clock.
#ifndef CAMEO_AGENT_SOURCES_WALL_H
#define CAMEO_AGENT_SOURCES_WALL_H

#include "agent/sampling/threads.h"
#include "agent/sources/source.h"

/// The time for which a thread has been found running since its last tick.
typedef struct {
    uint64_t running;
    uint64_t runnable; ///< What its CPU time does not account for; not part of `running`.
} wall_tick;

/// For each tick, which stands for `cpu_time`. Safe in a signal handler.
wall_tick wall_on_cpu_tick(agent_thread *thread, int64_t cpu_time);

/// Writes that time, with the stack and labels of the tick's sample.
void wall_write_tick(const source_context *context, const recording_sample *sample, wall_tick tick);

#endif
