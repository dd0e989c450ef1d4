// Runs a profiler's steps from the runtime's callbacks and on the worker, then detaches it.
#include "agent/host/lifecycle.h"

#include "agent/base/worker.h"
#include "agent/host/helper_thread.h"
#include "ipc/profilers.h"

#include <stdatomic.h>
#include <string.h>

enum {
    INITIALIZE_POLL_MS = 50,
    MAX_ATTACH_POLLS = 5000, // of a millisecond; a clock would run on while the process is stopped
    MAX_DETACH_REQUESTS = 100, // the runtime refuses until it has finished loading the profiler
    // What the runtime is told that a detach will take. It never checks sooner than this; and if
    // twice this has passed by the time that its thread wakes, it sleeps for five seconds.
    EXPECTED_DETACH_MS = 300,
};

#define DETACH_POLL_PERIOD (10 * OS_MILLISECOND)
#define DETACH_REQUEST_PERIOD (50 * OS_MILLISECOND)
#define DISCONNECT_TIMEOUT (3 * OS_SECOND)
#define DETACH_JOIN_TIMEOUT (2 * OS_SECOND)

typedef struct {
    const lifecycle_steps *steps;
    agent_control control;
    atomic_bool may_begin; // Initialize has started the profiler, or the attach is complete
    bool start_has_failed; // in Initialize, which then cleans up
    atomic_bool is_stop_requested, is_shutting_down;
} lifecycle;

// Static, because the runtime's callbacks take no context.
static lifecycle current = {.control.channel = -1};
// Not reset with that: a worker that outlasts DETACH_JOIN_TIMEOUT must still see it.
static atomic_bool has_detached;

agent_control *lifecycle_control(void)
{
    return &current.control;
}

bool lifecycle_is_shutting_down(void)
{
    return current.is_shutting_down;
}

// The flag is read first too, in case the wake that came with it has been cleared.
bool lifecycle_wait(int timeout_ms)
{
    return current.is_stop_requested ||
           agent_control_wait(&current.control, worker_wake_fd(), timeout_ms) ||
           current.is_stop_requested;
}

static void release_worker(void)
{
    current.may_begin = true;
    worker_wake();
}

void lifecycle_request_stop(void)
{
    current.is_stop_requested = true;
    release_worker();
}

static bool report_failure(const agent_error *error)
{
    agent_control_send(&current.control, CHANNEL_FAILED, "%s", error->text);
    return false;
}

static bool start(cameo_scope *s)
{
    agent_error error;
    return !current.steps->start || current.steps->start(s, &error) || report_failure(&error);
}

static bool request_detach(void)
{
    for (int i = 0; i < MAX_DETACH_REQUESTS && !current.is_shutting_down; i++) {
        if (cameo_succeeded(cameo_raw_request_profiler_detach(EXPECTED_DETACH_MS)))
            return true;
        os_sleep(DETACH_REQUEST_PERIOD);
    }
    return false;
}

// Disconnecting tells the command that it may attach again, so it follows the detach. But the
// runtime can put that off for minutes, and the command is not kept waiting: its output is
// complete.
static void sleep_while_detaching(uint64_t disconnect_time)
{
    if (current.control.channel >= 0 && os_monotonic_time() >= disconnect_time) {
        worker_rename(AGENT_DETACHING_THREAD);
        agent_control_close(&current.control);
    }
    os_sleep(DETACH_POLL_PERIOD);
}

static bool must_stay(void)
{
    return !helper_thread_wait(0) || (current.steps->must_stay && current.steps->must_stay());
}

static void detach(void)
{
    has_detached = false;
    uint64_t disconnect_time = os_monotonic_time() + DISCONNECT_TIMEOUT;
    while (must_stay() && !current.is_shutting_down)
        sleep_while_detaching(disconnect_time);
    bool is_accepted = request_detach();
    while (is_accepted && !has_detached && !current.is_shutting_down)
        sleep_while_detaching(disconnect_time);
    if (!has_detached)
        agent_control_close(&current.control);
}

// If false, do not detach: a runtime that has lost track of the agent crashes when asked to.
static bool wait_for_attach(void)
{
    for (int i = 0; i < MAX_ATTACH_POLLS && !current.may_begin; i++)
        os_sleep(OS_MILLISECOND);
    if (current.may_begin)
        return true;
    agent_control_send(&current.control, CHANNEL_FAILED, "%s",
                       "the runtime did not complete the attach, as happens after another profiler "
                       "has detached or failed to start\n"
                       "restart the program, and attach before that profiler is loaded");
    agent_control_close(&current.control);
    return false;
}

// Returns whether the worker was told to stop meanwhile.
static bool wait_for_initialize(void)
{
    bool must_stop = false;
    while (!current.may_begin) {
        must_stop |= lifecycle_wait(INITIALIZE_POLL_MS);
        worker_clear_wake();
    }
    return must_stop;
}

static void worker_main(void)
{
    bool attached = current.control.attached;
    if (attached && !wait_for_attach())
        return;
    bool must_stop = attached ? lifecycle_wait(0) : wait_for_initialize();
    if (current.start_has_failed)
        return;

    cameo_scope s;
    cameo_scope_open(&s);
    if (!must_stop && (!attached || start(&s)))
        current.steps->run(&s);
    current.steps->stop(&s);
    cameo_scope_close(&s);
    detach();
}

static bool prepare_and_start_worker(cameo_scope *s, const agent_settings *settings)
{
    agent_error error;
    if (!current.steps->prepare(s, settings, &error))
        return report_failure(&error);
    int refusal = worker_start(worker_main);
    if (!refusal)
        return true;
    agent_fail(&error,
               "cannot start a thread: %s\ncheck the program's limits on memory and threads",
               strerror(refusal));
    return report_failure(&error);
}

cameo_hr lifecycle_initialize(cameo_scope *s, const lifecycle_steps *steps,
                              const agent_settings *settings)
{
    current = (lifecycle){.steps = steps};
    agent_control_answer answer = agent_control_open(&current.control, settings);
    if (answer == AGENT_CONTROL_DECLINED ||
        (answer == AGENT_CONTROL_NO_COMMAND && steps->needs_command))
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;

    bool has_worker = prepare_and_start_worker(s, settings);
    if (has_worker && !settings->attached) {
        // Set only on failure: after a start, a fatal signal may have released the worker already.
        if (!start(s))
            current.start_has_failed = true;
        release_worker();
    }
    if (has_worker && !current.start_has_failed)
        return CAMEO_OK;

    steps->stop(s);
    helper_thread_wait(UINT64_MAX);
    if (has_worker)
        worker_join(steps->shutdown_timeout);
    if (steps->unload)
        steps->unload();
    agent_control_close(&current.control);
    return CAMEO_E_FAIL;
}

cameo_hr lifecycle_attach_complete(cameo_scope *s)
{
    (void)s;
    release_worker();
    return CAMEO_OK;
}

cameo_hr lifecycle_detach_succeeded(cameo_scope *s)
{
    (void)s;
    if (current.steps->unload)
        current.steps->unload();
    has_detached = true;
    if (worker_join(DETACH_JOIN_TIMEOUT))
        agent_control_close(&current.control);
    return CAMEO_OK;
}

cameo_hr lifecycle_shutdown(cameo_scope *s)
{
    (void)s;
    current.is_shutting_down = true;
    lifecycle_request_stop();
    worker_join(current.steps->shutdown_timeout);
    return CAMEO_OK;
}

// The main slot is left for a profiler that needs it, such as an APM agent.
cameo_hr lifecycle_load_as_notification_only(cameo_scope *s, bool *notification_only)
{
    (void)s;
    *notification_only = true;
    return CAMEO_OK;
}

// The agent reports its own failures, and the kit must not write to the program's standard error.
void lifecycle_discard_log(const char *line)
{
    (void)line;
}
