// The scoped layer over the raw calls.
// Generated from spec/import.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/import.h>

cameo_type_def_list_result cameo_md_enum_type_defs(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer types;
    cameo__buffer_open(&types, sizeof(cameo_type_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_type_defs(md, &cursor, cameo__buffer_end(&types),
                                         types.capacity - types.length, &fetched);
    while (cameo__buffer_more(s, &types, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &types);
    if (cameo_failed(hr))
        return (cameo_type_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_def_list_result){hr, {types.data, types.length}};
}

cameo_interface_impl_list_result cameo_md_enum_interface_impls(cameo_scope *s, cameo_metadata md,
                                                               cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer impls;
    cameo__buffer_open(&impls, sizeof(cameo_interface_impl));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_interface_impls(md, &cursor, type, cameo__buffer_end(&impls),
                                               impls.capacity - impls.length, &fetched);
    while (cameo__buffer_more(s, &impls, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &impls);
    if (cameo_failed(hr))
        return (cameo_interface_impl_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_interface_impl_list_result){hr, {impls.data, impls.length}};
}

cameo_type_ref_list_result cameo_md_enum_type_refs(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer types;
    cameo__buffer_open(&types, sizeof(cameo_type_ref));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_type_refs(md, &cursor, cameo__buffer_end(&types),
                                         types.capacity - types.length, &fetched);
    while (cameo__buffer_more(s, &types, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &types);
    if (cameo_failed(hr))
        return (cameo_type_ref_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_ref_list_result){hr, {types.data, types.length}};
}

cameo_type_def_result cameo_md_find_type_def_by_name(cameo_scope *s, cameo_metadata md,
                                                     const char *name, cameo_token enclosing)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_type_def value = {0};
    cameo_hr hr = cameo_raw_md_find_type_def_by_name(md, name16.value.data, enclosing, &value);
    if (cameo_failed(hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_def_result){hr, value};
}

cameo_scope_props_result cameo_md_get_scope_props(cameo_scope *s, cameo_metadata md)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_scope_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_scope_props(md, name.data, name.capacity, &name.length, &value.mvid);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_scope_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_scope_props_result){hr, value};
}

cameo_module_def_result cameo_md_get_module_from_scope(cameo_scope *s, cameo_metadata md)
{
    cameo_module_def value = {0};
    cameo_hr hr = cameo_raw_md_get_module_from_scope(md, &value);
    if (cameo_failed(hr))
        return (cameo_module_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_module_def_result){hr, value};
}

cameo_type_def_props_result cameo_md_get_type_def_props(cameo_scope *s, cameo_metadata md,
                                                        cameo_type_def type)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_type_def_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_type_def_props(md, type, name.data, name.capacity, &name.length,
                                             &value.flags, &value.extends);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_type_def_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_type_def_props_result){hr, value};
}

cameo_interface_impl_props_result
cameo_md_get_interface_impl_props(cameo_scope *s, cameo_metadata md, cameo_interface_impl impl)
{
    cameo_interface_impl_props value = {0};
    cameo_hr hr = cameo_raw_md_get_interface_impl_props(md, impl, &value.type, &value.implemented);
    if (cameo_failed(hr))
        return (cameo_interface_impl_props_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_interface_impl_props_result){hr, value};
}

cameo_type_ref_props_result cameo_md_get_type_ref_props(cameo_scope *s, cameo_metadata md,
                                                        cameo_type_ref type)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_type_ref_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_type_ref_props(md, type, &value.scope, name.data, name.capacity,
                                             &name.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_type_ref_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_type_ref_props_result){hr, value};
}

cameo_token_list_result cameo_md_enum_members(cameo_scope *s, cameo_metadata md,
                                              cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer members;
    cameo__buffer_open(&members, sizeof(cameo_token));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_members(md, &cursor, type, cameo__buffer_end(&members),
                                       members.capacity - members.length, &fetched);
    while (cameo__buffer_more(s, &members, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &members);
    if (cameo_failed(hr))
        return (cameo_token_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_token_list_result){hr, {members.data, members.length}};
}

cameo_token_list_result cameo_md_enum_members_with_name(cameo_scope *s, cameo_metadata md,
                                                        cameo_type_def type, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_token_list_result){.hr = cameo__track(s, __func__, name16.hr)};
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer members;
    cameo__buffer_open(&members, sizeof(cameo_token));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_members_with_name(md, &cursor, type, name16.value.data,
                                                 cameo__buffer_end(&members),
                                                 members.capacity - members.length, &fetched);
    while (cameo__buffer_more(s, &members, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &members);
    if (cameo_failed(hr))
        return (cameo_token_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_token_list_result){hr, {members.data, members.length}};
}

cameo_method_def_list_result cameo_md_enum_methods(cameo_scope *s, cameo_metadata md,
                                                   cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer methods;
    cameo__buffer_open(&methods, sizeof(cameo_method_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_methods(md, &cursor, type, cameo__buffer_end(&methods),
                                       methods.capacity - methods.length, &fetched);
    while (cameo__buffer_more(s, &methods, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &methods);
    if (cameo_failed(hr))
        return (cameo_method_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_def_list_result){hr, {methods.data, methods.length}};
}

cameo_method_def_list_result cameo_md_enum_methods_with_name(cameo_scope *s, cameo_metadata md,
                                                             cameo_type_def type, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_method_def_list_result){.hr = cameo__track(s, __func__, name16.hr)};
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer methods;
    cameo__buffer_open(&methods, sizeof(cameo_method_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_methods_with_name(md, &cursor, type, name16.value.data,
                                                 cameo__buffer_end(&methods),
                                                 methods.capacity - methods.length, &fetched);
    while (cameo__buffer_more(s, &methods, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &methods);
    if (cameo_failed(hr))
        return (cameo_method_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_def_list_result){hr, {methods.data, methods.length}};
}

cameo_field_def_list_result cameo_md_enum_fields(cameo_scope *s, cameo_metadata md,
                                                 cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer fields;
    cameo__buffer_open(&fields, sizeof(cameo_field_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_fields(md, &cursor, type, cameo__buffer_end(&fields),
                                      fields.capacity - fields.length, &fetched);
    while (cameo__buffer_more(s, &fields, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &fields);
    if (cameo_failed(hr))
        return (cameo_field_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_field_def_list_result){hr, {fields.data, fields.length}};
}

cameo_field_def_list_result cameo_md_enum_fields_with_name(cameo_scope *s, cameo_metadata md,
                                                           cameo_type_def type, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_field_def_list_result){.hr = cameo__track(s, __func__, name16.hr)};
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer fields;
    cameo__buffer_open(&fields, sizeof(cameo_field_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_fields_with_name(md, &cursor, type, name16.value.data,
                                                cameo__buffer_end(&fields),
                                                fields.capacity - fields.length, &fetched);
    while (cameo__buffer_more(s, &fields, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &fields);
    if (cameo_failed(hr))
        return (cameo_field_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_field_def_list_result){hr, {fields.data, fields.length}};
}

cameo_param_def_list_result cameo_md_enum_params(cameo_scope *s, cameo_metadata md,
                                                 cameo_method_def method)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer params;
    cameo__buffer_open(&params, sizeof(cameo_param_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_params(md, &cursor, method, cameo__buffer_end(&params),
                                      params.capacity - params.length, &fetched);
    while (cameo__buffer_more(s, &params, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &params);
    if (cameo_failed(hr))
        return (cameo_param_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_param_def_list_result){hr, {params.data, params.length}};
}

cameo_member_ref_list_result cameo_md_enum_member_refs(cameo_scope *s, cameo_metadata md,
                                                       cameo_token parent)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer members;
    cameo__buffer_open(&members, sizeof(cameo_member_ref));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_member_refs(md, &cursor, parent, cameo__buffer_end(&members),
                                           members.capacity - members.length, &fetched);
    while (cameo__buffer_more(s, &members, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &members);
    if (cameo_failed(hr))
        return (cameo_member_ref_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_member_ref_list_result){hr, {members.data, members.length}};
}

cameo_permission_list_result cameo_md_enum_permission_sets(cameo_scope *s, cameo_metadata md,
                                                           cameo_token owner, uint32_t action)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer sets;
    cameo__buffer_open(&sets, sizeof(cameo_permission));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_permission_sets(md, &cursor, owner, action, cameo__buffer_end(&sets),
                                               sets.capacity - sets.length, &fetched);
    while (cameo__buffer_more(s, &sets, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &sets);
    if (cameo_failed(hr))
        return (cameo_permission_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_permission_list_result){hr, {sets.data, sets.length}};
}

cameo_token_result cameo_md_find_member(cameo_scope *s, cameo_metadata md, cameo_type_def type,
                                        const char *name, cameo_bytes signature)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_token_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_token value = {0};
    cameo_hr hr = cameo_raw_md_find_member(md, type, name16.value.data, signature.data,
                                           cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_token_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_token_result){hr, value};
}

cameo_method_def_result cameo_md_find_method(cameo_scope *s, cameo_metadata md, cameo_type_def type,
                                             const char *name, cameo_bytes signature)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_method_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_method_def value = {0};
    cameo_hr hr = cameo_raw_md_find_method(md, type, name16.value.data, signature.data,
                                           cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_method_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_def_result){hr, value};
}

cameo_field_def_result cameo_md_find_field(cameo_scope *s, cameo_metadata md, cameo_type_def type,
                                           const char *name, cameo_bytes signature)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_field_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_field_def value = {0};
    cameo_hr hr = cameo_raw_md_find_field(md, type, name16.value.data, signature.data,
                                          cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_field_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_field_def_result){hr, value};
}

cameo_member_ref_result cameo_md_find_member_ref(cameo_scope *s, cameo_metadata md,
                                                 cameo_token parent, const char *name,
                                                 cameo_bytes signature)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_member_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_member_ref value = {0};
    cameo_hr hr = cameo_raw_md_find_member_ref(md, parent, name16.value.data, signature.data,
                                               cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_member_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_member_ref_result){hr, value};
}

cameo_method_props_result cameo_md_get_method_props(cameo_scope *s, cameo_metadata md,
                                                    cameo_method_def method)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t signature_size = 0;
    cameo_method_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_method_props(md, method, &value.type, name.data, name.capacity,
                                           &name.length, &value.flags, &value.signature.data,
                                           &signature_size, &value.rva, &value.impl_flags);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_method_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.signature.size = signature_size;
    return (cameo_method_props_result){hr, value};
}

cameo_member_ref_props_result cameo_md_get_member_ref_props(cameo_scope *s, cameo_metadata md,
                                                            cameo_member_ref member)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t signature_size = 0;
    cameo_member_ref_props value = {0};
    cameo_hr hr;
    do
        hr =
            cameo_raw_md_get_member_ref_props(md, member, &value.parent, name.data, name.capacity,
                                              &name.length, &value.signature.data, &signature_size);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_member_ref_props_result){.hr = cameo__track(s, __func__, hr),
                                               .value.name = ""};
    value.signature.size = signature_size;
    return (cameo_member_ref_props_result){hr, value};
}

cameo_property_def_list_result cameo_md_enum_properties(cameo_scope *s, cameo_metadata md,
                                                        cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer properties;
    cameo__buffer_open(&properties, sizeof(cameo_property_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_properties(md, &cursor, type, cameo__buffer_end(&properties),
                                          properties.capacity - properties.length, &fetched);
    while (cameo__buffer_more(s, &properties, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &properties);
    if (cameo_failed(hr))
        return (cameo_property_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_property_def_list_result){hr, {properties.data, properties.length}};
}

cameo_event_def_list_result cameo_md_enum_events(cameo_scope *s, cameo_metadata md,
                                                 cameo_type_def type)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer events;
    cameo__buffer_open(&events, sizeof(cameo_event_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_events(md, &cursor, type, cameo__buffer_end(&events),
                                      events.capacity - events.length, &fetched);
    while (cameo__buffer_more(s, &events, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &events);
    if (cameo_failed(hr))
        return (cameo_event_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_event_def_list_result){hr, {events.data, events.length}};
}

cameo_event_props_result cameo_md_get_event_props(cameo_scope *s, cameo_metadata md,
                                                  cameo_event_def event)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo__buffer others;
    cameo__buffer_open(&others, sizeof(cameo_method_def));
    cameo_event_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_event_props(md, event, &value.type, name.data, name.capacity,
                                          &name.length, &value.flags, &value.handler_type,
                                          &value.add, &value.remove, &value.raise, others.data,
                                          others.capacity, &others.length);
    while (cameo__buffer_grow(s, &name, &hr) || cameo__buffer_grow(s, &others, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &others);
    if (cameo_failed(hr))
        return (cameo_event_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.others = (cameo_method_def_list){others.data, others.length};
    return (cameo_event_props_result){hr, value};
}

cameo_token_list_result cameo_md_enum_method_semantics(cameo_scope *s, cameo_metadata md,
                                                       cameo_method_def method)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer owners;
    cameo__buffer_open(&owners, sizeof(cameo_token));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_method_semantics(md, &cursor, method, cameo__buffer_end(&owners),
                                                owners.capacity - owners.length, &fetched);
    while (cameo__buffer_more(s, &owners, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &owners);
    if (cameo_failed(hr))
        return (cameo_token_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_token_list_result){hr, {owners.data, owners.length}};
}

cameo_u32_result cameo_md_get_method_semantics(cameo_scope *s, cameo_metadata md,
                                               cameo_method_def method, cameo_token owner)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_md_get_method_semantics(md, method, owner, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_declared_layout_result cameo_md_get_class_layout(cameo_scope *s, cameo_metadata md,
                                                       cameo_type_def type)
{
    cameo__buffer fields;
    cameo__buffer_open(&fields, sizeof(cameo_field_offset));
    cameo_declared_layout value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_class_layout(md, type, &value.packing, fields.data, fields.capacity,
                                           &fields.length, &value.size);
    while (cameo__buffer_grow(s, &fields, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &fields);
    if (cameo_failed(hr))
        return (cameo_declared_layout_result){.hr = cameo__track(s, __func__, hr)};
    value.fields = (cameo_field_offset_list){fields.data, fields.length};
    return (cameo_declared_layout_result){hr, value};
}

cameo_bytes_result cameo_md_get_field_marshal(cameo_scope *s, cameo_metadata md, cameo_token owner)
{
    uint32_t native_type_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_md_get_field_marshal(md, owner, &value.data, &native_type_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = native_type_size;
    return (cameo_bytes_result){hr, value};
}

cameo_rva_props_result cameo_md_get_rva(cameo_scope *s, cameo_metadata md, cameo_token member)
{
    cameo_rva_props value = {0};
    cameo_hr hr = cameo_raw_md_get_rva(md, member, &value.rva, &value.impl_flags);
    if (cameo_failed(hr))
        return (cameo_rva_props_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_rva_props_result){hr, value};
}

cameo_permission_props_result cameo_md_get_permission_set_props(cameo_scope *s, cameo_metadata md,
                                                                cameo_permission set)
{
    uint32_t blob_size = 0;
    cameo_permission_props value = {0};
    cameo_hr hr =
        cameo_raw_md_get_permission_set_props(md, set, &value.action, &value.blob.data, &blob_size);
    if (cameo_failed(hr))
        return (cameo_permission_props_result){.hr = cameo__track(s, __func__, hr)};
    value.blob.size = blob_size;
    return (cameo_permission_props_result){hr, value};
}

cameo_bytes_result cameo_md_get_sig_from_token(cameo_scope *s, cameo_metadata md,
                                               cameo_signature_token token)
{
    uint32_t signature_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_md_get_sig_from_token(md, token, &value.data, &signature_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = signature_size;
    return (cameo_bytes_result){hr, value};
}

cameo_string_result cameo_md_get_module_ref_props(cameo_scope *s, cameo_metadata md,
                                                  cameo_module_ref module)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_string value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_module_ref_props(md, module, name.data, name.capacity, &name.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value);
    if (cameo_failed(hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, hr), .value = ""};
    return (cameo_string_result){hr, value};
}

cameo_module_ref_list_result cameo_md_enum_module_refs(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer modules;
    cameo__buffer_open(&modules, sizeof(cameo_module_ref));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_module_refs(md, &cursor, cameo__buffer_end(&modules),
                                           modules.capacity - modules.length, &fetched);
    while (cameo__buffer_more(s, &modules, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &modules);
    if (cameo_failed(hr))
        return (cameo_module_ref_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_module_ref_list_result){hr, {modules.data, modules.length}};
}

cameo_bytes_result cameo_md_get_type_spec_from_token(cameo_scope *s, cameo_metadata md,
                                                     cameo_type_spec type)
{
    uint32_t signature_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_md_get_type_spec_from_token(md, type, &value.data, &signature_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = signature_size;
    return (cameo_bytes_result){hr, value};
}

cameo_string_result cameo_md_get_name_from_token(cameo_scope *s, cameo_metadata md,
                                                 cameo_token token)
{
    cameo_string value = {0};
    cameo_hr hr = cameo_raw_md_get_name_from_token(md, token, &value);
    if (cameo_failed(hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, hr), .value = ""};
    return (cameo_string_result){hr, value};
}

cameo_token_list_result cameo_md_enum_unresolved_methods(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer methods;
    cameo__buffer_open(&methods, sizeof(cameo_token));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_unresolved_methods(md, &cursor, cameo__buffer_end(&methods),
                                                  methods.capacity - methods.length, &fetched);
    while (cameo__buffer_more(s, &methods, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &methods);
    if (cameo_failed(hr))
        return (cameo_token_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_token_list_result){hr, {methods.data, methods.length}};
}

cameo_pinvoke_props_result cameo_md_get_pinvoke_map(cameo_scope *s, cameo_metadata md,
                                                    cameo_token method)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_pinvoke_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_pinvoke_map(md, method, &value.flags, name.data, name.capacity,
                                          &name.length, &value.library);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_pinvoke_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_pinvoke_props_result){hr, value};
}

cameo_signature_token_list_result cameo_md_enum_signatures(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer signatures;
    cameo__buffer_open(&signatures, sizeof(cameo_signature_token));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_signatures(md, &cursor, cameo__buffer_end(&signatures),
                                          signatures.capacity - signatures.length, &fetched);
    while (cameo__buffer_more(s, &signatures, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &signatures);
    if (cameo_failed(hr))
        return (cameo_signature_token_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_signature_token_list_result){hr, {signatures.data, signatures.length}};
}

cameo_type_spec_list_result cameo_md_enum_type_specs(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer types;
    cameo__buffer_open(&types, sizeof(cameo_type_spec));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_type_specs(md, &cursor, cameo__buffer_end(&types),
                                          types.capacity - types.length, &fetched);
    while (cameo__buffer_more(s, &types, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &types);
    if (cameo_failed(hr))
        return (cameo_type_spec_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_spec_list_result){hr, {types.data, types.length}};
}

cameo_user_string_list_result cameo_md_enum_user_strings(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer strings;
    cameo__buffer_open(&strings, sizeof(cameo_user_string));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_user_strings(md, &cursor, cameo__buffer_end(&strings),
                                            strings.capacity - strings.length, &fetched);
    while (cameo__buffer_more(s, &strings, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &strings);
    if (cameo_failed(hr))
        return (cameo_user_string_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_user_string_list_result){hr, {strings.data, strings.length}};
}

cameo_param_def_result cameo_md_get_param_for_method_index(cameo_scope *s, cameo_metadata md,
                                                           cameo_method_def method,
                                                           uint32_t position)
{
    cameo_param_def value = {0};
    cameo_hr hr = cameo_raw_md_get_param_for_method_index(md, method, position, &value);
    if (cameo_failed(hr))
        return (cameo_param_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_param_def_result){hr, value};
}

cameo_custom_attribute_list_result cameo_md_enum_custom_attributes(cameo_scope *s,
                                                                   cameo_metadata md,
                                                                   cameo_token owner,
                                                                   cameo_token constructor)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer attributes;
    cameo__buffer_open(&attributes, sizeof(cameo_custom_attribute));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_custom_attributes(md, &cursor, owner, constructor,
                                                 cameo__buffer_end(&attributes),
                                                 attributes.capacity - attributes.length, &fetched);
    while (cameo__buffer_more(s, &attributes, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &attributes);
    if (cameo_failed(hr))
        return (cameo_custom_attribute_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_custom_attribute_list_result){hr, {attributes.data, attributes.length}};
}

cameo_custom_attribute_props_result
cameo_md_get_custom_attribute_props(cameo_scope *s, cameo_metadata md,
                                    cameo_custom_attribute attribute)
{
    uint32_t blob_size = 0;
    cameo_custom_attribute_props value = {0};
    cameo_hr hr = cameo_raw_md_get_custom_attribute_props(
        md, attribute, &value.owner, &value.constructor, &value.blob.data, &blob_size);
    if (cameo_failed(hr))
        return (cameo_custom_attribute_props_result){.hr = cameo__track(s, __func__, hr)};
    value.blob.size = blob_size;
    return (cameo_custom_attribute_props_result){hr, value};
}

cameo_type_ref_result cameo_md_find_type_ref(cameo_scope *s, cameo_metadata md, cameo_token scope,
                                             const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_type_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_type_ref value = {0};
    cameo_hr hr = cameo_raw_md_find_type_ref(md, scope, name16.value.data, &value);
    if (cameo_failed(hr))
        return (cameo_type_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_ref_result){hr, value};
}

cameo_member_props_result cameo_md_get_member_props(cameo_scope *s, cameo_metadata md,
                                                    cameo_token member)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t signature_size = 0;
    cameo_member_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_member_props(
            md, member, &value.type, name.data, name.capacity, &name.length, &value.flags,
            &value.signature.data, &signature_size, &value.rva, &value.impl_flags,
            &value.constant.type, &value.constant.data, &value.constant.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_member_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.signature.size = signature_size;
    return (cameo_member_props_result){hr, value};
}

cameo_field_props_result cameo_md_get_field_props(cameo_scope *s, cameo_metadata md,
                                                  cameo_field_def field)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t signature_size = 0;
    cameo_field_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_field_props(md, field, &value.type, name.data, name.capacity,
                                          &name.length, &value.flags, &value.signature.data,
                                          &signature_size, &value.constant.type,
                                          &value.constant.data, &value.constant.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_field_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.signature.size = signature_size;
    return (cameo_field_props_result){hr, value};
}

cameo_property_props_result cameo_md_get_property_props(cameo_scope *s, cameo_metadata md,
                                                        cameo_property_def property)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t signature_size = 0;
    cameo__buffer others;
    cameo__buffer_open(&others, sizeof(cameo_method_def));
    cameo_property_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_property_props(
            md, property, &value.type, name.data, name.capacity, &name.length, &value.flags,
            &value.signature.data, &signature_size, &value.constant.type, &value.constant.data,
            &value.constant.length, &value.setter, &value.getter, others.data, others.capacity,
            &others.length);
    while (cameo__buffer_grow(s, &name, &hr) || cameo__buffer_grow(s, &others, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &others);
    if (cameo_failed(hr))
        return (cameo_property_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.signature.size = signature_size;
    value.others = (cameo_method_def_list){others.data, others.length};
    return (cameo_property_props_result){hr, value};
}

cameo_param_props_result cameo_md_get_param_props(cameo_scope *s, cameo_metadata md,
                                                  cameo_param_def param)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_param_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_param_props(
            md, param, &value.method, &value.position, name.data, name.capacity, &name.length,
            &value.flags, &value.constant.type, &value.constant.data, &value.constant.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_param_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_param_props_result){hr, value};
}

cameo_bytes_result cameo_md_get_custom_attribute_by_name(cameo_scope *s, cameo_metadata md,
                                                         cameo_token owner, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, name16.hr)};
    uint32_t blob_size = 0;
    cameo_bytes value = {0};
    cameo_hr hr = cameo_raw_md_get_custom_attribute_by_name(md, owner, name16.value.data,
                                                            &value.data, &blob_size);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    value.size = blob_size;
    return (cameo_bytes_result){hr, value};
}

cameo_type_def_result cameo_md_get_nested_class_props(cameo_scope *s, cameo_metadata md,
                                                      cameo_type_def type)
{
    cameo_type_def value = {0};
    cameo_hr hr = cameo_raw_md_get_nested_class_props(md, type, &value);
    if (cameo_failed(hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_def_result){hr, value};
}

cameo_u32_result cameo_md_get_native_call_conv_from_sig(cameo_scope *s, cameo_metadata md,
                                                        cameo_bytes signature)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_md_get_native_call_conv_from_sig(md, signature.data,
                                                             cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_bool_result cameo_md_is_global(cameo_scope *s, cameo_metadata md, cameo_token token)
{
    cameo_bool32 is_global = 0;
    cameo_hr hr = cameo_raw_md_is_global(md, token, &is_global);
    if (cameo_failed(hr))
        return (cameo_bool_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_bool_result){hr, is_global != 0};
}

cameo_generic_param_list_result cameo_md_enum_generic_params(cameo_scope *s, cameo_metadata md,
                                                             cameo_token owner)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer params;
    cameo__buffer_open(&params, sizeof(cameo_generic_param));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_generic_params(md, &cursor, owner, cameo__buffer_end(&params),
                                              params.capacity - params.length, &fetched);
    while (cameo__buffer_more(s, &params, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &params);
    if (cameo_failed(hr))
        return (cameo_generic_param_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_generic_param_list_result){hr, {params.data, params.length}};
}

cameo_generic_param_props_result cameo_md_get_generic_param_props(cameo_scope *s, cameo_metadata md,
                                                                  cameo_generic_param param)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_generic_param_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_generic_param_props(md, param, &value.position, &value.flags,
                                                  &value.owner, NULL, name.data, name.capacity,
                                                  &name.length);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_generic_param_props_result){.hr = cameo__track(s, __func__, hr),
                                                  .value.name = ""};
    return (cameo_generic_param_props_result){hr, value};
}

cameo_method_spec_props_result cameo_md_get_method_spec_props(cameo_scope *s, cameo_metadata md,
                                                              cameo_method_spec method)
{
    uint32_t signature_size = 0;
    cameo_method_spec_props value = {0};
    cameo_hr hr = cameo_raw_md_get_method_spec_props(md, method, &value.generic_method,
                                                     &value.signature.data, &signature_size);
    if (cameo_failed(hr))
        return (cameo_method_spec_props_result){.hr = cameo__track(s, __func__, hr)};
    value.signature.size = signature_size;
    return (cameo_method_spec_props_result){hr, value};
}

cameo_generic_param_constraint_list_result
cameo_md_enum_generic_param_constraints(cameo_scope *s, cameo_metadata md,
                                        cameo_generic_param param)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer constraints;
    cameo__buffer_open(&constraints, sizeof(cameo_generic_param_constraint));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_generic_param_constraints(
            md, &cursor, param, cameo__buffer_end(&constraints),
            constraints.capacity - constraints.length, &fetched);
    while (cameo__buffer_more(s, &constraints, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &constraints);
    if (cameo_failed(hr))
        return (cameo_generic_param_constraint_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_generic_param_constraint_list_result){hr, {constraints.data, constraints.length}};
}

cameo_constraint_props_result
cameo_md_get_generic_param_constraint_props(cameo_scope *s, cameo_metadata md,
                                            cameo_generic_param_constraint constraint)
{
    cameo_constraint_props value = {0};
    cameo_hr hr =
        cameo_raw_md_get_generic_param_constraint_props(md, constraint, &value.param, &value.type);
    if (cameo_failed(hr))
        return (cameo_constraint_props_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_constraint_props_result){hr, value};
}

cameo_pe_props_result cameo_md_get_pe_kind(cameo_scope *s, cameo_metadata md)
{
    cameo_pe_props value = {0};
    cameo_hr hr = cameo_raw_md_get_pe_kind(md, &value.kind, &value.machine);
    if (cameo_failed(hr))
        return (cameo_pe_props_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_pe_props_result){hr, value};
}

cameo_string_result cameo_md_get_version_string(cameo_scope *s, cameo_metadata md)
{
    cameo__buffer version;
    cameo__buffer_open(&version, sizeof(cameo_char16));
    cameo_string value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_version_string(md, version.data, version.capacity, &version.length);
    while (cameo__buffer_grow(s, &version, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &version, &value);
    if (cameo_failed(hr))
        return (cameo_string_result){.hr = cameo__track(s, __func__, hr), .value = ""};
    return (cameo_string_result){hr, value};
}
