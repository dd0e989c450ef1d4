// Counts the runtime's suspensions. Only one thread suspends it at a time. An attach or a detach
// may come between the two callbacks, so neither relies on the other.
#include "agent/heap/epoch.h"

#include <stdatomic.h>

static _Atomic uint32_t current;

uint32_t heap_epoch(void)
{
    return current;
}

bool heap_epoch_holds(uint32_t epoch)
{
    atomic_thread_fence(memory_order_acquire);
    return epoch % 2 == 0 && epoch == current;
}

void heap_epoch_on_suspended(void)
{
    current = (current + 1) | 1;
}

void heap_epoch_on_resuming(void)
{
    current = (current | 1) + 1;
}
