// Submits the sample of an allocation, from inside the allocator's call. That may be anywhere: in
// the loader's lock, in a signal handler, in a child of fork or vfork, or on a thread that is
// ending. So it takes no lock, allocates nothing, keeps errno, is no cancellation point, and moves
// to a stack of the agent's.
#ifndef CAMEO_AGENT_NATIVEMEM_CAPTURE_H
#define CAMEO_AGENT_NATIVEMEM_CAPTURE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ALLOCATION_BLOCK,
    ALLOCATION_MAPPING,
    ALLOCATION_RESERVATION, ///< A mapping of which only the touched pages are memory.
} allocation_kind;

/// The `data` of a sample.
typedef struct {
    allocation_kind kind;
    const char *function;
    uintptr_t start, size;
    uintptr_t caller, caller_sp; ///< The return address, and the stack pointer after the return.
    uint64_t id;                 ///< In blocks.h or mapping_log.h. capture_allocation sets it.
} allocation;

/// Adds the allocation to blocks.h or mapping_log.h, and submits it as so many bytes. If that
/// cannot be done, `id` stays 0.
void capture_allocation(allocation *made, uint64_t bytes);

/// As worker_wake, under the rules above.
void capture_wake_worker(void);

// These three are for the worker, or before there is one.

/// Takes its stacks from the arena. False if there is no memory.
bool capture_start(void);

/// Call it after each refresh of the code map.
void capture_tick(uint64_t elapsed_ns);

/// Call it while the gate is closed.
void capture_stop(void);

#endif
