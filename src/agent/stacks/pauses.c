// Code that leaves a stack is freed only with its module, or, for a dynamic method, after two more
// collections. So it is alive until an unloading, or the second suspension.
#include "agent/stacks/pauses.h"

#include "agent/base/os.h"
#include "agent/heap/epoch.h"

#define MAX_HOLD OS_SECOND // in case the runtime's answer waits for the thread that is held

static _Atomic uint64_t suspending_since;
static atomic_bool is_for_collection;
static _Atomic uint32_t collections, ended, code_time;
static atomic_uint code_holders;

void pauses_start(void)
{
    pauses_on_resuming(); // the last run may have ended in a suspension
    ended = 0;
    is_for_collection = true; // unless it is seen to begin
}

uint32_t pauses_ended(void)
{
    return ended;
}

bool pauses_has_lasted(uint64_t time)
{
    uint64_t since = suspending_since;
    return since && os_monotonic_time() - since >= time;
}

uint32_t pauses_wait_for_heap(uint64_t deadline)
{
    uint32_t epoch;
    while ((epoch = heap_epoch()) % 2 != 0 && os_monotonic_time() < deadline)
        os_sleep(OS_POLL_PERIOD);
    return epoch;
}

uint32_t pauses_collections(void)
{
    return collections;
}

uint32_t pauses_code_time(void)
{
    return code_time;
}

bool pauses_hold_code(uint32_t time)
{
    code_holders++;
    if (code_time - time <= 1)
        return true;
    code_holders--;
    return false;
}

void pauses_release_code(void)
{
    code_holders--;
}

void pauses_on_suspending(cameo_suspend_reason reason)
{
    is_for_collection = reason == CAMEO_SUSPEND_FOR_GC || reason == CAMEO_SUSPEND_FOR_GC_PREP;
    suspending_since = os_monotonic_time();
}

void pauses_on_suspended(void)
{
    collections += is_for_collection;
    code_time++;
    os_wait_for_zero(&code_holders, MAX_HOLD);
    heap_epoch_on_suspended();
}

void pauses_on_resuming(void)
{
    ended++;
    suspending_since = 0;
    heap_epoch_on_resuming();
}

void pauses_on_unloading(void)
{
    code_time += 2;
    os_wait_for_zero(&code_holders, MAX_HOLD);
}
