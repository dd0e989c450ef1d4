// What is left of each sampled mapping, as parts of it are unmapped or mapped over. Calls nothing.
#ifndef CAMEO_AGENT_NATIVEMEM_MAPPED_RANGES_H
#define CAMEO_AGENT_NATIVEMEM_MAPPED_RANGES_H

#include "agent/nativemem/mapping_log.h"

#include <stddef.h>

enum {
    MAPPED_RANGES_MAX = 32768
};

typedef struct {
    uintptr_t start, end;
    uint64_t id;
    uint64_t bytes; ///< For the caller: how much of it is memory.
} mapped_range;

/// Starts as zeroes. The ranges are in rising order, and do not overlap.
typedef struct {
    size_t count;
    mapped_range ranges[MAPPED_RANGES_MAX];
} mapped_ranges;

/// False if a range had to be left out for lack of room.
bool mapped_ranges_apply(mapped_ranges *set, mapping_change change);

/// The index of the first range that ends after `address`, or the count.
size_t mapped_ranges_after(const mapped_ranges *set, uintptr_t address);

/// The next part of the mapping that `made` made: the first if `part` is NULL; or NULL.
mapped_range *mapped_ranges_next_part(mapped_ranges *set, mapping_change made, mapped_range *part);

void mapped_ranges_remove(mapped_ranges *set, mapping_change made);

#endif
