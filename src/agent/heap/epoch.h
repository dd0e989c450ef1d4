// Tells whether objects may have moved. The heap is read with no lock, so a reader takes the epoch
// first, and trusts what it has read only if the epoch still holds. Safe in a signal handler.
#ifndef CAMEO_AGENT_HEAP_EPOCH_H
#define CAMEO_AGENT_HEAP_EPOCH_H

#include <stdbool.h>
#include <stdint.h>

/// Counts up, and is odd while the runtime is suspended.
uint32_t heap_epoch(void);

/// Whether `epoch` is even, and still the present one.
bool heap_epoch_holds(uint32_t epoch);

/// Keeps objects from moving until heap_hold_end: a collection waits for that as it does for
/// managed code. So a holder must be quick, and must not wait for the runtime. False, with nothing
/// held, while the runtime is suspended.
bool heap_hold_begin(void);
void heap_hold_end(void);

/// RuntimeSuspendFinished and RuntimeResumeStarted.
void heap_epoch_on_suspended(void);
void heap_epoch_on_resuming(void);

#endif
