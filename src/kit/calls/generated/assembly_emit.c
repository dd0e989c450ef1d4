// The scoped layer over the raw calls.
// Generated from spec/assembly_emit.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/assembly_emit.h>

cameo_assembly_def_result cameo_emit_define_assembly(cameo_scope *s, cameo_emitter emitter,
                                                     cameo_bytes public_key,
                                                     uint32_t hash_algorithm, const char *name,
                                                     const cameo_assembly_metadata *metadata,
                                                     uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_assembly_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_assembly_def value = {0};
    cameo_hr hr =
        cameo_raw_emit_define_assembly(emitter, public_key.data, cameo__size32(public_key),
                                       hash_algorithm, name16.value.data, metadata, flags, &value);
    if (cameo_failed(hr))
        return (cameo_assembly_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_assembly_def_result){hr, value};
}

cameo_assembly_ref_result cameo_emit_define_assembly_ref(cameo_scope *s, cameo_emitter emitter,
                                                         cameo_bytes public_key, const char *name,
                                                         const cameo_assembly_metadata *metadata,
                                                         cameo_bytes hash, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_assembly_ref_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_assembly_ref value = {0};
    cameo_hr hr = cameo_raw_emit_define_assembly_ref(
        emitter, public_key.data, cameo__size32(public_key), name16.value.data, metadata, hash.data,
        cameo__size32(hash), flags, &value);
    if (cameo_failed(hr))
        return (cameo_assembly_ref_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_assembly_ref_result){hr, value};
}

cameo_file_def_result cameo_emit_define_file(cameo_scope *s, cameo_emitter emitter,
                                             const char *name, cameo_bytes hash, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_file_def_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_file_def value = {0};
    cameo_hr hr = cameo_raw_emit_define_file(emitter, name16.value.data, hash.data,
                                             cameo__size32(hash), flags, &value);
    if (cameo_failed(hr))
        return (cameo_file_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_file_def_result){hr, value};
}

cameo_exported_type_result cameo_emit_define_exported_type(cameo_scope *s, cameo_emitter emitter,
                                                           const char *name,
                                                           cameo_token implementation,
                                                           cameo_type_def hint, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_exported_type_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_exported_type value = {0};
    cameo_hr hr = cameo_raw_emit_define_exported_type(emitter, name16.value.data, implementation,
                                                      hint, flags, &value);
    if (cameo_failed(hr))
        return (cameo_exported_type_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_exported_type_result){hr, value};
}

cameo_manifest_resource_result
cameo_emit_define_manifest_resource(cameo_scope *s, cameo_emitter emitter, const char *name,
                                    cameo_token implementation, uint32_t offset, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_manifest_resource_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_manifest_resource value = {0};
    cameo_hr hr = cameo_raw_emit_define_manifest_resource(emitter, name16.value.data,
                                                          implementation, offset, flags, &value);
    if (cameo_failed(hr))
        return (cameo_manifest_resource_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_manifest_resource_result){hr, value};
}

cameo_hr cameo_emit_set_assembly_props(cameo_scope *s, cameo_emitter emitter,
                                       cameo_assembly_def assembly, cameo_bytes public_key,
                                       uint32_t hash_algorithm, const char *name,
                                       const cameo_assembly_metadata *metadata, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_assembly_props(emitter, assembly, public_key.data,
                                                          cameo__size32(public_key), hash_algorithm,
                                                          name16.value.data, metadata, flags));
}

cameo_hr cameo_emit_set_assembly_ref_props(cameo_scope *s, cameo_emitter emitter,
                                           cameo_assembly_ref assembly, cameo_bytes public_key,
                                           const char *name,
                                           const cameo_assembly_metadata *metadata,
                                           cameo_bytes hash, uint32_t flags)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return cameo__track(s, __func__, name16.hr);
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_assembly_ref_props(
                            emitter, assembly, public_key.data, cameo__size32(public_key),
                            name16.value.data, metadata, hash.data, cameo__size32(hash), flags));
}

cameo_hr cameo_emit_set_file_props(cameo_scope *s, cameo_emitter emitter, cameo_file_def file,
                                   cameo_bytes hash, uint32_t flags)
{
    return cameo__track(
        s, __func__,
        cameo_raw_emit_set_file_props(emitter, file, hash.data, cameo__size32(hash), flags));
}

cameo_hr cameo_emit_set_exported_type_props(cameo_scope *s, cameo_emitter emitter,
                                            cameo_exported_type type, cameo_token implementation,
                                            cameo_type_def hint, uint32_t flags)
{
    return cameo__track(
        s, __func__,
        cameo_raw_emit_set_exported_type_props(emitter, type, implementation, hint, flags));
}

cameo_hr cameo_emit_set_manifest_resource_props(cameo_scope *s, cameo_emitter emitter,
                                                cameo_manifest_resource resource,
                                                cameo_token implementation, uint32_t offset,
                                                uint32_t flags)
{
    return cameo__track(s, __func__,
                        cameo_raw_emit_set_manifest_resource_props(emitter, resource,
                                                                   implementation, offset, flags));
}
