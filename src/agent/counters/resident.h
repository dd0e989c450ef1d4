// Counts the resident memory in parts of this process, as the kernel does for RssAnon. It reads the
// page tables, and touches none of the pages. Calls libc only.
#ifndef CAMEO_AGENT_COUNTERS_RESIDENT_H
#define CAMEO_AGENT_COUNTERS_RESIDENT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int fd;
    bool can_scan; ///< By the request of Linux 6.7, which skips what is not mapped.
    bool has_failed;
    uint64_t wanted_bits;
    uint64_t bytes; ///< The sum so far.
} resident_counter;

/// With `may_scan` false, it makes no calls but those that read a file.
resident_counter resident_open(bool may_scan);

/// Adds anonymous memory, all of it mapped.
void resident_add(resident_counter *counter, uintptr_t start, uintptr_t end);

/// Adds a range of which most may be only reserved.
void resident_add_sparse(resident_counter *counter, uintptr_t start, uintptr_t end);

/// Whether it is quicker to count all but the range, in a process with so much anonymous memory.
bool resident_is_quicker_outside(const resident_counter *counter, uintptr_t start, uintptr_t end,
                                 uint64_t anonymous);

/// Adds the process's anonymous memory outside the range. Only for a counter that cannot scan.
void resident_add_outside(resident_counter *counter, uintptr_t start, uintptr_t end);

/// False if a sum is incomplete.
bool resident_close(resident_counter *counter);

#endif
