// Cuts a recording into segments, for a command that takes each as it is completed. The command
// keeps the agent supplied with one empty file. Without one the segment just grows longer, so the
// agent never waits. For the worker.
#ifndef CAMEO_AGENT_RECORD_SEGMENTS_H
#define CAMEO_AGENT_RECORD_SEGMENTS_H

#include "agent/record/pipeline.h"

typedef struct {
    agent_control *control;
    pipeline *pipeline;
    uint64_t length; ///< In nanoseconds; 0 if the recording is one file.
    uint64_t next_cut, next_request;
} agent_segments;

agent_segments segments_start(agent_control *control, pipeline *p);

/// Call it after each pipeline_tick. False if the recording has to end.
bool segments_tick(cameo_scope *s, agent_segments *segments);

#endif
