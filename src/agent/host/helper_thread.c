// Counts the calls that are under way on other threads. Calls worker.h.
#include "agent/host/helper_thread.h"

#include "agent/base/worker.h"

#include <stdatomic.h>

#define POLL_PERIOD (200 * OS_MICROSECOND)

typedef struct {
    helper_thread_call *call;
    atomic_bool has_begun;
} errand;

static atomic_uint under_way;

static void call_in_scope(helper_thread_call *call)
{
    cameo_scope s;
    cameo_scope_open(&s);
    call(&s);
    cameo_scope_close(&s);
}

static void *run_errand(void *argument)
{
    errand *e = argument;
    helper_thread_call *call = e->call;
    e->has_begun = true; // which ends the life of `e`
    call_in_scope(call);
    under_way--;
    return NULL;
}

bool helper_thread_start(helper_thread_call *call)
{
    errand e = {.call = call};
    under_way++;
    if (!worker_send_errand(run_errand, &e)) {
        under_way--;
        return false;
    }
    while (!e.has_begun)
        os_sleep(POLL_PERIOD);
    return true;
}

bool helper_thread_wait(uint64_t timeout_ns)
{
    uint64_t start = os_monotonic_time();
    while (under_way) {
        if (os_monotonic_time() - start >= timeout_ns)
            return false;
        os_sleep(POLL_PERIOD);
    }
    return true;
}

void helper_thread_finish(helper_thread_call *call)
{
    if (!helper_thread_start(call))
        call_in_scope(call);
}
