// The profiler behind `cameo trace`: how it starts, and how it stops and detaches. The callbacks
// write their own events, so its thread only waits to be told to stop.
#include "agent/trace/trace.h"

#include "agent/base/os.h"
#include "agent/base/worker.h"
#include "agent/host/detach.h"
#include "agent/host/helper_thread.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

enum {
    CHECK_MS = 250
};

#define JOIN_TIMEOUT (2 * OS_SECOND)

static agent_control control;
static atomic_bool is_attach_complete, is_shutting_down;
static bool has_session;

static cameo_hr subscribe(cameo_scope *s, bool is_attached)
{
    // None of these changes the code that runs, or turns background collections off.
    static const uint32_t flags[TRACE_KIND_COUNT] = {
        // Listing what is present needs to hear of modules that unload.
        [TRACE_ASSEMBLY] = CAMEO_MONITOR_ASSEMBLY_LOADS | CAMEO_MONITOR_MODULE_LOADS,
        [TRACE_MODULE] = CAMEO_MONITOR_ASSEMBLY_LOADS | CAMEO_MONITOR_MODULE_LOADS,
        [TRACE_CLASS] = CAMEO_MONITOR_CLASS_LOADS,
        [TRACE_JIT] = CAMEO_MONITOR_JIT_COMPILATION,
        [TRACE_THREAD] = CAMEO_MONITOR_THREADS,
        [TRACE_GC] = CAMEO_MONITOR_SUSPENDS,
        [TRACE_EXCEPTION] = CAMEO_MONITOR_EXCEPTIONS | CAMEO_ENABLE_STACK_SNAPSHOT,
    };
    uint32_t low = 0;
    for (trace_kind kind = 0; kind < TRACE_KIND_COUNT; kind++)
        low |= trace_log_wants_kind(kind) ? flags[kind] : 0;
    uint32_t high = trace_log_wants_kind(TRACE_GC) ? CAMEO_HIGH_BASIC_GC : 0;
    if (!trace_log_wants_kind(TRACE_EXCEPTION) || !trace_throws_need_a_session(s))
        return cameo_set_event_mask2(s, low, high);
    CAMEO_CHECK(cameo_set_event_mask2(s, low & ~(uint32_t)CAMEO_MONITOR_EXCEPTIONS,
                                      high | CAMEO_HIGH_MONITOR_EVENT_PIPE));
    has_session = true;
    return trace_throws_start_session(s, is_attached);
}

// A runtime that is ending has stopped its sessions itself.
static void end_session(void)
{
    if (has_session && !is_shutting_down)
        helper_thread_finish(trace_throws_stop_session);
    has_session = false;
}

static void await_the_end(void)
{
    if (control.attached && !detach_await_attach(&control, &is_attach_complete))
        return;
    while (!is_shutting_down && control.channel >= 0 && !trace_log_is_abandoned())
        if (agent_control_wait(&control, worker_alarm(), CHECK_MS))
            break;
    trace_log_close();
    end_session();
    detach_request(&control, &is_shutting_down);
}

/// Returns what went wrong, or NULL.
static const char *prepare(cameo_scope *s, const agent_settings *settings)
{
    if (!trace_log_open(control.output, settings))
        return strerror(errno);
    cameo_hr hr = subscribe(s, settings->attached);
    return cameo_failed(hr) ? cameo_hr_message(hr) : NULL;
}

static cameo_hr start(cameo_scope *s, const agent_settings *settings)
{
    is_attach_complete = is_shutting_down = false;
    if (agent_control_open(&control, settings) != AGENT_CONTROL_WANTED)
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
    const char *trouble = prepare(s, settings);
    if (!trouble) {
        agent_control_say(&control, CHANNEL_STARTED, "%s", "");
        int error = worker_start(await_the_end);
        if (!error)
            return CAMEO_OK;
        trouble = strerror(error);
    }
    agent_control_say(&control, CHANNEL_FAILED,
                      "the trace cannot start: %s\n"
                      "check the program's limits on memory and threads",
                      trouble);
    end_session();
    helper_thread_wait(UINT64_MAX);
    trace_log_free();
    agent_control_close(&control);
    return CAMEO_E_FAIL;
}

static cameo_hr initialize(cameo_scope *s)
{
    return start(s, &(agent_settings){.attached = false});
}

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    return start(s, &(agent_settings){true, (const char *)data.data, data.size});
}

static cameo_hr attach_complete(cameo_scope *s)
{
    is_attach_complete = true;
    return trace_list_present(s);
}

static cameo_hr shut_down(cameo_scope *s)
{
    (void)s;
    is_shutting_down = true;
    worker_wake();
    worker_join(JOIN_TIMEOUT);
    return CAMEO_OK;
}

static cameo_hr detach_succeeded(cameo_scope *s)
{
    (void)s;
    trace_log_free();
    trace_forget_threads();
    trace_forget_collections();
    detach_on_succeeded(&control);
    return CAMEO_OK;
}

static cameo_hr leave_main_slot(cameo_scope *s, bool *notification_only)
{
    (void)s;
    *notification_only = true;
    return CAMEO_OK;
}

static void keep_off_the_programs_streams(const char *line)
{
    (void)line;
}

const cameo_profiler agent_trace_profiler = {
    .guid = CAMEO_GUID(AGENT_TRACE_GUID),
    .log = keep_off_the_programs_streams,
    .load_as_notification_only = leave_main_slot,
    .initialize = initialize,
    .initialize_for_attach = initialize_for_attach,
    .profiler_attach_complete = attach_complete,
    .profiler_detach_succeeded = detach_succeeded,
    .shutdown = shut_down,
    .assembly_load_started = trace_assembly_loading,
    .assembly_load_finished = trace_assembly_loaded,
    .assembly_unload_started = trace_assembly_unloading,
    .module_load_started = trace_module_loading,
    .module_load_finished = trace_module_loaded,
    .module_unload_started = trace_module_unloading,
    .class_load_finished = trace_class_loaded,
    .jit_compilation_started = trace_compiling,
    .jit_compilation_finished = trace_compiled,
    .dynamic_method_jit_compilation_started = trace_compiling_dynamic,
    .dynamic_method_jit_compilation_finished = trace_compiled,
    .thread_assigned_to_os_thread = trace_thread_started,
    .thread_name_changed = trace_thread_named,
    .thread_destroyed = trace_thread_ended,
    .garbage_collection_started = trace_gc_started,
    .runtime_resume_started = trace_runtime_resuming,
    .garbage_collection_finished = trace_gc_finished,
    .exception_thrown = trace_exception_thrown,
    .event_pipe_event_delivered = trace_event_delivered,
};
