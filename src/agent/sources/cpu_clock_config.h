// Finds, as a recording starts, which CPU clocks this process can have.
#ifndef CAMEO_AGENT_SOURCES_CPU_CLOCK_CONFIG_H
#define CAMEO_AGENT_SOURCES_CPU_CLOCK_CONFIG_H

#include "agent/sources/source.h"

typedef struct {
    recording_event event; ///< `wall`, if the clocks run for its sake alone.
    agent_clock clock;
    int64_t period;
    bool has_timers;
    bool has_own_perf; ///< The agent can open perf clocks itself, and wants them.
    bool is_fast;      ///< Too fast for the timer.
    unsigned max_perf;
} cpu_clock_config;

/// False if no clock is available. Writes the `cpu` source's record, if that event is wanted.
bool cpu_clock_config_probe(const source_context *context, cpu_clock_config *config,
                            agent_error *error);

#endif
