// Makes each segment of a long recording into a recording of its own.
//
// The agent defines a method once, in whichever segment first needs it. A segment_merger remembers
// those definitions for as long as the agent carries their ids from segment to segment, so its
// memory follows the agent's bounded tables and not the length of the recording.
#ifndef CAMEO_REPORT_LOAD_SEGMENT_MERGE_H
#define CAMEO_REPORT_LOAD_SEGMENT_MERGE_H

#include "recording/writer.h"

#include <stdbool.h>

typedef struct segment_merger segment_merger;

segment_merger *segment_merger_new(void);
void segment_merger_free(segment_merger *s);

/// Takes the segments of one process in order; they may hold anything. Writes this one's events to
/// `out`, timed from its start, with just the definitions that they need. False if it was empty.
/// With `out` NULL, it only remembers.
bool segment_merger_add(segment_merger *s, byte_range segment, recording_writer *out);

/// The number of definitions and stack links that it holds.
size_t segment_merger_size(const segment_merger *s);

#endif
