// The profiler behind `cameo record`: each of the runtime's callbacks, passed to the parts that
// need it.
#include "agent/base/gate.h"
#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/eventpipe/providers.h"
#include "agent/eventpipe/thrown.h"
#include "agent/host/lifecycle.h"
#include "agent/record/record_loop.h"
#include "agent/sampling/managed_threads.h"
#include "agent/sampling/signals.h"
#include "agent/sources/deferred_name.h"
#include "agent/sources/sources.h"
#include "ipc/profilers.h"

static cameo_hr module_load_finished(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    if (cameo_succeeded(status))
        code_map_on_module_loaded(s, module);
    return CAMEO_OK;
}

static cameo_hr module_unload_started(cameo_scope *s, cameo_module_id module)
{
    deferred_name_on_unload();
    code_map_on_module_unloading(s, module);
    return CAMEO_OK;
}

static cameo_hr runtime_suspend_started(cameo_scope *s, cameo_suspend_reason reason)
{
    (void)s;
    code_map_on_suspending(reason);
    if (gate_enter()) {
        SOURCES_CALL(on_suspending, reason);
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_resume_started(cameo_scope *s)
{
    (void)s;
    if (gate_enter()) {
        SOURCES_CALL(on_resuming, );
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_resume_finished(cameo_scope *s)
{
    (void)s;
    code_map_on_resumed();
    return CAMEO_OK;
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    if (event->id == CLR_EXCEPTION_THROWN)
        signals_prepare_thread();
    code_map_on_runtime_event(event);
    if (gate_enter()) {
        SOURCES_CALL(on_runtime_event, s, event);
        gate_leave();
    }
}

// Events arrive on the thread that raised them.
static cameo_hr event_delivered(cameo_scope *s, const cameo_event *event)
{
    provider_kind provider = providers_on_event(s, event->provider);
    if (provider == PROVIDER_PRIVATE)
        il_maps_on_private_event(event);
    if (provider == PROVIDER_PUBLIC)
        on_runtime_event(s, event);
    if (event->id == CLR_EXCEPTION_THROWN)
        record_loop_on_throw();
    return CAMEO_OK;
}

const cameo_profiler agent_record_profiler = {
    .guid = CAMEO_GUID(AGENT_RECORD_GUID),
    LIFECYCLE_CALLBACKS,
    .initialize = record_loop_initialize,
    .initialize_for_attach = record_loop_initialize_for_attach,
    .profiler_attach_complete = lifecycle_attach_complete,
    .module_load_finished = module_load_finished,
    .module_unload_started = module_unload_started,
    .runtime_suspend_started = runtime_suspend_started,
    .runtime_resume_started = runtime_resume_started,
    .runtime_resume_finished = runtime_resume_finished,
    .thread_assigned_to_os_thread = managed_thread_started,
    .thread_name_changed = managed_thread_named,
    .thread_destroyed = managed_thread_destroyed,
    .event_pipe_event_delivered = event_delivered,
};
