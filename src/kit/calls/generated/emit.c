// The scoped layer over the raw calls.
// Generated from spec/emit.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/emit.h>

cameo_hr cameo_emit_set_module_props(cameo_scope *s, cameo_emitter emitter, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    return cameo__track(s, __func__, cameo_raw_emit_set_module_props(emitter, name16.value.data));
}

cameo_hr cameo_emit_save(cameo_scope *s, cameo_emitter emitter, const char *path)
{
    cameo_utf16_result path16 = cameo_to_utf16(s, path);
    if (cameo_failed(path16.hr))
        return cameo__track(s, __func__, path16.hr);
    return cameo__track(s, __func__, cameo_raw_emit_save(emitter, path16.value.data, 0));
}

cameo_hr cameo_emit_save_to_stream(cameo_scope *s, cameo_emitter emitter, void *stream)
{
    return cameo__track(s, __func__, cameo_raw_emit_save_to_stream(emitter, stream, 0));
}

cameo_u32_result cameo_emit_get_save_size(cameo_scope *s, cameo_emitter emitter, uint32_t accuracy)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_emit_get_save_size(emitter, accuracy, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_type_def_result cameo_emit_define_type_def(cameo_scope *s, cameo_emitter emitter,
                                                 const char *name, uint32_t flags,
                                                 cameo_token extends, const cameo_token *interfaces)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_type_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_type_def(emitter, name16.value.data, flags, extends,
                                                 interfaces, &value);
    if (cameo_failed(hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_def_result){hr, value};
}

cameo_type_def_result cameo_emit_define_nested_type(cameo_scope *s, cameo_emitter emitter,
                                                    const char *name, uint32_t flags,
                                                    cameo_token extends,
                                                    const cameo_token *interfaces,
                                                    cameo_type_def enclosing)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_type_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_nested_type(emitter, name16.value.data, flags, extends,
                                                    interfaces, enclosing, &value);
    if (cameo_failed(hr))
        return (cameo_type_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_def_result){hr, value};
}

cameo_hr cameo_emit_set_handler(cameo_scope *s, cameo_emitter emitter, void *handler)
{
    return cameo__track(s, __func__, cameo_raw_emit_set_handler(emitter, handler));
}

cameo_method_def_result cameo_emit_define_method(cameo_scope *s, cameo_emitter emitter,
                                                 cameo_type_def type, const char *name,
                                                 uint32_t flags, cameo_bytes signature,
                                                 uint32_t rva, uint32_t impl_flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_method_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_method_def value = {0};
    cameo_hr hr =
        cameo_raw_emit_define_method(emitter, type, name16.value.data, flags, signature.data,
                                     cameo__size32(signature), rva, impl_flags, &value);
    if (cameo_failed(hr))
        return (cameo_method_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_def_result){hr, value};
}

cameo_hr cameo_emit_define_method_impl(cameo_scope *s, cameo_emitter emitter, cameo_type_def type,
                                       cameo_token body, cameo_token declaration)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_define_method_impl(emitter, type, body, declaration));
}

cameo_type_ref_result cameo_emit_define_type_ref_by_name(cameo_scope *s, cameo_emitter emitter,
                                                         cameo_token scope, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_type_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_type_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_type_ref_by_name(emitter, scope, name16.value.data, &value);
    if (cameo_failed(hr))
        return (cameo_type_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_ref_result){hr, value};
}

cameo_type_ref_result cameo_emit_define_import_type(cameo_scope *s, cameo_emitter emitter,
                                                    cameo_bytes hash, cameo_metadata source,
                                                    cameo_type_def source_type)
{
    cameo_type_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_import_type(emitter, source.assembly_import, hash.data,
                                                    cameo__size32(hash), source.import, source_type,
                                                    emitter.assembly_emit, &value);
    if (cameo_failed(hr))
        return (cameo_type_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_ref_result){hr, value};
}

cameo_member_ref_result cameo_emit_define_member_ref(cameo_scope *s, cameo_emitter emitter,
                                                     cameo_token parent, const char *name,
                                                     cameo_bytes signature)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_member_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_member_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_member_ref(
        emitter, parent, name16.value.data, signature.data, cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_member_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_member_ref_result){hr, value};
}

cameo_member_ref_result cameo_emit_define_import_member(cameo_scope *s, cameo_emitter emitter,
                                                        cameo_bytes hash, cameo_metadata source,
                                                        cameo_token source_member,
                                                        cameo_token parent)
{
    cameo_member_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_import_member(
        emitter, source.assembly_import, hash.data, cameo__size32(hash), source.import,
        source_member, emitter.assembly_emit, parent, &value);
    if (cameo_failed(hr))
        return (cameo_member_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_member_ref_result){hr, value};
}

cameo_event_def_result cameo_emit_define_event(cameo_scope *s, cameo_emitter emitter,
                                               cameo_type_def type, const char *name,
                                               uint32_t flags, cameo_token handler_type,
                                               cameo_method_def add, cameo_method_def remove,
                                               cameo_method_def raise,
                                               const cameo_method_def *others)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_event_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_event_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_event(emitter, type, name16.value.data, flags, handler_type,
                                              add, remove, raise, others, &value);
    if (cameo_failed(hr))
        return (cameo_event_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_event_def_result){hr, value};
}

cameo_hr cameo_emit_set_class_layout(cameo_scope *s, cameo_emitter emitter, cameo_type_def type,
                                     uint32_t packing, const cameo_field_offset *fields,
                                     uint32_t size)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_class_layout(emitter, type, packing, fields, size));
}

cameo_hr cameo_emit_delete_class_layout(cameo_scope *s, cameo_emitter emitter, cameo_type_def type)
{
    return cameo__track(s, __func__, cameo_raw_emit_delete_class_layout(emitter, type));
}

cameo_hr cameo_emit_set_field_marshal(cameo_scope *s, cameo_emitter emitter, cameo_token owner,
                                      cameo_bytes native_type)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_field_marshal(emitter, owner, native_type.data,
                                                         cameo__size32(native_type)));
}

cameo_hr cameo_emit_delete_field_marshal(cameo_scope *s, cameo_emitter emitter, cameo_token owner)
{
    return cameo__track(s, __func__, cameo_raw_emit_delete_field_marshal(emitter, owner));
}

cameo_permission_result cameo_emit_define_permission_set(cameo_scope *s, cameo_emitter emitter,
                                                         cameo_token owner, uint32_t action,
                                                         cameo_bytes blob)
{
    cameo_permission value = {0};
    cameo_hr hr = cameo_raw_emit_define_permission_set(emitter, owner, action, blob.data,
                                                       cameo__size32(blob), &value);
    if (cameo_failed(hr))
        return (cameo_permission_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_permission_result){hr, value};
}

cameo_hr cameo_emit_set_rva(cameo_scope *s, cameo_emitter emitter, cameo_method_def method,
                            uint32_t rva)
{
    return cameo__track(s, __func__, cameo_raw_emit_set_rva(emitter, method, rva));
}

cameo_signature_token_result cameo_emit_get_token_from_sig(cameo_scope *s, cameo_emitter emitter,
                                                           cameo_bytes signature)
{
    cameo_signature_token value = {0};
    cameo_hr hr = cameo_raw_emit_get_token_from_sig(emitter, signature.data,
                                                    cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_signature_token_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_signature_token_result){hr, value};
}

cameo_module_ref_result cameo_emit_define_module_ref(cameo_scope *s, cameo_emitter emitter,
                                                     const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_module_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_module_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_module_ref(emitter, name16.value.data, &value);
    if (cameo_failed(hr))
        return (cameo_module_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_module_ref_result){hr, value};
}

cameo_hr cameo_emit_set_parent(cameo_scope *s, cameo_emitter emitter, cameo_member_ref member,
                               cameo_token parent)
{
    return cameo__track(s, __func__, cameo_raw_emit_set_parent(emitter, member, parent));
}

cameo_type_spec_result cameo_emit_get_token_from_type_spec(cameo_scope *s, cameo_emitter emitter,
                                                           cameo_bytes signature)
{
    cameo_type_spec value = {0};
    cameo_hr hr = cameo_raw_emit_get_token_from_type_spec(emitter, signature.data,
                                                          cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_type_spec_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_type_spec_result){hr, value};
}

cameo_hr cameo_emit_save_to_memory(cameo_scope *s, cameo_emitter emitter, void *buffer,
                                   uint32_t capacity)
{
    return cameo__track(s, __func__, cameo_raw_emit_save_to_memory(emitter, buffer, capacity));
}

cameo_hr cameo_emit_set_method_props(cameo_scope *s, cameo_emitter emitter, cameo_method_def method,
                                     uint32_t flags, uint32_t rva, uint32_t impl_flags)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_method_props(emitter, method, flags, rva, impl_flags));
}

cameo_hr cameo_emit_set_type_def_props(cameo_scope *s, cameo_emitter emitter, cameo_type_def type,
                                       uint32_t flags, cameo_token extends,
                                       const cameo_token *interfaces)
{
    return cameo__track(
        s, __func__, cameo_raw_emit_set_type_def_props(emitter, type, flags, extends, interfaces));
}

cameo_hr cameo_emit_set_event_props(cameo_scope *s, cameo_emitter emitter, cameo_event_def event,
                                    uint32_t flags, cameo_token handler_type, cameo_method_def add,
                                    cameo_method_def remove, cameo_method_def raise,
                                    const cameo_method_def *others)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_event_props(emitter, event, flags, handler_type, add,
                                                       remove, raise, others));
}

cameo_permission_result cameo_emit_set_permission_set_props(cameo_scope *s, cameo_emitter emitter,
                                                            cameo_token owner, uint32_t action,
                                                            cameo_bytes blob)
{
    cameo_permission value = {0};
    cameo_hr hr = cameo_raw_emit_set_permission_set_props(emitter, owner, action, blob.data,
                                                          cameo__size32(blob), &value);
    if (cameo_failed(hr))
        return (cameo_permission_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_permission_result){hr, value};
}

cameo_hr cameo_emit_define_pinvoke_map(cameo_scope *s, cameo_emitter emitter, cameo_token method,
                                       uint32_t flags, const char *entry_point,
                                       cameo_module_ref library)
{
    cameo_utf16_result entry_point16 = cameo_to_utf16(s, entry_point);
    if (cameo_failed(entry_point16.hr))
        return cameo__track(s, __func__, entry_point16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_emit_define_pinvoke_map(emitter, method, flags,
                                                          entry_point16.value.data, library));
}

cameo_hr cameo_emit_set_pinvoke_map(cameo_scope *s, cameo_emitter emitter, cameo_token method,
                                    uint32_t flags, const char *entry_point,
                                    cameo_module_ref library)
{
    cameo_utf16_result entry_point16 = cameo_to_utf16(s, entry_point);
    if (cameo_failed(entry_point16.hr))
        return cameo__track(s, __func__, entry_point16.hr);
    return cameo__track(
        s, __func__,
        cameo_raw_emit_set_pinvoke_map(emitter, method, flags, entry_point16.value.data, library));
}

cameo_hr cameo_emit_delete_pinvoke_map(cameo_scope *s, cameo_emitter emitter, cameo_token method)
{
    return cameo__track(s, __func__, cameo_raw_emit_delete_pinvoke_map(emitter, method));
}

cameo_custom_attribute_result
cameo_emit_define_custom_attribute(cameo_scope *s, cameo_emitter emitter, cameo_token owner,
                                   cameo_token constructor, cameo_bytes blob)
{
    cameo_custom_attribute value = {0};
    cameo_hr hr = cameo_raw_emit_define_custom_attribute(emitter, owner, constructor, blob.data,
                                                         cameo__size32(blob), &value);
    if (cameo_failed(hr))
        return (cameo_custom_attribute_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_custom_attribute_result){hr, value};
}

cameo_hr cameo_emit_set_custom_attribute_value(cameo_scope *s, cameo_emitter emitter,
                                               cameo_custom_attribute attribute, cameo_bytes blob)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_custom_attribute_value(emitter, attribute, blob.data,
                                                                  cameo__size32(blob)));
}

cameo_field_def_result cameo_emit_define_field(cameo_scope *s, cameo_emitter emitter,
                                               cameo_type_def type, const char *name,
                                               uint32_t flags, cameo_bytes signature,
                                               cameo_constant constant)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_field_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_field_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_field(
        emitter, type, name16.value.data, flags, signature.data, cameo__size32(signature),
        constant.type, constant.data, constant.length, &value);
    if (cameo_failed(hr))
        return (cameo_field_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_field_def_result){hr, value};
}

cameo_property_def_result
cameo_emit_define_property(cameo_scope *s, cameo_emitter emitter, cameo_type_def type,
                           const char *name, uint32_t flags, cameo_bytes signature,
                           cameo_constant constant, cameo_method_def setter,
                           cameo_method_def getter, const cameo_method_def *others)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_property_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_property_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_property(
        emitter, type, name16.value.data, flags, signature.data, cameo__size32(signature),
        constant.type, constant.data, constant.length, setter, getter, others, &value);
    if (cameo_failed(hr))
        return (cameo_property_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_property_def_result){hr, value};
}

cameo_param_def_result cameo_emit_define_param(cameo_scope *s, cameo_emitter emitter,
                                               cameo_method_def method, uint32_t position,
                                               const char *name, uint32_t flags,
                                               cameo_constant constant)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_param_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_param_def value = {0};
    cameo_hr hr =
        cameo_raw_emit_define_param(emitter, method, position, name16.value.data, flags,
                                    constant.type, constant.data, constant.length, &value);
    if (cameo_failed(hr))
        return (cameo_param_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_param_def_result){hr, value};
}

cameo_hr cameo_emit_set_field_props(cameo_scope *s, cameo_emitter emitter, cameo_field_def field,
                                    uint32_t flags, cameo_constant constant)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_field_props(emitter, field, flags, constant.type,
                                                       constant.data, constant.length));
}

cameo_hr cameo_emit_set_property_props(cameo_scope *s, cameo_emitter emitter,
                                       cameo_property_def property, uint32_t flags,
                                       cameo_constant constant, cameo_method_def setter,
                                       cameo_method_def getter, const cameo_method_def *others)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_property_props(emitter, property, flags, constant.type,
                                                          constant.data, constant.length, setter,
                                                          getter, others));
}

cameo_hr cameo_emit_set_param_props(cameo_scope *s, cameo_emitter emitter, cameo_param_def param,
                                    const char *name, uint32_t flags, cameo_constant constant)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_param_props(emitter, param, name16.value.data, flags,
                                                       constant.type, constant.data,
                                                       constant.length));
}

cameo_u32_result
cameo_emit_define_security_attribute_set(cameo_scope *s, cameo_emitter emitter, cameo_token owner,
                                         const cameo_security_attribute *attributes, uint32_t count)
{
    cameo_u32 value = {0};
    cameo_hr hr =
        cameo_raw_emit_define_security_attribute_set(emitter, owner, attributes, count, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_hr cameo_emit_apply_edit_and_continue(cameo_scope *s, cameo_emitter emitter, void *delta)
{
    return cameo__track(s, __func__, cameo_raw_emit_apply_edit_and_continue(emitter, delta));
}

cameo_bytes_result cameo_emit_translate_sig_with_scope(cameo_scope *s, cameo_emitter emitter,
                                                       cameo_bytes hash, cameo_metadata source,
                                                       cameo_bytes signature)
{
    cameo__buffer translated;
    cameo__buffer_open(&translated, sizeof(uint8_t));
    cameo_hr hr;
    do
        hr = cameo_raw_emit_translate_sig_with_scope(
            emitter, source.assembly_import, hash.data, cameo__size32(hash), source.import,
            signature.data, cameo__size32(signature), emitter.assembly_emit, emitter.emit,
            translated.data, translated.capacity, &translated.length);
    while (cameo__buffer_grow(s, &translated, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &translated);
    if (cameo_failed(hr))
        return (cameo_bytes_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_bytes_result){hr, {translated.data, translated.length}};
}

cameo_hr cameo_emit_set_method_impl_flags(cameo_scope *s, cameo_emitter emitter,
                                          cameo_method_def method, uint32_t impl_flags)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_method_impl_flags(emitter, method, impl_flags));
}

cameo_hr cameo_emit_set_field_rva(cameo_scope *s, cameo_emitter emitter, cameo_field_def field,
                                  uint32_t rva)
{
    return cameo__track(s, __func__, cameo_raw_emit_set_field_rva(emitter, field, rva));
}

cameo_hr cameo_emit_merge(cameo_scope *s, cameo_emitter emitter, cameo_metadata source,
                          void *token_map, void *handler)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_merge(emitter, source.import, token_map, handler));
}

cameo_hr cameo_emit_merge_end(cameo_scope *s, cameo_emitter emitter)
{
    return cameo__track(s, __func__, cameo_raw_emit_merge_end(emitter));
}

cameo_method_spec_result cameo_emit_define_method_spec(cameo_scope *s, cameo_emitter emitter,
                                                       cameo_token generic_method,
                                                       cameo_bytes signature)
{
    cameo_method_spec value = {0};
    cameo_hr hr = cameo_raw_emit_define_method_spec(emitter, generic_method, signature.data,
                                                    cameo__size32(signature), &value);
    if (cameo_failed(hr))
        return (cameo_method_spec_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_spec_result){hr, value};
}

cameo_u32_result cameo_emit_get_delta_save_size(cameo_scope *s, cameo_emitter emitter,
                                                uint32_t accuracy)
{
    cameo_u32 value = {0};
    cameo_hr hr = cameo_raw_emit_get_delta_save_size(emitter, accuracy, &value);
    if (cameo_failed(hr))
        return (cameo_u32_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_u32_result){hr, value};
}

cameo_hr cameo_emit_save_delta(cameo_scope *s, cameo_emitter emitter, const char *path)
{
    cameo_utf16_result path16 = cameo_to_utf16(s, path);
    if (cameo_failed(path16.hr))
        return cameo__track(s, __func__, path16.hr);
    return cameo__track(s, __func__, cameo_raw_emit_save_delta(emitter, path16.value.data, 0));
}

cameo_hr cameo_emit_save_delta_to_stream(cameo_scope *s, cameo_emitter emitter, void *stream)
{
    return cameo__track(s, __func__, cameo_raw_emit_save_delta_to_stream(emitter, stream, 0));
}

cameo_hr cameo_emit_save_delta_to_memory(cameo_scope *s, cameo_emitter emitter, void *buffer,
                                         uint32_t capacity)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_save_delta_to_memory(emitter, buffer, capacity));
}

cameo_generic_param_result cameo_emit_define_generic_param(cameo_scope *s, cameo_emitter emitter,
                                                           cameo_token owner, uint32_t position,
                                                           uint32_t flags, const char *name,
                                                           const cameo_token *constraints)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_generic_param_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_generic_param value = {0};
    cameo_hr hr = cameo_raw_emit_define_generic_param(emitter, owner, position, flags,
                                                      name16.value.data, 0, constraints, &value);
    if (cameo_failed(hr))
        return (cameo_generic_param_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_generic_param_result){hr, value};
}

cameo_hr cameo_emit_set_generic_param_props(cameo_scope *s, cameo_emitter emitter,
                                            cameo_generic_param param, uint32_t flags,
                                            const char *name, const cameo_token *constraints)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_generic_param_props(emitter, param, flags,
                                                               name16.value.data, 0, constraints));
}

cameo_hr cameo_emit_reset_enc_log(cameo_scope *s, cameo_emitter emitter)
{
    return cameo__track(s, __func__, cameo_raw_emit_reset_enc_log(emitter));
}
