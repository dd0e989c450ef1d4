/// The raw layer, which cameo/raw.h explains. Reading an assembly's manifest, on any thread. Bytes
/// in a result belong to the module.
/// Generated from spec/assembly_import.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_ASSEMBLY_IMPORT_H
#define CAMEO_GENERATED_RAW_ASSEMBLY_IMPORT_H

#include <cameo/handles.h>

/// IMetaDataAssemblyImport::GetAssemblyProps. The assembly's identity. `metadata` goes in with its
/// buffers.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_assembly_props(
    cameo_metadata md, cameo_assembly_def assembly, const uint8_t **public_key,
    uint32_t *public_key_size, uint32_t *hash_algorithm, cameo_char16 *name, uint32_t name_capacity,
    uint32_t *name_length, cameo_assembly_metadata *metadata, uint32_t *flags);

/// IMetaDataAssemblyImport::GetAssemblyRefProps. A referenced assembly's identity. `metadata` goes
/// in with its buffers.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_assembly_ref_props(
    cameo_metadata md, cameo_assembly_ref assembly, const uint8_t **public_key,
    uint32_t *public_key_size, cameo_char16 *name, uint32_t name_capacity, uint32_t *name_length,
    cameo_assembly_metadata *metadata, const uint8_t **hash, uint32_t *hash_size, uint32_t *flags);

/// IMetaDataAssemblyImport::GetFileProps: see cameo_md_get_file_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_file_props(cameo_metadata md, cameo_file_def file,
                                                    cameo_char16 *name, uint32_t name_capacity,
                                                    uint32_t *name_length, const uint8_t **hash,
                                                    uint32_t *hash_size, uint32_t *flags);

/// IMetaDataAssemblyImport::GetExportedTypeProps: see cameo_md_get_exported_type_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_exported_type_props(
    cameo_metadata md, cameo_exported_type type, cameo_char16 *name, uint32_t name_capacity,
    uint32_t *name_length, cameo_token *implementation, cameo_type_def *hint, uint32_t *flags);

/// IMetaDataAssemblyImport::GetManifestResourceProps: see cameo_md_get_manifest_resource_props.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_manifest_resource_props(
    cameo_metadata md, cameo_manifest_resource resource, cameo_char16 *name, uint32_t name_capacity,
    uint32_t *name_length, cameo_token *implementation, uint32_t *offset, uint32_t *flags);

/// IMetaDataAssemblyImport::EnumAssemblyRefs: see cameo_md_enum_assembly_refs.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_assembly_refs(cameo_metadata md, void **cursor,
                                                        cameo_assembly_ref *assemblies,
                                                        uint32_t assemblies_capacity,
                                                        uint32_t *assemblies_length);

/// IMetaDataAssemblyImport::EnumFiles: see cameo_md_enum_files.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_files(cameo_metadata md, void **cursor,
                                                cameo_file_def *files, uint32_t files_capacity,
                                                uint32_t *files_length);

/// IMetaDataAssemblyImport::EnumExportedTypes: see cameo_md_enum_exported_types.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_exported_types(cameo_metadata md, void **cursor,
                                                         cameo_exported_type *types,
                                                         uint32_t types_capacity,
                                                         uint32_t *types_length);

/// IMetaDataAssemblyImport::EnumManifestResources: see cameo_md_enum_manifest_resources.
CAMEO_MUST_USE cameo_hr cameo_raw_md_enum_manifest_resources(cameo_metadata md, void **cursor,
                                                             cameo_manifest_resource *resources,
                                                             uint32_t resources_capacity,
                                                             uint32_t *resources_length);

/// IMetaDataAssemblyImport::GetAssemblyFromScope: see cameo_md_get_assembly_from_scope.
CAMEO_MUST_USE cameo_hr cameo_raw_md_get_assembly_from_scope(cameo_metadata md,
                                                             cameo_assembly_def *assembly);

/// IMetaDataAssemblyImport::FindExportedTypeByName: see cameo_md_find_exported_type_by_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_exported_type_by_name(cameo_metadata md,
                                                                const cameo_char16 *name,
                                                                cameo_token enclosing,
                                                                cameo_exported_type *type);

/// IMetaDataAssemblyImport::FindManifestResourceByName: see
/// cameo_md_find_manifest_resource_by_name.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_manifest_resource_by_name(
    cameo_metadata md, const cameo_char16 *name, cameo_manifest_resource *resource);

/// IMetaDataAssemblyImport::CloseEnum. Frees the cursor of an enumeration of this interface.
void cameo_raw_md_close_assembly_enum(cameo_metadata md, void *cursor);

/// IMetaDataAssemblyImport::FindAssembliesByName. Probes for assemblies as .NET Framework does,
/// giving new references to their metadata. CoreCLR answers CAMEO_E_NOTSUPPORTED, or from .NET 10
/// CAMEO_E_NOTIMPL.
CAMEO_MUST_USE cameo_hr cameo_raw_md_find_assemblies_by_name(
    cameo_metadata md, const cameo_char16 *base_folder, const cameo_char16 *private_path,
    const cameo_char16 *name, void **objects, uint32_t capacity, uint32_t *count);

#endif
