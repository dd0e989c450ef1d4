// Searches the GC's memory for pending tasks while the program runs, and offers them to roots.h.
//
// What was allocated since the last poll is searched at once, and so are a collection's survivors;
// or a random part, if there is too much. Slower passes then find the rest, and what was there
// before the recording: one over the survivors, and one over all. For the worker.
#ifndef CAMEO_AGENT_AWAITS_SEARCH_H
#define CAMEO_AGENT_AWAITS_SEARCH_H

#include "agent/awaits/budget.h"

#include <cameo.h>

typedef struct {
    uint64_t bytes, skipped_bytes; ///< Of new memory and survivors.
    /// Between polls so far apart that new objects could reach the oldest generation unseen.
    uint64_t outrun_time;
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
