// Carries the changes to the address space, in their order, from any thread to the worker. Static,
// lock-free and safe in a signal handler; calls nothing.
//
// Log a range as gone before the call that unmaps it, and as mapped after the call that maps it.
// Then no other thread's use of that address can be logged out of order.
#ifndef CAMEO_AGENT_NATIVEMEM_MAPPING_LOG_H
#define CAMEO_AGENT_NATIVEMEM_MAPPING_LOG_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MAPPING_LOG_SIZE = 1 << 16
};

/// Whatever was in the range is gone.
typedef struct {
    uintptr_t start, end;
    uint64_t id; ///< Of the sampled mapping that is there now, or 0.
} mapping_change;

/// Returns the change's number, which is its id if it is sampled. Numbers rise from 1. It is 0 if
/// the log is full.
uint64_t mapping_log_add(uintptr_t start, uintptr_t end, bool is_sampled);

/// Whether the worker should be woken for the change with this number.
bool mapping_log_is_filling(uint64_t number);

// The rest is for one reader.

/// False if there is no more for now.
bool mapping_log_read(mapping_change *change);

/// Whether the change with this number is still to be read.
bool mapping_log_is_pending(uint64_t number);

/// Whether a change was lost since the last mapping_log_skip_all.
bool mapping_log_has_overflowed(void);

void mapping_log_skip_all(void);

#endif
