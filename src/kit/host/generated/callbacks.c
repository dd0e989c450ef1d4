// The vtable that the runtime calls.
// Generated from spec/callbacks.toml by `make generate`; edit that instead.
#include "kit/host/event_mask.h"
#include "kit/host/instance.h"

static cameo_hr with_nothing(cameo__instance *self, cameo__callback number,
                             cameo_hr (*callback)(cameo_scope *))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_app_domain_id(cameo__instance *self, cameo_app_domain_id app_domain,
                                   cameo__callback number,
                                   cameo_hr (*callback)(cameo_scope *, cameo_app_domain_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, app_domain);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_app_domain_id_and_hr(cameo__instance *self, cameo_app_domain_id app_domain,
                                          cameo_hr status, cameo__callback number,
                                          cameo_hr (*callback)(cameo_scope *, cameo_app_domain_id,
                                                               cameo_hr))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, app_domain, status);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_assembly_id(cameo__instance *self, cameo_assembly_id assembly,
                                 cameo__callback number,
                                 cameo_hr (*callback)(cameo_scope *, cameo_assembly_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, assembly);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_assembly_id_and_hr(cameo__instance *self, cameo_assembly_id assembly,
                                        cameo_hr status, cameo__callback number,
                                        cameo_hr (*callback)(cameo_scope *, cameo_assembly_id,
                                                             cameo_hr))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, assembly, status);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_module_id(cameo__instance *self, cameo_module_id module,
                               cameo__callback number,
                               cameo_hr (*callback)(cameo_scope *, cameo_module_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, module);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_module_id_and_hr(cameo__instance *self, cameo_module_id module,
                                      cameo_hr status, cameo__callback number,
                                      cameo_hr (*callback)(cameo_scope *, cameo_module_id,
                                                           cameo_hr))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, module, status);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_class_id(cameo__instance *self, cameo_class_id class_id,
                              cameo__callback number,
                              cameo_hr (*callback)(cameo_scope *, cameo_class_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, class_id);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_class_id_and_hr(cameo__instance *self, cameo_class_id class_id,
                                     cameo_hr status, cameo__callback number,
                                     cameo_hr (*callback)(cameo_scope *, cameo_class_id, cameo_hr))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, class_id, status);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_function_id(cameo__instance *self, cameo_function_id function,
                                 cameo__callback number,
                                 cameo_hr (*callback)(cameo_scope *, cameo_function_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, function);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_function_id_and_hr_and_bool(
    cameo__instance *self, cameo_function_id function, cameo_hr status, cameo_bool32 safe_to_block,
    cameo__callback number, cameo_hr (*callback)(cameo_scope *, cameo_function_id, cameo_hr, bool))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, function, status, safe_to_block != 0);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_thread_id(cameo__instance *self, cameo_thread_id thread,
                               cameo__callback number,
                               cameo_hr (*callback)(cameo_scope *, cameo_thread_id))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, thread);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_guid_pointer_and_bool(cameo__instance *self, const cameo_guid *cookie,
                                           cameo_bool32 is_async, cameo__callback number,
                                           cameo_hr (*callback)(cameo_scope *, const cameo_guid *,
                                                                bool))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, cookie, is_async != 0);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_function_id_and_transition_reason(
    cameo__instance *self, cameo_function_id function, cameo_transition_reason reason,
    cameo__callback number,
    cameo_hr (*callback)(cameo_scope *, cameo_function_id, cameo_transition_reason))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, function, reason);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr with_address(cameo__instance *self, uintptr_t unused, cameo__callback number,
                             cameo_hr (*callback)(cameo_scope *, uintptr_t))
{
    if (!callback)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = callback(&s, unused);
    return cameo__leave(self, number, &s, hr);
}

static cameo_hr CAMEO_CALL shutdown(cameo__instance *self)
{
    return with_nothing(self, CAMEO__SHUTDOWN, self->profiler.shutdown);
}

static cameo_hr CAMEO_CALL app_domain_creation_started(cameo__instance *self,
                                                       cameo_app_domain_id app_domain)
{
    return with_app_domain_id(self, app_domain, CAMEO__APP_DOMAIN_CREATION_STARTED,
                              self->profiler.app_domain_creation_started);
}

static cameo_hr CAMEO_CALL app_domain_creation_finished(cameo__instance *self,
                                                        cameo_app_domain_id app_domain,
                                                        cameo_hr status)
{
    return with_app_domain_id_and_hr(self, app_domain, status, CAMEO__APP_DOMAIN_CREATION_FINISHED,
                                     self->profiler.app_domain_creation_finished);
}

static cameo_hr CAMEO_CALL app_domain_shutdown_started(cameo__instance *self,
                                                       cameo_app_domain_id app_domain)
{
    return with_app_domain_id(self, app_domain, CAMEO__APP_DOMAIN_SHUTDOWN_STARTED,
                              self->profiler.app_domain_shutdown_started);
}

static cameo_hr CAMEO_CALL app_domain_shutdown_finished(cameo__instance *self,
                                                        cameo_app_domain_id app_domain,
                                                        cameo_hr status)
{
    return with_app_domain_id_and_hr(self, app_domain, status, CAMEO__APP_DOMAIN_SHUTDOWN_FINISHED,
                                     self->profiler.app_domain_shutdown_finished);
}

static cameo_hr CAMEO_CALL assembly_load_started(cameo__instance *self, cameo_assembly_id assembly)
{
    return with_assembly_id(self, assembly, CAMEO__ASSEMBLY_LOAD_STARTED,
                            self->profiler.assembly_load_started);
}

static cameo_hr CAMEO_CALL assembly_load_finished(cameo__instance *self, cameo_assembly_id assembly,
                                                  cameo_hr status)
{
    return with_assembly_id_and_hr(self, assembly, status, CAMEO__ASSEMBLY_LOAD_FINISHED,
                                   self->profiler.assembly_load_finished);
}

static cameo_hr CAMEO_CALL assembly_unload_started(cameo__instance *self,
                                                   cameo_assembly_id assembly)
{
    return with_assembly_id(self, assembly, CAMEO__ASSEMBLY_UNLOAD_STARTED,
                            self->profiler.assembly_unload_started);
}

static cameo_hr CAMEO_CALL assembly_unload_finished(cameo__instance *self,
                                                    cameo_assembly_id assembly, cameo_hr status)
{
    return with_assembly_id_and_hr(self, assembly, status, CAMEO__ASSEMBLY_UNLOAD_FINISHED,
                                   self->profiler.assembly_unload_finished);
}

static cameo_hr CAMEO_CALL module_load_started(cameo__instance *self, cameo_module_id module)
{
    if (!cameo__user_wants(CAMEO_MONITOR_MODULE_LOADS))
        return CAMEO_OK;
    return with_module_id(self, module, CAMEO__MODULE_LOAD_STARTED,
                          self->profiler.module_load_started);
}

cameo_hr cameo__deliver_module_load_finished(cameo__instance *self, cameo_module_id module,
                                             cameo_hr status)
{
    if (!cameo__user_wants(CAMEO_MONITOR_MODULE_LOADS))
        return CAMEO_OK;
    return with_module_id_and_hr(self, module, status, CAMEO__MODULE_LOAD_FINISHED,
                                 self->profiler.module_load_finished);
}

cameo_hr cameo__deliver_module_unload_started(cameo__instance *self, cameo_module_id module)
{
    if (!cameo__user_wants(CAMEO_MONITOR_MODULE_LOADS))
        return CAMEO_OK;
    return with_module_id(self, module, CAMEO__MODULE_UNLOAD_STARTED,
                          self->profiler.module_unload_started);
}

static cameo_hr CAMEO_CALL module_unload_finished(cameo__instance *self, cameo_module_id module,
                                                  cameo_hr status)
{
    if (!cameo__user_wants(CAMEO_MONITOR_MODULE_LOADS))
        return CAMEO_OK;
    return with_module_id_and_hr(self, module, status, CAMEO__MODULE_UNLOAD_FINISHED,
                                 self->profiler.module_unload_finished);
}

static cameo_hr CAMEO_CALL module_attached_to_assembly(cameo__instance *self,
                                                       cameo_module_id module,
                                                       cameo_assembly_id assembly)
{
    if (!cameo__user_wants(CAMEO_MONITOR_MODULE_LOADS))
        return CAMEO_OK;
    if (!self->profiler.module_attached_to_assembly)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.module_attached_to_assembly(&s, module, assembly);
    return cameo__leave(self, CAMEO__MODULE_ATTACHED_TO_ASSEMBLY, &s, hr);
}

static cameo_hr CAMEO_CALL class_load_started(cameo__instance *self, cameo_class_id class_id)
{
    return with_class_id(self, class_id, CAMEO__CLASS_LOAD_STARTED,
                         self->profiler.class_load_started);
}

static cameo_hr CAMEO_CALL class_load_finished(cameo__instance *self, cameo_class_id class_id,
                                               cameo_hr status)
{
    return with_class_id_and_hr(self, class_id, status, CAMEO__CLASS_LOAD_FINISHED,
                                self->profiler.class_load_finished);
}

static cameo_hr CAMEO_CALL class_unload_started(cameo__instance *self, cameo_class_id class_id)
{
    return with_class_id(self, class_id, CAMEO__CLASS_UNLOAD_STARTED,
                         self->profiler.class_unload_started);
}

static cameo_hr CAMEO_CALL class_unload_finished(cameo__instance *self, cameo_class_id class_id,
                                                 cameo_hr status)
{
    return with_class_id_and_hr(self, class_id, status, CAMEO__CLASS_UNLOAD_FINISHED,
                                self->profiler.class_unload_finished);
}

static cameo_hr CAMEO_CALL function_unload_started(cameo__instance *self,
                                                   cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__FUNCTION_UNLOAD_STARTED,
                            self->profiler.function_unload_started);
}

cameo_hr cameo__deliver_jit_compilation_started(cameo__instance *self, cameo_function_id function,
                                                cameo_bool32 safe_to_block)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    if (!self->profiler.jit_compilation_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.jit_compilation_started(&s, function, safe_to_block != 0);
    return cameo__leave(self, CAMEO__JIT_COMPILATION_STARTED, &s, hr);
}

static cameo_hr CAMEO_CALL jit_compilation_finished(cameo__instance *self,
                                                    cameo_function_id function, cameo_hr status,
                                                    cameo_bool32 safe_to_block)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    return with_function_id_and_hr_and_bool(self, function, status, safe_to_block,
                                            CAMEO__JIT_COMPILATION_FINISHED,
                                            self->profiler.jit_compilation_finished);
}

cameo_hr cameo__deliver_jit_cached_function_search_started(cameo__instance *self,
                                                           cameo_function_id function,
                                                           cameo_bool32 *use_precompiled)
{
    if (!cameo__user_wants(CAMEO_MONITOR_CACHE_SEARCHES))
        return CAMEO_OK;
    if (!self->profiler.jit_cached_function_search_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    bool flag = *use_precompiled != 0;
    cameo_hr hr = self->profiler.jit_cached_function_search_started(&s, function, &flag);
    *use_precompiled = flag;
    return cameo__leave(self, CAMEO__JIT_CACHED_FUNCTION_SEARCH_STARTED, &s, hr);
}

cameo_hr cameo__deliver_jit_cached_function_search_finished(cameo__instance *self,
                                                            cameo_function_id function,
                                                            cameo_jit_cache result)
{
    if (!cameo__user_wants(CAMEO_MONITOR_CACHE_SEARCHES))
        return CAMEO_OK;
    if (!self->profiler.jit_cached_function_search_finished)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.jit_cached_function_search_finished(&s, function, result);
    return cameo__leave(self, CAMEO__JIT_CACHED_FUNCTION_SEARCH_FINISHED, &s, hr);
}

static cameo_hr CAMEO_CALL jit_function_pitched(cameo__instance *self, cameo_function_id function)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    return with_function_id(self, function, CAMEO__JIT_FUNCTION_PITCHED,
                            self->profiler.jit_function_pitched);
}

cameo_hr cameo__deliver_jit_inlining(cameo__instance *self, cameo_function_id caller,
                                     cameo_function_id callee, cameo_bool32 *should_inline)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    if (!self->profiler.jit_inlining)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    bool flag = *should_inline != 0;
    cameo_hr hr = self->profiler.jit_inlining(&s, caller, callee, &flag);
    *should_inline = flag;
    return cameo__leave(self, CAMEO__JIT_INLINING, &s, hr);
}

static cameo_hr CAMEO_CALL thread_created(cameo__instance *self, cameo_thread_id thread)
{
    return with_thread_id(self, thread, CAMEO__THREAD_CREATED, self->profiler.thread_created);
}

static cameo_hr CAMEO_CALL thread_destroyed(cameo__instance *self, cameo_thread_id thread)
{
    return with_thread_id(self, thread, CAMEO__THREAD_DESTROYED, self->profiler.thread_destroyed);
}

static cameo_hr CAMEO_CALL thread_assigned_to_os_thread(cameo__instance *self,
                                                        cameo_thread_id thread, uint32_t os_thread)
{
    if (!self->profiler.thread_assigned_to_os_thread)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.thread_assigned_to_os_thread(&s, thread, os_thread);
    return cameo__leave(self, CAMEO__THREAD_ASSIGNED_TO_OS_THREAD, &s, hr);
}

static cameo_hr CAMEO_CALL remoting_client_invocation_started(cameo__instance *self)
{
    return with_nothing(self, CAMEO__REMOTING_CLIENT_INVOCATION_STARTED,
                        self->profiler.remoting_client_invocation_started);
}

static cameo_hr CAMEO_CALL remoting_client_sending_message(cameo__instance *self,
                                                           const cameo_guid *cookie,
                                                           cameo_bool32 is_async)
{
    return with_guid_pointer_and_bool(self, cookie, is_async,
                                      CAMEO__REMOTING_CLIENT_SENDING_MESSAGE,
                                      self->profiler.remoting_client_sending_message);
}

static cameo_hr CAMEO_CALL remoting_client_receiving_reply(cameo__instance *self,
                                                           const cameo_guid *cookie,
                                                           cameo_bool32 is_async)
{
    return with_guid_pointer_and_bool(self, cookie, is_async,
                                      CAMEO__REMOTING_CLIENT_RECEIVING_REPLY,
                                      self->profiler.remoting_client_receiving_reply);
}

static cameo_hr CAMEO_CALL remoting_client_invocation_finished(cameo__instance *self)
{
    return with_nothing(self, CAMEO__REMOTING_CLIENT_INVOCATION_FINISHED,
                        self->profiler.remoting_client_invocation_finished);
}

static cameo_hr CAMEO_CALL remoting_server_receiving_message(cameo__instance *self,
                                                             const cameo_guid *cookie,
                                                             cameo_bool32 is_async)
{
    return with_guid_pointer_and_bool(self, cookie, is_async,
                                      CAMEO__REMOTING_SERVER_RECEIVING_MESSAGE,
                                      self->profiler.remoting_server_receiving_message);
}

static cameo_hr CAMEO_CALL remoting_server_invocation_started(cameo__instance *self)
{
    return with_nothing(self, CAMEO__REMOTING_SERVER_INVOCATION_STARTED,
                        self->profiler.remoting_server_invocation_started);
}

static cameo_hr CAMEO_CALL remoting_server_invocation_returned(cameo__instance *self)
{
    return with_nothing(self, CAMEO__REMOTING_SERVER_INVOCATION_RETURNED,
                        self->profiler.remoting_server_invocation_returned);
}

static cameo_hr CAMEO_CALL remoting_server_sending_reply(cameo__instance *self,
                                                         const cameo_guid *cookie,
                                                         cameo_bool32 is_async)
{
    return with_guid_pointer_and_bool(self, cookie, is_async, CAMEO__REMOTING_SERVER_SENDING_REPLY,
                                      self->profiler.remoting_server_sending_reply);
}

static cameo_hr CAMEO_CALL unmanaged_to_managed_transition(cameo__instance *self,
                                                           cameo_function_id function,
                                                           cameo_transition_reason reason)
{
    return with_function_id_and_transition_reason(self, function, reason,
                                                  CAMEO__UNMANAGED_TO_MANAGED_TRANSITION,
                                                  self->profiler.unmanaged_to_managed_transition);
}

static cameo_hr CAMEO_CALL managed_to_unmanaged_transition(cameo__instance *self,
                                                           cameo_function_id function,
                                                           cameo_transition_reason reason)
{
    return with_function_id_and_transition_reason(self, function, reason,
                                                  CAMEO__MANAGED_TO_UNMANAGED_TRANSITION,
                                                  self->profiler.managed_to_unmanaged_transition);
}

cameo_hr cameo__deliver_runtime_suspend_started(cameo__instance *self, cameo_suspend_reason reason)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    if (!self->profiler.runtime_suspend_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.runtime_suspend_started(&s, reason);
    return cameo__leave(self, CAMEO__RUNTIME_SUSPEND_STARTED, &s, hr);
}

cameo_hr cameo__deliver_runtime_suspend_finished(cameo__instance *self)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_nothing(self, CAMEO__RUNTIME_SUSPEND_FINISHED,
                        self->profiler.runtime_suspend_finished);
}

static cameo_hr CAMEO_CALL runtime_suspend_aborted(cameo__instance *self)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_nothing(self, CAMEO__RUNTIME_SUSPEND_ABORTED,
                        self->profiler.runtime_suspend_aborted);
}

cameo_hr cameo__deliver_runtime_resume_started(cameo__instance *self)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_nothing(self, CAMEO__RUNTIME_RESUME_STARTED, self->profiler.runtime_resume_started);
}

cameo_hr cameo__deliver_runtime_resume_finished(cameo__instance *self)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_nothing(self, CAMEO__RUNTIME_RESUME_FINISHED,
                        self->profiler.runtime_resume_finished);
}

static cameo_hr CAMEO_CALL runtime_thread_suspended(cameo__instance *self, cameo_thread_id thread)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_thread_id(self, thread, CAMEO__RUNTIME_THREAD_SUSPENDED,
                          self->profiler.runtime_thread_suspended);
}

static cameo_hr CAMEO_CALL runtime_thread_resumed(cameo__instance *self, cameo_thread_id thread)
{
    if (!cameo__user_wants(CAMEO_MONITOR_SUSPENDS))
        return CAMEO_OK;
    return with_thread_id(self, thread, CAMEO__RUNTIME_THREAD_RESUMED,
                          self->profiler.runtime_thread_resumed);
}

static cameo_hr CAMEO_CALL moved_references(cameo__instance *self, uint32_t count,
                                            const cameo_object_id *old_starts,
                                            const cameo_object_id *new_starts,
                                            const uint32_t *lengths)
{
    if (!self->profiler.moved_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.moved_references(&s, count, old_starts, new_starts, lengths);
    return cameo__leave(self, CAMEO__MOVED_REFERENCES, &s, hr);
}

static cameo_hr CAMEO_CALL object_allocated(cameo__instance *self, cameo_object_id object,
                                            cameo_class_id class_id)
{
    if (!self->profiler.object_allocated)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.object_allocated(&s, object, class_id);
    return cameo__leave(self, CAMEO__OBJECT_ALLOCATED, &s, hr);
}

static cameo_hr CAMEO_CALL objects_allocated_by_class(cameo__instance *self, uint32_t count,
                                                      const cameo_class_id *classes,
                                                      const uint32_t *object_counts)
{
    if (!self->profiler.objects_allocated_by_class)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.objects_allocated_by_class(&s, count, classes, object_counts);
    return cameo__leave(self, CAMEO__OBJECTS_ALLOCATED_BY_CLASS, &s, hr);
}

static cameo_hr CAMEO_CALL object_references(cameo__instance *self, cameo_object_id object,
                                             cameo_class_id class_id, uint32_t count,
                                             const cameo_object_id *references)
{
    if (!self->profiler.object_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.object_references(&s, object, class_id, count, references);
    return cameo__leave(self, CAMEO__OBJECT_REFERENCES, &s, hr);
}

static cameo_hr CAMEO_CALL root_references(cameo__instance *self, uint32_t count,
                                           const cameo_object_id *objects)
{
    if (!self->profiler.root_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.root_references(&s, count, objects);
    return cameo__leave(self, CAMEO__ROOT_REFERENCES, &s, hr);
}

cameo_hr cameo__deliver_exception_thrown(cameo__instance *self, cameo_object_id exception)
{
    if (!self->profiler.exception_thrown)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.exception_thrown(&s, exception);
    return cameo__leave(self, CAMEO__EXCEPTION_THROWN, &s, hr);
}

static cameo_hr CAMEO_CALL exception_search_function_enter(cameo__instance *self,
                                                           cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__EXCEPTION_SEARCH_FUNCTION_ENTER,
                            self->profiler.exception_search_function_enter);
}

cameo_hr cameo__deliver_exception_search_function_leave(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_SEARCH_FUNCTION_LEAVE,
                        self->profiler.exception_search_function_leave);
}

static cameo_hr CAMEO_CALL exception_search_filter_enter(cameo__instance *self,
                                                         cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__EXCEPTION_SEARCH_FILTER_ENTER,
                            self->profiler.exception_search_filter_enter);
}

static cameo_hr CAMEO_CALL exception_search_filter_leave(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_SEARCH_FILTER_LEAVE,
                        self->profiler.exception_search_filter_leave);
}

cameo_hr cameo__deliver_exception_search_catcher_found(cameo__instance *self,
                                                       cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__EXCEPTION_SEARCH_CATCHER_FOUND,
                            self->profiler.exception_search_catcher_found);
}

static cameo_hr CAMEO_CALL exception_os_handler_enter(cameo__instance *self, uintptr_t unused)
{
    return with_address(self, unused, CAMEO__EXCEPTION_OS_HANDLER_ENTER,
                        self->profiler.exception_os_handler_enter);
}

static cameo_hr CAMEO_CALL exception_os_handler_leave(cameo__instance *self, uintptr_t unused)
{
    return with_address(self, unused, CAMEO__EXCEPTION_OS_HANDLER_LEAVE,
                        self->profiler.exception_os_handler_leave);
}

cameo_hr cameo__deliver_exception_unwind_function_enter(cameo__instance *self,
                                                        cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__EXCEPTION_UNWIND_FUNCTION_ENTER,
                            self->profiler.exception_unwind_function_enter);
}

static cameo_hr CAMEO_CALL exception_unwind_function_leave(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_UNWIND_FUNCTION_LEAVE,
                        self->profiler.exception_unwind_function_leave);
}

static cameo_hr CAMEO_CALL exception_unwind_finally_enter(cameo__instance *self,
                                                          cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__EXCEPTION_UNWIND_FINALLY_ENTER,
                            self->profiler.exception_unwind_finally_enter);
}

static cameo_hr CAMEO_CALL exception_unwind_finally_leave(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_UNWIND_FINALLY_LEAVE,
                        self->profiler.exception_unwind_finally_leave);
}

static cameo_hr CAMEO_CALL exception_catcher_enter(cameo__instance *self,
                                                   cameo_function_id function,
                                                   cameo_object_id exception)
{
    if (!self->profiler.exception_catcher_enter)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.exception_catcher_enter(&s, function, exception);
    return cameo__leave(self, CAMEO__EXCEPTION_CATCHER_ENTER, &s, hr);
}

static cameo_hr CAMEO_CALL exception_catcher_leave(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_CATCHER_LEAVE,
                        self->profiler.exception_catcher_leave);
}

static cameo_hr CAMEO_CALL com_classic_vtable_created(cameo__instance *self,
                                                      cameo_class_id class_id,
                                                      const cameo_guid *iid, void *vtable,
                                                      uint32_t slots)
{
    if (!self->profiler.com_classic_vtable_created)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.com_classic_vtable_created(&s, class_id, iid, vtable, slots);
    return cameo__leave(self, CAMEO__COM_CLASSIC_VTABLE_CREATED, &s, hr);
}

static cameo_hr CAMEO_CALL com_classic_vtable_destroyed(cameo__instance *self,
                                                        cameo_class_id class_id,
                                                        const cameo_guid *iid, void *vtable)
{
    if (!self->profiler.com_classic_vtable_destroyed)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.com_classic_vtable_destroyed(&s, class_id, iid, vtable);
    return cameo__leave(self, CAMEO__COM_CLASSIC_VTABLE_DESTROYED, &s, hr);
}

static cameo_hr CAMEO_CALL exception_clr_catcher_found(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_CLR_CATCHER_FOUND,
                        self->profiler.exception_clr_catcher_found);
}

static cameo_hr CAMEO_CALL exception_clr_catcher_execute(cameo__instance *self)
{
    return with_nothing(self, CAMEO__EXCEPTION_CLR_CATCHER_EXECUTE,
                        self->profiler.exception_clr_catcher_execute);
}

static cameo_hr CAMEO_CALL thread_name_changed(cameo__instance *self, cameo_thread_id thread,
                                               uint32_t name_length, const cameo_char16 *name)
{
    if (!self->profiler.thread_name_changed)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr =
        self->profiler.thread_name_changed(&s, thread, cameo__callback_text(&s, name, name_length));
    return cameo__leave(self, CAMEO__THREAD_NAME_CHANGED, &s, hr);
}

static cameo_hr CAMEO_CALL garbage_collection_started(cameo__instance *self, int32_t generations,
                                                      const cameo_bool32 *collected,
                                                      cameo_gc_reason reason)
{
    if (!self->profiler.garbage_collection_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.garbage_collection_started(&s, generations, collected, reason);
    return cameo__leave(self, CAMEO__GARBAGE_COLLECTION_STARTED, &s, hr);
}

static cameo_hr CAMEO_CALL surviving_references(cameo__instance *self, uint32_t count,
                                                const cameo_object_id *starts,
                                                const uint32_t *lengths)
{
    if (!self->profiler.surviving_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.surviving_references(&s, count, starts, lengths);
    return cameo__leave(self, CAMEO__SURVIVING_REFERENCES, &s, hr);
}

static cameo_hr CAMEO_CALL garbage_collection_finished(cameo__instance *self)
{
    return with_nothing(self, CAMEO__GARBAGE_COLLECTION_FINISHED,
                        self->profiler.garbage_collection_finished);
}

static cameo_hr CAMEO_CALL finalizeable_object_queued(cameo__instance *self, uint32_t flags,
                                                      cameo_object_id object)
{
    if (!self->profiler.finalizeable_object_queued)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.finalizeable_object_queued(&s, flags, object);
    return cameo__leave(self, CAMEO__FINALIZEABLE_OBJECT_QUEUED, &s, hr);
}

static cameo_hr CAMEO_CALL root_references2(cameo__instance *self, uint32_t count,
                                            const cameo_object_id *objects,
                                            const cameo_gc_root_kind *kinds, const uint32_t *flags,
                                            const uintptr_t *roots)
{
    if (!self->profiler.root_references2)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.root_references2(&s, count, objects, kinds, flags, roots);
    return cameo__leave(self, CAMEO__ROOT_REFERENCES2, &s, hr);
}

static cameo_hr CAMEO_CALL handle_created(cameo__instance *self, cameo_gc_handle_id handle,
                                          cameo_object_id object)
{
    if (!self->profiler.handle_created)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.handle_created(&s, handle, object);
    return cameo__leave(self, CAMEO__HANDLE_CREATED, &s, hr);
}

static cameo_hr CAMEO_CALL handle_destroyed(cameo__instance *self, cameo_gc_handle_id handle)
{
    if (!self->profiler.handle_destroyed)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.handle_destroyed(&s, handle);
    return cameo__leave(self, CAMEO__HANDLE_DESTROYED, &s, hr);
}

cameo_hr cameo__deliver_profiler_attach_complete(cameo__instance *self)
{
    return with_nothing(self, CAMEO__PROFILER_ATTACH_COMPLETE,
                        self->profiler.profiler_attach_complete);
}

static cameo_hr CAMEO_CALL rejit_compilation_started(cameo__instance *self,
                                                     cameo_function_id function,
                                                     cameo_rejit_id rejit,
                                                     cameo_bool32 safe_to_block)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    if (!self->profiler.rejit_compilation_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.rejit_compilation_started(&s, function, rejit, safe_to_block != 0);
    return cameo__leave(self, CAMEO__REJIT_COMPILATION_STARTED, &s, hr);
}

cameo_hr cameo__deliver_get_rejit_parameters(cameo__instance *self, cameo_module_id module,
                                             cameo_method_def method,
                                             cameo_function_control control)
{
    if (!self->profiler.get_rejit_parameters)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.get_rejit_parameters(&s, module, method, control);
    return cameo__leave(self, CAMEO__GET_REJIT_PARAMETERS, &s, hr);
}

static cameo_hr CAMEO_CALL rejit_compilation_finished(cameo__instance *self,
                                                      cameo_function_id function,
                                                      cameo_rejit_id rejit, cameo_hr status,
                                                      cameo_bool32 safe_to_block)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    if (!self->profiler.rejit_compilation_finished)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr =
        self->profiler.rejit_compilation_finished(&s, function, rejit, status, safe_to_block != 0);
    return cameo__leave(self, CAMEO__REJIT_COMPILATION_FINISHED, &s, hr);
}

static cameo_hr CAMEO_CALL rejit_error(cameo__instance *self, cameo_module_id module,
                                       cameo_method_def method, cameo_function_id function,
                                       cameo_hr status)
{
    if (!self->profiler.rejit_error)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.rejit_error(&s, module, method, function, status);
    return cameo__leave(self, CAMEO__REJIT_ERROR, &s, hr);
}

static cameo_hr CAMEO_CALL moved_references2(cameo__instance *self, uint32_t count,
                                             const cameo_object_id *old_starts,
                                             const cameo_object_id *new_starts,
                                             const size_t *lengths)
{
    if (!self->profiler.moved_references2)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.moved_references2(&s, count, old_starts, new_starts, lengths);
    return cameo__leave(self, CAMEO__MOVED_REFERENCES2, &s, hr);
}

static cameo_hr CAMEO_CALL surviving_references2(cameo__instance *self, uint32_t count,
                                                 const cameo_object_id *starts,
                                                 const size_t *lengths)
{
    if (!self->profiler.surviving_references2)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.surviving_references2(&s, count, starts, lengths);
    return cameo__leave(self, CAMEO__SURVIVING_REFERENCES2, &s, hr);
}

static cameo_hr CAMEO_CALL conditional_weak_table_element_references(
    cameo__instance *self, uint32_t count, const cameo_object_id *keys,
    const cameo_object_id *values, const cameo_gc_handle_id *handles)
{
    if (!self->profiler.conditional_weak_table_element_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr =
        self->profiler.conditional_weak_table_element_references(&s, count, keys, values, handles);
    return cameo__leave(self, CAMEO__CONDITIONAL_WEAK_TABLE_ELEMENT_REFERENCES, &s, hr);
}

static cameo_hr CAMEO_CALL get_assembly_references(cameo__instance *self,
                                                   const cameo_char16 *assembly_path,
                                                   cameo_reference_provider provider)
{
    if (!self->profiler.get_assembly_references)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.get_assembly_references(
        &s, cameo__callback_text(&s, assembly_path, UINT32_MAX), provider);
    return cameo__leave(self, CAMEO__GET_ASSEMBLY_REFERENCES, &s, hr);
}

static cameo_hr CAMEO_CALL module_in_memory_symbols_updated(cameo__instance *self,
                                                            cameo_module_id module)
{
    return with_module_id(self, module, CAMEO__MODULE_IN_MEMORY_SYMBOLS_UPDATED,
                          self->profiler.module_in_memory_symbols_updated);
}

static cameo_hr CAMEO_CALL dynamic_method_jit_compilation_started(cameo__instance *self,
                                                                  cameo_function_id function,
                                                                  cameo_bool32 safe_to_block,
                                                                  const uint8_t *il,
                                                                  uint32_t il_size)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    if (!self->profiler.dynamic_method_jit_compilation_started)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.dynamic_method_jit_compilation_started(
        &s, function, safe_to_block != 0, (cameo_bytes){il, il_size});
    return cameo__leave(self, CAMEO__DYNAMIC_METHOD_JIT_COMPILATION_STARTED, &s, hr);
}

static cameo_hr CAMEO_CALL dynamic_method_jit_compilation_finished(cameo__instance *self,
                                                                   cameo_function_id function,
                                                                   cameo_hr status,
                                                                   cameo_bool32 safe_to_block)
{
    if (!cameo__user_wants(CAMEO_MONITOR_JIT_COMPILATION))
        return CAMEO_OK;
    return with_function_id_and_hr_and_bool(self, function, status, safe_to_block,
                                            CAMEO__DYNAMIC_METHOD_JIT_COMPILATION_FINISHED,
                                            self->profiler.dynamic_method_jit_compilation_finished);
}

static cameo_hr CAMEO_CALL dynamic_method_unloaded(cameo__instance *self,
                                                   cameo_function_id function)
{
    return with_function_id(self, function, CAMEO__DYNAMIC_METHOD_UNLOADED,
                            self->profiler.dynamic_method_unloaded);
}

static cameo_hr CAMEO_CALL event_pipe_provider_created(cameo__instance *self,
                                                       cameo_provider_id provider)
{
    if (!self->profiler.event_pipe_provider_created)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.event_pipe_provider_created(&s, provider);
    return cameo__leave(self, CAMEO__EVENT_PIPE_PROVIDER_CREATED, &s, hr);
}

static cameo_hr CAMEO_CALL load_as_notification_only(cameo__instance *self,
                                                     cameo_bool32 *notification_only)
{
    if (!self->profiler.load_as_notification_only)
        return CAMEO_OK;
    cameo_scope s;
    cameo_scope_open(&s);
    bool flag = *notification_only != 0;
    cameo_hr hr = self->profiler.load_as_notification_only(&s, &flag);
    *notification_only = flag;
    return cameo__leave(self, CAMEO__LOAD_AS_NOTIFICATION_ONLY, &s, hr);
}

const cameo__method cameo__callback_vtable[] = {
    [0] = (cameo__method)cameo__query_interface,
    [1] = (cameo__method)cameo__add_ref,
    [2] = (cameo__method)cameo__release,
    [3] = (cameo__method)cameo__initialize,
    [4] = (cameo__method)shutdown,
    [5] = (cameo__method)app_domain_creation_started,
    [6] = (cameo__method)app_domain_creation_finished,
    [7] = (cameo__method)app_domain_shutdown_started,
    [8] = (cameo__method)app_domain_shutdown_finished,
    [9] = (cameo__method)assembly_load_started,
    [10] = (cameo__method)assembly_load_finished,
    [11] = (cameo__method)assembly_unload_started,
    [12] = (cameo__method)assembly_unload_finished,
    [13] = (cameo__method)module_load_started,
    [14] = (cameo__method)cameo__module_load_finished,
    [15] = (cameo__method)cameo__module_unload_started,
    [16] = (cameo__method)module_unload_finished,
    [17] = (cameo__method)module_attached_to_assembly,
    [18] = (cameo__method)class_load_started,
    [19] = (cameo__method)class_load_finished,
    [20] = (cameo__method)class_unload_started,
    [21] = (cameo__method)class_unload_finished,
    [22] = (cameo__method)function_unload_started,
    [23] = (cameo__method)cameo__jit_compilation_started,
    [24] = (cameo__method)jit_compilation_finished,
    [25] = (cameo__method)cameo__jit_cached_function_search_started,
    [26] = (cameo__method)cameo__jit_cached_function_search_finished,
    [27] = (cameo__method)jit_function_pitched,
    [28] = (cameo__method)cameo__jit_inlining,
    [29] = (cameo__method)thread_created,
    [30] = (cameo__method)thread_destroyed,
    [31] = (cameo__method)thread_assigned_to_os_thread,
    [32] = (cameo__method)remoting_client_invocation_started,
    [33] = (cameo__method)remoting_client_sending_message,
    [34] = (cameo__method)remoting_client_receiving_reply,
    [35] = (cameo__method)remoting_client_invocation_finished,
    [36] = (cameo__method)remoting_server_receiving_message,
    [37] = (cameo__method)remoting_server_invocation_started,
    [38] = (cameo__method)remoting_server_invocation_returned,
    [39] = (cameo__method)remoting_server_sending_reply,
    [40] = (cameo__method)unmanaged_to_managed_transition,
    [41] = (cameo__method)managed_to_unmanaged_transition,
    [42] = (cameo__method)cameo__runtime_suspend_started,
    [43] = (cameo__method)cameo__runtime_suspend_finished,
    [44] = (cameo__method)runtime_suspend_aborted,
    [45] = (cameo__method)cameo__runtime_resume_started,
    [46] = (cameo__method)cameo__runtime_resume_finished,
    [47] = (cameo__method)runtime_thread_suspended,
    [48] = (cameo__method)runtime_thread_resumed,
    [49] = (cameo__method)moved_references,
    [50] = (cameo__method)object_allocated,
    [51] = (cameo__method)objects_allocated_by_class,
    [52] = (cameo__method)object_references,
    [53] = (cameo__method)root_references,
    [54] = (cameo__method)cameo__exception_thrown,
    [55] = (cameo__method)exception_search_function_enter,
    [56] = (cameo__method)cameo__exception_search_function_leave,
    [57] = (cameo__method)exception_search_filter_enter,
    [58] = (cameo__method)exception_search_filter_leave,
    [59] = (cameo__method)cameo__exception_search_catcher_found,
    [60] = (cameo__method)exception_os_handler_enter,
    [61] = (cameo__method)exception_os_handler_leave,
    [62] = (cameo__method)cameo__exception_unwind_function_enter,
    [63] = (cameo__method)exception_unwind_function_leave,
    [64] = (cameo__method)exception_unwind_finally_enter,
    [65] = (cameo__method)exception_unwind_finally_leave,
    [66] = (cameo__method)exception_catcher_enter,
    [67] = (cameo__method)exception_catcher_leave,
    [68] = (cameo__method)com_classic_vtable_created,
    [69] = (cameo__method)com_classic_vtable_destroyed,
    [70] = (cameo__method)exception_clr_catcher_found,
    [71] = (cameo__method)exception_clr_catcher_execute,
    [72] = (cameo__method)thread_name_changed,
    [73] = (cameo__method)garbage_collection_started,
    [74] = (cameo__method)surviving_references,
    [75] = (cameo__method)garbage_collection_finished,
    [76] = (cameo__method)finalizeable_object_queued,
    [77] = (cameo__method)root_references2,
    [78] = (cameo__method)handle_created,
    [79] = (cameo__method)handle_destroyed,
    [80] = (cameo__method)cameo__initialize_for_attach,
    [81] = (cameo__method)cameo__profiler_attach_complete,
    [82] = (cameo__method)cameo__profiler_detach_succeeded,
    [83] = (cameo__method)rejit_compilation_started,
    [84] = (cameo__method)cameo__get_rejit_parameters,
    [85] = (cameo__method)rejit_compilation_finished,
    [86] = (cameo__method)rejit_error,
    [87] = (cameo__method)moved_references2,
    [88] = (cameo__method)surviving_references2,
    [89] = (cameo__method)conditional_weak_table_element_references,
    [90] = (cameo__method)get_assembly_references,
    [91] = (cameo__method)module_in_memory_symbols_updated,
    [92] = (cameo__method)dynamic_method_jit_compilation_started,
    [93] = (cameo__method)dynamic_method_jit_compilation_finished,
    [94] = (cameo__method)dynamic_method_unloaded,
    [95] = (cameo__method)cameo__event_pipe_event_delivered,
    [96] = (cameo__method)event_pipe_provider_created,
    [97] = (cameo__method)load_as_notification_only,
};
