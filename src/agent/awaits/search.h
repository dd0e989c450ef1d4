// Searches the GC's memory for pending tasks while the program runs, and offers them to roots.h.
//
// What was allocated since the last poll is searched at once; or a random part of it, if there is
// too much. Passes over older memory find what that missed, and what was there before the
// recording: one over the survivors after each collection, and a slow one over all. For the worker.
#ifndef CAMEO_AGENT_AWAITS_SEARCH_H
#define CAMEO_AGENT_AWAITS_SEARCH_H

#include <cameo.h>

/// Nanoseconds of CPU time for one poll.
typedef struct {
    uint64_t new_memory, survivors, whole_heap;
} search_allowance;

typedef struct {
    uint64_t new_bytes, skipped_new_bytes;
    uint64_t first_pass_end; ///< In the recording's time; 0 until then.
} search_totals;

/// False if there is no memory.
bool search_start(unsigned runtime_major);

/// Stops early if `epoch` ends.
void search_poll(cameo_scope *s, uint32_t epoch, search_allowance allowance);

/// Asks for another pass over all.
void search_again(void);

search_totals search_get_totals(void);

#endif
