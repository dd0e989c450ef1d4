// Calls through the runtime's vtable.
// Generated from spec/assembly_emit.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_emit_define_assembly(cameo_emitter emitter, const uint8_t *public_key,
                                        uint32_t public_key_size, uint32_t hash_algorithm,
                                        const cameo_char16 *name,
                                        const cameo_assembly_metadata *metadata, uint32_t flags,
                                        cameo_assembly_def *assembly)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const uint8_t *, uint32_t, uint32_t,
                                             const cameo_char16 *, const cameo_assembly_metadata *,
                                             uint32_t, cameo_assembly_def *);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 3, vtable_entry)(emitter.assembly_emit, public_key,
                                                               public_key_size, hash_algorithm,
                                                               name, metadata, flags, assembly);
}

cameo_hr cameo_raw_emit_define_assembly_ref(cameo_emitter emitter, const uint8_t *public_key,
                                            uint32_t public_key_size, const cameo_char16 *name,
                                            const cameo_assembly_metadata *metadata,
                                            const uint8_t *hash, uint32_t hash_size, uint32_t flags,
                                            cameo_assembly_ref *assembly)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(
        void *, const uint8_t *, uint32_t, const cameo_char16 *, const cameo_assembly_metadata *,
        const uint8_t *, uint32_t, uint32_t, cameo_assembly_ref *);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 4, vtable_entry)(emitter.assembly_emit, public_key,
                                                               public_key_size, name, metadata,
                                                               hash, hash_size, flags, assembly);
}

cameo_hr cameo_raw_emit_define_file(cameo_emitter emitter, const cameo_char16 *name,
                                    const uint8_t *hash, uint32_t hash_size, uint32_t flags,
                                    cameo_file_def *file)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, const uint8_t *,
                                             uint32_t, uint32_t, cameo_file_def *);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 5, vtable_entry)(emitter.assembly_emit, name, hash,
                                                               hash_size, flags, file);
}

cameo_hr cameo_raw_emit_define_exported_type(cameo_emitter emitter, const cameo_char16 *name,
                                             cameo_token implementation, cameo_type_def hint,
                                             uint32_t flags, cameo_exported_type *type)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_token,
                                             cameo_type_def, uint32_t, cameo_exported_type *);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 6, vtable_entry)(emitter.assembly_emit, name,
                                                               implementation, hint, flags, type);
}

cameo_hr cameo_raw_emit_define_manifest_resource(cameo_emitter emitter, const cameo_char16 *name,
                                                 cameo_token implementation, uint32_t offset,
                                                 uint32_t flags, cameo_manifest_resource *resource)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_char16 *, cameo_token, uint32_t,
                                             uint32_t, cameo_manifest_resource *);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 7, vtable_entry)(
        emitter.assembly_emit, name, implementation, offset, flags, resource);
}

cameo_hr cameo_raw_emit_set_assembly_props(cameo_emitter emitter, cameo_assembly_def assembly,
                                           const uint8_t *public_key, uint32_t public_key_size,
                                           uint32_t hash_algorithm, const cameo_char16 *name,
                                           const cameo_assembly_metadata *metadata, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_assembly_def, const uint8_t *, uint32_t,
                                             uint32_t, const cameo_char16 *,
                                             const cameo_assembly_metadata *, uint32_t);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 8,
                       vtable_entry)(emitter.assembly_emit, assembly, public_key, public_key_size,
                                     hash_algorithm, name, metadata, flags);
}

cameo_hr cameo_raw_emit_set_assembly_ref_props(cameo_emitter emitter, cameo_assembly_ref assembly,
                                               const uint8_t *public_key, uint32_t public_key_size,
                                               const cameo_char16 *name,
                                               const cameo_assembly_metadata *metadata,
                                               const uint8_t *hash, uint32_t hash_size,
                                               uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_assembly_ref, const uint8_t *, uint32_t,
                                             const cameo_char16 *, const cameo_assembly_metadata *,
                                             const uint8_t *, uint32_t, uint32_t);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 9, vtable_entry)(emitter.assembly_emit, assembly,
                                                               public_key, public_key_size, name,
                                                               metadata, hash, hash_size, flags);
}

cameo_hr cameo_raw_emit_set_file_props(cameo_emitter emitter, cameo_file_def file,
                                       const uint8_t *hash, uint32_t hash_size, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_file_def, const uint8_t *, uint32_t,
                                             uint32_t);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 10, vtable_entry)(emitter.assembly_emit, file, hash,
                                                                hash_size, flags);
}

cameo_hr cameo_raw_emit_set_exported_type_props(cameo_emitter emitter, cameo_exported_type type,
                                                cameo_token implementation, cameo_type_def hint,
                                                uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_exported_type, cameo_token,
                                             cameo_type_def, uint32_t);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 11, vtable_entry)(emitter.assembly_emit, type,
                                                                implementation, hint, flags);
}

cameo_hr cameo_raw_emit_set_manifest_resource_props(cameo_emitter emitter,
                                                    cameo_manifest_resource resource,
                                                    cameo_token implementation, uint32_t offset,
                                                    uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_manifest_resource, cameo_token, uint32_t,
                                             uint32_t);
    if (!emitter.assembly_emit)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(emitter.assembly_emit, 12, vtable_entry)(emitter.assembly_emit, resource,
                                                                implementation, offset, flags);
}
