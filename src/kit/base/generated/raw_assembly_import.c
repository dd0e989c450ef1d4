// Calls through the runtime's vtable.
// Generated from spec/assembly_import.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_md_get_assembly_props(cameo_metadata md, cameo_assembly_def assembly,
                                         const uint8_t **public_key, uint32_t *public_key_size,
                                         uint32_t *hash_algorithm, cameo_char16 *name,
                                         uint32_t name_capacity, uint32_t *name_length,
                                         cameo_assembly_metadata *metadata, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_assembly_def, const uint8_t **,
                                             uint32_t *, uint32_t *, cameo_char16 *, uint32_t,
                                             uint32_t *, cameo_assembly_metadata *, uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 3, vtable_entry)(
        md.assembly_import, assembly, public_key, public_key_size, hash_algorithm, name,
        name_capacity, name_length, metadata, flags);
}

cameo_hr cameo_raw_md_get_assembly_ref_props(
    cameo_metadata md, cameo_assembly_ref assembly, const uint8_t **public_key,
    uint32_t *public_key_size, cameo_char16 *name, uint32_t name_capacity, uint32_t *name_length,
    cameo_assembly_metadata *metadata, const uint8_t **hash, uint32_t *hash_size, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, cameo_assembly_ref, const uint8_t **, uint32_t *, cameo_char16 *, uint32_t,
        uint32_t *, cameo_assembly_metadata *, const uint8_t **, uint32_t *, uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 4, vtable_entry)(
        md.assembly_import, assembly, public_key, public_key_size, name, name_capacity, name_length,
        metadata, hash, hash_size, flags);
}

cameo_hr cameo_raw_md_get_file_props(cameo_metadata md, cameo_file_def file, cameo_char16 *name,
                                     uint32_t name_capacity, uint32_t *name_length,
                                     const uint8_t **hash, uint32_t *hash_size, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_file_def, cameo_char16 *, uint32_t,
                                             uint32_t *, const uint8_t **, uint32_t *, uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 5, vtable_entry)(
        md.assembly_import, file, name, name_capacity, name_length, hash, hash_size, flags);
}

cameo_hr cameo_raw_md_get_exported_type_props(cameo_metadata md, cameo_exported_type type,
                                              cameo_char16 *name, uint32_t name_capacity,
                                              uint32_t *name_length, cameo_token *implementation,
                                              cameo_type_def *hint, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_exported_type, cameo_char16 *, uint32_t,
                                             uint32_t *, cameo_token *, cameo_type_def *,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 6, vtable_entry)(
        md.assembly_import, type, name, name_capacity, name_length, implementation, hint, flags);
}

cameo_hr cameo_raw_md_get_manifest_resource_props(
    cameo_metadata md, cameo_manifest_resource resource, cameo_char16 *name, uint32_t name_capacity,
    uint32_t *name_length, cameo_token *implementation, uint32_t *offset, uint32_t *flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_manifest_resource, cameo_char16 *,
                                             uint32_t, uint32_t *, cameo_token *, uint32_t *,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 7, vtable_entry)(md.assembly_import, resource, name,
                                                            name_capacity, name_length,
                                                            implementation, offset, flags);
}

cameo_hr cameo_raw_md_enum_assembly_refs(cameo_metadata md, void **cursor,
                                         cameo_assembly_ref *assemblies,
                                         uint32_t assemblies_capacity, uint32_t *assemblies_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_assembly_ref *, uint32_t,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 8, vtable_entry)(md.assembly_import, cursor, assemblies,
                                                            assemblies_capacity, assemblies_length);
}

cameo_hr cameo_raw_md_enum_files(cameo_metadata md, void **cursor, cameo_file_def *files,
                                 uint32_t files_capacity, uint32_t *files_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_file_def *, uint32_t,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 9, vtable_entry)(md.assembly_import, cursor, files,
                                                            files_capacity, files_length);
}

cameo_hr cameo_raw_md_enum_exported_types(cameo_metadata md, void **cursor,
                                          cameo_exported_type *types, uint32_t types_capacity,
                                          uint32_t *types_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_exported_type *, uint32_t,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 10, vtable_entry)(md.assembly_import, cursor, types,
                                                             types_capacity, types_length);
}

cameo_hr cameo_raw_md_enum_manifest_resources(cameo_metadata md, void **cursor,
                                              cameo_manifest_resource *resources,
                                              uint32_t resources_capacity,
                                              uint32_t *resources_length)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, void **, cameo_manifest_resource *, uint32_t,
                                             uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 11, vtable_entry)(md.assembly_import, cursor, resources,
                                                             resources_capacity, resources_length);
}

cameo_hr cameo_raw_md_get_assembly_from_scope(cameo_metadata md, cameo_assembly_def *assembly)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_assembly_def *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 12, vtable_entry)(md.assembly_import, assembly);
}

cameo_hr cameo_raw_md_find_exported_type_by_name(cameo_metadata md, const cameo_char16 *name,
                                                 cameo_token enclosing, cameo_exported_type *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_token,
                                             cameo_exported_type *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 13, vtable_entry)(md.assembly_import, name, enclosing,
                                                             type);
}

cameo_hr cameo_raw_md_find_manifest_resource_by_name(cameo_metadata md, const cameo_char16 *name,
                                                     cameo_manifest_resource *resource)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *,
                                             cameo_manifest_resource *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 14, vtable_entry)(md.assembly_import, name, resource);
}

void cameo_raw_md_close_assembly_enum(cameo_metadata md, void *cursor)
{
    typedef void CAMEO_CALL vtable_entry(void *, void *);
    if (!md.assembly_import)
        return;
    CAMEO__SLOT(md.assembly_import, 15, vtable_entry)(md.assembly_import, cursor);
}

cameo_hr cameo_raw_md_find_assemblies_by_name(cameo_metadata md, const cameo_char16 *base_folder,
                                              const cameo_char16 *private_path,
                                              const cameo_char16 *name, void **objects,
                                              uint32_t capacity, uint32_t *count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, const cameo_char16 *,
                                             const cameo_char16 *, void **, uint32_t, uint32_t *);
    if (!md.assembly_import)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(md.assembly_import, 16, vtable_entry)(
        md.assembly_import, base_folder, private_path, name, objects, capacity, count);
}
