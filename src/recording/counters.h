// The figures of a process that each recording takes once a second.
#ifndef CAMEO_RECORDING_COUNTERS_H
#define CAMEO_RECORDING_COUNTERS_H

/// Recordings hold these numbers, so a new counter goes last.
typedef enum {
    RECORDING_COUNTER_CPU_TIME = 1,
    RECORDING_COUNTER_COUNT
} recording_counter_kind;

#endif
