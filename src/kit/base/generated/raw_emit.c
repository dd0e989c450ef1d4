// Calls through the runtime's vtable.
// Generated from spec/emit.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_emit_set_module_props(cameo_emitter emitter, const cameo_char16 *name)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 3, vtable_entry)(emitter.emit, name);
}

cameo_hr cameo_raw_emit_save(cameo_emitter emitter, const cameo_char16 *path, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 4, vtable_entry)(emitter.emit, path, flags);
}

cameo_hr cameo_raw_emit_save_to_stream(cameo_emitter emitter, void *stream, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 5, vtable_entry)(emitter.emit, stream, flags);
}

cameo_hr cameo_raw_emit_get_save_size(cameo_emitter emitter, uint32_t accuracy, uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 6, vtable_entry)(emitter.emit, accuracy, size);
}

cameo_hr cameo_raw_emit_define_type_def(cameo_emitter emitter, const cameo_char16 *name,
                                        uint32_t flags, cameo_token extends,
                                        const cameo_token *interfaces, cameo_type_def *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t, cameo_token,
                                             const cameo_token *, cameo_type_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 7, vtable_entry)(emitter.emit, name, flags, extends,
                                                      interfaces, type);
}

cameo_hr cameo_raw_emit_define_nested_type(cameo_emitter emitter, const cameo_char16 *name,
                                           uint32_t flags, cameo_token extends,
                                           const cameo_token *interfaces, cameo_type_def enclosing,
                                           cameo_type_def *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t, cameo_token,
                                             const cameo_token *, cameo_type_def, cameo_type_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 8, vtable_entry)(emitter.emit, name, flags, extends,
                                                      interfaces, enclosing, type);
}

cameo_hr cameo_raw_emit_set_handler(cameo_emitter emitter, void *handler)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 9, vtable_entry)(emitter.emit, handler);
}

cameo_hr cameo_raw_emit_define_method(cameo_emitter emitter, cameo_type_def type,
                                      const cameo_char16 *name, uint32_t flags,
                                      const uint8_t *signature, uint32_t signature_size,
                                      uint32_t rva, uint32_t impl_flags, cameo_method_def *method)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, const cameo_char16 *, uint32_t,
                                             const uint8_t *, uint32_t, uint32_t, uint32_t,
                                             cameo_method_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 10, vtable_entry)(emitter.emit, type, name, flags, signature,
                                                       signature_size, rva, impl_flags, method);
}

cameo_hr cameo_raw_emit_define_method_impl(cameo_emitter emitter, cameo_type_def type,
                                           cameo_token body, cameo_token declaration)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, cameo_token, cameo_token);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 11, vtable_entry)(emitter.emit, type, body, declaration);
}

cameo_hr cameo_raw_emit_define_type_ref_by_name(cameo_emitter emitter, cameo_token scope,
                                                const cameo_char16 *name, cameo_type_ref *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_char16 *,
                                             cameo_type_ref *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 12, vtable_entry)(emitter.emit, scope, name, type);
}

cameo_hr cameo_raw_emit_define_import_type(cameo_emitter emitter, void *source_assembly,
                                           const uint8_t *hash, uint32_t hash_size, void *source,
                                           cameo_type_def source_type, void *assembly_emit,
                                           cameo_type_ref *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, const uint8_t *, uint32_t, void *,
                                             cameo_type_def, void *, cameo_type_ref *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 13, vtable_entry)(
        emitter.emit, source_assembly, hash, hash_size, source, source_type, assembly_emit, type);
}

cameo_hr cameo_raw_emit_define_member_ref(cameo_emitter emitter, cameo_token parent,
                                          const cameo_char16 *name, const uint8_t *signature,
                                          uint32_t signature_size, cameo_member_ref *member)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_char16 *,
                                             const uint8_t *, uint32_t, cameo_member_ref *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 14, vtable_entry)(emitter.emit, parent, name, signature,
                                                       signature_size, member);
}

cameo_hr cameo_raw_emit_define_import_member(cameo_emitter emitter, void *source_assembly,
                                             const uint8_t *hash, uint32_t hash_size, void *source,
                                             cameo_token source_member, void *assembly_emit,
                                             cameo_token parent, cameo_member_ref *member)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, const uint8_t *, uint32_t, void *,
                                             cameo_token, void *, cameo_token, cameo_member_ref *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 15, vtable_entry)(emitter.emit, source_assembly, hash,
                                                       hash_size, source, source_member,
                                                       assembly_emit, parent, member);
}

cameo_hr cameo_raw_emit_define_event(cameo_emitter emitter, cameo_type_def type,
                                     const cameo_char16 *name, uint32_t flags,
                                     cameo_token handler_type, cameo_method_def add,
                                     cameo_method_def remove, cameo_method_def raise,
                                     const cameo_method_def *others, cameo_event_def *event)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_type_def, const cameo_char16 *, uint32_t, cameo_token, cameo_method_def,
        cameo_method_def, cameo_method_def, const cameo_method_def *, cameo_event_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 16, vtable_entry)(
        emitter.emit, type, name, flags, handler_type, add, remove, raise, others, event);
}

cameo_hr cameo_raw_emit_set_class_layout(cameo_emitter emitter, cameo_type_def type,
                                         uint32_t packing, const cameo_field_offset *fields,
                                         uint32_t size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, uint32_t,
                                             const cameo_field_offset *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 17, vtable_entry)(emitter.emit, type, packing, fields, size);
}

cameo_hr cameo_raw_emit_delete_class_layout(cameo_emitter emitter, cameo_type_def type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 18, vtable_entry)(emitter.emit, type);
}

cameo_hr cameo_raw_emit_set_field_marshal(cameo_emitter emitter, cameo_token owner,
                                          const uint8_t *native_type, uint32_t native_type_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const uint8_t *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 19, vtable_entry)(emitter.emit, owner, native_type,
                                                       native_type_size);
}

cameo_hr cameo_raw_emit_delete_field_marshal(cameo_emitter emitter, cameo_token owner)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 20, vtable_entry)(emitter.emit, owner);
}

cameo_hr cameo_raw_emit_define_permission_set(cameo_emitter emitter, cameo_token owner,
                                              uint32_t action, const uint8_t *blob,
                                              uint32_t blob_size, cameo_permission *set)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t, const uint8_t *,
                                             uint32_t, cameo_permission *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 21, vtable_entry)(emitter.emit, owner, action, blob, blob_size,
                                                       set);
}

cameo_hr cameo_raw_emit_set_rva(cameo_emitter emitter, cameo_method_def method, uint32_t rva)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 22, vtable_entry)(emitter.emit, method, rva);
}

cameo_hr cameo_raw_emit_get_token_from_sig(cameo_emitter emitter, const uint8_t *signature,
                                           uint32_t signature_size, cameo_signature_token *token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const uint8_t *, uint32_t,
                                             cameo_signature_token *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 23, vtable_entry)(emitter.emit, signature, signature_size,
                                                       token);
}

cameo_hr cameo_raw_emit_define_module_ref(cameo_emitter emitter, const cameo_char16 *name,
                                          cameo_module_ref *module)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_module_ref *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 24, vtable_entry)(emitter.emit, name, module);
}

cameo_hr cameo_raw_emit_set_parent(cameo_emitter emitter, cameo_member_ref member,
                                   cameo_token parent)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_member_ref, cameo_token);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 25, vtable_entry)(emitter.emit, member, parent);
}

cameo_hr cameo_raw_emit_get_token_from_type_spec(cameo_emitter emitter, const uint8_t *signature,
                                                 uint32_t signature_size, cameo_type_spec *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const uint8_t *, uint32_t, cameo_type_spec *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 26, vtable_entry)(emitter.emit, signature, signature_size,
                                                       type);
}

cameo_hr cameo_raw_emit_save_to_memory(cameo_emitter emitter, void *buffer, uint32_t capacity)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 27, vtable_entry)(emitter.emit, buffer, capacity);
}

cameo_hr cameo_raw_emit_define_user_string(cameo_emitter emitter, const cameo_char16 *text,
                                           uint32_t length, cameo_user_string *token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t,
                                             cameo_user_string *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 28, vtable_entry)(emitter.emit, text, length, token);
}

cameo_hr cameo_raw_emit_delete_token(cameo_emitter emitter, cameo_token token)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 29, vtable_entry)(emitter.emit, token);
}

cameo_hr cameo_raw_emit_set_method_props(cameo_emitter emitter, cameo_method_def method,
                                         uint32_t flags, uint32_t rva, uint32_t impl_flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, uint32_t, uint32_t,
                                             uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 30, vtable_entry)(emitter.emit, method, flags, rva,
                                                       impl_flags);
}

cameo_hr cameo_raw_emit_set_type_def_props(cameo_emitter emitter, cameo_type_def type,
                                           uint32_t flags, cameo_token extends,
                                           const cameo_token *interfaces)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, uint32_t, cameo_token,
                                             const cameo_token *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 31, vtable_entry)(emitter.emit, type, flags, extends,
                                                       interfaces);
}

cameo_hr cameo_raw_emit_set_event_props(cameo_emitter emitter, cameo_event_def event,
                                        uint32_t flags, cameo_token handler_type,
                                        cameo_method_def add, cameo_method_def remove,
                                        cameo_method_def raise, const cameo_method_def *others)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_event_def, uint32_t, cameo_token,
                                             cameo_method_def, cameo_method_def, cameo_method_def,
                                             const cameo_method_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 32, vtable_entry)(emitter.emit, event, flags, handler_type,
                                                       add, remove, raise, others);
}

cameo_hr cameo_raw_emit_set_permission_set_props(cameo_emitter emitter, cameo_token owner,
                                                 uint32_t action, const uint8_t *blob,
                                                 uint32_t blob_size, cameo_permission *set)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t, const uint8_t *,
                                             uint32_t, cameo_permission *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 33, vtable_entry)(emitter.emit, owner, action, blob, blob_size,
                                                       set);
}

cameo_hr cameo_raw_emit_define_pinvoke_map(cameo_emitter emitter, cameo_token method,
                                           uint32_t flags, const cameo_char16 *entry_point,
                                           cameo_module_ref library)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t, const cameo_char16 *,
                                             cameo_module_ref);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 34, vtable_entry)(emitter.emit, method, flags, entry_point,
                                                       library);
}

cameo_hr cameo_raw_emit_set_pinvoke_map(cameo_emitter emitter, cameo_token method, uint32_t flags,
                                        const cameo_char16 *entry_point, cameo_module_ref library)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t, const cameo_char16 *,
                                             cameo_module_ref);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 35, vtable_entry)(emitter.emit, method, flags, entry_point,
                                                       library);
}

cameo_hr cameo_raw_emit_delete_pinvoke_map(cameo_emitter emitter, cameo_token method)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 36, vtable_entry)(emitter.emit, method);
}

cameo_hr cameo_raw_emit_define_custom_attribute(cameo_emitter emitter, cameo_token owner,
                                                cameo_token constructor, const uint8_t *blob,
                                                uint32_t blob_size,
                                                cameo_custom_attribute *attribute)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, cameo_token, const uint8_t *,
                                             uint32_t, cameo_custom_attribute *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 37, vtable_entry)(emitter.emit, owner, constructor, blob,
                                                       blob_size, attribute);
}

cameo_hr cameo_raw_emit_set_custom_attribute_value(cameo_emitter emitter,
                                                   cameo_custom_attribute attribute,
                                                   const uint8_t *blob, uint32_t blob_size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_custom_attribute, const uint8_t *,
                                             uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 38, vtable_entry)(emitter.emit, attribute, blob, blob_size);
}

cameo_hr cameo_raw_emit_define_field(cameo_emitter emitter, cameo_type_def type,
                                     const cameo_char16 *name, uint32_t flags,
                                     const uint8_t *signature, uint32_t signature_size,
                                     cameo_element_type constant_type, const void *constant,
                                     uint32_t constant_length, cameo_field_def *field)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_type_def, const cameo_char16 *, uint32_t,
                                             const uint8_t *, uint32_t, cameo_element_type,
                                             const void *, uint32_t, cameo_field_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 39, vtable_entry)(emitter.emit, type, name, flags, signature,
                                                       signature_size, constant_type, constant,
                                                       constant_length, field);
}

cameo_hr cameo_raw_emit_define_property(cameo_emitter emitter, cameo_type_def type,
                                        const cameo_char16 *name, uint32_t flags,
                                        const uint8_t *signature, uint32_t signature_size,
                                        cameo_element_type constant_type, const void *constant,
                                        uint32_t constant_length, cameo_method_def setter,
                                        cameo_method_def getter, const cameo_method_def *others,
                                        cameo_property_def *property)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_type_def, const cameo_char16 *, uint32_t, const uint8_t *, uint32_t,
        cameo_element_type, const void *, uint32_t, cameo_method_def, cameo_method_def,
        const cameo_method_def *, cameo_property_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 40, vtable_entry)(
        emitter.emit, type, name, flags, signature, signature_size, constant_type, constant,
        constant_length, setter, getter, others, property);
}

cameo_hr cameo_raw_emit_define_param(cameo_emitter emitter, cameo_method_def method,
                                     uint32_t position, const cameo_char16 *name, uint32_t flags,
                                     cameo_element_type constant_type, const void *constant,
                                     uint32_t constant_length, cameo_param_def *param)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, uint32_t,
                                             const cameo_char16 *, uint32_t, cameo_element_type,
                                             const void *, uint32_t, cameo_param_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 41, vtable_entry)(emitter.emit, method, position, name, flags,
                                                       constant_type, constant, constant_length,
                                                       param);
}

cameo_hr cameo_raw_emit_set_field_props(cameo_emitter emitter, cameo_field_def field,
                                        uint32_t flags, cameo_element_type constant_type,
                                        const void *constant, uint32_t constant_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_field_def, uint32_t, cameo_element_type,
                                             const void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 42, vtable_entry)(emitter.emit, field, flags, constant_type,
                                                       constant, constant_length);
}

cameo_hr cameo_raw_emit_set_property_props(cameo_emitter emitter, cameo_property_def property,
                                           uint32_t flags, cameo_element_type constant_type,
                                           const void *constant, uint32_t constant_length,
                                           cameo_method_def setter, cameo_method_def getter,
                                           const cameo_method_def *others)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_property_def, uint32_t, cameo_element_type, const void *, uint32_t,
        cameo_method_def, cameo_method_def, const cameo_method_def *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 43, vtable_entry)(emitter.emit, property, flags, constant_type,
                                                       constant, constant_length, setter, getter,
                                                       others);
}

cameo_hr cameo_raw_emit_set_param_props(cameo_emitter emitter, cameo_param_def param,
                                        const cameo_char16 *name, uint32_t flags,
                                        cameo_element_type constant_type, const void *constant,
                                        uint32_t constant_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_param_def, const cameo_char16 *,
                                             uint32_t, cameo_element_type, const void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 44, vtable_entry)(emitter.emit, param, name, flags,
                                                       constant_type, constant, constant_length);
}

cameo_hr cameo_raw_emit_define_security_attribute_set(cameo_emitter emitter, cameo_token owner,
                                                      const cameo_security_attribute *attributes,
                                                      uint32_t count, uint32_t *failed_index)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const cameo_security_attribute *,
                                             uint32_t, uint32_t *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 45, vtable_entry)(emitter.emit, owner, attributes, count,
                                                       failed_index);
}

cameo_hr cameo_raw_emit_apply_edit_and_continue(cameo_emitter emitter, void *delta)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 46, vtable_entry)(emitter.emit, delta);
}

cameo_hr cameo_raw_emit_translate_sig_with_scope(
    cameo_emitter emitter, void *source_assembly, const uint8_t *hash, uint32_t hash_size,
    void *source, const uint8_t *signature, uint32_t signature_size, void *assembly_emit,
    void *emit, uint8_t *translated, uint32_t translated_capacity, uint32_t *translated_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, const uint8_t *, uint32_t, void *,
                                             const uint8_t *, uint32_t, void *, void *, uint8_t *,
                                             uint32_t, uint32_t *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 47, vtable_entry)(
        emitter.emit, source_assembly, hash, hash_size, source, signature, signature_size,
        assembly_emit, emit, translated, translated_capacity, translated_length);
}

cameo_hr cameo_raw_emit_set_method_impl_flags(cameo_emitter emitter, cameo_method_def method,
                                              uint32_t impl_flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_method_def, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 48, vtable_entry)(emitter.emit, method, impl_flags);
}

cameo_hr cameo_raw_emit_set_field_rva(cameo_emitter emitter, cameo_field_def field, uint32_t rva)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_field_def, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 49, vtable_entry)(emitter.emit, field, rva);
}

cameo_hr cameo_raw_emit_merge(cameo_emitter emitter, void *source, void *token_map, void *handler)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, void *, void *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 50, vtable_entry)(emitter.emit, source, token_map, handler);
}

cameo_hr cameo_raw_emit_merge_end(cameo_emitter emitter)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 51, vtable_entry)(emitter.emit);
}

cameo_hr cameo_raw_emit_define_method_spec(cameo_emitter emitter, cameo_token generic_method,
                                           const uint8_t *signature, uint32_t signature_size,
                                           cameo_method_spec *method)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, const uint8_t *, uint32_t,
                                             cameo_method_spec *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 52, vtable_entry)(emitter.emit, generic_method, signature,
                                                       signature_size, method);
}

cameo_hr cameo_raw_emit_get_delta_save_size(cameo_emitter emitter, uint32_t accuracy,
                                            uint32_t *size)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, uint32_t *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 53, vtable_entry)(emitter.emit, accuracy, size);
}

cameo_hr cameo_raw_emit_save_delta(cameo_emitter emitter, const cameo_char16 *path, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 54, vtable_entry)(emitter.emit, path, flags);
}

cameo_hr cameo_raw_emit_save_delta_to_stream(cameo_emitter emitter, void *stream, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 55, vtable_entry)(emitter.emit, stream, flags);
}

cameo_hr cameo_raw_emit_save_delta_to_memory(cameo_emitter emitter, void *buffer, uint32_t capacity)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void *, uint32_t);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 56, vtable_entry)(emitter.emit, buffer, capacity);
}

cameo_hr cameo_raw_emit_define_generic_param(cameo_emitter emitter, cameo_token owner,
                                             uint32_t position, uint32_t flags,
                                             const cameo_char16 *name, uint32_t reserved,
                                             const cameo_token *constraints,
                                             cameo_generic_param *param)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_token, uint32_t, uint32_t,
                                             const cameo_char16 *, uint32_t, const cameo_token *,
                                             cameo_generic_param *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 57, vtable_entry)(emitter.emit, owner, position, flags, name,
                                                       reserved, constraints, param);
}

cameo_hr cameo_raw_emit_set_generic_param_props(cameo_emitter emitter, cameo_generic_param param,
                                                uint32_t flags, const cameo_char16 *name,
                                                uint32_t reserved, const cameo_token *constraints)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_generic_param, uint32_t,
                                             const cameo_char16 *, uint32_t, const cameo_token *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 58, vtable_entry)(emitter.emit, param, flags, name, reserved,
                                                       constraints);
}

cameo_hr cameo_raw_emit_reset_enc_log(cameo_emitter emitter)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    if (!emitter.emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.emit, 59, vtable_entry)(emitter.emit);
}
