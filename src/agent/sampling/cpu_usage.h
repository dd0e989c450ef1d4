// How a thread uses the CPU, as far as that matters for its clocks. Calls nothing. For the worker,
// except for the two atomic members.
#ifndef CAMEO_AGENT_SAMPLING_CPU_USAGE_H
#define CAMEO_AGENT_SAMPLING_CPU_USAGE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    // On the recording's clock.
    uint64_t last_observed;
    uint64_t active_since, last_active; // its latest period of activity
    _Atomic uint64_t last_attributed; // when nearly all its CPU time was last seen to be in samples

    // On the thread's CPU clock.
    int64_t seen, switches_counted_at, signals_counted_at;

    uint64_t switches;
    atomic_uint timer_signals; // since signals_counted_at
    bool refuses_signals, was_counted;
    bool switches_often; ///< So often that the perf clock would slow it.
    bool avoids_ticks;   ///< It runs between the kernel's ticks, where the timer cannot see it.
} cpu_usage;

void cpu_usage_start(cpu_usage *usage, uint64_t time, int64_t cpu_time);

/// Takes the thread's CPU time at `time`. True if it has run since the last call.
bool cpu_usage_observe(cpu_usage *usage, uint64_t time, int64_t cpu_time);

/// Whether the thread has run long enough for cpu_usage_count to tell something new.
bool cpu_usage_is_due(const cpu_usage *usage, bool has_perf);

/// Takes the thread's count of switches, and sets `switches_often` and `avoids_ticks`.
void cpu_usage_count(cpu_usage *usage, uint64_t switches, int64_t timer_period);

#endif
