// Finds the addresses that the GC has reserved for all of its heaps. They include the memory that
// it keeps for later, which the bounds of its generations do not. For the worker.
#ifndef CAMEO_AGENT_COUNTERS_GC_RANGE_H
#define CAMEO_AGENT_COUNTERS_GC_RANGE_H

#include "agent/code/type_lookup.h"

/// Starts as zeroes, but for `is_unusable`.
typedef struct {
    uintptr_t start, end;
    bool is_unusable; ///< The range may hold other memory too.
    type_lookup type;
    uintptr_t object;       ///< An address in the heap.
    uintptr_t variables[2]; ///< The runtime's, which hold `start` and `end`.
} gc_range;

/// Sets `start` and `end`. False until the runtime has started; or for good, if its GC has
/// segments and not regions, since other memory lies between those.
bool gc_range_find(cameo_scope *s, gc_range *range);

#endif
