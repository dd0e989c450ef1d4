// The methods that the kit wraps by hand. cameo__direct_NAME calls the runtime, for cameo_raw_NAME.
// cameo__deliver_NAME calls the user's callback, for cameo__NAME.
// Generated from spec/callbacks.toml by `make generate`; edit that instead.
#ifndef KIT_BASE_GENERATED_WRAPPED_H
#define KIT_BASE_GENERATED_WRAPPED_H

#include <cameo/handles.h>

typedef struct cameo__instance cameo__instance;

cameo_hr cameo__direct_get_event_mask(uint32_t *events);

cameo_hr cameo__direct_set_event_mask(uint32_t events);

cameo_hr cameo__direct_do_stack_snapshot(cameo_thread_id thread, cameo_snapshot_callback callback,
                                         uint32_t flags, void *data, const uint8_t *context,
                                         uint32_t context_size);

cameo_hr cameo__direct_enum_jitted_functions(cameo_enumerator *functions);

cameo_hr cameo__direct_request_profiler_detach(uint32_t expected_ms);

cameo_hr cameo__direct_request_rejit(uint32_t count, const cameo_module_id *modules,
                                     const cameo_method_def *methods);

cameo_hr cameo__direct_request_revert(uint32_t count, const cameo_module_id *modules,
                                      const cameo_method_def *methods, cameo_hr *statuses);

cameo_hr cameo__direct_enum_jitted_functions2(cameo_enumerator *functions);

cameo_hr cameo__direct_get_event_mask2(uint32_t *low, uint32_t *high);

cameo_hr cameo__direct_set_event_mask2(uint32_t low, uint32_t high);

cameo_hr cameo__direct_request_rejit_with_inliners(uint32_t flags, uint32_t count,
                                                   const cameo_module_id *modules,
                                                   const cameo_method_def *methods);

cameo_hr cameo__direct_suspend_runtime(void);

cameo_hr cameo__direct_resume_runtime(void);

cameo_hr cameo__direct_event_pipe_stop_session(cameo_session_id session);

cameo_hr cameo__direct_destroy_handle(cameo_object_handle handle);

cameo_hr CAMEO_CALL cameo__module_load_finished(cameo__instance *self, cameo_module_id module,
                                                cameo_hr status);
cameo_hr cameo__deliver_module_load_finished(cameo__instance *self, cameo_module_id module,
                                             cameo_hr status);

cameo_hr CAMEO_CALL cameo__module_unload_started(cameo__instance *self, cameo_module_id module);
cameo_hr cameo__deliver_module_unload_started(cameo__instance *self, cameo_module_id module);

cameo_hr CAMEO_CALL cameo__jit_compilation_started(cameo__instance *self,
                                                   cameo_function_id function,
                                                   cameo_bool32 safe_to_block);
cameo_hr cameo__deliver_jit_compilation_started(cameo__instance *self, cameo_function_id function,
                                                cameo_bool32 safe_to_block);

cameo_hr CAMEO_CALL cameo__jit_cached_function_search_started(cameo__instance *self,
                                                              cameo_function_id function,
                                                              cameo_bool32 *use_precompiled);
cameo_hr cameo__deliver_jit_cached_function_search_started(cameo__instance *self,
                                                           cameo_function_id function,
                                                           cameo_bool32 *use_precompiled);

cameo_hr CAMEO_CALL cameo__jit_cached_function_search_finished(cameo__instance *self,
                                                               cameo_function_id function,
                                                               cameo_jit_cache result);
cameo_hr cameo__deliver_jit_cached_function_search_finished(cameo__instance *self,
                                                            cameo_function_id function,
                                                            cameo_jit_cache result);

cameo_hr CAMEO_CALL cameo__jit_inlining(cameo__instance *self, cameo_function_id caller,
                                        cameo_function_id callee, cameo_bool32 *should_inline);
cameo_hr cameo__deliver_jit_inlining(cameo__instance *self, cameo_function_id caller,
                                     cameo_function_id callee, cameo_bool32 *should_inline);

cameo_hr CAMEO_CALL cameo__runtime_suspend_started(cameo__instance *self,
                                                   cameo_suspend_reason reason);
cameo_hr cameo__deliver_runtime_suspend_started(cameo__instance *self, cameo_suspend_reason reason);

cameo_hr CAMEO_CALL cameo__runtime_suspend_finished(cameo__instance *self);
cameo_hr cameo__deliver_runtime_suspend_finished(cameo__instance *self);

cameo_hr CAMEO_CALL cameo__runtime_resume_started(cameo__instance *self);
cameo_hr cameo__deliver_runtime_resume_started(cameo__instance *self);

cameo_hr CAMEO_CALL cameo__runtime_resume_finished(cameo__instance *self);
cameo_hr cameo__deliver_runtime_resume_finished(cameo__instance *self);

cameo_hr CAMEO_CALL cameo__exception_thrown(cameo__instance *self, cameo_object_id exception);
cameo_hr cameo__deliver_exception_thrown(cameo__instance *self, cameo_object_id exception);

cameo_hr CAMEO_CALL cameo__exception_search_function_leave(cameo__instance *self);
cameo_hr cameo__deliver_exception_search_function_leave(cameo__instance *self);

cameo_hr CAMEO_CALL cameo__exception_search_catcher_found(cameo__instance *self,
                                                          cameo_function_id function);
cameo_hr cameo__deliver_exception_search_catcher_found(cameo__instance *self,
                                                       cameo_function_id function);

cameo_hr CAMEO_CALL cameo__exception_unwind_function_enter(cameo__instance *self,
                                                           cameo_function_id function);
cameo_hr cameo__deliver_exception_unwind_function_enter(cameo__instance *self,
                                                        cameo_function_id function);

cameo_hr CAMEO_CALL cameo__profiler_attach_complete(cameo__instance *self);
cameo_hr cameo__deliver_profiler_attach_complete(cameo__instance *self);

cameo_hr CAMEO_CALL cameo__get_rejit_parameters(cameo__instance *self, cameo_module_id module,
                                                cameo_method_def method,
                                                cameo_function_control control);
cameo_hr cameo__deliver_get_rejit_parameters(cameo__instance *self, cameo_module_id module,
                                             cameo_method_def method,
                                             cameo_function_control control);

#endif
