/// Changing an assembly's manifest. The runtime copies what it is given.
/// Generated from spec/assembly_emit.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_ASSEMBLY_EMIT_H
#define CAMEO_GENERATED_ASSEMBLY_EMIT_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// IMetaDataAssemblyEmit::DefineAssembly. Gives the module an assembly manifest. A loaded module
/// has one: it gives that, with CAMEO_S_DUPLICATE.
CAMEO_MUST_USE cameo_assembly_def_result cameo_emit_define_assembly(
    cameo_scope *s, cameo_emitter emitter, cameo_bytes public_key, uint32_t hash_algorithm,
    const char *name, const cameo_assembly_metadata *metadata, uint32_t flags);

/// IMetaDataAssemblyEmit::DefineAssemblyRef. A reference to an assembly. The key may be its 8-byte
/// token, or empty, as may the hash.
CAMEO_MUST_USE cameo_assembly_ref_result cameo_emit_define_assembly_ref(
    cameo_scope *s, cameo_emitter emitter, cameo_bytes public_key, const char *name,
    const cameo_assembly_metadata *metadata, cameo_bytes hash, uint32_t flags);

/// IMetaDataAssemblyEmit::DefineFile. Adds another file to the assembly.
CAMEO_MUST_USE cameo_file_def_result cameo_emit_define_file(cameo_scope *s, cameo_emitter emitter,
                                                            const char *name, cameo_bytes hash,
                                                            uint32_t flags);

/// IMetaDataAssemblyEmit::DefineExportedType. Forwards a type to another assembly or file.
CAMEO_MUST_USE cameo_exported_type_result
cameo_emit_define_exported_type(cameo_scope *s, cameo_emitter emitter, const char *name,
                                cameo_token implementation, cameo_type_def hint, uint32_t flags);

/// IMetaDataAssemblyEmit::DefineManifestResource. Adds a resource.
CAMEO_MUST_USE cameo_manifest_resource_result
cameo_emit_define_manifest_resource(cameo_scope *s, cameo_emitter emitter, const char *name,
                                    cameo_token implementation, uint32_t offset, uint32_t flags);

/// IMetaDataAssemblyEmit::SetAssemblyProps. Changes the assembly's identity.
CAMEO_MUST_USE cameo_hr cameo_emit_set_assembly_props(cameo_scope *s, cameo_emitter emitter,
                                                      cameo_assembly_def assembly,
                                                      cameo_bytes public_key,
                                                      uint32_t hash_algorithm, const char *name,
                                                      const cameo_assembly_metadata *metadata,
                                                      uint32_t flags);

/// IMetaDataAssemblyEmit::SetAssemblyRefProps. Changes a reference to an assembly.
CAMEO_MUST_USE cameo_hr cameo_emit_set_assembly_ref_props(cameo_scope *s, cameo_emitter emitter,
                                                          cameo_assembly_ref assembly,
                                                          cameo_bytes public_key, const char *name,
                                                          const cameo_assembly_metadata *metadata,
                                                          cameo_bytes hash, uint32_t flags);

/// IMetaDataAssemblyEmit::SetFileProps. Changes another file's hash and attributes.
CAMEO_MUST_USE cameo_hr cameo_emit_set_file_props(cameo_scope *s, cameo_emitter emitter,
                                                  cameo_file_def file, cameo_bytes hash,
                                                  uint32_t flags);

/// IMetaDataAssemblyEmit::SetExportedTypeProps. Changes where a type is forwarded to.
CAMEO_MUST_USE cameo_hr cameo_emit_set_exported_type_props(cameo_scope *s, cameo_emitter emitter,
                                                           cameo_exported_type type,
                                                           cameo_token implementation,
                                                           cameo_type_def hint, uint32_t flags);

/// IMetaDataAssemblyEmit::SetManifestResourceProps. Changes where a resource is.
CAMEO_MUST_USE cameo_hr cameo_emit_set_manifest_resource_props(cameo_scope *s,
                                                               cameo_emitter emitter,
                                                               cameo_manifest_resource resource,
                                                               cameo_token implementation,
                                                               uint32_t offset, uint32_t flags);

#endif
