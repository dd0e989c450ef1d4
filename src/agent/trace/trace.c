// The profiler behind `cameo trace`: its steps for lifecycle.h, and its callbacks. Those write
// their own events, so the worker only waits until it is time to stop.
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/base/worker.h"
#include "agent/host/event_session.h"
#include "agent/host/lifecycle.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"
#include "ipc/profilers.h"

#include <errno.h>
#include <string.h>

enum {
    POLL_MS = 250,
    FIRST_WITH_UNSAFE_CALLBACKS = 9, // from this .NET, throws come as events: payload.h says why
};

static event_session throws;

static cameo_hr subscribe(cameo_scope *s, bool is_attached)
{
    // None of these changes the code that runs, or turns background collections off.
    static const uint32_t flags[TRACE_KIND_COUNT] = {
        // Listing what is present needs the callback for modules that unload.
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
    if (!trace_log_wants_kind(TRACE_EXCEPTION) ||
        cameo_get_runtime_information(s).value.major < FIRST_WITH_UNSAFE_CALLBACKS)
        return cameo_set_event_mask2(s, low, high);
    CAMEO_CHECK(cameo_set_event_mask2(s, low & ~(uint32_t)CAMEO_MONITOR_EXCEPTIONS,
                                      high | CAMEO_HIGH_MONITOR_EVENT_PIPE));
    throws = (event_session){
        .providers = {{u"" CAMEO_RUNTIME_PROVIDER, THROWN_KEYWORD, CAMEO_EVENT_LEVEL_ERROR, NULL}},
        .provider_count = 1};
    return event_session_start(s, &throws, is_attached);
}

static bool fail(agent_error *error, const char *cause)
{
    return agent_fail(
        error, "the trace cannot start: %s\ncheck the program's limits on memory and threads",
        cause);
}

static bool prepare(cameo_scope *s, const agent_settings *settings, agent_error *error)
{
    if (!trace_log_open(lifecycle_control()->output, settings))
        return fail(error, strerror(errno));
    cameo_hr hr = subscribe(s, settings->attached);
    if (cameo_hr_equal(hr, CAMEO_E_UNSUPPORTED_FOR_ATTACHING_PROFILER) &&
        cameo_get_runtime_information(s).value.major == 7)
        return agent_fail(error, "tracing collections after an attach can crash .NET before 7.0.2\n"
                                 "leave gc out, or let cameo start the program");
    if (cameo_failed(hr))
        return fail(error, cameo_hr_message(hr));
    agent_control_send(lifecycle_control(), CHANNEL_STARTED, "%s", "");
    return true;
}

static void run(cameo_scope *s)
{
    (void)s;
    while (lifecycle_control()->channel >= 0 && !trace_log_is_abandoned() &&
           !lifecycle_wait(POLL_MS))
        worker_clear_wake();
}

static void stop(cameo_scope *s)
{
    (void)s;
    trace_log_close();
    if (!lifecycle_is_shutting_down() && (throws.is_starting || throws.id.value))
        helper_thread_finish(event_session_stop, &throws);
}

static void unload(void)
{
    trace_log_free();
    trace_forget_threads();
    trace_forget_collections();
}

static const lifecycle_steps steps = {
    .needs_command = true,
    .shutdown_timeout = 2 * OS_SECOND,
    .prepare = prepare,
    .run = run,
    .stop = stop,
    .unload = unload,
};

static cameo_hr initialize(cameo_scope *s)
{
    return lifecycle_initialize(s, &steps, &(agent_settings){.attached = false});
}

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    return lifecycle_initialize(s, &steps,
                                &(agent_settings){true, (const char *)data.data, data.size});
}

static cameo_hr attach_complete(cameo_scope *s)
{
    CAMEO_CHECK(lifecycle_attach_complete(s));
    return trace_list_present(s);
}

const cameo_profiler agent_trace_profiler = {
    .guid = CAMEO_GUID(AGENT_TRACE_GUID),
    LIFECYCLE_CALLBACKS,
    .initialize = initialize,
    .initialize_for_attach = initialize_for_attach,
    .profiler_attach_complete = attach_complete,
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
