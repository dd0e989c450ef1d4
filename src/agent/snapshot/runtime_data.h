// Finds, in the runtime's data, what no API gives a profiler. Calls libc only.
#ifndef CAMEO_AGENT_SNAPSHOT_RUNTIME_DATA_H
#define CAMEO_AGENT_SNAPSHOT_RUNTIME_DATA_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define HEAP_DUMP_KEYWORD UINT64_C(0x100000)
#define HEAP_COLLECT_KEYWORD UINT64_C(0x800000) ///< By which other tools force their collection.

/// Call it first, during InitializeForAttach.
void runtime_data_start(void);

/// The runtime's copy of the keywords that all EventPipe sessions have asked for, by which it
/// decides whether to walk the heap. NULL unless HEAP_DUMP_KEYWORD is among them. A session's
/// keywords stay there after it ends, until the next session starts or ends.
_Atomic uint64_t *runtime_data_find_keywords(void);

/// Whether the program is between GC.TryStartNoGCRegion and GC.EndNoGCRegion. The second would
/// throw after a forced collection. Takes no lock.
bool runtime_data_is_in_no_gc_region(void);

/// Whether the runtime's table of profilers was found, which the next function needs.
bool runtime_data_has_profilers(void);

/// For a clone only: from now on, the runtime calls no profiler but this one.
void runtime_data_silence_other_profilers(void);

#endif
