// Its steps for lifecycle.h, and its callbacks. It starts no EventPipe session, never suspends the
// runtime, and makes no call on the worker that waits for a suspension.
#include "agent/stacks/profiler.h"

#include "agent/async/logical_stack.h"
#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/base/thread_list.h"
#include "agent/base/worker.h"
#include "agent/code/code_map.h"
#include "agent/heap/epoch.h"
#include "agent/heap/thread_pool.h"
#include "agent/host/lifecycle.h"
#include "agent/host/process.h"
#include "agent/requests/protocol_search.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/arena.h"
#include "agent/stacks/all_chains.h"
#include "agent/stacks/all_threads.h"
#include "agent/stacks/facts.h"
#include "agent/stacks/named_objects.h"
#include "agent/stacks/pauses.h"
#include "agent/stacks/runtime_threads.h"
#include "agent/stacks/wait_frames.h"
#include "ipc/profilers.h"

#include <errno.h>
#include <string.h>

#define NO_MEMORY "the program has no memory left for its stacks to be read"
#define LONG_PAUSE (200 * OS_MILLISECOND)
#define DETACH_TIME (500 * OS_MILLISECOND)
#define BACKLOG_TIME (100 * OS_MILLISECOND)
#define BACKLOG_PERIOD (10 * OS_MILLISECOND)

enum {
    FIRST_RUNTIME = 8
};

typedef struct {
    thread_pool_reader reader;
    thread_pool_state last;
    uint64_t first_time; // of a reading that found a queue
    bool was_empty;
} pool_watch;

static recording_writer *writer;
static bool has_code_map, is_stopping;
static uint64_t start_time, resumed_time;
static unsigned earlier_agents; // copies of this library that wait for the runtime to resume

static bool must_stop(void)
{
    is_stopping = is_stopping || lifecycle_wait(0);
    return is_stopping;
}

// A suspension from before the attach shows only in that the threads cannot be listed.
static bool is_paused(void)
{
    return (runtime_threads_is_blocked() && !pauses_ended()) || pauses_has_lasted(LONG_PAUSE / 2);
}

// Returns whether the runtime is still suspended after a wait that most collections do not need.
static bool wait_for_runtime(void)
{
    while (runtime_threads_is_listing() || pauses_has_lasted(0)) {
        if (os_monotonic_time() - start_time >= LONG_PAUSE)
            return is_paused();
        os_sleep(OS_POLL_PERIOD);
    }
    return false;
}

static bool prepare(cameo_scope *s, const agent_settings *settings, agent_error *error)
{
    (void)settings;
    has_code_map = is_stopping = false;
    resumed_time = 0;
    earlier_agents = 0;
    pauses_start();
    cameo_runtime_info runtime = cameo_get_runtime_information(s).value;
    if (runtime.major < FIRST_RUNTIME)
        return agent_fail(error,
                          "the program runs on .NET %s, whose stacks cameo cannot read\n"
                          "run it on .NET 8 or later, or use `cameo record -e wall`",
                          runtime.version);
    cameo_hr hr = cameo_set_event_mask2(
        s, CAMEO_MONITOR_MODULE_LOADS | CAMEO_MONITOR_THREADS | CAMEO_MONITOR_SUSPENDS, 0);
    return cameo_succeeded(hr) ||
           agent_fail(error, "the runtime refused the agent's event mask: %s", cameo_hr_name(hr));
}

static bool start(cameo_scope *s, agent_error *error)
{
    cameo_runtime_info runtime = cameo_get_runtime_information(s).value;
    if (!(writer = recording_writer_open(lifecycle_control()->output)))
        return agent_fail(error, "cannot write the stacks: %s", strerror(errno));
    process_describe(writer, runtime.version, true);
    heap_learn_start();
    protocol_search_reset();
    if (!(has_code_map = code_map_start()))
        return agent_fail(error, NO_MEMORY);
    start_time = os_monotonic_time();
    runtime_threads_start(runtime.major);
    if (!runtime_threads_are_known())
        recording_write(writer, &(recording_note){.text = "the holders of locks, and so deadlocks, "
                                                          "are found only on .NET 8 to 10"});
    cameo_hr hr = code_map_add_modules(s);
    if (cameo_failed(hr))
        return agent_fail(error, "the runtime would not list its modules: %s", cameo_hr_name(hr));
    code_map_watch_methods(s);
    request_labels_tick(runtime.major);
    heap_learn_tick(s, writer);
    agent_control_send(lifecycle_control(), CHANNEL_STARTED, "%s", "");
    return true;
}

// Until there is one reading, it waits for a moment between collections.
static void read_pool(cameo_scope *s, pool_watch *pool)
{
    uint64_t deadline = pool->first_time ? 0 : os_monotonic_time() + LONG_PAUSE;
    thread_pool_state now;
    uint32_t epoch;
    do {
        epoch = pauses_wait_for_heap(deadline);
        now = thread_pool_read(s, &pool->reader);
    } while (!heap_epoch_holds(epoch) && os_monotonic_time() < deadline);
    if (now.queued == THREAD_POOL_UNKNOWN || now.threads == THREAD_POOL_UNKNOWN)
        return;
    pool->last = now;
    pool->was_empty |= now.queued == 0;
    pool->first_time = pool->first_time ? pool->first_time : os_monotonic_time();
}

// A healthy pool has a queue too, but not for long.
static void write_pool(cameo_scope *s, pool_watch *pool)
{
    for (read_pool(s, pool); pool->first_time && !pool->was_empty &&
                             os_monotonic_time() - pool->first_time < BACKLOG_TIME;
         read_pool(s, pool))
        os_sleep(BACKLOG_PERIOD);
    if (!pool->first_time)
        return;
    facts_write_number(writer, STACKS_POOL_THREADS, (uint64_t)pool->last.threads);
    facts_write_number(writer, STACKS_POOL_QUEUED, (uint64_t)pool->last.queued);
    facts_write_number(writer, STACKS_POOL_BACKLOG, !pool->was_empty);
}

static void run(cameo_scope *s)
{
    pool_watch pool = {0};
    if (thread_list_position(os_thread_id(), &(thread_position){0}) == THREAD_UNKNOWN)
        agent_control_send(lifecycle_control(), CHANNEL_FAILED, "%s",
                           "the program cannot read /proc/self/task/TID/syscall, so its waiting "
                           "threads have no stacks\nrun it without setuid, file capabilities or a "
                           "sandbox that hides the file");
    bool was_paused = wait_for_runtime();
    uint32_t pauses = pauses_ended();
    read_pool(s, &pool);
    bool has_memory = all_threads_write(s, writer, must_stop);
    was_paused = was_paused && pauses == pauses_ended() && is_paused();
    facts_write_number(writer, STACKS_PAUSED, was_paused);
    read_pool(s, &pool);
    recording_writer_flush(writer);
    if (has_memory && !must_stop() && !(was_paused && heap_epoch() % 2 != 0))
        has_memory = all_chains_write(s, writer, must_stop);
    write_pool(s, &pool);
    if (!has_memory)
        agent_control_send(lifecycle_control(), CHANNEL_FAILED, "%s", NO_MEMORY);
}

static void count_if_waiting(uint32_t tid)
{
    char name[32] = "";
    thread_list_name(tid, name, sizeof name);
    earlier_agents += strcmp(name, AGENT_WAITING_THREAD) == 0;
}

// The runtime takes 0.3 s to detach, so the command is told first. While it is
// paused it cannot detach at all, and a request would block every later attach.
static void stop(cameo_scope *s)
{
    (void)s;
    int error = writer ? recording_writer_close(writer) : 0;
    if (error)
        agent_control_send(lifecycle_control(), CHANNEL_FAILED, "cannot write the stacks: %s",
                           strerror(error));
    if (writer)
        agent_control_send(lifecycle_control(), CHANNEL_PROGRESS, "%s", "");
    if (writer && is_paused()) {
        thread_list_visit(count_if_waiting);
        worker_rename(AGENT_WAITING_THREAD);
        agent_control_close(lifecycle_control());
    }
    writer = NULL;
    runtime_threads_stop();
    named_objects_clear();
    wait_frames_clear();
    logical_stack_clear();
    if (has_code_map && !lifecycle_is_shutting_down())
        code_map_stop();
    arena_free_all();
}

// Agents that have waited take turns. If several requests to detach are pending, the runtime sleeps
// five seconds for each, and answers no attach meanwhile.
static bool must_stay(void)
{
    uint64_t now = os_monotonic_time();
    if (is_paused())
        resumed_time = 0;
    else if (!resumed_time)
        resumed_time = now;
    return !resumed_time || now - resumed_time < earlier_agents * DETACH_TIME;
}

static const lifecycle_steps steps = {
    .needs_command = true,
    .shutdown_timeout = 5 * OS_SECOND,
    .prepare = prepare,
    .start = start,
    .run = run,
    .stop = stop,
    .must_stay = must_stay,
};

static cameo_hr initialize(cameo_scope *s)
{
    (void)s;
    return CAMEO_E_PROFILER_CANCEL_ACTIVATION; // it only attaches
}

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    seccomp_start(true);
    return lifecycle_initialize(s, &steps,
                                &(agent_settings){true, (const char *)data.data, data.size});
}

static cameo_hr module_load_finished(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    if (cameo_succeeded(status))
        code_map_on_module_loaded(s, module);
    return CAMEO_OK;
}

static cameo_hr module_unload_started(cameo_scope *s, cameo_module_id module)
{
    pauses_on_unloading();
    code_map_on_module_unloading(s, module);
    heap_learn_on_unload(module);
    return CAMEO_OK;
}

static cameo_hr runtime_suspend_started(cameo_scope *s, cameo_suspend_reason reason)
{
    (void)s;
    pauses_on_suspending(reason);
    heap_learn_on_suspending(reason);
    return CAMEO_OK;
}

static cameo_hr runtime_suspend_finished(cameo_scope *s)
{
    (void)s;
    pauses_on_suspended();
    return CAMEO_OK;
}

static cameo_hr runtime_resume_started(cameo_scope *s)
{
    (void)s;
    pauses_on_resuming();
    return CAMEO_OK;
}

static cameo_hr runtime_resume_finished(cameo_scope *s)
{
    (void)s;
    heap_learn_on_resumed();
    return CAMEO_OK;
}

static cameo_hr thread_created(cameo_scope *s, cameo_thread_id thread)
{
    (void)s, (void)thread;
    runtime_threads_on_created();
    return CAMEO_OK;
}

static cameo_hr thread_destroyed(cameo_scope *s, cameo_thread_id thread)
{
    (void)s;
    runtime_threads_on_destroyed(thread);
    return CAMEO_OK;
}

const cameo_profiler agent_stacks_profiler = {
    .guid = CAMEO_GUID(AGENT_STACKS_GUID),
    LIFECYCLE_CALLBACKS,
    .initialize = initialize,
    .initialize_for_attach = initialize_for_attach,
    .profiler_attach_complete = lifecycle_attach_complete,
    .module_load_finished = module_load_finished,
    .module_unload_started = module_unload_started,
    .runtime_suspend_started = runtime_suspend_started,
    .runtime_suspend_finished = runtime_suspend_finished,
    .runtime_suspend_aborted = runtime_resume_started,
    .runtime_resume_started = runtime_resume_started,
    .runtime_resume_finished = runtime_resume_finished,
    .thread_created = thread_created,
    .thread_destroyed = thread_destroyed,
};
