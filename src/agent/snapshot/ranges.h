// The address ranges of the heap's generations. For a collection's callbacks. Calls the runtime
// through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_RANGES_H
#define CAMEO_AGENT_SNAPSHOT_RANGES_H

#include "recording/records.h"

#include <cameo.h>

typedef struct {
    uint64_t total;
    uint64_t largest_with_references; ///< Of the large objects. The runtime's walk copies each.
} heap_sizes;

heap_sizes ranges_measure(cameo_scope *s);

/// A list that ends with a size of 0, and that the caller frees. NULL if it cannot be had.
recording_heap_range *ranges_copy(cameo_scope *s);

#endif
