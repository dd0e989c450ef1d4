// Turns the events of the runtime's walk of the heap into records. It runs inside the pause, or in
// a clone, so it reads no metadata: what needs a name is left in the result. Until its end, it
// calls the runtime only for what takes no lock.
#ifndef CAMEO_AGENT_SNAPSHOT_WALK_H
#define CAMEO_AGENT_SNAPSHOT_WALK_H

#include "agent/snapshot/stack_roots.h"
#include "agent/snapshot/stream.h"
#include "agent/snapshot/types.h"

enum {
    WALK_ROOTS_EVENT = 16,
    WALK_DEPENDENT_HANDLES_EVENT = 17,
    WALK_OBJECTS_EVENT = 18,
    WALK_STATICS_EVENT = 38, ///< A walk begins with these.

    WALK_MAX_TYPES = 1 << 20,
    WALK_MAX_STACK_ROOTS = 1 << 20, ///< Further ones have no thread or method.
};

typedef enum {
    WALK_UNFINISHED,
    WALK_COMPLETE,
    WALK_NO_MEMORY,
    WALK_TOO_MANY_TYPES,
    WALK_CUT_SHORT,    ///< The runtime left objects out.
    WALK_INCONSISTENT, ///< An event is missing or malformed, or differs from the heap.
} walk_status;

/// In memory that a clone shares.
typedef struct {
    stream_status stream;
    _Atomic walk_status status;
    _Atomic int allowed_calls; ///< For clone_linux.c.
    atomic_bool has_scanned_stacks;
    _Atomic uint64_t progress; ///< Rises for as long as the walk goes on.
    uint64_t objects, references, bytes;
    uint32_t type_count, stack_root_count;
    snapshot_type types[WALK_MAX_TYPES]; ///< By id, less 1.
    stack_root stack_roots[WALK_MAX_STACK_ROOTS];
} walk_result;

/// Zeroed, and taking memory only as it is used. NULL if there is none.
walk_result *walk_result_new(void);
void walk_result_free(walk_result *result);

/// On the thread that the events will come on. Forgets what a clone has left in `result`.
void walk_begin(walk_result *result, recording_writer *writer);

/// False once the walk has failed.
bool walk_on_event(const cameo_event *event);

/// As the collection finishes. Flushes the writer, and sets the status.
void walk_end(cameo_scope *s);

#endif
