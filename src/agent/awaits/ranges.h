// The address ranges of the GC's small objects, by generation. For the worker.
#ifndef CAMEO_AGENT_AWAITS_RANGES_H
#define CAMEO_AGENT_AWAITS_RANGES_H

#include <cameo.h>

enum {
    RANGES_MAX = 16384,
    RANGES_OLDEST = 2,
};

typedef struct {
    uintptr_t start, end;
} address_range;

typedef struct {
    uintptr_t start;
    uintptr_t used_end; ///< As the last collection left it.
    uintptr_t end;      ///< Beyond that in generation 0, where not all of it may be readable.
    unsigned generation;
} generation_range;

typedef struct {
    size_t count;
    generation_range items[RANGES_MAX]; ///< By rising address.
} generation_ranges;

/// The runtime gives the ranges only after a collection that the agent has seen. Until then they
/// are the mappings that may be the GC's, all as generation 0.
void ranges_read(cameo_scope *s, bool has_collected, generation_ranges *ranges);

/// The first range that ends after `address`, or NULL.
const generation_range *ranges_from(const generation_ranges *ranges, uintptr_t address);

/// 0 if it is in no range.
unsigned ranges_generation(const generation_ranges *ranges, uintptr_t address);

#endif
