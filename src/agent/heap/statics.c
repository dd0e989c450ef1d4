// Asks the metadata for a field, and the runtime for a static's address.
#include "agent/heap/statics.h"

#include "agent/heap/fields.h"

cameo_field_def heap_find_field(cameo_scope *s, const type_lookup *type, const char *names)
{
    cameo_metadata_result md = cameo_get_module_metadata(s, type->module);
    cameo_field_def_list all = {0};
    if (cameo_succeeded(md.hr))
        all = cameo_md_enum_fields(s, md.value, type->token).value;
    for (size_t i = 0; i < all.count; i++) {
        const char *name = cameo_md_get_field_props(s, md.value, all.items[i]).value.name;
        if (heap_fields_has_name(names, name))
            return all.items[i];
    }
    return (cameo_field_def){0};
}

uintptr_t heap_static_address(cameo_scope *s, const type_lookup *type, cameo_field_def field)
{
    cameo_class_id id = type_lookup_class(s, type);
    if (!id.value || !field.value)
        return 0;
    cameo_assembly_id assembly = cameo_get_module_info(s, type->module).value.assembly;
    cameo_app_domain_id domain = cameo_get_assembly_info(s, assembly).value.app_domain;
    return (uintptr_t)cameo_get_app_domain_static_address(s, id, field, domain).value;
}
