// Searches a module's metadata for a type. Calls modules.h, and the runtime through the kit.
#include "agent/code/type_lookup.h"

#include "agent/code/modules.h"

#include <stdio.h>
#include <string.h>

static cameo_type_def_result find_nested(cameo_scope *s, cameo_metadata md, const char *name,
                                         cameo_type_def outer)
{
    size_t length = strcspn(name, "*");
    cameo_type_def_list all = {0};
    if (name[length])
        all = cameo_md_enum_type_defs(s, md).value;
    for (size_t i = 0; i < all.count; i++) {
        if (cameo_md_get_nested_class_props(s, md, all.items[i]).value.value == outer.value &&
            strncmp(cameo_md_get_type_def_props(s, md, all.items[i]).value.name, name, length) == 0)
            return (cameo_type_def_result){CAMEO_OK, all.items[i]};
    }
    return cameo_md_find_type_def_by_name(s, md, name, CAMEO_TOKEN(outer));
}

static cameo_hr find(cameo_scope *s, type_lookup *lookup, const char *type)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, lookup->module));
    cameo_type_def token = {0};
    for (size_t length; *type; type += length + (type[length] != '\0')) {
        char name[256];
        length = strcspn(type, "+");
        (void)snprintf(name, sizeof name, "%.*s", (int)length, type);
        token = CAMEO_TRY(find_nested(s, md, name, token));
    }
    CAMEO_LET(cameo_method_def_list, methods, cameo_md_enum_methods(s, md, token));
    if (methods.count)
        lookup->first_method = methods.items[0];
    lookup->token = token;
    return CAMEO_OK;
}

bool type_lookup_resolve(cameo_scope *s, type_lookup *lookup, const char *module, const char *type)
{
    if (lookup->token.value || lookup->is_absent)
        return !lookup->is_absent;
    lookup->module = modules_find(module);
    if (!lookup->module.value || !modules_is_intact(s, lookup->module))
        return false;
    cameo_mark mark = cameo_scope_mark(s);
    lookup->is_absent = cameo_hr_equal(find(s, lookup, type), CAMEO_E_RECORD_NOTFOUND);
    cameo_scope_reset(s, mark);
    return lookup->token.value != 0;
}

// GetClassFromToken would load the class. A method's id is only looked up.
cameo_class_id type_lookup_class(cameo_scope *s, const type_lookup *lookup)
{
    cameo_function_id function =
        cameo_get_function_from_token(s, lookup->module, CAMEO_TOKEN(lookup->first_method)).value;
    return function.value ? cameo_get_function_info(s, function).value.class_id
                          : (cameo_class_id){0};
}
