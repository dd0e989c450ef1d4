// Cuts a recording into pieces, for a command that takes each away as it is completed. The command
// keeps the agent supplied with one empty file. With none at hand the piece just grows longer, so
// the agent never waits. Calls the collector and the channel, on the worker.
#ifndef CAMEO_AGENT_RECORD_SEGMENTS_H
#define CAMEO_AGENT_RECORD_SEGMENTS_H

#include "agent/host/control.h"

#include <cameo.h>

typedef struct {
    agent_control *control;
    uint64_t length; ///< In nanoseconds; 0 if the recording is one file.
    uint64_t next_cut, next_request;
} agent_segments;

agent_segments segments_start(agent_control *control, uint32_t length_ms);

/// Call it after each collector_tick. False if the recording has to end.
bool segments_tick(cameo_scope *s, agent_segments *pieces);

#endif
