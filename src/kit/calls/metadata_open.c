// Opens a module's metadata, with each view of it owned by the scope.
#include "kit/base/call.h"

#include <cameo/metadata.h>

const cameo_guid cameo_iid_metadata_import2 = {
    0xfce5efa0, 0x8bba, 0x4f8e, {0xa0, 0x36, 0x8f, 0x20, 0x22, 0xb0, 0x84, 0x66}};
const cameo_guid cameo_iid_metadata_assembly_import = {
    0xee62470b, 0xe94b, 0x424e, {0x9b, 0x7c, 0x2f, 0x00, 0xc9, 0x24, 0x9f, 0x93}};
const cameo_guid cameo_iid_metadata_emit2 = {
    0xf5dd9950, 0xf693, 0x42e6, {0x83, 0x0e, 0x7b, 0x83, 0x3e, 0x81, 0x46, 0xa9}};
const cameo_guid cameo_iid_metadata_assembly_emit = {
    0x211ef15b, 0x5317, 0x4438, {0xb1, 0x96, 0xde, 0xc8, 0x7b, 0x88, 0x76, 0x93}};

// Takes the view that a raw call gave with status `opened`, and adds the view of the manifest.
static cameo_hr own_views(cameo_scope *s, cameo_hr opened, void *view, const cameo_guid *iid,
                          void **manifest)
{
    CAMEO_CHECK(opened);
    CAMEO_CHECK(cameo_scope_own(s, view));
    CAMEO_CHECK(cameo_raw_query_interface(view, iid, manifest));
    return cameo_scope_own(s, *manifest);
}

static cameo_hr own_metadata(cameo_scope *s, cameo_hr opened, cameo_metadata *md)
{
    return own_views(s, opened, md->import, &cameo_iid_metadata_assembly_import,
                     &md->assembly_import);
}

cameo_metadata_result cameo_get_module_metadata(cameo_scope *s, cameo_module_id module)
{
    cameo_metadata md = {0};
    cameo_hr hr = cameo_raw_get_module_metadata(module, CAMEO_OPEN_READ,
                                                &cameo_iid_metadata_import2, &md.import);
    hr = own_metadata(s, hr, &md);
    if (cameo_failed(hr))
        return (cameo_metadata_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_metadata_result){hr, md};
}

cameo_emitter_result cameo_get_module_emitter(cameo_scope *s, cameo_module_id module)
{
    cameo_emitter emitter = {0};
    cameo_hr hr = cameo_raw_get_module_metadata(module, CAMEO_OPEN_WRITE, &cameo_iid_metadata_emit2,
                                                &emitter.emit);
    hr = own_views(s, hr, emitter.emit, &cameo_iid_metadata_assembly_emit, &emitter.assembly_emit);
    if (cameo_failed(hr))
        return (cameo_emitter_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_emitter_result){hr, emitter};
}

cameo_function_metadata_result
cameo_get_token_and_metadata_from_function(cameo_scope *s, cameo_function_id function)
{
    cameo_function_metadata value = {0};
    cameo_hr hr = cameo_raw_get_token_and_metadata_from_function(
        function, &cameo_iid_metadata_import2, &value.md.import, &value.token);
    hr = own_metadata(s, hr, &value.md);
    if (cameo_failed(hr))
        return (cameo_function_metadata_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_function_metadata_result){hr, value};
}

cameo_resolved_type_result cameo_md_resolve_type_ref(cameo_scope *s, cameo_metadata md,
                                                     cameo_type_ref type)
{
    cameo_resolved_type value = {0};
    cameo_hr hr = cameo_raw_md_resolve_type_ref(md, type, &cameo_iid_metadata_import2,
                                                &value.md.import, &value.token);
    hr = own_metadata(s, hr, &value.md);
    if (cameo_failed(hr))
        return (cameo_resolved_type_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_resolved_type_result){hr, value};
}
