// Names a class or method on the worker, some time after an event gave its id.
//
// The thread that raised the event must not read metadata: it may be delaying a collection.
// But an id becomes invalid when its assembly unloads. So each carries the runtime's own, less
// readable name, which is used if any module has begun to unload since.
#ifndef CAMEO_AGENT_SOURCES_DEFERRED_NAME_H
#define CAMEO_AGENT_SOURCES_DEFERRED_NAME_H

#include "agent/sources/source.h"

typedef enum {
    DEFERRED_CLASS,
    DEFERRED_FUNCTION,
    DEFERRED_PLAIN // has no id that can be trusted
} deferred_kind;

/// Put it last in a sample's data, and cut that at the end of `plain`.
typedef struct {
    uintptr_t id;
    uint32_t kind, unloads;
    char plain[512];
} deferred_name;

/// Fills in all but `plain`. Call it while the id is valid.
void deferred_name_init(deferred_name *name, deferred_kind kind, uintptr_t id);

/// The bytes from `data` to the end of the text of `name`, which lies in it.
cameo_bytes deferred_name_bytes(const void *data, const deferred_name *name);

/// For the worker: the name's string in the recording.
uint32_t deferred_name_intern(const source_context *context, const deferred_name *name);

/// For ModuleUnloadStarted, even while the gate is closed. Waits for a name that is being read.
void deferred_name_on_unload(void);

/// Frees the cache of string ids, which last for one segment.
void deferred_name_clear_cache(void);

#endif
