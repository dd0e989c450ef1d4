// Follows the sampled mappings, and asks the kernel how much of each is memory. For the worker.
#ifndef CAMEO_AGENT_NATIVEMEM_MAPPED_MEMORY_H
#define CAMEO_AGENT_NATIVEMEM_MAPPED_MEMORY_H

#include "agent/nativemem/mapped_ranges.h"

/// Applies what is in mapping_log.h. Ranges that cannot be followed are dropped, and counted.
void mapped_memory_update(mapped_ranges *set);

/// Reads which parts of the ranges can still be accessed, for mapped_memory_size.
void mapped_memory_survey(mapped_ranges *set);

/// The bytes that are left of a mapping. Of one that only reserved its addresses, the pages that
/// have been touched.
uint64_t mapped_memory_size(mapped_ranges *set, mapping_change made, bool is_reserved);

#endif
