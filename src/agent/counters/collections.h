// Counts collections and their pauses from the runtime's callbacks, which need no EventPipe
// session.
#ifndef CAMEO_AGENT_COUNTERS_COLLECTIONS_H
#define CAMEO_AGENT_COUNTERS_COLLECTIONS_H

#include "agent/counters/reading.h"

#include <cameo.h>

/// Before any of the callbacks. Without those of the GC, only the pauses are known.
void collections_reset(bool has_gc_callbacks);

/// The callbacks of source.h.
void collections_on_suspending(cameo_suspend_reason reason);
void collections_on_resuming(void);
void collections_on_started(cameo_scope *s, unsigned generation);
void collections_on_finished(cameo_scope *s);

/// The counts, and the pause time with that of a pause in progress. On one thread at a time.
void collections_read_totals(counter_reading *reading);

/// The runtime gives it only after a collection that the agent has seen.
void collections_read_heap_size(cameo_scope *s, counter_reading *reading);

#endif
