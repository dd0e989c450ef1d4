/// Calls into the runtime. Bytes in a result belong to the runtime, and live as long as what they
/// describe.
/// Generated from spec/info.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_INFO_H
#define CAMEO_GENERATED_INFO_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// ICorProfilerInfo::GetClassFromObject. The class of an object.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_class_id_result cameo_get_class_from_object(cameo_scope *s,
                                                                 cameo_object_id object);

/// ICorProfilerInfo::GetClassFromToken. The class of a type that is not generic, loading it if need
/// be.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_class_id_result cameo_get_class_from_token(cameo_scope *s,
                                                                cameo_module_id module,
                                                                cameo_type_def type);

/// ICorProfilerInfo::GetCodeInfo. The first run of a function's native code; cameo_get_code_info2
/// gives all of them.
CAMEO_MUST_USE cameo_bytes_result cameo_get_code_info(cameo_scope *s, cameo_function_id function);

/// ICorProfilerInfo::GetEventMask. The low half of the event mask.
CAMEO_MUST_USE cameo_u32_result cameo_get_event_mask(cameo_scope *s);

/// ICorProfilerInfo::GetFunctionFromIP. The function whose code holds an address, dynamic methods
/// excepted. An address of freed code can crash the process.
CAMEO_MUST_USE cameo_function_id_result cameo_get_function_from_ip(cameo_scope *s, uintptr_t ip);

/// ICorProfilerInfo::GetFunctionFromToken. The function of a method that is not generic, in a class
/// that is loaded.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_function_id_result cameo_get_function_from_token(cameo_scope *s,
                                                                      cameo_module_id module,
                                                                      cameo_token token);

/// ICorProfilerInfo::GetHandleFromThread. The runtime's own handle for a thread; do not close it.
/// On Linux it means nothing to the system.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_pointer_result cameo_get_handle_from_thread(cameo_scope *s,
                                                                 cameo_thread_id thread);

/// ICorProfilerInfo::GetObjectSize. An object's size in bytes, up to 4 GB.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_object_size(cameo_scope *s, cameo_object_id object);

/// What cameo_is_array_class gives.
typedef struct cameo_array_class_info {
    cameo_element_type element_type;
    cameo_class_id element_class;
    uint32_t rank;
} cameo_array_class_info;
CAMEO_RESULT(cameo_array_class_info);

/// ICorProfilerInfo::IsArrayClass. What an array class holds. For any other class the status is
/// CAMEO_S_FALSE and the rank is 0.
CAMEO_MUST_USE cameo_array_class_info_result cameo_is_array_class(cameo_scope *s,
                                                                  cameo_class_id class_id);

/// ICorProfilerInfo::GetThreadInfo. The operating system's id for a thread.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_thread_info(cameo_scope *s, cameo_thread_id thread);

/// ICorProfilerInfo::GetCurrentThreadID. The managed thread that is calling.
CAMEO_MUST_USE cameo_thread_id_result cameo_get_current_thread_id(cameo_scope *s);

/// What cameo_get_class_id_info gives.
typedef struct cameo_class_info {
    cameo_module_id module;
    cameo_type_def token;
} cameo_class_info;
CAMEO_RESULT(cameo_class_info);

/// ICorProfilerInfo::GetClassIDInfo. Where a class is defined. An array succeeds with zeroes.
CAMEO_MUST_USE cameo_class_info_result cameo_get_class_id_info(cameo_scope *s,
                                                               cameo_class_id class_id);

/// What cameo_get_function_info gives.
typedef struct cameo_function_info {
    cameo_class_id class_id;
    cameo_module_id module;
    cameo_method_def token;
} cameo_function_info;
CAMEO_RESULT(cameo_function_info);

/// ICorProfilerInfo::GetFunctionInfo. Where a function is defined. The class is zero in shared
/// generic code; the token is nil for a dynamic method.
CAMEO_MUST_USE cameo_function_info_result cameo_get_function_info(cameo_scope *s,
                                                                  cameo_function_id function);

/// ICorProfilerInfo::SetEventMask. Sets the low half of the event mask, and clears the high half.
CAMEO_MUST_USE cameo_hr cameo_set_event_mask(cameo_scope *s, uint32_t events);

/// ICorProfilerInfo::SetEnterLeaveFunctionHooks. The first form of hooks. cameo_hooks_install is
/// the easy way.
/// Only during initialize.
CAMEO_MUST_USE cameo_hr cameo_set_enter_leave_function_hooks(cameo_scope *s, cameo_naked_hook enter,
                                                             cameo_naked_hook leave,
                                                             cameo_naked_hook tailcall);

/// ICorProfilerInfo::SetFunctionIDMapper. Has `mapper` say, for each function, whether it is hooked
/// and what number its hooks get.
/// Not for an attached profiler.
CAMEO_MUST_USE cameo_hr cameo_set_function_id_mapper(cameo_scope *s, cameo_id_mapper mapper);

/// What cameo_get_module_info gives.
typedef struct cameo_module_info {
    uintptr_t base;
    const char *name;
    cameo_assembly_id assembly;
} cameo_module_info;
CAMEO_RESULT(cameo_module_info);

/// ICorProfilerInfo::GetModuleInfo. A module's address, path and assembly. A module with no file
/// has a name for a path.
CAMEO_MUST_USE cameo_module_info_result cameo_get_module_info(cameo_scope *s,
                                                              cameo_module_id module);

/// ICorProfilerInfo::GetILFunctionBody. A method's IL, from its header to its last exception
/// clause. The module owns it.
CAMEO_MUST_USE cameo_bytes_result cameo_get_il_function_body(cameo_scope *s, cameo_module_id module,
                                                             cameo_method_def method);

/// ICorProfilerInfo::GetILFunctionBodyAllocator. The allocator that a module's new method bodies
/// must come from.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_method_malloc_result
cameo_get_il_function_body_allocator(cameo_scope *s, cameo_module_id module);

/// ICorProfilerInfo::SetILFunctionBody. Replaces the IL of a method that has not been compiled.
/// `body` comes from the module's allocator. The profiler can then never detach.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_set_il_function_body(cameo_scope *s, cameo_module_id module,
                                                   cameo_method_def method, const void *body);

/// What cameo_get_app_domain_info gives.
typedef struct cameo_app_domain_info {
    const char *name;
    uintptr_t process;
} cameo_app_domain_info;
CAMEO_RESULT(cameo_app_domain_info);

/// ICorProfilerInfo::GetAppDomainInfo. A domain's name, and the id of the process.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_app_domain_info_result
cameo_get_app_domain_info(cameo_scope *s, cameo_app_domain_id app_domain);

/// What cameo_get_assembly_info gives.
typedef struct cameo_assembly_info {
    const char *name;
    cameo_app_domain_id app_domain;
    cameo_module_id module;
} cameo_assembly_info;
CAMEO_RESULT(cameo_assembly_info);

/// ICorProfilerInfo::GetAssemblyInfo. An assembly's simple name, its domain, and the module that
/// holds its manifest.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_assembly_info_result cameo_get_assembly_info(cameo_scope *s,
                                                                  cameo_assembly_id assembly);

/// ICorProfilerInfo::SetFunctionReJIT. Obsolete: use cameo_request_rejit.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_hr cameo_set_function_rejit(cameo_scope *s, cameo_function_id function);

/// ICorProfilerInfo::ForceGC. Runs a full collection. Call it on a thread of your own that has
/// never run managed code.
CAMEO_MUST_USE cameo_hr cameo_force_gc(cameo_scope *s);

/// ICorProfilerInfo::SetILInstrumentedCodeMap. Tells debuggers and stack traces where a rewritten
/// method's instructions went. CoreCLR copies the entries.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_set_il_instrumented_code_map(cameo_scope *s,
                                                           cameo_function_id function,
                                                           bool first_jit, uint32_t count,
                                                           const cameo_il_map *entries);

/// ICorProfilerInfo::GetInprocInspectionInterface. Obsolete.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_pointer_result cameo_get_inproc_inspection_interface(cameo_scope *s);

/// ICorProfilerInfo::GetInprocInspectionIThisThread. Obsolete.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_pointer_result cameo_get_inproc_inspection_this_thread(cameo_scope *s);

/// ICorProfilerInfo::GetThreadContext. The remoting context of a thread; on .NET, its domain.
CAMEO_MUST_USE cameo_context_id_result cameo_get_thread_context(cameo_scope *s,
                                                                cameo_thread_id thread);

/// ICorProfilerInfo::BeginInprocDebugging. Obsolete.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_u32_result cameo_begin_inproc_debugging(cameo_scope *s, bool this_thread_only);

/// ICorProfilerInfo::EndInprocDebugging. Obsolete.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_hr cameo_end_inproc_debugging(cameo_scope *s, uint32_t context);

/// ICorProfilerInfo::GetILToNativeMapping. Which native code stands for which IL, in a function's
/// first code.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_il_to_native_list_result
cameo_get_il_to_native_mapping(cameo_scope *s, cameo_function_id function);

/// ICorProfilerInfo2::DoStackSnapshot. Calls `callback` for each managed frame of a thread, leaf
/// first; a zero thread is the calling one. It needs CAMEO_ENABLE_STACK_SNAPSHOT, and on Linux
/// another thread needs the runtime suspended. From .NET 10 it fails inside a hook of
/// cameo_hooks_install.
CAMEO_MUST_USE cameo_hr cameo_do_stack_snapshot(cameo_scope *s, cameo_thread_id thread,
                                                cameo_snapshot_callback callback, uint32_t flags,
                                                void *data, cameo_bytes context);

/// ICorProfilerInfo2::SetEnterLeaveFunctionHooks2. The second form of hooks. cameo_hooks_install is
/// the easy way.
/// Only during initialize.
CAMEO_MUST_USE cameo_hr cameo_set_enter_leave_function_hooks2(cameo_scope *s,
                                                              cameo_naked_hook enter,
                                                              cameo_naked_hook leave,
                                                              cameo_naked_hook tailcall);

/// What cameo_get_function_info2 gives.
typedef struct cameo_function_info2 {
    cameo_class_id class_id;
    cameo_module_id module;
    cameo_method_def token;
    cameo_class_id_list type_args;
} cameo_function_info2;
CAMEO_RESULT(cameo_function_info2);

/// ICorProfilerInfo2::GetFunctionInfo2. As cameo_get_function_info, with the method's type
/// arguments. A frame, if not zero, makes those of shared code exact.
CAMEO_MUST_USE cameo_function_info2_result cameo_get_function_info2(cameo_scope *s,
                                                                    cameo_function_id function,
                                                                    cameo_frame_info frame);

/// What cameo_get_string_layout gives.
typedef struct cameo_string_layout {
    uint32_t buffer_length_offset;
    uint32_t length_offset;
    uint32_t buffer_offset;
} cameo_string_layout;
CAMEO_RESULT(cameo_string_layout);

/// ICorProfilerInfo2::GetStringLayout. Obsolete: use cameo_get_string_layout2.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_string_layout_result cameo_get_string_layout(cameo_scope *s);

/// What cameo_get_class_layout gives.
typedef struct cameo_class_layout {
    cameo_field_offset_list fields;
    uint32_t size;
} cameo_class_layout;
CAMEO_RESULT(cameo_class_layout);

/// ICorProfilerInfo2::GetClassLayout. The instance fields that a class itself declares, and its
/// size. A value type's offsets are for its unboxed form.
CAMEO_MUST_USE cameo_class_layout_result cameo_get_class_layout(cameo_scope *s,
                                                                cameo_class_id class_id);

/// What cameo_get_class_id_info2 gives.
typedef struct cameo_class_info2 {
    cameo_module_id module;
    cameo_type_def token;
    cameo_class_id parent;
    cameo_class_id_list type_args;
} cameo_class_info2;
CAMEO_RESULT(cameo_class_info2);

/// ICorProfilerInfo2::GetClassIDInfo2. Where a class is defined, its base class and its type
/// arguments. It fails for an array.
CAMEO_MUST_USE cameo_class_info2_result cameo_get_class_id_info2(cameo_scope *s,
                                                                 cameo_class_id class_id);

/// ICorProfilerInfo2::GetCodeInfo2. The runs of a function's first native code.
CAMEO_MUST_USE cameo_code_range_list_result cameo_get_code_info2(cameo_scope *s,
                                                                 cameo_function_id function);

/// ICorProfilerInfo2::GetClassFromTokenAndTypeArgs. The class of a type with these type arguments,
/// loading it if need be.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_class_id_result cameo_get_class_from_token_and_type_args(
    cameo_scope *s, cameo_module_id module, cameo_type_def type, uint32_t count,
    const cameo_class_id *type_args);

/// ICorProfilerInfo2::GetFunctionFromTokenAndTypeArgs. The function of a method in this class with
/// these type arguments, loading it if need be.
/// On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_function_id_result cameo_get_function_from_token_and_type_args(
    cameo_scope *s, cameo_module_id module, cameo_method_def method, cameo_class_id class_id,
    uint32_t count, const cameo_class_id *type_args);

/// ICorProfilerInfo2::EnumModuleFrozenObjects. Obsolete, and always empty: use
/// cameo_enumerate_non_gc_objects.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_object_id_list_result cameo_enum_module_frozen_objects(cameo_scope *s,
                                                                            cameo_module_id module);

/// ICorProfilerInfo2::GetBoxClassLayout. Where the value lies in a boxed value type.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_box_class_layout(cameo_scope *s, cameo_class_id class_id);

/// ICorProfilerInfo2::GetThreadAppDomain. The domain that a thread is running in.
CAMEO_MUST_USE cameo_app_domain_id_result cameo_get_thread_app_domain(cameo_scope *s,
                                                                      cameo_thread_id thread);

/// ICorProfilerInfo2::GetRVAStaticAddress. The address of a static field whose data is in the
/// image.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_pointer_result cameo_get_rva_static_address(cameo_scope *s,
                                                                 cameo_class_id class_id,
                                                                 cameo_field_def field);

/// ICorProfilerInfo2::GetAppDomainStaticAddress. The address of an ordinary static field. A
/// collection may move it.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_pointer_result cameo_get_app_domain_static_address(
    cameo_scope *s, cameo_class_id class_id, cameo_field_def field, cameo_app_domain_id app_domain);

/// ICorProfilerInfo2::GetThreadStaticAddress. The address of the calling thread's copy of a
/// [ThreadStatic] field.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_pointer_result cameo_get_thread_static_address(cameo_scope *s,
                                                                    cameo_class_id class_id,
                                                                    cameo_field_def field,
                                                                    cameo_thread_id thread);

/// ICorProfilerInfo2::GetContextStaticAddress. The address of a [ContextStatic] field.
/// CoreCLR answers CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_pointer_result cameo_get_context_static_address(cameo_scope *s,
                                                                     cameo_class_id class_id,
                                                                     cameo_field_def field,
                                                                     cameo_context_id context);

/// ICorProfilerInfo2::GetStaticFieldInfo. Where a static field lives, as CAMEO_FIELD_THREAD_STATIC
/// and the like.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_static_field_info(cameo_scope *s, cameo_class_id class_id,
                                                            cameo_field_def field);

/// ICorProfilerInfo2::GetGenerationBounds. The runs of the GC heap. The mask must watch
/// collections.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_generation_range_list_result cameo_get_generation_bounds(cameo_scope *s);

/// ICorProfilerInfo2::GetObjectGeneration. The run of the GC heap that holds an object. The mask
/// must watch collections.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_generation_range_result cameo_get_object_generation(cameo_scope *s,
                                                                         cameo_object_id object);

/// ICorProfilerInfo2::GetNotifiedExceptionClauseInfo. The catch, finally or filter that this
/// callback is about; CAMEO_S_FALSE if there is none.
/// On a managed thread, only inside a callback. Not for an attached profiler.
CAMEO_MUST_USE cameo_clause_info_result cameo_get_notified_exception_clause_info(cameo_scope *s);

/// ICorProfilerInfo3::EnumJITedFunctions. The functions that have been jitted, without their ReJIT
/// ids. It may list those of an assembly that is being unloaded: skip any whose module is no longer
/// among the modules listed. It waits while the runtime frees an unloaded assembly's code, and
/// fails with CAMEO_E_SUSPENSION_IN_PROGRESS if that takes 5 seconds.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_function_version_list_result cameo_enum_jitted_functions(cameo_scope *s);

/// ICorProfilerInfo3::SetFunctionIDMapper2. As cameo_set_function_id_mapper, with data of your own.
/// Since .NET Framework 4.0. Not for an attached profiler.
CAMEO_MUST_USE cameo_hr cameo_set_function_id_mapper2(cameo_scope *s, cameo_id_mapper2 mapper,
                                                      void *data);

/// What cameo_get_string_layout2 gives.
typedef struct cameo_string_layout2 {
    uint32_t length_offset;
    uint32_t buffer_offset;
} cameo_string_layout2;
CAMEO_RESULT(cameo_string_layout2);

/// ICorProfilerInfo3::GetStringLayout2. Where a string object keeps its length and its characters.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_string_layout2_result cameo_get_string_layout2(cameo_scope *s);

/// ICorProfilerInfo3::SetEnterLeaveFunctionHooks3. Hooks that jitted code calls directly, so they
/// must be written in assembly. cameo_hooks_install supplies those stubs.
/// Since .NET Framework 4.0. Only during initialize.
CAMEO_MUST_USE cameo_hr cameo_set_enter_leave_function_hooks3(cameo_scope *s,
                                                              cameo_naked_hook enter,
                                                              cameo_naked_hook leave,
                                                              cameo_naked_hook tailcall);

/// ICorProfilerInfo3::SetEnterLeaveFunctionHooks3WithInfo. Hooks that can ask for arguments and
/// return values. Set the mask first; cameo_hooks_install does both.
/// Since .NET Framework 4.0. Only during initialize.
CAMEO_MUST_USE cameo_hr cameo_set_enter_leave_function_hooks3_with_info(cameo_scope *s,
                                                                        cameo_elt_hook enter,
                                                                        cameo_elt_hook leave,
                                                                        cameo_elt_hook tailcall);

/// What cameo_get_function_leave3_info gives.
typedef struct cameo_leave_info {
    cameo_frame_info frame;
    cameo_argument_range value;
} cameo_leave_info;
CAMEO_RESULT(cameo_leave_info);

/// ICorProfilerInfo3::GetFunctionLeave3Info. In a leave hook, the frame and the return value.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback. Not for an attached
/// profiler.
CAMEO_MUST_USE cameo_leave_info_result cameo_get_function_leave3_info(cameo_scope *s,
                                                                      cameo_function_id function,
                                                                      cameo_elt_info call);

/// ICorProfilerInfo3::GetFunctionTailcall3Info. In a tailcall hook, the frame.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback. Not for an attached
/// profiler.
CAMEO_MUST_USE cameo_frame_info_result cameo_get_function_tailcall3_info(cameo_scope *s,
                                                                         cameo_function_id function,
                                                                         cameo_elt_info call);

/// ICorProfilerInfo3::EnumModules. The modules that are loaded.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_module_id_list_result cameo_enum_modules(cameo_scope *s);

/// What cameo_get_runtime_information gives.
typedef struct cameo_runtime_info {
    uint16_t instance;
    cameo_runtime_type type;
    uint16_t major;
    uint16_t minor;
    uint16_t build;
    uint16_t revision;
    const char *version;
} cameo_runtime_info;
CAMEO_RESULT(cameo_runtime_info);

/// ICorProfilerInfo3::GetRuntimeInformation. The kind and version of the runtime.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_runtime_info_result cameo_get_runtime_information(cameo_scope *s);

/// ICorProfilerInfo3::GetThreadStaticAddress2. The address of any thread's copy of a [ThreadStatic]
/// field.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_pointer_result cameo_get_thread_static_address2(cameo_scope *s,
                                                                     cameo_class_id class_id,
                                                                     cameo_field_def field,
                                                                     cameo_app_domain_id app_domain,
                                                                     cameo_thread_id thread);

/// ICorProfilerInfo3::GetAppDomainsContainingModule. The domains that have loaded a module.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_app_domain_id_list_result
cameo_get_app_domains_containing_module(cameo_scope *s, cameo_module_id module);

/// What cameo_get_module_info2 gives.
typedef struct cameo_module_info2 {
    uintptr_t base;
    const char *name;
    cameo_assembly_id assembly;
    uint32_t flags;
} cameo_module_info2;
CAMEO_RESULT(cameo_module_info2);

/// ICorProfilerInfo3::GetModuleInfo2. As cameo_get_module_info, with flags such as
/// CAMEO_MODULE_DYNAMIC.
/// Since .NET Framework 4.0.
CAMEO_MUST_USE cameo_module_info2_result cameo_get_module_info2(cameo_scope *s,
                                                                cameo_module_id module);

/// ICorProfilerInfo4::EnumThreads. The managed threads.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_thread_id_list_result cameo_enum_threads(cameo_scope *s);

/// ICorProfilerInfo4::InitializeCurrentThread. Prepares a thread of your own, so that its later
/// calls need no lock that a suspended thread might hold.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_hr cameo_initialize_current_thread(cameo_scope *s);

/// ICorProfilerInfo4::RequestReJIT. Has these methods compiled again at their next call, with IL
/// from get_rejit_parameters. It needs CAMEO_ENABLE_REJIT, and suspends the runtime.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_request_rejit(cameo_scope *s, uint32_t count,
                                            const cameo_module_id *modules,
                                            const cameo_method_def *methods);

/// ICorProfilerInfo4::GetCodeInfo3. The runs of native code of one version of a function.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_code_range_list_result cameo_get_code_info3(cameo_scope *s,
                                                                 cameo_function_id function,
                                                                 cameo_rejit_id rejit);

/// ICorProfilerInfo4::GetFunctionFromIP2. As cameo_get_function_from_ip, with the version.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_function_version_result cameo_get_function_from_ip2(cameo_scope *s,
                                                                         uintptr_t ip);

/// ICorProfilerInfo4::GetReJITIDs. The versions of a function, with zero for the original before
/// .NET 11.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_rejit_id_list_result cameo_get_rejit_ids(cameo_scope *s,
                                                              cameo_function_id function);

/// ICorProfilerInfo4::GetILToNativeMapping2. Which native code stands for which IL, in one version
/// of a function.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_il_to_native_list_result
cameo_get_il_to_native_mapping2(cameo_scope *s, cameo_function_id function, cameo_rejit_id rejit);

/// ICorProfilerInfo4::EnumJITedFunctions2. The functions that have been jitted, with their ReJIT
/// ids. Before .NET 9, once a module has unloaded, it fails with CAMEO_E_RUNTIME_TOO_OLD in a
/// profiler that enables ReJIT or has load_as_notification_only; use the form without ReJIT ids.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_function_version_list_result cameo_enum_jitted_functions2(cameo_scope *s);

/// ICorProfilerInfo4::GetObjectSize2. An object's size in bytes.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_size_result cameo_get_object_size2(cameo_scope *s, cameo_object_id object);

/// What cameo_get_event_mask2 gives.
typedef struct cameo_event_mask {
    uint32_t low;
    uint32_t high;
} cameo_event_mask;
CAMEO_RESULT(cameo_event_mask);

/// ICorProfilerInfo5::GetEventMask2. Both halves of the event mask.
/// Since .NET Framework 4.5.2.
CAMEO_MUST_USE cameo_event_mask_result cameo_get_event_mask2(cameo_scope *s);

/// ICorProfilerInfo5::SetEventMask2. Sets both halves of the event mask. Changing an immutable flag
/// after initialize fails with CAMEO_E_FAIL.
/// Since .NET Framework 4.5.2.
CAMEO_MUST_USE cameo_hr cameo_set_event_mask2(cameo_scope *s, uint32_t low, uint32_t high);

/// What cameo_enum_ngen_module_methods_inlining_this_method gives.
typedef struct cameo_inliners {
    bool incomplete;
    cameo_module_method_list methods;
} cameo_inliners;
CAMEO_RESULT(cameo_inliners);

/// ICorProfilerInfo6::EnumNgenModuleMethodsInliningThisMethod. The precompiled methods of one
/// module that have a given method inlined.
/// Since .NET Framework 4.6. On a managed thread, only inside a callback. Not inside a GC callback.
/// Not for an attached profiler.
CAMEO_MUST_USE cameo_inliners_result cameo_enum_ngen_module_methods_inlining_this_method(
    cameo_scope *s, cameo_module_id inliners_module, cameo_module_id module,
    cameo_method_def method);

/// ICorProfilerInfo7::ApplyMetaData. Makes the runtime notice what was added to a module's metadata
/// after it was loaded.
/// Since .NET Framework 4.6.1. On a managed thread, only inside a callback. Not inside a GC
/// callback.
CAMEO_MUST_USE cameo_hr cameo_apply_metadata(cameo_scope *s, cameo_module_id module);

/// ICorProfilerInfo7::GetInMemorySymbolsLength. The size of the symbols that were loaded from
/// memory with a module.
/// Since .NET Framework 4.6.1. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_in_memory_symbols_length(cameo_scope *s,
                                                                   cameo_module_id module);

/// ICorProfilerInfo7::ReadInMemorySymbols. Copies part of those symbols, and gives the number of
/// bytes copied.
/// Since .NET Framework 4.6.1. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_read_in_memory_symbols(cameo_scope *s, cameo_module_id module,
                                                             uint32_t offset, void *buffer,
                                                             uint32_t capacity);

/// ICorProfilerInfo8::IsFunctionDynamic. Whether a function has no metadata, as a DynamicMethod or
/// a stub has none.
/// Since .NET Framework 4.7.2.
CAMEO_MUST_USE cameo_bool_result cameo_is_function_dynamic(cameo_scope *s,
                                                           cameo_function_id function);

/// ICorProfilerInfo8::GetFunctionFromIP3. As cameo_get_function_from_ip2, for dynamic methods too.
/// Since .NET Framework 4.7.2. On a managed thread, only inside a callback. Not inside a GC
/// callback.
CAMEO_MUST_USE cameo_function_version_result cameo_get_function_from_ip3(cameo_scope *s,
                                                                         uintptr_t ip);

/// What cameo_get_dynamic_function_info gives.
typedef struct cameo_dynamic_function_info {
    cameo_module_id module;
    cameo_bytes signature;
    const char *name;
} cameo_dynamic_function_info;
CAMEO_RESULT(cameo_dynamic_function_info);

/// ICorProfilerInfo8::GetDynamicFunctionInfo. The module, signature and name of a function that has
/// no metadata.
/// Since .NET Framework 4.7.2.
CAMEO_MUST_USE cameo_dynamic_function_info_result
cameo_get_dynamic_function_info(cameo_scope *s, cameo_function_id function);

/// ICorProfilerInfo9::GetNativeCodeStartAddresses. Where each tier's code for one version of a
/// function starts.
/// Since .NET Core 2.1.
CAMEO_MUST_USE cameo_address_list_result cameo_get_native_code_start_addresses(
    cameo_scope *s, cameo_function_id function, cameo_rejit_id rejit);

/// ICorProfilerInfo9::GetILToNativeMapping3. Which native code stands for which IL, in the code
/// that starts at an address.
/// Since .NET Core 2.1. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_il_to_native_list_result cameo_get_il_to_native_mapping3(cameo_scope *s,
                                                                              uintptr_t code_start);

/// ICorProfilerInfo9::GetCodeInfo4. The runs of the native code that starts at an address.
/// Since .NET Core 2.1. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_code_range_list_result cameo_get_code_info4(cameo_scope *s,
                                                                 uintptr_t code_start);

/// ICorProfilerInfo10::EnumerateObjectReferences. Calls `callback` for each reference in an object;
/// CAMEO_S_FALSE if it can hold none.
/// Since .NET Core 3.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_hr cameo_enumerate_object_references(cameo_scope *s, cameo_object_id object,
                                                          cameo_reference_callback callback,
                                                          void *data);

/// ICorProfilerInfo10::IsFrozenObject. Whether an object lies outside the GC heap, never to be
/// moved or freed.
/// Since .NET Core 3.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_bool_result cameo_is_frozen_object(cameo_scope *s, cameo_object_id object);

/// ICorProfilerInfo10::GetLOHObjectSizeThreshold. The size from which an object goes to the large
/// object heap.
/// Since .NET Core 3.0. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_u32_result cameo_get_loh_object_size_threshold(cameo_scope *s);

/// ICorProfilerInfo10::RequestReJITWithInliners. As cameo_request_rejit, and also for the methods
/// that have these inlined. `flags` must hold CAMEO_REJIT_BLOCK_INLINING. Add
/// CAMEO_REJIT_INLINING_CALLBACKS to have get_rejit_parameters called for those inliners too. On
/// .NET 6 it fails with CAMEO_E_DATAINCOMPLETE for a method of a precompiled module whose class is
/// not loaded yet.
/// Since .NET Core 3.0. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_request_rejit_with_inliners(cameo_scope *s, uint32_t flags,
                                                          uint32_t count,
                                                          const cameo_module_id *modules,
                                                          const cameo_method_def *methods);

/// ICorProfilerInfo11::GetEnvironmentVariable. A variable of the environment as managed code sees
/// it, which on Linux is not libc's.
/// Since .NET Core 3.1.
CAMEO_MUST_USE cameo_string_result cameo_get_environment_variable(cameo_scope *s, const char *name);

/// ICorProfilerInfo11::SetEnvironmentVariable. Sets a variable of the environment as managed code
/// sees it; a null value removes it.
/// Since .NET Core 3.1.
CAMEO_MUST_USE cameo_hr cameo_set_environment_variable(cameo_scope *s, const char *name,
                                                       const char *value);

/// ICorProfilerInfo12::EventPipeStartSession. Starts sending these providers' events to
/// event_pipe_event_delivered. The session outlives the profiler, so stop it before initialize
/// fails and before a detach.
/// Since .NET 5.
CAMEO_MUST_USE cameo_session_id_result cameo_event_pipe_start_session(
    cameo_scope *s, uint32_t count, const cameo_provider_config *providers, bool rundown);

/// ICorProfilerInfo12::EventPipeAddProviderToSession. Adds a provider to a running session. It
/// succeeds, and has no effect, unless the provider is yet to be created;
/// event_pipe_provider_created is too late. For one that exists, start another session.
/// Since .NET 5.
CAMEO_MUST_USE cameo_hr cameo_event_pipe_add_provider_to_session(cameo_scope *s,
                                                                 cameo_session_id session,
                                                                 cameo_provider_config provider);

/// ICorProfilerInfo12::EventPipeStopSession. Ends a session, after its rundown events if it asked
/// for them. It waits for the session's callbacks to return, and may run managed code on the
/// calling thread: call it on a thread of your own. Inside event_pipe_event_delivered it fails with
/// CAMEO_E_UNSUPPORTED_CALL_SEQUENCE.
/// Since .NET 5.
CAMEO_MUST_USE cameo_hr cameo_event_pipe_stop_session(cameo_scope *s, cameo_session_id session);

/// ICorProfilerInfo12::EventPipeCreateProvider. Creates a provider for events of your own.
/// Since .NET 5.
CAMEO_MUST_USE cameo_provider_id_result cameo_event_pipe_create_provider(cameo_scope *s,
                                                                         const char *name);

/// ICorProfilerInfo12::EventPipeGetProviderInfo. A provider's name.
/// Since .NET 5.
CAMEO_MUST_USE cameo_string_result cameo_event_pipe_get_provider_info(cameo_scope *s,
                                                                      cameo_provider_id provider);

/// ICorProfilerInfo12::EventPipeDefineEvent. Defines an event of your provider, with its fields.
/// Since .NET 5.
CAMEO_MUST_USE cameo_event_id_result cameo_event_pipe_define_event(
    cameo_scope *s, cameo_provider_id provider, const char *name, uint32_t id, uint64_t keywords,
    uint32_t version, cameo_event_level level, uint8_t opcode, bool with_stack, uint32_t count,
    const cameo_event_param *params);

/// ICorProfilerInfo12::EventPipeWriteEvent. Writes an event whose payload is these pieces, end to
/// end. The activities may be null.
/// Since .NET 5.
CAMEO_MUST_USE cameo_hr cameo_event_pipe_write_event(cameo_scope *s, cameo_event_id event,
                                                     uint32_t count, const cameo_event_data *data,
                                                     const cameo_guid *activity,
                                                     const cameo_guid *related_activity);

/// ICorProfilerInfo13::CreateHandle. Makes a handle that follows an object through collections.
/// Since .NET 7. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_object_handle_result cameo_create_handle(cameo_scope *s,
                                                              cameo_object_id object,
                                                              cameo_handle_type type);

/// ICorProfilerInfo13::DestroyHandle. Frees a handle. It never waits: while the program is
/// suspended, the kit keeps the handle on a list, and frees it when the program goes on.
/// Since .NET 7.
CAMEO_MUST_USE cameo_hr cameo_destroy_handle(cameo_scope *s, cameo_object_handle handle);

/// ICorProfilerInfo13::GetObjectIDFromHandle. Where a handle's object is now; zero once a weak
/// handle's object is collected.
/// Since .NET 7.
CAMEO_MUST_USE cameo_object_id_result cameo_get_object_id_from_handle(cameo_scope *s,
                                                                      cameo_object_handle handle);

/// ICorProfilerInfo14::EnumerateNonGCObjects. The objects outside the GC heap, such as string
/// literals.
/// Since .NET 8. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_object_id_list_result cameo_enumerate_non_gc_objects(cameo_scope *s);

/// ICorProfilerInfo14::GetNonGCHeapBounds. The runs of memory that hold those objects.
/// Since .NET 8.
CAMEO_MUST_USE cameo_heap_range_list_result cameo_get_non_gc_heap_bounds(cameo_scope *s);

/// ICorProfilerInfo14::EventPipeCreateProvider2. As cameo_event_pipe_create_provider; `callback` is
/// told when a session turns the provider on or off.
/// Since .NET 8.
CAMEO_MUST_USE cameo_provider_id_result cameo_event_pipe_create_provider2(
    cameo_scope *s, const char *name, cameo_provider_callback callback);

/// ICorProfilerInfo15::EnumerateGCHeapObjects. Suspends the runtime, unless you have, and calls
/// `callback` for each object on the GC heap, live or not. On a thread of your own, suspend first:
/// else it fails with CAMEO_E_SUSPENSION_IN_PROGRESS.
/// Since .NET 9. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_enumerate_gc_heap_objects(cameo_scope *s,
                                                        cameo_object_callback callback, void *data);

#endif
