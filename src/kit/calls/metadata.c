// Implements the metadata calls whose shape is too irregular to generate.
#include "kit/base/call.h"

#include <cameo/metadata.h>

bool cameo_md_is_valid_token(cameo_scope *s, cameo_metadata md, cameo_token token)
{
    (void)s;
    return cameo_raw_md_is_valid_token(md, token) != 0;
}

cameo_method_impl_list_result cameo_md_enum_method_impls(cameo_scope *s, cameo_metadata md,
                                                         cameo_type_def type)
{
    void *cursor = NULL;
    cameo__buffer impls;
    cameo__buffer_open(&impls, sizeof(cameo_method_impl));
    cameo_hr hr;
    uint32_t fetched;
    do {
        // One at a time, since the runtime wants two arrays and the list holds pairs.
        cameo_method_impl *impl = cameo__buffer_end(&impls);
        fetched = 0;
        hr = cameo_raw_md_enum_method_impls(md, &cursor, type, &impl->body, &impl->declaration, 1,
                                            &fetched);
        cameo__buffer_more(s, &impls, &(uint32_t){fetched}, &hr);
    } while (cameo_succeeded(hr) && fetched > 0);
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &impls);
    if (cameo_failed(hr))
        return (cameo_method_impl_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_impl_list_result){hr, {impls.data, impls.length}};
}

// Keeps only the constructions of one method.
static cameo_hr keep_specs_of(cameo_scope *s, cameo_metadata md, cameo_token generic_method,
                              cameo__buffer *specs)
{
    cameo_method_spec *items = specs->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < specs->length; i++) {
        CAMEO_LET(cameo_method_spec_props, props, cameo_md_get_method_spec_props(s, md, items[i]));
        if (props.generic_method.value == generic_method.value)
            items[kept++] = items[i];
    }
    specs->length = kept;
    return CAMEO_OK;
}

cameo_method_spec_list_result cameo_md_enum_method_specs(cameo_scope *s, cameo_metadata md,
                                                         cameo_token generic_method)
{
    void *cursor = NULL;
    cameo__buffer specs;
    cameo__buffer_open(&specs, sizeof(cameo_method_spec));
    cameo_hr hr;
    uint32_t fetched = 0;
    // The runtime's own filter is a binary search of a table that compilers do not sort.
    do
        hr =
            cameo_raw_md_enum_method_specs(md, &cursor, (cameo_token){0}, cameo__buffer_end(&specs),
                                           specs.capacity - specs.length, &fetched);
    while (cameo__buffer_more(s, &specs, &fetched, &hr));
    cameo_raw_md_close_enum(md, cursor);
    if (cameo_succeeded(hr) && !cameo_token_is_nil(generic_method))
        hr = keep_specs_of(s, md, generic_method, &specs);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &specs);
    if (cameo_failed(hr))
        return (cameo_method_spec_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_method_spec_list_result){hr, {specs.data, specs.length}};
}

cameo_literal_result cameo_md_get_user_string(cameo_scope *s, cameo_metadata md,
                                              cameo_user_string token)
{
    cameo__buffer units;
    cameo__buffer_open(&units, sizeof(cameo_char16));
    cameo_string_result text;
    do
        text.hr =
            cameo_raw_md_get_user_string(md, token, units.data, units.capacity, &units.length);
    while (cameo__buffer_grow(s, &units, &text.hr));
    if (cameo_succeeded(text.hr))
        text = cameo_to_utf8(s, units.data, units.length);
    if (cameo_failed(text.hr))
        return (cameo_literal_result){cameo__track(s, __func__, text.hr), {"", 0}};
    return (cameo_literal_result){
        text.hr, {text.value, cameo_raw_to_utf8(NULL, 0, units.data, units.length)}};
}

cameo_user_string_result cameo_emit_define_user_string(cameo_scope *s, cameo_emitter emitter,
                                                       const char *text)
{
    cameo_utf16_result units = cameo_to_utf16(s, text);
    cameo_user_string token = {0};
    cameo_hr hr = units.value.length > INT32_MAX ? CAMEO_E_LIMIT : units.hr;
    if (cameo_succeeded(hr))
        hr = cameo_raw_emit_define_user_string(emitter, units.value.data,
                                               (uint32_t)units.value.length, &token);
    if (cameo_failed(hr))
        return (cameo_user_string_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_user_string_result){hr, token};
}

cameo_hr cameo_emit_delete_token(cameo_scope *s, cameo_emitter emitter, cameo_token token)
{
    // The runtime takes the module's write lock, and then its read lock to check the token.
    (void)emitter;
    (void)token;
    return cameo__track(s, __func__, CAMEO_E_NOTSUPPORTED);
}

// An assembly and a reference to one differ only in the raw call that reads them.
static cameo_assembly_props_result identity(cameo_scope *s, const char *call, cameo_metadata md,
                                            cameo_token token)
{
    cameo_assembly_props value = {0};
    cameo_assembly_metadata version;
    uint32_t key_size = 0, hash_size = 0;
    cameo__buffer name, culture;
    cameo__buffer_open(&name, sizeof(cameo_char16));
    cameo__buffer_open(&culture, sizeof(cameo_char16));
    cameo_hr hr;
    do {
        version =
            (cameo_assembly_metadata){.locale = culture.data, .locale_length = culture.capacity};
        if (cameo_token_table(token) == CAMEO_TOKEN_ASSEMBLY)
            hr = cameo_raw_md_get_assembly_props(md, cameo_as_assembly_def(token),
                                                 &value.public_key.data, &key_size,
                                                 &value.hash_algorithm, name.data, name.capacity,
                                                 &name.length, &version, &value.flags);
        else
            hr = cameo_raw_md_get_assembly_ref_props(
                md, cameo_as_assembly_ref(token), &value.public_key.data, &key_size, name.data,
                name.capacity, &name.length, &version, &value.hash.data, &hash_size, &value.flags);
        culture.length = version.locale_length;
    } while (cameo__buffer_grow(s, &name, &hr) || cameo__buffer_grow(s, &culture, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &name, &value.name);
    if (cameo_succeeded(hr))
        hr = cameo__buffer_text(s, &culture, &value.culture);
    if (cameo_failed(hr))
        return (cameo_assembly_props_result){cameo__track(s, call, hr),
                                             {.name = "", .culture = ""}};
    value.major = version.major;
    value.minor = version.minor;
    value.build = version.build;
    value.revision = version.revision;
    value.public_key.size = key_size;
    value.hash.size = hash_size;
    return (cameo_assembly_props_result){hr, value};
}

cameo_assembly_props_result cameo_md_get_assembly_props(cameo_scope *s, cameo_metadata md,
                                                        cameo_assembly_def assembly)
{
    return identity(s, __func__, md, CAMEO_TOKEN(assembly));
}

cameo_assembly_props_result cameo_md_get_assembly_ref_props(cameo_scope *s, cameo_metadata md,
                                                            cameo_assembly_ref assembly)
{
    return identity(s, __func__, md, CAMEO_TOKEN(assembly));
}
