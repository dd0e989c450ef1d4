// A profiler that reports each callback with its arguments. Every topic starts from it, so that a
// callback which is thought never to be raised is logged everywhere.
#include "check.h"

static const char *class_name(cameo_scope *s, cameo_class_id class_id)
{
    cameo_class_info_result info = cameo_get_class_id_info(s, class_id);
    return info.value.module.value ? name_of(s, info.value.module, CAMEO_TOKEN(info.value.token))
                                   : "?";
}

static int clause(cameo_scope *s)
{
    cameo_clause_info info = CHECK(cameo_get_notified_exception_clause_info(s),
                                   v.program_counter != 0, v.frame_pointer != 0);
    return (int)info.type;
}

#define NOTHING ("%s", "")
#define ID ("%zx", id.value)
#define ID_AND_STATUS ("%zx %s", id.value, cameo_hr_name(status))
#define NAME function_name(s, id)
#define COOKIE const cameo_guid *cookie, bool is_async
#define COOKIE_DETAILS ("%d %d", cookie != NULL, is_async)

// A callback, the details to report, and its parameters.
// clang-format off
#define CALLBACKS(X) \
    X(shutdown, ("%d", cameo_info_version(s))) \
    X(app_domain_creation_started, ID, cameo_app_domain_id id) \
    X(app_domain_creation_finished, ID_AND_STATUS, cameo_app_domain_id id, cameo_hr status) \
    X(app_domain_shutdown_started, ID, cameo_app_domain_id id) \
    X(app_domain_shutdown_finished, ID_AND_STATUS, cameo_app_domain_id id, cameo_hr status) \
    X(assembly_load_started, ID, cameo_assembly_id id) \
    X(assembly_load_finished, ID_AND_STATUS, cameo_assembly_id id, cameo_hr status) \
    X(assembly_unload_started, ID, cameo_assembly_id id) \
    X(assembly_unload_finished, ID_AND_STATUS, cameo_assembly_id id, cameo_hr status) \
    X(module_load_started, ID, cameo_module_id id) \
    X(module_load_finished, ID_AND_STATUS, cameo_module_id id, cameo_hr status) \
    X(module_unload_started, ID, cameo_module_id id) \
    X(module_unload_finished, ID_AND_STATUS, cameo_module_id id, cameo_hr status) \
    X(module_attached_to_assembly, ("%zx %zx", id.value, assembly.value), \
      cameo_module_id id, cameo_assembly_id assembly) \
    X(module_in_memory_symbols_updated, ID, cameo_module_id id) \
    X(get_assembly_references, ("%s %p", path, provider.object), \
      const char *path, cameo_reference_provider provider) \
    X(class_load_started, ("%zx %s", id.value, class_name(s, id)), cameo_class_id id) \
    X(class_load_finished, ID_AND_STATUS, cameo_class_id id, cameo_hr status) \
    X(class_unload_started, ID, cameo_class_id id) \
    X(class_unload_finished, ID_AND_STATUS, cameo_class_id id, cameo_hr status) \
    X(function_unload_started, ID, cameo_function_id id) \
    X(jit_compilation_started, ("%s %d", NAME, safe), cameo_function_id id, bool safe) \
    X(jit_compilation_finished, ("%s %s %d", NAME, cameo_hr_name(status), safe), \
      cameo_function_id id, cameo_hr status, bool safe) \
    X(jit_cached_function_search_finished, ("%s %d", NAME, (int)result), \
      cameo_function_id id, cameo_jit_cache result) \
    X(jit_function_pitched, ID, cameo_function_id id) \
    X(dynamic_method_jit_compilation_finished, ("%zx %s %d", id.value, cameo_hr_name(status), safe), \
      cameo_function_id id, cameo_hr status, bool safe) \
    X(dynamic_method_unloaded, ID, cameo_function_id id) \
    X(rejit_compilation_started, ("%s %zx %d", NAME, rejit.value, safe), \
      cameo_function_id id, cameo_rejit_id rejit, bool safe) \
    X(rejit_compilation_finished, ("%s %zx %s %d", NAME, rejit.value, cameo_hr_name(status), safe), \
      cameo_function_id id, cameo_rejit_id rejit, cameo_hr status, bool safe) \
    X(rejit_error, \
      ("%s %zx %s", name_of(s, module, CAMEO_TOKEN(method)), id.value, cameo_hr_name(status)), \
      cameo_module_id module, cameo_method_def method, cameo_function_id id, cameo_hr status) \
    X(thread_created, ID, cameo_thread_id id) \
    X(thread_destroyed, ID, cameo_thread_id id) \
    X(thread_assigned_to_os_thread, ("%zx %x", id.value, os), cameo_thread_id id, uint32_t os) \
    X(thread_name_changed, ("%zx %s", id.value, name), cameo_thread_id id, const char *name) \
    X(remoting_client_invocation_started, NOTHING) \
    X(remoting_client_sending_message, COOKIE_DETAILS, COOKIE) \
    X(remoting_client_receiving_reply, COOKIE_DETAILS, COOKIE) \
    X(remoting_client_invocation_finished, NOTHING) \
    X(remoting_server_receiving_message, COOKIE_DETAILS, COOKIE) \
    X(remoting_server_invocation_started, NOTHING) \
    X(remoting_server_invocation_returned, NOTHING) \
    X(remoting_server_sending_reply, COOKIE_DETAILS, COOKIE) \
    X(unmanaged_to_managed_transition, ("%s %d", NAME, (int)reason), \
      cameo_function_id id, cameo_transition_reason reason) \
    X(managed_to_unmanaged_transition, ("%s %d", NAME, (int)reason), \
      cameo_function_id id, cameo_transition_reason reason) \
    X(com_classic_vtable_created, ("%zx %x %p %u", id.value, iid->data1, vtable, slots), \
      cameo_class_id id, const cameo_guid *iid, void *vtable, uint32_t slots) \
    X(com_classic_vtable_destroyed, ("%zx %x %p", id.value, iid->data1, vtable), \
      cameo_class_id id, const cameo_guid *iid, void *vtable) \
    X(runtime_suspend_started, ("%d", (int)reason), cameo_suspend_reason reason) \
    X(runtime_suspend_finished, NOTHING) \
    X(runtime_suspend_aborted, NOTHING) \
    X(runtime_resume_started, NOTHING) \
    X(runtime_resume_finished, NOTHING) \
    X(runtime_thread_suspended, ID, cameo_thread_id id) \
    X(runtime_thread_resumed, ID, cameo_thread_id id) \
    X(garbage_collection_started, ("%d %d%d%d %d", count, of[0], of[1], of[2], (int)reason), \
      int32_t count, const cameo_bool32 *of, cameo_gc_reason reason) \
    X(garbage_collection_finished, NOTHING) \
    X(finalizeable_object_queued, ("%u %zx", flags, id.value), uint32_t flags, cameo_object_id id) \
    X(handle_created, ("%zx %zx", id.value, object.value), \
      cameo_gc_handle_id id, cameo_object_id object) \
    X(handle_destroyed, ID, cameo_gc_handle_id id) \
    X(exception_search_function_enter, ("%s", NAME), cameo_function_id id) \
    X(exception_search_function_leave, NOTHING) \
    X(exception_search_filter_enter, ("%s %d", NAME, clause(s)), cameo_function_id id) \
    X(exception_search_filter_leave, NOTHING) \
    X(exception_search_catcher_found, ("%s", NAME), cameo_function_id id) \
    X(exception_os_handler_enter, ("%zx", unused), uintptr_t unused) \
    X(exception_os_handler_leave, ("%zx", unused), uintptr_t unused) \
    X(exception_unwind_function_enter, ("%s", NAME), cameo_function_id id) \
    X(exception_unwind_function_leave, NOTHING) \
    X(exception_unwind_finally_enter, ("%s %d", NAME, clause(s)), cameo_function_id id) \
    X(exception_unwind_finally_leave, NOTHING) \
    X(exception_catcher_enter, ("%s %zx %d", NAME, exception.value, clause(s)), \
      cameo_function_id id, cameo_object_id exception) \
    X(exception_catcher_leave, NOTHING) \
    X(exception_clr_catcher_found, NOTHING) \
    X(exception_clr_catcher_execute, NOTHING) \
    X(profiler_detach_succeeded, NOTHING)
// clang-format on

#define SPREAD(...) __VA_ARGS__
#define DEFINE(name, details, ...)                           \
    static cameo_hr on_##name(cameo_scope *s, ##__VA_ARGS__) \
    {                                                        \
        (void)s;                                             \
        return event(#name, SPREAD details);                 \
    }
CALLBACKS(DEFINE)

static void log_line(const char *line)
{
    event("log", "%s", line);
}

#define LIST(name, ...) .name = on_##name,
const cameo_profiler logging_profiler = {
    .guid = CAMEO_GUID("3f0c7a1e-52b4-4d69-9e83-a7c1d05b6f24"), .log = log_line, CALLBACKS(LIST)};
