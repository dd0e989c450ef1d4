/// The raw layer, which cameo/raw.h explains. Reading a module's metadata, on any thread. Bytes in
/// a result belong to the module.
/// Generated from spec/import.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_IMPORT_H
#define CAMEO_GENERATED_RAW_IMPORT_H

#include <cameo/handles.h>

/// IMetaDataImport::CloseEnum. Frees the cursor of an enumeration.
void cameo_raw_md_close_enum(cameo_metadata md, void *cursor);

/// IMetaDataImport::CountEnum. The number of items in an enumeration that has begun.
CAMEO_MUST_USE cameo_hr cameo_raw_md_count_enum(cameo_metadata md, void *cursor, uint32_t *count);

/// IMetaDataImport::ResetEnum. Moves a cursor to an item, counted from 0.
CAMEO_MUST_USE cameo_hr cameo_raw_md_reset_enum(cameo_metadata md, void *cursor, uint32_t position);

/// IMetaDataImport::EnumTypeDefs: see cameo_md_enum_type_defs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_type_defs(cameo_metadata md, void **cursor,
                                                    cameo_type_def *types, uint32_t types_capacity,
                                                    uint32_t *types_length);

/// IMetaDataImport::EnumInterfaceImpls: see cameo_md_enum_interface_impls.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_interface_impls(cameo_metadata md, void **cursor,
                                                          cameo_type_def type,
                                                          cameo_interface_impl *impls,
                                                          uint32_t impls_capacity,
                                                          uint32_t *impls_length);

/// IMetaDataImport::EnumTypeRefs: see cameo_md_enum_type_refs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_type_refs(cameo_metadata md, void **cursor,
                                                    cameo_type_ref *types, uint32_t types_capacity,
                                                    uint32_t *types_length);

/// IMetaDataImport::FindTypeDefByName: see cameo_md_find_type_def_by_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_type_def_by_name(cameo_metadata md,
                                                           const cameo_char16 *name,
                                                           cameo_token enclosing,
                                                           cameo_type_def *type);

/// IMetaDataImport::GetScopeProps: see cameo_md_get_scope_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_scope_props(cameo_metadata md, cameo_char16 *name,
                                                     uint32_t name_capacity, uint32_t *name_length,
                                                     cameo_guid *mvid);

/// IMetaDataImport::GetModuleFromScope: see cameo_md_get_module_from_scope.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_module_from_scope(cameo_metadata md,
                                                           cameo_module_def *module);

/// IMetaDataImport::GetTypeDefProps: see cameo_md_get_type_def_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_type_def_props(cameo_metadata md, cameo_type_def type,
                                                        cameo_char16 *name, uint32_t name_capacity,
                                                        uint32_t *name_length, uint32_t *flags,
                                                        cameo_token *extends);

/// IMetaDataImport::GetInterfaceImplProps: see cameo_md_get_interface_impl_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_interface_impl_props(cameo_metadata md,
                                                              cameo_interface_impl impl,
                                                              cameo_type_def *type,
                                                              cameo_token *implemented);

/// IMetaDataImport::GetTypeRefProps: see cameo_md_get_type_ref_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_type_ref_props(cameo_metadata md, cameo_type_ref type,
                                                        cameo_token *scope, cameo_char16 *name,
                                                        uint32_t name_capacity,
                                                        uint32_t *name_length);

/// IMetaDataImport::ResolveTypeRef. Looks for a referenced type's definition by name alone, among
/// the modules whose metadata is open.
CAMEO_MUST_USE cameo_hr cameo_raw_md_resolve_type_ref(cameo_metadata md, cameo_type_ref type,
                                                      const cameo_guid *iid, void **object,
                                                      cameo_type_def *definition);

/// IMetaDataImport::EnumMembers: see cameo_md_enum_members.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_members(cameo_metadata md, void **cursor,
                                                  cameo_type_def type, cameo_token *members,
                                                  uint32_t members_capacity,
                                                  uint32_t *members_length);

/// IMetaDataImport::EnumMembersWithName: see cameo_md_enum_members_with_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_members_with_name(
    cameo_metadata md, void **cursor, cameo_type_def type, const cameo_char16 *name,
    cameo_token *members, uint32_t members_capacity, uint32_t *members_length);

/// IMetaDataImport::EnumMethods: see cameo_md_enum_methods.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_methods(cameo_metadata md, void **cursor,
                                                  cameo_type_def type, cameo_method_def *methods,
                                                  uint32_t methods_capacity,
                                                  uint32_t *methods_length);

/// IMetaDataImport::EnumMethodsWithName: see cameo_md_enum_methods_with_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_methods_with_name(
    cameo_metadata md, void **cursor, cameo_type_def type, const cameo_char16 *name,
    cameo_method_def *methods, uint32_t methods_capacity, uint32_t *methods_length);

/// IMetaDataImport::EnumFields: see cameo_md_enum_fields.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_fields(cameo_metadata md, void **cursor,
                                                 cameo_type_def type, cameo_field_def *fields,
                                                 uint32_t fields_capacity, uint32_t *fields_length);

/// IMetaDataImport::EnumFieldsWithName: see cameo_md_enum_fields_with_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_fields_with_name(
    cameo_metadata md, void **cursor, cameo_type_def type, const cameo_char16 *name,
    cameo_field_def *fields, uint32_t fields_capacity, uint32_t *fields_length);

/// IMetaDataImport::EnumParams: see cameo_md_enum_params.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_params(cameo_metadata md, void **cursor,
                                                 cameo_method_def method, cameo_param_def *params,
                                                 uint32_t params_capacity, uint32_t *params_length);

/// IMetaDataImport::EnumMemberRefs: see cameo_md_enum_member_refs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_member_refs(cameo_metadata md, void **cursor,
                                                      cameo_token parent, cameo_member_ref *members,
                                                      uint32_t members_capacity,
                                                      uint32_t *members_length);

/// IMetaDataImport::EnumMethodImpls. The explicit overrides of a type, as two arrays of `capacity`
/// tokens.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_method_impls(cameo_metadata md, void **cursor,
                                                       cameo_type_def type, cameo_token *bodies,
                                                       cameo_token *declarations, uint32_t capacity,
                                                       uint32_t *count);

/// IMetaDataImport::EnumPermissionSets: see cameo_md_enum_permission_sets.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_permission_sets(cameo_metadata md, void **cursor,
                                                          cameo_token owner, uint32_t action,
                                                          cameo_permission *sets,
                                                          uint32_t sets_capacity,
                                                          uint32_t *sets_length);

/// IMetaDataImport::FindMember: see cameo_md_find_member.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_member(cameo_metadata md, cameo_type_def type,
                                                 const cameo_char16 *name, const uint8_t *signature,
                                                 uint32_t signature_size, cameo_token *member);

/// IMetaDataImport::FindMethod: see cameo_md_find_method.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_method(cameo_metadata md, cameo_type_def type,
                                                 const cameo_char16 *name, const uint8_t *signature,
                                                 uint32_t signature_size, cameo_method_def *method);

/// IMetaDataImport::FindField: see cameo_md_find_field.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_field(cameo_metadata md, cameo_type_def type,
                                                const cameo_char16 *name, const uint8_t *signature,
                                                uint32_t signature_size, cameo_field_def *field);

/// IMetaDataImport::FindMemberRef: see cameo_md_find_member_ref.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_member_ref(cameo_metadata md, cameo_token parent,
                                                     const cameo_char16 *name,
                                                     const uint8_t *signature,
                                                     uint32_t signature_size,
                                                     cameo_member_ref *member);

/// IMetaDataImport::GetMethodProps: see cameo_md_get_method_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_method_props(cameo_metadata md, cameo_method_def method,
                                                      cameo_type_def *type, cameo_char16 *name,
                                                      uint32_t name_capacity, uint32_t *name_length,
                                                      uint32_t *flags, const uint8_t **signature,
                                                      uint32_t *signature_size, uint32_t *rva,
                                                      uint32_t *impl_flags);

/// IMetaDataImport::GetMemberRefProps: see cameo_md_get_member_ref_props.
CAMEO_MUST_USE cameo_hr
cameo_raw_md_get_member_ref_props(cameo_metadata md, cameo_member_ref member, cameo_token *parent,
                                  cameo_char16 *name, uint32_t name_capacity, uint32_t *name_length,
                                  const uint8_t **signature, uint32_t *signature_size);

/// IMetaDataImport::EnumProperties: see cameo_md_enum_properties.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_properties(cameo_metadata md, void **cursor,
                                                     cameo_type_def type,
                                                     cameo_property_def *properties,
                                                     uint32_t properties_capacity,
                                                     uint32_t *properties_length);

/// IMetaDataImport::EnumEvents: see cameo_md_enum_events.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_events(cameo_metadata md, void **cursor,
                                                 cameo_type_def type, cameo_event_def *events,
                                                 uint32_t events_capacity, uint32_t *events_length);

/// IMetaDataImport::GetEventProps: see cameo_md_get_event_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_event_props(
    cameo_metadata md, cameo_event_def event, cameo_type_def *type, cameo_char16 *name,
    uint32_t name_capacity, uint32_t *name_length, uint32_t *flags, cameo_token *handler_type,
    cameo_method_def *add, cameo_method_def *remove, cameo_method_def *raise,
    cameo_method_def *others, uint32_t others_capacity, uint32_t *others_length);

/// IMetaDataImport::EnumMethodSemantics: see cameo_md_enum_method_semantics.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_method_semantics(cameo_metadata md, void **cursor,
                                                           cameo_method_def method,
                                                           cameo_token *owners,
                                                           uint32_t owners_capacity,
                                                           uint32_t *owners_length);

/// IMetaDataImport::GetMethodSemantics: see cameo_md_get_method_semantics.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_method_semantics(cameo_metadata md,
                                                          cameo_method_def method,
                                                          cameo_token owner, uint32_t *semantics);

/// IMetaDataImport::GetClassLayout: see cameo_md_get_class_layout.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_class_layout(cameo_metadata md, cameo_type_def type,
                                                      uint32_t *packing, cameo_field_offset *fields,
                                                      uint32_t fields_capacity,
                                                      uint32_t *fields_length, uint32_t *size);

/// IMetaDataImport::GetFieldMarshal: see cameo_md_get_field_marshal.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_field_marshal(cameo_metadata md, cameo_token owner,
                                                       const uint8_t **native_type,
                                                       uint32_t *native_type_size);

/// IMetaDataImport::GetRVA: see cameo_md_get_rva.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_rva(cameo_metadata md, cameo_token member, uint32_t *rva,
                                             uint32_t *impl_flags);

/// IMetaDataImport::GetPermissionSetProps: see cameo_md_get_permission_set_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_permission_set_props(cameo_metadata md,
                                                              cameo_permission set,
                                                              uint32_t *action,
                                                              const uint8_t **blob,
                                                              uint32_t *blob_size);

/// IMetaDataImport::GetSigFromToken: see cameo_md_get_sig_from_token.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_sig_from_token(cameo_metadata md,
                                                        cameo_signature_token token,
                                                        const uint8_t **signature,
                                                        uint32_t *signature_size);

/// IMetaDataImport::GetModuleRefProps: see cameo_md_get_module_ref_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_module_ref_props(cameo_metadata md,
                                                          cameo_module_ref module,
                                                          cameo_char16 *name,
                                                          uint32_t name_capacity,
                                                          uint32_t *name_length);

/// IMetaDataImport::EnumModuleRefs: see cameo_md_enum_module_refs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_module_refs(cameo_metadata md, void **cursor,
                                                      cameo_module_ref *modules,
                                                      uint32_t modules_capacity,
                                                      uint32_t *modules_length);

/// IMetaDataImport::GetTypeSpecFromToken: see cameo_md_get_type_spec_from_token.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_type_spec_from_token(cameo_metadata md,
                                                              cameo_type_spec type,
                                                              const uint8_t **signature,
                                                              uint32_t *signature_size);

/// IMetaDataImport::GetNameFromToken: see cameo_md_get_name_from_token.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_name_from_token(cameo_metadata md, cameo_token token,
                                                         const char **name);

/// IMetaDataImport::EnumUnresolvedMethods: see cameo_md_enum_unresolved_methods.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_unresolved_methods(cameo_metadata md, void **cursor,
                                                             cameo_token *methods,
                                                             uint32_t methods_capacity,
                                                             uint32_t *methods_length);

/// IMetaDataImport::GetUserString. A string literal. No NUL is counted or written.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_user_string(cameo_metadata md, cameo_user_string token,
                                                     cameo_char16 *text, uint32_t text_capacity,
                                                     uint32_t *text_length);

/// IMetaDataImport::GetPinvokeMap: see cameo_md_get_pinvoke_map.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_pinvoke_map(cameo_metadata md, cameo_token method,
                                                     uint32_t *flags, cameo_char16 *name,
                                                     uint32_t name_capacity, uint32_t *name_length,
                                                     cameo_module_ref *library);

/// IMetaDataImport::EnumSignatures: see cameo_md_enum_signatures.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_signatures(cameo_metadata md, void **cursor,
                                                     cameo_signature_token *signatures,
                                                     uint32_t signatures_capacity,
                                                     uint32_t *signatures_length);

/// IMetaDataImport::EnumTypeSpecs: see cameo_md_enum_type_specs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_type_specs(cameo_metadata md, void **cursor,
                                                     cameo_type_spec *types,
                                                     uint32_t types_capacity,
                                                     uint32_t *types_length);

/// IMetaDataImport::EnumUserStrings: see cameo_md_enum_user_strings.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_user_strings(cameo_metadata md, void **cursor,
                                                       cameo_user_string *strings,
                                                       uint32_t strings_capacity,
                                                       uint32_t *strings_length);

/// IMetaDataImport::GetParamForMethodIndex: see cameo_md_get_param_for_method_index.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_param_for_method_index(cameo_metadata md,
                                                                cameo_method_def method,
                                                                uint32_t position,
                                                                cameo_param_def *param);

/// IMetaDataImport::EnumCustomAttributes: see cameo_md_enum_custom_attributes.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_custom_attributes(
    cameo_metadata md, void **cursor, cameo_token owner, cameo_token constructor,
    cameo_custom_attribute *attributes, uint32_t attributes_capacity, uint32_t *attributes_length);

/// IMetaDataImport::GetCustomAttributeProps: see cameo_md_get_custom_attribute_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_custom_attribute_props(
    cameo_metadata md, cameo_custom_attribute attribute, cameo_token *owner,
    cameo_token *constructor, const uint8_t **blob, uint32_t *blob_size);

/// IMetaDataImport::FindTypeRef: see cameo_md_find_type_ref.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_type_ref(cameo_metadata md, cameo_token scope,
                                                   const cameo_char16 *name, cameo_type_ref *type);

/// IMetaDataImport::GetMemberProps: see cameo_md_get_member_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_member_props(
    cameo_metadata md, cameo_token member, cameo_type_def *type, cameo_char16 *name,
    uint32_t name_capacity, uint32_t *name_length, uint32_t *flags, const uint8_t **signature,
    uint32_t *signature_size, uint32_t *rva, uint32_t *impl_flags,
    cameo_element_type *constant_type, const void **constant, uint32_t *constant_length);

/// IMetaDataImport::GetFieldProps: see cameo_md_get_field_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_field_props(
    cameo_metadata md, cameo_field_def field, cameo_type_def *type, cameo_char16 *name,
    uint32_t name_capacity, uint32_t *name_length, uint32_t *flags, const uint8_t **signature,
    uint32_t *signature_size, cameo_element_type *constant_type, const void **constant,
    uint32_t *constant_length);

/// IMetaDataImport::GetPropertyProps: see cameo_md_get_property_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_property_props(
    cameo_metadata md, cameo_property_def property, cameo_type_def *type, cameo_char16 *name,
    uint32_t name_capacity, uint32_t *name_length, uint32_t *flags, const uint8_t **signature,
    uint32_t *signature_size, cameo_element_type *constant_type, const void **constant,
    uint32_t *constant_length, cameo_method_def *setter, cameo_method_def *getter,
    cameo_method_def *others, uint32_t others_capacity, uint32_t *others_length);

/// IMetaDataImport::GetParamProps: see cameo_md_get_param_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_param_props(
    cameo_metadata md, cameo_param_def param, cameo_method_def *method, uint32_t *position,
    cameo_char16 *name, uint32_t name_capacity, uint32_t *name_length, uint32_t *flags,
    cameo_element_type *constant_type, const void **constant, uint32_t *constant_length);

/// IMetaDataImport::GetCustomAttributeByName: see cameo_md_get_custom_attribute_by_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_custom_attribute_by_name(cameo_metadata md,
                                                                  cameo_token owner,
                                                                  const cameo_char16 *name,
                                                                  const uint8_t **blob,
                                                                  uint32_t *blob_size);

/// IMetaDataImport::IsValidToken. Whether a token points to a row that exists.
CAMEO_MUST_USE cameo_bool32 cameo_raw_md_is_valid_token(cameo_metadata md, cameo_token token);

/// IMetaDataImport::GetNestedClassProps: see cameo_md_get_nested_class_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_nested_class_props(cameo_metadata md, cameo_type_def type,
                                                            cameo_type_def *enclosing);

/// IMetaDataImport::GetNativeCallConvFromSig: see cameo_md_get_native_call_conv_from_sig.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_native_call_conv_from_sig(cameo_metadata md,
                                                                   const uint8_t *signature,
                                                                   uint32_t signature_size,
                                                                   uint32_t *convention);

/// IMetaDataImport::IsGlobal: see cameo_md_is_global.
CAMEO_MUST_USE cameo_hr cameo_raw_md_is_global(cameo_metadata md, cameo_token token,
                                               cameo_bool32 *is_global);

/// IMetaDataImport2::EnumGenericParams: see cameo_md_enum_generic_params.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_generic_params(cameo_metadata md, void **cursor,
                                                         cameo_token owner,
                                                         cameo_generic_param *params,
                                                         uint32_t params_capacity,
                                                         uint32_t *params_length);

/// IMetaDataImport2::GetGenericParamProps: see cameo_md_get_generic_param_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_generic_param_props(
    cameo_metadata md, cameo_generic_param param, uint32_t *position, uint32_t *flags,
    cameo_token *owner, void *reserved, cameo_char16 *name, uint32_t name_capacity,
    uint32_t *name_length);

/// IMetaDataImport2::GetMethodSpecProps: see cameo_md_get_method_spec_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_method_spec_props(cameo_metadata md,
                                                           cameo_method_spec method,
                                                           cameo_token *generic_method,
                                                           const uint8_t **signature,
                                                           uint32_t *signature_size);

/// IMetaDataImport2::EnumGenericParamConstraints: see cameo_md_enum_generic_param_constraints.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_generic_param_constraints(
    cameo_metadata md, void **cursor, cameo_generic_param param,
    cameo_generic_param_constraint *constraints, uint32_t constraints_capacity,
    uint32_t *constraints_length);

/// IMetaDataImport2::GetGenericParamConstraintProps: see
/// cameo_md_get_generic_param_constraint_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_generic_param_constraint_props(
    cameo_metadata md, cameo_generic_param_constraint constraint, cameo_generic_param *param,
    cameo_token *type);

/// IMetaDataImport2::GetPEKind: see cameo_md_get_pe_kind.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_pe_kind(cameo_metadata md, uint32_t *kind,
                                                 uint32_t *machine);

/// IMetaDataImport2::GetVersionString: see cameo_md_get_version_string.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_version_string(cameo_metadata md, cameo_char16 *version,
                                                        uint32_t version_capacity,
                                                        uint32_t *version_length);

/// IMetaDataImport2::EnumMethodSpecs. The module's constructions of generic methods. Pass a nil
/// token: given a method, CoreCLR misses some, as it takes the table to be sorted.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_method_specs(cameo_metadata md, void **cursor,
                                                       cameo_token generic_method,
                                                       cameo_method_spec *methods,
                                                       uint32_t methods_capacity,
                                                       uint32_t *methods_length);

#endif
