// The runtime's callbacks, as events of the trace.
#ifndef CAMEO_AGENT_TRACE_EVENTS_H
#define CAMEO_AGENT_TRACE_EVENTS_H

#include <cameo.h>

// loads.c
cameo_hr trace_assembly_loading(cameo_scope *s, cameo_assembly_id id);
cameo_hr trace_assembly_loaded(cameo_scope *s, cameo_assembly_id id, cameo_hr status);
cameo_hr trace_assembly_unloading(cameo_scope *s, cameo_assembly_id id);
cameo_hr trace_module_loading(cameo_scope *s, cameo_module_id id);
cameo_hr trace_module_loaded(cameo_scope *s, cameo_module_id id, cameo_hr status);
cameo_hr trace_module_unloading(cameo_scope *s, cameo_module_id id);
cameo_hr trace_class_loaded(cameo_scope *s, cameo_class_id id, cameo_hr status);
cameo_hr trace_compiling(cameo_scope *s, cameo_function_id id, bool safe_to_block);
cameo_hr trace_compiled(cameo_scope *s, cameo_function_id id, cameo_hr status, bool safe_to_block);
cameo_hr trace_compiling_dynamic(cameo_scope *s, cameo_function_id id, bool safe_to_block,
                                 cameo_bytes il);
/// Logs the assemblies and modules that were loaded before an attach.
cameo_hr trace_list_present(cameo_scope *s);

// thread_events.c
cameo_hr trace_thread_started(cameo_scope *s, cameo_thread_id id, uint32_t os_thread);
cameo_hr trace_thread_named(cameo_scope *s, cameo_thread_id id, const char *name);
cameo_hr trace_thread_ended(cameo_scope *s, cameo_thread_id id);
void trace_forget_threads(void);

// collections.c
cameo_hr trace_gc_started(cameo_scope *s, int32_t generations, const cameo_bool32 *collected,
                          cameo_gc_reason reason);
cameo_hr trace_runtime_resuming(cameo_scope *s);
cameo_hr trace_gc_finished(cameo_scope *s);
void trace_forget_collections(void);

// throws.c
cameo_hr trace_exception_thrown(cameo_scope *s, cameo_object_id exception);
cameo_hr trace_event_delivered(cameo_scope *s, const cameo_event *event);

/// Stands for a name that the runtime would not give.
#define TRACE_UNKNOWN "[unknown]"

static inline const char *trace_name_or_unknown(cameo_hr hr, const char *name)
{
    return cameo_failed(hr) ? TRACE_UNKNOWN : name;
}

#endif
