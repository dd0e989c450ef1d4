/// Reading an assembly's manifest, on any thread. Bytes in a result belong to the module.
/// Generated from spec/assembly_import.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_ASSEMBLY_IMPORT_H
#define CAMEO_GENERATED_ASSEMBLY_IMPORT_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// What cameo_md_get_file_props gives.
typedef struct cameo_file_props {
    const char *name;
    cameo_bytes hash;
    uint32_t flags;
} cameo_file_props;
CAMEO_RESULT(cameo_file_props);

/// IMetaDataAssemblyImport::GetFileProps. The name and hash of another file of the assembly.
CAMEO_MUST_USE cameo_file_props_result cameo_md_get_file_props(cameo_scope *s, cameo_metadata md,
                                                               cameo_file_def file);

/// What cameo_md_get_exported_type_props gives.
typedef struct cameo_exported_type_props {
    const char *name;
    cameo_token implementation;
    cameo_type_def hint;
    uint32_t flags;
} cameo_exported_type_props;
CAMEO_RESULT(cameo_exported_type_props);

/// IMetaDataAssemblyImport::GetExportedTypeProps. A forwarded type's name, and the assembly or file
/// that has it.
CAMEO_MUST_USE cameo_exported_type_props_result
cameo_md_get_exported_type_props(cameo_scope *s, cameo_metadata md, cameo_exported_type type);

/// What cameo_md_get_manifest_resource_props gives.
typedef struct cameo_resource_props {
    const char *name;
    cameo_token implementation;
    uint32_t offset;
    uint32_t flags;
} cameo_resource_props;
CAMEO_RESULT(cameo_resource_props);

/// IMetaDataAssemblyImport::GetManifestResourceProps. A resource's name, and where it is.
CAMEO_MUST_USE cameo_resource_props_result cameo_md_get_manifest_resource_props(
    cameo_scope *s, cameo_metadata md, cameo_manifest_resource resource);

/// IMetaDataAssemblyImport::EnumAssemblyRefs. The assemblies that the module refers to.
CAMEO_MUST_USE cameo_assembly_ref_list_result cameo_md_enum_assembly_refs(cameo_scope *s,
                                                                          cameo_metadata md);

/// IMetaDataAssemblyImport::EnumFiles. The other files of the assembly.
CAMEO_MUST_USE cameo_file_def_list_result cameo_md_enum_files(cameo_scope *s, cameo_metadata md);

/// IMetaDataAssemblyImport::EnumExportedTypes. The types that the assembly forwards.
CAMEO_MUST_USE cameo_exported_type_list_result cameo_md_enum_exported_types(cameo_scope *s,
                                                                            cameo_metadata md);

/// IMetaDataAssemblyImport::EnumManifestResources. The assembly's resources.
CAMEO_MUST_USE cameo_manifest_resource_list_result
cameo_md_enum_manifest_resources(cameo_scope *s, cameo_metadata md);

/// IMetaDataAssemblyImport::GetAssemblyFromScope. The token of the assembly itself.
CAMEO_MUST_USE cameo_assembly_def_result cameo_md_get_assembly_from_scope(cameo_scope *s,
                                                                          cameo_metadata md);

/// IMetaDataAssemblyImport::FindExportedTypeByName. The forwarded type with this name and
/// namespace; `enclosing` is nil unless it is nested.
CAMEO_MUST_USE cameo_exported_type_result cameo_md_find_exported_type_by_name(
    cameo_scope *s, cameo_metadata md, const char *name, cameo_token enclosing);

/// IMetaDataAssemblyImport::FindManifestResourceByName. The resource with this name.
CAMEO_MUST_USE cameo_manifest_resource_result
cameo_md_find_manifest_resource_by_name(cameo_scope *s, cameo_metadata md, const char *name);

#endif
