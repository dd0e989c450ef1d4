/// The raw layer, which cameo/raw.h explains. Calls into the runtime. Bytes in a result belong to
/// the runtime, and live as long as what they describe.
/// Generated from spec/info.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_INFO_H
#define CAMEO_GENERATED_RAW_INFO_H

#include <cameo/handles.h>

/// ICorProfilerInfo::GetClassFromObject: see cameo_get_class_from_object.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_from_object(cameo_object_id object,
                                                        cameo_class_id *class_id);

/// ICorProfilerInfo::GetClassFromToken: see cameo_get_class_from_token.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_from_token(cameo_module_id module, cameo_type_def type,
                                                       cameo_class_id *class_id);

/// ICorProfilerInfo::GetCodeInfo: see cameo_get_code_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_code_info(cameo_function_id function, const uint8_t **code,
                                                uint32_t *code_size);

/// ICorProfilerInfo::GetEventMask: see cameo_get_event_mask.
CAMEO_MUST_USE cameo_hr cameo_raw_get_event_mask(uint32_t *events);

/// ICorProfilerInfo::GetFunctionFromIP: see cameo_get_function_from_ip.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_from_ip(uintptr_t ip, cameo_function_id *function);

/// ICorProfilerInfo::GetFunctionFromToken: see cameo_get_function_from_token.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_from_token(cameo_module_id module, cameo_token token,
                                                          cameo_function_id *function);

/// ICorProfilerInfo::GetHandleFromThread: see cameo_get_handle_from_thread.
CAMEO_MUST_USE cameo_hr cameo_raw_get_handle_from_thread(cameo_thread_id thread, void **handle);

/// ICorProfilerInfo::GetObjectSize: see cameo_get_object_size.
CAMEO_MUST_USE cameo_hr cameo_raw_get_object_size(cameo_object_id object, uint32_t *size);

/// ICorProfilerInfo::IsArrayClass: see cameo_is_array_class.
CAMEO_MUST_USE cameo_hr cameo_raw_is_array_class(cameo_class_id class_id,
                                                 cameo_element_type *element_type,
                                                 cameo_class_id *element_class, uint32_t *rank);

/// ICorProfilerInfo::GetThreadInfo: see cameo_get_thread_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_thread_info(cameo_thread_id thread, uint32_t *os_thread);

/// ICorProfilerInfo::GetCurrentThreadID: see cameo_get_current_thread_id.
CAMEO_MUST_USE cameo_hr cameo_raw_get_current_thread_id(cameo_thread_id *thread);

/// ICorProfilerInfo::GetClassIDInfo: see cameo_get_class_id_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_id_info(cameo_class_id class_id,
                                                    cameo_module_id *module, cameo_type_def *token);

/// ICorProfilerInfo::GetFunctionInfo: see cameo_get_function_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_info(cameo_function_id function,
                                                    cameo_class_id *class_id,
                                                    cameo_module_id *module,
                                                    cameo_method_def *token);

/// ICorProfilerInfo::SetEventMask: see cameo_set_event_mask.
CAMEO_MUST_USE cameo_hr cameo_raw_set_event_mask(uint32_t events);

/// ICorProfilerInfo::SetEnterLeaveFunctionHooks: see cameo_set_enter_leave_function_hooks.
CAMEO_MUST_USE cameo_hr cameo_raw_set_enter_leave_function_hooks(cameo_naked_hook enter,
                                                                 cameo_naked_hook leave,
                                                                 cameo_naked_hook tailcall);

/// ICorProfilerInfo::SetFunctionIDMapper: see cameo_set_function_id_mapper.
CAMEO_MUST_USE cameo_hr cameo_raw_set_function_id_mapper(cameo_id_mapper mapper);

/// ICorProfilerInfo::GetTokenAndMetaDataFromFunction. A function's token, and a new reference to
/// its module's metadata.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_hr cameo_raw_get_token_and_metadata_from_function(cameo_function_id function,
                                                                       const cameo_guid *iid,
                                                                       void **object,
                                                                       cameo_method_def *token);

/// ICorProfilerInfo::GetModuleInfo: see cameo_get_module_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_module_info(cameo_module_id module, uintptr_t *base,
                                                  uint32_t name_capacity, uint32_t *name_length,
                                                  cameo_char16 *name, cameo_assembly_id *assembly);

/// ICorProfilerInfo::GetModuleMetaData. A new reference to one view of a module's metadata.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_hr cameo_raw_get_module_metadata(cameo_module_id module, uint32_t open_flags,
                                                      const cameo_guid *iid, void **object);

/// ICorProfilerInfo::GetILFunctionBody: see cameo_get_il_function_body.
CAMEO_MUST_USE cameo_hr cameo_raw_get_il_function_body(cameo_module_id module,
                                                       cameo_method_def method,
                                                       const uint8_t **body, uint32_t *body_size);

/// ICorProfilerInfo::GetILFunctionBodyAllocator: see cameo_get_il_function_body_allocator.
CAMEO_MUST_USE cameo_hr cameo_raw_get_il_function_body_allocator(cameo_module_id module,
                                                                 cameo_method_malloc *allocator);

/// ICorProfilerInfo::SetILFunctionBody: see cameo_set_il_function_body.
CAMEO_MUST_USE cameo_hr cameo_raw_set_il_function_body(cameo_module_id module,
                                                       cameo_method_def method, const void *body);

/// ICorProfilerInfo::GetAppDomainInfo: see cameo_get_app_domain_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_app_domain_info(cameo_app_domain_id app_domain,
                                                      uint32_t name_capacity, uint32_t *name_length,
                                                      cameo_char16 *name, uintptr_t *process);

/// ICorProfilerInfo::GetAssemblyInfo: see cameo_get_assembly_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_assembly_info(cameo_assembly_id assembly,
                                                    uint32_t name_capacity, uint32_t *name_length,
                                                    cameo_char16 *name,
                                                    cameo_app_domain_id *app_domain,
                                                    cameo_module_id *module);

/// ICorProfilerInfo::SetFunctionReJIT: see cameo_set_function_rejit.
CAMEO_MUST_USE cameo_hr cameo_raw_set_function_rejit(cameo_function_id function);

/// ICorProfilerInfo::ForceGC: see cameo_force_gc.
CAMEO_MUST_USE cameo_hr cameo_raw_force_gc(void);

/// ICorProfilerInfo::SetILInstrumentedCodeMap: see cameo_set_il_instrumented_code_map.
CAMEO_MUST_USE cameo_hr cameo_raw_set_il_instrumented_code_map(cameo_function_id function,
                                                               cameo_bool32 first_jit,
                                                               uint32_t count,
                                                               const cameo_il_map *entries);

/// ICorProfilerInfo::GetInprocInspectionInterface: see cameo_get_inproc_inspection_interface.
CAMEO_MUST_USE cameo_hr cameo_raw_get_inproc_inspection_interface(void **object);

/// ICorProfilerInfo::GetInprocInspectionIThisThread: see cameo_get_inproc_inspection_this_thread.
CAMEO_MUST_USE cameo_hr cameo_raw_get_inproc_inspection_this_thread(void **object);

/// ICorProfilerInfo::GetThreadContext: see cameo_get_thread_context.
CAMEO_MUST_USE cameo_hr cameo_raw_get_thread_context(cameo_thread_id thread,
                                                     cameo_context_id *context);

/// ICorProfilerInfo::BeginInprocDebugging: see cameo_begin_inproc_debugging.
CAMEO_MUST_USE cameo_hr cameo_raw_begin_inproc_debugging(cameo_bool32 this_thread_only,
                                                         uint32_t *context);

/// ICorProfilerInfo::EndInprocDebugging: see cameo_end_inproc_debugging.
CAMEO_MUST_USE cameo_hr cameo_raw_end_inproc_debugging(uint32_t context);

/// ICorProfilerInfo::GetILToNativeMapping: see cameo_get_il_to_native_mapping.
CAMEO_MUST_USE cameo_hr cameo_raw_get_il_to_native_mapping(cameo_function_id function,
                                                           uint32_t map_capacity,
                                                           uint32_t *map_length,
                                                           cameo_il_to_native *map);

/// ICorProfilerInfo2::DoStackSnapshot: see cameo_do_stack_snapshot.
CAMEO_MUST_USE cameo_hr cameo_raw_do_stack_snapshot(cameo_thread_id thread,
                                                    cameo_snapshot_callback callback,
                                                    uint32_t flags, void *data,
                                                    const uint8_t *context, uint32_t context_size);

/// ICorProfilerInfo2::SetEnterLeaveFunctionHooks2: see cameo_set_enter_leave_function_hooks2.
CAMEO_MUST_USE cameo_hr cameo_raw_set_enter_leave_function_hooks2(cameo_naked_hook enter,
                                                                  cameo_naked_hook leave,
                                                                  cameo_naked_hook tailcall);

/// ICorProfilerInfo2::GetFunctionInfo2: see cameo_get_function_info2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_info2(
    cameo_function_id function, cameo_frame_info frame, cameo_class_id *class_id,
    cameo_module_id *module, cameo_method_def *token, uint32_t type_args_capacity,
    uint32_t *type_args_length, cameo_class_id *type_args);

/// ICorProfilerInfo2::GetStringLayout: see cameo_get_string_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_get_string_layout(uint32_t *buffer_length_offset,
                                                    uint32_t *length_offset,
                                                    uint32_t *buffer_offset);

/// ICorProfilerInfo2::GetClassLayout: see cameo_get_class_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_layout(cameo_class_id class_id,
                                                   cameo_field_offset *fields,
                                                   uint32_t fields_capacity,
                                                   uint32_t *fields_length, uint32_t *size);

/// ICorProfilerInfo2::GetClassIDInfo2: see cameo_get_class_id_info2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_id_info2(
    cameo_class_id class_id, cameo_module_id *module, cameo_type_def *token, cameo_class_id *parent,
    uint32_t type_args_capacity, uint32_t *type_args_length, cameo_class_id *type_args);

/// ICorProfilerInfo2::GetCodeInfo2: see cameo_get_code_info2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_code_info2(cameo_function_id function,
                                                 uint32_t ranges_capacity, uint32_t *ranges_length,
                                                 cameo_code_range *ranges);

/// ICorProfilerInfo2::GetClassFromTokenAndTypeArgs: see cameo_get_class_from_token_and_type_args.
CAMEO_MUST_USE cameo_hr cameo_raw_get_class_from_token_and_type_args(
    cameo_module_id module, cameo_type_def type, uint32_t count, const cameo_class_id *type_args,
    cameo_class_id *class_id);

/// ICorProfilerInfo2::GetFunctionFromTokenAndTypeArgs: see
/// cameo_get_function_from_token_and_type_args.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_from_token_and_type_args(
    cameo_module_id module, cameo_method_def method, cameo_class_id class_id, uint32_t count,
    const cameo_class_id *type_args, cameo_function_id *function);

/// ICorProfilerInfo2::EnumModuleFrozenObjects: see cameo_enum_module_frozen_objects.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_module_frozen_objects(cameo_module_id module,
                                                             cameo_enumerator *objects);

/// ICorProfilerInfo2::GetArrayObjectInfo. The size and lower bound of each of an array's `rank`
/// dimensions, and its first element.
/// On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_hr cameo_raw_get_array_object_info(cameo_object_id array, uint32_t rank,
                                                        uint32_t *sizes, int32_t *lower_bounds,
                                                        void **data);

/// ICorProfilerInfo2::GetBoxClassLayout: see cameo_get_box_class_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_get_box_class_layout(cameo_class_id class_id, uint32_t *offset);

/// ICorProfilerInfo2::GetThreadAppDomain: see cameo_get_thread_app_domain.
CAMEO_MUST_USE cameo_hr cameo_raw_get_thread_app_domain(cameo_thread_id thread,
                                                        cameo_app_domain_id *app_domain);

/// ICorProfilerInfo2::GetRVAStaticAddress: see cameo_get_rva_static_address.
CAMEO_MUST_USE cameo_hr cameo_raw_get_rva_static_address(cameo_class_id class_id,
                                                         cameo_field_def field, void **address);

/// ICorProfilerInfo2::GetAppDomainStaticAddress: see cameo_get_app_domain_static_address.
CAMEO_MUST_USE cameo_hr cameo_raw_get_app_domain_static_address(cameo_class_id class_id,
                                                                cameo_field_def field,
                                                                cameo_app_domain_id app_domain,
                                                                void **address);

/// ICorProfilerInfo2::GetThreadStaticAddress: see cameo_get_thread_static_address.
CAMEO_MUST_USE cameo_hr cameo_raw_get_thread_static_address(cameo_class_id class_id,
                                                            cameo_field_def field,
                                                            cameo_thread_id thread, void **address);

/// ICorProfilerInfo2::GetContextStaticAddress: see cameo_get_context_static_address.
CAMEO_MUST_USE cameo_hr cameo_raw_get_context_static_address(cameo_class_id class_id,
                                                             cameo_field_def field,
                                                             cameo_context_id context,
                                                             void **address);

/// ICorProfilerInfo2::GetStaticFieldInfo: see cameo_get_static_field_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_static_field_info(cameo_class_id class_id,
                                                        cameo_field_def field, uint32_t *kind);

/// ICorProfilerInfo2::GetGenerationBounds: see cameo_get_generation_bounds.
CAMEO_MUST_USE cameo_hr cameo_raw_get_generation_bounds(uint32_t ranges_capacity,
                                                        uint32_t *ranges_length,
                                                        cameo_generation_range *ranges);

/// ICorProfilerInfo2::GetObjectGeneration: see cameo_get_object_generation.
CAMEO_MUST_USE cameo_hr cameo_raw_get_object_generation(cameo_object_id object,
                                                        cameo_generation_range *range);

/// ICorProfilerInfo2::GetNotifiedExceptionClauseInfo: see cameo_get_notified_exception_clause_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_notified_exception_clause_info(cameo_clause_info *clause);

/// ICorProfilerInfo3::EnumJITedFunctions: see cameo_enum_jitted_functions.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_jitted_functions(cameo_enumerator *functions);

/// ICorProfilerInfo3::RequestProfilerDetach. Asks to be unloaded. Callbacks stop; the runtime
/// checks after about `expected_ms` whether the last has returned. It is refused after an immutable
/// flag, hooks, ReJIT or new IL.
/// Since .NET Framework 4.0.
CAMEO_MUST_USE cameo_hr cameo_raw_request_profiler_detach(uint32_t expected_ms);

/// ICorProfilerInfo3::SetFunctionIDMapper2: see cameo_set_function_id_mapper2.
CAMEO_MUST_USE cameo_hr cameo_raw_set_function_id_mapper2(cameo_id_mapper2 mapper, void *data);

/// ICorProfilerInfo3::GetStringLayout2: see cameo_get_string_layout2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_string_layout2(uint32_t *length_offset,
                                                     uint32_t *buffer_offset);

/// ICorProfilerInfo3::SetEnterLeaveFunctionHooks3: see cameo_set_enter_leave_function_hooks3.
CAMEO_MUST_USE cameo_hr cameo_raw_set_enter_leave_function_hooks3(cameo_naked_hook enter,
                                                                  cameo_naked_hook leave,
                                                                  cameo_naked_hook tailcall);

/// ICorProfilerInfo3::SetEnterLeaveFunctionHooks3WithInfo: see
/// cameo_set_enter_leave_function_hooks3_with_info.
CAMEO_MUST_USE cameo_hr cameo_raw_set_enter_leave_function_hooks3_with_info(
    cameo_elt_hook enter, cameo_elt_hook leave, cameo_elt_hook tailcall);

/// ICorProfilerInfo3::GetFunctionEnter3Info. In an enter hook, the frame and the arguments. `size`
/// goes in as the buffer's size in bytes, and comes out as the size needed.
/// Since .NET Framework 4.0. On a managed thread, only inside a callback. Not for an attached
/// profiler.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_enter3_info(cameo_function_id function,
                                                           cameo_elt_info call,
                                                           cameo_frame_info *frame, uint32_t *size,
                                                           cameo_argument_info *arguments);

/// ICorProfilerInfo3::GetFunctionLeave3Info: see cameo_get_function_leave3_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_leave3_info(cameo_function_id function,
                                                           cameo_elt_info call,
                                                           cameo_frame_info *frame,
                                                           cameo_argument_range *value);

/// ICorProfilerInfo3::GetFunctionTailcall3Info: see cameo_get_function_tailcall3_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_tailcall3_info(cameo_function_id function,
                                                              cameo_elt_info call,
                                                              cameo_frame_info *frame);

/// ICorProfilerInfo3::EnumModules: see cameo_enum_modules.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_modules(cameo_enumerator *modules);

/// ICorProfilerInfo3::GetRuntimeInformation: see cameo_get_runtime_information.
CAMEO_MUST_USE cameo_hr cameo_raw_get_runtime_information(
    uint16_t *instance, cameo_runtime_type *type, uint16_t *major, uint16_t *minor, uint16_t *build,
    uint16_t *revision, uint32_t version_capacity, uint32_t *version_length, cameo_char16 *version);

/// ICorProfilerInfo3::GetThreadStaticAddress2: see cameo_get_thread_static_address2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_thread_static_address2(cameo_class_id class_id,
                                                             cameo_field_def field,
                                                             cameo_app_domain_id app_domain,
                                                             cameo_thread_id thread,
                                                             void **address);

/// ICorProfilerInfo3::GetAppDomainsContainingModule: see cameo_get_app_domains_containing_module.
CAMEO_MUST_USE cameo_hr cameo_raw_get_app_domains_containing_module(
    cameo_module_id module, uint32_t app_domains_capacity, uint32_t *app_domains_length,
    cameo_app_domain_id *app_domains);

/// ICorProfilerInfo3::GetModuleInfo2: see cameo_get_module_info2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_module_info2(cameo_module_id module, uintptr_t *base,
                                                   uint32_t name_capacity, uint32_t *name_length,
                                                   cameo_char16 *name, cameo_assembly_id *assembly,
                                                   uint32_t *flags);

/// ICorProfilerInfo4::EnumThreads: see cameo_enum_threads.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_threads(cameo_enumerator *threads);

/// ICorProfilerInfo4::InitializeCurrentThread: see cameo_initialize_current_thread.
CAMEO_MUST_USE cameo_hr cameo_raw_initialize_current_thread(void);

/// ICorProfilerInfo4::RequestReJIT: see cameo_request_rejit.
CAMEO_MUST_USE cameo_hr cameo_raw_request_rejit(uint32_t count, const cameo_module_id *modules,
                                                const cameo_method_def *methods);

/// ICorProfilerInfo4::RequestRevert. Returns rejitted methods to their original IL, with a status
/// for each.
/// Since .NET Framework 4.5. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_raw_request_revert(uint32_t count, const cameo_module_id *modules,
                                                 const cameo_method_def *methods,
                                                 cameo_hr *statuses);

/// ICorProfilerInfo4::GetCodeInfo3: see cameo_get_code_info3.
CAMEO_MUST_USE cameo_hr cameo_raw_get_code_info3(cameo_function_id function, cameo_rejit_id rejit,
                                                 uint32_t ranges_capacity, uint32_t *ranges_length,
                                                 cameo_code_range *ranges);

/// ICorProfilerInfo4::GetFunctionFromIP2: see cameo_get_function_from_ip2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_from_ip2(uintptr_t ip, cameo_function_id *function,
                                                        cameo_rejit_id *rejit);

/// ICorProfilerInfo4::GetReJITIDs: see cameo_get_rejit_ids.
CAMEO_MUST_USE cameo_hr cameo_raw_get_rejit_ids(cameo_function_id function, uint32_t ids_capacity,
                                                uint32_t *ids_length, cameo_rejit_id *ids);

/// ICorProfilerInfo4::GetILToNativeMapping2: see cameo_get_il_to_native_mapping2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_il_to_native_mapping2(cameo_function_id function,
                                                            cameo_rejit_id rejit,
                                                            uint32_t map_capacity,
                                                            uint32_t *map_length,
                                                            cameo_il_to_native *map);

/// ICorProfilerInfo4::EnumJITedFunctions2: see cameo_enum_jitted_functions2.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_jitted_functions2(cameo_enumerator *functions);

/// ICorProfilerInfo4::GetObjectSize2: see cameo_get_object_size2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_object_size2(cameo_object_id object, size_t *size);

/// ICorProfilerInfo5::GetEventMask2: see cameo_get_event_mask2.
CAMEO_MUST_USE cameo_hr cameo_raw_get_event_mask2(uint32_t *low, uint32_t *high);

/// ICorProfilerInfo5::SetEventMask2: see cameo_set_event_mask2.
CAMEO_MUST_USE cameo_hr cameo_raw_set_event_mask2(uint32_t low, uint32_t high);

/// ICorProfilerInfo6::EnumNgenModuleMethodsInliningThisMethod: see
/// cameo_enum_ngen_module_methods_inlining_this_method.
CAMEO_MUST_USE cameo_hr cameo_raw_enum_ngen_module_methods_inlining_this_method(
    cameo_module_id inliners_module, cameo_module_id module, cameo_method_def method,
    cameo_bool32 *incomplete, cameo_enumerator *methods);

/// ICorProfilerInfo7::ApplyMetaData: see cameo_apply_metadata.
CAMEO_MUST_USE cameo_hr cameo_raw_apply_metadata(cameo_module_id module);

/// ICorProfilerInfo7::GetInMemorySymbolsLength: see cameo_get_in_memory_symbols_length.
CAMEO_MUST_USE cameo_hr cameo_raw_get_in_memory_symbols_length(cameo_module_id module,
                                                               uint32_t *size);

/// ICorProfilerInfo7::ReadInMemorySymbols: see cameo_read_in_memory_symbols.
CAMEO_MUST_USE cameo_hr cameo_raw_read_in_memory_symbols(cameo_module_id module, uint32_t offset,
                                                         void *buffer, uint32_t capacity,
                                                         uint32_t *size);

/// ICorProfilerInfo8::IsFunctionDynamic: see cameo_is_function_dynamic.
CAMEO_MUST_USE cameo_hr cameo_raw_is_function_dynamic(cameo_function_id function,
                                                      cameo_bool32 *is_dynamic);

/// ICorProfilerInfo8::GetFunctionFromIP3: see cameo_get_function_from_ip3.
CAMEO_MUST_USE cameo_hr cameo_raw_get_function_from_ip3(uintptr_t ip, cameo_function_id *function,
                                                        cameo_rejit_id *rejit);

/// ICorProfilerInfo8::GetDynamicFunctionInfo: see cameo_get_dynamic_function_info.
CAMEO_MUST_USE cameo_hr cameo_raw_get_dynamic_function_info(
    cameo_function_id function, cameo_module_id *module, const uint8_t **signature,
    uint32_t *signature_size, uint32_t name_capacity, uint32_t *name_length, cameo_char16 *name);

/// ICorProfilerInfo9::GetNativeCodeStartAddresses: see cameo_get_native_code_start_addresses.
CAMEO_MUST_USE cameo_hr cameo_raw_get_native_code_start_addresses(cameo_function_id function,
                                                                  cameo_rejit_id rejit,
                                                                  uint32_t starts_capacity,
                                                                  uint32_t *starts_length,
                                                                  uintptr_t *starts);

/// ICorProfilerInfo9::GetILToNativeMapping3: see cameo_get_il_to_native_mapping3.
CAMEO_MUST_USE cameo_hr cameo_raw_get_il_to_native_mapping3(uintptr_t code_start,
                                                            uint32_t map_capacity,
                                                            uint32_t *map_length,
                                                            cameo_il_to_native *map);

/// ICorProfilerInfo9::GetCodeInfo4: see cameo_get_code_info4.
CAMEO_MUST_USE cameo_hr cameo_raw_get_code_info4(uintptr_t code_start, uint32_t ranges_capacity,
                                                 uint32_t *ranges_length, cameo_code_range *ranges);

/// ICorProfilerInfo10::EnumerateObjectReferences: see cameo_enumerate_object_references.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerate_object_references(cameo_object_id object,
                                                              cameo_reference_callback callback,
                                                              void *data);

/// ICorProfilerInfo10::IsFrozenObject: see cameo_is_frozen_object.
CAMEO_MUST_USE cameo_hr cameo_raw_is_frozen_object(cameo_object_id object, cameo_bool32 *is_frozen);

/// ICorProfilerInfo10::GetLOHObjectSizeThreshold: see cameo_get_loh_object_size_threshold.
CAMEO_MUST_USE cameo_hr cameo_raw_get_loh_object_size_threshold(uint32_t *threshold);

/// ICorProfilerInfo10::RequestReJITWithInliners: see cameo_request_rejit_with_inliners.
CAMEO_MUST_USE cameo_hr cameo_raw_request_rejit_with_inliners(uint32_t flags, uint32_t count,
                                                              const cameo_module_id *modules,
                                                              const cameo_method_def *methods);

/// ICorProfilerInfo10::SuspendRuntime. Stops all managed threads until cameo_raw_resume_runtime.
/// Call it on a thread of your own. It fails as cameo_suspend_runtime does.
/// Since .NET Core 3.0. On a managed thread, only inside a callback. Not inside a GC callback.
CAMEO_MUST_USE cameo_hr cameo_raw_suspend_runtime(void);

/// ICorProfilerInfo10::ResumeRuntime. Ends cameo_raw_suspend_runtime, on the same thread.
/// Since .NET Core 3.0.
CAMEO_MUST_USE cameo_hr cameo_raw_resume_runtime(void);

/// ICorProfilerInfo11::GetEnvironmentVariable: see cameo_get_environment_variable.
CAMEO_MUST_USE cameo_hr cameo_raw_get_environment_variable(const cameo_char16 *name,
                                                           uint32_t text_capacity,
                                                           uint32_t *text_length,
                                                           cameo_char16 *text);

/// ICorProfilerInfo11::SetEnvironmentVariable: see cameo_set_environment_variable.
CAMEO_MUST_USE cameo_hr cameo_raw_set_environment_variable(const cameo_char16 *name,
                                                           const cameo_char16 *value);

/// ICorProfilerInfo12::EventPipeStartSession: see cameo_event_pipe_start_session.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_start_session(uint32_t count,
                                                           const cameo_provider_config *providers,
                                                           cameo_bool32 rundown,
                                                           cameo_session_id *session);

/// ICorProfilerInfo12::EventPipeAddProviderToSession: see cameo_event_pipe_add_provider_to_session.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_add_provider_to_session(
    cameo_session_id session, cameo_provider_config provider);

/// ICorProfilerInfo12::EventPipeStopSession: see cameo_event_pipe_stop_session.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_stop_session(cameo_session_id session);

/// ICorProfilerInfo12::EventPipeCreateProvider: see cameo_event_pipe_create_provider.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_create_provider(const cameo_char16 *name,
                                                             cameo_provider_id *provider);

/// ICorProfilerInfo12::EventPipeGetProviderInfo: see cameo_event_pipe_get_provider_info.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_get_provider_info(cameo_provider_id provider,
                                                               uint32_t name_capacity,
                                                               uint32_t *name_length,
                                                               cameo_char16 *name);

/// ICorProfilerInfo12::EventPipeDefineEvent: see cameo_event_pipe_define_event.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_define_event(
    cameo_provider_id provider, const cameo_char16 *name, uint32_t id, uint64_t keywords,
    uint32_t version, cameo_event_level level, uint8_t opcode, cameo_bool32 with_stack,
    uint32_t count, const cameo_event_param *params, cameo_event_id *event);

/// ICorProfilerInfo12::EventPipeWriteEvent: see cameo_event_pipe_write_event.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_write_event(cameo_event_id event, uint32_t count,
                                                         const cameo_event_data *data,
                                                         const cameo_guid *activity,
                                                         const cameo_guid *related_activity);

/// ICorProfilerInfo13::CreateHandle: see cameo_create_handle.
CAMEO_MUST_USE cameo_hr cameo_raw_create_handle(cameo_object_id object, cameo_handle_type type,
                                                cameo_object_handle *handle);

/// ICorProfilerInfo13::DestroyHandle: see cameo_destroy_handle.
CAMEO_MUST_USE cameo_hr cameo_raw_destroy_handle(cameo_object_handle handle);

/// ICorProfilerInfo13::GetObjectIDFromHandle: see cameo_get_object_id_from_handle.
CAMEO_MUST_USE cameo_hr cameo_raw_get_object_id_from_handle(cameo_object_handle handle,
                                                            cameo_object_id *object);

/// ICorProfilerInfo14::EnumerateNonGCObjects: see cameo_enumerate_non_gc_objects.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerate_non_gc_objects(cameo_enumerator *objects);

/// ICorProfilerInfo14::GetNonGCHeapBounds: see cameo_get_non_gc_heap_bounds.
CAMEO_MUST_USE cameo_hr cameo_raw_get_non_gc_heap_bounds(uint32_t ranges_capacity,
                                                         uint32_t *ranges_length,
                                                         cameo_heap_range *ranges);

/// ICorProfilerInfo14::EventPipeCreateProvider2: see cameo_event_pipe_create_provider2.
CAMEO_MUST_USE cameo_hr cameo_raw_event_pipe_create_provider2(const cameo_char16 *name,
                                                              cameo_provider_callback callback,
                                                              cameo_provider_id *provider);

/// ICorProfilerInfo15::EnumerateGCHeapObjects: see cameo_enumerate_gc_heap_objects.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerate_gc_heap_objects(cameo_object_callback callback,
                                                            void *data);

#endif
