// The command's end of agent/record/segments.h: supplies an agent with files, and makes a whole
// recording of each segment that it completes. The files have no names, so none is left behind.
#ifndef CAMEO_CLI_RECORD_SEGMENTS_H
#define CAMEO_CLI_RECORD_SEGMENTS_H

#include "cli/record/continuous.h"
#include "cli/session/agents.h"
#include "report/load/segment_merge.h"

typedef struct {
    cli_agent agent;
    record_continuous *destination;
    int current, next; ///< `next` is -1 until the agent asks.
    bool has_warned;
    segment_merger *merger;
} record_segments;

/// Returns the descriptor for the first segment, which the caller closes. Explains a failure, after
/// which there is nothing to close.
int record_segments_open(record_segments *s, const cli_agent *agent,
                         record_continuous *destination);

/// Takes the segment that the agent has completed, if it has. Returns the file for its next, or -1.
int record_segments_next(record_segments *s);

/// Takes the last segments.
void record_segments_close(record_segments *s);

#endif
