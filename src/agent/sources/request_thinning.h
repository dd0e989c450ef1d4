// Writes requests' records, and bounds their rate. Past it, the requests of one route and outcome
// whose lengths are within about 3% share the record of one of them, chosen by chance: so counts
// stay exact. Slow and failed requests have a rate of their own. For the worker.
#ifndef CAMEO_AGENT_SOURCES_REQUEST_THINNING_H
#define CAMEO_AGENT_SOURCES_REQUEST_THINNING_H

#include "recording/writer.h"

enum {
    THINNING_RATE = 5000, // a second, in the long run
    THINNING_BURST = 20000,
    THINNING_SLOW_MS = 100,
    THINNING_GROUP_BITS = 11,
};

/// Its `trace_id` gives only the size.
typedef struct {
    recording_request record;
    uint8_t trace_id[16];
} ended_request;

/// Starts as zeroes.
typedef struct {
    uint64_t used_until[2]; // by ordinary requests, and by slow or failed ones
    size_t group_count;
    ended_request groups[1 << THINNING_GROUP_BITS];
} request_thinning;

/// Writes the request, or adds it to a group.
void request_thinning_add(request_thinning *t, recording_writer *writer,
                          const ended_request *request);

/// Writes the groups.
void request_thinning_flush(request_thinning *t, recording_writer *writer);

#endif
