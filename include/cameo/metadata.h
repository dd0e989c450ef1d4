/// A module's metadata: cameo_md_* reads it, and cameo_emit_* changes it.
///
/// Most of the calls are in generated/; those that open metadata or have an irregular shape are
/// here. `s` owns the strings, lists and COM references in a result. An enumeration comes as a
/// whole list, for CAMEO_FOR_EACH.
#ifndef CAMEO_METADATA_H
#define CAMEO_METADATA_H

#include <cameo/generated/assembly_emit.h>
#include <cameo/generated/assembly_import.h>
#include <cameo/generated/emit.h>
#include <cameo/generated/import.h>

/// ICorProfilerInfo::GetModuleMetaData, for reading. The first call for a module makes the runtime
/// build a writable index of its metadata. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_metadata_result cameo_get_module_metadata(cameo_scope *s,
                                                               cameo_module_id module);

/// ICorProfilerInfo::GetModuleMetaData, for changing. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_emitter_result cameo_get_module_emitter(cameo_scope *s,
                                                             cameo_module_id module);

/// What cameo_get_token_and_metadata_from_function gives.
typedef struct cameo_function_metadata {
    cameo_metadata md;
    cameo_method_def token;
} cameo_function_metadata;
CAMEO_RESULT(cameo_function_metadata);

/// ICorProfilerInfo::GetTokenAndMetaDataFromFunction. A function's token and its module's
/// metadata. On a managed thread, only inside a callback.
CAMEO_MUST_USE cameo_function_metadata_result
cameo_get_token_and_metadata_from_function(cameo_scope *s, cameo_function_id function);

/// What cameo_md_resolve_type_ref gives.
typedef struct cameo_resolved_type {
    cameo_metadata md;
    cameo_type_def token;
} cameo_resolved_type;
CAMEO_RESULT(cameo_resolved_type);

/// IMetaDataImport::ResolveTypeRef. Looks for a referenced type's definition by name alone, among
/// the modules whose metadata is open, so it can find another type of that name.
CAMEO_MUST_USE cameo_resolved_type_result cameo_md_resolve_type_ref(cameo_scope *s,
                                                                    cameo_metadata md,
                                                                    cameo_type_ref type);

/// IMetaDataImport::IsValidToken. Whether a token points to a row that exists. It cannot fail.
bool cameo_md_is_valid_token(cameo_scope *s, cameo_metadata md, cameo_token token);

/// An explicit override: `body` implements `declaration`.
typedef struct cameo_method_impl {
    cameo_token body;
    cameo_token declaration;
} cameo_method_impl;
CAMEO_LIST(cameo_method_impl);

/// IMetaDataImport::EnumMethodImpls. The explicit overrides of a type.
CAMEO_MUST_USE cameo_method_impl_list_result cameo_md_enum_method_impls(cameo_scope *s,
                                                                        cameo_metadata md,
                                                                        cameo_type_def type);

/// IMetaDataImport2::EnumMethodSpecs. The module's constructions of a generic method; of any, for a
/// nil token. It reads all of the module's constructions each time.
CAMEO_MUST_USE cameo_method_spec_list_result cameo_md_enum_method_specs(cameo_scope *s,
                                                                        cameo_metadata md,
                                                                        cameo_token generic_method);

/// A string literal. It may hold NULs, so it comes with its size in bytes.
typedef struct cameo_literal {
    const char *text;
    size_t size;
} cameo_literal;
CAMEO_RESULT(cameo_literal);

/// IMetaDataImport::GetUserString. The text of a string literal.
CAMEO_MUST_USE cameo_literal_result cameo_md_get_user_string(cameo_scope *s, cameo_metadata md,
                                                             cameo_user_string token);

/// IMetaDataEmit::DefineUserString. A token for a string literal, for `ldstr`.
CAMEO_MUST_USE cameo_user_string_result cameo_emit_define_user_string(cameo_scope *s,
                                                                      cameo_emitter emitter,
                                                                      const char *text);

/// IMetaDataEmit::DeleteToken. It fails with CAMEO_E_NOTSUPPORTED, as the runtime would deadlock
/// on a loaded module.
CAMEO_MUST_USE cameo_hr cameo_emit_delete_token(cameo_scope *s, cameo_emitter emitter,
                                                cameo_token token);

/// The identity of an assembly, or of a reference to one.
typedef struct cameo_assembly_props {
    const char *name;
    const char *culture; ///< "" for the neutral one.
    uint16_t major, minor, build, revision;
    uint32_t flags;
    cameo_bytes public_key;  ///< Its 8-byte token, unless `flags` has CAMEO_ASSEMBLY_PUBLIC_KEY.
    uint32_t hash_algorithm; ///< Of an assembly only.
    cameo_bytes hash;        ///< Of a reference only.
} cameo_assembly_props;
CAMEO_RESULT(cameo_assembly_props);

/// IMetaDataAssemblyImport::GetAssemblyProps. The assembly's identity. The module owns its bytes.
CAMEO_MUST_USE cameo_assembly_props_result cameo_md_get_assembly_props(cameo_scope *s,
                                                                       cameo_metadata md,
                                                                       cameo_assembly_def assembly);

/// IMetaDataAssemblyImport::GetAssemblyRefProps. A referenced assembly's identity. The module owns
/// its bytes.
CAMEO_MUST_USE cameo_assembly_props_result
cameo_md_get_assembly_ref_props(cameo_scope *s, cameo_metadata md, cameo_assembly_ref assembly);

#endif
