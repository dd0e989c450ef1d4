/// The callbacks.
/// Generated from spec/callbacks.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_CALLBACKS_H
#define CAMEO_GENERATED_CALLBACKS_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// A profiler: its GUID, and the callbacks that it wants. One that is left out changes nothing in
/// the program. Callbacks come on any thread, many at once; `s` and every pointer given live until
/// the callback returns. A failure is logged, unless it is CAMEO_E_ABORT, and is passed on to the
/// runtime, which ignores it unless noted.
typedef struct cameo_profiler {
    /// The profiler's CLSID. CAMEO_PROFILER sets it; by hand, write CAMEO_GUID("...").
    const char *guid;

    /// Takes each line that the kit would write to standard error, on any thread. May be null.
    void (*log)(const char *line);

    /// ICorProfilerCallback::Initialize. The profiler is loaded, before any managed code runs. Set
    /// the event mask here, or leave it to be derived from the callbacks given. A failure unloads
    /// the profiler.
    cameo_hr (*initialize)(cameo_scope *s);

    /// ICorProfilerCallback::Shutdown. The process is exiting normally. It is not raised after an
    /// unhandled exception, and other threads may still be in callbacks.
    cameo_hr (*shutdown)(cameo_scope *s);

    /// ICorProfilerCallback::AppDomainCreationStarted. A domain is being created.
    /// Needs CAMEO_MONITOR_APPDOMAIN_LOADS.
    cameo_hr (*app_domain_creation_started)(cameo_scope *s, cameo_app_domain_id app_domain);

    /// ICorProfilerCallback::AppDomainCreationFinished. A domain has been created, if `status` is a
    /// success.
    /// Needs CAMEO_MONITOR_APPDOMAIN_LOADS.
    cameo_hr (*app_domain_creation_finished)(cameo_scope *s, cameo_app_domain_id app_domain,
                                             cameo_hr status);

    /// ICorProfilerCallback::AppDomainShutdownStarted. A domain is being unloaded; .NET Framework
    /// only.
    /// Needs CAMEO_MONITOR_APPDOMAIN_LOADS.
    cameo_hr (*app_domain_shutdown_started)(cameo_scope *s, cameo_app_domain_id app_domain);

    /// ICorProfilerCallback::AppDomainShutdownFinished. A domain has been unloaded; .NET Framework
    /// only.
    /// Needs CAMEO_MONITOR_APPDOMAIN_LOADS.
    cameo_hr (*app_domain_shutdown_finished)(cameo_scope *s, cameo_app_domain_id app_domain,
                                             cameo_hr status);

    /// ICorProfilerCallback::AssemblyLoadStarted. An assembly is being loaded, and cannot be asked
    /// about yet.
    /// Needs CAMEO_MONITOR_ASSEMBLY_LOADS.
    cameo_hr (*assembly_load_started)(cameo_scope *s, cameo_assembly_id assembly);

    /// ICorProfilerCallback::AssemblyLoadFinished. An assembly has been loaded, if `status` is a
    /// success.
    /// Needs CAMEO_MONITOR_ASSEMBLY_LOADS.
    cameo_hr (*assembly_load_finished)(cameo_scope *s, cameo_assembly_id assembly, cameo_hr status);

    /// ICorProfilerCallback::AssemblyUnloadStarted. An assembly is being unloaded: the last chance
    /// to ask about it. .NET 6 does not raise it.
    /// Needs CAMEO_MONITOR_ASSEMBLY_LOADS.
    cameo_hr (*assembly_unload_started)(cameo_scope *s, cameo_assembly_id assembly);

    /// ICorProfilerCallback::AssemblyUnloadFinished. An assembly is gone; its id is now only a
    /// number.
    /// Needs CAMEO_MONITOR_ASSEMBLY_LOADS.
    cameo_hr (*assembly_unload_finished)(cameo_scope *s, cameo_assembly_id assembly,
                                         cameo_hr status);

    /// ICorProfilerCallback::ModuleLoadStarted. A module is being loaded, and cannot be asked about
    /// yet.
    /// Needs CAMEO_MONITOR_MODULE_LOADS.
    cameo_hr (*module_load_started)(cameo_scope *s, cameo_module_id module);

    /// ICorProfilerCallback::ModuleLoadFinished. A module has been loaded, if `status` is a
    /// success. This is the time to add to its metadata.
    /// Needs CAMEO_MONITOR_MODULE_LOADS.
    cameo_hr (*module_load_finished)(cameo_scope *s, cameo_module_id module, cameo_hr status);

    /// ICorProfilerCallback::ModuleUnloadStarted. A module is being unloaded: the last chance to
    /// ask about it, its classes and its functions.
    /// Needs CAMEO_MONITOR_MODULE_LOADS.
    cameo_hr (*module_unload_started)(cameo_scope *s, cameo_module_id module);

    /// ICorProfilerCallback::ModuleUnloadFinished. A module is gone; its id is now only a number.
    /// Needs CAMEO_MONITOR_MODULE_LOADS.
    cameo_hr (*module_unload_finished)(cameo_scope *s, cameo_module_id module, cameo_hr status);

    /// ICorProfilerCallback::ModuleAttachedToAssembly. A module now knows its assembly.
    /// Needs CAMEO_MONITOR_MODULE_LOADS.
    cameo_hr (*module_attached_to_assembly)(cameo_scope *s, cameo_module_id module,
                                            cameo_assembly_id assembly);

    /// ICorProfilerCallback::ClassLoadStarted. A type is being loaded. Generic instantiations raise
    /// it; arrays do from .NET 11.
    /// Needs CAMEO_MONITOR_CLASS_LOADS.
    cameo_hr (*class_load_started)(cameo_scope *s, cameo_class_id class_id);

    /// ICorProfilerCallback::ClassLoadFinished. A type has been loaded, if `status` is a success.
    /// Needs CAMEO_MONITOR_CLASS_LOADS.
    cameo_hr (*class_load_finished)(cameo_scope *s, cameo_class_id class_id, cameo_hr status);

    /// ICorProfilerCallback::ClassUnloadStarted. A type of a collectible assembly is being
    /// unloaded.
    /// Needs CAMEO_MONITOR_CLASS_LOADS.
    cameo_hr (*class_unload_started)(cameo_scope *s, cameo_class_id class_id);

    /// ICorProfilerCallback::ClassUnloadFinished. A type is gone; its id is now only a number.
    /// Needs CAMEO_MONITOR_CLASS_LOADS.
    cameo_hr (*class_unload_finished)(cameo_scope *s, cameo_class_id class_id, cameo_hr status);

    /// ICorProfilerCallback::FunctionUnloadStarted. A function is being unloaded. .NET does not
    /// raise it: watch module unloads.
    /// Needs CAMEO_MONITOR_FUNCTION_UNLOADS.
    cameo_hr (*function_unload_started)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::JITCompilationStarted. The JIT is about to compile a function; it does
    /// so once for each tier. The IL may be replaced the first time.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*jit_compilation_started)(cameo_scope *s, cameo_function_id function,
                                        bool safe_to_block);

    /// ICorProfilerCallback::JITCompilationFinished. The JIT has compiled a function, if `status`
    /// is a success.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*jit_compilation_finished)(cameo_scope *s, cameo_function_id function,
                                         cameo_hr status, bool safe_to_block);

    /// ICorProfilerCallback::JITCachedFunctionSearchStarted. The runtime is about to use
    /// precompiled code for a function. Clear the flag to have it jitted instead.
    /// Needs CAMEO_MONITOR_CACHE_SEARCHES.
    cameo_hr (*jit_cached_function_search_started)(cameo_scope *s, cameo_function_id function,
                                                   bool *use_precompiled);

    /// ICorProfilerCallback::JITCachedFunctionSearchFinished. The search for a function's
    /// precompiled code has ended.
    /// Needs CAMEO_MONITOR_CACHE_SEARCHES.
    cameo_hr (*jit_cached_function_search_finished)(cameo_scope *s, cameo_function_id function,
                                                    cameo_jit_cache result);

    /// ICorProfilerCallback::JITFunctionPitched. A function's code has been thrown away. No current
    /// runtime raises it.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*jit_function_pitched)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::JITInlining. The JIT would like to inline a call. Clear the flag to
    /// forbid it.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*jit_inlining)(cameo_scope *s, cameo_function_id caller, cameo_function_id callee,
                             bool *should_inline);

    /// ICorProfilerCallback::ThreadCreated. A managed thread has been created.
    /// Needs CAMEO_MONITOR_THREADS.
    cameo_hr (*thread_created)(cameo_scope *s, cameo_thread_id thread);

    /// ICorProfilerCallback::ThreadDestroyed. A managed thread is ending; its id may be used again
    /// afterwards.
    /// Needs CAMEO_MONITOR_THREADS.
    cameo_hr (*thread_destroyed)(cameo_scope *s, cameo_thread_id thread);

    /// ICorProfilerCallback::ThreadAssignedToOSThread. A managed thread runs on this thread of the
    /// operating system.
    /// Needs CAMEO_MONITOR_THREADS.
    cameo_hr (*thread_assigned_to_os_thread)(cameo_scope *s, cameo_thread_id thread,
                                             uint32_t os_thread);

    /// ICorProfilerCallback::RemotingClientInvocationStarted. A remoting call is starting; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_client_invocation_started)(cameo_scope *s);

    /// ICorProfilerCallback::RemotingClientSendingMessage. A remoting request is being sent; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_client_sending_message)(cameo_scope *s, const cameo_guid *cookie,
                                                bool is_async);

    /// ICorProfilerCallback::RemotingClientReceivingReply. A remoting reply has arrived; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_client_receiving_reply)(cameo_scope *s, const cameo_guid *cookie,
                                                bool is_async);

    /// ICorProfilerCallback::RemotingClientInvocationFinished. A remoting call has ended; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_client_invocation_finished)(cameo_scope *s);

    /// ICorProfilerCallback::RemotingServerReceivingMessage. A remoting request has arrived; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_server_receiving_message)(cameo_scope *s, const cameo_guid *cookie,
                                                  bool is_async);

    /// ICorProfilerCallback::RemotingServerInvocationStarted. A remoting request is being served;
    /// .NET Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_server_invocation_started)(cameo_scope *s);

    /// ICorProfilerCallback::RemotingServerInvocationReturned. A remoting request has been served;
    /// .NET Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_server_invocation_returned)(cameo_scope *s);

    /// ICorProfilerCallback::RemotingServerSendingReply. A remoting reply is being sent; .NET
    /// Framework only.
    /// Needs CAMEO_MONITOR_REMOTING.
    cameo_hr (*remoting_server_sending_reply)(cameo_scope *s, const cameo_guid *cookie,
                                              bool is_async);

    /// ICorProfilerCallback::UnmanagedToManagedTransition. A thread is going from native to managed
    /// code, by a call or a return.
    /// Needs CAMEO_MONITOR_CODE_TRANSITIONS.
    cameo_hr (*unmanaged_to_managed_transition)(cameo_scope *s, cameo_function_id function,
                                                cameo_transition_reason reason);

    /// ICorProfilerCallback::ManagedToUnmanagedTransition. A thread is going from managed to native
    /// code, by a call or a return.
    /// Needs CAMEO_MONITOR_CODE_TRANSITIONS.
    cameo_hr (*managed_to_unmanaged_transition)(cameo_scope *s, cameo_function_id function,
                                                cameo_transition_reason reason);

    /// ICorProfilerCallback::RuntimeSuspendStarted. The runtime is about to stop all managed
    /// threads.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_suspend_started)(cameo_scope *s, cameo_suspend_reason reason);

    /// ICorProfilerCallback::RuntimeSuspendFinished. All managed threads have stopped.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_suspend_finished)(cameo_scope *s);

    /// ICorProfilerCallback::RuntimeSuspendAborted. The runtime has given up stopping the managed
    /// threads. .NET 6 and later do not raise it.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_suspend_aborted)(cameo_scope *s);

    /// ICorProfilerCallback::RuntimeResumeStarted. The runtime is about to let the managed threads
    /// go on.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_resume_started)(cameo_scope *s);

    /// ICorProfilerCallback::RuntimeResumeFinished. The managed threads are running again.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_resume_finished)(cameo_scope *s);

    /// ICorProfilerCallback::RuntimeThreadSuspended. One thread has stopped, or is about to. It can
    /// be raised many times in one suspension, and is raised for the thread that does the
    /// suspending too.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_thread_suspended)(cameo_scope *s, cameo_thread_id thread);

    /// ICorProfilerCallback::RuntimeThreadResumed. One thread is going on.
    /// Needs CAMEO_MONITOR_SUSPENDS.
    cameo_hr (*runtime_thread_resumed)(cameo_scope *s, cameo_thread_id thread);

    /// ICorProfilerCallback::MovedReferences. As moved_references2, with 32-bit lengths.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*moved_references)(cameo_scope *s, uint32_t count, const cameo_object_id *old_starts,
                                 const cameo_object_id *new_starts, const uint32_t *lengths);

    /// ICorProfilerCallback::ObjectAllocated. An object has been allocated. Watching all of them
    /// slows allocation several times over. CAMEO_HIGH_MONITOR_PINNEDOBJECT_ALLOCATED adds pinned
    /// objects to the large ones, and alone does nothing.
    /// Needs CAMEO_MONITOR_OBJECT_ALLOCATED with CAMEO_ENABLE_OBJECT_ALLOCATED, or
    /// CAMEO_HIGH_MONITOR_LARGEOBJECT_ALLOCATED.
    cameo_hr (*object_allocated)(cameo_scope *s, cameo_object_id object, cameo_class_id class_id);

    /// ICorProfilerCallback::ObjectsAllocatedByClass. At a collection, how many small objects of
    /// each class have been allocated since the last.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*objects_allocated_by_class)(cameo_scope *s, uint32_t count,
                                           const cameo_class_id *classes,
                                           const uint32_t *object_counts);

    /// ICorProfilerCallback::ObjectReferences. After a collection, one live object and those that
    /// it refers to. Return CAMEO_E_ABORT to end the walk.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*object_references)(cameo_scope *s, cameo_object_id object, cameo_class_id class_id,
                                  uint32_t count, const cameo_object_id *references);

    /// ICorProfilerCallback::RootReferences. As root_references2, with the objects alone.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*root_references)(cameo_scope *s, uint32_t count, const cameo_object_id *objects);

    /// ICorProfilerCallback::ExceptionThrown. This thread has thrown an exception.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_thrown)(cameo_scope *s, cameo_object_id exception);

    /// ICorProfilerCallback::ExceptionSearchFunctionEnter. The search for a handler has reached a
    /// frame.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_search_function_enter)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::ExceptionSearchFunctionLeave. The search for a handler has left that
    /// frame.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_search_function_leave)(cameo_scope *s);

    /// ICorProfilerCallback::ExceptionSearchFilterEnter. A `when` filter is about to run.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_search_filter_enter)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::ExceptionSearchFilterLeave. That filter has run.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_search_filter_leave)(cameo_scope *s);

    /// ICorProfilerCallback::ExceptionSearchCatcherFound. This function will catch the exception.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_search_catcher_found)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::ExceptionOSHandlerEnter. Obsolete; no current runtime raises it.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_os_handler_enter)(cameo_scope *s, uintptr_t unused);

    /// ICorProfilerCallback::ExceptionOSHandlerLeave. Obsolete; no current runtime raises it.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_os_handler_leave)(cameo_scope *s, uintptr_t unused);

    /// ICorProfilerCallback::ExceptionUnwindFunctionEnter. The unwinding has reached a frame.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_unwind_function_enter)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::ExceptionUnwindFunctionLeave. That frame has been unwound.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_unwind_function_leave)(cameo_scope *s);

    /// ICorProfilerCallback::ExceptionUnwindFinallyEnter. A `finally` is about to run for an
    /// exception.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_unwind_finally_enter)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback::ExceptionUnwindFinallyLeave. That `finally` has run.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_unwind_finally_leave)(cameo_scope *s);

    /// ICorProfilerCallback::ExceptionCatcherEnter. A `catch` is about to run.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_catcher_enter)(cameo_scope *s, cameo_function_id function,
                                        cameo_object_id exception);

    /// ICorProfilerCallback::ExceptionCatcherLeave. That `catch` has run.
    /// Needs CAMEO_MONITOR_EXCEPTIONS.
    cameo_hr (*exception_catcher_leave)(cameo_scope *s);

    /// ICorProfilerCallback::COMClassicVTableCreated. A COM vtable has been made for a class;
    /// Windows only.
    /// Needs CAMEO_MONITOR_CCW.
    cameo_hr (*com_classic_vtable_created)(cameo_scope *s, cameo_class_id class_id,
                                           const cameo_guid *iid, void *vtable, uint32_t slots);

    /// ICorProfilerCallback::COMClassicVTableDestroyed. A COM vtable is gone. No current runtime
    /// raises it.
    /// Needs CAMEO_MONITOR_CCW.
    cameo_hr (*com_classic_vtable_destroyed)(cameo_scope *s, cameo_class_id class_id,
                                             const cameo_guid *iid, void *vtable);

    /// ICorProfilerCallback::ExceptionCLRCatcherFound. Obsolete; no current runtime raises it.
    /// Needs CAMEO_MONITOR_CLR_EXCEPTIONS.
    cameo_hr (*exception_clr_catcher_found)(cameo_scope *s);

    /// ICorProfilerCallback::ExceptionCLRCatcherExecute. Obsolete; no current runtime raises it.
    /// Needs CAMEO_MONITOR_CLR_EXCEPTIONS.
    cameo_hr (*exception_clr_catcher_execute)(cameo_scope *s);

    /// ICorProfilerCallback2::ThreadNameChanged. A thread has been named, perhaps before it is
    /// created; "" for no name.
    /// Needs CAMEO_MONITOR_THREADS.
    cameo_hr (*thread_name_changed)(cameo_scope *s, cameo_thread_id thread, const char *name);

    /// ICorProfilerCallback2::GarbageCollectionStarted. A collection is starting; `collected` has
    /// an entry for each cameo_gc_generation. Before .NET 9, a GC.Collect that asks for compaction
    /// has the reason CAMEO_GC_OTHER.
    /// Needs CAMEO_HIGH_BASIC_GC, or CAMEO_MONITOR_GC.
    cameo_hr (*garbage_collection_started)(cameo_scope *s, int32_t generations,
                                           const cameo_bool32 *collected, cameo_gc_reason reason);

    /// ICorProfilerCallback2::SurvivingReferences. As surviving_references2, with 32-bit lengths.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*surviving_references)(cameo_scope *s, uint32_t count, const cameo_object_id *starts,
                                     const uint32_t *lengths);

    /// ICorProfilerCallback2::GarbageCollectionFinished. A collection has ended, and objects can be
    /// read again.
    /// Needs CAMEO_HIGH_BASIC_GC, or CAMEO_MONITOR_GC.
    cameo_hr (*garbage_collection_finished)(cameo_scope *s);

    /// ICorProfilerCallback2::FinalizeableObjectQueued. An object is due to be finalized.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*finalizeable_object_queued)(cameo_scope *s, uint32_t flags, cameo_object_id object);

    /// ICorProfilerCallback2::RootReferences2. After a collection, some of the roots. Return
    /// CAMEO_E_ABORT to skip root_references.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*root_references2)(cameo_scope *s, uint32_t count, const cameo_object_id *objects,
                                 const cameo_gc_root_kind *kinds, const uint32_t *flags,
                                 const uintptr_t *roots);

    /// ICorProfilerCallback2::HandleCreated. A GC handle has been made.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*handle_created)(cameo_scope *s, cameo_gc_handle_id handle, cameo_object_id object);

    /// ICorProfilerCallback2::HandleDestroyed. A GC handle has been freed.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*handle_destroyed)(cameo_scope *s, cameo_gc_handle_id handle);

    /// ICorProfilerCallback3::InitializeForAttach. As initialize, for a profiler that is attached
    /// to a running process. If it is left out, initialize is called.
    cameo_hr (*initialize_for_attach)(cameo_scope *s, cameo_bytes client_data);

    /// ICorProfilerCallback3::ProfilerAttachComplete. Callbacks are now on: the time to enumerate
    /// what was loaded before the attach.
    cameo_hr (*profiler_attach_complete)(cameo_scope *s);

    /// ICorProfilerCallback3::ProfilerDetachSucceeded. The profiler has detached, and its library
    /// is about to be unloaded. End your threads; the runtime takes no more calls.
    cameo_hr (*profiler_detach_succeeded)(cameo_scope *s);

    /// ICorProfilerCallback4::ReJITCompilationStarted. The JIT is about to compile a new version of
    /// a function.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION with CAMEO_ENABLE_REJIT.
    cameo_hr (*rejit_compilation_started)(cameo_scope *s, cameo_function_id function,
                                          cameo_rejit_id rejit, bool safe_to_block);

    /// ICorProfilerCallback4::GetReJITParameters. A method that you asked to rejit is about to be
    /// compiled: give its new IL to `control`.
    /// Needs CAMEO_ENABLE_REJIT.
    cameo_hr (*get_rejit_parameters)(cameo_scope *s, cameo_module_id module,
                                     cameo_method_def method, cameo_function_control control);

    /// ICorProfilerCallback4::ReJITCompilationFinished. The JIT has compiled a new version of a
    /// function, if `status` is a success.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION with CAMEO_ENABLE_REJIT.
    cameo_hr (*rejit_compilation_finished)(cameo_scope *s, cameo_function_id function,
                                           cameo_rejit_id rejit, cameo_hr status,
                                           bool safe_to_block);

    /// ICorProfilerCallback4::ReJITError. A method could not be rejitted, and keeps its old code.
    /// Needs CAMEO_ENABLE_REJIT.
    cameo_hr (*rejit_error)(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                            cameo_function_id function, cameo_hr status);

    /// ICorProfilerCallback4::MovedReferences2. A compacting collection is moving these runs of
    /// live objects, which cannot be read now. Return CAMEO_E_ABORT to skip moved_references.
    /// CAMEO_HIGH_MONITOR_GC_MOVED_OBJECTS is not enough on .NET 6 to 10.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*moved_references2)(cameo_scope *s, uint32_t count, const cameo_object_id *old_starts,
                                  const cameo_object_id *new_starts, const size_t *lengths);

    /// ICorProfilerCallback4::SurvivingReferences2. A collection is leaving these runs of live
    /// objects in place. Return CAMEO_E_ABORT to skip surviving_references.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*surviving_references2)(cameo_scope *s, uint32_t count, const cameo_object_id *starts,
                                      const size_t *lengths);

    /// ICorProfilerCallback5::ConditionalWeakTableElementReferences. After a collection, dependent
    /// handles: each key keeps its value alive.
    /// Needs CAMEO_MONITOR_GC.
    cameo_hr (*conditional_weak_table_element_references)(cameo_scope *s, uint32_t count,
                                                          const cameo_object_id *keys,
                                                          const cameo_object_id *values,
                                                          const cameo_gc_handle_id *handles);

    /// ICorProfilerCallback6::GetAssemblyReferences. Declare the references that you will add to an
    /// assembly; .NET Framework only.
    /// Needs CAMEO_HIGH_ADD_ASSEMBLY_REFERENCES.
    cameo_hr (*get_assembly_references)(cameo_scope *s, const char *assembly_path,
                                        cameo_reference_provider provider);

    /// ICorProfilerCallback7::ModuleInMemorySymbolsUpdated. A module that was loaded from memory
    /// has new symbols.
    /// Needs CAMEO_HIGH_IN_MEMORY_SYMBOLS_UPDATED.
    cameo_hr (*module_in_memory_symbols_updated)(cameo_scope *s, cameo_module_id module);

    /// ICorProfilerCallback8::DynamicMethodJITCompilationStarted. The JIT is about to compile a
    /// function that has no metadata, such as a DynamicMethod or a stub.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*dynamic_method_jit_compilation_started)(cameo_scope *s, cameo_function_id function,
                                                       bool safe_to_block, cameo_bytes il);

    /// ICorProfilerCallback8::DynamicMethodJITCompilationFinished. The JIT has compiled a function
    /// that has no metadata, if `status` is a success.
    /// Needs CAMEO_MONITOR_JIT_COMPILATION.
    cameo_hr (*dynamic_method_jit_compilation_finished)(cameo_scope *s, cameo_function_id function,
                                                        cameo_hr status, bool safe_to_block);

    /// ICorProfilerCallback9::DynamicMethodUnloaded. A dynamic method has been collected; its id
    /// and its code's addresses may be used again.
    /// Needs CAMEO_HIGH_MONITOR_DYNAMIC_FUNCTION_UNLOADS.
    cameo_hr (*dynamic_method_unloaded)(cameo_scope *s, cameo_function_id function);

    /// ICorProfilerCallback10::EventPipeEventDelivered. An event of one of the profiler's sessions,
    /// on the thread that raised it.
    /// Needs CAMEO_HIGH_MONITOR_EVENT_PIPE.
    cameo_hr (*event_pipe_event_delivered)(cameo_scope *s, const cameo_event *event);

    /// ICorProfilerCallback10::EventPipeProviderCreated. A provider has been created. To get its
    /// events, start a session that names it: it is too late to add it to a running one.
    /// Needs CAMEO_HIGH_MONITOR_EVENT_PIPE.
    cameo_hr (*event_pipe_provider_created)(cameo_scope *s, cameo_provider_id provider);

    /// ICorProfilerCallback11::LoadAsNotificationOnly. Raised before initialize. Set the flag to
    /// leave the main slot to another profiler, and do without the calls that change code.
    cameo_hr (*load_as_notification_only)(cameo_scope *s, bool *notification_only);
} cameo_profiler;

#endif
