// Takes the counters that the kernel keeps for this process. No descriptor stays open. For the
// worker.
#ifndef CAMEO_AGENT_COUNTERS_PROCESS_H
#define CAMEO_AGENT_COUNTERS_PROCESS_H

#include "agent/counters/gc_range.h"
#include "agent/counters/reading.h"
#include "util/cgroup.h"

/// Threads, and resident memory: all of it, and that of files.
void counters_read_status(counter_reading *reading);

/// The same, with the rest of resident memory divided among the GC, the agent and others. Its cost
/// grows with the managed heap. Before Linux 6.7 it grows with the number of mappings, and with the
/// lesser of the managed heap and the rest.
void counters_read_memory_parts(counter_reading *reading, const gc_range *heap);

/// Before Linux 6.2, its cost grows with their number.
void counters_read_descriptors(counter_reading *reading);

/// Starts as zeroes.
typedef struct {
    unsigned readings;
    cgroup cpu;
    uint64_t memory_limit;
} counter_limits;

/// The limits of its control group, and its throttling.
void counters_read_limits(counter_reading *reading, counter_limits *limits);

#endif
