// The figures of a process that each recording takes once a second. One that cannot be had is left
// out of its reading.
#ifndef CAMEO_RECORDING_COUNTERS_H
#define CAMEO_RECORDING_COUNTERS_H

/// Recordings hold these numbers, so a new counter goes last.
typedef enum {
    // Totals, from any start: only the difference of two has a meaning.
    RECORDING_COUNTER_CPU_TIME = 1, // nanoseconds
    RECORDING_COUNTER_QUOTA_PERIODS,
    RECORDING_COUNTER_THROTTLED_PERIODS,
    RECORDING_COUNTER_GEN0_COLLECTIONS, // a collection counts for its oldest generation alone
    RECORDING_COUNTER_GEN1_COLLECTIONS,
    RECORDING_COUNTER_GEN2_COLLECTIONS,
    RECORDING_COUNTER_GC_PAUSE_TIME, // nanoseconds

    // Levels.
    RECORDING_COUNTER_CPU_LIMIT, // thousandths of a core
    RECORDING_COUNTER_MEMORY_LIMIT,
    RECORDING_COUNTER_RESIDENT, // bytes: the sum of the next four
    RECORDING_COUNTER_RESIDENT_MANAGED,
    RECORDING_COUNTER_RESIDENT_OTHER,
    RECORDING_COUNTER_RESIDENT_FILES, // and shared memory
    RECORDING_COUNTER_RESIDENT_AGENT,
    RECORDING_COUNTER_HEAP_SIZE, // as the last collection left it
    RECORDING_COUNTER_POOL_THREADS,
    RECORDING_COUNTER_POOL_BUSY,
    RECORDING_COUNTER_POOL_QUEUE,
    RECORDING_COUNTER_THREADS,
    RECORDING_COUNTER_DESCRIPTORS,

    RECORDING_COUNTER_COST, // the nanoseconds of CPU time that this reading's levels took
    RECORDING_COUNTER_COUNT
} recording_counter_kind;

#endif
