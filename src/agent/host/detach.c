// Waits for the calls of helper_thread.h, then asks the runtime to detach. Calls control.h and
// worker.h.
#include "agent/host/detach.h"

#include "agent/base/worker.h"
#include "agent/host/helper_thread.h"
#include "ipc/profilers.h"

enum {
    MAX_ATTACH_POLLS = 5000, // of a millisecond; a clock would run on while the process is stopped
    MAX_REQUESTS = 100,      // the runtime refuses until it has finished loading the profiler
};

#define POLL_PERIOD (10 * OS_MILLISECOND)
#define REQUEST_PERIOD (50 * OS_MILLISECOND)
#define HANG_UP_TIMEOUT (3 * OS_SECOND)
#define JOIN_TIMEOUT (2 * OS_SECOND)

static atomic_bool has_succeeded;

bool detach_await_attach(agent_control *control, const atomic_bool *is_complete)
{
    for (int i = 0; i < MAX_ATTACH_POLLS && !*is_complete; i++)
        os_sleep(OS_MILLISECOND);
    if (*is_complete)
        return true;
    agent_control_say(control, CHANNEL_FAILED, "%s",
                      "the runtime did not complete the attach, as happens after another profiler "
                      "has detached or failed to start\n"
                      "restart the program, and attach before that profiler is loaded");
    agent_control_close(control);
    return false;
}

static bool request(const atomic_bool *is_shutting_down)
{
    for (int i = 0; i < MAX_REQUESTS && !*is_shutting_down; i++) {
        if (cameo_succeeded(cameo_raw_request_profiler_detach(AGENT_DETACH_MS)))
            return true;
        os_sleep(REQUEST_PERIOD);
    }
    return false;
}

static void pass_time(agent_control *control, uint64_t deadline)
{
    if (control->channel >= 0 && os_monotonic_time() >= deadline) {
        worker_rename(AGENT_DETACHING_THREAD);
        agent_control_close(control);
    }
    os_sleep(POLL_PERIOD);
}

void detach_request(agent_control *control, const atomic_bool *is_shutting_down)
{
    has_succeeded = false;
    uint64_t deadline = os_monotonic_time() + HANG_UP_TIMEOUT;
    while (!helper_thread_wait(0) && !*is_shutting_down)
        pass_time(control, deadline);
    bool is_accepted = request(is_shutting_down);
    while (is_accepted && !has_succeeded && !*is_shutting_down)
        pass_time(control, deadline);
    if (!has_succeeded)
        agent_control_close(control);
}

void detach_on_succeeded(agent_control *control)
{
    has_succeeded = true;
    if (worker_join(JOIN_TIMEOUT))
        agent_control_close(control);
}
