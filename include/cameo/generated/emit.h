/// Changing a module's metadata. The runtime copies what it is given. Add types and members in
/// module_load_finished, or later with cameo_apply_metadata; references may be added at any time.
/// Some calls are for compilers and debuggers: a loaded module answers those about deltas with
/// CAMEO_E_NOT_IN_ENC_MODE.
/// Generated from spec/emit.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_EMIT_H
#define CAMEO_GENERATED_EMIT_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// IMetaDataEmit::SetModuleProps. Renames the module.
CAMEO_MUST_USE cameo_hr cameo_emit_set_module_props(cameo_scope *s, cameo_emitter emitter,
                                                    const char *name);

/// IMetaDataEmit::Save. Writes the metadata to a file.
CAMEO_MUST_USE cameo_hr cameo_emit_save(cameo_scope *s, cameo_emitter emitter, const char *path);

/// IMetaDataEmit::SaveToStream. Writes the metadata to a COM IStream.
CAMEO_MUST_USE cameo_hr cameo_emit_save_to_stream(cameo_scope *s, cameo_emitter emitter,
                                                  void *stream);

/// IMetaDataEmit::GetSaveSize. How many bytes the saved metadata would take; `accuracy` is
/// CAMEO_SAVE_ACCURATE or CAMEO_SAVE_QUICK.
CAMEO_MUST_USE cameo_u32_result cameo_emit_get_save_size(cameo_scope *s, cameo_emitter emitter,
                                                         uint32_t accuracy);

/// IMetaDataEmit::DefineTypeDef. Adds a type. `interfaces` is null, or ends with a nil token.
CAMEO_MUST_USE cameo_type_def_result cameo_emit_define_type_def(cameo_scope *s,
                                                                cameo_emitter emitter,
                                                                const char *name, uint32_t flags,
                                                                cameo_token extends,
                                                                const cameo_token *interfaces);

/// IMetaDataEmit::DefineNestedType. Adds a nested type. `interfaces` is null, or ends with a nil
/// token.
CAMEO_MUST_USE cameo_type_def_result cameo_emit_define_nested_type(
    cameo_scope *s, cameo_emitter emitter, const char *name, uint32_t flags, cameo_token extends,
    const cameo_token *interfaces, cameo_type_def enclosing);

/// IMetaDataEmit::SetHandler. Gives a COM object to be told of errors and moved tokens. It is for
/// compilers.
CAMEO_MUST_USE cameo_hr cameo_emit_set_handler(cameo_scope *s, cameo_emitter emitter,
                                               void *handler);

/// IMetaDataEmit::DefineMethod. Adds a method to a type that is not loaded yet.
CAMEO_MUST_USE cameo_method_def_result cameo_emit_define_method(
    cameo_scope *s, cameo_emitter emitter, cameo_type_def type, const char *name, uint32_t flags,
    cameo_bytes signature, uint32_t rva, uint32_t impl_flags);

/// IMetaDataEmit::DefineMethodImpl. Makes one method an explicit override of another.
CAMEO_MUST_USE cameo_hr cameo_emit_define_method_impl(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_type_def type, cameo_token body,
                                                      cameo_token declaration);

/// IMetaDataEmit::DefineTypeRefByName. A reference to the type with this name and namespace in an
/// assembly or an enclosing type; the existing one, if there is one.
CAMEO_MUST_USE cameo_type_ref_result cameo_emit_define_type_ref_by_name(cameo_scope *s,
                                                                        cameo_emitter emitter,
                                                                        cameo_token scope,
                                                                        const char *name);

/// IMetaDataEmit::DefineImportType. A reference to a type of another module, with the assembly
/// reference that it needs. The hash may be empty.
CAMEO_MUST_USE cameo_type_ref_result cameo_emit_define_import_type(cameo_scope *s,
                                                                   cameo_emitter emitter,
                                                                   cameo_bytes hash,
                                                                   cameo_metadata source,
                                                                   cameo_type_def source_type);

/// IMetaDataEmit::DefineMemberRef. A reference to a method or field of a type.
CAMEO_MUST_USE cameo_member_ref_result cameo_emit_define_member_ref(cameo_scope *s,
                                                                    cameo_emitter emitter,
                                                                    cameo_token parent,
                                                                    const char *name,
                                                                    cameo_bytes signature);

/// IMetaDataEmit::DefineImportMember. A reference to a member of another module, with its signature
/// translated. The hash may be empty.
CAMEO_MUST_USE cameo_member_ref_result cameo_emit_define_import_member(
    cameo_scope *s, cameo_emitter emitter, cameo_bytes hash, cameo_metadata source,
    cameo_token source_member, cameo_token parent);

/// IMetaDataEmit::DefineEvent. Adds an event. `others` is null, or ends with a nil token.
CAMEO_MUST_USE cameo_event_def_result cameo_emit_define_event(
    cameo_scope *s, cameo_emitter emitter, cameo_type_def type, const char *name, uint32_t flags,
    cameo_token handler_type, cameo_method_def add, cameo_method_def remove, cameo_method_def raise,
    const cameo_method_def *others);

/// IMetaDataEmit::SetClassLayout. Declares a type's layout. `fields` is null, or ends with the nil
/// field token 0x04000000.
CAMEO_MUST_USE cameo_hr cameo_emit_set_class_layout(cameo_scope *s, cameo_emitter emitter,
                                                    cameo_type_def type, uint32_t packing,
                                                    const cameo_field_offset *fields,
                                                    uint32_t size);

/// IMetaDataEmit::DeleteClassLayout. Removes a type's declared layout.
CAMEO_MUST_USE cameo_hr cameo_emit_delete_class_layout(cameo_scope *s, cameo_emitter emitter,
                                                       cameo_type_def type);

/// IMetaDataEmit::SetFieldMarshal. Sets the [MarshalAs] of a field or parameter.
CAMEO_MUST_USE cameo_hr cameo_emit_set_field_marshal(cameo_scope *s, cameo_emitter emitter,
                                                     cameo_token owner, cameo_bytes native_type);

/// IMetaDataEmit::DeleteFieldMarshal. Removes the [MarshalAs] of a field or parameter.
CAMEO_MUST_USE cameo_hr cameo_emit_delete_field_marshal(cameo_scope *s, cameo_emitter emitter,
                                                        cameo_token owner);

/// IMetaDataEmit::DefinePermissionSet. Adds a security set to a type, method or assembly.
CAMEO_MUST_USE cameo_permission_result cameo_emit_define_permission_set(
    cameo_scope *s, cameo_emitter emitter, cameo_token owner, uint32_t action, cameo_bytes blob);

/// IMetaDataEmit::SetRVA. Sets where in the image a method's body is.
CAMEO_MUST_USE cameo_hr cameo_emit_set_rva(cameo_scope *s, cameo_emitter emitter,
                                           cameo_method_def method, uint32_t rva);

/// IMetaDataEmit::GetTokenFromSig. A token for a signature of locals, or of an indirect call.
CAMEO_MUST_USE cameo_signature_token_result cameo_emit_get_token_from_sig(cameo_scope *s,
                                                                          cameo_emitter emitter,
                                                                          cameo_bytes signature);

/// IMetaDataEmit::DefineModuleRef. A reference to a module or native library.
CAMEO_MUST_USE cameo_module_ref_result cameo_emit_define_module_ref(cameo_scope *s,
                                                                    cameo_emitter emitter,
                                                                    const char *name);

/// IMetaDataEmit::SetParent. Points a member reference at another type.
CAMEO_MUST_USE cameo_hr cameo_emit_set_parent(cameo_scope *s, cameo_emitter emitter,
                                              cameo_member_ref member, cameo_token parent);

/// IMetaDataEmit::GetTokenFromTypeSpec. A token for a constructed type.
CAMEO_MUST_USE cameo_type_spec_result cameo_emit_get_token_from_type_spec(cameo_scope *s,
                                                                          cameo_emitter emitter,
                                                                          cameo_bytes signature);

/// IMetaDataEmit::SaveToMemory. Writes the metadata to a buffer of the size that
/// cameo_emit_get_save_size gave.
CAMEO_MUST_USE cameo_hr cameo_emit_save_to_memory(cameo_scope *s, cameo_emitter emitter,
                                                  void *buffer, uint32_t capacity);

/// IMetaDataEmit::SetMethodProps. Changes a method; UINT32_MAX leaves a number as it is.
CAMEO_MUST_USE cameo_hr cameo_emit_set_method_props(cameo_scope *s, cameo_emitter emitter,
                                                    cameo_method_def method, uint32_t flags,
                                                    uint32_t rva, uint32_t impl_flags);

/// IMetaDataEmit::SetTypeDefProps. Changes a type; UINT32_MAX or null leaves a part as it is.
/// `interfaces` ends with a nil token.
CAMEO_MUST_USE cameo_hr cameo_emit_set_type_def_props(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_type_def type, uint32_t flags,
                                                      cameo_token extends,
                                                      const cameo_token *interfaces);

/// IMetaDataEmit::SetEventProps. Changes an event. UINT32_MAX leaves the flags as they are, a nil
/// token an accessor, and null the others; UINT32_MAX for an accessor corrupts the metadata.
/// `others` ends with a nil token.
CAMEO_MUST_USE cameo_hr cameo_emit_set_event_props(cameo_scope *s, cameo_emitter emitter,
                                                   cameo_event_def event, uint32_t flags,
                                                   cameo_token handler_type, cameo_method_def add,
                                                   cameo_method_def remove, cameo_method_def raise,
                                                   const cameo_method_def *others);

/// IMetaDataEmit::SetPermissionSetProps. Replaces the contents of a security set.
CAMEO_MUST_USE cameo_permission_result cameo_emit_set_permission_set_props(
    cameo_scope *s, cameo_emitter emitter, cameo_token owner, uint32_t action, cameo_bytes blob);

/// IMetaDataEmit::DefinePinvokeMap. Makes a method a P/Invoke.
CAMEO_MUST_USE cameo_hr cameo_emit_define_pinvoke_map(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_token method, uint32_t flags,
                                                      const char *entry_point,
                                                      cameo_module_ref library);

/// IMetaDataEmit::SetPinvokeMap. Changes how a P/Invoke is bound.
CAMEO_MUST_USE cameo_hr cameo_emit_set_pinvoke_map(cameo_scope *s, cameo_emitter emitter,
                                                   cameo_token method, uint32_t flags,
                                                   const char *entry_point,
                                                   cameo_module_ref library);

/// IMetaDataEmit::DeletePinvokeMap. Makes a method no longer a P/Invoke.
CAMEO_MUST_USE cameo_hr cameo_emit_delete_pinvoke_map(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_token method);

/// IMetaDataEmit::DefineCustomAttribute. Puts an attribute on a definition.
CAMEO_MUST_USE cameo_custom_attribute_result
cameo_emit_define_custom_attribute(cameo_scope *s, cameo_emitter emitter, cameo_token owner,
                                   cameo_token constructor, cameo_bytes blob);

/// IMetaDataEmit::SetCustomAttributeValue. Replaces an attribute's arguments.
CAMEO_MUST_USE cameo_hr cameo_emit_set_custom_attribute_value(cameo_scope *s, cameo_emitter emitter,
                                                              cameo_custom_attribute attribute,
                                                              cameo_bytes blob);

/// IMetaDataEmit::DefineField. Adds a field to a type that is not loaded yet.
CAMEO_MUST_USE cameo_field_def_result cameo_emit_define_field(cameo_scope *s, cameo_emitter emitter,
                                                              cameo_type_def type, const char *name,
                                                              uint32_t flags, cameo_bytes signature,
                                                              cameo_constant constant);

/// IMetaDataEmit::DefineProperty. Adds a property. `others` is null, or ends with a nil token.
CAMEO_MUST_USE cameo_property_def_result cameo_emit_define_property(
    cameo_scope *s, cameo_emitter emitter, cameo_type_def type, const char *name, uint32_t flags,
    cameo_bytes signature, cameo_constant constant, cameo_method_def setter,
    cameo_method_def getter, const cameo_method_def *others);

/// IMetaDataEmit::DefineParam. Names a method's parameter, counted from 1, and gives it attributes
/// and a default value.
CAMEO_MUST_USE cameo_param_def_result cameo_emit_define_param(cameo_scope *s, cameo_emitter emitter,
                                                              cameo_method_def method,
                                                              uint32_t position, const char *name,
                                                              uint32_t flags,
                                                              cameo_constant constant);

/// IMetaDataEmit::SetFieldProps. Changes a field; UINT32_MAX leaves the flags as they are.
CAMEO_MUST_USE cameo_hr cameo_emit_set_field_props(cameo_scope *s, cameo_emitter emitter,
                                                   cameo_field_def field, uint32_t flags,
                                                   cameo_constant constant);

/// IMetaDataEmit::SetPropertyProps. Changes a property; UINT32_MAX or null leaves a part as it is.
/// `others` ends with a nil token.
CAMEO_MUST_USE cameo_hr cameo_emit_set_property_props(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_property_def property, uint32_t flags,
                                                      cameo_constant constant,
                                                      cameo_method_def setter,
                                                      cameo_method_def getter,
                                                      const cameo_method_def *others);

/// IMetaDataEmit::SetParamProps. Changes a parameter; UINT32_MAX or null leaves a part as it is.
CAMEO_MUST_USE cameo_hr cameo_emit_set_param_props(cameo_scope *s, cameo_emitter emitter,
                                                   cameo_param_def param, const char *name,
                                                   uint32_t flags, cameo_constant constant);

/// IMetaDataEmit::DefineSecurityAttributeSet. Adds a security set made of attributes. CoreCLR does
/// not implement it.
CAMEO_MUST_USE cameo_u32_result cameo_emit_define_security_attribute_set(
    cameo_scope *s, cameo_emitter emitter, cameo_token owner,
    const cameo_security_attribute *attributes, uint32_t count);

/// IMetaDataEmit::ApplyEditAndContinue. Applies a metadata delta, given as its IMetaDataImport2. It
/// is for debuggers.
CAMEO_MUST_USE cameo_hr cameo_emit_apply_edit_and_continue(cameo_scope *s, cameo_emitter emitter,
                                                           void *delta);

/// IMetaDataEmit::TranslateSigWithScope. Another module's signature in this module's tokens, with
/// the references that it needs. The hash may be empty.
CAMEO_MUST_USE cameo_bytes_result cameo_emit_translate_sig_with_scope(cameo_scope *s,
                                                                      cameo_emitter emitter,
                                                                      cameo_bytes hash,
                                                                      cameo_metadata source,
                                                                      cameo_bytes signature);

/// IMetaDataEmit::SetMethodImplFlags. Sets how a method is implemented, as
/// CAMEO_METHOD_IMPL_NO_INLINING and the like.
CAMEO_MUST_USE cameo_hr cameo_emit_set_method_impl_flags(cameo_scope *s, cameo_emitter emitter,
                                                         cameo_method_def method,
                                                         uint32_t impl_flags);

/// IMetaDataEmit::SetFieldRVA. Sets where in the image a static field's data is.
CAMEO_MUST_USE cameo_hr cameo_emit_set_field_rva(cameo_scope *s, cameo_emitter emitter,
                                                 cameo_field_def field, uint32_t rva);

/// IMetaDataEmit::Merge. Queues another module to be merged into this one. CoreCLR does not
/// implement it.
CAMEO_MUST_USE cameo_hr cameo_emit_merge(cameo_scope *s, cameo_emitter emitter,
                                         cameo_metadata source, void *token_map, void *handler);

/// IMetaDataEmit::MergeEnd. Merges the queued modules. CoreCLR does not implement it.
CAMEO_MUST_USE cameo_hr cameo_emit_merge_end(cameo_scope *s, cameo_emitter emitter);

/// IMetaDataEmit2::DefineMethodSpec. A token for a generic method with these type arguments.
CAMEO_MUST_USE cameo_method_spec_result cameo_emit_define_method_spec(cameo_scope *s,
                                                                      cameo_emitter emitter,
                                                                      cameo_token generic_method,
                                                                      cameo_bytes signature);

/// IMetaDataEmit2::GetDeltaSaveSize. How many bytes the edit-and-continue delta would take.
/// CoreCLR's delta is the whole metadata, with a log of the changes.
CAMEO_MUST_USE cameo_u32_result cameo_emit_get_delta_save_size(cameo_scope *s,
                                                               cameo_emitter emitter,
                                                               uint32_t accuracy);

/// IMetaDataEmit2::SaveDelta. Writes the edit-and-continue delta to a file.
CAMEO_MUST_USE cameo_hr cameo_emit_save_delta(cameo_scope *s, cameo_emitter emitter,
                                              const char *path);

/// IMetaDataEmit2::SaveDeltaToStream. Writes the edit-and-continue delta to a COM IStream.
CAMEO_MUST_USE cameo_hr cameo_emit_save_delta_to_stream(cameo_scope *s, cameo_emitter emitter,
                                                        void *stream);

/// IMetaDataEmit2::SaveDeltaToMemory. Writes the edit-and-continue delta to a buffer.
CAMEO_MUST_USE cameo_hr cameo_emit_save_delta_to_memory(cameo_scope *s, cameo_emitter emitter,
                                                        void *buffer, uint32_t capacity);

/// IMetaDataEmit2::DefineGenericParam. Adds a type parameter to a type or method. `constraints` is
/// null, or ends with a nil token.
CAMEO_MUST_USE cameo_generic_param_result cameo_emit_define_generic_param(
    cameo_scope *s, cameo_emitter emitter, cameo_token owner, uint32_t position, uint32_t flags,
    const char *name, const cameo_token *constraints);

/// IMetaDataEmit2::SetGenericParamProps. Changes a type parameter. `constraints` is null, or ends
/// with a nil token.
CAMEO_MUST_USE cameo_hr cameo_emit_set_generic_param_props(cameo_scope *s, cameo_emitter emitter,
                                                           cameo_generic_param param,
                                                           uint32_t flags, const char *name,
                                                           const cameo_token *constraints);

/// IMetaDataEmit2::ResetENCLog. Starts a new edit-and-continue delta.
CAMEO_MUST_USE cameo_hr cameo_emit_reset_enc_log(cameo_scope *s, cameo_emitter emitter);

#endif
