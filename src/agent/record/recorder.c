// recorder.h, and the worker's loop.
#include "agent/record/recorder.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/base/worker.h"
#include "agent/host/detach.h"
#include "agent/host/fatal_signals.h"
#include "agent/host/helper_thread.h"
#include "agent/record/collector.h"
#include "agent/record/segments.h"
#include "agent/sources/cpu_clock_choice.h"
#include "agent/sources/source.h"
#include "recording/create.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    // For high rates, which fill the queue; and for a program's first second, when it loads
    // libraries and starts threads.
    QUICK_TICK_MS = 10,
    QUICK_ABOVE_FREQUENCY = 1000,
    THROW_TICKS = 4, // that throws may bring forward, between two reports of progress
    DEATH_WAIT_MS = 1000,
    FIRST_WITHOUT_SIGTERM_SHUTDOWN = 10,
};

#define PROGRESS_PERIOD (500 * OS_MILLISECOND)
// The longest that a stuck disk can hold up the program's exit.
#define JOIN_TIMEOUT (10 * OS_SECOND)
// The same for its death by a signal, whose thread may also hold a lock that the worker needs.
#define FATAL_SIGNAL_TIMEOUT (3 * OS_SECOND)

static agent_options options;
static agent_control control;
static char own_path[RECORDING_PATH_SIZE]; // of an output that no command gave us
static atomic_bool may_begin, is_shutting_down;
static atomic_bool is_dying, may_die; // of a signal
static atomic_int throw_ticks_left;
static bool has_failed; // to begin, after the worker was started

static void say_failure(const agent_error *error)
{
    agent_control_say(&control, CHANNEL_FAILED, "%s", error->text);
    if (own_path[0])
        unlink(own_path);
}

static bool wait_for_stop(int timeout_ms)
{
    bool told = agent_control_wait(&control, worker_alarm(), timeout_ms);
    return told || is_shutting_down || is_dying;
}

// Waits for Initialize to end or the attach to complete. False if told to stop meanwhile.
static bool await_beginning(void)
{
    if (control.attached) {
        has_failed = !detach_await_attach(&control, &may_begin);
        return !has_failed && !wait_for_stop(0);
    }
    bool told = false;
    while (!atomic_load(&may_begin)) {
        told |= wait_for_stop(TICK_MS);
        worker_acknowledge();
    }
    return !told;
}

static void say_progress(uint64_t now)
{
    sample_totals totals = samples_totals();
    agent_control_say(&control, CHANNEL_PROGRESS, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64,
                      now / OS_SECOND, totals.kept, totals.lost, collector_size());
}

// Waits out a tick, in which `wall` has several looks. True if told to stop.
static bool pass_tick(cameo_scope *s, int length_ms)
{
    if (!agent_options_want(&options, RECORDING_EVENT_WALL))
        return wait_for_stop(length_ms);
    for (int passed = 0; passed < length_ms; passed += SOURCE_LOOK_MS) {
        if (wait_for_stop(SOURCE_LOOK_MS))
            return true;
        collector_look(s);
    }
    return false;
}

static void record(cameo_scope *s)
{
    threads_add_current(); // the agent's own time belongs in the profile too
    uint64_t end = options.duration_ns ? samples_now() + options.duration_ns : UINT64_MAX;
    agent_segments pieces = segments_start(&control, options.piece_ms);
    for (uint64_t now = 0, next_progress = 0, written = 0; now < end;) {
        bool quick = now < OS_SECOND || options.frequency > QUICK_ABOVE_FREQUENCY;
        if (pass_tick(s, quick ? QUICK_TICK_MS : TICK_MS))
            return;
        worker_acknowledge();
        collector_tick(s);
        bool goes_on = segments_tick(s, &pieces);
        cameo_scope_close(s);
        if (!goes_on)
            return;

        now = samples_now();
        if (now >= next_progress) {
            if (collector_flush() != 0)
                return;
            say_progress(now);
            next_progress = now + PROGRESS_PERIOD;
            throw_ticks_left = THROW_TICKS;
        } else if (samples_totals().kept != written && collector_flush_samples() != 0) {
            return;
        }
        written = samples_totals().kept;
    }
}

static int open_perf_by_command(uint32_t tid, int signal, int64_t period)
{
    char request[64];
    (void)snprintf(request, sizeof request, "%" PRIu32 " %d %" PRId64, tid, signal, period);
    return agent_control_ask_for_clock(&control, request);
}

static void say_write_failure(int error)
{
    if (error == EBADF)
        agent_control_say(
            &control, CHANNEL_FAILED,
            "the recording stopped early: the program closed its descriptor\n"
            "attach with -p once the program has started; what was written can be read");
    else
        agent_control_say(&control, CHANNEL_FAILED,
                          "the recording stopped early: %s\n%s; what was written can be read",
                          strerror(error),
                          error == EFBIG ? "raise the limit on a file's size, `ulimit -f`"
                                         : "make room, or record to another disk");
}

static bool start_collecting(cameo_scope *s)
{
    agent_error error;
    cpu_clock_choice_set_opener(open_perf_by_command);
    if (!collector_start(s, control.output, &error)) {
        say_failure(&error);
        return false;
    }
    agent_control_say(&control, CHANNEL_STARTED, "%s", "");
    return true;
}

// The signal kills only if the program did not ignore or handle it before the runtime started.
static void await_death(void)
{
    for (int ms = 0; ms < DEATH_WAIT_MS && !is_shutting_down; ms++)
        os_sleep(OS_MILLISECOND);
    if (!is_shutting_down)
        agent_control_say(&control, CHANNEL_WARNING,
                          "a signal ended the recording, but the program runs on\n"
                          "attach with -p to record more");
}

static void work(void)
{
    bool is_wanted = await_beginning();
    if (has_failed)
        return;

    cameo_scope s;
    cameo_scope_open(&s);
    if (is_wanted && (!control.attached || start_collecting(&s)))
        record(&s);
    throw_ticks_left = 0;
    if (is_dying && is_wanted) { // stopping may wait for the thread that took the signal
        collector_tick(&s);
        collector_flush_samples();
    }
    int error = collector_stop(&s, is_shutting_down);
    if (error)
        say_write_failure(error);
    fatal_signals_stop();
    may_die = true;
    if (is_dying)
        await_death();
    collector_release(is_shutting_down);
    cameo_scope_close(&s);
    detach_request(&control, &is_shutting_down);
}

static void release_worker(void)
{
    atomic_store(&may_begin, true);
    worker_wake();
}

static bool open_own_output(const agent_settings *settings, agent_error *error)
{
    const char *path = agent_setting(settings, "CAMEO_OUTPUT");
    path = path ? path : "profile.cameo";
    control.output = descriptor_mark(recording_create(path, getpid(), own_path));
    if (control.output >= 0)
        return true;
    own_path[0] = '\0';
    return agent_fail(error,
                      "cannot create %.300s: %s\n"
                      "set CAMEO_OUTPUT to a file in a folder that the program can write to",
                      path, strerror(errno));
}

static bool prepare(cameo_scope *s, const agent_settings *settings, agent_error *error)
{
    if (!agent_options_read(settings, &options, error) ||
        !collector_plan(s, &options, settings->attached, error) ||
        (control.output < 0 && !open_own_output(settings, error)))
        return false;
    int refusal = worker_start(work);
    return !refusal || agent_fail(error, "cannot start a thread: %s", strerror(refusal));
}

// Runs in a signal handler.
static void end_before_death(void)
{
    is_dying = true;
    release_worker();
    uint64_t deadline = os_monotonic_time() + FATAL_SIGNAL_TIMEOUT;
    while (!may_die && os_monotonic_time() < deadline)
        os_sleep(200 * OS_MICROSECOND);
}

// At start-up the clocks are set here, not on the worker, so that they miss none of the program.
static bool start_at_launch(cameo_scope *s)
{
    has_failed = !start_collecting(s);
    if (!has_failed)
        fatal_signals_start(end_before_death, cameo_get_runtime_information(s).value.major >=
                                                  FIRST_WITHOUT_SIGTERM_SHUTDOWN);
    release_worker();
    if (has_failed) {
        collector_stop(s, false);
        collector_release(false);
        helper_thread_wait(UINT64_MAX);
        worker_join(JOIN_TIMEOUT);
    }
    return !has_failed;
}

cameo_hr recorder_initialize(cameo_scope *s, const agent_settings *settings)
{
    own_path[0] = '\0';
    may_begin = is_shutting_down = has_failed = false;
    is_dying = false;
    may_die = false;
    seccomp_start(settings->attached);
    if (agent_control_open(&control, settings) == AGENT_CONTROL_UNWANTED)
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;

    agent_error error;
    if (!prepare(s, settings, &error))
        say_failure(&error);
    else if (settings->attached || start_at_launch(s))
        return CAMEO_OK;
    agent_control_close(&control);
    return CAMEO_E_FAIL;
}

cameo_hr recorder_attach_complete(cameo_scope *s)
{
    (void)s;
    release_worker();
    return CAMEO_OK;
}

void recorder_on_throw(void)
{
    if (atomic_load_explicit(&throw_ticks_left, memory_order_relaxed) > 0 && throw_ticks_left-- > 0)
        worker_wake();
}

cameo_hr recorder_shutdown(cameo_scope *s)
{
    (void)s;
    atomic_store(&is_shutting_down, true);
    release_worker();
    worker_join(JOIN_TIMEOUT);
    return CAMEO_OK;
}

cameo_hr recorder_detach_succeeded(cameo_scope *s)
{
    (void)s;
    detach_on_succeeded(&control);
    return CAMEO_OK;
}
