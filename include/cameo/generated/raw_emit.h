/// The raw layer, which cameo/raw.h explains. Changing a module's metadata. The runtime copies what
/// it is given. Add types and members in module_load_finished, or later with cameo_apply_metadata;
/// references may be added at any time. Some calls are for compilers and debuggers: a loaded module
/// answers those about deltas with CAMEO_E_NOT_IN_ENC_MODE.
/// Generated from spec/emit.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_EMIT_H
#define CAMEO_GENERATED_RAW_EMIT_H

#include <cameo/handles.h>

/// IMetaDataEmit::SetModuleProps: see cameo_emit_set_module_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_module_props(cameo_emitter emitter,
                                                        const cameo_char16 *name);

/// IMetaDataEmit::Save: see cameo_emit_save.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save(cameo_emitter emitter, const cameo_char16 *path,
                                            uint32_t flags);

/// IMetaDataEmit::SaveToStream: see cameo_emit_save_to_stream.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save_to_stream(cameo_emitter emitter, void *stream,
                                                      uint32_t flags);

/// IMetaDataEmit::GetSaveSize: see cameo_emit_get_save_size.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_get_save_size(cameo_emitter emitter, uint32_t accuracy,
                                                     uint32_t *size);

/// IMetaDataEmit::DefineTypeDef: see cameo_emit_define_type_def.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_type_def(cameo_emitter emitter,
                                                       const cameo_char16 *name, uint32_t flags,
                                                       cameo_token extends,
                                                       const cameo_token *interfaces,
                                                       cameo_type_def *type);

/// IMetaDataEmit::DefineNestedType: see cameo_emit_define_nested_type.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_nested_type(
    cameo_emitter emitter, const cameo_char16 *name, uint32_t flags, cameo_token extends,
    const cameo_token *interfaces, cameo_type_def enclosing, cameo_type_def *type);

/// IMetaDataEmit::SetHandler: see cameo_emit_set_handler.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_handler(cameo_emitter emitter, void *handler);

/// IMetaDataEmit::DefineMethod: see cameo_emit_define_method.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_method(cameo_emitter emitter, cameo_type_def type,
                                                     const cameo_char16 *name, uint32_t flags,
                                                     const uint8_t *signature,
                                                     uint32_t signature_size, uint32_t rva,
                                                     uint32_t impl_flags, cameo_method_def *method);

/// IMetaDataEmit::DefineMethodImpl: see cameo_emit_define_method_impl.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_method_impl(cameo_emitter emitter,
                                                          cameo_type_def type, cameo_token body,
                                                          cameo_token declaration);

/// IMetaDataEmit::DefineTypeRefByName: see cameo_emit_define_type_ref_by_name.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_type_ref_by_name(cameo_emitter emitter,
                                                               cameo_token scope,
                                                               const cameo_char16 *name,
                                                               cameo_type_ref *type);

/// IMetaDataEmit::DefineImportType: see cameo_emit_define_import_type.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_import_type(
    cameo_emitter emitter, void *source_assembly, const uint8_t *hash, uint32_t hash_size,
    void *source, cameo_type_def source_type, void *assembly_emit, cameo_type_ref *type);

/// IMetaDataEmit::DefineMemberRef: see cameo_emit_define_member_ref.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_member_ref(cameo_emitter emitter, cameo_token parent,
                                                         const cameo_char16 *name,
                                                         const uint8_t *signature,
                                                         uint32_t signature_size,
                                                         cameo_member_ref *member);

/// IMetaDataEmit::DefineImportMember: see cameo_emit_define_import_member.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_import_member(cameo_emitter emitter,
                                                            void *source_assembly,
                                                            const uint8_t *hash, uint32_t hash_size,
                                                            void *source, cameo_token source_member,
                                                            void *assembly_emit, cameo_token parent,
                                                            cameo_member_ref *member);

/// IMetaDataEmit::DefineEvent: see cameo_emit_define_event.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_event(cameo_emitter emitter, cameo_type_def type,
                                                    const cameo_char16 *name, uint32_t flags,
                                                    cameo_token handler_type, cameo_method_def add,
                                                    cameo_method_def remove, cameo_method_def raise,
                                                    const cameo_method_def *others,
                                                    cameo_event_def *event);

/// IMetaDataEmit::SetClassLayout: see cameo_emit_set_class_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_class_layout(cameo_emitter emitter, cameo_type_def type,
                                                        uint32_t packing,
                                                        const cameo_field_offset *fields,
                                                        uint32_t size);

/// IMetaDataEmit::DeleteClassLayout: see cameo_emit_delete_class_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_delete_class_layout(cameo_emitter emitter,
                                                           cameo_type_def type);

/// IMetaDataEmit::SetFieldMarshal: see cameo_emit_set_field_marshal.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_field_marshal(cameo_emitter emitter, cameo_token owner,
                                                         const uint8_t *native_type,
                                                         uint32_t native_type_size);

/// IMetaDataEmit::DeleteFieldMarshal: see cameo_emit_delete_field_marshal.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_delete_field_marshal(cameo_emitter emitter,
                                                            cameo_token owner);

/// IMetaDataEmit::DefinePermissionSet: see cameo_emit_define_permission_set.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_permission_set(cameo_emitter emitter,
                                                             cameo_token owner, uint32_t action,
                                                             const uint8_t *blob,
                                                             uint32_t blob_size,
                                                             cameo_permission *set);

/// IMetaDataEmit::SetRVA: see cameo_emit_set_rva.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_rva(cameo_emitter emitter, cameo_method_def method,
                                               uint32_t rva);

/// IMetaDataEmit::GetTokenFromSig: see cameo_emit_get_token_from_sig.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_get_token_from_sig(cameo_emitter emitter,
                                                          const uint8_t *signature,
                                                          uint32_t signature_size,
                                                          cameo_signature_token *token);

/// IMetaDataEmit::DefineModuleRef: see cameo_emit_define_module_ref.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_module_ref(cameo_emitter emitter,
                                                         const cameo_char16 *name,
                                                         cameo_module_ref *module);

/// IMetaDataEmit::SetParent: see cameo_emit_set_parent.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_parent(cameo_emitter emitter, cameo_member_ref member,
                                                  cameo_token parent);

/// IMetaDataEmit::GetTokenFromTypeSpec: see cameo_emit_get_token_from_type_spec.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_get_token_from_type_spec(cameo_emitter emitter,
                                                                const uint8_t *signature,
                                                                uint32_t signature_size,
                                                                cameo_type_spec *type);

/// IMetaDataEmit::SaveToMemory: see cameo_emit_save_to_memory.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save_to_memory(cameo_emitter emitter, void *buffer,
                                                      uint32_t capacity);

/// IMetaDataEmit::DefineUserString. A token for a string literal.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_user_string(cameo_emitter emitter,
                                                          const cameo_char16 *text, uint32_t length,
                                                          cameo_user_string *token);

/// IMetaDataEmit::DeleteToken. Meant to mark a definition as deleted. For a loaded module, CoreCLR
/// deadlocks in it.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_delete_token(cameo_emitter emitter, cameo_token token);

/// IMetaDataEmit::SetMethodProps: see cameo_emit_set_method_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_method_props(cameo_emitter emitter,
                                                        cameo_method_def method, uint32_t flags,
                                                        uint32_t rva, uint32_t impl_flags);

/// IMetaDataEmit::SetTypeDefProps: see cameo_emit_set_type_def_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_type_def_props(cameo_emitter emitter,
                                                          cameo_type_def type, uint32_t flags,
                                                          cameo_token extends,
                                                          const cameo_token *interfaces);

/// IMetaDataEmit::SetEventProps: see cameo_emit_set_event_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_event_props(cameo_emitter emitter, cameo_event_def event,
                                                       uint32_t flags, cameo_token handler_type,
                                                       cameo_method_def add,
                                                       cameo_method_def remove,
                                                       cameo_method_def raise,
                                                       const cameo_method_def *others);

/// IMetaDataEmit::SetPermissionSetProps: see cameo_emit_set_permission_set_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_permission_set_props(cameo_emitter emitter,
                                                                cameo_token owner, uint32_t action,
                                                                const uint8_t *blob,
                                                                uint32_t blob_size,
                                                                cameo_permission *set);

/// IMetaDataEmit::DefinePinvokeMap: see cameo_emit_define_pinvoke_map.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_pinvoke_map(cameo_emitter emitter, cameo_token method,
                                                          uint32_t flags,
                                                          const cameo_char16 *entry_point,
                                                          cameo_module_ref library);

/// IMetaDataEmit::SetPinvokeMap: see cameo_emit_set_pinvoke_map.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_pinvoke_map(cameo_emitter emitter, cameo_token method,
                                                       uint32_t flags,
                                                       const cameo_char16 *entry_point,
                                                       cameo_module_ref library);

/// IMetaDataEmit::DeletePinvokeMap: see cameo_emit_delete_pinvoke_map.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_delete_pinvoke_map(cameo_emitter emitter,
                                                          cameo_token method);

/// IMetaDataEmit::DefineCustomAttribute: see cameo_emit_define_custom_attribute.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_custom_attribute(
    cameo_emitter emitter, cameo_token owner, cameo_token constructor, const uint8_t *blob,
    uint32_t blob_size, cameo_custom_attribute *attribute);

/// IMetaDataEmit::SetCustomAttributeValue: see cameo_emit_set_custom_attribute_value.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_custom_attribute_value(cameo_emitter emitter,
                                                                  cameo_custom_attribute attribute,
                                                                  const uint8_t *blob,
                                                                  uint32_t blob_size);

/// IMetaDataEmit::DefineField: see cameo_emit_define_field.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_field(
    cameo_emitter emitter, cameo_type_def type, const cameo_char16 *name, uint32_t flags,
    const uint8_t *signature, uint32_t signature_size, cameo_element_type constant_type,
    const void *constant, uint32_t constant_length, cameo_field_def *field);

/// IMetaDataEmit::DefineProperty: see cameo_emit_define_property.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_property(
    cameo_emitter emitter, cameo_type_def type, const cameo_char16 *name, uint32_t flags,
    const uint8_t *signature, uint32_t signature_size, cameo_element_type constant_type,
    const void *constant, uint32_t constant_length, cameo_method_def setter,
    cameo_method_def getter, const cameo_method_def *others, cameo_property_def *property);

/// IMetaDataEmit::DefineParam: see cameo_emit_define_param.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_param(cameo_emitter emitter, cameo_method_def method,
                                                    uint32_t position, const cameo_char16 *name,
                                                    uint32_t flags,
                                                    cameo_element_type constant_type,
                                                    const void *constant, uint32_t constant_length,
                                                    cameo_param_def *param);

/// IMetaDataEmit::SetFieldProps: see cameo_emit_set_field_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_field_props(cameo_emitter emitter, cameo_field_def field,
                                                       uint32_t flags,
                                                       cameo_element_type constant_type,
                                                       const void *constant,
                                                       uint32_t constant_length);

/// IMetaDataEmit::SetPropertyProps: see cameo_emit_set_property_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_property_props(
    cameo_emitter emitter, cameo_property_def property, uint32_t flags,
    cameo_element_type constant_type, const void *constant, uint32_t constant_length,
    cameo_method_def setter, cameo_method_def getter, const cameo_method_def *others);

/// IMetaDataEmit::SetParamProps: see cameo_emit_set_param_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_param_props(cameo_emitter emitter, cameo_param_def param,
                                                       const cameo_char16 *name, uint32_t flags,
                                                       cameo_element_type constant_type,
                                                       const void *constant,
                                                       uint32_t constant_length);

/// IMetaDataEmit::DefineSecurityAttributeSet: see cameo_emit_define_security_attribute_set.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_security_attribute_set(
    cameo_emitter emitter, cameo_token owner, const cameo_security_attribute *attributes,
    uint32_t count, uint32_t *failed_index);

/// IMetaDataEmit::ApplyEditAndContinue: see cameo_emit_apply_edit_and_continue.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_apply_edit_and_continue(cameo_emitter emitter, void *delta);

/// IMetaDataEmit::TranslateSigWithScope: see cameo_emit_translate_sig_with_scope.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_translate_sig_with_scope(
    cameo_emitter emitter, void *source_assembly, const uint8_t *hash, uint32_t hash_size,
    void *source, const uint8_t *signature, uint32_t signature_size, void *assembly_emit,
    void *emit, uint8_t *translated, uint32_t translated_capacity, uint32_t *translated_length);

/// IMetaDataEmit::SetMethodImplFlags: see cameo_emit_set_method_impl_flags.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_method_impl_flags(cameo_emitter emitter,
                                                             cameo_method_def method,
                                                             uint32_t impl_flags);

/// IMetaDataEmit::SetFieldRVA: see cameo_emit_set_field_rva.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_field_rva(cameo_emitter emitter, cameo_field_def field,
                                                     uint32_t rva);

/// IMetaDataEmit::Merge: see cameo_emit_merge.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_merge(cameo_emitter emitter, void *source, void *token_map,
                                             void *handler);

/// IMetaDataEmit::MergeEnd: see cameo_emit_merge_end.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_merge_end(cameo_emitter emitter);

/// IMetaDataEmit2::DefineMethodSpec: see cameo_emit_define_method_spec.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_method_spec(cameo_emitter emitter,
                                                          cameo_token generic_method,
                                                          const uint8_t *signature,
                                                          uint32_t signature_size,
                                                          cameo_method_spec *method);

/// IMetaDataEmit2::GetDeltaSaveSize: see cameo_emit_get_delta_save_size.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_get_delta_save_size(cameo_emitter emitter, uint32_t accuracy,
                                                           uint32_t *size);

/// IMetaDataEmit2::SaveDelta: see cameo_emit_save_delta.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save_delta(cameo_emitter emitter, const cameo_char16 *path,
                                                  uint32_t flags);

/// IMetaDataEmit2::SaveDeltaToStream: see cameo_emit_save_delta_to_stream.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save_delta_to_stream(cameo_emitter emitter, void *stream,
                                                            uint32_t flags);

/// IMetaDataEmit2::SaveDeltaToMemory: see cameo_emit_save_delta_to_memory.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_save_delta_to_memory(cameo_emitter emitter, void *buffer,
                                                            uint32_t capacity);

/// IMetaDataEmit2::DefineGenericParam: see cameo_emit_define_generic_param.
CAMEO_MUST_USE cameo_hr
cameo_raw_emit_define_generic_param(cameo_emitter emitter, cameo_token owner, uint32_t position,
                                    uint32_t flags, const cameo_char16 *name, uint32_t reserved,
                                    const cameo_token *constraints, cameo_generic_param *param);

/// IMetaDataEmit2::SetGenericParamProps: see cameo_emit_set_generic_param_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_generic_param_props(
    cameo_emitter emitter, cameo_generic_param param, uint32_t flags, const cameo_char16 *name,
    uint32_t reserved, const cameo_token *constraints);

/// IMetaDataEmit2::ResetENCLog: see cameo_emit_reset_enc_log.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_reset_enc_log(cameo_emitter emitter);

#endif
