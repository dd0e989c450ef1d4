// Forces one full collection, and follows it through the runtime's callbacks: picks out its walk of
// the heap, has that done in the pause or in a clone, and measures the pause.
#ifndef CAMEO_AGENT_SNAPSHOT_COLLECTION_H
#define CAMEO_AGENT_SNAPSHOT_COLLECTION_H

#include "agent/snapshot/runtime_data.h"
#include "agent/snapshot/walk.h"
#include "util/cgroup.h"

/// For the session: the walk's events, and those of collections.
#define COLLECTION_KEYWORDS (HEAP_DUMP_KEYWORD | 0x1)

/// The memory that a snapshot always leaves the program, in bytes.
#define COLLECTION_SPARE_ROOM (UINT64_C(16) << 20)

typedef enum {
    COLLECTION_MISSED, ///< The runtime did not walk the heap.
    COLLECTION_REFUSED,
    COLLECTION_WALKED,
    COLLECTION_CLONED, ///< Call clone_wait.
    COLLECTION_CLONE_FAILED,
} collection_outcome;

typedef struct {
    // Given.
    recording_writer *writer;
    int socket;
    walk_result *result;
    const cgroup *group;
    atomic_bool *must_stop;
    _Atomic uint64_t *keywords; ///< From runtime_data.h. With NULL, no walk is skipped.
    const char *why_in_pause; ///< As in clone.h. With NULL, a clone is tried, and this may be set.

    // Set.
    collection_outcome outcome;
    uint64_t needed, room; ///< If it refused: of memory.
    uint64_t pause_start, pause;
    recording_heap_range *ranges; ///< From ranges_copy.
} collection;

/// Call it once callbacks have begun to arrive.
void collection_start_watching(void);

/// For how long the program is known to have been outside any no-GC region.
uint64_t collection_time_outside_region(void);

/// Returns once the program runs again. The calling thread becomes a managed one.
cameo_hr collection_force(cameo_scope *s, collection *it);

// The runtime's callbacks.
cameo_hr collection_on_suspending(cameo_scope *s, cameo_suspend_reason reason);
cameo_hr collection_on_started(cameo_scope *s, int32_t generations, const cameo_bool32 *collected,
                               cameo_gc_reason reason);
cameo_hr collection_on_event(cameo_scope *s, const cameo_event *event);
cameo_hr collection_on_finished(cameo_scope *s);
cameo_hr collection_on_resumed(cameo_scope *s);

#endif
