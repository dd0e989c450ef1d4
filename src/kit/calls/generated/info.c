// The scoped layer over the raw calls.
// Generated from spec/info.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/info.h>

cameo_class_id_result cameo_get_class_from_object(cameo_scope *s, cameo_object_id object)
{
    cameo_class_id value = {0};
    cameo_hr hr = cameo_raw_get_class_from_object(object, &value);
    if (cameo_failed(hr))
        return (cameo_class_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_class_id_result){hr, value};
}

cameo_class_id_result cameo_get_class_from_token(cameo_scope *s, cameo_module_id module,
                                                 cameo_type_def type)
{
    cameo_class_id value = {0};
    cameo_hr hr = cameo_raw_get_class_from_token(module, type, &value);
    if (cameo_failed(hr))
        return (cameo_class_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_class_id_result){hr, value};
}

cameo_bytes_result cameo_get_code_info(cameo_scope *s, cameo_function_id function)
{
    uint32_t code_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_get_code_info(function, &value.data, &code_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = code_size;
    return (cameo_bytes_result){hr, value};
}

cameo_u32_result cameo_get_event_mask(cameo_scope *s)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_event_mask(&value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_function_id_result cameo_get_function_from_ip(cameo_scope *s, uintptr_t ip)
{
    cameo_function_id value = {0};
    cameo_hr hr = cameo_raw_get_function_from_ip(ip, &value);
    if (cameo_failed(hr))
        return (cameo_function_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_id_result){hr, value};
}

cameo_function_id_result cameo_get_function_from_token(cameo_scope *s, cameo_module_id module,
                                                       cameo_token token)
{
    cameo_function_id value = {0};
    cameo_hr hr = cameo_raw_get_function_from_token(module, token, &value);
    if (cameo_failed(hr))
        return (cameo_function_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_id_result){hr, value};
}

cameo_pointer_result cameo_get_handle_from_thread(cameo_scope *s, cameo_thread_id thread)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_handle_from_thread(thread, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_u32_result cameo_get_object_size(cameo_scope *s, cameo_object_id object)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_object_size(object, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_array_class_info_result cameo_is_array_class(cameo_scope *s, cameo_class_id class_id)
{
    cameo_array_class_info value = {0};
    cameo_hr hr =
        cameo_raw_is_array_class(class_id, &value.element_type, &value.element_class, &value.rank);
    if (cameo_failed(hr))
        return (cameo_array_class_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_array_class_info_result){hr, value};
}

cameo_u32_result cameo_get_thread_info(cameo_scope *s, cameo_thread_id thread)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_thread_info(thread, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_thread_id_result cameo_get_current_thread_id(cameo_scope *s)
{
    cameo_thread_id value = {0};
    cameo_hr hr = cameo_raw_get_current_thread_id(&value);
    if (cameo_failed(hr))
        return (cameo_thread_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_thread_id_result){hr, value};
}

cameo_class_info_result cameo_get_class_id_info(cameo_scope *s, cameo_class_id class_id)
{
    cameo_class_info value = {0};
    cameo_hr hr = cameo_raw_get_class_id_info(class_id, &value.module, &value.token);
    if (cameo_failed(hr))
        return (cameo_class_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_class_info_result){hr, value};
}

cameo_function_info_result cameo_get_function_info(cameo_scope *s, cameo_function_id function)
{
    cameo_function_info value = {0};
    cameo_hr hr =
        cameo_raw_get_function_info(function, &value.class_id, &value.module, &value.token);
    if (cameo_failed(hr))
        return (cameo_function_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_info_result){hr, value};
}

cameo_hr cameo_set_event_mask(cameo_scope *s, uint32_t events)
{
    return cameo__track(s, __func__, cameo_raw_set_event_mask(events));
}

cameo_hr cameo_set_enter_leave_function_hooks(cameo_scope *s, cameo_naked_hook enter,
                                              cameo_naked_hook leave, cameo_naked_hook tailcall)
{
    return cameo__track(s, __func__,
                        cameo_raw_set_enter_leave_function_hooks(enter, leave, tailcall));
}

cameo_hr cameo_set_function_id_mapper(cameo_scope *s, cameo_id_mapper mapper)
{
    return cameo__track(s, __func__, cameo_raw_set_function_id_mapper(mapper));
}

cameo_module_info_result cameo_get_module_info(cameo_scope *s, cameo_module_id module)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_module_info value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_module_info(module, &value.base, name.capacity, &name.length, name.data,
                                       &value.assembly);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_module_info_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_module_info_result){hr, value};
}

cameo_bytes_result cameo_get_il_function_body(cameo_scope *s, cameo_module_id module,
                                              cameo_method_def method)
{
    uint32_t body_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_get_il_function_body(module, method, &value.data, &body_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = body_size;
    return (cameo_bytes_result){hr, value};
}

cameo_method_malloc_result cameo_get_il_function_body_allocator(cameo_scope *s,
                                                                cameo_module_id module)
{
    cameo_method_malloc value = {0};
    cameo_hr hr = cameo_raw_get_il_function_body_allocator(module, &value);
    if (cameo_succeeded(hr))
        hr = cameo_scope_own(s, value.object);
    if (cameo_failed(hr))
        return (cameo_method_malloc_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_malloc_result){hr, value};
}

cameo_hr cameo_set_il_function_body(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                                    const void *body)
{
    return cameo__track(s, __func__, cameo_raw_set_il_function_body(module, method, body));
}

cameo_app_domain_info_result cameo_get_app_domain_info(cameo_scope *s,
                                                       cameo_app_domain_id app_domain)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_app_domain_info value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_app_domain_info(app_domain, name.capacity, &name.length, name.data,
                                           &value.process);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_app_domain_info_result){.hr = cameo__track(s, __func__, hr),
                                              .value.name = ""};
    return (cameo_app_domain_info_result){hr, value};
}

cameo_assembly_info_result cameo_get_assembly_info(cameo_scope *s, cameo_assembly_id assembly)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_assembly_info value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_assembly_info(assembly, name.capacity, &name.length, name.data,
                                         &value.app_domain, &value.module);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_assembly_info_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_assembly_info_result){hr, value};
}

cameo_hr cameo_set_function_rejit(cameo_scope *s, cameo_function_id function)
{
    return cameo__track(s, __func__, cameo_raw_set_function_rejit(function));
}

cameo_hr cameo_force_gc(cameo_scope *s)
{
    return cameo__track(s, __func__, cameo_raw_force_gc());
}

cameo_hr cameo_set_il_instrumented_code_map(cameo_scope *s, cameo_function_id function,
                                            bool first_jit, uint32_t count,
                                            const cameo_il_map *entries)
{
    return cameo__track(
        s, __func__, cameo_raw_set_il_instrumented_code_map(function, first_jit, count, entries));
}

cameo_pointer_result cameo_get_inproc_inspection_interface(cameo_scope *s)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_inproc_inspection_interface(&value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_pointer_result cameo_get_inproc_inspection_this_thread(cameo_scope *s)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_inproc_inspection_this_thread(&value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_context_id_result cameo_get_thread_context(cameo_scope *s, cameo_thread_id thread)
{
    cameo_context_id value = {0};
    cameo_hr hr = cameo_raw_get_thread_context(thread, &value);
    if (cameo_failed(hr))
        return (cameo_context_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_context_id_result){hr, value};
}

cameo_u32_result cameo_begin_inproc_debugging(cameo_scope *s, bool this_thread_only)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_begin_inproc_debugging(this_thread_only, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_hr cameo_end_inproc_debugging(cameo_scope *s, uint32_t context)
{
    return cameo__track(s, __func__, cameo_raw_end_inproc_debugging(context));
}

cameo_il_to_native_list_result cameo_get_il_to_native_mapping(cameo_scope *s,
                                                              cameo_function_id function)
{
    cameo__buffer map;
    cameo__buffer_open(&map, sizeof(cameo_il_to_native));
    cameo_hr hr;
    do
        hr = cameo_raw_get_il_to_native_mapping(function, map.capacity, &map.length, map.data);
    while (cameo__buffer_grow(s, &map, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &map);
    if (cameo_failed(hr))
        return (cameo_il_to_native_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_il_to_native_list_result){hr, {map.data, map.length}};
}

cameo_hr cameo_do_stack_snapshot(cameo_scope *s, cameo_thread_id thread,
                                 cameo_snapshot_callback callback, uint32_t flags, void *data,
                                 cameo_bytes context)
{
    return cameo__track(s, __func__,
                        cameo_raw_do_stack_snapshot(thread, callback, flags, data, context.data,
                                                    cameo__size32(context)));
}

cameo_hr cameo_set_enter_leave_function_hooks2(cameo_scope *s, cameo_naked_hook enter,
                                               cameo_naked_hook leave, cameo_naked_hook tailcall)
{
    return cameo__track(s, __func__,
                        cameo_raw_set_enter_leave_function_hooks2(enter, leave, tailcall));
}

cameo_function_info2_result cameo_get_function_info2(cameo_scope *s, cameo_function_id function,
                                                     cameo_frame_info frame)
{
    cameo__buffer type_args;
    cameo__buffer_open(&type_args, sizeof(cameo_class_id));
    cameo_function_info2 value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_function_info2(function, frame, &value.class_id, &value.module,
                                          &value.token, type_args.capacity, &type_args.length,
                                          type_args.data);
    while (cameo__buffer_grow(s, &type_args, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &type_args);
    if (cameo_failed(hr))
        return (cameo_function_info2_result){.hr = cameo__track(s, __func__, hr)};
    value.type_args = (cameo_class_id_list){type_args.data, type_args.length};
    return (cameo_function_info2_result){hr, value};
}

cameo_string_layout_result cameo_get_string_layout(cameo_scope *s)
{
    cameo_string_layout value = {0};
    cameo_hr hr = cameo_raw_get_string_layout(&value.buffer_length_offset, &value.length_offset,
                                              &value.buffer_offset);
    if (cameo_failed(hr))
        return (cameo_string_layout_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_string_layout_result){hr, value};
}

cameo_class_layout_result cameo_get_class_layout(cameo_scope *s, cameo_class_id class_id)
{
    cameo__buffer fields;
    cameo__buffer_open(&fields, sizeof(cameo_field_offset));
    cameo_class_layout value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_class_layout(class_id, fields.data, fields.capacity, &fields.length,
                                        &value.size);
    while (cameo__buffer_grow(s, &fields, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &fields);
    if (cameo_failed(hr))
        return (cameo_class_layout_result){.hr = cameo__track(s, __func__, hr)};
    value.fields = (cameo_field_offset_list){fields.data, fields.length};
    return (cameo_class_layout_result){hr, value};
}

cameo_class_info2_result cameo_get_class_id_info2(cameo_scope *s, cameo_class_id class_id)
{
    cameo__buffer type_args;
    cameo__buffer_open(&type_args, sizeof(cameo_class_id));
    cameo_class_info2 value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_class_id_info2(class_id, &value.module, &value.token, &value.parent,
                                          type_args.capacity, &type_args.length, type_args.data);
    while (cameo__buffer_grow(s, &type_args, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &type_args);
    if (cameo_failed(hr))
        return (cameo_class_info2_result){.hr = cameo__track(s, __func__, hr)};
    value.type_args = (cameo_class_id_list){type_args.data, type_args.length};
    return (cameo_class_info2_result){hr, value};
}

cameo_code_range_list_result cameo_get_code_info2(cameo_scope *s, cameo_function_id function)
{
    cameo__buffer ranges;
    cameo__buffer_open(&ranges, sizeof(cameo_code_range));
    cameo_hr hr;
    do
        hr = cameo_raw_get_code_info2(function, ranges.capacity, &ranges.length, ranges.data);
    while (cameo__buffer_grow(s, &ranges, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ranges);
    if (cameo_failed(hr))
        return (cameo_code_range_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_code_range_list_result){hr, {ranges.data, ranges.length}};
}

cameo_class_id_result cameo_get_class_from_token_and_type_args(cameo_scope *s,
                                                               cameo_module_id module,
                                                               cameo_type_def type, uint32_t count,
                                                               const cameo_class_id *type_args)
{
    cameo_class_id value = {0};
    cameo_hr hr =
        cameo_raw_get_class_from_token_and_type_args(module, type, count, type_args, &value);
    if (cameo_failed(hr))
        return (cameo_class_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_class_id_result){hr, value};
}

cameo_function_id_result
cameo_get_function_from_token_and_type_args(cameo_scope *s, cameo_module_id module,
                                            cameo_method_def method, cameo_class_id class_id,
                                            uint32_t count, const cameo_class_id *type_args)
{
    cameo_function_id value = {0};
    cameo_hr hr = cameo_raw_get_function_from_token_and_type_args(module, method, class_id, count,
                                                                  type_args, &value);
    if (cameo_failed(hr))
        return (cameo_function_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_id_result){hr, value};
}

cameo_object_id_list_result cameo_enum_module_frozen_objects(cameo_scope *s, cameo_module_id module)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer objects;
    cameo__buffer_open(&objects, sizeof(cameo_object_id));
    cameo_hr hr = cameo_raw_enum_module_frozen_objects(module, &enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &objects, enumerator);
    if (cameo_failed(hr))
        return (cameo_object_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_object_id_list_result){hr, {objects.data, objects.length}};
}

cameo_u32_result cameo_get_box_class_layout(cameo_scope *s, cameo_class_id class_id)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_box_class_layout(class_id, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_app_domain_id_result cameo_get_thread_app_domain(cameo_scope *s, cameo_thread_id thread)
{
    cameo_app_domain_id value = {0};
    cameo_hr hr = cameo_raw_get_thread_app_domain(thread, &value);
    if (cameo_failed(hr))
        return (cameo_app_domain_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_app_domain_id_result){hr, value};
}

cameo_pointer_result cameo_get_rva_static_address(cameo_scope *s, cameo_class_id class_id,
                                                  cameo_field_def field)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_rva_static_address(class_id, field, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_pointer_result cameo_get_app_domain_static_address(cameo_scope *s, cameo_class_id class_id,
                                                         cameo_field_def field,
                                                         cameo_app_domain_id app_domain)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_app_domain_static_address(class_id, field, app_domain, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_pointer_result cameo_get_thread_static_address(cameo_scope *s, cameo_class_id class_id,
                                                     cameo_field_def field, cameo_thread_id thread)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_thread_static_address(class_id, field, thread, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_pointer_result cameo_get_context_static_address(cameo_scope *s, cameo_class_id class_id,
                                                      cameo_field_def field,
                                                      cameo_context_id context)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_context_static_address(class_id, field, context, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_u32_result cameo_get_static_field_info(cameo_scope *s, cameo_class_id class_id,
                                             cameo_field_def field)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_static_field_info(class_id, field, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_generation_range_list_result cameo_get_generation_bounds(cameo_scope *s)
{
    cameo__buffer ranges;
    cameo__buffer_open(&ranges, sizeof(cameo_generation_range));
    cameo_hr hr;
    do
        hr = cameo_raw_get_generation_bounds(ranges.capacity, &ranges.length, ranges.data);
    while (cameo__buffer_grow(s, &ranges, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ranges);
    if (cameo_failed(hr))
        return (cameo_generation_range_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_generation_range_list_result){hr, {ranges.data, ranges.length}};
}

cameo_generation_range_result cameo_get_object_generation(cameo_scope *s, cameo_object_id object)
{
    cameo_generation_range value = {0};
    cameo_hr hr = cameo_raw_get_object_generation(object, &value);
    if (cameo_failed(hr))
        return (cameo_generation_range_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_generation_range_result){hr, value};
}

cameo_clause_info_result cameo_get_notified_exception_clause_info(cameo_scope *s)
{
    cameo_clause_info value = {0};
    cameo_hr hr = cameo_raw_get_notified_exception_clause_info(&value);
    if (cameo_failed(hr))
        return (cameo_clause_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_clause_info_result){hr, value};
}

cameo_function_version_list_result cameo_enum_jitted_functions(cameo_scope *s)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer functions;
    cameo__buffer_open(&functions, sizeof(cameo_function_version));
    cameo_hr hr = cameo_raw_enum_jitted_functions(&enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &functions, enumerator);
    if (cameo_failed(hr))
        return (cameo_function_version_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_version_list_result){hr, {functions.data, functions.length}};
}

cameo_hr cameo_set_function_id_mapper2(cameo_scope *s, cameo_id_mapper2 mapper, void *data)
{
    return cameo__track(s, __func__, cameo_raw_set_function_id_mapper2(mapper, data));
}

cameo_string_layout2_result cameo_get_string_layout2(cameo_scope *s)
{
    cameo_string_layout2 value = {0};
    cameo_hr hr = cameo_raw_get_string_layout2(&value.length_offset, &value.buffer_offset);
    if (cameo_failed(hr))
        return (cameo_string_layout2_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_string_layout2_result){hr, value};
}

cameo_hr cameo_set_enter_leave_function_hooks3(cameo_scope *s, cameo_naked_hook enter,
                                               cameo_naked_hook leave, cameo_naked_hook tailcall)
{
    return cameo__track(s, __func__,
                        cameo_raw_set_enter_leave_function_hooks3(enter, leave, tailcall));
}

cameo_hr cameo_set_enter_leave_function_hooks3_with_info(cameo_scope *s, cameo_elt_hook enter,
                                                         cameo_elt_hook leave,
                                                         cameo_elt_hook tailcall)
{
    return cameo__track(
        s, __func__, cameo_raw_set_enter_leave_function_hooks3_with_info(enter, leave, tailcall));
}

cameo_leave_info_result cameo_get_function_leave3_info(cameo_scope *s, cameo_function_id function,
                                                       cameo_elt_info call)
{
    cameo_leave_info value = {0};
    cameo_hr hr = cameo_raw_get_function_leave3_info(function, call, &value.frame, &value.value);
    if (cameo_failed(hr))
        return (cameo_leave_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_leave_info_result){hr, value};
}

cameo_frame_info_result
cameo_get_function_tailcall3_info(cameo_scope *s, cameo_function_id function, cameo_elt_info call)
{
    cameo_frame_info value = {0};
    cameo_hr hr = cameo_raw_get_function_tailcall3_info(function, call, &value);
    if (cameo_failed(hr))
        return (cameo_frame_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_frame_info_result){hr, value};
}

cameo_module_id_list_result cameo_enum_modules(cameo_scope *s)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer modules;
    cameo__buffer_open(&modules, sizeof(cameo_module_id));
    cameo_hr hr = cameo_raw_enum_modules(&enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &modules, enumerator);
    if (cameo_failed(hr))
        return (cameo_module_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_module_id_list_result){hr, {modules.data, modules.length}};
}

cameo_runtime_info_result cameo_get_runtime_information(cameo_scope *s)
{
    cameo__buffer version;
    cameo__buffer_open(&version, sizeof(cameo_char16));
    cameo_runtime_info value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_runtime_information(&value.instance, &value.type, &value.major,
                                               &value.minor, &value.build, &value.revision,
                                               version.capacity, &version.length, version.data);
    while (cameo__buffer_grow(s, &version, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &version, &value.version);
    if (cameo_failed(hr))
        return (cameo_runtime_info_result){.hr = cameo__track(s, __func__, hr),
                                           .value.version = ""};
    return (cameo_runtime_info_result){hr, value};
}

cameo_pointer_result cameo_get_thread_static_address2(cameo_scope *s, cameo_class_id class_id,
                                                      cameo_field_def field,
                                                      cameo_app_domain_id app_domain,
                                                      cameo_thread_id thread)
{
    cameo_pointer value = {0};
    cameo_hr hr = cameo_raw_get_thread_static_address2(class_id, field, app_domain, thread, &value);
    if (cameo_failed(hr))
        return (cameo_pointer_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pointer_result){hr, value};
}

cameo_app_domain_id_list_result cameo_get_app_domains_containing_module(cameo_scope *s,
                                                                        cameo_module_id module)
{
    cameo__buffer app_domains;
    cameo__buffer_open(&app_domains, sizeof(cameo_app_domain_id));
    cameo_hr hr;
    do
        hr = cameo_raw_get_app_domains_containing_module(module, app_domains.capacity,
                                                         &app_domains.length, app_domains.data);
    while (cameo__buffer_grow(s, &app_domains, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &app_domains);
    if (cameo_failed(hr))
        return (cameo_app_domain_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_app_domain_id_list_result){hr, {app_domains.data, app_domains.length}};
}

cameo_module_info2_result cameo_get_module_info2(cameo_scope *s, cameo_module_id module)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_module_info2 value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_module_info2(module, &value.base, name.capacity, &name.length, name.data,
                                        &value.assembly, &value.flags);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_module_info2_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_module_info2_result){hr, value};
}

cameo_thread_id_list_result cameo_enum_threads(cameo_scope *s)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer threads;
    cameo__buffer_open(&threads, sizeof(cameo_thread_id));
    cameo_hr hr = cameo_raw_enum_threads(&enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &threads, enumerator);
    if (cameo_failed(hr))
        return (cameo_thread_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_thread_id_list_result){hr, {threads.data, threads.length}};
}

cameo_hr cameo_initialize_current_thread(cameo_scope *s)
{
    return cameo__track(s, __func__, cameo_raw_initialize_current_thread());
}

cameo_hr cameo_request_rejit(cameo_scope *s, uint32_t count, const cameo_module_id *modules,
                             const cameo_method_def *methods)
{
    return cameo__track(s, __func__, cameo_raw_request_rejit(count, modules, methods));
}

cameo_code_range_list_result cameo_get_code_info3(cameo_scope *s, cameo_function_id function,
                                                  cameo_rejit_id rejit)
{
    cameo__buffer ranges;
    cameo__buffer_open(&ranges, sizeof(cameo_code_range));
    cameo_hr hr;
    do
        hr =
            cameo_raw_get_code_info3(function, rejit, ranges.capacity, &ranges.length, ranges.data);
    while (cameo__buffer_grow(s, &ranges, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ranges);
    if (cameo_failed(hr))
        return (cameo_code_range_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_code_range_list_result){hr, {ranges.data, ranges.length}};
}

cameo_function_version_result cameo_get_function_from_ip2(cameo_scope *s, uintptr_t ip)
{
    cameo_function_version value = {0};
    cameo_hr hr = cameo_raw_get_function_from_ip2(ip, &value.function, &value.rejit);
    if (cameo_failed(hr))
        return (cameo_function_version_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_version_result){hr, value};
}

cameo_rejit_id_list_result cameo_get_rejit_ids(cameo_scope *s, cameo_function_id function)
{
    cameo__buffer ids;
    cameo__buffer_open(&ids, sizeof(cameo_rejit_id));
    cameo_hr hr;
    do
        hr = cameo_raw_get_rejit_ids(function, ids.capacity, &ids.length, ids.data);
    while (cameo__buffer_grow(s, &ids, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ids);
    if (cameo_failed(hr))
        return (cameo_rejit_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_rejit_id_list_result){hr, {ids.data, ids.length}};
}

cameo_il_to_native_list_result
cameo_get_il_to_native_mapping2(cameo_scope *s, cameo_function_id function, cameo_rejit_id rejit)
{
    cameo__buffer map;
    cameo__buffer_open(&map, sizeof(cameo_il_to_native));
    cameo_hr hr;
    do
        hr = cameo_raw_get_il_to_native_mapping2(function, rejit, map.capacity, &map.length,
                                                 map.data);
    while (cameo__buffer_grow(s, &map, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &map);
    if (cameo_failed(hr))
        return (cameo_il_to_native_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_il_to_native_list_result){hr, {map.data, map.length}};
}

cameo_function_version_list_result cameo_enum_jitted_functions2(cameo_scope *s)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer functions;
    cameo__buffer_open(&functions, sizeof(cameo_function_version));
    cameo_hr hr = cameo_raw_enum_jitted_functions2(&enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &functions, enumerator);
    if (cameo_failed(hr))
        return (cameo_function_version_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_version_list_result){hr, {functions.data, functions.length}};
}

cameo_size_result cameo_get_object_size2(cameo_scope *s, cameo_object_id object)
{
    cameo_size value = {0};
    cameo_hr hr = cameo_raw_get_object_size2(object, &value);
    if (cameo_failed(hr))
        return (cameo_size_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_size_result){hr, value};
}

cameo_event_mask_result cameo_get_event_mask2(cameo_scope *s)
{
    cameo_event_mask value = {0};
    cameo_hr hr = cameo_raw_get_event_mask2(&value.low, &value.high);
    if (cameo_failed(hr))
        return (cameo_event_mask_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_event_mask_result){hr, value};
}

cameo_hr cameo_set_event_mask2(cameo_scope *s, uint32_t low, uint32_t high)
{
    return cameo__track(s, __func__, cameo_raw_set_event_mask2(low, high));
}

cameo_inliners_result
cameo_enum_ngen_module_methods_inlining_this_method(cameo_scope *s, cameo_module_id inliners_module,
                                                    cameo_module_id module, cameo_method_def method)
{
    cameo_bool32 incomplete = 0;
    cameo_enumerator enumerator = {0};
    cameo__buffer methods;
    cameo__buffer_open(&methods, sizeof(cameo_module_method));
    cameo_inliners value = {0};
    cameo_hr hr = cameo_raw_enum_ngen_module_methods_inlining_this_method(
        inliners_module, module, method, &incomplete, &enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &methods, enumerator);
    if (cameo_failed(hr))
        return (cameo_inliners_result){.hr = cameo__track(s, __func__, hr)};
    value.incomplete = incomplete != 0;
    value.methods = (cameo_module_method_list){methods.data, methods.length};
    return (cameo_inliners_result){hr, value};
}

cameo_hr cameo_apply_metadata(cameo_scope *s, cameo_module_id module)
{
    return cameo__track(s, __func__, cameo_raw_apply_metadata(module));
}

cameo_u32_result cameo_get_in_memory_symbols_length(cameo_scope *s, cameo_module_id module)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_in_memory_symbols_length(module, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_u32_result cameo_read_in_memory_symbols(cameo_scope *s, cameo_module_id module,
                                              uint32_t offset, void *buffer, uint32_t capacity)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_read_in_memory_symbols(module, offset, buffer, capacity, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_bool_result cameo_is_function_dynamic(cameo_scope *s, cameo_function_id function)
{
    cameo_bool32 is_dynamic = 0;
    cameo_hr hr = cameo_raw_is_function_dynamic(function, &is_dynamic);
    if (cameo_failed(hr))
        return (cameo_bool_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_bool_result){hr, is_dynamic != 0};
}

cameo_function_version_result cameo_get_function_from_ip3(cameo_scope *s, uintptr_t ip)
{
    cameo_function_version value = {0};
    cameo_hr hr = cameo_raw_get_function_from_ip3(ip, &value.function, &value.rejit);
    if (cameo_failed(hr))
        return (cameo_function_version_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_version_result){hr, value};
}

cameo_dynamic_function_info_result cameo_get_dynamic_function_info(cameo_scope *s,
                                                                   cameo_function_id function)
{
    uint32_t signature_size = 0;
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_dynamic_function_info value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_dynamic_function_info(function, &value.module, &value.signature.data,
                                                 &signature_size, name.capacity, &name.length,
                                                 name.data);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_dynamic_function_info_result){.hr = cameo__track(s, __func__, hr),
                                                    .value.name = ""};
    value.signature.size = signature_size;
    return (cameo_dynamic_function_info_result){hr, value};
}

cameo_address_list_result cameo_get_native_code_start_addresses(cameo_scope *s,
                                                                cameo_function_id function,
                                                                cameo_rejit_id rejit)
{
    cameo__buffer starts;
    cameo__buffer_open(&starts, sizeof(uintptr_t));
    cameo_hr hr;
    do
        hr = cameo_raw_get_native_code_start_addresses(function, rejit, starts.capacity,
                                                       &starts.length, starts.data);
    while (cameo__buffer_grow(s, &starts, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &starts);
    if (cameo_failed(hr))
        return (cameo_address_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_address_list_result){hr, {starts.data, starts.length}};
}

cameo_il_to_native_list_result cameo_get_il_to_native_mapping3(cameo_scope *s, uintptr_t code_start)
{
    cameo__buffer map;
    cameo__buffer_open(&map, sizeof(cameo_il_to_native));
    cameo_hr hr;
    do
        hr = cameo_raw_get_il_to_native_mapping3(code_start, map.capacity, &map.length, map.data);
    while (cameo__buffer_grow(s, &map, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &map);
    if (cameo_failed(hr))
        return (cameo_il_to_native_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_il_to_native_list_result){hr, {map.data, map.length}};
}

cameo_code_range_list_result cameo_get_code_info4(cameo_scope *s, uintptr_t code_start)
{
    cameo__buffer ranges;
    cameo__buffer_open(&ranges, sizeof(cameo_code_range));
    cameo_hr hr;
    do
        hr = cameo_raw_get_code_info4(code_start, ranges.capacity, &ranges.length, ranges.data);
    while (cameo__buffer_grow(s, &ranges, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ranges);
    if (cameo_failed(hr))
        return (cameo_code_range_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_code_range_list_result){hr, {ranges.data, ranges.length}};
}

cameo_hr cameo_enumerate_object_references(cameo_scope *s, cameo_object_id object,
                                           cameo_reference_callback callback, void *data)
{
    return cameo__track(s, __func__, cameo_raw_enumerate_object_references(object, callback, data));
}

cameo_bool_result cameo_is_frozen_object(cameo_scope *s, cameo_object_id object)
{
    cameo_bool32 is_frozen = 0;
    cameo_hr hr = cameo_raw_is_frozen_object(object, &is_frozen);
    if (cameo_failed(hr))
        return (cameo_bool_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_bool_result){hr, is_frozen != 0};
}

cameo_u32_result cameo_get_loh_object_size_threshold(cameo_scope *s)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_get_loh_object_size_threshold(&value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_hr cameo_request_rejit_with_inliners(cameo_scope *s, uint32_t flags, uint32_t count,
                                           const cameo_module_id *modules,
                                           const cameo_method_def *methods)
{
    return cameo__track(s, __func__,
                        cameo_raw_request_rejit_with_inliners(flags, count, modules, methods));
}

cameo_string_result cameo_get_environment_variable(cameo_scope *s, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, name16.hr), .value = ""};
    cameo__buffer text;
    cameo__buffer_open(&text, sizeof(cameo_char16));
    cameo_string value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_get_environment_variable(name16.value.data, text.capacity, &text.length,
                                                text.data);
    while (cameo__buffer_grow(s, &text, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &text, &value);
    if (cameo_failed(hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, hr), .value = ""};
    return (cameo_string_result){hr, value};
}

cameo_hr cameo_set_environment_variable(cameo_scope *s, const char *name, const char *value)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    cameo_utf16_result value16 = cameo_to_utf16(s, value);
    if (cameo_failed(value16.hr))
        return cameo__track(s, __func__, value16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_set_environment_variable(name16.value.data, value16.value.data));
}

cameo_session_id_result cameo_event_pipe_start_session(cameo_scope *s, uint32_t count,
                                                       const cameo_provider_config *providers,
                                                       bool rundown)
{
    cameo_session_id value = {0};
    cameo_hr hr = cameo_raw_event_pipe_start_session(count, providers, rundown, &value);
    if (cameo_failed(hr))
        return (cameo_session_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_session_id_result){hr, value};
}

cameo_hr cameo_event_pipe_add_provider_to_session(cameo_scope *s, cameo_session_id session,
                                                  cameo_provider_config provider)
{
    return cameo__track(s, __func__,
                        cameo_raw_event_pipe_add_provider_to_session(session, provider));
}

cameo_hr cameo_event_pipe_stop_session(cameo_scope *s, cameo_session_id session)
{
    return cameo__track(s, __func__, cameo_raw_event_pipe_stop_session(session));
}

cameo_provider_id_result cameo_event_pipe_create_provider(cameo_scope *s, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_provider_id_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_provider_id value = {0};
    cameo_hr hr = cameo_raw_event_pipe_create_provider(name16.value.data, &value);
    if (cameo_failed(hr))
        return (cameo_provider_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_provider_id_result){hr, value};
}

cameo_string_result cameo_event_pipe_get_provider_info(cameo_scope *s, cameo_provider_id provider)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_string value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_event_pipe_get_provider_info(provider, name.capacity, &name.length,
                                                    name.data);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value);
    if (cameo_failed(hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, hr), .value = ""};
    return (cameo_string_result){hr, value};
}

cameo_event_id_result cameo_event_pipe_define_event(cameo_scope *s, cameo_provider_id provider,
                                                    const char *name, uint32_t id,
                                                    uint64_t keywords, uint32_t version,
                                                    cameo_event_level level, uint8_t opcode,
                                                    bool with_stack, uint32_t count,
                                                    const cameo_event_param *params)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_event_id_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_event_id value = {0};
    cameo_hr hr =
        cameo_raw_event_pipe_define_event(provider, name16.value.data, id, keywords, version, level,
                                          opcode, with_stack, count, params, &value);
    if (cameo_failed(hr))
        return (cameo_event_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_event_id_result){hr, value};
}

cameo_hr cameo_event_pipe_write_event(cameo_scope *s, cameo_event_id event, uint32_t count,
                                      const cameo_event_data *data, const cameo_guid *activity,
                                      const cameo_guid *related_activity)
{
    return cameo__track(
        s, __func__,
        cameo_raw_event_pipe_write_event(event, count, data, activity, related_activity));
}

cameo_object_handle_result cameo_create_handle(cameo_scope *s, cameo_object_id object,
                                               cameo_handle_type type)
{
    cameo_object_handle value = {0};
    cameo_hr hr = cameo_raw_create_handle(object, type, &value);
    if (cameo_failed(hr))
        return (cameo_object_handle_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_object_handle_result){hr, value};
}

cameo_hr cameo_destroy_handle(cameo_scope *s, cameo_object_handle handle)
{
    return cameo__track(s, __func__, cameo_raw_destroy_handle(handle));
}

cameo_object_id_result cameo_get_object_id_from_handle(cameo_scope *s, cameo_object_handle handle)
{
    cameo_object_id value = {0};
    cameo_hr hr = cameo_raw_get_object_id_from_handle(handle, &value);
    if (cameo_failed(hr))
        return (cameo_object_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_object_id_result){hr, value};
}

cameo_object_id_list_result cameo_enumerate_non_gc_objects(cameo_scope *s)
{
    cameo_enumerator enumerator = {0};
    cameo__buffer objects;
    cameo__buffer_open(&objects, sizeof(cameo_object_id));
    cameo_hr hr = cameo_raw_enumerate_non_gc_objects(&enumerator);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_drain(s, &objects, enumerator);
    if (cameo_failed(hr))
        return (cameo_object_id_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_object_id_list_result){hr, {objects.data, objects.length}};
}

cameo_heap_range_list_result cameo_get_non_gc_heap_bounds(cameo_scope *s)
{
    cameo__buffer ranges;
    cameo__buffer_open(&ranges, sizeof(cameo_heap_range));
    cameo_hr hr;
    do
        hr = cameo_raw_get_non_gc_heap_bounds(ranges.capacity, &ranges.length, ranges.data);
    while (cameo__buffer_grow(s, &ranges, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &ranges);
    if (cameo_failed(hr))
        return (cameo_heap_range_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_heap_range_list_result){hr, {ranges.data, ranges.length}};
}

cameo_provider_id_result cameo_event_pipe_create_provider2(cameo_scope *s, const char *name,
                                                           cameo_provider_callback callback)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_provider_id_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_provider_id value = {0};
    cameo_hr hr = cameo_raw_event_pipe_create_provider2(name16.value.data, callback, &value);
    if (cameo_failed(hr))
        return (cameo_provider_id_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_provider_id_result){hr, value};
}

cameo_hr cameo_enumerate_gc_heap_objects(cameo_scope *s, cameo_object_callback callback, void *data)
{
    return cameo__track(s, __func__, cameo_raw_enumerate_gc_heap_objects(callback, data));
}
