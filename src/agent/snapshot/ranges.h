// The address ranges of the heap's generations. For a collection's callbacks. Calls the runtime
// through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_RANGES_H
#define CAMEO_AGENT_SNAPSHOT_RANGES_H

#include "recording/records.h"
#include "util/hash_map.h"

#include <cameo.h>

typedef struct {
    uint64_t total;
    uint64_t largest_with_references; ///< Of the large objects. The runtime's walk copies each.
} heap_sizes;

heap_sizes ranges_measure(cameo_scope *s);

bool ranges_is_frozen(cameo_object_id object);

/// As a collection finishes: the sizes of the range's objects, added up; or 0 for a frozen range.
/// An object whose class is not a key of `classes` counts as filling the rest.
uint64_t ranges_count_bytes(cameo_generation_range range, const hash_map *classes);

/// All but the frozen ones, in a list that ends with a size of 0, and that the caller frees. NULL
/// if it cannot be had.
recording_heap_range *ranges_copy(cameo_scope *s);

#endif
