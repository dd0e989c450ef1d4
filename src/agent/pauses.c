// pauses.h. Each side raises its own flag and then reads the other's, and the worker gives way.
#include "agent/pauses.h"

#include "agent/os.h"

#include <stdatomic.h>

#define PATIENCE (5 * OS_SECOND)

static _Atomic uint64_t paused_since; // 0 while the program runs
static atomic_bool is_held_off;

void pauses_forget(void)
{
    paused_since = 0;
}

bool pauses_hold_off(void)
{
    for (;;) {
        is_held_off = true;
        uint64_t since = paused_since;
        if (!since)
            return true;
        is_held_off = false;
        if (os_monotonic_time() - since > PATIENCE)
            return false;
        os_sleep(200 * OS_MICROSECOND);
    }
}

void pauses_allow(void)
{
    is_held_off = false;
}

void pauses_on_start(void)
{
    paused_since = os_monotonic_time();
    while (is_held_off)
        os_sleep(20 * OS_MICROSECOND);
}

void pauses_on_end(void)
{
    paused_since = 0;
}
