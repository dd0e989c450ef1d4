// Counts the runtime's suspensions. Only one thread suspends it at a time. An attach or a detach
// may come between the two callbacks, so neither relies on the other.
#include "agent/heap/epoch.h"

#include "agent/base/os.h"

#include <stdatomic.h>

static _Atomic uint32_t current, holders;

uint32_t heap_epoch(void)
{
    return current;
}

bool heap_epoch_holds(uint32_t epoch)
{
    atomic_thread_fence(memory_order_acquire);
    return epoch % 2 == 0 && epoch == current;
}

bool heap_hold_begin(void)
{
    if (current % 2 != 0)
        return false;
    holders++;
    if (current % 2 == 0)
        return true;
    holders--;
    return false;
}

void heap_hold_end(void)
{
    holders--;
}

// A holder that takes longer than these spins has lost its core.
void heap_epoch_on_suspended(void)
{
    enum {
        SPINS = 20000
    };
    current = (current + 1) | 1;
    for (unsigned i = 0; holders; i++) {
        if (i >= SPINS)
            os_sleep(20 * OS_MICROSECOND);
    }
}

void heap_epoch_on_resuming(void)
{
    current = (current | 1) + 1;
}
