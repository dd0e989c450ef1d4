// What to record, read from the agent's settings. Calls libc only.
#ifndef CAMEO_AGENT_SOURCES_OPTIONS_H
#define CAMEO_AGENT_SOURCES_OPTIONS_H

#include "agent/host/control.h"
#include "ipc/profilers.h"
#include "recording/records.h"

typedef enum {
    AGENT_CLOCK_AUTO,
    AGENT_CLOCK_PERF,
    AGENT_CLOCK_TIMER
} agent_clock;

typedef struct {
    uint32_t events;          ///< A bit for each recording_event.
    uint32_t optional_events; ///< Those of them that were not named, but implied or in `all`.
    uint32_t frequency;       ///< Samples for each second of a thread's time.
    agent_clock clock;
    uint64_t duration_ns; ///< How long to record; 0 for no limit.
    uint32_t segment_ms;  ///< How long each segment is; 0 to write one file.
} agent_options;

bool agent_options_read(const agent_settings *settings, agent_options *options, agent_error *error);

static inline bool agent_options_want(const agent_options *options, recording_event event)
{
    return options->events >> event & 1;
}

#endif
