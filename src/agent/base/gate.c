// Keeps the gate in one word: a flag for "open", and the number of threads inside.
#include "agent/base/gate.h"

#include "agent/base/os.h"

#include <stdatomic.h>

enum {
    OPEN = 1,
    ONE_THREAD = 2
};

static atomic_uint state;

bool gate_enter(void)
{
    // Reading first means that a closed gate empties, however many threads keep trying to enter.
    if (!(atomic_load_explicit(&state, memory_order_relaxed) & OPEN))
        return false;
    if (atomic_fetch_add(&state, ONE_THREAD) & OPEN)
        return true;
    gate_leave();
    return false;
}

void gate_leave(void)
{
    atomic_fetch_sub(&state, ONE_THREAD);
}

void gate_open(void)
{
    atomic_fetch_or(&state, OPEN);
}

void gate_close(void)
{
    atomic_fetch_and(&state, ~(unsigned)OPEN);
}

bool gate_wait_until_empty(uint64_t timeout_ns)
{
    return os_wait_for_zero(&state, timeout_ns);
}
