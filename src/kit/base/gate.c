// A shared lock on one word, whose waiters poll. Calls the clock.
#include "kit/base/gate.h"

#include "kit/base/os.h"

enum {
    CLOSED = 1,
    ONE_CALL = 2,
    TIMEOUT_MS = 5000,
};

// Sleeps, unless the time is up. `*deadline` starts as zero.
static bool wait_more(uint64_t *deadline)
{
    const uint64_t now = cameo__monotonic_ms();
    if (!*deadline)
        *deadline = now + TIMEOUT_MS;
    if (now >= *deadline)
        return false;
    cameo__sleep_briefly();
    return true;
}

bool cameo__gate_try_enter(cameo__gate *gate)
{
    unsigned state = gate->state;
    while (!(state & CLOSED) && !gate->closing) {
        if (atomic_compare_exchange_weak(&gate->state, &state, state + ONE_CALL))
            return true;
    }
    return false;
}

bool cameo__gate_enter(cameo__gate *gate)
{
    uint64_t deadline = 0;
    while (gate->closing) {
        if (!wait_more(&deadline))
            return false;
    }
    // Being counted while it waits is what keeps the next suspension from going first.
    gate->state += ONE_CALL;
    while (gate->state & CLOSED) {
        if (!wait_more(&deadline)) {
            cameo__gate_leave(gate);
            return false;
        }
    }
    return true;
}

void cameo__gate_leave(cameo__gate *gate)
{
    gate->state -= ONE_CALL;
}

void cameo__gate_close(cameo__gate *gate)
{
    uint64_t deadline = 0;
    gate->closing = true;
    for (unsigned state = 0; !atomic_compare_exchange_strong(&gate->state, &state, CLOSED);
         state = 0) {
        if ((state & CLOSED) || !wait_more(&deadline))
            break;
    }
    gate->state |= CLOSED;
    gate->closing = false;
}

void cameo__gate_open(cameo__gate *gate)
{
    gate->state &= ~(unsigned)CLOSED;
}
