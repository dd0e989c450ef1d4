/// The raw layer, which cameo/raw.h explains. Changing an assembly's manifest. The runtime copies
/// what it is given.
/// Generated from spec/assembly_emit.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_ASSEMBLY_EMIT_H
#define CAMEO_GENERATED_RAW_ASSEMBLY_EMIT_H

#include <cameo/handles.h>

/// IMetaDataAssemblyEmit::DefineAssembly: see cameo_emit_define_assembly.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_assembly(
    cameo_emitter emitter, const uint8_t *public_key, uint32_t public_key_size,
    uint32_t hash_algorithm, const cameo_char16 *name, const cameo_assembly_metadata *metadata,
    uint32_t flags, cameo_assembly_def *assembly);

/// IMetaDataAssemblyEmit::DefineAssemblyRef: see cameo_emit_define_assembly_ref.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_assembly_ref(
    cameo_emitter emitter, const uint8_t *public_key, uint32_t public_key_size,
    const cameo_char16 *name, const cameo_assembly_metadata *metadata, const uint8_t *hash,
    uint32_t hash_size, uint32_t flags, cameo_assembly_ref *assembly);

/// IMetaDataAssemblyEmit::DefineFile: see cameo_emit_define_file.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_file(cameo_emitter emitter, const cameo_char16 *name,
                                                   const uint8_t *hash, uint32_t hash_size,
                                                   uint32_t flags, cameo_file_def *file);

/// IMetaDataAssemblyEmit::DefineExportedType: see cameo_emit_define_exported_type.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_exported_type(cameo_emitter emitter,
                                                            const cameo_char16 *name,
                                                            cameo_token implementation,
                                                            cameo_type_def hint, uint32_t flags,
                                                            cameo_exported_type *type);

/// IMetaDataAssemblyEmit::DefineManifestResource: see cameo_emit_define_manifest_resource.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_define_manifest_resource(cameo_emitter emitter,
                                                                const cameo_char16 *name,
                                                                cameo_token implementation,
                                                                uint32_t offset, uint32_t flags,
                                                                cameo_manifest_resource *resource);

/// IMetaDataAssemblyEmit::SetAssemblyProps: see cameo_emit_set_assembly_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_assembly_props(
    cameo_emitter emitter, cameo_assembly_def assembly, const uint8_t *public_key,
    uint32_t public_key_size, uint32_t hash_algorithm, const cameo_char16 *name,
    const cameo_assembly_metadata *metadata, uint32_t flags);

/// IMetaDataAssemblyEmit::SetAssemblyRefProps: see cameo_emit_set_assembly_ref_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_assembly_ref_props(
    cameo_emitter emitter, cameo_assembly_ref assembly, const uint8_t *public_key,
    uint32_t public_key_size, const cameo_char16 *name, const cameo_assembly_metadata *metadata,
    const uint8_t *hash, uint32_t hash_size, uint32_t flags);

/// IMetaDataAssemblyEmit::SetFileProps: see cameo_emit_set_file_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_file_props(cameo_emitter emitter, cameo_file_def file,
                                                      const uint8_t *hash, uint32_t hash_size,
                                                      uint32_t flags);

/// IMetaDataAssemblyEmit::SetExportedTypeProps: see cameo_emit_set_exported_type_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_exported_type_props(cameo_emitter emitter,
                                                               cameo_exported_type type,
                                                               cameo_token implementation,
                                                               cameo_type_def hint, uint32_t flags);

/// IMetaDataAssemblyEmit::SetManifestResourceProps: see cameo_emit_set_manifest_resource_props.
CAMEO_MUST_USE cameo_hr cameo_raw_emit_set_manifest_resource_props(cameo_emitter emitter,
                                                                   cameo_manifest_resource resource,
                                                                   cameo_token implementation,
                                                                   uint32_t offset, uint32_t flags);

#endif
