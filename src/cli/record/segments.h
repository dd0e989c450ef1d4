// The command's end of agent/record/segments.h: supplies each agent with files, and makes a whole
// recording of every piece that comes back. The files have no names, so nothing is ever left
// behind.
#ifndef CAMEO_CLI_RECORD_SEGMENTS_H
#define CAMEO_CLI_RECORD_SEGMENTS_H

#include "recording/records.h"

/// `slot` is the lowest number that no other process had when this one began.
typedef void record_interval_handler(void *context, byte_range recording, int pid, size_t slot);

/// Zeroes, with a handler, make an empty one. `index` is that of cli/agents.h.
typedef struct {
    record_interval_handler *handle;
    void *context;
    struct piece_stream *streams;
    size_t count;
} record_segments;

/// The descriptor for a process's first piece, which the caller closes. Explains a failure.
int record_segments_open(record_segments *pieces, size_t index, int pid);

/// Takes the piece that the agent has completed, if it has. Returns the file for its next, or -1.
int record_segments_next(record_segments *pieces, size_t index);

/// Takes the rest, and forgets the process.
void record_segments_end(record_segments *pieces, size_t index);

#endif
