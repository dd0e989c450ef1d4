// One attempt at a snapshot, from listing the modules to the end of its recording.
#ifndef CAMEO_AGENT_SNAPSHOT_SNAPSHOT_H
#define CAMEO_AGENT_SNAPSHOT_SNAPSHOT_H

#include "agent/host/control.h"

#include <cameo.h>
#include <stdatomic.h>

typedef enum {
    SNAPSHOT_FAILED, ///< With an empty error if it was told to stop, or the command knows why.
    SNAPSHOT_TAKEN,
    SNAPSHOT_TRY_AGAIN, ///< With a new socket. The error is for when there are no more attempts.
} snapshot_outcome;

/// Kept from one attempt to the next.
typedef struct {
    int socket;
    atomic_bool must_stop;
    _Atomic uint64_t *keywords; ///< As in collection.h, like the next.
    const char *why_in_pause;

    snapshot_outcome outcome;
    agent_error error;
    uint64_t pause; ///< Of all attempts.
    uint32_t collections;
    uint64_t objects, references;
} snapshot;

/// Whether the program has the memory for any snapshot. If not, sets the error.
bool snapshot_check_room(snapshot *it);

/// A helper_task, for a snapshot. A session must have COLLECTION_KEYWORDS on.
void snapshot_take(cameo_scope *s, void *argument);

cameo_hr snapshot_on_module_loaded(cameo_scope *s, cameo_module_id module, cameo_hr status);

/// Waits for the attempt to end, since that reads classes after the program has resumed.
cameo_hr snapshot_on_module_unloading(cameo_scope *s, cameo_module_id module);

#endif
