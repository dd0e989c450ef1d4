// Cuts a recording into segments, for a command that takes each as it is completed. The command
// keeps the agent supplied with one empty file. Without one the segment just grows longer, so the
// agent never waits. For the worker.
#ifndef CAMEO_AGENT_RECORD_SEGMENTS_H
#define CAMEO_AGENT_RECORD_SEGMENTS_H

#include "agent/record/pipeline.h"

typedef struct {
    uint64_t start;        ///< Of this segment.
    uint64_t next_request; ///< For a file.
} agent_segments;

/// Call it after each pipeline_tick. False if the recording has to end.
bool segments_tick(agent_segments *segments, pipeline *p);

#endif
