// The scoped layer over the raw calls.
// Generated from spec/assembly_import.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/assembly_import.h>

cameo_file_props_result cameo_md_get_file_props(cameo_scope *s, cameo_metadata md,
                                                cameo_file_def file)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    uint32_t hash_size = 0;
    cameo_file_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_file_props(md, file, name.data, name.capacity, &name.length,
                                         &value.hash.data, &hash_size, &value.flags);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_file_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    value.hash.size = hash_size;
    return (cameo_file_props_result){hr, value};
}

cameo_exported_type_props_result cameo_md_get_exported_type_props(cameo_scope *s, cameo_metadata md,
                                                                  cameo_exported_type type)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_exported_type_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_exported_type_props(md, type, name.data, name.capacity, &name.length,
                                                  &value.implementation, &value.hint, &value.flags);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_exported_type_props_result){.hr = cameo__track(s, __func__, hr),
                                                  .value.name = ""};
    return (cameo_exported_type_props_result){hr, value};
}

cameo_resource_props_result cameo_md_get_manifest_resource_props(cameo_scope *s, cameo_metadata md,
                                                                 cameo_manifest_resource resource)
{
    cameo__buffer name;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo_resource_props value = {0};
    cameo_hr hr;
    do
        hr = cameo_raw_md_get_manifest_resource_props(md, resource, name.data, name.capacity,
                                                      &name.length, &value.implementation,
                                                      &value.offset, &value.flags);
    while (cameo__buffer_grow(s, &name, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_failed(hr))
        return (cameo_resource_props_result){.hr = cameo__track(s, __func__, hr), .value.name = ""};
    return (cameo_resource_props_result){hr, value};
}

cameo_assembly_ref_list_result cameo_md_enum_assembly_refs(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer assemblies;
    cameo__buffer_open(&assemblies, sizeof(cameo_assembly_ref));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_assembly_refs(md, &cursor, cameo__buffer_end(&assemblies),
                                             assemblies.capacity - assemblies.length, &fetched);
    while (cameo__buffer_more(s, &assemblies, &fetched, &hr));
    cameo_raw_md_close_assembly_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &assemblies);
    if (cameo_failed(hr))
        return (cameo_assembly_ref_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_assembly_ref_list_result){hr, {assemblies.data, assemblies.length}};
}

cameo_file_def_list_result cameo_md_enum_files(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer files;
    cameo__buffer_open(&files, sizeof(cameo_file_def));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_files(md, &cursor, cameo__buffer_end(&files),
                                     files.capacity - files.length, &fetched);
    while (cameo__buffer_more(s, &files, &fetched, &hr));
    cameo_raw_md_close_assembly_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &files);
    if (cameo_failed(hr))
        return (cameo_file_def_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_file_def_list_result){hr, {files.data, files.length}};
}

cameo_exported_type_list_result cameo_md_enum_exported_types(cameo_scope *s, cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer types;
    cameo__buffer_open(&types, sizeof(cameo_exported_type));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_exported_types(md, &cursor, cameo__buffer_end(&types),
                                              types.capacity - types.length, &fetched);
    while (cameo__buffer_more(s, &types, &fetched, &hr));
    cameo_raw_md_close_assembly_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &types);
    if (cameo_failed(hr))
        return (cameo_exported_type_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_exported_type_list_result){hr, {types.data, types.length}};
}

cameo_manifest_resource_list_result cameo_md_enum_manifest_resources(cameo_scope *s,
                                                                     cameo_metadata md)
{
    void *cursor = NULL;
    uint32_t fetched = 0;
    cameo__buffer resources;
    cameo__buffer_open(&resources, sizeof(cameo_manifest_resource));
    cameo_hr hr;
    do
        hr = cameo_raw_md_enum_manifest_resources(md, &cursor, cameo__buffer_end(&resources),
                                                  resources.capacity - resources.length, &fetched);
    while (cameo__buffer_more(s, &resources, &fetched, &hr));
    cameo_raw_md_close_assembly_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &resources);
    if (cameo_failed(hr))
        return (cameo_manifest_resource_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_manifest_resource_list_result){hr, {resources.data, resources.length}};
}

cameo_assembly_def_result cameo_md_get_assembly_from_scope(cameo_scope *s, cameo_metadata md)
{
    cameo_assembly_def value = {0};
    cameo_hr hr = cameo_raw_md_get_assembly_from_scope(md, &value);
    if (cameo_failed(hr))
        return (cameo_assembly_def_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_assembly_def_result){hr, value};
}

cameo_exported_type_result cameo_md_find_exported_type_by_name(cameo_scope *s, cameo_metadata md,
                                                               const char *name,
                                                               cameo_token enclosing)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_exported_type_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_exported_type value = {0};
    cameo_hr hr = cameo_raw_md_find_exported_type_by_name(md, name16.value.data, enclosing, &value);
    if (cameo_failed(hr))
        return (cameo_exported_type_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_exported_type_result){hr, value};
}

cameo_manifest_resource_result
cameo_md_find_manifest_resource_by_name(cameo_scope *s, cameo_metadata md, const char *name)
{
    cameo_utf16_result name16 = cameo_to_utf16(s, name);
    if (cameo_failed(name16.hr))
        return (cameo_manifest_resource_result){.hr = cameo__track(s, __func__, name16.hr)};
    cameo_manifest_resource value = {0};
    cameo_hr hr = cameo_raw_md_find_manifest_resource_by_name(md, name16.value.data, &value);
    if (cameo_failed(hr))
        return (cameo_manifest_resource_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_manifest_resource_result){hr, value};
}
