// Tells where the program has allocated since the last call. Each managed thread allocates from a
// piece of about 8 KB, its allocation context, and the GC hands those out at rising addresses
// within a region. For the worker.
#ifndef CAMEO_AGENT_AWAITS_NEW_MEMORY_H
#define CAMEO_AGENT_AWAITS_NEW_MEMORY_H

#include "agent/awaits/ranges.h"

enum {
    NEW_MEMORY_MAX_THREADS = 4096,
    NEW_MEMORY_MAX_REGIONS = 256,
};

typedef struct {
    /// What was handed out, in all `bytes`; and how much more, at addresses that are not known,
    /// or before a collection.
    address_range handed_out[2 * NEW_MEMORY_MAX_REGIONS];
    size_t handed_out_count;
    uint64_t bytes, unseen_bytes;
    /// What threads have since put in the contexts that they had, and in those that they have now.
    address_range contexts[2 * NEW_MEMORY_MAX_THREADS];
    size_t context_count;
} new_memory;

/// False if there is no memory.
bool new_memory_start(unsigned runtime_major);

/// Has the threads listed again. On any thread.
void new_memory_on_threads_changed(void);

/// After a collection, only what was allocated since then is found.
const new_memory *new_memory_take(cameo_scope *s, bool has_collected);

/// Whether no thread's allocation context has been recognised, in many tries.
bool new_memory_is_hidden(void);

#endif
