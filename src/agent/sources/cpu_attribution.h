// Writes `cpu` samples, on the worker. Kernel time that is unattributed when a thread's perf clock
// stops goes to the stack where it last left the kernel, if that was recent, or else to its last.
// A sample that stands for many periods is split into parts across the time in which they were
// spent.
#ifndef CAMEO_AGENT_SOURCES_CPU_ATTRIBUTION_H
#define CAMEO_AGENT_SOURCES_CPU_ATTRIBUTION_H

#include "agent/sources/source.h"

typedef enum {
    CPU_TIME_USER,
    CPU_TIME_KERNEL,
    CPU_TIME_UNATTRIBUTED, // kernel time that has no stack, and is labelled [kernel] if none is
                           // known
    CPU_TIME_NO_TIMER,     // the same, on a thread that has no timer to tell where
} cpu_time_kind;

/// A `cpu` sample's data.
typedef struct {
    cpu_time_kind kind;
    uint32_t parts; ///< Unless 0, it is written as so many samples, between `since` and its time.
    uint64_t since;
} cpu_attribution;

/// The record of a sample that is worth `value`. Safe in a signal handler.
recording_sample cpu_attribution_sample(const cpu_accounting *accounting, int64_t value);

/// The data that spreads `value` over the time since `since`. Safe in a signal handler.
cpu_attribution cpu_attribution_spread(const cpu_accounting *accounting, cpu_time_kind kind,
                                       int64_t value, uint64_t since);

void cpu_attribution_write(const source_context *context, const recording_sample *sample,
                           cameo_bytes data);

/// Forgets the stacks, whose ids last for one segment.
void cpu_attribution_reset(const source_context *context);

#endif
