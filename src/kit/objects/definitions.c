// Resolves type references to definitions. Calls ICorProfilerInfo and the metadata API, and never
// loads anything.
#include "kit/objects/definitions.h"

#include "kit/host/unload_guard.h"

#include <string.h>

// How many enclosing types, and how many forwarders, are followed. Metadata can hold a cycle.
enum {
    MAX_STEPS = 64
};

static const cameo_token not_nested = {0};

cameo_module_id_result cameo__core_library(cameo_scope *s, cameo_class_id id)
{
    cameo_class_info2_result info;
    do {
        info = cameo_get_class_id_info2(s, id);
        id = info.value.parent;
    } while (id.value);
    return (cameo_module_id_result){info.hr, info.value.module};
}

cameo_hr cameo__find_definition(cameo_scope *s, cameo_module_id module, const char *name,
                                type_definition *found)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, module));
    const cameo_type_def_result type = cameo_md_find_type_def_by_name(s, md, name, not_nested);
    *found = (type_definition){module, md, type.value};
    return type.hr;
}

// Two load contexts may hold different assemblies of one name. A guess could misread memory.
static cameo_hr search_modules(cameo_scope *s, const char *name, cameo_module_id *found)
{
    CAMEO_LET(cameo_module_id_list, modules, cameo_enum_modules(s));
    size_t matches = 0;
    const cameo_mark mark = cameo_scope_mark(s);
    CAMEO_FOR_EACH (cameo_module_id, module, modules) {
        const cameo_assembly_id assembly = cameo_get_module_info(s, module).value.assembly;
        if (assembly.value && strcmp(cameo_get_assembly_info(s, assembly).value.name, name) == 0) {
            *found = module;
            matches++;
        }
        cameo_scope_reset(s, mark);
    }
    return matches == 1 ? CAMEO_OK : CAMEO_E_CANNOTRESOLVETYPEREF;
}

static cameo_hr find_assembly(cameo_scope *s, const char *name, cameo_module_id *found)
{
    if (!cameo__hold_unloads())
        return CAMEO_E_CANNOTRESOLVETYPEREF;
    const cameo_hr hr = search_modules(s, name, found);
    cameo__allow_unloads();
    return hr;
}

static bool is_framework(const char *assembly)
{
    return strncmp(assembly, "System.", strlen("System.")) == 0 ||
           strcmp(assembly, "netstandard") == 0 || strcmp(assembly, "mscorlib") == 0;
}

// The framework's facades forward to the core library's public types, so those need no search.
static bool find_in_core(cameo_scope *s, cameo_module_id core, const char *name,
                         type_definition *found)
{
    if (cameo_failed(cameo__find_definition(s, core, name, found)))
        return false;
    const uint32_t flags = cameo_md_get_type_def_props(s, found->md, found->token).value.flags;
    return (flags & CAMEO_TYPE_VISIBILITY_MASK) == CAMEO_TYPE_PUBLIC;
}

// `where` is a token of `md` that should name an assembly.
static cameo_hr find_elsewhere(cameo_scope *s, cameo_module_id core, cameo_metadata md,
                               cameo_token where, const char *name, type_definition *found)
{
    for (int i = 0; i < MAX_STEPS && cameo_token_table(where) == CAMEO_TOKEN_ASSEMBLY_REF; i++) {
        CAMEO_LET(cameo_assembly_props, assembly,
                  cameo_md_get_assembly_ref_props(s, md, cameo_as_assembly_ref(where)));
        if (is_framework(assembly.name) && find_in_core(s, core, name, found))
            return CAMEO_OK;
        cameo_module_id module = {0};
        CAMEO_CHECK(find_assembly(s, assembly.name, &module));
        const cameo_hr hr = cameo__find_definition(s, module, name, found);
        if (!cameo_hr_equal(hr, CAMEO_E_RECORD_NOTFOUND))
            return hr;

        md = found->md;
        CAMEO_LET(cameo_exported_type, forwarder,
                  cameo_md_find_exported_type_by_name(s, md, name, not_nested));
        where = cameo_md_get_exported_type_props(s, md, forwarder).value.implementation;
    }
    return CAMEO_E_CANNOTRESOLVETYPEREF;
}

cameo_hr cameo__resolve_definition(cameo_scope *s, cameo_module_id core, cameo_module_id module,
                                   cameo_token token, type_definition *found)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, module));
    if (cameo_token_table(token) == CAMEO_TOKEN_TYPE_DEF) {
        *found = (type_definition){module, md, cameo_as_type_def(token)};
        return CAMEO_OK;
    }

    // A nested type's reference leads outwards; its definition is found from the outside in.
    const char *names[MAX_STEPS];
    size_t depth = 0;
    do {
        if (depth == MAX_STEPS)
            return CAMEO_E_LIMIT;
        CAMEO_LET(cameo_type_ref_props, reference,
                  cameo_md_get_type_ref_props(s, md, cameo_as_type_ref(token)));
        names[depth++] = reference.name;
        token = reference.scope;
    } while (cameo_token_table(token) == CAMEO_TOKEN_TYPE_REF);

    const char *outermost = names[--depth];
    CAMEO_CHECK(cameo_token_table(token) == CAMEO_TOKEN_MODULE
                    ? cameo__find_definition(s, module, outermost, found)
                    : find_elsewhere(s, core, md, token, outermost, found));
    while (depth > 0) {
        CAMEO_LET(cameo_type_def, nested,
                  cameo_md_find_type_def_by_name(s, found->md, names[--depth],
                                                 CAMEO_TOKEN(found->token)));
        found->token = nested;
    }
    return CAMEO_OK;
}
