/// Reading a module's metadata, on any thread. Bytes in a result belong to the module.
/// Generated from spec/import.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_IMPORT_H
#define CAMEO_GENERATED_IMPORT_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// IMetaDataImport::EnumTypeDefs. The types that the module defines, nested ones too, without
/// <Module>.
CAMEO_MUST_USE cameo_type_def_list_result cameo_md_enum_type_defs(cameo_scope *s,
                                                                  cameo_metadata md);

/// IMetaDataImport::EnumInterfaceImpls. The interfaces that a type lists.
CAMEO_MUST_USE cameo_interface_impl_list_result cameo_md_enum_interface_impls(cameo_scope *s,
                                                                              cameo_metadata md,
                                                                              cameo_type_def type);

/// IMetaDataImport::EnumTypeRefs. The types that the module refers to.
CAMEO_MUST_USE cameo_type_ref_list_result cameo_md_enum_type_refs(cameo_scope *s,
                                                                  cameo_metadata md);

/// IMetaDataImport::FindTypeDefByName. The type with this name and namespace. For a nested type
/// give its bare name and its enclosing type; otherwise a nil token.
CAMEO_MUST_USE cameo_type_def_result cameo_md_find_type_def_by_name(cameo_scope *s,
                                                                    cameo_metadata md,
                                                                    const char *name,
                                                                    cameo_token enclosing);

/// What cameo_md_get_scope_props gives.
typedef struct cameo_scope_props {
    const char *name;
    cameo_guid mvid;
} cameo_scope_props;
CAMEO_RESULT(cameo_scope_props);

/// IMetaDataImport::GetScopeProps. The module's name, and the GUID of this build of it.
CAMEO_MUST_USE cameo_scope_props_result cameo_md_get_scope_props(cameo_scope *s, cameo_metadata md);

/// IMetaDataImport::GetModuleFromScope. The token of the module itself.
CAMEO_MUST_USE cameo_module_def_result cameo_md_get_module_from_scope(cameo_scope *s,
                                                                      cameo_metadata md);

/// What cameo_md_get_type_def_props gives.
typedef struct cameo_type_def_props {
    const char *name;
    uint32_t flags;
    cameo_token extends;
} cameo_type_def_props;
CAMEO_RESULT(cameo_type_def_props);

/// IMetaDataImport::GetTypeDefProps. A type's name with its namespace, its attributes and its base
/// type. A nested type has a bare name.
CAMEO_MUST_USE cameo_type_def_props_result cameo_md_get_type_def_props(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_type_def type);

/// What cameo_md_get_interface_impl_props gives.
typedef struct cameo_interface_impl_props {
    cameo_type_def type;
    cameo_token implemented;
} cameo_interface_impl_props;
CAMEO_RESULT(cameo_interface_impl_props);

/// IMetaDataImport::GetInterfaceImplProps. Which type implements which interface.
CAMEO_MUST_USE cameo_interface_impl_props_result
cameo_md_get_interface_impl_props(cameo_scope *s, cameo_metadata md, cameo_interface_impl impl);

/// What cameo_md_get_type_ref_props gives.
typedef struct cameo_type_ref_props {
    cameo_token scope;
    const char *name;
} cameo_type_ref_props;
CAMEO_RESULT(cameo_type_ref_props);

/// IMetaDataImport::GetTypeRefProps. Where a referenced type is to be found, and its name with its
/// namespace.
CAMEO_MUST_USE cameo_type_ref_props_result cameo_md_get_type_ref_props(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_type_ref type);

/// IMetaDataImport::EnumMembers. The methods and fields that a type declares.
CAMEO_MUST_USE cameo_token_list_result cameo_md_enum_members(cameo_scope *s, cameo_metadata md,
                                                             cameo_type_def type);

/// IMetaDataImport::EnumMembersWithName. The methods and fields of this name that a type declares.
CAMEO_MUST_USE cameo_token_list_result cameo_md_enum_members_with_name(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_type_def type,
                                                                       const char *name);

/// IMetaDataImport::EnumMethods. The methods that a type declares.
CAMEO_MUST_USE cameo_method_def_list_result cameo_md_enum_methods(cameo_scope *s, cameo_metadata md,
                                                                  cameo_type_def type);

/// IMetaDataImport::EnumMethodsWithName. The overloads of this name that a type declares.
CAMEO_MUST_USE cameo_method_def_list_result cameo_md_enum_methods_with_name(cameo_scope *s,
                                                                            cameo_metadata md,
                                                                            cameo_type_def type,
                                                                            const char *name);

/// IMetaDataImport::EnumFields. The fields that a type declares.
CAMEO_MUST_USE cameo_field_def_list_result cameo_md_enum_fields(cameo_scope *s, cameo_metadata md,
                                                                cameo_type_def type);

/// IMetaDataImport::EnumFieldsWithName. The fields of this name that a type declares.
CAMEO_MUST_USE cameo_field_def_list_result cameo_md_enum_fields_with_name(cameo_scope *s,
                                                                          cameo_metadata md,
                                                                          cameo_type_def type,
                                                                          const char *name);

/// IMetaDataImport::EnumParams. The parameters of a method that have names or attributes.
CAMEO_MUST_USE cameo_param_def_list_result cameo_md_enum_params(cameo_scope *s, cameo_metadata md,
                                                                cameo_method_def method);

/// IMetaDataImport::EnumMemberRefs. The module's references to the members of one type.
CAMEO_MUST_USE cameo_member_ref_list_result cameo_md_enum_member_refs(cameo_scope *s,
                                                                      cameo_metadata md,
                                                                      cameo_token parent);

/// IMetaDataImport::EnumPermissionSets. The security sets of a type, method or assembly; action 0
/// is any.
CAMEO_MUST_USE cameo_permission_list_result cameo_md_enum_permission_sets(cameo_scope *s,
                                                                          cameo_metadata md,
                                                                          cameo_token owner,
                                                                          uint32_t action);

/// IMetaDataImport::FindMember. The method or field with this name and signature; an empty
/// signature matches any. One with no access flag is not found.
CAMEO_MUST_USE cameo_token_result cameo_md_find_member(cameo_scope *s, cameo_metadata md,
                                                       cameo_type_def type, const char *name,
                                                       cameo_bytes signature);

/// IMetaDataImport::FindMethod. The method with this name and signature; an empty signature matches
/// any.
CAMEO_MUST_USE cameo_method_def_result cameo_md_find_method(cameo_scope *s, cameo_metadata md,
                                                            cameo_type_def type, const char *name,
                                                            cameo_bytes signature);

/// IMetaDataImport::FindField. The field with this name and signature; an empty signature matches
/// any. One with no access flag is not found.
CAMEO_MUST_USE cameo_field_def_result cameo_md_find_field(cameo_scope *s, cameo_metadata md,
                                                          cameo_type_def type, const char *name,
                                                          cameo_bytes signature);

/// IMetaDataImport::FindMemberRef. The reference to the member with this name and signature.
CAMEO_MUST_USE cameo_member_ref_result cameo_md_find_member_ref(cameo_scope *s, cameo_metadata md,
                                                                cameo_token parent,
                                                                const char *name,
                                                                cameo_bytes signature);

/// What cameo_md_get_method_props gives.
typedef struct cameo_method_props {
    cameo_type_def type;
    const char *name;
    uint32_t flags;
    cameo_bytes signature;
    uint32_t rva;
    uint32_t impl_flags;
} cameo_method_props;
CAMEO_RESULT(cameo_method_props);

/// IMetaDataImport::GetMethodProps. A method's type, name, attributes and signature, and where its
/// body is.
CAMEO_MUST_USE cameo_method_props_result cameo_md_get_method_props(cameo_scope *s,
                                                                   cameo_metadata md,
                                                                   cameo_method_def method);

/// What cameo_md_get_member_ref_props gives.
typedef struct cameo_member_ref_props {
    cameo_token parent;
    const char *name;
    cameo_bytes signature;
} cameo_member_ref_props;
CAMEO_RESULT(cameo_member_ref_props);

/// IMetaDataImport::GetMemberRefProps. The type, name and signature of a referenced method or
/// field.
CAMEO_MUST_USE cameo_member_ref_props_result cameo_md_get_member_ref_props(cameo_scope *s,
                                                                           cameo_metadata md,
                                                                           cameo_member_ref member);

/// IMetaDataImport::EnumProperties. The properties that a type declares.
CAMEO_MUST_USE cameo_property_def_list_result cameo_md_enum_properties(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_type_def type);

/// IMetaDataImport::EnumEvents. The events that a type declares.
CAMEO_MUST_USE cameo_event_def_list_result cameo_md_enum_events(cameo_scope *s, cameo_metadata md,
                                                                cameo_type_def type);

/// What cameo_md_get_event_props gives.
typedef struct cameo_event_props {
    cameo_type_def type;
    const char *name;
    uint32_t flags;
    cameo_token handler_type;
    cameo_method_def add;
    cameo_method_def remove;
    cameo_method_def raise;
    cameo_method_def_list others;
} cameo_event_props;
CAMEO_RESULT(cameo_event_props);

/// IMetaDataImport::GetEventProps. An event's type, name, delegate type and accessors.
CAMEO_MUST_USE cameo_event_props_result cameo_md_get_event_props(cameo_scope *s, cameo_metadata md,
                                                                 cameo_event_def event);

/// IMetaDataImport::EnumMethodSemantics. The properties and events that a method is an accessor of.
CAMEO_MUST_USE cameo_token_list_result cameo_md_enum_method_semantics(cameo_scope *s,
                                                                      cameo_metadata md,
                                                                      cameo_method_def method);

/// IMetaDataImport::GetMethodSemantics. What a method does for a property or event, as
/// CAMEO_SEMANTICS_GETTER and the like.
CAMEO_MUST_USE cameo_u32_result cameo_md_get_method_semantics(cameo_scope *s, cameo_metadata md,
                                                              cameo_method_def method,
                                                              cameo_token owner);

/// What cameo_md_get_class_layout gives.
typedef struct cameo_declared_layout {
    uint32_t packing;
    cameo_field_offset_list fields;
    uint32_t size;
} cameo_declared_layout;
CAMEO_RESULT(cameo_declared_layout);

/// IMetaDataImport::GetClassLayout. The layout that a type declares with [StructLayout]. A field
/// with no declared offset has UINT32_MAX.
CAMEO_MUST_USE cameo_declared_layout_result cameo_md_get_class_layout(cameo_scope *s,
                                                                      cameo_metadata md,
                                                                      cameo_type_def type);

/// IMetaDataImport::GetFieldMarshal. The [MarshalAs] of a field or parameter.
CAMEO_MUST_USE cameo_bytes_result cameo_md_get_field_marshal(cameo_scope *s, cameo_metadata md,
                                                             cameo_token owner);

/// What cameo_md_get_rva gives.
typedef struct cameo_rva_props {
    uint32_t rva;
    uint32_t impl_flags;
} cameo_rva_props;
CAMEO_RESULT(cameo_rva_props);

/// IMetaDataImport::GetRVA. Where in the image a method's body or a field's data is.
CAMEO_MUST_USE cameo_rva_props_result cameo_md_get_rva(cameo_scope *s, cameo_metadata md,
                                                       cameo_token member);

/// What cameo_md_get_permission_set_props gives.
typedef struct cameo_permission_props {
    uint32_t action;
    cameo_bytes blob;
} cameo_permission_props;
CAMEO_RESULT(cameo_permission_props);

/// IMetaDataImport::GetPermissionSetProps. A security set's action and contents.
CAMEO_MUST_USE cameo_permission_props_result
cameo_md_get_permission_set_props(cameo_scope *s, cameo_metadata md, cameo_permission set);

/// IMetaDataImport::GetSigFromToken. The signature of a method's locals, or of an indirect call.
CAMEO_MUST_USE cameo_bytes_result cameo_md_get_sig_from_token(cameo_scope *s, cameo_metadata md,
                                                              cameo_signature_token token);

/// IMetaDataImport::GetModuleRefProps. The name of a referenced module or native library.
CAMEO_MUST_USE cameo_string_result cameo_md_get_module_ref_props(cameo_scope *s, cameo_metadata md,
                                                                 cameo_module_ref module);

/// IMetaDataImport::EnumModuleRefs. The modules and native libraries that the module refers to.
CAMEO_MUST_USE cameo_module_ref_list_result cameo_md_enum_module_refs(cameo_scope *s,
                                                                      cameo_metadata md);

/// IMetaDataImport::GetTypeSpecFromToken. The signature of a constructed type.
CAMEO_MUST_USE cameo_bytes_result cameo_md_get_type_spec_from_token(cameo_scope *s,
                                                                    cameo_metadata md,
                                                                    cameo_type_spec type);

/// IMetaDataImport::GetNameFromToken. The bare name of a type or member, just as the module holds
/// it: it is not checked to be UTF-8.
CAMEO_MUST_USE cameo_string_result cameo_md_get_name_from_token(cameo_scope *s, cameo_metadata md,
                                                                cameo_token token);

/// IMetaDataImport::EnumUnresolvedMethods. The methods that were declared and not given a body. It
/// is for compilers.
CAMEO_MUST_USE cameo_token_list_result cameo_md_enum_unresolved_methods(cameo_scope *s,
                                                                        cameo_metadata md);

/// What cameo_md_get_pinvoke_map gives.
typedef struct cameo_pinvoke_props {
    uint32_t flags;
    const char *name;
    cameo_module_ref library;
} cameo_pinvoke_props;
CAMEO_RESULT(cameo_pinvoke_props);

/// IMetaDataImport::GetPinvokeMap. How a P/Invoke is bound: its flags, entry point and library.
CAMEO_MUST_USE cameo_pinvoke_props_result cameo_md_get_pinvoke_map(cameo_scope *s,
                                                                   cameo_metadata md,
                                                                   cameo_token method);

/// IMetaDataImport::EnumSignatures. The module's signatures of locals and indirect calls.
CAMEO_MUST_USE cameo_signature_token_list_result cameo_md_enum_signatures(cameo_scope *s,
                                                                          cameo_metadata md);

/// IMetaDataImport::EnumTypeSpecs. The module's constructed types.
CAMEO_MUST_USE cameo_type_spec_list_result cameo_md_enum_type_specs(cameo_scope *s,
                                                                    cameo_metadata md);

/// IMetaDataImport::EnumUserStrings. The module's string literals.
CAMEO_MUST_USE cameo_user_string_list_result cameo_md_enum_user_strings(cameo_scope *s,
                                                                        cameo_metadata md);

/// IMetaDataImport::GetParamForMethodIndex. A method's parameter, counted from 1; 0 is the return
/// value.
CAMEO_MUST_USE cameo_param_def_result cameo_md_get_param_for_method_index(cameo_scope *s,
                                                                          cameo_metadata md,
                                                                          cameo_method_def method,
                                                                          uint32_t position);

/// IMetaDataImport::EnumCustomAttributes. The attributes of `owner` that use `constructor`; a nil
/// token for either matches any.
CAMEO_MUST_USE cameo_custom_attribute_list_result cameo_md_enum_custom_attributes(
    cameo_scope *s, cameo_metadata md, cameo_token owner, cameo_token constructor);

/// What cameo_md_get_custom_attribute_props gives.
typedef struct cameo_custom_attribute_props {
    cameo_token owner;
    cameo_token constructor;
    cameo_bytes blob;
} cameo_custom_attribute_props;
CAMEO_RESULT(cameo_custom_attribute_props);

/// IMetaDataImport::GetCustomAttributeProps. What an attribute is on, its constructor and its
/// arguments.
CAMEO_MUST_USE cameo_custom_attribute_props_result cameo_md_get_custom_attribute_props(
    cameo_scope *s, cameo_metadata md, cameo_custom_attribute attribute);

/// IMetaDataImport::FindTypeRef. The reference to the type with this name and namespace in `scope`.
CAMEO_MUST_USE cameo_type_ref_result cameo_md_find_type_ref(cameo_scope *s, cameo_metadata md,
                                                            cameo_token scope, const char *name);

/// What cameo_md_get_member_props gives.
typedef struct cameo_member_props {
    cameo_type_def type;
    const char *name;
    uint32_t flags;
    cameo_bytes signature;
    uint32_t rva;
    uint32_t impl_flags;
    cameo_constant constant;
} cameo_member_props;
CAMEO_RESULT(cameo_member_props);

/// IMetaDataImport::GetMemberProps. What cameo_md_get_method_props or cameo_md_get_field_props
/// gives, for either kind of token.
CAMEO_MUST_USE cameo_member_props_result cameo_md_get_member_props(cameo_scope *s,
                                                                   cameo_metadata md,
                                                                   cameo_token member);

/// What cameo_md_get_field_props gives.
typedef struct cameo_field_props {
    cameo_type_def type;
    const char *name;
    uint32_t flags;
    cameo_bytes signature;
    cameo_constant constant;
} cameo_field_props;
CAMEO_RESULT(cameo_field_props);

/// IMetaDataImport::GetFieldProps. A field's type, name, attributes and signature, and its value if
/// it is a constant.
CAMEO_MUST_USE cameo_field_props_result cameo_md_get_field_props(cameo_scope *s, cameo_metadata md,
                                                                 cameo_field_def field);

/// What cameo_md_get_property_props gives.
typedef struct cameo_property_props {
    cameo_type_def type;
    const char *name;
    uint32_t flags;
    cameo_bytes signature;
    cameo_constant constant;
    cameo_method_def setter;
    cameo_method_def getter;
    cameo_method_def_list others;
} cameo_property_props;
CAMEO_RESULT(cameo_property_props);

/// IMetaDataImport::GetPropertyProps. A property's type, name, signature and accessors.
CAMEO_MUST_USE cameo_property_props_result cameo_md_get_property_props(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_property_def property);

/// What cameo_md_get_param_props gives.
typedef struct cameo_param_props {
    cameo_method_def method;
    uint32_t position;
    const char *name;
    uint32_t flags;
    cameo_constant constant;
} cameo_param_props;
CAMEO_RESULT(cameo_param_props);

/// IMetaDataImport::GetParamProps. A parameter's method, position, name, attributes and default
/// value.
CAMEO_MUST_USE cameo_param_props_result cameo_md_get_param_props(cameo_scope *s, cameo_metadata md,
                                                                 cameo_param_def param);

/// IMetaDataImport::GetCustomAttributeByName. The arguments of the attribute with this type name;
/// CAMEO_S_FALSE if `owner` has none.
CAMEO_MUST_USE cameo_bytes_result cameo_md_get_custom_attribute_by_name(cameo_scope *s,
                                                                        cameo_metadata md,
                                                                        cameo_token owner,
                                                                        const char *name);

/// IMetaDataImport::GetNestedClassProps. The type that a nested type is in; CAMEO_E_RECORD_NOTFOUND
/// if it is in none.
CAMEO_MUST_USE cameo_type_def_result cameo_md_get_nested_class_props(cameo_scope *s,
                                                                     cameo_metadata md,
                                                                     cameo_type_def type);

/// IMetaDataImport::GetNativeCallConvFromSig. The native calling convention that a signature asks
/// for, as CAMEO_PINVOKE_CALL_CONV_CDECL and the like.
CAMEO_MUST_USE cameo_u32_result cameo_md_get_native_call_conv_from_sig(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_bytes signature);

/// IMetaDataImport::IsGlobal. Whether a type is <Module>, or a member belongs to it.
CAMEO_MUST_USE cameo_bool_result cameo_md_is_global(cameo_scope *s, cameo_metadata md,
                                                    cameo_token token);

/// IMetaDataImport2::EnumGenericParams. The type parameters of a type or method.
CAMEO_MUST_USE cameo_generic_param_list_result cameo_md_enum_generic_params(cameo_scope *s,
                                                                            cameo_metadata md,
                                                                            cameo_token owner);

/// What cameo_md_get_generic_param_props gives.
typedef struct cameo_generic_param_props {
    uint32_t position;
    uint32_t flags;
    cameo_token owner;
    const char *name;
} cameo_generic_param_props;
CAMEO_RESULT(cameo_generic_param_props);

/// IMetaDataImport2::GetGenericParamProps. A type parameter's position from 0, attributes, owner
/// and name.
CAMEO_MUST_USE cameo_generic_param_props_result
cameo_md_get_generic_param_props(cameo_scope *s, cameo_metadata md, cameo_generic_param param);

/// What cameo_md_get_method_spec_props gives.
typedef struct cameo_method_spec_props {
    cameo_token generic_method;
    cameo_bytes signature;
} cameo_method_spec_props;
CAMEO_RESULT(cameo_method_spec_props);

/// IMetaDataImport2::GetMethodSpecProps. A constructed method's generic method and type arguments.
CAMEO_MUST_USE cameo_method_spec_props_result
cameo_md_get_method_spec_props(cameo_scope *s, cameo_metadata md, cameo_method_spec method);

/// IMetaDataImport2::EnumGenericParamConstraints. The types that constrain a type parameter.
CAMEO_MUST_USE cameo_generic_param_constraint_list_result cameo_md_enum_generic_param_constraints(
    cameo_scope *s, cameo_metadata md, cameo_generic_param param);

/// What cameo_md_get_generic_param_constraint_props gives.
typedef struct cameo_constraint_props {
    cameo_generic_param param;
    cameo_token type;
} cameo_constraint_props;
CAMEO_RESULT(cameo_constraint_props);

/// IMetaDataImport2::GetGenericParamConstraintProps. Which type constrains which type parameter.
CAMEO_MUST_USE cameo_constraint_props_result cameo_md_get_generic_param_constraint_props(
    cameo_scope *s, cameo_metadata md, cameo_generic_param_constraint constraint);

/// What cameo_md_get_pe_kind gives.
typedef struct cameo_pe_props {
    uint32_t kind;
    uint32_t machine;
} cameo_pe_props;
CAMEO_RESULT(cameo_pe_props);

/// IMetaDataImport2::GetPEKind. What kind of code the image holds, as CAMEO_PE_IL_ONLY and the
/// like, and for which processor. For a loaded module, CoreCLR gives zeroes and CAMEO_S_FALSE.
CAMEO_MUST_USE cameo_pe_props_result cameo_md_get_pe_kind(cameo_scope *s, cameo_metadata md);

/// IMetaDataImport2::GetVersionString. The version of the metadata's format, such as "v4.0.30319".
CAMEO_MUST_USE cameo_string_result cameo_md_get_version_string(cameo_scope *s, cameo_metadata md);

#endif
