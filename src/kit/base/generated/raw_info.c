// Calls through the runtime's vtable.
// Generated from spec/info.toml by `make generate`; edit that instead.
#include "kit/base/generated/wrapped.h"
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_get_class_from_object(cameo_object_id object, cameo_class_id *class_id)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, cameo_class_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 3, vtable_entry)(cameo__runtime.info, object, class_id);
}

cameo_hr cameo_raw_get_class_from_token(cameo_module_id module, cameo_type_def type,
                                        cameo_class_id *class_id)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_type_def,
                                             cameo_class_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 4, vtable_entry)(cameo__runtime.info, module, type,
                                                             class_id);
}

cameo_hr cameo_raw_get_code_info(cameo_function_id function, const uint8_t **code,
                                 uint32_t *code_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, const uint8_t **,
                                             uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 5, vtable_entry)(cameo__runtime.info, function, code,
                                                             code_size);
}

cameo_hr cameo__direct_get_event_mask(uint32_t *events)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 6, vtable_entry)(cameo__runtime.info, events);
}

cameo_hr cameo_raw_get_function_from_ip(uintptr_t ip, cameo_function_id *function)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uintptr_t, cameo_function_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 7, vtable_entry)(cameo__runtime.info, ip, function);
}

cameo_hr cameo_raw_get_function_from_token(cameo_module_id module, cameo_token token,
                                           cameo_function_id *function)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_token,
                                             cameo_function_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 8, vtable_entry)(cameo__runtime.info, module, token,
                                                             function);
}

cameo_hr cameo_raw_get_handle_from_thread(cameo_thread_id thread, void **handle)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id, void **);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 9, vtable_entry)(cameo__runtime.info, thread, handle);
}

cameo_hr cameo_raw_get_object_size(cameo_object_id object, uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 10, vtable_entry)(cameo__runtime.info, object, size);
}

cameo_hr cameo_raw_is_array_class(cameo_class_id class_id, cameo_element_type *element_type,
                                  cameo_class_id *element_class, uint32_t *rank)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_element_type *,
                                             cameo_class_id *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 11, vtable_entry)(cameo__runtime.info, class_id,
                                                              element_type, element_class, rank);
}

cameo_hr cameo_raw_get_thread_info(cameo_thread_id thread, uint32_t *os_thread)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 12, vtable_entry)(cameo__runtime.info, thread,
                                                              os_thread);
}

cameo_hr cameo_raw_get_current_thread_id(cameo_thread_id *thread)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 13, vtable_entry)(cameo__runtime.info, thread);
}

cameo_hr cameo_raw_get_class_id_info(cameo_class_id class_id, cameo_module_id *module,
                                     cameo_type_def *token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_module_id *,
                                             cameo_type_def *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 14, vtable_entry)(cameo__runtime.info, class_id, module,
                                                              token);
}

cameo_hr cameo_raw_get_function_info(cameo_function_id function, cameo_class_id *class_id,
                                     cameo_module_id *module, cameo_method_def *token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_class_id *,
                                             cameo_module_id *, cameo_method_def *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 15, vtable_entry)(cameo__runtime.info, function,
                                                              class_id, module, token);
}

cameo_hr cameo__direct_set_event_mask(uint32_t events)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 16, vtable_entry)(cameo__runtime.info, events);
}

cameo_hr cameo_raw_set_enter_leave_function_hooks(cameo_naked_hook enter, cameo_naked_hook leave,
                                                  cameo_naked_hook tailcall)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_naked_hook, cameo_naked_hook,
                                             cameo_naked_hook);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 17, vtable_entry)(cameo__runtime.info, enter, leave,
                                                              tailcall);
}

cameo_hr cameo_raw_set_function_id_mapper(cameo_id_mapper mapper)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_id_mapper);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 18, vtable_entry)(cameo__runtime.info, mapper);
}

cameo_hr cameo_raw_get_token_and_metadata_from_function(cameo_function_id function,
                                                        const cameo_guid *iid, void **object,
                                                        cameo_method_def *token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, const cameo_guid *, void **,
                                             cameo_method_def *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 19, vtable_entry)(cameo__runtime.info, function, iid,
                                                              object, token);
}

cameo_hr cameo_raw_get_module_info(cameo_module_id module, uintptr_t *base, uint32_t name_capacity,
                                   uint32_t *name_length, cameo_char16 *name,
                                   cameo_assembly_id *assembly)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uintptr_t *, uint32_t,
                                             uint32_t *, cameo_char16 *, cameo_assembly_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 20, vtable_entry)(
        cameo__runtime.info, module, base, name_capacity, name_length, name, assembly);
}

cameo_hr cameo_raw_get_module_metadata(cameo_module_id module, uint32_t open_flags,
                                       const cameo_guid *iid, void **object)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uint32_t, const cameo_guid *,
                                             void **);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 21, vtable_entry)(cameo__runtime.info, module,
                                                              open_flags, iid, object);
}

cameo_hr cameo_raw_get_il_function_body(cameo_module_id module, cameo_method_def method,
                                        const uint8_t **body, uint32_t *body_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_method_def,
                                             const uint8_t **, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 22, vtable_entry)(cameo__runtime.info, module, method,
                                                              body, body_size);
}

cameo_hr cameo_raw_get_il_function_body_allocator(cameo_module_id module,
                                                  cameo_method_malloc *allocator)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_method_malloc *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 23, vtable_entry)(cameo__runtime.info, module,
                                                              allocator);
}

cameo_hr cameo_raw_set_il_function_body(cameo_module_id module, cameo_method_def method,
                                        const void *body)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_method_def,
                                             const void *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 24, vtable_entry)(cameo__runtime.info, module, method,
                                                              body);
}

cameo_hr cameo_raw_get_app_domain_info(cameo_app_domain_id app_domain, uint32_t name_capacity,
                                       uint32_t *name_length, cameo_char16 *name,
                                       uintptr_t *process)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_app_domain_id, uint32_t, uint32_t *,
                                             cameo_char16 *, uintptr_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 25, vtable_entry)(
        cameo__runtime.info, app_domain, name_capacity, name_length, name, process);
}

cameo_hr cameo_raw_get_assembly_info(cameo_assembly_id assembly, uint32_t name_capacity,
                                     uint32_t *name_length, cameo_char16 *name,
                                     cameo_app_domain_id *app_domain, cameo_module_id *module)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_assembly_id, uint32_t, uint32_t *,
                                             cameo_char16 *, cameo_app_domain_id *,
                                             cameo_module_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 26, vtable_entry)(
        cameo__runtime.info, assembly, name_capacity, name_length, name, app_domain, module);
}

cameo_hr cameo_raw_set_function_rejit(cameo_function_id function)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 27, vtable_entry)(cameo__runtime.info, function);
}

cameo_hr cameo_raw_force_gc(void)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 28, vtable_entry)(cameo__runtime.info);
}

cameo_hr cameo_raw_set_il_instrumented_code_map(cameo_function_id function, cameo_bool32 first_jit,
                                                uint32_t count, const cameo_il_map *entries)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_bool32, uint32_t,
                                             const cameo_il_map *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 29, vtable_entry)(cameo__runtime.info, function,
                                                              first_jit, count, entries);
}

cameo_hr cameo_raw_get_inproc_inspection_interface(void **object)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 30, vtable_entry)(cameo__runtime.info, object);
}

cameo_hr cameo_raw_get_inproc_inspection_this_thread(void **object)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 31, vtable_entry)(cameo__runtime.info, object);
}

cameo_hr cameo_raw_get_thread_context(cameo_thread_id thread, cameo_context_id *context)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id, cameo_context_id *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 32, vtable_entry)(cameo__runtime.info, thread, context);
}

cameo_hr cameo_raw_begin_inproc_debugging(cameo_bool32 this_thread_only, uint32_t *context)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_bool32, uint32_t *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 33, vtable_entry)(cameo__runtime.info, this_thread_only,
                                                              context);
}

cameo_hr cameo_raw_end_inproc_debugging(uint32_t context)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 34, vtable_entry)(cameo__runtime.info, context);
}

cameo_hr cameo_raw_get_il_to_native_mapping(cameo_function_id function, uint32_t map_capacity,
                                            uint32_t *map_length, cameo_il_to_native *map)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, uint32_t, uint32_t *,
                                             cameo_il_to_native *);
    CAMEO_CHECK(cameo__need_version(1));
    return CAMEO__SLOT(cameo__runtime.info, 35, vtable_entry)(cameo__runtime.info, function,
                                                              map_capacity, map_length, map);
}

cameo_hr cameo__direct_do_stack_snapshot(cameo_thread_id thread, cameo_snapshot_callback callback,
                                         uint32_t flags, void *data, const uint8_t *context,
                                         uint32_t context_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id, cameo_snapshot_callback,
                                             uint32_t, void *, const uint8_t *, uint32_t);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 36, vtable_entry)(cameo__runtime.info, thread, callback,
                                                              flags, data, context, context_size);
}

cameo_hr cameo_raw_set_enter_leave_function_hooks2(cameo_naked_hook enter, cameo_naked_hook leave,
                                                   cameo_naked_hook tailcall)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_naked_hook, cameo_naked_hook,
                                             cameo_naked_hook);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 37, vtable_entry)(cameo__runtime.info, enter, leave,
                                                              tailcall);
}

cameo_hr cameo_raw_get_function_info2(cameo_function_id function, cameo_frame_info frame,
                                      cameo_class_id *class_id, cameo_module_id *module,
                                      cameo_method_def *token, uint32_t type_args_capacity,
                                      uint32_t *type_args_length, cameo_class_id *type_args)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_function_id, cameo_frame_info, cameo_class_id *, cameo_module_id *,
        cameo_method_def *, uint32_t, uint32_t *, cameo_class_id *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 38,
                       vtable_entry)(cameo__runtime.info, function, frame, class_id, module, token,
                                     type_args_capacity, type_args_length, type_args);
}

cameo_hr cameo_raw_get_string_layout(uint32_t *buffer_length_offset, uint32_t *length_offset,
                                     uint32_t *buffer_offset)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *, uint32_t *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 39, vtable_entry)(
        cameo__runtime.info, buffer_length_offset, length_offset, buffer_offset);
}

cameo_hr cameo_raw_get_class_layout(cameo_class_id class_id, cameo_field_offset *fields,
                                    uint32_t fields_capacity, uint32_t *fields_length,
                                    uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_offset *, uint32_t,
                                             uint32_t *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 40, vtable_entry)(cameo__runtime.info, class_id, fields,
                                                              fields_capacity, fields_length, size);
}

cameo_hr cameo_raw_get_class_id_info2(cameo_class_id class_id, cameo_module_id *module,
                                      cameo_type_def *token, cameo_class_id *parent,
                                      uint32_t type_args_capacity, uint32_t *type_args_length,
                                      cameo_class_id *type_args)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_module_id *,
                                             cameo_type_def *, cameo_class_id *, uint32_t,
                                             uint32_t *, cameo_class_id *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 41, vtable_entry)(cameo__runtime.info, class_id, module,
                                                              token, parent, type_args_capacity,
                                                              type_args_length, type_args);
}

cameo_hr cameo_raw_get_code_info2(cameo_function_id function, uint32_t ranges_capacity,
                                  uint32_t *ranges_length, cameo_code_range *ranges)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, uint32_t, uint32_t *,
                                             cameo_code_range *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 42, vtable_entry)(
        cameo__runtime.info, function, ranges_capacity, ranges_length, ranges);
}

cameo_hr cameo_raw_get_class_from_token_and_type_args(cameo_module_id module, cameo_type_def type,
                                                      uint32_t count,
                                                      const cameo_class_id *type_args,
                                                      cameo_class_id *class_id)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_type_def, uint32_t,
                                             const cameo_class_id *, cameo_class_id *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 43, vtable_entry)(cameo__runtime.info, module, type,
                                                              count, type_args, class_id);
}

cameo_hr cameo_raw_get_function_from_token_and_type_args(cameo_module_id module,
                                                         cameo_method_def method,
                                                         cameo_class_id class_id, uint32_t count,
                                                         const cameo_class_id *type_args,
                                                         cameo_function_id *function)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_method_def,
                                             cameo_class_id, uint32_t, const cameo_class_id *,
                                             cameo_function_id *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 44, vtable_entry)(cameo__runtime.info, module, method,
                                                              class_id, count, type_args, function);
}

cameo_hr cameo_raw_enum_module_frozen_objects(cameo_module_id module, cameo_enumerator *objects)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 45, vtable_entry)(cameo__runtime.info, module, objects);
}

cameo_hr cameo_raw_get_array_object_info(cameo_object_id array, uint32_t rank, uint32_t *sizes,
                                         int32_t *lower_bounds, void **data)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, uint32_t, uint32_t *,
                                             int32_t *, void **);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 46, vtable_entry)(cameo__runtime.info, array, rank,
                                                              sizes, lower_bounds, data);
}

cameo_hr cameo_raw_get_box_class_layout(cameo_class_id class_id, uint32_t *offset)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, uint32_t *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 47, vtable_entry)(cameo__runtime.info, class_id,
                                                              offset);
}

cameo_hr cameo_raw_get_thread_app_domain(cameo_thread_id thread, cameo_app_domain_id *app_domain)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_thread_id, cameo_app_domain_id *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 48, vtable_entry)(cameo__runtime.info, thread,
                                                              app_domain);
}

cameo_hr cameo_raw_get_rva_static_address(cameo_class_id class_id, cameo_field_def field,
                                          void **address)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def, void **);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 49, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              address);
}

cameo_hr cameo_raw_get_app_domain_static_address(cameo_class_id class_id, cameo_field_def field,
                                                 cameo_app_domain_id app_domain, void **address)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def,
                                             cameo_app_domain_id, void **);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 50, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              app_domain, address);
}

cameo_hr cameo_raw_get_thread_static_address(cameo_class_id class_id, cameo_field_def field,
                                             cameo_thread_id thread, void **address)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def,
                                             cameo_thread_id, void **);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 51, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              thread, address);
}

cameo_hr cameo_raw_get_context_static_address(cameo_class_id class_id, cameo_field_def field,
                                              cameo_context_id context, void **address)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def,
                                             cameo_context_id, void **);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 52, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              context, address);
}

cameo_hr cameo_raw_get_static_field_info(cameo_class_id class_id, cameo_field_def field,
                                         uint32_t *kind)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def, uint32_t *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 53, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              kind);
}

cameo_hr cameo_raw_get_generation_bounds(uint32_t ranges_capacity, uint32_t *ranges_length,
                                         cameo_generation_range *ranges)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t *,
                                             cameo_generation_range *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 54, vtable_entry)(cameo__runtime.info, ranges_capacity,
                                                              ranges_length, ranges);
}

cameo_hr cameo_raw_get_object_generation(cameo_object_id object, cameo_generation_range *range)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, cameo_generation_range *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 55, vtable_entry)(cameo__runtime.info, object, range);
}

cameo_hr cameo_raw_get_notified_exception_clause_info(cameo_clause_info *clause)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_clause_info *);
    CAMEO_CHECK(cameo__need_version(2));
    return CAMEO__SLOT(cameo__runtime.info, 56, vtable_entry)(cameo__runtime.info, clause);
}

cameo_hr cameo__direct_enum_jitted_functions(cameo_enumerator *functions)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 57, vtable_entry)(cameo__runtime.info, functions);
}

cameo_hr cameo__direct_request_profiler_detach(uint32_t expected_ms)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 58, vtable_entry)(cameo__runtime.info, expected_ms);
}

cameo_hr cameo_raw_set_function_id_mapper2(cameo_id_mapper2 mapper, void *data)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_id_mapper2, void *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 59, vtable_entry)(cameo__runtime.info, mapper, data);
}

cameo_hr cameo_raw_get_string_layout2(uint32_t *length_offset, uint32_t *buffer_offset)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 60, vtable_entry)(cameo__runtime.info, length_offset,
                                                              buffer_offset);
}

cameo_hr cameo_raw_set_enter_leave_function_hooks3(cameo_naked_hook enter, cameo_naked_hook leave,
                                                   cameo_naked_hook tailcall)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_naked_hook, cameo_naked_hook,
                                             cameo_naked_hook);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 61, vtable_entry)(cameo__runtime.info, enter, leave,
                                                              tailcall);
}

cameo_hr cameo_raw_set_enter_leave_function_hooks3_with_info(cameo_elt_hook enter,
                                                             cameo_elt_hook leave,
                                                             cameo_elt_hook tailcall)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_elt_hook, cameo_elt_hook,
                                             cameo_elt_hook);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 62, vtable_entry)(cameo__runtime.info, enter, leave,
                                                              tailcall);
}

cameo_hr cameo_raw_get_function_enter3_info(cameo_function_id function, cameo_elt_info call,
                                            cameo_frame_info *frame, uint32_t *size,
                                            cameo_argument_info *arguments)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_elt_info,
                                             cameo_frame_info *, uint32_t *, cameo_argument_info *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 63, vtable_entry)(cameo__runtime.info, function, call,
                                                              frame, size, arguments);
}

cameo_hr cameo_raw_get_function_leave3_info(cameo_function_id function, cameo_elt_info call,
                                            cameo_frame_info *frame, cameo_argument_range *value)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_elt_info,
                                             cameo_frame_info *, cameo_argument_range *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 64, vtable_entry)(cameo__runtime.info, function, call,
                                                              frame, value);
}

cameo_hr cameo_raw_get_function_tailcall3_info(cameo_function_id function, cameo_elt_info call,
                                               cameo_frame_info *frame)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_elt_info,
                                             cameo_frame_info *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 65, vtable_entry)(cameo__runtime.info, function, call,
                                                              frame);
}

cameo_hr cameo_raw_enum_modules(cameo_enumerator *modules)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 66, vtable_entry)(cameo__runtime.info, modules);
}

cameo_hr cameo_raw_get_runtime_information(uint16_t *instance, cameo_runtime_type *type,
                                           uint16_t *major, uint16_t *minor, uint16_t *build,
                                           uint16_t *revision, uint32_t version_capacity,
                                           uint32_t *version_length, cameo_char16 *version)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint16_t *, cameo_runtime_type *, uint16_t *,
                                             uint16_t *, uint16_t *, uint16_t *, uint32_t,
                                             uint32_t *, cameo_char16 *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 67,
                       vtable_entry)(cameo__runtime.info, instance, type, major, minor, build,
                                     revision, version_capacity, version_length, version);
}

cameo_hr cameo_raw_get_thread_static_address2(cameo_class_id class_id, cameo_field_def field,
                                              cameo_app_domain_id app_domain,
                                              cameo_thread_id thread, void **address)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_class_id, cameo_field_def,
                                             cameo_app_domain_id, cameo_thread_id, void **);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 68, vtable_entry)(cameo__runtime.info, class_id, field,
                                                              app_domain, thread, address);
}

cameo_hr cameo_raw_get_app_domains_containing_module(cameo_module_id module,
                                                     uint32_t app_domains_capacity,
                                                     uint32_t *app_domains_length,
                                                     cameo_app_domain_id *app_domains)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uint32_t, uint32_t *,
                                             cameo_app_domain_id *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 69, vtable_entry)(
        cameo__runtime.info, module, app_domains_capacity, app_domains_length, app_domains);
}

cameo_hr cameo_raw_get_module_info2(cameo_module_id module, uintptr_t *base, uint32_t name_capacity,
                                    uint32_t *name_length, cameo_char16 *name,
                                    cameo_assembly_id *assembly, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uintptr_t *, uint32_t,
                                             uint32_t *, cameo_char16 *, cameo_assembly_id *,
                                             uint32_t *);
    CAMEO_CHECK(cameo__need_version(3));
    return CAMEO__SLOT(cameo__runtime.info, 70, vtable_entry)(
        cameo__runtime.info, module, base, name_capacity, name_length, name, assembly, flags);
}

cameo_hr cameo_raw_enum_threads(cameo_enumerator *threads)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 71, vtable_entry)(cameo__runtime.info, threads);
}

cameo_hr cameo_raw_initialize_current_thread(void)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 72, vtable_entry)(cameo__runtime.info);
}

cameo_hr cameo__direct_request_rejit(uint32_t count, const cameo_module_id *modules,
                                     const cameo_method_def *methods)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, const cameo_module_id *,
                                             const cameo_method_def *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 73, vtable_entry)(cameo__runtime.info, count, modules,
                                                              methods);
}

cameo_hr cameo__direct_request_revert(uint32_t count, const cameo_module_id *modules,
                                      const cameo_method_def *methods, cameo_hr *statuses)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, const cameo_module_id *,
                                             const cameo_method_def *, cameo_hr *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 74, vtable_entry)(cameo__runtime.info, count, modules,
                                                              methods, statuses);
}

cameo_hr cameo_raw_get_code_info3(cameo_function_id function, cameo_rejit_id rejit,
                                  uint32_t ranges_capacity, uint32_t *ranges_length,
                                  cameo_code_range *ranges)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_rejit_id, uint32_t,
                                             uint32_t *, cameo_code_range *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 75, vtable_entry)(
        cameo__runtime.info, function, rejit, ranges_capacity, ranges_length, ranges);
}

cameo_hr cameo_raw_get_function_from_ip2(uintptr_t ip, cameo_function_id *function,
                                         cameo_rejit_id *rejit)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uintptr_t, cameo_function_id *,
                                             cameo_rejit_id *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 76, vtable_entry)(cameo__runtime.info, ip, function,
                                                              rejit);
}

cameo_hr cameo_raw_get_rejit_ids(cameo_function_id function, uint32_t ids_capacity,
                                 uint32_t *ids_length, cameo_rejit_id *ids)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, uint32_t, uint32_t *,
                                             cameo_rejit_id *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 77, vtable_entry)(cameo__runtime.info, function,
                                                              ids_capacity, ids_length, ids);
}

cameo_hr cameo_raw_get_il_to_native_mapping2(cameo_function_id function, cameo_rejit_id rejit,
                                             uint32_t map_capacity, uint32_t *map_length,
                                             cameo_il_to_native *map)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_rejit_id, uint32_t,
                                             uint32_t *, cameo_il_to_native *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 78, vtable_entry)(cameo__runtime.info, function, rejit,
                                                              map_capacity, map_length, map);
}

cameo_hr cameo__direct_enum_jitted_functions2(cameo_enumerator *functions)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 79, vtable_entry)(cameo__runtime.info, functions);
}

cameo_hr cameo_raw_get_object_size2(cameo_object_id object, size_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, size_t *);
    CAMEO_CHECK(cameo__need_version(4));
    return CAMEO__SLOT(cameo__runtime.info, 80, vtable_entry)(cameo__runtime.info, object, size);
}

cameo_hr cameo__direct_get_event_mask2(uint32_t *low, uint32_t *high)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(5));
    return CAMEO__SLOT(cameo__runtime.info, 81, vtable_entry)(cameo__runtime.info, low, high);
}

cameo_hr cameo__direct_set_event_mask2(uint32_t low, uint32_t high)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t);
    CAMEO_CHECK(cameo__need_version(5));
    return CAMEO__SLOT(cameo__runtime.info, 82, vtable_entry)(cameo__runtime.info, low, high);
}

cameo_hr cameo_raw_enum_ngen_module_methods_inlining_this_method(cameo_module_id inliners_module,
                                                                 cameo_module_id module,
                                                                 cameo_method_def method,
                                                                 cameo_bool32 *incomplete,
                                                                 cameo_enumerator *methods)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, cameo_module_id,
                                             cameo_method_def, cameo_bool32 *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(6));
    return CAMEO__SLOT(cameo__runtime.info, 83, vtable_entry)(cameo__runtime.info, inliners_module,
                                                              module, method, incomplete, methods);
}

cameo_hr cameo_raw_apply_metadata(cameo_module_id module)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id);
    CAMEO_CHECK(cameo__need_version(7));
    return CAMEO__SLOT(cameo__runtime.info, 84, vtable_entry)(cameo__runtime.info, module);
}

cameo_hr cameo_raw_get_in_memory_symbols_length(cameo_module_id module, uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uint32_t *);
    CAMEO_CHECK(cameo__need_version(7));
    return CAMEO__SLOT(cameo__runtime.info, 85, vtable_entry)(cameo__runtime.info, module, size);
}

cameo_hr cameo_raw_read_in_memory_symbols(cameo_module_id module, uint32_t offset, void *buffer,
                                          uint32_t capacity, uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_module_id, uint32_t, void *, uint32_t,
                                             uint32_t *);
    CAMEO_CHECK(cameo__need_version(7));
    return CAMEO__SLOT(cameo__runtime.info, 86, vtable_entry)(cameo__runtime.info, module, offset,
                                                              buffer, capacity, size);
}

cameo_hr cameo_raw_is_function_dynamic(cameo_function_id function, cameo_bool32 *is_dynamic)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_bool32 *);
    CAMEO_CHECK(cameo__need_version(8));
    return CAMEO__SLOT(cameo__runtime.info, 87, vtable_entry)(cameo__runtime.info, function,
                                                              is_dynamic);
}

cameo_hr cameo_raw_get_function_from_ip3(uintptr_t ip, cameo_function_id *function,
                                         cameo_rejit_id *rejit)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uintptr_t, cameo_function_id *,
                                             cameo_rejit_id *);
    CAMEO_CHECK(cameo__need_version(8));
    return CAMEO__SLOT(cameo__runtime.info, 88, vtable_entry)(cameo__runtime.info, ip, function,
                                                              rejit);
}

cameo_hr cameo_raw_get_dynamic_function_info(cameo_function_id function, cameo_module_id *module,
                                             const uint8_t **signature, uint32_t *signature_size,
                                             uint32_t name_capacity, uint32_t *name_length,
                                             cameo_char16 *name)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_module_id *,
                                             const uint8_t **, uint32_t *, uint32_t, uint32_t *,
                                             cameo_char16 *);
    CAMEO_CHECK(cameo__need_version(8));
    return CAMEO__SLOT(cameo__runtime.info, 89, vtable_entry)(cameo__runtime.info, function, module,
                                                              signature, signature_size,
                                                              name_capacity, name_length, name);
}

cameo_hr cameo_raw_get_native_code_start_addresses(cameo_function_id function, cameo_rejit_id rejit,
                                                   uint32_t starts_capacity,
                                                   uint32_t *starts_length, uintptr_t *starts)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_function_id, cameo_rejit_id, uint32_t,
                                             uint32_t *, uintptr_t *);
    CAMEO_CHECK(cameo__need_version(9));
    return CAMEO__SLOT(cameo__runtime.info, 90, vtable_entry)(
        cameo__runtime.info, function, rejit, starts_capacity, starts_length, starts);
}

cameo_hr cameo_raw_get_il_to_native_mapping3(uintptr_t code_start, uint32_t map_capacity,
                                             uint32_t *map_length, cameo_il_to_native *map)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uintptr_t, uint32_t, uint32_t *,
                                             cameo_il_to_native *);
    CAMEO_CHECK(cameo__need_version(9));
    return CAMEO__SLOT(cameo__runtime.info, 91, vtable_entry)(cameo__runtime.info, code_start,
                                                              map_capacity, map_length, map);
}

cameo_hr cameo_raw_get_code_info4(uintptr_t code_start, uint32_t ranges_capacity,
                                  uint32_t *ranges_length, cameo_code_range *ranges)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uintptr_t, uint32_t, uint32_t *,
                                             cameo_code_range *);
    CAMEO_CHECK(cameo__need_version(9));
    return CAMEO__SLOT(cameo__runtime.info, 92, vtable_entry)(
        cameo__runtime.info, code_start, ranges_capacity, ranges_length, ranges);
}

cameo_hr cameo_raw_enumerate_object_references(cameo_object_id object,
                                               cameo_reference_callback callback, void *data)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, cameo_reference_callback,
                                             void *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 93, vtable_entry)(cameo__runtime.info, object, callback,
                                                              data);
}

cameo_hr cameo_raw_is_frozen_object(cameo_object_id object, cameo_bool32 *is_frozen)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, cameo_bool32 *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 94, vtable_entry)(cameo__runtime.info, object,
                                                              is_frozen);
}

cameo_hr cameo_raw_get_loh_object_size_threshold(uint32_t *threshold)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 95, vtable_entry)(cameo__runtime.info, threshold);
}

cameo_hr cameo__direct_request_rejit_with_inliners(uint32_t flags, uint32_t count,
                                                   const cameo_module_id *modules,
                                                   const cameo_method_def *methods)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t, const cameo_module_id *,
                                             const cameo_method_def *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 96, vtable_entry)(cameo__runtime.info, flags, count,
                                                              modules, methods);
}

cameo_hr cameo__direct_suspend_runtime(void)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 97, vtable_entry)(cameo__runtime.info);
}

cameo_hr cameo__direct_resume_runtime(void)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    CAMEO_CHECK(cameo__need_version(10));
    return CAMEO__SLOT(cameo__runtime.info, 98, vtable_entry)(cameo__runtime.info);
}

cameo_hr cameo_raw_get_environment_variable(const cameo_char16 *name, uint32_t text_capacity,
                                            uint32_t *text_length, cameo_char16 *text)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t, uint32_t *,
                                             cameo_char16 *);
    CAMEO_CHECK(cameo__need_version(11));
    return CAMEO__SLOT(cameo__runtime.info, 99, vtable_entry)(cameo__runtime.info, name,
                                                              text_capacity, text_length, text);
}

cameo_hr cameo_raw_set_environment_variable(const cameo_char16 *name, const cameo_char16 *value)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, const cameo_char16 *);
    CAMEO_CHECK(cameo__need_version(11));
    return CAMEO__SLOT(cameo__runtime.info, 100, vtable_entry)(cameo__runtime.info, name, value);
}

cameo_hr cameo_raw_event_pipe_start_session(uint32_t count, const cameo_provider_config *providers,
                                            cameo_bool32 rundown, cameo_session_id *session)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, const cameo_provider_config *,
                                             cameo_bool32, cameo_session_id *);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 101, vtable_entry)(cameo__runtime.info, count,
                                                               providers, rundown, session);
}

cameo_hr cameo_raw_event_pipe_add_provider_to_session(cameo_session_id session,
                                                      cameo_provider_config provider)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_session_id, cameo_provider_config);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 102, vtable_entry)(cameo__runtime.info, session,
                                                               provider);
}

cameo_hr cameo__direct_event_pipe_stop_session(cameo_session_id session)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_session_id);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 103, vtable_entry)(cameo__runtime.info, session);
}

cameo_hr cameo_raw_event_pipe_create_provider(const cameo_char16 *name, cameo_provider_id *provider)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_provider_id *);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 104, vtable_entry)(cameo__runtime.info, name, provider);
}

cameo_hr cameo_raw_event_pipe_get_provider_info(cameo_provider_id provider, uint32_t name_capacity,
                                                uint32_t *name_length, cameo_char16 *name)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_provider_id, uint32_t, uint32_t *,
                                             cameo_char16 *);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 105, vtable_entry)(cameo__runtime.info, provider,
                                                               name_capacity, name_length, name);
}

cameo_hr cameo_raw_event_pipe_define_event(cameo_provider_id provider, const cameo_char16 *name,
                                           uint32_t id, uint64_t keywords, uint32_t version,
                                           cameo_event_level level, uint8_t opcode,
                                           cameo_bool32 with_stack, uint32_t count,
                                           const cameo_event_param *params, cameo_event_id *event)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_provider_id, const cameo_char16 *,
                                             uint32_t, uint64_t, uint32_t, cameo_event_level,
                                             uint8_t, cameo_bool32, uint32_t,
                                             const cameo_event_param *, cameo_event_id *);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 106, vtable_entry)(cameo__runtime.info, provider, name,
                                                               id, keywords, version, level, opcode,
                                                               with_stack, count, params, event);
}

cameo_hr cameo_raw_event_pipe_write_event(cameo_event_id event, uint32_t count,
                                          const cameo_event_data *data, const cameo_guid *activity,
                                          const cameo_guid *related_activity)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_event_id, uint32_t,
                                             const cameo_event_data *, const cameo_guid *,
                                             const cameo_guid *);
    CAMEO_CHECK(cameo__need_version(12));
    return CAMEO__SLOT(cameo__runtime.info, 107, vtable_entry)(cameo__runtime.info, event, count,
                                                               data, activity, related_activity);
}

cameo_hr cameo_raw_create_handle(cameo_object_id object, cameo_handle_type type,
                                 cameo_object_handle *handle)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_id, cameo_handle_type,
                                             cameo_object_handle *);
    CAMEO_CHECK(cameo__need_version(13));
    return CAMEO__SLOT(cameo__runtime.info, 108, vtable_entry)(cameo__runtime.info, object, type,
                                                               handle);
}

cameo_hr cameo__direct_destroy_handle(cameo_object_handle handle)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_handle);
    CAMEO_CHECK(cameo__need_version(13));
    return CAMEO__SLOT(cameo__runtime.info, 109, vtable_entry)(cameo__runtime.info, handle);
}

cameo_hr cameo_raw_get_object_id_from_handle(cameo_object_handle handle, cameo_object_id *object)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_handle, cameo_object_id *);
    CAMEO_CHECK(cameo__need_version(13));
    return CAMEO__SLOT(cameo__runtime.info, 110, vtable_entry)(cameo__runtime.info, handle, object);
}

cameo_hr cameo_raw_enumerate_non_gc_objects(cameo_enumerator *objects)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    CAMEO_CHECK(cameo__need_version(14));
    return CAMEO__SLOT(cameo__runtime.info, 111, vtable_entry)(cameo__runtime.info, objects);
}

cameo_hr cameo_raw_get_non_gc_heap_bounds(uint32_t ranges_capacity, uint32_t *ranges_length,
                                          cameo_heap_range *ranges)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t *, cameo_heap_range *);
    CAMEO_CHECK(cameo__need_version(14));
    return CAMEO__SLOT(cameo__runtime.info, 112, vtable_entry)(cameo__runtime.info, ranges_capacity,
                                                               ranges_length, ranges);
}

cameo_hr cameo_raw_event_pipe_create_provider2(const cameo_char16 *name,
                                               cameo_provider_callback callback,
                                               cameo_provider_id *provider)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_provider_callback,
                                             cameo_provider_id *);
    CAMEO_CHECK(cameo__need_version(14));
    return CAMEO__SLOT(cameo__runtime.info, 113, vtable_entry)(cameo__runtime.info, name, callback,
                                                               provider);
}

cameo_hr cameo_raw_enumerate_gc_heap_objects(cameo_object_callback callback, void *data)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_object_callback, void *);
    CAMEO_CHECK(cameo__need_version(15));
    return CAMEO__SLOT(cameo__runtime.info, 114, vtable_entry)(cameo__runtime.info, callback, data);
}
